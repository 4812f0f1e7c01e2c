"""Gets the statements of missions: from a record that matches the sources, or else from Lean."""

from collections.abc import Sequence

from harness import names, progress
from harness.check.export import are_current
from harness.check.results import Evidence, MissionCheck
from harness.check.schedule import check_sections
from harness.check.selection import MissionTerms, Options, mission_section
from harness.check.sources import Lean
from harness.check.statements import ExportedStatement, called, statements_in
from harness.errors import CannotRunError, HarnessError
from harness.missions import store
from harness.project.mission import Mission
from harness.project.root import Project


def _labels(mission: Mission) -> list[str]:
    return list(dict.fromkeys(label for item in mission.items for label in item.declarations))


def _terms(
    mission: Mission, evidence: Evidence, statements: Sequence[ExportedStatement]
) -> MissionTerms:
    """A bare name means the public declaration, or else the only private one."""
    chosen = {}
    for label in _labels(mission):
        namesakes = called(label, statements)
        meant = [statement for statement in namesakes if not statement.about.is_private]
        if len(meant or namesakes) == 1:
            chosen[label] = (meant or namesakes)[0]
    return MissionTerms(mission, evidence, chosen)


def recorded_terms(project: Project, mission: Mission) -> MissionTerms | None:
    """The terms in a mission's record, if that matches the sources and this exporter wrote them."""
    record = store.current(project, mission, store.record_file(mission))
    if record is None or not are_current(record.terms):
        return None
    is_built = store.current(project, mission, store.last_build_file(project, mission))
    statements = statements_in(record.terms["exports"])
    return _terms(mission, "checked" if is_built else "recorded", statements)


def _why_not_recorded(project: Project, mission: Mission) -> str:
    if store.current(project, mission, store.record_file(mission)):
        return "another version of the harness wrote it, and `harness lock` renews it"
    return store.why_stale(project, mission)


def _export(lean: Lean, missions: Sequence[Mission]) -> list[ExportedStatement]:
    """Look in the missions' own files first, so that the rest of the project need not build."""
    project, workspace = lean.project, lean.workspace
    labels = list(dict.fromkeys(label for mission in missions for label in _labels(mission)))
    files = {project.root / path for mission in missions for path in project.mission_files(mission)}
    near = [module for module in workspace.own_modules.values() if module.file in files]
    found = lean.named(near, labels)
    absent = [label for label in labels if not called(label, found)]
    rest = [module for module in workspace.own_modules.values() if module.file not in files]
    return found + (lean.named(rest, absent) if absent else [])


def mission_terms(lean: Lean, missions: Sequence[Mission]) -> list[MissionTerms]:
    """Starts Lean only if some mission's record cannot be used, and then once for all of those."""
    recorded = {mission.id: recorded_terms(lean.project, mission) for mission in missions}
    stale = [mission for mission in missions if not recorded[mission.id] and _labels(mission)]
    statements: list[ExportedStatement] = []
    if stale:
        cause = (
            f"The record of {stale[0].id} cannot be used: "
            f"{_why_not_recorded(lean.project, stale[0])}."
        )
        if others := names.some(mission.id for mission in stale[1:]):
            cause += f" Nor can that of {others}."
        progress.note(f"{cause} Reading the statements with Lean.")
        try:
            statements = _export(lean, stale)
        except CannotRunError as error:
            raise CannotRunError(f"{cause} Lean is needed, and could not run. {error}") from error
    return [recorded[m.id] or _terms(m, "exported", statements) for m in missions]


def check_recorded(
    project: Project, missions: Sequence[Mission]
) -> dict[str, MissionCheck | HarnessError]:
    """The results of each mission whose record can be used, by its id. This never starts Lean.

    A mission whose model is broken gets that error, and the others still get their results.
    """
    usable = [terms for mission in missions if (terms := recorded_terms(project, mission))]
    try:
        outcome = check_sections(project, [mission_section(terms) for terms in usable], Options())
        if outcome.errors:
            raise CannotRunError(outcome.errors[0].message)
    except HarnessError as error:
        if len(usable) == 1:
            return {usable[0].mission.id: error}
        singly = (check_recorded(project, [terms.mission]) for terms in usable)
        return {mission: found for each in singly for mission, found in each.items()}
    return {check.mission: check for check in outcome.missions}
