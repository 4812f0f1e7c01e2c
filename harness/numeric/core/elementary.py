"""Roots, powers, logarithms and trigonometry, with Mathlib's values outside their domains."""

import math
from collections.abc import Callable

import numpy as np
from flint import arb, fmpq

from harness.numeric.core.reals import (
    Imprecise,
    Number,
    divide,
    is_zero,
    maximum,
    minimum,
    power,
    sign,
)
from harness.numeric.core.trial import Limit, now

Function = Callable[[Number], Number]
_MAX_ROOT = 64


def _settle(ball: arb) -> Number:
    """An exact result, such as `cos 0`, goes back to being a rational."""
    if not ball.is_finite():
        raise Imprecise("the limit on precision")
    return ball.fmpq() if ball.is_exact() and abs(ball.man_exp()[1]) < 1000 else ball


def lift(on_ball: Callable[[arb], arb], on_doubles: Function) -> Function:
    """One function for all modes, from its two implementations."""

    def apply(x: Number) -> Number:
        if now.exact:
            return _settle(on_ball(arb(x)))
        if type(x) is np.ndarray:
            return on_doubles(x)
        if not math.isfinite(y := float(on_doubles(float(x)))):
            raise Limit("an overflow in floating point")
        return y

    return apply


def pi() -> Number:
    return arb.pi() if now.exact else math.pi


exp = lift(arb.exp, np.exp)
sin = lift(arb.sin, np.sin)
cos = lift(arb.cos, np.cos)
_cos_pi = lift(arb.cos_pi, lambda x: np.cos(np.pi * x))
_sqrt = lift(lambda x: x.nonnegative_part().sqrt(), lambda x: np.sqrt(np.maximum(x, 0)))
_log = lift(arb.log, lambda x: np.log(np.where(x == 0, 1, x)))
arctan = lift(arb.atan, np.arctan)


def _exact_root(x: Number, degree: int) -> Number | None:
    if not now.exact or type(x) is arb or degree > _MAX_ROOT:
        return None
    root = fmpq(fmpq(x).p.root(degree), fmpq(x).q.root(degree))
    return root if root**degree == x else None


def sqrt(x: Number) -> Number:
    if type(x) is not np.ndarray and x < 0:
        return now.junk_value(0, "the square root of a negative number is 0")
    root = _exact_root(x, 2)
    return _sqrt(x) if root is None else root


def log(x: Number) -> Number:
    if type(x) is not np.ndarray:
        if is_zero(x):
            return now.junk_value(0, "log 0 is 0")
        if x < 0:
            now.junk_value(x, "the logarithm of a negative number is that of its absolute value")
    return _log(abs(x))


def integer_power(x: Number, n: int) -> Number:
    return power(x, n) if n >= 0 else divide(1, power(x, -n))


def real_power(x: Number, y: Number) -> Number:
    if type(x) is np.ndarray or type(y) is np.ndarray:
        size = np.power(abs(x * 1.0), y) * np.where(x < 0, np.cos(np.pi * y), 1)
        return np.where(x == 0, y == 0, size)
    if type(y) is int or (type(y) is fmpq and y.q == 1):
        return integer_power(x, int(y))
    if is_zero(x):
        return _power_of_zero(y)
    if x < 0:
        now.junk_value(x, "for a negative x, x ^ y is |x| ^ y * cos (π y)")
        return real_power(-x, y) * _cos_pi(y)
    if type(y) is fmpq and (root := _exact_root(x, int(y.q))) is not None:
        return integer_power(root, int(y.p))
    return exp(y * _log(x))


def _power_of_zero(y: Number) -> Number:
    if sign(y) < 0:
        return now.junk_value(0, "0 to a negative power is 0")
    return int(sign(y) == 0)


def arcsin(x: Number) -> Number:
    if type(x) is not np.ndarray and abs(x) > 1:
        now.junk_value(x, "arcsin and arccos are constant outside [-1, 1]")
    x = maximum(-1, minimum(1, x))
    # Unlike `arb.asin`, this form takes a ball that straddles 1.
    return 2 * arctan(divide(x, 1 + sqrt(1 - x * x)))


def arccos(x: Number) -> Number:
    if type(x) in (int, fmpq) and x == 1:
        return 0
    return pi() / 2 - arcsin(x)
