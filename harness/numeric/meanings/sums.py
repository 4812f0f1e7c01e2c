"""Finite sums and products, and series."""

from itertools import islice
from typing import cast

from harness.numeric.analysis.series import Terms, series
from harness.numeric.arithmetic.grades import FALSE, Truth, truth
from harness.numeric.arithmetic.numbers import INFINITY, keep_small
from harness.numeric.certainty.obstacles import Limit, WrongType
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import decide, some
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.core.subsets import Subset, universe
from harness.numeric.spaces.complexes import COMPLEX, Parts
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.finite import as_space
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.positive import PNAT
from harness.numeric.spaces.reals import NNREAL, REAL
from harness.numeric.spaces.subtypes import Subtype
from harness.numeric.spaces.vectors import entries

MEANINGS = Meanings()
_LATEST_START = 20
_BLOCK = 256
"""After so many terms, a sum of fractions that has grown too long becomes a ball."""


@MEANINGS.of("Finset.sum")
def finite_sum(run: Evaluation, _index: None, space: SomeSpace, subset: Subset, f: Map) -> Value:
    members = subset.members(run)
    total = keep_small(space.total(run, entries(run, f, members[:_BLOCK])))
    for start in range(_BLOCK, len(members), _BLOCK):
        block = entries(run, f, members[start : start + _BLOCK])
        total = keep_small(space.total(run, [total, *block]))
    return total


@MEANINGS.of("Finset.prod")
def finite_product(
    run: Evaluation, _index: None, space: SomeSpace, subset: Subset, f: Map
) -> Value:
    result = space.literal(run, 1)
    for x in subset.members(run):
        result = keep_small(space.mul(run, result, f(run, x)))
    return result


@MEANINGS.of("SummationFilter.unconditional")
def unconditional(_index: None) -> str:
    """The only way of summing that has a meaning here."""
    return "unconditional"


def _part(f: Map, key: int) -> Map:
    return lambda run, n: COMPLEX.part(cast(Parts, f(run, n)), key)


def _extended_by_zero(run: Evaluation, indices: Subtype, f: Map) -> Map:
    """A series that starts with many zeros is taken to be 0, so a late start is refused."""
    base, is_index = indices.base, indices.predicate
    require(base, NAT, INT, PNAT)
    if not some(run, is_index, islice(base.in_order(None), _LATEST_START)) > 0:
        raise Limit("a series whose first index is far out")
    return lambda run, n: f(run, n) if decide(run, is_index(run, n)) else 0


def _sum(run: Evaluation, space: SomeSpace, index: "SomeSpace | Truth", f: Map) -> Value:
    """`None` if the family is not summable."""
    indices = as_space(run, index)
    if indices.elements is not None:
        return finite_sum(run, None, space, universe(indices), f)
    if space is COMPLEX:
        real, imaginary = (_sum(run, REAL, indices, _part(f, key)) for key in (0, 1))
        return None if real is None or imaginary is None else (real, imaginary)
    require(space, REAL, NNREAL, ENNREAL)
    if isinstance(indices, Subtype):
        return _sum(run, space, indices.base, _extended_by_zero(run, indices, f))
    if indices not in (NAT, INT, PNAT):
        raise WrongType(f"a series over {indices.name}")
    terms = cast(Terms, f)
    halves = [series(run, (lambda run, n: terms(run, n) if n else 0) if indices is PNAT else terms)]
    if indices is INT:
        halves.append(series(run, lambda run, n: terms(run, -n - 1)))
    if any(half is None for half in halves):
        return INFINITY if space is ENNREAL else None
    return space.total(run, halves)


@MEANINGS.of("tsum", remembered=True)
def infinite_sum(run: Evaluation, space: SomeSpace, index: SomeSpace, f: Map, order: str) -> Value:
    found = _sum(run, space, index, f)
    return run.notes.junk(0, "the sum of a divergent series is 0") if found is None else found


@MEANINGS.of("Summable")
def is_summable(run: Evaluation, space: SomeSpace, index: SomeSpace, f: Map, order: str) -> Truth:
    return truth(_sum(run, space, index, f) is not None)


@MEANINGS.of("HasSum")
def has_sum(
    run: Evaluation, space: SomeSpace, index: SomeSpace, f: Map, value: Value, order: str
) -> Truth:
    found = _sum(run, space, index, f)
    return FALSE if found is None else space.eq(run, found, value)
