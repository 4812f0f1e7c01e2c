"""Functions on a finite type, which are vectors; `PiLp` and `EuclideanSpace` too."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product as cartesian
from itertools import repeat
from typing import TypeVar

import numpy as np
from flint import arb

from harness.numeric.arithmetic.grades import is_batch
from harness.numeric.arithmetic.numbers import INFINITY, Number
from harness.numeric.arithmetic.protocol import CannotBatch
from harness.numeric.certainty.obstacles import UnmetCondition
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.foreign import listed, misfit
from harness.numeric.core.space import MAX_ELEMENTS, DoesNotFit, SomeSpace, Space, all_written
from harness.numeric.spaces import classes
from harness.numeric.spaces.composite import Method
from harness.numeric.spaces.finite import Fin
from harness.numeric.spaces.maps import Map, Maps, unconvertible, written_cases
from harness.numeric.spaces.products import Product
from harness.numeric.spaces.reals import REAL, draw_number
from harness.numeric.terms.printing import bracketed

T = TypeVar("T")


class Table(dict[Value, T]):
    """A function on a finite type."""

    def __call__(self, run: Evaluation, index: Value) -> T:
        return self[index]

    def __missing__(self, index: Value) -> T:
        raise UnmetCondition("a function on a finite type")


def entries(run: Evaluation, f: Function[Value, T], indices: Iterable[Value]) -> Iterator[T]:
    """The values of a function, read quickly if it is a table."""
    return map(f.__getitem__, indices) if type(f) is Table else map(f, repeat(run), indices)


class Vectors(Maps):
    """A value is any function, but is best kept as a `Table`. The domain is plain and listed."""

    def __init__(self, domain: SomeSpace, codomain: SomeSpace, p: Number = INFINITY) -> None:
        self.domain, self.codomain, self.p = domain, codomain, p
        self.name = f"({domain.name} → {codomain.name})"
        self.is_infinite = codomain.is_infinite and bool(domain.elements)
        if domain.source and codomain.source and p == INFINITY:
            self.source = f"{bracketed(domain.source)} → {codomain.source}"
        if codomain is REAL and p == INFINITY:
            self.classes = (
                classes.REAL_NORMED_SPACE
                | classes.NORMED_RING
                | classes.ORDERED_SEMIRING
                | {"IsOrderedCancelAddMonoid"}
            )
        elif codomain is REAL and p == 2:
            self.name = f"EuclideanSpace ℝ {bracketed(domain.name)}"
            self.source = domain.source and f"EuclideanSpace Real {bracketed(domain.source)}"
            self.classes = classes.REAL_NORMED_SPACE | {"InnerProductSpace"}

    @cached_property
    def elements(self) -> Sequence[Map] | None:  # type: ignore[override]
        choices = [self.type_at(i).elements for i in self.indices()]
        known = [values for values in choices if values is not None]
        if len(known) < len(choices) or math.prod(map(len, known)) > MAX_ELEMENTS:
            return None
        return [Table(zip(self.indices(), row, strict=True)) for row in cartesian(*known)]

    def type_at(self, index: Value) -> SomeSpace:
        return self.codomain

    def fibre(self, run: Evaluation, index: Value) -> SomeSpace:
        return self.type_at(index)

    def build(self, run: Evaluation, component: Function[Value, Value]) -> Map:
        indices = self.indices()
        run.spend(len(indices))
        return Table({i: component(run, i) for i in indices})

    def components(self, run: Evaluation, method: Method[T], *values: Map) -> list[T]:
        columns = [entries(run, value, self.indices()) for value in values]
        return list(map(method(self.codomain), repeat(run), *columns))

    def pointwise(self, run: Evaluation, method: Method[Value], *values: Map) -> Map:
        indices = self.indices()
        run.spend(len(indices))
        return Table(zip(indices, self.components(run, method, *values), strict=True))

    def with_exponent(self, p: Number) -> SomeSpace:
        if is_batch(p):
            raise CannotBatch
        return (
            Vectors(self.domain, self.codomain, p)
            if type(p) is arb
            else vectors(self.domain, self.codomain, p)
        )

    def draw(self, run: Evaluation) -> Map:
        """Sometimes constant, sparse, nonnegative, or a multiple of another vector."""
        roll, fibre = run.rng.random(), self.codomain
        if roll < 0.12 and self.indices():
            constant = fibre.draw(run)
            return self.build(run, lambda run, _: constant)
        if roll < 0.3 and (nearby := self.pooled(run)):
            other = run.rng.choice(nearby)
            is_scaled = roll < 0.2 and fibre is REAL
            return self.smul(run, draw_number(run), other) if is_scaled else other
        if roll < 0.4 and fibre.is_number:
            return self.build(
                run, lambda run, _: fibre.coerce(run, run.rng.choice((0, 0, 1, 1, -1)))
            )
        if roll < 0.65 and fibre.is_number:
            return self.build(run, lambda run, _: abs(fibre.draw(run)))
        return self.build(run, lambda run, _: fibre.draw(run))

    def parts(self, run: Evaluation, value: Map) -> Iterable[tuple[Hashable, SomeSpace]]:
        return [(i, self.type_at(i)) for i in self.indices()] if isinstance(value, Table) else ()

    def part(self, value: Map, key: Hashable) -> Value:
        assert isinstance(value, Table)
        return value[key]

    def with_part(self, value: Map, key: Hashable, new: Value) -> Map:
        assert isinstance(value, Table)
        return Table({**value, key: new})

    def cut_to_fit(self, run: Evaluation, value: Map) -> Map:
        if not (isinstance(value, Table) and all(i in value for i in self.indices())):
            raise DoesNotFit
        return super().cut_to_fit(run, value)

    def converted(self, run: Evaluation, value: Map) -> Map:
        return super().converted(run, value) if isinstance(value, Table) else unconvertible

    def show(self, run: Evaluation, value: Map) -> str:
        shown = self.components(run, lambda s: s.show, value)
        if isinstance(self.domain, Fin):
            return f"![{', '.join(shown)}]"
        cases = zip((self.domain.show(run, i) for i in self.indices()), shown, strict=True)
        return "{" + ", ".join(f"{x} ↦ {y}" for x, y in cases) + "}"

    def write(self, run: Evaluation, value: Map) -> str | None:
        written = all_written(self.components(run, lambda s: s.write, value))
        if written is None:
            return None
        function: str | None = f"![{', '.join(written)}]"
        if not isinstance(self.domain, Fin):
            cases = list(zip(self.indices(), written, strict=True))
            function = (
                written_cases(run, self.domain, cases[:-1], written[-1]) if cases else "nofun"
            )
        return (
            function
            if function is None or self.p == INFINITY
            else f"WithLp.toLp _ {bracketed(function)}"
        )

    def _shape(self) -> tuple[int, ...]:
        factors = self.domain.factors if isinstance(self.domain, Product) else (self.domain,)
        return tuple(len(factor.listed()) for factor in factors)

    def from_model(self, run: Evaluation, given: object, name: str) -> Map:
        if callable(given):
            return super().from_model(run, given, name)
        found, shape = listed(given), self._shape()
        if found is not None and len(shape) == 2 and len(found) == shape[0]:
            rows = [listed(row) or [] for row in found]
            if all(len(row) == shape[1] for row in rows):
                found = [entry for row in rows for entry in row]
        if found is None or len(found) != len(self.indices()):
            raise misfit(self.name, given, name)
        pairs = zip(self.indices(), found, strict=True)
        return Table({i: self.type_at(i).from_model(run, entry, name) for i, entry in pairs})

    def to_model(self, run: Evaluation, value: Map) -> object:
        """An array, with two axes on a product; or a list, if the entries are not numbers."""
        found = self.components(run, lambda s: s.to_model, value)
        if not all(isinstance(entry, int | float | np.ndarray) for entry in found):
            return found
        array = np.array(found)
        return array.reshape(*self._shape(), *array.shape[1:]) if found else array


class DependentVectors(Vectors):
    """Vectors whose entries have different types."""

    def __init__(
        self, domain: SomeSpace, fibres: Mapping[Value, SomeSpace], p: Number = INFINITY
    ) -> None:
        self.domain, self.fibres, self.p = domain, fibres, p
        self.codomain = Space()
        self.name = f"(Π _ : {domain.name}, _)"

    def type_at(self, index: Value) -> SomeSpace:
        return self.fibres[index]

    def components(self, run: Evaluation, method: Method[T], *values: Map) -> list[T]:
        return Maps.components(self, run, method, *values)

    def with_exponent(self, p: Number) -> SomeSpace:
        return DependentVectors(self.domain, self.fibres, p)

    def draw(self, run: Evaluation) -> Map:
        return self.build(run, lambda run, i: self.fibres[i].draw(run))


@lru_cache(maxsize=4096)
def _vectors(domain: SomeSpace, codomain: SomeSpace, p: Number) -> Vectors:
    return Vectors(domain, codomain, p)


def vectors(domain: SomeSpace, codomain: SomeSpace, p: Number = INFINITY) -> Vectors:
    """The one object for this type, so that values of it can be pooled."""
    return _vectors(domain, codomain, p)


def is_index(domain: SomeSpace) -> bool:
    """Whether functions on this type are vectors."""
    return domain.is_plain and domain.elements is not None and not domain.elements[MAX_ELEMENTS:]
