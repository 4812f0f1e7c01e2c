"""What is to be checked, and how."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path

from harness.check.results import Evidence
from harness.check.statements import ExportedStatement
from harness.project.mission import BlueprintItem, Item, Mission


@dataclass(frozen=True)
class Options:
    """The choices on the command line that results depend on."""

    seed: int = 0
    at: tuple[str, ...] = ()
    mutate: bool = False


@dataclass(frozen=True)
class MissionTerms:
    """A mission with its statements, each under the name that `mission.toml` gives it."""

    mission: Mission
    evidence: Evidence
    statements: Mapping[str, ExportedStatement]

    @property
    def model_file(self) -> Path:
        return self.mission.folder / "model.py"


@dataclass(frozen=True, eq=False)
class Row:
    """One result to come."""

    name: str
    statement: ExportedStatement | None
    """None if an item names a declaration that Lean could not read."""
    item: Item | None = None

    @property
    def is_erratum(self) -> bool:
        return self.item is not None and self.item.kind == "erratum"


@dataclass(frozen=True, eq=False)
class Section:
    """Rows that are shown together: those of a mission, a module or a file."""

    title: str
    rows: Sequence[Row]
    terms: MissionTerms | None = None
    wants_plots: bool = False


def _claims(item: Item, statements: Mapping[str, ExportedStatement]) -> Sequence[str]:
    """An erratum's false claim, and not its disproof; any other item's theorems.

    A definition in a blueprint is never a claim.
    """
    definitions = [n for n in item.declarations if n in statements and not statements[n].is_theorem]
    theorems = [name for name in item.declarations if name not in definitions]
    if isinstance(item, BlueprintItem):
        return [name for name in theorems if name in statements or not item.is_definition]
    return (definitions if item.kind == "erratum" else theorems) or item.declarations


def mission_section(terms: MissionTerms, wanted: Set[str] | None = None) -> Section:
    """The wanted declarations of a mission. By default all of them, and the model's plots."""
    rows = [
        Row(name, terms.statements.get(name), item)
        for item in terms.mission.items
        for name in _claims(item, terms.statements)
        if wanted is None or name in wanted
    ]
    return Section(terms.mission.id, rows, terms, wants_plots=wanted is None)


def source_sections(statements: Sequence[ExportedStatement]) -> list[Section]:
    """A section for each module or file, with a statement that was selected twice only once."""
    rows: dict[str, dict[str, Row]] = {}
    for statement in statements:
        title = statement.about.module or statement.about.file or ""
        rows.setdefault(title, {}).setdefault(statement.name, Row(statement.name, statement))
    return [Section(title, list(found.values())) for title, found in rows.items()]
