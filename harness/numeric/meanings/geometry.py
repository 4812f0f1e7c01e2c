"""Norms, inner products, and ways to write down a vector."""

from typing import cast

from harness.numeric.arithmetic.grades import Truth, both
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import UnmetCondition
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.logic import decide, every
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.core.subsets import Subset
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.functions import functions
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.reals import RAT, REAL
from harness.numeric.spaces.vectors import Table

MEANINGS = Meanings()
MEANINGS.operation("Norm.norm NNNorm.nnnorm", 1, lambda space: space.norm)
MEANINGS.operation("ENorm.enorm", 1, lambda space: space.abs if space is ENNREAL else space.norm)
MEANINGS.operation("Dist.dist NNDist.nndist EDist.edist", 2, lambda space: space.dist)


@MEANINGS.of("Inner.inner")
def inner(run: Evaluation, scalars: SomeSpace, space: SomeSpace, a: Value, b: Value) -> Number:
    require(scalars, REAL)
    return space.inner(run, a, b)


@MEANINGS.of("midpoint")
def midpoint(
    run: Evaluation, scalars: SomeSpace, space: SomeSpace, points: SomeSpace, a: Value, b: Value
) -> Value:
    require(scalars, REAL, RAT)
    require(points, space)
    return space.smul(run, run.arithmetic.ratio(1, 2), space.add(run, a, b))


@MEANINGS.of("Pi.single")
def single(
    run: Evaluation,
    index: SomeSpace,
    fibre: Function[Value, SomeSpace],
    at: Value,
    value: Value,
    i: Value,
) -> Value:
    return value if decide(run, index.eq(run, i, at)) else fibre(run, i).literal(run, 0)


@MEANINGS.of("Function.update")
def update(
    run: Evaluation, index: SomeSpace, _fibre: None, f: Map, at: Value, value: Value, i: Value
) -> Value:
    return value if decide(run, index.eq(run, i, at)) else f(run, i)


@MEANINGS.of("Matrix.vecEmpty")
def empty_vector(_space: None, i: int) -> Value:
    raise UnmetCondition("the empty vector")


@MEANINGS.of("Matrix.vecCons Fin.cons")
def prepended(
    run: Evaluation, _first: None, _second: None, head: Value, tail: Map, i: int
) -> Value:
    return tail(run, i - 1) if i else head


@MEANINGS.of("Fin.snoc")
def appended(run: Evaluation, size: int, _fibre: None, front: Map, last: Value, i: int) -> Value:
    return front(run, i) if i < size else last


@MEANINGS.of("stdSimplex")
def simplex(scalars: SomeSpace, index: SomeSpace) -> Subset:
    points = index.listed()

    def member(run: Evaluation, weights: Value) -> Truth:
        values = [cast(Map, weights)(run, i) for i in points]
        are_nonnegative = every(run, lambda run, x: scalars.le(run, 0, x), values)
        return both(are_nonnegative, scalars.eq(run, scalars.total(run, values), 1))

    if not (scalars.is_number and index.is_plain):
        scalars.refuse("a simplex")
    corners = tuple(Table({j: int(i == j) for j in points}) for i in points)
    return Subset(functions(index, scalars), member, marks=corners)
