"""Builds modules with Lake, but never Mathlib."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import files, names, progress
from harness.errors import CannotRunError
from harness.graph import reachable
from harness.system import mathlib_cache, process
from harness.system.lake_log import BuildLog, Message
from harness.system.layout import Module
from harness.system.packages import MATHLIB
from harness.system.workspace import Workspace, mathlib_remedy

# Lake splits a target at a colon, Lean cannot quote `»`, and file names are passed a line each.
UNNAMEABLE = re.compile(r"[:»\n\r\ud800-\udfff]")


@dataclass(frozen=True)
class Built:
    modules: Sequence[Module]
    """Those that Lake holds to be up to date. Others may have left stale products."""
    errors: Sequence[Message]


def _invocation(workspace: Workspace, *arguments: str) -> tuple[process.Command, dict[str, str]]:
    """A command of Lake's, and its environment.

    Lake keeps what each module printed, and repeats it unless it is told to show only errors.
    """
    env = {key: value for key, value in workspace.environment.items() if key != "LEAN_PATH"}
    return [workspace.toolchain.program("lake"), "--no-ansi", "--log-level=error", *arguments], env


def ask_lake(workspace: Workspace, *arguments: str) -> list[Any]:
    """The answers of a command of Lake's that prints a JSON value on each line."""
    command, env = _invocation(workspace, *arguments)
    done = process.run(command, cwd=workspace.project.root, env=env)
    lines = done.require(f"`lake {arguments[0]}` failed.").split("\n")
    # A lakefile may print while it is loaded, which is before Lake answers.
    return [json.loads(line) for line in lines if line.startswith(('{"', '["', "[[", '"'))]


def lake(workspace: Workspace, *arguments: str) -> tuple[process.Finished, BuildLog]:
    """Run Lake, and show its progress."""
    log = BuildLog()

    def on_line(line: str) -> None:
        before = log.done
        log.feed(line)
        if log.done != before and "--no-build" not in arguments:
            progress.step(f"Building {log.job}", log.done, log.total)

    command, env = _invocation(workspace, *arguments)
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
    answer = done.require("Lean could not read the imports.")
    try:
        return {
            name: [] if header["errors"] else _imported(header["result"])
            for name, header in zip(modules, json.loads(answer)["imports"], strict=True)
        }
    except (KeyError, TypeError, ValueError) as error:
        raise _unknown_shape(workspace, "lean --deps-json") from error


def _imported(header: Any) -> list[str]:
    return [names.respelt(entry["module"]) for entry in header["imports"]]


def _unknown_shape(workspace: Workspace, command: str) -> CannotRunError:
    return CannotRunError(
        f"The harness does not know the form in which `{command}` answers in Lean "
        f"{workspace.toolchain.version}. Upgrade the harness."
    )


def with_importers(workspace: Workspace, modules: Iterable[str]) -> set[str]:
    """These modules, and all that import them outside the trusted packages."""
    return _importers(source_imports(workspace, workspace.untrusted_modules), modules)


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


def _require_buildable(modules: Sequence[Module]) -> None:
    for module in modules:
        if found := UNNAMEABLE.search(module.stem):
            raise CannotRunError(
                f"Lake cannot be asked to build {module.file}, because its name holds "
                f"{found[0]!r}. Rename it, or leave it out with `exclude` in harness.toml."
            )


def _is_only_in_cache(module: Module) -> bool:
    """When Lake takes a module from its artifact cache, it may bring back only the `.ilean`."""
    return not module.is_built and module.product("ilean").exists()


def _paths_in(answer: Any) -> list[Path]:
    if isinstance(answer, list):
        return [path for part in answer for path in _paths_in(part)]
    return [Path(answer)]


def _query(workspace: Workspace, modules: Sequence[Module], facet: str) -> list[list[Path]]:
    """The files that Lake has for this facet of each module."""
    if not modules:
        return []
    targets = (f"+{module.quoted}:{facet}" for module in modules)
    answers = ask_lake(workspace, "query", "--no-build", "--json", *targets)[-len(modules) :]
    if len(answers) != len(modules):
        raise _unknown_shape(workspace, "lake query")
    return list(map(_paths_in, answers))


def _restore_from_cache(workspace: Workspace, modules: Sequence[Module]) -> None:
    """Copy the files that Lake has left in its artifact cache to where it would have built them."""
    if not any(map(_is_only_in_cache, workspace.untrusted_modules.values())):
        return
    known = workspace.all_modules
    imports = source_imports(workspace, known)
    needed = reachable((module.name for module in modules), lambda name: imports.get(name, ()))
    absent = [known[name] for name in sorted(needed & known.keys()) if not known[name].is_built]
    copies = dict(zip(absent, _query(workspace, absent, "importAllArts"), strict=True))
    # That answer leaves out the private part of a file that opens with `module`.
    in_parts = [module for module in absent if len(copies[module]) > 1]
    for module, hidden in zip(in_parts, _query(workspace, in_parts, "olean.private"), strict=True):
        copies[module] += hidden
    for module, paths in copies.items():
        # The `.olean` comes last, so that an interruption leaves the module unbuilt.
        for path in reversed(paths):
            extension = path.name.partition(".")[2]
            module.product(f"{extension}.hash").unlink(missing_ok=True)
            files.write_bytes(module.product(extension), path.read_bytes())


def build(workspace: Workspace, modules: Sequence[Module]) -> Built:
    """Bring `modules` up to date, as far as their errors allow, each in its owner's folder."""
    if not modules:
        return Built((), ())
    _require_buildable(modules)
    passed, log = survey(workspace, modules)
    if not passed:
        passed, log = _build(workspace, modules)
    built = Built(modules, ()) if passed else _what_survives(workspace, modules, log)
    _restore_from_cache(workspace, built.modules)
    return built


def _what_survives(workspace: Workspace, modules: Sequence[Module], log: BuildLog) -> Built:
    """After a failure, Lake is asked again. Nothing is compiled then, so only Lake speaks."""
    failed = _build(workspace, modules, "--no-build")[1].failed
    broken = with_importers(workspace, failed)
    rest = [module for module in modules if module.name not in broken]
    confirmed = bool(rest) and _build(workspace, rest, "--no-build")[0]
    known = workspace.untrusted_modules
    sources = {name: f"/{known[name].stem}.lean" for name in failed if name in known}
    for error in log.errors:
        # The line that names the job may be the project's own, so the error's file counts first.
        named = (name for name, source in sources.items() if f"/{error.file}".endswith(source))
        error.job = max(named, key=len, default=error.job)
    errors = [error for error in log.errors if error.job in failed] or log.errors
    return Built(rest if confirmed else (), errors or [Message("", "error", "The build failed.")])


def discard(module: Module) -> None:
    """Delete what Lake built from a module, so that it builds it again."""
    for extension in ("trace", "olean", "olean.server", "olean.private"):
        module.product(extension).unlink(missing_ok=True)
