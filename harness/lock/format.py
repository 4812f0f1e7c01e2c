"""The format of harness.lock.

It is laid out for git to merge. All that changes when one item or declaration is proved stands
inside that one's entry, away from the entry's first and last lines.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from harness import names
from harness.audit.states import State, assumption_key
from harness.frozen import Frozen
from harness.project.mission import Kind

REPEAT_MARK = re.compile(r" #\d+$")
"""A macro can declare one name twice in a module. The second is then locked as `name #2`."""


class LockedText(Frozen):
    statement: tuple[str, ...]
    """The statement or definition as it is printed, a line to an element."""
    definitions: tuple[str, ...] = ()
    """Project definitions that it reaches. They serve only to explain a change."""
    code: str = ""
    """Why the code that runs is not this definition, if it is not."""
    fingerprint: str


class LockedHole(LockedText):
    open: bool


class LockedAssumption(Frozen):
    name: str
    trusts_compiler: bool = False
    """If so, `stated` is the declaration whose proof does."""
    stated: LockedText

    @property
    def key(self) -> str:
        return assumption_key(self.name, self.stated.fingerprint, self.trusts_compiler)


class LockedSorry(Frozen):
    """A declaration or example that may contain a sorry."""

    name: str
    namesakes: tuple[str, ...] = ()
    """The other modules that declare its name. They tell a move from a namesake's new sorry."""
    module: str

    @property
    def label(self) -> str:
        return names.with_module(self.name, self.module) if self.namesakes else self.name


class LockedItem(Frozen):
    kind: Kind
    state: State
    sorries: tuple[LockedSorry, ...] = ()
    """Those in its own declarations and holes."""
    sorries_below: tuple[LockedSorry, ...] = ()
    """Those in other declarations that block it, unless an earlier item lists them."""
    assumptions: tuple[str, ...] = ()
    """The key of each assumption that it rests on."""
    holes: dict[str, LockedHole] = {}
    declarations: dict[str, LockedText]


class LockedDeclaration(Frozen):
    """A declaration of a project with no missions."""

    stated: LockedText | None = None
    """What it says, unless it is proved."""
    type_only: bool = False
    """Whether `stated` leaves out its value, because a sorry stands for data there."""
    definition: LockedText | None = None
    """Its text on its own, if a locked statement reaches it."""
    state: State


class PlacedDeclaration(NamedTuple):
    name: str
    module: str
    entry: LockedDeclaration


class Lock(Frozen):
    format: Literal[2]
    blueprint: bool = False
    """If so, an item is known by its label, in whichever chapter it stands."""
    exclude: tuple[str, ...] = ()
    sorries: tuple[LockedSorry, ...] = ()
    """Those that no item, and no entry of `modules`, accounts for."""
    assumptions: tuple[LockedAssumption, ...] = ()
    missions: dict[str, dict[str, LockedItem]] = {}
    modules: dict[str, dict[str, LockedDeclaration]] = {}
    definitions: dict[str, LockedText]

    @property
    def assumed(self) -> frozenset[str]:
        return frozenset(assumption.key for assumption in self.assumptions)

    def items(self) -> Iterator[tuple[str, str, LockedItem]]:
        """Each item, after its mission's id and its own."""
        for mission, items in self.missions.items():
            yield from ((mission, name, item) for name, item in items.items())

    def declarations(self) -> list[PlacedDeclaration]:
        return [
            PlacedDeclaration(name, module, entry)
            for module, entries in self.modules.items()
            for name, entry in entries.items()
        ]

    def every_sorry(self) -> list[LockedSorry]:
        """With missions, the entries of `modules` serve only a comparison, and allow none."""
        declarations = [] if self.missions else self.declarations()
        modules_of: dict[str, list[str]] = {}
        for name, module, _ in declarations:
            modules_of.setdefault(name, []).append(module)
        of_modules = [
            LockedSorry(name=name, module=module, namesakes=(*{*modules_of[name]} - {module},))
            for name, module, entry in declarations
            if entry.state == "sorry"
        ]
        of_items = (s for *_, item in self.items() for s in (*item.sorries, *item.sorries_below))
        return [*self.sorries, *dict.fromkeys(of_items), *of_modules]

    def every_definition(self) -> dict[str, LockedText]:
        in_place = {d.name: d.entry.definition for d in self.declarations() if d.entry.definition}
        return in_place | self.definitions

    def replaced_code(self) -> list[str]:
        """A clause for each definition under a locked statement that runs as other code."""
        texts = self.every_definition()
        texts |= {name: t for *_, item in self.items() for name, t in item.declarations.items()}
        return sorted(f"{name} {text.code}" for name, text in texts.items() if text.code)


EMPTY = Lock(format=2, definitions={})
