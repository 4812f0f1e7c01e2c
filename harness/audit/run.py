"""Builds modules and audits them."""

import re
from collections.abc import Sequence

from harness import names, progress
from harness.audit.audit import Audit
from harness.audit.examples import unfinished_examples
from harness.audit.extract import (
    Declaration,
    Extract,
    UnreadableError,
    extract,
    inspect_for_damage,
    sources,
)
from harness.errors import CannotRunError, UsageError
from harness.findings import Finding
from harness.project.root import Project
from harness.system import lake
from harness.system.lake_log import Message
from harness.system.layout import Module
from harness.system.workspace import Workspace

# What Lean and Lake say when an import is damaged. It only starts a search for damage.
LOOKS_LIKE_DAMAGE = re.compile(r"Lean exited with code (?!1\b)|failed to read file")


def modules_under(workspace: Workspace, prefixes: Sequence[str]) -> list[Module]:
    """The modules at or below any of `prefixes`; of a prebuilt package, those that are built.

    What harness.toml excludes is taken only if a prefix lies within the exclusion.
    """
    prebuilt = {package.name for package in workspace.prebuilt}
    excludes = workspace.project.settings.excludes
    excluded = workspace.package_modules.keys() - workspace.own_modules.keys()
    chosen: dict[str, Module] = {}
    for prefix in map(names.respelt, prefixes):
        under = {
            name: module
            for name, module in workspace.all_modules.items()
            if (names.is_under(name, prefix) or names.plain(name) == prefix)
            and (name not in excluded or excludes(prefix))
            and (module.package.name not in prebuilt or module.is_built)
        }
        if not under:
            hint = names.suggestion(prefix, workspace.own_modules)
            raise UsageError(f"No module that can be audited is at or below {prefix!r}.{hint}")
        chosen |= under
    return list(chosen.values())


def _error(workspace: Workspace, message: Message) -> Finding:
    headline, _, detail = message.text.strip().partition("\n")
    return Finding(
        kind="error",
        message=headline,
        detail=detail or None,
        file=workspace.local_files.get(message.job),
        line=message.line,
        column=message.column,
    )


def _orphan_error(module: str) -> Finding:
    remedy = "Restore the file and its library, or remove the import."
    return Finding(kind="error", message=f"{module} is imported, but has no source. {remedy}")


def _build_and_extract(
    workspace: Workspace, modules: Sequence[Module], replay: bool, alone: bool
) -> tuple[Extract, list[Finding]]:
    """The audit of what builds, and the errors of the rest."""
    built = lake.build(workspace, modules)
    if any(LOOKS_LIKE_DAMAGE.search(message.text) for message in built.errors):
        inspect_for_damage(workspace)
    errors = [_error(workspace, message) for message in built.errors]
    try:
        return extract(workspace, built.modules, replay, alone), errors
    except UnreadableError as error:
        if error.modules.damaged:
            raise
        orphans = error.modules.orphans
    broken = lake.with_importers(workspace, orphans)
    rest = [module for module in built.modules if module.name not in broken]
    return extract(workspace, rest, replay, alone), [*errors, *map(_orphan_error, orphans)]


def _cannot_read(workspace: Workspace, error: UnreadableError) -> CannotRunError:
    known = workspace.all_modules
    unreadable = [*error.modules.damaged, *error.modules.orphans]
    places = (str(known[n].product("olean")) if n in known else n for n in unreadable)
    return CannotRunError(
        f"These compiled modules are damaged or missing: {names.some(places, 3)}. Delete each, "
        "and build it again, or fetch Mathlib's with `lake exe cache get!`. If Lake's artifact "
        "cache is on, empty it with `lake cache clean`. If one is Lean's own, install Lean again."
    )


def _with_damage_mended(
    workspace: Workspace, modules: Sequence[Module], replay: bool, alone: bool
) -> tuple[Extract, list[Finding]]:
    """A damaged module is built again, once, unless its package is never compiled here."""
    discarded: set[str] = set()
    while True:
        try:
            return _build_and_extract(workspace, modules, replay, alone)
        except UnreadableError as error:
            damaged, known = set(error.modules.damaged), workspace.all_modules
            can_rebuild = all(
                name in known and known[name].package not in workspace.prebuilt for name in damaged
            )
            if not damaged or damaged & discarded or not can_rebuild:
                raise _cannot_read(workspace, error) from None
        progress.note(f"Building again, as its .olean is damaged: {names.some(sorted(damaged))}.")
        for name in damaged:
            lake.discard(known[name])
        discarded |= damaged


def run_audit(workspace: Workspace, modules: Sequence[Module], replay: bool, alone: bool) -> Audit:
    """Build `modules`, and audit them `alone` or with the project's modules that they import."""
    before = workspace.project.digests(sources(workspace))
    found, errors = _with_damage_mended(workspace, modules, replay, alone)
    declarations = [
        Declaration(module, *row) for module in sorted(found.rows) for row in found.rows[module]
    ]
    own = workspace.package_modules
    audited = {m.name: m for m in modules if m.name in own} if alone else own
    doubtful = [declaration for declaration in declarations if declaration.doubt]
    examples = unfinished_examples(workspace, found.survey.modules, audited, doubtful)
    after = Project(workspace.project.root).digests(before)
    if edited := [path for path in before if before[path] != after[path]]:
        raise CannotRunError(f"{names.some(edited)} changed during the run. Run it again.")
    return Audit(workspace, declarations, found.survey, examples, errors, replay)
