"""Looks for the members of a set that is given by a property: of integers, tuples of them, or ℝ."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, product
from typing import cast

from harness.numeric.arithmetic.grades import NEAR, SAMPLED, TRUE, UNKNOWN, Truth, both
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.certainty.obstacles import Limit, Undecided, Unsettled, Unsupported
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import Predicate, attempt, decide, every, implies
from harness.numeric.core.space import SomeSpace
from harness.numeric.core.subsets import Subset, of_distinct
from harness.numeric.spaces.integers import Integers
from harness.numeric.spaces.outlines import gap_points, outline, traced_cuts
from harness.numeric.spaces.products import Product
from harness.numeric.spaces.reals import REAL
from harness.numeric.spaces.scope import is_sampling

UNSEEN = Doubt(Cause.UNSEEN_MEMBERS, "a set was taken to have no members but those found")
_GOES_ON = Doubt(Cause.SAMPLING, "a set was taken to be infinite, since it has very large members")

STEPS = 40_000
"""For one search, or a twentieth of that where variables are being sampled."""
_MAX_RADIUS = 10_000
_MIN_RADIUS = 8
_FAR = tuple(10_007**n for n in (2, 6, 12))
"""Squares, that divide no number which a statement is likely to hold."""
_FARTHEST = 10_007**120
_FAR_TRIES = 600


@dataclass(frozen=True)
class _Axis:
    """One integer of a tuple. Its values are counted off from a start, in one or two directions."""

    start: int
    directions: tuple[int, ...]

    def at(self, rank: int) -> int:
        if len(self.directions) == 1:
            return self.start + self.directions[0] * rank
        return self.start + (-(rank // 2) if rank % 2 == 0 else (rank + 1) // 2)


@dataclass(frozen=True)
class _Lattice:
    axes: Sequence[_Axis]
    build: Callable[[Sequence[int]], Value]

    def shells(self) -> Iterator[Iterator[Value]]:
        """All the values, by the largest rank of a coordinate."""
        columns: list[list[int]] = [[] for _ in self.axes]
        for rank in count():
            for column, axis in zip(columns, self.axes, strict=True):
                column.append(axis.at(rank))
            yield (
                self.build(point)
                for i, column in enumerate(columns)
                for point in product(*(c[:-1] for c in columns[:i]), column[-1:], *columns[i + 1 :])
            )

    def far_out(self, size: int) -> Iterator[Value]:
        """Values with some coordinates near `±size`, and the others small."""
        patterns = [p for p in product(*((0, *a.directions) for a in self.axes)) if any(p)]
        width = max(2, round((_FAR_TRIES / len(patterns)) ** (1 / len(self.axes))))
        for ranks in product(range(width), repeat=len(self.axes)):
            for signs in patterns:
                places = zip(self.axes, ranks, signs, strict=True)
                yield self.build([a.start + s * (size + k) if s else a.at(k) for a, k, s in places])


def _lattice(space: SomeSpace, low: Value = None, high: Value = None) -> _Lattice | None:
    if isinstance(space, Integers) and space.is_infinite:
        low = space.least if low is None else low
        start, directions = (low, (1,)) if low is not None else (high, (-1,))
        axis = _Axis(0, (1, -1)) if start is None else _Axis(cast(int, start), directions)
        return _Lattice([axis], lambda point: point[0])
    if not isinstance(space, Product):
        return None
    first, second = map(_lattice, space.factors)
    if first is None or second is None:
        return None
    left, right, cut = first.build, second.build, len(first.axes)
    return _Lattice([*first.axes, *second.axes], lambda p: (left(p[:cut]), right(p[cut:])))


def is_searchable(run: Evaluation, subset: Subset) -> bool:
    """Whether the set is of a kind whose members can be looked for."""
    if not run.arithmetic.resolution.reaches_extremes or subset.image is not None:
        return False
    return subset.space is REAL or _lattice(subset.space) is not None


def _budget(run: Evaluation) -> int:
    steps = STEPS // 20 * run.effort if is_sampling(run) else STEPS
    return min(steps, (run.deadline - run.meter.spent) // 2)


def _scan(run: Evaluation, lattice: _Lattice, holds: Predicate[Value]) -> Iterator[list[Value]]:
    """Guesses at the members in each shell, until the budget or another limit stops it."""

    def among(run: Evaluation, shell: Iterator[Value]) -> list[Value]:
        found = []
        for x in shell:
            run.spend()
            if (grade := holds(run, x)) in (UNKNOWN, SAMPLED):
                raise run.notes.obstacle_since(0)
            if grade >= NEAR:
                found.append(x)
        return found

    trial = run.fork(steps=_budget(run))
    with suppress(Limit):
        for _, shell in zip(range(_MAX_RADIUS), lattice.shells(), strict=False):
            yield trial.within_limits(among, shell)


def _goes_on(run: Evaluation, lattice: _Lattice, subset: Subset) -> bool:
    """Whether there are members at each of some enormous sizes."""

    def is_member(run: Evaluation, x: Value) -> Truth:
        run.spend()
        return subset(run, x)

    def grades(size: int) -> Iterator[Truth]:
        trial = run.fork(steps=_budget(run))
        for x in lattice.far_out(size):
            yield attempt(trial, Evaluation.within_limits, is_member, x)

    if not all(TRUE in grades(size) for size in _FAR):
        return False
    return any(grade >= UNKNOWN for grade in grades(_FARTHEST))


def all_members(run: Evaluation, subset: Subset) -> Sequence[Value] | None:
    """Each member once, or `None` if the set is infinite. A search leaves a doubt."""
    space = subset.space
    if subset.cover() is not None:
        return subset.members(run)
    if (f := subset.image) is not None and f.regions is not None:
        if (sources := all_members(run, f.regions(run)[0])) is None:
            raise Unsupported("whether the image of an infinite set is finite")
        admitted = (x for x in sources if decide(run, f.admits(run, x)))
        return space.distinct(run, (f.body(run, x) for x in admitted))
    if subset.ends == "ii" and space.is_infinite:
        return None
    if subset.ends and isinstance(space, Integers) and space.is_infinite:
        return None
    if space is REAL and (subset.is_interval or is_searchable(run, subset)):
        if (shape := outline(run, subset)).spans:
            return None
        if not subset.is_interval:
            run.notes.add(UNSEEN)
        return shape.points
    lattice = _lattice(space, subset.low, subset.high)
    if lattice is None or not is_searchable(run, subset):
        kind = Unsupported if space.is_infinite else Limit
        raise kind(f"a subset of {space.name} that is not known to be finite")
    if _goes_on(run, lattice, subset):
        run.notes.add(_GOES_ON)
        return None
    shells = list(_scan(run, lattice, subset.member))
    if len(shells) < _MIN_RADIUS or any(shells[len(shells) // 2 :]):
        raise Unsettled("a set whose members go on as far as they can be looked for")
    run.notes.add(UNSEEN)
    return [x for shell in shells for x in shell]


def first_member(run: Evaluation, subset: Subset, from_above: bool) -> int | None:
    """The least or greatest of a set of integers, if it lies near a known bound. It is exact."""
    low = subset.space.least if subset.low is None else subset.low
    if (start := cast(int | None, subset.high if from_above else low)) is None:
        return None
    step = -1 if from_above else 1
    for x in range(start, start + step * min(_budget(run), _MAX_RADIUS), step):
        run.spend()
        if decide(run, subset(run, x)):
            return x
    return None


def as_finite(run: Evaluation, subset: Subset) -> Subset:
    """A set that the statement takes to be finite, as the list of its members."""
    found = run.noted(all_members, subset)
    if found.value is None:
        raise Unsettled("an infinite set where a finite one is needed")
    listed = of_distinct(subset.space, found.value)
    if UNSEEN not in found.notes:
        return listed

    def member(run: Evaluation, x: Value) -> Truth:
        # The set may outlive this evaluation, as the value of a variable.
        run.notes.add(UNSEEN)
        return listed(run, x)

    return replace(listed, member=member)


def searched_inclusion(run: Evaluation, small: Subset, large: Predicate[Value]) -> Truth:
    """`FALSE`, or false but for rounding, if a search finds a member of one set outside another.

    Otherwise `TRUE`, which says nothing: the caller still has to sample.
    """

    def is_included(run: Evaluation, x: Value) -> Truth:
        return implies(run, lambda run: small(run, x), lambda run: large(run, x))

    def both_tests(run: Evaluation, x: Value) -> Truth:
        return both(abs(small(run, x)), abs(large(run, x)))

    if run.quantifier_depth or not is_searchable(run, small):
        return TRUE
    guesses: Sequence[Value] = ()
    with suppress(Undecided):
        if (lattice := _lattice(small.space, small.low, small.high)) is not None:
            outside = _scan(run, lattice, lambda run, x: -is_included(run, x))
            guesses = next(filter(None, outside), [])[:1]
        else:
            traced = replace(small, member=both_tests)
            cuts = run.fork(steps=3 * _budget(run) // 2).within_limits(traced_cuts, traced)
            guesses = [*gap_points(run, cuts), *cuts]
    trial = run.fork()
    grades = [(attempt(trial, is_included, x), place) for place, x in enumerate(guesses)]
    worst = [guesses[place] for grade, place in sorted(grades)[:1] if grade <= -NEAR]
    return every(run, is_included, worst)
