"""`harness gate`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from harness import names
from harness.commands import shared
from harness.commands.shared import Format
from harness.errors import UsageError
from harness.render.document import Block, Heading, Line, Output, Span

if TYPE_CHECKING:
    from harness.lock.changes import Change
    from harness.lock.gate import GateOutcome

LOCKED_KINDS = {"statement", "state", "kind", "removed", "sorry", "exclusion"}


def _conclusion(outcome: "GateOutcome", against: str | None) -> Line:
    held = f" against {against}" if against else ""
    if not outcome.findings:
        waiting = names.count(len(outcome.unlocked), "change")
        note = f" `harness lock` would take in {waiting}." if outcome.unlocked and not held else ""
        return Line([Span(f"The gate passes{held}.", "bold green"), note])
    lockable = not held and any(finding.kind in LOCKED_KINDS for finding in outcome.findings)
    remedy = " If a change is meant, run `harness lock --accept ID`." if lockable else ""
    failure = f"The gate fails{held}, with {names.count(len(outcome.findings), 'finding')}."
    return Line([Span(failure, "bold red"), remedy])


def _listed(heading: str, changes: "Sequence[Change]") -> list[Block]:
    from harness.render.audit import change_blocks

    return [Heading(heading), *change_blocks(changes), Line()] if changes else []


def _since_base(outcome: "GateOutcome", base: str) -> Iterator[Block]:
    count = names.count(len(outcome.relocked), "change")
    yield from _listed(f"{count} to the lock since {base}", outcome.relocked)
    if any(finding.kind in LOCKED_KINDS for finding in outcome.findings):
        yield Heading("Changes to the sources that have not been locked")
    elif not outcome.relocked:
        yield Line(f"The lock holds the project to the same as it did at {base}.")


def gate(
    max_sorries: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Allow at most N sorries. With no lock, N is 0."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="REF", help="List what the lock has changed since this commit."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="REF", help="Use this commit's lock in place of the project's."),
    ] = None,
    require: Annotated[
        list[str] | None,
        typer.Option(metavar="ID...", help="Missions, items or declarations that must be proved."),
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
    from harness.lock.file import read_lock
    from harness.lock.history import moved_pins, read_commit
    from harness.lock.recorded import recorded_gate
    from harness.missions.build import assess_missions
    from harness.project.root import find_project
    from harness.render import audit as render
    from harness.system.workspace import open_workspace

    found = find_project(project)
    found.select(())
    base_commit = None if base is None else read_commit(found, base, "--base")
    held_to = None if against is None else read_commit(found, against, "--against")
    if held_to and not held_to.lock:
        raise UsageError(f"--against {against}: that commit has no harness.lock for this project.")
    own_lock = read_lock(found) if base_commit or not held_to else None
    lock = held_to.lock if held_to else own_lock
    rules = gating.Rules(lock, max_sorries, require or (), base_commit, own_lock)
    if recorded:
        outcome = recorded_gate(found, rules)
        output = render.recorded_output(outcome.records, outcome.sorries)
    else:
        with open_workspace(found, offline) as workspace:
            assessment, outcome = gating.gate(assess_missions(workspace, (), replay=True), rules)
        output = render.audit_output(assessment)
    earlier = base_commit or held_to
    pins = moved_pins(found, earlier) if earlier else []
    blocks = [
        *_listed(f"{names.count(len(pins), 'pin')} moved since {base or against}", pins),
        *_listed(f"Progress since {against}", outcome.unlocked if against else ()),
        *render.hole_blocks(outcome.records),
        *render.replaced_code_blocks(outcome.replaced_code),
        *(_since_base(outcome, base) if base else ()),
        *render.finding_blocks(outcome.findings),
        *output.blocks[-2:],
        _conclusion(outcome, against),
    ]
    data = {
        **output.data,
        "changes": [change.model_dump(exclude_none=True) for change in (*outcome.relocked, *pins)],
        "holes": render.filled_holes(outcome.records),
        "replaced_code": outcome.replaced_code,
    }
    shared.finish(Output(data, blocks), form, found.root, outcome.findings)
