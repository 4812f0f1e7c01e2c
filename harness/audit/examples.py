"""Finds the examples that contain a sorry. They leave nothing in a compiled module."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence, Set

from pydantic import RootModel

from harness import files, progress
from harness.audit.extract import Compiled, Extract
from harness.frozen import Frozen
from harness.system import lake, tools
from harness.system.lake_log import Message
from harness.system.layout import Module
from harness.system.workspace import Workspace

# These only choose which files Lean elaborates again. They decide nothing about a sorry.
SIGNS = {
    "example": re.compile(r"\bexample\b"),
    "silence": re.compile(r"warn\.sorry|#guard_msgs"),
}
MAKES_SYNTAX = re.compile(r"\b(macro|macro_rules|elab|elab_rules|command_elab)\b")


class Example(Frozen):
    module: str
    line: int
    heading: str

    @property
    def label(self) -> str:
        return f"{self.heading} (in {self.module})"


def _suspects(workspace: Workspace, extract: Extract, texts: dict[str, str]) -> set[str]:
    """The modules in which an example may have been silenced, perhaps by an imported macro."""
    passed_on: dict[str, set[str]] = {}
    found = set()
    for module in extract.modules:
        if (text := texts.get(module.name)) is None:
            continue
        inherited = {sign for name in module.imports for sign in passed_on.get(name, ())}
        own = {sign for sign, pattern in SIGNS.items() if pattern.search(text)}
        passed_on[module.name] = inherited | own if own and MAKES_SYNTAX.search(text) else inherited
        if workspace.local_modules[module.name].package.silences:
            own.add("silence")
        if inherited | own == SIGNS.keys():
            found.add(module.name)
    return found


def _second_look(workspace: Workspace, module: Module, compiled: Compiled) -> list[int]:
    def compute() -> str:
        progress.step(f"Looking again at the examples of {module.name}")
        done, _ = lake.lake(workspace, "setup-file", str(module.file))
        lines = done.require(f"Lake could not set up {module.file}.").splitlines()
        setup = json.loads(next(line for line in reversed(lines) if line.startswith("{")))
        return workspace.run_tool("Examples", {"file": str(module.file), "setup": setup})

    tool = tools.identity("Examples", workspace.toolchain)
    key = [tool, compiled.key, files.file_digest(module.file)]
    path = workspace.project.state / "examples" / files.digest(module.name)
    return files.cached(path, RootModel[list[int]], lambda _: key, compute).root


def _places(warnings: Sequence[Message]) -> dict[str, set[tuple[int, int]]]:
    """Where Lean warned of a sorry, in each module."""
    places = defaultdict(set)
    for warning in warnings:
        places[warning.job].add((warning.line or 0, warning.column or 0))
    return places


def unfinished_examples(
    workspace: Workspace, extract: Extract, warnings: Sequence[Message], within: Set[str]
) -> list[Example]:
    """Lean's warnings say where they are, unless one was silenced or cannot be accounted for."""
    compiled = {m.name: m for m in extract.modules if m.name in workspace.local_modules}
    texts = {name: files.read_text(workspace.local_modules[name].file) for name in compiled}
    suspects = _suspects(workspace, extract, texts)
    warned = _places(warnings)
    declared: dict[str, set[int]] = defaultdict(set)
    for d in extract.declarations:
        if d.module in warned and d.line and d.end_line:
            declared[d.module].update(range(d.line, d.end_line + 1))
    found = []
    audited = compiled.keys() & workspace.own_modules.keys() & within
    for name in sorted((suspects | warned.keys()) & audited):
        source = texts[name].split("\n")
        places = sorted(place for place in warned[name] if place[0] <= len(source))
        lines = [row for row, column in places if source[row - 1].startswith("example", column)]
        if name in suspects or {row for row, _ in places} - declared[name] - set(lines):
            lines = _second_look(workspace, workspace.own_modules[name], compiled[name])
        for line in lines:
            heading = " ".join(source[line - 1].partition(":=")[0].split())
            found.append(Example(module=name, line=line, heading=heading))
    return found
