"""Measures: finitely many atoms, or Lebesgue measure on a subset of ℝ.

Every set and function that the evaluator can build is measurable, so nothing here checks that.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from harness import model
from harness.numeric.arithmetic.grades import Truth
from harness.numeric.arithmetic.numbers import INFINITY, Number, is_infinite
from harness.numeric.certainty.obstacles import Unsupported
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.foreign import listed, misfit
from harness.numeric.core.logic import Predicate, decide, every
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space, all_written, shorter
from harness.numeric.core.subsets import Subset, as_subset
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.outlines import spans_of
from harness.numeric.spaces.reals import REAL
from harness.numeric.spaces.sets import sets
from harness.numeric.terms.printing import bracketed

Atom: TypeAlias = tuple[Value, Number]
"""A point and its mass in ℝ≥0∞."""


@dataclass(frozen=True, eq=False)
class Atomic:
    """Calling it measures a set. A point may be listed more than once."""

    space: SomeSpace
    atoms: Sequence[Atom]

    def __call__(self, run: Evaluation, member: Predicate[Value]) -> Number:
        run.spend(len(self.atoms))
        return ENNREAL.total(run, (mass for x, mass in self.atoms if decide(run, member(run, x))))

    def mass_at(self, run: Evaluation, point: Value) -> Number:
        return self(run, lambda run, x: self.space.eq(run, x, point))


@dataclass(frozen=True, eq=False)
class Lebesgue:
    within: Subset

    @property
    def is_whole(self) -> bool:
        return self.within.ends == "ii"

    @property
    def atoms(self) -> Sequence[Atom]:
        raise Unsupported("this use of Lebesgue measure")

    def __call__(self, run: Evaluation, member: Predicate[Value]) -> Number:
        subset = as_subset(REAL, member)
        if not self.is_whole:
            subset = sets(REAL, False).inf(run, subset, self.within)
        return ENNREAL.total(
            run,
            (
                INFINITY if low is None or high is None else run.arithmetic.maximum(high - low, 0)
                for low, high in spans_of(run, subset)
            ),
        )


Measure: TypeAlias = Atomic | Lebesgue


def charged(run: Evaluation, measure: Measure) -> list[Atom]:
    """The atoms whose mass is not zero."""
    run.spend(len(measure.atoms))
    return [
        (x, mass) for x, mass in measure.atoms if is_infinite(mass) or run.arithmetic.sign(mass)
    ]


def pushed(
    run: Evaluation, space: SomeSpace, f: Function[Value, Value], measure: Measure
) -> Atomic:
    """The image of a measure under a function into `space`."""
    return Atomic(space, [(f(run, x), mass) for x, mass in measure.atoms])


class Measures(Space[Measure]):
    def __init__(self, base: SomeSpace) -> None:
        self.base = base
        self.name = f"Measure {bracketed(base.name)}"
        self.is_infinite = base.is_infinite or bool(base.elements)

    def _atomwise(
        self,
        run: Evaluation,
        compare: Callable[[Evaluation, Number, Number], Truth],
        a: Measure,
        b: Measure,
    ) -> Truth:
        first, second = Atomic(self.base, a.atoms), Atomic(self.base, b.atoms)
        points = [x for x, _ in (*a.atoms, *b.atoms)]
        return every(
            run, lambda run, x: compare(run, first.mass_at(run, x), second.mass_at(run, x)), points
        )

    def eq(self, run: Evaluation, a: Measure, b: Measure) -> Truth:
        return self._atomwise(run, ENNREAL.eq, a, b)

    def le(self, run: Evaluation, a: Measure, b: Measure) -> Truth:
        return self._atomwise(run, ENNREAL.le, a, b)

    def literal(self, run: Evaluation, n: int) -> Measure:
        return Atomic(self.base, []) if n == 0 else self.refuse("a numeral")

    def add(self, run: Evaluation, a: Measure, b: Measure) -> Measure:
        return Atomic(self.base, [*a.atoms, *b.atoms])

    def smul(self, run: Evaluation, factor: Number, a: Measure) -> Measure:
        return Atomic(self.base, [(x, ENNREAL.mul(run, factor, mass)) for x, mass in a.atoms])

    def draw(self, run: Evaluation) -> Measure:
        """Most often a probability measure."""
        is_empty = self.base.elements is not None and not self.base.elements
        count = 0 if is_empty else run.rng.choice((0, 1, 1, 2, 2, 3, 3, 4))
        weights = [run.rng.randint(1, 5) for _ in range(count)]
        scale = sum(weights) if run.rng.random() < 0.7 else 2
        return Atomic(
            self.base, [(self.base.draw(run), run.arithmetic.ratio(w, scale)) for w in weights]
        )

    def complexity(self, run: Evaluation, value: Measure) -> float:
        return sum(
            1 + self.base.complexity(run, x) + ENNREAL.complexity(run, mass)
            for x, mass in value.atoms
        )

    def simpler(self, run: Evaluation, value: Measure) -> Iterator[Measure]:
        """Fewer atoms or equal masses, with the total that a probability measure needs."""
        atoms = list(value.atoms)
        for fewer in (*shorter(atoms), atoms):
            yield Atomic(self.base, [(x, run.arithmetic.ratio(1, len(fewer))) for x, _ in fewer])
        for place, (x, mass) in enumerate(atoms):
            for new in self.base.simplifications(run, x):
                yield Atomic(self.base, [*atoms[:place], (new, mass), *atoms[place + 1 :]])

    def cut_to_fit(self, run: Evaluation, value: Measure) -> Measure:
        return pushed(run, self.base, self.base.cut_to_fit, value)

    def converted(self, run: Evaluation, value: Measure) -> Measure:
        atoms = [
            (self.base.converted(run, x), ENNREAL.converted(run, mass)) for x, mass in value.atoms
        ]
        return Atomic(self.base, atoms)

    def show(self, run: Evaluation, value: Measure) -> str:
        if isinstance(value, Lebesgue):
            return "volume" if value.is_whole else "volume, restricted"
        atoms = (f"{ENNREAL.show(run, m)} • δ({self.base.show(run, x)})" for x, m in value.atoms)
        return " + ".join(atoms) or "0"

    def write(self, run: Evaluation, value: Measure) -> str | None:
        points = all_written(self.base.write(run, x) for x, _ in value.atoms)
        masses = all_written(ENNREAL.write(run, mass) for _, mass in value.atoms)
        if points is None or masses is None:
            return None
        dirac = "MeasureTheory.Measure.dirac"
        terms = (
            f"({m} : ENNReal) • {dirac} {bracketed(x)}" for x, m in zip(points, masses, strict=True)
        )
        return " + ".join(terms) or "0"

    def identity(self, run: Evaluation, value: Measure) -> Hashable:
        return tuple((self.base.identity(run, x), ENNREAL.identity(run, m)) for x, m in value.atoms)

    def from_model(self, run: Evaluation, given: object, name: str) -> Measure:
        if isinstance(given, model.Atoms):
            points = [self.base.from_model(run, x, name) for x in listed(given.points) or ()]
            masses = listed(given.masses)
        else:
            points = list(self.base.elements or ())
            masses = [mass for row in listed(given) or [given] for mass in listed(row) or [row]]
        if masses is None or len(masses) != len(points):
            raise misfit(self.name, given, name)
        atoms = zip(points, (ENNREAL.from_model(run, mass, name) for mass in masses), strict=True)
        return Atomic(self.base, [(x, mass) for x, mass in atoms if mass != 0])

    def to_model(self, run: Evaluation, value: Measure) -> object:
        points = [self.base.to_model(run, x) for x, _ in value.atoms]
        return model.Atoms(points, [ENNREAL.to_model(run, mass) for _, mass in value.atoms])


measures = lru_cache(maxsize=4096)(Measures)

MEANINGS = Meanings()
MEANINGS.update({"MeasureTheory.Measure": lambda base: measures(base)}, is_type=True)
