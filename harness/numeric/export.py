"""Asks Lean for statements as terms. `harness/lean/Terms.lean` does the work."""

import json
from typing import Any

import harness.numeric.meanings  # noqa: F401
from harness.names import quoted
from harness.numeric.core.table import lean_constants
from harness.system.workspace import Workspace

Export = dict[str, Any]


def ask(workspace: Workspace, **fields: object) -> Export:
    """The fields are those of `Request` in the Lean source; any may be left out."""
    lists = dict.fromkeys(("modules", "names", "scan", "search"), ())
    request = {**lists, "signatures": False, "known": lean_constants(), **fields}
    reply: Export = json.loads(workspace.run_tool("Terms", request))
    return reply


def export_terms(workspace: Workspace, modules: list[str], names: list[str]) -> Export:
    """These declarations, and the definitions that they reach. Unknown names are left out."""
    reply = ask(workspace, modules=[quoted(module.split(".")) for module in modules], names=names)
    return {"statements": reply["statements"], "definitions": reply["definitions"]}
