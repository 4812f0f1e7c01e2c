"""Lean terms, as `harness/lean/Terms/Basic.lean` writes them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

MAX_NESTING = 400
RESPELT = ("GE.ge", "GT.gt", "Ne")
"""Constants that reading replaces with others."""


@dataclass(frozen=True)
class Term:
    """The plain class stands for a proof or an instance."""

    @property
    def parts(self) -> tuple["Term", ...]:
        return ()

    def with_parts(self, parts: tuple["Term", ...]) -> "Term":
        return self

    @cached_property
    def free(self) -> frozenset[int]:
        """The levels of the variables that are not bound inside the term."""
        return frozenset().union(*(part.free for part in self.parts))

    def walk(self) -> Iterator["Term"]:
        stack = [self]
        while stack:
            yield (term := stack.pop())
            stack.extend(reversed(term.parts))


@dataclass(frozen=True)
class Var(Term):
    level: int

    @cached_property
    def free(self) -> frozenset[int]:
        return frozenset({self.level})


@dataclass(frozen=True)
class Lit(Term):
    value: int


@dataclass(frozen=True)
class Gap(Term):
    reason: str


@dataclass(frozen=True)
class Const(Term):
    name: str
    args: tuple[Term, ...] = ()
    hidden: int = 0

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.args

    def with_parts(self, parts: tuple[Term, ...]) -> Term:
        return replace(self, args=parts)


@dataclass(frozen=True)
class App(Term):
    function: Term
    args: tuple[Term, ...]

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.function, *self.args)

    def with_parts(self, parts: tuple[Term, ...]) -> Term:
        return App(parts[0], parts[1:])


@dataclass(frozen=True)
class Bind(Term):
    """`tag` is `l` (function), `p` (function type), `all`, or `imp`, which binds nothing."""

    tag: str
    name: str
    type: Term
    body: Term
    level: int

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.type, self.body)

    def with_parts(self, parts: tuple[Term, ...]) -> Term:
        return replace(self, type=parts[0], body=parts[1])

    @cached_property
    def free(self) -> frozenset[int]:
        return self.type.free | (self.body.free - {self.level})


NO_LEVEL = -1


def parse(data: Any, depth: int = 0, nesting: int = 0) -> Term:
    if nesting > MAX_NESTING:
        return Gap(f"the limit of {MAX_NESTING} on the nesting of a term")
    match data:
        case None:
            return Term()
        case int():
            return Var(data)
        case str():
            return Const(data)
        case ["n", int(value)]:
            return Lit(value)
        case ["x", str(reason)]:
            return Gap(reason)
        case ["c", str(name), int(hidden), *args]:
            return _normal(Const(name, tuple(parse(a, depth, nesting + 1) for a in args), hidden))
        case ["a", _, *_]:
            function, *rest = (parse(a, depth, nesting + 1) for a in data[1:])
            return App(function, tuple(rest))
        case ["l" | "p" | "all" | "imp" as tag, str(name), domain, body]:
            inner = parse(body, depth + (tag != "imp"), nesting + 1)
            level = NO_LEVEL if tag == "imp" else depth
            return Bind(tag, name, parse(domain, depth, nesting + 1), inner, level)
    return Gap("a term in a form that this version cannot read")


def _normal(term: Const) -> Term:
    """Spell each notion one way, so that the search has fewer shapes to recognise."""
    match term:
        case Const("GE.ge" | "GT.gt" as name, (space, a, b)):
            return Const("LE.le" if name == "GE.ge" else "LT.lt", (space, b, a), 1)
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


def conjuncts(term: Term) -> list[Term]:
    if isinstance(term, Const) and term.name == "And":
        return [part for side in term.args for part in conjuncts(side)]
    return [term]


def conjunction(terms: list[Term]) -> Term:
    if len(terms) <= 1:
        return terms[0] if terms else Const("True")
    return Const("And", (terms[0], conjunction(terms[1:])))


def telescope(term: Term, tags: tuple[str, ...] = ("all", "imp")) -> tuple[list[Bind], Term]:
    """The leading binders with these tags, and what is under them."""
    binders = []
    while isinstance(term, Bind) and term.tag in tags:
        binders.append(term)
        term = term.body
    return binders, term


def instantiate(body: Term, args: tuple[Term, ...], depth: int) -> Term:
    """A definition's body at these arguments, for use under `depth` variables."""
    shift = depth - len(args)
    if isinstance(body, Var):
        return args[body.level] if body.level < len(args) else Var(body.level + shift)
    term = body.with_parts(tuple(instantiate(part, args, depth) for part in body.parts))
    if isinstance(term, Bind) and term.level != NO_LEVEL:
        return replace(term, level=term.level + shift)
    return term
