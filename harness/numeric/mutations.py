"""Small changes to a statement, which a good check should notice."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from harness.numeric.meanings.table import TABLE
from harness.numeric.terms.printing import text
from harness.numeric.terms.syntax import App, Bind, Const, Lit, Term, Var, telescope

MAX_MUTANTS = 60
_SWAPS = {
    "HAdd.hAdd": "HSub.hSub",
    "HSub.hSub": "HAdd.hAdd",
    "HMul.hMul": "HDiv.hDiv",
    "HDiv.hDiv": "HMul.hMul",
    "LE.le": "LT.lt",
    "LT.lt": "LE.le",
    "Max.max": "Min.min",
    "Min.min": "Max.max",
}
_NAT, _TYPE = Const("Nat"), Const("#type")
Bound = Mapping[int, Bind]


def mutants(statement: Term) -> list[tuple[str, Term]]:
    """Each mutant with a description: those of the conclusion first."""
    found: dict[Term, str] = {}
    for change, term in _of_statement(statement, {}):
        found.setdefault(term, change)
    return [(change, term) for term, change in found.items()][:MAX_MUTANTS]


def _names(bound: Bound) -> dict[int, str]:
    return {level: binder.name for level, binder in bound.items()}


def _of_statement(term: Term, bound: Bound) -> Iterator[tuple[str, Term]]:
    if not (isinstance(term, Bind) and term.tag in ("all", "imp")):
        yield from _of_term(term, bound)
        return
    for change, body in _of_statement(term.body, {**bound, term.level: term}):
        yield change, replace(term, body=body)
    if term.tag == "imp" and not _is_about_types(term.type, bound):
        name = text(term.type, _names(bound)) if term.name == "_" else term.name
        yield f"drop {name}", term.body
        for change, changed in _of_term(term.type, bound):
            yield f"in {name}, {change}", replace(term, type=changed)


def _is_about_types(claim: Term, bound: Bound) -> bool:
    """Dropping a class, such as `[Field K]`, would leave a statement that is not well formed."""
    binders, claim = telescope(claim)
    if not (isinstance(claim, Const) and claim.args):
        return False
    last = claim.args[-1]
    head = last.function if isinstance(last, App) else last
    known = {**bound, **{binder.level: binder for binder in binders}}
    is_type = isinstance(head, Var) and telescope(known[head.level].type, ("p",))[1] == _TYPE
    return is_type or claim.name.startswith("Decidable")


def _of_term(term: Term, bound: Bound) -> Iterator[tuple[str, Term]]:
    names = _names(bound)
    for changed in _variants(term, bound):
        yield f"{text(term, names, 60)} ⟶ {text(changed, names, 60)}", changed
    inner = {**bound, term.level: term} if isinstance(term, Bind) else bound
    for i in _value_places(term):
        for change, part in _of_term(term.parts[i], inner):
            yield change, term.with_parts((*term.parts[:i], part, *term.parts[i + 1 :]))


def _value_places(term: Term) -> range:
    """Types are left alone, so that the mutant stays well typed."""
    if isinstance(term, Const):
        is_type = term.name in TABLE.by_name and TABLE.by_name[term.name].is_type
        return range(0) if is_type else range(term.hidden, len(term.args))
    return range(1 if isinstance(term, Bind) and term.tag != "imp" else 0, len(term.parts))


def _numeral(term: Term) -> int | None:
    match term:
        case Const("OfNat.ofNat", (Const(_, ()), Lit(n))):
            return n
    return None


def _variants(term: Term, bound: Bound) -> Iterator[Term]:
    if isinstance(term, Const) and term.name in _SWAPS:
        yield replace(term, name=_SWAPS[term.name])
    if not isinstance(term, Const | App):
        return
    for i in _value_places(term):
        for part in _neighbours(term.parts[i], isinstance(term, App) or term.hidden == 0, bound):
            yield term.with_parts((*term.parts[:i], part, *term.parts[i + 1 :]))


def _neighbours(term: Term, is_index: bool, bound: Bound) -> Iterator[Term]:
    """A constant one higher and one lower, and an index one later."""
    if (n := _numeral(term)) is not None:
        yield from (term.with_parts((term.parts[0], Lit(k))) for k in (n - 1, n + 1) if k >= 0)
    elif is_index and isinstance(term, Var) and bound[term.level].type == _NAT:
        one = Const("OfNat.ofNat", (_NAT, Lit(1)), 1)
        yield Const("HAdd.hAdd", (_NAT, _NAT, _NAT, term, one), 3)
