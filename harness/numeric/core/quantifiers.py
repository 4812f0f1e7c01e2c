"""`∀` and `∃`: exhaustive where that is possible, else on a model's candidates, else sampled."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Generic, TypeAlias, TypeVar, cast

from harness.numeric.arithmetic.grades import (
    NEAR,
    SAMPLED,
    TRUE,
    UNKNOWN,
    Truth,
    both,
    either,
    fails,
    is_batch,
    is_false,
    is_margin,
)
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.arithmetic.roots import whole_root
from harness.numeric.certainty.notes import ONLY_SAMPLED, SAMPLED_EXAMPLE
from harness.numeric.certainty.obstacles import Inconclusive, Limit, Undecided
from harness.numeric.core.evaluation import CAREFUL_EFFORT, Deferred, Evaluation, Function, Value
from harness.numeric.core.logic import Predicate, attempt, premise, some
from harness.numeric.core.space import SomeSpace
from harness.numeric.core.subsets import Subset, enclosure, universe

T = TypeVar("T")
U = TypeVar("U")

SAMPLES = (10, 4, 3, 2)
"""How many values a sampled `∀` tries, by the number of others around it."""
SEARCHES = 40
"""How many values an `∃` tries."""
COUNTED = 1000
"""How many integers a careful `∃` then tries in order."""
MAX_EXHAUSTIVE = 5000
_RETESTS = 4
_MAX_COMPLEXITY = 12  # of a number for an `∃` that is tested on samples: they must reach past it
_FAR = 10**1000


@dataclass(frozen=True)
class Site:
    """Where a variable is bound, so that a model can offer values for it."""

    name: str
    owner: str = ""
    scope: Mapping[str, tuple[int, Callable[[Evaluation, Sequence[Value]], SomeSpace]]] = field(
        default_factory=dict
    )
    """For each variable in scope: its place in `Binder.values`, and its type from those values."""


@dataclass
class Candidates:
    """The values that a model offers for a bound variable."""

    points: list[Value]
    approaches: list[list[Value]]
    """Sequences along which a supremum or an infimum is approached."""

    def __iter__(self) -> Iterator[Value]:
        return chain(self.points, *self.approaches)


CandidateSource: TypeAlias = Callable[
    [Evaluation, Site, SomeSpace, Sequence[Value]], Candidates | None
]
"""From a variable's site and type, and the values of the variables around it."""


@dataclass(slots=True)
class Binder(Generic[T]):
    """A function, with what is known about the variable that it binds."""

    space: SomeSpace
    body: Function[Value, T]
    site: Site
    guard: Predicate[Value] | None = None
    """A condition on the variable, which its samples should meet."""
    regions: Deferred[Sequence[Subset]] | None = None
    """Sets outside which the variable does not matter."""
    residual: Function[Number, Number] | None = None
    """The two sides of an equation that the variable must meet, subtracted."""
    values: tuple[Value, ...] = ()
    """Those of the variables around it."""

    def with_body(self, body: Function[Value, U]) -> "Binder[U]":
        return Binder(
            self.space, body, self.site, self.guard, self.regions, self.residual, self.values
        )

    def region(self, run: Evaluation) -> Subset:
        """A set that contains all the values that matter."""
        if self.regions is None:
            return universe(self.space)
        return enclosure(run, self.space, self.regions(run))

    def candidates(self, run: Evaluation) -> Candidates | None:
        return run.candidates(run, self.site, self.space, self.values) if run.candidates else None

    def admits(self, run: Evaluation, x: Value) -> Truth:
        return premise(run, self.guard, x) if self.guard else TRUE


def over(subset: Subset, body: Function[Value, T], name: str) -> Binder[T]:
    """Bind a variable that ranges over a set. Over an image, it is the source that is sampled."""
    source = subset.image
    if source is not None and subset.elements is None:
        return source.with_body(lambda run, x: body(run, source.body(run, x)))
    guard = subset.member if subset.elements is None else None
    return Binder(subset.space, body, Site(name), guard, lambda run: [subset])


def forall_in(run: Evaluation, subset: Subset, body: Predicate[Value], name: str = "x") -> Truth:
    return forall(run, over(subset, body, name))


def forall(run: Evaluation, binder: Binder[Truth]) -> Truth:
    """`TRUE` only if every value was tried; `FALSE` as soon as one value is sure to fail."""
    region = binder.region(run)
    cover = region.cover()
    if cover is not None and not cover[MAX_EXHAUSTIVE:]:
        return _on_all(run, binder, cover)
    run.notes.add(ONLY_SAMPLED)
    if (candidates := binder.candidates(run)) is not None:
        return both(NEAR, _on_samples(run, binder, candidates, MAX_EXHAUSTIVE))
    depth = run.quantifier_depth
    count = SAMPLES[min(depth, len(SAMPLES) - 1)] * (run.effort if depth < 2 else 1)
    stream = chain(_solutions(run, binder, region), islice(region.samples(run), 6 * count))
    return both(SAMPLED, _on_samples(run, binder, stream, count))


def _on_all(run: Evaluation, binder: Binder[Truth], values: Sequence[Value]) -> Truth:
    result: Truth = TRUE
    failures = []
    for x in values:
        run.spend()
        if is_false(admitted := binder.admits(run, x)):
            continue
        outcome = either(-admitted, attempt(run, binder.body, x))
        if fails(outcome):
            failures.append((binder.space, x))
        if is_false(result := both(result, outcome)):
            break
    run.deciders.extend(failures[-1:])
    return result


def _in_scope(run: Evaluation, binder: Binder[Truth], x: Value, deeper: int) -> Truth:
    """The body at a value. The quantifiers inside try that value too, and share the samples."""
    pooled = run.pool.setdefault(binder.space, [])
    pooled.append(x)
    run.quantifier_depth += deeper
    try:
        return attempt(run, binder.body, x)
    finally:
        run.quantifier_depth -= deeper
        pooled.pop()


def _on_samples(
    run: Evaluation, binder: Binder[Truth], stream: Iterable[Value], count: int
) -> Truth:
    """Samples that fail the guard or hit a limit do not count; some sample must."""
    start = len(run.notes.entries)
    result: Truth = TRUE
    tested, failures = 0, []
    for x in stream:
        if (outcome := _on_sample(run, binder, x)) is None:
            continue
        if fails(outcome):
            failures.append((binder.space, x))
        result, tested = both(result, outcome), tested + 1
        if is_false(result) or tested == count:
            break
    run.deciders.extend(failures[-1:])
    if tested:
        return result
    if any(isinstance(note, Undecided) for note in run.notes.entries[start:]):
        raise run.notes.obstacle_since(start)
    raise Limit(f"no sample of {binder.site.name} met the condition on it")


def _on_sample(run: Evaluation, binder: Binder[Truth], x: Value) -> Truth | None:
    """Whether the guard implies the body at one value; `None` if the value does not count."""
    run.spend(3)
    start = len(run.notes.entries)
    admitted = binder.admits(run, x)
    if not is_margin(admitted) and admitted < UNKNOWN:
        return None
    outcome = either(-admitted, _in_scope(run, binder, x, 1))
    if is_margin(outcome) or outcome not in (UNKNOWN, -SAMPLED):
        return outcome
    if outcome == -SAMPLED:
        return -NEAR if not is_batch(admitted) and admitted == SAMPLED else UNKNOWN
    return None if isinstance(run.notes.obstacle_since(start), Limit) else UNKNOWN


def exists(run: Evaluation, binder: Binder[Truth]) -> Truth:
    """`FALSE` only if every value was tried; `TRUE` as soon as one value is sure to do."""

    def holds(run: Evaluation, x: Value) -> Truth:
        admitted = binder.admits(run, x)
        outcome = admitted if is_false(admitted) else both(admitted, _in_scope(run, binder, x, 0))
        if fails(-outcome):
            run.deciders.append((binder.space, x))
        return outcome

    region = binder.region(run)
    cover = region.cover()
    if (cover is None or cover[MAX_EXHAUSTIVE:]) and (
        offered := binder.candidates(run)
    ) is not None:
        return either(-NEAR, some(run, holds, offered))
    if cover is not None:
        return some(run, holds, cover)
    tries = SEARCHES * run.effort // (1 + run.quantifier_depth)
    stream = chain(_solutions(run, binder, region), islice(region.samples(run), tries))
    if run.is_careful and run.quantifier_depth == 0 and run.candidates is None:
        stream = chain(stream, islice(binder.space.in_order(region.low), COUNTED))
    found = _search(run, binder, holds, stream)
    if is_margin(found) or found > UNKNOWN:
        return found
    run.notes.add(Inconclusive(f"no value was found for ∃ {binder.site.name}"))
    return -SAMPLED if found < UNKNOWN else UNKNOWN


def _search(
    run: Evaluation, binder: Binder[Truth], holds: Predicate[Value], stream: Iterable[Value]
) -> Truth:
    """Among many tries one may pass a sampled test by luck, so it must pass a harder one too."""
    retests = _RETESTS if run.arithmetic.resolution.reaches_extremes else 0

    def surely_holds(run: Evaluation, x: Value) -> Truth:
        nonlocal retests
        outcome = holds(run, x)
        if is_margin(outcome) or outcome != SAMPLED:
            return outcome
        if not retests:
            raise _Unsettled
        if binder.space.is_number and binder.space.complexity(run, x) > _MAX_COMPLEXITY:
            return UNKNOWN
        retests -= 1
        if (outcome := _retested(run, binder.space, holds, x)) > UNKNOWN:
            run.notes.add(SAMPLED_EXAMPLE)
        return both(SAMPLED, outcome)

    try:
        return some(run, surely_holds, stream)
    except _Unsettled:
        return UNKNOWN


class _Unsettled(Exception):
    """Too many values passed a sampled test, and failed the harder one."""


def _retested(run: Evaluation, space: SomeSpace, holds: Predicate[Value], x: Value) -> Truth:
    """With more samples, and on the line with some that lie far beyond any bound that is tried."""
    pooled, effort = run.pool.setdefault(space, []), run.effort
    size = len(pooled)
    if space.is_number and not space.is_plain:
        pooled += [_FAR, run.arithmetic.ratio(1, _FAR)]
    run.effort = CAREFUL_EFFORT
    try:
        return holds(run, x)
    finally:
        run.effort = effort
        del pooled[size:]


def _solutions(run: Evaluation, binder: Binder[Truth], region: Subset) -> Iterator[Value]:
    """Roots of the binder's equation, which random samples would miss.

    They are only guesses: the caller evaluates the equation again at each.
    """
    if binder.residual is None or not binder.space.is_number:
        return
    for _ in range(run.arithmetic.resolution.root_searches * run.effort):
        try:
            root = run.fork().within_limits(_root, binder, cast(Number, region.draw(run)))
        except Limit:
            continue
        if root is not None and (value := binder.space.exactly(run, root)) is not None:
            yield value


def _root(run: Evaluation, binder: Binder[Truth], start: Number) -> Number | None:
    residual, space = binder.residual, binder.space

    def at(x: Number) -> Number:
        run.spend(4)
        if residual is None or (space.is_plain and space.exactly(run, x) is None):
            raise Limit("an equation whose solution lies outside the type")
        return residual(run, x)

    if space.is_plain:
        return whole_root(at, cast(int, start))
    root = run.arithmetic.find_root(at, start)
    return None if root is None else root.value
