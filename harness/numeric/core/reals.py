"""Arithmetic and comparison of real numbers, in whichever form the trial's mode gives them.

An `int` is welcome in every mode. Otherwise exact trials use `fmpq` and `arb`, and the others use
`float` or, in a search, arrays.
"""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, fmpq

from harness.numeric.core.trial import Limit, Value, now
from harness.numeric.core.truth import FALSE, NEAR, TIE, TRUE, Truth

Number = Any

INFINITY = math.inf
TOLERANCE = 1e-7
"""A model's numbers are equal when they differ by this much of the larger, or of 1."""
MAX_RATIONAL_BITS = 4096
"""A rational longer than this becomes a ball."""
MAX_INTEGER_BITS = 100_000
_NUDGE = 1e-300  # decides a search's exact ties
_NARROW = arb(2) ** -64
_NARROW_IF_APPROXIMATE = 1e-6


class Imprecise(Limit):
    """A ball is too wide to compare; more precision may help."""


def is_infinite(x: Value) -> bool:
    return isinstance(x, float) and math.isinf(x)


def to_float(x: Number) -> float:
    return float(arb(x)) if type(x) in (fmpq, int) else float(x)


def to_fraction(x: Number) -> Fraction:
    """A rational as it is, and the middle of a ball."""
    if type(x) is arb:
        x = x.mid().fmpq()
    return Fraction(int(x.p), int(x.q)) if type(x) is fmpq else Fraction(x)


def adapt(x: Number) -> Number:
    """The same number in the form that the current mode computes with."""
    if type(x) is int or type(x) is np.ndarray or is_infinite(x):
        return x
    if not now.exact:
        return to_float(x)
    if type(x) is arb or type(x) is fmpq:
        return x
    top, bottom = x.as_integer_ratio()
    return top if bottom == 1 else fmpq(top, bottom)


def ratio(top: int, bottom: int) -> Number:
    if top % bottom == 0:
        return top // bottom
    return fmpq(top, bottom) if now.exact else top / bottom


def tame(x: Value) -> Value:
    """Keep a number from growing without bound in a loop or a recursion."""
    if type(x) is fmpq and x.height_bits() > MAX_RATIONAL_BITS:
        return arb(x)
    if type(x) is int and x.bit_length() > MAX_INTEGER_BITS:
        raise too_large()
    return x


def too_large() -> Limit:
    return Limit(f"the limit of {MAX_INTEGER_BITS} bits on an integer")


def approximately(x: Number, error: float, reason: str) -> Number:
    """A number whose error is estimated rather than bounded."""
    if now.exact and 0 < abs(arb(x).mid()) < 1e-250:
        raise Limit("an error too small to estimate in floating point")
    now.doubt(reason)
    return arb(x) + arb(0, error) if now.exact else x


def order(a: Number, b: Number) -> int | None:
    """The sign of `a - b`, or `None` for balls that are too close to tell apart."""
    gap = a - b
    if not now.exact:
        if gap != gap:
            raise Limit("an overflow in floating point")
        if not now.searching and abs(gap) <= TOLERANCE * max(1, abs(a), abs(b)):
            return 0
    if gap > 0:
        return 1
    if gap < 0:
        return -1
    if gap == 0:
        return 0
    _require_narrow(gap, a)
    return None


def _require_narrow(gap: arb, size: Number) -> None:
    estimated = any(reason != TIE for reason in now.doubts)
    allowed = _NARROW_IF_APPROXIMATE * max(1, abs(to_float(size))) if estimated else _NARROW
    if not (gap.is_finite() and gap.rad() < allowed):
        raise Imprecise("the limit on precision")


def sign(x: Number) -> int:
    found = order(x, 0)
    if found is None:
        now.doubt(TIE)
    return found or 0


def is_zero(x: Number) -> bool:
    """For the junk cases: a model's tiny number is not zero."""
    return sign(x) == 0 if type(x) is arb else bool(x == 0)


def _margin(a: Number, b: Number) -> Truth:
    return (b - a) / (abs(a) + abs(b) + _NUDGE) if now.relative else b - a


def le(a: Number, b: Number) -> Truth:
    if now.searching:
        return _margin(a, b) + _NUDGE
    found = order(a, b)
    return NEAR if found is None else TRUE if found <= 0 else FALSE


def lt(a: Number, b: Number) -> Truth:
    return _margin(a, b) - _NUDGE if now.searching else -le(b, a)


def eq(a: Number, b: Number) -> Truth:
    if now.searching:
        return 1e-9 - abs(a - b) / (1 + abs(a) + abs(b))
    found = order(a, b)
    return NEAR if found is None else TRUE if found == 0 else FALSE


def divide(a: Number, b: Number) -> Number:
    if type(b) is np.ndarray:
        quotient = a / b
        quotient[b == 0] = 0
        return quotient
    if is_zero(b):
        return now.junk_value(0, "division by 0 gives 0")
    return ratio(a, b) if type(a) is int and type(b) is int else a / b


def maximum(a: Number, b: Number) -> Number:
    if type(a) is np.ndarray or type(b) is np.ndarray:
        return np.maximum(a, b)
    return a if a >= b else b if b >= a else arb(a).max(arb(b))


def minimum(a: Number, b: Number) -> Number:
    return -maximum(-a, -b)


def power(x: Number, n: int) -> Number:
    """`x ^ n` for a natural number `n`."""
    if type(x) is np.ndarray or type(x) is float:
        return x**n
    if type(x) is not arb:
        if x in (0, 1, -1) or fmpq(x).height_bits() * n <= MAX_RATIONAL_BITS:
            return x ** (n if x not in (0, 1, -1) or n < 2 else 2 + n % 2)
        x = arb(x) if now.exact else float(x)
    if n.bit_length() > 200:
        raise Limit("the limit of 200 bits on an exponent")
    if type(x) is arb and x.contains(0) and n > 0:
        return arb(0, x.abs_upper() ** n) if x.rad() > 0 else 0
    return x**n if n else 1


def floor(x: Number) -> int:
    if type(x) is int:
        return x
    if type(x) is fmpq:
        return int(x.floor())
    if not abs(x) < 2**200:
        raise Imprecise("the limit on precision")
    nearest = round(to_fraction(x))
    return nearest if sign(x - nearest) >= 0 else nearest - 1


def show(x: Number) -> str:
    if is_infinite(x):
        return "⊤" if x > 0 else "⊥"
    if type(x) is float:
        return f"{x:.10g}"
    if type(x) is arb and x.is_exact() and 2**-64 < abs(x) + (x == 0) < 2**64:
        x = x.fmpq()
    if type(x) is arb or fmpq(x).height_bits() > 64:
        return "≈" + str(arb(x).mid().str(12, radius=False))
    exact = to_fraction(x)
    is_short_decimal = exact.denominator >= 10 and 10**6 % exact.denominator == 0
    is_short_decimal &= abs(exact) < 10**9 and exact.denominator % 5 == 0
    return f"{float(exact):.6f}".rstrip("0") if is_short_decimal else str(exact)
