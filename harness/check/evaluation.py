"""The one place that calls the evaluator. It is imported only when a result is not in the cache."""

import os
from collections.abc import Sequence, Set
from dataclasses import replace
from pathlib import Path

from harness import names
from harness.check.model_inputs import watching
from harness.check.results import Mismatches, ModelOutline
from harness.check.selection import Options, Row, Section
from harness.check.statements import ExportedStatement
from harness.errors import UsageError
from harness.numeric import engine
from harness.numeric.results import Result, Series


def parsed(statement: ExportedStatement, name: str | None = None) -> engine.Statement:
    """The statement as the evaluator holds it, under another name if one is given."""
    entry = {**statement.entry, "name": name or statement.name}
    return engine.statements_of({"statements": [entry], "definitions": statement.definitions})[0]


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
        self.statements: dict[str, engine.Statement] = {}
        self.model: engine.Model | None = None
        if terms := section.terms:
            self.statements = {name: parsed(s, name) for name, s in terms.statements.items()}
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
        assert row.statement
        settings = replace(self.settings, mutate=False) if row.is_erratum else self.settings
        if self.model is None:
            return engine.check_statement(parsed(row.statement), settings)
        statement = self.statements[row.name]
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
