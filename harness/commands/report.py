"""`harness report`."""

from pathlib import Path
from typing import Annotated

import typer

from harness import names
from harness.commands import shared
from harness.commands.shared import Format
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
    """Write a static site of the missions, chapters or modules. It never starts Lean."""
    from harness.project.root import find_project
    from harness.report.folder import write_site
    from harness.report.pages import pages
    from harness.report.site import gather_site

    found = find_project(project)
    folder = (out or found.root / "site").absolute()
    site = gather_site(found, check)
    write_site(folder, pages(site, found.state / "report"))
    lines = [site.caveat] if site.caveat else []
    lines += [f"{c.status.id}: {c.caveat}" for c in site.chapters if c.caveat]
    files = names.count(len(site.sources), "Lean file")
    parts = (
        f"{names.count(len(site.chapters), site.part)}, {names.count(len(site.entries), 'item')}"
    )
    lines.append(f"Wrote {parts} and {files}." if site.chapters else f"Wrote {files}.")
    lines.append(f"Open {(folder / 'index.html').as_uri()}")
    shared.finish(Output({}, [Line(line) for line in lines]), Format.TABLE, found.root)
