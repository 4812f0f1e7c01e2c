"""The integral of a real function over an interval, a half-line or the line."""

import heapq
from dataclasses import dataclass, field
from itertools import pairwise

from flint import arb, ctx

from harness.numeric.arithmetic.exact import PRECISION
from harness.numeric.arithmetic.numbers import Number, to_ball, to_float
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Function
from harness.numeric.spaces.scope import has_numbers_above

Integrand = Function[Number, Number]
MAX_SPLITS = 240
_POINTS = 10
_CUTS = sorted([0, *(side * 8**k for side in (1, -1) for k in range(1, 7))])
_TAIL = _CUTS[-3]
_MAX_DEPTH = 64
_ENCLOSURE_PIECES = 2048


def _gauss_rule() -> list[tuple[arb, arb]]:
    """Nodes and weights on the interval from 0 to 1."""
    with ctx.workprec(PRECISION):
        roots = [arb.legendre_p_root(_POINTS, k, weight=True) for k in range(_POINTS)]
        return [(((x + 1) / 2).mid(), (weight / 2).mid()) for x, weight in roots]


_RULE = _gauss_rule()


@dataclass(order=True)
class _Piece:
    minus_error: float
    low: Number = field(compare=False)
    high: Number = field(compare=False)
    value: Number = field(compare=False)
    masses: tuple[float, ...] = field(compare=False)
    """The integral of the absolute value over each ancestor, and last over the piece."""


def integral(run: Evaluation, f: Integrand, a: Number, b: Number) -> Number | None:
    """From `a` to `b`, in either order. `None` if `f` appears not to be integrable."""
    quadrature = _Quadrature(run, f)
    if not run.arithmetic.resolution.refines_integrals:
        return sum(quadrature.terms(a, b))
    if run.arithmetic.sign(b - a) == 0:
        return 0
    if run.encloses_integrals:
        return _enclosure(run, f, a, b)
    # On a long interval, the first nodes would step over what happens near 0.
    inside = [x for x in _CUTS if (a - x) * (b - x) < 0]
    ends: list[Number] = [a, *(inside if a < b else inside[::-1]), b]
    pieces = [
        _Piece(-1e300, low, high, sum(quadrature.terms(low, high)), ())
        for low, high in pairwise(ends)
    ]
    return quadrature.refine(pieces)


def integral_over(
    run: Evaluation, f: Integrand, low: Number | None, high: Number | None
) -> Number | None:
    """Over the numbers between two ends, of which `None` is no end. The result is as above."""
    if low is not None and high is not None:
        return integral(run, f, low, run.arithmetic.maximum(low, high))
    if run.encloses_integrals or not run.arithmetic.resolution.refines_integrals:
        raise Limit("an integral over a half-line, which can only be estimated")
    if high is not None:
        return integral_over(run, lambda run, x: f(run, -x), -high, None)
    if low is not None and not low < 0:
        return _from(run, f, low)
    left, right = integral_over(run, f, low, 0), _from(run, f, 0)
    return None if left is None or right is None else left + right


def _from(run: Evaluation, f: Integrand, start: Number) -> Number | None:
    """Over a half-line, whose far part is folded into one more unit of length."""

    def folded(run: Evaluation, t: Number) -> Number:
        if t < _TAIL:
            return f(run, start + t)
        stretch = run.arithmetic.divide(1, _TAIL + 1 - t)
        return f(run, start + _TAIL * stretch) * _TAIL * stretch * stretch

    return integral(run, folded, 0, _TAIL + 1)


class _Quadrature:
    def __init__(self, run: Evaluation, f: Integrand) -> None:
        self.run, self.f = run, f
        self.rule = [(run.arithmetic.convert(x), run.arithmetic.convert(w)) for x, w in _RULE]

    def terms(self, a: Number, b: Number) -> list[Number]:
        """Their sum is Gauss's estimate of the integral."""
        self.run.spend(_POINTS)
        return [
            (b - a) * weight * self.f(self.run, a + (b - a) * node) for node, weight in self.rule
        ]

    def refine(self, pieces: list[_Piece]) -> Number | None:
        """Halve the piece with the largest error, until the errors are negligible."""
        for _ in range(MAX_SPLITS):
            worst = heapq.heappop(pieces)
            if len(worst.masses) >= _MAX_DEPTH:
                return self.at_singularity(worst, pieces)
            for half in self.halves(worst):
                heapq.heappush(pieces, half)
            error = -sum(piece.minus_error for piece in pieces)
            mass = sum(piece.masses[-1] for piece in pieces if piece.masses)
            if error <= 1e-13 * mass < 1e280:
                return self.estimate(pieces, 100 * error + 1e-14 * mass)
        raise Limit(f"the limit of {MAX_SPLITS} subdivisions on an integral")

    def halves(self, piece: _Piece) -> list[_Piece]:
        middle = (piece.low + piece.high) * self.run.arithmetic.ratio(1, 2)
        spans = ((piece.low, middle), (middle, piece.high))
        terms = [self.terms(a, b) for a, b in spans]
        values = [sum(half) for half in terms]
        masses = [sum(abs(to_float(term)) for term in half) for half in terms]
        error, mass = abs(to_float(piece.value - values[0] - values[1])), sum(masses)
        return [
            _Piece(-error * (0.01 + (own / mass if mass else 0)), a, b, value, (*piece.masses, own))
            for (a, b), value, own in zip(spans, values, masses, strict=True)
        ]

    def at_singularity(self, worst: _Piece, others: list[_Piece]) -> Number | None:
        """The integral converges if the mass around the point has kept shrinking."""
        late, early = max(worst.masses[-8:]), min(worst.masses[20:28])
        if late >= 0.9 * early:
            if late < 0.9999 * early or (late < 2 * early and has_numbers_above(self.run, 10_000)):
                raise Limit("an integral on the edge of divergence")
            self.run.notes.add(Doubt(Cause.INTEGRAL, "a function appears not to be integrable"))
            return None
        error = 100 * (worst.masses[-1] - sum(piece.minus_error for piece in others))
        return self.estimate([worst, *others], error)

    def estimate(self, pieces: list[_Piece], error: float) -> Number:
        doubt = Doubt(Cause.INTEGRAL, "an integral was approximated")
        return self.run.arithmetic.estimate(sum(piece.value for piece in pieces), error, doubt)


def _enclosure(run: Evaluation, f: Integrand, a: Number, b: Number) -> Number:
    """Rigorous, if `f` evaluates on every ball without doubt: it is then continuous."""
    count, ratio = _ENCLOSURE_PIECES, run.arithmetic.ratio
    run.spend(count)
    balls = (to_ball(ratio(2 * k + 1, 2 * count)) + arb(0, 0.5 / count) for k in range(count))
    return sum(f(run, a + (b - a) * t) for t in balls) * (b - a) * ratio(1, count)
