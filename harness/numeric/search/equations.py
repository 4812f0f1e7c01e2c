"""Finds the equations that a sample should meet: in hypotheses, and at the edges of cases."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from harness.numeric.arithmetic.numbers import keep_small
from harness.numeric.compiler.emitter import Compiled
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.search.claim import RELATIONS, Claim, Hypothesis
from harness.numeric.spaces.sampled_functions import Described
from harness.numeric.terms import printing
from harness.numeric.terms.syntax import App, Bind, Const, Lit, Term, Var, telescope

_NUMBERS = tuple(Const(name) for name in ("Real", "Rat", "NNReal", "Nat", "Int", "ENNReal"))
_SINGULAR_AT_ZERO = ("HDiv.hDiv", "Inv.inv", "Real.log")
_MAX_EDGES = 20


@dataclass(frozen=True, eq=False)
class Equation:
    hypothesis: Hypothesis | None
    levels: frozenset[int]
    function: Compiled
    """The difference of the sides; or, for a definition, the value of the variable."""
    defines: int | None = None


def equations(claim: Claim, frozen: frozenset[int]) -> list[Equation]:
    """One for each hypothesis that is an equation. Each variable is defined at most once."""
    found: list[Equation] = []
    taken = {v.level for v in claim.variables if v.is_shape} | frozen
    for hypothesis in claim.hypotheses:
        level, function = _definition(claim, hypothesis, taken) or (None, None)
        if level is not None:
            taken.add(level)
        match hypothesis.term:
            case Const("Eq", (space, a, b)) if function is None and _may_be_number(space):
                function = claim.compile(Const("#difference", (space, a, b)))
        if function is not None:
            found.append(Equation(hypothesis, hypothesis.term.free, function, level))
    return found


def _may_be_number(space: Term) -> bool:
    return space in _NUMBERS or isinstance(space, Var)


def _definition(
    claim: Claim, hypothesis: Hypothesis, taken: set[int]
) -> tuple[int, Compiled] | None:
    """Reads `x = e`, `∀ x, f x = e` and `∀ n, a (n + 1) = e`."""
    binders, body = telescope(hypothesis.term, ("all",))
    if not (isinstance(body, Const) and body.name == "Eq"):
        return None
    for side, value in (body.args[1:], body.args[:0:-1]):
        head, args = (side.function, side.args) if isinstance(side, App) else (side, ())
        if not isinstance(head, Var) or head.level in taken or head.level >= len(claim.scope):
            continue
        if args == tuple(Var(b.level) for b in binders) and head.level not in value.free:
            return head.level, _explicit(claim, binders, value)
        if (
            len(binders) == 1
            and binders[0].level not in body.args[0].free
            and _is_recurrence(head, args, binders[0], value)
        ):
            return head.level, _recurrence(claim, head, binders[0], body.args[0], value)
    return None


def _explicit(claim: Claim, binders: list[Bind], value: Term) -> Compiled:
    for binder in reversed(binders):
        value = replace(binder, tag="l", body=value)
    compiled, formula = claim.compile(value), claim.text(value)
    if not binders:
        return compiled
    return lambda run, *values: Described(compiled(run, *values), lambda run: formula)


def _numeral(n: int) -> Term:
    return Const("OfNat.ofNat", (Const("Nat"), Lit(n)), 1)


def _is_recurrence(head: Var, args: tuple[Term, ...], index: Bind, value: Term) -> bool:
    """Whether the left side is `a (n + 1)`, and the right uses `a` only as `a n`."""
    parts, n = list(value.walk()), Var(index.level)
    match args:
        case (Const("HAdd.hAdd", (_, _, _, a, b)),) if (a, b) == (n, _numeral(1)):
            return parts.count(head) == parts.count(App(head, (n,)))
    return False


def _recurrence(claim: Claim, head: Var, index: Bind, first_type: Term, value: Term) -> Compiled:
    first: Term = App(head, (_numeral(0),))
    for term in (h.term for h in claim.hypotheses):
        if isinstance(term, Const) and term.name == "Eq" and term.args[1] == first:
            first = term.args[2]
    start, step = claim.compile(first), claim.compile(replace(index, tag="l", body=value))

    space_of = claim.compile(first_type)
    rule = f"{index.name} + 1 ↦ {printing.text(value, {**claim.names, index.level: index.name})}"

    def define(run: Evaluation, *values: Value) -> Value:
        def term(run: Evaluation, n: Value) -> Value:
            assert isinstance(n, int)
            return keep_small(run.remember(sequence, following, n - 1)) if n else initial

        def describe(run: Evaluation) -> str:
            return f"{{0 ↦ {space_of(run, *values).show(run, initial)}, {rule}}}"

        initial = start(run, *values)
        sequence = Described(term, describe)
        following = step(run, *values[: head.level], sequence, *values[head.level + 1 :])
        return sequence

    return define


def edges(claim: Claim) -> list[Equation]:
    """Where a comparison is tight or a denominator vanishes: random points miss both."""
    terms = [*(h.term for h in claim.hypotheses), claim.conclusion]
    skipped: set[Term] = {
        h.term for h in claim.hypotheses if isinstance(h.term, Const) and h.term.name == "Eq"
    }
    if isinstance(claim.conclusion, Const) and claim.conclusion.name in ("LE.le", "Eq"):
        skipped.add(claim.conclusion)
    found = dict.fromkeys(r for term in terms for r in _residuals(term, skipped) if r.free)
    return [Equation(None, r.free, claim.compile(r)) for r in list(found)[:_MAX_EDGES]]


def _residuals(term: Term, skipped: set[Term]) -> Iterator[Term]:
    if not isinstance(term, Const):
        return
    if term.name in RELATIONS and term not in skipped and _may_be_number(term.args[0]):
        yield Const("#difference", term.args)
    if term.name in _SINGULAR_AT_ZERO and not isinstance(term.args[-1], Var):
        space = (
            Const("Real")
            if term.name == "Real.log"
            else term.args[-2 if term.name == "Inv.inv" else 1]
        )
        if _may_be_number(space):
            yield Const("#difference", (space, term.args[-1], Lit(0)))
    for arg in term.args:
        yield from _residuals(arg, skipped)
