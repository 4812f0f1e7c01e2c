"""Sets and finite sets."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product as cartesian

from harness.numeric.core.quantifiers import Binder, exists, forall, over
from harness.numeric.core.subsets import Subset, as_subset, finite, universe
from harness.numeric.core.table import HINTS, meaning, meanings, operation
from harness.numeric.core.terms import Const, Term
from harness.numeric.core.trial import Unsupported, Value, now
from harness.numeric.core.truth import FALSE, TRUE, Truth, conjoin
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.integers import NAT
from harness.numeric.spaces.products import product
from harness.numeric.spaces.sets import Sets, interval, restricted

operation("SDiff.sdiff", 2, lambda space: space.sdiff)
operation("Compl.compl", 1, lambda space: space.compl)


def _sets(container: Space) -> Sets:
    if not isinstance(container, Sets):
        raise Unsupported(f"{container.name} as a collection")
    return container


@meaning("Set.ofPred", binder=(1, 0))
def set_of(_space: None, binder: Binder) -> Subset:
    return restricted(binder.region(), binder.body)


@meaning("Set.image", binder=(2, 0))
def image(domain: Space, space: Space, f: Binder, source: Value) -> Subset:
    source = as_subset(domain, source)
    if source.cover() is not None:
        return finite(space, [f.body(x) for x in source.members()])
    binder = over(source, f.body, f.site.name)
    if source.image is None:
        binder = replace(binder, site=f.site, values=f.values)

    def member(y: Value) -> Truth:
        residual = (
            (lambda x: binder.body(x) - y) if space.is_number and space.greatest is None else None
        )
        return exists(
            replace(binder, body=lambda x: space.eq(binder.body(x), y), residual=residual)
        )

    return Subset(space, member, image=binder)


@meaning("Set.range", binder=(2, 1))
def range_of(space: Space, _index: None, f: Binder) -> Subset:
    return image(f.space, space, f, universe(f.space))


@meaning("Set.iUnion", binder=(2, 1))
def union_of(space: Space, _index: None, f: Binder) -> Subset:
    return Subset(space, lambda x: exists(replace(f, body=lambda i: f.body(i)(x))))


@meaning("Set.iInter", binder=(2, 1))
def intersection_of(space: Space, _index: None, f: Binder) -> Subset:
    return Subset(space, lambda x: forall(replace(f, body=lambda i: f.body(i)(x))))


@meaning("SProd.sprod")
def pairs(left: Space, right: Space, _result: None, a: Value, b: Value) -> Subset:
    space, a, b = product(_sets(left).base, _sets(right).base), left.of(a), right.of(b)
    if a.elements is None or b.elements is None:
        return Subset(space, lambda z: conjoin(lambda: a(z[0]), lambda: b(z[1])))
    now.spend(len(a.members()) * len(b.members()))
    return finite(space, list(cartesian(a.members(), b.members())))


@meaning("Set.Nonempty Finset.Nonempty")
def is_nonempty(space: Space, subset: Value) -> Truth:
    return exists(over(as_subset(space, subset), lambda _: TRUE, "x"))


@meaning("Set.Finite")
def is_finite(space: Space, subset: Value) -> Truth:
    subset = as_subset(space, subset)
    if subset.cover() is not None:
        return TRUE
    if subset.is_interval and subset.low is None and space.is_number and space.least is None:
        return FALSE
    raise Unsupported("whether a set is finite")


def _interval(ends: str) -> Callable[..., Subset]:
    if ends[0] == "i":
        return lambda space, high: interval(space, None, high, ends)
    if ends[1] == "i":
        return lambda space, low: interval(space, low, None, ends)
    return lambda space, low, high: interval(space, low, high, ends)


for _ends in ("cc", "co", "oc", "oo", "ci", "oi", "ic", "io"):
    meaning(f"Set.I{_ends} Finset.I{_ends}")(_interval(_ends))

meanings(
    {
        "Membership.mem": lambda _element, container, s, x: _sets(container).of(s)(x),
        "SetLike.coe": lambda container, _element, s: _sets(container).of(s),
        "#members": lambda container, s: _sets(container).of(s),
        "#singleton": lambda space, x: finite(space, [x]),
        "Set.univ Finset.univ": universe,
        "EmptyCollection.emptyCollection": lambda container: _sets(container).least,
        "Singleton.singleton": lambda space, container, x: finite(_sets(container).base, [x]),
        "Insert.insert": lambda space, container, x, s: _sets(container).sup(finite(space, [x]), s),
        "Finset.range": lambda n: interval(NAT, 0, n, "co"),
        "Finset.filter": lambda space, keep, s: restricted(s, keep),
        "Finset.erase": lambda space, s, x: restricted(s, lambda y: -space.eq(x, y)),
        "Finset.image": lambda _domain, space, f, s: finite(space, [f(x) for x in s.members()]),
        "Finset.card": lambda _space, s: len(s.members()),
        "Fintype.card": lambda space: len(space.listed()),
    }
)


def _member_of(args: tuple[Term, ...], variable: Term) -> Term | None:
    _, container, subset, x = args
    return Const("#members", (container, subset)) if x == variable else None


HINTS["Membership.mem"] = _member_of
