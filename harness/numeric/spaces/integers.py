"""ℕ and ℤ."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count

from flint import arb

from harness.numeric.arithmetic.grades import FALSE, TRUE, Truth
from harness.numeric.arithmetic.numbers import (
    MAX_INTEGER_BITS,
    Number,
    is_infinite,
    to_fraction,
    too_large,
)
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.meaning import Meanings
from harness.numeric.spaces import classes
from harness.numeric.spaces.numbers import Numbers


class Integers(Numbers[int]):
    name, source = "ℤ", "Int"
    classes = (
        classes.SIGNED_NUMBERS | classes.CONDITIONALLY_COMPLETE | classes.PROPER | classes.DISCRETE
    )
    is_plain = True

    def le(self, run: Evaluation, a: int, b: int) -> Truth:
        return TRUE if a <= b else FALSE

    def lt(self, run: Evaluation, a: int, b: int) -> Truth:
        return TRUE if a < b else FALSE

    def sup(self, run: Evaluation, a: int, b: int) -> int:
        return max(a, b)

    def inf(self, run: Evaluation, a: int, b: int) -> int:
        return min(a, b)

    def between(self, low: int | None, high: int | None) -> Sequence[int] | None:
        low = self.least if low is None else low
        return None if low is None or high is None else range(low, high + 1)

    def mod(self, run: Evaluation, a: int, b: int) -> int:
        return a % abs(b) if b else run.notes.junk(a, "a % 0 is a")

    def div(self, run: Evaluation, a: int, b: int) -> int:
        if b == 0:
            return run.notes.junk(0, "division by 0 gives 0")
        quotient = (a - a % abs(b)) // b
        return run.notes.junk(quotient, f"division in {self.name} rounds") if a % b else quotient

    def npow(self, run: Evaluation, a: int, n: int) -> int:
        if abs(a) <= 1:
            n = min(n, 2 + n % 2)
        elif a.bit_length() * n > MAX_INTEGER_BITS:
            raise too_large()
        return int(a**n)

    def exactly(self, run: Evaluation, x: Number) -> int | None:
        if type(x) is arb or isinstance(x, float) or (exact := to_fraction(x)).denominator != 1:
            return None
        return exact.numerator if self.least is None or exact >= self.least else None

    def coerce(self, run: Evaluation, x: Number) -> int:
        return run.arithmetic.floor(x if self.least is None else abs(x))

    def first_values(self, run: Evaluation, low: int | None) -> list[int]:
        start = low or self.least or 0
        goes_far = run.is_careful and run.arithmetic.resolution.reaches_extremes
        far = [start + n for n in (100, 1000, 10_000)] if goes_far else []
        return [*far, *range(start, start + 5 * run.effort)]

    def in_order(self, low: int | None) -> Iterator[int]:
        start = self.least if low is None else low
        return (k * side for k in count() for side in (1, -1)) if start is None else count(start)

    def draw(self, run: Evaluation) -> int:
        nearby = self.pooled(run)
        if nearby and run.rng.random() < 0.25:
            return self.coerce(run, run.rng.choice(nearby) + run.rng.choice((0, 0, 0, 1, -1)))
        return self.coerce(run, _draw_size(run) * run.rng.choice((1, -1)))

    def draw_between(self, run: Evaluation, low: int | None, high: int | None) -> int:
        if high is None or (low is not None and run.rng.random() < 0.5):
            return (low or 0) + _draw_size(run)
        return self.coerce(run, high - _draw_size(run))

    def given_number(self, run: Evaluation, x: Number | Fraction) -> int | None:
        if isinstance(x, Fraction | float):
            return None if is_infinite(x) or x % 1 else self.exactly(run, int(x))
        return self.exactly(run, x)


def _draw_size(run: Evaluation) -> int:
    """Mostly small, and always so beside a model, whose sequences are costly to read far."""
    roll = run.rng.random()
    if roll < 0.6 or not run.arithmetic.resolution.reaches_extremes:
        return run.rng.randrange(7)
    return run.rng.randrange(16 if roll < 0.85 else 100 if roll < 0.98 else 500)


class Naturals(Integers):
    name, source = "ℕ", "Nat"
    classes = classes.ARCHIMEDEAN | classes.NONNEGATIVE | classes.PROPER | classes.DISCRETE
    least = 0

    def sub(self, run: Evaluation, a: int, b: int) -> int:
        return a - b if a >= b else run.notes.junk(0, "subtraction in ℕ stops at 0")


NAT = Naturals()
INT = Integers()

MEANINGS = Meanings()
MEANINGS.update({"Nat": lambda: NAT, "Int": lambda: INT}, is_type=True)
