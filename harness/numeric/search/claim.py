"""A statement taken apart: variables, hypotheses and a conclusion, each compiled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from harness.numeric.core import hints, printing
from harness.numeric.core.compiler import Function, Program
from harness.numeric.core.terms import Bind, Const, Term, conjuncts, instantiate, telescope
from harness.numeric.core.trial import Value

Values = tuple[Value, ...]
_MAX_UNFOLDINGS = 6
RELATIONS = ("LE.le", "LT.lt", "Eq")


@dataclass(frozen=True, eq=False)
class Hypothesis:
    name: str
    term: Term
    holds: Function


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    level: int
    space: Function
    is_shape: bool
    """The type of another variable depends on it."""
    regions: Sequence[Function]
    """Sets in which the hypotheses place it, given the variables before it."""
    hypotheses: Sequence[Hypothesis]
    """Those that can be tested as soon as it has a value."""


@dataclass(frozen=True)
class Relation:
    """A comparison at the top of a claim."""

    name: str
    space: Function
    left: Function
    right: Function


class Claim:
    """Every compiled function takes the values of all the variables."""

    def __init__(self, program: Program, name: str, term: Term, *, unfold: bool = True) -> None:
        self.program, self.name, self.term, self._unfold = program, name, term, unfold
        binders, self.conclusion = self._telescope(term)
        self.scope = [binder for binder in binders if binder.tag == "all"]
        self.names = _distinct_names(self.scope)
        assumed = [binder for binder in binders if binder.tag == "imp"]
        if self.conclusion == Const("False") and assumed:
            self.conclusion = Const("Not", (assumed.pop().type,))
        self.hypotheses = [
            Hypothesis(self._title(binder), part, self.compile(part))
            for binder in assumed
            for part in self._parts(binder.type, _MAX_UNFOLDINGS)
        ]
        self.variables = [self._variable(binder) for binder in self.scope]
        self.holds = self.compile(self.conclusion)
        self.has_type_variables = any(binder.type == Const("#type") for binder in self.scope)

    def compile(self, term: Term) -> Function:
        return self.program.function(term, self.scope, self.name)

    def text(self, term: Term) -> str:
        return printing.text(term, self.names)

    def _title(self, binder: Bind) -> str:
        return self.text(binder.type) if binder.name == "_" else binder.name

    def _unfolded(self, term: Term, depth: int) -> Term | None:
        if not (isinstance(term, Const) and term.name in self.program):
            return None
        if not self._unfold and term.args:
            return None
        return instantiate(self.program.definition(term.name).body, term.args, depth)

    def _telescope(self, term: Term) -> tuple[list[Bind], Term]:
        """A conclusion that is defined as a `∀` contributes its variables too."""
        binders, conclusion = telescope(term)
        for _ in range(_MAX_UNFOLDINGS):
            body = self._unfolded(conclusion, sum(binder.tag == "all" for binder in binders))
            if body is None:
                break
            more, conclusion = telescope(body)
            binders += more
        return binders, conclusion

    def _parts(self, term: Term, unfoldings: int) -> Iterator[Term]:
        """The conjuncts, under definitions too, so that an equation among them can be solved."""
        for part in conjuncts(term):
            body = self._unfolded(part, len(self.scope)) if unfoldings else None
            yield from [part] if body is None else self._parts(body, unfoldings - 1)

    def _variable(self, binder: Bind) -> Variable:
        level = binder.level
        own = [h for h in self.hypotheses if max(h.term.free, default=-1) == level]
        regions = [self.compile(r) for h in own if (r := hints.region(h.term, level))]
        is_shape = any(level in other.type.free for other in self.scope)
        return Variable(self.names[level], level, self.compile(binder.type), is_shape, regions, own)

    def relation_of(self, term: Term) -> Relation | None:
        if not (isinstance(term, Const) and term.name in RELATIONS):
            return None
        return Relation(term.name, *map(self.compile, term.args))

    @cached_property
    def relation(self) -> Relation | None:
        match self.conclusion:
            case Const("Not", (inner,)) if found := self.relation_of(inner):
                return Relation("Not", found.space, found.left, found.right)
            case Const("Iff", sides):
                return Relation("Iff", *map(self.compile, (Const("#prop"), *sides)))
        return self.relation_of(self.conclusion)

    def shown(self, values: Values) -> dict[str, str]:
        return {v.name: v.space(*values).show(values[v.level]) for v in self.variables}


def _distinct_names(scope: Sequence[Bind]) -> dict[int, str]:
    names: dict[int, str] = {}
    for binder in scope:
        name = "x" if binder.name == "_" else binder.name
        while name in names.values():
            name += "✝"
        names[binder.level] = name
    return names
