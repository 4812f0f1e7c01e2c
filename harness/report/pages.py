"""Fills the templates: the overview, the index, and a page for each mission and each Lean file."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib import resources
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from harness import names, progress
from harness.audit.states import RANK, STANDARD_AXIOMS
from harness.report import links
from harness.report.diagram import diagrams
from harness.report.drawings import Drawings
from harness.report.highlight import coloured, import_links
from harness.report.looks import declaration_tally, look, tallies
from harness.report.page import Page
from harness.report.plots import plots
from harness.report.site import Site
from harness.report.sources import Source

Context = dict[str, object]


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
        tallies=tallies, declaration_tally=declaration_tally, counted=names.count
    )
    templates.globals.update(look=look, states=list(RANK), standard_axioms=STANDARD_AXIOMS)
    return templates


def _search_script() -> Context:
    """The site's one script, and the hash by which its page allows it and no other."""
    script = (resources.files(__package__) / "templates/search.js").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"script": Markup(script), "script_hash": digest}


def _source_context(page: Page, source: Source, drawings: Drawings) -> Context:
    declared_at = defaultdict(list)
    for declared in source.declarations:
        declared_at[declared.line or 1].append(declared)
    html = drawings.get(coloured, source.code, import_links(source.code, page.to_module))
    return {"source": source, "lines": html.split("\n"), "declared_at": dict(declared_at)}


def _contexts(site: Site, cache_folder: Path) -> Iterator[tuple[Page, str, Context]]:
    """For each file of the site: its place, its template, and what fills that."""
    kept_plots = Drawings(cache_folder / "plots", "matplotlib")
    kept_sources = Drawings(cache_folder / "sources", "pygments")
    yield Page("style.css", site), "style.css", {}
    yield Page("index.html", site), "overview.html", {}
    yield Page("files.html", site), "files.html", {}
    yield Page("declarations.html", site), "declarations.html", _search_script()
    for done, chapter in enumerate(site.chapters):
        progress.step(f"Drawing {chapter.status.id}", done, len(site.chapters))
        graphs = diagrams(chapter, site.entries) if chapter.has_graph else []
        context = {"chapter": chapter, "graphs": graphs, "plots": list(plots(chapter, kept_plots))}
        yield Page(links.mission_page(chapter.status.id), site, chapter), "mission.html", context
    for done, source in enumerate(site.sources.values()):
        progress.step(f"Colouring {source.file}", done, len(site.sources))
        page = Page(links.source_page(source.file), site)
        yield page, "source.html", _source_context(page, source, kept_sources)
    kept_plots.forget_unused()
    kept_sources.forget_unused()


def pages(site: Site, cache_folder: Path) -> dict[str, str]:
    """The text of each file of the site, by its place. Slow drawings are kept in `cache_folder`."""
    return {
        page.place: _templates().get_template(template).render(context, page=page, site=site)
        for page, template, context in _contexts(site, cache_folder)
    }
