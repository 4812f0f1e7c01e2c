"""`Multiset α`. A value is a tuple of the members, in any order."""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache, partial, reduce

from harness.numeric.arithmetic.grades import FALSE, Truth, both, truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import Predicate, decide
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace
from harness.numeric.core.subsets import Subset, finite
from harness.numeric.spaces.lists import Items, Lists, append, mapped, require_length, unmatched


class Multisets(Lists):
    def __init__(self, base: SomeSpace) -> None:
        super().__init__(base, "Multiset")
        self.is_plain, self.least = False, ()

    def le(self, run: Evaluation, a: Items, b: Items) -> Truth:
        return truth(len(unmatched(run, self.base, b, a)) == len(b) - len(a))

    def lt(self, run: Evaluation, a: Items, b: Items) -> Truth:
        return both(truth(len(a) < len(b)), self.le(run, a, b))

    def eq(self, run: Evaluation, a: Items, b: Items) -> Truth:
        return self.le(run, a, b) if len(a) == len(b) else FALSE

    def key(self, run: Evaluation, value: Items) -> Hashable:
        return frozenset(Counter(self.base.key(run, x) for x in value).items())

    def literal(self, run: Evaluation, n: int) -> Items:
        return () if n == 0 else self.refuse("a numeral")

    def add(self, run: Evaluation, a: Items, b: Items) -> Items:
        return append(run, None, a, b)

    def sub(self, run: Evaluation, a: Items, b: Items) -> Items:
        return tuple(unmatched(run, self.base, a, b))

    def coordinate(self, run: Evaluation, value: Items) -> Number:
        return sum(1 + self.base.coordinate(run, x) for x in value)

    def show(self, run: Evaluation, value: Items) -> str:
        return "{" + super().show(run, value)[1:-1] + "}"

    def write(self, run: Evaluation, value: Items) -> str | None:
        written = super().write(run, value)
        return written and f"Multiset.ofList {written}"


multisets = lru_cache(maxsize=4096)(Multisets)
MEANINGS = Meanings()
MEANINGS.update({"Multiset": lambda base: multisets(base)}, is_type=True)
MEANINGS.update(
    {
        "Multiset.ofList": lambda _base, items: items,
        "Multiset.cons": lambda run, _base, x, items: append(run, None, (x,), items),
        "Multiset.card": lambda _base, items: len(items),
        "Multiset.map": mapped,
        "Multiset.sum": lambda run, space, items: space.total(run, items),
        "Multiset.toFinset": finite,
    }
)


@MEANINGS.of("Finset.val")
def members_of(run: Evaluation, _base: None, subset: Subset) -> Items:
    return tuple(subset.members(run))


@MEANINGS.of("Multiset.prod")
def product_of(run: Evaluation, space: SomeSpace, items: Items) -> Value:
    run.spend(len(items))
    return reduce(partial(space.mul, run), items, space.literal(run, 1))


@MEANINGS.of("Multiset.replicate")
def repeated(run: Evaluation, _base: None, times: int, x: Value) -> Items:
    require_length(run, times)
    return (x,) * times


@MEANINGS.of("Multiset.filter")
def filtered(run: Evaluation, _base: None, keep: Predicate[Value], items: Items) -> Items:
    run.spend(len(items))
    return tuple(x for x in items if decide(run, keep(run, x)))


@MEANINGS.of("Multiset.count")
def occurrences(run: Evaluation, base: SomeSpace, x: Value, items: Items) -> int:
    return len(filtered(run, None, lambda run, y: base.eq(run, x, y), items))
