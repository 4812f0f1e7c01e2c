"""The format of record.json, and of the results that a checkout keeps of its last build."""

from collections.abc import Set
from typing import Any

from harness.audit.states import State, judge
from harness.frozen import Frozen
from harness.project.mission import Kind

FORMAT = 1


class Statement(Frozen):
    """A declaration. `text` and `doc` are empty unless it was printed."""

    name: str
    module: str
    file: str | None
    line: int | None
    text: str
    doc: str
    fingerprint: str
    definitions: tuple[tuple[str, str], ...] = ()
    """The module and name of each project definition that it reaches."""


class Gap(Frozen):
    """A declaration or example that contains a sorry, or an axiom."""

    name: str
    module: str
    file: str | None = None
    line: int | None = None
    own: bool = True
    """False for a dependency's."""
    users: str = ""
    statement: Statement | None = None
    """What an axiom says."""

    @property
    def used_by(self) -> str:
        return f" It is used by {self.users}." if self.users else ""


class ItemResult(Frozen):
    id: str
    kind: Kind
    title: str
    declarations: tuple[str, ...]
    waive: str | None = None
    state: State
    axioms: tuple[str, ...] = ()
    unsound: bool = False
    sorries: tuple[str, ...] = ()
    """Where its own sorries are, as file:line."""
    blockers: tuple[str, ...] = ()
    """The nearest other items (as mission/item), sorries and axioms that keep it from `proved`."""
    uses: tuple[str, ...] = ()
    """The nearest other items that its proofs use, as mission/item."""
    statements: tuple[Statement, ...] = ()

    def judged(self, replayed: bool, assumed: Set[str]) -> "ItemResult":
        """With its state under the axioms that the lock assumes now."""
        if self.state in ("missing", "error"):
            return self
        state = judge(
            self.axioms,
            holds_sorry=bool(self.sorries),
            unsound=self.unsound,
            replayed=replayed,
            assumed=assumed,
        )
        return self if state == self.state else self.model_copy(update={"state": state})


class Coverage(Frozen):
    """Some files, by their hashes, with the sorries and axioms in and under them."""

    inputs: dict[str, str] = {}
    sorries: tuple[Gap, ...] = ()
    axioms: tuple[Gap, ...] = ()


class Record(Frozen):
    format: int = FORMAT
    id: str
    title: str
    source: str
    replayed: bool
    versions: dict[str, str]
    items: tuple[ItemResult, ...]
    definitions: tuple[Statement, ...]
    covers: Coverage
    """The mission's files, what they import, the lakefile and the pins."""
    libraries: tuple[str, ...] = ()
    """Where the project's Lean files are. Only the first mission's record has this."""
    rest: Coverage = Coverage()
    """The Lean files that no mission reaches. Only the first mission's record has this."""
    terms: dict[str, Any] = {}
    """What the numeric check evaluates."""
