"""The results of `build`, `gate`, `lock` and `why`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from harness import names
from harness.audit.states import RANK, State, extra_axioms
from harness.audit.why import Chain
from harness.findings import Finding
from harness.lock.changes import Change
from harness.missions.assess import Assessment
from harness.missions.build import trusted_packages
from harness.missions.record import Gap, Record
from harness.render.document import Block, Code, Heading, Line, Output, Span, Table, Words
from harness.render.states import state_span

MOST_ROWS = 200


def _place(file: str | None, line: int | None, module: str) -> Span:
    return Span(f"{file}:{line}" if file and line else file or module, "dim")


def _detail(detail: str | None, shown: set[str]) -> Iterator[Block]:
    """One changed definition can change many statements, and is shown once."""
    if detail:
        yield Code("(as above)" if detail in shown and "\n" in detail else detail)
        shown.add(detail)


def finding_blocks(findings: Sequence[Finding]) -> Iterator[Block]:
    shown: set[str] = set()
    for finding in findings[:MOST_ROWS]:
        place = f"{finding.place}: " if finding.place else ""
        yield Line([Span(place, "bold"), Span(f"{finding.kind}: ", "red"), finding.message])
        yield from _detail(finding.detail, shown)
    if len(findings) > MOST_ROWS:
        yield Line(f"… and {len(findings) - MOST_ROWS} more findings. --format json has them all.")


def change_blocks(changes: Sequence[Change], details: bool = True) -> Iterator[Block]:
    shown: set[str] = set()
    for change in changes:
        yield Line(
            [Span("! " if change.worse else "· ", "red" if change.worse else "dim"), change.message]
        )
        if details or change.worse:
            yield from _detail(change.detail, shown)


def _sorry_data(sorries: Sequence[Gap]) -> dict[str, object]:
    return {
        "sorry_count": sum(gap.own for gap in sorries),
        "sorries": [
            gap.model_dump(include={"name", "module", "file", "line", "own"}) for gap in sorries
        ],
    }


def _totals(states: Sequence[State], sorries: Sequence[Gap], noun: str) -> Line:
    tally = Counter(states)
    parts = ", ".join(f"{tally[state]:,} {state}" for state in RANK if tally[state])
    gaps = names.count(sum(gap.own for gap in sorries), "sorry", "sorries")
    return Line(f"{names.count(len(states), noun)}{': ' if parts else ''}{parts}. {gaps}.")


def audit_output(assessment: Assessment, every: bool = False) -> Output:
    """People see the declarations that are in doubt, or `every` one."""
    audit = assessment.audit
    states = [audit.state(declaration, assessment.assumed) for declaration in audit.listed]
    pairs = list(zip(audit.listed, states, strict=True))
    declarations = [
        {
            "name": d.name,
            "module": d.module,
            "kind": d.kind,
            "state": state,
            "axioms": d.axioms,
            "file": audit.file(d.module),
            "line": d.line,
        }
        for d, state in pairs
    ]
    shown = pairs if every else [pair for pair in pairs if pair[1] not in ("proved", "unverified")]
    rows: list[list[Words]] = [
        [
            state_span(state),
            [
                d.name,
                *(Span(f"\n{a}", "dim") for a in (d.axioms if every else extra_axioms(d.axioms))),
            ],
            _place(audit.file(d.module), next(filter(None, d.sorries), d.line), d.module),
        ]
        for d, state in (shown if every else shown[:MOST_ROWS])
    ]
    hidden = len(shown) - len(rows)
    rows += [
        [state_span("sorry"), e.heading, _place(audit.file(e.module), e.line, e.module)]
        for e in audit.examples
    ]
    blocks: list[Block] = [Table(["state", "declaration", "place"], rows)]
    blocks += [Line(f"… and {hidden} more. `harness build --all` lists them.")] if hidden else []
    data = {
        "evidence": "checked",
        "replayed": audit.replayed,
        "not_replayed": trusted_packages(audit.workspace),
        "versions": audit.workspace.versions,
        **_sorry_data(assessment.sorries),
        "declarations": declarations,
    }
    return Output(data, [*blocks, _totals(states, assessment.sorries, "declaration")])


def recorded_output(records: Sequence[Record], sorries: Sequence[Gap]) -> Output:
    states = [item.state for record in records for item in record.items]
    note = Line(
        "Only the records were compared with the sources and the lock. No proof was checked."
    )
    data = {"evidence": "recorded", "replayed": False, **_sorry_data(sorries), "declarations": []}
    return Output(data, [_totals(states, sorries, "recorded item"), note] if records else [note])


def chain_blocks(chains: Sequence[Chain]) -> Iterator[Block]:
    for chain in chains:
        yield Line()
        yield Heading(f"{chain.kind}: {chain.name}")
        rows: list[list[Words]] = [
            [f"{'→ ' if depth else ''}{link.name}", _place(link.file, link.line, link.module)]
            for depth, link in enumerate(chain.links)
        ]
        yield Table(["declaration", "place"], rows)
