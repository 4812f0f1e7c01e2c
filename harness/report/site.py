"""All that the site shows, with the cross-references between its parts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness import files, names
from harness.frozen import Frozen
from harness.project.root import Project
from harness.report.contents import Chapter, Entry, Name, gather
from harness.report.declarations import Declared, declarations_of
from harness.report.readme import Readme, introduction
from harness.report.sources import Source, published


class Named(Frozen):
    """As much of lake-manifest.json as names the project."""

    name: str = ""


def by_short_name(known: Iterable[Name]) -> dict[str, Name]:
    """Each way to write one of these names with fewer namespaces, unless two would share it."""
    meanings: dict[str, set[Name]] = defaultdict(set)
    in_full: dict[str, set[Name]] = defaultdict(set)
    for module, name in known:
        in_full[name].add((module, name))
        parts = name.split(".")
        for dropped in range(1, len(parts)):
            meanings[".".join(parts[dropped:])].add((module, name))
    return {short: min(found) for short, found in (meanings | in_full).items() if len(found) == 1}


@dataclass(frozen=True)
class Site:
    name: str
    introduction: Readme
    chapters: Sequence[Chapter]
    sources: Mapping[str, Source]
    """By the file's path from the project's root."""
    declarations: Sequence[Declared]

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The items of all missions, by mission/item."""
        return {entry.key: entry for chapter in self.chapters for entry in chapter.entries}

    def _users(self, premises: Callable[[Entry], Iterable[str]]) -> dict[str, list[str]]:
        users = defaultdict(list)
        for entry in self.entries.values():
            for premise in premises(entry):
                users[premise].append(entry.key)
        return dict(users)

    @cached_property
    def used_by(self) -> dict[str, list[str]]:
        """For each item, the items whose proofs use it."""
        return self._users(lambda entry: entry.item.uses)

    @cached_property
    def planned_for(self) -> dict[str, list[str]]:
        """For each item, the items that are planned to use it."""
        return self._users(lambda entry: entry.planned_uses)

    @cached_property
    def items_of(self) -> dict[Name, list[Entry]]:
        """For each declaration, the items that it states."""
        found = defaultdict(list)
        for entry in self.entries.values():
            for statement in entry.statements:
                found[statement.module, statement.name].append(entry)
        return dict(found)

    @cached_property
    def declared(self) -> dict[Name, Declared]:
        return {(d.module, d.name): d for d in self.declarations}

    @cached_property
    def declared_in(self) -> dict[str, list[Declared]]:
        """The declarations of each file, from the top down."""
        found = defaultdict(list)
        for declared in sorted(self.declarations, key=lambda d: (d.line or 0, d.name)):
            found[declared.file or ""].append(declared)
        return dict(found)

    @cached_property
    def by_full_name(self) -> dict[str, Name]:
        """The declarations that have no namesake."""
        short = by_short_name(self.declared)
        return {name: short[name] for _, name in self.declared if name in short}

    @cached_property
    def _file_of(self) -> dict[str, str]:
        return {source.module: file for file, source in self.sources.items()}

    def file_of(self, module: str) -> str | None:
        """The published file of a module."""
        return self._file_of.get(names.plain(module))

    @cached_property
    def folders(self) -> dict[str, list[Source]]:
        """The published files, by their folder."""
        found = defaultdict(list)
        for source in self.sources.values():
            found[str(Path(source.file).parent)].append(source)
        return dict(sorted(found.items()))


def _project_name(project: Project) -> str:
    """The package's name, since each clone's folder may have another."""
    path = project.root / "lake-manifest.json"
    name = files.parse(Named, files.read_text(path), path).name if path.is_file() else ""
    return names.plain(name) or project.root.name


def gather_site(project: Project, check: bool) -> Site:
    """Read the records, the READMEs and the sources. `check` also runs the numeric check."""
    chapters = gather(project, check)
    declarations = declarations_of(project, chapters)
    return Site(
        name=_project_name(project),
        introduction=introduction(project, [mission.folder for mission in project.missions]),
        chapters=chapters,
        sources=published(project, chapters, declarations),
        declarations=declarations,
    )
