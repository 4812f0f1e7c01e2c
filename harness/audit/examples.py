"""Finds the examples that contain a sorry.

An example leaves nothing in a compiled module, so Lean has to elaborate its file again. Only that
finds or counts a sorry. All else here chooses the files, and errs towards choosing too many.
"""

import json
import re
from collections.abc import Mapping, Sequence

from pydantic import RootModel

from harness import files, progress
from harness.audit.extract import Compiled, Declaration
from harness.errors import CannotRunError
from harness.frozen import Frozen
from harness.system import lake, tools
from harness.system.layout import Module
from harness.system.workspace import Workspace

SIGNS = {
    "example": re.compile(r"example\b"),
    "silence": re.compile(r"warn\W+sorry|#guard_msgs"),
}
MAKES_SYNTAX = re.compile(r"\b(macro|macro_rules|elab|elab_rules|command_elab)\b")
COMMENT_OR_SORRY = re.compile(r"/-.*?(?:-/|\Z)|--[^\n]*|\b(sorry|sorryAx|admit)\b", re.DOTALL)
WARNING_PLACE = re.compile(r"\.lean:(\d+):(\d+): ")

Position = tuple[int, int]
"""A line and a column."""


class Example(Frozen):
    module: str
    line: int
    heading: str


def _signs(text: str) -> set[str]:
    return {sign for sign, pattern in SIGNS.items() if pattern.search(text)}


def _signs_in_macros(read: Sequence[Compiled], texts: Mapping[str, str]) -> dict[str, set[str]]:
    """For each module, the signs in it or in its imports that a macro might write out."""
    found: dict[str, set[str]] = {}
    for module in read:
        if (text := texts.get(module.name)) is not None:
            inherited = {sign for name in module.imports for sign in found.get(name, ())}
            own = _signs(text)
            found[module.name] = inherited | own if own and MAKES_SYNTAX.search(text) else inherited
    return found


def _warned_at(module: Module) -> list[Position] | None:
    """Where Lean warned of a sorry, or None if Lake has no note of how the module compiled."""
    try:
        entries = json.loads(module.product("trace").read_bytes())["log"]
        warnings = [entry["message"] for entry in entries if entry["level"] == "warning"]
    except (OSError, KeyError, TypeError, ValueError):
        return None
    places = (WARNING_PLACE.search(warning) for warning in warnings if "sorry" in warning)
    found = [(int(place[1]), int(place[2])) if place else (0, 0) for place in places]
    # A compilation always logs its command, and a copy from a cache logs nothing.
    return found if entries else None


def _typed_at(text: str) -> list[Position]:
    """Where the word `sorry` or `admit` stands outside comments."""
    found, line, counted = [], 1, 0
    for word in COMMENT_OR_SORRY.finditer(text):
        if word[1]:
            line, counted = line + text.count("\n", counted, word.start()), word.start()
            found.append((line, word.start() - text.rfind("\n", 0, word.start()) - 1))
    return found


def _all_inside(places: Sequence[Position], declarations: Sequence[Declaration]) -> bool:
    spans: dict[int, list[tuple[Position, Position]]] = {}
    for d in declarations:
        if d.doubt and d.line and d.end_line:
            span = (d.line, d.doubt.columns[0]), (d.end_line, d.doubt.columns[1])
            for line in range(d.line, d.end_line + 1):
                spans.setdefault(line, []).append(span)
    return all(any(a <= place < b for a, b in spans.get(place[0], ())) for place in places)


def _may_hide_one(
    module: Module, text: str, in_macros: set[str], doubtful: Sequence[Declaration]
) -> bool:
    signs = _signs(text) | in_macros
    warnings = _warned_at(module)
    if "example" not in signs:
        return not _all_inside(warnings or (), doubtful)
    if warnings is None or "silence" in signs or module.package.silences:
        return True
    if warnings and "example" in in_macros:
        return True
    return not _all_inside([*warnings, *_typed_at(text)], doubtful)


def _lines_of_unfinished(workspace: Workspace, module: Module, compiled: Compiled) -> list[int]:
    def compute() -> str:
        progress.step(f"Looking again at the examples of {module.name}")
        answers = lake.ask_lake(workspace, "setup-file", str(module.file))
        if not answers:
            raise CannotRunError(f"Lake did not say how to set up {module.file}.")
        setup = answers[-1] | {"name": module.quoted}
        return workspace.run_tool("Examples", {"file": str(module.file), "setup": setup})

    tool = tools.identity("Examples", workspace.toolchain)
    key = [tool, compiled.key, files.file_digest(module.file)]
    path = workspace.project.state / "examples" / files.digest(module.name)
    return files.cached(path, RootModel[list[int]], lambda _: key, compute).root


def unfinished_examples(
    workspace: Workspace,
    read: Sequence[Compiled],
    audited: Mapping[str, Module],
    doubtful: Sequence[Declaration],
) -> list[Example]:
    """The examples with a sorry in the `audited` modules, of those that were `read`."""
    if not audited:
        return []
    known = workspace.untrusted_modules
    texts = {m.name: files.read_text(known[m.name].file) for m in read if m.name in known}
    in_macros = _signs_in_macros(read, texts)
    doubtful_in: dict[str, list[Declaration]] = {}
    for declaration in doubtful:
        doubtful_in.setdefault(declaration.module, []).append(declaration)
    found = []
    for compiled in read:
        name = compiled.name
        if name in audited and _may_hide_one(
            audited[name], texts[name], in_macros[name], doubtful_in.get(name, ())
        ):
            source = texts[name].split("\n")
            for line in _lines_of_unfinished(workspace, audited[name], compiled):
                heading = " ".join(source[line - 1].partition(":=")[0].split())
                found.append(Example(module=name, line=line, heading=heading))
    return sorted(found, key=lambda example: (example.module, example.line))
