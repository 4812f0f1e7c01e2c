"""The dashboard."""

from collections import Counter
from collections.abc import Iterator, Sequence

from harness import names
from harness.missions.record import ItemResult
from harness.missions.status import MissionStatus
from harness.render.document import Block, Heading, Line, Output, Span, Table, Words
from harness.render.states import state_span

BAR_WIDTH = 20
EVIDENCE_STYLES = {"checked": "green", "recorded": "cyan", "stale": "red"}
EVIDENCE_NOTES = {
    "recorded": "recorded: from record.json, not checked in this checkout. Run `harness build`.",
    "stale": "stale: no result matches the sources. Run `harness build`.",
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
    if item.waive:
        yield f"numeric check waived: {item.waive}"


def _row(mission: MissionStatus, item: ItemResult) -> list[Words]:
    remarks = [Span(f"\n{remark}", "dim") for remark in _remarks(mission, item)]
    title = Span(item.title or item.id, "bold" if item.kind == "goal" else "")
    return [state_span(item.state), Span(item.kind, "dim"), [title, *remarks]]


def _mission(mission: MissionStatus) -> Iterator[Block]:
    main = [item for item in mission.items if _group(item) == GROUPS["goal"]]
    proved = sum(item.state == "proved" for item in main)
    filled = BAR_WIDTH * proved // max(len(main), 1)
    yield Heading([mission.id, Span(f"  {mission.title}", "not bold")])
    yield Line(
        [
            Span("  " + "█" * filled, "green"),
            Span("░" * (BAR_WIDTH - filled), "dim"),
            f"  {proved}/{len(main)} proved  ",
            Span(mission.evidence, EVIDENCE_STYLES[mission.evidence]),
            f": {mission.reason}" if mission.reason else "",
        ]
    )
    yield Table(["state", "kind", "item"], [_row(mission, item) for item in mission.items])
    yield Line()


def _totals(missions: Sequence[MissionStatus]) -> str:
    items = [item for mission in missions for item in mission.items]
    every = Counter(map(_group, items))
    proved = Counter(_group(item) for item in items if item.state == "proved")
    parts = [f"{proved[g]}/{every[g]} {g}" for g in GROUPS.values() if every[g]]
    return f"Proved: {', '.join(parts) or 'nothing'}."


def dashboard(missions: Sequence[MissionStatus]) -> Output:
    blocks = [block for mission in missions for block in _mission(mission)]
    if missions:
        kinds = {mission.evidence for mission in missions}
        blocks.append(Line(Span(_totals(missions), "bold")))
        blocks += [Line(note) for kind, note in EVIDENCE_NOTES.items() if kind in kinds]
    else:
        blocks.append(Line("There is no mission.toml. `harness build` audits any Lake project."))
    hidden = {"items": {"__all__": {"statements"}}}
    return Output(
        {"missions": [m.model_dump(mode="json", exclude=hidden) for m in missions]}, blocks
    )
