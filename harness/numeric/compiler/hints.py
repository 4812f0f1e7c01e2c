"""Reads from a condition where the variable in it can lie."""

from collections.abc import Sequence

from harness.numeric.compiler import growth
from harness.numeric.meanings.table import TABLE
from harness.numeric.terms.syntax import Bind, Const, Term, Var, conjuncts, telescope

_NUMBERS = (Const("Real"), Const("Rat"), Const("Int"), Const("Nat"))


def conditions(binder: Bind, head: str) -> list[Term]:
    """The claims about a bound variable without which it contributes nothing to `head`."""
    if head == "all":
        found = [inner.type for inner in telescope(binder.body)[0] if inner.tag == "imp"]
    elif head in ("Exists", "ExistsUnique", "Set.ofPred", "Subtype"):
        found = _witnessed(binder.body)
    else:
        body = binder.body
        nested = isinstance(body, Const) and body.name == head and body.args[-1]
        found = [nested.type] if isinstance(nested, Bind) else []
    return [claim for term in found for claim in conjuncts(term) if binder.level in claim.free]


def _witnessed(body: Term) -> list[Term]:
    found = []
    for claim in conjuncts(body):
        match claim:
            case Const("Exists", (domain, Bind(body=inner))):
                found += [domain, *_witnessed(inner)]
            case _:
                found.append(claim)
    return found


def regions(claims: Sequence[Term], binder: Bind) -> list[Term]:
    """Sets, given the variables before this one, that contain each value which meets the claims."""
    found = [region(claim, binder.level) for claim in _own(claims, binder.level)]
    return [term for term in (*found, growth.region(claims, binder)) if term is not None]


def _own(claims: Sequence[Term], level: int) -> list[Term]:
    """Those that mention no later variable."""
    return [claim for claim in claims if max(claim.free, default=-1) == level]


def region(claim: Term, level: int) -> Term | None:
    """A set, not mentioning the variable, that contains every value which meets the claim."""
    if not isinstance(claim, Const) or claim.name not in TABLE.hints:
        return None
    found = TABLE.hints[claim.name](claim.args, Var(level))
    return found if found is not None and level not in found.free else None


def residual(claims: Sequence[Term], level: int) -> Term | None:
    """A term that is 0 wherever the variable meets the claims."""
    return difference(_own(claims, level))


def difference(claims: Sequence[Term]) -> Term | None:
    """The difference of the sides of the first equation between numbers."""
    for claim in claims:
        match claim:
            case Const("Eq", (space, left, right)) if space in _NUMBERS:
                return Const("#difference", (space, left, right))
    return None
