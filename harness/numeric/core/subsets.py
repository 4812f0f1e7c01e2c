"""Sets: a test of membership, and whatever is known about where the members lie."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from harness.numeric.core.trial import Limit, Unsupported, Value, now
from harness.numeric.core.truth import TRUE, Truth, decide, some

MAX_MEMBERS = 20_000


@dataclass(frozen=True, eq=False)
class Subset:
    """A `Set` or a `Finset`. Calling it tests membership."""

    space: Any
    member: Callable[[Value], Truth]
    elements: Sequence[Value] | None = None
    """All the members, each once."""
    low: Value = None
    high: Value = None
    is_interval: bool = False
    """Everything strictly between `low` and `high` is a member."""
    marks: tuple[Value, ...] = ()
    """Points worth trying, members or not."""
    image: Any = None
    """A `Binder` whose values are the members."""
    text: str = "{…}"

    def __call__(self, x: Value) -> Truth:
        return self.member(x)

    def cover(self) -> Sequence[Value] | None:
        """Finitely many distinct values that include all the members, if any are known."""
        if self.elements is not None:
            return self.elements
        bounded: Sequence[Value] | None = self.space.between(self.low, self.high)
        return self.space.elements if bounded is None else bounded

    def members(self) -> Sequence[Value]:
        cover = self.cover()
        if cover is None:
            raise Unsupported(f"a subset of {self.space.name} that is not known to be finite")
        if cover[MAX_MEMBERS:]:
            raise Limit(f"the limit of {MAX_MEMBERS} on the size of a finite set")
        now.spend(len(cover))
        return cover if cover is self.elements else [x for x in cover if decide(self.member(x))]

    def samples(self) -> Iterator[Value]:
        """An endless stream: first the likeliest exceptions, then random points near the set."""
        nearby = now.pool.get(self.space, [])[::-1]
        marks = [x for x in (self.low, self.high) if x is not None] + list(self.marks)
        special = marks + self.space.first_values(self.low) + nearby[: 2 * now.effort**2]
        if now.effort > 1:
            yield from self.space.beside(marks) + special
            special = []
        elif now.depth > 1:
            now.rng.shuffle(special)
        for x in special:
            yield x
            yield self.draw()
        while True:
            yield self.draw()

    def draw(self) -> Value:
        if self.elements:
            return self.elements[now.rng.randrange(len(self.elements[:MAX_MEMBERS]))]
        if self.low is None and self.high is None:
            return self.space.draw()
        return self.space.draw_between(self.low, self.high)


def as_subset(space: Any, value: Value) -> Subset:
    """Lean lets a predicate stand for a set."""
    return value if isinstance(value, Subset) else Subset(space, value)


def universe(space: Any) -> Subset:
    return Subset(space, lambda _: TRUE, space.elements, is_interval=True, text="univ")


def finite(space: Any, values: Sequence[Value]) -> Subset:
    elements = space.distinct(values)
    return Subset(space, lambda x: some(lambda y: space.eq(x, y), elements), elements)


def enclosure(space: Any, subsets: Sequence[Subset]) -> Subset:
    """A set that contains the intersection, and is as small as the bounds allow."""
    listed = [s for s in subsets if s.elements is not None]
    if listed:
        return min(listed, key=lambda s: len((s.elements or ())[:MAX_MEMBERS]))
    lows = [s.low for s in subsets if s.low is not None]
    highs = [s.high for s in subsets if s.high is not None]
    return replace(
        universe(space),
        elements=None,
        low=reduce(space.sup, lows) if lows else None,
        high=reduce(space.inf, highs) if highs else None,
        marks=tuple(mark for s in subsets for mark in s.marks),
    )
