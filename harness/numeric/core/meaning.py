"""How a file says what Lean's constants compute.

A meaning takes the constant's arguments in Lean's order, without proofs and instances. Types
arrive as `Space`s. If its first parameter is named `run`, it gets the evaluation there. A parameter
whose name starts with `_` is neither exported nor evaluated.
"""

import inspect
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from harness.numeric.core.evaluation import Value
from harness.numeric.terms.syntax import Term

Implementation: TypeAlias = Callable[..., Value]
F = TypeVar("F", bound=Implementation)

Hint: TypeAlias = Callable[[tuple[Term, ...], Term], Term | None]
"""From the arguments of a condition and a variable, a set that contains all its solutions."""


@dataclass(frozen=True)
class Meaning:
    """What one constant computes. Arguments are numbered as in Lean, so without `run`."""

    function: Implementation
    arity: int | None
    """`None` for any number of arguments."""
    takes_run: bool = False
    unused: frozenset[int] = frozenset()
    deferred: Container[int] = ()
    """These arguments arrive as `Deferred`."""
    binder: tuple[int, int] | None = None
    """The first of these arguments, a function on the second, arrives as a `Binder`."""
    fields: bool = False
    """Each argument that is a function stands for the list of its binders, as `Fields`."""
    remembered: bool = False
    """The result is computed once in an evaluation, for the same values of the variables."""
    types: int = 0
    """If positive, `function` takes this many types, and gives the operation on the rest."""
    is_type: bool = False


class Meanings:
    """The meanings of one file. `meanings/table.py` puts those of all the files together."""

    def __init__(self, parts: Iterable["Meanings"] = ()) -> None:
        self.by_name: dict[str, Meaning] = {}
        self.hints: dict[str, Hint] = {}
        """By the constant at the head of a condition."""
        for part in parts:
            self.hints |= part.hints
            for name, meaning in part.by_name.items():
                self._enter(name, meaning)

    def _enter(self, names: str, meaning: Meaning) -> None:
        for name in names.split():
            if name in self.by_name:
                raise ValueError(f"{name} has two meanings")
            self.by_name[name] = meaning

    def of(
        self,
        names: str,
        *,
        deferred: Container[int] = (),
        binder: tuple[int, int] | None = None,
        fields: bool = False,
        remembered: bool = False,
        is_type: bool = False,
    ) -> Callable[[F], F]:
        """Marks a function as the meaning of the constants in `names`, which spaces separate."""

        def enter(function: F) -> F:
            params = list(inspect.signature(function).parameters.values())
            takes_run = bool(params) and params[0].name == "run"
            params = params[takes_run:]
            arity = None if any(p.kind is p.VAR_POSITIONAL for p in params) else len(params)
            unused = frozenset(i for i, p in enumerate(params) if p.name.startswith("_"))
            meaning = Meaning(
                function, arity, takes_run, unused, deferred, binder, fields, remembered, 0, is_type
            )
            self._enter(names, meaning)
            return function

        return enter

    def update(self, functions: Mapping[str, Implementation], *, is_type: bool = False) -> None:
        """Enter several meanings that need no options."""
        for names, function in functions.items():
            self.of(names, is_type=is_type)(function)

    def operation(self, names: str, operands: int, choose: Callable[..., Implementation]) -> None:
        """Enter an operation that its leading types choose: once and for all, if they are fixed.

        The chosen function takes `run` and the operands.
        """
        types = len(inspect.signature(choose).parameters)
        self._enter(names, Meaning(choose, types + operands, types=types))
