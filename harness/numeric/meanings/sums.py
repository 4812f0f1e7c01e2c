"""Finite sums and products, and series."""

from harness.numeric.analysis.series import series
from harness.numeric.core.reals import INFINITY, tame
from harness.numeric.core.subsets import Subset
from harness.numeric.core.table import meaning
from harness.numeric.core.trial import Value, WrongType, now
from harness.numeric.core.truth import FALSE, Truth, truth
from harness.numeric.spaces.base import Space, as_space
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.fields import NNREAL, REAL
from harness.numeric.spaces.integers import INT, NAT, require
from harness.numeric.spaces.matrices import total


@meaning("Finset.sum")
def finite_sum(_index: None, space: Space, subset: Subset, f: Value) -> Value:
    return tame(total(space, map(f, subset.members())))


@meaning("Finset.prod")
def finite_product(_index: None, space: Space, subset: Subset, f: Value) -> Value:
    result = space.literal(1)
    for x in subset.members():
        result = tame(space.mul(result, f(x)))
    return result


@meaning("SummationFilter.unconditional")
def unconditional(_index: None) -> str:
    """The only way of summing that has a meaning here."""
    return "unconditional"


def _sum(space: Space, index: Space, f: Value) -> Value:
    """`None` if the family is not summable."""
    if index.elements is not None:
        return total(space, map(f, index.elements))
    require(space, REAL, NNREAL, ENNREAL)
    if index is not NAT and index is not INT:
        raise WrongType(f"a series over {index.name}")
    halves = [series(f)] + ([series(lambda n: f(-n - 1))] if index is INT else [])
    if any(half is None for half in halves):
        return INFINITY if space is ENNREAL else None
    return sum(halves)


@meaning("tsum", costly=True)
def infinite_sum(space: Space, index: Value, f: Value, order: str) -> Value:
    found = _sum(space, as_space(index), f)
    return now.junk_value(0, "the sum of a divergent series is 0") if found is None else found


@meaning("Summable")
def is_summable(space: Space, index: Space, f: Value, order: str) -> Truth:
    return truth(_sum(space, index, f) is not None)


@meaning("HasSum")
def has_sum(space: Space, index: Space, f: Value, value: Value, order: str) -> Truth:
    found = _sum(space, index, f)
    return FALSE if found is None else space.eq(found, value)
