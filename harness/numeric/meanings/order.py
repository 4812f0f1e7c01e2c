"""Comparisons, lattices, suprema and bounds."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial, reduce
from typing import cast

from harness.numeric.analysis.extrema import bound, set_bound
from harness.numeric.analysis.minima import Minimum, has_minima
from harness.numeric.arithmetic.grades import FALSE, TRUE, Truth, fails, truth
from harness.numeric.arithmetic.numbers import INFINITY, Number, is_infinite
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.certainty.obstacles import Limit, UnmetCondition
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import Predicate, decide, every, implies
from harness.numeric.core.meaning import Hint, Meanings
from harness.numeric.core.quantifiers import MAX_EXHAUSTIVE, Binder, forall_in
from harness.numeric.core.space import SomeSpace
from harness.numeric.core.subsets import Subset, as_subset, interval
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.members import is_searchable, searched_inclusion
from harness.numeric.spaces.reals import REAL
from harness.numeric.spaces.sets import Members, sets
from harness.numeric.terms.syntax import Const, Term

MEANINGS = Meanings()
MEANINGS.operation("LE.le", 2, lambda space: space.le)
MEANINGS.operation("LT.lt", 2, lambda space: space.lt)
MEANINGS.operation("Max.max Union.union", 2, lambda space: space.sup)
MEANINGS.operation("Min.min Inter.inter", 2, lambda space: space.inf)
MEANINGS.operation("Top.top", 0, lambda space: lambda run: space.extreme(run, True))
MEANINGS.operation("Bot.bot", 0, lambda space: lambda run: space.extreme(run, False))


def _is_beyond(space: SomeSpace, found: Value) -> bool:
    """Whether a bound is an infinity that the type does not have."""
    return is_infinite(found) and found not in (space.least, space.greatest)


def _or_junk(run: Evaluation, space: SomeSpace, found: Value, upper: bool) -> Value:
    """Give an empty or unbounded set the bound that Mathlib gives it."""
    if found is None or _is_beyond(space, found):
        return space.junk_bound(run, upper, found is None)
    return found


def _indexed(run: Evaluation, space: SomeSpace, binder: Binder[Value], upper: bool) -> Value:
    if binder.space.elements is not None:
        binder = replace(binder, regions=None)
    found = _or_junk(run, space, bound(run, space, binder, upper), upper)
    if binder.regions is None or not _leaves_out(run, binder.region(run)):
        return found
    # Outside its condition, the variable contributes the bound of the empty set.
    return (space.sup if upper else space.inf)(run, found, space.junk_bound(run, upper, True))


def _leaves_out(run: Evaluation, region: Subset) -> bool:
    """Whether a region of a type that is not listed misses some of its values."""
    space = region.space
    if region.cover() is not None:
        if not space.is_infinite:
            run.notes.add(Doubt(Cause.BOUND, f"{space.name} was taken to be infinite"))
        return True
    ends = ((region.low, space.least), (region.high, space.greatest)) if space.is_number else ()
    return any(
        end is not None and (own is None or not decide(run, space.eq(run, end, own)))
        for end, own in ends
    )


@MEANINGS.of("iSup", binder=(2, 1), remembered=True)
def indexed_supremum(run: Evaluation, space: SomeSpace, _index: None, f: Binder[Value]) -> Value:
    return _indexed(run, space, f, upper=True)


@MEANINGS.of("iInf", binder=(2, 1), remembered=True)
def indexed_infimum(run: Evaluation, space: SomeSpace, _index: None, f: Binder[Value]) -> Value:
    return _indexed(run, space, f, upper=False)


def _bound_of_set(upper: bool) -> Callable[..., Value]:
    def compute(run: Evaluation, space: SomeSpace, members: Members) -> Value:
        found = set_bound(run, space, as_subset(space, members), upper, "sSup" if upper else "sInf")
        return _or_junk(run, space, found, upper)

    return compute


def _is_best_bound(upper: bool) -> Callable[..., Truth]:
    def check(run: Evaluation, space: SomeSpace, members: Members, a: Value) -> Truth:
        found = set_bound(
            run, space, as_subset(space, members), upper, "IsLUB" if upper else "IsGLB"
        )
        if found is None:
            found = space.least if upper else space.greatest
        return FALSE if found is None or _is_beyond(space, found) else space.eq(run, found, a)

    return check


def _is_bounded(upper: bool) -> Callable[..., Truth]:
    def check(run: Evaluation, space: SomeSpace, members: Members) -> Truth:
        if space.is_linear and space.elements is not None:
            return truth(space.elements)
        if space.is_linear and (space.greatest if upper else space.least) is not None:
            return truth(True)
        found = set_bound(run, space, as_subset(space, members), upper, "x")
        return truth(not is_infinite(found) or found != (INFINITY if upper else -INFINITY))

    return check


def _is_bound(run: Evaluation, subset: Subset, beyond: Subset, upper: bool, b: Value) -> Truth:
    """Members beyond the bound are searched for where that can be done, and then sampled."""
    space, f = beyond.space, subset.image

    def is_within(run: Evaluation, a: Value) -> Truth:
        return space.le(run, a, b) if upper else space.le(run, b, a)

    found: Truth = TRUE
    if f is not None and space is REAL and has_minima(run, f):
        found = _at_extremum(run, cast(Binder[Number], f), upper, is_within)
    elif space.is_linear and subset.cover() is None and is_searchable(run, subset):
        found = searched_inclusion(run, sets(space, False).inf(run, subset, beyond), is_within)
        subset = replace(subset, marks=(b, *subset.marks))
    return found if fails(found) else forall_in(run, subset, is_within)


def _at_extremum(run: Evaluation, f: Binder[Number], upper: bool, check: Predicate[Value]) -> Truth:
    def passes(run: Evaluation, x: Value) -> Truth:
        return implies(run, lambda run: f.admits(run, x), lambda run: check(run, f.body(run, x)))

    signed = f.with_body(lambda run, x: -f.body(run, x)) if upper else f
    try:
        return every(run, passes, Minimum(run, signed).guesses())
    except Limit:
        return TRUE


def _bounds(upper: bool) -> Callable[..., Subset]:
    def compute(space: SomeSpace, members: Members) -> Subset:
        def is_bound(run: Evaluation, b: Value) -> Truth:
            beyond = interval(space, b, None, "oi") if upper else interval(space, None, b, "io")
            cover = beyond.cover() if space.is_linear else None
            if cover is not None and not cover[MAX_EXHAUSTIVE:]:
                # As in ℕ below a number: it is enough that none of a few values is a member.
                return forall_in(run, beyond, lambda run, a: -members(run, a))
            return _is_bound(run, as_subset(space, members), beyond, upper, b)

        return Subset(space, is_bound)

    return compute


def _extreme_of(run: Evaluation, space: SomeSpace, values: Iterable[Value], upper: bool) -> Value:
    if not (listed := list(values)):
        raise UnmetCondition("a maximum or minimum")
    return reduce(partial(space.sup if upper else space.inf, run), listed)


def _extreme_member(upper: bool) -> Callable[..., Value]:
    def compute(run: Evaluation, space: SomeSpace, subset: Subset) -> Value:
        return _extreme_of(run, space, subset.members(run), upper)

    return compute


def _extreme_value(upper: bool) -> Callable[..., Value]:
    def compute(run: Evaluation, space: SomeSpace, _index: None, subset: Subset, f: Map) -> Value:
        return _extreme_of(run, space, (f(run, x) for x in subset.members(run)), upper)

    return compute


MEANINGS.update(
    {
        "SupSet.sSup": _bound_of_set(upper=True),
        "InfSet.sInf": _bound_of_set(upper=False),
        "IsLUB": _is_best_bound(upper=True),
        "IsGLB": _is_best_bound(upper=False),
        "BddAbove": _is_bounded(upper=True),
        "BddBelow": _is_bounded(upper=False),
        "upperBounds": _bounds(upper=True),
        "lowerBounds": _bounds(upper=False),
        "Finset.max'": _extreme_member(upper=True),
        "Finset.min'": _extreme_member(upper=False),
        "Finset.sup'": _extreme_value(upper=True),
        "Finset.inf'": _extreme_value(upper=False),
    }
)


@MEANINGS.of("Finset.sup")
def finite_supremum(
    run: Evaluation, space: SomeSpace, _index: None, subset: Subset, f: Map
) -> Value:
    values = [space.extreme(run, False), *(f(run, x) for x in subset.members(run))]
    return _extreme_of(run, space, values, upper=True)


@MEANINGS.of("IsMinOn")
def is_min_on(
    run: Evaluation, domain: SomeSpace, space: SomeSpace, f: Map, members: Members, a: Value
) -> Truth:
    least = f(run, a)
    return forall_in(
        run, as_subset(domain, members), lambda run, x: space.le(run, least, f(run, x)), "IsMinOn"
    )


@MEANINGS.of("IsMaxOn")
def is_max_on(
    run: Evaluation, domain: SomeSpace, space: SomeSpace, f: Map, members: Members, a: Value
) -> Truth:
    greatest = f(run, a)
    return forall_in(
        run,
        as_subset(domain, members),
        lambda run, x: space.le(run, f(run, x), greatest),
        "IsMaxOn",
    )


def _compared(below: str, above: str) -> Hint:
    def hint(args: tuple[Term, ...], variable: Term) -> Term | None:
        space, a, b = args
        if a == variable:
            return Const(below, (space, b))
        return Const(above, (space, a)) if b == variable else None

    return hint


MEANINGS.hints["LE.le"] = _compared("Set.Iic", "Set.Ici")
MEANINGS.hints["LT.lt"] = _compared("Set.Iio", "Set.Ioi")
