"""Doubles, compared within a tolerance: the arithmetic of a model's instances."""

import math
from fractions import Fraction
from typing import cast

import flint
import numpy as np

from harness.numeric.arithmetic.conventions import Conventions
from harness.numeric.arithmetic.exact import PRECISION
from harness.numeric.arithmetic.grades import FALSE, NEAR, TRUE, Truth
from harness.numeric.arithmetic.numbers import MAX_RATIONAL_BITS, Number, overflow, to_float
from harness.numeric.arithmetic.protocol import Doubles, Elementary, RealFunction, Resolution, Root
from harness.numeric.certainty.notes import Cause, Doubt, Notebook
from harness.numeric.certainty.obstacles import Imprecise

TOLERANCE = 1e-7
"""Two numbers are equal when they differ by this much of the larger, or of 1."""
SLOPE_TOLERANCE = 1e-4
"""The same, for two derivatives."""
_ROUNDING = Doubt(Cause.FLOATING_POINT, "the values are floating-point numbers")
_SECANT_STEPS = 12


class FloatArithmetic(Conventions):
    """Its notebook starts with a doubt, so nothing that it computes can refute."""

    resolution = Resolution(
        reaches_extremes=False,
        # Far above the tolerance within which two numbers are equal.
        derivative_steps=(Fraction(1, 2**15),),
        derivative_refinement=2,
        derivative_tolerance=1e-2,
        side_step=Fraction(1, 2**16),
        continuity_steps=(Fraction(1, 2**10), Fraction(1, 2**18)),
        continuity_tolerance=1e-3,
        # A model's instances have thousands of series, so these wait less than exact ones.
        negligible_term=1e-15,
        negligible_run=4,
        zero_run=24,
        refines_integrals=True,
        root_searches=2,
    )
    tolerance = TOLERANCE

    def __init__(self) -> None:
        self.notes = Notebook([_ROUNDING])
        flint.ctx.prec = PRECISION  # Series are extrapolated with balls.

    def convert(self, x: Number | Fraction) -> Number:
        return x if type(x) is int or type(x) is float else to_float(x)

    def ratio(self, top: int, bottom: int) -> Number:
        return top / bottom if top % bottom else top // bottom

    def rounded(self, x: Number) -> Number:
        return x

    def estimate(self, x: Number, error: float, doubt: Doubt) -> Number:
        # The notebook is in doubt already, and a tolerance stands in for the error.
        return x

    def _order(self, a: Number, b: Number) -> int:
        gap = a - b
        if gap != gap:
            raise overflow()
        size, tolerance = abs(gap), self.tolerance
        if size <= tolerance or size <= tolerance * abs(a) or size <= tolerance * abs(b):
            return 0
        return 1 if gap > 0 else -1

    def le(self, a: Number, b: Number) -> Truth:
        return TRUE if self._order(a, b) <= 0 else FALSE

    def lt(self, a: Number, b: Number) -> Truth:
        return TRUE if self._order(a, b) < 0 else FALSE

    def eq(self, a: Number, b: Number) -> Truth:
        return TRUE if self._order(a, b) == 0 else FALSE

    def same_slope(self, a: Number, b: Number) -> Truth:
        return NEAR if abs(a - b) <= SLOPE_TOLERANCE * max(1, abs(a), abs(b)) else -NEAR

    def sign(self, x: Number) -> int:
        return self._order(x, 0)

    def is_zero(self, x: Number) -> bool:
        return x == 0

    def maximum(self, a: Number, b: Number) -> Number:
        return a if a >= b else b

    def floor(self, x: Number) -> int:
        if type(x) is int:
            return x
        if not abs(x) < 2**200:
            raise Imprecise
        nearest = round(float(x))
        return nearest if self.sign(x - nearest) >= 0 else nearest - 1

    def natural_power(self, x: Number, n: int) -> Number:
        if type(x) is int and abs(x) > 1 and x.bit_length() * n > MAX_RATIONAL_BITS:
            raise overflow()
        return cast(float, x) ** n

    def positive_power(self, x: Number, y: Number) -> Number:
        return self.power_by_logarithm(x, y)

    def pi(self) -> Number:
        return math.pi

    def apply(self, function: Elementary, x: Number) -> Number:
        if not math.isfinite(y := float(function.on_doubles(cast(Doubles, float(x))))):
            raise overflow()
        return y

    def find_root(self, function: RealFunction, start: Number) -> Root | None:
        """A few steps of the secant method, which also serve a whole batch at once."""
        x, following = start, start + 0.125 * (1 + abs(start))
        y = function(x)
        for _ in range(_SECANT_STEPS):
            value = function(following)
            if not np.any(abs(value) > 1e-13):
                break
            step = self.divide(value * (following - x), value - y)
            x, y, following = following, value, following - step
        return Root(following, is_enclosed=False)
