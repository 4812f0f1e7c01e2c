"""The sorries and axioms under a project, and the faults that no lock can allow."""

from collections import defaultdict
from collections.abc import Set

from harness import graph, names
from harness.audit.extract import Declaration
from harness.audit.run import Audit
from harness.audit.states import trusts_compiler
from harness.findings import Finding
from harness.missions.record import Gap


def _users(audit: Audit, origins: list[Declaration]) -> dict[int, list[str]]:
    """For each origin, the nearest audited declarations that rest on it."""
    if not origins:
        return {}
    direct = defaultdict(list)
    for declaration in audit.extract.declarations:
        for other in declaration.via:
            direct[other].append(declaration.id)

    def nearest(origin: int) -> list[str]:
        above = graph.reachable(
            direct[origin], lambda n: () if audit.by_id[n].listed else direct[n]
        )
        found = (audit.by_id[n] for n in above - {origin})
        return sorted(declaration.name for declaration in found if declaration.listed)

    return {origin.id: nearest(origin.id) for origin in origins}


def _gap(audit: Audit, origin: Declaration, name: str, users: list[str]) -> Gap:
    return Gap(
        name=name,
        module=origin.module,
        file=audit.file(origin.module),
        line=next((line for line in origin.sorries if line), origin.line),
        own=origin.listed,
        users=names.some(users),
    )


def sorries(audit: Audit) -> list[Gap]:
    origins = [d for d in audit.extract.declarations if d.sorries]
    users = _users(audit, [origin for origin in origins if not origin.listed])
    found = [_gap(audit, d, d.label, users.get(d.id, [])) for d in origins]
    found += [
        Gap(name=e.label, module=e.module, file=audit.file(e.module), line=e.line)
        for e in audit.examples
    ]
    return sorted(found, key=lambda gap: (gap.module, gap.line or 0, gap.name))


def axioms(audit: Audit) -> list[Gap]:
    """The axioms beyond the standard three that the project declares or uses."""
    origins = [d for d in audit.extract.declarations if d.declares]
    users = _users(audit, origins)
    found = [_gap(audit, d, name, users[d.id]) for d in origins for name in d.declares]
    return sorted(found, key=lambda gap: gap.name)


def axiom_findings(found: list[Gap], assumed: Set[str]) -> list[Finding]:
    def message(gap: Gap) -> str:
        if trusts_compiler(gap.name):
            fault = "trusts the compiler, and can never be assumed"
            return f"The axiom {gap.name} {fault}.{gap.used_by} Use `decide` or a proof."
        remedy = "Prove it, or assume it with `harness lock --accept`."
        return f"The axiom {gap.name} is not assumed in harness.lock.{gap.used_by} {remedy}"

    return [
        Finding(kind="axiom", message=message(gap), file=gap.file, line=gap.line)
        for gap in found
        if trusts_compiler(gap.name) or gap.name not in assumed
    ]


def faults(audit: Audit) -> list[Finding]:
    found = list(audit.errors)
    for d in audit.extract.declarations:
        if d.rejection:
            message = f"The kernel rejects {d.label}: {d.rejection}."
            found.append(
                Finding(kind="rejected", message=message, file=audit.file(d.module), line=d.line)
            )
    for pair in audit.extract.duplicates:
        known = [audit.by_id[n] for n in pair if n in audit.by_id]
        if known:
            d = known[-1]
            where = " and ".join(other.module for other in known) + " and a dependency" * (
                2 - len(known)
            )
            message = (
                f"{d.name} is declared twice, in {where}, and Lean keeps only one. Rename one."
            )
            found.append(
                Finding(kind="duplicate", message=message, file=audit.file(d.module), line=d.line)
            )
    if not found and not audit.listed:
        found.append(Finding(kind="nothing", message="There are no declarations to check."))
    return found
