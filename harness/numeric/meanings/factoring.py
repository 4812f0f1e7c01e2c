"""The factors and roots of a polynomial, from FLINT."""

import math
from typing import cast

from flint import acb, acb_poly, arb, fmpq, fmpq_poly, nmod_poly

from harness.numeric.arithmetic.grades import FALSE, Truth, truth
from harness.numeric.arithmetic.numbers import Number, from_fraction, to_ball, to_fraction
from harness.numeric.certainty.obstacles import Limit, Undecided
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import decide
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.core.subsets import Subset, of_distinct, universe
from harness.numeric.meanings.number_theory import is_prime
from harness.numeric.spaces.complexes import COMPLEX, Parts
from harness.numeric.spaces.integers import INT
from harness.numeric.spaces.polynomials import Coefficients, polynomials, value_at
from harness.numeric.spaces.reals import RAT, REAL
from harness.numeric.spaces.residues import Residues

MEANINGS = Meanings()
MAX_DEGREE = 64


def _trimmed(run: Evaluation, ring: SomeSpace, p: Coefficients) -> Coefficients:
    if len(p := polynomials(ring).trimmed(run, p)) > MAX_DEGREE + 1:
        raise Limit(f"the limit of {MAX_DEGREE} on the degree of a polynomial that is factored")
    run.spend(10 + len(p) ** 2)
    return p


def rational_polynomial(p: Coefficients) -> fmpq_poly:
    if any(type(x) not in (int, fmpq) for x in p):
        raise Limit("the factors of a polynomial whose coefficients are not rational")
    return fmpq_poly(list(cast("tuple[int | fmpq, ...]", p)))


def _number(x: arb) -> Number:
    return from_fraction(to_fraction(x)) if x.is_exact() else x


def _numeric_roots(p: Coefficients, is_real: bool) -> list[tuple[Parts, int]]:
    """With their multiplicities. A rational root is exact, and a real one has no imaginary part."""
    if not is_real:
        balls = [acb(*map(to_ball, cast(Parts, z))) for z in p]
        try:
            simple = acb_poly(balls).roots(tol=arb(2) ** -200, maxprec=1024)
        except ValueError as error:
            raise Limit("roots that could not be told apart") from error
        return [((z.real, z.imag), 1) for z in simple]
    found: list[tuple[Parts, int]] = []
    for factor, times in rational_polynomial(p).factor()[1]:
        if factor.degree() == 1:
            found.append(((from_fraction(to_fraction(-factor[0] / factor[1])), 0), times))
        else:
            isolated = cast("list[tuple[acb, int]]", factor.complex_roots())
            found += [((_number(z.real), _number(z.imag)), times) for z, _ in isolated]
    return found


def _distinct_roots(run: Evaluation, ring: SomeSpace, p: Coefficients) -> list[tuple[Value, int]]:
    """Of a trimmed polynomial that is not 0, with their multiplicities."""
    if ring.elements is not None:
        run.spend(len(ring.elements))
        return [(x, times) for x in ring.elements if (times := multiplicity(run, ring, x, p))]
    require(ring, INT, RAT, REAL, COMPLEX)
    if len(p) == 2 and ring is not INT:
        return [(ring.neg(run, ring.div(run, p[0], p[1])), 1)]
    if ring is COMPLEX:
        pairs = cast(tuple[Parts, ...], p)
        is_rational = all(y == 0 and type(x) is not arb for x, y in pairs)
        return list(_numeric_roots(tuple(x for x, _ in pairs) if is_rational else p, is_rational))
    real = [(ring.exactly(run, x), times) for (x, y), times in _numeric_roots(p, True) if y == 0]
    return [(x, times) for x, times in real if x is not None]


@MEANINGS.of("Polynomial.roots")
def roots(run: Evaluation, ring: SomeSpace, p: Coefficients) -> tuple[Value, ...]:
    if not (p := _trimmed(run, ring, p)):
        return run.notes.junk((), "the polynomial 0 has no `roots`")
    return tuple(x for x, times in _distinct_roots(run, ring, p) for _ in range(times))


@MEANINGS.of("#roots")
def possible_roots(run: Evaluation, ring: SomeSpace, p: Coefficients) -> Subset:
    """A set that contains the roots: all of the ring, if they cannot be found."""
    try:
        if ring.elements is None and (p := _trimmed(run, ring, p)):
            return of_distinct(ring, [x for x, _ in _distinct_roots(run, ring, p)])
    except Undecided:
        pass
    return universe(ring)


@MEANINGS.of("Polynomial.rootMultiplicity")
def multiplicity(run: Evaluation, ring: SomeSpace, x: Value, p: Coefficients) -> int:
    space, times = polynomials(ring), 0
    p, factor = space.trimmed(run, p), (ring.neg(run, x), ring.literal(run, 1))
    while p and decide(run, ring.eq(run, value_at(run, ring, x, p), ring.literal(run, 0))):
        p, times = space.divided(run, p, factor)[0], times + 1
    return times


def is_irreducible(run: Evaluation, ring: SomeSpace, p: Coefficients) -> Truth:
    p = _trimmed(run, ring, p)
    if ring is REAL and len(p) == 3:
        c, b, a = cast(tuple[Number, ...], p)
        return REAL.lt(run, b * b, 4 * a * c)
    if ring in (REAL, COMPLEX):
        return truth(len(p) == 2)
    if isinstance(ring, Residues) and "Field" in ring.classes:
        factors = nmod_poly(list(cast(tuple[int, ...], p)), ring.modulus).factor()[1]
        return truth([times for _, times in factors] == [1])
    require(ring, INT, RAT)
    if ring is INT and (content := math.gcd(*cast(tuple[int, ...], p))) != 1:
        return is_prime(content) if len(p) == 1 else FALSE
    return truth([times for _, times in rational_polynomial(p).factor()[1]] == [1])
