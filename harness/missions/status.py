"""What is known of each mission without starting Lean."""

from collections.abc import Sequence
from typing import Literal

from harness import names
from harness.frozen import Frozen
from harness.lock.format import assumed_axioms
from harness.missions import store
from harness.missions.record import ItemResult, Record
from harness.project.mission import Mission
from harness.project.root import Project

Evidence = Literal["checked", "recorded", "stale"]


class MissionStatus(Frozen):
    id: str
    title: str
    source: str
    evidence: Evidence
    reason: str | None = None
    """Why it is stale."""
    items: tuple[ItemResult, ...]


def why_stale(project: Project, mission: Mission) -> str:
    path = store.record_file(mission)
    if not path.exists():
        return "it has no record"
    record = store.read(path)
    if not record or record.id != mission.id:
        return "its record is damaged, or was edited"
    return f"{names.some(store.changed_inputs(project, mission, record), 3)} changed"


def _evidence(project: Project, mission: Mission) -> tuple[Evidence, Record | None]:
    if built := store.current(project, mission, store.last_build_file(project, mission)):
        return "checked", built
    if recorded := store.current(project, mission, store.record_file(mission)):
        return "recorded", recorded
    return "stale", None


def _status(project: Project, mission: Mission, assumed: frozenset[str]) -> MissionStatus:
    evidence, record = _evidence(project, mission)
    if record:
        items = [item.judged(record.replayed, assumed) for item in record.items]
    else:
        items = [
            ItemResult(**item.model_dump(exclude={"uses"}), state="unverified")
            for item in mission.items
        ]
    return MissionStatus(
        id=mission.id,
        title=mission.title,
        source=mission.source,
        evidence=evidence,
        reason=None if record else why_stale(project, mission),
        items=tuple(items),
    )


def statuses(project: Project, missions: Sequence[Mission]) -> list[MissionStatus]:
    assumed = assumed_axioms(project)
    return [_status(project, mission, assumed) for mission in missions]
