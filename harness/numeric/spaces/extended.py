"""ℝ≥0∞ and `EReal`. The infinities are Python's floats, in every mode."""

from harness.numeric.core import elementary, reals
from harness.numeric.core.reals import INFINITY, Number, is_infinite, is_zero
from harness.numeric.core.trial import Value, WrongType, now
from harness.numeric.core.truth import Truth, truth
from harness.numeric.spaces.fields import NNREAL, Reals


def _rank(x: Value) -> float:
    """Orders the infinities against each other and against any finite number."""
    return x if is_infinite(x) else 0.0


def _sign(x: Value) -> int:
    return (1 if x > 0 else -1) if is_infinite(x) else reals.sign(x)


class ExtendedReals(Reals):
    name = "EReal"
    least = -INFINITY
    greatest = INFINITY

    def le(self, a: Value, b: Value) -> Truth:
        return truth(_rank(a) <= _rank(b)) if _rank(a) or _rank(b) else reals.le(a, b)

    def lt(self, a: Value, b: Value) -> Truth:
        return -self.le(b, a)

    def eq(self, a: Value, b: Value) -> Truth:
        return truth(_rank(a) == _rank(b)) if _rank(a) or _rank(b) else reals.eq(a, b)

    def sup(self, a: Value, b: Value) -> Value:
        return max(a, b, key=_rank) if _rank(a) or _rank(b) else reals.maximum(a, b)

    def inf(self, a: Value, b: Value) -> Value:
        return -self.sup(-a, -b)

    def add(self, a: Value, b: Value) -> Value:
        if _rank(a) and _rank(a) == -_rank(b):
            return now.junk_value(-INFINITY, "⊤ + ⊥ and ⊤ - ⊤ are ⊥")
        return _rank(a) or _rank(b) or a + b

    def sub(self, a: Value, b: Value) -> Value:
        return self.add(a, -b)

    def mul(self, a: Value, b: Value) -> Value:
        if not (_rank(a) or _rank(b)):
            return a * b
        sign = _sign(a) * _sign(b)
        return sign * INFINITY if sign else now.junk_value(0, "0 * ∞ is 0")

    def inv(self, x: Value) -> Value:
        return 0 if is_infinite(x) else reals.divide(1, x)

    def div(self, a: Value, b: Value) -> Value:
        return self.mul(a, self.inv(b))

    def npow(self, x: Value, n: int) -> Value:
        if not is_infinite(x):
            return reals.power(x, n)
        return 1 if n == 0 else x if n % 2 else INFINITY

    def norm(self, x: Value) -> Number:
        raise WrongType(f"a norm on {self.name}")

    def dist(self, a: Value, b: Value) -> Number:
        raise WrongType(f"a distance on {self.name}")

    def junk_bound(self, upper: bool, is_empty: bool) -> Value:
        return self.least if upper == is_empty else self.greatest

    def admit(self, x: Number) -> Value | None:
        return x

    def absorb(self, x: Number) -> Value:
        return x

    def first_values(self, low: Value) -> list[Value]:
        return [0, self.least, self.greatest, *super().first_values(self.feature(low or 0))]

    def draw(self) -> Value:
        if now.rng.random() < 0.25:
            return now.rng.choice((self.least, self.greatest))
        return super().draw()


class ExtendedNonnegativeReals(ExtendedReals):
    name = "ℝ≥0∞"
    least = 0

    def sub(self, a: Value, b: Value) -> Value:
        if is_infinite(b):
            return now.junk_value(0, "in ℝ≥0∞, a - ∞ is 0, and so is ∞ - ∞")
        return a if is_infinite(a) else NNREAL.sub(a, b)

    def inv(self, x: Value) -> Value:
        return INFINITY if is_zero(x) else super().inv(x)

    def zpow(self, x: Value, n: int) -> Value:
        return self.npow(x, n) if n >= 0 else self.inv(self.npow(x, -n))

    def rpow(self, x: Value, y: Number) -> Value:
        if not is_infinite(x) and not is_zero(x):
            return elementary.real_power(x, y)
        return {1: x, 0: 1, -1: self.inv(x)}[reals.sign(y)]

    def admit(self, x: Number) -> Value | None:
        return NNREAL.admit(x)

    def absorb(self, x: Number) -> Value:
        return abs(x)

    def show(self, value: Value) -> str:
        return "∞" if is_infinite(value) else reals.show(value)


EREAL = ExtendedReals()
ENNREAL = ExtendedNonnegativeReals()
