"""Pairs, subtypes and the project's own structures."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import product as cartesian

from harness.numeric.core.reals import INFINITY
from harness.numeric.core.trial import Limit, Value, now
from harness.numeric.core.truth import TRUE, Truth, decide, every
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.components import Composite

MAX_ELEMENTS = 4096
_TRIES = 50


class Product(Composite):
    def __init__(self, first: Space, second: Space, p: Value = INFINITY) -> None:
        self.factors, self.p = (first, second), p
        self.name = f"({first.name} × {second.name})"
        self.is_plain = first.is_plain and second.is_plain

    @cached_property
    def elements(self) -> Sequence[Value] | None:
        first, second = (factor.elements for factor in self.factors)
        if first is None or second is None or len(first) * len(second) > MAX_ELEMENTS:
            return None
        return list(cartesian(first, second))

    def indices(self) -> Sequence[Value]:
        return (0, 1)

    def fibre(self, index: Value) -> Space:
        space: Space = self.factors[index]
        return space

    def at(self, value: Value, index: Value) -> Value:
        return value[index]

    def build(self, component: Callable[[Value], Value]) -> Value:
        return (component(0), component(1))

    def with_exponent(self, p: Value) -> Space:
        return product(*self.factors, p)

    def draw(self) -> Value:
        first = self.factors[0].draw()
        is_tie = self.factors[0] is self.factors[1] and now.rng.random() < 0.2
        return (first, first if is_tie else self.factors[1].draw())

    def show(self, value: Value) -> str:
        return f"({', '.join(self.components('show', value))})"


product = lru_cache(maxsize=4096)(Product)


class Subtype(Space):
    """A value is that of the underlying type."""

    def __init__(self, base: Space, predicate: Callable[[Value], Truth]) -> None:
        self.base, self.predicate = base, predicate
        self.name = f"a subtype of {base.name}"
        self.is_plain = base.is_plain

    @cached_property
    def elements(self) -> Sequence[Value] | None:
        values = self.base.elements
        return None if values is None else [x for x in values if decide(self.predicate(x))]

    def draw(self) -> Value:
        for _ in range(_TRIES):
            if self.predicate(x := self.base.draw()) == TRUE:
                return x
        raise Limit(f"no sample lay in {self.name}")

    def refit(self, value: Value) -> Value:
        if self.predicate(value := self.base.refit(value)) != TRUE:
            raise LookupError(value)
        return value

    def eq(self, a: Value, b: Value) -> Truth:
        return self.base.eq(a, b)

    def le(self, a: Value, b: Value) -> Truth:
        return self.base.le(a, b)

    def lt(self, a: Value, b: Value) -> Truth:
        return self.base.lt(a, b)

    def show(self, value: Value) -> str:
        return self.base.show(value)


class Record(Space):
    """A value is the tuple of its fields, with `None` for a proof."""

    name = "a structure"

    def __init__(self, fields: Sequence[tuple[str, Callable[..., Value]]]) -> None:
        self.fields = fields
        """Each field's name, and its type (or claim) from the fields before it."""

    def types(self, value: Value) -> list[tuple[str, Value, Value]]:
        return [(name, of(*value[:i]), value[i]) for i, (name, of) in enumerate(self.fields)]

    def data(self, value: Value) -> list[tuple[str, Space, Value]]:
        return [field for field in self.types(value) if isinstance(field[1], Space)]

    def refit(self, value: Value) -> Value:
        raise LookupError(value)

    def draw(self) -> Value:
        for _ in range(_TRIES):
            if (value := self._try_draw()) is not None:
                return value
        raise Limit("no sample met the conditions of a structure")

    def _try_draw(self) -> tuple[Value, ...] | None:
        values: list[Value] = []
        for _, type_of in self.fields:
            kind = type_of(*values)
            if not isinstance(kind, Space) and kind != TRUE:
                return None
            values.append(kind.draw() if isinstance(kind, Space) else None)
        return tuple(values)

    def eq(self, a: Value, b: Value) -> Truth:
        pairs = zip(self.data(a), self.data(b), strict=True)
        return every(lambda pair: pair[0][1].eq(pair[0][2], pair[1][2]), pairs)

    def show(self, value: Value) -> str:
        shown = (f"{name} := {space.show(x)}" for name, space, x in self.data(value))
        return "{ " + ", ".join(shown) + " }"
