"""Gets statements from Lean: of modules that build, of those that do not, and of loose files."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from harness import progress
from harness.findings import Finding
from harness.numeric import export
from harness.numeric.engine import Statement, statements_of
from harness.project.root import Project
from harness.system import lake
from harness.system.layout import Module
from harness.system.workspace import Workspace, open_workspace


class Lean(ExitStack):
    """Opens the workspace only if it is needed, and holds it until the block ends."""

    def __init__(self, project: Project, offline: bool) -> None:
        super().__init__()
        self.project, self.offline = project, offline
        self.errors: list[Finding] = []
        """Errors outside proofs, which may have cost a statement."""

    @cached_property
    def workspace(self) -> Workspace:
        return self.enter_context(open_workspace(self.project, self.offline))

    def _imports(self, path: Path) -> list[Module]:
        known = self.workspace.all_modules
        stand_in = Module((path.stem,), path, self.workspace.layout.packages[0])
        imported = lake.source_imports(self.workspace, {"": stand_in})[""]
        return [known[name] for name in dict.fromkeys(imported) if name in known]

    def _can_elaborate(self, path: Path) -> bool:
        """Lean would read the stale products of an import that no longer builds."""
        imports = self._imports(path)
        built = {module.name for module in lake.build(self.workspace, imports).modules}
        for module in imports:
            if module.name not in built:
                self._error(path, None, f"Its import {module.name} does not build.")
        return len(built) == len(imports)

    def _error(self, path: Path, line: int | None, message: str) -> None:
        is_inside = path.is_relative_to(self.project.root)
        file = self.project.relative(path) if is_inside else str(path)
        self.errors.append(Finding(kind="error", message=message, file=file, line=line))

    def of_file(self, path: Path) -> list[Statement]:
        if not self._can_elaborate(path):
            return []
        progress.step(f"Reading the statements of {path.name}")
        reply = export.export_file(self.workspace, path)
        for error in reply["errors"]:
            self._error(path, error["line"], error["message"].partition("\n")[0])
        return statements_of(reply)

    def of_modules(
        self, modules: Sequence[Module], names: Sequence[str] | None = None
    ) -> list[Statement]:
        """All their statements, or the named ones. A module that fails is read from its source."""
        built = [module.name for module in lake.build(self.workspace, modules).modules]
        found = []
        if built:
            progress.step("Reading the statements")
            found = statements_of(
                export.export_modules(self.workspace, built)
                if names is None
                else export.export_terms(self.workspace, built, list(names))
            )
        for module in modules:
            is_complete = names is not None and {s.name for s in found} >= set(names)
            if module.name not in built and not is_complete:
                found += [s for s in self.of_file(module.file) if names is None or s.name in names]
        return found
