"""The word and the sign that show each state, and the counts of what is done."""

from collections.abc import Iterable
from typing import NamedTuple

from harness.missions.record import ItemResult
from harness.render.states import LOOKS


class Look(NamedTuple):
    word: str
    sign: str


class Tally(NamedTuple):
    label: str
    done: int
    every: int


STATE_LOOKS = {state: Look(state, sign) for state, (sign, _) in LOOKS.items()}
DISPROVED = Look("disproved", "⊥")
COUNTED_TOGETHER = {
    "goals and milestones proved": ("goal", "milestone"),
    "extras proved": ("extra",),
    "errata disproved": ("erratum",),
}


def look_of(item: ItemResult) -> Look:
    """An erratum's state is that of its disproof, so it must not be shown as proved."""
    is_disproved = item.kind == "erratum" and item.state == "proved"
    return DISPROVED if is_disproved else STATE_LOOKS[item.state]


def tallies(items: Iterable[ItemResult]) -> list[Tally]:
    """For each group of kinds that occurs, how many of its items are done."""
    every = list(items)
    found = []
    for label, kinds in COUNTED_TOGETHER.items():
        if states := [item.state for item in every if item.kind in kinds]:
            found.append(Tally(label, states.count("proved"), len(states)))
    return found
