"""Moves a point until it meets some equations."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from harness.numeric.core.roots import find_root
from harness.numeric.core.trial import Limit, Value, now
from harness.numeric.search.claim import Hypothesis, Values
from harness.numeric.search.equations import Equation
from harness.numeric.search.slots import Slot, filled
from harness.numeric.spaces.components import with_part

Solved = tuple[Values, frozenset[Hypothesis]]
MAX_COUPLED = 3
"""The most equations that may depend on each other's unknowns."""


@dataclass(frozen=True)
class Step:
    """An equation, and what varies to solve it: one number, or a factor on several."""

    equation: Equation
    slots: tuple[Slot, ...] = ()

    @property
    def levels(self) -> set[object]:
        return {slot.path[0] for slot in self.slots} or {self.equation.defines}

    def moved(self, values: Values, unknown: Value) -> Values:
        is_factor = len(self.slots) > 1
        wanted = [unknown * slot.get(values) if is_factor else unknown for slot in self.slots]
        admitted = [slot.space.admit(x) for slot, x in zip(self.slots, wanted, strict=True)]
        if any(x is None for x in admitted):
            raise Limit("an equation whose solution lies outside the type")
        return filled(values, zip(self.slots, admitted, strict=True))


def plan(equations: Sequence[Equation], slots: Sequence[Slot], rng: Random) -> list[Step]:
    """Give each equation an unknown of its own, at random."""
    defined = {equation.defines for equation in equations}
    free = [slot for slot in slots if slot.path[0] not in defined]
    steps = [Step(equation) for equation in equations if equation.defines is not None]
    for equation in (e for e in equations if e.defines is None):
        direct = [slot for slot in free if slot.path[0] in equation.levels]
        if not (own := direct or (free if equation.levels & defined else [])):
            continue
        continuous = [slot for slot in own if not slot.space.is_plain]
        is_scaled = len(continuous) > 1 and len(equations) == 1 and rng.random() < 0.4
        chosen = tuple(continuous) if is_scaled else (rng.choice(continuous or own),)
        free = [slot for slot in free if slot not in chosen]
        steps.append(Step(equation, chosen))
    return steps


def solve(steps: Sequence[Step], values: Values, coupled: int = 1) -> Solved:
    """The moved point, and the hypotheses that it is then certain to meet."""
    if not steps:
        return values, frozenset()
    *earlier, step = steps
    is_coupled = any(step.levels & other.equation.levels for other in earlier)
    if not step.slots:
        return _define(earlier, step.equation, values, is_coupled, coupled)
    if not is_coupled:
        values, proved = solve(earlier, values, coupled)
        values, own = _solve_one(step, [], values, coupled)
        return values, proved | own
    if coupled >= MAX_COUPLED:
        raise Limit(f"the limit of {MAX_COUPLED} equations that depend on each other")
    return _solve_one(step, earlier, values, coupled + any(other.slots for other in earlier))


def _certain(equation: Equation, is_certain: bool) -> frozenset[Hypothesis]:
    return frozenset([equation.hypothesis] if equation.hypothesis and is_certain else [])


def _define(
    earlier: Sequence[Step], equation: Equation, values: Values, is_used: bool, coupled: int
) -> Solved:
    """A definition comes after the earlier steps, or before them if they use its variable."""
    proved: frozenset[Hypothesis] = frozenset()
    if not is_used:
        values, proved = solve(earlier, values, coupled)
    values = with_part(values, (equation.defines,), equation.function(*values))
    is_certain = not now.doubts
    if is_used:
        values, proved = solve(earlier, values, coupled)
        is_certain &= not any(other.levels & equation.levels for other in earlier)
    return values, proved | _certain(equation, is_certain)


def _solve_one(step: Step, inner: Sequence[Step], values: Values, coupled: int) -> Solved:
    """The inner equations are solved anew at each value of the unknown."""

    def residual(unknown: Value) -> Value:
        now.spend()
        return step.equation.function(*solve(inner, step.moved(values, unknown), coupled)[0])

    root = find_root(residual, 1 if len(step.slots) > 1 else step.slots[0].get(values))
    moved = values if root is None else step.moved(values, root.value)
    solved, proved = solve(inner, moved, coupled)
    # A root found through other roots need not move continuously, so a sign change shows nothing.
    is_certain = root is not None and root.is_certain and not any(other.slots for other in inner)
    return solved, proved | _certain(step.equation, is_certain)
