"""`harness gate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from harness import names
from harness.commands import shared
from harness.commands.shared import Format
from harness.render.document import Block, Heading, Line, Output, Span

if TYPE_CHECKING:
    from harness.lock.gate import Verdict

LOCKED_KINDS = {"statement", "state", "kind", "removed", "sorry"}


def _conclusion(verdict: "Verdict") -> list[Block]:
    if not verdict.findings:
        waiting = names.count(len(verdict.unlocked), "change")
        note = f" `harness lock` would take in {waiting}." if verdict.unlocked else ""
        return [Line([Span("The gate passes.", "bold green"), note])]
    lockable = any(finding.kind in LOCKED_KINDS for finding in verdict.findings)
    remedy = " If a change is meant, run `harness lock --accept ID`." if lockable else ""
    failure = f"The gate fails, with {names.count(len(verdict.findings), 'finding')}."
    return [Line([Span(failure, "bold red"), remedy])]


def gate(
    max_sorries: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Allow at most N sorries. With no lock, N is 0."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="REF", help="List what the lock has changed since this commit."),
    ] = None,
    recorded: Annotated[
        bool, typer.Option("--recorded", help="Build nothing: only compare the records.")
    ] = False,
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
    form: shared.FormatOption = Format.TABLE,
) -> None:
    """Build, then fail on anything that is worse than harness.lock."""
    from harness.lock import gate as gating
    from harness.lock.changes import changes
    from harness.lock.format import EMPTY, read_lock
    from harness.lock.recorded import recorded_gate
    from harness.missions.build import build
    from harness.project.root import find_project
    from harness.render import audit as render
    from harness.system.workspace import open_workspace

    found = find_project(project)
    found.select(())
    lock = read_lock(found)
    relocked = changes(gating.lock_at(found, base), lock or EMPTY) if base else []
    if recorded:
        verdict, records = recorded_gate(found, lock, max_sorries)
        output = render.recorded_output(records, verdict.sorries)
        totals = output.blocks
    else:
        with open_workspace(found, offline) as workspace:
            assessment = build(workspace)
            verdict = gating.gate(assessment, lock, max_sorries)
        output = render.audit_output(assessment)
        totals = output.blocks[-1:]
    blocks: list[Block] = []
    if base:
        heading = f"{names.count(len(relocked), 'change')} to the lock since {base}"
        blocks += [Heading(heading), *render.change_blocks(relocked), Line()]
    blocks += [*render.finding_blocks(verdict.findings), *totals, *_conclusion(verdict)]
    data = {**output.data, "changes": [change.model_dump(exclude_none=True) for change in relocked]}
    shared.finish(Output(data, blocks), form, found.root, verdict.findings)
