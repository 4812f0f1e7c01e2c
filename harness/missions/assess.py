"""Turns an audit into one record for each mission."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from harness import graph
from harness.audit import gaps
from harness.audit.run import Audit
from harness.audit.statements import Described, Target, describe
from harness.audit.states import trusts_compiler
from harness.findings import Finding
from harness.missions.items import Matcher
from harness.missions.record import Coverage, Gap, Record
from harness.project.mission import Mission


def _target(axiom: Gap) -> Target:
    return axiom.module, axiom.name.removesuffix(f" (in {axiom.module})")


@dataclass(frozen=True)
class Assessment:
    audit: Audit
    missions: Sequence[Mission]
    assumed: Set[str]
    printed: bool = False

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.audit)

    @cached_property
    def sorries(self) -> list[Gap]:
        return gaps.sorries(self.audit)

    @cached_property
    def _axioms(self) -> list[Gap]:
        return gaps.axioms(self.audit)

    @cached_property
    def described(self) -> Described:
        items = (item for mission in self.missions for item in mission.items)
        targets = [(d.module, d.name) for item in items for d in self._matcher.declarations(item)]
        targets += [_target(axiom) for axiom in self._axioms if not trusts_compiler(axiom.name)]
        return describe(self.audit, targets, self.printed)

    @cached_property
    def axioms(self) -> list[Gap]:
        """The axioms that a lock could assume, with their statements."""
        return [
            axiom.model_copy(update={"statement": self.described.statements[axiom.module][name]})
            for axiom in self._axioms
            if not trusts_compiler(axiom.name)
            for _, name in [_target(axiom)]
        ]

    @cached_property
    def unmatched(self) -> list[Finding]:
        return [finding for m in self.missions for finding in self._matcher.findings(m)]

    @cached_property
    def findings(self) -> list[Finding]:
        """What is wrong whatever the number of sorries."""
        untrusted = gaps.axiom_findings(self._axioms, self.assumed)
        return [*gaps.faults(self.audit), *untrusted, *self.unmatched]

    @cached_property
    def _module_of(self) -> dict[str, str]:
        return {file: name for name, file in self.audit.workspace.local_files.items()}

    def _reach(self, modules: Iterable[str]) -> set[str]:
        """These modules, and the local ones that they import."""
        local, read = self.audit.workspace.local_modules, self.audit.modules
        return graph.reachable(
            modules, lambda m: [i for i in read[m].imports if i in local] if m in read else ()
        )

    def _modules(self, mission: Mission) -> set[str]:
        workspace = self.audit.workspace
        if self.audit.errors or self._matcher.findings(mission):
            return set(workspace.local_modules)  # Any file may hold the cause, or the cure.
        own = (self._module_of.get(file) for file in workspace.project.mission_files(mission))
        named = (d.module for item in mission.items for d in self._matcher.declarations(item))
        return self._reach([*filter(None, own), *named])

    @cached_property
    def _gaps_in(self) -> dict[str, tuple[list[Gap], list[Gap]]]:
        found: dict[str, tuple[list[Gap], list[Gap]]] = defaultdict(lambda: ([], []))
        for kind, every in enumerate((self.sorries, self.axioms)):
            for gap in every:
                found[gap.module][kind].append(gap.model_copy(update={"users": ""}))
        return found

    def _coverage(self, modules: Set[str], more: Iterable[str] = ()) -> Coverage:
        workspace = self.audit.workspace
        paths = [path for module in modules if (path := self.audit.file(module))]
        held = [self._gaps_in[module] for module in sorted(modules) if module in self._gaps_in]
        return Coverage(
            inputs={p: h for p, h in workspace.project.digests([*paths, *more]).items() if h},
            sorries=tuple(gap for sorries, _ in held for gap in sorries),
            axioms=tuple(gap for _, axioms in held for gap in axioms),
        )

    def _record(self, mission: Mission, modules: Set[str]) -> Record:
        workspace = self.audit.workspace
        items = [self._matcher.result(i, self.described, self.assumed) for i in mission.items]
        reached = {pair for item in items for s in item.statements for pair in s.definitions}
        definitions = (self.described.definitions[module][name] for module, name in reached)
        own_files = workspace.project.mission_files(mission)
        return Record(
            id=mission.id,
            title=mission.title,
            source=mission.source,
            replayed=self.audit.replayed,
            versions=workspace.versions,
            items=tuple(items),
            definitions=tuple(sorted(definitions, key=lambda s: (s.module, s.line or 0, s.name))),
            covers=self._coverage(modules, [*workspace.configuration, *own_files]),
        )

    @cached_property
    def records(self) -> list[Record]:
        workspace = self.audit.workspace
        modules = [self._modules(mission) for mission in self.missions]
        records = list(map(self._record, self.missions, modules))
        if records:
            every = self._reach(workspace.own_modules) | self._gaps_in.keys()
            paths = {path for span in workspace.layout.packages[0].spans for path in span.paths}
            whole = {
                "libraries": tuple(sorted(map(workspace.project.relative, paths))),
                "rest": self._coverage(every.difference(*modules)),
            }
            records[0] = records[0].model_copy(update=whole)
        return records
