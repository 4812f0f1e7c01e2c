"""The format of record.json, and of the results that a checkout keeps of its last build."""

from typing import Any

from harness.audit.results import Assumption, PrintedStatement, Reference, Sorry
from harness.audit.states import SORRY, Assumed, State, state_from_facts
from harness.frozen import Frozen
from harness.project.mission import Item, Kind

FORMAT = 2


class Hole(Frozen):
    """A definition that an item allows to be given a value. It is open while it is a sorry."""

    statement: PrintedStatement
    is_open: bool


class SharedLemma(Frozen):
    """A goal does not use the milestone `item`, but rests on the lemma that the milestone uses."""

    item: str
    lemma: Reference


class ItemResult(Frozen):
    id: str
    kind: Kind
    title: str
    declarations: tuple[str, ...]
    waive: str | None = None
    state: State
    axioms: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    """The key of each assumption that it rests on."""
    unsound: bool = False
    sorries: tuple[str, ...] = ()
    """Where its own sorries are, as file:line."""
    blockers: tuple[str, ...] = ()
    """The nearest other items (as mission/item), sorries and axioms that keep it from `proved`."""
    uses: tuple[str, ...] = ()
    """The nearest other items that its proofs use, as mission/item."""
    planned_uses: tuple[str, ...] = ()
    """The items that its author plans to use, as mission/item."""
    shares: tuple[SharedLemma, ...] = ()
    replaced_code: tuple[str, ...] = ()
    """A sentence for each definition under its statement whose running code is something else."""
    holes: tuple[Hole, ...] = ()
    statements: tuple[PrintedStatement, ...] = ()

    @classmethod
    def of(cls, item: Item, state: State) -> "ItemResult":
        """An item as its mission lists it, with nothing from Lean but a state."""
        listed = item.model_dump(include={"id", "kind", "title", "declarations", "waive"})
        return cls(
            **listed, planned_uses=item.uses, state=state if item.declarations else "planned"
        )

    def under(self, assumed: Assumed, replayed: bool) -> "ItemResult":
        """With its state under what the lock assumes now."""
        if not self.assumptions:
            return self
        state = state_from_facts(
            holds_sorry=bool(self.sorries),
            rests_on_sorry=SORRY in self.axioms,
            unsound=self.unsound,
            assumptions=self.assumptions,
            assumed=assumed,
            replayed=replayed,
        )
        return self.model_copy(update={"state": state})


class IndexEntry(Frozen):
    """A declaration that somebody wrote, or an example with a sorry."""

    name: str
    kind: str
    line: int | None
    end_line: int | None = None
    state: State
    """Its state if the lock accepts its `assumptions`."""
    assumptions: tuple[str, ...] = ()
    blockers: tuple[str, ...] = ()
    """The declarations that it names, and through which it comes by a sorry or an axiom."""
    private: bool = False
    doc: str = ""


class ModuleIndex(Frozen):
    name: str
    file: str
    imports: tuple[str, ...] = ()
    """Those of its direct imports that are the project's own."""
    declarations: tuple[IndexEntry, ...] = ()


class Coverage(Frozen):
    """Some files, by their hashes, with the sorries and assumptions in and under them."""

    inputs: dict[str, str] = {}
    sorries: tuple[Sorry, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    modules: tuple[ModuleIndex, ...] = ()
    """The project's modules among those files, less those that an earlier mission has listed."""


class MissionRecord(Frozen):
    id: str
    title: str
    source: str
    replayed: bool
    kernel: str = ""
    """The Lean whose kernel replayed it."""
    trusted: tuple[str, ...] = ()
    """The packages that were not replayed."""
    versions: dict[str, str]
    items: tuple[ItemResult, ...]
    definitions: tuple[PrintedStatement, ...]
    covers: Coverage
    """The mission's files, what they import, the lakefile with its inputs, and the pins."""
    libraries: tuple[str, ...] = ()
    """Where the project's Lean files are. Only the first mission's record has this."""
    excluded: tuple[str, ...] = ()
    """The places among them that harness.toml leaves out."""
    rest: Coverage = Coverage()
    """The Lean files that no mission reaches, and what they import. Only the first has this."""
    terms: dict[str, Any] = {}
    """What the numeric check evaluates, with the name of the exporter that wrote it."""
