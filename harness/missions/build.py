"""The build that `build`, `gate`, `lock` and `why` share."""

from collections.abc import Sequence

from harness import names, progress
from harness.audit.run import modules_under, run_audit
from harness.lock.format import assumed_axioms
from harness.missions import store
from harness.missions.assess import Assessment
from harness.project.mission import Mission
from harness.system.layout import Module
from harness.system.workspace import Workspace


def _assess(
    workspace: Workspace, modules: Sequence[Module], missions: Sequence[Mission], replay: bool
) -> Assessment:
    assumed = assumed_axioms(workspace.project)
    return Assessment(run_audit(workspace, modules, replay), missions, assumed)


def build(
    workspace: Workspace,
    only: Sequence[str] = (),
    prefixes: Sequence[str] = (),
    replay: bool = True,
) -> Assessment:
    """Build the project, `only` some of its missions, or the modules under `prefixes`."""
    project = workspace.project
    if prefixes:
        return _assess(workspace, modules_under(workspace, prefixes), (), replay)
    missions = project.select(only)
    theirs = {file for mission in missions for file in project.mission_files(mission)}
    project.digests(theirs)  # Hashed now, so that an edit during the build leaves them stale.
    every = list(workspace.own_modules.values())
    modules = [m for m in every if workspace.local_files[m.name] in theirs] if only else every
    assessment = _assess(workspace, modules, missions, replay)
    if modules != every and assessment.unmatched:
        assessment = _assess(workspace, every, missions, replay)
    for mission, record in zip(missions, assessment.records, strict=True):
        store.write(store.last_build_file(project, mission), record)
    if replay and (trusted := trusted_packages(workspace)):
        progress.note(f"Searched for axioms, but not replayed: {names.some(trusted, 3)}.")
    return assessment


def trusted_packages(workspace: Workspace) -> list[str]:
    local = {package.name for package in workspace.local_packages}
    return [package.name for package in workspace.layout.packages if package.name not in local]
