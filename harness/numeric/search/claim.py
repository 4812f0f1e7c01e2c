"""A statement taken apart: variables, hypotheses and a conclusion, each compiled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from harness.numeric.compiler import hints
from harness.numeric.compiler.emitter import Compiled
from harness.numeric.compiler.program import Program
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.space import SomeSpace
from harness.numeric.results import Comparison
from harness.numeric.search.estimates import with_its_equation
from harness.numeric.terms import printing
from harness.numeric.terms.syntax import Bind, Const, Term, conjuncts, telescope

Values: TypeAlias = tuple[Value, ...]
"""One for each variable of a claim, in order."""

_MAX_UNFOLDINGS = 6
RELATIONS = {"LE.le": "≤", "LT.lt": "<", "Eq": "="}
_NEGATED = {"≤": "≰", "<": "≮", "=": "≠"}


@dataclass(frozen=True, eq=False)
class Hypothesis:
    name: str
    term: Term
    holds: Compiled


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    level: int
    type: Compiled
    is_shape: bool
    """The type of another variable depends on it."""
    depends_on_others: bool
    """Its own type mentions another variable."""
    regions: Sequence[Compiled]
    """Sets in which the hypotheses place it, given the variables before it."""
    hypotheses: Sequence[Hypothesis]
    """Those that can be tested as soon as it has a value."""

    def space(self, run: Evaluation, values: Sequence[Value]) -> SomeSpace:
        found: SomeSpace = self.type(run, *values)
        return found


@dataclass(frozen=True)
class Relation:
    """A claim that compares two sides."""

    text: Comparison
    space: Compiled
    left: Compiled
    right: Compiled

    @property
    def is_bound(self) -> bool:
        return self.text.relation in ("≤", "<")


def relation_of(program: Program, term: Term, scope: Sequence[Bind], owner: str) -> Relation | None:
    """The comparison that a claim makes, if it is one."""
    match term:
        case Const("Not", (Const(name, (space, left, right)),)) if name in RELATIONS:
            sign = _NEGATED[RELATIONS[name]]
        case Const(name, (space, left, right)) if name in RELATIONS:
            sign = RELATIONS[name]
        case Const("Iff", (left, right)):
            sign, space = "↔", Const("#prop")
        case _:
            return None
    names = dict(zip((binder.level for binder in scope), distinct_names(scope), strict=True))
    text = Comparison(
        left=printing.text(left, names), relation=sign, right=printing.text(right, names)
    )
    return Relation(text, *(program.function(part, scope, owner) for part in (space, left, right)))


class Claim:
    """Every compiled function takes `run` and the values of all the variables."""

    def __init__(self, program: Program, name: str, term: Term, *, unfold: bool = True) -> None:
        """Without `unfold`, a definition with arguments is left whole, as a model expects."""
        self.program, self.name, self.term, self._unfold = program, name, term, unfold
        binders, self.conclusion = self._telescope(term)
        self.scope = [binder for binder in binders if binder.tag == "all"]
        self.names = dict(enumerate(distinct_names(self.scope)))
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

    def compile(self, term: Term) -> Compiled:
        return self.program.function(term, self.scope, self.name)

    def text(self, term: Term) -> str:
        return printing.text(term, self.names)

    def quoted(self, hypothesis: Hypothesis) -> str:
        """The hypothesis with its name, if it has one."""
        text = self.text(hypothesis.term)
        return text if text == hypothesis.name else f"{hypothesis.name} : {text}"

    @cached_property
    def relation(self) -> Relation | None:
        return relation_of(self.program, self.conclusion, self.scope, self.name)

    @property
    def comparison(self) -> Comparison | None:
        return self.relation.text if self.relation else None

    def _title(self, binder: Bind) -> str:
        return self.text(binder.type) if binder.name == "_" else binder.name

    def _unfolded(self, term: Term, depth: int) -> Term | None:
        return self.program.unfolded(term, depth) if self._unfold or not term.parts else None

    def _telescope(self, term: Term) -> tuple[list[Bind], Term]:
        """A conclusion that is defined as a `∀` contributes its variables too."""
        binders, conclusion = telescope(term)
        for _ in range(_MAX_UNFOLDINGS):
            depth = sum(binder.tag == "all" for binder in binders)
            body = self._unfolded(conclusion, depth) or answered(self.program, conclusion)
            if body is None:
                break
            more, conclusion = telescope(body)
            binders += more
        return binders, conclusion

    def _parts(self, term: Term, unfoldings: int) -> Iterator[Term]:
        """The conjuncts, under definitions too, so that an equation among them can be solved."""
        for part in conjuncts(term):
            body = self._unfolded(part, len(self.scope)) if unfoldings else None
            if body is not None:
                yield from self._parts(body, unfoldings - 1)
            elif self._unfold:
                for piece in _with_equations_apart(part):
                    yield from with_its_equation(piece)
            else:
                yield part

    def _variable(self, binder: Bind) -> Variable:
        level = binder.level
        own = [h for h in self.hypotheses if max(h.term.free, default=-1) == level]
        claims = [h.term for h in self.hypotheses if level in h.term.free]
        regions = [self.compile(region) for region in hints.regions(claims, binder)]
        is_shape = any(level in other.type.free for other in self.scope)
        return Variable(
            self.names[level],
            level,
            self.compile(binder.type),
            is_shape,
            bool(binder.type.free),
            regions,
            own,
        )


def answered(program: Program, term: Term) -> Term | None:
    """The claim or its negation, if the term is `claim ↔ answer`, and that is `True` or `False`."""
    if not (isinstance(term, Const) and term.name == "Iff"):
        return None
    for claim, answer in (term.args, term.args[::-1]):
        value = answer if answer.parts else program.unfolded(answer, 0) or answer
        if value in (Const("True"), Const("False")):
            return claim if value == Const("True") else Const("Not", (claim,))
    return None


def _with_equations_apart(term: Term) -> list[Term]:
    """`∀ x, p ∧ q` as two claims, if one is an equation, which may then define a function."""

    def split(term: Term) -> list[Term]:
        if isinstance(term, Bind) and term.tag in ("all", "imp"):
            return [replace(term, body=part) for part in split(term.body)]
        sides = conjuncts(term)
        return [part for side in sides for part in split(side)] if sides[1:] else sides

    parts = split(term)
    ends = (telescope(part)[1] for part in parts)
    return parts if any(isinstance(e, Const) and e.name == "Eq" for e in ends) else [term]


def distinct_names(scope: Sequence[Bind]) -> list[str]:
    """A name for each variable, marked as Lean does where it repeats."""
    names: list[str] = []
    for binder in scope:
        name = "x" if binder.name == "_" else binder.name
        while name in names:
            name += "✝"
        names.append(name)
    return names
