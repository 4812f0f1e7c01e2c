"""Continuity, semicontinuity, and closed and compact sets. A finite type is discrete."""

from collections.abc import Callable

from harness.numeric.core.quantifiers import forall_in
from harness.numeric.core.reals import INFINITY, Number, divide, is_infinite, ratio, to_float
from harness.numeric.core.subsets import Subset, as_subset, universe
from harness.numeric.core.table import meaning, meanings
from harness.numeric.core.trial import Limit, Unsupported, Value, WrongType, now
from harness.numeric.core.truth import (
    ASSUMED,
    FALSE,
    FINITE,
    NEAR,
    TRUE,
    Truth,
    both,
    either,
    every,
    granted,
    truth,
)
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.components import Composite
from harness.numeric.spaces.fields import REAL
from harness.numeric.spaces.integers import require

Jump = Callable[[Space, Value, Value], float]
"""How far a nearby value lies from the value at the point, in the direction that matters."""


def _size(difference: Number) -> float:
    if is_infinite(size := to_float(difference)):
        raise Limit("an overflow in floating point")
    return size


def _rise(space: Space, here: Value, near: Value) -> float:
    if not space.is_number:
        raise Unsupported(f"semicontinuity into {space.name}")
    if is_infinite(here) and not is_infinite(near):
        # Finite values approach an infinity as their reciprocals approach 0.
        return -1 / (1 + abs(to_float(near))) * (1 if here > 0 else -1)
    if is_infinite(near):
        return 0 if is_infinite(here) and near == here else near
    return _size(near - here)


def _distance(space: Space, here: Value, near: Value) -> float:
    return abs(_rise(space, here, near)) if space.is_number else _size(space.dist(here, near))


def _moved(space: Space, x: Value, step: Number, signs: Callable[[], int]) -> Value:
    if isinstance(space, Composite):
        return space.build(lambda i: _moved(space.fibre(i), space.at(x, i), step, signs))
    if space.is_plain:
        return x
    if not space.is_number:
        raise WrongType(f"the topology of {space.name}")
    if is_infinite(x):
        return divide(1 if x > 0 else -1, step)
    return space.absorb(x + signs() * step)


def _at_point(jump: Jump, domain: Space, space: Space, f: Value, within: Value, x: Value) -> Truth:
    """Along a few directions, the jump must shrink with the step."""
    steps = (ratio(1, 2**30), ratio(1, 2**150)) if now.exact else (2.0**-10, 2.0**-18)
    here = f(x)

    def along(pattern: tuple[int, ...]) -> Truth:
        points = [_moved(domain, x, step, iter(pattern * 64).__next__) for step in steps]
        if within(points[1]) < 0:
            return TRUE
        far, near = (jump(space, here, f(y)) for y in points)
        return (
            NEAR if near <= (1e-9 if now.exact else 1e-3) or near < 0.7 * far < INFINITY else -NEAR
        )

    now.doubt("continuity was tested with small steps")
    return every(along, [(1,), (-1,), *([] if domain.is_number else [(1, -1, 0), (0, 0, -1, 1)])])


def _on_set(jump: Jump, domain: Space, space: Space, f: Value, subset: Value) -> Truth:
    if domain.elements is not None or domain.is_plain:
        return granted(FINITE)
    within = as_subset(domain, subset)
    return forall_in(within, lambda x: _at_point(jump, domain, space, f, within, x))


def _register(name: str, jump: Jump) -> None:
    meanings(
        {
            name: lambda domain, space, f: _on_set(jump, domain, space, f, universe(domain)),
            f"{name}On": lambda domain, space, f, s: _on_set(jump, domain, space, f, s),
            f"{name}At": lambda domain, space, f, x: _at_point(
                jump, domain, space, f, universe(domain), x
            ),
        }
    )


_register("Continuous", _distance)
_register("UpperSemicontinuous", _rise)
_register("LowerSemicontinuous", lambda space, here, near: -_rise(space, here, near))


@meaning("IsClosed")
def is_closed(space: Space, subset: Value) -> Truth:
    subset = as_subset(space, subset)
    if space.is_plain or subset.cover() is not None:
        return granted(FINITE) if space.elements is not None else TRUE
    if not subset.is_interval:
        # Numbers cannot tell a set from its closure.
        return granted(ASSUMED)
    return _has_its_ends(subset)


def _has_its_ends(subset: Subset) -> Truth:
    ends = [x for x in (subset.low, subset.high) if x is not None]
    if ends:
        require(subset.space, REAL)
    is_empty = both(-REAL.lt(*ends), -subset(ends[0])) if len(ends) == 2 else FALSE
    return either(every(subset, ends), is_empty)


@meaning("IsCompact")
def is_compact(space: Space, subset: Value) -> Truth:
    subset = as_subset(space, subset)
    if subset.cover() is not None:
        return granted(FINITE)
    if space is not REAL or not subset.is_interval:
        raise Unsupported("whether a set that is not an interval is compact")
    return both(truth(subset.low is not None and subset.high is not None), _has_its_ends(subset))
