"""The results of `build`, `gate`, `lock` and `why`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from harness import names
from harness.audit.results import Sorry
from harness.audit.states import RANK, State, extra_axioms
from harness.audit.why import Chain
from harness.findings import Finding
from harness.lock.changes import Change
from harness.missions.assess import Assessment
from harness.missions.record import MissionRecord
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


def _sorry_data(sorries: Sequence[Sorry]) -> dict[str, object]:
    place = {"module", "file", "line", "own"}
    return {
        "sorry_count": sum(sorry.own for sorry in sorries),
        "sorries": [{"name": sorry.label, **sorry.model_dump(include=place)} for sorry in sorries],
    }


def _totals(states: Sequence[State], sorries: Sequence[Sorry], noun: str) -> Line:
    tally = Counter(states)
    parts = ", ".join(f"{tally[state]:,} {state}" for state in RANK if tally[state])
    gaps = names.count(sum(sorry.own for sorry in sorries), "sorry", "sorries")
    return Line(f"{names.count(len(states), noun)}{': ' if parts else ''}{parts}. {gaps}.")


def _trust_line(kernel: str, trusted: Sequence[str]) -> Line:
    if not kernel:
        return Line("Nothing was replayed in the kernel.")
    on_trust = names.some(["Lean's own library", *trusted], 2)
    return Line(Span(f"Replayed by {kernel}, trusting {on_trust}.", "dim"))


def _table(assessment: Assessment, states: Sequence[State], every: bool) -> Iterator[Block]:
    """The declarations that are in doubt, or `every` one."""
    audit = assessment.audit
    shown = [(d, state) for d, state in zip(audit.listed, states, strict=True) if every or d.doubt]
    rows: list[list[Words]] = []
    for declaration, state in shown if every else shown[:MOST_ROWS]:
        axioms = audit.axioms(declaration)
        below = (Span(f"\n{axiom}", "dim") for axiom in (axioms if every else extra_axioms(axioms)))
        module = declaration.module
        place = _place(audit.file(module), declaration.line_at_fault, module)
        rows.append([state_span(state), [declaration.name, *below], place])
    hidden = len(shown) - len(rows)
    rows += [
        [state_span("sorry"), e.heading, _place(audit.file(e.module), e.line, e.module)]
        for e in audit.examples
    ]
    yield Table(["state", "declaration", "place"], rows)
    if hidden:
        yield Line(f"… and {hidden} more. `harness build --all` lists them.")


def audit_output(assessment: Assessment, every: bool = False) -> Output:
    """The last two blocks say what was trusted, and give the totals."""
    audit = assessment.audit
    states = list(map(assessment.standing.state, audit.listed))
    files = audit.workspace.local_files
    declarations = [
        {
            "name": d.name,
            "module": d.module,
            "kind": d.kind,
            "state": state,
            "axioms": audit.axioms(d),
            "file": files.get(d.module),
            "line": d.line,
        }
        for d, state in zip(audit.listed, states, strict=True)
    ]
    trusted = [package.name for package in audit.workspace.trusted_packages]
    trusted.sort(key=lambda name: name != "mathlib")
    data = {
        "evidence": "checked",
        "replayed": audit.replayed,
        "kernel": assessment.kernel or None,
        "not_replayed": trusted,
        "versions": audit.workspace.versions,
        **_sorry_data(assessment.sorries),
        "declarations": declarations,
    }
    closing = (
        _trust_line(assessment.kernel, trusted),
        _totals(states, assessment.sorries, "declaration"),
    )
    return Output(data, [*_table(assessment, states, every), *closing])


def recorded_output(records: Sequence[MissionRecord], sorries: Sequence[Sorry]) -> Output:
    states = [item.state for record in records for item in record.items]
    note = Line(
        "Only the records were compared with the sources and the lock. No proof was checked."
    )
    data = {"evidence": "recorded", "replayed": False, **_sorry_data(sorries), "declarations": []}
    return Output(data, [_totals(states, sorries, "recorded item"), note] if records else [note])


def filled_holes(records: Sequence[MissionRecord]) -> list[dict[str, str]]:
    """Each hole that has a value, printed after the definitions that the value uses."""
    found = []
    for record in records:
        texts = {(d.module, d.name): d.text for d in record.definitions}
        for item in record.items:
            for value in (hole.statement for hole in item.holes if not hole.is_open):
                used = [texts[place] for place in value.definitions if place in texts]
                text = "\n".join([*used, value.text])
                found.append({"item": f"{record.id}/{item.id}", "name": value.name, "value": text})
    return found


def hole_blocks(records: Sequence[MissionRecord]) -> Iterator[Block]:
    for hole in filled_holes(records):
        yield Line(f"The hole {hole['name']} of {hole['item']} has this value:")
        yield Code(hole["value"])


def replaced_code_blocks(clauses: Sequence[str]) -> Iterator[Block]:
    if clauses:
        listed = names.some(clauses, 10)
        yield Line(f"The code that runs is not what the statements are about: {listed}.")


def chain_blocks(chains: Sequence[Chain]) -> Iterator[Block]:
    for chain in chains:
        yield Line()
        yield Heading(f"{chain.kind}: {chain.name}")
        rows: list[list[Words]] = [
            [f"{'→ ' if depth else ''}{link.name}", _place(link.file, link.line, link.module)]
            for depth, link in enumerate(chain.links)
        ]
        yield Table(["declaration", "place"], rows)
