"""The build that `build`, `gate`, `lock` and `why` share."""

from collections.abc import Sequence

from harness import names, progress
from harness.audit.run import modules_under, run_audit
from harness.lock.format import assumed_axioms
from harness.missions import store
from harness.missions.assess import Assessment
from harness.system.layout import Module
from harness.system.workspace import Workspace


def build(
    workspace: Workspace,
    only: Sequence[str] = (),
    prefixes: Sequence[str] = (),
    replay: bool = True,
) -> Assessment:
    """Build the project, `only` some of its missions, or the modules under `prefixes`."""
    project = workspace.project
    missions = () if prefixes else project.select(only)
    assumed = assumed_axioms(project)

    def assess(modules: Sequence[Module]) -> Assessment:
        return Assessment(run_audit(workspace, modules, replay, bool(prefixes)), missions, assumed)

    if prefixes:
        return assess(modules_under(workspace, prefixes))
    theirs = {file for mission in missions for file in project.mission_files(mission)}
    project.digests(theirs)  # Hashed now, so that an edit during the build leaves them stale.
    every = list(workspace.own_modules.values())
    modules = [m for m in every if workspace.local_files[m.name] in theirs] if only else every
    assessment = assess(modules)
    if modules != every and assessment.unmatched:
        assessment = assess(every)
    for mission, record in zip(missions, assessment.records, strict=True):
        store.write(store.last_build_file(project, mission), record)
    if replay and (trusted := trusted_packages(workspace)):
        progress.note(f"Searched for axioms, but not replayed: {names.some(trusted, 3)}.")
    return assessment


def trusted_packages(workspace: Workspace) -> list[str]:
    local = {package.name for package in workspace.local_packages}
    return [package.name for package in workspace.layout.packages if package.name not in local]
