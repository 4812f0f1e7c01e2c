"""Rationals, and balls for what is not rational. Only this arithmetic can refute."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Self, cast

import flint
from flint import arb, fmpq

from harness.numeric.arithmetic.conventions import Conventions
from harness.numeric.arithmetic.grades import FALSE, NEAR, TRUE, Truth
from harness.numeric.arithmetic.numbers import (
    MAX_RATIONAL_BITS,
    Number,
    from_fraction,
    height_bits,
    is_infinite,
    to_ball,
    to_float,
    to_fraction,
)
from harness.numeric.arithmetic.protocol import Elementary, RealFunction, Resolution, Root
from harness.numeric.arithmetic.roots import enclosed_root
from harness.numeric.certainty.notes import TIE, Doubt, Notebook
from harness.numeric.certainty.obstacles import Imprecise, Limit

PRECISION = 256
HIGH_PRECISION = 4096
_NARROW = arb(2) ** -64
_NARROW_IF_ESTIMATED = 1e-6
_MAX_ROOT_DEGREE = 64


class ExactArithmetic(Conventions):
    """Every ball contains the true value, unless a doubt in the notebook says otherwise."""

    resolution = Resolution(
        reaches_extremes=True,
        derivative_steps=(Fraction(1, 2**36), Fraction(1, 2**100)),
        derivative_refinement=256,
        derivative_tolerance=1e-7,
        side_step=Fraction(1, 2**50),
        continuity_steps=(Fraction(1, 2**30), Fraction(1, 2**150)),
        continuity_tolerance=1e-9,
        negligible_term=1e-20,
        negligible_run=32,
        zero_run=256,
        refines_integrals=True,
        root_searches=2,
    )

    def __init__(self, precision: int = PRECISION, doubts: Iterable[Doubt] = ()) -> None:
        self.notes = Notebook(doubts)
        # FLINT has one precision for the process. It sets how wide balls are, and never whether
        # they contain their values.
        self.precision = flint.ctx.prec = precision

    def fork(self) -> Self:
        flint.ctx.prec = self.precision
        return super().fork()

    def convert(self, x: Number | Fraction) -> Number:
        if isinstance(x, float):
            return x if is_infinite(x) else from_fraction(Fraction(x))
        return from_fraction(x) if type(x) is Fraction else cast(Number, x)

    def ratio(self, top: int, bottom: int) -> Number:
        return fmpq(top, bottom) if top % bottom else top // bottom

    def rounded(self, x: Number) -> Number:
        return to_ball(x)

    def estimate(self, x: Number, error: float, doubt: Doubt) -> Number:
        if 0 < abs(to_ball(x).mid()) < 1e-250:
            raise Limit("an error too small to estimate in floating point")
        self.notes.add(doubt)
        return to_ball(x) + arb(0, error)

    def _order(self, a: Number, b: Number) -> int | None:
        """The sign of `a - b`, or `None` for narrow balls that overlap."""
        gap = a - b
        if gap > 0:
            return 1
        if gap < 0:
            return -1
        if gap == 0:
            return 0
        ball, size = to_ball(gap), max(1, abs(to_float(a)))
        allowed = _NARROW_IF_ESTIMATED * size if self.notes.has_estimates else _NARROW
        if not (ball.is_finite() and ball.rad() < allowed):
            raise Imprecise
        return None

    def le(self, a: Number, b: Number) -> Truth:
        found = self._order(a, b)
        return NEAR if found is None else TRUE if found <= 0 else FALSE

    def lt(self, a: Number, b: Number) -> Truth:
        return -self.le(b, a)

    def eq(self, a: Number, b: Number) -> Truth:
        found = self._order(a, b)
        return NEAR if found is None else TRUE if found == 0 else FALSE

    same_slope = eq

    def sign(self, x: Number) -> int:
        found = self._order(x, 0)
        if found is None:
            self.notes.add(TIE)
        return found or 0

    def is_zero(self, x: Number) -> bool:
        return self.sign(x) == 0 if type(x) is arb else x == 0

    def maximum(self, a: Number, b: Number) -> Number:
        return a if a >= b else b if b >= a else to_ball(a).max(to_ball(b))

    def floor(self, x: Number) -> int:
        if type(x) is int:
            return x
        if type(x) is fmpq:
            return int(x.floor())
        if not abs(x) < 2 ** (self.precision - 56):
            raise Imprecise
        if not to_ball(x).rad() < 0.25:
            raise Imprecise
        nearest = round(to_fraction(x))
        return nearest if self.sign(x - nearest) >= 0 else nearest - 1

    def natural_power(self, x: Number, n: int) -> Number:
        if type(x) is not arb and (x in (0, 1, -1) or height_bits(x) * n <= MAX_RATIONAL_BITS):
            return cast("fmpq", x) ** (2 + n % 2 if n > 2 and x in (0, 1, -1) else n)
        ball = to_ball(x)
        if n == 0:
            return 1
        if ball.contains(0):
            return arb(0, ball.abs_upper() ** n) if ball.rad() > 0 else 0
        return ball**n

    def real_power(self, x: Number, y: Number) -> Number:
        return super().real_power(x, int(y) if type(y) is fmpq and y.q == 1 else y)

    def positive_power(self, x: Number, y: Number) -> Number:
        if type(y) is fmpq and (root := _rational_root(x, int(y.q))) is not None:
            return self.power(root, int(y.p))
        return self.power_by_logarithm(x, y)

    def sqrt(self, x: Number) -> Number:
        root = _rational_root(x, 2) if x >= 0 else None
        return super().sqrt(x) if root is None else root

    def pi(self) -> Number:
        return arb.pi()

    def apply(self, function: Elementary, x: Number) -> Number:
        ball = function.on_ball(to_ball(x))
        if not ball.is_finite():
            raise Imprecise
        # An exact result, such as `cos 0`, goes back to being a rational.
        return ball.fmpq() if ball.is_exact() and abs(ball.man_exp()[1]) < 1000 else ball

    def find_root(self, function: RealFunction, start: Number) -> Root | None:
        return enclosed_root(self, function, start)


def _rational_root(x: Number, degree: int) -> Number | None:
    if type(x) is arb or degree > _MAX_ROOT_DEGREE:
        return None
    rational = fmpq(cast("fmpq", x))
    root = fmpq(rational.p.root(degree), rational.q.root(degree))
    return root if root**degree == rational else None
