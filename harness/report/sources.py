"""Which Lean files the site shows, and what is declared in each."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness import files, names
from harness.missions import store
from harness.missions.record import IndexEntry
from harness.missions.status import ModuleStatus, library_files
from harness.project.root import LAKEFILES, Project

MODULE_DOCSTRING = re.compile(r"^/-!(.*?)(?:-/|\Z)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Source:
    file: str
    """The path from the project's root."""
    module: str
    code: str
    status: ModuleStatus | None
    """None unless a result matches the file as it is now."""

    @cached_property
    def declarations(self) -> list[IndexEntry]:
        """From the top of the file down."""
        listed = self.status.declarations if self.status else ()
        return sorted(listed, key=lambda declared: declared.line or 0)

    @cached_property
    def doubtful(self) -> list[IndexEntry]:
        """The declarations with a gap, an assumption or an error."""
        return [d for d in self.declarations if d.state not in ("proved", "unverified")]

    @cached_property
    def notes(self) -> str:
        """The text of its `/-! … -/` comments."""
        return "\n\n".join(note.strip() for note in MODULE_DOCSTRING.findall(self.code))

    @property
    def title(self) -> str:
        """The heading with which its notes open, if they do."""
        first_line = self.notes.partition("\n")[0]
        return first_line.removeprefix("# ") if first_line.startswith("# ") else ""


def _known_files(project: Project) -> Iterator[str]:
    """The files of the missions and of the libraries. A record names those even when stale."""
    records = [store.last_build_file(project, None)]
    for mission in project.missions:
        yield from project.mission_files(mission)
    for mission in project.missions[:1]:
        records += [store.record_file(mission), store.last_build_file(project, mission)]
    for record in filter(None, map(store.read, records)):
        yield from library_files(project, record)


def _may_publish(project: Project, file: str) -> bool:
    """Only the project's own Lean is published, whatever a record or a symbolic link points at."""
    path = (project.root / file).resolve()
    is_plain = not Path(file).is_absolute() and ".." not in Path(file).parts
    is_own_lean = path.is_relative_to(project.root) and path.suffix == ".lean"
    is_source = path.name not in LAKEFILES and ".lake" not in Path(file).parts
    return is_plain and is_own_lean and is_source and path.is_file()


def _source_folders(modules: Sequence[ModuleStatus]) -> set[str]:
    """The folders from which the names of modules are counted: Lake's `srcDir`."""
    paths = ((module.file, "/".join(names.parts_of(module.name))) for module in modules)
    return {"", *(file.removesuffix(f"{path}.lean") for file, path in paths)}


def _module_name(file: str, source_folders: Set[str]) -> str:
    folder = max((folder for folder in source_folders if file.startswith(folder)), key=len)
    return names.module_name(file.removeprefix(folder).removesuffix(".lean").split("/"))


def published(project: Project, modules: Sequence[ModuleStatus]) -> dict[str, Source]:
    """Every Lean file of the project, by its path. A file outside its libraries is not one."""
    status_of, folders = {module.file: module for module in modules}, _source_folders(modules)
    found = {}
    for file in sorted({*_known_files(project), *status_of}):
        status = status_of.get(file)
        module = status.name if status else _module_name(file, folders)
        if _may_publish(project, file) and (status or not project.settings.excludes(module)):
            found[file] = Source(file, module, files.read_text(project.root / file), status)
    return found
