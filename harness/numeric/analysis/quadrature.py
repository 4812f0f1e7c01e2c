"""The integral of a real function over an interval."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from flint import arb

from harness.numeric.core.reals import Number, adapt, approximately, ratio, sign, to_float
from harness.numeric.core.trial import Limit, now

Integrand = Callable[[Number], Number]
MAX_SPLITS = 240
_POINTS = 10
_CUTS = sorted([0, *(side * 8**k for side in (1, -1) for k in range(1, 7))])
_MAX_DEPTH = 64
_ENCLOSURE_PIECES = 2048


@dataclass(order=True)
class _Piece:
    minus_error: float
    low: Number = field(compare=False)
    high: Number = field(compare=False)
    value: Number = field(compare=False)
    masses: tuple[float, ...] = field(compare=False)
    """The integral of the absolute value over each ancestor, and last over the piece."""


def integral(f: Integrand, a: Number, b: Number) -> Number | None:
    """From `a` to `b`, in either order. `None` if `f` appears not to be integrable."""
    if now.searching:
        return _gauss(f, a, b)[0]
    if sign(b - a) == 0:
        return 0
    if now.enclosing:
        return _enclosure(f, a, b)
    # On a long interval, the first nodes would step over what happens near 0.
    inside = [x for x in _CUTS if (x - a) * (x - b) < 0]
    ends = [a, *(inside if a < b else inside[::-1]), b]
    pieces = sorted(
        _Piece(-1e300, low, high, _gauss(f, low, high)[0], ()) for low, high in pairwise(ends)
    )
    return _refine(f, pieces)


@cache
def _rule(exact: bool) -> list[tuple[Number, Number]]:
    roots = (arb.legendre_p_root(_POINTS, k, weight=True) for k in range(_POINTS))
    return [(adapt(((x + 1) / 2).mid()), adapt((w / 2).mid())) for x, w in roots]


def _gauss(f: Integrand, a: Number, b: Number) -> tuple[Number, float]:
    now.spend(_POINTS)
    terms = [(b - a) * weight * f(a + (b - a) * node) for node, weight in _rule(now.exact)]
    return sum(terms), 0 if now.searching else sum(abs(to_float(term)) for term in terms)


def _refine(f: Integrand, pieces: list[_Piece]) -> Number | None:
    """Halve the piece with the largest error, until the errors are negligible."""
    for _ in range(MAX_SPLITS):
        worst = heapq.heappop(pieces)
        if len(worst.masses) >= _MAX_DEPTH:
            return _at_singularity(worst, pieces)
        for half in _halves(f, worst):
            heapq.heappush(pieces, half)
        error = -sum(piece.minus_error for piece in pieces)
        mass = sum(piece.masses[-1] for piece in pieces if piece.masses)
        if error <= 1e-13 * mass < 1e280:
            return _estimate(pieces, 100 * error + 1e-14 * mass)
    raise Limit(f"the limit of {MAX_SPLITS} subdivisions on an integral")


def _halves(f: Integrand, piece: _Piece) -> list[_Piece]:
    middle = (piece.low + piece.high) * ratio(1, 2)
    parts = [(a, b, *_gauss(f, a, b)) for a, b in ((piece.low, middle), (middle, piece.high))]
    error = abs(to_float(piece.value - parts[0][2] - parts[1][2]))
    mass = parts[0][3] + parts[1][3]
    shares = [0.01 + (part[3] / mass if mass else 0) for part in parts]
    return [
        _Piece(-error * share, a, b, value, (*piece.masses, own))
        for (a, b, value, own), share in zip(parts, shares, strict=True)
    ]


def _at_singularity(worst: _Piece, others: list[_Piece]) -> Number | None:
    """The integral converges if the mass around the point has kept shrinking."""
    if max(worst.masses[-8:]) >= 0.9 * min(worst.masses[20:28]):
        now.doubt("a function appears not to be integrable")
        return None
    error = 100 * (worst.masses[-1] - sum(piece.minus_error for piece in others))
    return _estimate([worst, *others], error)


def _estimate(pieces: list[_Piece], error: float) -> Number:
    return approximately(sum(p.value for p in pieces), error, "an integral was approximated")


def _enclosure(f: Integrand, a: Number, b: Number) -> Number:
    """Rigorous, if `f` evaluates on every ball without doubt: it is then continuous."""
    count = _ENCLOSURE_PIECES
    now.spend(count)
    balls = (arb(ratio(2 * k + 1, 2 * count), ratio(1, 2 * count)) for k in range(count))
    return sum(f(a + (b - a) * t) for t in balls) * (b - a) * ratio(1, count)
