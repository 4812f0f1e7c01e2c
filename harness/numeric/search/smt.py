"""Asks Z3 for numbers that meet a claim's hypotheses, or break its conclusion too.

Whatever Z3 cannot take becomes a fresh unknown. That only adds solutions, so when Z3 finds none
there is none. A solution that it finds is a proposal, and is assessed like any other point.
"""

import itertools
import operator
import re
import time
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeAlias

import z3
from flint import fmpq

from harness.numeric.arithmetic.numbers import MAX_RATIONAL_BITS, height_bits, to_fraction
from harness.numeric.certainty.obstacles import Undecided
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.search.claim import Claim, Hypothesis
from harness.numeric.search.rules import rules_in
from harness.numeric.search.sampler import NUMBER_TYPES, Solution
from harness.numeric.terms.syntax import (
    App,
    Bind,
    Const,
    Lit,
    Term,
    Unreadable,
    Var,
    substituted,
    telescope,
)

Formula: TypeAlias = z3.ExprRef

RESOURCES = 150_000
"""For one question, in Z3's own units of work, so that runs repeat."""
_SECONDS = 4  # for all the questions, since a few of its procedures do not count their work
_MAX_EXPONENT = 12
_STEPS = 10_000  # for a term without variables
_MAX_INSTANCES = 150
_FRESH = 1000  # above the level of any variable
_MAX_DECIMALS = 100
_WHOLE = (Const("Nat"), Const("Int"))
_NONNEGATIVE = (Const("Nat"), Const("NNReal"))
_COMPARISONS: dict[str, Callable[[Formula, Formula], Formula]] = {
    "LE.le": operator.le,
    "LT.lt": operator.lt,
    "Eq": operator.eq,
}
_CASTS = {"Nat.cast": "Nat", "Int.cast": "Int", "Rat.cast": "Rat", "NNReal.toReal": "NNReal"}


class _Translation:
    """From terms to formulas, with Lean's junk values."""

    def __init__(self, run: Evaluation, claim: Claim) -> None:
        self.scope, self.program, self.run = claim.scope, claim.program, run
        found = (rule for h in claim.hypotheses for rule in rules_in(h))
        self.formulas = {r.function: r for r in found if r.is_total and r.binders}
        """For each function that a hypothesis gives by a formula."""
        self.values: dict[int, dict[Fraction, Formula]] = {}
        """The unknown values of functions at numerals, by the function's level."""
        self.applications: dict[tuple[object, ...], Formula] = {}
        self.levels = itertools.count(_FRESH, _FRESH)
        self.instances = _MAX_INSTANCES
        self.is_exact = True
        """No part of the claim was taken as an unknown."""
        self.context = z3.Context()
        self.unknowns: dict[Term, Formula] = {}
        self.numbering = itertools.count()
        self.facts: list[Formula] = []
        """What is known of the unknowns."""

    def unknown(self, term: Term, kind: Term | None) -> Formula:
        """The same for the same term, unless that could be the export of two different ones."""
        self.is_exact &= isinstance(term, Var)
        if term not in self.unknowns or not _is_whole(term):
            make = z3.Bool if kind is None else z3.Int if kind in _WHOLE else z3.Real
            self.unknowns[term] = made = make(f"u{next(self.numbering)}", self.context)
            if kind in _NONNEGATIVE:
                self.facts.append(made >= 0)
        return self.unknowns[term]

    def at(self, body: Term, binders: Sequence[Bind], args: Sequence[Term]) -> Term:
        values = {binder.level: arg for binder, arg in zip(binders, args, strict=True)}
        return substituted(body, values, next(self.levels))

    def inlined(self, term: App) -> Term | None:
        """The formula for a function, at its arguments."""
        rule = self.formulas.get(term.function) if isinstance(term.function, Var) else None
        if rule is None or len(rule.binders) != len(term.args) or self.instances <= 0:
            return None
        self.instances -= 1
        return self.at(rule.value, rule.binders, term.args)

    def applied(self, term: App, kind: Term) -> Formula:
        """A function's value is one unknown wherever its arguments simplify to the same."""
        function = term.function
        if not isinstance(function, Var) or function.level >= len(self.scope):
            return self.unknown(term, kind)
        arrows = telescope(self.scope[function.level].type, ("p",))[0]
        if len(arrows) != len(term.args) or any(a.type not in NUMBER_TYPES for a in arrows):
            return self.unknown(term, kind)
        args = [z3.simplify(self.number(x, a.type)) for x, a in zip(term.args, arrows, strict=True)]
        key = (function.level, *(arg.sexpr() for arg in args))
        if key not in self.applications:
            self.applications[key] = self.unknown(term, kind)
            if len(args) == 1 and (z3.is_int_value(args[0]) or z3.is_rational_value(args[0])):
                known = self.values.setdefault(function.level, {})
                known[_fraction(args[0])] = self.applications[key]
        return self.applications[key]

    def asserted(self, term: Term, is_true: bool) -> Formula:
        """What follows if the claim is true, or if it is false. This sees into quantifiers."""
        match term:
            case Const("Not", (p,)):
                return self.asserted(p, not is_true)
            case Const("And" | "Or" as name, sides):
                join = z3.And if (name == "And") == is_true else z3.Or
                return join([self.asserted(side, is_true) for side in sides])
            case Bind("imp", type=p, body=q):
                join = z3.Or if is_true else z3.And
                return join(self.asserted(p, not is_true), self.asserted(q, is_true))
            case Bind("all") if term.type in NUMBER_TYPES:
                return self.quantified(term, is_true, is_universal=is_true)
            case Const("Exists", (kind, Bind() as binder)) if kind in NUMBER_TYPES:
                return self.quantified(binder, is_true, is_universal=not is_true)
        return self.claim(term) if is_true else z3.Not(self.claim(term))

    def quantified(self, binder: Bind, is_true: bool, *, is_universal: bool) -> Formula:
        """A new unknown for a value that exists, and a few numerals for all values."""
        args: list[Term] = [Var(next(self.levels))]
        if is_universal:
            is_nested = any(isinstance(p, Bind) and p.tag != "imp" for p in binder.body.walk())
            count = min(3 if is_nested else 12 if binder.type in _WHOLE else 7, self.instances)
            args = [Lit(n) for n in range(count)]
            self.instances, self.is_exact = self.instances - len(args), False
        cases = [self.asserted(self.at(binder.body, [binder], [x]), is_true) for x in args]
        return z3.And(z3.BoolVal(True, self.context), *cases)

    def claim(self, term: Term) -> Formula:
        match term:
            case App() if (formula := self.inlined(term)) is not None:
                return self.claim(formula)
            case Const("True" | "False" as name):
                return z3.BoolVal(name == "True", self.context)
            case Const("And", (p, q)):
                return z3.And(self.claim(p), self.claim(q))
            case Const("Or", (p, q)):
                return z3.Or(self.claim(p), self.claim(q))
            case Const("Not", (p,)):
                return z3.Not(self.claim(p))
            case Const("Iff", (p, q)):
                return self.claim(p) == self.claim(q)
            case Bind("imp", type=p, body=q):
                return z3.Implies(self.claim(p), self.claim(q))
            case Const(name, (kind, a, b)) if name in _COMPARISONS and kind in NUMBER_TYPES:
                return _COMPARISONS[name](self.number(a, kind), self.number(b, kind))
            case Const("Dvd.dvd", (kind, a, b)) if kind in _WHOLE:
                return _remainder(self.number(b, kind), self.number(a, kind)) == 0
            case Const("Even" | "Odd" as name, (kind, n)) if kind in _WHOLE:
                return self.number(n, kind) % 2 == int(name == "Odd")
            case Const("Nat.ModEq" | "Int.ModEq" as name, (modulus, a, b)):
                m, x, y = (self.number(part, Const(name[:3])) for part in (modulus, a, b))
                return _remainder(x, m) == _remainder(y, m)
            case Const("Membership.mem", (_, _, Const(name, (kind, *ends)), x)) if (
                kind in NUMBER_TYPES
            ):
                if re.fullmatch(r"(Set|Finset)\.I[coi][coi]", name):
                    return self.within(
                        name[-2:], [self.number(e, kind) for e in ends], self.number(x, kind)
                    )
            case Const("Nat.Prime", (n,)):
                number = self.number(n, Const("Nat"))
                sieve = [z3.Or(number == p, number % p != 0) for p in (2, 3, 5, 7)]
                return z3.And(self.unknown(term, None), number >= 2, *sieve)
        return self.unknown(term, None)

    def within(self, shape: str, ends: list[Formula], x: Formula) -> Formula:
        compare = {"c": operator.le, "o": operator.lt}
        above = [compare[shape[0]](ends[0], x)] if shape[0] != "i" else []
        below = [compare[shape[1]](x, ends[-1])] if shape[1] != "i" else []
        return z3.And(*above, *below)

    def constant(self, value: int | Fraction, kind: Term) -> Formula:
        return (z3.IntVal if kind in _WHOLE else z3.RealVal)(str(value), self.context)

    def number(self, term: Term, kind: Term) -> Formula:
        match term:
            case App():
                formula = self.inlined(term)
                return self.applied(term, kind) if formula is None else self.number(formula, kind)
            case Lit(n) | Const("OfNat.ofNat", (_, Lit(n))) if n.bit_length() < 1000:
                return self.constant(n, kind)
            case Const("OfScientific.ofScientific", (_, Lit(digits), Const(sign), Lit(places))) if (
                places < _MAX_DECIMALS
            ):
                return self.constant(
                    digits * Fraction(10) ** (-places if sign == "Bool.true" else places), kind
                )
            case Const(name, (*_, inner)) if name in _CASTS:
                found = self.number(inner, Const(_CASTS[name]))
                return z3.ToReal(found) if found.is_int() and kind not in _WHOLE else found
            case Const(
                "HPow.hPow", (_, Const("Nat"), _, base, Lit(n) | Const("OfNat.ofNat", (_, Lit(n))))
            ) if n <= _MAX_EXPONENT:
                return z3.Product([self.constant(1, kind), *[self.number(base, kind)] * n])
            case Const(name, (left, right, _, a, b)) if left == right == kind and name.startswith(
                "H"
            ):
                if (found := self.combined(name, kind, a, b)) is not None:
                    return found
            case Const("Max.max" | "Min.min" as name, (_, a, b)):
                x, y = self.number(a, kind), self.number(b, kind)
                return z3.If((x <= y) == (name == "Min.min"), x, y)
            case Const("Neg.neg", (_, a)):
                return -self.number(a, kind)
            case Const("Inv.inv", (_, a)):
                return _quotient(self.constant(1, kind), self.number(a, kind))
            case Const("abs", (_, a)):
                return z3.Abs(self.number(a, kind))
            case Const("Int.natAbs", (a,)):
                return z3.Abs(self.number(a, Const("Int")))
            case Const("Int.floor", (Const("Real" | "Rat") as source, a)):
                return z3.ToInt(self.number(a, source))
            case Const("ite", (_, condition, a, b)):
                return z3.If(self.claim(condition), self.number(a, kind), self.number(b, kind))
            case Const("Real.sqrt", (a,)):
                root, square = self.unknown(term, Const("NNReal")), self.number(a, kind)
                self.facts.append(root * root == z3.If(square >= 0, square, 0))
                return root
        value = self.evaluated(term)
        return self.unknown(term, kind) if value is None else self.constant(value, kind)

    def evaluated(self, term: Term) -> Fraction | None:
        """The value of a term without variables, if it is rational beyond doubt."""
        if term.free:
            return None
        run = self.run.fork(steps=_STEPS)
        try:
            value = run.within_limits(self.program.function(term, ()))
        except Undecided:
            return None
        is_exact = type(value) in (int, fmpq) and not run.notes.doubts
        return to_fraction(value) if is_exact and height_bits(value) < MAX_RATIONAL_BITS else None

    def combined(self, name: str, kind: Term, a: Term, b: Term) -> Formula | None:
        operations: dict[str, Callable[[Formula, Formula], Formula]] = {
            "HAdd.hAdd": operator.add,
            "HMul.hMul": operator.mul,
            "HSub.hSub": _truncated_difference if kind in _NONNEGATIVE else operator.sub,
            "HDiv.hDiv": _quotient,
        }
        if kind in _WHOLE:
            operations["HMod.hMod"] = _remainder
        return (
            operations[name](self.number(a, kind), self.number(b, kind))
            if name in operations
            else None
        )


def _is_whole(term: Term) -> bool:
    """Whether the exporter left out none of its explicit arguments."""
    return not any(
        isinstance(part, Unreadable)
        or (isinstance(part, Const) and Term() in part.args[part.hidden :])
        for part in term.walk()
    )


def _truncated_difference(a: Formula, b: Formula) -> Formula:
    return z3.If(a >= b, a - b, 0)


def _quotient(a: Formula, b: Formula) -> Formula:
    """On integers, Z3's division is Euclidean, as Lean's is."""
    return z3.If(b == 0, 0, a / b)


def _remainder(a: Formula, b: Formula) -> Formula:
    return z3.If(b == 0, a, a % b)


class Arithmetical:
    """The arithmetic in one claim, as questions for Z3."""

    def __init__(self, run: Evaluation, claim: Claim, levels: Sequence[int]) -> None:
        """`levels` are those of the variables whose values are wanted."""
        self._translation = translation = _Translation(run, claim)
        self._deadline = time.monotonic() + _SECONDS
        self._defining = [rule.hypothesis for rule in translation.formulas.values()]
        others = [h for h in claim.hypotheses if h not in self._defining]
        self._hypotheses = {h: translation.asserted(h.term, True) for h in others}
        self.is_exact = translation.is_exact
        """A solution of the formulas for the hypotheses is one of the hypotheses."""
        self._failure = translation.asserted(claim.conclusion, False)
        self.cannot_fail = False
        """Z3 has shown that there is no counterexample."""
        self._variables = {
            n: translation.unknowns[Var(n)] for n in levels if Var(n) in translation.unknowns
        }

    def _solver(self, formulas: Sequence[Formula]) -> z3.Solver:
        solver = z3.Solver(ctx=self._translation.context)
        solver.set(
            rlimit=RESOURCES,
            timeout=max(1, round(1000 * (self._deadline - time.monotonic()))),
            ctrl_c=False,
        )
        solver.add(*self._translation.facts, *formulas)
        return solver

    def _is_impossible(self, hypotheses: Sequence[Hypothesis]) -> bool:
        return bool(self._solver([self._hypotheses[h] for h in hypotheses]).check() == z3.unsat)

    def contradiction(self) -> list[Hypothesis] | None:
        """Hypotheses that cannot hold together, none of them spare; `None` if Z3 shows no such."""
        needed = list(self._hypotheses)
        if not self._is_impossible(needed):
            return None
        for hypothesis in list(needed):
            if self._is_impossible(fewer := [h for h in needed if h is not hypothesis]):
                needed = fewer
        mentioned = frozenset().union(*(h.term.free for h in needed))
        return [h for h in self._defining if h.term.free & mentioned] + needed

    def solutions(self, count: int, *, failing: bool) -> Iterator[Solution]:
        """Different values that meet the hypotheses. An irrational one comes rounded."""
        formulas = [*self._hypotheses.values(), *([self._failure] if failing else [])]
        tables = self._translation.values
        unknowns = [*self._variables.values(), *(y for t in tables.values() for y in t.values())]
        for index in range(count if unknowns else 0):
            # A solver that is asked again uses weaker procedures, so each question has its own.
            solver = self._solver(formulas)
            if (answer := solver.check()) != z3.sat:
                self.cannot_fail |= failing and index == 0 and answer == z3.unsat
                return
            value = partial(solver.model().eval, model_completion=True)
            yield Solution(
                {level: _fraction(value(x)) for level, x in self._variables.items()},
                {
                    level: {x: _fraction(value(y)) for x, y in table.items()}
                    for level, table in tables.items()
                },
            )
            formulas.append(z3.Or([x != value(x) for x in unknowns]))


def _fraction(value: Formula) -> Fraction:
    """FLINT reads it, since Python refuses numerals of more than a few thousand digits."""
    text = (value.approx(20) if z3.is_algebraic_value(value) else value).as_string()
    return to_fraction(fmpq(text))
