"""Solving one equation for a number of some type."""

from harness.numeric.arithmetic.numbers import Number
from harness.numeric.arithmetic.protocol import RealFunction, Root
from harness.numeric.arithmetic.roots import whole_root
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.space import SomeSpace
from harness.numeric.spaces.reals import RAT


def admit(run: Evaluation, space: SomeSpace, x: Number, is_guess: bool) -> Value:
    """The number as a value of the type, or `None`. On the way to a root, ℚ takes balls too."""
    return x if is_guess and space is RAT else space.exactly(run, x)


def root_in(
    run: Evaluation, space: SomeSpace, residual: RealFunction, start: Number
) -> Root | None:
    """A root near `start`, which among the integers is searched for by whole steps."""
    if not (run.arithmetic.resolution.reaches_extremes and space.is_plain and type(start) is int):
        return run.arithmetic.find_root(residual, start)
    whole = whole_root(residual, start)
    return None if whole is None or residual(whole) != 0 else Root(whole, is_enclosed=True)
