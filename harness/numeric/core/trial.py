"""The state of one evaluation: its arithmetic, its budget, and what it was unsure of."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import Any

import flint

Value = Any
"""A Lean value or type. The term that it came from is well typed, so Python need not know."""

STEPS = 100_000
"""The loop turns and calls of definitions that one evaluation may take."""
PRECISION = 256
HIGH_PRECISION = 4096


class Mode(Enum):
    EXACT = auto()
    """Rationals and balls. Only this mode can refute."""
    FLOAT = auto()
    """A model's doubles, compared within a tolerance."""
    SEARCH = auto()
    """Batches of doubles. A truth value is then a signed distance from the boundary."""


class Undecided(Exception):
    """A term has no value that the evaluator can vouch for."""


class Unsupported(Undecided):
    """A constant, type or instance has no meaning here."""


class WrongType(Unsupported):
    """An operation has no meaning at this type. If the type was sampled, another may do."""


class Open(Undecided):
    """A search over infinitely many values settled nothing."""


class Limit(Undecided):
    """This point is too large, slow or ill-conditioned; other points may do."""


class Trial:
    """There is one per process, `now`, which `start` resets."""

    def __init__(self) -> None:
        self.spent = 0
        self.start(Mode.EXACT)

    def start(
        self, mode: Mode, seed: int = 0, *, careful: bool = False, steps: int = STEPS
    ) -> None:
        self.mode = mode
        self.exact = mode is Mode.EXACT
        self.searching = mode is Mode.SEARCH
        self.seed = seed
        self.effort = 6 if careful else 1
        self.deadline = self.spent + steps * self.effort
        self.enclosing = False  # integrals give rigorous, coarse bounds
        self.relative = False  # a search measures distances relative to the two sides
        self.depth = 0  # of sampled quantifiers
        self.derivatives = 0  # being taken, one inside the other
        self.memo: dict[Any, Value] = {}
        self.pool: dict[Any, list[Value]] = {}  # values worth trying, by their type
        self.touched: list[tuple[Any, Value]] = []  # where sampled functions were read
        self.offers: Callable[[Any], Any] | None = None  # a model's candidates for a binder
        self.gaps: list[Undecided] = []
        self.doubts: dict[str, None] = {}
        self.junk: dict[str, None] = {}
        self.remarks: dict[str, None] = {}
        self.__dict__.pop("rng", None)
        flint.ctx.prec = HIGH_PRECISION if careful else PRECISION

    @cached_property
    def rng(self) -> Random:
        return Random(self.seed)

    def spend(self, steps: int = 1) -> None:
        if self.spent + steps > self.deadline:
            self.spent = max(self.spent, min(self.deadline, self.spent + 100))
            raise Limit("the limit on the steps of one evaluation")
        self.spent += steps

    def doubt(self, reason: str) -> None:
        """Note that a value is approximate, so that nothing computed from it can refute."""
        self.doubts[reason] = None

    def remark(self, text: str) -> None:
        self.remarks[text] = None

    def junk_value(self, value: Value, explanation: str) -> Value:
        self.junk[explanation] = None
        return value


now = Trial()


def remember(site: object, inputs: tuple[Value, ...], compute: Callable[..., Value]) -> Value:
    """`compute(*inputs)`, once per trial. Inputs other than integers are told apart by identity."""
    key = (site, *[x if type(x) is int else (id(x),) for x in inputs])
    known = now.memo.get(key)
    if known is None:
        now.spend()
        # The entry holds the inputs, or their identities could be reused.
        known = now.memo[key] = (compute(*inputs), inputs)
    return known[0]
