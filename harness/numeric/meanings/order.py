"""Comparisons, lattices, suprema and bounds."""

from collections.abc import Callable
from functools import reduce

from harness.numeric.analysis.extrema import bound, set_bound
from harness.numeric.core.quantifiers import Binder, forall_in
from harness.numeric.core.reals import INFINITY, is_infinite
from harness.numeric.core.subsets import Subset, as_subset
from harness.numeric.core.table import HINTS, meaning, meanings, operation
from harness.numeric.core.terms import Const, Term
from harness.numeric.core.trial import Unsupported, Value
from harness.numeric.core.truth import FALSE, Truth, truth
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.components import Composite

operation("LE.le HasSubset.Subset", 2, lambda space: space.le)
operation("LT.lt HasSSubset.SSubset", 2, lambda space: space.lt)
operation("Max.max Union.union", 2, lambda space: space.sup)
operation("Min.min Inter.inter", 2, lambda space: space.inf)


def _end(space: Space, upper: bool) -> Value:
    if isinstance(space, Composite):
        return space.build(lambda i: _end(space.fibre(i), upper))
    if (end := space.greatest if upper else space.least) is None:
        raise Unsupported(f"⊤ or ⊥ in {space.name}")
    return end


def _total(space: Space, found: Value, upper: bool) -> Value:
    """Give an empty or unbounded set the bound that Mathlib gives it."""
    if found is None or (is_infinite(found) and found not in (space.least, space.greatest)):
        return space.junk_bound(upper, found is None)
    return found


def _indexed(space: Space, binder: Binder, upper: bool) -> Value:
    if binder.space.elements is not None:
        binder.hints = None
    found = _total(space, bound(space, binder, upper), upper)
    if binder.hints is None or not _leaves_out(binder.region()):
        return found
    # Outside its condition, the variable contributes the bound of the empty set.
    return (space.sup if upper else space.inf)(found, space.junk_bound(upper, True))


def _leaves_out(region: Subset) -> bool:
    """Whether a region of an infinite type surely misses some of its values."""
    space = region.space
    if region.elements is not None or not space.is_number:
        return region.elements is not None
    ends = ((region.low, space.least), (region.high, space.greatest))
    return any(end is not None and (own is None or space.eq(end, own) < 0) for end, own in ends)


meaning("iSup", binder=(2, 1), costly=True)(lambda space, _index, f: _indexed(space, f, True))
meaning("iInf", binder=(2, 1), costly=True)(lambda space, _index, f: _indexed(space, f, False))


def _of_set(space: Space, subset: Value, upper: bool, name: str) -> Value:
    return set_bound(space, as_subset(space, subset), upper, name)


def _is_bound(space: Space, subset: Value, a: Value, upper: bool) -> Truth:
    found = _of_set(space, subset, upper, "IsLUB" if upper else "IsGLB")
    if found is None:
        found = space.least if upper else space.greatest
    if found is None or (is_infinite(found) and found not in (space.least, space.greatest)):
        return FALSE
    return space.eq(found, a)


def _is_bounded(space: Space, subset: Value, upper: bool) -> Truth:
    if space.is_linear and (space.greatest if upper else space.least) is not None:
        return truth(space.elements != range(0))
    found = _of_set(space, subset, upper, "x")
    return truth(not is_infinite(found) or found != (INFINITY if upper else -INFINITY))


def _bounds(space: Space, subset: Value, holds: Callable[[Value, Value], Truth]) -> Subset:
    return Subset(space, lambda b: forall_in(as_subset(space, subset), lambda a: holds(a, b)))


@meaning("IsMinOn")
def is_min_on(domain: Space, space: Space, f: Value, subset: Value, a: Value) -> Truth:
    least = f(a)
    return forall_in(as_subset(domain, subset), lambda x: space.le(least, f(x)), "IsMinOn")


@meaning("IsMaxOn")
def is_max_on(domain: Space, space: Space, f: Value, subset: Value, a: Value) -> Truth:
    greatest = f(a)
    return forall_in(as_subset(domain, subset), lambda x: space.le(f(x), greatest), "IsMaxOn")


meanings(
    {
        "Top.top": lambda space: _end(space, True),
        "Bot.bot": lambda space: _end(space, False),
        "SupSet.sSup": lambda space, s: _total(space, _of_set(space, s, True, "sSup"), True),
        "InfSet.sInf": lambda space, s: _total(space, _of_set(space, s, False, "sInf"), False),
        "IsLUB": lambda space, s, a: _is_bound(space, s, a, True),
        "IsGLB": lambda space, s, a: _is_bound(space, s, a, False),
        "BddAbove": lambda space, s: _is_bounded(space, s, True),
        "BddBelow": lambda space, s: _is_bounded(space, s, False),
        "upperBounds": lambda space, s: _bounds(space, s, space.le),
        "lowerBounds": lambda space, s: _bounds(space, s, lambda a, b: space.le(b, a)),
        "Finset.sup'": lambda space, _index, s, f: reduce(space.sup, map(f, s.members())),
        "Finset.inf'": lambda space, _index, s, f: reduce(space.inf, map(f, s.members())),
        "Finset.sup": lambda space, _index, s, f: reduce(
            space.sup, map(f, s.members()), _end(space, False)
        ),
        "Finset.max'": lambda space, s: reduce(space.sup, s.members()),
        "Finset.min'": lambda space, s: reduce(space.inf, s.members()),
    }
)


def _compared(below: str, above: str) -> Callable[[tuple[Term, ...], Term], Term | None]:
    def hint(args: tuple[Term, ...], variable: Term) -> Term | None:
        space, a, b = args
        if a == variable:
            return Const(below, (space, b))
        return Const(above, (space, a)) if b == variable else None

    return hint


HINTS["LE.le"] = _compared("Set.Iic", "Set.Ici")
HINTS["LT.lt"] = _compared("Set.Iio", "Set.Ioi")
