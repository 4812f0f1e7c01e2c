"""The sum of a series over ℕ, where it converges absolutely."""

import math

from flint import arb

from harness.numeric.analysis.trends import wynn
from harness.numeric.arithmetic.numbers import Number, is_infinite, to_ball, to_float
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Function
from harness.numeric.spaces.scope import has_numbers_above

Terms = Function[int, Number]
MAX_TERMS = 1024
_PROBE_AT = 96
_PROBE_STEPS = 240  # A recursion cannot reach so far, and must not use up the budget trying.
_DIVERGENT = Doubt(Cause.SERIES, "a series appears to diverge")
_TRUNCATED = Doubt(Cause.SERIES, "a series was truncated")


def series(run: Evaluation, term: Terms) -> Number | None:
    """`None` if the series appears to diverge. Either answer comes with a doubt."""
    arithmetic, resolution = run.arithmetic, run.arithmetic.resolution
    negligible = resolution.negligible_term
    sums: list[Number] = [0]
    masses, quiet = [0.0], 0
    for n in range(MAX_TERMS):
        run.spend()
        value, decay = term(run, n), _decay(run, term) if n == _PROBE_AT else math.nan
        if 0.999 <= decay < 1 and has_numbers_above(run, 10_000):
            raise Limit("a series on the edge of divergence")
        if is_infinite(value) or decay >= 0.999:
            run.notes.add(_DIVERGENT)
            return None
        size = abs(to_float(value))
        sums.append(sums[-1] + arithmetic.rounded(value))
        masses.append(mass := masses[-1] + size)
        quiet = quiet + 1 if size <= negligible * mass else 0
        # Exact zeros may be gaps between terms that are not small yet.
        is_gap = not mass or (resolution.reaches_extremes and value == 0)
        if quiet >= (resolution.zero_run if is_gap else resolution.negligible_run) and mass < 1e300:
            return arithmetic.estimate(sums[-1], 1000 * negligible * mass, _TRUNCATED)
        if decay < 1e-30 and (found := _geometric(run, sums)) is not None:
            return found
    if _keeps_growing(run, term):
        run.notes.add(_DIVERGENT)
        return None
    return _extrapolated(run, sums, masses)


def _decay(run: Evaluation, term: Terms) -> float:
    """The factor by which `n * |term n|` falls very far out; NaN if that cannot be told."""

    def weight(run: Evaluation, n: int) -> arb:
        sizes = [abs(term(run, n + i)) for i in range(3)]
        return arb(math.inf) if any(map(is_infinite, sizes)) else to_ball(sum(sizes) * n).mid()

    try:
        near, far = (run.fork(steps=_PROBE_STEPS).within_limits(weight, n) for n in (2**40, 2**80))
    except Limit:
        return math.nan
    return float(far / near) if near > 0 else math.nan


def _keeps_growing(run: Evaluation, term: Terms) -> bool:
    """For terms that cannot be probed far out: they do not fall, and nor does their ratio."""
    places = (n for k in (2, 1) for n in (MAX_TERMS // k - 1, MAX_TERMS // k))
    a, b, c, d = (abs(to_ball(term(run, n))).mid() for n in places)
    return math.isnan(_decay(run, term)) and d >= b > 0 and d * a >= 0.99 * b * c


def _geometric(run: Evaluation, sums: list[Number]) -> Number | None:
    """The limit, if the terms are a polynomial times a power: then early and late sums agree."""
    for count in (3, 5, 9):
        early, late = (wynn(sums[end - count : end]) for end in (len(sums) // 2, len(sums)))
        if abs(early - late) < 1e-30 * abs(late):
            error = 1e-25 * abs(to_float(late))
            return run.arithmetic.estimate(run.arithmetic.convert(late), error, _TRUNCATED)
    return None


def _extrapolated(run: Evaluation, sums: list[Number], masses: list[float]) -> Number:
    """From the sums of 4, 8, 16, … terms, whose errors are sums of geometric sequences."""
    slow = Limit(f"the limit of {MAX_TERMS} terms on a series")
    quarter, half, mass = (masses[MAX_TERMS // k] for k in (4, 2, 1))
    if not mass - half < 0.9 * (half - quarter):
        raise slow
    doublings = [sums[MAX_TERMS >> k] for k in range(8, -1, -1)]
    estimate, rougher = wynn(doublings), wynn(doublings[2:])
    error = 100 * abs(to_float(estimate - rougher)) + 1e-15 * mass
    if not error < 1e-4 * mass:
        raise slow
    return run.arithmetic.estimate(run.arithmetic.convert(estimate), error, _TRUNCATED)
