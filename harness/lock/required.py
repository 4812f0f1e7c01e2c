"""`gate --require`: missions, items and declarations that must be proved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from harness import names
from harness.audit.results import Reference
from harness.audit.states import State
from harness.errors import UsageError
from harness.findings import Finding
from harness.lock.format import Lock
from harness.missions.record import MissionRecord

PROVES_NOTHING = ("unsafe", "proposition")
"""Kinds of declaration that look like a theorem, and that Lean accepts with no proof."""


class Candidate(NamedTuple):
    label: str
    state: State
    place: Reference | None


def _candidates(
    records: Sequence[MissionRecord], declarations: Iterable[tuple[Reference, str, State]]
) -> dict[str, list[Candidate]]:
    """All that each name can mean."""
    found = defaultdict(list)
    for record in records:
        for item in record.items:
            label = f"{record.id}/{item.id}"
            candidate = Candidate(label, item.state, next(iter(item.statements), None))
            for name in dict.fromkeys((label, record.id, item.id)):
                found[name].append(candidate)
    for place, kind, state in declarations:
        if state == "proved" and kind in PROVES_NOTHING:
            state = "missing"
        for name in (place.name, names.with_module(place.name, place.module)):
            found[name].append(Candidate(name, state, place))
    return found


def _names_in(lock: Lock) -> Iterator[str]:
    for mission, name, item in lock.items():
        yield from (mission, name, f"{mission}/{name}", *item.declarations)
    yield from (entry.name for entry in lock.declarations())
    yield from (sorry.name for sorry in lock.every_sorry())


def unmet_requirements(
    wanted: Sequence[str],
    records: Sequence[MissionRecord],
    declarations: Iterable[tuple[Reference, str, State]],
    lock: Lock | None,
) -> list[Finding]:
    """A finding for all that `wanted` can mean and that is not proved, or is no longer there.

    Each of the `declarations` comes with its kind and its state.
    """
    if not wanted:
        return []
    known, found = _candidates(records, declarations), []
    for name in wanted:
        if name in known:
            found += [candidate for candidate in known[name] if candidate.state != "proved"]
        elif lock and names.split_module(name)[0] in _names_in(lock):
            found.append(Candidate(name, "missing", None))
        else:
            fault = f"--require {name} is no mission, item or declaration of the project."
            raise UsageError(fault + names.suggestion(name, known))
    return [
        Finding(
            kind="required",
            message=f"{label} is required to be proved, and is {state}.",
            file=place.file if place else None,
            line=place.line if place else None,
        )
        for label, state, place in dict.fromkeys(found)
    ]
