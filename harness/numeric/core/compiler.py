"""Turns a term into a Python function.

Lean's lambdas become Python's, so evaluation walks no tree. Constants enter as objects: no text of
a term ever becomes code.
"""

import ast
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NoReturn

from harness.numeric.core import hints
from harness.numeric.core.quantifiers import Binder, Site, forall
from harness.numeric.core.reals import tame
from harness.numeric.core.table import MEANINGS, Meaning
from harness.numeric.core.terms import (
    NO_LEVEL,
    App,
    Bind,
    Const,
    Gap,
    Lit,
    Term,
    Var,
    conjunction,
    parse,
    telescope,
)
from harness.numeric.core.trial import Undecided, Unsupported, Value, remember
from harness.numeric.core.truth import implies
from harness.numeric.spaces.base import as_space
from harness.numeric.spaces.functions import DependentFunctions, functions
from harness.numeric.spaces.products import Record

Scope = tuple[Bind, ...]
Function = Callable[..., Value]
_INLINE: dict[Any, ast.operator] = {
    operator.add: ast.Add(),
    operator.sub: ast.Sub(),
    operator.mul: ast.Mult(),
}


@dataclass(frozen=True)
class Definition:
    params: Scope
    body: Term


class Program:
    """The definitions of one export, each compiled when it is first called."""

    def __init__(self, definitions: Mapping[str, Any]) -> None:
        self._exported = definitions
        self.definition = cache(self._definition)
        self.callee = cache(self._callee)

    def __contains__(self, name: str) -> bool:
        return name in self._exported

    def _definition(self, name: str) -> Definition:
        binders, body = telescope(parse(self._exported[name]["value"]), ("l",))
        arity = self._exported[name]["arity"]
        return Definition(tuple(binders[:arity]), binders[arity] if binders[arity:] else body)

    def _callee(self, name: str) -> Function:
        @cache
        def compiled() -> Function:
            definition = self.definition(name)
            return self.function(definition.body, definition.params, name)

        return lambda *args: tame(remember(name, args, compiled()))

    def function(self, term: Term, scope: Sequence[Bind], owner: str = "") -> Function:
        """The term as a function of the variables in scope."""
        return _Compiler(self, owner).finish(term, tuple(scope))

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


def _refuse(reason: str) -> NoReturn:
    raise Unsupported(reason)


def _variable(level: int) -> ast.expr:
    return ast.Name(f"v{level}", ast.Load())


def _lambda(levels: Sequence[int], body: ast.expr) -> ast.expr:
    params = [ast.arg(f"v{level}") for level in levels]
    return ast.Lambda(ast.arguments([], params, None, [], [], None, []), body)


def _tuple(items: Sequence[ast.expr]) -> ast.expr:
    return ast.Tuple(list(items), ast.Load())


class _Compiler:
    def __init__(self, program: Program, owner: str) -> None:
        self.program = program
        self.owner = owner
        self.objects: dict[str, Value] = {}

    def finish(self, term: Term, scope: Scope) -> Function:
        tree = ast.Expression(_lambda([b.level for b in scope], self.emit(term, scope)))
        code = compile(ast.fix_missing_locations(tree), "<lean term>", "eval")
        function: Function = eval(code, self.objects)
        return function

    def embed(self, value: Value) -> ast.expr:
        name = f"k{len(self.objects)}"
        self.objects[name] = value
        return ast.Name(name, ast.Load())

    def call(self, function: Function, *args: ast.expr) -> ast.expr:
        return ast.Call(self.embed(function), list(args), [])

    def refusal(self, reason: str) -> ast.expr:
        return self.call(_refuse, self.embed(reason))

    def emit(self, term: Term, scope: Scope) -> ast.expr:
        match term:
            case Var(level):
                return _variable(level)
            case Lit(value) | Const("OfNat.ofNat", (Const("Real" | "Nat" | "Int"), Lit(value))):
                return ast.Constant(value)
            case Gap(reason):
                return self.refusal(reason)
            case Const("record", (fields,)):
                return self.record(telescope(fields, ("l",))[0], scope)
            case App():
                return self.application(term, scope)
            case Const():
                return self.constant(term, scope)
            case Bind():
                return self.binding(term, scope)
        return ast.Constant(None)

    def application(self, term: App, scope: Scope) -> ast.expr:
        result = self.emit(term.function, scope)
        for arg in term.args:
            result = ast.Call(result, [self.emit(arg, scope)], [])
        return result

    def record(self, fields: list[Bind], scope: Scope) -> ast.expr:
        """A structure's type: each field's name, and its type given the fields before it."""
        described = []
        for i, field in enumerate(fields):
            kind = _lambda(
                [f.level for f in fields[:i]], self.emit(field.type, (*scope, *fields[:i]))
            )
            described.append(_tuple([self.embed(field.name), kind]))
        return self.call(Record, _tuple(described))

    def thunk(self, term: Term, scope: Scope) -> ast.expr:
        return _lambda([], self.emit(term, scope))

    def under(self, binder: Bind, body: Term, scope: Scope) -> ast.expr:
        return _lambda([binder.level], self.emit(body, (*scope, binder)))

    def binding(self, term: Bind, scope: Scope) -> ast.expr:
        if term.tag == "l":
            return self.under(term, term.body, scope)
        if term.tag == "imp":
            return self.call(implies, self.thunk(term.type, scope), self.thunk(term.body, scope))
        if term.tag == "all":
            return self.call(forall, self.binder(term, "all", scope))
        domain = self.call(as_space, self.emit(term.type, scope))
        if term.level in term.body.free:
            return self.call(DependentFunctions, domain, self.under(term, term.body, scope))
        return self.call(functions, domain, self.emit(term.body, scope))

    def constant(self, term: Const, scope: Scope) -> ast.expr:
        if term.name in self.program:
            args = [self.emit(arg, scope) for arg in term.args]
            return self.call(self.program.callee(term.name), *args)
        entry = MEANINGS.get(term.name)
        if entry is None:
            return self.refusal(term.name)
        if entry.arity not in (None, len(term.args)):
            return self.refusal(f"{term.name} with {len(term.args)} arguments, not {entry.arity}")
        if entry.types:
            return self.operation(term, entry, scope)
        if entry.is_type and not term.args:
            return self.embed(entry.function())
        args = [self.argument(term, entry, i, scope) for i in range(len(term.args))]
        call = self.call(entry.function, *args)
        return self.remembered(term, call) if entry.costly else call

    def argument(self, term: Const, entry: Meaning, index: int, scope: Scope) -> ast.expr:
        arg = term.args[index]
        if entry.binder and index == entry.binder[0]:
            function = _as_lambda(arg, term.args[entry.binder[1]], scope)
            return self.binder(function, term.name, scope)
        if index in entry.unused:
            return ast.Constant(None)
        return self.thunk(arg, scope) if index in entry.lazy else self.emit(arg, scope)

    def remembered(self, term: Const, call: ast.expr) -> ast.expr:
        levels = sorted(term.free)
        site = self.embed(f"{self.owner} {term!r}")
        return self.call(remember, site, _tuple([*map(_variable, levels)]), _lambda(levels, call))

    def operation(self, term: Const, entry: Meaning, scope: Scope) -> ast.expr:
        types = term.args[: entry.types]
        operands = [self.emit(arg, scope) for arg in term.args[entry.types :]]
        chosen = _fixed_operation(entry, types, self.program)
        if chosen is None:
            choice = self.call(entry.function, *(self.emit(arg, scope) for arg in types))
            return ast.Call(choice, operands, [])
        if chosen in _INLINE:
            return ast.BinOp(operands[0], _INLINE[chosen], operands[1])
        return self.call(chosen, *operands)

    def binder(self, term: Bind, head: str, scope: Scope) -> ast.expr:
        guard, body = _split_guard(term) if head == "all" else (None, term.body)
        claims = hints.conditions(term, head)
        regions = [self.emit(r, scope) for c in claims if (r := hints.region(c, term.level))]
        residual = hints.residual(claims)
        return self.call(
            Binder,
            self.call(as_space, self.emit(term.type, scope)),
            self.under(term, body, scope),
            self.embed(self.site(term.name, scope)),
            self.under(term, guard, scope) if guard else ast.Constant(None),
            _lambda([], _tuple(regions)) if regions else ast.Constant(None),
            self.under(term, residual, scope) if residual else ast.Constant(None),
            _tuple([_variable(outer.level) for outer in scope]),
        )

    def site(self, name: str, scope: Scope) -> Site:
        @cache
        def compiled(place: int) -> Function:
            return self.program.function(scope[place].type, scope[:place])

        def type_at(place: int) -> Function:
            return lambda *values: compiled(place)(*values[:place])

        return Site(name, self.owner, {b.name: (i, type_at(i)) for i, b in enumerate(scope)})


def _fixed_operation(entry: Meaning, types: tuple[Term, ...], program: Program) -> Function | None:
    """The operation, if its types are plain constants such as `Real`."""
    names = [t.name for t in types if isinstance(t, Const) and not t.args]
    if len(names) < len(types) or any(n in program or n not in MEANINGS for n in names):
        return None
    try:
        chosen: Function = entry.function(*(MEANINGS[name].function() for name in names))
    except Undecided:
        return None
    return chosen


def _as_lambda(function: Term, domain: Term, scope: Scope) -> Bind:
    if isinstance(function, Bind):
        return function
    level = max((outer.level for outer in scope), default=-1) + 1
    return Bind("l", "_", domain, App(function, (Var(level),)), level)


def _split_guard(term: Bind) -> tuple[Term | None, Term]:
    """The hypotheses on a quantified variable, which its samples should meet, and the rest."""
    hypotheses, body = telescope(term.body, ("imp",))
    for other in reversed(hypotheses):
        if term.level not in other.type.free:
            body = replace(other, body=body, level=NO_LEVEL)
    guards = [h.type for h in hypotheses if term.level in h.type.free]
    return (conjunction(guards) if guards else None), body
