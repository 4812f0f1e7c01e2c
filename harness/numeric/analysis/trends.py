"""Where a few values, taken further and further along a sequence, are heading."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from flint import arb

from harness.numeric.arithmetic.numbers import INFINITY, Number, to_ball

MIN_VALUES = 5
_ROUGH = 0.1
"""The largest error of a limit, as a part of its size."""


def wynn(sums: Sequence[Number]) -> arb:
    """Wynn's epsilon algorithm, on an odd number of partial sums."""
    previous, column = [arb(0)] * (len(sums) + 1), [to_ball(x).mid() for x in sums]
    while len(column) > 1:
        steps = zip(previous[1:], pairwise(column), strict=False)
        previous, column = column, [(p + 1 / (b - a)).mid() for p, (a, b) in steps]
    return column[0]


def _richardson(values: Sequence[arb]) -> arb:
    """The limit, if the error is a polynomial in something that halves each time."""
    column = [x.mid() for x in values]
    for power in range(1, len(values)):
        column = [b + (b - a) / (2**power - 1) for a, b in pairwise(column)]
    return column[0].mid()


def trend(values: Sequence[arb]) -> Number | None:
    """An infinity, or a ball whose radius is a guess at the error; `None` if nothing is clear.

    From one value to the next, the index has been doubled, or else squared.
    """
    last = values[-MIN_VALUES:]
    if len(last) < MIN_VALUES:
        return None
    if not all(x.is_finite() for x in values):
        if all(x.is_finite() for x in last):
            return trend(last)
        return float(last[0]) if all(x == last[0] for x in last) else None
    for sign in (1, -1):
        if _diverges([sign * x for x in last]):
            return sign * INFINITY
    sizes = [abs(step) for step in _steps(values)]
    found = [x for x in (_arrived(last), _extrapolated(values, sizes)) if x is not None]
    best = min(found, key=arb.rad) if found else _roughly(values, sizes)
    if best is None:
        return None
    scale = max(abs(best.mid()), min(arb(1), max(x.abs_upper() for x in values)))
    return best if best.rad() <= _ROUGH * scale or best.rad() < 1e-20 else None


def _steps(values: Sequence[arb]) -> list[arb]:
    return [b - a for a, b in pairwise(values)]


def _diverges(values: Sequence[arb]) -> bool:
    """Whether the values, or else their logarithms, or theirs, rise in a settled way."""
    for _ in range(3):
        if _rises_steadily(values):
            return True
        if not all(x > 0 for x in values):
            return False
        values = [x.log() for x in values]
    return False


def _rises_steadily(values: Sequence[arb]) -> bool:
    """The ratio of one step to the last must itself converge, to 1 or more.

    Before a sequence levels off, the ratio drifts more and more, however large it still is.
    """
    steps = _steps(values)
    if not all(step > 0 for step in steps):
        return False
    ratios = [b / a for a, b in pairwise(steps)]
    early, late = _steps(ratios)
    if not late.rad() < 1e-6:
        return False
    if not abs(late) > 0:
        return ratios[-1] > 1 - 1e-6
    if abs(late) < 0.75 * abs(early):
        return ratios[-1] + late * late / (early - late) > 1 - 1e-4
    return abs(late) < abs(early) and ratios[-1] - 20 * abs(late) > 1.3


def _arrived(values: Sequence[arb]) -> arb | None:
    """The last value, if the steps collapse or are lost in rounding."""
    sizes = [abs(step) for step in _steps(values)]
    if any(4 * later > size for size, later in pairwise(sizes[1:])):
        return None
    # A whole number that moves now and then may well move again.
    if sizes[-1] == 0 and any(size >= 0.001 for size in sizes):
        return None
    return values[-1] + arb(0, 2 * max(size.abs_upper() for size in sizes[-2:]))


def _extrapolated(values: Sequence[arb], sizes: Sequence[arb]) -> arb | None:
    """For errors that are sums of geometric sequences. Three windows must agree closely."""
    if not all(later < 0.95 * size for size, later in pairwise(sizes[-4:])):
        return None
    # A drift that grows is a part of the error that does not die down, however small it still is.
    early, late = _steps([later / size for size, later in pairwise(sizes[-4:])])
    if abs(late) > abs(early):
        return None
    noise = 100 * max(x.rad() for x in values[-MIN_VALUES:])
    found = []
    widths = range(2, min(len(values) - 1, 10))
    methods: list[tuple[Callable[[Sequence[arb]], arb], int]] = [
        *((_richardson, width) for width in widths),
        *((wynn, width) for width in widths if width % 2),
    ]
    for method, width in methods:
        *earlier, latest = (method(values[: len(values) - back][-width:]) for back in (2, 1, 0))
        error = 10 * sum((abs(latest - x) for x in earlier), arb(0))
        if error < 0.3 * sizes[-1]:
            found.append(latest + arb(0, error + noise))
    return min(found, key=arb.rad, default=None)


def _roughly(values: Sequence[arb], sizes: Sequence[arb]) -> arb | None:
    """For irregular steps that die down."""
    if len(sizes) < 6:
        return None
    early, late = (max(size.abs_upper() for size in part) for part in (sizes[-6:-3], sizes[-3:]))
    if not 0 < late < 0.45 * early or sizes[-1] == 0:
        return None
    return values[-1] + arb(0, 3 * late)
