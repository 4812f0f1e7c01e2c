"""Draws points for a claim, steered by its hypotheses."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple, TypeAlias, cast

from harness.numeric.arithmetic.exact import ExactArithmetic
from harness.numeric.arithmetic.grades import UNKNOWN
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import Limit, NoType, Undecided
from harness.numeric.core.evaluation import Evaluation, Meter, Value
from harness.numeric.core.space import SomeSpace
from harness.numeric.core.subsets import Subset, enclosure
from harness.numeric.search.assessment import Point, add_to_pool, hypothesis_at
from harness.numeric.search.claim import Claim, Hypothesis, Values, Variable
from harness.numeric.search.equations import Equation, edges, equations
from harness.numeric.search.estimates import names_a_limit
from harness.numeric.search.places import Place, number_places
from harness.numeric.search.solver import Solved, Step, plan, solve
from harness.numeric.spaces.functions import Functions
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.reals import NNREAL, RAT, REAL
from harness.numeric.spaces.sampled_functions import Piecewise
from harness.numeric.spaces.universe import STAND_INS, TYPE
from harness.numeric.terms.syntax import Bind, Const, Term

Pins: TypeAlias = Mapping[str, Callable[[Evaluation, SomeSpace], Value]]
"""Values that are given for some variables, each from the variable's type."""

MAX_DIMENSION = 16
_TRIES = 6
_DIMENSIONS = (*(0, 1, 1, 2, 2, 2, 3, 3, 4) * 3, 5, 6, 8, 12)
_FAMILIAR_COUNTS = 12
NUMBER_TYPES: dict[Term, SomeSpace] = {
    Const(str(s.source)): s for s in (NAT, INT, RAT, REAL, NNREAL)
}
_ARITHMETIC = ("OfNat.ofNat", "OfScientific.ofScientific", "HDiv.hDiv", "HPow.hPow", "HMul.hMul")
_RARE = (
    "Dvd.dvd",
    "Nat.Prime",
    "Nat.ModEq",
    "Int.ModEq",
    "HasSum",
    "HasDerivAt",
    "IsLUB",
    "IsGLB",
    "IsSquare",
    "Prime",
    "IsLeast",
    "IsGreatest",
    "Irrational",
)
_VAST = ("Set", "Finset", "Multiset", "Polynomial", "Matrix", "Equiv", "WithLp", "#type")
_ANGULAR = ("Real.pi", "Real.sin", "Real.cos", "Real.tan")


class Solution(NamedTuple):
    """Values for some variables, by their levels. A function is given at a few numbers."""

    numbers: Mapping[int, Fraction]
    functions: Mapping[int, Mapping[Fraction, Fraction]]


class Sampler:
    def __init__(self, claim: Claim, pinned: Collection[str] = ()) -> None:
        """The `pinned` variables are given, and are never moved to meet an equation."""
        self.claim, self.meter = claim, Meter()
        self.frozen = frozenset(v.level for v in claim.variables if v.name in pinned)
        self.equations = equations(claim, self.frozen)
        self._solved = {h for equation in self.equations for h in equation.hypotheses}
        self._solved |= {h for h in claim.hypotheses if names_a_limit(h.term)}
        self.definitions = {e.defines: e for e in self.equations if e.defines is not None}
        self._formulas = {
            level: e.function
            for level, e in self.definitions.items()
            if e.is_whole and max(e.levels) == level
        }
        """For the variables that the earlier ones define, which need not be drawn."""
        self.is_fixed = all(v.level in {*self.frozen, *self._formulas} for v in claim.variables)
        """All its points are the same."""

    def exact_run(self, seed: int = 0) -> Evaluation:
        return Evaluation(ExactArithmetic(), self.meter, seed)

    @cached_property
    def edges(self) -> list[Equation]:
        return edges(self.claim)

    @cached_property
    def landmarks(self) -> list[tuple[SomeSpace, Number]]:
        """The statement's own constants, and the special angles if it has trigonometry."""
        run = self.exact_run()
        constants = [part for part in self.claim.term.walk() if isinstance(part, Const)]
        found = [entry for term in dict.fromkeys(constants) for entry in self._landmark(run, term)]
        if any(term.name in _ANGULAR for term in constants):
            pi, ratio = run.arithmetic.pi(), run.arithmetic.ratio
            found += [(REAL, pi * ratio(k, 4)) for k in (1, 2, 4, 6, 8, -2, -4)]
        if any(term.name == "Irrational" for term in constants):
            found += [(REAL, run.arithmetic.sqrt(n)) for n in (2, 3, 8)]
        return found

    def _landmark(self, run: Evaluation, term: Const) -> Iterator[tuple[SomeSpace, Number]]:
        if term.name not in _ARITHMETIC or term.free or not term.args:
            return
        kind = term.args[2 if term.name.startswith("H") else 0]
        if kind in NUMBER_TYPES:
            with suppress(Undecided):
                value: Number = run.within_limits(self.claim.program.function(term, ()))
                if value not in (0, 1, 2) and abs(value) < 10**30:
                    yield NUMBER_TYPES[kind], value

    def is_rare(self, hypothesis: Hypothesis) -> bool:
        """Whether samples that all fail this hypothesis say little about whether it can hold.

        That is so for an equation that defines nothing, and for any hypothesis beside such an
        equation, since only some of its solutions are found. It is also so for a condition on a
        function or a set, of which samples show only a few kinds.
        """
        if self.is_fixed:
            return False
        if any(equation.defines is None for equation in self.equations):
            return True
        if hypothesis in self._solved:
            return not (_is_general(hypothesis.term) and self._is_only_rule(hypothesis))
        types = (self.claim.scope[level].type for level in hypothesis.term.free)
        return _asks_for_luck(hypothesis.term) or any(map(_is_vast, types))

    def _is_only_rule(self, rule: Hypothesis) -> bool:
        """Whether it alone built its function, so that no other choice is to blame if it fails."""
        own = next(e for e in self.equations if rule in e.hypotheses)
        return len(own.levels) == 1 and sum(_is_general(h.term) for h in own.hypotheses) == 1

    def numbers(self, run: Evaluation, values: Values) -> list[Place]:
        """The places of the numbers that may be changed."""
        return run.within_limits(number_places, self.claim, values, self.frozen)

    def sample(self, seed: int, pins: Pins, count: int | None = None) -> Point:
        """A point in exact arithmetic. One integer variable takes `count` steps from its start."""
        landmarks = self.landmarks
        run = self.exact_run(seed)
        add_to_pool(run, landmarks)
        values = run.within_limits(self.draw, pins, count)
        at_edge = bool(self.edges) and run.rng.random() < 0.25
        extra = [run.rng.choice(self.edges)] if at_edge else []
        return self.repaired(run, Point(values, seed, doubts=run.notes.doubts), extra)

    def sample_at(self, seed: int, solution: Solution) -> Point:
        """A point with the values of a solution, or very near them."""

        def number(x: Fraction, run: Evaluation, space: SomeSpace) -> Value:
            return space.coerce(run, run.arithmetic.convert(x))

        def function(
            table: Mapping[Fraction, Fraction], run: Evaluation, space: SomeSpace
        ) -> Value:
            domain, codomain = cast(Functions, space).domain, cast(Functions, space).codomain
            cases = [(number(x, run, domain), number(y, run, codomain)) for x, y in table.items()]
            return Piecewise(domain, codomain, cases, cases[-1][1])

        run, names = self.exact_run(seed), self.claim.names
        pins = {names[level]: partial(number, x) for level, x in solution.numbers.items()}
        pins |= {names[level]: partial(function, t) for level, t in solution.functions.items()}
        values = run.within_limits(self.draw, pins)
        return self.repaired(run, Point(values, seed, doubts=run.notes.doubts))

    def repaired(
        self,
        run: Evaluation,
        point: Point,
        extra: Sequence[Equation] = (),
        keep: Collection[Place] = (),
    ) -> Point:
        """The point moved onto the equations, if they can be solved without changing `keep`."""
        point = replace(point, proved=frozenset(), unsolved=None)
        if not (wanted := [*self.equations, *extra]):
            return point
        try:
            places = [place for place in self.numbers(run, point.values) if place not in keep]
            solved = run.fork().within_limits(solve, plan(wanted, places, run.rng), point.values)
        except Undecided as obstacle:
            point = replace(point, unsolved=obstacle.with_traceback(None))
            try:
                solved = self.defined(run, point.values)
            except Undecided:
                return point
        return replace(point, values=solved.values, proved=solved.proved)

    def defined(self, run: Evaluation, values: Values) -> Solved:
        """The values, with each variable that hypotheses define built from the others."""
        return run.fork().within_limits(solve, list(map(Step, self.definitions.values())), values)

    def draw(self, run: Evaluation, pins: Pins, count: int | None = None) -> Values:
        """A value for each variable. Doubts about whether they are of their types stay in `run`."""
        variables = self.claim.variables
        values: list[Value] = [None] * len(variables)
        drawn = [v for v in variables if v.level not in self.definitions]
        counted = run.rng.choice(drawn) if count is not None and drawn else None
        for variable in variables:
            space = variable.space(run, values)
            if variable.name in pins:
                values[variable.level] = pins[variable.name](run, space)
            elif formula := self._formulas.get(variable.level):
                values[variable.level] = formula(run.fork(), *values)
            elif space is TYPE:
                self._choose_type(run, variable, values, count)
            else:
                self._choose(run, variable, space, values, count if variable is counted else None)
            add_to_pool(run, [(space, values[variable.level])])
        return tuple(values)

    def _choose_type(
        self, run: Evaluation, variable: Variable, values: list[Value], count: int | None
    ) -> None:
        """A type that has the variable's classes: early on, one that every Lean user knows."""
        familiar = [NAT, INT] if count is not None and count < _FAMILIAR_COUNTS else []
        for space in [*familiar, *run.rng.sample(STAND_INS, len(STAND_INS))]:
            values[variable.level] = space
            trial = run.fork()
            if all(
                hypothesis_at(trial, h, tuple(values)).value > UNKNOWN for h in variable.hypotheses
            ):
                return
        classes = ", ".join(h.name for h in variable.hypotheses)
        raise NoType(f"{variable.name}, since no concrete type is known to meet {classes}")

    def _choose(
        self,
        run: Evaluation,
        variable: Variable,
        space: SomeSpace,
        values: list[Value],
        count: int | None,
    ) -> None:
        """Try a few values against the hypotheses that they complete; keep the last anyway."""
        own = [h for h in variable.hypotheses if h not in self._solved]
        region = _region(run, variable, space, values)
        for attempt in range(_TRIES):
            values[variable.level] = _candidate(run, variable, region, None if attempt else count)
            trial = run.fork() if own else run
            if all(hypothesis_at(trial, h, tuple(values)).value >= UNKNOWN for h in own):
                return


def _is_general(claim: Term) -> bool:
    return isinstance(claim, Bind) and _asks_for_luck(claim)


def _is_vast(kind: Term) -> bool:
    return isinstance(kind, Bind) or (isinstance(kind, Const) and kind.name in _VAST)


def _asks_for_luck(claim: Term) -> bool:
    match claim:
        case Bind(body=body) | Const("Exists", (_, Bind(body=body))):
            return _asks_for_luck(body)
        case Const("And", sides):
            return any(map(_asks_for_luck, sides))
        case Const("Or", sides):
            return all(map(_asks_for_luck, sides))
        case Const("Eq", (space, _, _)):
            return space != Const("Bool")
        case Const("Iff"):
            return True
    return isinstance(claim, Const) and claim.name in _RARE


def _region(run: Evaluation, variable: Variable, space: SomeSpace, values: list[Value]) -> Subset:
    try:
        return enclosure(run, space, [run.within_limits(r, *values) for r in variable.regions])
    except Undecided:
        return enclosure(run, space, [])


def _candidate(run: Evaluation, variable: Variable, region: Subset, count: int | None) -> Value:
    if region.space is NAT and variable.is_shape:
        least = cast(int, region.elements[0] if region.elements else region.low or 0)
        if least > MAX_DIMENSION:
            raise Limit(f"the limit of {MAX_DIMENSION} on a sampled dimension")
        return max(least, run.rng.choice(_DIMENSIONS))
    if count is not None and region.space in (NAT, INT) and region.elements is None:
        return cast(int, region.low or 0) + count
    if region.marks and run.rng.random() < 0.5:
        return run.rng.choice(region.marks)
    return region.draw(run)
