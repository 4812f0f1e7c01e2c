"""What the types of numbers share."""

from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import TypeVar, cast

import numpy as np
from flint import arb, fmpq

from harness.numeric.arithmetic import numbers
from harness.numeric.arithmetic.numbers import (
    Number,
    from_fraction,
    is_infinite,
    to_float,
    to_fraction,
)
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.foreign import misfit
from harness.numeric.core.space import Space

N = TypeVar("N", bound=Number)
_PYTHON, _NUMPY, _FLINT = (float, int, Fraction), (np.generic, np.ndarray), (fmpq, arb)
_IRRATIONAL = 1000.0  # the complexity of a ball


class Numbers(Space[N]):
    """A type whose values are numbers, with the sum and product of the real line."""

    is_number = True
    is_linear = True
    is_infinite = True

    def literal(self, run: Evaluation, n: int) -> N:
        return cast(N, n)

    def default(self, run: Evaluation) -> N:
        return cast(N, 0)

    def add(self, run: Evaluation, a: N, b: N) -> N:
        return a + b  # type: ignore[return-value]

    def sub(self, run: Evaluation, a: N, b: N) -> N:
        return a - b  # type: ignore[return-value]

    def mul(self, run: Evaluation, a: N, b: N) -> N:
        return a * b  # type: ignore[return-value]

    def neg(self, run: Evaluation, a: N) -> N:
        return cast(N, -a)

    def abs(self, run: Evaluation, a: N) -> N:
        return cast(N, abs(a))

    def star(self, run: Evaluation, a: N) -> N:
        return a

    def smul(self, run: Evaluation, factor: Number, a: N) -> N:
        return self.mul(run, cast(N, factor), a)

    def total(self, run: Evaluation, terms: Iterable[N]) -> N:
        return cast(N, sum(terms))

    def norm(self, run: Evaluation, a: N) -> Number:
        return abs(a)

    def dist(self, run: Evaluation, a: N, b: N) -> Number:
        return abs(a - b)

    def junk_bound(self, run: Evaluation, upper: bool, is_empty: bool) -> N:
        bound, kind = "supremum" if upper else "infimum", "an empty" if is_empty else "an unbounded"
        return run.notes.junk(cast(N, 0), f"the {bound} of {kind} set is 0")

    def coordinate(self, run: Evaluation, value: N) -> Number:
        return 0 if is_infinite(value) else value

    def complexity(self, run: Evaluation, value: N) -> float:
        return _complexity(value)

    def simpler(self, run: Evaluation, value: N) -> Iterable[N]:
        found = (self.exactly(run, x) for x in _simpler_numbers(value))
        return [x for x in found if x is not None]

    def converted(self, run: Evaluation, value: N) -> N:
        return cast(N, run.arithmetic.convert(value))

    def show(self, run: Evaluation, value: N) -> str:
        return numbers.show(value)

    def write(self, run: Evaluation, value: N) -> str | None:
        return numbers.source(value)

    def identity(self, run: Evaluation, value: N) -> Hashable:
        return to_float(value) if type(value) is not int else value

    def from_model(self, run: Evaluation, given: object, name: str) -> N:
        x = given.item() if isinstance(given, _NUMPY) and not given.ndim else given
        found = None
        if (isinstance(x, _PYTHON) and x == x) or isinstance(x, _FLINT):
            found = self.given_number(run, int(x) if isinstance(x, bool) else x)
        if found is None:
            raise misfit(self.name, given, name)
        return found

    def given_number(self, run: Evaluation, x: Number | Fraction) -> N | None:
        """A number from a model or from `--at` as a value of this type, if it is one."""
        raise NotImplementedError


def _complexity(x: Number) -> float:
    if is_infinite(x):
        return 2
    if type(x) is arb:
        return _IRRATIONAL
    exact = to_fraction(x)
    size = abs(exact.numerator) + exact.denominator - 1
    return size.bit_length() + 1 - 1 / (size + 1) + 0.25 * (exact < 0)


def _simpler_numbers(x: Number) -> list[Number]:
    if not abs(to_float(x)) < 1e300:
        return [0, 1, -1]
    exact = to_fraction(x)
    whole = int(exact)
    small: list[int | Fraction] = [0, 1, -1, 2, -2, Fraction(1, 2), 3, 4, Fraction(1, 4), -exact]
    near = [exact.limit_denominator(d) for d in (1, 2, 4, 10, 100, 10**4, 10**6)]
    halfway = [whole - int(Fraction(whole, 2**k)) for k in range(1, min(whole.bit_length(), 8) + 1)]
    options = map(from_fraction, map(Fraction, dict.fromkeys(small + near + halfway)))
    return [y for y in options if _complexity(y) < _complexity(x)]
