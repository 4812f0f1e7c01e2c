"""Looks for a violation in floating point, in batches. What it finds is only a proposal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from random import Random
from typing import cast

import numpy as np

from harness.numeric.arithmetic.batch import BatchArithmetic
from harness.numeric.arithmetic.grades import TRUE, Truth, both
from harness.numeric.arithmetic.numbers import Number, from_fraction, to_float
from harness.numeric.arithmetic.protocol import CannotBatch
from harness.numeric.certainty.obstacles import Undecided, Unsupported
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import attempt
from harness.numeric.search.assessment import Point
from harness.numeric.search.claim import Values
from harness.numeric.search.optimizers import Array, Population, Score, newton
from harness.numeric.search.places import filled
from harness.numeric.search.sampler import Sampler
from harness.numeric.search.solver import plan, solve

SCREENED = 4096
MAX_NUMBERS = 40
_ROUNDS = 36
_MAX_NEWTON = 12
_DENOMINATORS = (4, 30, 1000, 10**6, 10**12)
_INFEASIBLE, _BROKEN = 2.0, 9.0
_SCALES = (0.5, 0.5, 1, 1, 4, 4, 0.05, 40)
_STEPS = 30_000


class Descent:
    """Varies the real numbers of a point. Its types, integers and choice of functions stay."""

    def __init__(self, sampler: Sampler, point: Point, *, relative: bool = False) -> None:
        """Raises `Undecided` for a point that floating point cannot take."""
        self.sampler, self.claim, self.point = sampler, sampler.claim, point
        self.rng = np.random.default_rng(point.seed)
        numbers = sampler.numbers(sampler.exact_run(), point.values)
        self.places = [
            p for p in numbers if not (p.space.is_plain or p.level in sampler.definitions)
        ]
        self.steps = plan(sampler.equations, self.places, Random(point.seed))
        arithmetic = BatchArithmetic(relative=relative)
        self.run = Evaluation(arithmetic, sampler.meter, point.seed, steps=_STEPS)
        self.start = self.run.within_limits(self._in_floating_point)

    def _in_floating_point(self, run: Evaluation) -> Values:
        values: list[Value] = list(self.point.values)
        for variable in self.claim.variables:
            values[variable.level] = variable.space(run, values).converted(
                run, values[variable.level]
            )
        return tuple(values)

    def _placed(self, run: Evaluation, coordinates: Sequence[Number]) -> Values:
        changes = (
            (p, p.space.coerce(run, x)) for p, x in zip(self.places, coordinates, strict=True)
        )
        return solve(run, self.steps, filled(self.start, changes)).values

    def _margins(self, run: Evaluation, coordinates: Sequence[Number]) -> tuple[Truth, Truth]:
        """By how much the hypotheses, and the conclusion, hold."""
        run.spend(20)
        values = self._placed(run, coordinates)
        hypotheses = [attempt(run, h.holds, *values) for h in self.claim.hypotheses]
        return reduce(both, hypotheses, cast(Truth, TRUE)), self.claim.holds(run, *values)

    def scores(self, coordinates: Sequence[Number]) -> Array:
        """Lower is better: first meet the hypotheses, then break the conclusion."""
        margins = self.run.fork(forget=True).within_limits(self._margins, coordinates)
        met, margin = (np.asarray(x, dtype=float) for x in margins)
        scores: Array = np.where(met > 0, np.arctan(margin), _INFEASIBLE - np.arctan(met))
        return np.fmin(scores, _BROKEN)

    def in_batch(self, columns: Array) -> Array:
        """The score of each column, all at once."""
        try:
            return np.broadcast_to(self.scores(list(columns)), columns.shape[1:])
        except (CannotBatch, TypeError, ValueError) as error:
            # NumPy raises the last two where code needs one number. The points are then scored
            # one by one, and a true fault of the evaluator shows again there.
            raise Unsupported("a batch of points that take different paths") from error

    def one_by_one(self, columns: Array) -> Array:
        def score(column: list[float]) -> float:
            try:
                return float(self.scores(column))
            except Undecided:
                self.run.spend(20)
                return _BROKEN

        return np.array([score(column) for column in columns.T.tolist()])

    def scatter(self, count: int) -> Array:
        """Points at many scales, half of them positive."""
        columns = self.rng.standard_normal((len(self.places), count))
        np.abs(columns[:, ::2], out=columns[:, ::2])
        columns *= np.tile(_SCALES, count // len(_SCALES))
        return columns

    def lowest(self) -> list[list[float]]:
        """The coordinates of the two lowest points that hill climbing and Newton steps reach."""
        own = np.array([[to_float(place.number(self.point.values))] for place in self.places])
        score: Score
        try:
            score, chains, children = self.in_batch, 12, 24
            scores = score(columns := np.hstack([own, self.scatter(SCREENED)]))
        except Undecided:
            score, chains, children = self.one_by_one, 1, 8
            scores = score(columns := np.hstack([own, self.scatter(24)]))
        best = np.argsort(scores, kind="stable")[: 20 * chains : 20]
        population = Population(columns[:, best], scores[best], self.rng)
        for _ in range(_ROUNDS):
            steps_left = self.run.deadline - self.run.meter.spent
            if population.scores.min() < -1e-6 or steps_left < _STEPS // 4:
                break
            population.advance(score, children)
        order = np.argsort(population.scores, kind="stable")[:2]
        ends = [population.columns[:, i] for i in order if population.scores[i] < _BROKEN]
        if ends and chains > 1 and len(self.places) <= _MAX_NEWTON and population.scores.min() > 0:
            with suppress(Undecided, np.linalg.LinAlgError):
                ends[0] = newton(score, ends[0])
        solved = (
            self.run.fork(forget=True).within_limits(self._placed, end.tolist()) for end in ends
        )
        return [[to_float(place.number(values)) for place in self.places] for values in solved]

    def rounded(self, column: list[float]) -> Iterator[Point]:
        """Exact points near these coordinates, the simplest first."""
        if not np.isfinite(column).all():
            return
        exact = tuple(Fraction(x) for x in column)
        roundings = [tuple(x.limit_denominator(d) for x in exact) for d in _DENOMINATORS]
        for numbers in dict.fromkeys([*roundings, exact]):
            run = self.sampler.exact_run(self.point.seed)
            pairs = zip(self.places, map(from_fraction, numbers), strict=True)
            values = filled(self.point.values, ((p, p.space.coerce(run, x)) for p, x in pairs))
            yield self.sampler.repaired(run, replace(self.point, values=values))


def proposals(sampler: Sampler, start: Point, *, relative: bool) -> Iterator[Point]:
    """Exact points at and around the lowest that a descent from `start` reaches."""
    try:
        descent = Descent(sampler, start, relative=relative)
        ends = descent.lowest() if 0 < len(descent.places) <= MAX_NUMBERS else []
    except Undecided:
        return
    for end in ends:
        yield from descent.rounded(end)
