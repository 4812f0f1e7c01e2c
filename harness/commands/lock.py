"""`harness lock`."""

from typing import Annotated

import typer

from harness import names
from harness.commands import shared
from harness.commands.shared import Format
from harness.errors import UsageError
from harness.findings import Finding
from harness.render.document import Block, Line, Output


def lock(
    accept: Annotated[
        list[str] | None,
        typer.Option(metavar="ID...", help="Accept these items, declarations or exclusions."),
    ] = None,
    accept_all: Annotated[
        bool, typer.Option("--accept-all", help="Accept all but new uses of the compiler.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and fail if anything is out of date.")
    ] = False,
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
) -> None:
    """Build, then write harness.lock and the records, and show the difference."""
    from harness.lock import update
    from harness.lock.file import read_lock
    from harness.missions import store
    from harness.missions.build import assess_missions, keep_as_last_build
    from harness.project.root import find_project
    from harness.render.audit import change_blocks, finding_blocks, replaced_code_blocks
    from harness.system.workspace import open_workspace

    if check and (accept or accept_all):
        raise UsageError("--check writes nothing, so there is nothing to accept.")
    found = find_project(project)
    for mission in found.missions:
        store.require_ours_or_free(store.record_file(mission))
    blocks: list[Block] = []
    with open_workspace(found, offline) as workspace:
        stored = read_lock(found)
        assessment = update.as_locked(assess_missions(workspace, (), replay=True))
        keep_as_last_build(assessment)
        findings = assessment.findings
        if not findings:
            proposal = update.propose(assessment, stored)
            blocks += change_blocks(proposal.changes, details=False)
            blocks += replaced_code_blocks(proposal.new.replaced_code())
            findings = update.edited_dependencies(assessment)
            if check:
                findings += proposal.out_of_date()
            elif refused := proposal.unaccepted(accept or (), accept_all):
                findings.append(Finding(kind="unaccepted", message=update.remedy(refused)))
            elif not findings:
                proposal.write()
    records = f" and {names.count(len(found.missions), 'record')}" if found.missions else ""
    verb = "are" if records else "is"
    done = f"harness.lock{records} {verb} up to date." if check else f"Wrote harness.lock{records}."
    blocks += [*finding_blocks(findings), Line("Nothing was written." if findings else done)]
    shared.finish(Output({}, blocks), Format.TABLE, found.root, findings)
