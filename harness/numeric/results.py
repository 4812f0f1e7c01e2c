"""What the numeric check finds. This module does not import NumPy."""

from typing import Literal

from harness.frozen import Frozen
from harness.project.mission import Kind

Verdict = Literal["holds", "refuted", "suspect", "no-witness", "undecided"]
MAX_PAIRS = 200


class Mutant(Frozen):
    change: str
    verdict: Verdict

    @property
    def is_caught(self) -> bool:
        return self.verdict in ("refuted", "suspect", "no-witness")


class Result(Frozen):
    declaration: str
    verdict: Verdict
    witnesses: int = 0
    """Distinct points that met the hypotheses, and at which the conclusion was decided."""
    reason: str | None = None
    counterexample: dict[str, str] | None = None
    sides: tuple[str, str] | None = None
    """The two sides of the conclusion at the counterexample."""
    junk: tuple[str, ...] = ()
    """The junk values that the conclusion met at the counterexample."""
    tightness: float | None = None
    pairs: tuple[tuple[float, float], ...] = ()
    """Left and right sides of a bound, at up to `MAX_PAIRS` witnesses, the tightest included."""
    sampled: tuple[str, ...] = ()
    """Hypotheses that were tested at some points only."""
    finite: tuple[str, ...] = ()
    """Hypotheses that hold just because the instance is finite, or can be sampled."""
    notes: tuple[str, ...] = ()
    mission: str | None = None
    item: str | None = None
    kind: Kind | None = None
    waiver: str | None = None
    mutants: tuple[Mutant, ...] | None = None

    @property
    def has_failed(self) -> bool:
        return self.verdict in ("refuted", "suspect")

    @property
    def is_finding(self) -> bool:
        if self.kind == "erratum":
            return self.verdict in ("holds", "no-witness") and not self.waiver
        if self.verdict == "holds" or (self.waiver and self.verdict != "refuted"):
            return False
        return self.verdict != "undecided" or self.kind in ("goal", "milestone")


class Series(Frozen):
    title: str
    declaration: str
    variable: str
    points: tuple[tuple[float, float, float], ...]
    """The variable, and the left and right sides of the conclusion there."""


class MissionCheck(Frozen):
    mission: str
    evidence: Literal["checked", "recorded", "exported"]
    """Where the terms came from: a record that the last build confirms, a record, or Lean."""
    results: tuple[Result, ...]
    series: tuple[Series, ...] = ()
