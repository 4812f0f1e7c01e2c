"""What a mission's `model.py` imports. docs/models.md explains how the parts fit.

A model computes instances in its own way. The Lean hypotheses and conclusions are then evaluated
on them; a model never restates a theorem.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from numpy.random import Generator

T = TypeVar("T")
MAX_SEQUENCE = 100_000


@dataclass(frozen=True)
class Finite:
    """A type with `size` elements, which the model sees as 0, 1, …"""

    size: int


@dataclass(frozen=True)
class Reals:
    """The type ℝ."""


@dataclass(frozen=True)
class Euclidean:
    """The type `EuclideanSpace ℝ (Fin dimension)`."""

    dimension: int


@dataclass(frozen=True)
class Vectors:
    """The type `Fin dimension → ℝ`, whose norm is the maximum."""

    dimension: int


@dataclass(frozen=True)
class Pairs:
    """The product of two types."""

    first: Any
    second: Any


@dataclass(frozen=True)
class Atoms:
    """A measure with finite support."""

    points: Sequence[Any]
    masses: Sequence[float]


@dataclass(frozen=True)
class Region:
    """An infinite set: a test of membership, and some members for quantifiers to try."""

    contains: Callable[[Any], bool]
    points: Sequence[Any] = ()


@dataclass(frozen=True)
class Among:
    """Several values for one variable. Each draw from the instance takes the next."""

    options: Sequence[Any]

    def __post_init__(self) -> None:
        if not len(self.options):
            raise ValueError("Among needs at least one option")


@dataclass(frozen=True)
class Approach:
    """Three or more candidates that close in, geometrically, on an unattained or infinite bound."""

    points: Sequence[Any]


class Lazy(Generic[T]):
    """A sequence on ℕ whose terms an iterator computes, as far as they are asked for."""

    def __init__(self, terms: Iterable[T]) -> None:
        self._terms: Iterator[T] = iter(terms)
        self._known: list[T] = []

    def __call__(self, index: int) -> T:
        if index >= MAX_SEQUENCE:
            raise OverflowError(f"a lazy sequence has at most {MAX_SEQUENCE} terms")
        while len(self._known) <= index:
            try:
                self._known.append(next(self._terms))
            except StopIteration:
                raise IndexError(f"a lazy sequence ended before its term {index}") from None
        return self._known[index]


@dataclass(frozen=True)
class Expectation:
    """What a Lean definition must give. Make one with `accepts`, `rejects` or `equals`."""

    definition: str
    expected: Any
    what: str
    changes: Mapping[str, Any]


def accepts(definition: str, /, **changes: Any) -> Expectation:
    """The predicate must hold at the instance's values, with these changed or added.

    For a definition of a set, `member=` is the element to test.
    """
    return Expectation(definition, True, "the model's values", changes)


def rejects(definition: str, what: str, /, **changes: Any) -> Expectation:
    """A near miss: the predicate must fail once these values are changed. `what` describes it."""
    return Expectation(definition, False, what, changes)


def equals(definition: str, value: Any, /, **changes: Any) -> Expectation:
    """The definition must give this number, or this array or function of its other parameters."""
    return Expectation(definition, value, "the model's value", changes)


@dataclass(frozen=True)
class Instance:
    values: Mapping[str, Any]
    """By the names of the theorems' variables. The others are sampled."""
    candidates: Mapping[str, Any] = field(default_factory=dict)
    """By the names of variables bound inside: a list, or a function from those in scope to one."""
    expect: Sequence[Expectation] = ()
    label: str = ""
    draws: int = 1
    """How many points to make from it, where some variable is sampled. `Among` can raise this."""

    def __post_init__(self) -> None:
        if not (isinstance(self.values, Mapping) and isinstance(self.candidates, Mapping)):
            raise TypeError("an Instance's values and candidates are dictionaries")
        if not all(isinstance(expectation, Expectation) for expectation in self.expect):
            raise TypeError("each entry of `expect` comes from accepts, rejects or equals")


@dataclass(frozen=True)
class Family:
    generate: Callable[[Generator], Iterable[Instance]]
    targets: tuple[str, ...]


@dataclass(frozen=True)
class Plot:
    generate: Callable[[Generator], Instance]
    title: str
    declaration: str
    variable: str


def instances(*targets: str) -> Callable[[Callable[[Generator], Iterable[Instance]]], Family]:
    """Marks a generator of instances for these items or declarations."""
    return lambda generate: Family(generate, targets)


def plot(
    title: str, declaration: str, variable: str
) -> Callable[[Callable[[Generator], Instance]], Plot]:
    """Marks a function that gives one instance, with `variable` an `Among` of numbers.

    The report plots both sides of the declaration's conclusion against the variable.
    """
    return lambda generate: Plot(generate, title, declaration, variable)
