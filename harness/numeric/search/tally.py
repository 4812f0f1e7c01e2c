"""Adds up the judgements on one claim, and gives the verdict."""

import math
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress

from harness import names
from harness.numeric.core.reals import TOLERANCE, to_float
from harness.numeric.core.trial import Limit, Undecided, Unsupported, WrongType, now
from harness.numeric.core.truth import ASSUMED, FINITE, SOME, guarded
from harness.numeric.meanings.classes import NoInstance
from harness.numeric.results import MAX_PAIRS, Result, Verdict
from harness.numeric.search.claim import Claim, Hypothesis, Values
from harness.numeric.search.judge import Judgement, Outcome
from harness.numeric.search.sampler import NoType
from harness.numeric.spaces.base import EmptyType

_CONCLUSION_NOTES = {
    SOME: "a quantifier in the conclusion was sampled",
    FINITE: "part of the conclusion holds just because the instance is finite",
    ASSUMED: "part of the conclusion holds of everything that can be sampled",
}


def sides_at(claim: Claim, values: Values) -> tuple[float, float] | None:
    """The sides of the conclusion, if it compares two finite numbers."""
    relation = claim.relation
    with suppress(Undecided):
        if relation is not None and guarded(relation.space, *values).is_number:
            left, right = (to_float(guarded(f, *values)) for f in (relation.left, relation.right))
            return (left, right) if math.isfinite(left + right) else None
    return None


class Tally:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.witnesses: set[Hashable] = set()
        self.decided = 0
        self.rejections: Counter[Hypothesis] = Counter()
        self.limits: list[Undecided] = []
        self.mismatches: list[Undecided] = []
        """Points that say nothing: an empty type, the wrong classes, an open hypothesis."""
        self.wrong_types: list[Undecided] = []
        self.obstacles: list[Undecided] = []
        self.pairs: list[tuple[float, float]] = []
        self.remarks: dict[tuple[Hypothesis | None, str], None] = {}
        self.failure: Result | None = None

    def add(self, judgement: Judgement, identity: Hashable) -> None:
        """Call it in the trial that made the judgement."""
        if judgement.outcome is Outcome.REJECTED and judgement.blocker:
            self.rejections[judgement.blocker] += 1
        elif judgement.gap is not None:
            self.add_gap(judgement.gap, in_hypothesis=judgement.blocker is not None)
        elif judgement.outcome is Outcome.HOLDS:
            self.decided += 1
            if identity not in self.witnesses:
                self.witnesses.add(identity)
                self._measure(judgement)

    def add_gap(self, gap: Undecided, in_hypothesis: bool) -> None:
        if isinstance(gap, EmptyType | NoType) or (in_hypothesis and isinstance(gap, NoInstance)):
            self.mismatches.append(gap)
        elif isinstance(gap, WrongType) and self.claim.has_type_variables:
            self.wrong_types.append(gap)
        elif isinstance(gap, Limit):
            self.limits.append(gap)
        elif in_hypothesis and not isinstance(gap, Unsupported):
            self.mismatches.append(gap)
        else:
            self.obstacles.append(gap)

    def _measure(self, judgement: Judgement) -> None:
        self.remarks |= {(on, r): None for on, found in judgement.remarks.items() for r in found}
        relation = self.claim.relation
        if relation is not None and relation.name in ("LE.le", "LT.lt"):
            sides = sides_at(self.claim, judgement.point.values)
            # A right side within the tolerance of 0 gives a ratio of rounding errors.
            is_exact = now.exact and len(judgement.doubts) <= 1
            if sides is not None and sides[1] > (1e-300 if is_exact else 1000 * TOLERANCE):
                self.pairs.append(sides)

    def fail(self, judgement: Judgement, reason: str | None = None) -> None:
        """Record a failure. Call it in a trial that can evaluate the point."""
        values = judgement.point.values
        doubts = "; ".join(judgement.doubts)
        self.failure = Result(
            declaration=self.claim.name,
            verdict="refuted" if judgement.refutes else "suspect",
            reason=reason or (f"the conclusion failed, but {doubts}" if doubts else None),
            sides=self._shown_sides(values),
            counterexample=self.claim.shown(values),
            junk=tuple(judgement.junk),
        )

    def _shown_sides(self, values: Values) -> tuple[str, str] | None:
        relation = self.claim.relation
        with suppress(Undecided):
            if relation is not None:
                show = guarded(relation.space, *values).show
                left, right = (guarded(side, *values) for side in (relation.left, relation.right))
                return guarded(show, left), guarded(show, right)
        return None

    def _verdict(self) -> tuple[Verdict, str | None]:
        if self.obstacles:
            return "undecided", _explain(self.obstacles)
        if len(self.wrong_types) > 2 * self.decided:
            return "undecided", _explain(self.wrong_types)
        if len(self.limits) > self.decided:
            return "undecided", _explain(self.limits)
        if self.witnesses:
            return "holds", None
        if unclear := [gap for gap in self.mismatches if not isinstance(gap, EmptyType)]:
            return "undecided", _explain(unclear)
        if not self.rejections:
            return "no-witness", "a variable's type is empty"
        blocker = max(self.rejections, key=self.claim.hypotheses.index)
        text = self.claim.text(blocker.term)
        return (
            "no-witness",
            f"no sample met {text if text == blocker.name else f'{blocker.name} : {text}'}",
        )

    def _hypotheses(self, *remarks: str) -> tuple[str, ...]:
        found = (h for h in self.claim.hypotheses if any((h, r) in self.remarks for r in remarks))
        return tuple(dict.fromkeys(h.name for h in found))

    def _notes(self) -> tuple[str, ...]:
        shared = (r for on, r in self.remarks if on is None or r not in _CONCLUSION_NOTES)
        notes = [_CONCLUSION_NOTES.get(remark, remark) for remark in shared]
        if self.limits and self.witnesses:
            cut = names.count(len(self.limits), "sample")
            notes.append(f"{cut} cut off, most by {_commonest(self.limits)}")
        if self.wrong_types and self.witnesses:
            notes.append(f"some types were left out, most for {_commonest(self.wrong_types)}")
        return tuple(dict.fromkeys(notes))

    def result(self) -> Result:
        if self.failure is not None:
            return self.failure.model_copy(update={"witnesses": len(self.witnesses) + 1})
        verdict, reason = self._verdict()
        pairs = sorted(self.pairs, key=lambda pair: pair[0] / pair[1], reverse=True)
        tightness = pairs[0][0] / pairs[0][1] if pairs else math.nan
        return Result(
            declaration=self.claim.name,
            verdict=verdict,
            reason=reason,
            witnesses=len(self.witnesses),
            tightness=tightness if math.isfinite(tightness) else None,
            pairs=tuple(pairs[:: math.ceil(len(pairs) / MAX_PAIRS) or 1]),
            sampled=self._hypotheses(SOME),
            finite=self._hypotheses(FINITE, ASSUMED),
            notes=self._notes(),
        )


def _commonest(gaps: list[Undecided]) -> str:
    return Counter(map(str, gaps)).most_common(1)[0][0]


def _explain(gaps: list[Undecided]) -> str:
    unsupported: list[Undecided] = [gap for gap in gaps if isinstance(gap, Unsupported)]
    if unsupported:
        return f"cannot evaluate {_commonest(unsupported)}"
    return f"stopped by {_commonest(gaps)}" if isinstance(gaps[0], Limit) else _commonest(gaps)
