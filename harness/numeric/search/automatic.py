"""Checks a claim with no model: every case if they are few; else samples, Z3, and descent."""

import math
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from random import Random
from typing import NamedTuple

from flint import fmpq

from harness import names
from harness.numeric.arithmetic.grades import SAMPLED
from harness.numeric.arithmetic.numbers import to_float
from harness.numeric.certainty.notes import ONLY_SAMPLED, SAMPLED_EXAMPLE, Cause, Doubt
from harness.numeric.certainty.obstacles import (
    Imprecise,
    Inconclusive,
    Limit,
    OutOfTime,
    Undecided,
    Unsettled,
)
from harness.numeric.core.evaluation import STEPS
from harness.numeric.core.quantifiers import COUNTED
from harness.numeric.results import Result
from harness.numeric.search.assessment import Assessment, Outcome, Point, assess_exactly
from harness.numeric.search.claim import Claim
from harness.numeric.search.counterexample import described, leading_bindings
from harness.numeric.search.counting import solutions
from harness.numeric.search.descent import proposals
from harness.numeric.search.estimates import counting_side, has_unseen_members, may_be_delayed
from harness.numeric.search.exhaustive import all_cases
from harness.numeric.search.sampler import NUMBER_TYPES, Pins, Sampler
from harness.numeric.search.shrink import shrink
from harness.numeric.search.systems import System
from harness.numeric.search.tally import Tally
from harness.numeric.spaces.sampled_functions import Curve
from harness.numeric.terms.syntax import App, Const, telescope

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
_COUNTEREXAMPLES = 2  # that Z3 is asked for
_SOLUTIONS = 5
_FEW = 6  # witnesses on the line, after which more samples would only find them again
_FIRST_SAMPLES = 60  # before Z3 is asked
_SYSTEMS = 30  # starts for Newton's method
_REPEATED = 30  # samples of a claim whose hypotheses define all its variables
_REPEATS = 150  # witnesses in a row that were seen before
_DESCENTS = 4
_MODERATE = 8
_LONG_DENOMINATOR = 10**5
_SMALL_CONSTANT = 10
_SMALL_VALUES = (-2, -1, 0, 1, 2)


class _Start(NamedTuple):
    """A point to descend from."""

    is_witness: bool
    real_numbers: int
    point: Point


class _Search:
    def __init__(self, claim: Claim, seed: int, pins: Pins) -> None:
        self.claim, self.pins, self.sampler = claim, pins, Sampler(claim, pins)
        self.tally = Tally(claim, self.sampler.is_rare)
        self.meter, self.seeds = self.sampler.meter, Random(seed)
        self.failure: Assessment | None = None
        self.suspicions = 0
        self.starts: dict[Hashable, _Start] = {}
        self.is_discrete = True
        self.drawn = 0

    @cached_property
    def system(self) -> System:
        return System(self.sampler)

    @property
    def is_refuted(self) -> bool:
        return self.failure is not None and self.failure.refutes

    @property
    def is_scarce(self) -> bool:
        return len(self.tally.witnesses) < WANTED_WITNESSES

    @property
    def is_over(self) -> bool:
        """Whether more points could not change the verdict."""
        tally = self.tally
        is_proved = tally.cannot_fail and bool(tally.witnesses)
        return self.is_refuted or is_proved or bool(tally.impossibility)

    def has_sampled_enough(self) -> bool:
        tally, index = self.tally, self.drawn
        if self.sampler.is_fixed:
            is_sampled = any(remark == ONLY_SAMPLED for _, remark in tally.remarks)
            if index >= (_REPEATED if is_sampled else 1 if tally.witnesses else 3):
                return True
        if (
            len(self.sampler.definitions) == len(self.claim.variables)
            and tally.decided >= _REPEATED
        ):
            return True
        if index >= SAMPLES and (self.failure or not (self.is_scarce or self.is_discrete)):
            return True
        if index >= SAMPLES and tally.repeats >= _REPEATS:
            return True
        if self.meter.spent > BUDGET * (1 + self.is_scarce):
            return True
        return self.is_refuted or len(tally.obstacles) >= _GIVE_UP

    def sample(self, most: int) -> None:
        """Visit samples, until so many have been drawn in all."""
        while self.drawn < most and not self.has_sampled_enough():
            index, self.drawn = self.drawn, self.drawn + 1
            # Every other sample counts upwards, so that no small integer is missed.
            count = index // 2 if index % 2 == 0 and not self.tally.limits else None
            self.meter.spent += _SAMPLE_STEPS
            try:
                point = self.sampler.sample(self.seeds.getrandbits(48), self.pins, count)
            except Undecided as obstacle:
                self.tally.add_obstacle(obstacle, in_hypothesis=isinstance(obstacle, Unsettled))
                if index >= SAMPLES // 3 and len(self.tally.uninformative) > index:
                    return
            else:
                self.visit(point)

    def count_through_integers(self) -> None:
        found = solutions(self.sampler.exact_run(), self.claim)
        for values in islice(found, 3 * WANTED_WITNESSES):
            self.visit(Point(values, self.seeds.getrandbits(48)), is_proposal=True)
            if self.is_over:
                return

    def solve_equations(self) -> None:
        """From several samples, since Newton's method finds only the solution that is near."""
        deadline, repeats = self.meter.spent + BUDGET // 3, self.tally.repeats
        for _ in range(_SYSTEMS if self.system.equations else 0):
            is_done = self.is_over or self.failure or self.tally.repeats > repeats + _FEW
            if is_done or self.meter.spent > deadline:
                return
            with suppress(Undecided):
                self.visit_solution_near(self.sampler.sample(self.seeds.getrandbits(48), self.pins))

    def visit_solution_near(self, start: Point) -> None:
        """A solution often has a mirror image, which is looked for too."""
        if (point := self.system.solved(start)) is None:
            return
        self.visit(point, is_proposal=True)
        if not self.is_over and (other := self.system.solved(self.system.mirrored(point))):
            self.visit(other, is_proposal=True)

    def try_every_case(self) -> bool:
        """Visit all the points, if they are few. Says whether that has settled the claim."""
        if self.sampler.frozen or not self.claim.variables:
            return False
        if (cases := all_cases(self.sampler.exact_run(), self.claim)) is None:
            return False
        deadline, tally = self.meter.spent + BUDGET, self.tally
        for values in cases:
            if self.is_refuted or self.meter.spent > deadline or len(tally.obstacles) >= _GIVE_UP:
                return self.is_refuted
            self.visit(Point(values, self.seeds.getrandbits(48)))
        if any(remark == ONLY_SAMPLED for _, remark in tally.remarks):
            return self.is_refuted
        tally.is_exhaustive = tally.decided + tally.rejections.total() == len(cases)
        tally.is_exhaustive &= not tally.doubtful_rejections
        if tally.is_exhaustive and tally.rejections:
            tally.impossibility = f"every case fails {self.claim.quoted(tally.blocker)}"
            if len(tally.rejections) > 1:
                tally.impossibility += " or an earlier hypothesis"
        elif not cases and (bounds := [h.name for v in self.claim.variables for h in v.hypotheses]):
            tally.impossibility = f"no values meet {names.some(dict.fromkeys(bounds))}"
        return True

    def ask_z3(self) -> None:
        """Where samples say little: witnesses are scarce, or the exceptions may be isolated."""
        claim, tally = self.claim, self.tally
        numeric = [b for b in claim.scope if b.type in NUMBER_TYPES]
        parts = list(claim.term.walk())
        has_integers = any(NUMBER_TYPES[binder.type].is_plain for binder in numeric)
        has_iff = any(isinstance(part, Const) and part.name == "Iff" for part in parts)
        is_arithmetic = not (
            any(isinstance(p, App) for p in parts) or claim.program.reached(claim.term)
        )
        is_scarce = 3 * len(tally.witnesses) < self.drawn
        if self.sampler.frozen or self.sampler.is_fixed:
            return
        if not (is_scarce or ((has_integers or has_iff) and is_arithmetic)):
            return
        if not any(telescope(b.type, ("p",))[1] in NUMBER_TYPES for b in claim.scope):
            return
        # Z3 takes a while to load, and many statements do without it.
        from harness.numeric.search.smt import Arithmetical

        levels = [b.level for b in numeric if not claim.variables[b.level].is_shape]
        questions = Arithmetical(self.sampler.exact_run(), claim, levels)
        if not (tally.witnesses or self.failure) and (needed := questions.contradiction()):
            quoted = [claim.quoted(hypothesis) for hypothesis in needed]
            together = " cannot hold together" if needed[1:] else " cannot hold"
            tally.impossibility = f"Z3 shows that {' and '.join(quoted)}{together}"
            return
        wanted = [
            (True, _COUNTEREXAMPLES),
            (False, _SOLUTIONS * (len(tally.witnesses) < _SOLUTIONS)),
        ]
        for failing, count in wanted:
            for solution in questions.solutions(count, failing=failing):
                tally.is_satisfiable |= questions.is_exact
                with suppress(Undecided):
                    point = self.sampler.sample_at(self.seeds.getrandbits(48), solution)
                    if self.visit(point, is_proposal=True) is Outcome.REJECTED:
                        self.visit_solution_near(point)
                if self.is_refuted:
                    return
        tally.cannot_fail = questions.cannot_fail

    def visit(self, point: Point, *, is_proposal: bool = False) -> Outcome:
        """Assess a point and count it. A proposal counts only if something is decided at it."""
        is_settled = self.suspicions >= _CONFIRMATIONS or bool(self.tally.obstacles)
        found = assess_exactly(self.claim, point, self.meter, confirm=not is_settled)
        remarks = [remark for own in found.remarks.values() for remark in own]
        if found.outcome is Outcome.FAILS and SAMPLED_EXAMPLE in remarks and not found.refutes:
            self.tally.add_obstacle(Inconclusive(f"it seems to fail, but {SAMPLED_EXAMPLE.text}"))
        elif found.outcome is Outcome.FAILS:
            if found.refutes or not is_settled:
                self.note_failure(found, is_proposal)
        elif found.obstacle is None:
            self.tally.add(found)
            with suppress(Undecided):
                self.note_start(found)
        elif self.failure is None and self.has_looked_far_enough(found):
            reason = f"only {COUNTED} integers in a row were tried for the ∃"
            doubts = (*found.doubts, Doubt(Cause.SAMPLING, reason))
            self.failure = replace(found, outcome=Outcome.FAILS, doubts=doubts)
        elif is_proposal:
            pass
        elif found.conclusion == -SAMPLED and not self.is_moderate(found):
            self.tally.add_obstacle(Limit("the reach of the search for an ∃"))
        else:
            self.tally.add(found)
        return found.outcome

    def has_looked_far_enough(self, found: Assessment) -> bool:
        """Whether the conclusion is an `∃` over the integers that fails far past its own scale.

        A closed statement never counts: it is most often stated because its example is large.
        """
        match self.claim.conclusion:
            case Const("Exists", (Const("Nat" | "Int"), _)) if found.conclusion == -SAMPLED:
                pass
            case _:
                return False
        values = found.point.values
        if not (values and found.run.is_careful) or any(
            b.type not in NUMBER_TYPES for b in self.claim.scope
        ):
            return False
        is_small = all(abs(value) <= _SMALL_CONSTANT for _, value in self.sampler.landmarks)
        return is_small and all(value in _SMALL_VALUES for value in values)

    def is_moderate(self, found: Assessment) -> bool:
        """Whether its numbers are about as large as those written in the statement."""
        written = [abs(to_float(value)) for _, value in self.sampler.landmarks]
        low, high = min([1, *written]) / 1000, _MODERATE * max([1, *written])
        values = found.point.values
        # An iteration may converge so fast that a few steps bring a tie at any precision.
        most = high / 2 if found.rests_on_ties else high
        places = self.sampler.numbers(self.sampler.exact_run(), values)
        sizes = [(abs(to_float(place.number(values))), place.space.is_plain) for place in places]
        return all(x == 0 or low <= x <= (most if is_whole else high) for x, is_whole in sizes)

    def may_have_missed_members(self, found: Assessment) -> bool:
        """Whether a failure rests on a searched set, other than by finding too many members."""
        if not has_unseen_members(found.doubts):
            return False
        side, relation = counting_side(self.claim.conclusion), self.claim.relation
        if side is None or relation is None:
            return True
        run, values = found.run.fork(steps=STEPS), found.point.values
        with suppress(Undecided):
            space = run.within_limits(relation.space, *values)
            sides = [
                space.coordinate(run, run.within_limits(part, *values))
                for part in (relation.left, relation.right)
            ]
            return not sides[side] > sides[1 - side] > 0  # An infinite set counts as 0.
        return True

    def is_rounding_error(self, found: Assessment) -> bool:
        """Whether it is a tie at a long fraction, as where descent ends just beside an edge."""
        is_tie = any(doubt.cause is Cause.TIE for doubt in found.doubts)
        long = (x for x in found.point.values if type(x) is fmpq and x.q > _LONG_DENOMINATOR)
        return is_tie and any(long)

    def note_failure(self, found: Assessment, is_proposal: bool) -> None:
        """A doubtful failure is believed only at the statement's own scale."""
        if may_be_delayed(found.doubts, (value for _, value in self.sampler.landmarks)):
            self.tally.add_obstacle(Inconclusive("a limit may settle later than it can be read"))
            return
        if self.may_have_missed_members(found):
            kind = Inconclusive if self.is_moderate(found) else Unsettled
            self.tally.add_obstacle(kind("a set that may have more members than were found"))
            return
        if self.failure is not None and not found.refutes:
            self.suspicions += 1
            return
        if found.refutes:
            self.failure = found  # in case time runs out while it shrinks
        found = shrink(self.sampler, found)
        if is_proposal and self.is_rounding_error(found):
            return
        if found.refutes or self.is_moderate(found):
            self.failure = found
        elif is_proposal:
            return
        elif found.rests_on_ties:
            # `tanh x < 1` looks like a tie when x is large, at any precision.
            self.tally.add_obstacle(Imprecise())
        else:
            bindings = leading_bindings(found.run.fork(steps=STEPS), self.claim, found.point.values)
            where = ", ".join(f"{binding.name} = {binding.shown}" for binding in bindings)
            reason = f"it seems to fail only far out, at {where}, but {found.doubts[0].reason}"
            self.tally.add_obstacle(Inconclusive(reason))

    def note_start(self, found: Assessment) -> None:
        """Keep a point of each shape to descend from: a witness, if there is one."""
        values, run = found.point.values, found.run
        self.is_discrete = self.is_discrete and all(
            v.space(run, values).is_plain for v in self.claim.variables
        )
        if self.is_discrete or len(self.starts) > 8 * _DESCENTS:
            return
        places = self.sampler.numbers(run, values)
        real_numbers = sum(not place.space.is_plain for place in places)
        shapes = (v for v in self.claim.variables if v.is_shape)
        key = (
            real_numbers,
            *(value.shape for value in values if isinstance(value, Curve)),
            *(place.get(values) for place in places if place.space.is_plain),
            *(v.space(run, values).identity(run, values[v.level]) for v in shapes),
        )
        is_witness = found.outcome is Outcome.HOLDS
        if real_numbers and (key not in self.starts or is_witness > self.starts[key].is_witness):
            self.starts[key] = _Start(is_witness, real_numbers, found.point)

    def chosen_starts(self) -> list[Point]:
        """Witnesses if there are any, spread from the most numbers to the fewest."""
        starts = [
            start for start in self.starts.values() if start.is_witness
        ] or self.starts.values()
        points = [start.point for start in sorted(starts, key=lambda start: -start.real_numbers)]
        points = points[:: math.ceil(len(points) / _DESCENTS) or 1]
        # A statement of one shape gets a second try, which solves its equations another way.
        return points + [replace(p, seed=p.seed + 1) for p in points if len(points) == 1]

    def run(self) -> None:
        if self.try_every_case():
            return
        self.sample(_FIRST_SAMPLES)
        if not self.is_refuted:
            self.ask_z3()
        if not self.is_over:
            self.sample(SAMPLES)
        is_aimed = self.is_scarce and not (self.sampler.frozen or self.sampler.is_fixed)
        if is_aimed and not (self.is_over or self.tally.obstacles):
            self.count_through_integers()
            if len(self.tally.witnesses) < _SYSTEMS:
                self.solve_equations()
        is_hopeless = 0 < len(self.tally.witnesses) < _FEW and not self.is_discrete
        if not (self.is_over or is_hopeless):
            self.sample(MAX_SAMPLES)
        if not (self.is_over or self.tally.obstacles):
            self.descend()

    def descend(self) -> None:
        deadline = self.meter.spent + BUDGET // 2
        for start, relative in product(self.chosen_starts(), (False, True)):
            if self.meter.spent > deadline:
                return
            for proposal in proposals(self.sampler, start, relative=relative):
                self.visit(proposal, is_proposal=True)
                if self.is_refuted:
                    return


def check_automatically(claim: Claim, seed: int, pins: Pins) -> Result:
    """Search for a counterexample, and count the witnesses on the way."""
    search = _Search(claim, seed, pins)
    try:
        search.run()
    except OutOfTime:
        if not search.is_refuted:
            raise
    if search.failure is None:
        return search.tally.result()
    return search.tally.with_failure(described(claim, search.failure))
