"""Any inductive type of data. A value is the row of its fields, and last its constructor's number.

So a projection reads it as it reads a structure.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product as cartesian
from math import prod
from typing import cast

from harness.numeric.arithmetic.grades import FALSE, Truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import EmptyType, Limit, Unsupported
from harness.numeric.core.evaluation import Deferred, Evaluation, Value
from harness.numeric.core.fields import Fields
from harness.numeric.core.foreign import misfit
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import MAX_ELEMENTS, DoesNotFit, SomeSpace, Space, all_written
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.structures import Row, Structure
from harness.numeric.spaces.subtypes import TRIES
from harness.numeric.terms.printing import bracketed

_BRANCHING = (0.85, 0.6, 0.45, 0.3, 0.15)
"""The chance of a recursive constructor, by the depth in the value. Further down it is 0."""
MAX_NESTING = 12


@dataclass(frozen=True)
class Constructor:
    written: str
    """What stands before its fields in Lean."""
    is_recursive: bool
    rows: Structure

    @property
    def name(self) -> str:
        return self.written.partition(" ")[0].rpartition(".")[2]


class Inductive(Space[Row]):
    def __init__(
        self,
        run: Evaluation,
        head: str,
        params: Sequence[Value],
        constructors: Sequence[Constructor],
    ) -> None:
        self.constructors = constructors
        spaces = [param if isinstance(param, Space) else Space() for param in params]
        self.name = " ".join([head, *(bracketed(space.name) for space in spaces)])
        if (sources := all_written(space.source for space in spaces)) is not None:
            self.source = " ".join([head, *map(bracketed, sources)])
        # A recursive type is not plain: Python could not hash or compare its deep values.
        if not any(
            c.is_recursive or not all(f.is_free for f in c.rows.fields) for c in constructors
        ):
            self._survey(run)

    def _survey(self, run: Evaluation) -> None:
        """Learn from the types of the fields whether it is plain, and list its values if it can."""
        kinds = [
            [f.kind(run, *[None] * i) for i, f in enumerate(c.rows.fields)]
            for c in self.constructors
        ]
        spaces = [[kind for kind in row if isinstance(kind, Space)] for row in kinds]
        if sum(map(len, spaces)) < sum(map(len, kinds)):
            return
        self.is_plain = all(space.is_plain for row in spaces for space in row)
        self.is_infinite = any(row and all(space.is_infinite for space in row) for row in spaces)
        if all(space.elements is not None for row in spaces for space in row):
            choices = [[space.listed() for space in row] for row in spaces]
            if sum(prod(map(len, row)) for row in choices) <= MAX_ELEMENTS:
                self.elements = [(*v, n) for n, row in enumerate(choices) for v in cartesian(*row)]

    def opened(self, value: Row) -> tuple[Constructor, Row]:
        return self.constructors[cast(int, value[-1])], value[:-1]

    def eq(self, run: Evaluation, a: Row, b: Row) -> Truth:
        if self.is_plain:
            return super().eq(run, a, b)
        run.spend()
        constructor, row = self.opened(a)
        return constructor.rows.eq(run, row, b[:-1]) if a[-1] == b[-1] else FALSE

    def key(self, run: Evaluation, value: Row) -> Hashable:
        constructor, row = self.opened(value)
        return value[-1], constructor.rows.key(run, row)

    def draw(self, run: Evaluation) -> Row:
        if self.elements is not None:
            return super().draw(run)
        if run.nesting > MAX_NESTING:
            raise Limit(f"the limit of {MAX_NESTING} on the depth of a sampled value")
        chance = _BRANCHING[run.nesting] if run.nesting < len(_BRANCHING) else 0
        numbered = list(enumerate(self.constructors))
        run.nesting += 1
        try:
            for _ in range(TRIES):
                run.spend()
                branches = run.rng.random() < chance
                number, chosen = run.rng.choice(
                    [(n, c) for n, c in numbered if c.is_recursive == branches] or numbered
                )
                with suppress(DoesNotFit, EmptyType):
                    return (*chosen.rows.filled(run, lambda _, space: space.draw(run)), number)
        finally:
            run.nesting -= 1
        raise Limit(f"no sample met the conditions of {self.name}")

    def coordinate(self, run: Evaluation, value: Row) -> Number:
        constructor, row = self.opened(value)
        data = constructor.rows.data(run, row)
        return sum(
            (space.coordinate(run, row[i]) * (i + 1) for i, space in data), cast(Number, value[-1])
        )

    def parts(self, run: Evaluation, value: Row) -> Iterable[tuple[Hashable, SomeSpace]]:
        constructor, row = self.opened(value)
        return constructor.rows.parts(run, row)

    def part(self, value: Row, key: Hashable) -> Value:
        return value[cast(int, key)]

    def with_part(self, value: Row, key: Hashable, new: Value) -> Row:
        return tuple(new if place == key else old for place, old in enumerate(value))

    def complexity(self, run: Evaluation, value: Row) -> float:
        constructor, row = self.opened(value)
        rank = cast(int, value[-1]) / len(self.constructors)
        return len(row) + rank + constructor.rows.complexity(run, row)

    def simpler(self, run: Evaluation, value: Row) -> Iterator[Row]:
        """A constructor with no fields, a subtree, or a change to a field that others depend on."""
        constructor, row = self.opened(value)
        bare = ((n,) for n, other in enumerate(self.constructors) if not other.rows.fields)
        yield from (other for other in bare if row or other < value)
        for place, space in constructor.rows.data(run, row):
            if isinstance(space, Inductive) and space.name == self.name:
                yield cast(Row, row[place])
        yield from ((*new, value[-1]) for new in constructor.rows.simpler(run, row))

    def cut_to_fit(self, run: Evaluation, value: Row) -> Row:
        constructor, row = self.opened(value)
        return (*constructor.rows.cut_to_fit(run, row), value[-1])

    def converted(self, run: Evaluation, value: Row) -> Row:
        constructor, row = self.opened(value)
        return (*constructor.rows.converted(run, row), value[-1])

    def show(self, run: Evaluation, value: Row) -> str:
        constructor, row = self.opened(value)
        shown = (space.show(run, row[i]) for i, space in constructor.rows.data(run, row))
        return " ".join([constructor.name, *map(bracketed, shown)])

    def write(self, run: Evaluation, value: Row) -> str | None:
        constructor, row = self.opened(value)
        written = constructor.rows.written_fields(run, row)
        return (
            None if written is None else " ".join([constructor.written, *map(bracketed, written)])
        )

    def identity(self, run: Evaluation, value: Row) -> Hashable:
        constructor, row = self.opened(value)
        return value[-1], constructor.rows.identity(run, row)

    def from_model(self, run: Evaluation, given: object, name: str) -> Row:
        """A constructor's name, or a tuple of the name and its data."""
        head, *data = given if isinstance(given, tuple | list) and given else (given,)
        unused = data[::-1]

        def next_field(space: SomeSpace) -> Value:
            if not unused:
                raise DoesNotFit
            return space.from_model(run, unused.pop(), name)

        for number, constructor in enumerate(self.constructors):
            if isinstance(head, str) and head == constructor.name:
                with suppress(DoesNotFit):
                    row = constructor.rows.filled(run, lambda _, space: next_field(space))
                    if not unused:
                        return (*row, number)
        raise misfit(self.name, given, name)

    def to_model(self, run: Evaluation, value: Row) -> object:
        constructor, row = self.opened(value)
        data = [space.to_model(run, row[i]) for i, space in constructor.rows.data(run, row)]
        return (constructor.name, *data) if data else constructor.name


MEANINGS = Meanings()


@MEANINGS.of("#inductive", fields=True, is_type=True)
def inductive(run: Evaluation, head: str, count: int, *rest: Value) -> Inductive:
    """After `count` parameters come three arguments for each constructor."""
    constructors = [
        Constructor(cast(str, rest[i]), bool(rest[i + 1]), Structure(cast(Fields, rest[i + 2])))
        for i in range(count, len(rest), 3)
    ]
    return Inductive(run, head, rest[:count], constructors)


@MEANINGS.of("#construct")
def construct(_written: None, number: int, *fields: Value) -> Row:
    return (*fields, number)


@MEANINGS.of("#cases", deferred=range(1, 10**6))
def cases(run: Evaluation, value: Row, *alternatives: Deferred[Value]) -> Value:
    if type(value) is not tuple:
        raise Unsupported("a case split on ℝ≥0∞ or `EReal`")
    result = alternatives[cast(int, value[-1])](run)
    for field in value[:-1]:
        result = cast(Map, result)(run, field)
    return result
