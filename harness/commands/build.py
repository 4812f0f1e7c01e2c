"""`harness build`."""

from typing import Annotated

import typer

from harness.commands import shared
from harness.commands.shared import Format
from harness.errors import UsageError
from harness.render.document import Output


def build(
    missions: shared.MissionsArgument = None,
    modules: Annotated[
        list[str] | None,
        typer.Option(metavar="PREFIX...", help="Audit only these modules, a dependency's too."),
    ] = None,
    replay: Annotated[
        bool, typer.Option(help="Check each declaration again in the kernel.")
    ] = True,
    every: Annotated[
        bool, typer.Option("--all", help="List the proved declarations too, with their axioms.")
    ] = False,
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
    form: shared.FormatOption = Format.TABLE,
) -> None:
    """Build, audit and replay. Sorries are reported, and are not a failure."""
    from harness.lock.build import under_lock
    from harness.lock.file import read_lock
    from harness.missions.build import assess_missions, assess_modules, keep_as_last_build
    from harness.project.root import find_project
    from harness.render.audit import audit_output, finding_blocks
    from harness.system.workspace import open_workspace

    if missions and modules:
        raise UsageError("Name either missions or --modules, not both.")
    found = find_project(project)
    found.select(missions or ())
    lock = read_lock(found)
    with open_workspace(found, offline) as workspace:
        if modules:
            assessment = under_lock(assess_modules(workspace, modules, replay), lock)
        else:
            assessment = under_lock(assess_missions(workspace, missions or (), replay), lock)
            keep_as_last_build(assessment)
        findings = assessment.findings
    output = audit_output(assessment, every)
    *table, trust, totals = output.blocks
    blocks = [*table, *finding_blocks(findings), trust, totals]
    shared.finish(Output(output.data, blocks), form, found.root, findings)
