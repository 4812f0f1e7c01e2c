"""Matches the items of mission.toml with the audited declarations."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from harness import graph, names
from harness.audit.extract import Declaration
from harness.audit.run import Audit
from harness.audit.statements import Described
from harness.findings import Finding
from harness.missions.record import ItemResult
from harness.project.mission import Item, Mission


@dataclass(frozen=True)
class Matcher:
    audit: Audit

    def candidates(self, name: str) -> list[Declaration]:
        """A private declaration is meant only if no public one has the name."""
        found = self.audit.by_name.get(name, [])
        return [declaration for declaration in found if not declaration.private] or found

    def declarations(self, item: Item) -> list[Declaration]:
        return [found[0] for name in item.declarations if len(found := self.candidates(name)) == 1]

    def findings(self, mission: Mission) -> list[Finding]:
        if self.audit.errors:
            return []
        file = self.audit.workspace.project.relative(mission.file)
        if not mission.items:
            return [Finding(kind="nothing", message=f"{mission.id} lists no items.", file=file)]
        return [
            Finding(
                kind="missing", file=file, message=f"{mission.id}/{item.id} names {name}, {fault}"
            )
            for item in mission.items
            for name in item.declarations
            if (fault := self._fault(name))
        ]

    def _fault(self, name: str) -> str | None:
        found = self.candidates(name)
        if not found:
            hint = names.suggestion(name, self.audit.by_name)
            return f"which the project does not declare.{hint or ' State it, or correct the name.'}"
        if len(found) > 1:
            return f"which {names.some(d.module for d in found)} each declare. Rename all but one."
        return None

    @cached_property
    def _items_of(self) -> dict[int, list[str]]:
        found = defaultdict(list)
        for mission in self.audit.workspace.project.missions:
            for item in mission.items:
                for declaration in self.declarations(item):
                    found[declaration.id].append(f"{mission.id}/{item.id}")
        return dict(found)

    def _blockers(self, own: set[int]) -> set[str]:
        by_id = self.audit.by_id

        def stops(node: int) -> bool:
            return node not in own and (node in self._items_of or by_id[node].at_fault)

        reached = graph.reachable(own, lambda node: () if stops(node) else by_id[node].via)
        found = {
            name for n in reached if stops(n) for name in self._items_of.get(n, [by_id[n].name])
        }
        return found | {axiom for node in own for axiom in by_id[node].declares}

    def _uses(self, own: set[int]) -> set[str]:
        used = {other for node in own for other in self.audit.extract.uses.get(node, ())} - own
        return {name for node in used for name in self._items_of.get(node, ())}

    def result(self, item: Item, described: Described, assumed: Set[str]) -> ItemResult:
        found = self.declarations(item)
        if len(found) < len(item.declarations):
            absent = not self.audit.errors and not all(map(self.candidates, item.declarations))
            return ItemResult(**item.model_dump(), state="missing" if absent else "error")
        own = {declaration.id for declaration in found}
        places = (
            f"{self.audit.file(d.module)}:{n or d.line or 1}" for d in found for n in d.sorries
        )
        return ItemResult(
            **item.model_dump(),
            state="unverified",
            axioms=tuple(sorted({axiom for d in found for axiom in d.axioms})),
            unsound=any(d.unsound for d in found),
            sorries=tuple(dict.fromkeys(places)),
            blockers=tuple(sorted(self._blockers(own))),
            uses=tuple(sorted(self._uses(own))),
            statements=tuple(described.statements[d.module][d.name] for d in found),
        ).judged(self.audit.replayed, assumed)
