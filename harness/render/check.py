"""The results of the numeric check."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from harness import names
from harness.findings import Finding
from harness.numeric.results import MissionCheck, Mutant, Result, Verdict
from harness.render.audit import finding_blocks
from harness.render.document import Block, Code, Heading, Line, Output, Span, Table

LOOKS: dict[Verdict, tuple[str, str]] = {
    "holds": ("✓", "green"),
    "refuted": ("✗", "red"),
    "suspect": ("!", "red"),
    "no-witness": ("∅", "yellow"),
    "undecided": ("?", "dim"),
}


def _all(missions: Sequence[MissionCheck], others: Sequence[Result]) -> list[Result]:
    return [*(result for mission in missions for result in mission.results), *others]


def _point(result: Result) -> list[str]:
    return [f"{name} = {value}" for name, value in (result.counterexample or {}).items()]


def _finding(result: Result) -> Finding:
    if result.kind == "erratum":
        message = f"{result.declaration} is an erratum, but no counterexample was found."
        return Finding(kind="erratum-not-seen", message=message)
    where = f" at {', '.join(_point(result))}" if result.counterexample else ""
    cause = f": {result.reason}" if result.reason else where
    return Finding(kind=result.verdict, message=f"{result.declaration}: {result.verdict}{cause}.")


def check_findings(
    missions: Sequence[MissionCheck], others: Sequence[Result], errors: Sequence[Finding]
) -> list[Finding]:
    results = _all(missions, others)
    findings = [*errors, *(_finding(result) for result in results if result.is_finding)]
    if not findings and all(result.verdict == "undecided" for result in results):
        message = (
            "No statement could be evaluated." if results else "There is no statement to check."
        )
        findings.append(Finding(kind="nothing", message=message))
    return findings


def _verdict(result: Result) -> Span:
    sign, style = LOOKS[result.verdict]
    if result.kind == "erratum" and result.has_failed:
        return Span(f"{sign} {result.verdict}, as expected", "green")
    if result.waiver and result.verdict not in ("holds", "refuted"):
        return Span(f"{sign} {result.verdict}, waived", "dim")
    return Span(f"{sign} {result.verdict}", "red" if result.is_finding else style)


def _table(results: Sequence[Result], with_items: bool) -> Table:
    """A mission's rows are named by item, and numbered where an item has several statements."""
    sizes, seen = Counter(result.item for result in results), Counter[str | None]()

    def row(result: Result) -> list[str | Span]:
        seen[result.item] += 1
        item = f"{result.item} ({seen[result.item]})" if sizes[result.item] > 1 else result.item
        witnesses = names.count(result.witnesses, "witness", "witnesses")
        tightness = "" if result.tightness is None else f"tightness {result.tightness:.3g}"
        return [
            str(item) if with_items else result.declaration,
            _verdict(result),
            witnesses,
            tightness,
        ]

    header = ["item" if with_items else "declaration", "verdict", "evidence", "bound"]
    return Table(header, [row(result) for result in results])


def _details(result: Result) -> list[Block]:
    if result.verdict == "holds" and not result.is_finding:
        return []
    head: list[str | Span] = [
        f"{result.declaration}: ",
        _verdict(result),
        f": {result.reason}" if result.reason else "",
    ]
    lines = _point(result)
    lines += (
        [f"left side:  {result.sides[0]}", f"right side: {result.sides[1]}"] if result.sides else []
    )
    lines += [f"junk value: {junk}" for junk in result.junk]
    lines += [f"waived: {result.waiver}"] if result.waiver else []
    return [Line(head), *([Code("\n".join(lines))] if lines else [])]


def _caveats(results: Sequence[Result]) -> list[Block]:
    """What the passes rest on: in a line each for a mission, whose statements share their names."""
    held = [result for result in results if result.verdict == "holds"]
    groups = {
        "Only sampled": [name for result in held for name in result.sampled],
        "True just because the instance is finite": [
            name for result in held for name in result.finite
        ],
    }
    lines = [
        f"{title}: {names.some(dict.fromkeys(found), 16)}."
        for title, found in groups.items()
        if found
    ]
    noted = defaultdict(list)
    for result in held:
        for note in result.notes:
            noted[note].append(result.item or result.declaration)
    lines += [f"In {names.some(dict.fromkeys(where))}: {note}." for note, where in noted.items()]
    return [Line(Span(line, "dim")) for line in lines]


def _mutants_by_item(results: Sequence[Result]) -> dict[str, list[Mutant]]:
    found: dict[str, list[Mutant]] = defaultdict(list)
    for result in results:
        if result.mutants is not None:
            owner = f"{result.mission}/{result.item}" if result.item else result.declaration
            found[owner] += result.mutants
    return found


def _mutation_blocks(results: Sequence[Result]) -> list[Block]:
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


def _section(results: Sequence[Result], with_items: bool) -> list[Block]:
    details = [block for result in results for block in _details(result)]
    return [_table(results, with_items), *details, *_caveats(results)] if results else []


def _summary(results: Sequence[Result], seed: int) -> Line:
    counts = Counter(
        "failed as expected" if r.kind == "erratum" and r.has_failed else r.verdict for r in results
    )
    parts = ", ".join(f"{number} {verdict}" for verdict, number in counts.most_common())
    return Line(
        f"{names.count(len(results), 'statement')}, seed {seed}" + (f": {parts}." if parts else ".")
    )


def check_output(
    missions: Sequence[MissionCheck],
    others: Sequence[Result],
    findings: Sequence[Finding],
    seed: int,
) -> Output:
    results = _all(missions, others)
    blocks: list[Block] = []
    for mission in missions:
        blocks += [
            Heading(f"{mission.mission} ({mission.evidence})"),
            *_section(mission.results, True),
        ]
    blocks += [*_section(others, False), *_mutation_blocks(results), _summary(results, seed)]
    blocks += finding_blocks([finding for finding in findings if finding.kind not in LOOKS])
    data = {
        "seed": seed,
        "missions": [
            {"id": m.mission, "evidence": m.evidence, "series": m.series} for m in missions
        ],
        "results": [result.model_dump(exclude_none=True) for result in results],
        "mutation": [
            {"item": owner, "mutants": len(found), "caught": sum(m.is_caught for m in found)}
            for owner, found in _mutants_by_item(results).items()
        ],
    }
    return Output(data, blocks)
