"""Adds up the points of one claim at which it did not fail, and gives the verdict."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress

from harness import names
from harness.numeric.arithmetic.floating import TOLERANCE
from harness.numeric.arithmetic.numbers import to_float
from harness.numeric.certainty.notes import ASSUMED, ONLY_FINITE, ONLY_SAMPLED, Doubt, Remark
from harness.numeric.certainty.obstacles import (
    EmptyType,
    Limit,
    NoInstance,
    NoType,
    Undecided,
    Unsettled,
    Unsupported,
    WrongType,
)
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.results import MAX_PAIRS, LeftOut, Result, Verdict
from harness.numeric.search.assessment import Assessment, Outcome
from harness.numeric.search.claim import Claim, Hypothesis, Values
from harness.numeric.search.estimates import has_unseen_members, is_fixed, rests_on_estimate

NOT_FINITE = "a side is not a finite number"
_NOT_POSITIVE = "the right side is not clearly positive"
_THINNED = f"at most {MAX_PAIRS} are kept"


def sides_at(claim: Claim, found: Assessment) -> tuple[float, float] | None:
    """The sides of the conclusion, if it compares two finite numbers."""
    relation, run, values = claim.relation, found.run.fork(), found.point.values
    with suppress(Undecided):
        if relation is not None and run.within_limits(relation.space, *values).is_number:
            sides = (run.within_limits(side, *values) for side in (relation.left, relation.right))
            left, right = map(to_float, sides)
            return (left, right) if math.isfinite(left + right) else None
    return None


def left_out(counts: Mapping[str, int]) -> tuple[LeftOut, ...]:
    return tuple(LeftOut(count=count, reason=reason) for reason, count in counts.items() if count)


class Tally:
    def __init__(
        self, claim: Claim, is_rare: Callable[[Hypothesis], bool] = lambda _: False
    ) -> None:
        """`is_rare` tells the hypotheses that points could not be expected to meet."""
        self.claim, self.is_rare = claim, is_rare
        self.witnesses: set[Hashable] = set()
        self.decided = 0
        self.repeats = 0
        """How many of the last points at which the claim held were not new."""
        self.rejections: Counter[Hypothesis] = Counter()
        self.doubtful_rejections: dict[Hypothesis, tuple[Doubt, ...]] = {}
        """The hypotheses that may have failed only by an estimate."""
        self.limits: list[Undecided] = []
        self.uninformative: list[Undecided] = []
        """Points that say nothing: an empty type, the wrong classes, an open hypothesis."""
        self.wrong_types: list[Undecided] = []
        self.obstacles: list[Undecided] = []
        self.pairs: list[tuple[float, float]] = []
        self.unpaired: Counter[str] = Counter()
        self.impossibility: str | None = None
        """Why no point can meet the hypotheses, if that was shown."""
        self.cannot_fail = False
        """Z3 has shown that there is no counterexample."""
        self.is_satisfiable = False
        """It was shown that some point meets the hypotheses."""
        self.is_exhaustive = False
        """Every point that could meet the hypotheses was decided."""
        self.remarks: dict[tuple[Hypothesis | None, Remark], None] = {}

    def add(self, found: Assessment) -> None:
        if found.outcome is Outcome.REJECTED and found.blocker:
            self.rejections[found.blocker] += 1
            if rests_on_estimate(doubts := found.run.notes.doubts):
                self.doubtful_rejections[found.blocker] = doubts
            if isinstance(found.point.unsolved, Unsupported | Unsettled):
                self.uninformative.append(found.point.unsolved)
        elif found.obstacle is not None:
            self.add_obstacle(found.obstacle, in_hypothesis=found.blocker is not None)
        elif found.outcome is Outcome.HOLDS:
            self.decided += 1
            self.repeats += 1
            if (identity := self._identity(found)) not in self.witnesses:
                self.repeats = 0
                self.witnesses.add(identity)
                self._measure(found)

    def add_obstacle(self, obstacle: Undecided, *, in_hypothesis: bool = False) -> None:
        if isinstance(obstacle, EmptyType | NoType) or (
            in_hypothesis and isinstance(obstacle, NoInstance | Unsettled)
        ):
            self.uninformative.append(obstacle)
        elif isinstance(obstacle, WrongType) and self.claim.has_type_variables:
            self.wrong_types.append(obstacle)
        elif isinstance(obstacle, Limit):
            self.limits.append(obstacle)
        elif in_hypothesis and not isinstance(obstacle, Unsupported):
            self.uninformative.append(obstacle)
        else:
            self.obstacles.append(obstacle)

    def _identity(self, found: Assessment) -> Hashable:
        def of_values(run: Evaluation, values: Values) -> Hashable:
            return tuple(
                v.space(run, values).identity(run, values[v.level]) for v in self.claim.variables
            )

        try:
            return found.run.fork().within_limits(of_values, found.point.values)
        except Undecided:
            return found.point.seed

    def _measure(self, found: Assessment) -> None:
        self.remarks |= {(on, r): None for on, remarks in found.remarks.items() for r in remarks}
        if self.claim.relation is None or not self.claim.relation.is_bound:
            return
        if (sides := sides_at(self.claim, found)) is None:
            self.unpaired[NOT_FINITE] += 1
        # A right side within the tolerance of 0 would give a ratio of rounding errors.
        elif sides[1] > (1e-300 if found.rests_on_ties else 1000 * TOLERANCE):
            self.pairs.append(sides)
        else:
            self.unpaired[_NOT_POSITIVE] += 1

    def _verdict(self) -> tuple[Verdict, str | None]:
        if self.impossibility and not self.witnesses:
            return "no-witness", f"there is no witness: {self.impossibility}"
        if self.cannot_fail and self.witnesses:
            return "holds", None
        if self.obstacles:
            return "undecided", _explain(self.obstacles)
        if len(self.wrong_types) > 2 * self.decided:
            return "undecided", _explain(self.wrong_types)
        if len(self.limits) > self.decided:
            return "undecided", _explain(self.limits)
        if self.witnesses:
            return "holds", None
        if unclear := [found for found in self.uninformative if not isinstance(found, EmptyType)]:
            return "undecided", _explain(unclear)
        if not self.rejections:
            return "no-witness", "a variable's type is empty"
        if self.doubtful_rejections:
            return self._blocked_by_estimate()
        if self.is_rare(self.blocker) or self.is_satisfiable:
            return "undecided", f"no solution was found for {self.claim.quoted(self.blocker)}"
        return "no-witness", f"no sample met {self.claim.quoted(self.blocker)}"

    def _blocked_by_estimate(self) -> tuple[Verdict, str]:
        """An estimate never shows that there is no witness."""
        blocker, terms = self.blocker, [h.term for h in self.claim.hypotheses]
        doubts, quoted = self.doubtful_rejections.get(blocker, ()), self.claim.quoted(blocker)
        is_to_blame = 2 * self.rejections[blocker] > self.rejections.total()
        if (
            doubts
            and is_to_blame
            and is_fixed(blocker.term, terms)
            and not has_unseen_members(doubts)
        ):
            return "suspect", f"{quoted} seems never to hold, but {doubts[-1].reason}"
        return "undecided", f"no solution was found for {quoted}"

    @property
    def blocker(self) -> Hypothesis:
        """The last hypothesis that some point reached, and failed."""
        return max(self.rejections, key=self.claim.hypotheses.index)

    def _hypotheses(self, *remarks: Remark) -> tuple[str, ...]:
        found = (h for h in self.claim.hypotheses if any((h, r) in self.remarks for r in remarks))
        return tuple(dict.fromkeys(h.name for h in found))

    def _notes(self) -> tuple[str, ...]:
        listed_apart = (ONLY_SAMPLED, ONLY_FINITE, ASSUMED)
        notes = [r.text for on, r in self.remarks if on is None or r not in listed_apart]
        if self.is_exhaustive and self.witnesses:
            notes.append("every case was tried")
        if self.cannot_fail and self.witnesses:
            notes.append("Z3 shows that there is no counterexample")
        if self.limits and self.witnesses:
            cut = names.count(len(self.limits), "sample")
            notes.append(f"{cut} cut off, most by {_commonest(self.limits)}")
        if self.wrong_types and self.witnesses:
            notes.append(f"some types were left out, most for {_commonest(self.wrong_types)}")
        return tuple(dict.fromkeys(notes))

    def with_failure(self, failure: Result) -> Result:
        """The result of a failure, which counts as one more witness."""
        return failure.model_copy(update={"witnesses": len(self.witnesses) + 1})

    def result(self) -> Result:
        """The result of a claim that never failed."""
        verdict, reason = self._verdict()
        pairs = sorted(self.pairs, key=lambda pair: pair[0] / pair[1], reverse=True)
        tightness = pairs[0][0] / pairs[0][1] if pairs else math.nan
        kept = pairs[:: math.ceil(len(pairs) / MAX_PAIRS) or 1]
        return Result(
            declaration=self.claim.name,
            verdict=verdict,
            reason=reason,
            witnesses=len(self.witnesses),
            comparison=self.claim.comparison,
            tightness=tightness if math.isfinite(tightness) else None,
            pairs=tuple(kept),
            left_out=left_out({**self.unpaired, _THINNED: len(pairs) - len(kept)}),
            sampled=self._hypotheses(ONLY_SAMPLED),
            finite=self._hypotheses(ONLY_FINITE, ASSUMED),
            notes=self._notes(),
        )


def _commonest(obstacles: list[Undecided]) -> str:
    return Counter(map(str, obstacles)).most_common(1)[0][0]


def _explain(obstacles: list[Undecided]) -> str:
    unsupported: list[Undecided] = [found for found in obstacles if isinstance(found, Unsupported)]
    if unsupported:
        return f"cannot evaluate {_commonest(unsupported)}"
    commonest = _commonest(obstacles)
    return f"stopped by {commonest}" if isinstance(obstacles[0], Limit) else commonest
