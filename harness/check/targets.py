"""Works out what `harness check TARGET…` asks for."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import names
from harness.audit.run import modules_under
from harness.check.missions import mission_terms
from harness.check.selection import Section, mission_section, source_sections
from harness.check.sources import Lean
from harness.check.statements import ExportedStatement, called, without_vocabulary
from harness.errors import UsageError
from harness.project.root import Project
from harness.system.layout import Module


def _mission_names(project: Project) -> Iterator[tuple[str, str, tuple[str, ...] | None]]:
    """Each name for a part of a mission, with the mission and the declarations that it covers."""
    for mission in project.missions:
        yield mission.id, mission.id, None
        for item in mission.items:
            yield f"{mission.id}/{item.id}", mission.id, item.declarations
            yield item.id, mission.id, item.declarations
            for label in item.declarations:
                yield label, mission.id, (label,)


def _in_missions(
    project: Project, targets: Sequence[str]
) -> tuple[dict[str, set[str] | None], list[str]]:
    """The declarations wanted of each mission, None meaning all; and the other targets."""
    wanted: dict[str, set[str] | None] = {}
    matched = set()
    for name, mission, declarations in _mission_names(project):
        if name in targets:
            matched.add(name)
            so_far = wanted.get(mission, set())
            is_whole = so_far is None or declarations is None
            wanted[mission] = None if is_whole else {*(so_far or ()), *(declarations or ())}
    return wanted, [target for target in dict.fromkeys(targets) if target not in matched]


def _path(project: Project, target: str) -> Path | None:
    """What the target names from the working folder, or else from the project's root."""
    places = (Path(target), project.root / target)
    return next((path.resolve() for path in places if target and path.exists()), None)


def _files_below(lean: Lean, folder: Path) -> list[Path]:
    """Without the modules that harness.toml excludes, unless the folder has no others."""
    found = sorted(p for p in lean.project.walk(folder, ".lean") if p.name != "lakefile.lean")
    own, every = lean.workspace.own_modules, lean.workspace.package_modules
    excluded = {module.file.resolve() for name, module in every.items() if name not in own}
    return [path for path in found if path not in excluded] or found


def _modules(lean: Lean, target: str) -> list[Module]:
    """A dependency's module, or the modules at and below a name, less the excluded ones."""
    workspace, name = lean.workspace, names.respelt(target)
    if name in workspace.all_modules and name not in workspace.package_modules:
        return [workspace.all_modules[name]]
    if not any(names.is_under(other, name) for other in workspace.all_modules):
        return []
    under = modules_under(workspace, [name])
    excluded = workspace.package_modules.keys() - workspace.own_modules.keys()
    return [module for module in under if module.name not in excluded] or under


def _sort_out(lean: Lean, targets: Sequence[str]) -> tuple[list[Path], list[Module], list[str]]:
    """The files and the modules that the targets name, and the targets that name neither."""
    paths, modules, unknown = list[Path](), list[Module](), list[str]()
    for target in targets:
        path = _path(lean.project, target)
        if target.endswith(".lean") and not (path and path.is_dir()):
            if path is None:
                raise UsageError(f"There is no file {target}.")
            paths.append(path)
        elif found := _modules(lean, target):
            modules += found
        elif path and path.is_dir() and (below := _files_below(lean, path)):
            paths += below
        elif path and path.is_dir() and not target.isidentifier():
            raise UsageError(f"The folder {target} has no Lean files, outside other Lake projects.")
        else:
            unknown.append(target)
    return paths, modules, unknown


def _named(
    lean: Lean, statements: Sequence[ExportedStatement], labels: Sequence[str]
) -> list[ExportedStatement]:
    """The statements with these names. Each name must have one."""
    chosen = set()
    for label in labels:
        if not (namesakes := called(label, statements)):
            known = [
                *(statement.name for statement in statements),
                *lean.workspace.own_modules,
                *(name for name, _, _ in _mission_names(lean.project)),
            ]
            raise UsageError(
                f"{label!r} is no mission, item, module, file, folder, theorem or "
                f"`def … : Prop` here.{names.suggestion(label, known)}"
            )
        chosen |= set(namesakes)
    return [statement for statement in statements if statement in chosen]


def _statements(lean: Lean, targets: Sequence[str]) -> list[ExportedStatement]:
    """Names pick among the statements of the other targets, or else among all that is imported."""
    paths, modules, labels = _sort_out(lean, targets)
    found = (lean.of_files(paths) if paths else []) + lean.of_modules(modules)
    if not labels:
        return without_vocabulary(found)
    if not paths and not modules:
        found = lean.named(list(lean.workspace.own_modules.values()), labels)
    return _named(lean, found, labels)


def select(lean: Lean, targets: Sequence[str], at: Sequence[str] = ()) -> list[Section]:
    """With no target: every mission or, in a project with none, every module.

    With `at`, only the statements that have those variables are kept.
    """
    if at:
        from harness.check import evaluation

        evaluation.validate_point(at)
        return evaluation.at_point(select(lean, targets), at)
    project = lean.project
    if not targets and not project.missions:
        every = lean.of_modules(list(lean.workspace.own_modules.values()))
        return source_sections(without_vocabulary(every))
    wanted, rest = _in_missions(project, targets or [mission.id for mission in project.missions])
    missions = mission_terms(lean, [m for m in project.missions if m.id in wanted])
    sections = [mission_section(terms, wanted[terms.mission.id]) for terms in missions]
    return sections + source_sections(_statements(lean, rest))
