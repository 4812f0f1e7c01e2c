"""Plots of what the numeric check saw. Their words are in the page, so no user's text is drawn."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from markupsafe import Markup

from harness.numeric.results import LeftOut, Result, Series
from harness.report.contents import Chapter, Entry
from harness.report.drawings import Drawings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Row = TypeVar("Row", bound=Sequence[float])
LARGEST, SMALLEST = 1e100, 1e-100
WIDE_RANGE = 100
# Each stands in for a variable of the style sheet, so that a plot follows light and dark.
INK, RULE, LEFT, RIGHT = "#000001", "#000002", "#000003", "#000004"
VARIABLES = {INK: "--soft", RULE: "--rule", LEFT: "--link", RIGHT: "--bound"}
STYLE = {
    "axes.edgecolor": INK,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 11,
    "grid.color": RULE,
    "svg.hashsalt": "harness",
    "xtick.color": INK,
    "ytick.color": INK,
}
PREAMBLE = re.compile(r'\A.*?(?=<svg)|<(metadata|style)\b.*?</\1>|(?<=<g) id="[^"]*"', re.DOTALL)


@dataclass(frozen=True)
class Plot:
    svg: Markup
    source: Series | Result
    entry: Entry | None
    """The item whose statement it shows."""
    drawn: int
    left_out: Sequence[LeftOut]
    """With the points that are drawn, these add up to all that the check saw."""

    @property
    def is_series(self) -> bool:
        return isinstance(self.source, Series)

    @property
    def total(self) -> int:
        return self.drawn + sum(group.count for group in self.left_out)


def _drawable(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if all(abs(value) < LARGEST for value in row)]


def _scale(axes: "Axes", axis: str, values: Sequence[float]) -> None:
    """Logarithmic if the values span orders of magnitude, and then linear only around zero."""
    sizes = sorted(abs(value) for value in values if abs(value) > SMALLEST)
    set_scale = axes.set_xscale if axis == "x" else axes.set_yscale
    if not sizes or sizes[-1] < WIDE_RANGE * sizes[0]:
        return
    if min(values) > SMALLEST:
        set_scale("log")
    else:
        set_scale("symlog", linthresh=10.0 ** int(f"{sizes[len(sizes) // 20]:e}".split("e")[1]))
    axes.locator_params(axis, numticks=5)  # type: ignore[arg-type]


def _curves(points: Sequence[tuple[float, float, float]], axes: "Axes") -> None:
    along, left, right = zip(*sorted(points), strict=True)
    _scale(axes, "x", along)
    _scale(axes, "y", left + right)
    axes.plot(along, right, "--", color=RIGHT, linewidth=1.4)
    axes.plot(along, left, ".-", color=LEFT, linewidth=1.2, markersize=3 * (len(along) <= 60))


def _samples(pairs: Sequence[tuple[float, float]], axes: "Axes") -> None:
    left, right = zip(*pairs, strict=True)
    for axis in "xy":
        _scale(axes, axis, left + right)
    ends = [min(left + right), max(left + right)]
    axes.plot(ends, ends, "--", color=RIGHT, linewidth=1.4)
    axes.plot(right, left, "o", color=LEFT, markersize=4, markeredgewidth=0, alpha=0.6)


def _svg(draw: Callable[["Axes"], None]) -> Markup:
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(["default", STYLE]), io.StringIO() as text:
        figure = Figure(figsize=(4.2, 3))
        axes = figure.add_axes((0.17, 0.11, 0.78, 0.81))
        draw(axes)
        axes.minorticks_off()
        figure.savefig(text, format="svg", transparent=True)
        svg = PREAMBLE.sub("", text.getvalue())
    for colour, variable in VARIABLES.items():
        svg = svg.replace(colour, f"var({variable})")
    return Markup(svg)


def _series_svg(points: Sequence[tuple[float, float, float]]) -> Markup:
    return _svg(partial(_curves, points))


def _witnesses_svg(pairs: Sequence[tuple[float, float]]) -> Markup:
    return _svg(partial(_samples, pairs))


def _left_out(source: Series | Result, drawn: int) -> list[LeftOut]:
    """Why each point that the check saw is not drawn."""
    given = len(source.points if isinstance(source, Series) else source.pairs)
    groups = [*source.left_out, LeftOut(count=given - drawn, reason="a side is infinite or huge")]
    if isinstance(source, Result):
        unexplained = source.witnesses - drawn - sum(group.count for group in groups)
        groups.append(LeftOut(count=unexplained, reason="the check kept no values for them"))
    return [group for group in groups if group.count > 0]


def _sampled(chapter: Chapter) -> Iterator[tuple[Entry, Result]]:
    """For each item, its first result with witnesses to draw. The goal comes first."""
    for kind in ("goal", "milestone", "extra"):
        for entry in chapter.of_kind(kind):
            yield from [(entry, result) for result in entry.results if _drawable(result.pairs)][:1]


def plots(chapter: Chapter, drawings: Drawings) -> Iterator[Plot]:
    """Each series of the model, then the witnesses of one item, or of two with no series."""
    stated_by = {statement.name: e for e in chapter.entries for statement in e.statements}
    for series in chapter.numeric.series:
        if points := _drawable(series.points):
            svg, left_out = drawings.get(_series_svg, points), _left_out(series, len(points))
            yield Plot(svg, series, stated_by.get(series.declaration), len(points), left_out)
    for entry, result in islice(_sampled(chapter), 1 if chapter.numeric.series else 2):
        pairs = _drawable(result.pairs)
        svg = drawings.get(_witnesses_svg, pairs)
        yield Plot(svg, result, entry, len(pairs), _left_out(result, len(pairs)))
