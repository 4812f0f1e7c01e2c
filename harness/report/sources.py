"""Which Lean files the site shows."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness import files, names
from harness.missions import store
from harness.project.root import LAKEFILES, Project
from harness.report.contents import Chapter
from harness.report.declarations import Declared

MODULE_DOCSTRING = re.compile(r"^/-!(.*?)(?:-/|\Z)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Source:
    file: str
    """The path from the project's root."""
    module: str
    code: str

    @cached_property
    def notes(self) -> str:
        """The text of its `/-! … -/` comments."""
        return "\n\n".join(note.strip() for note in MODULE_DOCSTRING.findall(self.code))

    @property
    def title(self) -> str:
        """The heading with which its notes open, if they do."""
        first_line = self.notes.partition("\n")[0]
        return first_line.removeprefix("# ") if first_line.startswith("# ") else ""


def _known_files(project: Project, chapters: Sequence[Chapter]) -> Iterator[str]:
    """The missions' files, and those that a build has read. A stray file is never published."""
    for mission in project.missions:
        yield from project.mission_files(mission)
        for path in (store.record_file(mission), store.last_build_file(project, mission)):
            if record := store.read(path):
                yield from (*record.covers.inputs, *record.rest.inputs)


def _may_publish(project: Project, file: str) -> bool:
    """Only the project's own Lean is published, whatever a record or a symbolic link points at."""
    path = (project.root / file).resolve()
    is_plain = not Path(file).is_absolute() and ".." not in Path(file).parts
    is_own_lean = path.is_relative_to(project.root) and path.suffix == ".lean"
    is_source = path.name not in LAKEFILES and ".lake" not in Path(file).parts
    return is_plain and is_own_lean and is_source and path.is_file()


def _source_folders(declarations: Sequence[Declared]) -> set[str]:
    """The folders from which the names of modules are counted: Lake's `srcDir`."""
    found = {""}
    for module, file in {(declared.module, declared.file or "") for declared in declarations}:
        path = f"{names.plain(module).replace('.', '/')}.lean"
        if file.endswith(f"/{path}"):
            found.add(file.removesuffix(path))
    return found


def _module(file: str, source_folders: Set[str]) -> str:
    folder = max((folder for folder in source_folders if file.startswith(folder)), key=len)
    return file.removeprefix(folder).removesuffix(".lean").replace("/", ".")


def published(
    project: Project, chapters: Sequence[Chapter], declarations: Sequence[Declared]
) -> dict[str, Source]:
    """Every Lean file of the project, by its path, as it is on disk now."""
    known = {*_known_files(project, chapters), *(d.file for d in declarations if d.file)}
    folders = _source_folders(declarations)
    return {
        file: Source(file, _module(file, folders), files.read_text(project.root / file))
        for file in sorted(known)
        if _may_publish(project, file)
    }
