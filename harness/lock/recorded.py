"""The gate on records alone, for machines that cannot build the project."""

from dataclasses import replace

from harness.audit.gaps import axiom_findings
from harness.findings import Finding
from harness.lock.format import Lock
from harness.lock.gate import Verdict, judge
from harness.missions import store
from harness.missions.record import Record
from harness.missions.status import why_stale
from harness.project.root import Project
from harness.system.layout import lean_files

REMEDY = "Run `harness lock` where the project builds."


def _uncovered(project: Project, records: list[Record]) -> list[Finding]:
    covered = {p: h for r in records for part in (r.covers, r.rest) for p, h in part.inputs.items()}
    libraries = {path for record in records for path in record.libraries}
    if not libraries:
        return [Finding(kind="stale", message=f"No record says where the Lean files are. {REMEDY}")]
    present = [project.relative(f) for path in libraries for f in lean_files(project.root / path)]
    return [
        Finding(kind="stale", file=path, message=f"No record matches {path}. {REMEDY}")
        for path, digest in project.digests([*present, *covered]).items()
        if digest != covered.get(path)
    ]


def recorded_gate(
    project: Project, lock: Lock | None, max_sorries: int | None
) -> tuple[Verdict, list[Record]]:
    found = {m: store.current(project, m, store.record_file(m)) for m in project.missions}
    records = [record for record in found.values() if record]
    stale = [
        Finding(
            kind="stale",
            file=project.relative(store.record_file(mission)),
            message=f"{mission.id} is stale: {why_stale(project, mission)}. {REMEDY}",
        )
        for mission, record in found.items()
        if not record
    ]
    if not found:
        stale = [Finding(kind="nothing", message="There are no missions, and so no records.")]
    parts = [part for record in records for part in (record.covers, record.rest)]
    sorries = list(dict.fromkeys(gap for part in parts for gap in part.sorries))
    if problems := stale or _uncovered(project, records):
        return Verdict(problems, sorries), []
    axioms = list(dict.fromkeys(gap for part in parts for gap in part.axioms))
    verdict = judge(lock, records, sorries, axioms, max_sorries)
    untrusted = axiom_findings(axioms, lock.axioms.keys() if lock else set())
    return replace(verdict, findings=[*untrusted, *verdict.findings]), records
