"""Finds the equations that a sample should meet: in hypotheses, and at the edges of cases."""

from collections.abc import Iterator
from dataclasses import dataclass

from harness.numeric.compiler.emitter import Compiled
from harness.numeric.search.claim import RELATIONS, Claim, Hypothesis, Variable
from harness.numeric.search.definitions import defining
from harness.numeric.terms.syntax import Const, Lit, Term, Var

_NUMBERS = tuple(Const(name) for name in ("Real", "Rat", "NNReal", "Nat", "Int", "ENNReal"))
_SINGULAR_AT_ZERO = ("HDiv.hDiv", "Inv.inv", "Real.log")
_MAX_EDGES = 20


@dataclass(frozen=True, eq=False)
class Equation:
    """Something to solve: an equation between numbers, or the hypotheses that define a variable."""

    levels: frozenset[int]
    """Of the variables that it mentions."""
    function: Compiled
    """The difference of the sides; or, for a definition, the value of the variable."""
    hypotheses: tuple[Hypothesis, ...] = ()
    proves: tuple[Hypothesis, ...] = ()
    """The hypotheses that hold by construction, once it is solved."""
    defines: int | None = None
    is_whole: bool = False
    """It defines its variable from the others alone."""


def equations(claim: Claim, frozen: frozenset[int]) -> list[Equation]:
    """In the order of the hypotheses. Each of those serves once, and so does each variable."""
    found: list[Equation] = []
    left = list(claim.hypotheses)
    for variable in sorted(claim.variables, key=lambda variable: _priority(claim, variable)):
        is_free = not variable.is_shape and variable.level not in frozen
        if is_free and (how := defining(claim, variable, left)) is not None:
            levels = frozenset().union(*(h.term.free for h in how.hypotheses))
            found.append(
                Equation(
                    levels, how.value, how.hypotheses, how.proved, variable.level, how.is_whole
                )
            )
            left = [h for h in left if h not in how.hypotheses]
    for hypothesis in left:
        match hypothesis.term:
            case Const("Eq", (space, _, _) as args) if _may_be_number(space):
                difference = claim.compile(Const("#difference", args))
                found.append(
                    Equation(hypothesis.term.free, difference, (hypothesis,), (hypothesis,))
                )
            case Const("Eq", (Const("Complex"), a, b)):
                # Each part is solved for, and the whole is then evaluated as usual.
                for part in ("Complex.re", "Complex.im"):
                    sides = (Const("Real"), Const(part, (a,)), Const(part, (b,)))
                    difference = claim.compile(Const("#difference", sides))
                    found.append(Equation(hypothesis.term.free, difference, (hypothesis,)))
    return sorted(found, key=lambda equation: min(map(claim.hypotheses.index, equation.hypotheses)))


def _priority(claim: Claim, variable: Variable) -> int:
    """`y = f 2` defines `y` and not `f`, and `x = y` defines `x`."""
    for place, hypothesis in enumerate(claim.hypotheses):
        if isinstance(hypothesis.term, Const) and hypothesis.term.name == "Eq":
            for side, term in enumerate(hypothesis.term.args[1:]):
                if term == Var(variable.level):
                    return 2 * place + side
    return 2 * len(claim.hypotheses)


def _may_be_number(space: Term) -> bool:
    return space in _NUMBERS or isinstance(space, Var)


def edges(claim: Claim) -> list[Equation]:
    """Where a comparison is tight or a denominator vanishes: random points miss both."""
    terms = [*(h.term for h in claim.hypotheses), claim.conclusion]
    skipped: set[Term] = {
        h.term for h in claim.hypotheses if isinstance(h.term, Const) and h.term.name == "Eq"
    }
    if isinstance(claim.conclusion, Const) and claim.conclusion.name in ("LE.le", "Eq"):
        skipped.add(claim.conclusion)
    found = dict.fromkeys(r for term in terms for r in _residuals(term, skipped) if r.free)
    return [Equation(r.free, claim.compile(r)) for r in list(found)[:_MAX_EDGES]]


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
