"""The subgroups of a small group. A value is the set of its members."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import cast

from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space
from harness.numeric.core.subsets import Subset, of_distinct
from harness.numeric.spaces.groups import FiniteGroup
from harness.numeric.spaces.sets import Members, Sets
from harness.numeric.terms.printing import bracketed


class Subgroups(Sets):
    def __init__(self, group: SomeSpace) -> None:
        if not isinstance(group, FiniteGroup):
            group.refuse("a subgroup")
        super().__init__(group, True)
        self.group = group
        self.name = self.source = f"Subgroup {bracketed(group.name)}"
        self.least = self.generated([])

    def _closure(self, generators: Iterable[int]) -> frozenset[int]:
        members, factors = [0], list(generators)
        for a in members:  # It grows on the way.
            members += {self.group.product(a, b) for b in factors}.difference(members)
        return frozenset(members)

    def generated(self, generators: Iterable[int]) -> Subset:
        return of_distinct(self.group, sorted(self._closure(generators)))

    def listing(self, run: Evaluation, members: Members) -> Sequence[int]:
        return cast(Sequence[int], self.of(members).members(run))

    @cached_property
    def elements(self) -> Sequence[Members]:  # type: ignore[override]
        found = [self._closure([])]
        for smaller in found:  # It grows on the way.
            larger = dict.fromkeys(self._closure([*smaller, x]) for x in self.group.listed())
            found += [subgroup for subgroup in larger if subgroup not in found]
        return [self.generated(members) for members in sorted(found, key=len)]

    def sup(self, run: Evaluation, a: Members, b: Members) -> Subset:
        return self.generated([*self.listing(run, a), *self.listing(run, b)])

    def first_values(self, run: Evaluation, low: Members | None) -> list[Members]:
        return []

    def draw(self, run: Evaluation) -> Members:
        return Space.draw(self, run)

    def simpler(self, run: Evaluation, value: Members) -> Iterator[Members]:
        size = len(self.listing(run, value))
        return (other for other in self.elements if len(self.listing(run, other)) < size)

    def write(self, run: Evaluation, value: Members) -> str | None:
        members = super().write(run, value)
        return members and f"Subgroup.closure {members}"

    def from_model(self, run: Evaluation, given: object, name: str) -> Members:
        return self.generated(self.listing(run, super().from_model(run, given, name)))


subgroups = lru_cache(maxsize=64)(Subgroups)
MEANINGS = Meanings()
MEANINGS.update({"Subgroup": lambda group: subgroups(group)}, is_type=True)
MEANINGS.update({"Subgroup.zpowers": lambda group, x: subgroups(group).generated([x])})


@MEANINGS.of("Subgroup.closure")
def closure(run: Evaluation, group: SomeSpace, generators: Members) -> Subset:
    space = subgroups(group)
    return space.generated(space.listing(run, generators))


@MEANINGS.of("Subgroup.index")
def index(run: Evaluation, group: SomeSpace, subgroup: Members) -> int:
    size = len(subgroups(group).listing(run, subgroup))
    return len(group.listed()) // size


@MEANINGS.of("Subgroup.center")
def center(group: SomeSpace) -> Subset:
    space = subgroups(group)
    times, members = space.group.product, group.listed()
    return space.generated(a for a in members if all(times(a, b) == times(b, a) for b in members))
