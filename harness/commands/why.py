"""`harness why`."""

from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from harness import names
from harness.commands import shared
from harness.commands.shared import Format
from harness.errors import UsageError
from harness.render.document import Block, Line, Output

if TYPE_CHECKING:
    from harness.audit.extract import Declaration
    from harness.audit.states import State
    from harness.missions.assess import Assessment


class Subject(NamedTuple):
    """One thing that a name can mean."""

    label: str
    state: "State"
    starts: "list[Declaration]"
    kind: str = ""


def _subjects(assessment: "Assessment", name: str) -> list[Subject]:
    """The item mission/item, or else each declaration of that name, or each item of that id."""
    audit = assessment.audit
    items = [
        Subject(
            f"{mission.id}/{item.id}",
            result.state,
            assessment.matcher.declarations(item),
            item.kind,
        )
        for mission, record in zip(assessment.missions, assessment.records, strict=True)
        for item, result in zip(mission.items, record.items, strict=True)
    ]
    declarations = [
        Subject(audit.label(declaration), assessment.standing.state(declaration), [declaration])
        for declaration in audit.named(name)
        if declaration.listed
    ]
    found = (
        [item for item in items if item.label == name]
        or declarations
        or [item for item in items if item.label.partition("/")[2] == name]
    )
    if not found and not audit.errors:
        hint = names.suggestion(name, [*(d.name for d in audit.listed), *(i.label for i in items)])
        raise UsageError(f"The project has no declaration or item {name!r}.{hint}")
    return found or [Subject(name, "error", [])]


def why(
    name: Annotated[str, typer.Argument(help="A declaration, or an item as mission/item.")],
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
    form: shared.FormatOption = Format.TABLE,
) -> None:
    """Show the shortest chain from a declaration to each sorry or axiom under it."""
    from harness.audit.states import RANK
    from harness.audit.why import chains
    from harness.lock.build import under_lock
    from harness.lock.file import read_lock
    from harness.missions.build import assess_missions, keep_as_last_build
    from harness.project.root import find_project
    from harness.render.audit import chain_blocks, finding_blocks
    from harness.render.states import state_span
    from harness.system.workspace import open_workspace

    found = find_project(project)
    lock = read_lock(found)
    with open_workspace(found, offline) as workspace:
        assessment = under_lock(assess_missions(workspace, (), replay=True), lock)
        keep_as_last_build(assessment)
        subjects = _subjects(assessment, name)
    audit = assessment.audit
    blocks: list[Block] = []
    meanings, every_chain = [], []
    for subject in subjects:
        axioms = sorted({axiom for start in subject.starts for axiom in audit.axioms(start)})
        its_chains = chains(audit, subject.starts)
        blocks += [Line()] if blocks else []
        blocks.append(Line([f"{subject.label}: ", state_span(subject.state, subject.kind)]))
        blocks += [Line(f"Axioms: {', '.join(axioms) or 'none'}.")] if subject.starts else []
        blocks += chain_blocks(its_chains)
        meanings.append({"name": subject.label, "state": subject.state, "axioms": axioms})
        every_chain += its_chains
    data = {
        "name": name,
        "state": max((subject.state for subject in subjects), key=RANK.__getitem__),
        "axioms": sorted({a for s in subjects for start in s.starts for a in audit.axioms(start)}),
        "chains": every_chain,
        "meanings": meanings,
    }
    errors = audit.errors if data["state"] == "error" else []
    shared.finish(Output(data, [*blocks, *finding_blocks(errors)]), form, found.root, errors)
