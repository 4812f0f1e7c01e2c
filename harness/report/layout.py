"""Places the nodes of a directed graph in rows, with its arrows pointing down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from fast_sugiyama import from_edges

from harness import graph

Edge = tuple[int, int]
Point = tuple[float, float]
"""A column and a row. Each node takes up one of each."""

COLUMNS = 5
BEND_WIDTH = 0.15


@dataclass(frozen=True)
class Layout:
    places: dict[int, Point]
    routes: dict[Edge, list[Point]]
    """For each arrow: its start, its bends and its end."""

    @property
    def size(self) -> Point:
        bends = chain.from_iterable(self.routes.values())
        right = max(
            [x + 1 for x, _ in self.places.values()] + [x + 0.5 + BEND_WIDTH for x, _ in bends]
        )
        return right, max(y for _, y in self.places.values()) + 1

    def moved(self, right: float, down: float) -> "Layout":
        return Layout(
            {node: (x + right, y + down) for node, (x, y) in self.places.items()},
            {
                edge: [(x + right, y + down) for x, y in route]
                for edge, route in self.routes.items()
            },
        )


def _paths(links: Sequence[Edge], nodes: int) -> Iterator[list[int]]:
    """Join links into whole arrows. Numbers from `nodes` on stand for bends."""
    after = {start: end for start, end in links if start >= nodes}
    for path in ([start, end] for start, end in links if start < nodes):
        while path[-1] in after:
            path.append(after[path[-1]])
        yield path


def _narrowed(at: dict[int, Point], nodes: int) -> dict[int, Point]:
    """Press a drawing into `COLUMNS`, or into its fullest row. Each row keeps its order."""
    width = {n: 1 if n < nodes else BEND_WIDTH for n in at}
    rows: dict[float, list[int]] = defaultdict(list)
    for n in sorted(at, key=at.__getitem__):
        rows[at[n][1]].append(n)
    room = max(COLUMNS, *(sum(width[n] for n in row) for row in rows.values()))
    scale = min(1, (room - 1) / max(1, *(x for x, _ in at.values())))
    narrowed = {}
    for y, row in rows.items():
        # Push each one right of its neighbour, and then back from the right edge.
        centre, edge = {}, -0.5
        for n in row:
            centre[n] = max(at[n][0] * scale, edge + width[n] / 2)
            edge = centre[n] + width[n] / 2
        edge = room - 0.5
        for n in reversed(row):
            narrowed[n] = (min(centre[n], edge - width[n] / 2), y)
            edge = narrowed[n][0] - width[n] / 2
    left = min(x + 0.5 - width[n] / 2 for n, (x, _) in narrowed.items())
    return {n: (x - left, y) for n, (x, y) in narrowed.items()}


def _components(edges: Sequence[Edge]) -> Iterator[Layout]:
    # The library numbers its bends after its nodes, so the nodes must be numbered with no gap.
    nodes = sorted({node for edge in edges for node in edge})
    number = {node: index for index, node in enumerate(nodes)}
    numbered = [(number[start], number[end]) for start, end in edges]
    found = from_edges(numbered, vertex_spacing=100, dummy_vertices=True, dummy_size=BEND_WIDTH)
    for positions, _, _, links in found:
        left, top = min(x for _, (x, _) in positions), max(y for _, (_, y) in positions)
        at = {int(n): ((x - left) / 100, (top - y) / 100) for n, (x, y) in positions}
        at = _narrowed(at, len(nodes))
        paths = _paths([(int(start), int(end)) for start, end in links or ()], len(nodes))
        places = {nodes[n]: point for n, point in at.items() if n < len(nodes)}
        routes = {(nodes[path[0]], nodes[path[-1]]): [at[n] for n in path] for path in paths}
        yield Layout(places, routes)


def _shelves(parts: Sequence[Layout], width: float) -> Iterator[list[Layout]]:
    shelves: dict[float, list[Layout]] = defaultdict(list)
    left = top = bottom = 0.0
    for part in parts:
        if left + part.size[0] > width:
            left, top = 0, bottom
        shelves[top].append(part.moved(left, top))
        left, bottom = left + part.size[0], max(bottom, top + part.size[1])
    yield from shelves.values()


def _without_cycles(edges: Sequence[Edge]) -> list[Edge]:
    """The edges, with each turned round that would close a cycle with those before it."""
    below: dict[int, set[int]] = defaultdict(set)
    for start, end in edges:
        if start in graph.reachable([end], below.__getitem__):
            below[end].add(start)
        else:
            below[start].add(end)
    return sorted((start, end) for start, ends in below.items() for end in ends)


def lay_out(count: int, edges: Sequence[Edge]) -> Layout:
    """Nodes are numbered from 0. Connected parts come first, the largest at the top.

    In a cycle, the edge that is listed last points up.
    """
    downward = _without_cycles(edges)
    parts = sorted(_components(downward), key=lambda part: (-len(part.places), min(part.places)))
    linked = {node for edge in edges for node in edge}
    parts += [Layout({node: (0, 0)}, {}) for node in range(count) if node not in linked]
    width = max(COLUMNS, *(part.size[0] for part in parts))
    placed = [part for shelf in _shelves(parts, width) for part in shelf]
    places = {node: point for part in placed for node, point in part.places.items()}
    down = {edge: route for part in placed for edge, route in part.routes.items()}
    up = {(end, start): route[::-1] for (start, end), route in down.items()}
    return Layout(places, {edge: down.get(edge) or up[edge] for edge in edges})
