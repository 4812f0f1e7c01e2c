"""What the search makes of limits, and of sets whose members were only looked for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.meanings.filters import ESTIMATED_TYPES, limit_in
from harness.numeric.spaces.scope import height
from harness.numeric.terms.syntax import App, Bind, Const, Term, Var, telescope

_MAX_CONSTANT = 10_000
_COUNTS = ("Set.ncard", "Set.encard", "Finset.card", "SupSet.sSup")


def with_its_equation(hypothesis: Term) -> list[Term]:
    """A hypothesis that names a limit comes after the equation that it implies for that name.

    The equation then defines the variable like any other. The hypothesis is still evaluated.
    """
    equation = _equation(hypothesis)
    return [hypothesis] if equation is None else [equation, hypothesis]


def names_a_limit(hypothesis: Term) -> bool:
    return _equation(hypothesis) is not None


def _equation(claim: Term) -> Term | None:
    if isinstance(claim, Bind) and claim.tag in ("all", "imp"):
        body = _equation(claim.body)
        return body and replace(claim, body=body)
    if (found := limit_in(claim)) is None:
        return None
    space, limit, value = found
    name = limit.function if isinstance(limit, App) else limit
    is_named = isinstance(name, Var) and name.level not in value.free
    return Const("Eq", (space, limit, value), 1) if is_named and space in ESTIMATED_TYPES else None


def rests_on_estimate(doubts: Iterable[Doubt]) -> bool:
    """Whether a limit, a series or a searched set may be what made a hypothesis fail."""
    return any(d.cause in (Cause.LIMIT, Cause.SERIES, Cause.UNSEEN_MEMBERS) for d in doubts)


def has_unseen_members(doubts: Iterable[Doubt]) -> bool:
    return any(doubt.cause is Cause.UNSEEN_MEMBERS for doubt in doubts)


def may_be_delayed(doubts: Iterable[Doubt], constants: Iterable[Number]) -> bool:
    """Whether a limit was estimated in a statement with a constant such as 0.999999."""
    is_extreme = any(height(x) > _MAX_CONSTANT for x in constants)
    return is_extreme and any(doubt.cause is Cause.LIMIT for doubt in doubts)


def is_fixed(hypothesis: Term, hypotheses: Sequence[Term]) -> bool:
    """Whether equations give all its variables outright, so that no other sample could meet it."""
    fixed: set[int] = set()
    for other in hypotheses:
        binders, body = telescope(other)
        own = tuple(Var(binder.level) for binder in binders if binder.tag == "all")
        # Under a condition, an equation fixes a function only for the limit that it came from.
        is_total = len(own) == len(binders) or other == _equation(hypothesis)
        if is_total and isinstance(body, Const) and body.name == "Eq":
            _, name, value = body.args
            for level in other.free - value.free:
                if name == (App(Var(level), own) if own else Var(level)):
                    fixed |= {level} if other.free - fixed == {level} else set()
    return hypothesis.free <= fixed


def counting_side(conclusion: Term) -> int | None:
    """The side of a comparison that more members could only raise, if the other counts nothing."""
    if not (isinstance(conclusion, Const) and conclusion.name in ("Eq", "LE.le", "LT.lt")):
        return None
    left, right = conclusion.args[1:]
    for place, (side, other) in enumerate(((left, right), (right, left))):
        if _is_count(side) and not any(map(_is_count, other.walk())):
            return place
    return None


def _is_count(term: Term) -> bool:
    match term:
        case Const("Nat.cast" | "Int.cast", (_, inner)):
            return _is_count(inner)
    return isinstance(term, Const) and term.name in _COUNTS
