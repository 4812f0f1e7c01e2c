"""The sum of a series over ℕ, where it converges absolutely."""

from collections.abc import Callable
from itertools import pairwise

from flint import arb

from harness.numeric.core.reals import Number, approximately, is_infinite, tame, to_float
from harness.numeric.core.trial import Limit, now

Terms = Callable[[int], Number]
MAX_TERMS = 2048
_PROBE_AT = 127
_TRUNCATED = "a series was truncated"


def series(term: Terms) -> Number | None:
    """`None` if the series appears to diverge."""
    # Exact runs wait longer for a term that stands out; a model's runs have thousands of series.
    negligible, patience, if_all_zero = (1e-20, 32, 256) if now.exact else (1e-15, 4, 24)
    total, mass, quiet = 0, 0.0, 0
    milestones: list[tuple[Number, float]] = []
    for n in range(MAX_TERMS):
        now.spend()
        if is_infinite(value := term(n)) or (n == _PROBE_AT and _diverges(term)):
            now.doubt("a series appears to diverge")
            return None
        total, size = tame(total + value), abs(to_float(value))
        mass += size
        quiet = quiet + 1 if size <= negligible * mass else 0
        if quiet >= (patience if mass else if_all_zero) and mass < 1e300:
            return approximately(total, 1000 * negligible * mass, _TRUNCATED)
        if n >= 7 and n & (n + 1) == 0:
            milestones.append((total, mass))
    return _extrapolated(milestones)


def _diverges(term: Terms) -> bool:
    """Whether `n * |term n|` fails to fall, very far out."""
    try:
        near, far = (arb(n * sum(abs(term(n + i)) for i in range(3))) for n in (2**40, 2**80))
    except (Limit, ArithmeticError, RecursionError):
        return False
    return bool(far.mid() > 0 and far.mid() >= 0.999 * near.mid())


def _extrapolated(milestones: list[tuple[Number, float]]) -> Number:
    """From the sums of 8, 16, 32, … terms, whose errors are sums of geometric sequences."""
    slow = Limit(f"the limit of {MAX_TERMS} terms on a series")
    before, last = [b[1] - a[1] for a, b in pairwise(milestones)][-2:]
    if not last < 0.9 * before:
        raise slow
    sums = [arb(total).mid() for total, _ in milestones]
    estimate, rougher = _wynn(sums), _wynn(sums[2:])
    error = 100 * abs(to_float(estimate - rougher)) + 1e-15 * milestones[-1][1]
    if not error < 1e-4 * milestones[-1][1]:
        raise slow
    return approximately(estimate if now.exact else float(estimate), error, _TRUNCATED)


def _wynn(sums: list[arb]) -> arb:
    """Wynn's epsilon algorithm, on an odd number of partial sums."""
    previous, column = [arb(0)] * (len(sums) + 1), sums
    while len(column) > 1:
        steps = zip(previous[1:], pairwise(column), strict=False)
        previous, column = column, [(p + 1 / (b - a)).mid() for p, (a, b) in steps]
    return column[0]
