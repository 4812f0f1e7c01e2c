"""Shows how statements differ between two locks, as lines that open with `+` or `-`."""

import difflib
from collections.abc import Iterable, Iterator, Mapping

from harness import graph
from harness.lock.format import Lock, LockedText

Texts = Mapping[str, LockedText]


def as_added(texts: Iterable[LockedText]) -> str:
    return "\n".join(f"+ {line}" for text in texts for line in text.statement)


def _difference(name: str, old: LockedText | None, new: LockedText | None) -> Iterator[str]:
    if old and new and old.fingerprint == new.fingerprint:
        return
    before, after = (list(side.statement) if side else [] for side in (old, new))
    if before == after:
        yield f"  {name} prints the same, but an instance, notation or hidden argument differs"
        return
    matcher = difflib.SequenceMatcher(None, before, after, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag == "equal":
            yield from (f"  {line}" for line in before[old_start:old_end])
        else:
            yield from (f"- {line}" for line in before[old_start:old_end])
            yield from (f"+ {line}" for line in after[new_start:new_end])


def _reached(texts: Texts, definitions: Texts) -> set[str]:
    """The names of the `definitions` that these texts reach."""
    named = (label for text in texts.values() for label in text.definitions)
    found = graph.reachable(named, lambda n: definitions[n].definitions if n in definitions else ())
    return found & definitions.keys()


class Explainer:
    def __init__(self, old: Lock, new: Lock) -> None:
        self._was, self._now = old.every_definition(), new.every_definition()

    def explain(self, old: Texts, new: Texts) -> str:
        """The changed lines of some statements, and of the definitions that they reach."""
        common = _reached(old, self._was) & _reached(new, self._now)
        lines = [
            line
            for name in sorted(common)
            for line in _difference(name, self._was[name], self._now[name])
        ]
        through_definition = bool(lines)
        for name in {**old, **new}:
            before, after = old.get(name), new.get(name)
            prints_alike = before and after and before.statement == after.statement
            if not (through_definition and prints_alike):
                lines += _difference(name, before, after)
        return "\n".join(lines)
