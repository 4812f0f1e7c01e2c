"""Writes the lock and the records."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from harness import names
from harness.audit.run import Audit
from harness.check.export import terms_for_record
from harness.errors import UsageError
from harness.findings import Finding
from harness.lock.changes import Change, changes
from harness.lock.format import EMPTY, LOCK_FILE, Lock, lock_of, read_lock, write_lock
from harness.missions import store
from harness.missions.assess import Assessment
from harness.missions.record import Record
from harness.project.root import Project
from harness.system import process, tools


@dataclass(frozen=True)
class Proposal:
    """The lock and the records that a build calls for."""

    project: Project
    old: Lock | None
    new: Lock
    records: Sequence[Record]

    @property
    def changes(self) -> list[Change]:
        return changes(self.old or EMPTY, self.new)

    def unaccepted(self, accepted: Sequence[str]) -> list[Change]:
        """A first lock is the baseline, so nothing in it needs accepting."""
        found = self.changes
        for name in accepted:
            if not any(change.answers_to(name) for change in found):
                hint = names.suggestion(name, (change.id for change in found))
                raise UsageError(f"--accept {name} matches nothing that has changed.{hint}")
        # To accept an item is to accept the sorries that its own declarations now contain.
        own = {d for c in found if any(map(c.answers_to, accepted)) for d in c.declarations}
        return [
            change
            for change in found
            if self.old
            and change.worse
            and not any(map(change.answers_to, accepted))
            and not (change.kind == "sorry" and own.intersection(change.declarations))
        ]

    def out_of_date(self) -> list[Finding]:
        stale = [] if self.old == self.new else [LOCK_FILE]
        for mission, record in zip(self.project.missions, self.records, strict=True):
            path = store.record_file(mission)
            kept = store.read(path)
            if not kept or kept.model_copy(update={"versions": record.versions}) != record:
                stale.append(self.project.relative(path))
        return [
            Finding(kind="stale", file=path, message=f"{path} is out of date. Run `harness lock`.")
            for path in stale
        ]

    def write(self) -> None:
        for mission, record in zip(self.project.missions, self.records, strict=True):
            store.write(store.record_file(mission), record)
        write_lock(self.project, self.new)


def as_locked(assessment: Assessment) -> Assessment:
    """The same build, printed, and judged as if its axioms were assumed."""
    assumed = frozenset(axiom.name for axiom in assessment.axioms)
    return replace(assessment, assumed=assumed, printed=True)


def _with_terms(audit: Audit, record: Record) -> Record:
    statements = [statement for item in record.items for statement in item.statements]
    declarations = [(names.parts_of(s.module), s.name) for s in statements]
    content = [audit.modules[statement.module].key for statement in statements]
    terms = terms_for_record(audit.workspace, record.id, declarations, content)
    return record.model_copy(update={"terms": terms})


def propose(assessment: Assessment) -> Proposal:
    project = assessment.audit.workspace.project
    new = lock_of(assessment.records, assessment.sorries, assessment.axioms)
    if assessment.records:
        tools.executable("Terms", assessment.audit.workspace.toolchain)
    records = process.overlap(
        [partial(_with_terms, assessment.audit, r) for r in assessment.records]
    )
    return Proposal(project, read_lock(project), new, records)


def remedy(refused: Sequence[Change]) -> str:
    ids = shlex.join(dict.fromkeys(change.id for change in refused))
    return f"If the changes marked ! are meant, run: harness lock --accept {ids}"
