"""Builds modules with Lake, but never Mathlib."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from harness import names, progress
from harness.errors import CannotRunError
from harness.graph import reachable
from harness.system import mathlib_cache, process
from harness.system.lake_log import BuildLog, Message
from harness.system.layout import Module
from harness.system.packages import MATHLIB
from harness.system.workspace import Workspace, mathlib_remedy


@dataclass(frozen=True)
class Built:
    modules: Sequence[Module]
    """Those that Lake holds to be up to date. Others may have left stale products."""
    errors: Sequence[Message]
    sorry_warnings: Sequence[Message]


def lake(workspace: Workspace, *arguments: str) -> tuple[process.Finished, BuildLog]:
    log = BuildLog()

    def on_line(line: str) -> None:
        before = log.done
        log.feed(line)
        if log.done != before and "--no-build" not in arguments:
            progress.step(f"Building {log.job}", log.done, log.total)

    env = {key: value for key, value in workspace.environment.items() if key != "LEAN_PATH"}
    command: process.Command = [workspace.toolchain.program("lake"), "--no-ansi", *arguments]
    return process.follow(command, on_line, cwd=workspace.project.root, env=env), log


def _build(workspace: Workspace, modules: Iterable[Module], *flags: str) -> tuple[bool, BuildLog]:
    done, log = lake(workspace, "build", *flags, *(f"+{module.quoted}" for module in modules))
    if done.code and not log.failed:
        raise CannotRunError(f"Lake could not build the project.\n{done.complaint}")
    return not done.code, log


def source_imports(workspace: Workspace, modules: Mapping[str, Module]) -> dict[str, list[str]]:
    """What each module imports, as Lean reads it from the source."""
    done = process.run(
        [workspace.toolchain.program("lean"), "--deps-json", "--stdin"],
        env=workspace.environment,
        stdin="".join(f"{module.file}\n" for module in modules.values()),
    )
    headers = json.loads(done.require("Lean could not read the imports."))["imports"]
    return {
        name: [
            names.respelt(entry["module"])
            for entry in (header.get("result") or {}).get("imports", [])
        ]
        for name, header in zip(modules, headers, strict=True)
    }


def _importers(imports: Mapping[str, list[str]], of: Iterable[str]) -> set[str]:
    users = defaultdict(list)
    for name, imported in imports.items():
        for other in imported:
            users[other].append(name)
    return reachable(of, lambda name: users.get(name, ()))


def _held_by_others(workspace: Workspace, imports: Mapping[str, list[str]]) -> set[str]:
    """The modules that are never compiled here: shared ones, and those in Mathlib's cache.

    The cache holds what `Mathlib.lean` imports. Lake may build the few other modules of Mathlib
    and its dependencies, if this checkout owns those packages.
    """
    shared = {checkout.name for checkout in workspace.checkouts if checkout.shared}
    prebuilt = {package.name for package in workspace.prebuilt}
    cached = reachable(["Mathlib"], lambda name: imports.get(name, ()))
    return {
        name
        for name, module in workspace.all_modules.items()
        if module.package.name in shared or (name in cached and module.package.name in prebuilt)
    }


def _unbuilt(workspace: Workspace, modules: Sequence[Module], log: BuildLog) -> set[str]:
    """What Lake would have to compile for `modules`, but the harness never compiles."""
    prebuilt = {package.name for package in workspace.prebuilt}
    root_is_prebuilt = workspace.layout.packages[0].name in prebuilt
    only_own_are_stale = log.failed <= workspace.own_modules.keys() and not root_is_prebuilt
    if not prebuilt or only_own_are_stale:
        return set()
    known = workspace.all_modules
    stale_targets = {name for name in log.failed if name.partition("/")[0] in prebuilt}
    stale = {name for name in log.failed & known.keys() if known[name].package.name in prebuilt}
    if not stale and not stale_targets:
        return set()
    imports = source_imports(workspace, known)
    needed = reachable((module.name for module in modules), lambda name: imports.get(name, ()))
    theirs = needed & _held_by_others(workspace, imports)
    absent = {name for name in theirs if not known[name].is_built}
    return (_importers(imports, stale | absent) & theirs) or stale_targets


def survey(workspace: Workspace, modules: Sequence[Module]) -> tuple[bool, BuildLog]:
    """Whether `modules` are up to date. Stops if they need prebuilt modules that are not built."""
    progress.step("Asking Lake what is out of date")
    current, log = _build(workspace, modules, "--no-build")
    unbuilt = set() if current else _unbuilt(workspace, modules, log)
    remedy = mathlib_remedy(workspace.project)
    owns_mathlib = any(c.name == MATHLIB and not c.shared for c in workspace.checkouts)
    if unbuilt and owns_mathlib and not workspace.offline:
        if workspace.toolchain.is_from_conda:
            mathlib_cache.require_usable_with_conda(workspace.toolchain.version)
        program, root = workspace.toolchain.program("lake"), workspace.project.root
        if said := mathlib_cache.fetch(program, root, workspace.environment):
            remedy += f"\nMathlib's cache said:\n{said}"
        current, log = _build(workspace, modules, "--no-build")
        unbuilt = set() if current else _unbuilt(workspace, modules, log)
    if unbuilt:
        raise CannotRunError(
            f"Not built: {names.count(len(unbuilt), 'module')} of Mathlib or another prebuilt "
            f"package ({names.some(sorted(unbuilt), 3)}), and the harness never compiles those. "
            + remedy
        )
    return current, log


def build(workspace: Workspace, modules: Sequence[Module]) -> Built:
    """Bring `modules` up to date, as far as their errors allow."""
    if not modules:
        return Built((), (), ())
    passed, log = survey(workspace, modules)
    if not passed:
        passed, log = _build(workspace, modules)
    if passed:
        return Built(modules, (), log.sorry_warnings)
    broken = _importers(source_imports(workspace, workspace.local_modules), log.failed)
    rest = [module for module in modules if module.name not in broken]
    confirmed = bool(rest) and _build(workspace, rest, "--no-build")[0]
    return Built(rest if confirmed else (), log.errors, log.sorry_warnings)
