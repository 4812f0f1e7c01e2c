"""Searches in directed graphs."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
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
