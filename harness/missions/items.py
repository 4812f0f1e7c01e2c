"""Works out each item's result: its state, what blocks it, and how it uses the other items."""

from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property

from harness import graph
from harness.audit.audit import Audit
from harness.audit.extract import Declaration
from harness.audit.standing import Standing
from harness.audit.states import RANK
from harness.missions.matching import Matcher
from harness.missions.record import Hole, ItemResult, SharedLemma
from harness.project.mission import Item, Mission


@dataclass(frozen=True)
class ItemResults:
    matcher: Matcher
    standing: Standing

    @property
    def _audit(self) -> Audit:
        return self.standing.audit

    @cached_property
    def _items_of(self) -> dict[int, list[str]]:
        """For each declaration that items name, those items as mission/item."""
        found = defaultdict(list)
        for mission in self._audit.workspace.project.missions:
            for item in mission.items:
                for declaration in self.matcher.declarations(item):
                    found[declaration.id].append(f"{mission.id}/{item.id}")
        return dict(found)

    def _blockers(self, found: list[Declaration]) -> set[str]:
        by_id, own = self._audit.by_id, {declaration.id for declaration in found}

        def stops(node: int) -> bool:
            return node not in own and (node in self._items_of or by_id[node].at_fault)

        reached = graph.reachable(own, lambda node: () if stops(node) else by_id[node].via)
        others = (self._items_of.get(node, [by_id[node].name]) for node in reached if stops(node))
        declared = (axiom for d in found if d.doubt for axiom in d.doubt.declares)
        return {name for some in others for name in some} | {
            *map(self._audit.axiom_label, declared)
        }

    def _uses(self, own: Set[int]) -> set[str]:
        uses = self._audit.survey.uses

        def onward(node: int) -> tuple[int, ...]:
            """A landmark that is no item, such as a namesake of one, is passed through."""
            return uses[node].landmarks if node in own or node not in self._items_of else ()

        used = graph.reachable(own, onward) - own
        return {name for node in used for name in self._items_of.get(node, ())}

    @cached_property
    def _module_order(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self._audit.modules)}

    def _shares(self, mission: Mission, own: Set[int]) -> Iterator[SharedLemma]:
        """Of the lemmas in common, the one that the sources reach last says the most."""
        audit, uses = self._audit, self._audit.survey.uses
        used = graph.reachable(own, lambda node: uses[node].landmarks)
        lemmas = {lemma for node in used for lemma in uses[node].lemmas_reached}
        for milestone in (item for item in mission.items if item.kind == "milestone"):
            theirs = {declaration.id for declaration in self.matcher.declarations(milestone)}
            common = {lemma for node in theirs for lemma in uses[node].lemmas_named} & lemmas
            listed = [d for lemma in sorted(common) if (d := audit.by_id.get(lemma)) and d.listed]
            if listed and used.isdisjoint(theirs):
                last = max(listed, key=lambda d: (self._module_order[d.module], d.line or 0))
                yield SharedLemma(item=f"{mission.id}/{milestone.id}", lemma=audit.reference(last))

    def _hole(self, key: str) -> Hole:
        statement = self.standing.statements.statement(key)
        declared = self._audit.by_name.get(statement.name, ())
        is_open = any(d.sorries for d in declared if d.module == statement.module)
        return Hole(statement=statement, is_open=is_open)

    def reached_definitions(self, item: Item) -> set[str]:
        """The keys of the definitions under an item's statements, its holes' values included."""
        statements = self.standing.statements
        own = (statements.keys[self.matcher.target(d)] for d in self.matcher.declarations(item))
        return {key for start in own for key in statements.below(start)}

    def _replaced_code(self, item: Item, own: list[str]) -> list[str]:
        constants = self.standing.statements.constants
        reached = (constants[key] for key in {*own, *self.reached_definitions(item)})
        return sorted(f"{constant.name} {constant.code}." for constant in reached if constant.code)

    def result(self, mission: Mission, item: Item) -> ItemResult:
        audit, statements = self._audit, self.standing.statements
        if not item.declarations or self.matcher.faults(item, statements):
            is_hidden_by_error = audit.errors and not self.matcher.is_matched(item)
            return ItemResult.of(item, "error" if is_hidden_by_error else "missing")
        found = self.matcher.declarations(item)
        ids = {declaration.id for declaration in found}
        keys = [statements.keys[self.matcher.target(declaration)] for declaration in found]
        holes = [key for (key,) in self.matcher.holes(item, statements).values()]
        places = (
            f"{audit.file(d.module) or d.module}:{line or d.line or 1}"
            for d in found
            for line in d.sorries
        )
        facts = {
            "axioms": sorted({axiom for d in found for axiom in audit.axioms(d)}),
            "assumptions": sorted({key for d in found for key in self.standing.assumption_keys(d)}),
            "sorries": dict.fromkeys(places),
            "blockers": sorted(self._blockers(found)),
            "uses": sorted(self._uses(ids)),
            "shares": self._shares(mission, ids) if item.kind == "goal" else (),
            "replaced_code": self._replaced_code(item, keys),
            "holes": map(self._hole, holes),
            "statements": (statements.statement(key, frozenset(holes)) for key in keys),
        }
        worst = max(map(self.standing.state, found), key=RANK.__getitem__)
        unsound = any(d.doubt.unsound for d in found if d.doubt)
        return ItemResult.of(item, worst).model_copy(
            update={"unsound": unsound} | {name: tuple(values) for name, values in facts.items()}
        )
