"""Reads and writes harness.lock, in the working tree or as a git commit has it."""

import re
from pathlib import Path

from harness import files
from harness.errors import UsageError
from harness.lock import format_1
from harness.lock.format import Lock
from harness.project.root import LOCK_FILE, Project

StoredLock = Lock | format_1.OldLock
CONFLICT = re.compile(r"^<{7}(?: |$)", re.MULTILINE)


def lock_file(project: Project) -> Path:
    return project.root / LOCK_FILE


def _conflict_error(text: str, start: int, origin: object) -> UsageError:
    line = text.count("\n", 0, start) + 1
    return UsageError(
        f"{origin} has a git conflict at line {line}: both branches changed what was agreed "
        f"there. Keep one side's lock, with `git checkout --ours {LOCK_FILE}` or `--theirs`, and "
        "run `harness lock`. It shows how the merged sources differ from that side, and asks you "
        "to accept whatever is worse."
    )


def parse_lock(text: str, origin: object) -> StoredLock:
    if conflict := CONFLICT.search(text):
        raise _conflict_error(text, conflict.start(), origin)
    try:
        if files.parse(format_1.Format, text, origin).format == 1:
            return files.parse(format_1.OldLock, text, origin)
        return files.parse(Lock, text, origin)
    except UsageError as error:
        remedy = "Restore it from version control, or upgrade the harness if a newer one wrote it."
        raise UsageError(f"{error}. {remedy}") from error


def read_lock(project: Project) -> StoredLock | None:
    path = lock_file(project)
    return parse_lock(files.read_text(path), path) if path.exists() else None


def write_lock(project: Project, lock: Lock) -> None:
    contents = lock.model_dump(mode="json", exclude_defaults=True)
    files.write_text(lock_file(project), files.json_text(contents))


def as_current(project: Project, stored: StoredLock) -> Lock:
    """A lock in today's format, as far as this checkout's builds have been able to translate it."""
    return stored if isinstance(stored, Lock) else format_1.upgraded(project, stored)


def assumed_by_lock(project: Project) -> frozenset[str]:
    stored = read_lock(project)
    return as_current(project, stored).assumed if stored else frozenset()
