"""What a template needs in order to link from its page to the rest of the site."""

import posixpath
import re
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from harness.audit.results import PrintedStatement
from harness.report import links
from harness.report.contents import Chapter, Entry, Name
from harness.report.highlight import coloured, name_links
from harness.report.prose import Setting, prose, render
from harness.report.readme import Readme
from harness.report.site import Site, by_short_name

SHORTEST_LINKED_NAME = 3
"""In prose, a shorter word between backticks is a variable, whatever else has its name."""
BINDER = re.compile(
    r"[({\[⦃]([\w' ]+) : "  # As in `(x y : ℝ)`.
    r"|(?:[∀∃∑∏⨆⨅⋃⋂∫]\S*|\bfun|\blet|\bhave) ([\w' ]+)"  # As in `∑ i` and `fun x y`.
)


@dataclass(frozen=True)
class Page:
    place: str
    site: Site
    chapter: Chapter | None = None
    """The mission whose vocabulary the prose speaks."""

    def about(self, chapter: Chapter) -> "Page":
        """The same page, where it shows the prose of one mission."""
        return replace(self, chapter=chapter)

    def to(self, page: str, anchor: str = "") -> str:
        return links.address(self.place, page, anchor)

    def to_mission(self, mission: str, anchor: str = "") -> str:
        return self.to(links.mission_page(mission), anchor)

    def to_item(self, entry: Entry) -> str:
        return self.to_mission(entry.mission, f"item-{entry.item.id}")

    def to_source(self, file: str, line: object = None) -> str:
        return self.to(links.source_page(file), f"L{line}" if line else "")

    def to_module(self, module: str) -> str | None:
        file = self.site.file_of(module)
        return self.to_source(file) if file else None

    def to_declaration(self, module: str, name: str) -> str | None:
        """Its definition on the mission's page, or else its item, or else its source line."""
        if self.chapter and (module, name) in self.chapter.definitions:
            return self.to_mission(self.chapter.status.id, f"def-{module}-{name}")
        if items := self.site.items_of.get((module, name)):
            return self.to_item(items[0])
        place = self.site.places.get((module, name))
        return self.to_source(*place) if place else None

    @cached_property
    def _vocabulary(self) -> dict[str, Name]:
        """What the mission's statements reach, and then what its files declare."""
        if not self.chapter:
            return {}
        own = (self.site.sources[file] for file in self.chapter.files if file in self.site.sources)
        in_files = by_short_name((s.module, d.name) for s in own for d in s.declarations)
        return in_files | by_short_name(self.chapter.definitions)

    def _to_name_in_prose(self, written: str) -> str | None:
        meant = self._vocabulary.get(written) or self.site.by_full_name.get(written)
        if meant and len(written) >= SHORTEST_LINKED_NAME:
            return self.to_declaration(*meant)
        return self.to_module(written) if "." in written else None

    def _to_path(self, path: str) -> str | None:
        """The page of a Lean file, or of the mission whose folder or README this is."""
        if path in self.site.sources:
            return self.to_source(path)
        for chapter in self.site.chapters:
            folder = chapter.readme.folder
            if folder and path in (folder, posixpath.join(folder, "README.md")):
                return self.to_mission(chapter.status.id)
        return None

    def prose(self, docstring: str) -> Markup:
        """A docstring, in which the project's names are links."""
        return prose(docstring, Setting(self._to_name_in_prose))

    def readme(self, readme: Readme, foot: bool = False) -> Markup:
        """The top of a README, or its foot."""

        def to_path(written: str) -> str | None:
            path = posixpath.normpath(posixpath.join("/", readme.folder, written))
            return self._to_path(path.lstrip("/")) if written else None

        setting = Setting(self._to_name_in_prose, to_path, top_heading=2)
        return render(readme.foot if foot else readme.top, setting)

    def statement(self, statement: PrintedStatement) -> list[Markup]:
        """The lines of a printed declaration, in which the project's definitions are links."""
        text = statement.text or statement.name
        own = statement.module, statement.name
        meanings = by_short_name([own, *((m.module, m.name) for m in statement.mentions)])
        variables = {name for found in BINDER.findall(text) for name in " ".join(found).split()}

        def address(written: str) -> str | None:
            meant = None if written.partition(".")[0] in variables else meanings.get(written)
            return self.to_declaration(*meant) if meant and meant != own else None

        return coloured(text, name_links(text, address)).split("\n")
