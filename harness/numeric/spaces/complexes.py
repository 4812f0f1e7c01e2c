"""ℂ. A value is the pair of its real and imaginary parts."""

from collections.abc import Hashable, Iterable, Iterator
from numbers import Complex
from typing import TypeAlias, cast

from harness.numeric.arithmetic.elementary import ARCTAN, COS, EXP, SIN
from harness.numeric.arithmetic.grades import Truth, both
from harness.numeric.arithmetic.numbers import Number, keep_small, to_float
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.foreign import listed
from harness.numeric.core.logic import decide
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space, all_written
from harness.numeric.spaces import classes
from harness.numeric.spaces.reals import REAL

Parts: TypeAlias = tuple[Number, Number]


class ComplexNumbers(Space[Parts]):
    name, source = "ℂ", "Complex"
    classes = classes.ALGEBRAIC_FIELD | {"CharZero"}
    is_infinite = True

    def eq(self, run: Evaluation, a: Parts, b: Parts) -> Truth:
        return both(run.arithmetic.eq(a[0], b[0]), run.arithmetic.eq(a[1], b[1]))

    def key(self, run: Evaluation, value: Parts) -> Hashable:
        return REAL.key(run, value[0]), REAL.key(run, value[1])

    def literal(self, run: Evaluation, n: int) -> Parts:
        return n, 0

    def add(self, run: Evaluation, a: Parts, b: Parts) -> Parts:
        return a[0] + b[0], a[1] + b[1]

    def sub(self, run: Evaluation, a: Parts, b: Parts) -> Parts:
        return a[0] - b[0], a[1] - b[1]

    def neg(self, run: Evaluation, a: Parts) -> Parts:
        return -a[0], -a[1]

    def star(self, run: Evaluation, a: Parts) -> Parts:
        return a[0], -a[1]

    def mul(self, run: Evaluation, a: Parts, b: Parts) -> Parts:
        return keep_small(a[0] * b[0] - a[1] * b[1]), keep_small(a[0] * b[1] + a[1] * b[0])

    def smul(self, run: Evaluation, factor: Number, a: Parts) -> Parts:
        return factor * a[0], factor * a[1]

    def inv(self, run: Evaluation, a: Parts) -> Parts:
        return self.smul(
            run, run.arithmetic.divide(1, self.norm_squared(run, a)), self.star(run, a)
        )

    def div(self, run: Evaluation, a: Parts, b: Parts) -> Parts:
        return self.mul(run, a, self.inv(run, b))

    def npow(self, run: Evaluation, a: Parts, n: int) -> Parts:
        return self.power_by_squaring(run, a, n)

    def zpow(self, run: Evaluation, a: Parts, n: int) -> Parts:
        return self.npow(run, a if n >= 0 else self.inv(run, a), abs(n))

    def norm_squared(self, run: Evaluation, a: Parts) -> Number:
        return a[0] * a[0] + a[1] * a[1]

    def norm(self, run: Evaluation, a: Parts) -> Number:
        return run.arithmetic.sqrt(self.norm_squared(run, a))

    def dist(self, run: Evaluation, a: Parts, b: Parts) -> Number:
        return self.norm(run, self.sub(run, a, b))

    def shifted(self, run: Evaluation, value: Parts, steps: Iterator[Number]) -> Parts:
        return value[0] + next(steps), value[1] + next(steps)

    def first_values(self, run: Evaluation, low: Parts | None) -> list[Parts]:
        return [(0, 0), (1, 0), (0, 1)]

    def draw(self, run: Evaluation) -> Parts:
        """Sometimes real, imaginary, on the unit circle, or one that is in scope."""
        roll, x, nearby = run.rng.random(), REAL.draw(run), self.pooled(run)
        if roll < 0.15 and nearby:
            return run.rng.choice(nearby)
        if roll < 0.4:
            return (x, 0) if roll < 0.3 else (0, x)
        if roll < 0.5:
            return self.div(run, (1, x), (1, -x))
        return x, REAL.draw(run)

    def coordinate(self, run: Evaluation, value: Parts) -> Number:
        return value[0] - 2 * value[1]

    def parts(self, run: Evaluation, value: Parts) -> Iterable[tuple[Hashable, SomeSpace]]:
        return [(0, REAL), (1, REAL)]

    def part(self, value: Parts, key: Hashable) -> Value:
        return value[key == 1]

    def with_part(self, value: Parts, key: Hashable, new: Value) -> Parts:
        return (value[0], cast(Number, new)) if key == 1 else (cast(Number, new), value[1])

    def cut_to_fit(self, run: Evaluation, value: Parts) -> Parts:
        return value

    def converted(self, run: Evaluation, value: Parts) -> Parts:
        return REAL.converted(run, value[0]), REAL.converted(run, value[1])

    def show(self, run: Evaluation, value: Parts) -> str:
        real, imaginary = (REAL.show(run, x) for x in value)
        return real if imaginary == "0" else f"{real} + {imaginary} * I".replace("+ -", "- ")

    def write(self, run: Evaluation, value: Parts) -> str | None:
        written = all_written(REAL.write(run, x) for x in value)
        return None if written is None else f"(⟨{', '.join(written)}⟩ : Complex)"

    def identity(self, run: Evaluation, value: Parts) -> Hashable:
        return to_float(value[0]), to_float(value[1])

    def from_model(self, run: Evaluation, given: object, name: str) -> Parts:
        """A Python number, or the pair of the two parts."""
        pair = [given.real, given.imag] if isinstance(given, Complex) else listed(given)
        real, imaginary = pair if pair is not None and len(pair) == 2 else (given, 0)
        return REAL.from_model(run, real, name), REAL.from_model(run, imaginary, name)

    def to_model(self, run: Evaluation, value: Parts) -> complex:
        return complex(to_float(value[0]), to_float(value[1]))


COMPLEX = ComplexNumbers()

MEANINGS = Meanings()
MEANINGS.update({"Complex": lambda: COMPLEX}, is_type=True)
MEANINGS.update(
    {
        "Complex.mk": lambda real, imaginary: (real, imaginary),
        "Complex.re": lambda z: z[0],
        "Complex.im": lambda z: z[1],
        "Complex.normSq": lambda: COMPLEX.norm_squared,
        "starRingEnd": lambda space: space.star,
    }
)


@MEANINGS.of("Complex.exp")
def exponential(run: Evaluation, z: Parts) -> Parts:
    apply = run.arithmetic.apply
    return COMPLEX.smul(run, apply(EXP, z[0]), (apply(COS, z[1]), apply(SIN, z[1])))


@MEANINGS.of("Complex.arg")
def argument(run: Evaluation, z: Parts) -> Number:
    arithmetic, (x, y) = run.arithmetic, z
    if arithmetic.sign(y) == 0:
        return arithmetic.pi() if arithmetic.sign(x) < 0 else 0
    return 2 * arithmetic.apply(ARCTAN, arithmetic.divide(COMPLEX.norm(run, z) - x, y))


def complex_power(run: Evaluation, z: Parts, w: Parts) -> Parts:
    """On the principal branch of the logarithm."""
    if decide(run, COMPLEX.eq(run, z, (0, 0))):
        return int(decide(run, COMPLEX.eq(run, w, (0, 0)))), 0
    if type(w[0]) is int and w[1] == 0:
        return COMPLEX.zpow(run, z, w[0])
    logarithm = run.arithmetic.log(COMPLEX.norm(run, z)), argument(run, z)
    return exponential(run, COMPLEX.mul(run, logarithm, w))
