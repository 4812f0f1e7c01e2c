"""Functions on ℕ, ℤ and ℚ; rounding; and the maps between ℝ, ℝ≥0, ℝ≥0∞ and `EReal`."""

import math
from collections.abc import Callable

from flint import arb, fmpz

from harness.numeric.arithmetic.grades import FALSE, NEAR, Truth, is_false
from harness.numeric.arithmetic.numbers import (
    Number,
    from_fraction,
    is_infinite,
    to_ball,
    to_fraction,
)
from harness.numeric.certainty.notes import Doubt
from harness.numeric.certainty.obstacles import Imprecise, Limit, Undecided
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.logic import Predicate
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.core.subsets import Subset, interval, of_distinct, universe
from harness.numeric.spaces.extended import EREAL
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.reals import NNREAL, RAT, REAL, exact_fraction

MEANINGS = Meanings()
MAX_FACTORIAL = 5000
_MAX_DOUBLED, _MAX_BOUND = 2**16, 2**256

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


@MEANINGS.of("Irrational")
def is_irrational(x: Number) -> Truth:
    """A ball may always hold a rational, so it counts as one only if a simple one lies in it."""
    if type(x) is not arb:
        exact_fraction(x)
        return FALSE if type(x) is not float else -NEAR
    if not x.rad() < 1e-40:
        raise Imprecise
    simple = from_fraction(to_fraction(x).limit_denominator(10**15))
    return -NEAR if x.overlaps(to_ball(simple)) else NEAR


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


def _threshold(is_past: Callable[[int], bool], start: int) -> int | None:
    """The least integer from `start` on that passes a test which stays true once it is."""
    low, high = start - 1, start
    while not is_past(high):
        low, high = high, 2 * high + 1 if high < _MAX_DOUBLED else high * high
        if high > _MAX_BOUND:
            return None
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_past(middle) else (middle, high)
    return high


@MEANINGS.of("#growing")
def between_thresholds(
    run: Evaluation, space: SomeSpace, is_small: Predicate[int], is_large: Predicate[int]
) -> Subset:
    """The integers whose size may pass both tests. Only a certain failure leaves one out."""
    trial, start = run.fork(), space.least or 0

    def fails(test: Predicate[int], n: int) -> bool:
        found = trial.noted(test, n)
        trial.spend()
        if found.of_kind(Doubt):
            raise Imprecise
        return is_false(found.value)

    if not run.arithmetic.resolution.reaches_extremes:
        return universe(space)
    try:
        low = _threshold(lambda n: not fails(is_large, n), start) or start
        end = _threshold(lambda n: fails(is_small, n), low)
    except Undecided:
        return universe(space)
    if space is not INT:
        return interval(space, low, end, "ci" if end is None else "co")
    if end is not None and low > 0 and end - low < 100:
        return of_distinct(INT, [sign * n for n in range(low, end) for sign in (1, -1)])
    return universe(INT) if end is None else interval(INT, -end, end, "oo")
