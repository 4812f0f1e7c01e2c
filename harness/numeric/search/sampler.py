"""Draws points for a claim, steered by its hypotheses."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from harness.numeric.core import elementary
from harness.numeric.core.reals import ratio
from harness.numeric.core.subsets import enclosure
from harness.numeric.core.terms import Const, Term
from harness.numeric.core.trial import Limit, Mode, Undecided, Unsupported, Value, now
from harness.numeric.core.truth import UNKNOWN, guarded
from harness.numeric.search import equations
from harness.numeric.search.claim import Claim, Values, Variable
from harness.numeric.search.judge import Point, add_to_pool, evaluate_hypothesis
from harness.numeric.search.slots import Slot, slots_of
from harness.numeric.search.solver import plan, solve
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.fields import NNREAL, RAT, REAL
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.universe import CANDIDATES, TYPE

Pins = Mapping[str, Callable[[Space], Value]]
"""Values that are given for some variables, each from the variable's type."""

_TRIES = 6
_DIMENSIONS = (*(0, 1, 1, 2, 2, 2, 3, 3, 4) * 3, 5, 6, 8, 12)
MAX_DIMENSION = 16
_NUMBER_TYPES = {"Real": REAL, "Nat": NAT, "Int": INT, "Rat": RAT, "NNReal": NNREAL}
_ARITHMETIC = ("OfNat.ofNat", "OfScientific.ofScientific", "HDiv.hDiv", "HPow.hPow", "HMul.hMul")
_ANGULAR = ("Real.pi", "Real.sin", "Real.cos", "Real.tan")


class NoType(Unsupported):
    """No concrete type has the classes of a type variable, given the other types drawn."""


class Sampler:
    def __init__(self, claim: Claim, pins: Pins) -> None:
        self.claim, self.pins = claim, pins
        self.frozen = frozenset(v.level for v in claim.variables if v.name in pins)
        self.equations = equations.equations(claim, self.frozen)
        self._solved = {equation.hypothesis for equation in self.equations}

    @cached_property
    def edges(self) -> list[equations.Equation]:
        return equations.edges(self.claim)

    @cached_property
    def landmarks(self) -> list[tuple[Space, Value]]:
        """The statement's own constants, and the special angles if it has trigonometry."""
        now.start(Mode.EXACT)
        constants = [part for part in self.claim.term.walk() if isinstance(part, Const)]
        found = [entry for term in dict.fromkeys(constants) for entry in self._landmark(term)]
        if any(term.name in _ANGULAR for term in constants):
            found += [(REAL, elementary.pi() * ratio(k, 4)) for k in (1, 2, 4, 6, 8, -2, -4)]
        return found

    def _landmark(self, term: Const) -> Iterator[tuple[Space, Value]]:
        kind: Term = term.args[0] if term.args else term
        if term.name in _ARITHMETIC and not term.free and isinstance(kind, Const):
            with suppress(Undecided, KeyError):
                space = _NUMBER_TYPES[kind.name]
                value = guarded(self.claim.program.function(term, ()))
                if value not in (0, 1, 2) and abs(value) < 10**30:
                    yield space, value

    def slots(self, values: Values) -> list[Slot]:
        return slots_of(self.claim, values, self.frozen)

    def sample(self, seed: int, count: int | None = None) -> Point:
        """A point in exact arithmetic. One integer variable takes `count` steps from its start."""
        landmarks = self.landmarks
        now.start(Mode.EXACT, seed)
        add_to_pool(landmarks)
        values = guarded(self.draw, count)
        at_edge = bool(self.edges) and now.rng.random() < 0.25
        extra = [now.rng.choice(self.edges)] if at_edge else []
        return self.repaired(Point(values, seed=seed), extra)

    def repaired(
        self, point: Point, extra: list[equations.Equation], keep: tuple[Slot, ...] = ()
    ) -> Point:
        """The point moved onto the equations, if they can be solved without changing `keep`."""
        if not (wanted := [*self.equations, *extra]):
            return point
        now.doubts = {}
        try:
            slots = [slot for slot in guarded(self.slots, point.values) if slot not in keep]
            values, proved = guarded(solve, plan(wanted, slots, now.rng), point.values)
        except Undecided:
            return replace(point, proved=frozenset())
        return Point(values, proved, point.seed)

    def draw(self, count: int | None = None) -> Values:
        """Within the current trial."""
        variables = self.claim.variables
        values: list[Value] = [None] * len(variables)
        counted = now.rng.choice(variables) if count is not None and variables else None
        for variable in variables:
            space = variable.space(*values)
            if variable.name in self.pins:
                values[variable.level] = self.pins[variable.name](space)
            else:
                self._choose(variable, space, values, count if variable is counted else None)
            add_to_pool([(space, values[variable.level])])
        return tuple(values)

    def _choose(
        self, variable: Variable, space: Space, values: list[Value], count: int | None
    ) -> None:
        """Try a few values against the hypotheses that they complete; keep the last anyway."""
        own = [h for h in variable.hypotheses if h not in self._solved]
        for candidate in self._candidates(variable, space, values, count):
            values[variable.level] = candidate
            found = [evaluate_hypothesis(h, tuple(values)) for h in own]
            if all(f.truth > UNKNOWN or (f.truth == UNKNOWN and space is not TYPE) for f in found):
                return
        if space is TYPE:
            classes = ", ".join(h.name for h in variable.hypotheses)
            raise NoType(f"{variable.name}, since no concrete type is known to meet {classes}")

    def _candidates(
        self, variable: Variable, space: Space, values: list[Value], count: int | None
    ) -> Iterator[Value]:
        if space is TYPE:
            yield from now.rng.sample(CANDIDATES, len(CANDIDATES))
            return
        try:
            region = enclosure(space, [guarded(region, *values) for region in variable.regions])
        except Undecided:
            region = enclosure(space, [])
        for _ in range(_TRIES):
            if space is NAT and variable.is_shape:
                yield _dimension(region.elements[0] if region.elements else region.low)
            elif count is not None and space in (NAT, INT) and region.elements is None:
                yield (region.low or 0) + count
                count = None
            elif region.marks and now.rng.random() < 0.5:
                yield now.rng.choice(region.marks)
            else:
                yield region.draw()


def _dimension(least: int | None) -> int:
    if (least or 0) > MAX_DIMENSION:
        raise Limit(f"the limit of {MAX_DIMENSION} on a sampled dimension")
    return max(least or 0, now.rng.choice(_DIMENSIONS))
