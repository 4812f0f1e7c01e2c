"""The build that `build`, `gate`, `lock` and `why` share: one that is judged under a lock."""

from collections.abc import Iterable
from dataclasses import replace

from harness.lock import format_1
from harness.lock.file import StoredLock, as_current
from harness.lock.format import Lock
from harness.missions.assess import Assessment


def translated(assessment: Assessment, locks: Iterable[StoredLock | None]) -> list[Lock | None]:
    """These locks in today's format, with the help of a build if one is older."""
    stored = list(locks)
    if any(isinstance(lock, format_1.OldLock) for lock in stored):
        format_1.learn_fingerprints(assessment)
    project = assessment.audit.workspace.project
    return [as_current(project, lock) if lock else None for lock in stored]


def under_lock(assessment: Assessment, stored: StoredLock | None) -> Assessment:
    """The same build, with the states that follow from what a lock assumes."""
    (lock,) = translated(assessment, [stored])
    return replace(assessment, assumed=lock.assumed) if lock else assessment
