"""`harness why`."""

from typing import Annotated

import typer

from harness.commands import shared
from harness.commands.shared import Format
from harness.render.document import Line, Output


def why(
    name: Annotated[str, typer.Argument(help="A declaration, or an item as mission/item.")],
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
    form: shared.FormatOption = Format.TABLE,
) -> None:
    """Show the shortest chain from a declaration to each sorry or axiom under it."""
    from harness.audit.states import RANK
    from harness.audit.why import chains, named
    from harness.missions.build import build
    from harness.project.root import find_project
    from harness.render.audit import chain_blocks, finding_blocks
    from harness.render.states import state_span
    from harness.system.workspace import open_workspace

    found = find_project(project)
    with open_workspace(found, offline) as workspace:
        assessment = build(workspace)
    audit = assessment.audit
    starts = named(audit, name)
    errors = [] if starts else audit.errors
    states = [audit.state(declaration, assessment.assumed) for declaration in starts]
    state = max(states, key=RANK.__getitem__) if states else "error"
    axioms = sorted({axiom for declaration in starts for axiom in declaration.axioms})
    links = chains(audit, starts)
    head = [Line([f"{name}: ", state_span(state)])]
    head += [Line(f"Axioms: {', '.join(axioms) or 'none'}.")] if starts else []
    data = {"name": name, "state": state, "axioms": axioms, "chains": links}
    blocks = [*head, *chain_blocks(links), *finding_blocks(errors)]
    shared.finish(Output(data, blocks), form, found.root, errors)
