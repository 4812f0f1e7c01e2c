"""Matches the items of mission.toml with the audited declarations."""

from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property

from harness import graph, names
from harness.audit.extract import Declaration
from harness.audit.run import Audit
from harness.audit.statements import Described
from harness.findings import Finding
from harness.missions.record import ItemResult
from harness.project.mission import Item, Mission

MOST_HINTS = 20


@dataclass(frozen=True)
class Matcher:
    audit: Audit
    _hints: dict[str, str] = field(default_factory=dict)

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
            Finding(kind="missing", file=file, message=f"{mission.id}/{item.id} names {fault}")
            for item in mission.items
            for fault in self._faults(item)
        ]

    def _hint(self, name: str) -> str:
        """Near names are costly to find, so only the first few absent names get them."""
        if name not in self._hints and len(self._hints) < MOST_HINTS:
            self._hints[name] = names.suggestion(name, self.audit.by_name)
        return self._hints.get(name) or " State it, or correct the name."

    def _faults(self, item: Item) -> Iterator[str]:
        """Why the item's declarations cannot stand for a proof of it."""
        for name in item.declarations:
            found = self.candidates(name)
            if not found:
                yield f"{name}, which the project does not declare.{self._hint(name)}"
            elif len(found) > 1:
                modules = names.some(declaration.module for declaration in found)
                yield f"{name}, which {modules} each declare. Rename all but one."
            elif found[0].kind == "unsafe":
                yield f"{name}, which is unsafe code, and so proves nothing. Name a theorem."
        if [d.kind for d in self.declarations(item)] == ["proposition"] * len(item.declarations):
            stated = names.some(item.declarations)
            yield f"only {stated}, which states a claim without proving it. Name its theorem too."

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
        if any(self._faults(item)):
            return ItemResult(
                **item.model_dump(exclude={"uses"}),
                state="error" if self.audit.errors else "missing",
            )
        own = {declaration.id for declaration in found}
        places = (
            f"{self.audit.file(d.module)}:{n or d.line or 1}" for d in found for n in d.sorries
        )
        return ItemResult(
            **item.model_dump(exclude={"uses"}),
            state="unverified",
            axioms=tuple(sorted({axiom for d in found for axiom in d.axioms})),
            unsound=any(d.unsound for d in found),
            sorries=tuple(dict.fromkeys(places)),
            blockers=tuple(sorted(self._blockers(own))),
            uses=tuple(sorted(self._uses(own))),
            statements=tuple(described.statements[d.module][d.name] for d in found),
        ).judged(self.audit.replayed, assumed)
