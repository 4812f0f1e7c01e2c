"""The differences between two locks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pydantic import Field

from harness import names
from harness.audit.states import RANK, State, assumption_name, state_word
from harness.frozen import Frozen
from harness.lock.explain import Explainer, Texts, as_added
from harness.lock.format import Lock, LockedItem, LockedSorry, PlacedDeclaration
from harness.lock.pairing import paired

Fields = dict[str, object]
"""What a `Change` says, without the names of its subject."""


class Change(Frozen):
    kind: str
    id: str
    """What `--accept` calls it: mission/item, or the name of a declaration or an exclusion."""
    message: str
    worse: bool = False
    detail: str | None = None
    declarations: tuple[str, ...] = ()
    aliases: tuple[str, ...] = Field(default=(), exclude=True)
    """Further names that `--accept` takes for it."""
    place: tuple[str, str] | None = Field(default=None, exclude=True)
    """The name and the module of the declaration that it concerns, if it is no item."""

    def answers_to(self, name: str) -> bool:
        return name == self.id or name in self.aliases or name in self.declarations


def _meanings(texts: Texts) -> list[tuple[str, str]]:
    return sorted((names.split_module(label)[0], t.fingerprint) for label, t in texts.items())


def _state_change(name: str, old: State, new: State, kind: str = "") -> Fields:
    message = f"{name} was {state_word(kind, old)}, and is now {state_word(kind, new)}."
    return {"kind": "state", "message": message, "worse": RANK[new] > RANK[old]}


def _item_aliases(mission: str, name: str, item: LockedItem) -> tuple[str, ...]:
    bare = (names.split_module(label)[0] for label in item.declarations)
    return f"{mission}/{name}", mission, name, *item.declarations, *bare


def _items_by_key(lock: Lock, by_label: bool) -> dict[str, tuple[str, str, LockedItem]]:
    """A blueprint's labels are unique in the whole of it, so its items need no mission's id."""
    return {
        name if by_label else f"{mission}/{name}": (mission, name, item)
        for mission, name, item in lock.items()
    }


def _axiom_names(lock: Lock) -> set[str]:
    return {assumption.name for assumption in lock.assumptions if not assumption.trusts_compiler}


def _may_have_moved(old: LockedSorry, new: LockedSorry) -> bool:
    """Not if the old module still declares the name, or the new one already did."""
    return old.module not in new.namesakes and new.module not in old.namesakes


def _prefixes(module: str) -> list[str]:
    parts = names.parts_of(module)
    return [names.module_name(parts[:length]) for length in range(1, len(parts) + 1)]


@dataclass(frozen=True)
class _Comparison:
    old: Lock
    new: Lock
    explainer: Explainer

    def _hole_changes(self, name: str, old: LockedItem, new: LockedItem) -> Iterator[Fields]:
        was = {names.split_module(label)[0]: hole for label, hole in old.holes.items()}
        for label, hole in new.holes.items():
            before = was.get(names.split_module(label)[0])
            if before and before.open and not hole.open:
                message = f"The hole {label} of {name} has been filled."
                yield {"kind": "hole", "message": message, "detail": as_added([hole])}
            elif before and not before.open and before.fingerprint != hole.fingerprint:
                message = f"The hole {label} of {name} had a value, and that has changed."
                detail = self.explainer.explain({label: before}, {label: hole})
                yield {"kind": "statement", "message": message, "detail": detail, "worse": True}

    def _item_changes(self, name: str, old: LockedItem, new: LockedItem) -> Iterator[Fields]:
        """The fields of each change to an item that both locks have."""
        if new.declarations and not old.declarations:
            detail = as_added(new.declarations.values())
            yield {"kind": "added", "message": f"{name} is now stated.", "detail": detail}
        elif new.declarations and _meanings(old.declarations) != _meanings(new.declarations):
            what = "statement" if old.holes.keys() == new.holes.keys() else "list of holes"
            message = f"The {what} of {name} has changed."
            detail = self.explainer.explain(old.declarations, new.declarations)
            yield {"kind": "statement", "message": message, "detail": detail, "worse": True}
        yield from self._hole_changes(name, old, new)
        if old.kind != new.kind:
            message = f"The kind of {name} was {old.kind}, and is now {new.kind}."
            yield {"kind": "kind", "message": message, "worse": True}
        if old.state != new.state:
            yield _state_change(name, old.state, new.state, new.kind)
        # An assumption that has been restated is a change of its own.
        restated = {assumption_name(key) for key in set(old.assumptions) - self.new.assumed}
        more = {assumption_name(key) for key in {*new.assumptions} - {*old.assumptions}} - restated
        if more and old.declarations and RANK[new.state] <= RANK[old.state]:
            message = f"{name} now rests on {', '.join(sorted(more))}."
            yield {"kind": "state", "message": message, "worse": True}

    def items(self) -> Iterator[Change]:
        by_label = self.old.blueprint and self.new.blueprint
        before, after = _items_by_key(self.old, by_label), _items_by_key(self.new, by_label)
        for key, (mission, own_id, item) in (before | after).items():
            name, was = f"{mission}/{own_id}", before[key][2] if key in before else None
            found: Iterable[Fields]
            if key not in after:
                message = f"The {item.kind} {name} has been removed."
                found = [{"kind": "removed", "message": message, "worse": True}]
            elif was is None:
                message = f"The {item.kind} {name} is new ({state_word(item.kind, item.state)})."
                detail = as_added(item.declarations.values())
                found = [{"kind": "added", "message": message, "detail": detail}]
            else:
                found = self._item_changes(name, was, item)
            known_as: Fields = {
                "id": name,
                "declarations": tuple((was or item).declarations | item.declarations),
                "aliases": _item_aliases(mission, own_id, item),
            }
            yield from (Change.model_validate(fields | known_as) for fields in found)

    def _declaration_changes(
        self, label: str, old: PlacedDeclaration | None, new: PlacedDeclaration | None
    ) -> Iterator[Fields]:
        """A sorry or an assumption that comes or goes is a change of its own."""
        was, now = old and old.entry, new and new.entry
        if was and was.stated and not now:
            message = f"{label} was not proved, and has been removed."
            yield {"kind": "removed", "message": message, "worse": True}
        elif now and not was and now.state == "inherits-sorry":
            yield {"kind": "added", "message": f"{label} is new ({now.state})."}
        if not (was and now):
            return
        is_comparable = was.type_only == now.type_only
        if (
            was.stated
            and now.stated
            and is_comparable
            and was.stated.fingerprint != now.stated.fingerprint
        ):
            message = f"The statement of {label} has changed."
            detail = self.explainer.explain({label: was.stated}, {label: now.stated})
            yield {"kind": "statement", "message": message, "detail": detail, "worse": True}
        if was.state != now.state and not {was.state, now.state} & {"sorry", "untrusted"}:
            yield _state_change(label, was.state, now.state)

    def declarations(self) -> Iterator[Change]:
        """The changes to a project with no missions."""
        if not self.old.modules or (self.new.missions and not self.new.modules):
            return
        before, after = self.old.declarations(), self.new.declarations()
        times = Counter(d.name for d in before) | Counter(d.name for d in after)
        old_axioms, new_axioms = _axiom_names(self.old), _axiom_names(self.new)
        for old, new in paired(before, after):
            subject = new or old
            assert subject
            name, module = subject.name, subject.module
            if name in old_axioms and times[name] == 1 and (not new or name in new_axioms):
                continue  # An axiom that stays one, or goes, is compared as an assumption.
            label = names.with_module(name, module) if times[name] > 1 else name
            # What a new exclusion removes is accepted along with that exclusion.
            aliases = (name, names.with_module(name, module), *([] if new else _prefixes(module)))
            known_as = {"id": label, "aliases": aliases, "place": (name, module)}
            for fields in self._declaration_changes(label, old, new):
                yield Change.model_validate(fields | known_as)

    def sorries(self) -> Iterator[Change]:
        items_with: dict[tuple[str, str], list[str]] = defaultdict(list)
        for mission, name, item in self.new.items():
            for sorry in item.sorries:
                items_with[sorry.name, sorry.module] += _item_aliases(mission, name, item)
        for old, new in paired(self.old.every_sorry(), self.new.every_sorry(), _may_have_moved):
            if old and not new:
                message = f"{old.label} no longer contains a sorry."
                yield Change(kind="finished", id=old.label, message=message)
            elif new and not old:
                place = new.name, new.module
                yield Change(
                    kind="sorry",
                    id=new.label,
                    message=f"{new.label} contains a new sorry.",
                    worse=True,
                    declarations=(new.name,),
                    aliases=(names.with_module(*place), *items_with[place]),
                    place=place,
                )

    def assumptions(self) -> Iterator[Change]:
        was_assumed, is_assumed = self.old.assumed, self.new.assumed
        gone = [a for a in self.old.assumptions if a.key not in is_assumed]
        for new in (a for a in self.new.assumptions if a.key not in was_assumed):
            alike = (a for a in gone if assumption_name(a.key) == assumption_name(new.key))
            if old := next(alike, None):
                gone.remove(old)
            if new.trusts_compiler:
                kind = "statement" if old else "compiler"
                fact = "trusts the compiler, and has changed" if old else "now trusts the compiler"
                message = f"{new.name} {fact}."
            else:
                kind = "statement" if old else "axiom"
                message = f"The axiom {new.name} {'has changed' if old else 'is new'}."
            yield Change(
                kind=kind,
                id=new.name,
                message=message,
                worse=True,
                detail=self.explainer.explain(
                    {new.name: old.stated} if old else {}, {new.name: new.stated}
                ),
                declarations=(new.name,),
            )
        for old in gone:
            fact = (
                "no longer trusts the compiler" if old.trusts_compiler else "is no longer assumed"
            )
            yield Change(kind="finished", id=old.name, message=f"{old.name} {fact}.")

    def exclusions(self) -> Iterator[Change]:
        for prefix in self.new.exclude:
            if not any(names.is_under(prefix, earlier) for earlier in self.old.exclude):
                message = f"harness.toml now leaves out {prefix}."
                yield Change(kind="exclusion", id=prefix, message=message, worse=True)
        for prefix in self.old.exclude:
            if not any(names.is_under(prefix, later) for later in self.new.exclude):
                yield Change(kind="finished", id=prefix, message=f"{prefix} is no longer left out.")


def changes(old: Lock, new: Lock) -> list[Change]:
    compare = _Comparison(old, new, Explainer(old, new))
    parts = (compare.items, compare.declarations, compare.sorries, compare.assumptions)
    return [change for part in (*parts, compare.exclusions) for change in part()]
