"""The state of one evaluation: its arithmetic, its notes, its budget and its source of samples.

Everything that computes takes the evaluation as its first argument, `run`. That includes the
values of function types, so no value holds on to an evaluation, and a doubt is always written in
the notebook of whoever asked for the value.
"""

from collections import deque
from collections.abc import Callable, Hashable
from random import Random
from typing import TYPE_CHECKING, TypeAlias, TypeVar, TypeVarTuple

from harness.numeric.arithmetic.protocol import Arithmetic
from harness.numeric.certainty.notes import Noted
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.limits import on_new_stack

if TYPE_CHECKING:
    from harness.numeric.core.quantifiers import CandidateSource
    from harness.numeric.core.space import SomeSpace

A = TypeVar("A")
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

Value: TypeAlias = object
"""A Lean value or type. Only the `Space` of its Lean type knows its Python class."""
Function: TypeAlias = Callable[["Evaluation", A], T]
"""A Lean function."""
Deferred: TypeAlias = Callable[["Evaluation"], T]
"""An argument that is computed only if it is needed."""

STEPS = 100_000
"""The loop turns and calls of definitions that one evaluation may take."""
MAX_DEPTH = 20_000
_DEPTH_OF_ONE_STACK = 250
_NEW_STACK_STEPS = 50
CAREFUL_EFFORT = 6
address = object.__hash__
"""Tells live objects apart, as `id` does, but without calling the process's audit hooks."""
BY_VALUE = frozenset({int, float, str})
"""The classes whose objects are cheap to compare, and are the same Lean value if they are equal."""
_SHORT, _WHOLE = 32, frozenset({int, bool})
_REMEMBERED_READS = 40
_REMEMBERED_DECIDERS = 8
_UNWINDING_STEPS = 30_000  # for the time that it takes to leave a deep recursion


def _identity(x: Value) -> Hashable:
    """A short list of whole numbers is compared by value, since each case split copies it."""
    if type(x) is tuple and len(x) <= _SHORT and _WHOLE.issuperset(map(type, x)):
        return None, x
    return (address(x),)


class Meter:
    """Counts the steps of all the evaluations of one statement, so that runs repeat exactly."""

    __slots__ = ("depth", "spent")

    def __init__(self) -> None:
        self.spent = 0
        self.depth = 0
        """How many remembered computations are under way, one inside the other."""


class Evaluation:
    """Passed to everything that computes. Speculative work is done in a `fork`."""

    def __init__(
        self,
        arithmetic: Arithmetic,
        meter: Meter,
        seed: int = 0,
        *,
        careful: bool = False,
        steps: int = STEPS,
    ) -> None:
        self.arithmetic, self.notes, self.meter = arithmetic, arithmetic.notes, meter
        self.rng = Random(seed)
        self.effort = CAREFUL_EFFORT if careful else 1
        """A factor on the number of samples and steps."""
        self.deadline = meter.spent + steps * self.effort
        self.encloses_integrals = False
        """Integrals are to give rigorous, coarse bounds rather than close estimates."""
        self.quantifier_depth = 0
        """How many sampled quantifiers enclose what is being evaluated."""
        self.derivative_depth = 0
        self.nesting = 0
        """How many lists and trees enclose the value that is being drawn."""
        self.pool: dict[SomeSpace, list[Value]] = {}
        """Values worth trying, by their type: the statement's constants, and those in scope."""
        self.out_of_scope: dict[SomeSpace, int] = {}
        """How many of the first values of each type in the pool no variable holds."""
        self.reads: deque[tuple[SomeSpace, Value]] = deque(maxlen=_REMEMBERED_READS)
        """The last arguments at which sampled functions were read."""
        self.candidates: CandidateSource | None = None
        """What a model offers for a bound variable."""
        self.deciders: deque[tuple[SomeSpace, Value]] = deque(maxlen=_REMEMBERED_DECIDERS)
        """The last values at which a `∀` failed or an `∃` was met, for explaining a failure."""
        self._memo: dict[Hashable, tuple[Noted[Value], tuple[Value, ...]]] = {}

    def fork(self, *, steps: int | None = None, forget: bool = False) -> "Evaluation":
        """An evaluation for speculative work, whose notes do not reach this one.

        It starts with this one's doubts, and shares its memo unless told to `forget`. What it
        computes may be used as a guess, which is then evaluated afresh; or else through `noted`
        and `Notebook.accept`. With `steps`, it has a budget of its own.
        """
        forked = Evaluation.__new__(Evaluation)
        vars(forked).update(vars(self))
        forked.arithmetic = self.arithmetic.fork()
        forked.notes = forked.arithmetic.notes
        if steps is not None:
            forked.deadline = self.meter.spent + steps
        if forget:
            forked._memo = {}
        return forked

    @property
    def is_careful(self) -> bool:
        return self.effort > 1

    def spend(self, steps: int = 1) -> None:
        """Count steps against the budget, or raise `Limit` if there are not so many left."""
        meter = self.meter
        if meter.spent + steps > self.deadline:
            meter.spent = max(meter.spent, min(self.deadline, meter.spent + 100))
            raise Limit("the limit on the steps of one evaluation")
        meter.spent += steps

    def noted(
        self, compute: Callable[["Evaluation", *Arguments], T], *args: *Arguments
    ) -> Noted[T]:
        """Compute a value, and attach what was noted on the way."""
        start = len(self.notes.entries)
        value = compute(self, *args)
        return Noted(value, self.notes.since(start))

    def remember(
        self, site: Hashable, compute: Callable[["Evaluation", *Arguments], T], *args: *Arguments
    ) -> T:
        """`compute(self, *args)`, worked out once. Each later use gets its notes again.

        `site` stands for the computation. Arguments are mostly told apart by identity.
        """
        key = (site, *[x if type(x) in BY_VALUE else _identity(x) for x in args])
        if (known := self._memo.get(key)) is not None:
            return self.notes.accept(known[0])  # type: ignore[return-value]
        self.spend()
        entries = self.notes.entries
        start = len(entries)
        meter = self.meter
        meter.depth += 1
        try:
            is_shallow = meter.depth % _DEPTH_OF_ONE_STACK
            value = compute(self, *args) if is_shallow else self._deeper(compute, *args)
        finally:
            meter.depth -= 1
        notes = self.notes.since(start) if len(entries) > start else ()
        # The entry holds the arguments, or their identities could be reused.
        self._memo[key] = (Noted(value, notes), args)
        return value

    def _deeper(self, compute: Callable[["Evaluation", *Arguments], T], *args: *Arguments) -> T:
        if self.meter.depth > MAX_DEPTH:
            raise Limit(f"the limit of {MAX_DEPTH} on the depth of a recursion")
        self.spend(_NEW_STACK_STEPS)
        return on_new_stack(lambda: compute(self, *args))

    def within_limits(
        self, compute: Callable[["Evaluation", *Arguments], T], *args: *Arguments
    ) -> T:
        """Compute a value, and raise `Limit` where it is too deep or too large for Python.

        Any other error of Python's is a fault of the evaluator, and passes through.
        """
        try:
            return compute(self, *args)
        except RecursionError:
            self.meter.spent += _UNWINDING_STEPS
            raise Limit("the limit on the depth of a recursion") from None
        except (OverflowError, MemoryError) as error:
            raise Limit(f"a number out of range ({type(error).__name__})") from error
