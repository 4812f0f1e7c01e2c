"""Polynomials in one variable. A value is its coefficients, lowest first; it may end in 0s."""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import TypeAlias, cast

from harness.numeric.arithmetic.grades import Truth
from harness.numeric.arithmetic.numbers import Number, keep_small
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.foreign import listed, misfit
from harness.numeric.core.logic import decide, every
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space, all_written
from harness.numeric.terms.printing import bracketed

Coefficients: TypeAlias = tuple[Value, ...]
MAX_DEGREE = 2000
_SIZES = (0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7)


class Polynomials(Space[Coefficients]):
    def __init__(self, ring: SomeSpace) -> None:
        self.ring = ring
        self.name = f"Polynomial {bracketed(ring.name)}"
        self.source = ring.source and f"Polynomial {bracketed(ring.source)}"
        self.is_infinite = ring.is_infinite

    def _paired(
        self, run: Evaluation, a: Coefficients, b: Coefficients
    ) -> Iterator[tuple[Value, Value]]:
        return zip_longest(a, b, fillvalue=self.ring.literal(run, 0))

    def trimmed(self, run: Evaluation, p: Coefficients) -> Coefficients:
        """Without the zeros at the end."""
        size, zero = len(p), self.ring.literal(run, 0)
        while size and decide(run, self.ring.eq(run, p[size - 1], zero)):
            size -= 1
        return p[:size]

    def eq(self, run: Evaluation, a: Coefficients, b: Coefficients) -> Truth:
        return every(run, lambda run, pair: self.ring.eq(run, *pair), self._paired(run, a, b))

    def literal(self, run: Evaluation, n: int) -> Coefficients:
        return (self.ring.literal(run, n),)

    def add(self, run: Evaluation, a: Coefficients, b: Coefficients) -> Coefficients:
        return tuple(self.ring.add(run, x, y) for x, y in self._paired(run, a, b))

    def sub(self, run: Evaluation, a: Coefficients, b: Coefficients) -> Coefficients:
        return tuple(self.ring.sub(run, x, y) for x, y in self._paired(run, a, b))

    def neg(self, run: Evaluation, a: Coefficients) -> Coefficients:
        return tuple(self.ring.neg(run, x) for x in a)

    def smul(self, run: Evaluation, factor: Number, a: Coefficients) -> Coefficients:
        return tuple(self.ring.smul(run, factor, x) for x in a)

    def mul(self, run: Evaluation, a: Coefficients, b: Coefficients) -> Coefficients:
        if len(a) + len(b) > MAX_DEGREE + 2:
            raise Limit(f"the limit of {MAX_DEGREE} on the degree of a polynomial")
        run.spend(1 + len(a) * len(b) // 20)
        ring = self.ring

        def coefficient(n: int) -> Value:
            places = range(max(0, n - len(b) + 1), min(len(a), n + 1))
            return keep_small(ring.total(run, (ring.mul(run, a[i], b[n - i]) for i in places)))

        return tuple(map(coefficient, range(len(a) + len(b) - 1)))

    def npow(self, run: Evaluation, a: Coefficients, n: int) -> Coefficients:
        return self.power_by_squaring(run, a, n)

    def draw(self, run: Evaluation) -> Coefficients:
        """Often monic, and often with small whole coefficients or gaps."""
        rng, ring, is_small = run.rng, self.ring, run.rng.random() < 0.5
        drawn = [
            ring.literal(run, rng.choice((0, 0, 1, 1, 2, 3)))
            if is_small and rng.random() < 0.7
            else ring.draw(run)
            for _ in range(rng.choice(_SIZES))
        ]
        return (*drawn[:-1], ring.literal(run, 1)) if rng.random() < 0.35 else tuple(drawn)

    def coordinate(self, run: Evaluation, value: Coefficients) -> Number:
        zero = self.ring.coordinate(run, self.ring.literal(run, 0))
        return sum((self.ring.coordinate(run, x) - zero) * (i + 1) for i, x in enumerate(value))

    def parts(self, run: Evaluation, value: Coefficients) -> Iterable[tuple[Hashable, SomeSpace]]:
        return [(i, self.ring) for i in range(len(value))]

    def part(self, value: Coefficients, key: Hashable) -> Value:
        return value[cast(int, key)]

    def with_part(self, value: Coefficients, key: Hashable, new: Value) -> Coefficients:
        return tuple(new if place == key else old for place, old in enumerate(value))

    def complexity(self, run: Evaluation, value: Coefficients) -> float:
        return sum(2 + self.ring.complexity(run, x) for x in value)

    def simpler(self, run: Evaluation, value: Coefficients) -> Iterable[Coefficients]:
        return [(), value[-1:], value[1:], value[:-1]] if value else []

    def converted(self, run: Evaluation, value: Coefficients) -> Coefficients:
        return tuple(self.ring.converted(run, x) for x in value)

    def show(self, run: Evaluation, value: Coefficients) -> str:
        terms = []
        for n, shown in enumerate(self.ring.show(run, x) for x in value):
            power = "X" if n == 1 else f"X ^ {n}"
            if shown != "0":
                terms.append(
                    shown if n == 0 else power if shown == "1" else f"{bracketed(shown)} * {power}"
                )
        return " + ".join(reversed(terms)) or "0"

    def write(self, run: Evaluation, value: Coefficients) -> str | None:
        if (written := all_written(self.ring.write(run, x) for x in value)) is None:
            return None
        terms = (f"Polynomial.C {bracketed(x)} * Polynomial.X ^ {n}" for n, x in enumerate(written))
        return " + ".join(terms) or "0"

    def from_model(self, run: Evaluation, given: object, name: str) -> Coefficients:
        if (coefficients := listed(given)) is None:
            raise misfit(self.name, given, name)
        return tuple(self.ring.from_model(run, x, name) for x in coefficients)

    def to_model(self, run: Evaluation, value: Coefficients) -> object:
        return [self.ring.to_model(run, x) for x in value]


polynomials = lru_cache(maxsize=4096)(Polynomials)

MEANINGS = Meanings()
MEANINGS.update({"Polynomial": lambda ring: polynomials(ring)}, is_type=True)
MEANINGS.update({"Polynomial.C": lambda _ring: lambda run, constant: (constant,)})


@MEANINGS.of("Polynomial.X")
def variable(run: Evaluation, ring: SomeSpace) -> Coefficients:
    return ring.literal(run, 0), ring.literal(run, 1)


@MEANINGS.of("Polynomial.coeff")
def coefficient_at(run: Evaluation, ring: SomeSpace, p: Coefficients, n: int) -> Value:
    return p[n] if n < len(p) else ring.literal(run, 0)


@MEANINGS.of("Polynomial.natDegree")
def degree(run: Evaluation, ring: SomeSpace, p: Coefficients) -> int:
    size = len(polynomials(ring).trimmed(run, p))
    return size - 1 if size else run.notes.junk(0, "the `natDegree` of the polynomial 0 is 0")


@MEANINGS.of("Polynomial.eval")
def value_at(run: Evaluation, ring: SomeSpace, x: Value, p: Coefficients) -> Value:
    run.spend(len(p) // 4)
    result = ring.literal(run, 0)
    for coefficient in reversed(p):
        result = keep_small(ring.add(run, ring.mul(run, result, x), coefficient))
    return result


@MEANINGS.of("Polynomial.comp")
def composition(run: Evaluation, ring: SomeSpace, p: Coefficients, q: Coefficients) -> Value:
    return value_at(run, polynomials(ring), q, tuple((x,) for x in p))


@MEANINGS.of("Polynomial.derivative")
def derivative(ring: SomeSpace) -> Function[Coefficients, Coefficients]:
    return lambda run, p: tuple(
        ring.mul(run, x, ring.literal(run, n)) for n, x in enumerate(p) if n
    )
