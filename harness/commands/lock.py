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
        typer.Option(metavar="ID...", help="Accept these changed items, sorries or axioms."),
    ] = None,
    accept_all: Annotated[bool, typer.Option("--accept-all", help="Accept every change.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and fail if anything is out of date.")
    ] = False,
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
) -> None:
    """Build, then write harness.lock and the records, and show the difference."""
    from harness.lock import update
    from harness.missions.build import build
    from harness.project.root import find_project
    from harness.render.audit import change_blocks, finding_blocks
    from harness.system.workspace import open_workspace

    if check and (accept or accept_all):
        raise UsageError("--check writes nothing, so there is nothing to accept.")
    found = find_project(project)
    found.select(())
    blocks: list[Block] = []
    with open_workspace(found, offline) as workspace:
        assessment = update.as_locked(build(workspace))
        findings = assessment.findings
        if not findings:
            proposal = update.propose(assessment)
            blocks += change_blocks(proposal.changes, details=False)
            if check:
                findings = proposal.out_of_date()
            elif not accept_all and (refused := proposal.unaccepted(accept or ())):
                findings = [Finding(kind="unaccepted", message=update.remedy(refused))]
            else:
                proposal.write()
    written = f"harness.lock and {names.count(len(found.missions), 'record')}"
    done = f"{written} are up to date." if check else f"Wrote {written}."
    blocks += [*finding_blocks(findings), Line("Nothing was written." if findings else done)]
    shared.finish(Output({}, blocks), Format.TABLE, found.root, findings)
