"""Asks Lean for statements as terms. `harness/lean/Terms.lean` does the work."""

import contextlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from harness import files, names, progress
from harness.check.auto_bound import SourceText
from harness.project.root import Project
from harness.system import tools
from harness.system.layout import Module
from harness.system.workspace import ToolError, Workspace, ask_in_groups

Part = TypeVar("Part")
Reply = TypeVar("Reply")
Export = dict[str, Any]
Wanted = tuple[str, str | None]
"""The name of a declaration, and its module if that is known."""
StandIns = Mapping[Path, Sequence[Module]]
"""Folders with modules that were compiled without their proofs, because they do not build."""
PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True)
class SourceFile:
    """A file for Lean to elaborate. It is loose if no library has it as a module."""

    path: Path
    module: Module | None = None

    def as_request(self) -> dict[str, str]:
        return {"path": str(self.path), "module": self.module.quoted if self.module else "_file"}

    def shown(self, project: Project) -> str:
        """Its path from the project's root, if it lies below that."""
        is_inside = self.path.is_relative_to(project.root)
        return project.relative(self.path) if is_inside else str(self.path)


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
    from harness.numeric.engine import lean_constants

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


def _exports(workspace: Workspace, stand_ins: StandIns | None, **fields: object) -> list[Export]:
    lists = dict.fromkeys(("modules", "files", "names", "scan"), ())
    request = {**lists, "signatures": False, "known": known_constants(), **fields}
    return list(json.loads(workspace.run_tool("Terms", request, stand_ins)))


def ask(workspace: Workspace, stand_ins: StandIns | None = None, **fields: object) -> Export:
    """One export, as the exporter wrote it.

    The fields are those of `Request` in the Lean source, and any may be left out. `file` is short
    for `files` with one loose file.
    """
    if file := fields.pop("file", None):
        fields["files"] = [SourceFile(Path(str(file))).as_request()]
    return _exports(workspace, stand_ins, **fields)[0]


def _complete(workspace: Workspace, export: Export, source: SourceFile | None = None) -> Export:
    """Add to each statement its file, and the warnings that need that file's text."""
    texts = cache(SourceText.read)
    for entry in export["statements"]:
        about = entry["about"]
        implicit, last_line = about.pop("implicit"), about.pop("last_line")
        if source:
            about["module"] = source.module.name if source.module else None
            about["file"] = source.shown(workspace.project)
        else:
            about["file"] = workspace.local_files.get(about["module"])
        if about["file"] and about["line"] and implicit:
            text = texts(workspace.project.root / about["file"])
            found = text.auto_bound(implicit, about["line"], last_line)
            about["warnings"] = [*(warning.model_dump() for warning in found), *about["warnings"]]
    return export


def export_files(
    workspace: Workspace, sources: Sequence[SourceFile], stand_ins: StandIns
) -> list[Export]:
    """An export for each file, from one Lean process. Their imports must be built."""
    exports = _exports(workspace, stand_ins, files=[source.as_request() for source in sources])
    return [_complete(workspace, *pair) for pair in zip(exports, sources, strict=True)]


def export_modules(
    workspace: Workspace,
    modules: Sequence[str],
    wanted: Sequence[Wanted] | None = None,
    stand_ins: StandIns | None = None,
    on_failure: Callable[[str, ToolError], None] | None = None,
) -> list[Export]:
    """All the statements of some built modules, or else the wanted ones among all they import.

    There is one export, unless some of the modules cannot be imported together. A module on
    which Lean fails even alone is an error, or is passed to `on_failure` and left out.
    """

    def export(group: Sequence[str]) -> Export:
        imported = [_for_lean(module) for module in group]
        if wanted is None:
            return ask(workspace, stand_ins, modules=imported, scan=imported)
        here = [(n, m and _for_lean(m)) for n, m in wanted if m is None or m in group]
        return ask(workspace, stand_ins, modules=imported, names=here)

    replies = ask_in_groups(modules, sparing(export, on_failure) if on_failure else export)
    return [_complete(workspace, reply) for reply in replies if reply]


def sparing(
    ask: Callable[[Sequence[Part]], Reply], on_failure: Callable[[Part, ToolError], None]
) -> Callable[[Sequence[Part]], Reply | None]:
    """For `ask_in_groups`: a part on which Lean fails even alone has no reply, and is reported."""

    def ask_or_report(group: Sequence[Part]) -> Reply | None:
        try:
            return ask(group)
        except ToolError as error:
            if len(group) > 1:
                raise
            on_failure(group[0], error)
            return None

    return ask_or_report


def _for_lean(module: str) -> str:
    return names.quoted(names.parts_of(module))


def terms_for_record(
    workspace: Workspace,
    mission: str,
    declarations: Sequence[tuple[Sequence[str], str]],
    content: object,
) -> dict[str, Any]:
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
    wanted = list(dict.fromkeys((name, names.module_name(parts)) for parts, name in declarations))
    modules = sorted({module for _, module in wanted})
    exports = export_modules(workspace, modules, wanted) if modules else []
    terms = {
        "exporter": exporter_identity(),
        "exports": [{key: e[key] for key in ("statements", "definitions")} for e in exports],
    }
    files.write_text(path, f"{key}\n{json.dumps(terms)}")
    return terms
