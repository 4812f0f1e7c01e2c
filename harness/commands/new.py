"""`harness new`."""

from typing import Annotated

import typer

from harness.commands import shared
from harness.commands.shared import Format
from harness.render.document import Line, Output


def new(
    name: Annotated[str, typer.Argument(help="The mission's name, as SqrtLasso or sqrt-lasso.")],
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
) -> None:
    """Add a mission to the project's first library, with a small theorem to replace."""
    from harness.project.root import find_project
    from harness.scaffold import lean_name, scaffold
    from harness.system.workspace import open_workspace

    folder = lean_name(name)
    found = find_project(project)
    with open_workspace(found, offline) as workspace:
        made = scaffold(found, workspace.layout.packages[0], folder)
    lines = [f"Created {found.relative(path)}" for path in made.created]
    if made.importer:
        lines.append(f"Imported it in {found.relative(made.importer)}")
    lines.append(f"Next: `harness build {made.id}`, then `harness status {made.id}`.")
    shared.finish(Output({}, [Line(line) for line in lines]), Format.TABLE, found.root)
