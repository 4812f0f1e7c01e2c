"""Checks a claim with no model: exact samples first, then descent from a few of them."""

import math
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

from harness.numeric.core.reals import to_float
from harness.numeric.core.trial import Limit, Mode, Open, Undecided, now
from harness.numeric.core.truth import guarded
from harness.numeric.results import Result
from harness.numeric.search.claim import Claim
from harness.numeric.search.descent import Descent
from harness.numeric.search.judge import Judgement, Outcome, Point, judge
from harness.numeric.search.sampler import Pins, Sampler
from harness.numeric.search.shrink import shrink
from harness.numeric.search.tally import Tally
from harness.numeric.spaces.curves import Curve

SAMPLES = 300
MAX_SAMPLES = 2000
"""Sampling goes on to this many while witnesses are scarce, or all variables are discrete."""
WANTED_WITNESSES = 100
BUDGET = 150_000
"""The steps that one statement's samples may take, or twice that while witnesses are scarce.
Descent may take half as many."""
_SAMPLE_STEPS = 50
_GIVE_UP = 10  # samples that met an obstacle
_CONFIRMATIONS = 8  # of doubtful failures that turn out to stand
_DESCENTS = 4
_MODERATE = 8


class _Run:
    def __init__(self, claim: Claim, seed: int, pins: Pins) -> None:
        self.claim, self.tally = claim, Tally(claim)
        self.sampler = Sampler(claim, pins)
        self.seeds = Random(seed)
        self.failure: Judgement | None = None
        self.suspicions = 0
        self.starts: dict[Hashable, tuple[bool, int, Point]] = {}
        self.is_discrete = True

    @property
    def is_refuted(self) -> bool:
        return self.failure is not None and self.failure.refutes

    def points(self) -> Iterator[Point]:
        deadline = now.spent + BUDGET
        is_fixed = len(self.sampler.frozen) == len(self.claim.variables)
        for index in range(3 if is_fixed else MAX_SAMPLES):
            is_rich = len(self.tally.witnesses) >= WANTED_WITNESSES and not self.is_discrete
            if index >= SAMPLES and (is_rich or self.failure):
                return
            if now.spent > deadline + BUDGET * (len(self.tally.witnesses) < WANTED_WITNESSES):
                return
            if self.is_refuted or len(self.tally.obstacles) >= _GIVE_UP:
                return
            # Every other sample counts upwards, so that no small integer is missed.
            count = index // 2 if index % 2 and not self.tally.limits else None
            now.spent += _SAMPLE_STEPS
            try:
                yield self.sampler.sample(self.seeds.getrandbits(48), count)
            except Undecided as gap:
                self.tally.add_gap(gap, in_hypothesis=False)
                if index >= SAMPLES // 3 and len(self.tally.mismatches) > index:
                    return

    def visit(self, point: Point, is_proposal: bool = False) -> None:
        is_settled = self.suspicions >= _CONFIRMATIONS or bool(self.tally.obstacles)
        found = judge(self.claim, point, confirm=not is_settled)
        if is_settled and found.outcome is Outcome.FAILS and not found.refutes:
            return
        if found.outcome is Outcome.FAILS:
            self.note_failure(found, is_proposal)
        elif found.gap is None:
            self.tally.add(found, self.identity(point) if found.outcome is Outcome.HOLDS else None)
            self.note_start(found)
        elif not is_proposal:
            self.tally.add(found, None)

    def identity(self, point: Point) -> Hashable:
        with suppress(Undecided):
            return tuple(guarded(self.claim.shown, point.values).values())
        return point.seed

    def is_moderate(self, found: Judgement) -> bool:
        """Whether its numbers are about as large as those written in the statement."""
        written = [abs(to_float(value)) for _, value in self.sampler.landmarks]
        low, high = min([1, *written]) / 1000, _MODERATE * max([1, *written])
        values = found.point.values
        # An iteration may converge so fast that a few steps bring a tie at any precision.
        most = high / 2 if found.rests_on_ties else high
        sizes = [
            (abs(to_float(s.get(values))), s.space.is_plain) for s in self.sampler.slots(values)
        ]
        return all(x == 0 or low <= x <= (most if is_whole else high) for x, is_whole in sizes)

    def note_failure(self, found: Judgement, is_proposal: bool) -> None:
        if self.failure is not None and not found.refutes:
            self.suspicions += 1
            return
        found = shrink(self.sampler, found)
        if found.refutes or self.is_moderate(found):
            self.failure = found
        elif is_proposal:
            return
        elif found.rests_on_ties:
            # `tanh x < 1` looks like a tie when x is large, at any precision.
            self.tally.add_gap(Limit("the limit on precision"), in_hypothesis=False)
        else:
            where = ", ".join(f"{n} = {x}" for n, x in self.claim.shown(found.point.values).items())
            doubt = Open(f"it seems to fail only far out, at {where}, but {found.doubts[0]}")
            self.tally.add_gap(doubt, in_hypothesis=False)

    def note_start(self, found: Judgement) -> None:
        """Keep a point of each shape to descend from: a witness, if there is one."""
        values = found.point.values
        self.is_discrete &= all(type(value) is int for value in values)
        if len(self.starts) > 8 * _DESCENTS or not (slots := guarded(self.sampler.slots, values)):
            return
        real = [slot for slot in slots if not slot.space.is_plain]
        fixed: list[object] = [value.shape for value in values if isinstance(value, Curve)]
        fixed += [slot.get(values) for slot in slots if slot.space.is_plain]
        fixed += [
            v.space(*values).show(values[v.level]) for v in self.claim.variables if v.is_shape
        ]
        key = (len(real), *map(str, fixed))
        is_witness = found.outcome is Outcome.HOLDS
        if real and (key not in self.starts or is_witness > self.starts[key][0]):
            self.starts[key] = (is_witness, len(real), found.point)

    def chosen_starts(self) -> list[Point]:
        """Witnesses if there are any, spread from the most numbers to the fewest."""
        starts = [start for start in self.starts.values() if start[0]] or self.starts.values()
        points = [point for *_, point in sorted(starts, key=lambda start: -start[1])]
        points = points[:: math.ceil(len(points) / _DESCENTS) or 1]
        # A statement of one shape gets a second try, which solves its equations another way.
        return points + [replace(p, seed=p.seed + 1) for p in points if len(points) == 1]

    def descend(self) -> None:
        deadline = now.spent + BUDGET // 2
        for point, relative in product(self.chosen_starts(), (False, True)):
            if now.spent > deadline:
                return
            for proposal in Descent(self.sampler, point).proposals(relative):
                self.visit(proposal, is_proposal=True)
                if self.is_refuted:
                    return


def check_automatically(claim: Claim, seed: int, pins: Pins) -> Result:
    run = _Run(claim, seed, pins)
    for point in run.points():
        run.visit(point)
    if not run.is_refuted and not run.tally.obstacles:
        run.descend()
    if run.failure is not None:
        now.start(Mode.EXACT, run.failure.point.seed)
        run.tally.fail(run.failure)
    return run.tally.result()
