"""What products and function types share: operations that act on each component."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import reduce
from typing import TypeAlias, TypeVar

from harness.numeric.arithmetic.grades import Truth
from harness.numeric.arithmetic.numbers import INFINITY, Number, is_infinite
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.logic import Predicate, every
from harness.numeric.core.space import SomeSpace, Space

V = TypeVar("V")
T = TypeVar("T")
Method: TypeAlias = Callable[[SomeSpace], Callable[..., T]]
"""Picks an operation from the type of a component."""


def p_norm(run: Evaluation, sizes: Sequence[Number], p: Number) -> Number:
    """The `p`-norm of a vector whose entries have these sizes."""
    arithmetic = run.arithmetic
    p = arithmetic.convert(p)
    if is_infinite(p):
        return reduce(arithmetic.maximum, sizes) if sizes else 0
    if p == 2:
        return sizes[0] if len(sizes) == 1 else arithmetic.sqrt(sum(size * size for size in sizes))
    if arithmetic.is_zero(p):
        return sum(arithmetic.sign(size) != 0 for size in sizes)
    total = sum(arithmetic.real_power(size, p) for size in sizes)
    return arithmetic.real_power(total, arithmetic.divide(1, p))


class Composite(Space[V], ABC):
    """Subclasses say what the indices are, and how to read and build a value by index."""

    p: Number = INFINITY
    """The exponent of the norm. Without `WithLp` it is the maximum."""

    @abstractmethod
    def indices(self) -> Sequence[Value]:
        """All of them, or `Unsupported`."""

    @abstractmethod
    def fibre(self, run: Evaluation, index: Value) -> SomeSpace:
        """The type of one component."""

    @abstractmethod
    def at(self, run: Evaluation, value: V, index: Value) -> Value: ...

    @abstractmethod
    def build(self, run: Evaluation, component: Function[Value, Value]) -> V: ...

    def component(self, run: Evaluation, method: Method[T], index: Value, *values: V) -> T:
        """An operation on the components of some values at one index."""
        return method(self.fibre(run, index))(run, *[self.at(run, v, index) for v in values])

    def components(self, run: Evaluation, method: Method[T], *values: V) -> list[T]:
        return [self.component(run, method, i, *values) for i in self.indices()]

    def pointwise(self, run: Evaluation, method: Method[Value], *values: V) -> V:
        return self.build(run, lambda run, i: self.component(run, method, i, *values))

    def everywhere(self, run: Evaluation, check: Predicate[Value]) -> Truth:
        """Whether a claim holds at every index."""
        return every(run, check, self.indices())

    def eq(self, run: Evaluation, a: V, b: V) -> Truth:
        return self.everywhere(run, lambda run, i: self.component(run, lambda s: s.eq, i, a, b))

    def le(self, run: Evaluation, a: V, b: V) -> Truth:
        return self.everywhere(run, lambda run, i: self.component(run, lambda s: s.le, i, a, b))

    def sup(self, run: Evaluation, a: V, b: V) -> V:
        return self.pointwise(run, lambda s: s.sup, a, b)

    def inf(self, run: Evaluation, a: V, b: V) -> V:
        return self.pointwise(run, lambda s: s.inf, a, b)

    def extreme(self, run: Evaluation, upper: bool) -> V:
        return self.build(run, lambda run, i: self.fibre(run, i).extreme(run, upper))

    def key(self, run: Evaluation, value: V) -> Hashable:
        return tuple(self.components(run, lambda s: s.key, value))

    def literal(self, run: Evaluation, n: int) -> V:
        return self.build(run, lambda run, i: self.fibre(run, i).literal(run, n))

    def add(self, run: Evaluation, a: V, b: V) -> V:
        return self.pointwise(run, lambda s: s.add, a, b)

    def sub(self, run: Evaluation, a: V, b: V) -> V:
        return self.pointwise(run, lambda s: s.sub, a, b)

    def neg(self, run: Evaluation, a: V) -> V:
        return self.pointwise(run, lambda s: s.neg, a)

    def mul(self, run: Evaluation, a: V, b: V) -> V:
        return self.pointwise(run, lambda s: s.mul, a, b)

    def div(self, run: Evaluation, a: V, b: V) -> V:
        return self.pointwise(run, lambda s: s.div, a, b)

    def inv(self, run: Evaluation, a: V) -> V:
        return self.pointwise(run, lambda s: s.inv, a)

    def abs(self, run: Evaluation, a: V) -> V:
        return self.pointwise(run, lambda s: s.abs, a)

    def star(self, run: Evaluation, a: V) -> V:
        return self.pointwise(run, lambda s: s.star, a)

    def smul(self, run: Evaluation, factor: Number, a: V) -> V:
        return self.pointwise(run, lambda s: lambda run, x: s.smul(run, factor, x), a)

    def npow(self, run: Evaluation, a: V, n: int) -> V:
        return self.pointwise(run, lambda s: lambda run, x: s.npow(run, x, n), a)

    def norm(self, run: Evaluation, a: V) -> Number:
        return p_norm(run, self.components(run, lambda s: s.norm, a), self.p)

    def dist(self, run: Evaluation, a: V, b: V) -> Number:
        return p_norm(run, self.components(run, lambda s: s.dist, a, b), self.p)

    def inner(self, run: Evaluation, a: V, b: V) -> Number:
        if self.p != 2:
            self.refuse("an inner product")
        return sum(self.components(run, lambda s: s.inner, a, b))

    def shifted(self, run: Evaluation, value: V, steps: Iterator[Number]) -> V:
        self.indices()  # A function with no list of indices would take its steps in any order.
        return self.pointwise(run, lambda s: lambda run, x: s.shifted(run, x, steps), value)

    def coordinate(self, run: Evaluation, value: V) -> Number:
        found = self.components(run, lambda s: s.coordinate, value)
        return sum(x * ((-1) ** i * (i + 1)) for i, x in enumerate(found))

    def cut_to_fit(self, run: Evaluation, value: V) -> V:
        return self.pointwise(run, lambda s: s.cut_to_fit, value)

    def converted(self, run: Evaluation, value: V) -> V:
        return self.pointwise(run, lambda s: s.converted, value)

    def identity(self, run: Evaluation, value: V) -> Hashable:
        return tuple(self.components(run, lambda s: s.identity, value))
