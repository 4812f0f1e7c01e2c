"""Makes a counterexample as simple as it can be while it still fails."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from flint import arb

from harness.numeric.core.reals import Number, adapt, to_float, to_fraction
from harness.numeric.core.trial import Mode, Undecided, now
from harness.numeric.search.claim import Values
from harness.numeric.search.judge import Judgement, Outcome, Point, judge
from harness.numeric.search.sampler import Sampler
from harness.numeric.search.slots import Slot, filled
from harness.numeric.spaces.integers import NAT

MAX_ATTEMPTS = 400
_STEPS = 300_000
_IRRATIONAL = 1000.0


def _cost(x: Number) -> float:
    if type(x) is arb:
        return _IRRATIONAL
    exact = to_fraction(x)
    size = abs(exact.numerator) + exact.denominator - 1
    return size.bit_length() - 1 / (size + 1) + 0.25 * (exact < 0)


def _simpler(x: Number) -> list[Number]:
    if not abs(to_float(x)) < 1e300:
        return [0, 1, -1]
    exact = to_fraction(x)
    whole = int(exact)
    near = [exact.limit_denominator(d) for d in (1, 2, 4, 10, 100, 10**4, 10**6)]
    halfway = [whole - int(whole / 2**k) for k in range(1, min(whole.bit_length(), 8) + 1)]
    options = [0, 1, -1, 2, -2, Fraction(1, 2), 3, 4, Fraction(1, 4), -exact, *near, *halfway]
    return [y for y in map(adapt, dict.fromkeys(options)) if _cost(y) < _cost(x)]


class _Shrinker:
    def __init__(self, sampler: Sampler, failure: Judgement) -> None:
        self.sampler, self.claim, self.best = sampler, sampler.claim, failure
        self.attempts, self.deadline = MAX_ATTEMPTS, now.spent + _STEPS

    def cost(self, values: Values) -> tuple[int, float]:
        sizes = [values[v.level] for v in self.claim.variables if v.is_shape]
        numbers = sum(_cost(slot.get(values)) for slot in self.sampler.slots(values))
        return sum(size for size in sizes if type(size) is int), numbers

    def accepts(self, values: Values, keep: tuple[Slot, ...] = ()) -> bool:
        if self.attempts <= 0 or now.spent > self.deadline:
            return False
        self.attempts -= 1
        now.start(Mode.EXACT, self.attempts)
        point = self.sampler.repaired(Point(values, seed=self.best.point.seed), [], keep)
        if not self.cost(point.values) < self.cost(self.best.point.values):
            return False
        found = judge(self.claim, point)
        if is_as_good := found.outcome is Outcome.FAILS and found.refutes >= self.best.refutes:
            self.best = found
        return is_as_good

    def smaller_shapes(self) -> Iterator[Values]:
        values = self.best.point.values
        for shape in self.claim.variables:
            is_size = shape.is_shape and shape.space(*values) is NAT
            for size in range(
                values[shape.level] if is_size and shape.level not in self.sampler.frozen else 0
            ):
                smaller = [*values[: shape.level], size, *values[shape.level + 1 :]]
                with suppress(LookupError, Undecided):
                    for other in self.claim.variables[shape.level + 1 :]:
                        smaller[other.level] = other.space(*smaller).refit(smaller[other.level])
                    yield tuple(smaller)

    def simplify(self, slot: Slot) -> bool:
        """Simplify one number: together with its equals, since a tie may be the point, or alone."""
        values = self.best.point.values
        old = slot.get(values)
        equals = tuple(s for s in self.sampler.slots(values) if s == slot or s.get(values) == old)
        now.start(Mode.EXACT)
        for new in _simpler(old):
            for group in dict.fromkeys([equals, (slot,)]):
                changes = [(s, s.space.admit(new)) for s in group]
                if all(x is not None for _, x in changes) and self.accepts(
                    filled(values, changes), group
                ):
                    return True
        return False

    def step(self) -> bool:
        if any(map(self.accepts, self.smaller_shapes())):
            return True
        slots = self.sampler.slots(self.best.point.values)
        return (
            sum(
                self.simplify(slot)
                for slot in slots
                if slot in self.sampler.slots(self.best.point.values)
            )
            > 0
        )


def shrink(sampler: Sampler, failure: Judgement) -> Judgement:
    shrinker = _Shrinker(sampler, failure)
    with suppress(Undecided):
        while shrinker.step():
            pass
    return shrinker.best
