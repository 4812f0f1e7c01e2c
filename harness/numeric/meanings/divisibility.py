"""Divisibility, units, primes and squares: in ℕ and ℤ, fields, finite monoids and polynomials."""

import math
from typing import cast

from harness.numeric.arithmetic.grades import FALSE, TRUE, Truth, either, truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import Predicate, some
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.core.subsets import Subset, of_distinct, universe
from harness.numeric.meanings import factoring
from harness.numeric.meanings.number_theory import divisors_of, is_prime
from harness.numeric.spaces.complexes import COMPLEX
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.polynomials import Coefficients, Polynomials
from harness.numeric.spaces.positive import PNAT
from harness.numeric.spaces.reals import RAT, REAL, exact_fraction
from harness.numeric.terms.syntax import Const, Term

MEANINGS = Meanings()
_WHOLE = (NAT, INT, PNAT)


def _is_zero(run: Evaluation, space: SomeSpace, x: Value) -> Truth:
    return space.eq(run, x, space.literal(run, 0))


def _for_some(run: Evaluation, space: SomeSpace, operation: str, holds: Predicate[Value]) -> Truth:
    if space.elements is None:
        space.refuse(operation)
    return some(run, holds, space.elements)


def _divides_polynomial(
    run: Evaluation, space: Polynomials, a: Coefficients, b: Coefficients
) -> Truth:
    if space.ring is not INT:
        return _is_zero(run, space, space.mod(run, b, a))
    if not space.trimmed(run, a):
        return _is_zero(run, space, b)
    run.spend(1 + len(a) * len(b) // 20)
    quotient, rest = divmod(factoring.rational_polynomial(b), factoring.rational_polynomial(a))
    return truth(rest.is_zero() and quotient.denom() == 1)


@MEANINGS.of("Dvd.dvd")
def divides(run: Evaluation, space: SomeSpace, a: Value, b: Value) -> Truth:
    if space in _WHOLE:
        return truth((cast(int, b) % cast(int, a) if a else b) == 0)
    if "Field" in space.classes:
        return either(-_is_zero(run, space, a), _is_zero(run, space, b))
    if isinstance(space, Polynomials):
        return _divides_polynomial(run, space, cast(Coefficients, a), cast(Coefficients, b))
    return _for_some(run, space, "`∣`", lambda run, c: space.eq(run, space.mul(run, a, c), b))


@MEANINGS.of("IsUnit")
def is_unit(run: Evaluation, space: SomeSpace, x: Value) -> Truth:
    """A right inverse is enough in each type where `∣` has a meaning."""
    return divides(run, space, x, space.literal(run, 1))


@MEANINGS.of("Even")
def is_even(run: Evaluation, space: SomeSpace, n: Value) -> Truth:
    if space in (NAT, INT):
        return truth(cast(int, n) % 2 == 0)
    return _for_some(run, space, "`Even`", lambda run, k: space.eq(run, space.add(run, k, k), n))


@MEANINGS.of("Odd")
def is_odd(run: Evaluation, space: SomeSpace, n: Value) -> Truth:
    if space in (NAT, INT):
        return -is_even(run, space, n)
    return is_even(run, space, space.sub(run, n, space.literal(run, 1)))


@MEANINGS.of("IsSquare")
def is_square(run: Evaluation, space: SomeSpace, x: Value) -> Truth:
    if space is RAT or space in _WHOLE:
        exact = exact_fraction(cast(Number, x))
        product = exact.numerator * exact.denominator
        return truth(product >= 0 and math.isqrt(product) ** 2 == product)
    if space in (REAL, COMPLEX):
        return TRUE if space is COMPLEX else REAL.le(run, 0, cast(Number, x))
    return _for_some(
        run, space, "`IsSquare`", lambda run, y: space.eq(run, space.mul(run, y, y), x)
    )


@MEANINGS.of("Prime Irreducible")
def is_irreducible(run: Evaluation, space: SomeSpace, x: Value) -> Truth:
    """The two agree in each of these types."""
    if isinstance(space, Polynomials):
        return factoring.is_irreducible(run, space.ring, cast(Coefficients, x))
    if "Field" in space.classes:
        return FALSE
    require(space, NAT, INT)
    return is_prime(abs(cast(int, x)))


@MEANINGS.of("GCDMonoid.gcd")
def common_divisor(space: SomeSpace, a: int, b: int) -> int:
    require(space, NAT, INT)
    return math.gcd(a, b)


@MEANINGS.of("GCDMonoid.lcm")
def common_multiple(space: SomeSpace, a: int, b: int) -> int:
    require(space, NAT, INT)
    return math.lcm(a, b)


@MEANINGS.of("IsRelPrime")
def share_no_factor(run: Evaluation, space: SomeSpace, a: Value, b: Value) -> Truth:
    if not isinstance(space, Polynomials):
        return truth(common_divisor(space, cast(int, a), cast(int, b)) == 1)
    p, q = cast(Coefficients, a), cast(Coefficients, b)
    while space.trimmed(run, q):
        p, q = q, space.mod(run, p, q)
    return is_unit(run, space, p)


@MEANINGS.of("IsCoprime")
def are_coprime(run: Evaluation, space: SomeSpace, a: Value, b: Value) -> Truth:
    """`u * a + v * b = 1` for some `u` and `v`. In ℕ that asks for one of them to be 1."""
    return truth(1 in (a, b)) if space is NAT else share_no_factor(run, space, a, b)


@MEANINGS.of("#divisors")
def possible_divisors(run: Evaluation, space: SomeSpace, n: Value) -> Subset:
    """A set that contains the divisors: all of the type, if they cannot be listed."""
    try:
        found = divisors_of(run, abs(cast(int, n))) if space in _WHOLE else []
    except Limit:
        found = []
    found += [-d for d in found if space is INT]
    return of_distinct(space, found) if found else universe(space)


def _dividing(args: tuple[Term, ...], variable: Term) -> Term | None:
    space, divisor, multiple = args
    return Const("#divisors", (space, multiple)) if divisor == variable else None


MEANINGS.hints["Dvd.dvd"] = _dividing
