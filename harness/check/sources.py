"""Gets statements from Lean: of modules that build, of those that do not, and of loose files."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import names, progress
from harness.check.export import (
    Export,
    SourceFile,
    Wanted,
    ask,
    export_files,
    export_modules,
    sparing,
)
from harness.check.statements import ExportedStatement, statements_in
from harness.errors import CannotRunError
from harness.findings import Finding
from harness.graph import reachable
from harness.project.root import Project
from harness.system import lake, process, tools
from harness.system.layout import Module
from harness.system.workspace import ToolError, Workspace, ask_in_groups, open_workspace


class Lean(ExitStack):
    """Opens the workspace only if it is needed, and holds it until the block ends."""

    def __init__(self, project: Project, offline: bool) -> None:
        super().__init__()
        self.project, self.offline = project, offline
        self.errors: list[Finding] = []
        """Errors outside proofs, which may have cost a statement."""
        self.stand_ins: dict[Path, list[Module]] = {}
        self.origins: dict[ExportedStatement, SourceFile] = {}
        """The file of each statement that Lean has read in this run."""
        self._importable: set[str] = set()

    @cached_property
    def workspace(self) -> Workspace:
        return self.enter_context(open_workspace(self.project, self.offline))

    @cached_property
    def imports(self) -> dict[str, list[str]]:
        return lake.source_imports(self.workspace, self.workspace.local_modules)

    def local_closure(self, modules: Iterable[str]) -> list[Module]:
        """The project's modules among these and their imports, each after those that it imports."""
        local = self.workspace.local_modules
        needed = sorted(reachable(modules, lambda name: self.imports.get(name, ())) & local.keys())
        try:
            order = TopologicalSorter({name: self.imports[name] for name in needed}).static_order()
            return [local[name] for name in order if name in local]
        except CycleError as error:
            raise CannotRunError(f"These modules import each other: {error.args[1]}.") from error

    def by_imports(self, sources: Sequence[SourceFile]) -> dict[tuple[str, ...], list[SourceFile]]:
        """The files, grouped by what they import."""
        package = self.workspace.layout.packages[0]
        as_modules = {str(s.path): Module((s.path.stem,), s.path, package) for s in sources}
        imports = lake.source_imports(self.workspace, as_modules)
        groups = defaultdict(list)
        for source in sources:
            groups[tuple(imports[str(source.path)])].append(source)
        return groups

    def _make_importable(self, modules: Sequence[Module]) -> None:
        """Build the modules. Each of the project's that fails gets a stand-in."""
        local = self.local_closure(module.name for module in modules)
        needed = {m.name: m for m in [*local, *modules] if m.name not in self._importable}
        built = {m.name for m in lake.build(self.workspace, list(needed.values())).modules}
        broken = [module for module in local if module.name in needed.keys() - built]
        if not broken and (failed := sorted(needed.keys() - built)):
            raise CannotRunError(f"The dependency's module {failed[0]} does not build.")
        self.compile_without_proofs(broken)
        self._importable |= needed.keys()

    def compile_without_proofs(self, modules: Sequence[Module]) -> None:
        """Compile stand-ins for these modules, in order, skipping proofs and errors."""
        if not modules:
            return
        scratch, done = Path(self.enter_context(TemporaryDirectory())), list[Module]()
        self.stand_ins = {scratch: done, **self.stand_ins}
        for module in modules:
            progress.step(f"Reading {module.name} without its proofs", len(done), len(modules))
            source, product = SourceFile(module.file, module), scratch / f"{module.stem}.olean"
            product.parent.mkdir(parents=True, exist_ok=True)
            request = {"files": [source.as_request()], "output": str(product)}
            self._note_errors(source, ask(self.workspace, self.stand_ins, **request))
            if not product.exists():
                raise CannotRunError(f"{self.errors[-1].place}: {self.errors[-1].message}")
            done.append(module)

    def _note_errors(self, source: SourceFile, export: Export) -> None:
        """Keep the first error of each line."""
        firsts = {error["line"]: error for error in reversed(export["errors"])}
        for line, error in sorted(firsts.items()):
            message, file = error["message"].partition("\n")[0], source.shown(self.project)
            finding = Finding(kind="error", message=message, file=file, line=line)
            if finding not in self.errors:
                self.errors.append(finding)

    def _note_failure(self, source: SourceFile, error: ToolError) -> None:
        """A file on which Lean itself fails costs only its own statements."""
        message, file = "Lean could not read this file.", source.shown(self.project)
        self.errors.append(Finding(kind="error", message=message, file=file, detail=str(error)))

    def _export_group(self, sources: Sequence[SourceFile]) -> dict[SourceFile, Export]:
        def export(part: Sequence[SourceFile]) -> dict[SourceFile, Export]:
            return dict(zip(part, export_files(self.workspace, part, self.stand_ins), strict=True))

        replies = ask_in_groups(sources, sparing(export, self._note_failure))
        return {source: found for reply in replies if reply for source, found in reply.items()}

    def of_files(self, paths: Sequence[Path]) -> list[ExportedStatement]:
        """The statements of these files. One Lean process serves those with the same imports."""
        modules = {m.file.resolve(): m for m in self.workspace.local_modules.values()}
        sources = [SourceFile(path, modules.get(path)) for path in dict.fromkeys(paths)]
        groups, known = self.by_imports(sources), self.workspace.all_modules
        imported = dict.fromkeys(name for header in groups for name in header)
        self._make_importable([known[name] for name in imported if name in known])
        tools.executable("Terms", self.workspace.toolchain)
        progress.step(f"Reading the statements of {names.some((p.name for p in paths), 2)}")
        replies = process.overlap([partial(self._export_group, g) for g in groups.values()])
        exports = {source: export for reply in replies for source, export in reply.items()}
        found = []
        for source in (source for source in sources if source in exports):
            self._note_errors(source, exports[source])
            own = statements_in([exports[source]])
            self.origins |= dict.fromkeys(own, source)
            found += own
        return found

    def of_modules(
        self, modules: Sequence[Module], wanted: Sequence[Wanted] | None = None
    ) -> list[ExportedStatement]:
        """All their statements, or else the wanted ones among all that they import."""
        if not modules:
            return []
        self._make_importable(modules)
        progress.step("Reading the statements")
        sources = {module.name: SourceFile(module.file, module) for module in modules}

        def note_failure(module: str, error: ToolError) -> None:
            self._note_failure(sources[module], error)

        found = statements_in(
            export_modules(self.workspace, list(sources), wanted, self.stand_ins, note_failure)
        )
        for statement in found:
            if module := self.workspace.all_modules.get(statement.about.module or ""):
                self.origins[statement] = SourceFile(module.file, module)
        return found

    def named(self, modules: Sequence[Module], labels: Sequence[str]) -> list[ExportedStatement]:
        """What each `name`, or `name (in Module)`, can mean in these modules and their imports.

        A dependency's private declaration is meant only if its module is given.
        """
        wanted = [names.split_module(label) for label in labels]
        known = self.workspace.all_modules
        homes = {module: known[module] for _, module in wanted if module and module in known}
        return [
            statement
            for statement in self.of_modules([*modules, *homes.values()], wanted)
            if not statement.about.is_private
            or statement.about.file
            or statement.about.module in homes
        ]
