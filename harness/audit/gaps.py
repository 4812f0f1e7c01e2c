"""The sorries and assumptions under a project, and the faults that no lock can allow."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from harness import graph, names
from harness.audit.audit import Audit
from harness.audit.extract import Declaration
from harness.audit.results import Assumption, Sorry
from harness.audit.statements import Statements, Target
from harness.findings import Finding


def _users(audit: Audit, origins: Iterable[Declaration]) -> dict[int, str]:
    """For each origin, some of the nearest audited declarations that rest on it."""
    direct = defaultdict(list)
    for declaration in audit.doubtful:
        for other in declaration.via:
            direct[other].append(declaration.id)

    def nearest(origin: int) -> str:
        above = graph.reachable(
            direct[origin], lambda n: () if audit.by_id[n].listed else direct[n]
        )
        found = (audit.by_id[n] for n in above - {origin})
        return names.some(sorted(declaration.name for declaration in found if declaration.listed))

    return {origin.id: nearest(origin.id) for origin in origins}


def find_sorries(audit: Audit) -> list[Sorry]:
    """The project's own sorries, and those of its dependencies that it reaches."""
    origins = [declaration for declaration in audit.doubtful if declaration.sorries]
    users = _users(audit, [origin for origin in origins if not origin.listed])
    found = [
        Sorry(
            name=origin.name,
            label=audit.label(origin),
            module=origin.module,
            namesakes=tuple(audit.namesakes(origin)),
            file=audit.file(origin.module),
            line=origin.line_at_fault,
            own=origin.listed,
            users=users.get(origin.id, ""),
        )
        for origin in origins
    ]
    found += [
        Sorry(
            name=example.heading,
            label=names.with_module(example.heading, example.module),
            module=example.module,
            file=audit.file(example.module),
            line=example.line,
        )
        for example in audit.examples
    ]
    return sorted(found, key=lambda sorry: (sorry.module, sorry.line or 0, sorry.name))


def assumption_targets(audit: Audit) -> dict[int, Target]:
    """What states each extra axiom: itself or, if it trusts the compiler, its declaration."""
    found = {}
    for number, axiom in sorted(audit.survey.assumptions.items()):
        owner = audit.by_id[axiom.declaration]
        name = audit.real_name(owner) if axiom.trusts_compiler else axiom.real_name
        found[number] = owner.module, name
    return found


def find_assumptions(audit: Audit, statements: Statements) -> dict[int, Assumption]:
    """The assumption that each extra axiom stands for, by the axiom's id."""
    axioms = audit.survey.assumptions
    users = _users(audit, (audit.by_id[axiom.declaration] for axiom in axioms.values()))
    found = {}
    for number, target in assumption_targets(audit).items():
        axiom, owner = axioms[number], audit.by_id[axioms[number].declaration]
        found[number] = Assumption(
            name=owner.name if axiom.trusts_compiler else axiom.name,
            label=audit.label(owner) if axiom.trusts_compiler else audit.axiom_label(number),
            module=owner.module,
            file=audit.file(owner.module),
            line=owner.line,
            own=owner.listed,
            users=users[owner.id],
            trusts_compiler=axiom.trusts_compiler,
            statement=statements.statement(statements.keys[target]),
        )
    return found


def unaccepted_findings(assumptions: Sequence[Assumption]) -> list[Finding]:
    """A finding for each of these assumptions, which the lock does not accept."""

    def message(assumption: Assumption) -> str:
        if assumption.trusts_compiler:
            return (
                f"{assumption.label} trusts the compiler, as `native_decide` and `bv_decide` do."
                f"{assumption.used_by} Prove it without them, or accept this use by its name "
                "with `harness lock --accept NAME`."
            )
        return (
            f"The axiom {assumption.label} is not assumed in harness.lock.{assumption.used_by} "
            "Prove it, or assume it with `harness lock --accept`."
        )

    return [
        Finding(kind="axiom", message=message(a), file=a.file, line=a.line) for a in assumptions
    ]


def _duplicate_finding(audit: Audit, twins: Sequence[Declaration]) -> Finding:
    last = twins[-1]
    where = " and ".join([twin.module for twin in twins] + ["a dependency"] * (2 - len(twins)))
    message = f"{last.name} is declared twice, in {where}, and Lean keeps only one. Rename one."
    return Finding(kind="duplicate", message=message, file=audit.file(last.module), line=last.line)


def faults(audit: Audit) -> list[Finding]:
    """Errors, rejected proofs and theorems declared twice, or else that nothing was declared."""
    found = list(audit.errors)
    for d in audit.doubtful:
        if d.doubt and d.doubt.rejection:
            file = audit.file(d.module)
            where = "" if file else f", in the dependency {d.module}"
            message = f"The kernel rejects {audit.label(d)}{where}: {d.doubt.rejection}."
            found.append(Finding(kind="rejected", message=message, file=file, line=d.line))
    for pair in audit.survey.duplicates:
        if twins := [audit.by_id[number] for number in pair if number in audit.by_id]:
            found.append(_duplicate_finding(audit, twins))
    if not found and not audit.listed:
        found.append(Finding(kind="nothing", message="There are no declarations to check."))
    return found
