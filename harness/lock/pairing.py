"""Recognizes a declaration of one lock in another, where it may have moved to another module."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar


class Placed(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def module(self) -> str: ...


Entry = TypeVar("Entry", bound=Placed)


def paired(
    old: Sequence[Entry],
    new: Sequence[Entry],
    may_have_moved: Callable[[Entry, Entry], bool] = lambda before, after: True,
) -> Iterator[tuple[Entry | None, Entry | None]]:
    """Each new entry with the old one that it is, if any; then the old ones that have gone."""
    unpaired: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in old:
        unpaired[entry.name, entry.module].append(entry)
    in_place = [same.pop(0) if (same := unpaired[e.name, e.module]) else None for e in new]
    left: dict[str, list[Entry]] = defaultdict(list)
    for (name, _), entries in unpaired.items():
        left[name] += entries
    for before, after in zip(in_place, new, strict=True):
        if before is None:
            before = next((e for e in left[after.name] if may_have_moved(e, after)), None)
            if before is not None:
                left[after.name].remove(before)
        yield before, after
    yield from ((entry, None) for entries in left.values() for entry in entries)
