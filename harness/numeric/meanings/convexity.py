"""Convex sets and functions, over ℝ or ℚ."""

from collections.abc import Callable, Iterator
from itertools import islice

from harness.numeric.core.quantifiers import Binder, Site
from harness.numeric.core.reals import Number, divide, ratio, to_float
from harness.numeric.core.subsets import Subset, as_subset
from harness.numeric.core.table import meaning
from harness.numeric.core.trial import Limit, Value, now
from harness.numeric.core.truth import SAMPLED, SOME, TRUE, Truth, both, conjoin, every
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.fields import RAT, REAL
from harness.numeric.spaces.integers import require

POINTS = 12
Chord = tuple[Value, Value, Value, Number]
"""Two distinct points, a point strictly between them, and the weight of the second in it."""


def _points(subset: Subset, name: str) -> list[Value]:
    count = POINTS * now.effort
    offer = Binder(subset.space, subset, Site(name)).offer()
    stream = subset.cover() or offer or islice(subset.samples(), 4 * count)
    found = list(islice((x for x in stream if subset(x) > 0), count))
    if len(found) < 2 and subset.cover() is None and not subset.is_interval:
        raise Limit(f"no two samples lay in the set of {name}")
    return found


def _chords(subset: Subset, name: str) -> Iterator[Chord]:
    now.remark(SOME)
    space, points = subset.space, _points(subset, name)
    if space.is_number:
        # Neighbours on a line show each kink that lies among them.
        line = sorted({to_float(x): x for x in points}.values(), key=to_float)
        for x, z, y in zip(line, line[1:], line[2:], strict=False):
            if space.lt(x, z) == space.lt(z, y) == TRUE:
                yield x, y, z, divide(z - x, y - x)
    for x, y in zip(points, points[1:] if not space.is_number else points[1:4], strict=False):
        if space.eq(x, y) < 0:
            t = ratio(now.rng.choice((1, 4, 4, 6)), 8)
            yield x, y, space.add(space.smul(1 - t, x), space.smul(t, y)), t


@meaning("Convex")
def is_convex(scalars: Space, space: Space, subset: Value) -> Truth:
    require(scalars, REAL, RAT)
    subset = as_subset(space, subset)
    if subset.is_interval:
        return TRUE
    return both(SAMPLED, every(lambda chord: subset(chord[2]), _chords(subset, "Convex")))


def _curvature(name: str, compare: str, is_convex_side: bool) -> Callable[..., Truth]:
    def check(scalars: Space, domain: Space, space: Space, subset: Value, f: Value) -> Truth:
        def holds(chord: Chord) -> Truth:
            x, y, z, t = chord
            sides = [f(z), space.add(space.smul(1 - t, f(x)), space.smul(t, f(y)))]
            return getattr(space, compare)(*(sides if is_convex_side else sides[::-1]))

        chords = _chords(as_subset(domain, subset), name)
        return conjoin(
            lambda: is_convex(scalars, domain, subset), lambda: both(SAMPLED, every(holds, chords))
        )

    return check


for _name, _compare, _side in (
    ("ConvexOn", "le", True),
    ("ConcaveOn", "le", False),
    ("StrictConvexOn", "lt", True),
    ("StrictConcaveOn", "lt", False),
):
    meaning(_name)(_curvature(_name, _compare, _side))
