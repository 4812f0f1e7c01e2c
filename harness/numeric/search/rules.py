"""Reads a hypothesis as a rule for a function variable, such as `∀ n > 0, a (n + 1) = 2 * a n`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.numeric.search.claim import Hypothesis
from harness.numeric.terms.syntax import (
    App,
    Bind,
    Const,
    Lit,
    Term,
    Var,
    conjunction,
    conjuncts,
    telescope,
)

NAT, INT, PROP = Const("Nat"), Const("Int"), Const("#prop")


class Shifted(NamedTuple):
    """The argument `n + offset`, for the bound variable `n` of this level."""

    level: int
    offset: int


@dataclass(frozen=True)
class Rule:
    """`∀ binders, guard → f patterns = value`. Each binder is in exactly one pattern."""

    hypothesis: Hypothesis
    function: Var
    binders: tuple[Bind, ...]
    guard: Term | None
    patterns: tuple[Shifted | Term, ...]
    value_type: Term
    value: Term

    @property
    def is_recursive(self) -> bool:
        return self.function.level in self.value.free

    @property
    def is_total(self) -> bool:
        """It gives the function everywhere, by a formula in its arguments."""
        plain = tuple(Shifted(binder.level, 0) for binder in self.binders)
        return self.guard is None and self.patterns == plain and not self.is_recursive


def numeral(term: object) -> int | None:
    match term:
        case Const("OfNat.ofNat", (Const("Nat" | "Int"), Lit(value))):
            return value
    return None


def shifted(term: Term, binders: Sequence[Bind]) -> Shifted | None:
    """The argument as a bound variable plus a constant. Subtraction in ℕ is not that."""
    match term:
        case Var(level) if any(binder.level == level for binder in binders):
            return Shifted(level, 0)
        case Const("HAdd.hAdd" | "HSub.hSub" as name, (kind, _, _, inner, amount)):
            step, start = numeral(amount), shifted(inner, binders)
            if start and step is not None and (kind == INT or (kind, name) == (NAT, "HAdd.hAdd")):
                return Shifted(start.level, start.offset + (step if name == "HAdd.hAdd" else -step))
    return None


def calls(function: Var, term: Term) -> list[tuple[Term, ...]] | None:
    """The arguments of each use of a function in a term; `None` if it is also used without any."""
    parts = list(term.walk())
    found = [part.args for part in parts if isinstance(part, App) and part.function == function]
    return found if len(found) == parts.count(function) else None


def quantified_equation(
    hypothesis: Hypothesis,
) -> tuple[tuple[Bind, ...], Term | None, Const] | None:
    """The binders, the guard and the equation of a hypothesis `∀ …, guard → left = right`."""
    leading, body = telescope(hypothesis.term)
    if isinstance(body, Const) and body.name == "Iff":
        body = Const("Eq", (PROP, *body.args))
    if not (isinstance(body, Const) and body.name == "Eq"):
        return None
    guards = [binder.type for binder in leading if binder.tag == "imp"]
    binders = tuple(binder for binder in leading if binder.tag == "all")
    return binders, conjunction(guards) if guards else None, body


def rules_in(hypothesis: Hypothesis) -> Iterator[Rule]:
    """The ways to read a hypothesis as a rule: from left to right, then from right to left."""
    if (found := quantified_equation(hypothesis)) is None:
        return
    binders, guard, equation = found
    value_type, left, right = equation.args
    bound = {binder.level for binder in binders}
    for side, value in ((left, right), (right, left)):
        head, args = (side.function, side.args) if isinstance(side, App) else (side, ())
        if not isinstance(head, Var) or head.level in bound or (guard and head.level in guard.free):
            continue
        patterns = tuple(shifted(arg, binders) or arg for arg in args)
        levels = sorted(pattern.level for pattern in patterns if isinstance(pattern, Shifted))
        fixed = [pattern for pattern in patterns if isinstance(pattern, Term)]
        if levels == sorted(bound) and not any(term.free & {*bound, head.level} for term in fixed):
            yield Rule(hypothesis, head, binders, guard, patterns, value_type, value)


def looks_ahead(rule: Rule) -> bool:
    """Whether the value uses the function at the rule's own argument, or at a later one."""
    first = rule.patterns[0] if rule.patterns else None
    uses = (shifted(args[0], rule.binders) for args in calls(rule.function, rule.value) or ())
    if len(rule.patterns) != 1 or not isinstance(first, Shifted):
        return False
    return any(use is not None and use.offset >= first.offset for use in uses)


def descends(rule: Rule, place: int) -> bool:
    """Whether the argument at this place is in ℕ, and is smaller in each recursive call."""
    if not rule.is_recursive:
        return True
    pattern, uses = rule.patterns[place], calls(rule.function, rule.value)
    if not isinstance(pattern, Shifted) or uses is None:
        return False
    is_natural = any(b.level == pattern.level and b.type == NAT for b in rule.binders)
    is_hidden = any(isinstance(p, Bind) and p.level == pattern.level for p in rule.value.walk())
    return (
        is_natural
        and not is_hidden
        and all(len(args) > place and _is_smaller(args[place], pattern, rule) for args in uses)
    )


def _is_smaller(argument: Term, pattern: Shifted, rule: Rule) -> bool:
    if (constant := numeral(argument)) is not None:
        return constant < pattern.offset + _least(rule, pattern.level)
    if (use := shifted(argument, rule.binders)) is not None:
        return use.level == pattern.level and use.offset < pattern.offset
    match argument:
        case Const("HSub.hSub" | "HDiv.hDiv" as name, (_, _, _, Var(pattern.level), amount)):
            shrinks = (numeral(amount) or 0) >= (1 if name == "HSub.hSub" else 2)
            return pattern.offset > 0 or (shrinks and _least(rule, pattern.level) > 0)
    return False


def _least(rule: Rule, level: int) -> int:
    """A lower bound that the guard puts on a variable in ℕ."""
    bounds = [0]
    for claim in conjuncts(rule.guard) if rule.guard else ():
        match claim:
            case Const("LE.le" | "LT.lt" as name, (_, low, variable)) if variable == Var(level):
                bounds.append((numeral(low) or 0) + (name == "LT.lt"))
            case Const("Not", (Const("Eq", (_, variable, zero)),)) if variable == Var(level):
                bounds.append(numeral(zero) == 0)
    return max(bounds)


def are_disjoint(first: Rule, second: Rule) -> bool:
    """Whether no arguments fit both rules, as `0` and `n + 1` in ℕ."""

    def is_below(fixed: object, rule: Rule, pattern: object) -> bool:
        if (constant := numeral(fixed)) is None:
            return False
        if not isinstance(pattern, Shifted):
            other = numeral(pattern)
            return other is not None and constant < other
        is_natural = any(b.level == pattern.level and b.type == NAT for b in rule.binders)
        return is_natural and constant < pattern.offset + _least(rule, pattern.level)

    pairs = zip(first.patterns, second.patterns, strict=True)
    return any(is_below(a, second, b) or is_below(b, first, a) for a, b in pairs)
