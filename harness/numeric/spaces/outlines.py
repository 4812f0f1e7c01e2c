"""A subset of ℝ as finitely many points and intervals.

A set that is given by a property is traced: its test of membership is run on a grid, in an
arithmetic that records each comparison, and the places where a comparison turns are found by
bisection. So the set may be written with any definitions, and isolated roots are seen too.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, cast

from flint import arb, fmpq

from harness.numeric.arithmetic.exact import PRECISION, ExactArithmetic
from harness.numeric.arithmetic.grades import NEAR, TRUE, UNKNOWN, Truth
from harness.numeric.arithmetic.numbers import (
    Number,
    from_fraction,
    is_infinite,
    to_ball,
    to_fraction,
)
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.certainty.obstacles import Limit, Unsettled, Unsupported
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import decide, some
from harness.numeric.core.subsets import Subset, finite, interval
from harness.numeric.spaces.reals import REAL
from harness.numeric.spaces.scope import numbers_in_scope

TRACED = Doubt(Cause.BOUND, "a subset of ℝ was traced from finitely many points")
MAX_CUTS = 64
_MAX_CUTS_IF_UNBOUNDED = 12
"""With more, the set may well be periodic, and the grid is sparse far from 0."""
_HALVINGS = 90
_HAIR = fmpq(2**_HALVINGS)
_STEPS_OF_A_READING = 3


@dataclass(frozen=True)
class Outline:
    """Membership changes only at the cuts, which ascend."""

    cuts: Sequence[Number]
    at: Sequence[bool]
    """Whether each cut is a member."""
    between: Sequence[bool]
    """Whether the numbers before each cut are members, and last those after all of them."""

    @property
    def spans(self) -> list[tuple[Number | None, Number | None]]:
        """The open intervals of members. `None` is no end."""
        gaps = pairwise([None, *self.cuts, None])
        return [gap for gap, is_in in zip(gaps, self.between, strict=True) if is_in]

    @property
    def points(self) -> list[Number]:
        return [x for x, is_in in zip(self.cuts, self.at, strict=True) if is_in]

    @property
    def is_bounded(self) -> bool:
        return not (self.between[0] or self.between[-1])

    @property
    def is_closed(self) -> bool:
        return list(self.at) == self.closure().at

    def complement(self) -> "Outline":
        return Outline(self.cuts, [not p for p in self.at], [not p for p in self.between])

    def closure(self) -> "Outline":
        sides = zip(self.at, pairwise(self.between), strict=True)
        return Outline(self.cuts, [is_in or any(pair) for is_in, pair in sides], self.between)

    def subset(self, run: Evaluation) -> Subset:
        points = finite(run, REAL, self.points)
        if not (spans := self.spans):
            return points
        parts = [points, *(interval(REAL, low, high, "oo") for low, high in spans)]
        return Subset(
            REAL, lambda run, x: some(run, lambda run, s: s(run, x), parts), marks=tuple(self.cuts)
        )


def outline(run: Evaluation, subset: Subset) -> Outline:
    """Exact for an interval and for a list of points. Any other leaves a doubt."""
    if subset.elements is not None or subset.is_interval:
        ends = [x for x in (subset.low, subset.high) if x is not None]
        known = REAL.distinct(run, cast(Iterable[Number], subset.elements or ends))
        cuts = sorted(known, key=lambda x: to_ball(x).mid())
        is_listed = subset.elements is not None
        inside = [not is_listed and decide(run, subset(run, x)) for x in gap_points(run, cuts)]
        return Outline(cuts, [decide(run, subset(run, x)) for x in cuts], inside)
    cuts = traced_cuts(run, subset)
    run.notes.add(TRACED)
    if run.is_careful and len(traced_cuts(run, subset, fineness=7)) != len(cuts):
        raise _too_intricate()
    # An irrational point tells a stretch of members from a dense set of them.
    probes = zip(gap_points(run, cuts), gap_points(run, cuts, arb(2).sqrt() / 3), strict=True)
    grades = [{subset(run, x) for x in pair} for pair in probes]
    if any(found not in ({TRUE}, {-TRUE}) for found in grades):
        raise _too_intricate()
    return Outline(cuts, [decide(run, subset(run, x)) for x in cuts], [TRUE in g for g in grades])


def spans_of(run: Evaluation, subset: Subset) -> list[tuple[Number | None, Number | None]]:
    """Intervals that make up the set but for some points. One whose ends are crossed is empty."""
    if subset.elements is not None:
        return []
    if subset.is_interval:
        return [(cast(Number | None, subset.low), cast(Number | None, subset.high))]
    return outline(run, subset).spans


def gap_points(
    run: Evaluation, cuts: Sequence[Number], share: Number | None = None
) -> list[Number]:
    """A number before each cut, and one after the last."""
    share = run.arithmetic.ratio(1, 2) if share is None else share
    if not cuts:
        return [share]
    first, last = cuts[0], cuts[-1]
    inner = (a + (b - a) * share for a, b in pairwise(cuts))
    return [first - share * (1 + abs(first)), *inner, last + share * (1 + abs(last))]


def _too_intricate() -> Unsettled:
    return Unsettled("a subset of ℝ that was not found to be a few points and intervals")


class _Recording(ExactArithmetic):
    """Keeps the difference of the sides of each comparison, and each whole part."""

    def __init__(self) -> None:
        super().__init__(PRECISION)
        self.gaps: list[Number] = []
        self.floors: list[int] = []

    def le(self, a: Number, b: Number) -> Truth:
        self.gaps.append(a - b)
        return super().le(a, b)

    def eq(self, a: Number, b: Number) -> Truth:
        self.gaps.append(a - b)
        return super().eq(a, b)

    def floor(self, x: Number) -> int:
        self.floors.append(found := super().floor(x))
        return found


class _Reading(NamedTuple):
    x: Number
    gaps: list[Number]
    signs: tuple[int, ...]
    floors: list[int]

    def is_like(self, other: "_Reading") -> bool:
        return (self.signs, self.floors) == (other.signs, other.floors)


def traced_cuts(run: Evaluation, subset: Subset, fineness: int = 1) -> list[Number]:
    """Guesses at where membership may change: rationals, or narrow balls."""
    if not run.arithmetic.resolution.reaches_extremes or subset.image is not None:
        raise Unsupported("the shape of this subset of ℝ")
    try:
        tracer = _Tracer(run, subset)
        return tracer.cuts(list(tracer.readable(_grid(run, subset, fineness))))
    finally:
        run.arithmetic.fork()  # which gives the process its precision back


def _grid(run: Evaluation, subset: Subset, fineness: int) -> list[Number]:
    ratio = run.arithmetic.ratio
    given = [x for x in (subset.low, subset.high, *subset.marks[:16]) if x is not None]
    known = [*cast(list[Number], given), *list(numbers_in_scope(run))[-8:]]
    sizes = [ratio(k, 4 * fineness) for k in range(32 * fineness)]
    sizes += [ratio(2**bits, 2**64) for bits in (*range(0, 60, 8), 60, 61, *range(80, 130, 8))]
    sizes += [2**256, 2**1024]
    octave = 2 * fineness
    sizes += [ratio(2**bits * (octave + k), octave) for bits in range(3, 13) for k in range(octave)]
    points = [side * x for x in sizes for side in (1, -1)]
    points += [to_ball(x).mid().fmpq() if type(x) is arb else x for x in known if _is_plain(x)]
    if subset.low is not None and subset.high is not None:
        low, high = (to_ball(cast(Number, x)).mid().fmpq() for x in (subset.low, subset.high))
        count = 61 * fineness
        points = [x for x in points if low <= x <= high] + [low - 1, high + 1]
        points += [low + (high - low) * ratio(k, count) for k in range(count + 1)]
    return [from_fraction(x) for x in sorted(set(map(to_fraction, points)))]


def _is_plain(x: Number) -> bool:
    return not is_infinite(x) and (x == 0 or 1e-40 < abs(to_ball(x)) < 1e40)


class _Tracer:
    def __init__(self, run: Evaluation, subset: Subset) -> None:
        self.run, self.subset = run, subset
        is_unbounded = subset.low is None or subset.high is None
        self.most = _MAX_CUTS_IF_UNBOUNDED if is_unbounded else MAX_CUTS
        self.half = run.arithmetic.ratio(1, 2)

    def read(self, x: Number) -> _Reading:
        run = self.run.fork(forget=True)
        run.arithmetic = arithmetic = _Recording()
        run.notes = arithmetic.notes
        run.spend(_STEPS_OF_A_READING)
        if (grade := self.subset(run, cast(Value, x))) == UNKNOWN:
            raise run.notes.obstacle_since(0)
        if abs(grade) < NEAR or run.notes.has_estimates:
            raise _too_intricate()
        signs = tuple((gap > 0) - (gap < 0) for gap in arithmetic.gaps)
        return _Reading(x, arithmetic.gaps, signs, arithmetic.floors)

    def readable(self, points: Iterable[Number]) -> Iterator[_Reading]:
        """Very far out, a value may be too large to compare."""
        for x in points:
            try:
                yield self.read(x)
            except Limit as limit:
                if isinstance(limit, Unsettled) or abs(x) < 2**12:
                    raise

    def middle(self, a: _Reading, b: _Reading) -> _Reading:
        return self.read((a.x + b.x) * self.half)

    def cuts(self, grid: list[_Reading]) -> list[Number]:
        dips = [dip for i in range(len(grid) - 2) for dip in self.dips(*grid[i : i + 3])]
        found: list[Number] = [dip for dip in dips if type(dip) is arb]
        grid = sorted([*grid, *(d for d in dips if type(d) is _Reading)], key=lambda r: r.x)
        for a, b in pairwise(grid):
            for cut in self.turns(a, b, _HALVINGS):
                if not any(not abs(cut - other) > 0 for other in found):
                    found.append(cut)
                if len(found) > self.most:
                    raise _too_intricate()
        return sorted(found, key=lambda x: to_ball(x).mid())

    def turns(self, a: _Reading, b: _Reading, halvings: int) -> Iterator[Number]:
        """The places between two readings at which they change."""
        if a.is_like(b):
            return
        for end, other in ((a, b), (b, a)):
            if 0 not in end.signs:
                continue
            beside = self.read(end.x + (other.x - end.x) / _HAIR)
            is_exact = all(gap == 0 or abs(gap) > 0 for gap in end.gaps)
            if not is_exact and beside.is_like(end):
                raise _too_intricate()  # A stretch of ties, as for `tanh x = 1`, is no root.
            # A root on the grid needs no search, if nothing else changes.
            if beside.is_like(other):
                yield end.x if is_exact else end.x + arb(0, (1 + abs(to_ball(end.x))) / _HAIR)
                return
        if halvings == 0:
            yield self.between(a, b)
            return
        middle = self.middle(a, b)
        if halvings % 15 == 0 and (simple := self.simple(a, b)) is not None:
            middle = simple
        yield from self.turns(a, middle, halvings - 1)
        yield from self.turns(middle, b, halvings - 1)

    def simple(self, a: _Reading, b: _Reading) -> _Reading | None:
        """At a short fraction strictly between the two, if there is one."""
        middle = to_fraction((a.x + b.x) * self.half)
        guesses = (from_fraction(middle.limit_denominator(most)) for most in (100, 10**7))
        return next((self.read(x) for x in guesses if a.x < x < b.x), None)

    def between(self, a: _Reading, b: _Reading) -> arb:
        return to_ball(a.x).union(to_ball(b.x))

    def dips(self, a: _Reading, b: _Reading, c: _Reading) -> Iterator[_Reading | arb]:
        """Where a comparison comes near to turning: a reading at which it has, or a double root."""
        if a.is_like(b) and b.is_like(c):
            for i, gap in enumerate(b.gaps):
                is_dip = abs(gap) < abs(a.gaps[i]) and abs(gap) <= abs(c.gaps[i])
                if is_dip and (found := self.bottom(a, b, c, i)) is not None:
                    yield found

    def bottom(self, a: _Reading, b: _Reading, c: _Reading, i: int) -> _Reading | arb | None:
        for halving in range(_HALVINGS):
            left, right = self.middle(a, b), self.middle(b, c)
            tried = [left, right, self.simple(a, c) if halving % 15 == 14 else None]
            if (turned := next((r for r in tried if r and not r.is_like(b)), None)) is not None:
                return turned
            row = [a, left, b, right, c]
            low = min((2, 1, 3), key=lambda k: to_ball(abs(row[k].gaps[i])).mid())
            a, b, c = row[low - 1 : low + 2]
            if halving > 2 and abs(a.gaps[i] + c.gaps[i]) < 2.02 * abs(to_ball(b.gaps[i])):
                return None  # It has levelled off.
        return self.between(a, c)
