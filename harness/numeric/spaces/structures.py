"""Structures of data. A value is the tuple of its fields, with `None` for a proof."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TypeAlias, cast

from harness.numeric.arithmetic.grades import TRUE, Truth, both, is_certain, is_false
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.fields import Fields
from harness.numeric.core.foreign import Misfit, misfit
from harness.numeric.core.logic import decide
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import DoesNotFit, SomeSpace, Space, all_written
from harness.numeric.spaces.subtypes import PROOF, TRIES

Row: TypeAlias = tuple[Value, ...]


class Structure(Space[Row]):
    name = "a structure"

    def __init__(self, fields: Fields) -> None:
        self.fields = fields

    def data(self, run: Evaluation, value: Row) -> list[tuple[int, SomeSpace]]:
        """The place and type of each field that is not a proof."""
        places = (i for i, x in enumerate(value) if x is not None)
        return [(i, cast("SomeSpace", self.fields[i].kind(run, *value[:i]))) for i in places]

    def filled(self, run: Evaluation, choose: Callable[[int, SomeSpace], Value]) -> Row:
        """A value whose data is chosen by place and type; or `DoesNotFit` if a proof is lacking."""
        row: list[Value] = []
        for place, field in enumerate(self.fields):
            kind = field.kind(run, *row)
            if not isinstance(kind, Space) and not is_certain(kind):
                raise DoesNotFit(field.name)
            row.append(choose(place, kind) if isinstance(kind, Space) else None)
        return tuple(row)

    def eq(self, run: Evaluation, a: Row, b: Row) -> Truth:
        result: Truth = TRUE
        for place, space in self.data(run, a):
            same = space.eq(run, a[place], b[place])
            result = both(result, same)
            # Where a field differs, the types of the later ones may differ too.
            if is_false(result) or not (self.fields[place].is_free or decide(run, same)):
                break
        return result

    def key(self, run: Evaluation, value: Row) -> Hashable:
        return tuple(space.key(run, value[i]) for i, space in self.data(run, value))

    def draw(self, run: Evaluation) -> Row:
        for _ in range(TRIES):
            with suppress(DoesNotFit):
                return self.filled(run, lambda _, space: space.draw(run))
        raise Limit("no sample met the conditions of a structure")

    def parts(self, run: Evaluation, value: Row) -> Iterable[tuple[Hashable, SomeSpace]]:
        return [(i, space) for i, space in self.data(run, value) if self.fields[i].is_free]

    def part(self, value: Row, key: Hashable) -> Value:
        return value[cast(int, key)]

    def with_part(self, value: Row, key: Hashable, new: Value) -> Row:
        return tuple(new if place == key else old for place, old in enumerate(value))

    def complexity(self, run: Evaluation, value: Row) -> float:
        return sum(space.complexity(run, value[i]) for i, space in self.data(run, value))

    def simpler(self, run: Evaluation, value: Row) -> Iterator[Row]:
        """Changes to the fields on which others depend, where those others still fit."""
        for place, space in self.data(run, value):
            if not self.fields[place].is_free:
                for new in space.simplifications(run, value[place]):
                    with suppress(DoesNotFit):
                        yield self.cut_to_fit(run, self.with_part(value, place, new))

    def cut_to_fit(self, run: Evaluation, value: Row) -> Row:
        return self.filled(run, lambda place, space: space.cut_to_fit(run, value[place]))

    def converted(self, run: Evaluation, value: Row) -> Row:
        row = list(value)
        for place, x in enumerate(value):
            if x is not None:
                space = cast("SomeSpace", self.fields[place].kind(run, *row[:place]))
                row[place] = space.converted(run, x)
        return tuple(row)

    def show(self, run: Evaluation, value: Row) -> str:
        data = self.data(run, value)
        shown = (f"{self.fields[i].name} := {space.show(run, value[i])}" for i, space in data)
        return "{ " + ", ".join(shown) + " }"

    def written_fields(self, run: Evaluation, value: Row) -> list[str] | None:
        """A Lean term for each field, proofs included."""
        data = dict(self.data(run, value))
        return all_written(
            data[i].write(run, x) if i in data else PROOF for i, x in enumerate(value)
        )

    def write(self, run: Evaluation, value: Row) -> str | None:
        written = self.written_fields(run, value)
        return None if written is None else f"⟨{', '.join(written)}⟩"

    def identity(self, run: Evaluation, value: Row) -> Hashable:
        return tuple(space.identity(run, value[i]) for i, space in self.data(run, value))

    def from_model(self, run: Evaluation, given: object, name: str) -> Row:
        row: list[Value] = []
        for field in self.fields:
            kind = field.kind(run, *row)
            if not isinstance(kind, Space):
                if not decide(run, kind):
                    raise Misfit(f"The value for {name} does not meet its field {field.name}.")
                row.append(None)
            elif isinstance(given, Mapping) and field.name in given:
                row.append(kind.from_model(run, given[field.name], f"{name}.{field.name}"))
            else:
                raise misfit(self.name, given, name)
        return tuple(row)

    def to_model(self, run: Evaluation, value: Row) -> object:
        data = self.data(run, value)
        return {self.fields[i].name: space.to_model(run, value[i]) for i, space in data}


MEANINGS = Meanings()


@MEANINGS.of("record", fields=True, is_type=True)
def structure(fields: Fields) -> Structure:
    return Structure(fields)


@MEANINGS.of("record.mk")
def construct(*fields: Value) -> Row:
    return fields


@MEANINGS.of("record.get")
def project(place: int, row: Row) -> Value:
    return row[place]
