"""Works out what `harness check TARGET…` asks for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness import names
from harness.audit.run import modules_under
from harness.check.batch import MissionTerms
from harness.check.missions import mission_terms
from harness.check.sources import Lean
from harness.errors import UsageError
from harness.findings import Finding
from harness.numeric.engine import Statement
from harness.project.root import Project


@dataclass
class Selection:
    missions: list[MissionTerms] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    errors: list[Finding] = field(default_factory=list)


def _mission_names(project: Project) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Each name for a part of a mission, with the mission and the declarations that it covers."""
    for mission in project.missions:
        yield mission.id, mission.id, ()
        for item in mission.items:
            yield f"{mission.id}/{item.id}", mission.id, item.declarations
            yield item.id, mission.id, item.declarations
            yield from ((name, mission.id, (name,)) for name in item.declarations)


def _in_missions(project: Project, targets: Sequence[str]) -> tuple[dict[str, set[str]], list[str]]:
    """The declarations wanted of each mission, none meaning all; and the other targets."""
    entries = [entry for entry in _mission_names(project) if entry[0] in targets]
    wanted: dict[str, set[str]] = defaultdict(set)
    for _, mission, declarations in entries:
        wanted[mission] |= set(declarations)
    for mission in (mission for _, mission, declarations in entries if not declarations):
        wanted[mission] = set()
    return wanted, [t for t in dict.fromkeys(targets) if all(t != name for name, _, _ in entries)]


def _file(project: Project, target: str) -> Path:
    for path in (Path(target), project.root / target):
        if path.is_file():
            return path.resolve()
    raise UsageError(f"There is no file {target}.")


def _of_files_and_modules(lean: Lean, targets: Sequence[str]) -> tuple[list[Statement], list[str]]:
    """Their statements, and the targets that are neither."""
    paths = [_file(lean.project, target) for target in targets if target.endswith(".lean")]
    rest = [target for target in targets if not target.endswith(".lean")]
    found = [statement for path in paths for statement in lean.of_file(path)]
    known = lean.workspace.all_modules if rest else {}
    prefixes = [t for t in rest if t in known or any(name.startswith(f"{t}.") for name in known)]
    exact = [
        known[name] for name in prefixes if name in known and name not in lean.workspace.own_modules
    ]
    under = (
        modules_under(lean.workspace, [t for t in prefixes if known.get(t) not in exact])
        if prefixes
        else []
    )
    if exact or under:
        found += lean.of_modules([*exact, *under])
    return found, [target for target in rest if target not in prefixes]


def _named(lean: Lean, found: list[Statement], wanted: list[str]) -> list[Statement]:
    """Names pick among the statements of the other targets, or else among all that is imported."""
    if not found:
        found = lean.of_modules(list(lean.workspace.own_modules.values()), wanted)
    present = {statement.name for statement in found}
    for name in wanted:
        if name not in present:
            known = [
                *present,
                *lean.workspace.own_modules,
                *(n for n, _, _ in _mission_names(lean.project)),
            ]
            raise UsageError(
                f"{name!r} is no mission, item, module, file, theorem or `def … : Prop` here."
                + names.suggestion(name, known)
            )
    return [statement for statement in found if statement.name in wanted]


def select(project: Project, targets: Sequence[str], offline: bool) -> Selection:
    """With no target: every mission or, in a project with none, every module."""
    wanted, rest = _in_missions(project, targets or [mission.id for mission in project.missions])
    with Lean(project, offline) as lean:
        missions = [
            mission_terms(lean, m, wanted[m.id]) for m in project.missions if m.id in wanted
        ]
        statements, unknown = _of_files_and_modules(lean, rest)
        if unknown:
            statements = _named(lean, statements, unknown)
        if not targets and not missions:
            statements = lean.of_modules(list(lean.workspace.own_modules.values()))
        return Selection(missions, statements, lean.errors)
