"""Suprema and infima: exact on finite sets and intervals, else approached from one side."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import pairwise
from typing import TypeAlias, cast

from harness.numeric.arithmetic.grades import either
from harness.numeric.arithmetic.numbers import INFINITY, Number, is_infinite, to_float
from harness.numeric.certainty.notes import Cause, Doubt, Remark
from harness.numeric.certainty.obstacles import Limit, Undecided, WrongType
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import decide
from harness.numeric.core.quantifiers import Binder, Candidates, over
from harness.numeric.core.space import SomeSpace
from harness.numeric.core.subsets import Subset
from harness.numeric.spaces.extended import EREAL
from harness.numeric.spaces.members import UNSEEN, all_members, first_member, is_searchable
from harness.numeric.spaces.outlines import outline
from harness.numeric.spaces.reals import REAL

Found: TypeAlias = Number | None
"""A value of the function, or `None` where its guard fails."""

_ZOOMS = 48
_FAR = tuple(2**bits for bits in range(20, 101, 20))


def set_bound(run: Evaluation, space: SomeSpace, subset: Subset, upper: bool, name: str) -> Value:
    """`None` for an empty set, and an infinity for an unbounded one."""
    is_known = subset.is_interval or subset.cover() is not None
    if space.is_number and not is_known and is_searchable(run, subset):
        with suppress(Undecided):
            return run.notes.accept(run.fork().noted(_bound_by_search, subset, upper))
        if space.is_plain:
            run.notes.add(UNSEEN)
    if (
        not subset.is_interval
        or subset.cover() is not None
        or space.is_plain
        or not space.is_number
    ):
        return bound(run, space, over(subset, lambda run, x: x, name), upper)
    low = space.least if subset.low is None else subset.low
    high = space.greatest if subset.high is None else subset.high
    is_bounded = low is not None and high is not None
    if is_bounded and not decide(run, either(space.lt(run, low, high), subset(run, low))):
        return None
    end = high if upper else low
    return end if end is not None else INFINITY if upper else -INFINITY


def _bound_by_search(run: Evaluation, subset: Subset, upper: bool) -> Value:
    """Of a set of integers or of reals that is given by a property."""
    endless = INFINITY if upper else -INFINITY
    if subset.space is REAL:
        shape = outline(run, subset).closure()
        if shape.between[-1 if upper else 0]:
            return endless
        if not shape.spans:
            run.notes.add(UNSEEN)
        return shape.points[-1 if upper else 0] if shape.points else None
    if (first := first_member(run, subset, upper)) is not None:
        return first
    if (members := all_members(run, subset)) is not None:
        return (max if upper else min)(cast(Sequence[int], members), default=None)
    if subset.high is not None or not (upper and (subset.low, subset.space.least) != (None, None)):
        raise Limit("an infinite set of integers that may be bounded on one side")
    return endless


def bound(run: Evaluation, space: SomeSpace, binder: Binder[Value], upper: bool) -> Value:
    """Of the binder's values where its guard holds. The result is as for `set_bound`."""
    if not space.is_linear:
        raise WrongType(f"a supremum or infimum in {space.name}")
    search = _Search(run, space, cast(Binder[Number], binder), upper)
    region = binder.region(run)
    if (cover := region.cover()) is not None:
        return search.best(map(search.value, Subset(region.space, region, cover).members(run)))
    name = f"{'⨆' if upper else '⨅'} {binder.site.name}"
    run.notes.add(Remark(f"{name} is tested from {'below' if upper else 'above'} only"))
    run.notes.add(Doubt(Cause.BOUND, f"{name} was approached from one side"))
    if (candidates := binder.candidates(run)) is not None:
        return search.among(candidates)
    if not binder.space.is_number:
        raise WrongType(f"{name} over {binder.space.name}, which needs a model's candidates")
    return search.explore(region)


class _Search:
    def __init__(
        self, run: Evaluation, space: SomeSpace, binder: Binder[Number], upper: bool
    ) -> None:
        self.run, self.binder = run, binder
        self.direction = 1 if upper else -1
        order = EREAL if space.is_number else space  # An unbounded set gives an infinity.
        self.better = partial(order.sup if upper else order.inf, run)

    def value(self, x: Value) -> Found:
        run = self.run
        run.spend()
        return self.binder.body(run, x) if decide(run, self.binder.admits(run, x)) else None

    def value_within_limits(self, x: Value) -> Found:
        try:
            return self.value(x)
        except Limit:
            return None

    def best(self, values: Iterable[Found]) -> Found:
        found = [value for value in values if value is not None]
        return reduce(self.better, found) if found else None

    def height(self, value: Found) -> float:
        return -INFINITY if value is None else self.direction * to_float(value)

    def limit(self, values: Sequence[Found]) -> Found:
        """Where the values are heading: to infinity if their steps do not shrink."""
        best = self.best(values)
        last = [value for value in values[-5:] if value is not None and not is_infinite(value)]
        if best is None or len(last) < max(3, len(values[-5:])):
            return best
        steps = [self.height(b - a) for a, b in pairwise(last)]
        if all(later >= 0.9 * step > 1e-4 for step, later in pairwise(steps)):
            return self.direction * INFINITY
        first, second = steps[-2:]
        # An arithmetic that reaches extremes has come close enough without extrapolating.
        if self.run.arithmetic.resolution.reaches_extremes or not 0 < second < 0.5 * first:
            return best
        return self.best([best, last[-1] + self.direction * second**2 / (first - second)])

    def among(self, candidates: Candidates) -> Found:
        limits = [self.limit([self.value(x) for x in path]) for path in candidates.approaches]
        return self.best([*map(self.value, candidates.points), *limits])

    def explore(self, region: Subset) -> Number:
        """Over one number: a grid, a zoom on its best point, and the approach to each end."""
        space, points = region.space, self.grid(region)
        heights = [self.height(self.value_within_limits(x)) for x in points]
        top = max(range(len(points)), key=heights.__getitem__)
        zoom = self.zoom(
            points[max(top - 1, 0)], points[top], points[min(top + 1, len(points) - 1)]
        )
        ends = [[self.value(x) for x in path] for path in self.approaches(region)]
        ends += [[self.value(x)] for x in (space.least, space.greatest) if is_infinite(x)]
        best = self.best(map(self.limit, [zoom, *ends]))
        if best is None:
            raise Limit(f"no sample of {self.binder.site.name} lay in the set")
        if is_infinite(best) or type(best) is int:
            return best
        doubt = Doubt(Cause.BOUND, "a bound was searched for")
        return self.run.arithmetic.estimate(best, 1e-8 * max(1, abs(to_float(best))), doubt)

    def grid(self, region: Subset) -> list[Number]:
        run, space, ratio = self.run, region.space, self.run.arithmetic.ratio
        low, high = (None if is_infinite(x) else cast(Found, x) for x in (region.low, region.high))
        offsets: list[Number] = [*range(40), *(2**k for k in range(6, 11))]
        if not space.is_plain:
            offsets = [ratio(k, 4) for k in range(48)] + [ratio(2**k, 2**24) for k in range(49)]
        anchors = [x for x in (low, high) if x is not None] or [0]
        points = [x + side * offset for x in anchors for side in (1, -1) for offset in offsets]
        if low is not None and high is not None:
            points += [low + (high - low) * ratio(k, 32) for k in range(32)]
        points += [
            cast(Number, x) for x in (*region.marks, *space.pooled(run)) if not is_infinite(x)
        ]
        admitted = {to_float(y): y for x in points if (y := space.exactly(run, x)) is not None}
        if not admitted:
            raise Limit(f"no sample of {self.binder.site.name} lay in the set")
        return [admitted[place] for place in sorted(admitted)]

    def zoom(self, left: Number, middle: Number, right: Number) -> list[Found]:
        """The best value after each quarter of the halvings."""
        best, history = self.value_within_limits(middle), []
        for _ in range(_ZOOMS):
            points = [left, self.halfway(left, middle), middle, self.halfway(middle, right), right]
            values = {2: best} | {i: self.value_within_limits(points[i]) for i in (1, 3)}
            top = max(values, key=lambda i: self.height(values[i]))
            (left, middle, right), best = points[top - 1 : top + 2], values[top]
            history.append(best)
        return history[_ZOOMS // 4 - 1 :: _ZOOMS // 4]

    def halfway(self, a: Number, b: Number) -> Number:
        if self.binder.space.is_plain:
            return cast(int, a + b) // 2
        return (a + b) * self.run.arithmetic.ratio(1, 2)

    def approaches(self, region: Subset) -> list[list[Number]]:
        """Towards each end of the region, or towards infinity where there is none."""
        space, ratio = region.space, self.run.arithmetic.ratio
        found: list[list[Number]] = []
        for side, own_end in ((-1, region.low), (1, region.high)):
            end = cast(Found, space.least if own_end is None and side < 0 else own_end)
            if end is None or is_infinite(end):
                found.append([side * size for size in _FAR])
            elif not space.is_plain:
                found.append([end - side * ratio(1, size) for size in _FAR])
        return [path for path in found if all(space.exactly(self.run, x) is not None for x in path)]
