"""Continuity, semicontinuity, and closed, open and compact sets. A finite type is discrete."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from typing import cast

from harness.numeric.arithmetic.grades import FALSE, NEAR, SAMPLED, TRUE, Truth, both, either, truth
from harness.numeric.arithmetic.numbers import INFINITY, Number, is_infinite, overflow, to_float
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.certainty.obstacles import Unsettled, Unsupported
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import assumed, every, true_if_finite
from harness.numeric.core.meaning import Implementation, Meanings
from harness.numeric.core.quantifiers import Binder, forall_in
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.core.subsets import Subset, as_subset, universe
from harness.numeric.meanings.filters import (
    neighbourhoods,
    only_possible_limit,
    tends_to,
    towards_end,
)
from harness.numeric.spaces.adjoined import Adjoined
from harness.numeric.spaces.extended import EREAL
from harness.numeric.spaces.filters import Filter
from harness.numeric.spaces.finite import PROP
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.outlines import Outline, outline
from harness.numeric.spaces.reals import REAL
from harness.numeric.spaces.sets import Members

MEANINGS = Meanings()
Jump = Callable[[Evaluation, SomeSpace, Value, Value], float]
"""How far a nearby value lies from the value at the point, in the direction that matters."""

_PROBES = 40
_SMALL_STEPS = Doubt(Cause.CONTINUITY, "continuity was tested with small steps")


def _size(difference: Number) -> float:
    if is_infinite(size := to_float(difference)):
        raise overflow()
    return size


def _rise(run: Evaluation, space: SomeSpace, at_point: Value, nearby: Value) -> float:
    if not space.is_number:
        raise Unsupported(f"semicontinuity into {space.name}")
    here, near = cast(Number, at_point), cast(Number, nearby)
    if is_infinite(here) and not is_infinite(near):
        # Finite values approach an infinity as their reciprocals approach 0.
        return -1 / (1 + abs(to_float(near))) * (1 if here > 0 else -1)
    if is_infinite(near):
        return 0 if is_infinite(here) and near == here else float(near)
    return _size(near - here)


def _fall(run: Evaluation, space: SomeSpace, here: Value, near: Value) -> float:
    return -_rise(run, space, here, near)


def _distance(run: Evaluation, space: SomeSpace, here: Value, near: Value) -> float:
    return (
        abs(_rise(run, space, here, near))
        if space.is_number
        else _size(space.dist(run, here, near))
    )


def _at_point(
    run: Evaluation,
    jump: Jump,
    domain: SomeSpace,
    space: SomeSpace,
    f: Map,
    within: Subset,
    x: Value,
) -> Truth:
    """Along a few directions, the jump must shrink with the step."""
    resolution = run.arithmetic.resolution
    steps = [run.arithmetic.convert(step) for step in resolution.continuity_steps]
    here = f(run, x)

    def along(run: Evaluation, signs: tuple[int, ...]) -> Truth:
        points = [domain.shifted(run, x, cycle([sign * step for sign in signs])) for step in steps]
        if within(run, points[1]) < 0:
            return TRUE
        far, near = (jump(run, space, here, f(run, y)) for y in points)
        shrinks = near <= resolution.continuity_tolerance or near < 0.7 * far < INFINITY
        return NEAR if shrinks else -NEAR

    run.notes.add(_SMALL_STEPS)
    return every(
        run, along, [(1,), (-1,), *([] if domain.is_number else [(1, -1, 0), (0, 0, -1, 1)])]
    )


def _is_discrete(space: SomeSpace) -> bool:
    if isinstance(space, Adjoined):
        space.refuse("the topology")
    return space.is_plain or (space.elements is not None and space is not PROP)


def _continuity(name: str, jump: Jump) -> dict[str, Implementation]:
    """The meanings of a kind of continuity: everywhere, on a set, and at a point."""

    def on_set(
        run: Evaluation, domain: SomeSpace, space: SomeSpace, f: Map, members: Members
    ) -> Truth:
        if _is_discrete(domain):
            return true_if_finite(run)
        within = as_subset(domain, members)
        return forall_in(
            run, within, lambda run, x: _at_point(run, jump, domain, space, f, within, x)
        )

    def everywhere(run: Evaluation, domain: SomeSpace, space: SomeSpace, f: Map) -> Truth:
        return on_set(run, domain, space, f, universe(domain))

    def at_point(run: Evaluation, domain: SomeSpace, space: SomeSpace, f: Map, x: Value) -> Truth:
        return _at_point(run, jump, domain, space, f, universe(domain), x)

    return {name: everywhere, f"{name}On": on_set, f"{name}At": at_point}


MEANINGS.update(_continuity("Continuous", _distance))
MEANINGS.update(_continuity("UpperSemicontinuous", _rise))
MEANINGS.update(_continuity("LowerSemicontinuous", _fall))


@MEANINGS.of("IsClosed")
def is_closed(run: Evaluation, space: SomeSpace, members: Members) -> Truth:
    subset = as_subset(space, members)
    if space is PROP:
        space.refuse("the topology")
    if _is_discrete(space) or subset.cover() is not None:
        return true_if_finite(run) if space.elements is not None else TRUE
    if subset.is_interval:
        return _has_its_ends(run, subset)
    if space is REAL:
        with suppress(Unsupported):
            return run.notes.accept(run.fork().noted(_is_closed_on_line, subset))
    # Numbers cannot tell any other set from its closure.
    return assumed(run)


def _is_closed_on_line(run: Evaluation, subset: Subset) -> Truth:
    if subset.image is not None:
        return _has_closed_image(run, subset.image, subset)
    return truth(outline(run, subset).is_closed)


def _continuous_source(run: Evaluation, f: Binder[Value]) -> Subset:
    """The interval whose image this is, if the function is continuous on it."""
    regions = f.regions(run) if f.regions and f.space is REAL else ()
    if len(regions) != 1 or not regions[0].is_interval:
        raise Unsupported("the shape of an image of anything but an interval")
    source = regions[0]
    if (
        not forall_in(
            run, source, lambda run, x: _at_point(run, _distance, REAL, REAL, f.body, source, x)
        )
        > 0
    ):
        raise Unsettled("the shape of an image under a function that jumps")
    return source


def _has_closed_image(run: Evaluation, f: Binder[Value], image: Subset) -> Truth:
    """Only the limits at the ends that the source lacks can be missing."""
    source = _continuous_source(run, f)
    inside = [x for x in islice(source.samples(run), _PROBES) if source(run, x) == TRUE]
    values = [cast(Number, f.body(run, x)) for x in inside]
    for end, sign in ((source.low, -1), (source.high, 1)):
        if end is not None and source(run, end) > 0:
            continue
        along = towards_end(sign)(REAL) if end is None else neighbourhoods(run, REAL, end)
        along = replace(along, points=(), within=source)
        y = cast(Number, only_possible_limit(run, EREAL, f.body, along))
        if is_infinite(y) or tends_to(run, None, REAL, f.body, along, Filter(centre=y)) < 0:
            continue
        is_bound = all(value > y for value in values) or all(value < y for value in values)
        if values and is_bound and image(run, y) < 0:
            return -NEAR
    return SAMPLED


def _shape(run: Evaluation, space: SomeSpace, members: Members) -> Outline:
    require(space, REAL)
    return outline(run, as_subset(space, members))


@MEANINGS.of("IsOpen")
def is_open(run: Evaluation, space: SomeSpace, members: Members) -> Truth:
    if space is not PROP and _is_discrete(space):
        return is_closed(run, space, members)
    return truth(_shape(run, space, members).complement().is_closed)


@MEANINGS.of("closure", remembered=True)
def closure(run: Evaluation, space: SomeSpace, members: Members) -> Subset:
    return _shape(run, space, members).closure().subset(run)


@MEANINGS.of("interior", remembered=True)
def interior(run: Evaluation, space: SomeSpace, members: Members) -> Subset:
    return _shape(run, space, members).complement().closure().complement().subset(run)


def _has_its_ends(run: Evaluation, subset: Subset) -> Truth:
    ends = [x for x in (subset.low, subset.high) if x is not None]
    if ends:
        require(subset.space, REAL)
    is_empty: Truth = FALSE
    if len(ends) == 2:
        is_empty = both(-subset.space.lt(run, *ends), -subset(run, ends[0]))
    return either(every(run, subset, ends), is_empty)


@MEANINGS.of("IsCompact")
def is_compact(run: Evaluation, space: SomeSpace, members: Members) -> Truth:
    subset = as_subset(space, members)
    if subset.cover() is not None:
        return true_if_finite(run)
    if space is not REAL:
        raise Unsupported(f"whether a subset of {space.name} is compact")
    if subset.image is not None:
        if not is_compact(run, REAL, _continuous_source(run, subset.image)) > 0:
            raise Unsettled("whether the image of a set that is not compact is compact")
        return SAMPLED
    if not subset.is_interval:
        shape = outline(run, subset)
        return truth(shape.is_bounded and shape.is_closed)
    return both(
        truth(subset.low is not None and subset.high is not None), _has_its_ends(run, subset)
    )
