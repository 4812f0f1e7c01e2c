"""Reads a term from the exporter's JSON."""

from dataclasses import replace

from harness.numeric.terms.syntax import (
    NO_LEVEL,
    App,
    Bind,
    Const,
    Lit,
    Term,
    Text,
    Unreadable,
    Var,
    conjunction,
    conjuncts,
    instantiate,
)

MAX_NESTING = 400
RESPELT = ("GE.ge", "GT.gt", "Ne")
"""Constants that reading replaces with others."""


def parse(data: object, depth: int = 0, nesting: int = 0) -> Term:
    """The term under `depth` variables. What cannot be read becomes `Unreadable`."""
    if nesting > MAX_NESTING:
        return Unreadable(f"the limit of {MAX_NESTING} on the nesting of a term")
    match data:
        case None:
            return Term()
        case int():
            return Var(data)
        case str():
            return Const(data)
        case ["n", int(value)]:
            return Lit(value)
        case ["s", str(value)]:
            return Text(value)
        case ["x", str(reason)]:
            return Unreadable(reason)
        case ["c", str(name), int(hidden), *args]:
            return _normal(Const(name, tuple(parse(a, depth, nesting + 1) for a in args), hidden))
        case ["a", head, *args]:
            function, *rest = (parse(a, depth, nesting + 1) for a in (head, *args))
            return App(function, tuple(rest))
        case [str("l" | "p" | "all" | "imp" as tag), str(name), domain, body]:
            inner = parse(body, depth + (tag != "imp"), nesting + 1)
            level = NO_LEVEL if tag == "imp" else depth
            return Bind(tag, name, parse(domain, depth, nesting + 1), inner, level)
    return Unreadable("a term in a form that this version cannot read")


def _normal(term: Const) -> Term:
    """Spell each notion one way, so that the search has fewer shapes to recognise."""
    match term:
        case Const("GE.ge" | "GT.gt" as name, (space, a, b)):
            return Const("LE.le" if name == "GE.ge" else "LT.lt", (space, b, a), 1)
        case Const("Singleton.singleton", (base, Const("Multiset"), x)):
            return Const("Multiset.replicate", (base, Lit(1), x), 1)
        case Const("Insert.insert", (base, Const("Multiset"), x, rest)):
            return Const("Multiset.cons", (base, x, rest), 1)
        case Const("Singleton.singleton", (base, Const("List"), x)):
            return Const("List.cons", (base, x, Const("List.nil", (base,), 1)), 1)
        case Const("Ne", args):
            return Const("Not", (Const("Eq", args, 1),))
        case Const(
            "Subtype", (_, Bind(body=Const("Membership.mem", (_, _, Const("lp") as lp, _))))
        ):
            return lp
        case Const(
            "Set.ofPred", (space, Bind(body=Const("Exists", (_, Bind() as inner))) as outer)
        ):
            return _as_image(space, outer.level, inner) or term
        case Const("IsLeast" | "IsGreatest", (space, Const("Set.ofPred", (_, Bind() as outer)), a)):
            packed = _over_tuples(outer.body)
            if packed and (values := _as_image(space, outer.level, packed)):
                return replace(term, args=(space, values, a))
    return term


def _as_image(space: Term, level: int, inner: Bind) -> Term | None:
    """`{y | ∃ x, p x ∧ y = f x}` is `f '' {x | p x}`."""
    *conditions, last = conjuncts(inner.body)
    if not (isinstance(last, Const) and last.name == "Eq" and Var(level) in last.args[1:]):
        return None
    value = last.args[1] if last.args[2] == Var(level) else last.args[2]
    if any(level in part.free for part in (value, *conditions)):
        return None
    source = Const("Set.ofPred", (inner.type, replace(inner, body=conjunction(conditions))), 1)
    return Const("Set.image", (inner.type, space, replace(inner, body=value), source), 2)


def _over_tuples(claim: Term) -> Bind | None:
    """`∃ x y : ℝ, …` as the binder of one `∃` over pairs, with any conditions in between."""
    match claim:
        case Const("Exists", (Const("Real") as real, Bind() as outer)):
            *conditions, last = conjuncts(outer.body)
        case _:
            return None
    if (inner := _over_tuples(last)) is None:
        return outer
    level, factors = outer.level, (real, inner.type)
    first, second = (Const(name, (*factors, Var(level)), 2) for name in ("Prod.fst", "Prod.snd"))
    around = tuple(map(Var, range(level)))
    claims = [instantiate(part, (*around, first), level + 1) for part in conditions]
    claims.append(instantiate(inner.body, (*around, first, second), level + 1))
    return Bind(
        "l", f"{outer.name}_{inner.name}", Const("Prod", factors), conjunction(claims), level
    )
