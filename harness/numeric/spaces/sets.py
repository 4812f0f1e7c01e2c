"""`Set α` and `Finset α`, whose values are `Subset`s."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any

from harness import model
from harness.numeric.arithmetic.grades import Truth, fails, is_certain, truth
from harness.numeric.certainty.obstacles import Unsupported
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.foreign import call_model, listed, misfit
from harness.numeric.core.logic import Predicate, attempt, conjoin, disjoin, implies
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.quantifiers import forall_in
from harness.numeric.core.space import DoesNotFit, SomeSpace, Space, all_written, shorter
from harness.numeric.core.subsets import (
    Subset,
    as_subset,
    enclosure,
    finite,
    interval,
    of_distinct,
    restricted,
    universe,
)
from harness.numeric.spaces.members import searched_inclusion
from harness.numeric.terms.printing import bracketed

Members = Predicate[Value]
"""A `Subset`, or a plain predicate, which Lean lets stand for a set."""

_MAX_POWERSET = 6
_MAX_PARTS = 14
_MAX_SHOWN = 20
_UNLISTED = 100.0  # the complexity of a set that is not a short list


def _marks(*subsets: Subset) -> tuple[Value, ...]:
    points = (x for s in subsets for x in (s.low, s.high, *s.marks, *(s.elements or ())[:8]))
    return tuple(x for x in points if x is not None)


def _short_list(subset: Subset) -> Sequence[Value] | None:
    return None if subset.elements is None or subset.elements[_MAX_SHOWN:] else subset.elements


@dataclass(frozen=True)
class _Parts(Sequence[Members]):
    """Subsets of a list, each made from the bits of a number when it is asked for."""

    base: SomeSpace
    members: Sequence[Value]
    masks: range

    def __len__(self) -> int:
        return len(self.masks)

    def __getitem__(self, place: Any) -> Any:
        mask = self.masks[place]
        if isinstance(mask, range):
            return replace(self, masks=mask)
        return of_distinct(self.base, [x for i, x in enumerate(self.members) if mask >> i & 1])


class Sets(Space[Members]):
    def __init__(self, base: SomeSpace, are_finite: bool) -> None:
        self.base, self.are_finite = base, are_finite
        self.kind = "Finset" if are_finite else "Set"
        self.name = f"{self.kind} {bracketed(base.name)}"
        self.source = base.source and f"{self.kind} {bracketed(base.source)}"
        self.is_infinite = base.is_infinite
        self.least = of_distinct(base, [])
        self.greatest = universe(base)

    @cached_property
    def elements(self) -> Sequence[Members] | None:  # type: ignore[override]
        values = self.base.elements
        if values is None or values[_MAX_POWERSET:]:
            return None
        sizes = range(len(values) + 1)
        return [of_distinct(self.base, chosen) for k in sizes for chosen in combinations(values, k)]

    def between(self, low: Members | None, high: Members | None) -> Sequence[Members] | None:
        """Only the subsets of a short list are known."""
        members = None if low is not None or high is None else self.of(high).elements
        # Not every subset is a value of a subclass, such as that of subgroups.
        if members is None or members[_MAX_PARTS:] or type(self) is not Sets:
            return None
        return _Parts(self.base, members, range(2 ** len(members)))

    def of(self, value: Members) -> Subset:
        return as_subset(self.base, value)

    def empty(self, run: Evaluation) -> Subset:
        return of_distinct(self.base, [])

    def members(self, run: Evaluation, collection: Members) -> Subset:
        return self.of(collection)

    def contains(self, run: Evaluation, collection: Members, x: Value) -> Truth:
        return collection(run, x)

    def le(self, run: Evaluation, a: Members, b: Members) -> Truth:
        small = self.of(a)
        if small.cover() is not None or small.image is not None:
            return forall_in(run, small, b)
        if fails(found := searched_inclusion(run, small, b)):
            return found
        # All of the type is sampled, since the smaller set may well be empty.
        marks = _marks(small, self.of(b)) + tuple(small.draw(run) for _ in range(3))
        return forall_in(
            run,
            replace(universe(self.base), marks=marks),
            lambda run, x: implies(run, lambda run: a(run, x), lambda run: b(run, x)),
        )

    is_subset = le

    def eq(self, run: Evaluation, a: Members, b: Members) -> Truth:
        return conjoin(run, lambda run: self.le(run, a, b), lambda run: self.le(run, b, a))

    def sup(self, run: Evaluation, a: Members, b: Members) -> Subset:
        first, second = self.of(a), self.of(b)
        if first.elements is not None and second.elements is not None:
            return finite(run, self.base, [*first.members(run), *second.members(run)])
        return Subset(
            self.base,
            lambda run, x: disjoin(run, lambda run: a(run, x), lambda run: b(run, x)),
            marks=_marks(first, second),
        )

    def inf(self, run: Evaluation, a: Members, b: Members) -> Subset:
        first, second = self.of(a), self.of(b)
        common = restricted(
            run,
            enclosure(run, self.base, [first, second]),
            lambda run, x: conjoin(run, lambda run: a(run, x), lambda run: b(run, x)),
        )
        return replace(common, is_interval=first.is_interval and second.is_interval)

    def compl(self, run: Evaluation, a: Members) -> Subset:
        return Subset(self.base, lambda run, x: -a(run, x), marks=_marks(self.of(a)))

    def sdiff(self, run: Evaluation, a: Members, b: Members) -> Subset:
        return self.inf(run, a, self.compl(run, b))

    def key(self, run: Evaluation, value: Members) -> Hashable:
        return frozenset(self.base.key(run, x) for x in self.of(value).members(run))

    def first_values(self, run: Evaluation, low: Members | None) -> list[Members]:
        """A careful evaluation also tries large sets of integers."""
        has_ranges = run.is_careful and self.base.is_number and self.base.is_plain
        ranges = [interval(self.base, 0, n, "co") for n in (100, 10_000)] if has_ranges else []
        return [of_distinct(self.base, []), *ranges]

    def draw(self, run: Evaluation) -> Members:
        if self.elements is not None:
            return super().draw(run)
        roll, base = run.rng.random(), self.base
        if self.are_finite or roll < 0.3 or not (base.is_number or roll < 0.6):
            return finite(run, base, [base.draw(run) for _ in range(run.rng.randrange(5))])
        if not base.is_number or roll <= 0.4:
            return universe(base)
        a, b = base.draw(run), base.draw(run)
        ends = run.rng.choice(("cc", "cc", "oo", "co", "oc", "ci", "oi", "ic", "io"))
        low = None if ends[0] == "i" else base.inf(run, a, b)
        return interval(base, low, None if ends[1] == "i" else base.sup(run, a, b), ends)

    def complexity(self, run: Evaluation, value: Members) -> float:
        subset = self.of(value)
        if (members := _short_list(subset)) is not None:
            return sum(1 + self.base.complexity(run, x) for x in members)
        ends = (x for x in (subset.low, subset.high) if x is not None)
        return _UNLISTED + sum(self.base.complexity(run, x) for x in ends)

    def simpler(self, run: Evaluation, value: Members) -> Iterator[Members]:
        subset, base = self.of(value), self.base
        if (members := _short_list(subset)) is not None:
            yield from (of_distinct(base, fewer) for fewer in shorter(members))
            for place, x in enumerate(members):
                for new in base.simplifications(run, x):
                    yield finite(run, base, [*members[:place], new, *members[place + 1 :]])
            return
        yield of_distinct(base, [])
        if subset.ends and subset.low is not None:
            yield from (
                interval(base, x, subset.high, subset.ends) for x in base.simpler(run, subset.low)
            )
        if subset.ends and subset.high is not None:
            yield from (
                interval(base, subset.low, x, subset.ends) for x in base.simpler(run, subset.high)
            )

    def cut_to_fit(self, run: Evaluation, value: Members) -> Members:
        subset = self.of(value)
        if subset.space is self.base:
            return value
        if (members := _short_list(subset)) is None:
            raise DoesNotFit
        return finite(run, self.base, [self.base.cut_to_fit(run, x) for x in members])

    def converted(self, run: Evaluation, value: Members) -> Members:
        subset, base = self.of(value), self.base
        if subset.ends == "ii":
            return subset
        if subset.ends:
            low, high = (
                None if x is None else base.converted(run, x) for x in (subset.low, subset.high)
            )
            return interval(base, low, high, subset.ends)
        if subset.elements is None:
            raise Unsupported("a set of another arithmetic")
        return of_distinct(base, [base.converted(run, x) for x in subset.members(run)])

    def _as_interval(self, subset: Subset, bounds: list[str]) -> str:
        name = "univ" if subset.ends == "ii" else f"I{subset.ends}"
        return " ".join([f"{self.kind}.{name}", *map(bracketed, bounds)])

    def show(self, run: Evaluation, value: Members) -> str:
        subset, show = self.of(value), self.base.show
        if (members := _short_list(subset)) is not None:
            return "{" + ", ".join(show(run, x) for x in members) + "}"
        if subset.text:
            return subset.text
        if subset.ends:
            return self._as_interval(
                subset, [show(run, x) for x in (subset.low, subset.high) if x is not None]
            )
        some = subset.elements[:3] if subset.elements is not None else subset.marks[:3]
        return (
            "{"
            + "".join(f"{show(run, x)}, " for x in some if is_certain(attempt(run, subset, x)))
            + "…}"
        )

    def write(self, run: Evaluation, value: Members) -> str | None:
        subset = self.of(value)
        members = _short_list(subset)
        bounds = [x for x in (subset.low, subset.high) if x is not None]
        written = all_written(
            self.base.write(run, x) for x in (bounds if members is None else members)
        )
        if written is None or (members is None and not subset.ends):
            return None
        if members is None:
            return self._as_interval(subset, written)
        return "{" + ", ".join(written) + "}" if written else "∅"

    def identity(self, run: Evaluation, value: Members) -> Hashable:
        subset = self.of(value)
        return (
            subset.member if subset.elements is None and not subset.ends else self.show(run, value)
        )

    def from_model(self, run: Evaluation, given: object, name: str) -> Members:
        base = self.base
        if isinstance(given, model.Region):
            contains = given.contains
            return Subset(
                base,
                lambda run, x: truth(call_model(lambda: bool(contains(base.to_model(run, x))))),
                marks=tuple(base.from_model(run, x, name) for x in given.points),
            )
        if (members := listed(given)) is None:
            raise misfit(self.name, given, name)
        return finite(run, base, [base.from_model(run, x, name) for x in members])

    def to_model(self, run: Evaluation, value: Members) -> object:
        subset, base = self.of(value), self.base
        if subset.cover() is not None:
            return [base.to_model(run, x) for x in subset.members(run)]
        return model.Region(lambda x: subset(run, base.from_model(run, x, "a member")) > 0)


sets = lru_cache(maxsize=4096)(Sets)

MEANINGS = Meanings()
MEANINGS.update(
    {"Set": lambda base: sets(base, False), "Finset": lambda base: sets(base, True)}, is_type=True
)
