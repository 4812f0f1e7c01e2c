"""Convex sets and functions, over ℝ or ℚ."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple, cast

from harness.numeric.arithmetic.grades import SAMPLED, TRUE, UNKNOWN, Truth, both, is_certain
from harness.numeric.arithmetic.numbers import Number, to_float
from harness.numeric.certainty.notes import ONLY_SAMPLED
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.logic import conjoin, decide, every
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.quantifiers import Binder, Site
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.core.subsets import Subset, as_subset
from harness.numeric.spaces.reals import RAT, REAL
from harness.numeric.spaces.sets import Members

MEANINGS = Meanings()
POINTS = 12


class Chord(NamedTuple):
    """Two distinct points, and one strictly between them."""

    first: Value
    second: Value
    between: Value
    weight: Number
    """Of the second point."""


def _mixture(run: Evaluation, space: SomeSpace, a: Value, b: Value, weight: Number) -> Value:
    return space.add(run, space.smul(run, 1 - weight, a), space.smul(run, weight, b))


def _points(run: Evaluation, subset: Subset, name: str) -> list[Value]:
    """Some members. One that is not sure to belong leaves a doubt."""
    count = POINTS * run.effort
    offered = Binder(subset.space, subset, Site(name)).candidates(run)
    stream = subset.cover() or offered or islice(subset.samples(run), 4 * count)
    graded = ((x, subset(run, x)) for x in stream)
    found = list(
        islice((x for x, grade in graded if grade > UNKNOWN and decide(run, grade)), count)
    )
    if len(found) < 2 and subset.cover() is None and not subset.is_interval:
        raise Limit(f"no two samples lay in the set of {name}")
    return found


def _chords(run: Evaluation, scalars: SomeSpace, subset: Subset, name: str) -> Iterator[Chord]:
    run.notes.add(ONLY_SAMPLED)
    space, points = subset.space, _points(run, subset, name)
    if space is scalars:
        # Neighbours on a line show each kink that lies among them.
        line = sorted({to_float(x): x for x in cast(list[Number], points)}.values(), key=to_float)
        for x, z, y in zip(line, line[1:], line[2:], strict=False):
            if is_certain(both(space.lt(run, x, z), space.lt(run, z, y))):
                yield Chord(x, y, z, run.arithmetic.divide(z - x, y - x))
    for a, b in zip(points, points[1:4] if space is scalars else points[1:], strict=False):
        if is_certain(-space.eq(run, a, b)):
            weight = run.arithmetic.ratio(run.rng.choice((1, 4, 4, 6)), 8)
            yield Chord(a, b, _mixture(run, space, a, b, weight), weight)


@MEANINGS.of("Convex")
def is_convex(run: Evaluation, scalars: SomeSpace, space: SomeSpace, members: Members) -> Truth:
    require(scalars, REAL, RAT)
    subset = as_subset(space, members)
    if subset.is_interval:
        return TRUE
    chords = _chords(run, scalars, subset, "Convex")
    return both(SAMPLED, every(run, lambda run, chord: subset(run, chord.between), chords))


def _curvature(name: str, is_strict: bool, is_below_chords: bool) -> Callable[..., Truth]:
    def check(
        run: Evaluation,
        scalars: SomeSpace,
        domain: SomeSpace,
        space: SomeSpace,
        members: Members,
        f: Function[Value, Value],
    ) -> Truth:
        def holds(run: Evaluation, chord: Chord) -> Truth:
            on_chord = _mixture(run, space, f(run, chord.first), f(run, chord.second), chord.weight)
            sides = [f(run, chord.between), on_chord]
            return (space.lt if is_strict else space.le)(
                run, *(sides if is_below_chords else sides[::-1])
            )

        def on_chords(run: Evaluation) -> Truth:
            chords = _chords(run, scalars, as_subset(domain, members), name)
            return both(SAMPLED, every(run, holds, chords))

        require(scalars, REAL, RAT)
        return conjoin(run, lambda run: is_convex(run, scalars, domain, members), on_chords)

    return check


MEANINGS.update(
    {
        "ConvexOn": _curvature("ConvexOn", is_strict=False, is_below_chords=True),
        "ConcaveOn": _curvature("ConcaveOn", is_strict=False, is_below_chords=False),
        "StrictConvexOn": _curvature("StrictConvexOn", is_strict=True, is_below_chords=True),
        "StrictConcaveOn": _curvature("StrictConcaveOn", is_strict=True, is_below_chords=False),
    }
)
