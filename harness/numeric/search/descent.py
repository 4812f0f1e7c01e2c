"""Looks for a violation in floating point, in batches. What it finds is only a proposal."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from random import Random

import numpy as np

from harness.numeric.core.reals import adapt, to_float
from harness.numeric.core.trial import Mode, Undecided, Value, now
from harness.numeric.core.truth import TRUE, attempt, both, guarded
from harness.numeric.search.claim import Values
from harness.numeric.search.judge import Point
from harness.numeric.search.optimizers import Array, Population, newton
from harness.numeric.search.sampler import Sampler
from harness.numeric.search.slots import filled
from harness.numeric.search.solver import plan, solve

SCREENED = 4096
MAX_SLOTS = 40
_ROUNDS = 36
_MAX_NEWTON = 12
_DENOMINATORS = (4, 30, 1000, 10**6, 10**12)
_INFEASIBLE, _BROKEN = 2.0, 9.0
_SCALES = (0.5, 0.5, 1, 1, 4, 4, 0.05, 40)
_STEPS = 30_000


class Descent:
    """Varies the real numbers of a point. Its types, integers and choice of functions stay."""

    def __init__(self, sampler: Sampler, point: Point) -> None:
        self.sampler, self.claim, self.point = sampler, sampler.claim, point
        self.rng = np.random.default_rng(point.seed)
        self.slots = [s for s in sampler.slots(point.values) if not s.space.is_plain]
        self.steps = plan(sampler.equations, self.slots, Random(point.seed))

    def _placed(self, coordinates: Value) -> Values:
        changes = ((s, s.space.absorb(x)) for s, x in zip(self.slots, coordinates, strict=True))
        return solve(self.steps, filled(self.point.values, changes))[0]

    def margins(self, coordinates: Value) -> tuple[Value, Value]:
        """By how much the hypotheses, and the conclusion, hold."""
        now.memo, now.gaps, now.touched = {}, [], []
        now.spend(20)
        values = self._placed(coordinates)
        hypotheses = (attempt(h.holds, *values) for h in self.claim.hypotheses)
        return reduce(both, hypotheses, TRUE), self.claim.holds(*values)

    def scores(self, coordinates: Value) -> Value:
        """Lower is better: first meet the hypotheses, then break the conclusion."""
        met, margin = (np.asarray(x, dtype=float) for x in guarded(self.margins, coordinates))
        scores = np.where(met > 0, np.arctan(margin), _INFEASIBLE - np.arctan(met))
        return np.fmin(scores, _BROKEN)

    def _batch(self, columns: Array) -> Array:
        scores: Array = np.broadcast_to(self.scores(columns), columns.shape[1:])
        return scores

    def _singly(self, columns: Array) -> Array:
        def score(column: list[float]) -> float:
            try:
                return float(self.scores(column))
            except Undecided:
                now.spend(20)
                return _BROKEN

        return np.array([score(column) for column in columns.T.tolist()])

    def scatter(self, count: int) -> Array:
        """Points at many scales, half of them positive."""
        columns = self.rng.standard_normal((len(self.slots), count))
        np.abs(columns[:, ::2], out=columns[:, ::2])
        columns *= np.tile(_SCALES, count // len(_SCALES))
        return columns

    def proposals(self, relative: bool) -> Iterator[Point]:
        """Exact points at and around the lowest that the descent reaches."""
        if not 0 < len(self.slots) <= MAX_SLOTS:
            return
        now.start(Mode.SEARCH, self.point.seed, steps=_STEPS)
        now.relative = relative
        try:
            ends = [self._solved(column) for column in self._descend()]
        except Undecided:
            return
        for end in ends:
            yield from self._rounded(end)

    def _descend(self) -> list[list[float]]:
        own = np.array([[to_float(slot.get(self.point.values))] for slot in self.slots])
        try:
            score, chains, children = self._batch, 12, 24
            scores = score(columns := np.hstack([own, self.scatter(SCREENED)]))
        except Undecided:
            score, chains, children = self._singly, 1, 8
            scores = score(columns := np.hstack([own, self.scatter(24)]))
        best = np.argsort(scores, kind="stable")[: 20 * chains : 20]
        population = Population(columns[:, best], scores[best], self.rng)
        for _ in range(_ROUNDS):
            if population.scores.min() < -1e-6 or now.deadline - now.spent < _STEPS // 4:
                break
            population.advance(score, children)
        order = np.argsort(population.scores, kind="stable")[:2]
        ends = [population.columns[:, i] for i in order if population.scores[i] < _BROKEN]
        if ends and chains > 1 and len(self.slots) <= _MAX_NEWTON and population.scores.min() > 0:
            with suppress(Undecided):
                ends[0] = newton(score, ends[0])
        return [end.tolist() for end in ends]

    def _solved(self, column: list[float]) -> list[float]:
        values = guarded(self._placed, column)
        return [to_float(slot.get(values)) for slot in self.slots]

    def _rounded(self, column: list[float]) -> Iterator[Point]:
        if not np.isfinite(column).all():
            return
        exact = tuple(Fraction(x) for x in column)
        roundings = [tuple(x.limit_denominator(d) for x in exact) for d in _DENOMINATORS]
        for numbers in dict.fromkeys([*roundings, exact]):
            now.start(Mode.EXACT, self.point.seed)
            changes = (
                (s, s.space.absorb(adapt(x))) for s, x in zip(self.slots, numbers, strict=True)
            )
            yield self.sampler.repaired(
                Point(filled(self.point.values, changes), seed=self.point.seed), []
            )
