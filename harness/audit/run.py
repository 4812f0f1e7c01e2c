"""Builds modules and audits them."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from harness import names
from harness.audit.examples import Example, unfinished_examples
from harness.audit.extract import Compiled, Declaration, Extract, extract, sources
from harness.audit.states import State, judge
from harness.errors import CannotRunError, UsageError
from harness.findings import Finding
from harness.project.root import Project
from harness.system import lake
from harness.system.lake_log import Message
from harness.system.layout import Module
from harness.system.workspace import Workspace


@dataclass(frozen=True)
class Audit:
    workspace: Workspace
    extract: Extract
    examples: Sequence[Example]
    errors: Sequence[Finding]
    replayed: bool

    @cached_property
    def listed(self) -> list[Declaration]:
        """The audited declarations, in the order of their files."""
        found = [declaration for declaration in self.extract.declarations if declaration.listed]
        return sorted(found, key=lambda d: (d.module, d.line or 0, d.name))

    @cached_property
    def by_id(self) -> dict[int, Declaration]:
        return {declaration.id: declaration for declaration in self.extract.declarations}

    @cached_property
    def by_name(self) -> dict[str, list[Declaration]]:
        found = defaultdict(list)
        for declaration in self.listed:
            found[declaration.name].append(declaration)
        return dict(found)

    @cached_property
    def modules(self) -> dict[str, Compiled]:
        return {module.name: module for module in self.extract.modules}

    def state(self, declaration: Declaration, assumed: Set[str]) -> State:
        return judge(
            declaration.axioms,
            holds_sorry=bool(declaration.sorries),
            unsound=declaration.unsound,
            replayed=self.replayed,
            assumed=assumed,
        )

    def file(self, module: str) -> str | None:
        return self.workspace.local_files.get(module)


def modules_under(workspace: Workspace, prefixes: Sequence[str]) -> list[Module]:
    """The modules at or below any of `prefixes`; of a prebuilt package, those that are built."""
    prebuilt = {package.name for package in workspace.prebuilt}
    chosen: dict[str, Module] = {}
    for prefix in prefixes:
        under = {
            name: module
            for name, module in workspace.all_modules.items()
            if f"{name}.".startswith(f"{prefix}.")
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


def _orphans(workspace: Workspace, found: Extract) -> list[Finding]:
    """Lean imports a compiled module even when no library has its source any more."""
    folders = tuple(f"{package.products}/" for package in workspace.local_packages)
    remedy = "Restore the file and its library, or remove the import."
    return [
        Finding(kind="error", message=f"{module.name} is imported, but has no source. {remedy}")
        for module in found.modules
        if module.files[0].startswith(folders) and module.name not in workspace.local_modules
    ]


def run_audit(workspace: Workspace, modules: Sequence[Module], replay: bool, alone: bool) -> Audit:
    before = workspace.project.digests(sources(workspace))
    built = lake.build(workspace, modules)
    found = extract(workspace, built.modules, replay, alone)
    errors = [_error(workspace, message) for message in built.errors]
    if orphans := _orphans(workspace, found):
        errors, found = errors + orphans, Extract()
    within = {module.name for module in modules} if alone else workspace.own_modules.keys()
    examples = unfinished_examples(workspace, found, built.sorry_warnings, within)
    after = Project(workspace.project.root).digests(before)
    if edited := [path for path in before if before[path] != after[path]]:
        raise CannotRunError(f"{names.some(edited)} changed during the run. Run it again.")
    return Audit(workspace, found, examples, errors, replay)
