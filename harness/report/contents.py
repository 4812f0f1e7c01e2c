"""What the site says of each mission, gathered from the records alone."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from harness.audit.results import PrintedStatement, Reference
from harness.audit.states import Assumed, State
from harness.check.results import CheckResult
from harness.missions import store
from harness.missions.record import ItemResult, MissionRecord
from harness.missions.status import MissionStatus, statuses
from harness.project.mission import Mission
from harness.project.root import Project
from harness.report.looks import Look, look
from harness.report.numeric import Numeric, numeric_checks
from harness.report.readme import Readme, read_readme

Name = tuple[str, str]
"""A module, and the name of a declaration in it."""

SETTLED: tuple[State, ...] = ("proved", "assumed")
OPEN: tuple[State, ...] = ("sorry", "inherits-sorry")


@dataclass(frozen=True)
class Entry:
    """An item, with its state from the best evidence and its text from the record."""

    mission: str
    item: ItemResult
    statements: Sequence[PrintedStatement]
    results: Sequence[CheckResult]
    ready: bool
    """It is open, waits on no other item, and has not been refuted."""

    @property
    def key(self) -> str:
        return f"{self.mission}/{self.item.id}"

    @property
    def title(self) -> str:
        return self.item.title or self.item.id

    @property
    def look(self) -> Look:
        return look(self.item.state, self.item.kind)

    @property
    def only_planned(self) -> list[str]:
        """The items that it is planned to use, and that its proof in Lean does not use."""
        return [key for key in self.item.planned_uses if key not in self.item.uses]

    @property
    def definitions(self) -> list[Name]:
        own = {(statement.module, statement.name) for statement in self.statements}
        reached = (pair for statement in self.statements for pair in statement.definitions)
        return [pair for pair in dict.fromkeys(reached) if pair not in own]


@dataclass(frozen=True)
class Chapter:
    """A mission, or a chapter of a blueprint. It has a `record` only if that is current."""

    status: MissionStatus
    record: MissionRecord | None
    entries: Sequence[Entry]
    numeric: Numeric
    files: Sequence[str]
    readme: Readme

    @property
    def has_graph(self) -> bool:
        """A stale mission has no real arrows, but it may still have its plan."""
        has_plan = any(entry.item.planned_uses for entry in self.entries)
        return has_plan or (bool(self.entries) and self.status.evidence != "stale")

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
                "The states come from the last build. The record does not match the sources: "
                "`harness lock` brings the prose, the statements and the numeric check."
            )
        return self.numeric.failure

    def of_kind(self, *kinds: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.item.kind in kinds]

    @cached_property
    def general_lemmas(self) -> dict[Reference, list[str]]:
        """Each lemma on which a goal rests in place of some milestones, with those milestones."""
        found: dict[Reference, dict[str, None]] = defaultdict(dict)
        for shared in (shared for entry in self.entries for shared in entry.item.shares):
            found[shared.lemma][shared.item] = None
        return {lemma: list(milestones) for lemma, milestones in found.items()}

    @cached_property
    def definitions(self) -> dict[Name, PrintedStatement]:
        used = {pair for entry in self.entries for pair in entry.definitions}
        every = self.record.definitions if self.record else ()
        return {(d.module, d.name): d for d in every if (d.module, d.name) in used}


def _is_ready(
    item: ItemResult, results: Sequence[CheckResult], states: Mapping[str, State]
) -> bool:
    # A proof that is still to be written will also need what it is planned to use.
    needed = item.blockers + (item.planned_uses if item.state == "sorry" else ())
    waits = any(states[other] not in SETTLED for other in needed if other in states)
    refuted = item.kind != "erratum" and any(result.verdict == "refuted" for result in results)
    return item.state in OPEN and not waits and not refuted


def _entries(
    status: MissionStatus,
    record: MissionRecord | None,
    numeric: Numeric,
    states: Mapping[str, State],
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
    numeric: Numeric,
) -> Chapter:
    record = store.current(project, mission, store.record_file(mission))
    entries = _entries(status, record, numeric, states)
    own = sorted(project.mission_files(mission))
    readme = Readme() if mission.blueprint else read_readme(project, mission.folder)
    return Chapter(status, record, entries, numeric, own, readme)


def gather(project: Project, assumed: Assumed, check: bool) -> list[Chapter]:
    """`check` says whether to run the numeric check."""
    known = statuses(project, project.missions, assumed)
    states = {f"{status.id}/{item.id}": item.state for status in known for item in status.items}
    checks = numeric_checks(project, check)
    return [
        _chapter(project, mission, status, states, checks[mission.id])
        for mission, status in zip(project.missions, known, strict=True)
    ]
