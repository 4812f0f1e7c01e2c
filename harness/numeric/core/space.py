"""What every Lean type can be asked to do. Each file of `spaces` answers for one kind of type."""

from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeAlias, TypeVar, cast

from harness.numeric.arithmetic.grades import Truth, both, truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import EmptyType, Unsupported, WrongType
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.foreign import misfit
from harness.numeric.core.logic import decide, every

if TYPE_CHECKING:
    from harness.numeric.core.subsets import Subset

V = TypeVar("V")
SomeSpace: TypeAlias = "Space[Any]"
"""A type that compiled code worked out, so that only the term knows the class of its values."""

MAX_ELEMENTS = 4096
"""A type that is built from others is listed only if it has at most so many values."""


class DoesNotFit(Exception):
    """A value cannot be cut down to a smaller type."""


class Space(Generic[V]):
    """A Lean type, with the instances that the library gives it. `V` is the class of its values.

    An operation that a subclass does not override raises `WrongType`, and never guesses.
    """

    name = "?"
    """For a reader."""
    source: str | None = None
    """The type as a Lean term, if it can be written."""
    classes: Set[str] = frozenset()
    """The classes that it is known to have, so that it can stand for a type variable."""
    is_number = False
    is_linear = False
    """Linearly ordered."""
    is_plain = False
    """Discrete, and equal values are equal, hashable Python objects."""
    is_infinite = False
    """Known to have infinitely many values."""
    elements: Sequence[V] | None = None
    """All the values, each once, if they are few enough to list."""
    least: V | None = None
    greatest: V | None = None

    def refuse(self, operation: str) -> NoReturn:
        raise WrongType(f"{operation} on {self.name}")

    def listed(self) -> Sequence[V]:
        """All the values, for an operation that needs them."""
        if self.elements is None:
            raise WrongType(f"a sum or product over all of {self.name}")
        return self.elements

    # Equality and order

    def eq(self, run: Evaluation, a: V, b: V) -> Truth:
        return truth(a == b) if self.is_plain else self.refuse("equality")

    def le(self, run: Evaluation, a: V, b: V) -> Truth:
        self.refuse("`≤`")

    def lt(self, run: Evaluation, a: V, b: V) -> Truth:
        return both(self.le(run, a, b), -self.le(run, b, a))

    def sup(self, run: Evaluation, a: V, b: V) -> V:
        self.refuse("`max` or `∪`")

    def inf(self, run: Evaluation, a: V, b: V) -> V:
        self.refuse("`min` or `∩`")

    def compl(self, run: Evaluation, a: V) -> V:
        self.refuse("a complement")

    def sdiff(self, run: Evaluation, a: V, b: V) -> V:
        self.refuse("`\\`")

    def extreme(self, run: Evaluation, upper: bool) -> V:
        """`⊤` or `⊥`."""
        end = self.greatest if upper else self.least
        return self.refuse("⊤ or ⊥") if end is None else end

    def junk_bound(self, run: Evaluation, upper: bool, is_empty: bool) -> V:
        """The supremum or infimum of a set that is empty, or else unbounded."""
        self.refuse("the bound of an empty or unbounded set")

    def between(self, low: V | None, high: V | None) -> Sequence[V] | None:
        """All the values from `low` to `high`, if they are finitely many. `None` is no bound."""
        return None

    def key(self, run: Evaluation, value: V) -> Hashable:
        """A hashable stand-in that is the same exactly for equal values."""
        return value if self.is_plain else self.refuse("a random function")

    def distinct(self, run: Evaluation, values: Iterable[V]) -> list[V]:
        """The values without repeats, in order."""
        if self.is_plain:
            return list(dict.fromkeys(values))
        kept: list[V] = []
        for value in values:
            run.spend(len(kept))
            if not any(decide(run, self.eq(run, value, other)) for other in kept):
                kept.append(value)
        return kept

    # Algebra and distance

    def literal(self, run: Evaluation, n: int) -> V:
        """A numeral, or the cast of an integer."""
        self.refuse("a numeral")

    def add(self, run: Evaluation, a: V, b: V) -> V:
        self.refuse("`+`")

    def sub(self, run: Evaluation, a: V, b: V) -> V:
        self.refuse("`-`")

    def neg(self, run: Evaluation, a: V) -> V:
        self.refuse("negation")

    def mul(self, run: Evaluation, a: V, b: V) -> V:
        self.refuse("`*`")

    def div(self, run: Evaluation, a: V, b: V) -> V:
        self.refuse("`/`")

    def mod(self, run: Evaluation, a: V, b: V) -> V:
        self.refuse("`%`")

    def inv(self, run: Evaluation, a: V) -> V:
        self.refuse("`⁻¹`")

    def abs(self, run: Evaluation, a: V) -> V:
        self.refuse("an absolute value")

    def star(self, run: Evaluation, a: V) -> V:
        self.refuse("`star`")

    def smul(self, run: Evaluation, factor: Number, a: V) -> V:
        self.refuse("`•`")

    def npow(self, run: Evaluation, a: V, n: int) -> V:
        self.refuse("a power")

    def power_by_squaring(self, run: Evaluation, a: V, n: int) -> V:
        """`a ^ n` from `mul`, for a type that has no quicker way."""
        run.spend(n.bit_length())
        result = self.literal(run, 1)
        for bit in f"{n:b}":
            result = self.mul(run, result, result)
            result = self.mul(run, result, a) if bit == "1" else result
        return result

    def zpow(self, run: Evaluation, a: V, n: int) -> V:
        self.refuse("an integer power")

    def rpow(self, run: Evaluation, a: V, y: Number) -> V:
        self.refuse("a real power")

    def total(self, run: Evaluation, terms: Iterable[V]) -> V:
        """The sum of finitely many values."""
        result = self.literal(run, 0)
        for term in terms:
            result = self.add(run, result, term)
        return result

    def norm(self, run: Evaluation, a: V) -> Number:
        self.refuse("a norm")

    def dist(self, run: Evaluation, a: V, b: V) -> Number:
        self.refuse("a distance")

    def inner(self, run: Evaluation, a: V, b: V) -> Number:
        self.refuse("an inner product")

    def with_exponent(self, p: Number) -> SomeSpace:
        """`WithLp p` of this type."""
        self.refuse("`WithLp`")

    def shifted(self, run: Evaluation, value: V, steps: Iterator[Number]) -> V:
        """A nearby value: each real number inside has moved by the next of the steps."""
        return value if self.is_plain else self.refuse("the topology")

    def default(self, run: Evaluation) -> V:
        """The value of `Inhabited.default`."""
        self.refuse("`default`")

    # Collections

    def empty(self, run: Evaluation) -> V:
        """`∅`."""
        self.refuse("`∅`")

    def members(self, run: Evaluation, collection: V) -> "Subset":
        """The set of the `x` with `x ∈ collection`."""
        self.refuse("`∈`")

    def is_subset(self, run: Evaluation, a: V, b: V) -> Truth:
        return every(
            run, lambda run, x: self.contains(run, b, x), self.members(run, a).members(run)
        )

    def contains(self, run: Evaluation, collection: V, x: Value) -> Truth:
        return self.members(run, collection)(run, x)

    # Drawing

    def draw(self, run: Evaluation) -> V:
        """A random value."""
        if self.elements is None:
            raise WrongType(f"sampling a value of type {self.name}")
        if not self.elements:
            raise EmptyType(f"{self.name} being empty")
        return run.rng.choice(self.elements)

    def draw_between(self, run: Evaluation, low: V | None, high: V | None) -> V:
        """A random value, most often between the bounds. At least one of them is given."""
        return self.draw(run)

    def pooled(self, run: Evaluation) -> Sequence[V]:
        """The values of this type that are in scope, or written in the statement."""
        return cast("Sequence[V]", run.pool.get(self, ()))

    def first_values(self, run: Evaluation, low: V | None) -> list[V]:
        """The values that every sampled quantifier should try."""
        return []

    def in_order(self, low: V | None) -> Iterator[V]:
        """The values one after another from a bound, if they can be counted off."""
        return iter(())

    def just_off(self, run: Evaluation, marks: list[V]) -> list[V]:
        """What a careful evaluation tries first: values very near the marks and those in scope."""
        return []

    def coordinate(self, run: Evaluation, value: V) -> Number:
        """A real number from which sampled functions on this type are built."""
        self.refuse("a random function")

    def exactly(self, run: Evaluation, x: Number) -> V | None:
        """In a type of numbers: the number as a value of this type, if it is one."""
        self.refuse("solving an equation")

    def coerce(self, run: Evaluation, x: Number) -> V:
        """In a type of numbers: some value of this type that follows the number."""
        self.refuse("solving an equation")

    # Changing and shrinking

    def parts(self, run: Evaluation, value: V) -> Iterable[tuple[Hashable, SomeSpace]]:
        """The key and type of each part of a value that can be replaced on its own."""
        return ()

    def part(self, value: V, key: Hashable) -> Value:
        raise NotImplementedError

    def with_part(self, value: V, key: Hashable, new: Value) -> V:
        raise NotImplementedError

    def complexity(self, run: Evaluation, value: V) -> float:
        """What shrinking makes smaller."""
        if self.is_plain and self.elements is not None and not self.parts(run, value):
            return self.elements.index(value) / len(self.elements)
        return sum(
            space.complexity(run, self.part(value, k)) for k, space in self.parts(run, value)
        )

    def simpler(self, run: Evaluation, value: V) -> Iterable[V]:
        """Simpler values to try in place of this one, the boldest first. Its parts come apart."""
        if self.is_plain and self.elements is not None and not self.parts(run, value):
            return self.elements[: min(self.elements.index(value), 8)]
        return ()

    def simplifications(self, run: Evaluation, value: V) -> Iterator[V]:
        """The `simpler` values, and then those that are simpler in one part."""
        yield from self.simpler(run, value)
        for key, space in self.parts(run, value):
            for new in space.simplifications(run, self.part(value, key)):
                yield self.with_part(value, key, new)

    def cut_to_fit(self, run: Evaluation, value: V) -> V:
        """A value of a larger type of the same shape, cut down to this one; or `DoesNotFit`."""
        if self.is_plain and self.elements is not None:
            if value in self.elements:
                return value
        elif self.is_number:
            return value
        raise DoesNotFit

    def converted(self, run: Evaluation, value: V) -> V:
        """A value that another arithmetic made, with its numbers in the form of this one."""
        if not self.is_plain:
            raise Unsupported(f"a value of {self.name} in another arithmetic")
        return value

    # Printing

    def show(self, run: Evaluation, value: V) -> str:
        """The value for a reader."""
        return str(value)

    def write(self, run: Evaluation, value: V) -> str | None:
        """The value as a Lean term, to be elaborated against this type; `None` if there is none."""
        return None

    def identity(self, run: Evaluation, value: V) -> Hashable:
        """What tells two witnesses apart. Unlike `key`, it may take unequal values for the same."""
        return value if self.is_plain else self.show(run, value)

    # Models

    def from_model(self, run: Evaluation, given: object, name: str) -> V:
        """What a model or `--at` gives for the variable `name`, as a value; or `Misfit`."""
        if self.is_plain and isinstance(given, Hashable):
            for value in self.elements or ():
                if value == given:
                    return value
        raise misfit(self.name, given, name)

    def to_model(self, run: Evaluation, value: V) -> object:
        """The value as a model's functions receive it."""
        return value


def all_written(sources: Iterable[str | None]) -> list[str] | None:
    """The Lean terms of some parts, if every part has one."""
    found = list(sources)
    written = [source for source in found if source is not None]
    return written if len(written) == len(found) else None


def shorter(items: Sequence[V]) -> Iterator[list[V]]:
    """The list without some items, for shrinking: without all, without half, then without one."""
    size = len(items)
    while size:
        for start in range(0, len(items), size):
            yield [*items[:start], *items[start + size :]]
        size //= 2


def require(space: SomeSpace, *allowed: SomeSpace) -> None:
    """Refuse a type at which a constant means something else than its meaning computes."""
    if not any(space is other for other in allowed):
        space.refuse("this operation")
