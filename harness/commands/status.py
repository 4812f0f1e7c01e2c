"""`harness status`."""

from typing import Annotated

import typer

from harness.commands import shared
from harness.commands.shared import Format


def status(
    missions: shared.MissionsArgument = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="Give one line for each mission or module.")
    ] = False,
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
    form: shared.FormatOption = Format.TABLE,
) -> None:
    """Show the dashboard. It never starts Lean."""
    from harness.lock.file import assumed_by_lock
    from harness.missions.status import module_statuses, statuses, why_no_modules
    from harness.project.root import find_project
    from harness.render.status import dashboard, module_dashboard

    found = find_project(project)
    chosen, assumed = found.select(missions or ()), assumed_by_lock(found)
    if chosen:
        output = dashboard(statuses(found, chosen, assumed), brief)
    else:
        modules = module_statuses(found, assumed)
        output = module_dashboard(modules, None if modules else why_no_modules(found), brief)
    shared.finish(output, form, found.root)
