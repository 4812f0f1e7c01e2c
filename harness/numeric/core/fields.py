"""The fields of a structure or a constructor, each of which may depend on those before it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from harness.numeric.arithmetic.grades import Truth
from harness.numeric.core.space import SomeSpace


@dataclass(frozen=True)
class Field:
    name: str
    kind: "Callable[..., SomeSpace | Truth]"
    """From `run` and the fields before it: its type, or the truth of what it proves."""
    is_free: bool
    """No later field mentions it."""


Fields: TypeAlias = Sequence[Field]
