"""Sets: a test of membership, and whatever is known about where the members lie."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial, reduce
from typing import TYPE_CHECKING

from harness.numeric.arithmetic.grades import TRUE, Truth, both, truth
from harness.numeric.certainty.obstacles import Limit, Unsupported
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import Predicate, conjoin, decide, some
from harness.numeric.core.space import SomeSpace

if TYPE_CHECKING:
    from harness.numeric.core.quantifiers import Binder

MAX_MEMBERS = 20_000


@dataclass(eq=False, slots=True)
class Subset:
    """A `Set` or a `Finset`. Calling it tests membership. It is never changed."""

    space: SomeSpace
    member: Predicate[Value]
    elements: Sequence[Value] | None = None
    """All the members, each once."""
    low: Value = None
    """No member is below it."""
    high: Value = None
    is_interval: bool = False
    """Everything strictly between `low` and `high` is a member."""
    ends: str | None = None
    """The set is `interval(space, low, high, ends)`."""
    marks: tuple[Value, ...] = ()
    """Points worth trying, members or not."""
    image: "Binder[Value] | None" = None
    """A function whose values are the members."""
    text: str | None = None
    """How the statement writes it."""

    def __call__(self, run: Evaluation, x: Value) -> Truth:
        return self.member(run, x)

    def cover(self) -> Sequence[Value] | None:
        """Finitely many distinct values that include all the members, if any are known."""
        if self.elements is not None:
            return self.elements
        bounded = self.space.between(self.low, self.high)
        return self.space.elements if bounded is None else bounded

    def members(self, run: Evaluation) -> Sequence[Value]:
        """All the members, each once, of a set that is known to be finite."""
        cover = self.cover()
        if cover is None:
            raise Unsupported(f"a subset of {self.space.name} that is not known to be finite")
        if cover[MAX_MEMBERS:]:
            raise Limit(f"the limit of {MAX_MEMBERS} on the size of a finite set")
        run.spend(len(cover))
        if cover is self.elements:
            return cover
        return [x for x in cover if decide(run, self.member(run, x))]

    def samples(self, run: Evaluation) -> Iterator[Value]:
        """An endless stream: first the likeliest exceptions, then random points near the set."""
        nearby = self.space.pooled(run)[::-1]
        marks = [x for x in (self.low, self.high) if x is not None] + list(self.marks)
        special = [*marks, *self.space.first_values(run, self.low), *nearby[: 2 * run.effort**2]]
        if run.is_careful:
            yield from self.space.just_off(run, marks) + special
            special = []
        elif run.quantifier_depth > 1:
            run.rng.shuffle(special)
        for x in special:
            yield x
            yield self.draw(run)
        while True:
            yield self.draw(run)

    def draw(self, run: Evaluation) -> Value:
        """A random value of the type, which is likely to be a member."""
        if self.elements:
            return self.elements[run.rng.randrange(len(self.elements[:MAX_MEMBERS]))]
        if self.low is None and self.high is None:
            return self.space.draw(run)
        return self.space.draw_between(run, self.low, self.high)


def as_subset(space: SomeSpace, members: Predicate[Value]) -> Subset:
    """Lean lets a predicate stand for a set."""
    return members if isinstance(members, Subset) else Subset(space, members)


def _always(run: Evaluation, x: Value) -> Truth:
    return TRUE


@lru_cache(maxsize=256)
def universe(space: SomeSpace) -> Subset:
    """All the values of a type."""
    return Subset(space, _always, space.elements, is_interval=True, ends="ii")


def finite(run: Evaluation, space: SomeSpace, values: Iterable[Value]) -> Subset:
    """The set of these values, which may repeat."""
    return of_distinct(space, space.distinct(run, values))


def of_distinct(space: SomeSpace, elements: Sequence[Value]) -> Subset:
    """The set of these values, which are known to differ."""
    if space.is_plain:
        members = frozenset(elements)
        return Subset(space, lambda run, x: truth(x in members), elements)
    return Subset(
        space, lambda run, x: some(run, lambda run, y: space.eq(run, x, y), elements), elements
    )


def interval(space: SomeSpace, low: Value, high: Value, ends: str) -> Subset:
    """`ends` is as in Mathlib's names: `co` is closed below and open above, and `i` is no end."""
    above, below = (space.le if end == "c" else space.lt for end in ends)

    def member(run: Evaluation, x: Value) -> Truth:
        return both(
            TRUE if low is None else above(run, low, x),
            TRUE if high is None else below(run, x, high),
        )

    if not space.is_linear:
        below_high = space.between(None, high) if ends == "ic" else None
        marks = tuple(x for x in (low, high) if x is not None)
        return Subset(space, member, below_high, marks=marks)
    if not (space.is_plain and space.is_number):
        return Subset(space, member, None, low, high, is_interval=True, ends=ends)
    first = low + 1 if isinstance(low, int) and ends[0] == "o" else low
    last = high - 1 if isinstance(high, int) and ends[1] == "o" else high
    if (elements := space.between(first, last)) == range(0):
        return of_distinct(space, [])
    return Subset(space, member, elements, first, last, ends=ends.replace("o", "c"))


def restricted(run: Evaluation, subset: Subset, keep: Predicate[Value]) -> Subset:
    """The members that meet a condition."""

    def member(run: Evaluation, x: Value) -> Truth:
        return conjoin(run, lambda run: subset(run, x), lambda run: keep(run, x))

    elements = None
    if subset.elements is not None:
        elements = [x for x in subset.members(run) if decide(run, keep(run, x))]
    return replace(
        subset,
        member=member,
        elements=elements,
        is_interval=False,
        ends=None,
        image=None,
        text=None,
    )


def enclosure(run: Evaluation, space: SomeSpace, subsets: Sequence[Subset]) -> Subset:
    """A set that contains the intersection, and is as small as the bounds allow."""
    listed = [s for s in subsets if s.elements is not None]
    if listed:
        return min(listed, key=lambda s: len((s.elements or ())[:MAX_MEMBERS]))
    lows = [s.low for s in subsets if s.low is not None]
    highs = [s.high for s in subsets if s.high is not None]
    return Subset(
        space,
        _always,
        low=reduce(partial(space.sup, run), lows) if lows else None,
        high=reduce(partial(space.inf, run), highs) if highs else None,
        marks=tuple(mark for s in subsets for mark in s.marks),
    )
