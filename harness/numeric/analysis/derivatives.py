"""Derivatives of a real function, from difference quotients."""

from typing import TypeAlias

from harness.numeric.arithmetic.numbers import Number, to_float
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Function
from harness.numeric.core.logic import decide

RealMap: TypeAlias = Function[Number, Number]
LEFT, RIGHT = -1, 1
QUOTIENTS = Doubt(Cause.DERIVATIVE, "a derivative came from difference quotients")


def one_sided(run: Evaluation, f: RealMap, x: Number, side: int) -> Number | None:
    """The derivative from one side, or `None` if the quotients grow without bound."""
    arithmetic, resolution = run.arithmetic, run.arithmetic.resolution
    if run.derivative_depth >= len(resolution.derivative_steps):
        raise Limit("the limit on nested derivatives")
    step = side * resolution.derivative_steps[run.derivative_depth]
    steps = map(arithmetic.convert, (step, step / resolution.derivative_refinement))
    run.derivative_depth += 1
    try:
        start = f(run, x)
        rough, fine = (arithmetic.divide(f(run, x + h) - start, h) for h in steps)
    finally:
        run.derivative_depth -= 1
    return _extrapolated(run, rough, fine)


def _extrapolated(run: Evaluation, rough: Number, fine: Number) -> Number | None:
    run.spend(3)
    arithmetic, resolution = run.arithmetic, run.arithmetic.resolution
    change = abs(to_float(fine - rough))
    if change <= resolution.derivative_tolerance * max(1, abs(to_float(fine))):
        correction = (fine - rough) * arithmetic.ratio(1, resolution.derivative_refinement - 1)
        return arithmetic.estimate(fine + correction, change, QUOTIENTS)
    if abs(to_float(fine)) > 1.3 * abs(to_float(rough)) > 100:
        run.notes.add(QUOTIENTS)
        return None
    raise Limit("difference quotients that settle too slowly")


def derivative(
    run: Evaluation, f: RealMap, x: Number, sides: tuple[int, ...] = (LEFT, RIGHT)
) -> Number | None:
    """`None` if there is none from one of the sides, or if they differ."""
    slopes = [one_sided(run, f, x, side) for side in sides]
    first, last = slopes[0], slopes[-1]
    if first is None or last is None or not decide(run, run.arithmetic.same_slope(first, last)):
        return None
    return first


def quick_derivative(run: Evaluation, f: RealMap, x: Number) -> Number | None:
    """Where the arithmetic is too coarse to see a kink anyway, a central difference is better."""
    resolution = run.arithmetic.resolution
    if resolution.reaches_extremes:
        return derivative(run, f, x)
    step = run.arithmetic.convert(resolution.derivative_steps[0] / 4)
    return run.arithmetic.estimate((f(run, x + step) - f(run, x - step)) / (2 * step), 0, QUOTIENTS)
