"""Statements as the exporter wrote them. Nothing here loads the evaluator, which is slow."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from harness import files, names
from harness.check.results import Caution
from harness.frozen import Frozen
from harness.graph import reachable


class About(Frozen):
    """What is known of a statement besides its meaning. No verdict depends on it."""

    module: str | None = None
    file: str | None = None
    """From the project's root, if it lies below that."""
    line: int | None = None
    is_private: bool = False
    warnings: tuple[Caution, ...] = ()
    vocabulary: tuple[tuple[str | None, str], ...] = ()
    """The module and name of each closed `def … : Prop` that it uses."""


@dataclass(frozen=True, eq=False)
class ExportedStatement:
    entry: Mapping[str, Any]
    """Its name and term, in the form that the evaluator reads."""
    definitions: Mapping[str, Any]
    """Those of its whole export, by name."""
    about: About

    @property
    def name(self) -> str:
        return str(self.entry["name"])

    @property
    def is_theorem(self) -> bool:
        return bool(self.entry["is_theorem"])

    @cached_property
    def reached(self) -> set[str]:
        """The definitions that it uses, directly or through others."""

        def used_by(value: object) -> list[str]:
            return [text for text in _strings(value) if text in self.definitions]

        return reachable(used_by(self.entry["term"]), lambda name: used_by(self.definitions[name]))

    @cached_property
    def digest(self) -> str:
        """Changes with its term, and with any definition that it reaches."""
        return files.digest([self.entry, {name: self.definitions[name] for name in self.reached}])


def _strings(value: object) -> Iterator[str]:
    """Every string in a JSON value, however deep."""
    pending = [value]
    while pending:
        part = pending.pop()
        if isinstance(part, str):
            yield part
        elif isinstance(part, list | dict):
            pending.extend(part.values() if isinstance(part, dict) else part)


def statements_in(exports: Iterable[Mapping[str, Any]]) -> list[ExportedStatement]:
    """The statements of some exports, in order."""
    return [
        ExportedStatement(
            {key: value for key, value in entry.items() if key != "about"},
            export["definitions"],
            About.model_validate(entry.get("about", {})),
        )
        for export in exports
        for entry in export["statements"]
    ]


def without_vocabulary(statements: Sequence[ExportedStatement]) -> list[ExportedStatement]:
    """Drop each `def … : Prop` that a theorem uses: it is a word of that theorem, not a claim."""
    used = {word for s in statements if s.is_theorem for word in _words(s)}
    return [s for s in statements if s.is_theorem or (_home(s), s.name) not in used]


def _home(statement: ExportedStatement) -> str | None:
    """Its module, or its file if that is no module."""
    return statement.about.module or statement.about.file


def _words(statement: ExportedStatement) -> list[tuple[str | None, str]]:
    return [(module or _home(statement), name) for module, name in statement.about.vocabulary]


def called(label: str, statements: Iterable[ExportedStatement]) -> list[ExportedStatement]:
    """The statements that `name`, or `name (in Module)`, can mean: one from each module or file."""
    name, module = names.split_module(label)
    namesakes = {
        _home(statement): statement
        for statement in statements
        if names.plain(statement.name) == names.plain(name)
        and module in (None, statement.about.module)
    }
    return list(namesakes.values())
