"""Suprema and infima: exact on finite sets and intervals, else approached from one side."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import pairwise

from harness.numeric.core.quantifiers import Binder, Offer, over
from harness.numeric.core.reals import INFINITY, approximately, is_infinite, ratio, to_float
from harness.numeric.core.subsets import Subset
from harness.numeric.core.trial import Limit, Value, WrongType, now
from harness.numeric.core.truth import decide, either
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.extended import EREAL

_ZOOMS = 48
_FAR = tuple(2**bits for bits in range(20, 101, 20))


def set_bound(space: Space, subset: Subset, upper: bool, name: str) -> Value:
    """`None` for an empty set, and an infinity for an unbounded one."""
    if not subset.is_interval or subset.cover() is not None or space.is_plain:
        return bound(space, over(subset, lambda x: x, name), upper)
    low = space.least if subset.low is None else subset.low
    high = space.greatest if subset.high is None else subset.high
    if (
        low is not None
        and high is not None
        and not decide(either(space.lt(low, high), subset(low)))
    ):
        return None
    end = high if upper else low
    return end if end is not None else INFINITY if upper else -INFINITY


def bound(space: Space, binder: Binder, upper: bool) -> Value:
    """Of the binder's values where its guard holds. The result is as for `set_bound`."""
    if not space.is_linear:
        raise WrongType(f"a supremum or infimum in {space.name}")
    search = _Search(space, binder, upper)
    region = binder.region()
    if region.cover() is not None:
        return search.best(
            map(search.value, Subset(region.space, region, region.cover()).members())
        )
    name = f"{'⨆' if upper else '⨅'} {binder.site.name}"
    now.remark(f"{name} is tested from {'below' if upper else 'above'} only")
    now.doubt(f"{name} was approached from one side")
    if (offer := binder.offer()) is not None:
        return search.offered(offer)
    if not binder.space.is_number:
        raise WrongType(f"{name} over {binder.space.name}, which needs a model's candidates")
    return search.explore(region)


class _Search:
    def __init__(self, space: Space, binder: Binder, upper: bool) -> None:
        self.binder = binder
        self.direction = 1 if upper else -1
        order = EREAL if space.is_number else space  # An unbounded set gives an infinity.
        self.better: Callable[[Value, Value], Value] = order.sup if upper else order.inf

    def value(self, x: Value) -> Value:
        now.spend()
        return self.binder.body(x) if decide(self.binder.admits(x)) else None

    def best(self, values: Iterable[Value]) -> Value:
        found = [value for value in values if value is not None]
        return reduce(self.better, found) if found else None

    def height(self, value: Value) -> float:
        return -INFINITY if value is None else self.direction * to_float(value)

    def limit(self, values: Sequence[Value]) -> Value:
        """Where the values are heading: to infinity if their steps do not shrink."""
        best = self.best(values)
        if len(values) < 3 or any(v is None or is_infinite(v) for v in values[-5:]):
            return best
        steps = [self.height(b - a) for a, b in pairwise(values[-5:])]
        if all(later >= 0.9 * step > 1e-4 for step, later in pairwise(steps)):
            return self.direction * INFINITY
        first, second = steps[-2:]
        if now.exact or not 0 < second < 0.5 * first:
            return best
        return self.better(best, values[-1] + self.direction * second**2 / (first - second))

    def offered(self, offer: Offer) -> Value:
        limits = [self.limit([self.value(x) for x in approach]) for approach in offer.approaches]
        return self.best([*map(self.value, offer.points), *limits])

    def explore(self, region: Subset) -> Value:
        """Over one number: a grid, a zoom on its best point, and the approach to each end."""
        points = self.grid(region)
        heights = [self.height(self.tolerant(x)) for x in points]
        top = max(range(len(points)), key=heights.__getitem__)
        zoom = self.zoom(
            points[max(top - 1, 0)], points[top], points[min(top + 1, len(points) - 1)]
        )
        ends = [[self.value(x) for x in approach] for approach in _approaches(region)]
        space = region.space
        ends += [[self.value(x)] for x in (space.least, space.greatest) if is_infinite(x)]
        best = self.best(map(self.limit, [zoom, *ends]))
        if best is None:
            raise Limit(f"no sample of {self.binder.site.name} lay in the set")
        if is_infinite(best) or type(best) is int:
            return best
        return approximately(best, 1e-8 * max(1, abs(to_float(best))), "a bound was searched for")

    def tolerant(self, x: Value) -> Value:
        try:
            return self.value(x)
        except Limit:
            return None

    def grid(self, region: Subset) -> list[Value]:
        low, high = (None if is_infinite(x) else x for x in (region.low, region.high))
        space = region.space
        if space.is_plain:
            offsets = [*range(40), *(2**k for k in range(6, 11))]
        else:
            offsets = [ratio(k, 4) for k in range(48)] + [ratio(2**k, 2**24) for k in range(49)]
        anchors = [x for x in (low, high) if x is not None] or [0]
        points = [x + side * offset for x in anchors for side in (1, -1) for offset in offsets]
        if low is not None and high is not None:
            points += [low + (high - low) * ratio(k, 32) for k in range(32)]
        points += [x for x in (*region.marks, *now.pool.get(space, ())) if not is_infinite(x)]
        admitted = {to_float(y): y for x in points if (y := space.admit(x)) is not None}
        return [admitted[place] for place in sorted(admitted)]

    def zoom(self, left: Value, middle: Value, right: Value) -> list[Value]:
        """The best value after each quarter of the halvings."""
        space, best, history = self.binder.space, self.tolerant(middle), []
        for _ in range(_ZOOMS):
            points = [
                left,
                _halfway(space, left, middle),
                middle,
                _halfway(space, middle, right),
                right,
            ]
            values = {2: best, 1: self.tolerant(points[1]), 3: self.tolerant(points[3])}
            top = max(values, key=lambda i: self.height(values[i]))
            (left, middle, right), best = points[top - 1 : top + 2], values[top]
            history.append(best)
        return history[_ZOOMS // 4 - 1 :: _ZOOMS // 4]


def _halfway(space: Space, a: Value, b: Value) -> Value:
    return (a + b) // 2 if space.is_plain else (a + b) * ratio(1, 2)


def _approaches(region: Subset) -> list[list[Value]]:
    """Towards each end of the region, or towards infinity where there is none."""
    space, found = region.space, []
    for side, end in ((-1, region.low), (1, region.high)):
        end = space.least if end is None and side < 0 else end
        if end is None or is_infinite(end):
            found.append([side * size for size in _FAR])
        elif not space.is_plain:
            found.append([end - side * ratio(1, size) for size in _FAR])
    return [points for points in found if all(space.admit(x) is not None for x in points)]
