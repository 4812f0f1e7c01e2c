"""The word and the sign that show each state, and the counts of what is done."""

from collections.abc import Iterable
from typing import NamedTuple

from harness.audit.states import State
from harness.missions.record import IndexEntry, ItemResult
from harness.render.states import item_look


class Look(NamedTuple):
    sign: str
    word: str


class Tally(NamedTuple):
    label: str
    done: int
    every: int


GROUPS_IN_A_MISSION = {
    "goals and milestones proved": ("goal", "milestone"),
    "extras proved": ("extra",),
    "errata disproved": ("erratum",),
}
GROUPS_IN_A_BLUEPRINT = {"statements proved": ("goal", "milestone")}


def look(state: State, kind: str = "") -> Look:
    """As in the terminal, where an erratum whose disproof is proved reads "disproved"."""
    sign, word, _ = item_look(kind, state)
    return Look(sign, word)


def tallies(items: Iterable[ItemResult], blueprint: bool) -> list[Tally]:
    """For each group of kinds that occurs, how many of its items are done."""
    every = list(items)
    found = []
    for label, kinds in (GROUPS_IN_A_BLUEPRINT if blueprint else GROUPS_IN_A_MISSION).items():
        if states := [item.state for item in every if item.kind in kinds]:
            found.append(Tally(label, states.count("proved"), len(states)))
    return found


def declaration_tally(declarations: Iterable[IndexEntry]) -> Tally:
    """How many of these rest on no gap and no assumption."""
    states = [declared.state for declared in declarations]
    return Tally("declarations proved", states.count("proved"), len(states))
