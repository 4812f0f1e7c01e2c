"""Places the nodes of a directed graph in rows, with its arrows pointing down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fast_sugiyama import from_edges

Edge = tuple[int, int]
Point = tuple[float, float]
"""A column and a row. Each node takes up one of each."""

COLUMNS = 6
BEND_WIDTH = 0.15


@dataclass(frozen=True)
class Layout:
    places: dict[int, Point]
    routes: list[list[Point]]
    """For each arrow: its start, its bends and its end."""

    @property
    def size(self) -> Point:
        points = [*self.places.values(), *(point for route in self.routes for point in route)]
        return max(x for x, _ in points) + 1, max(y for _, y in points) + 1

    def moved(self, right: float, down: float) -> "Layout":
        return Layout(
            {node: (x + right, y + down) for node, (x, y) in self.places.items()},
            [[(x + right, y + down) for x, y in route] for route in self.routes],
        )


def _paths(links: Sequence[Edge], nodes: int) -> Iterator[list[int]]:
    """Join links into whole arrows. Numbers from `nodes` on stand for bends."""
    after = {start: end for start, end in links if start >= nodes}
    for path in ([start, end] for start, end in links if start < nodes):
        while path[-1] in after:
            path.append(after[path[-1]])
        yield path


def _components(edges: Sequence[Edge]) -> Iterator[Layout]:
    # The library numbers its bends after its nodes, so the nodes must be numbered with no gap.
    nodes = sorted({node for edge in edges for node in edge})
    number = {node: index for index, node in enumerate(nodes)}
    numbered = [(number[start], number[end]) for start, end in edges]
    found = from_edges(numbered, vertex_spacing=100, dummy_vertices=True, dummy_size=BEND_WIDTH)
    for positions, _, _, links in found:
        left, top = min(x for _, (x, _) in positions), max(y for _, (_, y) in positions)
        at = {int(n): ((x - left) / 100, (top - y) / 100) for n, (x, y) in positions}
        paths = _paths([(int(start), int(end)) for start, end in links or ()], len(nodes))
        places = {nodes[n]: point for n, point in at.items() if n < len(nodes)}
        yield Layout(places, [[at[n] for n in path] for path in paths])


def _shelves(parts: Sequence[Layout], width: float) -> Iterator[list[Layout]]:
    shelves: dict[float, list[Layout]] = defaultdict(list)
    left = top = bottom = 0.0
    for part in parts:
        if left + part.size[0] > width:
            left, top = 0, bottom
        shelves[top].append(part.moved(left, top))
        left, bottom = left + part.size[0], max(bottom, top + part.size[1])
    yield from shelves.values()


def lay_out(count: int, edges: Sequence[Edge]) -> Layout:
    """Nodes are numbered from 0. Connected parts come first, the largest at the top."""
    parts = sorted(_components(edges), key=lambda part: (-len(part.places), min(part.places)))
    linked = {node for edge in edges for node in edge}
    parts += [Layout({node: (0, 0)}, []) for node in range(count) if node not in linked]
    width = max(COLUMNS, *(part.size[0] for part in parts))
    placed = [part for shelf in _shelves(parts, width) for part in shelf]
    places = {node: point for part in placed for node, point in part.places.items()}
    return Layout(places, [route for part in placed for route in part.routes])
