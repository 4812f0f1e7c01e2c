"""ℝ, ℚ and ℝ≥0."""

from collections.abc import Hashable
from fractions import Fraction

from flint import arb

from harness.numeric.core import elementary, reals
from harness.numeric.core.reals import Number, adapt, ratio
from harness.numeric.core.trial import Value, now
from harness.numeric.core.truth import decide
from harness.numeric.spaces.integers import Numbers

_SIMPLE = [
    Fraction(text)
    for text in "0 0 0 0 1 1 1 1 -1 -1 2 2 -2 3 -3 4 1/2 1/2 -1/2 1/3 2/3 1/4 3/2".split()  # noqa: SIM905
]


def draw_number() -> Number:
    """Boundaries and small fractions, then ordinary numbers, then very large and small ones."""
    rng = now.rng
    roll = rng.random()
    if roll < 0.35:
        return adapt(rng.choice(_SIMPLE))
    if not now.exact:
        return rng.randint(-256, 384) / 64
    if roll < 0.5:
        return ratio(rng.randint(1, 99), 100)
    if roll < 0.65:
        return ratio(rng.randint(-12, 24), rng.randint(1, 6))
    if roll < 0.9:
        return ratio(rng.randint(-500, 800), 100)
    scale = Fraction(10) ** rng.choice((-6, -3, -2, -2, -1, 1, 1, 1, 2, 2, 3, 6))
    return adapt(scale * rng.choice((1, 1, -1)) * rng.randint(1, 9))


class Reals(Numbers):
    name = "ℝ"
    le = staticmethod(reals.le)
    lt = staticmethod(reals.lt)
    eq = staticmethod(reals.eq)
    sup = staticmethod(reals.maximum)
    inf = staticmethod(reals.minimum)
    div = staticmethod(reals.divide)
    npow = staticmethod(reals.power)
    zpow = staticmethod(elementary.integer_power)
    rpow = staticmethod(elementary.real_power)

    def inv(self, x: Number) -> Number:
        return reals.divide(1, x)

    def inner(self, a: Number, b: Number) -> Number:
        return a * b

    def admit(self, x: Number) -> Value | None:
        return x if self.least is None or now.searching or x >= 0 else None

    def absorb(self, x: Number) -> Value:
        return x if self.least is None else abs(x)

    def key(self, value: Value) -> Hashable:
        return super().key(value) if type(value) is arb else reals.to_fraction(value)

    def first_values(self, low: Value) -> list[Value]:
        extremes = [Fraction(1, 10**30), 10**12, -(10**12)] if now.exact and now.effort > 1 else []
        return [self.absorb((low or 0) + adapt(x)) for x in (0, 1, *extremes)]

    def beside(self, marks: list[Value]) -> list[Value]:
        if not now.exact:
            return []
        lines = [values for space, values in now.pool.items() if isinstance(space, Reals)]
        others = [x for values in lines for x in values[-4:]] if now.depth == 0 else []
        centres = [x for x in (*marks[:4], *others[-8:]) if not reals.is_infinite(x)]
        moved = (self.admit(x + ratio(side, 10**20)) for x in centres for side in (-1, 1))
        return [x for x in moved if x is not None]

    def draw(self) -> Value:
        nearby = now.pool.get(self)
        if not nearby or now.rng.random() > 0.3:
            return self.absorb(draw_number())
        x = now.rng.choice(nearby)
        if reals.is_infinite(x):
            return x
        step = ratio(1, now.rng.choice((1, 2, 64, 1024)))
        return self.absorb(now.rng.choice((x, x, x, x, -x, x + step, x - step)))

    def draw_between(self, low: Value, high: Value) -> Value:
        low, high = (None if reals.is_infinite(x) else x for x in (low, high))
        if now.rng.random() < 0.25 or (low is None and high is None):
            return self.draw()
        if low is not None and high is not None:
            share = now.rng.choice((0, 32, 64, 1, 63, *now.rng.sample(range(64), 8)))
            return low + (high - low) * ratio(share, 64)
        return self.absorb(low + abs(draw_number()) if high is None else high - abs(draw_number()))


class Rationals(Reals):
    name = "ℚ"

    def admit(self, x: Number) -> Value | None:
        return None if type(x) is arb else x


class NonnegativeReals(Reals):
    name = "ℝ≥0"
    least = 0

    def sub(self, a: Number, b: Number) -> Number:
        if not now.searching and a < b:
            return now.junk_value(0, f"subtraction in {self.name} stops at 0")
        return reals.maximum(a - b, 0)


def sign_of(space: Numbers, x: Value) -> int:
    return int(decide(space.lt(0, x))) - int(decide(space.lt(x, 0)))


REAL = Reals()
RAT = Rationals()
NNREAL = NonnegativeReals()
