"""Asks Lean for statements as terms. `harness/lean/Terms.lean` does the work."""

import contextlib
import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from harness import files, progress
from harness.names import quoted
from harness.system import tools
from harness.system.workspace import Workspace

Export = dict[str, Any]
PACKAGE = Path(__file__).parent.parent


@cache
def evaluator_identity() -> str:
    """A digest of the evaluator's source."""
    sources = [PACKAGE / "model.py", *sorted((PACKAGE / "numeric").rglob("*.py"))]
    return files.digest([files.file_digest(path) for path in sources])


@cache
def known_constants() -> Any:
    """The Lean constants that the evaluator gives a meaning, as the exporter wants them.

    Loading the evaluator is slow, so the list is kept in the user's cache.
    """
    path = files.cache_folder() / "constants" / f"{evaluator_identity()}.json"
    with contextlib.suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    import harness.numeric.meanings  # noqa: F401
    from harness.numeric.core.table import lean_constants

    text = json.dumps(lean_constants())
    with contextlib.suppress(OSError):
        files.write_text(path, text)
    return json.loads(text)


@cache
def exporter_identity() -> str:
    """Changes with the exporter's source, and with the constants that have meanings.

    It needs no Lean, and is the same on every machine.
    """
    return files.digest([tools.source_digests("Terms"), known_constants()])[:16]


def are_current(terms: Mapping[str, Any]) -> bool:
    """Whether this exporter wrote a record's terms. Those of another may mean something else."""
    return terms.get("exporter") == exporter_identity()


def ask(workspace: Workspace, **fields: object) -> Export:
    """The fields are those of `Request` in the Lean source; any may be left out."""
    lists = dict.fromkeys(("modules", "names", "scan", "search"), ())
    request = {**lists, "signatures": False, "known": known_constants(), **fields}
    reply: Export = json.loads(workspace.run_tool("Terms", request))
    return reply


def terms_for_record(
    workspace: Workspace,
    mission: str,
    declarations: Sequence[tuple[Sequence[str], str]],
    content: object,
) -> Export:
    """The terms of a mission's declarations, each given by its module's parts and its name.

    The modules must be built. Exporting imports them, so the terms are kept until `content`
    changes: any JSON value that stands for those compiled modules and all that they import.
    """
    key = files.digest([exporter_identity(), workspace.toolchain.banner, declarations, content])
    path = workspace.project.state / "terms" / mission
    with contextlib.suppress(OSError, ValueError):
        stored_key, _, text = path.read_text(encoding="utf-8").partition("\n")
        if stored_key == key:
            return dict(json.loads(text))
    progress.step(f"Exporting the statements of {mission}")
    modules = sorted({quoted(parts) for parts, _ in declarations})
    reply = ask(workspace, modules=modules, names=list(dict.fromkeys(n for _, n in declarations)))
    terms = {
        "exporter": exporter_identity(),
        "statements": reply["statements"],
        "definitions": reply["definitions"],
    }
    files.write_text(path, f"{key}\n{json.dumps(terms)}")
    return terms
