"""Lists every point of a claim whose variables all range over small finite sets."""

from collections.abc import Iterator
from itertools import islice

from harness.numeric.certainty.obstacles import Inconclusive, Undecided
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.subsets import enclosure
from harness.numeric.search.claim import Claim, Values

MAX_CASES = 2000


def _completions(run: Evaluation, claim: Claim, start: Values) -> Iterator[Values]:
    if len(start) == len(claim.variables):
        yield start
        return
    run.spend()
    variable = claim.variables[len(start)]
    padded: list[Value] = [*start, *[None] * (len(claim.variables) - len(start))]
    regions = [region(run, *padded) for region in variable.regions]
    space = variable.space(run, padded)
    # An equation between real numbers is left to the solver, which can prove it of a ball.
    is_discrete = space.is_plain or space.elements is not None
    cover = enclosure(run, space, regions).cover() if is_discrete else None
    if cover is None or cover[MAX_CASES:]:
        raise Inconclusive(f"{variable.name} has too many values")
    for value in cover:
        yield from _completions(run, claim, (*start, value))


def all_cases(run: Evaluation, claim: Claim) -> list[Values] | None:
    """All the values that can meet the hypotheses, and maybe more; `None` if they are too many."""
    try:
        cases = run.within_limits(
            lambda run: list(islice(_completions(run, claim, ()), MAX_CASES + 1))
        )
    except Undecided:
        return None
    return None if cases[MAX_CASES:] or run.notes.doubts else cases
