"""Reads a function further and further along a filter.

A formula is read at 2⁴, 2⁸, 2¹⁶ and so on, far past any scale of the statement's own. What costs
more as it goes, such as a partial sum, is read at 6, 12, 24 and so on, while the budget lasts.
Each of these rungs has a few neighbours, which show whether the function oscillates.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Generic, TypeVar

from flint import arb

from harness.numeric.analysis.trends import MIN_VALUES, trend
from harness.numeric.arithmetic.grades import FALSE, NEAR, SAMPLED, TRUE, UNKNOWN, Truth
from harness.numeric.arithmetic.numbers import Number, is_infinite, to_ball
from harness.numeric.certainty.notes import Cause, Doubt, Remark
from harness.numeric.certainty.obstacles import Imprecise, Limit, Unsettled, Unsupported
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.logic import Predicate
from harness.numeric.core.subsets import Subset
from harness.numeric.spaces.filters import Filter, Path
from harness.numeric.spaces.scope import has_numbers_above

T = TypeVar("T")
ESTIMATED = Doubt(Cause.LIMIT, "a limit was estimated from finitely many values")
_REMARK = Remark("a limit was estimated")

STEPS = 40_000
STEPS_UNDER_A_QUANTIFIER = 5000
_FEWEST_STEPS = 600
_STEPS_OF_A_READING = 8
_FAR: tuple[int, ...] = tuple(2**2**k for k in range(2, 10))
_FARTHER = (*_FAR, 2**2048, 2**8192)
_NEAR_RUNGS = 12
_NEIGHBOURS = 6
_STRAY_PRIME, _STRAY_SHARES = 1009, (211, 389, 557, 613, 769, 941)
_MAX_HEIGHT = 10_000
_MAX_HEIGHT_FOR_A_CLAIM = 16


def unsettled() -> Unsettled:
    return Unsettled("a limit that settles too slowly")


@dataclass(frozen=True)
class Readings(Generic[T]):
    """A function along one path."""

    rungs: list[list[T]]
    """For each rung, the values at it and at its neighbours."""
    reach: int
    """The last rung."""

    @property
    def is_far(self) -> bool:
        return self.reach >= _FAR[MIN_VALUES - 1]

    def require_scale(self, run: Evaluation, most: int = _MAX_HEIGHT) -> None:
        """Raise `Unsettled` if a variable is so extreme that its effect may lie out of reach."""
        if has_numbers_above(run, most if self.is_far else round(self.reach ** (1 / 3))):
            raise Unsettled("a limit at numbers that are too large or too fine")


@dataclass(frozen=True)
class Course(Readings[arb]):
    """A real function along one path."""

    strays: Sequence[arb | None] = ()
    """Its values at unremarkable numbers between the last two rungs."""

    @property
    def is_typical(self) -> bool:
        """Whether the rungs, which are very round numbers, show all that the function does."""
        seen = [x.mid() for rung in self.rungs[-2:] for x in rung]
        low, high = min(seen), max(seen)
        if not (low.is_finite() and high.is_finite()):
            return True
        slack = high - low + 1e-7 * (1 + abs(high))
        return not any(x is None or x < low - slack or x > high + slack for x in self.strays)

    @cached_property
    def trends(self) -> list[Number | None]:
        """Those of the rungs, of their first neighbours, and so on. Each is a subsequence's."""
        return [trend(strand) for strand in zip(*self.rungs, strict=True)]

    @property
    def oscillates(self) -> bool:
        """Whether neighbours stay as far apart as they began."""
        spreads = [max(x.mid() for x in rung) - min(x.mid() for x in rung) for rung in self.rungs]
        noise = 1000 * max(x.rad() for rung in self.rungs[-2:] for x in rung)
        least = 0.7 * max(spreads[1:3])
        return self.is_far and all(spread > least and spread > noise for spread in spreads[-2:])

    @property
    def stays_bounded(self) -> bool:
        """Whether the late values are no larger than the early ones, give or take."""
        sizes = [max(x.abs_upper() for x in rung) for rung in self.rungs]
        late, early = max(sizes[-3:]), max(sizes[:-3])
        return late.is_finite() and late <= 1.1 * early

    def makes_for(self, goal: Number) -> bool:
        """Whether even the worst neighbour keeps nearing the goal, though with no clear trend."""
        if not is_infinite(goal):
            ball = to_ball(goal)
            gaps = [max(abs(x - ball).mid() for x in rung) for rung in self.rungs[-MIN_VALUES:]]
            return self.is_far and all(later < 0.7 * gap for gap, later in pairwise(gaps))
        sign = 1 if goal > 0 else -1
        lows = [min((sign * x).mid() for x in rung) for rung in self.rungs[-MIN_VALUES:]]
        steps = [b - a for a, b in pairwise(lows)]
        return all(step > 0 for step in steps) and min(steps[2:]) > max(steps[:2])


class _Climber(Generic[T]):
    """Reads in forks, whose notes are dropped: the doubt on the limit stands for them all."""

    def __init__(self, run: Evaluation, along: Filter, path: Path, f: Function[Value, T]) -> None:
        self.run, self.along, self.path, self.f = run, along, path, f
        left = run.deadline - run.meter.spent
        share = min(STEPS * min(run.effort, 2) // len(along.paths), left // 2)
        if run.quantifier_depth:
            share = min(STEPS_UNDER_A_QUANTIFIER, left // 8)
        if share < _FEWEST_STEPS:
            raise Unsettled("the limit on the steps of one evaluation")
        self.deadline = run.meter.spent + share

    def neighbours(self, count: int) -> list[Number]:
        """Off the integers, they are not a whole period of any simple function apart."""
        if self.along.is_discrete:
            return list(range(count))
        return [self.run.arithmetic.ratio(29 * k, 23) for k in range(count)]

    def read(self, run: Evaluation, size: Number) -> T | None:
        run.spend(_STEPS_OF_A_READING)
        x, within = self.path(run, size), self.along.within
        return self.f(run, x) if within is None or within(run, x) == TRUE else None

    def rung(self, sizes: Sequence[Number], steps: int, *, is_far: bool) -> list[T | None]:
        """Far out, an estimate or a tie cannot be trusted at all."""
        run = self.run.fork(steps=min(steps, self.deadline - self.run.meter.spent))
        found = [run.noted(Evaluation.within_limits, self.read, size) for size in sizes]
        if is_far and any(value.of_kind(Doubt) for value in found):
            raise Imprecise
        return [value.value for value in found]

    def climb(self, sizes: Sequence[int], count: int, *, is_far: bool) -> Iterator[Readings[T]]:
        """What has been read, after each rung. A far rung may not cost much more than the first."""
        rungs: list[list[T]] = []
        meter, steps, neighbours = self.run.meter, STEPS, self.neighbours(count)
        for size in sizes:
            before = meter.spent
            try:
                found = self.rung([size + k for k in neighbours], steps, is_far=is_far)
            except Limit:
                return
            if is_far and size == sizes[0]:
                steps = 2 * (meter.spent - before)
            values = [value for value in found if value is not None]
            rungs = [*rungs, values] if len(values) == count else []
            if len(rungs) >= MIN_VALUES:
                yield Readings(rungs, size)

    def strays(self, reach: int) -> list[T | None]:
        """`None` where a value cannot be read."""
        sizes = [reach * k // _STRAY_PRIME + k * k for k in _STRAY_SHARES]
        try:
            return self.rung(sizes, STEPS, is_far=True)
        except Limit:
            return [None]

    def readings(
        self, far: Sequence[int], count: int, is_enough: Callable[[Readings[T]], bool]
    ) -> Readings[T]:
        if found := list(self.climb(far, count, is_far=True)):
            return found[-1]
        # A second look takes other rungs, so that irregular values do not agree twice by chance.
        near = [(9 if self.run.is_careful else 6) << k for k in range(_NEAR_RUNGS)]
        last = None
        for last in self.climb(near, 2, is_far=False):
            if is_enough(last):
                break
        if last is None:
            raise unsettled()
        return last


def _paths(run: Evaluation, along: Filter) -> list[Path]:
    """Those that end up inside the filter's set."""
    if not along.paths:
        return []
    if not run.arithmetic.resolution.reaches_extremes:
        raise Unsupported("a limit in floating point")
    run.notes.add(ESTIMATED)
    run.notes.add(_REMARK)
    if (within := along.within) is None:
        return list(along.paths)
    grades = [{within(run, path(run, 2**bits + 1)) for bits in (40, 110)} for path in along.paths]
    kept = [path for path, found in zip(along.paths, grades, strict=True) if found == {TRUE}]
    is_clear = kept or (isinstance(within, Subset) and within.is_interval)
    if not is_clear or any(found not in ({TRUE}, {FALSE}) for found in grades):
        raise Unsettled("a limit within a set that no path was found to stay in")
    return kept


def courses(
    run: Evaluation, along: Filter, f: Function[Value, Number], neighbours: int = _NEIGHBOURS
) -> Iterator[Course]:
    """A real function along each path of a filter. This leaves a doubt."""

    def precisely(run: Evaluation, x: Value) -> arb:
        ball = to_ball(value := f(run, x))
        if not (is_infinite(value) or ball.rad() < 1e-8 or ball.rad() < 1e-8 * abs(ball)):
            raise Imprecise
        return ball

    def is_enough(found: Readings[arb]) -> bool:
        if found.reach < 384 * run.effort:
            return False
        ends = Course(found.rungs, found.reach).trends
        return all(type(end) is arb and end.rad() < 1e-12 for end in ends)

    for path in _paths(run, along):
        climber = _Climber(run, along, path, precisely)
        found = climber.readings(_FAR, neighbours, is_enough)
        yield Course(found.rungs, found.reach, climber.strays(found.reach) if found.is_far else ())


def far_along(run: Evaluation, along: Filter, holds: Predicate[Value]) -> Truth:
    """Whether a claim holds far along each path. It fails only if it keeps failing very far out."""

    def clearly(run: Evaluation, x: Value) -> Truth:
        if (found := holds(run, x)) == UNKNOWN:
            raise run.notes.obstacle_since(0)
        if found < UNKNOWN and found != FALSE:
            raise Imprecise
        return found

    for path in _paths(run, along):
        found = _Climber(run, along, path, clearly).readings(_FARTHER, _NEIGHBOURS, lambda _: False)
        failures = [FALSE in rung for rung in found.rungs[-3:]]
        if found.is_far and all(failures):
            found.require_scale(run, _MAX_HEIGHT_FOR_A_CLAIM)
            return -NEAR
        if any(failures[-2:]):
            raise Unsettled("a claim that may hold only further out than it can be followed")
    return SAMPLED if along.paths else TRUE
