"""Gets statements from Lean: of modules that build, of those that do not, and of loose files."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import progress
from harness.check.export import Export, ask
from harness.errors import CannotRunError
from harness.findings import Finding
from harness.graph import reachable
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

    @cached_property
    def imports(self) -> dict[str, list[str]]:
        return lake.source_imports(self.workspace, self.workspace.local_modules)

    def local_closure(self, names: Iterable[str]) -> list[Module]:
        """The project's modules among these and their imports, each after those that it imports."""
        local = self.workspace.local_modules
        needed = sorted(reachable(names, lambda name: self.imports.get(name, ())) & local.keys())
        try:
            order = TopologicalSorter({name: self.imports[name] for name in needed}).static_order()
            return [local[name] for name in order if name in local]
        except CycleError as error:
            raise CannotRunError(f"These modules import each other: {error.args[1]}.") from error

    def _importable(self, modules: Sequence[Module]) -> list[str]:
        """Build the modules. If some fail, the result is a search path with stand-ins for them."""
        local = self.local_closure(module.name for module in modules)
        foreign = [module for module in modules if module not in local]
        built = lake.build(self.workspace, [*local, *foreign]).modules
        broken = [module for module in local if module not in built]
        if not broken and (failed := [module.name for module in foreign if module not in built]):
            raise CannotRunError(f"The dependency's module {failed[0]} does not build.")
        return self.without_proofs(broken, [m for m in local if m in built]) if broken else []

    def without_proofs(self, modules: Sequence[Module], built: Sequence[Module]) -> list[str]:
        """Compile modules in order into a scratch folder, skipping proofs and errors."""
        scratch = Path(self.enter_context(TemporaryDirectory()))
        for module in [*built, *modules]:
            scratch.joinpath(*module.parts).parent.mkdir(parents=True, exist_ok=True)
        # Lean looks for all of a library in the first folder that has any of it.
        for module in built:
            stem = module.package.products.joinpath(*module.parts)
            for product in stem.parent.glob(f"{stem.name}.*"):
                scratch.joinpath(*module.parts[:-1], product.name).symlink_to(product)
        for done, module in enumerate(modules):
            progress.step(f"Reading {module.name} without its proofs", done, len(modules))
            product = Path(f"{scratch.joinpath(*module.parts)}.olean")
            self._elaborate(
                module.file, search=[str(scratch)], output=[module.quoted, str(product)]
            )
            if not product.exists():
                raise CannotRunError(f"{self.errors[-1].place}: {self.errors[-1].message}")
        return [str(scratch)]

    def _elaborate(self, path: Path, **fields: object) -> Export:
        reply = ask(self.workspace, file=str(path), **fields)
        file = self.project.relative(path) if path.is_relative_to(self.project.root) else str(path)
        firsts = {error["line"]: error for error in reversed(reply["errors"])}
        for error in reversed(firsts.values()):
            message = error["message"].partition("\n")[0]
            self.errors.append(
                Finding(kind="error", message=message, file=file, line=error["line"])
            )
        return reply

    def of_file(self, path: Path) -> list[Statement]:
        known = self.workspace.all_modules
        stand_in = Module((path.stem,), path, self.workspace.layout.packages[0])
        imported = lake.source_imports(self.workspace, {"": stand_in})[""]
        search = self._importable(
            [known[name] for name in dict.fromkeys(imported) if name in known]
        )
        progress.step(f"Reading the statements of {path.name}")
        return statements_of(self._elaborate(path, search=search))

    def of_modules(
        self, modules: Sequence[Module], names: Sequence[str] | None = None
    ) -> list[Statement]:
        """All their statements, or else the named ones among all that they import."""
        search, quoted = self._importable(modules), [module.quoted for module in modules]
        progress.step("Reading the statements")
        wanted = {"scan": quoted} if names is None else {"names": list(names)}
        return statements_of(ask(self.workspace, modules=quoted, search=search, **wanted))
