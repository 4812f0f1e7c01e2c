"""Evaluates a claim at one point. `Assessment.refutes` is the only way to the verdict `refuted`."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto

from harness.numeric.arithmetic.exact import HIGH_PRECISION, PRECISION, ExactArithmetic
from harness.numeric.arithmetic.grades import FALSE, SAMPLED, TRUE, UNKNOWN, Truth, fails
from harness.numeric.certainty.notes import (
    ASSUMED,
    ONLY_SAMPLED,
    TIE,
    Cause,
    Doubt,
    Junk,
    Noted,
    Remark,
)
from harness.numeric.certainty.obstacles import Imprecise, Inconclusive, Undecided, most_telling
from harness.numeric.core.evaluation import Evaluation, Meter, Value
from harness.numeric.core.logic import attempt
from harness.numeric.core.space import SomeSpace
from harness.numeric.search.claim import Claim, Hypothesis, Values
from harness.numeric.spaces.sampled_functions import Piecewise

_MAX_POOLED = 200


@dataclass(frozen=True)
class Point:
    values: Values
    seed: int = 0
    proved: frozenset[Hypothesis] = frozenset()
    """Equations that hold by construction, somewhere inside the balls among the values."""
    doubts: tuple[Doubt, ...] = ()
    """Those that arose in making the values, as when a member of a subtype was tested."""
    unsolved: Undecided | None = None
    """What kept it from being moved onto the equations among the hypotheses."""


class Outcome(Enum):
    REJECTED = auto()
    """A hypothesis fails."""
    HOLDS = auto()
    FAILS = auto()
    UNKNOWN = auto()


@dataclass
class Assessment:
    """What one evaluation found at one point."""

    point: Point
    run: Evaluation
    outcome: Outcome = Outcome.UNKNOWN
    blocker: Hypothesis | None = None
    """The hypothesis that is false or, if the outcome is unknown, could not be decided."""
    obstacle: Undecided | None = None
    conclusion: Truth = UNKNOWN
    doubts: tuple[Doubt, ...] = ()
    junk: tuple[str, ...] = ()
    remarks: dict[Hypothesis | None, list[Remark]] = field(default_factory=dict)
    """On each hypothesis, and under `None` on the conclusion."""

    @property
    def refutes(self) -> bool:
        """Every hypothesis is `TRUE`, the conclusion is `FALSE`, and no value was in doubt."""
        return self.outcome is Outcome.FAILS and not self.doubts

    @property
    def rests_on_ties(self) -> bool:
        return all(doubt.cause is Cause.TIE for doubt in self.doubts)


def hypothesis_at(run: Evaluation, hypothesis: Hypothesis, values: Values) -> Noted[Truth]:
    """Evaluated once, for the same values of the variables that it mentions."""
    used = [values[level] for level in sorted(hypothesis.term.free)]

    def evaluate(run: Evaluation, *_used: Value) -> Truth:
        return attempt(run, Evaluation.within_limits, hypothesis.holds, *values)

    return run.noted(attempt, lambda run: run.remember(hypothesis, evaluate, *used))


def _obstacle(found: Noted[Truth]) -> Undecided | None:
    """Why a claim was not settled, if it was not. A search that finds nothing settles nothing."""
    return most_telling(found.of_kind(Undecided)) if found.value in (UNKNOWN, -SAMPLED) else None


def add_to_pool(run: Evaluation, entries: Iterable[tuple[SomeSpace, Value]]) -> None:
    """Let sampled quantifiers try these values."""
    reaches_far = run.arithmetic.resolution.reaches_extremes
    for space, value in entries:
        # A model's horizon may be 10¹⁰, and its sequences must not be read that far.
        if reaches_far or type(value) is not int or abs(value) <= _MAX_POOLED:
            run.pool.setdefault(space, []).append(value)


def assess(run: Evaluation, claim: Claim, point: Point) -> Assessment:
    """Evaluate the hypotheses in order and then, unless one fails or is unknown, the conclusion."""
    values, assessment = point.values, Assessment(point, run)
    for doubt in point.doubts:
        run.notes.add(doubt)
    with suppress(Undecided):
        add_to_pool(
            run, ((run.within_limits(v.space, values), values[v.level]) for v in claim.variables)
        )
    junk: list[Junk] = []
    for hypothesis in claim.hypotheses:
        if hypothesis in point.proved:
            continue
        found = hypothesis_at(run, hypothesis, values)
        if fails(found.value):
            return Assessment(point, run, Outcome.REJECTED, hypothesis)
        assessment.remarks[hypothesis] = found.of_kind(Remark)
        junk += found.of_kind(Junk)
        if assessment.obstacle is None and (obstacle := _obstacle(found)) is not None:
            assessment.blocker, assessment.obstacle = hypothesis, obstacle
        if found.value != TRUE:
            run.notes.add(_doubt_on(hypothesis, found))
    if assessment.obstacle is None:
        _conclude(run, claim, assessment, junk)
    return assessment


def _doubt_on(hypothesis: Hypothesis, found: Noted[Truth]) -> Doubt:
    if ONLY_SAMPLED in found.notes or ASSUMED in found.notes:
        return Doubt(Cause.SAMPLING, f"{hypothesis.name} holds only on samples")
    return Doubt(Cause.TIE, f"{hypothesis.name} holds only within rounding")


def _conclude(
    run: Evaluation, claim: Claim, assessment: Assessment, earlier_junk: list[Junk]
) -> None:
    values = assessment.point.values
    found = run.noted(attempt, lambda run: run.within_limits(claim.holds, *values))
    assessment.remarks[None], assessment.obstacle = found.of_kind(Remark), _obstacle(found)
    assessment.conclusion = found.value
    if ASSUMED in found.notes and found.value == SAMPLED:
        reason = "a claim of measurability or closedness, which numbers cannot test"
        assessment.obstacle = Inconclusive(reason)
    if assessment.obstacle is None:
        assessment.outcome = Outcome.HOLDS if found.value > 0 else Outcome.FAILS
    if assessment.outcome is Outcome.FAILS and found.value != FALSE:
        run.notes.add(TIE)
    assessment.doubts = run.notes.doubts
    junk = [note.explanation for note in found.of_kind(Junk)]
    junk = junk or [f"in a hypothesis, {note.explanation}" for note in earlier_junk]
    assessment.junk = tuple(dict.fromkeys(junk))


def assess_exactly(claim: Claim, point: Point, meter: Meter, *, confirm: bool = True) -> Assessment:
    """In exact arithmetic. A doubtful failure is tried again with more precision and samples."""
    first = assess(Evaluation(ExactArithmetic(PRECISION), meter, point.seed), claim, point)
    is_doubtful = first.outcome is Outcome.FAILS and not first.refutes
    if not confirm or not (is_doubtful or isinstance(first.obstacle, Imprecise | Inconclusive)):
        return first
    careful = Evaluation(ExactArithmetic(HIGH_PRECISION), meter, point.seed, careful=True)
    add_to_pool(careful, first.run.reads)  # where a hypothesis on a function matters most
    for value in point.values:
        if isinstance(value, Piecewise):
            add_to_pool(careful, ((value.domain, x) for x, _ in value.cases))
    careful.out_of_scope = {space: len(values) for space, values in careful.pool.items()}
    second = assess(careful, claim, point)
    if second.outcome is Outcome.FAILS and any(d.cause is Cause.INTEGRAL for d in second.doubts):
        enclosing = Evaluation(ExactArithmetic(PRECISION), meter, point.seed)
        enclosing.encloses_integrals = True
        third = assess(enclosing, claim, point)
        return third if third.refutes else second
    return second
