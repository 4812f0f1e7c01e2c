"""`List α` and `Array α`, whose values are tuples.

The library's functions on them are evaluated from their definitions. Only a few have meanings:
those that would be slow so, and those whose definitions are searches.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias, TypeVar, cast

from harness.numeric.arithmetic.grades import FALSE, Truth, truth
from harness.numeric.arithmetic.numbers import Number, keep_small
from harness.numeric.certainty.obstacles import Limit, UnmetCondition
from harness.numeric.core.evaluation import Deferred, Evaluation, Function, Value
from harness.numeric.core.foreign import listed, misfit
from harness.numeric.core.logic import decide, every, some
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space, all_written, shorter
from harness.numeric.core.subsets import Subset, finite
from harness.numeric.terms.printing import bracketed

T = TypeVar("T")
Items: TypeAlias = tuple[Value, ...]
MAX_LENGTH = 20_000
_LENGTHS = (0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 12)
_MAX_SHOWN = 30


def require_length(run: Evaluation, length: int) -> None:
    """Pay for making a list or a string of this length."""
    if length > MAX_LENGTH:
        raise Limit(f"the limit of {MAX_LENGTH} on the length of a list")
    run.spend(length // 200)


class Lists(Space[Items]):
    def __init__(self, base: SomeSpace, kind: str) -> None:
        self.base, self.opening = base, "#[" if kind == "Array" else "["
        self.name = f"{kind} {bracketed(base.name)}"
        self.source = base.source and f"{kind} {bracketed(base.source)}"
        self.is_plain = base.is_plain
        self.is_infinite = base.is_infinite or bool(base.elements)
        if base.elements is not None and not base.elements:
            self.elements = [()]

    def eq(self, run: Evaluation, a: Items, b: Items) -> Truth:
        if self.is_plain:
            return truth(a == b)
        if len(a) != len(b):
            return FALSE
        return every(run, lambda run, pair: self.base.eq(run, *pair), zip(a, b, strict=True))

    def lt(self, run: Evaluation, a: Items, b: Items) -> Truth:
        """The order of a dictionary."""
        if not self.base.is_linear:
            self.refuse("an order")
        for x, y in zip(a, b, strict=False):
            if not decide(run, self.base.eq(run, x, y)):
                return self.base.lt(run, x, y)
        return truth(len(a) < len(b))

    def le(self, run: Evaluation, a: Items, b: Items) -> Truth:
        return -self.lt(run, b, a)

    def key(self, run: Evaluation, value: Items) -> Hashable:
        return tuple(self.base.key(run, x) for x in value)

    def default(self, run: Evaluation) -> Items:
        return ()

    empty = default

    def members(self, run: Evaluation, collection: Items) -> Subset:
        return finite(run, self.base, collection)

    def contains(self, run: Evaluation, collection: Items, x: Value) -> Truth:
        if self.is_plain:
            return truth(x in collection)
        return some(run, lambda run, y: self.base.eq(run, x, y), collection)

    def first_values(self, run: Evaluation, low: Items | None) -> list[Items]:
        return [()]

    def draw(self, run: Evaluation) -> Items:
        """Often with repeats, and sometimes in order. Lists inside others are shorter."""
        if self.elements is not None:
            return ()
        length = run.rng.choice(_LENGTHS) >> run.nesting
        run.spend(length)
        run.nesting += 1
        try:
            items = [self.base.draw(run) for _ in range(length)]
        finally:
            run.nesting -= 1
        if run.rng.random() < 0.3:
            items = [run.rng.choice(items[: 1 + length // 2]) for _ in items]
        if self.is_plain and self.base.is_linear and run.rng.random() < 0.3:
            items = sorted(set(items) if run.rng.random() < 0.4 else items)
        # A variable that is drawn later is then often a member.
        run.pool.setdefault(self.base, []).extend(items[:4])
        return tuple(items)

    def coordinate(self, run: Evaluation, value: Items) -> Number:
        weighted = (self.base.coordinate(run, x) * (i + 1) for i, x in enumerate(value))
        return sum(weighted, cast(Number, len(value)))

    def parts(self, run: Evaluation, value: Items) -> Iterable[tuple[Hashable, SomeSpace]]:
        return [(i, self.base) for i in range(len(value))]

    def part(self, value: Items, key: Hashable) -> Value:
        return value[cast(int, key)]

    def with_part(self, value: Items, key: Hashable, new: Value) -> Items:
        return tuple(new if place == key else old for place, old in enumerate(value))

    def complexity(self, run: Evaluation, value: Items) -> float:
        return sum(2 + self.base.complexity(run, x) for x in value)

    def simpler(self, run: Evaluation, value: Items) -> Iterator[Items]:
        return map(tuple, shorter(value))

    def cut_to_fit(self, run: Evaluation, value: Items) -> Items:
        return tuple(self.base.cut_to_fit(run, x) for x in value)

    def converted(self, run: Evaluation, value: Items) -> Items:
        return tuple(self.base.converted(run, x) for x in value)

    def show(self, run: Evaluation, value: Items) -> str:
        shown = [self.base.show(run, x) for x in value[:_MAX_SHOWN]]
        rest = [f"… {len(value) - _MAX_SHOWN} more"] if value[_MAX_SHOWN:] else []
        return f"{self.opening}{', '.join(shown + rest)}]"

    def write(self, run: Evaluation, value: Items) -> str | None:
        written = all_written(self.base.write(run, x) for x in value)
        return None if written is None else f"{self.opening}{', '.join(written)}]"

    def identity(self, run: Evaluation, value: Items) -> Hashable:
        return tuple(self.base.identity(run, x) for x in value)

    def from_model(self, run: Evaluation, given: object, name: str) -> Items:
        if (items := listed(given)) is None:
            raise misfit(self.name, given, name)
        return tuple(self.base.from_model(run, x, name) for x in items)

    def to_model(self, run: Evaluation, value: Items) -> object:
        return [self.base.to_model(run, x) for x in value]


lists = lru_cache(maxsize=4096)(Lists)

MEANINGS = Meanings()
MEANINGS.update(
    {"List": lambda base: lists(base, "List"), "Array": lambda base: lists(base, "Array")},
    is_type=True,
)
MEANINGS.update({"List.nil": lambda _base: (), "Array.mk Array.toList": lambda _base, items: items})


@MEANINGS.of("List.cons")
def prepend(run: Evaluation, _base: None, head: Value, tail: Items) -> Items:
    require_length(run, len(tail) + 1)
    return (head, *tail)


@MEANINGS.of("List.casesOn", deferred=(3,))
def cases_of_list(
    run: Evaluation,
    _base: None,
    _motive: None,
    items: Items,
    nil: Deferred[T],
    cons: Function[Value, Function[Items, T]],
) -> T:
    require_length(run, len(items))
    return cons(run, items[0])(run, items[1:]) if items else nil(run)


@MEANINGS.of("List.length")
def length(_base: None, items: Items) -> int:
    return len(items)


@MEANINGS.of("List.get")
def item_at(_base: None, items: Items, place: int) -> Value:
    if place >= len(items):
        raise UnmetCondition("List.get")
    return items[place]


@MEANINGS.of("List.set")
def with_item(run: Evaluation, _base: None, items: Items, place: int, new: Value) -> Items:
    require_length(run, len(items))
    return (*items[:place], new, *items[place + 1 :]) if place < len(items) else items


@MEANINGS.of("List.append Array.append")
def append(run: Evaluation, _base: None, front: Items, back: Items) -> Items:
    require_length(run, len(front) + len(back))
    return front + back


@MEANINGS.of("List.concat")
def push(run: Evaluation, _base: None, items: Items, last: Value) -> Items:
    return append(run, None, items, (last,))


@MEANINGS.of("List.range")
def numbers_below(run: Evaluation, end: int) -> Items:
    require_length(run, end)
    return tuple(range(end))


@MEANINGS.of("List.map")
def mapped(
    run: Evaluation, _base: None, _result: None, f: Function[Value, Value], items: Items
) -> Items:
    run.spend(len(items))
    return tuple([f(run, x) for x in items])


@MEANINGS.of("List.foldl")
def fold_left(
    run: Evaluation,
    _result: None,
    _base: None,
    f: Function[T, Function[Value, T]],
    start: T,
    items: Items,
) -> T:
    run.spend(len(items))
    for x in items:
        start = keep_small(f(run, start)(run, x))
    return start


@MEANINGS.of("List.foldr")
def fold_right(
    run: Evaluation,
    _base: None,
    _result: None,
    f: Function[Value, Function[T, T]],
    start: T,
    items: Items,
) -> T:
    run.spend(len(items))
    for x in reversed(items):
        start = keep_small(f(run, x)(run, start))
    return start


def unmatched(run: Evaluation, base: SomeSpace, items: Items, removed: Items) -> list[Value]:
    """The items that are left once each of the others has taken away an equal one, if it can."""
    left = list(items)
    for x in removed:
        run.spend(1 + len(left) // 10)
        place = next((i for i, y in enumerate(left) if decide(run, base.eq(run, x, y))), None)
        if place is not None:
            del left[place]
    return left


@MEANINGS.of("List.Perm")
def is_permutation(run: Evaluation, base: SomeSpace, a: Items, b: Items) -> Truth:
    return truth(len(a) == len(b) and not unmatched(run, base, a, b))


@MEANINGS.of("List.IsPrefix")
def is_prefix(run: Evaluation, base: SomeSpace, part: Items, whole: Items) -> Truth:
    return lists(base, "List").eq(run, part, whole[: len(part)])


@MEANINGS.of("List.IsSuffix")
def is_suffix(run: Evaluation, base: SomeSpace, part: Items, whole: Items) -> Truth:
    return is_prefix(run, base, part[::-1], whole[::-1])


@MEANINGS.of("List.IsInfix")
def is_infix(run: Evaluation, base: SomeSpace, part: Items, whole: Items) -> Truth:
    return some(
        run, lambda run, start: is_prefix(run, base, part, whole[start:]), range(len(whole) + 1)
    )
