"""Arrays of doubles, one entry for each point: the arithmetic of the search for a violation."""

from dataclasses import replace
from fractions import Fraction
from typing import cast

import numpy as np

from harness.numeric.arithmetic.elementary import LOG
from harness.numeric.arithmetic.floating import FloatArithmetic
from harness.numeric.arithmetic.grades import Truth, is_batch
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.arithmetic.protocol import CannotBatch, Doubles, Elementary

_NUDGE = 1e-300  # decides exact ties


def _doubles(x: Number) -> Doubles:
    return np.asarray(x, dtype=np.float64)


def _number(x: object) -> Number:
    return cast(Number, x)


class BatchArithmetic(FloatArithmetic):
    """A comparison gives a margin, which tells the search which way to go.

    A number that is the same at all the points is a plain double.
    """

    resolution = replace(FloatArithmetic.resolution, refines_integrals=False, root_searches=0)
    tolerance = 0.0

    def __init__(self, *, relative: bool = False) -> None:
        super().__init__()
        self.relative = relative
        """Margins are measured relative to the size of the two sides."""

    def convert(self, x: Number | Fraction) -> Number:
        return x if is_batch(x) else super().convert(x)

    def _margin(self, a: Number, b: Number) -> Number:
        return (b - a) / (abs(a) + abs(b) + _NUDGE) if self.relative else b - a

    def le(self, a: Number, b: Number) -> Truth:
        return self._margin(a, b) + _NUDGE

    def lt(self, a: Number, b: Number) -> Truth:
        return self._margin(a, b) - _NUDGE

    def eq(self, a: Number, b: Number) -> Truth:
        return 1e-9 - abs(a - b) / (1 + abs(a) + abs(b))

    same_slope = eq

    def sign(self, x: Number) -> int:
        if is_batch(x):
            raise CannotBatch
        return super().sign(x)

    def is_zero(self, x: Number) -> bool:
        """A batch is never zero as a whole. The search needs no junk value but division's."""
        return not is_batch(x) and x == 0

    def is_negative(self, x: Number) -> bool:
        return not is_batch(x) and x < 0

    def choose(self, condition: Truth, yes: Number, no: Number) -> Number:
        return _number(np.where(_doubles(condition) > 0, _doubles(yes), _doubles(no)))

    def maximum(self, a: Number, b: Number) -> Number:
        if is_batch(a) or is_batch(b):
            return _number(np.maximum(_doubles(a), _doubles(b)))
        return super().maximum(a, b)

    def floor(self, x: Number) -> int:
        if is_batch(x):
            raise CannotBatch
        return super().floor(x)

    def divide(self, a: Number, b: Number) -> Number:
        if not is_batch(b):
            return super().divide(a, b)
        quotient = _doubles(a / b)
        quotient[_doubles(b) == 0] = 0
        return _number(quotient)

    def real_power(self, x: Number, y: Number) -> Number:
        if not (is_batch(x) or is_batch(y)):
            return super().real_power(x, y)
        base, exponent = _doubles(x), _doubles(y)
        size = np.power(abs(base), exponent) * np.where(base < 0, np.cos(np.pi * exponent), 1)
        return _number(np.where(base == 0, exponent == 0, size))

    def log(self, x: Number) -> Number:
        return self.apply(LOG, abs(x))

    def apply(self, function: Elementary, x: Number) -> Number:
        if is_batch(x):
            return _number(function.on_doubles(_doubles(x)))
        return super().apply(function, x)
