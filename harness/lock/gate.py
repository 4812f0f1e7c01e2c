"""Holds a project to its lock."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from harness import names
from harness.errors import UsageError
from harness.findings import Finding
from harness.lock.changes import Change, changes
from harness.lock.format import EMPTY, LOCK_FILE, Lock, lock_of, parse_lock
from harness.missions.assess import Assessment
from harness.missions.record import Gap, Record
from harness.project.root import Project
from harness.system import process


@dataclass(frozen=True)
class Verdict:
    findings: Sequence[Finding]
    sorries: Sequence[Gap]
    unlocked: Sequence[Change] = field(default=())
    """Improvements and new items, which `harness lock` would take in."""


def _sorry_finding(gap: Gap, rule: str = "") -> Finding:
    where = "" if gap.own else f", in the dependency {gap.module},"
    message = f"{gap.name}{where} contains a sorry{rule}.{gap.used_by}"
    return Finding(kind="sorry", message=message, file=gap.file, line=gap.line)


def _located(worse: Sequence[Change], records: Sequence[Record]) -> list[Finding]:
    places = {
        f"{record.id}/{item.id}": (item.statements[0].file, item.statements[0].line)
        for record in records
        for item in record.items
        if item.statements
    }
    return [
        Finding(
            kind=change.kind, message=change.message, detail=change.detail, file=file, line=line
        )
        for change in worse
        for file, line in [places.get(change.id, (LOCK_FILE, None))]
    ]


def judge(
    lock: Lock | None,
    records: Sequence[Record],
    sorries: Sequence[Gap],
    axioms: Sequence[Gap],
    max_sorries: int | None,
) -> Verdict:
    """Compare with the lock and the limit. New axioms are the audit's to report."""
    own = sum(gap.own for gap in sorries)
    limit = 0 if max_sorries is None and lock is None else max_sorries
    too_many = limit is not None and own > limit
    found = changes(lock, lock_of(records, sorries, axioms)) if lock else []
    new = {change.id for change in found if change.kind == "sorry"}
    findings = [
        _sorry_finding(gap, " that the lock does not allow" if gap.name in new else "")
        for gap in sorries
        if gap.name in new or (too_many and gap.own) or not (lock or gap.own)
    ]
    findings += _located(
        [c for c in found if c.worse and c.kind not in ("sorry", "axiom")], records
    )
    if too_many:
        message = f"The project has {names.count(own, 'sorry', 'sorries')}; the limit is {limit}."
        findings.append(Finding(kind="too-many-sorries", message=message))
    return Verdict(findings, sorries, [change for change in found if not change.worse])


def gate(assessment: Assessment, lock: Lock | None, max_sorries: int | None) -> Verdict:
    def verdict(a: Assessment) -> Verdict:
        return judge(lock, a.records, a.sorries, a.axioms, max_sorries)

    if assessment.audit.errors:
        return Verdict(assessment.findings, assessment.sorries)
    found = verdict(assessment)
    if any(finding.kind == "statement" for finding in found.findings):
        found = verdict(replace(assessment, printed=True))
    return replace(found, findings=[*assessment.findings, *found.findings])


def lock_at(project: Project, ref: str) -> Lock:
    """The lock as a git commit has it."""
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}"]
    commit = process.run(command, cwd=project.root)
    if commit.code:
        raise UsageError(f"--base {ref} is not a commit of this git repository. Fetch it first.")
    shown = process.run(["git", "show", f"{commit.out.strip()}:./{LOCK_FILE}"], cwd=project.root)
    return EMPTY if shown.code else parse_lock(shown.out, f"{LOCK_FILE} at {ref}")
