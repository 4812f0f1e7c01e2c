"""The numbers that the variables in scope hold, which set the scale of what is being evaluated."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from flint import arb

from harness.numeric.arithmetic.numbers import Number, is_infinite, to_ball, to_float, to_fraction
from harness.numeric.certainty.obstacles import Undecided
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.space import SomeSpace
from harness.numeric.spaces.functions import Functions
from harness.numeric.spaces.maps import KnownFunction, Map
from harness.numeric.spaces.sampled_functions import Described

_STEPS_FOR_A_VALUE = 200


def numbers_in_scope(run: Evaluation) -> Iterator[Number]:
    """Those inside vectors and formulas too. Another function gives early values, as balls."""
    for space, values in list(run.pool.items()):
        for value in values[run.out_of_scope.get(space, 0) :]:
            with suppress(Undecided):
                yield from _numbers(run.fork(steps=_STEPS_FOR_A_VALUE), space, value)


def is_sampling(run: Evaluation) -> bool:
    """Whether the same term is likely to be evaluated again, at many other values."""
    return bool(run.quantifier_depth) or next(numbers_in_scope(run), None) is not None


def has_numbers_above(run: Evaluation, most: int) -> bool:
    """Whether some number in scope is that large, or has so large a denominator."""
    return any(height(x) > most for x in numbers_in_scope(run))


def _numbers(run: Evaluation, space: SomeSpace, value: Value) -> Iterator[Number]:
    if space.is_number:
        yield cast(Number, value)
        return
    parts = list(space.parts(run, value))
    for key, inner in parts:
        yield from _numbers(run, inner, space.part(value, key))
    # A function that a formula gives outright holds no numbers of its own.
    is_drawn = isinstance(value, KnownFunction) and not isinstance(value, Described)
    if is_drawn and not parts and isinstance(space, Functions):
        domain = space.domain
        if domain.is_number and domain.is_infinite and space.codomain.is_number:
            for n in (1, 2):
                found = run.within_limits(cast(Map, value), domain.coerce(run, n))
                yield to_ball(cast(Number, found))


def height(x: Number) -> float:
    """How late a number may show its effect: `x ^ n` stays near 1 for long if `x` is 999/1000."""
    if is_infinite(x) or (type(x) is arb and not x.is_finite()):
        return 1
    if type(x) is not arb:
        exact = to_fraction(x)
        return to_float(max(abs(exact.numerator), exact.denominator))
    gaps = (abs(x - n) for n in (-1, 0, 1))
    return max([float(abs(x)), *(float(1 / gap) for gap in gaps if gap > 0)])
