"""`∀` and `∃`: exhaustive where that is possible, else on a model's candidates, else sampled."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from harness.numeric.core.roots import find_root
from harness.numeric.core.subsets import Subset, enclosure, universe
from harness.numeric.core.trial import Limit, Open, Value, now
from harness.numeric.core.truth import (
    NEAR,
    SAMPLED,
    SOME,
    TRUE,
    UNKNOWN,
    Truth,
    attempt,
    both,
    either,
    every,
    implies,
    is_false,
    premise,
    some,
    worst_gap,
)

SAMPLES = (10, 4, 3, 2)
"""How many values a sampled `∀` tries, by the number of others around it."""
SEARCHES = 40
"""How many values an `∃` tries."""
MAX_EXHAUSTIVE = 5000


@dataclass(frozen=True)
class Site:
    """Where a variable is bound, so that a model can offer values for it."""

    name: str
    owner: str = ""
    scope: dict[str, tuple[int, Callable[..., Any]]] = field(default_factory=dict)
    """For each variable in scope: its place in `Binder.values`, and its type from those values."""


@dataclass
class Offer:
    points: list[Value]
    approaches: list[list[Value]]
    """Sequences along which a supremum or an infimum is approached."""

    def __iter__(self) -> Iterator[Value]:
        return chain(self.points, *self.approaches)


@dataclass
class Binder:
    """A function, with what is known about the variable that it binds."""

    space: Any
    body: Callable[[Value], Value]
    site: Site
    guard: Callable[[Value], Truth] | None = None
    hints: Callable[[], Sequence[Subset]] | None = None
    """Sets outside which the variable does not matter."""
    residual: Callable[[Value], Value] | None = None
    """The two sides of an equation that the variable must meet, subtracted."""
    values: tuple[Value, ...] = ()

    def region(self) -> Subset:
        return enclosure(self.space, self.hints()) if self.hints else universe(self.space)

    def offer(self) -> Offer | None:
        return now.offers(self) if now.offers else None

    def admits(self, x: Value) -> Truth:
        return premise(self.guard, x) if self.guard else TRUE


def over(subset: Subset, body: Callable[[Value], Value], name: str) -> Binder:
    """Bind a variable that ranges over a set. Over an image, it is the source that is sampled."""
    if subset.image is not None and subset.elements is None:
        source: Binder = subset.image
        return replace(source, body=lambda x: body(source.body(x)))
    guard = subset.member if subset.elements is None else None
    return Binder(subset.space, body, Site(name), guard, lambda: [subset])


def forall_in(subset: Subset, body: Callable[[Value], Truth], name: str = "x") -> Truth:
    return forall(over(subset, body, name))


def forall(binder: Binder) -> Truth:
    region = binder.region()
    cover = region.cover()
    if cover is not None and not cover[MAX_EXHAUSTIVE:]:
        guard = binder.guard
        if guard is None:
            return every(binder.body, cover)
        return every(lambda x: implies(lambda: guard(x), lambda: binder.body(x)), cover)
    now.remark(SOME)
    if (offer := binder.offer()) is not None:
        return both(NEAR, _on_samples(binder, offer, MAX_EXHAUSTIVE))
    count = SAMPLES[min(now.depth, len(SAMPLES) - 1)] * (now.effort if now.depth < 2 else 1)
    stream = chain(_solutions(binder, region), islice(region.samples(), 6 * count))
    return both(SAMPLED, _on_samples(binder, stream, count))


@contextmanager
def _in_scope(binder: Binder, x: Value, deeper: int) -> Iterator[None]:
    """Let the quantifiers inside try the same value, and share out the samples."""
    values = now.pool.setdefault(binder.space, [])
    values.append(x)
    now.depth += deeper
    try:
        yield
    finally:
        now.depth -= deeper
        values.pop()


def _on_samples(binder: Binder, stream: Iterable[Value], count: int) -> Truth:
    """Samples that fail the guard or hit a limit do not count; some sample must."""
    first_gap = len(now.gaps)
    result, tested = TRUE, 0
    for outcome in islice(_outcomes(binder, stream), count):
        result, tested = both(result, outcome), tested + 1
        if is_false(result):
            break
    if tested:
        return result
    if gaps := now.gaps[first_gap:]:
        raise worst_gap(gaps)
    raise Limit(f"no sample of {binder.site.name} met the condition on it")


def _outcomes(binder: Binder, stream: Iterable[Value]) -> Iterator[Truth]:
    for x in stream:
        now.spend(3)
        first_gap = len(now.gaps)
        admitted = binder.admits(x)
        if not now.searching and admitted < UNKNOWN:
            continue
        with _in_scope(binder, x, 1):
            outcome = either(-admitted, attempt(binder.body, x))
        if now.searching or abs(outcome) > SAMPLED or outcome == SAMPLED:
            yield outcome
        elif outcome == -SAMPLED and admitted == SAMPLED:
            yield -NEAR
        elif outcome == -SAMPLED or not isinstance(worst_gap(now.gaps[first_gap:]), Limit):
            yield UNKNOWN


def exists(binder: Binder) -> Truth:
    def holds(x: Value) -> Truth:
        admitted = binder.admits(x)
        with _in_scope(binder, x, 0):
            return admitted if is_false(admitted) else both(admitted, binder.body(x))

    region = binder.region()
    cover = region.cover()
    if (cover is None or cover[MAX_EXHAUSTIVE:]) and (offer := binder.offer()) is not None:
        return either(-NEAR, some(holds, offer))
    if cover is not None:
        return some(holds, cover)
    tries = SEARCHES * now.effort // (1 + now.depth)
    found = some(holds, chain(_solutions(binder, region), islice(region.samples(), tries)))
    if now.searching or found > SAMPLED:
        return found
    # Among many tries one may pass a sampled test by luck, so such a hit shows nothing.
    now.gaps.append(Open(f"no value was found for ∃ {binder.site.name}"))
    return -SAMPLED if found < UNKNOWN else UNKNOWN


def _solutions(binder: Binder, region: Subset) -> Iterator[Value]:
    """Roots of the binder's equation, which random samples would miss."""
    if binder.residual is None or now.searching or not binder.space.is_number:
        return
    for _ in range(2 * now.effort):
        doubts = dict(now.doubts)
        with suppress(Limit, ArithmeticError):
            root = find_root(binder.residual, region.draw())
            now.doubts = doubts
            if root is not None and (value := binder.space.admit(root.value)) is not None:
                yield value
