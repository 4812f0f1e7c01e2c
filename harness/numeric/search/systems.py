"""Moves a point onto all the equations among its hypotheses at once, by Newton's method.

An equation may be between vectors, matrices or polynomials, and may hold for all `x`, which is
asked at a few values. What comes out is a proposal, and proves no hypothesis.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, product
from typing import TypeVar, cast

import numpy as np
from flint import arb, fmpz, nmod_mat

from harness.numeric.arithmetic.numbers import Number, from_fraction, to_ball, to_float, to_fraction
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.compiler.emitter import Compiled
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.space import SomeSpace
from harness.numeric.search import rules
from harness.numeric.search.assessment import Point
from harness.numeric.search.claim import Values
from harness.numeric.search.optimizers import Array
from harness.numeric.search.places import Place, filled, places_of
from harness.numeric.search.sampler import Sampler
from harness.numeric.search.solver import Solved
from harness.numeric.spaces.reals import RAT, REAL
from harness.numeric.spaces.residues import Residues

N = TypeVar("N")
MAX_UNKNOWNS = 24
_INSTANCES = 9  # of an equation that holds for all values
_ITERATIONS = 40
_HALVINGS = 6
_STEPS = 20_000
_CLOSE, _SETTLED = 1e-11, 1e-68
_DIFFERENCE = Fraction(1, 2**60)
_GRID = 2**250
_RADIUS = arb(2) ** -190


@dataclass(frozen=True)
class _Equation:
    """Each part is a function of the variables, and then of the equation's own."""

    domains: Sequence[Compiled]
    guard: Compiled | None
    space: Compiled
    sides: tuple[Compiled, Compiled]

    def instances(self, run: Evaluation, values: Values) -> Iterator[Values]:
        """Values for its own variables that meet the guard."""
        spaces: list[SomeSpace] = [domain(run, *values) for domain in self.domains]
        if all(space.elements is not None for space in spaces):
            rows: Iterator[Values] = product(*(space.listed()[:_INSTANCES] for space in spaces))
        else:
            rows = (tuple(_moderate(run, space) for space in spaces) for _ in range(4 * _INSTANCES))
        return (row for row in rows if not self.guard or self.guard(run, *values, *row) > 0)

    def gaps(self, run: Evaluation, values: Values) -> Iterator[Number]:
        """Numbers that are all 0 where the equation holds."""
        space: SomeSpace = self.space(run, *values)
        left, right = (side(run, *values) for side in self.sides)
        yield from _numbers(
            run, space, left - right if space.is_number else space.sub(run, left, right)
        )


def _moderate(run: Evaluation, space: SomeSpace) -> Value:
    if not space.is_number:
        return space.draw(run)
    return space.coerce(run, run.arithmetic.ratio(run.rng.randint(-24, 40), 7))


def _numbers(run: Evaluation, space: SomeSpace, value: Value) -> Iterator[Number]:
    if space.is_number or isinstance(space, Residues):
        yield cast(Number, value)
    for key, inner in space.parts(run, value):
        yield from _numbers(run, inner, space.part(value, key))


class System:
    """The equations of one claim that do not hold by construction."""

    def __init__(self, sampler: Sampler) -> None:
        self.sampler, claim = sampler, sampler.claim
        built = {
            h
            for equation in sampler.definitions.values()
            for h in (equation.hypotheses if equation.is_whole else equation.proves)
        }
        self.equations: list[_Equation] = []
        for hypothesis in claim.hypotheses:
            if hypothesis in built or (found := rules.quantified_equation(hypothesis)) is None:
                continue
            binders, guard, equation = found
            own = {binder.level for binder in binders}
            if equation.args[0] == rules.PROP or any(binder.type.free & own for binder in binders):
                continue
            scope = (*claim.scope, *binders)
            space, left, right = (claim.program.function(t, scope) for t in equation.args)
            domains = [claim.compile(binder.type) for binder in binders]
            test = claim.program.function(guard, scope) if guard else None
            self.equations.append(_Equation(domains, test, space, (left, right)))

    def mirrored(self, point: Point) -> Point:
        """The point with the opposite of each real number, rounded."""
        places = self.sampler.numbers(self.sampler.exact_run(), point.values)
        signed = [
            p for p in places if p.space in (REAL, RAT) and p.level not in self.sampler.definitions
        ]
        rounded = (
            to_fraction(place.number(point.values)).limit_denominator(100) for place in signed
        )
        changes = zip(signed, (from_fraction(-x) for x in rounded), strict=True)
        return replace(point, values=filled(point.values, changes))

    def solved(self, point: Point) -> Point | None:
        """A solution that Newton's method reaches from this point. It may raise `Undecided`."""
        run = self.sampler.exact_run(point.seed).fork(steps=_STEPS)
        found = run.within_limits(lambda run: _Attempt(run, self, point.values).solution())
        return found and replace(point, values=found.values, proved=found.proved, unsolved=None)


class _Attempt:
    def __init__(self, run: Evaluation, system: System, start: Values) -> None:
        self.run, self.system, self.start = run, system, start
        sampler = system.sampler
        fixed = {*sampler.frozen, *sampler.definitions}
        places = [place for place, _ in places_of(run, sampler.claim, start, fixed)]
        run.rng.shuffle(places)
        self.residues = [place for place in places if isinstance(place.space, Residues)]
        self.places = [p for p in places if p.space.is_number and not p.space.is_plain]
        del self.places[MAX_UNKNOWNS:]
        self.instances = [
            (equation, row)
            for equation in system.equations
            for row in islice(equation.instances(run, start), _INSTANCES)
        ]

    def placed(self, places: Sequence[Place], numbers: Sequence[Number]) -> Solved:
        changes = zip(places, numbers, strict=True)
        values = filled(self.start, ((p, x if p.space.least != 0 else abs(x)) for p, x in changes))
        return self.system.sampler.defined(self.run, values)

    def gaps(self, places: Sequence[Place], numbers: Sequence[Number]) -> list[Number]:
        values, run = self.placed(places, numbers).values, self.run.fork(forget=True)
        run.spend(4 * len(self.instances))
        return [gap for e, row in self.instances for gap in e.gaps(run, (*values, *row))]

    def residual(self, point: Sequence[Fraction]) -> list[Fraction]:
        return list(map(to_fraction, self.gaps(self.places, list(map(from_fraction, point)))))

    def solution(self) -> Solved | None:
        if not self.places:
            return self.modular_solution() if self.residues else None
        point = [to_fraction(place.number(self.start)) for place in self.places]
        gaps, slopes = self.residual(point), None
        for _ in range(_ITERATIONS):
            size = _size(gaps)
            if size < _CLOSE and (simple := self.rational(point)) is not None:
                return simple
            if size < _SETTLED:
                return self.enclosed(point)
            if slopes is None or size > _CLOSE**2:
                slopes = self.jacobian(point, gaps)
            step = _newton_step(slopes, _doubles(gaps))
            for _ in range(_HALVINGS):
                moved = [_on_grid(x, Fraction(dx)) for x, dx in zip(point, step, strict=True)]
                if _size(new := self.residual(moved)) < 0.9 * size:
                    break
                step /= 2
            else:
                return None
            point, gaps = moved, new
        return None

    def jacobian(self, point: list[Fraction], gaps: list[Fraction]) -> Array:
        columns = []
        for i, x in enumerate(point):
            moved = self.residual([*point[:i], x + _DIFFERENCE, *point[i + 1 :]])
            columns.append(_doubles([(b - a) / _DIFFERENCE for a, b in _paired(gaps, moved)]))
        return np.array(columns).T

    def rational(self, point: list[Fraction]) -> Solved | None:
        """Simple fractions nearby that meet the equations exactly."""
        for most in (100, 10**6):
            numbers = [from_fraction(x.limit_denominator(most)) for x in point]
            if all(gap == 0 for gap in self.gaps(self.places, numbers)):
                return self.placed(self.places, numbers)
        return None

    def enclosed(self, point: list[Fraction]) -> Solved | None:
        """Narrow balls around the coordinates that are not simple fractions."""
        numbers: list[Number] = []
        for place, x in zip(self.places, point, strict=True):
            simple = x.limit_denominator(10**12)
            if abs(simple - x) < 1e-30:
                numbers.append(from_fraction(simple))
            elif place.space is RAT:
                return None
            else:
                numbers.append(to_ball(from_fraction(x)) + arb(0, _RADIUS))
        return self.placed(self.places, numbers)

    def modular_solution(self) -> Solved | None:
        """Modulo a prime, one step of the method solves linear equations."""
        places = self.residues[:MAX_UNKNOWNS]
        modulus = cast(Residues, places[0].space).modulus
        if not fmpz(modulus).is_prime() or any(p.space is not places[0].space for p in places):
            return None
        point = [cast(int, place.get(self.start)) for place in places]
        gaps = self.gaps(places, point)
        columns = []
        for i, x in enumerate(point):
            moved = self.gaps(places, [*point[:i], (x + 1) % modulus, *point[i + 1 :]])
            columns.append([b - a for a, b in _paired(gaps, moved)])
        rows = [list(row) for row in zip(*columns, gaps, strict=True)]
        if not rows or any(type(entry) is not int for row in rows for entry in row):
            return None
        reduced, rank = nmod_mat(rows, modulus).rref()
        for row in ([int(entry) for entry in row] for row in reduced.tolist()[:rank]):
            if (pivot := row.index(1)) == len(point):
                return None
            point[pivot] = (point[pivot] - row[-1]) % modulus
        return self.placed(places, point)


def _paired(first: Sequence[N], second: Sequence[N]) -> Iterator[tuple[N, N]]:
    if len(first) != len(second):
        raise Limit("equations whose number changes with the point")
    return zip(first, second, strict=True)


def _doubles(numbers: Sequence[Fraction]) -> Array:
    return np.array([to_float(from_fraction(x)) for x in numbers])


def _size(gaps: Sequence[Fraction]) -> float:
    return float(np.linalg.norm(_doubles(gaps)))


def _on_grid(x: Fraction, step: Fraction) -> Fraction:
    return Fraction(round((x + step) * _GRID), _GRID) if step else x


def _newton_step(slopes: Array, gaps: Array) -> Array:
    """It moves only as many unknowns as it must, so that the others stay rational."""
    if len(slopes) != len(gaps) or not (np.isfinite(slopes).all() and np.isfinite(gaps).all()):
        raise Limit("equations that cannot be solved in floating point")
    scales = np.abs(slopes).max(axis=1, keepdims=True) + 1e-9
    slopes, gaps = slopes / scales, gaps / scales[:, 0]
    chosen: list[int] = []
    for column in range(slopes.shape[1]):
        if np.linalg.matrix_rank(slopes[:, [*chosen, column]], tol=1e-8) > len(chosen):
            chosen.append(column)
    step = np.zeros(slopes.shape[1])
    if chosen:
        step[chosen] = np.linalg.lstsq(slopes[:, chosen], -gaps, rcond=None)[0]
    return step
