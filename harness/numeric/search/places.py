"""The parts of a point that solving, descent and shrinking change."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import cast

from harness.numeric.arithmetic.numbers import Number, is_infinite
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.space import SomeSpace
from harness.numeric.search.claim import Claim, Values


@dataclass(frozen=True)
class Place:
    """A variable, or a part of one at any depth."""

    level: int
    keys: tuple[Hashable, ...]
    wholes: tuple[SomeSpace, ...] = field(compare=False)
    """The type from which each key picks a part."""
    space: SomeSpace = field(compare=False)

    def get(self, values: Values) -> Value:
        value = values[self.level]
        for whole, key in zip(self.wholes, self.keys, strict=True):
            value = whole.part(value, key)
        return value

    def number(self, values: Values) -> Number:
        return cast(Number, self.get(values))

    def set(self, values: Values, new: Value) -> Values:
        def changed(value: Value, depth: int) -> Value:
            if depth == len(self.keys):
                return new
            whole, key = self.wholes[depth], self.keys[depth]
            return whole.with_part(value, key, changed(whole.part(value, key), depth + 1))

        return with_variable(values, self.level, changed(values[self.level], 0))


def with_variable(values: Values, level: int, new: Value) -> Values:
    return (*values[:level], new, *values[level + 1 :])


def filled(values: Values, changes: Iterable[tuple[Place, Value]]) -> Values:
    """The values with something new at each of these places."""
    for place, new in changes:
        values = place.set(values, new)
    return values


def places_of(
    run: Evaluation, claim: Claim, values: Values, frozen: Collection[int]
) -> Iterator[tuple[Place, Value]]:
    """Each place with its value, wholes before their parts. Shapes and frozen ones stay out."""

    def within(place: Place, value: Value) -> Iterator[tuple[Place, Value]]:
        yield place, value
        for key, space in place.space.parts(run, value):
            part = Place(place.level, (*place.keys, key), (*place.wholes, place.space), space)
            yield from within(part, place.space.part(value, key))

    for variable in claim.variables:
        if not variable.is_shape and variable.level not in frozen:
            whole = Place(variable.level, (), (), variable.space(run, values))
            yield from within(whole, values[variable.level])


def number_places(
    run: Evaluation, claim: Claim, values: Values, frozen: Collection[int]
) -> list[Place]:
    """The places that hold a finite number."""
    found = places_of(run, claim, values, frozen)
    return [place for place, value in found if place.space.is_number and not is_infinite(value)]
