"""Writes a term as a Python expression.

Lean's lambdas become Python's, so evaluation walks no tree. Each takes `run` before its own
variable. Constants enter as objects: no text of a term ever becomes code.
"""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NoReturn, Protocol, TypeAlias

from harness.numeric.certainty.obstacles import Undecided, Unsupported
from harness.numeric.compiler import hints
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.fields import Field
from harness.numeric.core.logic import implies
from harness.numeric.core.meaning import Implementation, Meaning
from harness.numeric.core.quantifiers import Binder, Site, forall
from harness.numeric.core.space import SomeSpace, Space
from harness.numeric.meanings.table import TABLE
from harness.numeric.spaces.finite import as_space
from harness.numeric.spaces.functions import dependent_functions, functions
from harness.numeric.spaces.numbers import Numbers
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
    telescope,
)

Compiled: TypeAlias = Callable[..., Any]
"""A function of `run` and some variables. Lean has checked its types, and Python cannot."""
Scope: TypeAlias = tuple[Bind, ...]

_INLINE: dict[object, ast.operator] = {
    Numbers.add: ast.Add(),
    Numbers.sub: ast.Sub(),
    Numbers.mul: ast.Mult(),
}


class Definitions(Protocol):
    def __contains__(self, name: str) -> bool: ...
    def callee(self, name: str) -> Compiled: ...


def _refuse(reason: str) -> NoReturn:
    raise Unsupported(reason)


def _run() -> ast.expr:
    return ast.Name("run", ast.Load())


def _variable(level: int) -> ast.expr:
    return ast.Name(f"v{level}", ast.Load())


def _lambda(levels: Sequence[int], body: ast.expr) -> ast.expr:
    params = [ast.arg("run"), *(ast.arg(f"v{level}") for level in levels)]
    return ast.Lambda(ast.arguments([], params, None, [], [], None, []), body)


def _tuple(items: Sequence[ast.expr]) -> ast.expr:
    return ast.Tuple(list(items), ast.Load())


class Emitter:
    """Compiles one term."""

    def __init__(self, definitions: Definitions, owner: str) -> None:
        self.definitions, self.owner = definitions, owner
        self.objects: dict[str, Value] = {}

    def function(self, term: Term, scope: Scope) -> Compiled:
        levels = [binder.level for binder in scope]
        # Of two variables with one level, the inner hides the outer, which gets a spare number.
        levels = [-2 - i if level in levels[i + 1 :] else level for i, level in enumerate(levels)]
        tree = ast.Expression(_lambda(levels, self.emit(term, scope)))
        code = compile(ast.fix_missing_locations(tree), "<lean term>", "eval")
        function: Compiled = eval(code, self.objects)
        return function

    def embed(self, value: Value) -> ast.expr:
        name = f"k{len(self.objects)}"
        self.objects[name] = value
        return ast.Name(name, ast.Load())

    def call(self, function: Implementation, *args: ast.expr) -> ast.expr:
        return ast.Call(self.embed(function), list(args), [])

    def refusal(self, reason: str) -> ast.expr:
        return self.call(_refuse, self.embed(reason))

    def deferred(self, term: Term, scope: Scope) -> ast.expr:
        return _lambda([], self.emit(term, scope))

    def under(self, binder: Bind, body: Term, scope: Scope) -> ast.expr:
        return _lambda([binder.level], self.emit(body, (*scope, binder)))

    def type_of(self, binder: Bind, scope: Scope) -> ast.expr:
        return self.call(as_space, _run(), self.emit(binder.type, scope))

    def emit(self, term: Term, scope: Scope) -> ast.expr:
        match term:
            case Var(level):
                return _variable(level)
            case Lit(value) | Const("OfNat.ofNat", (Const("Real" | "Nat" | "Int"), Lit(value))):
                return ast.Constant(value)
            case Text(value):
                return self.embed(value)
            case Unreadable(reason):
                return self.refusal(reason)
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
            result = ast.Call(result, [_run(), self.emit(arg, scope)], [])
        return result

    def binding(self, term: Bind, scope: Scope) -> ast.expr:
        if term.tag == "l":
            return self.under(term, term.body, scope)
        if term.tag == "imp":
            sides = (self.deferred(side, scope) for side in (term.type, term.body))
            return self.call(implies, _run(), *sides)
        if term.tag == "all":
            return self.call(forall, _run(), self.binder(term, "all", scope))
        domain = self.type_of(term, scope)
        if term.level in term.body.free:
            return self.call(
                dependent_functions, _run(), domain, self.under(term, term.body, scope)
            )
        return self.call(functions, domain, self.emit(term.body, scope))

    def constant(self, term: Const, scope: Scope) -> ast.expr:
        if term.name in self.definitions:
            args = [self.emit(arg, scope) for arg in term.args]
            return self.call(self.definitions.callee(term.name), _run(), *args)
        meaning = TABLE.by_name.get(term.name)
        if meaning is None:
            return self.refusal(term.name)
        if meaning.arity not in (None, len(term.args)):
            return self.refusal(f"{term.name} with {len(term.args)} arguments, not {meaning.arity}")
        term = _with_reduced_powers(term)
        if meaning.types:
            return self.operation(term, meaning, scope)
        if meaning.is_type and not term.args:
            return self.embed(meaning.function())
        args = [self.argument(term, meaning, i, scope) for i in range(len(term.args))]
        call = self.call(meaning.function, *[_run()] * meaning.takes_run, *args)
        return self.remembered(term, call) if meaning.remembered else call

    def argument(self, term: Const, meaning: Meaning, index: int, scope: Scope) -> ast.expr:
        arg = term.args[index]
        if meaning.binder and index == meaning.binder[0]:
            return self.binder(
                _as_lambda(arg, term.args[meaning.binder[1]], scope), term.name, scope
            )
        if meaning.fields and (isinstance(arg, Bind) or arg == Const("True")):
            return self.fields(telescope(arg, ("l",))[0], scope)
        if index in meaning.unused:
            return ast.Constant(None)
        return self.deferred(arg, scope) if index in meaning.deferred else self.emit(arg, scope)

    def fields(self, binders: list[Bind], scope: Scope) -> ast.expr:
        described = []
        for place, binder in enumerate(binders):
            earlier, later = binders[:place], binders[place + 1 :]
            kind = _lambda([b.level for b in earlier], self.emit(binder.type, (*scope, *earlier)))
            is_free = all(binder.level not in other.type.free for other in later)
            described.append(self.call(Field, self.embed(binder.name), kind, ast.Constant(is_free)))
        return _tuple(described)

    def remembered(self, term: Const, call: ast.expr) -> ast.expr:
        levels = sorted(term.free)
        site = self.embed(f"{self.owner} {term!r}")
        return self.call(
            Evaluation.remember, _run(), site, _lambda(levels, call), *map(_variable, levels)
        )

    def operation(self, term: Const, meaning: Meaning, scope: Scope) -> ast.expr:
        types = term.args[: meaning.types]
        operands = [self.emit(arg, scope) for arg in term.args[meaning.types :]]
        chosen = self.fixed_operation(meaning, types)
        if chosen is None:
            return ast.Call(self.choice(meaning, types, scope), [_run(), *operands], [])
        if (sign := _INLINE.get(getattr(chosen, "__func__", None))) is not None:
            return ast.BinOp(operands[0], sign, operands[1])
        return self.call(chosen, _run(), *operands)

    def choice(self, meaning: Meaning, types: tuple[Term, ...], scope: Scope) -> ast.expr:
        """The operation at types that are worked out as it runs, each distinct type once."""
        distinct = list(dict.fromkeys(types))
        places = [distinct.index(kind) for kind in types]

        @lru_cache(maxsize=64)
        def choose(*spaces: Value) -> Value:
            if not all(isinstance(space, Space) for space in spaces):
                raise Unsupported("an operation on proofs")
            return meaning.function(*[spaces[place] for place in places])

        return self.call(choose, *(self.emit(kind, scope) for kind in distinct))

    def fixed_operation(self, meaning: Meaning, types: tuple[Term, ...]) -> Compiled | None:
        """The operation, if its types are plain constants such as `Real`."""
        names = [t.name for t in types if isinstance(t, Const) and not t.args]
        known = [
            TABLE.by_name[n] for n in names if n in TABLE.by_name and n not in self.definitions
        ]
        if len(known) < len(types) or not all(entry.is_type for entry in known):
            return None
        choose: Compiled = meaning.function
        try:
            chosen: Compiled = choose(*(entry.function() for entry in known))
        except Undecided:
            return None
        return chosen

    def binder(self, term: Bind, head: str, scope: Scope) -> ast.expr:
        guard, body = _split_guard(term) if head == "all" else (None, term.body)
        claims = hints.conditions(term, head)
        regions = [self.emit(region, scope) for region in hints.regions(claims, term)]
        residual = hints.residual(claims, term.level)
        return self.call(
            Binder,
            self.type_of(term, scope),
            self.under(term, body, scope),
            self.embed(self.site(term.name, scope)),
            self.under(term, guard, scope) if guard else ast.Constant(None),
            _lambda([], _tuple(regions)) if regions else ast.Constant(None),
            self.under(term, residual, scope) if residual else ast.Constant(None),
            _tuple([_variable(outer.level) for outer in scope]),
        )

    def site(self, name: str, scope: Scope) -> Site:
        @cache
        def compiled(place: int) -> Compiled:
            return Emitter(self.definitions, "").function(scope[place].type, scope[:place])

        def type_at(place: int) -> Callable[[Evaluation, Sequence[Value]], SomeSpace]:
            return lambda run, values: as_space(run, compiled(place)(run, *values[:place]))

        return Site(name, self.owner, {b.name: (i, type_at(i)) for i, b in enumerate(scope)})


def _with_reduced_powers(term: Const) -> Const:
    """Under `% m` and `m ∣`, a power of integers is computed modulo `m`, and so stays small."""

    def reduced(part: Term, kind: Term, modulus: Term) -> Term:
        match part:
            case Const("HPow.hPow", (_, Const("Nat"), _, base, exponent)):
                return Const("#power_modulo", (base, exponent, modulus))
            case Const("HAdd.hAdd" | "HMul.hMul" | "HSub.hSub" as name, (left, right, _, a, b)):
                if left == right == kind and (name, kind) != ("HSub.hSub", Const("Nat")):
                    operands = (reduced(a, kind, modulus), reduced(b, kind, modulus))
                    return replace(part, args=(*part.args[:3], *operands))
        return part

    match term:
        case Const("HMod.hMod", (Const("Nat" | "Int") as kind, other, _, a, m)) if other == kind:
            return replace(term, args=(*term.args[:3], reduced(a, kind, m), m))
        case Const("Dvd.dvd", (Const("Nat" | "Int") as kind, m, a)):
            return replace(term, args=(kind, m, reduced(a, kind, m)))
    return term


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
