"""Limits: `Tendsto`, eventually, `limsup` and `liminf`, and the orders of growth."""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from typing import cast

from flint import arb

from harness.numeric.analysis.approaches import ESTIMATED, Course, courses, far_along, unsettled
from harness.numeric.arithmetic.grades import NEAR, TRUE, Truth, both, truth
from harness.numeric.arithmetic.numbers import INFINITY, Number, is_infinite, to_ball
from harness.numeric.certainty.obstacles import Unsupported
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.logic import Predicate, conjoin, decide, every
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.spaces.complexes import COMPLEX, Parts
from harness.numeric.spaces.extended import ENNREAL, EREAL
from harness.numeric.spaces.filters import Filter, Path, filters
from harness.numeric.spaces.finite import PROP
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.reals import NNREAL, REAL
from harness.numeric.spaces.sets import Members
from harness.numeric.terms.syntax import Const, Term

MEANINGS = Meanings()
MEANINGS.update({"Filter": lambda base: filters(base)}, is_type=True)
RealValued = Function[Value, Number]
_COMPLETE = (REAL, NNREAL, ENNREAL, EREAL)
_CLEAR_MISS = 10
"""A limit is not a number only if it misses it by so many times its own error."""
_PERIODS = 24
"""How many neighbours `limsup` reads, to see all the values of a short period twice."""


def towards_end(sign: int) -> Callable[[SomeSpace], Filter]:
    def towards(space: SomeSpace) -> Filter:
        own_end = space.greatest if sign > 0 else space.least
        if not (space.is_number and space.is_infinite) or own_end is not None:
            space.refuse("a limit at infinity")
        return Filter((), [lambda run, size: sign * size], sign * INFINITY, None, space.is_plain)

    return towards


MEANINGS.update({"Filter.atTop": towards_end(1), "Filter.atBot": towards_end(-1)})


@MEANINGS.of("nhds")
def neighbourhoods(run: Evaluation, space: SomeSpace, x: Value) -> Filter:
    if space is PROP or not space.is_number:
        space.dist(run, x, x)  # Only a metric is sure to give the topology that the paths follow.
    if space.is_plain:
        return Filter([x], (), x)

    def path(signs: tuple[int, ...]) -> Path:
        return lambda run, size: space.shifted(
            run, x, cycle([run.arithmetic.divide(sign, size) for sign in signs])
        )

    slanted = [] if space.is_number else [(1, 0, 0), (0, -1, 2)]
    return Filter([x], [path(signs) for signs in [(1,), (-1,), *slanted]], x)


@MEANINGS.of("nhdsWithin")
def neighbourhoods_within(run: Evaluation, space: SomeSpace, x: Value, members: Members) -> Filter:
    points = [x] if decide(run, members(run, x)) else []
    return replace(neighbourhoods(run, space, x), points=points, within=members)


@MEANINGS.of("Filter.Eventually")
def eventually(run: Evaluation, _space: None, holds: Predicate[Value], along: Filter) -> Truth:
    return conjoin(
        run, lambda run: every(run, holds, along.points), lambda run: far_along(run, along, holds)
    )


def _is_at(end: Number | None, goal: Number) -> bool | None:
    """Whether a trend is the goal; `None` if that is not clear."""
    if end is None:
        return None
    if is_infinite(end) or is_infinite(goal):
        return is_infinite(end) and is_infinite(goal) and end == goal
    gap = to_ball(end - goal)
    return True if gap.contains(0) else False if abs(gap.mid()) > _CLEAR_MISS * gap.rad() else None


def _heads_for(run: Evaluation, course: Course, goal: Number) -> bool:
    answers = {_is_at(end, goal) for end in course.trends}
    is_sharp = all(type(end) is arb and end.rad() < 1e-7 for end in course.trends)
    if answers == {True} and is_sharp and course.is_typical:
        return True
    course.require_scale(run)
    if False in answers or (None in answers and not is_infinite(goal) and course.oscillates):
        return False
    if course.is_typical and (answers == {True} or course.makes_for(goal)):
        return True
    raise unsettled()


def _tends_to(run: Evaluation, along: Filter, f: RealValued, goal: Number) -> Truth:
    """Along the paths only."""
    if not along.paths:
        return TRUE
    return NEAR if all(_heads_for(run, c, goal) for c in courses(run, along, f)) else -NEAR


@MEANINGS.of("Filter.Tendsto", remembered=True)
def tends_to(
    run: Evaluation, _domain: None, space: SomeSpace, f: Map, along: Filter, target: Filter
) -> Truth:
    centre, within = target.centre, target.within
    if centre is None:
        raise Unsupported("convergence to this filter")
    is_outside = is_infinite(centre) and centre not in (space.least, space.greatest)

    def is_there(run: Evaluation, x: Value) -> Truth:
        return truth(False) if is_outside else space.eq(run, f(run, x), centre)

    def converges(run: Evaluation) -> Truth:
        if space.is_number:
            return _tends_to(run, along, cast(RealValued, f), cast(Number, centre))
        return _tends_to(run, along, lambda run, x: space.dist(run, f(run, x), centre), 0)

    found = conjoin(run, lambda run: every(run, is_there, along.points), converges)
    if within is None or found < 0:
        return found
    return both(found, eventually(run, None, lambda run, x: within(run, f(run, x)), along))


def _as_value(run: Evaluation, end: Number) -> Number:
    if is_infinite(end):
        return end
    ball = to_ball(end)
    middle = 0 if ball.contains(0) else ball.mid()
    error = float(2 * ball.rad() + 1e-30 * abs(ball))
    return run.arithmetic.estimate(middle, max(error, 1e-300), ESTIMATED)


def _real_limit(run: Evaluation, space: SomeSpace, f: RealValued, along: Filter) -> Number:
    if (course := next(courses(run, along, f), None)) is None:
        raise Unsupported("the limit along a trivial filter")
    ends = [end for end in course.trends if end is not None]
    if not (ends or course.oscillates):
        raise unsettled()
    if not ends or (is_infinite(ends[0]) and ends[0] not in (space.least, space.greatest)):
        return 0
    return _as_value(run, ends[0])


@MEANINGS.of("#limit", remembered=True)
def only_possible_limit(run: Evaluation, space: SomeSpace, f: Map, along: Filter) -> Value:
    """The limit if there is one, and else any value."""
    if along.points:
        return f(run, along.points[0])
    if space is COMPLEX:

        def part(key: int) -> RealValued:
            return lambda run, x: cast(Parts, f(run, x))[key]

        return tuple(_real_limit(run, REAL, part(key), along) for key in (0, 1))
    require(space, *_COMPLETE)
    return _real_limit(run, space, cast(RealValued, f), along)


def _outermost(run: Evaluation, along: Filter, course: Course, sign: int) -> Number:
    """The highest limit of a subsequence, or the lowest."""
    course.require_scale(run)
    ends = [end for end in course.trends if end is not None]
    if any(is_infinite(end) and sign * end > 0 for end in ends):
        return sign * INFINITY
    if len(ends) < len(course.trends) or not course.is_typical:
        raise unsettled()
    best = max(ends, key=lambda end: to_ball(sign * end).mid())
    # Unless the values repeat, those that were not read may lie further out.
    is_periodic = course.is_far and along.is_discrete
    if sum(bool(_is_at(end, best)) for end in ends) < (2 if is_periodic else len(ends)):
        raise unsettled()
    return best


def _limit_of_bounds(sign: int) -> Callable[..., Value]:
    def compute(
        run: Evaluation, space: SomeSpace, _domain: None, f: RealValued, along: Filter
    ) -> Value:
        require(space, *_COMPLETE)
        count = _PERIODS if along.is_discrete else _PERIODS // 4
        ends = [_outermost(run, along, c, sign) for c in courses(run, along, f, count)]
        best: Number = -sign * INFINITY
        for value in (*(_as_value(run, end) for end in ends), *(f(run, x) for x in along.points)):
            best = (EREAL.sup if sign > 0 else EREAL.inf)(run, best, value)
        if not is_infinite(best) or best in (space.least, space.greatest):
            return best
        if space is ENNREAL:
            return 0
        name = "limsup" if sign > 0 else "liminf"
        return run.notes.junk(0, f"in {space.name}, a {name} that would be infinite is 0")

    return compute


MEANINGS.of("Filter.limsup", remembered=True)(_limit_of_bounds(1))
MEANINGS.of("Filter.liminf", remembered=True)(_limit_of_bounds(-1))


def _ratio(top: SomeSpace, bottom: SomeSpace, f: Map, g: Map) -> RealValued:
    """The least `c` with `‖f x‖ ≤ c * ‖g x‖`."""

    def at(run: Evaluation, x: Value) -> Number:
        return ENNREAL.div(run, top.norm(run, f(run, x)), bottom.norm(run, g(run, x)))

    return at


def _is_bounded(run: Evaluation, course: Course) -> bool:
    course.require_scale(run)
    if any(is_infinite(end) for end in course.trends):
        return False
    if course.is_typical and (all(e is not None for e in course.trends) or course.stays_bounded):
        return True
    raise unsettled()


@MEANINGS.of("Asymptotics.IsBigO", remembered=True)
def is_big_o(
    run: Evaluation, _domain: None, top: SomeSpace, bottom: SomeSpace, along: Filter, f: Map, g: Map
) -> Truth:
    ratio = _ratio(top, bottom, f, g)
    return conjoin(
        run,
        lambda run: truth(not any(is_infinite(ratio(run, x)) for x in along.points)),
        lambda run: NEAR if all(_is_bounded(run, c) for c in courses(run, along, ratio)) else -NEAR,
    )


@MEANINGS.of("Asymptotics.IsLittleO", remembered=True)
def is_little_o(
    run: Evaluation, _domain: None, top: SomeSpace, bottom: SomeSpace, along: Filter, f: Map, g: Map
) -> Truth:
    ratio = _ratio(top, bottom, f, g)
    return tends_to(run, None, ENNREAL, ratio, along, Filter(centre=0))


def limit_in(claim: Term) -> tuple[Term, Term, Term] | None:
    """Of a claim that something has a limit: the type, that limit, and a term that computes it."""
    match claim:
        case Const("Filter.Tendsto", (_, space, f, along, Const("nhds", (_, limit)))):
            return space, limit, Const("#limit", (space, f, along), 1)
        case Const("HasSum", (space, index, f, limit, order)):
            return space, limit, Const("tsum", (space, index, f, order), 2)
    return None


def _as_limit(name: str) -> Callable[[tuple[Term, ...], Term], Term | None]:
    def hint(args: tuple[Term, ...], variable: Term) -> Term | None:
        found = limit_in(Const(name, args))
        if found is None or found[1] != variable or found[0] not in ESTIMATED_TYPES:
            return None
        return Const("#singleton", (found[0], found[2]))

    return hint


ESTIMATED_TYPES = tuple(Const(str(space.source)) for space in (*_COMPLETE, COMPLEX))
"""Those in which the value of a limit can be worked out."""
MEANINGS.hints |= {name: _as_limit(name) for name in ("Filter.Tendsto", "HasSum")}
