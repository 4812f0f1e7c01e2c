"""Moves a point until it meets some equations."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.search.claim import Hypothesis, Values
from harness.numeric.search.equations import Equation
from harness.numeric.search.places import Place, filled, with_variable
from harness.numeric.search.unknowns import admit, root_in

MAX_COUPLED = 3
"""The most equations that may depend on each other's unknowns."""


class Solved(NamedTuple):
    values: Values
    proved: frozenset[Hypothesis] = frozenset()
    """The hypotheses that these values are certain to meet."""


@dataclass(frozen=True)
class Step:
    """An equation, and what varies to solve it: one number, or a factor on several."""

    equation: Equation
    places: tuple[Place, ...] = ()

    @property
    def levels(self) -> set[int | None]:
        """The variables that it changes."""
        return {place.level for place in self.places} or {self.equation.defines}

    def moved(
        self, run: Evaluation, values: Values, unknown: Number, *, is_guess: bool = False
    ) -> Values:
        is_factor = len(self.places) > 1
        wanted = [unknown * p.number(values) if is_factor else unknown for p in self.places]
        admitted = [
            admit(run, p.space, x, is_guess) for p, x in zip(self.places, wanted, strict=True)
        ]
        if any(x is None for x in admitted):
            raise Limit("an equation whose solution lies outside the type")
        return filled(values, zip(self.places, admitted, strict=True))


def plan(equations: Sequence[Equation], places: Sequence[Place], rng: Random) -> list[Step]:
    """Give each equation an unknown of its own, at random."""
    defined = {equation.defines for equation in equations}
    free = [place for place in places if place.level not in defined]
    steps = [Step(equation) for equation in equations if equation.defines is not None]
    for equation in (e for e in equations if e.defines is None):
        direct = [place for place in free if place.level in equation.levels]
        if not (own := direct or (free if equation.levels & defined else [])):
            continue
        continuous = [place for place in own if not place.space.is_plain]
        is_scaled = len(continuous) > 1 and len(equations) == 1 and rng.random() < 0.4
        chosen = tuple(continuous) if is_scaled else (rng.choice(continuous or own),)
        free = [place for place in free if place not in chosen]
        steps.append(Step(equation, chosen))
    return steps


def solve(run: Evaluation, steps: Sequence[Step], values: Values, coupled: int = 1) -> Solved:
    """Call it in a fork: the values are guesses, and `proved` is empty after any doubt."""
    if not steps:
        return Solved(values)
    *earlier, step = steps
    is_coupled = any(step.levels & other.equation.levels for other in earlier)
    if step.equation.defines is not None:
        return _define(run, earlier, step.equation, values, is_coupled, coupled)
    if not is_coupled:
        before = solve(run, earlier, values, coupled)
        after = _solve_one(run, step, [], before.values, coupled)
        return Solved(after.values, before.proved | after.proved)
    if coupled >= MAX_COUPLED:
        raise Limit(f"the limit of {MAX_COUPLED} equations that depend on each other")
    return _solve_one(run, step, earlier, values, coupled + any(other.places for other in earlier))


def _proved(run: Evaluation, equation: Equation, is_met: bool) -> frozenset[Hypothesis]:
    return frozenset(equation.proves if is_met and not run.notes.doubts else ())


def _define(
    run: Evaluation,
    earlier: Sequence[Step],
    equation: Equation,
    values: Values,
    is_used: bool,
    coupled: int,
) -> Solved:
    """A definition comes after the earlier steps, or before them if they use its variable."""
    assert equation.defines is not None
    proved: frozenset[Hypothesis] = frozenset()
    if not is_used:
        values, proved = solve(run, earlier, values, coupled)
    values = with_variable(values, equation.defines, equation.function(run, *values))
    is_kept = not (is_used and any(other.levels & equation.levels for other in earlier))
    own = _proved(run, equation, is_kept)
    if is_used:
        values, proved = solve(run, earlier, values, coupled)
    return Solved(values, proved | own)


def _solve_one(
    run: Evaluation, step: Step, inner: Sequence[Step], values: Values, coupled: int
) -> Solved:
    """The inner equations are solved anew at each value of the unknown."""

    def residual(unknown: Number) -> Number:
        run.spend(4)
        solved = solve(run, inner, step.moved(run, values, unknown, is_guess=True), coupled)
        found: Number = step.equation.function(run, *solved.values)
        return found

    start = 1 if len(step.places) > 1 else step.places[0].number(values)
    root = root_in(run, step.places[0].space, residual, start)
    solved = solve(
        run, inner, values if root is None else step.moved(run, values, root.value), coupled
    )
    # A root found through other roots need not move continuously, so a sign change shows nothing.
    is_met = root is not None and root.is_enclosed and not any(other.places for other in inner)
    return Solved(solved.values, solved.proved | _proved(run, step.equation, is_met))
