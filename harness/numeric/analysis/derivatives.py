"""Derivatives of a real function, from difference quotients."""

from collections.abc import Callable

from harness.numeric.core import reals
from harness.numeric.core.reals import Number, approximately, ratio, to_float
from harness.numeric.core.trial import Limit, now
from harness.numeric.core.truth import NEAR, Truth

Curve = Callable[[Number], Number]
LEFT, RIGHT = -1, 1
SLOPE_TOLERANCE = 1e-4
"""In a model's doubles, slopes are equal when they differ by this much of the larger, or of 1."""
_STEP = 2.0**-15  # far above the tolerance within which a model's numbers are equal
_EXACT_STEP_BITS = (36, 100)  # an inner derivative needs the finer step
_QUOTIENT = "a derivative came from difference quotients"


def one_sided(f: Curve, x: Number, side: int) -> Number | None:
    """`None` if the quotients grow without bound."""
    if now.derivatives >= (len(_EXACT_STEP_BITS) if now.exact else 1):
        raise Limit("the limit on nested derivatives")
    step, finer = (
        (ratio(1, 2 ** _EXACT_STEP_BITS[now.derivatives]), 256) if now.exact else (_STEP, 2)
    )
    now.derivatives += 1
    try:
        start = f(x)
        steps = (side * step, side * step / finer)
        rough, fine = (reals.divide(f(x + h) - start, h) for h in steps)
    finally:
        now.derivatives -= 1
    return _limit(rough, fine, finer)


def _limit(rough: Number, fine: Number, finer: int) -> Number | None:
    now.spend(3)
    change = abs(to_float(fine - rough))
    if change <= (1e-7 if now.exact else 1e-2) * max(1, abs(to_float(fine))):
        return approximately(fine + (fine - rough) * ratio(1, finer - 1), change, _QUOTIENT)
    if abs(to_float(fine)) > 1.3 * abs(to_float(rough)) > 100:
        now.doubt(_QUOTIENT)
        return None
    raise Limit("difference quotients that settle too slowly")


def same_slope(a: Number, b: Number) -> Truth:
    if now.exact or now.searching:
        return reals.eq(a, b)
    return NEAR if abs(a - b) <= SLOPE_TOLERANCE * max(1, abs(a), abs(b)) else -NEAR


def derivative(f: Curve, x: Number, sides: tuple[int, ...] = (LEFT, RIGHT)) -> Number | None:
    """`None` if there is none from one of the sides, or if they differ."""
    slopes = [one_sided(f, x, side) for side in sides]
    if any(slope is None for slope in slopes) or same_slope(slopes[0], slopes[-1]) < 0:
        return None
    return slopes[0]


def central(f: Curve, x: Number) -> Number:
    """In doubles: cheaper and closer than `derivative`, but blind to a kink."""
    step = _STEP / 4
    return approximately((f(x + step) - f(x - step)) / (2 * step), 0, _QUOTIENT)
