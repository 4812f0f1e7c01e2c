"""ℕ, ℤ and `Fin n`, and what all the types of numbers share."""

import operator
from collections.abc import Iterator, Sequence
from functools import cache

from flint import fmpq

from harness.numeric.core import reals
from harness.numeric.core.reals import Number
from harness.numeric.core.trial import Value, WrongType, now
from harness.numeric.core.truth import Truth, truth
from harness.numeric.spaces.base import Path, Space


class Numbers(Space):
    is_number = True
    is_linear = True
    least: Value = None
    greatest: Value = None

    add = staticmethod(operator.add)
    sub = staticmethod(operator.sub)
    mul = staticmethod(operator.mul)
    neg = staticmethod(operator.neg)
    abs = staticmethod(operator.abs)
    norm = staticmethod(operator.abs)

    def literal(self, n: int) -> Value:
        return n

    def smul(self, factor: Number, x: Value) -> Value:
        return self.mul(factor, x)

    def dist(self, a: Value, b: Value) -> Number:
        return abs(a - b)

    def junk_bound(self, upper: bool, is_empty: bool) -> Value:
        """The supremum or infimum of a set that is empty or unbounded."""
        kind = "an empty" if is_empty else "an unbounded"
        return now.junk_value(0, f"the {'supremum' if upper else 'infimum'} of {kind} set is 0")

    def slots(self, value: Value) -> Iterator[tuple[Path, Space]]:
        if not reals.is_infinite(value):
            yield (), self

    def feature(self, value: Value) -> Number:
        return 0 if reals.is_infinite(value) else value

    def show(self, value: Value) -> str:
        return reals.show(value)


class Integers(Numbers):
    name = "ℤ"
    is_plain = True
    sup = staticmethod(max)
    inf = staticmethod(min)

    def le(self, a: int, b: int) -> Truth:
        return truth(a <= b)

    def lt(self, a: int, b: int) -> Truth:
        return truth(a < b)

    def mod(self, a: int, b: int) -> int:
        return a % abs(b) if b else now.junk_value(a, "a % 0 is a")

    def div(self, a: int, b: int) -> Value:
        if b == 0:
            return now.junk_value(0, "division by 0 gives 0")
        quotient = (a - a % abs(b)) // b
        return now.junk_value(quotient, f"division in {self.name} rounds") if a % b else quotient

    def npow(self, a: int, n: int) -> Value:
        if abs(a) <= 1:
            return reals.power(a, n)
        if a.bit_length() * n > reals.MAX_INTEGER_BITS:
            raise reals.too_large()
        return a**n

    def admit(self, x: Number) -> Value | None:
        """The number as a value of this type, if it is one."""
        if type(x) not in (int, fmpq) or x != reals.floor(x):
            return None
        return reals.floor(x) if self.least is None or x >= self.least else None

    def absorb(self, x: Number) -> Value:
        """Some value of this type that follows the number."""
        return reals.floor(x if self.least is None else abs(x))

    def between(self, low: Value, high: Value) -> Sequence[Value] | None:
        low = self.least if low is None else low
        return None if low is None or high is None else range(low, high + 1)

    def first_values(self, low: Value) -> list[Value]:
        start = low or 0
        far = [start + n for n in (100, 1000, 10_000)] if now.exact and now.effort > 1 else []
        return [*far, *range(start, start + 5 * now.effort)]

    def size(self) -> int:
        """Mostly small; only a statement's own variables are sometimes large."""
        roll = now.rng.random()
        if roll < 0.6 or not now.exact:
            return now.rng.randrange(7)
        return now.rng.randrange(16 if roll < 0.85 else 100 if roll < 0.98 else 500)

    def draw(self) -> Value:
        nearby = now.pool.get(self)
        if nearby and now.rng.random() < 0.25:
            return self.absorb(now.rng.choice(nearby) + now.rng.choice((0, 0, 0, 1, -1)))
        return self.absorb(self.size() * now.rng.choice((1, -1)))

    def draw_between(self, low: Value, high: Value) -> Value:
        if low is not None and (high is None or now.rng.random() < 0.5):
            return low + self.size()
        return self.absorb(high - self.size())


class Naturals(Integers):
    name = "ℕ"
    least = 0

    def sub(self, a: int, b: int) -> Value:
        return a - b if a >= b else now.junk_value(0, "subtraction in ℕ stops at 0")


class Fin(Space):
    """Also stands for an abstract finite type, with the discrete topology and σ-algebra."""

    is_plain = True
    is_linear = True
    le, lt = Integers.le, Integers.lt
    sup, inf = staticmethod(max), staticmethod(min)

    def __init__(self, size: int) -> None:
        self.name = f"Fin {size}"
        self.size = size
        self.elements = range(size)
        self.least, self.greatest = 0, size - 1

    def literal(self, n: int) -> int:
        return n % self.size

    def add(self, a: int, b: int) -> int:
        return (a + b) % self.size

    def sub(self, a: int, b: int) -> int:
        return (a - b) % self.size

    def mul(self, a: int, b: int) -> int:
        return a * b % self.size

    def feature(self, value: Value) -> Number:
        return value


fin = cache(Fin)
NAT = Naturals()
INT = Integers()


def require(space: Space, *allowed: Space) -> None:
    """Refuse a type at which a constant means something else than its table entry."""
    if not any(space is other for other in allowed):
        raise WrongType(f"this operation on {space.name}")
