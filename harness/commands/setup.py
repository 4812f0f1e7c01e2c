"""`harness setup`."""

from harness.commands import shared
from harness.commands.shared import Format
from harness.render.document import Block, Line, Output, Span, Table, Words


def setup(project: shared.ProjectOption = None, offline: shared.OfflineOption = False) -> None:
    """Get the pinned toolchain and dependencies, and say what was found and where."""
    from harness.audit.self_test import require_working_audit
    from harness.project.root import find_project
    from harness.system import lake
    from harness.system.workspace import open_workspace

    found = find_project(project)
    with open_workspace(found, offline) as workspace:
        if workspace.own_modules:
            lake.survey(workspace, list(workspace.own_modules.values()))
        require_working_audit(workspace.toolchain)
    toolchain = workspace.toolchain
    blocks: list[Block] = [
        Line(f"Lean {toolchain.version}, from {toolchain.origin}, in {toolchain.prefix}")
    ]
    if commit := toolchain.commit_for_lake:
        advice = "So that Lake keeps Mathlib's build when you run it yourself, set"
        blocks.append(Line(f"{advice} LEAN_GITHASH={commit}"))
    for folder in dict.fromkeys(checkout.folder.parent for checkout in workspace.checkouts):
        rows: list[list[Words]] = [
            [
                c.name,
                c.version.replace(c.commit, c.commit[:12]),
                Span("as pinned", "green")
                if c.as_pinned
                else Span(f"pinned: {c.pin[:12]}", "yellow"),
            ]
            for c in workspace.checkouts
            if c.folder.parent == folder
        ]
        blocks += [Line(f"Packages in {folder}"), Table(["package", "commit", "pin"], rows)]
    blocks += [Line(f"{p.name}, by path, in {p.folder}") for p in workspace.local_packages[1:]]
    shared.finish(Output({}, blocks), Format.TABLE, found.root)
