"""Connectives, quantifiers, equality, case splits and recursion on ℕ."""

from itertools import islice
from typing import TypeVar, cast

from harness.numeric.arithmetic.grades import FALSE, SAMPLED, TRUE, Truth, both, iff, is_batch
from harness.numeric.arithmetic.numbers import Number, is_infinite, keep_small
from harness.numeric.certainty.notes import ONLY_SAMPLED
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Deferred, Evaluation, Function, Value
from harness.numeric.core.logic import conjoin, decide, disjoin, every, implies
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.quantifiers import SAMPLES, Binder, exists
from harness.numeric.core.space import SomeSpace
from harness.numeric.spaces.reals import NNREAL, RAT, REAL
from harness.numeric.terms.syntax import Const, Lit, Term

T = TypeVar("T")

MEANINGS = Meanings()
MEANINGS.of("And", deferred=(0, 1))(conjoin)
MEANINGS.of("Or", deferred=(0, 1))(disjoin)
MEANINGS.operation("Eq", 2, lambda space: space.eq)
MEANINGS.update(
    {
        "True": lambda: TRUE,
        "False": lambda: FALSE,
        "Not": lambda p: -p,
        "Iff": iff,
        "Decidable.decide": decide,
        "Eq.ndrec Eq.rec": lambda _space, _a, _motive, value, _b: value,
    }
)


@MEANINGS.of("Exists", binder=(1, 0))
def there_exists(run: Evaluation, _space: None, binder: Binder[Truth]) -> Truth:
    return exists(run, binder)


@MEANINGS.of("ExistsUnique", binder=(1, 0))
def exists_unique(run: Evaluation, space: SomeSpace, binder: Binder[Truth]) -> Truth:
    region, body = binder.region(run), binder.body
    grade, others = TRUE, region.cover()
    if others is None:
        run.notes.add(ONLY_SAMPLED)
        grade = SAMPLED
        others = [*(binder.candidates(run) or ()), *islice(region.samples(run), SAMPLES[0])]

    def is_only(run: Evaluation, x: Value) -> Truth:
        def is_no_other(run: Evaluation, y: Value) -> Truth:
            return implies(run, lambda run: body(run, y), lambda run: space.eq(run, x, y))

        return conjoin(
            run, lambda run: body(run, x), lambda run: both(grade, every(run, is_no_other, others))
        )

    return exists(run, binder.with_body(is_only))


@MEANINGS.of("ite", deferred=(0, 2, 3))
def if_then_else(
    run: Evaluation,
    space: Deferred[SomeSpace],
    condition: Truth,
    yes: Deferred[Value],
    no: Deferred[Value],
) -> Value:
    if is_batch(condition) and space(run) in (REAL, RAT, NNREAL):
        return run.arithmetic.choose(condition, cast(Number, yes(run)), cast(Number, no(run)))
    return yes(run) if decide(run, condition) else no(run)


@MEANINGS.of("dite", deferred=(0,))
def dependent_if(
    run: Evaluation,
    space: Deferred[SomeSpace],
    condition: Truth,
    yes: Function[None, Value],
    no: Function[None, Value],
) -> Value:
    return if_then_else(
        run, space, condition, lambda run: yes(run, None), lambda run: no(run, None)
    )


@MEANINGS.of("Nat.casesOn", deferred=(2,))
def cases_of_nat(
    run: Evaluation, _motive: None, n: int, zero: Deferred[T], successor: Function[int, T]
) -> T:
    return successor(run, n - 1) if n else zero(run)


@MEANINGS.of("Nat.rec")
def recursion(
    run: Evaluation, _motive: None, value: T, step: Function[int, Function[T, T]], n: int
) -> T:
    run.spend(n)
    for k in range(n):
        value = keep_small(step(run, k)(run, value))
    return value


@MEANINGS.of("Nat.iterate")
def iterate(run: Evaluation, _space: None, f: Function[T, T], n: int, x: T) -> T:
    return recursion(run, None, x, lambda run, _: f, n)


@MEANINGS.of("#difference")
def difference(space: SomeSpace, a: Number, b: Number) -> Number:
    """On the real line, where it is 0 exactly if the two are equal."""
    if not space.is_number:
        space.refuse("solving an equation")
    if is_infinite(a) or is_infinite(b):
        raise Limit("an equation between infinities")
    return a - b


def _equal_to(args: tuple[Term, ...], variable: Term) -> Term | None:
    space, *sides = args
    for side, other in (sides, sides[::-1]):
        if side == variable:
            return Const("#singleton", (space, other))
        match side, other:
            case Const("Polynomial.eval", (_, x, p)), Const("OfNat.ofNat", (_, Lit(0))) if (
                x == variable
            ):
                return Const("#roots", (space, p))
        for coercion, source in (("Nat.cast", "Nat"), ("Int.cast", "Int")):
            if side == Const(coercion, (Const("Real"), variable), 1):
                return Const("#nearest", (Const(source), other))
    return None


MEANINGS.hints["Eq"] = _equal_to
