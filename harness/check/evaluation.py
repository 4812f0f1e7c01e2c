"""The one place that calls the evaluator. It is imported only when a result is not in the cache."""

import os
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness import names
from harness.check.model_inputs import watching
from harness.check.results import Mismatches, ModelOutline
from harness.check.selection import Options, Row, Section
from harness.check.statements import ExportedStatement
from harness.errors import UsageError
from harness.numeric import engine
from harness.numeric.results import Result, Series


def parsed_by_name(statements: Mapping[str, ExportedStatement]) -> dict[str, engine.Statement]:
    """The statements as the evaluator holds them. Those of one export share compiled code."""
    by_export: dict[int, dict[str, Any]] = {}
    for name, statement in statements.items():
        empty = {"statements": [], "definitions": statement.definitions}
        export = by_export.setdefault(id(statement.definitions), empty)
        export["statements"].append({**statement.entry, "name": name})
    return {s.name: s for export in by_export.values() for s in engine.statements_of(export)}


def parsed(statement: ExportedStatement) -> engine.Statement:
    """One statement as the evaluator holds it."""
    return parsed_by_name({statement.name: statement})[statement.name]


def validate_point(at: Sequence[str]) -> None:
    """Refuse an `--at` that cannot be read."""
    engine.parse_point(at)


def at_point(sections: Sequence[Section], at: Sequence[str]) -> list[Section]:
    """The sections with only the statements that have every variable of `--at`."""
    wanted = engine.parse_point(at).keys()
    variables = {
        row: parsed(row.statement).variables
        for section in sections
        for row in section.rows
        if row.statement
    }
    fitting = {row for row, own in variables.items() if wanted <= own}
    if not fitting:
        known = names.some(sorted(set().union(*variables.values())), 12) or "none"
        raise UsageError(
            f"No statement has {' and '.join(wanted)} among its variables, which are: {known}."
        )
    return [
        replace(section, rows=[row for row in section.rows if row in fitting], wants_plots=False)
        for section in sections
    ]


class Evaluation:
    """The evaluator, set up for one section. A mission's model is loaded here, before any fork."""

    def __init__(self, section: Section, options: Options) -> None:
        self.settings = engine.Settings(
            seed=options.seed,
            at=engine.parse_point(options.at),
            mutate=options.mutate,
            raise_internal_errors=bool(os.environ.get("HARNESS_DEBUG")),
        )
        self.inputs: set[Path] = set()
        """The files that the model has read so far in this process."""
        own = {row.name: row.statement for row in section.rows if row.statement}
        self.statements = parsed_by_name(section.terms.statements if section.terms else own)
        self.model: engine.Model | None = None
        if terms := section.terms:
            targets = {item.id: item.declarations for item in terms.mission.items}
            with watching(self.inputs):
                self.model = engine.load_model(
                    terms.model_file, self.statements, targets, options.seed
                )

    def outline(self) -> ModelOutline:
        assert self.model
        plots = tuple(self.model.plots) if self.model.is_whole else ()
        return ModelOutline(families=tuple(self.model.families), plots=plots)

    def check(self, row: Row) -> Result:
        """Test one statement. An erratum is false already, so it gets no mutants."""
        settings = replace(self.settings, mutate=False) if row.is_erratum else self.settings
        statement = self.statements[row.name]
        if self.model is None:
            return engine.check_statement(statement, settings)
        with watching(self.inputs):
            result = engine.check_statement(statement, settings, self.model)
        is_central = row.item and row.item.kind in ("goal", "milestone")
        is_thin = result.verdict == "holds" and result.witnesses < engine.WANTED_WITNESSES
        if is_central and is_thin and statement.variables:
            note = f"fewer than {engine.WANTED_WITNESSES} witnesses"
            return result.model_copy(update={"notes": (*result.notes, note)})
        return result

    def mismatches(self, family: str, definitions: Set[str]) -> Mismatches:
        """Hold these definitions to what one family of the model expects of them."""
        assert self.model
        with watching(self.inputs):
            return Mismatches(
                found=tuple(engine.check_definitions(self.model, family, definitions))
            )

    def series(self, plot: str) -> Series:
        assert self.model
        with watching(self.inputs):
            return engine.plot_series(self.model, plot)
