"""The table of meanings: what each Lean constant computes.

A meaning takes the constant's arguments in Lean's order, without proofs and instances. Types
arrive as `Space`s. A parameter whose name starts with `_` is not evaluated.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from harness.numeric.core.terms import RESPELT, Term
from harness.numeric.core.trial import Value

Function = TypeVar("Function", bound=Callable[..., Value])


@dataclass(frozen=True)
class Meaning:
    function: Callable[..., Value]
    arity: int | None
    """`None` for any number of arguments."""
    unused: frozenset[int] = frozenset()
    lazy: tuple[int, ...] = ()
    """These arguments arrive as functions of no arguments."""
    binder: tuple[int, int] | None = None
    """The first of these arguments, a function on the second, arrives as a `Binder`."""
    costly: bool = False
    """The result is computed once per trial for the same variables."""
    types: int = 0
    """If positive, `function` takes this many types and returns the operation on the rest."""
    is_type: bool = False


MEANINGS: dict[str, Meaning] = {}

Hint = Callable[[tuple[Term, ...], Term], Term | None]
HINTS: dict[str, Hint] = {}
"""By a condition's head: from its arguments and a variable, a set with all the solutions."""


def _enter(names: str, entry: Meaning) -> None:
    for name in names.split():
        if name in MEANINGS:
            raise ValueError(f"{name} has two meanings")
        MEANINGS[name] = entry


def meaning(
    names: str,
    *,
    lazy: tuple[int, ...] = (),
    binder: tuple[int, int] | None = None,
    costly: bool = False,
    is_type: bool = False,
) -> Callable[[Function], Function]:
    """Give a meaning to the constants in `names`, which spaces separate."""

    def register(function: Function) -> Function:
        params = list(inspect.signature(function).parameters.values())
        arity = None if any(p.kind is p.VAR_POSITIONAL for p in params) else len(params)
        unused = frozenset(i for i, p in enumerate(params) if p.name.startswith("_"))
        _enter(names, Meaning(function, arity, unused, lazy, binder, costly, 0, is_type))
        return function

    return register


def meanings(table: dict[str, Callable[..., Value]], *, is_type: bool = False) -> None:
    for names, function in table.items():
        meaning(names, is_type=is_type)(function)


def operation(names: str, operands: int, choose: Callable[..., Callable[..., Value]]) -> None:
    """A meaning that its leading types select: once, if they are fixed."""
    types = len(inspect.signature(choose).parameters)
    _enter(names, Meaning(choose, types + operands, types=types))


def lean_constants() -> list[tuple[str, list[int]]]:
    """The table's Lean constants, each with the arguments that need not be exported."""
    found: dict[str, list[int]] = {name: [] for name in RESPELT}
    for name, entry in MEANINGS.items():
        # The evaluator's own helpers start with `#` or `record`.
        if not name.startswith(("#", "record")):
            found[name] = sorted(entry.unused - set(entry.binder or ()))
    return sorted(found.items())
