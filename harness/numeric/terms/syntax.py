"""Lean terms, as `harness/lean/Terms/Basic.lean` writes them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property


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
        """The term and everything inside it, in the order of writing."""
        stack = [self]
        while stack:
            yield (term := stack.pop())
            stack.extend(reversed(term.parts))


@dataclass(frozen=True)
class Var(Term):
    """The variable that was bound at this depth, counted from the outside."""

    level: int

    @cached_property
    def free(self) -> frozenset[int]:
        return frozenset({self.level})


@dataclass(frozen=True)
class Lit(Term):
    """A natural number."""

    value: int


@dataclass(frozen=True)
class Text(Term):
    """A string."""

    value: str


@dataclass(frozen=True)
class Unreadable(Term):
    """A part that could not be exported or read."""

    reason: str


@dataclass(frozen=True)
class Const(Term):
    """A constant with all its arguments, of which the first `hidden` are implicit."""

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
    """The application of anything but a constant."""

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


def conjuncts(term: Term) -> list[Term]:
    """The claims that `∧` joins, however they are bracketed."""
    if isinstance(term, Const) and term.name == "And":
        return [part for side in term.args for part in conjuncts(side)]
    return [term]


def conjunction(terms: list[Term]) -> Term:
    """The claim that all of these hold."""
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


def substituted(term: Term, values: Mapping[int, Term], depth: int) -> Term:
    """The term with these values for some variables. Its own binders take levels from `depth`."""
    if isinstance(term, Var):
        return values.get(term.level, term)
    if isinstance(term, Bind) and term.level != NO_LEVEL:
        body = substituted(term.body, {**values, term.level: Var(depth)}, depth + 1)
        return replace(term, type=substituted(term.type, values, depth), body=body, level=depth)
    return term.with_parts(tuple(substituted(part, values, depth) for part in term.parts))
