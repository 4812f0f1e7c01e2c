"""The forms that a real number takes, and what can be done with one in any arithmetic.

An `int` is welcome everywhere. Otherwise exact arithmetic uses `fmpq` (a rational) and `arb` (a
ball that is sure to contain the number), and the others use `float` or an array of floats. The
infinities of ℝ≥0∞ and `EReal` are always Python's.
"""

import math
from fractions import Fraction
from typing import Any, Protocol, TypeVar, cast

from flint import arb, fmpq

from harness.numeric.certainty.obstacles import Limit

T = TypeVar("T")


class Number(Protocol):
    """What all the forms share. An operand is another number of the same arithmetic.

    Python's comparisons are true only where that is certain. A batch cannot answer them.
    """

    def __add__(self, other: Any, /) -> "Number": ...
    def __radd__(self, other: Any, /) -> "Number": ...
    def __sub__(self, other: Any, /) -> "Number": ...
    def __rsub__(self, other: Any, /) -> "Number": ...
    def __mul__(self, other: Any, /) -> "Number": ...
    def __rmul__(self, other: Any, /) -> "Number": ...
    def __truediv__(self, other: Any, /) -> "Number": ...
    def __neg__(self) -> "Number": ...
    def __abs__(self) -> "Number": ...
    def __lt__(self, other: Any, /) -> bool: ...
    def __le__(self, other: Any, /) -> bool: ...
    def __gt__(self, other: Any, /) -> bool: ...
    def __ge__(self, other: Any, /) -> bool: ...
    def __float__(self) -> float: ...
    def __hash__(self) -> int: ...


INFINITY = math.inf
MAX_RATIONAL_BITS = 4096
"""A rational longer than this becomes a ball."""
MAX_INTEGER_BITS = 100_000
_MAX_WRITTEN_BITS = 4000


def is_infinite(x: object) -> bool:
    return isinstance(x, float) and math.isinf(x)


def to_ball(x: Number) -> arb:
    return arb(cast("int | float | fmpq | arb", x))


def to_float(x: Number) -> float:
    """The nearest double, or an infinity for a number that is too large."""
    return float(to_ball(x)) if type(x) in (fmpq, int) else float(x)


def to_fraction(x: Number) -> Fraction:
    """A rational or a double as it is, and the middle of a ball."""
    if type(x) is arb:
        if not x.is_finite() or not abs(x.mid().man_exp()[1]) < 10 * MAX_INTEGER_BITS:
            raise too_large()
        x = x.mid().fmpq()
    if type(x) is fmpq:
        return Fraction(int(x.p), int(x.q))
    if x != x or is_infinite(x):
        raise overflow()
    return Fraction(cast("int | float", x))


def from_fraction(x: Fraction) -> Number:
    return x.numerator if x.denominator == 1 else fmpq(x.numerator, x.denominator)


def keep_small(x: T) -> T:
    """Stop a number from growing without bound in a loop. Any other value passes as it is."""
    number: object = x
    if type(number) is fmpq and number.height_bits() > MAX_RATIONAL_BITS:
        return cast(T, arb(number))
    if type(number) is int and number.bit_length() > MAX_INTEGER_BITS:
        raise too_large()
    return x


def too_large() -> Limit:
    return Limit(f"the limit of {MAX_INTEGER_BITS} bits on an integer")


def overflow() -> Limit:
    return Limit("an overflow in floating point")


def height_bits(x: Number) -> int:
    """The length of the longer of a rational's numerator and denominator."""
    return x.height_bits() if type(x) is fmpq else cast(int, x).bit_length()


def show(x: Number) -> str:
    """For a reader: exactly if that is short, and else after `≈`."""
    if is_infinite(x):
        return "⊤" if x > 0 else "⊥"
    if isinstance(x, float):
        return f"{x:.10g}"
    if type(x) is arb and x.is_exact() and 2**-64 < abs(x) + (x == 0) < 2**64:
        x = x.fmpq()
    if type(x) is arb or height_bits(x) > 64:
        return "≈" + str(to_ball(x).mid().str(12, radius=False))
    exact = to_fraction(x)
    is_short_decimal = exact.denominator >= 10 and 10**6 % exact.denominator == 0
    is_short_decimal &= abs(exact) < 10**9 and exact.denominator % 5 == 0
    return f"{float(exact):.6f}".rstrip("0") if is_short_decimal else str(exact)


def source(x: Number) -> str | None:
    """The number as a Lean term, if it is known exactly."""
    if is_infinite(x):
        return show(x)
    if type(x) not in (int, fmpq) or height_bits(x) > _MAX_WRITTEN_BITS:
        return None
    return str(to_fraction(x)).replace("/", " / ")
