"""Sets and finite sets."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from itertools import product as cartesian
from typing import cast

from harness.numeric.analysis.minima import Minimum, has_minima
from harness.numeric.arithmetic.grades import (
    FALSE,
    NEAR,
    SAMPLED,
    TRUE,
    UNKNOWN,
    Truth,
    both,
    either,
    truth,
)
from harness.numeric.arithmetic.numbers import Number, to_float
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import Predicate, conjoin, some
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.quantifiers import Binder, exists, forall, over
from harness.numeric.core.space import SomeSpace
from harness.numeric.core.subsets import (
    Subset,
    as_subset,
    finite,
    interval,
    of_distinct,
    restricted,
    universe,
)
from harness.numeric.spaces.adjoined import ENAT
from harness.numeric.spaces.integers import NAT
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.members import all_members, as_finite
from harness.numeric.spaces.products import Pair, product
from harness.numeric.spaces.reals import REAL
from harness.numeric.spaces.sets import Members, Sets, sets
from harness.numeric.terms.syntax import Const, Term

MEANINGS = Meanings()
MEANINGS.operation("HasSubset.Subset", 2, lambda space: space.is_subset)
MEANINGS.operation("HasSSubset.SSubset", 2, lambda space: _sets(space).lt)
MEANINGS.operation("SDiff.sdiff", 2, lambda space: space.sdiff)
MEANINGS.operation("Compl.compl", 1, lambda space: space.compl)


def _sets(container: SomeSpace) -> Sets:
    return container if isinstance(container, Sets) else container.refuse("this operation on sets")


@MEANINGS.of("#members")
def members_of(run: Evaluation, container: SomeSpace, collection: Value) -> Subset:
    return container.members(run, collection)


@MEANINGS.of("Membership.mem")
def is_member(
    run: Evaluation, _element: None, container: SomeSpace, collection: Value, x: Value
) -> Truth:
    return container.contains(run, collection, x)


@MEANINGS.of("SetLike.coe")
def as_set(container: SomeSpace, _element: None, members: Members) -> Subset:
    return _sets(container).of(members)


@MEANINGS.of("Set.ofPred", binder=(1, 0))
def set_of(run: Evaluation, _space: None, binder: Binder[Truth]) -> Subset:
    return restricted(run, binder.region(run), binder.body)


@MEANINGS.of("#singleton")
def only(space: SomeSpace, x: Value) -> Subset:
    return of_distinct(space, [x])


@MEANINGS.of("Singleton.singleton")
def singleton(space: SomeSpace, container: SomeSpace, x: Value) -> Subset:
    return only(_sets(container).base, x)


@MEANINGS.of("EmptyCollection.emptyCollection")
def empty(run: Evaluation, container: SomeSpace) -> Value:
    return container.empty(run)


@MEANINGS.of("Insert.insert")
def insert(
    run: Evaluation, space: SomeSpace, container: SomeSpace, x: Value, members: Members
) -> Subset:
    return _sets(container).sup(run, only(space, x), members)


@MEANINGS.of("Set.image", binder=(2, 0))
def image(
    run: Evaluation, domain: SomeSpace, space: SomeSpace, f: Binder[Value], members: Members
) -> Subset:
    source = as_subset(domain, members)
    if source.cover() is not None:
        return finite(run, space, [f.body(run, x) for x in source.members(run)])
    binder = over(source, f.body, f.site.name)
    if source.image is None:
        binder = replace(binder, site=f.site, values=f.values)

    def member(run: Evaluation, y: Value) -> Truth:
        hit = binder.with_body(lambda run, x: space.eq(run, binder.body(run, x), y))
        if space.is_number and space.greatest is None:
            hit.residual = lambda run, x: cast(Number, binder.body(run, x)) - y
        found = exists(run, hit)
        if space is REAL and has_minima(run, binder) and found in (-SAMPLED, UNKNOWN):
            with suppress(Limit):
                return either(found, _comes_to(run, cast(Binder[Number], binder), cast(Number, y)))
        return found

    return Subset(space, member, image=binder)


def _comes_to(run: Evaluation, f: Binder[Number], y: Number) -> Truth:
    """Whether descent finds the value. It does at an extremum, which sampling misses."""
    miss = f.with_body(lambda run, x: abs(f.body(run, x) - y))
    lowest = Minimum(run, miss)
    if lowest.level > 1e-14 * max(1, abs(to_float(y))):
        return FALSE
    if lowest.is_inside:
        return NEAR
    return some(
        run,
        lambda run, x: both(f.admits(run, x), REAL.eq(run, f.body(run, x), y)),
        lowest.guesses(),
    )


@MEANINGS.of("Set.range", binder=(2, 1))
def range_of(run: Evaluation, space: SomeSpace, _index: None, f: Binder[Value]) -> Subset:
    return image(run, f.space, space, f, universe(f.space))


@MEANINGS.of("Set.iUnion", binder=(2, 1))
def union_of(space: SomeSpace, _index: None, f: Binder[Members]) -> Subset:
    return Subset(
        space, lambda run, x: exists(run, f.with_body(lambda run, i: f.body(run, i)(run, x)))
    )


@MEANINGS.of("Set.iInter", binder=(2, 1))
def intersection_of(space: SomeSpace, _index: None, f: Binder[Members]) -> Subset:
    return Subset(
        space, lambda run, x: forall(run, f.with_body(lambda run, i: f.body(run, i)(run, x)))
    )


@MEANINGS.of("SProd.sprod")
def pairs(
    run: Evaluation, left: SomeSpace, right: SomeSpace, _result: None, a: Members, b: Members
) -> Subset:
    first, second = _sets(left).of(a), _sets(right).of(b)
    space = product(_sets(left).base, _sets(right).base)

    def member(run: Evaluation, pair: Value) -> Truth:
        x, y = cast(Pair, pair)
        return conjoin(run, lambda run: a(run, x), lambda run: b(run, y))

    if first.cover() is None or second.cover() is None:
        return Subset(space, member)
    xs, ys = first.members(run), second.members(run)
    run.spend(len(xs) * len(ys))
    return Subset(space, member, list(cartesian(xs, ys)))


@MEANINGS.of("Set.Nonempty Finset.Nonempty")
def is_nonempty(run: Evaluation, space: SomeSpace, members: Members) -> Truth:
    return exists(run, over(as_subset(space, members), lambda run, _: TRUE, "x"))


@MEANINGS.of("Set.Finite", remembered=True)
def is_finite(run: Evaluation, space: SomeSpace, members: Members) -> Truth:
    subset = as_subset(space, members)
    if subset.cover() is not None:
        return TRUE
    if subset.is_interval and subset.low is None and space.is_number and space.least is None:
        return FALSE
    return truth(all_members(run, subset) is not None)


@MEANINGS.of("Set.toFinset Set.Finite.toFinset", remembered=True)
def as_finite_set(run: Evaluation, space: SomeSpace, members: Members) -> Subset:
    return as_finite(run, as_subset(space, members))


@MEANINGS.of("Finset.filter")
def filtered(run: Evaluation, space: SomeSpace, keep: Predicate[Value], subset: Subset) -> Subset:
    return restricted(run, subset, keep)


@MEANINGS.of("Finset.erase")
def erased(run: Evaluation, space: SomeSpace, subset: Subset, x: Value) -> Subset:
    return restricted(run, subset, lambda run, y: -space.eq(run, x, y))


@MEANINGS.of("Finset.image")
def finite_image(
    run: Evaluation, _domain: None, space: SomeSpace, f: Map, subset: Subset
) -> Subset:
    return finite(run, space, [f(run, x) for x in subset.members(run)])


@MEANINGS.of("Finset.card")
def size_of_set(run: Evaluation, _space: None, subset: Subset) -> int:
    return len(subset.members(run))


@MEANINGS.of("Set.ncard", remembered=True)
def size_if_finite(run: Evaluation, space: SomeSpace, members: Members) -> int:
    found = all_members(run, as_subset(space, members))
    return run.notes.junk(0, "`ncard` of an infinite set is 0") if found is None else len(found)


@MEANINGS.of("Set.encard", remembered=True)
def extended_size(run: Evaluation, space: SomeSpace, members: Members) -> Value:
    found = all_members(run, as_subset(space, members))
    return ENAT.greatest if found is None else ENAT.literal(run, len(found))


@MEANINGS.of("Finset.powerset")
def powerset(run: Evaluation, space: SomeSpace, subset: Subset) -> Subset:
    members, parts = subset.members(run), sets(space, True)
    run.spend(2 ** len(members))
    chosen = (part for size in range(len(members) + 1) for part in combinations(members, size))
    return Subset(
        parts,
        lambda run, part: parts.le(run, cast(Members, part), subset),
        [of_distinct(space, part) for part in chosen],
    )


@MEANINGS.of("Fintype.card")
def size_of_type(space: SomeSpace) -> int:
    return len(space.listed())


def _interval(ends: str) -> Callable[..., Subset]:
    if ends[0] == "i":
        return lambda space, high: interval(space, None, high, ends)
    if ends[1] == "i":
        return lambda space, low: interval(space, low, None, ends)
    return lambda space, low, high: interval(space, low, high, ends)


_ENDS = ("cc", "co", "oc", "oo", "ci", "oi", "ic", "io")
MEANINGS.update({f"Set.I{ends} Finset.I{ends}": _interval(ends) for ends in _ENDS})
MEANINGS.update(
    {"Set.univ Finset.univ": universe, "Finset.range": lambda n: interval(NAT, 0, n, "co")}
)


def _member_of(args: tuple[Term, ...], variable: Term) -> Term | None:
    _, container, collection, x = args
    return Const("#members", (container, collection)) if x == variable else None


MEANINGS.hints["Membership.mem"] = _member_of
