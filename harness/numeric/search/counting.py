"""Counts through the points of a claim on integers, much farther than samples can reach."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, product
from typing import cast

from harness.numeric.arithmetic.numbers import Number
from harness.numeric.arithmetic.roots import whole_root
from harness.numeric.certainty.obstacles import Undecided
from harness.numeric.compiler import hints
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.search.claim import Claim, Values
from harness.numeric.search.rules import INT, NAT

MAX_VARIABLES = 4
STEPS = 60_000


def _shells(signs: Sequence[bool]) -> Iterator[tuple[int, ...]]:
    """All rows of integers, by their largest size. Entries are negative only where `signs` says."""
    for size in count():
        for place in range(len(signs)):
            ends = [size - (i < place) for i in range(len(signs))]
            ranges = [range(-end * sign, end + 1) for end, sign in zip(ends, signs, strict=True)]
            ranges[place] = range(-size if signs[place] else size, size + 1, 2 * size or 1)
            yield from product(*ranges)


def _rows(run: Evaluation, claim: Claim, solved: int | None) -> Iterator[list[int]]:
    """The variable of this level is not counted: it follows the root of the first equation."""
    signs = [binder.type == INT for binder in claim.scope if binder.level != solved]
    if solved is None:
        yield from map(list, _shells(signs))
        return
    claims = [h.term for h in claim.hypotheses if solved in h.term.free]
    if (term := hints.difference(claims)) is None:
        return
    difference, root = claim.compile(term), 1
    is_natural = claim.scope[solved].type == NAT

    def at(x: Number) -> Number:
        run.spend()
        values[solved] = abs(cast(int, x)) if is_natural else cast(int, x)
        found: Number = difference(run, *values)
        return found

    for row in _shells(signs):
        values = [*row[:solved], root, *row[solved:]]
        root = abs(whole_root(at, root) or 1)
        values[solved] = root
        yield values


def solutions(run: Evaluation, claim: Claim) -> Iterator[Values]:
    """Points that seem to meet the hypotheses, if all the variables are in ℕ or ℤ."""
    if not 0 < len(claim.scope) <= MAX_VARIABLES or any(
        binder.type not in (NAT, INT) for binder in claim.scope
    ):
        return
    has_equation = hints.difference([h.term for h in claim.hypotheses]) is not None
    plans = [None, *range(len(claim.scope))] if has_equation and claim.scope[1:] else [None]
    for solved in plans:
        trial = run.fork(steps=STEPS // len(plans), forget=True)
        with suppress(Undecided, RecursionError, OverflowError):
            for row in _rows(trial, claim, solved):
                trial.spend()
                if all(h.holds(trial, *row) > 0 for h in claim.hypotheses):
                    yield tuple(row)
