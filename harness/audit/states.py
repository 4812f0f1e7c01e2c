"""The states of declarations and items, and the one rule that assigns them."""

from collections.abc import Collection, Set
from typing import Literal, get_args

State = Literal[
    "proved",
    "assumed",
    "unverified",
    "inherits-sorry",
    "sorry",
    "planned",
    "untrusted",
    "missing",
    "error",
]
"""From best to worst."""

RANK: dict[State, int] = {state: rank for rank, state in enumerate(get_args(State))}
SORRY = "sorryAx"
STANDARD_AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})

Assumed = Set[str]
"""The keys of the assumptions that a lock accepts. See `assumption_key`."""


def state_word(kind: str, state: State) -> str:
    """What people are told of an item of this kind. An erratum has the state of its disproof."""
    return "disproved" if kind == "erratum" and state == "proved" else state


def extra_axioms(axioms: Collection[str]) -> list[str]:
    return [axiom for axiom in axioms if axiom not in STANDARD_AXIOMS and axiom != SORRY]


def assumption_key(name: str, fingerprint: str, trusts_compiler: bool) -> str:
    """An assumption is known by its name and by what it says, wherever it is declared."""
    return f"{'the compiler in ' * trusts_compiler}{name} {fingerprint}"


def assumption_name(key: str) -> str:
    return key.rpartition(" ")[0]


def state_from_facts(
    *,
    holds_sorry: bool,
    rests_on_sorry: bool,
    unsound: bool,
    assumptions: Collection[str],
    assumed: Assumed,
    replayed: bool,
) -> State:
    """`unsound` says that it rests on something that the kernel rejected."""
    if unsound or any(key not in assumed for key in assumptions):
        return "untrusted"
    if holds_sorry:
        return "sorry"
    if rests_on_sorry:
        return "inherits-sorry"
    if not replayed:
        return "unverified"
    return "assumed" if assumptions else "proved"
