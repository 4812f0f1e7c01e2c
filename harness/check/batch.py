"""Checks many statements and missions in one pool of workers."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from harness import names
from harness.errors import UsageError
from harness.numeric.engine import (
    WANTED_WITNESSES,
    Model,
    Settings,
    Statement,
    check_definitions,
    check_statement,
    load_model,
    plot_series,
)
from harness.numeric.results import Mismatch, MissionCheck, Result, Series
from harness.project.mission import Item, Mission
from harness.system.workers import run_all

Task = Callable[[], Any]


@dataclass(frozen=True)
class MissionTerms:
    mission: Mission
    evidence: Literal["checked", "recorded", "exported"]
    statements: Mapping[str, Statement]
    wanted: Set[str] = frozenset()
    """The declarations to check. With none, all of them, and the model's plots."""


@dataclass(frozen=True)
class _Plan:
    """The work for one mission. `entries` pairs each result to come with its item."""

    terms: MissionTerms
    entries: list[tuple[Item, str]]
    tasks: list[Task]


def _missing(name: str) -> Result:
    reason = "it is not among the statements that Lean could read"
    return Result(declaration=name, verdict="undecided", reason=reason)


def _claims(item: Item, statements: Mapping[str, Statement]) -> Sequence[str]:
    """An erratum's false claim, and not its disproof; any other item's theorems."""
    definitions = [n for n in item.declarations if n in statements and not statements[n].is_theorem]
    theorems = [name for name in item.declarations if name not in definitions]
    return (definitions if item.kind == "erratum" else theorems) or item.declarations


def _entries(terms: MissionTerms, settings: Settings) -> list[tuple[Item, str]]:
    def is_wanted(name: str) -> bool:
        fits = not settings.at or (name in known and _takes(known[name], settings))
        return fits and (not terms.wanted or name in terms.wanted)

    known, items = terms.statements, terms.mission.items
    return [(item, name) for item in items for name in _claims(item, known) if is_wanted(name)]


def _task(model: Model, statement: Statement, item: Item, settings: Settings) -> Task:
    own = replace(settings, mutate=settings.mutate and item.kind != "erratum")
    return partial(check_statement, statement, own, model)


def _plan(terms: MissionTerms, settings: Settings) -> _Plan:
    known, entries = terms.statements, _entries(terms, settings)
    targets = {item.id: item.declarations for item in terms.mission.items}
    model = load_model(terms.mission.folder / "model.py", known, targets, settings.seed)
    reached = {d for _, name in entries if name in known for d in known[name].definitions}
    tasks = [
        _task(model, known[name], item, settings) if name in known else partial(_missing, name)
        for item, name in entries
    ]
    tasks += [partial(check_definitions, model, family, reached) for family in model.families]
    if model.is_whole and not terms.wanted and not settings.at:
        tasks += [partial(plot_series, model, name) for name in model.plots]
    return _Plan(terms, entries, tasks)


def _takes(statement: Statement, settings: Settings) -> bool:
    return settings.at.keys() <= statement.variables


def _placed(result: Result, item: Item, terms: MissionTerms, found: Sequence[Mismatch]) -> Result:
    """A definition that fails its model spoils each statement that uses it."""
    update: dict[str, Any] = {
        "mission": terms.mission.id,
        "item": item.id,
        "kind": item.kind,
        "waiver": item.waive,
    }
    statement = terms.statements.get(result.declaration)
    reached = statement.definitions if statement and found else frozenset()
    own = sorted((f for f in found if f.definition in reached), key=lambda f: f.verdict)
    if own and item.kind != "erratum" and not result.has_failed:
        update |= {"verdict": own[0].verdict, "reason": own[0].reason}
    is_thin = result.verdict == "holds" and result.witnesses < WANTED_WITNESSES
    if is_thin and item.kind in ("goal", "milestone") and statement and statement.variables:
        update["notes"] = (*result.notes, f"fewer than {WANTED_WITNESSES} witnesses")
    return result.model_copy(update=update)


def _assemble(plan: _Plan, outputs: Sequence[Any]) -> MissionCheck:
    results, rest = outputs[: len(plan.entries)], outputs[len(plan.entries) :]
    found = [fault for output in rest if isinstance(output, list) for fault in output]
    placed = zip(results, plan.entries, strict=True)
    return MissionCheck(
        mission=plan.terms.mission.id,
        evidence=plan.terms.evidence,
        results=tuple(_placed(result, item, plan.terms, found) for result, (item, _) in placed),
        series=tuple(output for output in rest if isinstance(output, Series)),
    )


def check_all(
    missions: Sequence[MissionTerms], statements: Sequence[Statement], settings: Settings
) -> tuple[list[MissionCheck], list[Result]]:
    plans = [_plan(terms, settings) for terms in missions]
    loose: list[Task] = [
        partial(check_statement, s, settings) for s in statements if _takes(s, settings)
    ]
    if settings.at and not loose and not any(plan.entries for plan in plans):
        raise _no_such_variables(
            settings, [*statements, *(s for m in missions for s in m.statements.values())]
        )
    outputs = iter(
        run_all("Checking statements", [*(t for plan in plans for t in plan.tasks), *loose])
    )
    checks = [_assemble(plan, [next(outputs) for _ in plan.tasks]) for plan in plans]
    return checks, list(outputs)


def _no_such_variables(settings: Settings, statements: Sequence[Statement]) -> UsageError:
    known = sorted({name for statement in statements for name in statement.variables})
    wanted, listed = " and ".join(settings.at), names.some(known, 12) or "none"
    return UsageError(f"No statement has {wanted} among its variables, which are: {listed}.")
