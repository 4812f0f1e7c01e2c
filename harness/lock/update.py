"""Writes the lock and the records."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from harness import names
from harness.check.export import terms_for_record
from harness.errors import UsageError
from harness.findings import Finding
from harness.lock.build import translated
from harness.lock.changes import Change, changes
from harness.lock.contents import lock_of_build, lock_of_results
from harness.lock.file import StoredLock, write_lock
from harness.lock.format import EMPTY, Lock
from harness.lock.recorded import recorded_gaps
from harness.missions import store
from harness.missions.assess import Assessment
from harness.missions.record import MissionRecord
from harness.project.mission import Mission
from harness.project.root import LOCK_FILE, Project
from harness.system import process, tools

OF_THIS_MACHINE = ("versions", "kernel")


@dataclass(frozen=True)
class Proposal:
    """The lock and the records that a build calls for."""

    project: Project
    stored: StoredLock | None
    new: Lock
    records: Sequence[MissionRecord]
    changes: Sequence[Change]
    is_baseline: bool
    """Whether nothing has been agreed before."""

    def unaccepted(self, accepted: Sequence[str], accept_all: bool) -> list[Change]:
        """A use of the compiler is accepted only by its name, even in a first lock."""

        def is_named(change: Change, name: str) -> bool:
            bare = names.split_module(name)[0]
            return change.answers_to(name) or (change.id == bare and not change.place)

        for name in accepted:
            if not any(is_named(change, name) for change in self.changes):
                hint = names.suggestion(name, (change.id for change in self.changes))
                raise UsageError(f"--accept {name} matches nothing that has changed.{hint}")
        return [
            change
            for change in self.changes
            if change.worse and not any(is_named(change, name) for name in accepted)
            if change.kind == "compiler" or not (accept_all or self.is_baseline)
        ]

    def out_of_date(self) -> list[Finding]:
        stale = [] if self.stored == self.new else [LOCK_FILE]
        for mission, record in zip(self.project.missions, self.records, strict=True):
            path = store.record_file(mission)
            kept = store.read(path)
            here = {field: getattr(record, field) for field in OF_THIS_MACHINE}
            if not kept or kept.model_copy(update=here) != record:
                stale.append(self.project.relative(path))
        return [
            Finding(kind="stale", file=path, message=f"{path} is out of date. Run `harness lock`.")
            for path in stale
        ]

    def write(self) -> None:
        missions = self.project.missions
        paths = [store.record_file(mission) for mission in missions]
        for path in paths:
            store.require_ours_or_free(path)
        for path, record in zip(paths, self.records, strict=True):
            store.write(path, record)
        write_lock(self.project, self.new)
        if missions and missions[0].blueprint:
            of_former_chapters = set(paths[0].parent.glob("*.json")) - set(paths)
            for path in filter(store.is_ours, of_former_chapters):
                path.unlink()


def as_locked(assessment: Assessment) -> Assessment:
    """The same build, printed, and judged as if the lock accepted all its assumptions."""
    printed = replace(assessment, printed=True)
    return replace(printed, assumed=frozenset(a.key for a in printed.assumptions))


def edited_dependencies(assessment: Assessment) -> list[Finding]:
    """A record speaks for the pinned sources, so it cannot be made from any others."""
    workspace = assessment.audit.workspace
    known = workspace.untrusted_modules
    used = {known[name].package.name for name in assessment.audit.modules if name in known}
    return [
        Finding(
            kind="dependency",
            message=f"{checkout.name}, in {checkout.folder}, is at {checkout.version}, but the "
            f"manifest pins {checkout.pin}. Undo the changes there, or commit and pin them.",
        )
        for checkout in workspace.checkouts
        if checkout.name in used and not checkout.as_pinned
    ]


def _with_terms(assessment: Assessment, mission: Mission, record: MissionRecord) -> MissionRecord:
    audit = assessment.audit
    found = [d for item in mission.items for d in assessment.matcher.declarations(item)]
    declarations = [(names.parts_of(d.module), d.name) for d in found]
    content = [audit.modules[d.module].key for d in found if d.module in audit.modules]
    terms = terms_for_record(audit.workspace, record.id, declarations, content)
    return record.model_copy(update={"terms": terms})


def _agreed_in_records(project: Project) -> Lock | None:
    """If the lock has been lost, the records still show what it held."""
    kept = (store.read(store.record_file(mission)) for mission in project.missions)
    records = [record for record in kept if record]
    return lock_of_results(project, records, *recorded_gaps(records)) if records else None


def propose(assessment: Assessment, stored: StoredLock | None) -> Proposal:
    """`assessment` comes from `as_locked`."""
    workspace = assessment.audit.workspace
    old = translated(assessment, [stored])[0] or _agreed_in_records(workspace.project)
    found = changes(old or EMPTY, lock_of_build(assessment, old))
    if assessment.records:
        tools.executable("Terms", workspace.toolchain)
    pairs = zip(assessment.missions, assessment.records, strict=True)
    records = process.overlap([partial(_with_terms, assessment, *pair) for pair in pairs])
    new = lock_of_build(assessment)
    return Proposal(workspace.project, stored, new, records, found, is_baseline=old is None)


def remedy(refused: Sequence[Change]) -> str:
    ids = shlex.join(dict.fromkeys(change.id for change in refused))
    return f"If the changes marked ! are meant, run: harness lock --accept {ids}"
