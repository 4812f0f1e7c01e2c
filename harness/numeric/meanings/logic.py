"""Connectives, quantifiers, equality, case splits and recursion on ℕ."""

from itertools import combinations, islice
from typing import TypeVar, cast

from harness.numeric.arithmetic.grades import (
    FALSE,
    SAMPLED,
    TRUE,
    Truth,
    both,
    either,
    iff,
    is_batch,
    is_false,
    is_margin,
)
from harness.numeric.arithmetic.numbers import Number, is_infinite, keep_small, to_float
from harness.numeric.certainty.notes import ONLY_SAMPLED
from harness.numeric.certainty.obstacles import Inconclusive, Limit
from harness.numeric.core.evaluation import Deferred, Evaluation, Function, Value
from harness.numeric.core.logic import Predicate, conjoin, decide, disjoin, every, implies
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.quantifiers import SAMPLES, Binder, exists
from harness.numeric.core.space import SomeSpace
from harness.numeric.core.subsets import universe
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.products import Pair
from harness.numeric.spaces.reals import NNREAL, RAT, REAL
from harness.numeric.spaces.sampled_functions import Curve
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

        is_whole = space.is_number and type(x) is int and grade != TRUE
        near = [space.exactly(run, cast(int, x) + step) for step in (1, -1)] if is_whole else []
        rivals = [*(y for y in near if y is not None), *others] if near else others
        return conjoin(
            run, lambda run: body(run, x), lambda run: both(grade, every(run, is_no_other, rivals))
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


@MEANINGS.of("Nat.find")
def least_example(run: Evaluation, holds: Predicate[int]) -> int:
    n = 0
    while not decide(run, holds(run, n)):
        run.spend(2)
        n += 1
    return n


@MEANINGS.of("Function.Injective")
def is_injective(run: Evaluation, domain: SomeSpace, space: SomeSpace, f: Map) -> Truth:
    """Samples would not hit the collisions of a curve that turns, so such a one is left open."""
    points, grade = domain.elements, TRUE
    if points is None:
        run.notes.add(ONLY_SAMPLED)
        points = list(islice(universe(domain).samples(run), 2 * SAMPLES[0] * run.effort))
        grade = SAMPLED
    run.spend(len(points))
    pairs = [(x, f(run, x)) for x in points]

    def is_no_collision(run: Evaluation, both_pairs: tuple[Pair, Pair]) -> Truth:
        (x, y), (other_x, other_y) = both_pairs
        same = space.eq(run, y, other_y)
        return TRUE if is_false(same) else either(-same, domain.eq(run, x, other_x))

    found = both(grade, every(run, is_no_collision, combinations(pairs, 2)))
    is_real_curve = isinstance(f, Curve) and not domain.is_plain and space.is_number
    if is_real_curve and not is_margin(found) and found > 0 and _turns(domain, pairs):
        run.notes.add(Inconclusive("whether a function that rises and falls is injective"))
        return -SAMPLED
    return found


def _turns(domain: SomeSpace, pairs: list[Pair]) -> bool:
    if not domain.is_number:
        return True
    line = sorted((to_float(cast(Number, x)), to_float(cast(Number, y))) for x, y in pairs)
    heights = [y for _, y in line]
    return heights not in (sorted(heights), sorted(heights, reverse=True))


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
        if side == Const("Complex.ofReal", (variable,)):
            return Const("#singleton", (Const("Real"), Const("Complex.re", (other,))))
        for coercion, source in (("Nat.cast", "Nat"), ("Int.cast", "Int")):
            if side == Const(coercion, (Const("Real"), variable), 1):
                return Const("#nearest", (Const(source), other))
    return None


MEANINGS.hints["Eq"] = _equal_to
