"""The definitions of one export, and the way from a term to a Python function."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypedDict

from harness.numeric.arithmetic.numbers import keep_small
from harness.numeric.compiler.emitter import Compiled, Emitter
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.terms.reading import parse
from harness.numeric.terms.syntax import Bind, Const, Term, instantiate, telescope


class ExportedDefinition(TypedDict):
    arity: int
    value: object


@dataclass(frozen=True)
class Definition:
    params: tuple[Bind, ...]
    body: Term


class Program:
    """Each definition is read and compiled when it is first needed."""

    def __init__(self, definitions: Mapping[str, ExportedDefinition]) -> None:
        self._exported = definitions
        self._definitions: dict[str, Definition] = {}
        self._callees: dict[str, Compiled] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._exported

    def definition(self, name: str) -> Definition:
        if name not in self._definitions:
            binders, body = telescope(parse(self._exported[name]["value"]), ("l",))
            arity = self._exported[name]["arity"]
            rest = binders[arity] if binders[arity:] else body
            self._definitions[name] = Definition(tuple(binders[:arity]), rest)
        return self._definitions[name]

    def unfolded(self, term: Term, depth: int) -> Term | None:
        """The body of the definition that a term applies, for use under `depth` variables."""
        if not (isinstance(term, Const) and term.name in self):
            return None
        return instantiate(self.definition(term.name).body, term.args, depth)

    def callee(self, name: str) -> Compiled:
        """A definition as a function of `run` and its parameters, which remembers its results."""

        @cache
        def compiled() -> Compiled:
            definition = self.definition(name)
            return self.function(definition.body, definition.params, name)

        def call(run: Evaluation, *args: Value) -> Value:
            return keep_small(run.remember(name, compiled(), *args))

        return self._callees.setdefault(name, call)

    def function(self, term: Term, scope: Sequence[Bind], owner: str = "") -> Compiled:
        """The term as a function of `run` and the variables in scope.

        `owner` is the declaration that it is part of, by which a model can name its variables.
        """
        return Emitter(self, owner).function(term, tuple(scope))

    def reached(self, term: Term) -> dict[str, Definition]:
        """The definitions that a term uses, directly or not."""
        found: dict[str, Definition] = {}
        pending = [term]
        while pending:
            for part in pending.pop().walk():
                if isinstance(part, Const) and part.name in self and part.name not in found:
                    found[part.name] = definition = self.definition(part.name)
                    pending += [definition.body, *(param.type for param in definition.params)]
        return found
