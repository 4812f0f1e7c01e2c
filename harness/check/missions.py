"""Checks missions: from a record that matches the sources, or else from Lean."""

from collections.abc import Sequence, Set

from harness import progress
from harness.check.batch import MissionTerms, check_all
from harness.check.sources import Lean
from harness.errors import CannotRunError
from harness.missions import store
from harness.missions.status import why_stale
from harness.numeric.engine import Settings, Statement, statements_of
from harness.numeric.results import MissionCheck
from harness.project.mission import Mission
from harness.project.root import Project

OTHER_EXPORTER = "another version of the harness wrote it, and `harness lock` renews it"


def _from_lean(lean: Lean, mission: Mission, reason: str) -> list[Statement]:
    cause = f"The record of {mission.id} cannot be used: {reason}."
    progress.note(f"{cause} Reading its statements with Lean.")
    try:
        files = {lean.project.root / path for path in lean.project.mission_files(mission)}
        own = lean.workspace.own_modules.values()
        modules = [module for module in own if module.file in files] or list(own)
        wanted = list(dict.fromkeys(name for item in mission.items for name in item.declarations))
        return lean.of_modules(modules, wanted)
    except CannotRunError as error:
        raise CannotRunError(f"{cause} Lean is needed, and could not run. {error}") from error


def mission_terms(lean: Lean, mission: Mission, wanted: Set[str] = frozenset()) -> MissionTerms:
    project = lean.project
    record = store.current(project, mission, store.record_file(mission))
    if record is None or not record.terms:
        reason = OTHER_EXPORTER if record else why_stale(project, mission)
        exported = {s.name: s for s in _from_lean(lean, mission, reason)}
        return MissionTerms(mission, "exported", exported, wanted)
    statements = {statement.name: statement for statement in statements_of(record.terms)}
    if store.current(project, mission, store.last_build_file(project, mission)):
        return MissionTerms(mission, "checked", statements, wanted)
    return MissionTerms(mission, "recorded", statements, wanted)


def check_missions(
    project: Project, missions: Sequence[Mission], *, offline: bool, seed: int = 0
) -> list[MissionCheck]:
    """Starts Lean only for a mission whose record is stale."""
    with Lean(project, offline) as lean:
        terms = [mission_terms(lean, mission) for mission in missions]
    return check_all(terms, [], Settings(seed))[0]
