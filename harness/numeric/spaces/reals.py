"""ℝ, ℚ and ℝ≥0."""

from collections.abc import Hashable, Iterator
from fractions import Fraction

from flint import arb

from harness.numeric.arithmetic.floating import TOLERANCE
from harness.numeric.arithmetic.grades import Truth, is_batch
from harness.numeric.arithmetic.numbers import Number, is_infinite, to_float, to_fraction
from harness.numeric.arithmetic.protocol import CannotBatch
from harness.numeric.certainty.obstacles import Imprecise
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.meaning import Meanings
from harness.numeric.spaces import classes
from harness.numeric.spaces.numbers import Numbers

_SIMPLE = [
    Fraction(text)
    for text in "0 0 0 0 1 1 1 1 -1 -1 2 2 -2 3 -3 4 1/2 1/2 -1/2 1/3 2/3 1/4 3/2".split()  # noqa: SIM905
]
_EXTREMES = (Fraction(1, 10**30), 10**12, -(10**12))


def draw_number(run: Evaluation) -> Number:
    """Boundaries and small fractions, then ordinary numbers, then very large and small ones."""
    rng, arithmetic = run.rng, run.arithmetic
    roll = rng.random()
    if roll < 0.35:
        return arithmetic.convert(rng.choice(_SIMPLE))
    if not arithmetic.resolution.reaches_extremes:
        return arithmetic.ratio(rng.randint(-256, 384), 64)
    if roll < 0.5:
        return arithmetic.ratio(rng.randint(1, 99), 100)
    if roll < 0.65:
        return arithmetic.ratio(rng.randint(-12, 24), rng.randint(1, 6))
    if roll < 0.9:
        return arithmetic.ratio(rng.randint(-500, 800), 100)
    scale = Fraction(10) ** rng.choice((-6, -3, -2, -2, -1, 1, 1, 1, 2, 2, 3, 6))
    return arithmetic.convert(scale * rng.choice((1, 1, -1)) * rng.randint(1, 9))


def exact_fraction(x: Number) -> Fraction:
    """The number as a fraction, for an operation that a ball cannot stand in for."""
    if is_batch(x):
        raise CannotBatch
    if type(x) is arb:
        raise Imprecise
    return to_fraction(x)


class Reals(Numbers[Number]):
    name, source = "ℝ", "Real"
    classes = (
        classes.FIELD
        | classes.CONDITIONALLY_COMPLETE
        | classes.REAL_NORMED_SPACE
        | classes.named("RCLike InnerProductSpace")
    )

    def le(self, run: Evaluation, a: Number, b: Number) -> Truth:
        return run.arithmetic.le(a, b)

    def lt(self, run: Evaluation, a: Number, b: Number) -> Truth:
        return run.arithmetic.lt(a, b)

    def eq(self, run: Evaluation, a: Number, b: Number) -> Truth:
        return run.arithmetic.eq(a, b)

    def sup(self, run: Evaluation, a: Number, b: Number) -> Number:
        return run.arithmetic.maximum(a, b)

    def inf(self, run: Evaluation, a: Number, b: Number) -> Number:
        return run.arithmetic.minimum(a, b)

    def key(self, run: Evaluation, value: Number) -> Hashable:
        return value if is_infinite(value) else exact_fraction(value)

    def div(self, run: Evaluation, a: Number, b: Number) -> Number:
        return run.arithmetic.divide(a, b)

    def inv(self, run: Evaluation, a: Number) -> Number:
        return run.arithmetic.divide(1, a)

    def npow(self, run: Evaluation, a: Number, n: int) -> Number:
        return run.arithmetic.power(a, n)

    def zpow(self, run: Evaluation, a: Number, n: int) -> Number:
        return self.npow(run, a, n) if n >= 0 else self.inv(run, self.npow(run, a, -n))

    def rpow(self, run: Evaluation, a: Number, y: Number) -> Number:
        return run.arithmetic.real_power(a, y)

    def inner(self, run: Evaluation, a: Number, b: Number) -> Number:
        return a * b

    def shifted(self, run: Evaluation, value: Number, steps: Iterator[Number]) -> Number:
        return self.coerce(run, value + next(steps))

    def exactly(self, run: Evaluation, x: Number) -> Number | None:
        return x if self.least != 0 or is_batch(x) or x >= 0 else None

    def coerce(self, run: Evaluation, x: Number) -> Number:
        return abs(x) if self.least == 0 else x

    def first_values(self, run: Evaluation, low: Number | None) -> list[Number]:
        goes_far = run.is_careful and run.arithmetic.resolution.reaches_extremes
        start = 0 if low is None else self.coordinate(run, low)
        offsets = (0, 1, *(_EXTREMES if goes_far else ()))
        return [self.coerce(run, start + run.arithmetic.convert(x)) for x in offsets]

    def just_off(self, run: Evaluation, marks: list[Number]) -> list[Number]:
        if not run.arithmetic.resolution.reaches_extremes:
            return []
        lines = [space.pooled(run) for space in run.pool if isinstance(space, Reals)]
        others = [x for values in lines for x in values[-4:]] if run.quantifier_depth == 0 else []
        centres = [x for x in (*marks[:4], *others[-8:]) if not is_infinite(x)]
        steps = [run.arithmetic.ratio(side, 10**20) for side in (-1, 1)]
        moved = (self.exactly(run, x + step) for x in centres for step in steps)
        return [x for x in moved if x is not None]

    def draw(self, run: Evaluation) -> Number:
        nearby = self.pooled(run)
        if not nearby or run.rng.random() > 0.3:
            return self.coerce(run, draw_number(run))
        x = run.rng.choice(nearby)
        if is_infinite(x):
            return x
        step = run.arithmetic.ratio(1, run.rng.choice((1, 2, 64, 1024)))
        return self.coerce(run, run.rng.choice((x, x, x, x, -x, x + step, x - step)))

    def draw_between(self, run: Evaluation, low: Number | None, high: Number | None) -> Number:
        low, high = (None if is_infinite(x) else x for x in (low, high))
        if run.rng.random() < 0.25:
            return self.draw(run)
        if low is not None and high is not None:
            share = run.rng.choice((0, 32, 64, 1, 63, *run.rng.sample(range(64), 8)))
            return self.coerce(run, low + (high - low) * run.arithmetic.ratio(share, 64))
        if low is not None:
            return self.coerce(run, low + abs(draw_number(run)))
        return self.draw(run) if high is None else self.coerce(run, high - abs(draw_number(run)))

    def given_number(self, run: Evaluation, x: Number | Fraction) -> Number | None:
        if isinstance(x, float):
            if is_infinite(x):
                return x if x in (self.least, self.greatest) else None
            if self.least == 0 and -TOLERANCE < x < 0:
                return 0
        return self.exactly(run, run.arithmetic.convert(x))

    def to_model(self, run: Evaluation, value: Number) -> float:
        return to_float(value)


class Rationals(Reals):
    name, source = "ℚ", "Rat"
    classes = classes.FIELD | classes.named("Countable")

    def exactly(self, run: Evaluation, x: Number) -> Number | None:
        return None if type(x) is arb else x


class NonnegativeReals(Reals):
    name, source = "ℝ≥0", "NNReal"
    classes = classes.ARCHIMEDEAN | classes.SEMIFIELD | classes.NONNEGATIVE | classes.PROPER
    least = 0

    def sub(self, run: Evaluation, a: Number, b: Number) -> Number:
        if run.arithmetic.is_negative(a - b):
            return run.notes.junk(0, f"subtraction in {self.name} stops at 0")
        return run.arithmetic.maximum(a - b, 0)


REAL = Reals()
RAT = Rationals()
NNREAL = NonnegativeReals()

MEANINGS = Meanings()
MEANINGS.update({"Real": lambda: REAL, "Rat": lambda: RAT, "NNReal": lambda: NNREAL}, is_type=True)
