"""Writes the files of a new mission."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness import files
from harness.errors import UsageError
from harness.project.mission import default_id
from harness.project.root import Project
from harness.system.layout import Package, Span, lean_files

NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-_ ][A-Za-z0-9]+)*")
MAX_NAME = 50
KEYWORDS = frozenset({"Prop", "Sort", "StateRefT", "Type"})
HEADER_COMMAND = re.compile(
    r"(?:module|prelude)(?![\w.'])|(?:public\s+)?(?:meta\s+)?import\s+(?:all\s+)?"
    r"(?:«[^»]*»|[\w.'!?])+"
)
BLANK = re.compile(r"(?:\s|--.*)*")
REST_OF_LINE = re.compile(r"[ \t]*(?:--[^\r\n]*)?(?=\r?\n|\Z)")

DEFS = """\
{header}/-! # {title}: definitions -/

{exposed}namespace {name}

/-- The sum $1 + 3 + \\dots + (2n - 1)$ of the first $n$ odd numbers. -/
def sumOdd : Nat → Nat
  | 0 => 0
  | n + 1 => sumOdd n + (2 * n + 1)

end {name}
"""
MAIN = """\
{header}{import_defs}

/-! # {title}: the goal -/

{exposed}namespace {name}

/-- The first $n$ odd numbers add up to $n^2$. -/
theorem sumOdd_eq (n : Nat) : sumOdd n = n * n := by
  induction n with
  | zero => rfl
  | succ n ih => simp only [sumOdd, ih, Nat.add_mul, Nat.mul_add]; omega

end {name}
"""
MISSION = """\
id = "{id}"
title = "{title}"
source = ""  # The paper or book, and the number of the result.

# One table for each item, in the order of the argument.
[[items]]
id = "goal"
kind = "goal"  # goal, milestone, extra or erratum
title = "The sum of the first odd numbers"
declarations = ["{name}.sumOdd_eq"]
"""


@dataclass(frozen=True)
class Scaffold:
    id: str
    created: list[Path]
    importer: Path | None
    """The library's root file, if it has one."""


def lean_name(typed: str) -> str:
    """`sqrt-lasso` and `SqrtLasso` both give `SqrtLasso`."""
    if not NAME.fullmatch(typed) or len(typed) > MAX_NAME:
        raise UsageError(
            f"{typed!r} cannot name a mission. Use up to {MAX_NAME} ASCII letters and digits, "
            "starting with a letter, as in SqrtLasso or sqrt-lasso."
        )
    name = "".join(word[0].upper() + word[1:] for word in re.split("[-_ ]", typed))
    if name in KEYWORDS:
        raise UsageError(f"{name} is a keyword of Lean. Choose another name.")
    return name


def _after_comments(text: str, at: int) -> int:
    """Where the next command starts. Block comments nest, and `/--` and `/-!` are commands."""
    while True:
        at = _end(BLANK, text, at)
        if not text.startswith("/-", at) or text.startswith(("/--", "/-!"), at):
            return at
        depth = 0
        for mark in re.compile(r"/-|-/|\Z").finditer(text, at):
            depth += 1 if mark[0] == "/-" else -1
            at = mark.end()
            if depth == 0:
                break


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _header(text: str) -> list[re.Match[str]]:
    """The `module` and `import` commands that open a Lean file."""
    found: list[re.Match[str]] = []
    at = 0
    while command := HEADER_COMMAND.match(text, _after_comments(text, at)):
        found.append(command)
        at = command.end()
    return found


def _is_module(file: Path) -> bool:
    return any(command[0] == "module" for command in _header(files.read_text(file)))


def with_import(text: str, line: str) -> str:
    """A Lean file with one more import after its others, and nothing else changed."""
    header, newline = _header(text), "\r\n" if "\r\n" in text else "\n"
    if any(command[0].split()[-1] == line.split()[-1] for command in header):
        return text
    if not header:
        return line + newline + text
    at = _end(REST_OF_LINE, text, header[-1].end())
    return text[:at] + newline + line + text[at:]


def _import(library: Span, name: str, file: str, is_module: bool) -> str:
    parts = (p if re.fullmatch(r"[A-Za-z_]\w*", p, re.ASCII) else f"«{p}»" for p in library.name)
    return f"{'public ' * is_module}import {'.'.join([*parts, name, file])}"


def _contents(library: Span, name: str, is_module: bool) -> dict[str, str]:
    values = {
        "name": name,
        "id": default_id(name),
        "title": re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", name),
        "header": "module\n\n" * is_module,
        "exposed": "@[expose] public section\n\n" * is_module,
        "import_defs": _import(library, name, "Defs", is_module),
    }
    templates = {"Defs.lean": DEFS, "Main.lean": MAIN, "mission.toml": MISSION}
    return {file: template.format(**values) for file, template in templates.items()}


def _library(package: Package) -> Span:
    for span in package.spans:
        if span.below:
            return span
    raise UsageError(f"{package.config} declares no library to hold a mission. Add a `lean_lib`.")


def _require_free(project: Project, folder: Path) -> None:
    """Names are compared without case, as macOS and Windows compare them."""
    taken = {folder.name.lower(), f"{folder.name.lower()}.lean"}
    for entry in folder.parent.glob("*"):
        if entry.name.lower() in taken:
            raise UsageError(f"{project.relative(entry)} exists already. Choose another name.")
    for mission in project.missions:
        if mission.id == default_id(folder.name):
            file = project.relative(mission.file)
            raise UsageError(f"{file} has the id {mission.id!r} already. Choose another name.")


def scaffold(project: Project, package: Package, name: str) -> Scaffold:
    """Add a mission to the package's first library, in the style of that library's files."""
    library = _library(package)
    folder = library.paths[-1] / name
    _require_free(project, folder)
    root = Path(f"{folder.parent}.lean")
    example = root if root.is_file() else min(lean_files(folder.parent), default=None)
    is_module = bool(example and _is_module(example))
    contents = _contents(library, name, is_module)
    folder.mkdir(parents=True)
    for file, text in contents.items():
        files.write_text(folder / file, text)
    if root.is_file():
        line = _import(library, name, "Main", is_module)
        files.write_text(root.resolve(), with_import(root.read_bytes().decode(), line))
    created = [folder / file for file in contents]
    return Scaffold(default_id(name), created, root if root.is_file() else None)
