"""Which Lean files the site shows."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.project.root import Project
from harness.report.contents import Chapter


def _mentioned(chapter: Chapter) -> Iterator[str | None]:
    yield from chapter.files
    yield from (definition.file for definition in chapter.definitions.values())
    for entry in chapter.entries:
        yield from (statement.file for statement in entry.statements)
        yield from (place.rpartition(":")[0] for place in entry.item.sorries)


def _may_publish(project: Project, file: str) -> bool:
    """Only the project's own Lean is published, whatever a record or a symbolic link points at."""
    path = (project.root / file).resolve()
    is_plain = not Path(file).is_absolute() and ".." not in Path(file).parts
    is_own_lean = path.is_relative_to(project.root) and path.suffix == ".lean"
    return is_plain and is_own_lean and path.is_file()


def published(project: Project, chapters: Sequence[Chapter]) -> set[str]:
    mentioned = {file for chapter in chapters for file in _mentioned(chapter) if file}
    return {file for file in mentioned if _may_publish(project, file)}
