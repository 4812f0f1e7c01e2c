"""Shows the library's notes and progress on stderr."""

import logging
import sys
import time
from typing import TYPE_CHECKING

from harness.literal import harmless

if TYPE_CHECKING:
    from rich.progress import Progress

SECONDS_BETWEEN_LINES = 5.0
MOST_SECONDS_BETWEEN_LINES = 60.0


class Display(logging.Handler):
    """On a terminal, one live bar. In a log, a line for a step, ever more seldom."""

    def __init__(self) -> None:
        super().__init__()
        self._bar: Progress | None = None
        self._started = self._last_line = time.monotonic()

    def emit(self, record: logging.LogRecord) -> None:
        message, step = harmless(record.getMessage()), getattr(record, "step", None)
        if step is None:
            self.clear()
            print(message, file=sys.stderr)
        elif not message:
            self.clear()
        elif sys.stderr.isatty():
            self._advance(message, *step)
        elif time.monotonic() - self._last_line > self._seconds_between_lines():
            self._last_line = time.monotonic()
            print(f"[{step[0]}/{step[1]}] {message}" if step[1] else message, file=sys.stderr)

    def _seconds_between_lines(self) -> float:
        running = self._last_line - self._started
        return min(SECONDS_BETWEEN_LINES + running, MOST_SECONDS_BETWEEN_LINES)

    def _advance(self, activity: str, done: int, total: int | None) -> None:
        from rich import progress
        from rich.console import Console
        from rich.table import Column

        if self._bar is None:
            self._bar = progress.Progress(
                progress.BarColumn(20),
                progress.TextColumn("{task.fields[count]}"),
                progress.TextColumn(
                    "{task.description}", markup=False, table_column=Column(no_wrap=True)
                ),
                console=Console(stderr=True),
                transient=True,
            )
            self._bar.add_task("", count="")
            self._bar.start()
        task = self._bar.tasks[0]
        task.total = total
        count = f"{done}/{total}" if total else ""
        self._bar.update(task.id, description=activity, completed=done, count=count)

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
