"""`harness report`."""

from pathlib import Path
from typing import Annotated

import typer

from harness import names
from harness.commands import shared
from harness.commands.shared import Format
from harness.errors import UsageError
from harness.render.document import Line, Output


def report(
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to write it. By default, site/ in the project."),
    ] = None,
    check: Annotated[
        bool, typer.Option(help="Run the numeric check, and with it each model.py.")
    ] = True,
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
) -> None:
    """Write a static site of the missions from their records. It never starts Lean."""
    from harness.project.root import find_project
    from harness.report.folder import write_site
    from harness.report.pages import pages
    from harness.report.site import gather_site

    found = find_project(project)
    if not found.missions:
        raise UsageError("There is no mission to report on. Add one with `harness new NAME`.")
    folder = (out or found.root / "site").absolute()
    site = gather_site(found, check)
    chapters = site.chapters
    write_site(folder, pages(site, found.state / "report"))
    lines = [f"{chapter.status.id}: {chapter.caveat}" for chapter in chapters if chapter.caveat]
    items = names.count(sum(len(chapter.entries) for chapter in chapters), "item")
    lines.append(f"Wrote {names.count(len(chapters), 'mission')} and {items}.")
    lines.append(f"Open {(folder / 'index.html').as_uri()}")
    shared.finish(Output({}, [Line(line) for line in lines]), Format.TABLE, found.root)
