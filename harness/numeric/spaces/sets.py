"""`Set α` and `Finset α`, whose values are `Subset`s."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import combinations

from harness.numeric.core.quantifiers import forall_in
from harness.numeric.core.subsets import Subset, as_subset, enclosure, finite, universe
from harness.numeric.core.trial import Value, now
from harness.numeric.core.truth import TRUE, Truth, both, conjoin, decide, disjoin, implies
from harness.numeric.spaces.base import Space

_MAX_POWERSET = 6


def interval(space: Space, low: Value, high: Value, ends: str) -> Subset:
    """`ends` is as in Mathlib's names: `co` is closed below and open above, and `i` is no end."""
    above, below = (space.le if end == "c" else space.lt for end in ends)

    def member(x: Value) -> Truth:
        return both(
            TRUE if low is None else above(low, x), TRUE if high is None else below(x, high)
        )

    if not space.is_linear:
        return Subset(space, member, marks=tuple(x for x in (low, high) if x is not None))
    if space.is_plain and space.is_number:
        first = low + 1 if ends[0] == "o" else low
        last = high - 1 if ends[1] == "o" else high
        elements = space.between(first, last)
        return (
            Subset(space, member, elements, first, last)
            if elements != range(0)
            else finite(space, [])
        )
    return Subset(space, member, None, low, high, is_interval=True)


def restricted(subset: Subset, keep: Value) -> Subset:
    """The members that meet a condition."""
    elements = subset.elements
    return replace(
        subset,
        member=lambda x: conjoin(lambda: subset(x), lambda: keep(x)),
        elements=None if elements is None else [x for x in subset.members() if decide(keep(x))],
        is_interval=False,
        image=None,
    )


def _marks(*subsets: Subset) -> tuple[Value, ...]:
    points = (x for s in subsets for x in (s.low, s.high, *s.marks, *(s.elements or ())[:8]))
    return tuple(x for x in points if x is not None)


class Sets(Space):
    def __init__(self, base: Space, are_finite: bool) -> None:
        self.base, self.are_finite = base, are_finite
        self.name = f"{'Finset' if are_finite else 'Set'} {base.name}"

    @cached_property
    def elements(self) -> Sequence[Value] | None:
        values = self.base.elements
        if values is None or len(values) > _MAX_POWERSET:
            return None
        sizes = range(len(values) + 1)
        return [finite(self.base, chosen) for k in sizes for chosen in combinations(values, k)]

    def of(self, value: Value) -> Subset:
        return as_subset(self.base, value)

    @property
    def least(self) -> Subset:
        return finite(self.base, [])

    @property
    def greatest(self) -> Subset:
        return universe(self.base)

    def le(self, a: Value, b: Value) -> Truth:
        a, b = self.of(a), self.of(b)
        if a.cover() is not None or a.image is not None:
            return forall_in(a, b)
        # All of the type is sampled, since `a` may well be empty.
        around = replace(universe(self.base), marks=_marks(a, b) + tuple(a.draw() for _ in "123"))
        return forall_in(around, lambda x: implies(lambda: a(x), lambda: b(x)))

    def eq(self, a: Value, b: Value) -> Truth:
        return conjoin(lambda: self.le(a, b), lambda: self.le(b, a))

    def lt(self, a: Value, b: Value) -> Truth:
        return both(self.le(a, b), -self.le(b, a))

    def sup(self, a: Value, b: Value) -> Subset:
        a, b = self.of(a), self.of(b)
        if a.elements is not None and b.elements is not None:
            return finite(self.base, [*a.members(), *b.members()])
        return Subset(self.base, lambda x: disjoin(lambda: a(x), lambda: b(x)), marks=_marks(a, b))

    def inf(self, a: Value, b: Value) -> Subset:
        a, b = self.of(a), self.of(b)
        around = enclosure(self.base, [a, b])
        common = restricted(around, lambda x: conjoin(lambda: a(x), lambda: b(x)))
        return replace(common, is_interval=a.is_interval and b.is_interval)

    def compl(self, a: Value) -> Subset:
        return Subset(self.base, lambda x: -a(x), marks=_marks(self.of(a)))

    def sdiff(self, a: Value, b: Value) -> Subset:
        return self.inf(a, self.compl(b))

    def first_values(self, low: Value) -> list[Value]:
        """A careful trial also tries large sets of integers."""
        if now.effort == 1 or not (self.base.is_number and self.base.is_plain):
            return [self.least]
        return [self.least, *(interval(self.base, 0, n, "co") for n in (100, 10_000))]

    def draw(self) -> Value:
        if self.elements is not None:
            return super().draw()
        roll, base = now.rng.random(), self.base
        if self.are_finite or roll < 0.3 or not (base.is_number or roll < 0.6):
            return finite(base, [base.draw() for _ in range(now.rng.randrange(5))])
        return self._draw_interval() if base.is_number and roll > 0.4 else universe(base)

    def _draw_interval(self) -> Subset:
        a, b, base = self.base.draw(), self.base.draw(), self.base
        ends = now.rng.choice(("cc", "cc", "oo", "co", "oc", "ci", "oi", "ic", "io"))
        low = None if ends[0] == "i" else base.inf(a, b)
        high = None if ends[1] == "i" else base.sup(a, b)
        text = " ".join(f"({base.show(x)})" for x in (low, high) if x is not None)
        return replace(interval(base, low, high, ends), text=f"Set.I{ends} {text}")

    def refit(self, value: Value) -> Value:
        if value.elements is None:
            return value
        return finite(self.base, [self.base.refit(x) for x in value.members()])

    def show(self, value: Value) -> str:
        subset = self.of(value)
        if subset.elements is None or subset.elements[20:]:
            return subset.text
        return "{" + ", ".join(map(self.base.show, subset.elements)) + "}"


sets = lru_cache(maxsize=4096)(Sets)
