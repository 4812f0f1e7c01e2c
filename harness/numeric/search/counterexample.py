"""Puts a failure in words: its values, the part of the conclusion that fails, and the two sides."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from harness.numeric.arithmetic.grades import fails
from harness.numeric.certainty.obstacles import Undecided
from harness.numeric.compiler.program import Program
from harness.numeric.core.evaluation import CAREFUL_EFFORT, STEPS, Evaluation, Value
from harness.numeric.core.logic import attempt
from harness.numeric.core.space import SomeSpace
from harness.numeric.results import Binding, Result
from harness.numeric.search.assessment import Assessment, add_to_pool
from harness.numeric.search.claim import Claim, Relation, Values, distinct_names, relation_of
from harness.numeric.terms.syntax import Bind, Const, Term

_MAX_STEPS_INWARDS = 16


@dataclass(frozen=True)
class _Part:
    """A part of the conclusion that fails, with the variables around it."""

    term: Term
    owner: str
    scope: tuple[Bind, ...]
    values: Values
    spaces: tuple[SomeSpace, ...] = ()
    """The types of the variables that were bound inside the conclusion."""

    def fails(self, run: Evaluation, program: Program) -> bool:
        holds = program.function(self.term, self.scope, self.owner)
        return fails(attempt(run, Evaluation.within_limits, holds, *self.values))


def _inwards(run: Evaluation, program: Program, part: _Part) -> _Part | None:
    """The part one step further in that is to blame, if there is one."""
    match part.term:
        case Const("And", sides):
            options = (replace(part, term=side) for side in sides)
            return next((option for option in options if option.fails(run, program)), None)
        case Bind("imp", body=body):
            return replace(part, term=body)
        case Bind("all", body=body) as binder:
            pass
        case Const("Not", (Const("Exists", (_, Bind() as binder)),)):
            body = Const("Not", (binder.body,))
        case Const(name) if (unfolded := program.unfolded(part.term, len(part.scope))) is not None:
            return replace(part, term=unfolded, owner=name)
        case _:
            return None
    run.deciders.clear()
    if not (part.fails(run, program) and run.deciders):
        return None
    space, value = run.deciders[-1]
    return _Part(
        body, part.owner, (*part.scope, binder), (*part.values, value), (*part.spaces, space)
    )


def _failing_part(run: Evaluation, claim: Claim, values: Values) -> _Part:
    part = _Part(claim.conclusion, claim.name, tuple(claim.scope), values)
    for _ in range(_MAX_STEPS_INWARDS):
        if (inner := _inwards(run, claim.program, part)) is None:
            break
        part = inner
    return part


def _binding(run: Evaluation, name: str, space: SomeSpace, value: Value) -> Binding:
    try:
        return Binding(
            name=name,
            shown=run.within_limits(space.show, value),
            source=run.within_limits(space.write, value),
        )
    except Undecided as obstacle:
        return Binding(name=name, shown=f"(not shown: {obstacle})")


def leading_bindings(run: Evaluation, claim: Claim, values: Values) -> list[Binding]:
    """The value of each of the claim's own variables."""
    return [_binding(run, v.name, v.space(run, values), values[v.level]) for v in claim.variables]


def _sides(
    run: Evaluation, relation: Relation | None, values: Sequence[Value]
) -> tuple[str, str] | None:
    if relation is not None:
        with suppress(Undecided):
            show = run.within_limits(relation.space, *values).show
            left, right = (
                run.within_limits(side, *values) for side in (relation.left, relation.right)
            )
            return run.within_limits(show, left), run.within_limits(show, right)
    return None


def described(claim: Claim, failure: Assessment, reason: str | None = None) -> Result:
    """The result for a statement that fails at this point. Nothing here can change the verdict."""
    values, budget = failure.point.values, 10 * STEPS
    # The values come first, while each function has been read only where the failure read it.
    leading = leading_bindings(failure.run.fork(steps=budget), claim, values)
    run = failure.run.fork(steps=budget)
    run.effort = CAREFUL_EFFORT
    add_to_pool(run, list(run.deciders))  # so that a sampled quantifier meets its exception again
    part = _failing_part(run, claim, values)
    run = failure.run.fork(steps=budget)
    count = len(claim.variables)
    bound_inside = zip(
        distinct_names(part.scope)[count:], part.spaces, part.values[count:], strict=True
    )
    inner = [_binding(run, *entry) for entry in bound_inside]
    relation = relation_of(claim.program, part.term, part.scope, part.owner)
    doubts = "; ".join(doubt.reason for doubt in failure.doubts)
    return Result(
        declaration=claim.name,
        verdict="refuted" if failure.refutes else "suspect",
        reason=reason or (f"the conclusion failed, but {doubts}" if doubts else None),
        counterexample={binding.name: binding.shown for binding in (*leading, *inner)},
        bindings=tuple(leading),
        inner_bindings=tuple(inner),
        comparison=relation.text if relation else None,
        sides=_sides(run, relation, part.values),
        junk=failure.junk,
    )
