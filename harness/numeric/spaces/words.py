"""Integers of a fixed width: `BitVec n`, `UInt8` to `UInt64`, and `Int8` to `Int64`.

Shifts, masks and conversions are evaluated from the library's definitions, down to ℕ.
"""

from collections.abc import Iterable
from functools import lru_cache
from numbers import Integral

from harness.numeric.arithmetic.grades import Truth, truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation
from harness.numeric.core.foreign import misfit
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import Space
from harness.numeric.spaces.integers import INT

MAX_WIDTH = 4096
_MAX_LISTED_WIDTH = 12


class Words(Space[int]):
    """A value is the integer that it stands for, so a signed one may be negative."""

    is_plain = True
    is_linear = True
    least: int
    greatest: int

    def __init__(self, name: str, width: int, is_signed: bool = False) -> None:
        if width > MAX_WIDTH:
            raise Limit(f"the limit of {MAX_WIDTH} on the width of a bit vector")
        self.name = self.source = name
        self.width, self.size = width, 1 << width
        self.least = -self.size // 2 if is_signed else 0
        self.greatest = self.least + self.size - 1
        if width <= _MAX_LISTED_WIDTH:
            self.elements = range(self.least, self.greatest + 1)

    def wrapped(self, n: int) -> int:
        return (n - self.least) % self.size + self.least

    def _result(self, run: Evaluation, n: int) -> int:
        if self.least <= n <= self.greatest:
            return n
        return run.notes.junk(self.wrapped(n), f"arithmetic in {self.name} wraps around")

    def le(self, run: Evaluation, a: int, b: int) -> Truth:
        return truth(a <= b)

    def sup(self, run: Evaluation, a: int, b: int) -> int:
        return max(a, b)

    def inf(self, run: Evaluation, a: int, b: int) -> int:
        return min(a, b)

    def between(self, low: int | None, high: int | None) -> range | None:
        first, last = self.least if low is None else low, self.greatest if high is None else high
        return range(first, last + 1) if last - first < 2**_MAX_LISTED_WIDTH else None

    def literal(self, run: Evaluation, n: int) -> int:
        return self.wrapped(n)

    def default(self, run: Evaluation) -> int:
        return 0

    def add(self, run: Evaluation, a: int, b: int) -> int:
        return self._result(run, a + b)

    def sub(self, run: Evaluation, a: int, b: int) -> int:
        return self._result(run, a - b)

    def neg(self, run: Evaluation, a: int) -> int:
        return self.wrapped(-a)

    def mul(self, run: Evaluation, a: int, b: int) -> int:
        return self._result(run, a * b)

    def div(self, run: Evaluation, a: int, b: int) -> int:
        """Rounds towards 0."""
        if b == 0:
            return run.notes.junk(0, "division by 0 gives 0")
        return self._result(run, abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1))

    def mod(self, run: Evaluation, a: int, b: int) -> int:
        """Has the sign of `a`."""
        return abs(a) % abs(b) * (-1 if a < 0 else 1) if b else run.notes.junk(a, "a % 0 is a")

    def npow(self, run: Evaluation, a: int, n: int) -> int:
        return self.wrapped(pow(a, n, self.size))

    def first_values(self, run: Evaluation, low: int | None) -> list[int]:
        return [0, self.greatest, self.least]

    def draw(self, run: Evaluation) -> int:
        """Small, or next to a power of 2 or a value in scope, or anything."""
        rng, nearby = run.rng, self.pooled(run)
        roll, step = rng.random(), rng.choice((-1, 0, 0, 1))
        if roll < 0.15 and nearby:
            return self.wrapped(rng.choice(nearby) + step)
        if roll < 0.35:
            return self.wrapped(rng.randrange(-2, 9))
        if roll < 0.6:
            bit = rng.choice((self.width, max(self.width - 1, 0), rng.randint(0, self.width)))
            return self.wrapped((1 << bit) + step)
        return self.wrapped(rng.getrandbits(self.width))

    def coordinate(self, run: Evaluation, value: int) -> Number:
        return value

    def complexity(self, run: Evaluation, value: int) -> float:
        return INT.complexity(run, value)

    def simpler(self, run: Evaluation, value: int) -> Iterable[int]:
        return [x for x in INT.simpler(run, value) if self.least <= x <= self.greatest]

    def cut_to_fit(self, run: Evaluation, value: int) -> int:
        return self.wrapped(value)

    def write(self, run: Evaluation, value: int) -> str:
        return f"({value} : {self.source})"

    def from_model(self, run: Evaluation, given: object, name: str) -> int:
        if not (isinstance(given, Integral) and self.least <= int(given) <= self.greatest):
            raise misfit(self.name, given, name)
        return int(given)


@lru_cache(maxsize=256)
def bit_vectors(width: int) -> Words:
    return Words(f"BitVec {width}", width)


MEANINGS = Meanings()
MEANINGS.update({"BitVec": lambda width: bit_vectors(width)}, is_type=True)
MEANINGS.update({"BitVec.ofFin BitVec.toFin": lambda _width, n: n})


def _enter_machine_types(width: int) -> None:
    """`UIntN` wraps a bit vector, and `IntN` wraps a `UIntN`."""
    unsigned, signed = Words(f"UInt{width}", width), Words(f"Int{width}", width, is_signed=True)
    MEANINGS.update({unsigned.name: lambda: unsigned, signed.name: lambda: signed}, is_type=True)
    MEANINGS.update(
        {
            f"{unsigned.name}.ofBitVec {unsigned.name}.toBitVec": lambda n: n,
            f"{signed.name}.of{unsigned.name}": signed.wrapped,
            f"{signed.name}.to{unsigned.name}": unsigned.wrapped,
        }
    )


for _width in (8, 16, 32, 64):
    _enter_machine_types(_width)
