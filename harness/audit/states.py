"""The states of declarations and items, and the one rule that assigns them."""

from collections.abc import Collection, Set
from typing import Literal, get_args

State = Literal[
    "proved", "assumed", "unverified", "inherits-sorry", "sorry", "untrusted", "missing", "error"
]
"""From best to worst."""

RANK: dict[State, int] = {state: rank for rank, state in enumerate(get_args(State))}
SORRY = "sorryAx"
STANDARD_AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})
COMPILER_AXIOMS = frozenset({"Lean.ofReduceBool", "Lean.ofReduceNat", "Lean.trustCompiler"})


def trusts_compiler(axiom: str) -> bool:
    """`native_decide` and `bv_decide` add an axiom under `_native` for each use."""
    return axiom in COMPILER_AXIOMS or "_native" in axiom.split(".")


def extra_axioms(axioms: Collection[str]) -> list[str]:
    return [axiom for axiom in axioms if axiom not in STANDARD_AXIOMS and axiom != SORRY]


def judge(
    axioms: Collection[str], *, holds_sorry: bool, unsound: bool, replayed: bool, assumed: Set[str]
) -> State:
    """`unsound` says that it rests on something that the kernel rejected."""
    extra = extra_axioms(axioms)
    if unsound or any(axiom not in assumed or trusts_compiler(axiom) for axiom in extra):
        return "untrusted"
    if holds_sorry:
        return "sorry"
    if SORRY in axioms:
        return "inherits-sorry"
    if not replayed:
        return "unverified"
    return "assumed" if extra else "proved"
