"""What products and function types share: operations that act on each component."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import reduce
from typing import Any

from harness.numeric.core import elementary, reals
from harness.numeric.core.reals import INFINITY, Number
from harness.numeric.core.trial import Unsupported, Value
from harness.numeric.core.truth import Truth, both, every
from harness.numeric.spaces.base import Path, Space

_POINTWISE = frozenset({"add", "sub", "mul", "div", "neg", "inv", "sup", "inf", "abs"})


class Table(dict[Any, Value]):
    """A function on a finite type."""

    __call__ = dict.__getitem__


def part_at(value: Value, path: Path) -> Value:
    return reduce(lambda whole, index: whole[index], path, value)


def with_part(value: Value, path: Path, new: Value) -> Value:
    """A copy of a tuple, table or sampled function, changed at one place."""
    if not path:
        return new
    index: Any = path[0]
    part = with_part(value[index], path[1:], new)
    if isinstance(value, tuple):
        return (*value[:index], part, *value[index + 1 :])
    return Table({**value, index: part}) if isinstance(value, Table) else value.changed(index, part)


def p_norm(sizes: Sequence[Number], p: Value) -> Number:
    p = reals.adapt(p)
    if reals.is_infinite(p):
        return reduce(reals.maximum, sizes, 0)
    if p == 0:
        return sum(not reals.is_zero(size) for size in sizes)
    if p == 2:
        return sizes[0] if len(sizes) == 1 else elementary.sqrt(sum(size * size for size in sizes))
    total = sum(elementary.real_power(size, p) for size in sizes)
    return elementary.real_power(total, reals.divide(1, p))


class Composite(Space):
    """Subclasses say what the indices are, and how to read and build a value by index."""

    p: Value = INFINITY
    """The exponent of the norm. Without `WithLp` it is the maximum."""

    def indices(self) -> Sequence[Value]:
        raise NotImplementedError

    def fibre(self, index: Value) -> Space:
        raise NotImplementedError

    def at(self, value: Value, index: Value) -> Value:
        raise NotImplementedError

    def build(self, component: Callable[[Value], Value]) -> Value:
        raise NotImplementedError

    def __getattr__(self, operation: str) -> Any:
        if operation not in _POINTWISE:
            return super().__getattr__(operation)
        return lambda *values: self.build(lambda i: self.component(operation, i, *values))

    def component(self, operation: str, index: Value, *values: Value) -> Value:
        return getattr(self.fibre(index), operation)(*[self.at(v, index) for v in values])

    def components(self, operation: str, *values: Value) -> list[Value]:
        return [self.component(operation, i, *values) for i in self.indices()]

    def everywhere(self, check: Callable[[Value], Truth]) -> Truth:
        return every(check, self.indices())

    def literal(self, n: int) -> Value:
        return self.build(lambda i: self.fibre(i).literal(n))

    def smul(self, factor: Number, x: Value) -> Value:
        return self.build(lambda i: self.fibre(i).smul(factor, self.at(x, i)))

    def npow(self, x: Value, n: int) -> Value:
        return self.build(lambda i: self.fibre(i).npow(self.at(x, i), n))

    def eq(self, a: Value, b: Value) -> Truth:
        return self.everywhere(lambda i: self.component("eq", i, a, b))

    def le(self, a: Value, b: Value) -> Truth:
        return self.everywhere(lambda i: self.component("le", i, a, b))

    def lt(self, a: Value, b: Value) -> Truth:
        return both(self.le(a, b), -self.le(b, a))

    def norm(self, x: Value) -> Number:
        return p_norm(self.components("norm", x), self.p)

    def dist(self, a: Value, b: Value) -> Number:
        return p_norm(self.components("dist", a, b), self.p)

    def inner(self, a: Value, b: Value) -> Number:
        if self.p != 2:
            raise Unsupported(f"an inner product on {self.name}")
        return sum(self.components("inner", a, b))

    def key(self, value: Value) -> Hashable:
        return tuple(self.components("key", value))

    def feature(self, value: Value) -> Number:
        features = self.components("feature", value)
        return sum((-1) ** i * (i + 1) * x for i, x in enumerate(features))

    def refit(self, value: Value) -> Value:
        return self.build(lambda i: self.component("refit", i, value))

    def slots(self, value: Value) -> Iterator[tuple[Path, Space]]:
        for index in self.indices():
            for path, space in self.component("slots", index, value):
                yield (index, *path), space
