"""What every type can do, and the types with no structure to speak of."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any

from harness.numeric.core.reals import Number
from harness.numeric.core.trial import Limit, Value, WrongType, now
from harness.numeric.core.truth import FALSE, TRUE, Truth, decide, iff, truth

Path = tuple[Hashable, ...]
"""The indices that lead to a number inside a value."""


class Space:
    """A Lean type with the instances that Mathlib gives it.

    Operations are methods, named `add`, `le`, `norm` and so on. One that a type lacks is
    `Unsupported`.
    """

    name = "?"
    is_number = False
    is_linear = False
    """Linearly ordered."""
    is_plain = False
    """Discrete, and equal values are equal, hashable Python objects."""

    def __getattr__(self, operation: str) -> Any:
        if operation.startswith("_"):
            raise AttributeError(operation)
        raise WrongType(f"the operation `{operation}` on {self.name}")

    @cached_property
    def elements(self) -> Sequence[Value] | None:
        """All the values, if they are few enough to list."""
        return None

    def listed(self) -> Sequence[Value]:
        if self.elements is None:
            raise WrongType(f"a sum or product over all of {self.name}")
        return self.elements

    def between(self, low: Value, high: Value) -> Sequence[Value] | None:
        return None

    def first_values(self, low: Value) -> list[Value]:
        """The values that every sampled quantifier should try."""
        return []

    def beside(self, marks: list[Value]) -> list[Value]:
        """What a careful trial tries first: values just off the marks and the numbers in scope."""
        return []

    def draw(self) -> Value:
        if self.elements is None:
            raise WrongType(f"sampling a value of type {self.name}")
        if not self.elements:
            raise EmptyType(f"{self.name} being empty")
        return now.rng.choice(self.elements)

    def draw_between(self, low: Value, high: Value) -> Value:
        return self.draw()

    def eq(self, a: Value, b: Value) -> Truth:
        if not self.is_plain:
            raise WrongType(f"equality on {self.name}")
        return truth(a == b)

    def key(self, value: Value) -> Hashable:
        """A hashable stand-in, the same for equal values."""
        if not self.is_plain:
            raise WrongType(f"a random function on {self.name}")
        key: Hashable = value
        return key

    def distinct(self, values: Sequence[Value]) -> list[Value]:
        if self.is_plain:
            return list(dict.fromkeys(values))
        kept: list[Value] = []
        for value in values:
            now.spend(len(kept))
            if not any(decide(self.eq(value, other)) for other in kept):
                kept.append(value)
        return kept

    def slots(self, value: Value) -> Iterator[tuple[Path, "Space"]]:
        """The numbers inside a value that may be changed freely."""
        return iter(())

    def refit(self, value: Value) -> Value:
        """A value of a larger type of the same shape, cut down to this one; or `LookupError`."""
        if self.elements is not None and self.is_plain and value not in self.elements:
            raise LookupError(value)
        return value

    def feature(self, value: Value) -> Number:
        """A real number from which sampled functions on this type are built."""
        raise WrongType(f"a random function on {self.name}")

    def show(self, value: Value) -> str:
        return str(value)


class EmptyType(Limit):
    """A value was needed from a type that has none."""


class Listed(Space):
    """A type given by its values."""

    is_plain = True

    def __init__(self, name: str, values: Sequence[Value]) -> None:
        self.name = name
        self.elements = values

    def feature(self, value: Value) -> Number:
        return self.listed().index(value)

    def show(self, value: Value) -> str:
        return str(value).lower()


class Propositions(Listed):
    is_plain = False

    def eq(self, a: Value, b: Value) -> Truth:
        return iff(a, b)

    def show(self, value: Value) -> str:
        return str(value > 0)


BOOL = Listed("Bool", (False, True))
UNIT = Listed("Unit", ((),))
PROP = Propositions("Prop", (FALSE, TRUE))
_PROOFS = {True: Listed("a proof", (None,)), False: Listed("a proof", ())}


def as_space(value: Value) -> Space:
    """A proposition is also a type: that of its proofs."""
    return value if isinstance(value, Space) else _PROOFS[decide(value)]
