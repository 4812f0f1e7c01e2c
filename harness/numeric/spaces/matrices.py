"""Matrices: functions of a row and a column, with their own product."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce
from typing import Any

from harness.numeric.core.reals import is_zero, tame
from harness.numeric.core.trial import Limit, Value, now, remember
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.components import Table
from harness.numeric.spaces.fields import REAL
from harness.numeric.spaces.functions import Functions, functions

MAX_DETERMINANT = 7


def total(space: Space, terms: Iterable[Value]) -> Value:
    return sum(terms) if space is REAL else reduce(space.add, terms, space.literal(0))


def dot(entries: Space, indices: Sequence[Value], u: Value, v: Value) -> Value:
    multiply = operator.mul if entries is REAL else entries.mul
    return total(entries, map(multiply, map(u, indices), map(v, indices)))


class Matrices(Functions):
    def __init__(self, rows: Space, columns: Space, entries: Space) -> None:
        super().__init__(rows, functions(columns, entries))
        self.rows, self.columns, self.entries = rows, columns, entries
        self.name = f"Matrix ({rows.name}) ({columns.name}) {entries.name}"

    def __getattr__(self, operation: str) -> Any:
        if operation in ("add", "sub", "neg"):
            return super().__getattr__(operation)
        return Space.__getattr__(self, operation)

    def tabulate(self, entry: Callable[[Value, Value], Value]) -> Value:
        rows, columns = self.rows.listed(), self.columns.listed()
        now.spend(len(rows))
        return Table({i: Table({j: entry(i, j) for j in columns}) for i in rows})

    def literal(self, n: int) -> Value:
        return self.tabulate(lambda i, j: self.entries.literal(n if i == j else 0))

    def times(self, inner: Space, a: Value, b: Value) -> Value:
        """The product of a `rows × inner` and an `inner × columns` matrix."""
        indices = inner.listed()
        columns = {j: Table({k: b(k)(j) for k in indices}) for j in self.columns.listed()}
        return self.tabulate(lambda i, j: tame(dot(self.entries, indices, a(i), columns[j])))

    def mul(self, a: Value, b: Value) -> Value:
        return self.times(self.rows, a, b)

    def npow(self, x: Value, n: int) -> Value:
        """Each power is kept, so a series in the powers takes one product per term."""
        return remember(self, (x, n), self._power)

    def _power(self, x: Value, n: int) -> Value:
        if n <= 1:
            return self.tabulate(lambda i, j: x(i)(j)) if n else self.literal(1)
        return self.mul(self.npow(x, n // 2), self.npow(x, n - n // 2))

    def minor(self, x: Value, rows: Sequence[Value], columns: Sequence[Value]) -> Value:
        """Laplace's expansion, which needs no division."""
        if len(rows) > MAX_DETERMINANT:
            raise Limit(f"the limit of {MAX_DETERMINANT} rows on a determinant")
        now.spend()
        ring, result = self.entries, self.entries.literal(0 if rows else 1)
        for k, j in enumerate(columns):
            rest = self.minor(x, rows[1:], [*columns[:k], *columns[k + 1 :]])
            result = (ring.sub if k % 2 else ring.add)(result, ring.mul(x(rows[0])(j), rest))
        return result

    def det(self, x: Value) -> Value:
        return self.minor(x, self.rows.listed(), self.rows.listed())

    def inv(self, x: Value) -> Value:
        scale, order = self.entries.inv(self.det(x)), list(self.rows.listed())
        if not now.searching and is_zero(scale):
            return now.junk_value(self.literal(0), "the inverse of a singular matrix is 0")

        def entry(i: Value, j: Value) -> Value:
            minor = self.minor(x, [k for k in order if k != j], [k for k in order if k != i])
            return (-1) ** (order.index(i) + order.index(j)) * scale * minor

        return self.tabulate(entry)

    def draw(self) -> Value:
        x, roll = super().draw(), now.rng.random()
        if self.rows is not self.columns or roll > 0.35 or not self.entries.is_number:
            return x
        if roll < 0.1:
            return self.tabulate(lambda i, j: x(i)(j) if i == j else 0)
        return self.tabulate(lambda i, j: x(min(i, j))(max(i, j)))


matrices = lru_cache(maxsize=4096)(Matrices)
