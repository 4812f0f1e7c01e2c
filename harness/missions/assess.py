"""Turns an audit into findings, and into one record for each mission."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from harness.audit import gaps
from harness.audit.audit import Audit
from harness.audit.results import Assumption, Sorry
from harness.audit.standing import Standing
from harness.audit.statements import Question, Statements
from harness.audit.states import Assumed
from harness.findings import Finding
from harness.missions.coverage import Coverer, library_places
from harness.missions.items import ItemResults
from harness.missions.matching import Matcher
from harness.missions.record import Coverage, MissionRecord
from harness.project.mission import Mission


@dataclass(frozen=True)
class Assessment:
    audit: Audit
    missions: Sequence[Mission]
    assumed: Assumed = frozenset()
    printed: bool = False
    """Whether statements are printed, and the records index the declarations, as `lock` needs."""

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.audit)

    @cached_property
    def question(self) -> Question:
        """What Lean is asked: the statements of the items, and those of the assumptions."""
        matcher = self.matcher
        items = [item for mission in self.missions for item in mission.items]
        targets = {matcher.target(d) for item in items for d in matcher.declarations(item)}
        targets |= set(gaps.assumption_targets(self.audit).values())
        disproofs = {pair for item in items for pair in matcher.possible_disproofs(item)}
        return Question("items", sorted(targets), sorted(disproofs), self.printed)

    @cached_property
    def statements(self) -> Statements:
        return Statements(self.audit, self.question)

    @cached_property
    def standing(self) -> Standing:
        return Standing(self.audit, self.statements, self.assumed)

    @cached_property
    def sorries(self) -> list[Sorry]:
        return gaps.find_sorries(self.audit)

    @property
    def assumptions(self) -> list[Assumption]:
        return self.standing.assumptions

    @cached_property
    def _unmatched(self) -> dict[str, list[Finding]]:
        return {m.id: self.matcher.findings(m, self.statements) for m in self.missions}

    @cached_property
    def findings(self) -> list[Finding]:
        """What is wrong whatever the number of sorries."""
        unaccepted = [a for a in self.assumptions if a.key not in self.assumed]
        return [
            *gaps.faults(self.audit),
            *gaps.unaccepted_findings(unaccepted),
            *(finding for some in self._unmatched.values() for finding in some),
            *self.matcher.blueprint_findings(self.missions),
        ]

    @property
    def kernel(self) -> str:
        """The Lean whose kernel replayed the declarations, if one did."""
        return self.audit.workspace.kernel if self.audit.replayed else ""

    @cached_property
    def _coverer(self) -> Coverer:
        return Coverer(self.standing, self.sorries)

    @cached_property
    def _item_results(self) -> ItemResults:
        return ItemResults(self.matcher, self.standing)

    @cached_property
    def _module_of_file(self) -> dict[str, str]:
        workspace = self.audit.workspace
        return {workspace.local_files[name]: name for name in workspace.package_modules}

    def _modules(self, mission: Mission) -> set[str]:
        """The modules that a mission's result depends on."""
        workspace = self.audit.workspace
        if self.audit.errors or self._unmatched[mission.id]:
            return set(workspace.local_modules)  # Any file may hold the cause, or the cure.
        own = (self._module_of_file.get(file) for file in workspace.project.mission_files(mission))
        named = (d.module for item in mission.items for d in self.matcher.declarations(item))
        return self._coverer.with_imports([*filter(None, own), *named])

    def _record(self, mission: Mission | None, covers: Coverage) -> MissionRecord:
        workspace, results = self.audit.workspace, self._item_results
        items = mission.items if mission else ()
        reached = {key for item in items for key in results.reached_definitions(item)}
        definitions = map(self.statements.definition, sorted(reached))
        return MissionRecord(
            id=mission.id if mission else "",
            title=mission.title if mission else "",
            source=mission.source if mission else "",
            replayed=self.audit.replayed,
            kernel=self.kernel,
            trusted=tuple(package.name for package in workspace.trusted_packages),
            versions=workspace.versions,
            items=tuple(results.result(mission, item) for item in items if mission),
            definitions=tuple(sorted(definitions, key=lambda d: (d.module, d.line or 0, d.name))),
            covers=covers,
        )

    def _every_module(self) -> set[str]:
        own = self._coverer.with_imports(self.audit.workspace.own_modules)
        return own | self._coverer.modules_with_gaps

    def _indexed(self, modules: Set[str]) -> Set[str]:
        return modules if self.printed else frozenset()

    @cached_property
    def records(self) -> list[MissionRecord]:
        workspace, coverer = self.audit.workspace, self._coverer
        records: list[MissionRecord] = []
        covered: set[str] = set()
        for mission in self.missions:
            modules = self._modules(mission)
            own_files = [*workspace.configuration, *workspace.project.mission_files(mission)]
            covers = coverer.coverage(modules, own_files, self._indexed(modules - covered))
            records.append(self._record(mission, covers))
            covered |= modules
        if records:
            others = self._every_module() - covered
            rest = coverer.coverage(coverer.with_imports(others), (), self._indexed(others))
            records[0] = records[0].model_copy(update={"rest": rest, **library_places(workspace)})
        return records

    @cached_property
    def project_record(self) -> MissionRecord:
        """The result of a project with no missions, as one record with no items."""
        workspace = self.audit.workspace
        modules = self._every_module()
        if self.audit.errors:
            modules.update(workspace.local_modules)
        covers = self._coverer.coverage(modules, workspace.configuration, modules)
        if broken := sorted(workspace.own_modules.keys() - self.audit.modules.keys()):
            indexes = (*covers.modules, *map(self._coverer.broken_index, broken))
            covers = covers.model_copy(update={"modules": indexes})
        return self._record(None, covers).model_copy(update=library_places(workspace))
