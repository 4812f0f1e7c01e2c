"""What an arithmetic must be able to do. Sums, differences and products are Python's own."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol, Self

import numpy as np
from flint import arb
from numpy.typing import NDArray

from harness.numeric.arithmetic.grades import Truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.notes import Doubt, Notebook

Doubles = NDArray[np.float64]
RealFunction = Callable[[Number], Number]


class CannotBatch(Exception):
    """The points of a batch would take different paths, so they must be evaluated one by one."""


@dataclass(frozen=True)
class Elementary:
    """A total real function, given once for balls and once for arrays of doubles."""

    on_ball: Callable[[arb], arb]
    on_doubles: Callable[[Doubles], Doubles]


@dataclass(frozen=True)
class Root:
    value: Number
    is_enclosed: bool
    """The function is 0 at the value, or changes sign across it. The value is then a ball, which
    contains a root provided that nothing was in doubt: the function is then continuous on it."""


@dataclass(frozen=True)
class Resolution:
    """How finely an arithmetic can look, which sets the steps of the approximate methods."""

    reaches_extremes: bool
    """Samples may be very large, very small, or very close to each other."""
    derivative_steps: tuple[Fraction, ...]
    """For a derivative, then for one inside it, and so on."""
    derivative_refinement: int
    derivative_tolerance: float
    side_step: Fraction
    """How far from a point to look, to see whether a set goes on there."""
    continuity_steps: tuple[Fraction, Fraction]
    continuity_tolerance: float
    negligible_term: float
    """A term of a series is negligible if it is this small a part of those before it."""
    negligible_run: int
    """A series ends after so many negligible terms in a row."""
    zero_run: int
    """A series that starts with so many zeros is taken to be 0."""
    refines_integrals: bool
    root_searches: int
    """How often a quantifier tries to solve an equation on its variable."""


class Arithmetic(Protocol):
    """Operations follow Mathlib outside their domains, and write junk values and doubts down."""

    notes: Notebook
    resolution: Resolution

    def fork(self) -> Self:
        """The same arithmetic with a notebook of its own, which starts with this one's doubts."""

    def convert(self, x: Number | Fraction) -> Number:
        """A number of any arithmetic, in the form that this one computes with."""

    def ratio(self, top: int, bottom: int) -> Number: ...

    def rounded(self, x: Number) -> Number:
        """The same number in a form that stays short in a long sum."""

    def estimate(self, x: Number, error: float, doubt: Doubt) -> Number:
        """A number whose error is guessed rather than bounded."""

    def le(self, a: Number, b: Number) -> Truth: ...

    def lt(self, a: Number, b: Number) -> Truth: ...

    def eq(self, a: Number, b: Number) -> Truth: ...

    def same_slope(self, a: Number, b: Number) -> Truth:
        """Equality of two derivatives, which are less accurate than other numbers."""

    def sign(self, x: Number) -> int:
        """−1, 0 or 1. A ball around 0 counts as 0, with a doubt."""

    def is_zero(self, x: Number) -> bool:
        """Whether an operation takes its junk value at 0. A model's tiny number is not zero."""

    def is_negative(self, x: Number) -> bool:
        """Whether the number is certainly below 0."""

    def choose(self, condition: Truth, yes: Number, no: Number) -> Number:
        """At each point of a batch, `yes` where the condition's margin is positive."""

    def maximum(self, a: Number, b: Number) -> Number: ...

    def minimum(self, a: Number, b: Number) -> Number: ...

    def floor(self, x: Number) -> int: ...

    def divide(self, a: Number, b: Number) -> Number: ...

    def power(self, x: Number, n: int) -> Number:
        """`x ^ n`, for any integer `n`."""

    def real_power(self, x: Number, y: Number) -> Number: ...

    def sqrt(self, x: Number) -> Number: ...

    def log(self, x: Number) -> Number: ...

    def pi(self) -> Number: ...

    def apply(self, function: Elementary, x: Number) -> Number: ...

    def find_root(self, function: RealFunction, start: Number) -> Root | None:
        """A root near `start`, if one is found."""
