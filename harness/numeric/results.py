"""What the numeric check finds. This module does not import NumPy."""

from typing import Literal

from harness.frozen import Frozen

Verdict = Literal["holds", "refuted", "suspect", "no-witness", "undecided"]
MAX_PAIRS = 200


class Mutant(Frozen):
    change: str
    verdict: Verdict

    @property
    def is_caught(self) -> bool:
        return self.verdict in ("refuted", "suspect", "no-witness")


class Binding(Frozen):
    """The value of one universally bound variable at a counterexample."""

    name: str
    shown: str
    """For a reader. A function is given by its formula, or by its values where it was read."""
    source: str | None = None
    """A Lean term to elaborate against the variable's type, if the value can be written."""


class Comparison(Frozen):
    """A claim that compares two sides, as text that is close to Lean's."""

    left: str
    relation: str
    """One of ≤, <, =, ≠, ↔, ≰ and ≮."""
    right: str


class LeftOut(Frozen):
    """Points that a list leaves out for one reason."""

    count: int
    reason: str
    """It completes "… are left out because"."""


class Mismatch(Frozen):
    """A definition that does not do what a model expects of it."""

    definition: str
    verdict: Verdict
    reason: str


class Result(Frozen):
    """What the check of one statement found."""

    declaration: str
    verdict: Verdict
    witnesses: int = 0
    """Distinct points that met the hypotheses, and at which the conclusion was decided."""
    reason: str | None = None
    counterexample: dict[str, str] | None = None
    """The values of the statement's variables at a failure, and of those bound further in."""
    bindings: tuple[Binding, ...] = ()
    """The same values in order: the leading variables, without hypotheses and instances."""
    inner_bindings: tuple[Binding, ...] = ()
    """Values at which a `∀` inside the conclusion fails, from the outside in."""
    comparison: Comparison | None = None
    """What `sides` and `pairs` are the sides of: the conclusion, or the part of it that fails."""
    sides: tuple[str, str] | None = None
    """The values of the two sides at the counterexample."""
    junk: tuple[str, ...] = ()
    """The junk values that the conclusion met at the counterexample."""
    tightness: float | None = None
    pairs: tuple[tuple[float, float], ...] = ()
    """Left and right sides of a bound, at up to `MAX_PAIRS` witnesses, the tightest included."""
    left_out: tuple[LeftOut, ...] = ()
    """Where the conclusion is `≤` or `<`, these and `pairs` add up to `witnesses`."""
    sampled: tuple[str, ...] = ()
    """Hypotheses that were tested at some points only."""
    finite: tuple[str, ...] = ()
    """Hypotheses that hold just because the instance is finite, or can be sampled."""
    notes: tuple[str, ...] = ()
    internal_error: str | None = None
    """A fault of the evaluator itself, with its place. The verdict is then `undecided`."""
    mutants: tuple[Mutant, ...] | None = None

    @property
    def has_failed(self) -> bool:
        return self.verdict in ("refuted", "suspect")


class Series(Frozen):
    """Both sides of a conclusion along one variable, as a model's plot asks."""

    title: str
    declaration: str
    variable: str
    points: tuple[tuple[float, float, float], ...]
    """The variable, and the left and right sides of the conclusion there."""
    comparison: Comparison | None = None
    left_out: tuple[LeftOut, ...] = ()
