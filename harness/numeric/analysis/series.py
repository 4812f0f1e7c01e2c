"""The sum of a series over ℕ, where it converges absolutely."""

import math
from collections.abc import Callable
from itertools import pairwise

from flint import arb

from harness.numeric.core.reals import Number, approximately, is_infinite, to_float
from harness.numeric.core.trial import Limit, now

Terms = Callable[[int], Number]
MAX_TERMS = 1024
_PROBE_AT = 96
_DIVERGENT = "a series appears to diverge"
_TRUNCATED = "a series was truncated"


def series(term: Terms) -> Number | None:
    """`None` if the series appears to diverge."""
    # Exact runs wait longer for a term that stands out; a model's runs have thousands of series.
    negligible, patience, if_all_zero = (1e-20, 32, 256) if now.exact else (1e-15, 4, 24)
    sums: list[Number] = [0]
    masses, quiet = [0.0], 0
    for n in range(MAX_TERMS):
        now.spend()
        value, decay = term(n), _decay(term) if n == _PROBE_AT else math.nan
        if is_infinite(value) or decay >= 0.999:
            now.doubt(_DIVERGENT)
            return None
        size = abs(to_float(value))
        sums.append(sums[-1] + (arb(value) if now.exact else value))
        masses.append(mass := masses[-1] + size)
        quiet = quiet + 1 if size <= negligible * mass else 0
        if quiet >= (patience if mass else if_all_zero) and mass < 1e300:
            return approximately(sums[-1], 1000 * negligible * mass, _TRUNCATED)
        if decay < 1e-30 and now.exact and (found := _geometric(sums)) is not None:
            return found
    if _keeps_growing(term):
        now.doubt(_DIVERGENT)
        return None
    return _extrapolated(sums, masses)


def _decay(term: Terms) -> float:
    """The factor by which `n * |term n|` falls very far out; NaN if that cannot be told."""
    try:
        near, far = (arb(n * sum(abs(term(n + i)) for i in range(3))) for n in (2**40, 2**80))
    except (Limit, ArithmeticError, RecursionError):
        return math.nan
    return float(far.mid() / near.mid()) if near.mid() > 0 else math.nan


def _keeps_growing(term: Terms) -> bool:
    """For terms that cannot be probed far out: they do not fall, and nor does their ratio."""
    a, b, c, d = (
        abs(arb(term(n))).mid() for k in (2, 1) for n in (MAX_TERMS // k - 1, MAX_TERMS // k)
    )
    return math.isnan(_decay(term)) and bool(d >= b > 0 and d * a >= 0.99 * b * c)


def _geometric(sums: list[Number]) -> Number | None:
    """The limit, if the terms are a polynomial times a power: then early and late sums agree."""
    for count in (3, 5, 9):
        early, late = (_wynn(sums[end - count : end]) for end in (len(sums) // 2, len(sums)))
        if abs(early - late) < 1e-30 * abs(late):
            return approximately(late, 1e-25 * abs(to_float(late)), _TRUNCATED)
    return None


def _extrapolated(sums: list[Number], masses: list[float]) -> Number:
    """From the sums of 4, 8, 16, … terms, whose errors are sums of geometric sequences."""
    slow = Limit(f"the limit of {MAX_TERMS} terms on a series")
    quarter, half, mass = (masses[MAX_TERMS // k] for k in (4, 2, 1))
    if not mass - half < 0.9 * (half - quarter):
        raise slow
    doublings = [sums[MAX_TERMS >> k] for k in range(8, -1, -1)]
    estimate, rougher = _wynn(doublings), _wynn(doublings[2:])
    error = 100 * abs(to_float(estimate - rougher)) + 1e-15 * mass
    if not error < 1e-4 * mass:
        raise slow
    return approximately(estimate if now.exact else float(estimate), error, _TRUNCATED)


def _wynn(sums: list[Number]) -> arb:
    """Wynn's epsilon algorithm, on an odd number of partial sums."""
    previous, column = [arb(0)] * (len(sums) + 1), [arb(x).mid() for x in sums]
    while len(column) > 1:
        steps = zip(previous[1:], pairwise(column), strict=False)
        previous, column = column, [(p + 1 / (b - a)).mid() for p, (a, b) in steps]
    return column[0]
