"""Matrices: functions of a row and a column, with their own product."""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import cast

from flint import fmpq, fmpq_mat

from harness.numeric.arithmetic.grades import Truth
from harness.numeric.arithmetic.numbers import Number, from_fraction, keep_small, to_fraction
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, all_written, require
from harness.numeric.spaces import classes
from harness.numeric.spaces.integers import INT
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.reals import RAT, REAL
from harness.numeric.spaces.vectors import Table, Vectors, entries, is_index, vectors
from harness.numeric.terms.printing import bracketed

MAX_DETERMINANT = 7


def dot(run: Evaluation, ring: SomeSpace, indices: Sequence[Value], u: Map, v: Map) -> Value:
    """`∑ i, u i * v i`."""
    left, right = entries(run, u, indices), entries(run, v, indices)
    if ring is REAL:
        return sum(map(operator.mul, left, right))
    return ring.total(run, map(ring.mul, repeat(run), left, right))


def row_of(run: Evaluation, matrix: Map, i: Value) -> Map:
    return cast(Map, matrix(run, i))


class Matrices(Vectors):
    """Mathlib has several orders and norms on matrices, none of them global, so here are none."""

    def __init__(self, rows: SomeSpace, columns: SomeSpace, ring: SomeSpace) -> None:
        for index in (rows, columns):
            if not is_index(index):
                index.refuse("a matrix")
        super().__init__(rows, vectors(columns, ring))
        self.rows, self.columns, self.ring = rows, columns, ring
        self.name = " ".join(["Matrix", *(bracketed(s.name) for s in (rows, columns, ring))])
        sources = all_written(space.source for space in (rows, columns, ring))
        self.source = None if sources is None else " ".join(["Matrix", *map(bracketed, sources)])
        if rows is columns and ring is REAL:
            self.classes = classes.RING | classes.REAL_MODULE
        elif rows is columns and "Ring" in ring.classes:
            self.classes = classes.RING

    def tabulate(self, run: Evaluation, entry: Callable[[Value, Value], Value]) -> Map:
        rows, columns = self.rows.listed(), self.columns.listed()
        run.spend(len(rows))
        return Table({i: Table({j: entry(i, j) for j in columns}) for i in rows})

    def entry(self, run: Evaluation, a: Map, i: Value, j: Value) -> Value:
        return row_of(run, a, i)(run, j)

    def le(self, run: Evaluation, a: Map, b: Map) -> Truth:
        self.refuse("an order")

    def sup(self, run: Evaluation, a: Map, b: Map) -> Map:
        self.refuse("an order")

    inf = sup

    def abs(self, run: Evaluation, a: Map) -> Map:
        self.refuse("an order")

    def norm(self, run: Evaluation, a: Map) -> Number:
        self.refuse("a norm")

    def dist(self, run: Evaluation, a: Map, b: Map) -> Number:
        self.refuse("a norm")

    def literal(self, run: Evaluation, n: int) -> Map:
        return self.tabulate(run, lambda i, j: self.ring.literal(run, n if i == j else 0))

    def times(self, run: Evaluation, inner: SomeSpace, a: Map, b: Map) -> Map:
        """The product of a `rows × inner` and an `inner × columns` matrix."""
        indices = inner.listed()
        rows = {k: row_of(run, b, k) for k in indices}
        columns = {j: Table({k: rows[k](run, j) for k in indices}) for j in self.columns.listed()}
        return self.tabulate(
            run,
            lambda i, j: keep_small(dot(run, self.ring, indices, row_of(run, a, i), columns[j])),
        )

    def mul(self, run: Evaluation, a: Map, b: Map) -> Map:
        return self.times(run, self.rows, a, b)

    def div(self, run: Evaluation, a: Map, b: Map) -> Map:
        return self.mul(run, a, self.inv(run, b))

    def star(self, run: Evaluation, a: Map) -> Map:
        return self.tabulate(run, lambda i, j: self.ring.star(run, self.entry(run, a, j, i)))

    def npow(self, run: Evaluation, a: Map, n: int) -> Map:
        """Each power is kept, so a series in the powers takes one product per term."""
        return run.remember(self, self._power, a, n)

    def _power(self, run: Evaluation, a: Map, n: int) -> Map:
        if n == 0:
            return self.literal(run, 1)
        if n == 1:
            return self.tabulate(run, lambda i, j: self.entry(run, a, i, j))
        return self.mul(run, self.npow(run, a, n // 2), self.npow(run, a, n - n // 2))

    def minor(
        self, run: Evaluation, a: Map, rows: Sequence[Value], columns: Sequence[Value]
    ) -> Value:
        """Laplace's expansion, which needs no division."""
        if len(rows) > MAX_DETERMINANT:
            raise Limit(f"the limit of {MAX_DETERMINANT} rows on a determinant")
        run.spend()
        ring, result = self.ring, self.ring.literal(run, 0 if rows else 1)
        for k, j in enumerate(columns):
            rest = self.minor(run, a, rows[1:], [*columns[:k], *columns[k + 1 :]])
            term = ring.mul(run, self.entry(run, a, rows[0], j), rest)
            result = (ring.sub if k % 2 else ring.add)(run, result, term)
        return result

    def det(self, run: Evaluation, a: Map) -> Value:
        order = self.rows.listed()
        if self.ring in (REAL, RAT, INT) and len(order) > 3:
            run.spend(len(order) ** 2 + len(order) ** 3 // 100)
            rows = [list(entries(run, row_of(run, a, i), order)) for i in order]
            is_exact = run.arithmetic.resolution.reaches_extremes
            if is_exact and all(type(x) in (int, fmpq) for row in rows for x in row):
                return from_fraction(to_fraction(fmpq_mat(cast("list[list[fmpq]]", rows)).det()))
        return self.minor(run, a, order, order)

    def inv(self, run: Evaluation, a: Map) -> Map:
        require(self.ring, REAL, RAT)
        determinant, order = cast(Number, self.det(run, a)), list(self.rows.listed())
        if run.arithmetic.is_zero(determinant):
            return run.notes.junk(self.literal(run, 0), "the inverse of a singular matrix is 0")
        scale = run.arithmetic.divide(1, determinant)

        def cofactor(i: Value, j: Value) -> Value:
            minor = self.minor(run, a, [k for k in order if k != j], [k for k in order if k != i])
            return scale * minor * (-1) ** (order.index(i) + order.index(j))

        return self.tabulate(run, cofactor)

    def with_exponent(self, p: Number) -> SomeSpace:
        self.refuse("`WithLp`")

    def draw(self, run: Evaluation) -> Map:
        """A square matrix is sometimes diagonal or symmetric."""
        a, roll = super().draw(run), run.rng.random()
        if self.rows is not self.columns or roll > 0.35 or not self.ring.is_number:
            return a
        if roll < 0.1:
            return self.tabulate(run, lambda i, j: self.entry(run, a, i, j) if i == j else 0)
        place = self.rows.listed().index
        return self.tabulate(run, lambda i, j: self.entry(run, a, *sorted((i, j), key=place)))

    def write(self, run: Evaluation, value: Map) -> str | None:
        written = super().write(run, value)
        return written and f"Matrix.of {bracketed(written)}"


matrices = lru_cache(maxsize=4096)(Matrices)

MEANINGS = Meanings()
MEANINGS.update({"Matrix": lambda rows, columns, ring: matrices(rows, columns, ring)}, is_type=True)
MEANINGS.update({"Matrix.of": lambda _rows, _columns, _ring: lambda run, rows: rows})


@MEANINGS.of("Matrix.det")
def determinant(run: Evaluation, index: SomeSpace, ring: SomeSpace, a: Map) -> Value:
    return matrices(index, index, ring).det(run, a)


@MEANINGS.of("dotProduct")
def dot_product(run: Evaluation, index: SomeSpace, ring: SomeSpace, u: Map, v: Map) -> Value:
    return dot(run, ring, index.listed(), u, v)


@MEANINGS.of("Matrix.mulVec")
def times_vector(
    run: Evaluation, _rows: None, columns: SomeSpace, ring: SomeSpace, a: Map, v: Map, i: Value
) -> Value:
    return dot(run, ring, columns.listed(), row_of(run, a, i), v)


@MEANINGS.of("Matrix.vecMul")
def vector_times(
    run: Evaluation, rows: SomeSpace, _columns: None, ring: SomeSpace, v: Map, a: Map, j: Value
) -> Value:
    return dot(run, ring, rows.listed(), v, lambda run, i: row_of(run, a, i)(run, j))
