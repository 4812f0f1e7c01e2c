"""The statements of an export, each with the definitions that it can use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from harness.numeric.compiler.program import ExportedDefinition, Program
from harness.numeric.core.limits import deep_recursion
from harness.numeric.terms.reading import parse
from harness.numeric.terms.syntax import Term, telescope


@dataclass(frozen=True)
class Statement:
    """What a declaration claims, as a term."""

    name: str
    program: Program
    term: Term
    is_theorem: bool = True

    @cached_property
    def definitions(self) -> frozenset[str]:
        """The names of those that it uses, directly or not."""
        with deep_recursion():
            return frozenset(self.program.reached(self.term))

    @property
    def variables(self) -> set[str]:
        """The names of its leading variables."""
        return {binder.name for binder in telescope(self.term)[0] if binder.tag == "all"}


def statements_of(export: Mapping[str, object]) -> list[Statement]:
    """Read the exporter's reply, which has `statements` and `definitions`."""
    program = Program(cast(Mapping[str, ExportedDefinition], export.get("definitions", {})))
    entries = cast(Sequence[Mapping[str, object]], export.get("statements", ()))
    with deep_recursion():
        return [
            Statement(str(e["name"]), program, parse(e["term"]), bool(e["is_theorem"]))
            for e in entries
        ]
