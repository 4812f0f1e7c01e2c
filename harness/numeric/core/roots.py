"""Solving one equation in one real unknown."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from flint import arb

from harness.numeric.core.reals import Number, adapt, divide, to_float, to_fraction
from harness.numeric.core.trial import now

Residual = Callable[[Number], Number]
_SECANT_STEPS = 40
_SETTLED = arb(2) ** -230
_RADII = [arb(2) ** -bits for bits in (200, 160, 120)]  # wider for a root that depends on another


@dataclass(frozen=True)
class Root:
    value: Number
    is_certain: bool
    """The value is a root, or is a ball that contains one."""


def find_root(residual: Residual, start: Number) -> Root | None:
    """A root near `start`: a rational one if there is one, as there is for an affine residual."""
    if not now.exact:
        return Root(_batch_root(residual, start), False)
    first, second = residual(start), residual(start + 1)
    if first == 0:
        return Root(start, not now.doubts)
    if not abs(second - first) > 0:
        return None
    guess = start - divide(first, second - first)
    if type(guess) is not arb and residual(guess) == 0:
        return Root(guess, not now.doubts)
    near = _secant(residual, arb(start).mid(), arb(first).mid(), arb(guess).mid())
    return None if near is None else _confirm(residual, near)


def _secant(residual: Residual, x: arb, y: arb, following: arb) -> arb | None:
    for _ in range(_SECANT_STEPS):
        now.spend(5)
        if not abs(following) < 1e12:
            return None
        value = arb(residual(following)).mid()
        if value == y or abs(following - x) < _SETTLED:
            break
        x, y, following = (
            following,
            value,
            (following - value * (following - x) / (value - y)).mid(),
        )
    return following if abs(following - x) < 1e-6 else None


def _confirm(residual: Residual, near: arb) -> Root | None:
    """A nearby rational root, or else a ball over which the residual changes sign."""
    if abs(near) < _SETTLED:
        near = arb(0)
    simple = adapt(to_fraction(near).limit_denominator(10**4))
    if abs(to_float(near - simple)) < 1e-5 and residual(simple) == 0:
        return Root(simple, not now.doubts)
    for radius in (size * (1 + abs(near)) for size in _RADII):
        if residual((near - radius).mid()) * residual((near + radius).mid()) < 0:
            # With no doubt, no branch changes across the ball: the residual is continuous on it.
            residual(ball := near + arb(0, 2 * radius))
            return Root(ball, not now.doubts)
    return None


def _batch_root(residual: Residual, start: Number) -> Number:
    x, following = start, start + 0.125 * (1 + abs(start))
    y = residual(x)
    for _ in range(12):
        value = residual(following)
        if not np.any(abs(value) > 1e-13):
            break
        x, y, following = following, value, following - divide(value * (following - x), value - y)
    return following
