"""The format of harness.lock."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from harness import files
from harness.audit.states import State, extra_axioms
from harness.errors import UsageError
from harness.frozen import Frozen
from harness.missions.record import Gap, ItemResult, Record, Statement
from harness.project.mission import Kind
from harness.project.root import Project

LOCK_FILE = "harness.lock"


class Locked(Frozen):
    """A printed statement or definition, a line to an element."""

    statement: tuple[str, ...]
    fingerprint: str


class LockedDeclaration(Locked):
    definitions: tuple[str, ...] = ()


class LockedItem(Frozen):
    kind: Kind
    state: State
    axioms: tuple[str, ...] = ()
    declarations: dict[str, LockedDeclaration]


class Lock(Frozen):
    format: Literal[1]
    sorries: tuple[str, ...]
    axioms: dict[str, LockedDeclaration]
    missions: dict[str, dict[str, LockedItem]]
    definitions: dict[str, Locked]

    @property
    def items(self) -> dict[str, LockedItem]:
        return {
            f"{mission}/{name}": item
            for mission, items in self.missions.items()
            for name, item in items.items()
        }


EMPTY = Lock(format=1, sorries=(), axioms={}, missions={}, definitions={})


def _declaration(statement: Statement) -> LockedDeclaration:
    return LockedDeclaration(
        statement=tuple(statement.text.splitlines()),
        fingerprint=statement.fingerprint,
        definitions=tuple(name for _, name in statement.definitions),
    )


def _item(item: ItemResult) -> LockedItem:
    return LockedItem(
        kind=item.kind,
        state=item.state,
        axioms=tuple(extra_axioms(item.axioms)),
        declarations={statement.name: _declaration(statement) for statement in item.statements},
    )


def lock_of(records: Sequence[Record], sorries: Iterable[Gap], axioms: Iterable[Gap]) -> Lock:
    definitions = sorted((d for r in records for d in r.definitions), key=lambda d: d.name)
    return Lock(
        format=1,
        sorries=tuple(sorted(gap.name for gap in sorries)),
        axioms={gap.name: _declaration(gap.statement) for gap in axioms if gap.statement},
        missions={r.id: {item.id: _item(item) for item in r.items} for r in records},
        definitions={
            d.name: Locked(statement=tuple(d.text.splitlines()), fingerprint=d.fingerprint)
            for d in definitions
        },
    )


def lock_file(project: Project) -> Path:
    return project.root / LOCK_FILE


def parse_lock(text: str, origin: object) -> Lock:
    try:
        return files.parse(Lock, text, origin)
    except UsageError as error:
        remedy = "Restore it from version control, or upgrade the harness if a newer one wrote it."
        raise UsageError(f"{error}. {remedy}") from error


def read_lock(project: Project) -> Lock | None:
    path = lock_file(project)
    return parse_lock(files.read_text(path), path) if path.exists() else None


def write_lock(project: Project, lock: Lock) -> None:
    contents = lock.model_dump(mode="json", exclude_defaults=True)
    files.write_text(lock_file(project), files.json_text(contents))


def assumed_axioms(project: Project) -> frozenset[str]:
    return frozenset((read_lock(project) or EMPTY).axioms)
