"""Mathlib's values outside the natural domains, written once for all the arithmetics."""

from abc import abstractmethod
from copy import copy
from typing import Self

from harness.numeric.arithmetic.elementary import COS_PI, EXP, LOG, SQRT
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.arithmetic.protocol import Arithmetic
from harness.numeric.certainty.notes import Notebook
from harness.numeric.certainty.obstacles import Limit

MAX_EXPONENT_BITS = 200


class Conventions(Arithmetic):
    """An arithmetic supplies the operations on their natural domains, and gets the rest."""

    @abstractmethod
    def natural_power(self, x: Number, n: int) -> Number: ...

    @abstractmethod
    def positive_power(self, x: Number, y: Number) -> Number:
        """`x ^ y` for a positive `x`."""

    def fork(self) -> Self:
        forked = copy(self)
        forked.notes = Notebook(self.notes.doubts)
        return forked

    def is_negative(self, x: Number) -> bool:
        return x < 0

    def choose(self, condition: Number, yes: Number, no: Number) -> Number:
        return yes if condition > 0 else no

    def minimum(self, a: Number, b: Number) -> Number:
        return -self.maximum(-a, -b)

    def divide(self, a: Number, b: Number) -> Number:
        if self.is_zero(b):
            return self.notes.junk(0, "division by 0 gives 0")
        return self.ratio(a, b) if type(a) is int and type(b) is int else a / b

    def power(self, x: Number, n: int) -> Number:
        if n < 0:
            return self.divide(1, self.power(x, -n))
        if n.bit_length() > MAX_EXPONENT_BITS:
            if x not in (0, 1, -1):
                raise Limit(f"the limit of {MAX_EXPONENT_BITS} bits on an exponent")
            n = 2 + n % 2
        return self.natural_power(x, n)

    def real_power(self, x: Number, y: Number) -> Number:
        if type(y) is int:
            return self.power(x, y)
        if self.is_zero(x):
            if self.sign(y) < 0:
                return self.notes.junk(0, "0 to a negative power is 0")
            return int(self.sign(y) == 0)
        if x < 0:
            size = self.real_power(-x, y) * self.apply(COS_PI, y)
            return self.notes.junk(size, "for a negative x, x ^ y is |x| ^ y * cos (π y)")
        return self.positive_power(x, y)

    def power_by_logarithm(self, x: Number, y: Number) -> Number:
        return self.apply(EXP, y * self.apply(LOG, x))

    def sqrt(self, x: Number) -> Number:
        if self.is_negative(x):
            return self.notes.junk(0, "the square root of a negative number is 0")
        return self.apply(SQRT, x)

    def log(self, x: Number) -> Number:
        if self.is_zero(x):
            return self.notes.junk(0, "log 0 is 0")
        if x < 0:
            self.notes.junk(x, "the logarithm of a negative number is that of its absolute value")
        return self.apply(LOG, abs(x))
