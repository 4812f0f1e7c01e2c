"""The functions that stand for a function variable on a type that is not finite."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from harness.numeric.arithmetic import numbers
from harness.numeric.arithmetic.elementary import EXP, SIN
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.notes import Noted
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.logic import decide
from harness.numeric.core.space import SomeSpace, all_written
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.maps import KnownFunction, Map, Maps, shown_cases, written_cases
from harness.numeric.spaces.reals import RAT, REAL, draw_number
from harness.numeric.terms.printing import bracketed

Shape = Callable[[Evaluation, Number, Number], Number]

# In a formula, `x` is the argument as a number, `n` the same in ℕ, and `c` a parameter.
_RATIONAL_SHAPES: dict[str, Shape] = {
    "0": lambda run, x, c: 0,
    "{x}": lambda run, x, c: x,
    "({x} - {c}) ^ 2": lambda run, x, c: (x - c) * (x - c),
    "({x} - {c}) ^ 3": lambda run, x, c: run.arithmetic.power(x - c, 3),
    "|{x} - {c}|": lambda run, x, c: abs(x - c),
    "max {x} {c}": lambda run, x, c: run.arithmetic.maximum(x, c),
    "min {x} {c}": lambda run, x, c: run.arithmetic.minimum(x, c),
    "({x} / (1 + |{x}|))": lambda run, x, c: run.arithmetic.divide(x, 1 + abs(x)),
    "(1 / (1 + {x} ^ 2))": lambda run, x, c: run.arithmetic.divide(1, 1 + x * x),
    "(1 / {x})": lambda run, x, c: run.arithmetic.divide(1, x),
    "(if {x} < {c} then 0 else 1)": lambda run, x, c: int(not decide(run, REAL.lt(run, x, c))),
    "(if {x} ≤ {c} then 0 else 1)": lambda run, x, c: int(not decide(run, REAL.le(run, x, c))),
}
_REAL_SHAPES: dict[str, Shape] = {
    "Real.exp {x}": lambda run, x, c: run.arithmetic.apply(EXP, x),
    "Real.exp (-{x})": lambda run, x, c: run.arithmetic.apply(EXP, -x),
    "Real.sin {x}": lambda run, x, c: run.arithmetic.apply(SIN, x),
}
_SEQUENCE_SHAPES: dict[str, Shape] = {
    "{c} ^ {n}": lambda run, x, c: run.arithmetic.real_power(c, x),
    "(1 / 2) ^ {n}": lambda run, x, c: run.arithmetic.real_power(run.arithmetic.ratio(1, 2), x),
    "(-1) ^ {n}": lambda run, x, c: run.arithmetic.real_power(-1, x),
}
_SHAPES = _RATIONAL_SHAPES | _REAL_SHAPES | _SEQUENCE_SHAPES
_PLAIN_SHAPES = ("{x}", "{x}", "{x}", "0", "({x} - {c}) ^ 2", "(1 / {x})", "Real.exp {x}")
STEP = "(if {x} < {c} then 0 else 1)"


@dataclass(frozen=True, eq=False)
class Curve(KnownFunction):
    """`a * shape(x, c) + b`. The search moves the three parameters like any other number."""

    domain: SomeSpace
    codomain: SomeSpace
    shape: str
    params: tuple[Number, ...]

    def __call__(self, run: Evaluation, x: Value) -> Value:
        run.reads.append((self.domain, x))
        a, b, c = self.params
        height = _SHAPES[self.shape](run, self.domain.coordinate(run, x), c)
        return self.codomain.coerce(run, a * height + b)

    @property
    def is_constant(self) -> bool:
        return self.params[0] == 0 or self.shape == "0"

    def _formula(self, x: str, a: str, b: str, c: str) -> str:
        shape = (
            self.shape.format(x=x, n="x", c=bracketed(c))
            .replace(f"{x} - 0)", f"{x})")
            .replace(f"{x} - 0|", f"{x}|")
        )
        formula = (f"{a} * " if a != "1" else "") + shape + (f" + {b}" if b != "0" else "")
        return f"|{formula}|" if self.codomain.least in (0, 1) else formula

    def show(self, run: Evaluation) -> str:
        if self.is_constant:
            return f"fun _ ↦ {self.codomain.show(run, self.codomain.coerce(run, self.params[1]))}"
        formula = self._formula("x", *map(numbers.show, self.params)).replace("Real.", "")
        formula = f"⌊{formula}⌋" if self.codomain.is_plain else formula
        formula = f"max 1 {formula}" if self.codomain.least == 1 else formula
        if self.domain.is_number:
            return f"fun x ↦ {formula}"
        return f"fun v ↦ {formula} where x = v₀ - 2 v₁ + 3 v₂ - …"

    def write(self, run: Evaluation) -> str | None:
        if self.is_constant:
            value = self.codomain.write(run, self.codomain.coerce(run, self.params[1]))
            return value and f"fun _ => {value}"
        params = all_written(map(numbers.source, self.params))
        scalars = REAL if REAL in (self.domain, self.codomain) else RAT
        if params is None or not self.domain.is_number or self.domain.greatest is not None:
            return None
        formula = self._formula(f"(x : {scalars.source})", *params)
        formula = f"({formula} : {scalars.source})"
        if self.codomain.is_plain:
            rounded = f"fun x => ⌊{formula}⌋{'₊' if self.codomain is NAT else ''}"
            return rounded if self.codomain in (NAT, INT) else None
        return f"fun x => {formula}" if self.codomain is scalars else None

    def converted(self, run: Evaluation) -> "Curve":
        return replace(self, params=tuple(map(run.arithmetic.convert, self.params)))


def draw_curve(run: Evaluation, domain: SomeSpace, codomain: SomeSpace) -> Curve:
    """A formula with random parameters, into a type of numbers."""
    shapes = [*_RATIONAL_SHAPES, "{x}"]
    if codomain is RAT and not (domain is RAT or domain.is_plain):
        shapes = ["0", STEP]  # The others would give irrational values.
    if codomain is not RAT and not codomain.is_plain:
        shapes += _REAL_SHAPES
    if domain is NAT and not codomain.is_plain:
        shapes += _SEQUENCE_SHAPES
    offset = draw_number(run) if run.rng.random() < 0.6 else 0
    shape = run.rng.choice(shapes)
    params = (draw_number(run), offset, draw_number(run))
    if run.rng.random() < 0.2:  # What solves a functional equation is most often as plain as this.
        shape = run.rng.choice([plain for plain in _PLAIN_SHAPES if plain in shapes])
        params = (run.rng.choice((1, 1, -1, 2)), run.rng.choice((0, 0, 0, 1)), 0)
    curve = Curve(domain, codomain, shape, params)
    if "{c}" in shape:
        run.pool.setdefault(REAL, []).append(curve.params[2])
    return curve


@dataclass(frozen=True, eq=False)
class RandomTable(KnownFunction):
    """Independent random values on a discrete type, drawn when they are first read."""

    space: Maps
    seed: int
    drawn: dict[tuple[type, Hashable], tuple[Value, Noted[Value]]] = field(default_factory=dict)
    """By the kind of arithmetic and the argument's key."""

    def __call__(self, run: Evaluation, x: Value) -> Value:
        run.reads.append((self.space.domain, x))
        key = self.space.domain.key(run, x)
        if (type(run.arithmetic), key) not in self.drawn:
            # The value must not depend on what was drawn before, or on who asks.
            own = run.fork()
            own.rng, own.pool, own.effort = Random(f"{self.seed} {key}"), {}, 1
            found = own.noted(lambda run: self.space.fibre(run, x).draw(run))
            self.drawn[type(run.arithmetic), key] = (x, found)
        return run.notes.accept(self.drawn[type(run.arithmetic), key][1])

    def cases(self, run: Evaluation) -> list[tuple[Value, Value]]:
        """The arguments at which it was read in this arithmetic, with its values there."""
        kind = type(run.arithmetic)
        own = (entry for key, entry in self.drawn.items() if key[0] is kind)
        return [(x, run.notes.accept(y)) for x, y in own]

    def show(self, run: Evaluation) -> str:
        return shown_cases(run, self.space, self.cases(run))

    def identity(self, run: Evaluation) -> Hashable:
        return self.seed

    def converted(self, run: Evaluation) -> Map:
        return self


@dataclass(frozen=True, eq=False)
class Piecewise(KnownFunction):
    """Constant but for a few arguments. Other functions shrink to this."""

    domain: SomeSpace
    codomain: SomeSpace
    cases: Sequence[tuple[Value, Value]]
    otherwise: Value

    def __call__(self, run: Evaluation, x: Value) -> Value:
        run.reads.append((self.domain, x))
        found = (y for case, y in self.cases if decide(run, self.domain.eq(run, x, case)))
        return next(found, self.otherwise)

    def show(self, run: Evaluation) -> str:
        show = self.codomain.show
        if not self.cases:
            return f"fun _ ↦ {show(run, self.otherwise)}"
        cases = "".join(f"{self.domain.show(run, x)} ↦ {show(run, y)}, " for x, y in self.cases)
        return f"{{{cases}_ ↦ {show(run, self.otherwise)}}}"

    def write(self, run: Evaluation) -> str | None:
        values = [*(y for _, y in self.cases), self.otherwise]
        if (written := all_written(self.codomain.write(run, y) for y in values)) is None:
            return None
        cases = [(x, y) for (x, _), y in zip(self.cases, written, strict=False)]
        return written_cases(run, self.domain, cases, written[-1])

    def converted(self, run: Evaluation) -> "Piecewise":
        argument, value = self.domain.converted, self.codomain.converted
        cases = [(argument(run, x), value(run, y)) for x, y in self.cases]
        return replace(self, cases=cases, otherwise=value(run, self.otherwise))


@dataclass(frozen=True, eq=False)
class Described(KnownFunction):
    """Any other function, with a way to put it in words."""

    function: Map
    describe: Callable[[Evaluation], str]
    is_convertible: bool = False
    """It converts the numbers that it holds to the arithmetic of whoever calls it."""

    def __call__(self, run: Evaluation, x: Value) -> Value:
        return self.function(run, x)

    def show(self, run: Evaluation) -> str:
        return self.describe(run)

    def converted(self, run: Evaluation) -> Map:
        return self if self.is_convertible else super().converted(run)
