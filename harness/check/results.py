"""What `harness check` finds: the evaluator's results, with what the project adds to them."""

from typing import Literal

from harness.frozen import Frozen
from harness.numeric.results import Mismatch, Result, Series
from harness.project.mission import Kind

Evidence = Literal["checked", "recorded", "exported"]
"""Where a mission's terms came from: a record that the last build confirms, a record, or Lean."""


class Caution(Frozen):
    """A likely slip that needs no counterexample. It is shown as a warning, and is no finding."""

    kind: Literal["auto-bound", "shadowed", "whole-number-arithmetic"]
    message: str


class CheckResult(Result):
    """The result for one statement of a project."""

    module: str | None = None
    file: str | None = None
    line: int | None = None
    mission: str | None = None
    item: str | None = None
    kind: Kind | None = None
    waiver: str | None = None
    blueprint: Literal[True] | None = None
    """Set for a blueprint's item. It cannot be waived, so it need not be decided."""
    warnings: tuple[Caution, ...] = ()
    certificate: str | None = None
    """A theorem that Lean has checked, whose statement is the negation of this one."""

    @property
    def failed_as_expected(self) -> bool:
        return self.kind == "erratum" and self.has_failed

    @property
    def is_finding(self) -> bool:
        """Whether it makes `harness check` exit with status 1."""
        if self.internal_error:
            return True
        if self.kind == "erratum":
            return self.verdict in ("holds", "no-witness") and not self.waiver
        if self.verdict == "holds" or (self.waiver and self.verdict != "refuted"):
            return False
        must_be_decided = self.kind in ("goal", "milestone") and not self.blueprint
        return self.verdict != "undecided" or must_be_decided


class MissionCheck(Frozen):
    """The results for one mission, and the plots of its model."""

    mission: str
    evidence: Evidence
    results: tuple[CheckResult, ...]
    series: tuple[Series, ...] = ()


class ModelOutline(Frozen):
    """The names of a model's families of instances, and of the plots that can be drawn."""

    families: tuple[str, ...] = ()
    plots: tuple[str, ...] = ()


class Mismatches(Frozen):
    """The definitions that do not do what one family of a model expects."""

    found: tuple[Mismatch, ...] = ()
