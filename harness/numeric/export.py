"""Asks Lean for statements as terms. `harness/lean/Terms.lean` does the work."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import harness.numeric.meanings  # noqa: F401
from harness.numeric.core.table import lean_constants
from harness.system.workspace import Workspace

Export = dict[str, Any]


def ask(workspace: Workspace, **fields: object) -> Export:
    defaults: dict[str, object] = {
        "modules": [],
        "file": None,
        "names": [],
        "scan": [],
        "signatures": False,
    }
    reply: Export = json.loads(
        workspace.run_tool("Terms", {**defaults, "known": lean_constants(), **fields})
    )
    return reply


def _quoted(modules: Sequence[str]) -> list[str]:
    return [".".join(f"«{part}»" for part in module.split(".")) for module in modules]


def export_terms(workspace: Workspace, modules: list[str], names: list[str]) -> Export:
    """These declarations, and the definitions that they reach. Unknown names are left out."""
    reply = ask(workspace, modules=_quoted(modules), names=names)
    return {"statements": reply["statements"], "definitions": reply["definitions"]}


def export_modules(workspace: Workspace, modules: Sequence[str]) -> Export:
    """Every statement of these built modules."""
    return ask(workspace, modules=_quoted(modules), scan=_quoted(modules))


def export_file(workspace: Workspace, path: Path) -> Export:
    """Every statement of a file whose imports are built, and its `errors`. Proofs are skipped."""
    return ask(workspace, file=str(path.resolve()))
