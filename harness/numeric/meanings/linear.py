"""Norms, inner products, vectors and matrices."""

from harness.numeric.core.subsets import Subset
from harness.numeric.core.table import meaning, meanings, operation
from harness.numeric.core.trial import Value
from harness.numeric.core.truth import Truth, both, decide, every
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.components import Table
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.fields import REAL
from harness.numeric.spaces.functions import functions
from harness.numeric.spaces.integers import require
from harness.numeric.spaces.matrices import dot, matrices, total

operation("Norm.norm NNNorm.nnnorm", 1, lambda space: space.norm)
operation("ENorm.enorm", 1, lambda space: abs if space is ENNREAL else space.norm)
operation("Dist.dist NNDist.nndist EDist.edist", 2, lambda space: space.dist)


@meaning("Inner.inner")
def inner(scalars: Space, space: Space, a: Value, b: Value) -> Value:
    require(scalars, REAL)
    return space.inner(a, b)


@meaning("Matrix.mulVec")
def times_vector(
    _rows: None, columns: Space, entries: Space, a: Value, v: Value, i: Value
) -> Value:
    return dot(entries, columns.listed(), a(i), v)


@meaning("Matrix.vecMul")
def vector_times(
    rows: Space, _columns: None, entries: Space, v: Value, a: Value, j: Value
) -> Value:
    return dot(entries, rows.listed(), v, lambda i: a(i)(j))


@meaning("Pi.single")
def single(index: Space, fibre: Value, at: Value, value: Value, i: Value) -> Value:
    return value if decide(index.eq(i, at)) else fibre(i).literal(0)


@meaning("Function.update")
def update(index: Space, _fibre: None, f: Value, at: Value, value: Value, i: Value) -> Value:
    return value if decide(index.eq(i, at)) else f(i)


@meaning("stdSimplex")
def simplex(scalars: Space, index: Space) -> Subset:
    def member(weights: Value) -> Truth:
        values = [weights(i) for i in index.listed()]
        return both(
            every(lambda x: scalars.le(0, x), values), scalars.eq(total(scalars, values), 1)
        )

    points = index.listed()
    corners = tuple(Table({j: int(i == j) for j in points}) for i in points)
    return Subset(functions(index, scalars), member, marks=corners)


meanings(
    {
        "Matrix.vecEmpty": lambda _space, i: Table()(i),
        "Matrix.vecCons": lambda _space, _n, head, tail, i: tail(i - 1) if i else head,
        "Fin.cons": lambda _n, _fibre, head, tail, i: tail(i - 1) if i else head,
        "Fin.snoc": lambda n, _fibre, front, last, i: front(i) if i < n else last,
        "dotProduct": lambda index, entries, u, v: dot(entries, index.listed(), u, v),
        "Matrix.of": lambda _rows, _columns, _entries: lambda entries: entries,
        "Matrix.det": lambda index, entries, a: matrices(index, index, entries).det(a),
    }
)
