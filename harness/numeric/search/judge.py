"""Evaluates a claim at one point, and makes sure of a failure."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto

from harness.numeric.core.reals import Imprecise
from harness.numeric.core.trial import Mode, Open, Undecided, Value, now, remember
from harness.numeric.core.truth import (
    ASSUMED,
    FALSE,
    NEAR,
    SAMPLED,
    SOME,
    TIE,
    TRUE,
    UNKNOWN,
    Truth,
    attempt,
    guarded,
    worst_gap,
)
from harness.numeric.search.claim import Claim, Hypothesis, Values
from harness.numeric.spaces.base import Space

_MAX_TOUCHED = 40
_MAX_POOLED = 200
_ROUNDED = "only within rounding"


@dataclass(frozen=True)
class Point:
    values: Values
    proved: frozenset[Hypothesis] = frozenset()
    """Equations that hold by construction, somewhere inside the balls among the values."""
    seed: int = 0


class Outcome(Enum):
    REJECTED = auto()
    HOLDS = auto()
    FAILS = auto()
    UNKNOWN = auto()


@dataclass
class Judgement:
    point: Point
    outcome: Outcome = Outcome.UNKNOWN
    blocker: Hypothesis | None = None
    """The hypothesis that is false or, if the outcome is unknown, could not be decided."""
    gap: Undecided | None = None
    doubts: list[str] = field(default_factory=list)
    junk: list[str] = field(default_factory=list)
    remarks: dict[Hypothesis | None, list[str]] = field(default_factory=dict)
    """On each hypothesis, and under `None` on the conclusion."""

    @property
    def rests_on_ties(self) -> bool:
        return all(doubt == TIE or doubt.endswith(_ROUNDED) for doubt in self.doubts)

    @property
    def refutes(self) -> bool:
        return self.outcome is Outcome.FAILS and not self.doubts


@dataclass(frozen=True)
class Evaluation:
    truth: Truth
    remarks: list[str]
    gap: Undecided | None


def _evaluate(holds: Value, values: Values) -> Evaluation:
    now.remarks, first_gap = {}, len(now.gaps)
    found = attempt(guarded, holds, *values)
    is_open = found in (UNKNOWN, -SAMPLED)
    return Evaluation(found, [*now.remarks], worst_gap(now.gaps[first_gap:]) if is_open else None)


def evaluate_hypothesis(hypothesis: Hypothesis, values: Values) -> Evaluation:
    """Once per trial, for the same values of the variables that it mentions."""
    used = tuple(values[level] for level in sorted(hypothesis.term.free))
    try:
        found: Evaluation = remember(
            hypothesis, used, lambda *_: _evaluate(hypothesis.holds, values)
        )
    except Undecided as gap:
        return Evaluation(UNKNOWN, [], gap)
    return found


def add_to_pool(entries: Iterable[tuple[Space, Value]]) -> None:
    for space, value in entries:
        # A model's horizon may be 10¹⁰, and its sequences must not be read that far.
        if now.exact or type(value) is not int or abs(value) <= _MAX_POOLED:
            now.pool.setdefault(space, []).append(value)


def judge_now(claim: Claim, point: Point) -> Judgement:
    """Within the current trial."""
    judgement = Judgement(point)
    with suppress(Undecided):
        add_to_pool(
            (guarded(v.space, *point.values), point.values[v.level]) for v in claim.variables
        )
    for hypothesis in claim.hypotheses:
        if hypothesis not in point.proved and _rejects(hypothesis, judgement):
            return Judgement(point, Outcome.REJECTED, hypothesis)
    if judgement.gap is None:
        _conclude(claim, judgement)
    return judgement


def _rejects(hypothesis: Hypothesis, judgement: Judgement) -> bool:
    found = evaluate_hypothesis(hypothesis, judgement.point.values)
    judgement.remarks[hypothesis] = found.remarks
    if found.gap is not None and judgement.gap is None:
        judgement.blocker, judgement.gap = hypothesis, found.gap
    elif found.truth < TRUE:
        how = "only on samples" if SOME in found.remarks else _ROUNDED
        judgement.doubts.append(f"{hypothesis.name} holds {how}")
    return bool(found.truth <= -NEAR)


def _conclude(claim: Claim, judgement: Judgement) -> None:
    in_hypotheses, now.junk = [*now.junk], {}
    found = _evaluate(claim.holds, judgement.point.values)
    judgement.remarks[None], judgement.gap = found.remarks, found.gap
    if ASSUMED in found.remarks and found.truth == SAMPLED:
        judgement.gap = Open("a claim of measurability or closedness, which numbers cannot test")
    if judgement.gap is None:
        judgement.outcome = Outcome.HOLDS if found.truth > 0 else Outcome.FAILS
    judgement.junk = [*now.junk] or [f"in a hypothesis, {junk}" for junk in in_hypotheses]
    doubts = [*judgement.doubts, *now.doubts, *([] if found.truth == FALSE else [TIE])]
    judgement.doubts = list(dict.fromkeys(doubts))


def _judge_exactly(
    claim: Claim, point: Point, careful: bool = False, enclosing: bool = False
) -> Judgement:
    """A careful trial also tries the places where the last one read a sampled function."""
    touched = now.touched[-_MAX_TOUCHED:] if careful else []
    now.start(Mode.EXACT, point.seed, careful=careful)
    now.enclosing = enclosing
    add_to_pool(touched)
    return judge_now(claim, point)


def judge(claim: Claim, point: Point, *, confirm: bool = True) -> Judgement:
    """In exact arithmetic. A doubtful failure is tried again with more precision and samples."""
    first = _judge_exactly(claim, point)
    is_doubtful = first.outcome is Outcome.FAILS and not first.refutes
    if not confirm or not (is_doubtful or isinstance(first.gap, Imprecise | Open)):
        return first
    second = _judge_exactly(claim, point, careful=True)
    if second.outcome is Outcome.FAILS and any("integral" in doubt for doubt in second.doubts):
        enclosed = _judge_exactly(claim, point, enclosing=True)
        return enclosed if enclosed.refutes else second
    return second
