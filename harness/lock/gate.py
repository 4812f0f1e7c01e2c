"""Holds a project to a lock."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from harness import names
from harness.audit.results import Origin, Reference, Sorry
from harness.findings import Finding
from harness.lock.build import translated
from harness.lock.changes import Change, changes
from harness.lock.contents import lock_of_build
from harness.lock.file import StoredLock
from harness.lock.format import EMPTY, REPEAT_MARK, Lock
from harness.lock.history import Commit
from harness.lock.required import unmet_requirements
from harness.missions import store
from harness.missions.assess import Assessment
from harness.missions.build import keep_as_last_build
from harness.missions.record import MissionRecord
from harness.project.root import LOCK_FILE, Project
from harness.project.settings import SETTINGS_FILE

# The audit reports these itself, where they are in the sources.
REPORTED_ELSEWHERE = ("sorry", "axiom", "compiler")


@dataclass(frozen=True)
class Rules:
    """What the gate is asked to hold a project to."""

    lock: StoredLock | None
    """The working tree's lock, or that of `--against`."""
    max_sorries: int | None = None
    required: Sequence[str] = ()
    base: Commit | None = None
    own_lock: StoredLock | None = None
    """The working tree's lock, if there is a `base` to compare it with."""


@dataclass(frozen=True)
class GateOutcome:
    findings: Sequence[Finding]
    sorries: Sequence[Sorry]
    records: Sequence[MissionRecord] = ()
    unlocked: Sequence[Change] = ()
    """Improvements and new items, which `harness lock` would take in."""
    relocked: Sequence[Change] = ()
    """What the working tree's lock has changed since the base."""
    replaced_code: Sequence[str] = ()


def _sorry_finding(sorry: Sorry, rule: str) -> Finding:
    where = "" if sorry.own else f", in the dependency {sorry.module},"
    message = f"{sorry.label}{where} contains a sorry{rule}.{sorry.used_by}"
    return Finding(kind="sorry", message=message, file=sorry.file, line=sorry.line)


def _sorry_findings(
    sorries: Sequence[Sorry], found: Sequence[Change], has_lock: bool, max_sorries: int | None
) -> Iterator[Finding]:
    own = sum(sorry.own for sorry in sorries)
    limit = 0 if max_sorries is None and not has_lock else max_sorries
    too_many = limit is not None and own > limit
    places = (change.place for change in found if change.kind == "sorry" and change.place)
    new = {(REPEAT_MARK.sub("", name), module) for name, module in places}
    for sorry in sorries:
        if (sorry.name, sorry.module) in new:
            yield _sorry_finding(sorry, " that the lock does not allow")
        elif too_many if sorry.own else not has_lock:
            yield _sorry_finding(sorry, "")
    if too_many:
        message = f"The project has {names.count(own, 'sorry', 'sorries')}; the limit is {limit}."
        yield Finding(kind="too-many-sorries", message=message)


def _change_finding(change: Change, places: Mapping[object, Reference | Origin]) -> Finding:
    place = places.get(change.place or change.id)
    elsewhere = SETTINGS_FILE if change.kind == "exclusion" else LOCK_FILE
    return Finding(
        kind=change.kind,
        message=change.message,
        detail=change.detail,
        file=place.file if place else elsewhere,
        line=place.line if place else None,
    )


def compare_with_lock(
    lock: Lock | None,
    present: Lock,
    records: Sequence[MissionRecord],
    sorries: Sequence[Sorry],
    max_sorries: int | None,
    places: Mapping[object, Reference | Origin],
) -> GateOutcome:
    """Hold what is `present` to the lock and the limit. `places` says where declarations are."""
    if lock:
        found = changes(lock, present)
    else:
        found = changes(EMPTY, EMPTY.model_copy(update={"exclude": present.exclude}))
    known = dict(places)
    for record in records:
        known |= {f"{record.id}/{i.id}": i.statements[0] for i in record.items if i.statements}
    worse = [change for change in found if change.worse and change.kind not in REPORTED_ELSEWHERE]
    findings = [
        *_sorry_findings(sorries, found, lock is not None, max_sorries),
        *(_change_finding(change, known) for change in worse),
    ]
    unlocked = [change for change in found if not change.worse]
    return GateOutcome(findings, sorries, records, unlocked, (), present.replaced_code())


def lost_lock(project: Project, rules: Rules) -> list[Finding]:
    """A finding if there is no lock, and yet a record or the base shows that there was one."""
    if rules.lock:
        return []
    paths = (store.record_file(mission) for mission in project.missions)
    traces = [project.relative(path) for path in paths if store.is_ours(path)]
    if rules.base and rules.base.lock:
        traces.insert(0, rules.base.ref)
    if not traces:
        return []
    message = (
        f"There is no {LOCK_FILE}, but {traces[0]} shows that there was one. "
        "Restore it from version control, or run `harness lock` to agree on a new one."
    )
    return [Finding(kind="lost-lock", message=message, file=LOCK_FILE)]


def _outcome(assessment: Assessment, lock: Lock | None, rules: Rules) -> GateOutcome:
    audit = assessment.audit
    project = audit.workspace.project
    places: dict[object, Reference | Origin] = {a.name: a for a in assessment.assumptions}
    if lock and lock.modules:
        places |= {(d.name, d.module): audit.reference(d) for d in audit.listed}
    if lock or assessment.missions:
        present = lock_of_build(assessment, lock)
    else:
        present = EMPTY.model_copy(update={"exclude": project.settings.exclude})
    records, sorries = assessment.records, assessment.sorries
    return compare_with_lock(lock, present, records, sorries, rules.max_sorries, places)


def _relocked(assessment: Assessment, base: Lock, own: Lock) -> list[Change]:
    """A lock drops a statement once it is proved, so the sources are asked what it has become."""
    found = changes(base, own)
    if base.modules and base != own and not assessment.audit.errors:
        listed = {change.place for change in found if change.kind == "statement"}
        present = lock_of_build(replace(assessment, printed=True), base)
        restated = (c for c in changes(base, present) if c.kind == "statement" and c.place)
        found += [change for change in restated if change.place not in listed]
    return found


def gate(assessment: Assessment, rules: Rules) -> tuple[Assessment, GateOutcome]:
    """The build as it stands under the rules' lock, and all that the gate finds in it."""
    audit, base = assessment.audit, rules.base
    stored = [rules.lock, base.lock if base else None, rules.own_lock]
    lock, base_lock, own = translated(assessment, stored)
    has_holes = any(item.holes for mission in assessment.missions for item in mission.items)
    assessment = replace(assessment, assumed=(lock or EMPTY).assumed, printed=has_holes)
    keep_as_last_build(assessment)
    faults = [*assessment.findings, *lost_lock(audit.workspace.project, rules)]
    relocked = _relocked(assessment, base_lock or EMPTY, own or EMPTY) if base else []
    if audit.errors:
        return assessment, GateOutcome(faults, assessment.sorries, relocked=relocked)
    outcome = _outcome(assessment, lock, rules)
    if any(finding.kind == "statement" for finding in outcome.findings):
        outcome = _outcome(replace(assessment, printed=True), lock, rules)
    states = ((audit.reference(d), d.kind, assessment.standing.state(d)) for d in audit.listed)
    unmet = unmet_requirements(rules.required, assessment.records, states, lock)
    findings = [*faults, *outcome.findings, *unmet]
    return assessment, replace(outcome, findings=findings, relocked=relocked)
