"""Finds the variables that Lean bound by itself, because the author never declared them.

A compiled statement does not tell. But such a variable is always implicit, and an implicit variable
that the author declared stands between braces: in the theorem, or in a `variable` command above it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.check.results import Caution

COMMENT = re.compile(r"/-.*?-/|--[^\n]*", re.DOTALL)
VARIABLE_COMMAND = re.compile(r"\bvariable\b.*(?:\n+[ \t({\[].*)*")
THEOREM = re.compile(r"\b(?:theorem|lemma|axiom)\s")
IN_BRACES = re.compile(r"\{([^{}:|,]*)[:}]")


@dataclass(frozen=True)
class SourceText:
    lines: Sequence[str]
    """Without comments."""
    variable_commands: Sequence[tuple[int, str]]
    """The line on which each starts, and its text."""

    @staticmethod
    def read(path: Path) -> "SourceText":
        written = path.read_text(encoding="utf-8", errors="replace")
        text = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), written)
        commands = [
            (text.count("\n", 0, command.start()) + 1, command[0])
            for command in VARIABLE_COMMAND.finditer(text)
        ]
        return SourceText(text.split("\n"), commands)

    def auto_bound(self, implicit: Sequence[str], line: int, last_line: int) -> list[Caution]:
        """A warning for each of a theorem's implicit variables that is used, but not declared."""
        own = self.lines[line - 1 : last_line]
        if not own or not THEOREM.search(f"{own[0]}\n"):
            return []  # An attribute or a macro made it.
        above = [command for start, command in self.variable_commands if start <= line]
        text = "\n".join([*above, *own])
        declared = {name for names in IN_BRACES.findall(text) for name in names.split()}
        return [
            Caution(
                kind="auto-bound",
                message=f"{name} is not declared, so Lean bound it automatically, "
                f"and the statement is about every {name}",
            )
            for name in dict.fromkeys(implicit)
            if name not in declared and re.search(rf"(?<![\w.']){re.escape(name)}(?![\w'])", text)
        ]
