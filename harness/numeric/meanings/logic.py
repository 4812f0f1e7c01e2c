"""Connectives, quantifiers, equality and case splits."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from harness.numeric.core import truth
from harness.numeric.core.quantifiers import SAMPLES, Binder, exists
from harness.numeric.core.reals import tame
from harness.numeric.core.table import HINTS, meaning, meanings, operation
from harness.numeric.core.terms import Const, Term
from harness.numeric.core.trial import Value, now
from harness.numeric.core.truth import FALSE, SAMPLED, TRUE, Truth, both, decide, every, implies
from harness.numeric.spaces.base import Space

Thunk = Callable[[], Value]

meaning("And", lazy=(0, 1))(truth.conjoin)
meaning("Or", lazy=(0, 1))(truth.disjoin)
meaning("Exists", binder=(1, 0))(lambda _space, binder: exists(binder))
operation("Eq", 2, lambda space: space.eq)
meanings(
    {
        "True": lambda: TRUE,
        "False": lambda: FALSE,
        "Not": lambda p: -p,
        "Iff": truth.iff,
        "Bool.true": lambda: True,
        "Bool.false": lambda: False,
        "Decidable.decide": decide,
        "Eq.ndrec Eq.rec": lambda _space, _a, _motive, value, _b: value,
        "#difference": lambda a, b: a - b,
    }
)


@meaning("ite", lazy=(0, 2, 3))
def if_then_else(space: Thunk, condition: Truth, yes: Thunk, no: Thunk) -> Value:
    if type(condition) is np.ndarray and space().is_number and not space().is_plain:
        return np.where(condition > 0, yes(), no())
    return yes() if decide(condition) else no()


@meaning("dite", lazy=(0,))
def dependent_if(space: Thunk, condition: Truth, yes: Value, no: Value) -> Value:
    return if_then_else(space, condition, lambda: yes(None), lambda: no(None))


@meaning("Nat.casesOn", lazy=(2,))
def cases_of_nat(_motive: None, n: int, zero: Thunk, successor: Value) -> Value:
    return successor(n - 1) if n else zero()


@meaning("Bool.casesOn", lazy=(2, 3))
def cases_of_bool(_motive: None, b: bool, no: Thunk, yes: Thunk) -> Value:
    return yes() if b else no()


@meaning("Nat.rec")
def recursion(_motive: None, value: Value, step: Value, n: int) -> Value:
    now.spend(n)
    for k in range(n):
        value = tame(step(k)(value))
    return value


@meaning("Nat.iterate")
def iterate(_space: None, f: Value, n: int, x: Value) -> Value:
    return recursion(None, x, lambda _: f, n)


@meaning("ExistsUnique", binder=(1, 0))
def exists_unique(space: Space, binder: Binder) -> Truth:
    region = binder.region()
    others, grade = region.cover(), TRUE
    if others is None:
        now.remark(truth.SOME)
        others, grade = [*(binder.offer() or ()), *islice(region.samples(), SAMPLES[0])], SAMPLED
    body = binder.body

    def is_only(x: Value) -> Truth:
        alone = every(lambda y: implies(lambda: body(y), lambda: space.eq(x, y)), others)
        return both(grade, alone)

    binder.body = lambda x: truth.conjoin(lambda: body(x), lambda: is_only(x))
    return exists(binder)


def _equal_to(args: tuple[Term, ...], variable: Term) -> Term | None:
    space, *sides = args
    for side, other in (sides, sides[::-1]):
        if side == variable:
            return Const("#singleton", (space, other))
        for cast, source in (("Nat.cast", "Nat"), ("Int.cast", "Int")):
            if side == Const(cast, (Const("Real"), variable), 1):
                return Const("#nearest", (Const(source), other))
    return None


HINTS["Eq"] = _equal_to
