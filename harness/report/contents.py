"""What the site says of each mission, gathered from the records alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from harness.audit.states import State
from harness.missions import store
from harness.missions.record import ItemResult, Record, Statement
from harness.missions.status import MissionStatus, statuses
from harness.numeric.results import Result
from harness.project.mission import Mission
from harness.project.root import Project
from harness.render.status import GROUPS
from harness.report.numeric import Numeric, numeric_of

SETTLED: tuple[State, ...] = ("proved", "assumed")
OPEN: tuple[State, ...] = ("sorry", "inherits-sorry")


@dataclass(frozen=True)
class Entry:
    """An item, with its state from the best evidence and its text from the record."""

    mission: str
    item: ItemResult
    statements: Sequence[Statement]
    results: Sequence[Result]
    ready: bool
    """It is open, waits on no other item, and has not been refuted."""

    @property
    def key(self) -> str:
        return f"{self.mission}/{self.item.id}"

    @property
    def title(self) -> str:
        return self.item.title or self.item.id

    @property
    def definitions(self) -> list[tuple[str, str]]:
        own = {(statement.module, statement.name) for statement in self.statements}
        reached = (pair for statement in self.statements for pair in statement.definitions)
        return [pair for pair in dict.fromkeys(reached) if pair not in own]


@dataclass(frozen=True)
class Chapter:
    """A mission. It has a `record` only if its record.json matches the sources."""

    status: MissionStatus
    record: Record | None
    entries: Sequence[Entry]
    numeric: Numeric
    files: Sequence[str]

    @property
    def caveat(self) -> str | None:
        """What keeps the mission's page from being whole."""
        if self.status.evidence == "stale":
            return (
                f"Stale: {self.status.reason}. Nothing counts as proved "
                "until `harness lock` has built it and written its record."
            )
        if not self.record:
            return (
                "The states come from the last build. record.json does not match the sources: "
                "`harness lock` brings the prose, the statements and the numeric check."
            )
        return self.numeric.failure

    def of_kind(self, *kinds: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.item.kind in kinds]

    @cached_property
    def definitions(self) -> dict[tuple[str, str], Statement]:
        used = {pair for entry in self.entries for pair in entry.definitions}
        every = self.record.definitions if self.record else ()
        return {(d.module, d.name): d for d in every if (d.module, d.name) in used}


def tallies(entries: Sequence[Entry]) -> list[tuple[str, int, int]]:
    """Each group of kinds that occurs, with the number proved and the number in all."""
    groups = [(GROUPS.get(e.item.kind, GROUPS["goal"]), e.item.state) for e in entries]
    every = Counter(group for group, _ in groups)
    proved = Counter(group for group, state in groups if state == "proved")
    return [(group, proved[group], every[group]) for group in GROUPS.values() if every[group]]


def _is_ready(item: ItemResult, results: Sequence[Result], states: Mapping[str, State]) -> bool:
    waits = any(states[other] not in SETTLED for other in item.blockers if other in states)
    refuted = item.kind != "erratum" and any(result.verdict == "refuted" for result in results)
    return item.state in OPEN and not waits and not refuted


def _entries(
    status: MissionStatus, record: Record | None, numeric: Numeric, states: Mapping[str, State]
) -> list[Entry]:
    printed = {item.id: item.statements for item in record.items} if record else {}
    results = defaultdict(list)
    for result in numeric.results:
        results[result.item].append(result)
    return [
        Entry(
            status.id,
            item,
            printed.get(item.id, item.statements),
            results[item.id],
            _is_ready(item, results[item.id], states),
        )
        for item in status.items
    ]


def _chapter(
    project: Project,
    mission: Mission,
    status: MissionStatus,
    states: Mapping[str, State],
    check: bool,
) -> Chapter:
    record = store.current(project, mission, store.record_file(mission))
    numeric = numeric_of(project, mission, record, check)
    own = [] if status.evidence == "stale" else sorted(project.mission_files(mission))
    return Chapter(status, record, _entries(status, record, numeric, states), numeric, own)


def gather(project: Project, check: bool) -> list[Chapter]:
    """`check` says whether to run the numeric check."""
    known = statuses(project, project.missions)
    states = {f"{status.id}/{item.id}": item.state for status in known for item in status.items}
    return [
        _chapter(project, mission, status, states, check)
        for mission, status in zip(project.missions, known, strict=True)
    ]
