"""All that the site shows, with the cross-references between its parts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from markupsafe import Markup

from harness import files, names
from harness.frozen import Frozen
from harness.lock.file import assumed_by_lock
from harness.missions.record import IndexEntry
from harness.missions.status import module_statuses, why_no_modules
from harness.project.root import Project
from harness.report.contents import Chapter, Entry, Name, gather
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
    part: Literal["mission", "chapter", "module"]
    """What the project is divided into. With modules there are no `chapters`."""
    introduction: Readme
    chapters: Sequence[Chapter]
    sources: Mapping[str, Source]
    """By the file's path from the project's root."""
    blueprint_texts: Mapping[str, Markup]
    """The words of each statement of a blueprint, by its label."""
    caveat: str | None
    """Why a project with no missions has no results, if it has none."""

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
        """For each item, the items that are planned to use it, and do not in Lean."""
        return self._users(lambda entry: entry.only_planned)

    @cached_property
    def items_of(self) -> dict[Name, list[Entry]]:
        """For each declaration, the items that it states."""
        found = defaultdict(list)
        for entry in self.entries.values():
            for statement in entry.statements:
                found[statement.module, statement.name].append(entry)
        return dict(found)

    @cached_property
    def declarations(self) -> list[IndexEntry]:
        return [declared for source in self.sources.values() for declared in source.declarations]

    @cached_property
    def places(self) -> dict[Name, tuple[str, int | None]]:
        """The file and the line of each declaration, and of each field that a statement names."""
        stated = [statement for entry in self.entries.values() for statement in entry.statements]
        stated += [d for chapter in self.chapters for d in chapter.definitions.values()]
        found = {
            (named.module, named.name): (named.file, named.line)
            for statement in stated
            for named in statement.mentions
            if named.file and named.file in self.sources
        }
        for file, source in self.sources.items():
            found |= {(source.module, d.name): (file, d.line) for d in source.declarations}
        return found

    @cached_property
    def by_full_name(self) -> dict[str, Name]:
        """The declarations that have no namesake."""
        short = by_short_name(self.places)
        return {name: short[name] for _, name in self.places if name in short}

    @cached_property
    def _file_of(self) -> dict[str, str]:
        return {source.module: file for file, source in self.sources.items()}

    def file_of(self, module: str) -> str | None:
        """The published file of a module."""
        return self._file_of.get(names.respelt(module))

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


def _blueprint_texts(project: Project) -> dict[str, Markup]:
    if not project.blueprint:
        return {}
    from harness.report.blueprint import statement_texts

    return statement_texts(project.root, project.blueprint)


def gather_site(project: Project, check: bool) -> Site:
    """Read the records, the READMEs and the sources. `check` also runs the numeric check."""
    assumed = assumed_by_lock(project)
    modules = module_statuses(project, assumed)
    reason = None if project.missions or modules else why_no_modules(project)
    folders = [mission.folder for mission in project.missions if not mission.blueprint]
    return Site(
        name=_project_name(project),
        part="mission" if folders else "chapter" if project.missions else "module",
        introduction=introduction(project, folders),
        chapters=gather(project, assumed, check),
        sources=published(project, modules),
        blueprint_texts=_blueprint_texts(project),
        caveat=reason and f"There are no results: {reason}. Run `harness build` first.",
    )
