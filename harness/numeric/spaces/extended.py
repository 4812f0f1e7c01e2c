"""ℝ≥0∞ and `EReal`. The infinities are Python's floats, in every arithmetic."""

from collections.abc import Iterable, Iterator

from harness.numeric.arithmetic.grades import Truth, is_batch, truth
from harness.numeric.arithmetic.numbers import INFINITY, Number, is_infinite
from harness.numeric.arithmetic.protocol import CannotBatch
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import Space
from harness.numeric.spaces import classes
from harness.numeric.spaces.reals import NNREAL, Reals

_INFINITIES = (INFINITY, -INFINITY)


def _rank(x: Number) -> float:
    """Orders the infinities against each other and against any finite number."""
    return x if type(x) is float and x in _INFINITIES else 0.0


def _sign(run: Evaluation, x: Number) -> int:
    return (1 if x > 0 else -1) if is_infinite(x) else run.arithmetic.sign(x)


def _is_zero(run: Evaluation, x: Number) -> bool:
    """In a batch, some entries would become infinite and others not."""
    if is_batch(x):
        raise CannotBatch
    return run.arithmetic.is_zero(x)


class ExtendedReals(Reals):
    name = source = "EReal"
    classes = frozenset()
    least: Number = -INFINITY
    greatest: Number = INFINITY

    def le(self, run: Evaluation, a: Number, b: Number) -> Truth:
        return truth(_rank(a) <= _rank(b)) if _rank(a) or _rank(b) else run.arithmetic.le(a, b)

    def lt(self, run: Evaluation, a: Number, b: Number) -> Truth:
        return -self.le(run, b, a)

    def eq(self, run: Evaluation, a: Number, b: Number) -> Truth:
        return truth(_rank(a) == _rank(b)) if _rank(a) or _rank(b) else run.arithmetic.eq(a, b)

    def sup(self, run: Evaluation, a: Number, b: Number) -> Number:
        return max(a, b, key=_rank) if _rank(a) or _rank(b) else run.arithmetic.maximum(a, b)

    def inf(self, run: Evaluation, a: Number, b: Number) -> Number:
        return -self.sup(run, -a, -b)

    def default(self, run: Evaluation) -> Number:
        self.refuse("`default`")

    def junk_bound(self, run: Evaluation, upper: bool, is_empty: bool) -> Number:
        return self.least if upper == is_empty else self.greatest

    def add(self, run: Evaluation, a: Number, b: Number) -> Number:
        if _rank(a) and _rank(a) == -_rank(b):
            return run.notes.junk(-INFINITY, "⊤ + ⊥ and ⊤ - ⊤ are ⊥")
        return _rank(a) or _rank(b) or a + b

    def sub(self, run: Evaluation, a: Number, b: Number) -> Number:
        return self.add(run, a, -b)

    def mul(self, run: Evaluation, a: Number, b: Number) -> Number:
        if not (_rank(a) or _rank(b)):
            return a * b
        sign = _sign(run, a) * _sign(run, b)
        return sign * INFINITY if sign else run.notes.junk(0, "0 * ∞ is 0")

    def inv(self, run: Evaluation, a: Number) -> Number:
        return 0 if is_infinite(a) else run.arithmetic.divide(1, a)

    def div(self, run: Evaluation, a: Number, b: Number) -> Number:
        return self.mul(run, a, self.inv(run, b))

    def npow(self, run: Evaluation, a: Number, n: int) -> Number:
        if not is_infinite(a):
            return run.arithmetic.power(a, n)
        return 1 if n == 0 else a if n % 2 else INFINITY

    def rpow(self, run: Evaluation, a: Number, y: Number) -> Number:
        self.refuse("a real power")

    def total(self, run: Evaluation, terms: Iterable[Number]) -> Number:
        listed = list(terms)
        return Space.total(self, run, listed) if any(map(is_infinite, listed)) else sum(listed)

    def norm(self, run: Evaluation, a: Number) -> Number:
        self.refuse("a norm")

    def dist(self, run: Evaluation, a: Number, b: Number) -> Number:
        self.refuse("a distance")

    def shifted(self, run: Evaluation, value: Number, steps: Iterator[Number]) -> Number:
        if not is_infinite(value):
            return super().shifted(run, value, steps)
        # Finite values approach an infinity as their reciprocals approach 0.
        step = next(steps)
        return run.arithmetic.divide(_sign(run, value), abs(step)) if step != 0 else value

    def first_values(self, run: Evaluation, low: Number | None) -> list[Number]:
        return [0, self.least, self.greatest, *super().first_values(run, low)]

    def draw(self, run: Evaluation) -> Number:
        if run.rng.random() < 0.25:
            return run.rng.choice((self.least, self.greatest))
        return super().draw(run)


class ExtendedNonnegativeReals(ExtendedReals):
    name, source = "ℝ≥0∞", "ENNReal"
    classes = (
        classes.NUMBERS
        | classes.NONNEGATIVE
        | classes.POLISH
        | classes.named("DenselyOrdered CompleteLinearOrder CompleteLattice")
    )
    least = 0

    def sub(self, run: Evaluation, a: Number, b: Number) -> Number:
        if is_infinite(b):
            return run.notes.junk(0, "in ℝ≥0∞, a - ∞ is 0, and so is ∞ - ∞")
        return a if is_infinite(a) else NNREAL.sub(run, a, b)

    def inv(self, run: Evaluation, a: Number) -> Number:
        return INFINITY if _is_zero(run, a) else super().inv(run, a)

    def rpow(self, run: Evaluation, a: Number, y: Number) -> Number:
        if not is_infinite(a) and not _is_zero(run, a):
            return run.arithmetic.real_power(a, y)
        sign = run.arithmetic.sign(y)
        return a if sign > 0 else self.inv(run, a) if sign < 0 else 1

    def show(self, run: Evaluation, value: Number) -> str:
        return "∞" if is_infinite(value) else super().show(run, value)


EREAL = ExtendedReals()
ENNREAL = ExtendedNonnegativeReals()

MEANINGS = Meanings()
MEANINGS.update({"EReal": lambda: EREAL, "ENNReal": lambda: ENNREAL}, is_type=True)
