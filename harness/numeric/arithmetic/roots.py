"""Solving one equation in one real unknown, exactly or within a ball."""

from flint import arb

from harness.numeric.arithmetic.numbers import Number, from_fraction, to_ball, to_float, to_fraction
from harness.numeric.arithmetic.protocol import Arithmetic, RealFunction, Root

_SECANT_STEPS = 40
_DISTANCES, _BISECTIONS = (4, 32, 1024), 24
_MAX_GROWTH = 128  # in bits: the method runs away along an asymptote
_SETTLED = arb(2) ** -230
_RADII = [arb(2) ** -bits for bits in (200, 160, 120)]  # wider for a root that depends on another


def enclosed_root(arithmetic: Arithmetic, function: RealFunction, start: Number) -> Root | None:
    """A root near `start`: a rational one if there is one, as there is for an affine function."""
    first, second = function(start), function(start + 1)
    if first == 0:
        return Root(start, is_enclosed=True)
    guess = start - arithmetic.divide(first, second - first) if abs(second - first) > 0 else None
    if guess is not None and type(guess) is not arb and function(guess) == 0:
        return Root(guess, is_enclosed=True)
    if guess is None or type(function(start + arithmetic.ratio(1, 997))) is int:
        return _on_a_step(arithmetic, function, start)
    near = _secant(function, to_ball(start).mid(), to_ball(first).mid(), to_ball(guess).mid())
    return None if near is None else _enclose(function, near)


def _on_a_step(arithmetic: Arithmetic, function: RealFunction, start: Number) -> Root | None:
    """An exact root of a function that is flat in places, by bisection."""
    is_above = function(start) > 0

    def is_across(x: Number) -> bool:
        return (value := function(x)) == 0 or (value > 0) != is_above

    ends = (start + side * distance for distance in _DISTANCES for side in (1, -1))
    if (far := next(filter(is_across, ends), None)) is None:
        return None
    for _ in range(_BISECTIONS):
        if function(far) == 0:
            return Root(far, is_enclosed=True)
        middle = arithmetic.divide(start + far, 2)
        start, far = (start, middle) if is_across(middle) else (middle, far)
    return None


def _secant(function: RealFunction, x: arb, y: arb, following: arb) -> arb | None:
    for _ in range(_SECANT_STEPS):
        if not abs(following) < 1e12:
            return None
        value = to_ball(function(following)).mid()
        if value == y or abs(following - x) < _SETTLED:
            break
        step = value * (following - x) / (value - y)
        x, y, following = following, value, (following - step).mid()
    return following if abs(following - x) < 1e-6 else None


def _enclose(function: RealFunction, near: arb) -> Root | None:
    """A nearby rational root, or else a ball over which the function changes sign."""
    if abs(near) < _SETTLED:
        near = arb(0)
    simple = from_fraction(to_fraction(near).limit_denominator(10**4))
    if abs(to_float(simple - near)) < 1e-5 and function(simple) == 0:
        return Root(simple, is_enclosed=True)
    for radius in (size * (1 + abs(near)) for size in _RADII):
        if function((near - radius).mid()) * function((near + radius).mid()) < 0:
            # A branch that changes across the ball leaves a doubt in the notebook.
            function(ball := near + arb(0, 2 * radius))
            return Root(ball, is_enclosed=True)
    return None


def whole_root(function: RealFunction, start: int) -> int | None:
    """An integer at which the function is 0, or next to a root: the secant method, rounded."""
    x, following = start, start + 1
    y = to_fraction(function(x))
    for _ in range(_SECANT_STEPS):
        if y == 0 or following == x:
            return x
        if following.bit_length() > start.bit_length() + _MAX_GROWTH:
            return None
        value = to_fraction(function(following))
        if value == y:
            return None
        x, y, following = following, value, round(following - value * (following - x) / (value - y))
    return None
