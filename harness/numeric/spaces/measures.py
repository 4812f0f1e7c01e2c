"""Measures: finitely many atoms, or Lebesgue measure on an interval of ℝ.

Every set and function that the evaluator can build is measurable, so nothing here checks that.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from harness.numeric.core.reals import INFINITY, is_infinite, maximum, ratio, sign
from harness.numeric.core.subsets import Subset, as_subset
from harness.numeric.core.trial import Unsupported, Value, now
from harness.numeric.core.truth import Truth, decide, every
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.fields import REAL
from harness.numeric.spaces.matrices import total

Atom = tuple[Value, Value]
"""A point and its mass in ℝ≥0∞."""


@dataclass(frozen=True, eq=False)
class Measure:
    """Calling it measures a set. A point may be listed more than once."""

    space: Space
    atoms: Sequence[Atom]

    def __call__(self, member: Callable[[Value], Truth]) -> Value:
        now.spend(len(self.atoms))
        return total(ENNREAL, (mass for x, mass in self.atoms if decide(member(x))))

    def mass_at(self, point: Value) -> Value:
        return self(lambda x: self.space.eq(x, point))

    def charged(self) -> list[Atom]:
        """The atoms whose mass is not zero."""
        now.spend(len(self.atoms))
        return [(x, mass) for x, mass in self.atoms if is_infinite(mass) or sign(mass)]

    def push(self, space: Space, function: Callable[[Value], Value]) -> "Measure":
        return Measure(space, [(function(x), mass) for x, mass in self.atoms])


@dataclass(frozen=True, eq=False)
class Lebesgue:
    within: Subset

    @property
    def is_whole(self) -> bool:
        return self.within.is_interval and self.within.low is None and self.within.high is None

    @property
    def atoms(self) -> Sequence[Atom]:
        raise Unsupported("this use of Lebesgue measure")

    def charged(self) -> Sequence[Atom]:
        return self.atoms

    def __call__(self, member: Value) -> Value:
        subset = as_subset(REAL, member)
        if subset.elements is not None:
            return 0
        if not subset.is_interval or not self.is_whole:
            raise Unsupported("the Lebesgue measure of a set that is not an interval")
        if subset.low is None or subset.high is None:
            return INFINITY
        return maximum(subset.high - subset.low, 0)


class Measures(Space):
    def __init__(self, base: Space) -> None:
        self.base = base
        self.name = f"Measure {base.name}"

    def literal(self, n: int) -> Measure:
        return Measure(self.base, [])

    def add(self, a: Measure, b: Measure) -> Measure:
        return Measure(self.base, [*a.atoms, *b.atoms])

    def smul(self, factor: Value, a: Measure) -> Measure:
        return Measure(self.base, [(x, ENNREAL.mul(factor, mass)) for x, mass in a.atoms])

    def _atomwise(self, compare: Callable[[Value, Value], Truth], a: Measure, b: Measure) -> Truth:
        points = [x for x, _ in (*a.atoms, *b.atoms)]
        return every(lambda x: compare(a.mass_at(x), b.mass_at(x)), points)

    def eq(self, a: Value, b: Value) -> Truth:
        return self._atomwise(ENNREAL.eq, a, b)

    def le(self, a: Value, b: Value) -> Truth:
        return self._atomwise(ENNREAL.le, a, b)

    def draw(self) -> Measure:
        """Most often a probability measure."""
        count = 0 if self.base.elements == range(0) else now.rng.choice((0, 1, 1, 2, 2, 3, 3, 4))
        weights = [now.rng.randint(1, 5) for _ in range(count)]
        scale = sum(weights) if now.rng.random() < 0.7 else 2
        return Measure(self.base, [(self.base.draw(), ratio(w, scale)) for w in weights])

    def refit(self, value: Value) -> Value:
        return value.push(self.base, self.base.refit)

    def show(self, value: Value) -> str:
        atoms = (f"{ENNREAL.show(mass)} • δ({self.base.show(x)})" for x, mass in value.atoms)
        return " + ".join(atoms) or "0"


measures = lru_cache(maxsize=4096)(Measures)
