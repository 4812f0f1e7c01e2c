"""A mission's dependency graph, as the boxes and arrows of a drawing."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from harness import graph
from harness.report.contents import SETTLED, Chapter, Entry
from harness.report.layout import Edge, Layout, Point, lay_out

# Laying out is worse than linear, and a larger drawing cannot be read.
MAX_BOXES = 100
WIDTH, HEIGHT = 148, 70
COLUMN, ROW = WIDTH + 10, HEIGHT + 40
MARGIN = 8
ARROW_HEAD = 6
SHIFT = 11
"""An arrow that is planned, or that points up, runs this far beside the others."""


@dataclass(frozen=True)
class Box:
    entry: Entry
    x: float
    y: float

    @property
    def lines(self) -> list[str]:
        return textwrap.wrap(self.entry.title, 19, max_lines=3, placeholder="…")


@dataclass(frozen=True)
class Arrow:
    premise: Entry
    user: Entry
    planned: bool
    """The plan has it, and the proof in Lean does not."""
    path: str
    """As an SVG path."""


@dataclass(frozen=True)
class Diagram:
    title: str
    boxes: Sequence[Box]
    arrows: Sequence[Arrow]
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


def _premises(entry: Entry) -> tuple[str, ...]:
    return (*entry.item.uses, *entry.item.planned_uses)


def _corner(point: Point) -> Point:
    return round(MARGIN + point[0] * COLUMN, 1), round(MARGIN + point[1] * ROW, 1)


def _path(route: Sequence[Point], is_planned: bool) -> str:
    """Straight through each row that it passes, and curved between rows."""
    way = 1 if route[0][1] < route[-1][1] else -1
    shift = -SHIFT if way < 0 else SHIFT if is_planned else 0
    centres = [(x + WIDTH / 2 + shift, y + HEIGHT / 2) for x, y in map(_corner, route)]
    half = way * HEIGHT / 2
    path = [f"M{centres[0][0]:g} {centres[0][1] + half:g}"]
    for (x, y), (to_x, to_y) in pairwise(centres):
        start, end = y + half, to_y - half - way * ARROW_HEAD
        middle = (start + end) / 2
        path.append(f"V{start:g}C{x:g} {middle:g} {to_x:g} {middle:g} {to_x:g} {end:g}")
    return "".join(path)


def _arrows(
    shown: Sequence[Entry], layout: Layout, real: Sequence[Edge], planned: Sequence[Edge]
) -> Iterator[Arrow]:
    for is_planned, edges in ((True, planned), (False, real)):
        for premise, user in edges:
            path = _path(layout.routes[premise, user], is_planned)
            yield Arrow(shown[premise], shown[user], is_planned, path)


def _diagram(title: str, subjects: Sequence[Entry], every: Mapping[str, Entry]) -> Diagram:
    """The subjects with the arrows that lead to them, and the items where those arrows start."""
    own = {entry.key: entry for entry in sorted(subjects, key=_urgency)}
    used = {key: every[key] for entry in subjects for key in _premises(entry) if key in every}
    candidates = list((own | used).values())
    shown = candidates[:MAX_BOXES]
    number = {entry.key: index for index, entry in enumerate(shown)}

    def premises(entry: Entry, keys: Sequence[str]) -> set[int]:
        if entry.key not in own:
            return set()
        return {number[key] for key in keys if key in number and key != entry.key}

    uses = [premises(entry, entry.item.uses) for entry in shown]
    real = essential(uses)
    plan = essential([premises(entry, entry.item.planned_uses) for entry in shown])
    planned = [(premise, user) for premise, user in plan if premise not in uses[user]]
    # Where Lean goes the other way round, the boxes stand in the order of the plan.
    layout = lay_out(len(shown), [*planned, *real])
    boxes = [Box(entry, *_corner(layout.places[index])) for index, entry in enumerate(shown)]
    right, bottom = _corner((layout.size[0] - 1, layout.size[1] - 1))
    size = right + WIDTH + MARGIN, bottom + HEIGHT + MARGIN
    arrows = list(_arrows(shown, layout, real, planned))
    return Diagram(title, boxes, arrows, *size, len(candidates) - len(shown))


def diagrams(chapter: Chapter, every: Mapping[str, Entry]) -> list[Diagram]:
    """The way to the goal, and apart from it the rest. `every` holds all items, by mission/item."""
    own = {entry.key: entry for entry in chapter.entries}
    argument = graph.reachable(
        [entry.key for entry in chapter.of_kind("goal", "milestone")],
        lambda key: [premise for premise in _premises(own[key]) if premise in own],
    )
    parts = {
        "The argument": [entry for entry in chapter.entries if entry.key in argument],
        "The other items": [entry for entry in chapter.entries if entry.key not in argument],
    }
    return [_diagram(title, subjects, every) for title, subjects in parts.items() if subjects]
