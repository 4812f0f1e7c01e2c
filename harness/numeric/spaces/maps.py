"""What all the function types share, and the functions that a model supplies."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeAlias

import numpy as np

from harness.numeric.certainty.notes import Noted
from harness.numeric.certainty.obstacles import Unsupported
from harness.numeric.core.evaluation import BY_VALUE, Evaluation, Function, Value, address
from harness.numeric.core.foreign import Misfit, call_model, misfit
from harness.numeric.core.space import SomeSpace, all_written
from harness.numeric.spaces.composite import Composite

Map: TypeAlias = Function[Value, Value]
MAX_SHOWN_CASES = 8
_SHOWN_LENGTH = 60  # no further case is begun after so many characters


class Maps(Composite[Map]):
    """A function type. A value is any Python function of `run` and one argument."""

    domain: SomeSpace

    def indices(self) -> Sequence[Value]:
        if self.domain.elements is None:
            raise Unsupported(f"an operation on all the values of a function on {self.domain.name}")
        return self.domain.elements

    def at(self, run: Evaluation, value: Map, index: Value) -> Value:
        return value(run, index)

    def from_model(self, run: Evaluation, given: object, name: str) -> Map:
        if not callable(given):
            raise misfit(self.name, given, name)
        return ModelFunction(self, given, name, _arity(given), ())


class KnownFunction(ABC):
    """A function that was sampled, defined or given, and so can say what it is."""

    @abstractmethod
    def __call__(self, run: Evaluation, x: Value) -> Value: ...

    @abstractmethod
    def show(self, run: Evaluation) -> str:
        """By its formula, or by its values where it was read."""

    def write(self, run: Evaluation) -> str | None:
        return None

    def identity(self, run: Evaluation) -> Hashable:
        return self.show(run)

    def converted(self, run: Evaluation) -> Map:
        return unconvertible


def unconvertible(run: Evaluation, x: Value) -> Value:
    """Stands for a function that holds numbers of another arithmetic."""
    raise Unsupported("a function of another arithmetic")


def shown_cases(run: Evaluation, space: Maps, cases: Iterable[tuple[Value, Value]]) -> str:
    """`{x ↦ y, …}`, for the simplest few of these arguments."""
    by_argument = {space.domain.show(run, x): (x, y) for x, y in cases}
    listed = ""
    for shown in sorted(by_argument, key=lambda shown: (len(shown), shown))[:MAX_SHOWN_CASES]:
        x, y = by_argument[shown]
        if len(listed) < _SHOWN_LENGTH:
            listed += f"{shown} ↦ {space.fibre(run, x).show(run, y)}, "
    return "{" + listed + "…}" if listed else "any function (it was not read)"


def written_cases(
    run: Evaluation, domain: SomeSpace, cases: Sequence[tuple[Value, str]], otherwise: str
) -> str | None:
    """The Lean function that has these values at these arguments."""
    arguments = all_written(domain.write(run, x) for x, _ in cases)
    if arguments is None:
        return None
    branches = (f"if x = {x} then {y} else " for x, (_, y) in zip(arguments, cases, strict=True))
    return f"fun {'x' if cases else '_'} => {''.join(branches)}{otherwise}"


def _arity(function: Callable[..., object]) -> int:
    """A Python function of several arguments stands for a curried one."""
    if isinstance(function, np.ufunc):
        return function.nin
    try:
        params = inspect.signature(function).parameters.values()
    except ValueError:  # Some built-in functions do not tell.
        return 1
    return max(1, sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in params))


class ModelFunction(KnownFunction):
    """A model's function, with the first of its arguments. It is called once for each argument."""

    def __init__(
        self,
        space: Maps,
        function: Callable[..., object],
        name: str,
        arity: int,
        earlier: tuple[object, ...],
    ) -> None:
        self._space, self._function, self._name = space, function, name
        self._arity, self._earlier = arity, earlier
        self._read: dict[Hashable, tuple[Value, Noted[Value]]] = {}
        self._identity = object()

    def __call__(self, run: Evaluation, x: Value) -> Value:
        key = x if type(x) in BY_VALUE or self._space.domain.is_plain else (address(x),)
        if (known := self._read.get(key)) is not None:
            return run.notes.accept(known[1])
        self._read[key] = (x, found := run.noted(self._compute, x))
        return found.value

    def _compute(self, run: Evaluation, x: Value) -> Value:
        fibre = self._space.fibre(run, x)
        given = (*self._earlier, self._space.domain.to_model(run, x))
        if len(given) == self._arity:
            run.spend(5)
            result = call_model(self._function, *given)
            return fibre.from_model(run, result, f"the result of {self._name}")
        if not isinstance(fibre, Maps):
            raise Misfit(
                f"The function for {self._name} takes {self._arity} arguments, which is too many."
            )
        return ModelFunction(fibre, self._function, self._name, self._arity, given)

    def show(self, run: Evaluation) -> str:
        read = list(self._read.values())[: 20 * MAX_SHOWN_CASES]
        return shown_cases(run, self._space, [(x, run.notes.accept(y)) for x, y in read])

    def identity(self, run: Evaluation) -> Hashable:
        """Functions cannot be compared, so each that a model gives counts as different."""
        return self._identity
