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
from harness.numeric.core.space import SomeSpace, Space, all_written, require
from harness.numeric.core.subsets import Subset, of_distinct
from harness.numeric.spaces.adjoined import END, inside
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.reals import RAT, REAL
from harness.numeric.terms.printing import bracketed

Coefficients: TypeAlias = tuple[Value, ...]
MAX_DEGREE = 2000
_SIZES = (0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7)


def _too_long() -> Limit:
    return Limit(f"the limit of {MAX_DEGREE} on the degree of a polynomial")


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
            raise _too_long()
        run.spend(1 + len(a) * len(b) // 20)
        ring = self.ring

        def coefficient(n: int) -> Value:
            places = range(max(0, n - len(b) + 1), min(len(a), n + 1))
            return keep_small(ring.total(run, (ring.mul(run, a[i], b[n - i]) for i in places)))

        return tuple(map(coefficient, range(len(a) + len(b) - 1)))

    def npow(self, run: Evaluation, a: Coefficients, n: int) -> Coefficients:
        return self.power_by_squaring(run, a, n)

    def divided(
        self, run: Evaluation, a: Coefficients, b: Coefficients
    ) -> tuple[Coefficients, Coefficients]:
        """The quotient and the remainder. `b` is trimmed, and monic unless the ring is a field."""
        ring, rest, quotient = self.ring, list(a), []
        run.spend(1 + len(a) * len(b) // 20)
        is_monic = decide(run, ring.eq(run, b[-1], ring.literal(run, 1)))
        while len(rest) >= len(b):
            top = rest.pop()
            quotient.append(factor := top if is_monic else keep_small(ring.div(run, top, b[-1])))
            for i, x in enumerate(b[:-1], len(rest) - len(b) + 1):
                rest[i] = ring.sub(run, rest[i], ring.mul(run, x, factor))
        return tuple(reversed(quotient)), tuple(rest)

    def _in_field(
        self, run: Evaluation, a: Coefficients, b: Coefficients
    ) -> tuple[Coefficients, Coefficients]:
        if "Field" not in self.ring.classes:
            self.refuse("division")
        if divisor := self.trimmed(run, b):
            return self.divided(run, a, divisor)
        return run.notes.junk(((), a), "division by 0 gives 0")

    def div(self, run: Evaluation, a: Coefficients, b: Coefficients) -> Coefficients:
        return self._in_field(run, a, b)[0]

    def mod(self, run: Evaluation, a: Coefficients, b: Coefficients) -> Coefficients:
        return self._in_field(run, a, b)[1]

    def key(self, run: Evaluation, value: Coefficients) -> Hashable:
        return tuple(self.ring.key(run, x) for x in self.trimmed(run, value))

    def first_values(self, run: Evaluation, low: Coefficients | None) -> list[Coefficients]:
        return [(), self.literal(run, 1), variable(run, self.ring)]

    def draw(self, run: Evaluation) -> Coefficients:
        """Often monic, and often with small whole coefficients or gaps."""
        rng, ring, is_small = run.rng, self.ring, run.rng.random() < 0.5
        if rng.random() < 0.15 and (nearby := self.pooled(run)):
            other = rng.choice(nearby)
            return other if is_small else self.mul(run, other, (ring.draw(run), ring.draw(run)))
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


@MEANINGS.of("Polynomial.degree")
def degree_or_bottom(run: Evaluation, ring: SomeSpace, p: Coefficients) -> Value:
    size = len(polynomials(ring).trimmed(run, p))
    return inside(size - 1) if size else END


@MEANINGS.of("Polynomial.support")
def support(run: Evaluation, ring: SomeSpace, p: Coefficients) -> Subset:
    zero = ring.literal(run, 0)
    return of_distinct(NAT, [n for n, x in enumerate(p) if not decide(run, ring.eq(run, x, zero))])


@MEANINGS.of("Polynomial.monomial")
def monomial(ring: SomeSpace, n: int) -> Function[Value, Coefficients]:
    if n > MAX_DEGREE:
        raise _too_long()
    return lambda run, x: (*[ring.literal(run, 0)] * n, x)


@MEANINGS.of("Polynomial.map")
def mapped(
    run: Evaluation, _ring: None, _target: None, f: Function[Value, Value], p: Coefficients
) -> Coefficients:
    return tuple(f(run, x) for x in p)


@MEANINGS.of("Algebra.algebraMap")
def embedding(ring: SomeSpace, target: SomeSpace) -> Function[Value, Value]:
    if ring is target:
        return lambda run, x: x
    if ring in (NAT, INT):
        return lambda run, n: target.literal(run, cast(int, n))
    if isinstance(target, Polynomials):
        inner = embedding(ring, target.ring)
        return lambda run, x: (inner(run, x),)
    require(ring, RAT, REAL)
    return lambda run, x: target.smul(run, cast(Number, x), target.literal(run, 1))


MEANINGS.update({"Int.castRingHom Nat.castRingHom": lambda target: target.literal})


@MEANINGS.of("Polynomial.eval₂")
def mapped_value(
    run: Evaluation,
    _ring: None,
    target: SomeSpace,
    f: Function[Value, Value],
    x: Value,
    p: Coefficients,
) -> Value:
    return value_at(run, target, x, mapped(run, None, None, f, p))


@MEANINGS.of("Polynomial.aeval")
def evaluation_at(ring: SomeSpace, target: SomeSpace, x: Value) -> Function[Coefficients, Value]:
    return lambda run, p: mapped_value(run, None, target, embedding(ring, target), x, p)


def _by_monic(
    run: Evaluation, ring: SomeSpace, p: Coefficients, q: Coefficients
) -> tuple[Coefficients, Coefficients]:
    divisor = polynomials(ring).trimmed(run, q)
    if divisor and decide(run, ring.eq(run, divisor[-1], ring.literal(run, 1))):
        return polynomials(ring).divided(run, p, divisor)
    return run.notes.junk(((), p), "`/ₘ` by a polynomial that is not monic gives 0")


MEANINGS.update(
    {
        "Polynomial.divByMonic": lambda run, ring, p, q: _by_monic(run, ring, p, q)[0],
        "Polynomial.modByMonic": lambda run, ring, p, q: _by_monic(run, ring, p, q)[1],
    }
)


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
