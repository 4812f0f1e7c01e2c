"""Builds and audits a project or a part of it, and keeps the results for `status`."""

from collections.abc import Sequence

from harness.audit.run import modules_under, run_audit
from harness.audit.self_test import require_working_audit
from harness.missions import store
from harness.missions.assess import Assessment
from harness.missions.record import MissionRecord
from harness.system.workspace import Workspace


def assess_modules(workspace: Workspace, prefixes: Sequence[str], replay: bool) -> Assessment:
    """Build and audit the modules under `prefixes`, with no regard to missions."""
    modules = modules_under(workspace, prefixes)
    require_working_audit(workspace.toolchain)
    return Assessment(run_audit(workspace, modules, replay, alone=True), ())


def assess_missions(workspace: Workspace, only: Sequence[str], replay: bool) -> Assessment:
    """Build and audit the project or, if that is enough for them, `only` some of its missions."""
    project = workspace.project
    missions = project.select(only)
    require_working_audit(workspace.toolchain)
    theirs = {file for mission in missions for file in project.mission_files(mission)}
    project.digests(theirs)  # Hashed now, so that an edit during the build leaves them stale.
    every = list(workspace.own_modules.values())
    some = [module for module in every if workspace.local_files[module.name] in theirs]
    if only and some and some != every:
        assessment = Assessment(run_audit(workspace, some, replay, alone=False), missions)
        items = (item for mission in missions for item in mission.items)
        if assessment.audit.errors or all(map(assessment.matcher.is_matched, items)):
            return assessment
    return Assessment(run_audit(workspace, every, replay, alone=False), missions)


def keep_as_last_build(assessment: Assessment) -> None:
    """Unlike a record, this also covers the files of git dependencies, as they are here."""
    workspace = assessment.audit.workspace
    project = workspace.project
    read = assessment.audit.modules.keys() - workspace.local_modules.keys()
    known = workspace.untrusted_modules
    cloned = project.digests(project.relative(known[name].file) for name in read & known.keys())

    def with_clones(record: MissionRecord) -> MissionRecord:
        covers = record.covers.model_copy(update={"inputs": record.covers.inputs | cloned})
        return record.model_copy(update={"covers": covers})

    for mission, record in zip(assessment.missions, assessment.records, strict=True):
        store.write(store.last_build_file(project, mission), with_clones(record))
    if not project.missions:
        store.write(store.last_build_file(project, None), with_clones(assessment.project_record))
