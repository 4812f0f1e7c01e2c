"""`harness status`."""

from harness.commands import shared
from harness.commands.shared import Format


def status(
    missions: shared.MissionsArgument = None,
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
    form: shared.FormatOption = Format.TABLE,
) -> None:
    """Show the dashboard. It never starts Lean."""
    from harness.missions.status import statuses
    from harness.project.root import find_project
    from harness.render.status import dashboard

    found = find_project(project)
    shared.finish(dashboard(statuses(found, found.select(missions or ()))), form, found.root)
