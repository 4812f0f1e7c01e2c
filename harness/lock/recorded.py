"""The gate on records alone, for machines that cannot build the project."""

from collections.abc import Sequence
from dataclasses import replace

from harness.audit.gaps import unaccepted_findings
from harness.audit.results import Assumption, Reference, Sorry
from harness.errors import UsageError
from harness.findings import Finding
from harness.lock.changes import Change, changes
from harness.lock.contents import lock_of_results
from harness.lock.file import as_current
from harness.lock.format import EMPTY, Lock
from harness.lock.gate import GateOutcome, Rules, compare_with_lock, lost_lock
from harness.lock.required import unmet_requirements
from harness.missions import store
from harness.missions.record import MissionRecord
from harness.missions.status import library_files, module_statuses
from harness.project.root import LOCK_FILE, Project

REMEDY = "Run `harness lock` where the project builds."


def _stale(message: str, file: str | None = None) -> Finding:
    return Finding(kind="stale", file=file, message=f"{message} {REMEDY}")


def _uncovered(project: Project, records: Sequence[MissionRecord]) -> list[Finding]:
    """After a merge, two records may hold different hashes of one file, so each is checked."""
    parts = [part for record in records for part in (record.covers, record.rest)]
    if not any(record.libraries for record in records):
        return [_stale("No record says where the Lean files are.")]
    present = {path for record in records for path in library_files(project, record)}
    new = present.difference(*(part.inputs for part in parts))
    changed = {path for part in parts for path in store.changed_files(project, part, [])}
    return [_stale(f"No record matches {path}.", path) for path in sorted(new | changed)]


def recorded_gaps(records: Sequence[MissionRecord]) -> tuple[list[Sorry], list[Assumption]]:
    """The sorries and assumptions of all the records. Several may cover one module."""
    sorries: dict[str, list[Sorry]] = {}
    parts = [part for record in records for part in (record.covers, record.rest)]
    for part in parts:
        in_part: dict[str, list[Sorry]] = {}
        for sorry in part.sorries:
            in_part.setdefault(sorry.module, []).append(sorry)
        for module, found in in_part.items():
            known = sorries.setdefault(module, [])
            places = {(sorry.name, sorry.line) for sorry in known}
            known += [sorry for sorry in found if (sorry.name, sorry.line) not in places]
    assumptions = {(a.key, a.module): a for part in parts for a in part.assumptions}
    return [s for module in sorted(sorries) for s in sorries[module]], list(assumptions.values())


def _relocked(project: Project, rules: Rules) -> list[Change]:
    if not rules.base:
        return []
    old, new = rules.base.lock, rules.own_lock
    if old and new and old.format != new.format:
        raise UsageError(
            f"The lock at {rules.base.ref} has another format, and only a build can compare it. "
            "Leave out --recorded."
        )
    return changes(as_current(project, old or EMPTY), as_current(project, new or EMPTY))


def _problems(project: Project, current: dict[str, MissionRecord | None]) -> list[Finding]:
    """Why the records cannot speak for the sources."""
    if not current:
        return [Finding(kind="nothing", message="There are no missions, and so no records.")]
    stale = [
        _stale(
            f"{mission.id} is stale: {store.why_stale(project, mission)}.",
            project.relative(store.record_file(mission)),
        )
        for mission in project.missions
        if not current[mission.id]
    ]
    return stale or _uncovered(project, [record for record in current.values() if record])


def recorded_gate(project: Project, rules: Rules) -> GateOutcome:
    current = {m.id: store.current(project, m, store.record_file(m)) for m in project.missions}
    records = [record for record in current.values() if record]
    sorries, assumptions = recorded_gaps(records)
    relocked, problems = _relocked(project, rules), _problems(project, current)
    lock = as_current(project, rules.lock) if rules.lock else None
    if lock and not problems and (not isinstance(rules.lock, Lock) or lock.modules):
        problems = [_stale(f"Only a build can be compared with this {LOCK_FILE}.", LOCK_FILE)]
    if problems:
        return GateOutcome([*problems, *lost_lock(project, rules)], sorries, relocked=relocked)
    assumed = (lock or EMPTY).assumed
    records = [
        r.model_copy(update={"items": tuple(item.under(assumed, r.replayed) for item in r.items)})
        for r in records
    ]
    present = lock_of_results(project, records, sorries, assumptions)
    outcome = compare_with_lock(lock, present, records, sorries, rules.max_sorries, {})
    states = (
        (
            Reference(name=entry.name, module=module.name, file=module.file, line=entry.line),
            entry.kind,
            entry.state,
        )
        for module in (module_statuses(project, assumed) if rules.required else ())
        for entry in module.declarations
    )
    findings = [
        *lost_lock(project, rules),
        *unaccepted_findings([a for a in assumptions if a.key not in assumed]),
        *outcome.findings,
        *unmet_requirements(rules.required, records, states, lock),
    ]
    return replace(outcome, findings=findings, relocked=relocked)
