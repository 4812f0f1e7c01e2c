"""Finds the declarations that items name, and says why an item's cannot stand for a proof."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from harness import graph, names
from harness.audit.audit import Audit
from harness.audit.extract import Declaration
from harness.audit.statements import Statements, Target
from harness.findings import Finding
from harness.project.blueprint import Place
from harness.project.mission import BlueprintItem, Item, Mission

MOST_HINTS = 20


@dataclass(frozen=True)
class Matcher:
    audit: Audit
    _hints: dict[str, str] = field(default_factory=dict)

    def candidates(self, label: str) -> list[Declaration]:
        """A private declaration is meant only if no public one has the name.

        A blueprint may also name a field, or a dependency's declaration, if no other has the name.
        """
        every = self.audit.named(label)
        found = [declaration for declaration in every if declaration.listed]
        if not found and self.audit.workspace.project.blueprint:
            found = [d for d in every if d.id in self.audit.survey.uses]
        return [declaration for declaration in found if not declaration.private] or found

    def declarations(self, item: Item) -> list[Declaration]:
        """Those of the item's names that mean exactly one declaration."""
        return [found[0] for name in item.declarations if len(found := self.candidates(name)) == 1]

    def is_matched(self, item: Item) -> bool:
        return len(self.declarations(item)) == len(item.declarations)

    def target(self, declaration: Declaration) -> Target:
        return declaration.module, self.audit.real_name(declaration)

    def possible_disproofs(self, item: Item) -> Iterator[tuple[Target, Target]]:
        """Each of an erratum's declarations, with each of its definitions that that one imports."""
        if item.kind != "erratum":
            return
        read, found = self.audit.modules, self.declarations(item)
        for proof in found:
            seen = graph.reachable([proof.module], lambda m: read[m].imports if m in read else ())
            for claim in found:
                is_definition = claim.kind in ("proposition", "definition")
                if is_definition and claim is not proof and claim.module in seen:
                    yield self.target(proof), self.target(claim)

    def holes(self, item: Item, statements: Statements) -> dict[str, list[str]]:
        """For each of the item's holes, the keys of the definitions that it can mean."""
        if not item.holes:
            return {}
        own = [statements.keys[self.target(d)] for d in self.declarations(item)]
        reached = {key for start in own for key in (start, *statements.below(start))}
        constants = {key: statements.constants[key] for key in sorted(reached)}
        return {
            hole: [
                key
                for key, constant in constants.items()
                if constant.name == name and module in (None, constant.module)
                if not constant.is_proof
            ]
            for hole in item.holes
            for name, module in [names.split_module(hole)]
        }

    def _hint(self, name: str) -> str:
        """Near names are costly to find, so only the first few absent names get them."""
        if name not in self._hints and len(self._hints) < MOST_HINTS:
            self._hints[name] = names.suggestion(name, (d.name for d in self.audit.listed))
        return self._hints.get(name) or " State it, or correct the name."

    def name_fault(self, label: str) -> str | None:
        """Why a name does not mean exactly one declaration, as the end of a sentence."""
        found = self.candidates(label)
        if len(found) > 1:
            modules = names.some(declaration.module for declaration in found)
            example = names.with_module(found[0].name, found[0].module)
            return f'{label}, which {modules} each declare. Say which, as in "{example}".'
        if not found:
            hint = self._hint(names.split_module(label)[0])
            return f"{label}, which the project does not declare.{hint}"
        return None

    def _proof_fault(self, item: Item, statements: Statements) -> str | None:
        found = {self.target(declaration): declaration for declaration in self.declarations(item)}
        constants = {target: statements.constants[statements.keys[target]] for target in found}
        stated = names.some(item.declarations)
        if isinstance(item, BlueprintItem) and item.is_definition:
            return None
        if unsafe := [d.name for d in found.values() if d.kind == "unsafe"]:
            return f"{unsafe[0]}, which is unsafe code, and so proves nothing. Name a theorem."
        proofs = {target for target, constant in constants.items() if constant.is_proof}
        if not proofs:
            other = ", or make it a `definition`" if isinstance(item, BlueprintItem) else ""
            return f"only {stated}, and no proof of a proposition. Name a theorem too{other}."
        if item.kind != "erratum":
            return None
        disproved = {claim for proof, claim in statements.disproofs if proof in proofs} & {*found}
        standing = [c.name for t, c in constants.items() if c.is_claim and t not in disproved]
        if standing or not disproved:
            claim = standing[0] if standing else "Claim"
            needs = f"`def {claim} : Prop` and a theorem of type `¬ {claim}`"
            return f"{stated}, which disprove nothing. An erratum names both a {needs}."
        return None

    def faults(self, item: Item, statements: Statements) -> list[tuple[str | None, str]]:
        """Why the item is `missing`: each reason, after the name that it concerns, if any."""
        if not item.declarations:
            return []
        if not self.is_matched(item):
            return [(name, fault) for name in item.declarations if (fault := self.name_fault(name))]
        faults = [self._proof_fault(item, statements)]
        for hole, keys in self.holes(item, statements).items():
            if len(keys) != 1:
                how_many = "more than one" if keys else "no"
                faults.append(
                    f"the hole {hole}, but its statement reaches {how_many} such definition."
                )
        return [(None, fault) for fault in faults if fault]

    def findings(self, mission: Mission, statements: Statements) -> list[Finding]:
        """What is wrong with how a mission names its declarations."""
        if self.audit.errors:
            return []
        file = self.audit.workspace.project.relative(mission.file)
        if not mission.items:
            return [Finding(kind="nothing", message=f"{mission.id} lists no items.", file=file)]
        found = []
        for item in mission.items:
            for name, fault in self.faults(item, statements):
                message = f"{mission.id}/{item.id} names {fault}"
                if isinstance(item, BlueprintItem):
                    place = item.name_places[name or item.declarations[0]]
                    found.append(_finding_at(place, "missing", message))
                else:
                    found.append(Finding(kind="missing", message=message, file=file))
        return found

    def blueprint_findings(self, missions: Sequence[Mission]) -> list[Finding]:
        """Where a blueprint claims more than Lean has, other than by the names in its items."""
        blueprint = self.audit.workspace.project.blueprint
        if not blueprint or self.audit.errors:
            return []
        found = []
        for item in (item for mission in missions for item in mission.items):
            unfinished = [d.name for d in self.declarations(item) if d.sorries]
            if unfinished and isinstance(item, BlueprintItem) and item.proof_marked_done:
                claim = f"The proof of {item.id} is marked \\leanok"
                message = f"{claim}, but {names.some(unfinished)} contains a sorry."
                found.append(_finding_at(item.proof_marked_done, "leanok", message))
        for named in blueprint.other_lean_names if missions else ():
            if not self.candidates(named.name):
                message = f"\\lean names {self.name_fault(named.name)}"
                found.append(_finding_at(named.place, "missing", message))
        return found


def _finding_at(place: Place, kind: str, message: str) -> Finding:
    return Finding(kind=kind, message=message, file=place.file, line=place.line)
