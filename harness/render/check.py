"""The results of the numeric check."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from harness import names
from harness.check.results import CheckResult
from harness.check.schedule import Outcome
from harness.check.selection import Row, Section
from harness.findings import Finding
from harness.numeric.results import Mutant, Verdict
from harness.render.audit import finding_blocks
from harness.render.document import Block, Code, Heading, Line, Span, Table

LOOKS: dict[Verdict, tuple[str, str]] = {
    "holds": ("✓", "green"),
    "refuted": ("✗", "red"),
    "suspect": ("!", "red"),
    "no-witness": ("∅", "yellow"),
    "undecided": ("?", "dim"),
}
WIDEST_LABEL, VERDICT_WIDTH, EVIDENCE_WIDTH = 44, 12, 15


def _verdict(result: CheckResult) -> Span:
    sign, style = LOOKS[result.verdict]
    if result.failed_as_expected:
        return Span(f"{sign} {result.verdict}, as expected", "green")
    if result.waiver and result.verdict != "holds" and not result.is_finding:
        return Span(f"{sign} {result.verdict}, waived", "dim")
    return Span(f"{sign} {result.verdict}", "red" if result.is_finding else style)


def _evidence(result: CheckResult) -> str:
    if result.certificate:
        return "confirmed by Lean"
    if result.has_failed or not result.witnesses:
        return ""
    return names.count(result.witnesses, "witness", "witnesses")


def _cells(result: CheckResult) -> list[Span]:
    tightness = "" if result.tightness is None else f"tightness {result.tightness:.3g}"
    return [_verdict(result), Span(_evidence(result)), Span(tightness)]


def _labels(sections: Sequence[Section]) -> dict[Row, str]:
    """A mission's rows are named by item, and numbered where an item has several statements.

    Other rows are named by declaration, and by module or file too where two have one name.
    """
    labels = {}
    loose = Counter(row.name for section in sections for row in section.rows if not row.item)
    for section in sections:
        sizes, seen = Counter(row.item.id for row in section.rows if row.item), Counter[str]()
        for row in section.rows:
            if row.item is None:
                labels[row] = f"{row.name} ({section.title})" if loose[row.name] > 1 else row.name
                continue
            item = row.item.id
            seen[item] += 1
            labels[row] = f"{item} ({seen[item]})" if sizes[item] > 1 else item
    return labels


def _heading(section: Section) -> str:
    return f"{section.title} ({section.terms.evidence})" if section.terms else "Other statements"


def _tally(results: Sequence[CheckResult]) -> str:
    def word(result: CheckResult) -> str:
        if result.failed_as_expected:
            return "failed as expected"
        is_waived = result.waiver and result.verdict != "holds" and not result.is_finding
        return "waived" if is_waived else result.verdict

    counts = Counter(map(word, results)).most_common()
    return ", ".join(
        f"{number} {'hold' if verdict == 'holds' and number > 1 else verdict}"
        for verdict, number in counts
    )


def _section_cells(section: Section, results: Sequence[CheckResult]) -> list[Span]:
    """A whole mission or module in one line."""
    if any(result.is_finding for result in results):
        sign, style = LOOKS["refuted"]
    else:
        sign, style = LOOKS["holds" if any(r.verdict == "holds" for r in results) else "undecided"]
    evidence = f"({section.terms.evidence})" if section.terms else ""
    return [Span(f"{sign} {_tally(results)}", style), Span(evidence, "dim")]


def _padded(cells: Sequence[Span], widths: Sequence[int]) -> Line:
    spans, gap = [], 2
    for cell, width in zip(cells, widths, strict=True):
        if cell.text:
            spans += [Span(" " * gap), cell]
            gap = 0
        gap += max(width - cell_len(cell.text), 0) + 2
    return Line(spans)


class LiveTable:
    """The table for a terminal, a line at a time. A brief one has a line for each section."""

    def __init__(self, sections: Sequence[Section], brief: bool) -> None:
        self.brief = brief
        self.labels = _labels(sections)
        shown = [section.title for section in sections] if brief else self.labels.values()
        self.width = min(max(map(cell_len, shown), default=0), WIDEST_LABEL)
        self.heading = None if any(section.terms for section in sections) else "Other statements"
        self.results: dict[Section, list[CheckResult]] = defaultdict(list)

    def add(self, section: Section, row: Row, result: CheckResult) -> Iterator[Block]:
        """What to print, now that this result is known."""
        if self.brief:
            self.results[section].append(result)
            if len(self.results[section]) == len(section.rows):
                cells = [Span(section.title), *_section_cells(section, self.results[section])]
                yield _padded(cells, [self.width, 0, 0])
            return
        if _heading(section) != self.heading:
            self.heading = _heading(section)
            yield Heading(self.heading)
        cells = [Span(self.labels[row]), *_cells(result)]
        yield _padded(cells, [self.width, VERDICT_WIDTH, EVIDENCE_WIDTH, 0])


def whole_table(outcome: Outcome, brief: bool) -> Iterator[Block]:
    """What `LiveTable` shows, for a document that is written at the end."""
    if brief:
        lines = [
            [Span(section.title), *_section_cells(section, outcome.results_of(section))]
            for section in outcome.sections
            if section.rows
        ]
        yield Table(["checked", "verdicts", "evidence"], lines)
        return
    labels = _labels(outcome.sections)

    def table(noun: str, rows: Sequence[Row]) -> Table:
        cells = [[Span(labels[row]), *_cells(outcome.by_row[row])] for row in rows]
        return Table([noun, "verdict", "evidence", "bound"], cells)

    for section in outcome.sections:
        if section.terms:
            yield from (Heading(_heading(section)), table("item", section.rows))
    yield table("declaration", [row for s in outcome.sections if not s.terms for row in s.rows])


def _place(result: CheckResult) -> Span:
    return Span(f"{result.file}:{result.line}: " if result.file and result.line else "", "bold")


def _failing_values(result: CheckResult) -> list[str]:
    lines = [f"{name} = {value}" for name, value in (result.counterexample or {}).items()]
    if claim := result.comparison if result.sides else None:
        lines.append(f"fails:      {claim.left} {claim.relation} {claim.right}")
    if result.sides:
        lines += [f"left side:  {result.sides[0]}", f"right side: {result.sides[1]}"]
    return lines + [f"junk value: {junk}" for junk in result.junk]


def _details(result: CheckResult) -> Iterator[Block]:
    """Why a statement does not hold, or was not decided."""
    reason = f": {result.reason}" if result.reason else ""
    yield Line([_place(result), f"{result.declaration}: ", _verdict(result), reason])
    lines = _failing_values(result) + ([f"waived: {result.waiver}"] if result.waiver else [])
    if lines:
        yield Code("\n".join(lines))
    if result.certificate:
        yield Line(Span("  Confirmed by Lean. This compiles right after the statement:", "dim"))
        yield Code(result.certificate)


def _warnings(result: CheckResult) -> Iterator[Block]:
    for warning in result.warnings:
        label = Span("warning: ", "yellow")
        yield Line([_place(result), f"{result.declaration}: ", label, warning.message])


def _caveats(title: str, results: Sequence[CheckResult]) -> Iterator[Block]:
    """What the passes rest on: in a line each for a mission, whose statements share their names."""
    held = [result for result in results if result.verdict == "holds"]
    groups = {
        "Hypotheses tested at some points only": [name for r in held for name in r.sampled],
        "Hypotheses true just because the instance is finite": [n for r in held for n in r.finite],
    }
    for words, found in groups.items():
        if found:
            yield Line(Span(f"{title}{words}: {names.some(dict.fromkeys(found), 16)}.", "dim"))
    noted = defaultdict(list)
    for result in held:
        for note in result.notes:
            noted[note].append(result.item or result.declaration)
    for note, where in noted.items():
        yield Line(Span(f"{title}In {names.some(dict.fromkeys(where))}: {note}.", "dim"))


def _mutants_by_item(results: Sequence[CheckResult]) -> dict[str, list[Mutant]]:
    found: dict[str, list[Mutant]] = defaultdict(list)
    for result in results:
        if result.mutants is not None:
            owner = f"{result.mission}/{result.item}" if result.item else result.declaration
            found[owner] += result.mutants
    return found


def _mutation_blocks(results: Sequence[CheckResult]) -> list[Block]:
    blocks: list[Block] = []
    for owner, mutants in _mutants_by_item(results).items():
        caught = sum(mutant.is_caught for mutant in mutants)
        share = f" ({caught / len(mutants):.0%})" if mutants else ""
        blocks.append(
            Line(f"{owner}: {caught} of {names.count(len(mutants), 'mutant')} caught{share}")
        )
        left = [
            ("survives" if m.verdict == "holds" else m.verdict, m.change)
            for m in mutants
            if not m.is_caught
        ]
        blocks += [Code("\n".join(f"{fate}: {change}" for fate, change in left))] if left else []
    advice = "A survivor shows a weak check, a loose constant, or a theorem that could be stronger."
    return [Heading("Mutants"), Line(advice), *blocks] if blocks else []


def _summary(results: Sequence[CheckResult], seed: int, brief: bool) -> Iterator[Block]:
    tally = f": {_tally(results)}." if results else "."
    confirmed = sum(result.certificate is not None for result in results)
    lean = f" Lean confirms {names.count(confirmed, 'refutation')}." if confirmed else ""
    yield Line(f"{names.count(len(results), 'statement')}, seed {seed}{tally}{lean}")
    if brief and results:
        hidden = sum(len(result.warnings) for result in results if not result.is_finding)
        warnings = f", and {names.count(hidden, 'warning')}" if hidden else ""
        meaning = "A statement holds if it passed on examples, which is evidence and not proof."
        yield Line(Span(f"{meaning} --verbose shows each statement{warnings}.", "dim"))


def after_table(
    outcome: Outcome, findings: Sequence[Finding], seed: int, brief: bool
) -> Iterator[Block]:
    """The details, and a summary. A brief output has details only for findings."""
    results = outcome.results
    for result in results:
        if result.is_finding or not brief:
            if result.verdict != "holds" and not result.internal_error:
                yield from _details(result)
            yield from _warnings(result)
    if not brief:
        for mission in outcome.missions:
            yield from _caveats(f"{mission.mission}: ", mission.results)
        yield from _caveats("", [result for result in results if not result.mission])
    yield from _mutation_blocks(results)
    yield from _summary(results, seed, brief)
    yield from finding_blocks([finding for finding in findings if finding.kind not in LOOKS])


def check_data(outcome: Outcome, seed: int) -> dict[str, object]:
    """The fields of the JSON object."""
    results = outcome.results
    return {
        "seed": seed,
        "missions": [
            {"id": m.mission, "evidence": m.evidence, "series": m.series} for m in outcome.missions
        ],
        "results": [
            result.model_dump(exclude_none=True) | {"certificate": result.certificate}
            for result in results
        ],
        "mutation": [
            {"item": owner, "mutants": len(found), "caught": sum(m.is_caught for m in found)}
            for owner, found in _mutants_by_item(results).items()
        ],
    }
