"""Functions on ℕ, ℤ and ℚ; rounding; and the maps between ℝ, ℝ≥0, ℝ≥0∞ and `EReal`."""

import math

from flint import fmpz

from harness.numeric.arithmetic.grades import Truth, truth
from harness.numeric.arithmetic.numbers import Number, is_infinite
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.core.subsets import Subset, of_distinct
from harness.numeric.spaces.extended import EREAL
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.positive import PNAT
from harness.numeric.spaces.reals import NNREAL, RAT, REAL, exact_fraction

MEANINGS = Meanings()
MAX_FACTORIAL = 5000
MAX_PRIME_BITS = 256

MEANINGS.update(
    {
        "Nat.zero": lambda: 0,
        "Nat.succ": lambda n: n + 1,
        "Nat.pred": lambda run, n: NAT.sub(run, n, 1),
        "Nat.add": NAT.add,
        "Nat.mul": NAT.mul,
        "Nat.gcd": lambda a, b: math.gcd(a, b),
        "Nat.sqrt": lambda n: math.isqrt(n),
        "Int.ofNat": lambda n: n,
        "Int.negSucc": lambda n: -n - 1,
        "Int.natAbs": INT.abs,
        "Rat.num": lambda x: exact_fraction(x).numerator,
        "Rat.den": lambda x: exact_fraction(x).denominator,
        "NNReal.toReal NNReal.mk ENNReal.ofNNReal Real.toEReal ENNReal.toEReal": lambda x: x,
        "EReal.toENNReal": lambda run, x: EREAL.sup(run, x, 0),
        "EReal.abs": EREAL.abs,
        "Real.nnabs": lambda: REAL.abs,
    }
)


def _small(run: Evaluation, n: int) -> int:
    if n > MAX_FACTORIAL:
        raise Limit(f"the limit of {MAX_FACTORIAL} on the argument of a factorial or its like")
    run.spend(n // 50)
    return n


@MEANINGS.of("Nat.factorial")
def factorial(run: Evaluation, n: int) -> int:
    return math.factorial(_small(run, n))


@MEANINGS.of("Nat.choose")
def choose(run: Evaluation, n: int, k: int) -> int:
    return math.comb(n, _small(run, min(k, n - k))) if k <= n else 0


@MEANINGS.of("Nat.fib")
def fibonacci(run: Evaluation, n: int) -> int:
    return int(fmpz.fib_ui(fmpz(_small(run, n))))


@MEANINGS.of("Nat.Prime")
def is_prime(n: int) -> Truth:
    if n.bit_length() > MAX_PRIME_BITS:
        raise Limit(f"the limit of {MAX_PRIME_BITS} bits on a test of primality")
    return truth(fmpz(n).is_prime())


@MEANINGS.of("Dvd.dvd")
def divides(space: SomeSpace, a: int, b: int) -> Truth:
    require(space, NAT, INT, PNAT)
    return truth((b % a if a else b) == 0)


@MEANINGS.of("Even")
def is_even(space: SomeSpace, n: int) -> Truth:
    require(space, NAT, INT)
    return divides(space, 2, n)


@MEANINGS.of("Odd")
def is_odd(space: SomeSpace, n: int) -> Truth:
    return -is_even(space, n)


@MEANINGS.of("Int.floor")
def floor(run: Evaluation, space: SomeSpace, x: Number) -> int:
    require(space, REAL, RAT, NNREAL, INT, NAT)
    return run.arithmetic.floor(x)


@MEANINGS.of("Int.ceil")
def ceiling(run: Evaluation, space: SomeSpace, x: Number) -> int:
    require(space, REAL, RAT, NNREAL, INT, NAT)
    return -run.arithmetic.floor(-x)


def _clipped(run: Evaluation, x: Number, explanation: str) -> Number:
    if run.arithmetic.is_negative(x):
        return run.notes.junk(0, explanation)
    return run.arithmetic.maximum(x, 0)


@MEANINGS.of("Nat.floor")
def natural_floor(run: Evaluation, space: SomeSpace, x: Number) -> Number:
    return _clipped(run, floor(run, space, x), "⌊x⌋₊ is 0 for a negative x")


@MEANINGS.of("Nat.ceil")
def natural_ceiling(run: Evaluation, space: SomeSpace, x: Number) -> Number:
    return _clipped(run, ceiling(run, space, x), "⌈x⌉₊ is 0 for a negative x")


@MEANINGS.of("Int.toNat")
def to_natural(run: Evaluation, n: int) -> Number:
    return _clipped(run, n, "`toNat` of a negative integer is 0")


@MEANINGS.of("Real.toNNReal ENNReal.ofReal")
def to_nonnegative(run: Evaluation, x: Number) -> Number:
    return _clipped(run, x, "a negative number becomes 0 in ℝ≥0")


@MEANINGS.of("ENNReal.toReal ENNReal.toNNReal EReal.toReal")
def finite_part(run: Evaluation, x: Number) -> Number:
    return run.notes.junk(0, "`toReal` of an infinity is 0") if is_infinite(x) else x


@MEANINGS.of("#nearest")
def nearest(run: Evaluation, space: SomeSpace, x: Number) -> Subset:
    """The only integer that can equal `x`."""
    value = space.exactly(run, run.arithmetic.floor(x))
    return of_distinct(space, [] if value is None else [value])
