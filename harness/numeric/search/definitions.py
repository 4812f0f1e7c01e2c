"""Builds the value of a variable from the hypotheses that define it.

A function is built in layers. Each layer decides where it can, asks the one below elsewhere, and
never asks one above:

1. the function that was drawn;
2. its values at single arguments, from hypotheses such as `a 0 = 1`;
3. a recurrence in one variable, solved for whichever end is missing;
4. rules that give a value outright, such as `∀ n, a (n + 2) = a (n + 1) + a n`.

Only a rule of the top layer can count as proved. Any other hypothesis is evaluated as usual.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeAlias, cast

from harness.numeric.arithmetic.numbers import Number, keep_small
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.certainty.obstacles import Limit, Undecided
from harness.numeric.compiler.emitter import Compiled
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import decide
from harness.numeric.core.space import SomeSpace
from harness.numeric.search import rules
from harness.numeric.search.claim import Claim, Hypothesis, Values, Variable
from harness.numeric.search.places import with_variable
from harness.numeric.search.rules import INT, NAT, Rule, Shifted
from harness.numeric.search.unknowns import admit, root_in
from harness.numeric.spaces.bijections import taken_as_bijection
from harness.numeric.spaces.functions import Functions
from harness.numeric.spaces.maps import KnownFunction, Map, shown_cases
from harness.numeric.spaces.members import as_finite
from harness.numeric.spaces.sampled_functions import Described
from harness.numeric.terms import printing
from harness.numeric.terms.syntax import Bind, Const, Term, Var, telescope

Layer: TypeAlias = Callable[..., Value]
"""A function of `run` and all the arguments at once."""

_DOMAINS = tuple(Const(name) for name in ("Nat", "Int", "Rat", "Real", "NNReal"))
_CIRCULAR = Doubt(Cause.SAMPLING, "a rule asked for its own value")


@dataclass(frozen=True)
class Defining:
    """How some hypotheses give a variable its value."""

    hypotheses: tuple[Hypothesis, ...]
    proved: tuple[Hypothesis, ...]
    """Those that the value is certain to meet."""
    value: Compiled
    """From `run` and the values of all the variables."""
    is_whole: bool = True
    """Nothing of the value that was drawn is left in it."""


def defining(claim: Claim, variable: Variable, available: Sequence[Hypothesis]) -> Defining | None:
    """How these hypotheses define the variable, if they do."""
    mentioning = [h for h in available if variable.level in h.term.free]
    for hypothesis in mentioning:
        if (value := _as_set(claim, variable, hypothesis)) is not None:
            return Defining((hypothesis,), (hypothesis,), value)
        if (value := _as_bijection(claim, variable, hypothesis)) is not None:
            return Defining((hypothesis,), (), value)
    if (least := _as_least(claim, variable, mentioning)) is not None:
        return least
    readings = (
        [r for r in rules.rules_in(h) if r.function.level == variable.level] for h in mentioning
    )
    found = [rule for options in readings if (rule := _best_reading(options)) is not None]
    if total := next((rule for rule in found if rule.is_total), None):
        return Defining((total.hypothesis,), (total.hypothesis,), _by_formula(claim, total))
    return _by_layers(claim, variable, found, mentioning)


def _best_reading(options: list[Rule]) -> Rule | None:
    """Of `a (n + 1) = a n` and `a n = a (n + 1)`, the one that looks back."""
    return next((rule for rule in options if not rules.looks_ahead(rule)), None)


def _as_set(claim: Claim, variable: Variable, hypothesis: Hypothesis) -> Compiled | None:
    """Reads `∀ x, x ∈ S ↔ …`."""
    binder = hypothesis.term
    if not (isinstance(binder, Bind) and isinstance(binder.body, Const) and binder.tag == "all"):
        return None
    for side, condition in (
        (binder.body.args, binder.body.args[::-1]) if binder.body.name == "Iff" else ()
    ):
        match side:
            case Const(
                "Membership.mem",
                (_, Const("Set" | "Finset" as kind), Var(variable.level), Var(binder.level)),
            ):
                if variable.level in condition.free or binder.level == variable.level:
                    continue
                members = claim.compile(
                    Const("Set.ofPred", (binder.type, replace(binder, tag="l", body=condition)))
                )
                formula = printing.text(condition, {**claim.names, binder.level: binder.name})
                return _set_value(members, kind, f"{{{binder.name} | {formula}}}")
    return None


def _set_value(members: Compiled, kind: str, text: str) -> Compiled:
    def value(run: Evaluation, *values: Value) -> Value:
        subset = members(run, *values)
        if kind == "Finset":
            subset = as_finite(run, subset)
        return replace(subset, text=text)

    return value


def _as_least(claim: Claim, variable: Variable, mentioning: list[Hypothesis]) -> Defining | None:
    """Reads `IsLeast S n` in ℕ, which has been taken apart into two hypotheses."""
    for first, second in pairwise(mentioning):
        match first.term, second.term:
            case (
                Const("Membership.mem", (_, _, members, Var(variable.level))),
                Const("Membership.mem", (_, _, Const("lowerBounds", (kind, same)), n)),
            ) if (kind, same, n) == (NAT, members, Var(variable.level)):
                if variable.level not in members.free:
                    value = claim.compile(Const("Nat.find", (members,)))
                    return Defining((first, second), (), value)
    return None


def _as_bijection(claim: Claim, variable: Variable, hypothesis: Hypothesis) -> Compiled | None:
    """Reads `∀ x, σ x = …` for `σ : ℝ ≃ ℝ`."""
    if claim.scope[variable.level].type != Const("Equiv", (Const("Real"), Const("Real"))):
        return None
    match rules.quantified_equation(hypothesis):
        case ((binder,), None, Const(_, (_, Const("Equiv.toFun" | "DFunLike.coe", args), value))):
            is_applied = args[-2:] == (Var(variable.level), Var(binder.level))
            if is_applied and variable.level not in value.free:
                formula = claim.compile(replace(binder, tag="l", body=value))
                return lambda run, *values: taken_as_bijection(formula(run, *values))
    return None


def _by_formula(claim: Claim, rule: Rule) -> Compiled:
    value = rule.value
    for binder in reversed(rule.binders):
        value = replace(binder, tag="l", body=value)
    compiled, formula = claim.compile(value), claim.text(value)
    if not rule.binders:
        return compiled
    return lambda run, *values: Described(compiled(run, *values), lambda run: formula)


def _curried(layer: Layer, arity: int, earlier: Values = ()) -> Map:
    if len(earlier) + 1 == arity:
        return lambda run, x: layer(run, *earlier, x)
    return lambda run, x: _curried(layer, arity, (*earlier, x))


def _uncurried(function: Value) -> Layer:
    def layer(run: Evaluation, *args: Value) -> Value:
        result = function
        for arg in args:
            result = cast(Map, result)(run, arg)
        return result

    return layer


@dataclass(frozen=True, eq=False)
class Layered(KnownFunction):
    """A function that hypotheses define, over the one that was drawn."""

    function: Map
    drawn: Map
    describe: Callable[[Evaluation], str]

    def __call__(self, run: Evaluation, x: Value) -> Value:
        return self.function(run, x)

    def show(self, run: Evaluation) -> str:
        return self.describe(run)

    def converted(self, run: Evaluation) -> Map:
        """Its layers are built anew wherever a point is moved, so only the drawn one is needed."""
        return (
            self.drawn.converted(run)
            if isinstance(self.drawn, KnownFunction)
            else super().converted(run)
        )


class _CompiledRule:
    def __init__(self, claim: Claim, rule: Rule) -> None:
        self.rule = rule
        scope = (*claim.scope, *rule.binders)
        self.guard = rule.guard and claim.program.function(rule.guard, scope, claim.name)
        self.value = claim.program.function(rule.value, scope, claim.name)
        self.fixed = {
            i: claim.compile(p) for i, p in enumerate(rule.patterns) if isinstance(p, Term)
        }
        self.natural = {binder.level for binder in rule.binders if binder.type == NAT}

    def bound(
        self, run: Evaluation, values: Values, domains: Sequence[SomeSpace], args: Values
    ) -> Values | None:
        """The values of the rule's own variables, if it applies to these arguments."""
        found: dict[int, Value] = {}
        for place, (pattern, arg) in enumerate(zip(self.rule.patterns, args, strict=True)):
            if isinstance(pattern, Shifted):
                found[pattern.level] = start = (
                    cast(Number, arg) - pattern.offset if pattern.offset else arg
                )
                if pattern.level in self.natural and cast(int, start) < 0:
                    return None
            elif not decide(run, domains[place].eq(run, arg, self.fixed[place](run, *values))):
                return None
        own = tuple(found[binder.level] for binder in self.rule.binders)
        return own if not self.guard or decide(run, self.guard(run, *values, *own)) else None


def _ruled(
    compiled: Sequence[_CompiledRule],
    values: Values,
    domains: Sequence[SomeSpace],
    below: Layer,
    *,
    is_own: bool,
    may_circle: bool = False,
) -> Layer:
    """The first rule that applies gives the value. With `is_own`, it may use this very layer."""
    under_way: set[Values] = set()

    def compute(run: Evaluation, *args: Value) -> Value:
        for rule in compiled:
            if (own := rule.bound(run, values, domains, args)) is not None:
                return keep_small(rule.value(run, *inner, *own))
        return below(run, *args)

    def layer(run: Evaluation, *args: Value) -> Value:
        if not may_circle:
            return run.remember(compute, compute, *args)
        if args in under_way:
            run.notes.add(_CIRCULAR)
            return below(run, *args)
        under_way.add(args)
        try:
            return run.remember(compute, compute, *args)
        finally:
            under_way.remove(args)

    level = compiled[0].rule.function.level
    inner = with_variable(values, level, _curried(layer if is_own else below, len(domains)))
    return layer


class _Recurrence:
    """An equation between the values of a function at `n + k`, for a few constants `k`."""

    def __init__(
        self, claim: Claim, hypothesis: Hypothesis, level: int, offsets: Sequence[int]
    ) -> None:
        found = rules.quantified_equation(hypothesis)
        assert found is not None
        (binder,), guard, equation = found
        scope = (*claim.scope, binder)
        self.hypothesis, self.level, self.is_natural = hypothesis, level, binder.type == NAT
        self.lowest, self.highest = min(offsets), max(offsets)
        self.guard = guard and claim.program.function(guard, scope, claim.name)
        self.residual = claim.program.function(
            Const("#difference", equation.args), scope, claim.name
        )

    def layer(self, values: Values, codomain: SomeSpace, anchor: int, below: Layer) -> Layer:
        """It keeps the values below from `anchor` on, as many as the order of the recurrence."""

        def compute(run: Evaluation, x: int) -> Value:
            if anchor <= x < anchor + self.highest - self.lowest:
                return below(run, x)
            n = x - (self.lowest if x < anchor else self.highest)
            if (self.is_natural and n < 0) or (
                self.guard and not decide(run, self.guard(run, *values, n))
            ):
                return below(run, x)

            def residual(guess: Number) -> Number:
                run.spend(4)
                if (value := admit(run, codomain, guess, True)) is None:
                    raise Limit("a recurrence whose solution lies outside the type")
                tried = with_variable(
                    values, self.level, lambda run, y: value if y == x else layer(run, y)
                )
                found: Number = self.residual(run, *tried, n)
                return found

            for start in (1, -2)[: 2 - (codomain.least is not None)]:
                root = root_in(run, codomain, residual, start)
                if root is not None and (solution := codomain.exactly(run, root.value)) is not None:
                    return keep_small(solution)
            raise Limit("a recurrence that could not be solved")

        def layer(run: Evaluation, x: int) -> Value:
            return run.remember(compute, compute, x)

        return layer


def _recurrence(claim: Claim, function: Var, hypothesis: Hypothesis) -> _Recurrence | None:
    if (found := rules.quantified_equation(hypothesis)) is None:
        return None
    binders, guard, equation = found
    if [b.type for b in binders] not in ([NAT], [INT]) or (guard and function.level in guard.free):
        return None
    uses = [
        rules.shifted(args[0], binders) if len(args) == 1 else None
        for args in rules.calls(function, equation) or ()
    ]
    offsets = [use.offset for use in uses if use is not None]
    if not offsets or len(offsets) < len(uses) or equation.args[0] not in _DOMAINS:
        return None
    return _Recurrence(claim, hypothesis, function.level, offsets)


def _by_layers(
    claim: Claim, variable: Variable, found: list[Rule], mentioning: list[Hypothesis]
) -> Defining | None:
    arrows, result = telescope(claim.scope[variable.level].type, ("p",))
    arity = max((len(rule.patterns) for rule in found), default=1)
    if not 0 < arity <= len(arrows) or any(a.level in a.body.free for a in arrows[:arity]):
        return None
    if any(arrow.type not in _DOMAINS for arrow in arrows[:arity]):
        found = [rule for rule in found if rule.binders]  # The solver moves single values there.
    is_discrete = all(arrow.type == NAT for arrow in arrows[:arity])
    found = [rule for rule in found if len(rule.patterns) == arity]
    points = [rule for rule in found if not rule.binders]
    general = [rule for rule in found if rule.binders]
    if not (is_discrete or _ends(general, arity)):
        general = [rule for rule in general if not rule.is_recursive]
    recurrences = (_recurrence(claim, Var(variable.level), h) for h in mentioning)
    recurrence = (
        next(filter(None, recurrences), None) if len(arrows) == 1 and result in _DOMAINS else None
    )
    # Changing single values would spoil whatever else is asked of the function, such as continuity.
    if not (general or recurrence or (points and len(points) == len(mentioning))):
        return None
    ends = _ends(general, arity)
    proved = [
        rule.hypothesis
        for i, rule in enumerate(general)
        if ends and all(rules.are_disjoint(rule, earlier) for earlier in general[:i])
    ]
    used = [
        *(rule.hypothesis for rule in (*points, *general)),
        *([recurrence.hypothesis] if recurrence else []),
    ]
    build = _Builder(claim, variable, arity, points, recurrence, general)
    return Defining(tuple(dict.fromkeys(used)), tuple(proved), build, is_whole=False)


def _ends(general: Sequence[Rule], arity: int) -> bool:
    """Whether one argument gets smaller in every recursive call."""
    return any(all(rules.descends(rule, place) for rule in general) for place in range(arity))


class _Builder:
    """Called with the values of all the variables, it stacks the layers of one function."""

    def __init__(
        self,
        claim: Claim,
        variable: Variable,
        arity: int,
        points: list[Rule],
        recurrence: _Recurrence | None,
        general: list[Rule],
    ) -> None:
        self.variable, self.arity, self.recurrence = variable, arity, recurrence
        self.points = [_CompiledRule(claim, rule) for rule in points]
        self.general = [_CompiledRule(claim, rule) for rule in general]
        self.is_recursive = any(rule.is_recursive for rule in general)
        self.may_circle = not _ends(general, arity)
        known = (rules.numeral(rule.patterns[0]) for rule in points)
        self.anchor = min((place for place in known if place is not None), default=0)

    def __call__(self, run: Evaluation, *values: Value) -> Layered:
        old = values[self.variable.level]
        drawn = cast(Map, old.drawn if isinstance(old, Layered) else old)
        space = target = self.variable.space(run, values)
        domains = []
        for _ in range(self.arity):
            domains.append(cast(Functions, target).domain)
            target = cast(Functions, target).fibre(run, 0)
        layer = _uncurried(drawn)
        for point in self.points:
            layer = _ruled([point], values, domains, layer, is_own=False)
        if self.recurrence is not None:
            layer = self.recurrence.layer(values, target, self.anchor, layer)
        if self.general:
            # A rule that may ask for its own value proves nothing, and must not hide a given one.
            top = [*self.points, *self.general] if self.may_circle else self.general
            layer = _ruled(
                top,
                values,
                domains,
                layer,
                is_own=self.is_recursive,
                may_circle=self.may_circle,
            )
        function = _curried(layer, self.arity)
        return Layered(function, drawn, lambda run: self.shown(run, space, function, values))

    def shown(self, run: Evaluation, space: SomeSpace, function: Map, values: Values) -> str:
        """By its values where rules fix them, and at the first few numbers."""
        fixed = [point.fixed[0](run, *values) for point in self.points]
        cases = []
        domain = cast(Functions, space).domain
        first = range(domain.least or 0, 5) if domain.is_number else domain.elements or ()
        for x in (*fixed, *first[:5]):
            with suppress(Undecided):
                cases.append((x, function(run, x)))
        return shown_cases(run, cast(Functions, space), cases)
