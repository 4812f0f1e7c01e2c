"""What is known of each mission, and of each module, without starting Lean."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from harness import names
from harness.audit.states import Assumed
from harness.frozen import Frozen
from harness.missions import store
from harness.missions.record import Coverage, IndexEntry, ItemResult, MissionRecord, ModuleIndex
from harness.project.mission import Mission
from harness.project.root import CONFIGURATION, Project
from harness.system.layout import lean_files

Evidence = Literal["checked", "recorded", "stale"]


class MissionStatus(Frozen):
    id: str
    title: str
    source: str
    evidence: Evidence
    reason: str | None = None
    """Why it is stale."""
    kernel: str | None = None
    """The Lean whose kernel replayed it."""
    items: tuple[ItemResult, ...]


class ModuleStatus(ModuleIndex):
    evidence: Evidence
    kernel: str | None = None


def _evidence(project: Project, mission: Mission) -> tuple[Evidence, MissionRecord | None]:
    if built := store.current(project, mission, store.last_build_file(project, mission)):
        return "checked", built
    if recorded := store.current(project, mission, store.record_file(mission)):
        return "recorded", recorded
    return "stale", None


def _status(project: Project, mission: Mission, assumed: Assumed) -> MissionStatus:
    evidence, record = _evidence(project, mission)
    if record:
        items = [item.under(assumed, record.replayed) for item in record.items]
    else:
        items = [ItemResult.of(item, "unverified") for item in mission.items]
    return MissionStatus(
        id=mission.id,
        title=mission.title,
        source=mission.source,
        evidence=evidence,
        reason=None if record else store.why_stale(project, mission),
        kernel=(record.kernel or None) if record else None,
        items=tuple(items),
    )


def statuses(
    project: Project, missions: Sequence[Mission], assumed: Assumed
) -> list[MissionStatus]:
    """Each mission's results, from the best evidence there is. `assumed` is the lock's."""
    return [_status(project, mission, assumed) for mission in missions]


def library_files(project: Project, record: MissionRecord) -> list[str]:
    """The Lean files that are now in the libraries that a record names, and not excluded."""
    excluded = [Path(place) for place in record.excluded]
    found = (file for place in record.libraries for file in lean_files(project.root / place))
    paths = map(project.relative, found)
    return [path for path in paths if not any(map(Path(path).is_relative_to, excluded))]


def _last_build(project: Project) -> tuple[MissionRecord | None, list[str]]:
    """The last build of a project with no missions, and the files that have changed since."""
    record = store.read(store.last_build_file(project, None))
    if not record:
        return None, []
    present = [*CONFIGURATION, *library_files(project, record)]
    return record, store.changed_files(project, record.covers, present)


def why_no_modules(project: Project) -> str | None:
    """Why a project with no missions has no results, if it has none."""
    record, changed = _last_build(project)
    if not record:
        return "this checkout has not been built"
    return f"{names.some(changed, 3)} changed" if changed else None


def _current_parts(project: Project) -> Iterator[tuple[Evidence, MissionRecord, Coverage]]:
    if not project.missions:
        record, changed = _last_build(project)
        if record and not changed:
            yield "checked", record, record.covers
    for mission in project.missions:
        if record := store.current(project, mission, store.record_file(mission)):
            evidence, best = _evidence(project, mission)
            is_replayed = best and best.replayed
            yield evidence if is_replayed else "recorded", record, record.covers
            if not store.changed_files(project, record.rest, []):
                yield "recorded", record, record.rest


def module_statuses(project: Project, assumed: Assumed) -> list[ModuleStatus]:
    """The declarations of each module whose result matches the sources.

    With missions they come from the records, and without from this checkout's last build.
    """

    def under_lock(entry: IndexEntry) -> IndexEntry:
        is_accepted = all(key in assumed for key in entry.assumptions)
        return entry if is_accepted else entry.model_copy(update={"state": "untrusted"})

    found = {
        module.name: ModuleStatus(
            name=module.name,
            file=module.file,
            imports=module.imports,
            declarations=tuple(map(under_lock, module.declarations)),
            evidence=evidence,
            kernel=record.kernel or None,
        )
        for evidence, record, coverage in _current_parts(project)
        for module in coverage.modules
    }
    return [found[name] for name in sorted(found)]
