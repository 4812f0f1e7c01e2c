"""Reads what `lake build` prints, for progress and for the text of errors.

A project can print anything while it is compiled, so nothing read from such a run decides a state.
"""

import re
from dataclasses import dataclass, field

from harness import names

JOB = re.compile(r"([✔✖⚠ℹ]) \[(\d+)/(\d+)\](?: \(Optional\))? (\w+) (.*?)(?: \([\d.]+m?s\))?")
ENTRY = re.compile(r"(error|warning|info|trace): (?:(.+?\.lean):(\d+):(\d+): )?(.*)")
SUMMARY = "Some required targets logged failures:"


@dataclass
class Message:
    job: str
    level: str
    text: str
    file: str | None = None
    line: int | None = None
    column: int | None = None


@dataclass
class BuildLog:
    """Feed it the output a line at a time. A job is named after its module, if it has one."""

    messages: list[Message] = field(default_factory=list)
    failed: set[str] = field(default_factory=set)
    job: str = ""
    done: int = 0
    total: int = 0
    _open: Message | None = None

    def feed(self, line: str) -> None:
        if job := JOB.fullmatch(line):
            self.job = names.respelt(job[5].partition(":")[0])
            self.done, self.total, self._open = int(job[2]), int(job[3]), None
            if job[1] == "✖":
                self.failed.add(self.job)
        elif entry := ENTRY.fullmatch(line):
            level, file, row, column, text = entry.groups()
            self._open = Message(self.job, level, text, file)
            if row:
                self._open.line, self._open.column = int(row), int(column)
            self.messages.append(self._open)
        elif line == SUMMARY:
            self.job, self._open = "", None
        elif self._open:
            self._open.text += f"\n{line}"

    @property
    def errors(self) -> list[Message]:
        """The errors, without those that only say that there were errors."""
        errors = [m for m in self.messages if m.level == "error"]
        explained = {m.job for m in errors if m.line is not None}
        telling = [
            m
            for m in errors
            if m.text != "build failed"
            and not (m.job in explained and m.text.startswith("Lean exited with code"))
        ]
        return telling or errors
