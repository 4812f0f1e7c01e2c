"""Says which files a result depends on, and lists the sorries and declarations in them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from harness import graph, names
from harness.audit.extract import Declaration
from harness.audit.results import Origin, Sorry
from harness.audit.standing import Standing
from harness.missions.record import Coverage, IndexEntry, ModuleIndex
from harness.system.workspace import Workspace

SomeOrigin = TypeVar("SomeOrigin", bound=Origin)


def _by_module(origins: Iterable[SomeOrigin]) -> dict[str, list[SomeOrigin]]:
    """Their users are left out, since those may lie in files that a record does not cover."""
    found = defaultdict(list)
    for origin in origins:
        found[origin.module].append(origin.model_copy(update={"users": ""}))
    return found


def library_places(workspace: Workspace) -> dict[str, tuple[str, ...]]:
    """Where the project's Lean files are, and which places there are excluded."""
    project, spans = workspace.project, workspace.layout.packages[0].spans
    excluded = (
        span.source.joinpath(*names.parts_of(prefix))
        for span in spans
        for prefix in project.settings.exclude
    )
    libraries = {project.relative(path) for span in spans for path in span.paths}
    left_out = {project.relative(stem) + suffix for stem in excluded for suffix in ("", ".lean")}
    return {"libraries": tuple(sorted(libraries)), "excluded": tuple(sorted(left_out))}


@dataclass(frozen=True)
class Coverer:
    standing: Standing
    sorries: Sequence[Sorry]

    def with_imports(self, modules: Iterable[str]) -> set[str]:
        """These modules, and all that they import outside the trusted packages."""
        audit = self.standing.audit
        known, read = audit.workspace.untrusted_modules, audit.modules
        return graph.reachable(
            modules, lambda m: [i for i in read[m].imports if i in known] if m in read else ()
        )

    @cached_property
    def _sorries_in(self) -> dict[str, list[Sorry]]:
        return _by_module(self.sorries)

    @cached_property
    def modules_with_gaps(self) -> set[str]:
        return {origin.module for origin in (*self.sorries, *self.standing.assumptions)}

    @cached_property
    def _entries_in(self) -> dict[str, list[IndexEntry]]:
        audit = self.standing.audit
        accepted = frozenset(assumption.key for assumption in self.standing.assumptions)
        if_accepted = replace(self.standing, assumed=accepted)

        def entry(declaration: Declaration) -> IndexEntry:
            return IndexEntry(
                name=declaration.name,
                kind=declaration.kind,
                line=declaration.line,
                end_line=declaration.end_line,
                state=if_accepted.state(declaration),
                assumptions=if_accepted.assumption_keys(declaration),
                blockers=tuple(sorted({audit.by_id[other].name for other in declaration.via})),
                private=declaration.private,
                doc=audit.survey.docstrings.get(declaration.id, "").strip(),
            )

        found = defaultdict(list)
        for declaration in audit.listed:
            found[declaration.module].append(entry(declaration))
        for example in audit.examples:
            found[example.module].append(
                IndexEntry(name=example.heading, kind="example", line=example.line, state="sorry")
            )
        return found

    def _index(self, module: str) -> ModuleIndex:
        audit = self.standing.audit
        own = audit.workspace.package_modules
        return ModuleIndex(
            name=module,
            file=audit.workspace.local_files[module],
            imports=tuple(name for name in audit.modules[module].imports if name in own),
            declarations=tuple(self._entries_in.get(module, ())),
        )

    def broken_index(self, module: str) -> ModuleIndex:
        """A module that does not build has one entry, which says so."""
        entry = IndexEntry(name=module, kind="module", line=None, state="error")
        file = self.standing.audit.workspace.local_files[module]
        return ModuleIndex(name=module, file=file, declarations=(entry,))

    def coverage(self, modules: Set[str], more_files: Iterable[str], indexed: Set[str]) -> Coverage:
        """The coverage of `modules`, with an index of the project's own among those `indexed`."""
        audit = self.standing.audit
        paths = [path for module in modules if (path := audit.file(module))]
        digests = audit.workspace.project.digests([*paths, *more_files])
        assumptions = _by_module(a for a in self.standing.assumptions if a.module in modules)
        own = audit.workspace.package_modules
        return Coverage(
            inputs={path: digest for path, digest in digests.items() if digest},
            sorries=tuple(
                s for module in sorted(modules) for s in self._sorries_in.get(module, ())
            ),
            assumptions=tuple(a for some in assumptions.values() for a in some),
            modules=tuple(
                self._index(m) for m in sorted(indexed) if m in own and m in audit.modules
            ),
        )
