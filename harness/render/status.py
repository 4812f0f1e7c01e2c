"""The dashboard."""

from collections import Counter
from collections.abc import Iterator, Sequence

from harness import names
from harness.audit.states import RANK, extra_axioms
from harness.missions.record import IndexEntry, ItemResult
from harness.missions.status import MissionStatus, ModuleStatus
from harness.render.document import Block, Heading, Line, Output, Span, Table, Words
from harness.render.states import state_span

MOST_ROWS = 20
BAR_WIDTH = 20
EVIDENCE_STYLES = {"checked": "green", "recorded": "cyan", "stale": "red"}
EVIDENCE_NOTES = {
    "recorded": "recorded: from record.json, not checked in this checkout. Run `harness build`.",
    "stale": "stale: no result matches the sources. Run `harness build`.",
}
EVIDENCE_IN_WORDS = {
    "checked": "Checked means that this checkout built the proofs",
    "recorded": "Recorded means that an earlier build of the same sources wrote these results "
    "down. No proof was checked here: `harness build` does that.",
    "stale": "Stale means that no result matches the sources: run `harness build`.",
}
GROUPS = {"goal": "goals and milestones", "extra": "extras", "erratum": "errata"}


def _group(item: ItemResult) -> str:
    return GROUPS.get(item.kind, GROUPS["goal"])


def _remarks(mission: MissionStatus, item: ItemResult) -> Iterator[str]:
    if item.sorries:
        yield f"sorry at {names.some((place.rpartition('/')[2] for place in item.sorries), 2)}"
    if item.blockers:
        yield f"rests on {names.some((b.removeprefix(f'{mission.id}/') for b in item.blockers), 3)}"
    if item.state == "missing":
        yield f"needs {names.some(item.declarations, 2)}"
    yield from item.replaced_code
    if item.waive:
        yield f"numeric check waived: {item.waive}"


def _row(mission: MissionStatus, item: ItemResult) -> list[Words]:
    remarks = [Span(f"\n{remark}", "dim") for remark in _remarks(mission, item)]
    title = Span(item.title or item.id, "bold" if item.kind == "goal" else "")
    return [state_span(item.state, item.kind), Span(item.kind, "dim"), [title, *remarks]]


def _bar(done: int, every: int) -> list[Span]:
    filled = BAR_WIDTH * done // max(every, 1)
    return [Span("█" * filled, "green"), Span("░" * (BAR_WIDTH - filled), "dim")]


def _progress(mission: MissionStatus) -> tuple[int, int]:
    """How many of its goals and milestones are proved, and how many there are."""
    main = [item.state for item in mission.items if _group(item) == GROUPS["goal"]]
    return main.count("proved"), len(main)


def _evidence(mission: MissionStatus) -> Span:
    return Span(mission.evidence, EVIDENCE_STYLES[mission.evidence])


def _mission(mission: MissionStatus) -> Iterator[Block]:
    proved, every = _progress(mission)
    reason = f": {mission.reason}" if mission.reason else ""
    yield Heading([mission.id, Span(f"  {mission.title}", "not bold")])
    yield Line(
        ["  ", *_bar(proved, every), f"  {proved}/{every} proved  ", _evidence(mission), reason]
    )
    yield Table(["state", "kind", "item"], [_row(mission, item) for item in mission.items])
    yield Line()


def _totals(missions: Sequence[MissionStatus]) -> str:
    items = [item for mission in missions for item in mission.items]
    every = Counter(map(_group, items))
    done = Counter(_group(item) for item in items if item.state == "proved")
    counts = {kind: f"{done[g]}/{every[g]} {g}" for kind, g in GROUPS.items() if every[g]}
    disproved = f" Disproved: {counts.pop('erratum')}." if "erratum" in counts else ""
    return f"Proved: {', '.join(counts.values()) or 'nothing'}.{disproved}"


def _full(missions: Sequence[MissionStatus]) -> Iterator[Block]:
    for mission in missions:
        yield from _mission(mission)
    yield Line(Span(_totals(missions), "bold"))
    kinds = {mission.evidence for mission in missions}
    yield from (Line(note) for kind, note in EVIDENCE_NOTES.items() if kind in kinds)


def _in_words(missions: Sequence[MissionStatus]) -> Iterator[str]:
    items = [item for mission in missions for item in mission.items]
    if any(item.state == "proved" for item in items):
        yield "Each rests on no sorry, and on no axiom beyond Lean's standard three."
    if assumed := [item for item in items if item.state == "assumed"]:
        axioms = names.some(sorted({a for item in assumed for a in extra_axioms(item.axioms)}), 3)
        yield f"Not counted: {names.count(len(assumed), 'item')} that also rest on {axioms}."
    kernels = sorted({m.kernel for m in missions if m.kernel and m.evidence == "checked"})
    replay = f", and the kernel of {' or '.join(kernels)} checked them again." if kernels else "."
    for evidence, words in EVIDENCE_IN_WORDS.items():
        if any(mission.evidence == evidence for mission in missions):
            yield words + (replay if evidence == "checked" else "")


def _brief(missions: Sequence[MissionStatus]) -> Iterator[Block]:
    rows: list[list[Words]] = []
    for mission in missions:
        proved, every = _progress(mission)
        unfinished = sum(item.state != "proved" for item in mission.items)
        counts = f" {proved}/{every}" + (f", {unfinished} not proved" if unfinished else "")
        rows.append([mission.id, [*_bar(proved, every), counts], _evidence(mission)])
    yield Table(["mission", "goals and milestones", "evidence"], rows)
    yield Line(Span(_totals(missions), "bold"))
    yield Line(" ".join(_in_words(missions)))


def dashboard(missions: Sequence[MissionStatus], brief: bool = False) -> Output:
    """Each mission with its items or, if `brief`, on one line."""
    hidden = {"items": {"__all__": {"statements", "assumptions", "holes"}}}
    data = {"missions": [mission.model_dump(mode="json", exclude=hidden) for mission in missions]}
    return Output(data, list(_brief(missions) if brief else _full(missions)))


def _entry_row(entry: IndexEntry) -> list[Words]:
    remark = [Span(f"\nrests on {names.some(entry.blockers, 3)}", "dim")] if entry.blockers else []
    return [state_span(entry.state), [entry.name, *remark], Span(str(entry.line or ""), "dim")]


def _module(module: ModuleStatus, brief: bool) -> Iterator[Block]:
    states = [entry.state for entry in module.declarations]
    proved, every = states.count("proved"), len(states)
    yield Line([*_bar(proved, every), f"  {proved}/{every} proved  ", Span(module.name, "bold")])
    doubtful = [e for e in module.declarations if e.state not in ("proved", "unverified")]
    if doubtful and not brief:
        yield Table(["state", "declaration", "line"], list(map(_entry_row, doubtful[:MOST_ROWS])))
        if len(doubtful) > MOST_ROWS:
            yield Line(f"… and {len(doubtful) - MOST_ROWS} more. --format json has them all.")


def module_dashboard(modules: Sequence[ModuleStatus], reason: str | None, brief: bool) -> Output:
    """For a project with no missions. `reason` says why there are no results, if there are none."""
    hidden = {"declarations": {"__all__": {"assumptions", "doc"}}}
    listed = [module.model_dump(mode="json", exclude=hidden) for module in modules]
    evidence = "stale" if reason else "checked"
    data = {"missions": [], "modules": listed, "evidence": evidence, "reason": reason}
    if reason:
        return Output(data, [Line(f"There are no results: {reason}. Run `harness build`.")])
    blocks = [
        block for module in modules if module.declarations for block in _module(module, brief)
    ]
    tally = Counter(entry.state for module in modules for entry in module.declarations)
    counts = ", ".join(f"{tally[state]:,} {state}" for state in RANK if tally[state])
    totals = f"{names.count(len(modules), 'module')}: {counts or 'no declarations'}."
    return Output(data, [*blocks, Line(Span(totals, "bold"))])
