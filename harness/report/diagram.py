"""A mission's dependency graph, as the boxes and arrows of a drawing."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from harness import graph
from harness.report.contents import SETTLED, Chapter, Entry
from harness.report.layout import Edge, Point, lay_out

# Laying out is worse than linear, and a larger drawing cannot be read.
MAX_BOXES = 100
WIDTH, HEIGHT = 150, 58
COLUMN, ROW = WIDTH + 14, HEIGHT + 44
MARGIN = 12
ARROW_HEAD = 6


@dataclass(frozen=True)
class Box:
    entry: Entry
    x: float
    y: float

    @property
    def lines(self) -> list[str]:
        return textwrap.wrap(self.entry.title, 19, max_lines=3, placeholder="…")


@dataclass(frozen=True)
class Diagram:
    boxes: Sequence[Box]
    arrows: Sequence[str]
    """As SVG paths."""
    width: float
    height: float
    left_out: int
    box_size = (WIDTH, HEIGHT)


def essential(uses: Sequence[set[int]]) -> list[Edge]:
    """An edge from each premise to its user, unless a longer path says the same."""
    below = [graph.reachable([node], uses.__getitem__) for node in range(len(uses))]

    def implied(premise: int, user: int) -> bool:
        # Items that share a cycle would each be left out in favour of the other.
        between = (n for n in uses[user] if n not in below[premise] and user not in below[n])
        return any(premise in below[node] for node in between)

    pairs = ((premise, user) for user, premises in enumerate(uses) for premise in sorted(premises))
    return [(premise, user) for premise, user in pairs if not implied(premise, user)]


def _urgency(entry: Entry) -> tuple[bool, ...]:
    kind = entry.item.kind
    return kind != "goal", not entry.ready, entry.item.state in SETTLED, kind != "milestone"


def _candidates(chapter: Chapter, every: Mapping[str, Entry]) -> list[Entry]:
    """The mission's items, the most urgent first, then the items of others that they use."""
    own = {entry.key: entry for entry in sorted(chapter.entries, key=_urgency)}
    used = {key: every[key] for entry in chapter.entries for key in entry.item.uses if key in every}
    return list((own | used).values())


def _corner(point: Point) -> Point:
    return round(MARGIN + point[0] * COLUMN, 1), round(MARGIN + point[1] * ROW, 1)


def _arrow(route: Sequence[Point]) -> str:
    """Straight through each row that it passes, and curved between rows."""
    centres = [(x + WIDTH / 2, y + HEIGHT / 2) for x, y in map(_corner, route)]
    way = 1 if route[0][1] < route[-1][1] else -1
    half = way * HEIGHT / 2
    path = [f"M{centres[0][0]:g} {centres[0][1] + half:g}"]
    for (x, y), (to_x, to_y) in pairwise(centres):
        start, end = y + half, to_y - half - way * ARROW_HEAD
        middle = (start + end) / 2
        path.append(f"V{start:g}C{x:g} {middle:g} {to_x:g} {middle:g} {to_x:g} {end:g}")
    return "".join(path)


def diagram(chapter: Chapter, every: Mapping[str, Entry]) -> Diagram:
    """`every` holds the items of all missions, by mission/item."""
    candidates = _candidates(chapter, every)
    shown = candidates[:MAX_BOXES]
    number = {entry.key: index for index, entry in enumerate(shown)}
    uses = [{number[key] for key in e.item.uses if key in number and key != e.key} for e in shown]
    layout = lay_out(len(shown), essential(uses))
    boxes = [Box(entry, *_corner(layout.places[index])) for index, entry in enumerate(shown)]
    right, bottom = _corner((layout.size[0] - 1, layout.size[1] - 1))
    size = right + WIDTH + MARGIN, bottom + HEIGHT + MARGIN
    return Diagram(boxes, list(map(_arrow, layout.routes)), *size, len(candidates) - len(shown))
