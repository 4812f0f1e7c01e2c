"""Pairs."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product as cartesian
from typing import TypeAlias

from harness.numeric.arithmetic.numbers import INFINITY, Number
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.foreign import listed, misfit
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import MAX_ELEMENTS, SomeSpace, all_written
from harness.numeric.spaces import classes
from harness.numeric.spaces.composite import Composite
from harness.numeric.terms.printing import bracketed

Pair: TypeAlias = tuple[Value, Value]


class Product(Composite[Pair]):
    def __init__(self, first: SomeSpace, second: SomeSpace, p: Number = INFINITY) -> None:
        self.factors, self.p = (first, second), p
        self.name = f"({first.name} × {second.name})"
        if first.source and second.source and p == INFINITY:
            self.source = f"{bracketed(first.source)} × {bracketed(second.source)}"
        self.classes = classes.FINITE & frozenset(first.classes & second.classes)
        self.is_plain = first.is_plain and second.is_plain
        are_inhabited = all(factor.is_infinite or factor.elements for factor in self.factors)
        self.is_infinite = are_inhabited and (first.is_infinite or second.is_infinite)

    @cached_property
    def elements(self) -> Sequence[Pair] | None:  # type: ignore[override]
        first, second = (factor.elements for factor in self.factors)
        if first is None or second is None or len(first) * len(second) > MAX_ELEMENTS:
            return None
        return list(cartesian(first, second))

    def indices(self) -> Sequence[Value]:
        return (0, 1)

    def fibre(self, run: Evaluation, index: Value) -> SomeSpace:
        return self.factors[index == 1]

    def at(self, run: Evaluation, value: Pair, index: Value) -> Value:
        return value[index == 1]

    def build(self, run: Evaluation, component: Function[Value, Value]) -> Pair:
        return (component(run, 0), component(run, 1))

    def default(self, run: Evaluation) -> Pair:
        return self.factors[0].default(run), self.factors[1].default(run)

    def with_exponent(self, p: Number) -> SomeSpace:
        return Product(*self.factors, p)

    def draw(self, run: Evaluation) -> Pair:
        first = self.factors[0].draw(run)
        is_tie = self.factors[0] is self.factors[1] and run.rng.random() < 0.2
        return (first, first if is_tie else self.factors[1].draw(run))

    def parts(self, run: Evaluation, value: Pair) -> Iterable[tuple[Hashable, SomeSpace]]:
        return list(enumerate(self.factors))

    def part(self, value: Pair, key: Hashable) -> Value:
        return value[key == 1]

    def with_part(self, value: Pair, key: Hashable, new: Value) -> Pair:
        return (value[0], new) if key == 1 else (new, value[1])

    def show(self, run: Evaluation, value: Pair) -> str:
        return f"({', '.join(self.components(run, lambda s: s.show, value))})"

    def write(self, run: Evaluation, value: Pair) -> str | None:
        if (written := all_written(self.components(run, lambda s: s.write, value))) is None:
            return None
        pair = f"({', '.join(written)})"
        return pair if self.p == INFINITY else f"WithLp.toLp _ {pair}"

    def from_model(self, run: Evaluation, given: object, name: str) -> Pair:
        entries = listed(given)
        if entries is None or len(entries) != 2:
            raise misfit(self.name, given, name)
        first, second = self.factors
        return first.from_model(run, entries[0], name), second.from_model(run, entries[1], name)

    def to_model(self, run: Evaluation, value: Pair) -> object:
        return tuple(self.components(run, lambda s: s.to_model, value))


@lru_cache(maxsize=4096)
def product(first: SomeSpace, second: SomeSpace) -> Product:
    """The one object for this type, so that values of it can be pooled."""
    return Product(first, second)


MEANINGS = Meanings()
MEANINGS.update({"Prod": lambda first, second: product(first, second)}, is_type=True)
MEANINGS.update(
    {
        "Prod.mk": lambda _a, _b, first, second: (first, second),
        "Prod.fst": lambda _a, _b, pair: pair[0],
        "Prod.snd": lambda _a, _b, pair: pair[1],
    }
)
