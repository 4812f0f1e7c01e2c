"""Fills the templates: the overview, a page for each mission, and one for each Lean file."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from harness import files, names, progress
from harness.audit.states import STANDARD_AXIOMS
from harness.frozen import Frozen
from harness.project.root import Project
from harness.render.states import LOOKS
from harness.report import links
from harness.report.contents import Chapter, Entry, tallies
from harness.report.diagram import diagram
from harness.report.highlight import lean_lines
from harness.report.plots import plots
from harness.report.prose import prose
from harness.report.sources import published


class Named(Frozen):
    """As much of lake-manifest.json as names the project."""

    name: str = ""


@dataclass(frozen=True)
class Page:
    """What a template needs in order to link from `place` to the rest of the site."""

    place: str
    project: str
    entries: Mapping[str, Entry]
    sources: Set[str]

    def to(self, page: str, anchor: str = "") -> str:
        return links.address(self.place, page, anchor)

    def to_mission(self, mission: str) -> str:
        return self.to(links.mission_page(mission))

    def to_item(self, entry: Entry) -> str:
        return self.to(links.mission_page(entry.mission), f"item-{entry.item.id}")

    def to_source(self, file: str, line: object = None) -> str:
        return self.to(links.source_page(file), f"L{line}" if line else "")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(
        prose=prose, lean_lines=lean_lines, tallies=tallies, counted=names.count
    )
    templates.globals["signs"] = {state: sign for state, (sign, _) in LOOKS.items()}
    templates.globals["standard_axioms"] = STANDARD_AXIOMS
    return templates


def _project_name(project: Project) -> str:
    """The package's name, since each clone's folder may have another."""
    path = project.root / "lake-manifest.json"
    name = files.parse(Named, files.read_text(path), path).name if path.is_file() else ""
    return name.strip("«»") or project.root.name


def _contexts(
    project: Project, chapters: Sequence[Chapter], entries: Mapping[str, Entry], sources: Set[str]
) -> Iterator[tuple[str, str, dict[str, object]]]:
    """For each file of the site: its place, its template, and what fills that."""
    yield "style.css", "style.css", {}
    yield "index.html", "overview.html", {"chapters": chapters}
    for done, chapter in enumerate(chapters):
        progress.step(f"Drawing {chapter.status.id}", done, len(chapters))
        has_graph = chapter.entries and chapter.status.evidence != "stale"
        drawn = {"graph": has_graph and diagram(chapter, entries), "plots": plots(chapter)}
        yield links.mission_page(chapter.status.id), "mission.html", {"chapter": chapter, **drawn}
    for done, file in enumerate(sorted(sources)):
        progress.step(f"Colouring {file}", done, len(sources))
        code = files.read_text(project.root / file)
        yield links.source_page(file), "source.html", {"file": file, "code": code}


def pages(project: Project, chapters: Sequence[Chapter]) -> dict[str, str]:
    """The text of each file of the site, by its place."""
    entries = {entry.key: entry for chapter in chapters for entry in chapter.entries}
    name, sources = _project_name(project), published(project, chapters)
    return {
        place: _templates()
        .get_template(template)
        .render(context, page=Page(place, name, entries, sources))
        for place, template, context in _contexts(project, chapters, entries, sources)
    }
