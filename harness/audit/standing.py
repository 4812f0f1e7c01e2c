"""The state of each declaration, given what the lock assumes."""

from dataclasses import dataclass
from functools import cached_property

from harness.audit import gaps
from harness.audit.audit import Audit
from harness.audit.extract import Declaration
from harness.audit.results import Assumption
from harness.audit.statements import Statements
from harness.audit.states import Assumed, State, state_from_facts


@dataclass(frozen=True)
class Standing:
    audit: Audit
    statements: Statements
    """Those of the audit's assumptions must be among them."""
    assumed: Assumed

    @cached_property
    def _assumption_of_axiom(self) -> dict[int, Assumption]:
        return gaps.find_assumptions(self.audit, self.statements)

    @cached_property
    def assumptions(self) -> list[Assumption]:
        """All that the project declares or uses, whether or not the lock accepts them."""
        distinct = {(a.name, a.module, a.key): a for a in self._assumption_of_axiom.values()}
        return [distinct[identity] for identity in sorted(distinct)]

    def assumption_keys(self, declaration: Declaration) -> tuple[str, ...]:
        if not declaration.doubt:
            return ()
        found = (self._assumption_of_axiom[axiom] for axiom in declaration.doubt.assumptions)
        return tuple(sorted({assumption.key for assumption in found}))

    def state(self, declaration: Declaration) -> State:
        if not (doubt := declaration.doubt):
            return "proved" if self.audit.replayed else "unverified"
        return state_from_facts(
            holds_sorry=bool(doubt.sorries),
            rests_on_sorry=doubt.has_sorry_below,
            unsound=doubt.unsound,
            assumptions=self.assumption_keys(declaration),
            assumed=self.assumed,
            replayed=self.audit.replayed,
        )
