"""The differences between two locks."""

import difflib
from collections import Counter
from collections.abc import Iterator, Mapping

from harness.audit.states import RANK
from harness.frozen import Frozen
from harness.lock.format import Lock, Locked, LockedDeclaration, LockedItem


class Change(Frozen):
    kind: str
    id: str
    """What `--accept` calls it: mission/item, or the name of a sorry or an axiom."""
    message: str
    worse: bool = False
    detail: str | None = None
    declarations: tuple[str, ...] = ()

    def answers_to(self, name: str) -> bool:
        """Its id, or the part of it on either side of the slash, or one of its declarations."""
        return name in (self.id, *self.id.split("/", 1), *self.declarations)


def _difference(name: str, old: Locked | None, new: Locked | None) -> Iterator[str]:
    if old and new and old.fingerprint == new.fingerprint:
        return
    before, after = (list(side.statement) if side else [] for side in (old, new))
    if before == after:
        yield f"  {name} prints the same, but an instance, notation or hidden argument differs"
    else:
        yield from (line for line in difflib.ndiff(before, after) if not line.startswith("?"))


def _explain(
    old: Mapping[str, LockedDeclaration],
    new: Mapping[str, LockedDeclaration],
    locks: tuple[Lock, Lock],
) -> str:
    """The changed lines of the statements, and of the definitions that they reach."""
    used = [{name for d in side.values() for name in d.definitions} for side in (old, new)]
    lines = [
        line
        for name in sorted(used[0] & used[1])
        for line in _difference(name, *(lock.definitions.get(name) for lock in locks))
    ]
    through_definition = bool(lines)
    for name in {**old, **new}:
        before, after = old.get(name), new.get(name)
        if not (through_definition and before and after and before.statement == after.statement):
            lines += _difference(name, before, after)
    return "\n".join(lines)


def _fingerprints(declarations: Mapping[str, LockedDeclaration]) -> dict[str, str]:
    return {name: declaration.fingerprint for name, declaration in declarations.items()}


def _item_changes(
    name: str, old: LockedItem, new: LockedItem, locks: tuple[Lock, Lock]
) -> Iterator[Change]:
    def change(kind: str, message: str, worse: bool = True, detail: str | None = None) -> Change:
        declarations = tuple(old.declarations | new.declarations)
        return Change(
            kind=kind,
            id=name,
            message=message,
            worse=worse,
            detail=detail,
            declarations=declarations,
        )

    if new.declarations and _fingerprints(old.declarations) != _fingerprints(new.declarations):
        detail = _explain(old.declarations, new.declarations, locks)
        yield change("statement", f"The statement of {name} has changed.", detail=detail)
    if old.kind != new.kind:
        yield change("kind", f"The kind of {name} was {old.kind}, and is now {new.kind}.")
    if old.state != new.state:
        worse = RANK[new.state] > RANK[old.state]
        yield change("state", f"{name} was {old.state}, and is now {new.state}.", worse)
    if RANK[new.state] <= RANK[old.state] and (more := set(new.axioms) - set(old.axioms)):
        yield change("state", f"{name} now rests on {', '.join(sorted(more))}.")


def _items(old: Lock, new: Lock) -> Iterator[Change]:
    before, after = old.items, new.items
    for name, item in (before | after).items():
        if name not in after:
            message = f"The {item.kind} {name} has been removed."
            yield Change(kind="removed", id=name, message=message, worse=True)
        elif name not in before:
            lines = (f"+ {line}" for d in item.declarations.values() for line in d.statement)
            message = f"The {item.kind} {name} is new ({item.state})."
            yield Change(kind="added", id=name, message=message, detail="\n".join(lines))
        else:
            yield from _item_changes(name, before[name], item, (old, new))


def _sorries(old: Lock, new: Lock) -> Iterator[Change]:
    before, after = Counter(old.sorries), Counter(new.sorries)
    for name in after - before:
        message = f"{name} contains a new sorry."
        plain = (name.partition(" (in ")[0],)
        yield Change(kind="sorry", id=name, message=message, worse=True, declarations=plain)
    for name in before - after:
        yield Change(kind="finished", id=name, message=f"{name} no longer contains a sorry.")


def _axioms(old: Lock, new: Lock) -> Iterator[Change]:
    for name in old.axioms | new.axioms:
        before, after = ({name: s.axioms[name]} if name in s.axioms else {} for s in (old, new))
        if not after:
            yield Change(kind="finished", id=name, message=f"The axiom {name} is gone.")
        elif _fingerprints(before) != _fingerprints(after):
            yield Change(
                kind="statement" if before else "axiom",
                id=name,
                message=f"The axiom {name} {'has changed' if before else 'is new'}.",
                worse=True,
                detail=_explain(before, after, (old, new)),
                declarations=(name.partition(" (in ")[0],),
            )


def changes(old: Lock, new: Lock) -> list[Change]:
    return [*_items(old, new), *_sorries(old, new), *_axioms(old, new)]
