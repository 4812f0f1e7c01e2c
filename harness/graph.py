"""Searches in directed graphs."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def search(
    starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]]
) -> dict[Node, Node | None]:
    """Each node that `starts` reach, nearest first, with the node before it on a shortest path."""
    before: dict[Node, Node | None] = dict.fromkeys(starts)
    pending = deque(before)
    while pending:
        node = pending.popleft()
        for successor in successors(node):
            if successor not in before:
                before[successor] = node
                pending.append(successor)
    return before


def reachable(starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> set[Node]:
    return set(search(starts, successors))


def components(
    starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]]
) -> Iterator[list[Node]]:
    """The groups of nodes that reach each other, each group after those that it reaches.

    This is the path-based search for strongly connected components, without recursion.
    """
    place: dict[Node, int] = {}
    finished: set[Node] = set()
    unfinished: list[Node] = []
    boundaries: list[int] = []
    path: list[tuple[Node | None, Iterator[Node]]] = [(None, iter(starts))]
    while path:
        node, onward = path[-1]
        successor = next(onward, None)
        if successor is None:
            path.pop()
            if node is not None and boundaries[-1] == place[node]:
                group = unfinished[boundaries.pop() :]
                del unfinished[place[node] :]
                finished.update(group)
                yield group
        elif successor not in place:
            place[successor] = len(unfinished)
            boundaries.append(len(unfinished))
            unfinished.append(successor)
            path.append((successor, iter(successors(successor))))
        elif successor not in finished:
            while boundaries[-1] > place[successor]:
                boundaries.pop()
