"""The project's declarations, for the index and for the links to them."""

from collections.abc import Sequence

from harness.audit.results import PrintedStatement
from harness.project.root import Project
from harness.report.contents import Chapter

Declared = PrintedStatement


def declarations_of(project: Project, chapters: Sequence[Chapter]) -> list[Declared]:
    stated = [s for chapter in chapters for entry in chapter.entries for s in entry.statements]
    defined = [d for chapter in chapters for d in chapter.definitions.values()]
    return list({(d.module, d.name): d for d in [*defined, *stated]}.values())
