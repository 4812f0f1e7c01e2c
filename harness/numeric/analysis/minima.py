"""Guesses at where a function of a few real numbers is least, under a condition on them."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import cast

import numpy as np

from harness.numeric.arithmetic.grades import TRUE
from harness.numeric.arithmetic.numbers import INFINITY, Number, from_fraction, to_float
from harness.numeric.arithmetic.protocol import Doubles
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.quantifiers import Binder
from harness.numeric.core.space import SomeSpace
from harness.numeric.spaces.products import Product
from harness.numeric.spaces.reals import REAL
from harness.numeric.spaces.scope import is_sampling

STEPS = 20_000
_DRAWS = 600
_STARTS = 2
_MOVES = 150
"""Of a simplex, for each of its dimensions."""
_FAR = 1e6
_WALL = 1e-4


def has_minima(run: Evaluation, f: Binder[Value]) -> bool:
    """Whether descent applies, and is worth its cost."""
    is_exact = run.arithmetic.resolution.reaches_extremes
    return is_exact and not run.quantifier_depth and _is_real(f.space)


def _is_real(space: SomeSpace) -> bool:
    return all(map(_is_real, space.factors)) if isinstance(space, Product) else space is REAL


def _packed(space: SomeSpace, numbers: Iterator[Number]) -> Value:
    if isinstance(space, Product):
        return tuple(_packed(factor, numbers) for factor in space.factors)
    return next(numbers)


def _unpacked(value: Value) -> list[float]:
    if isinstance(value, tuple):
        return [x for part in value for x in _unpacked(part)]
    return [to_float(cast(Number, value))]


class Minimum:
    """The lowest point that descent finds. Its values are guesses, to be evaluated afresh."""

    def __init__(self, run: Evaluation, f: Binder[Number]) -> None:
        """Raises `Limit` if no point that meets the binder's guard is found."""
        steps = STEPS // 10 if is_sampling(run) else STEPS
        self.run, self.f = run.fork(steps=min(steps, (run.deadline - run.meter.spent) // 2)), f
        drawn = islice(f.region(self.run).samples(self.run), _DRAWS * steps // STEPS)
        places = dict.fromkeys(tuple(_unpacked(x)) for x in drawn)
        starts = sorted((self.height(x), x) for x in places)
        ends = [_descend(self.height, np.array(x)) for y, x in starts[:_STARTS] if y < INFINITY]
        if not ends:
            raise Limit(f"no sample of {f.site.name} lay in the set")
        self.level, self.place = min(ends, key=lambda end: end[0])
        self.run = run.fork(steps=steps)

    def value(self, place: "Sequence[float] | Doubles", denominator: int = 2**80) -> Value:
        exact = (Fraction(float(x)).limit_denominator(denominator) for x in place)
        return _packed(self.f.space, map(from_fraction, exact))

    def height(self, place: "Sequence[float] | Doubles") -> float:
        """Infinite outside the set, and once the budget is spent."""
        run = self.run
        try:
            run.spend(3)
            if not all(abs(x) < _FAR for x in place):
                return INFINITY
            x = _packed(self.f.space, (run.arithmetic.ratio(*x.as_integer_ratio()) for x in place))
            if self.f.admits(run, x) != TRUE:
                return INFINITY
            return to_float(run.within_limits(self.f.body, x))
        except Limit:
            return INFINITY

    def guesses(self) -> list[Value]:
        """The point, from its simplest rounding to its own value."""
        return [self.value(self.place, most) for most in (12, 1000, 2**80)]

    @property
    def is_inside(self) -> bool:
        """Whether the function rises on every side, so that its infimum is attained here."""
        steps = _WALL * np.diag(1 + abs(self.place))
        heights = (self.height(self.place + sign * step) for step in steps for sign in (1, -1))
        return all(self.level < height < INFINITY for height in heights)


def _descend(height: Callable[[Doubles], float], start: Doubles) -> tuple[float, Doubles]:
    """Nelder and Mead's method, twice, since a simplex can collapse against a wall."""
    best = (height(start), start)
    for size in (0.25, -0.01):
        corners = [best[1] + step for step in size * np.diag(1 + abs(best[1]))]
        simplex = [best, *((height(x), x) for x in corners)]
        for _ in range(_MOVES * len(start)):
            simplex.sort(key=lambda corner: corner[0])
            if abs(simplex[-1][1] - simplex[0][1]).max() < 1e-11:
                break
            simplex = _moved(height, simplex)
        best = min(simplex, key=lambda corner: corner[0])
    return best


def _moved(
    height: Callable[[Doubles], float], simplex: list[tuple[float, Doubles]]
) -> list[tuple[float, Doubles]]:
    """One move of a simplex whose corners ascend."""
    *kept, (top, worst) = simplex
    centre = np.mean([x for _, x in kept], axis=0)

    def along(factor: float) -> tuple[float, Doubles]:
        x = centre + factor * (centre - worst)
        return height(x), x

    new = along(1)
    if new[0] < kept[0][0]:
        new = min(new, along(2), key=lambda corner: corner[0])
    elif not new[0] < kept[-1][0]:
        new = along(-0.5)
    if new[0] < top:
        return [*kept, new]
    shrunk = ((x + kept[0][1]) / 2 for _, x in simplex[1:])
    return [kept[0], *((height(x), x) for x in shrunk)]
