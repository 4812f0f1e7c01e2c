"""The functions that stand for a function variable on an infinite type."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from harness.numeric.core import elementary, reals
from harness.numeric.core.reals import Number, divide
from harness.numeric.core.trial import Value, now
from harness.numeric.core.truth import decide
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.fields import RAT, REAL, draw_number
from harness.numeric.spaces.integers import NAT

Shape = Callable[[Number, Number], Number]

_RATIONAL_SHAPES: dict[str, Shape] = {
    "0": lambda x, c: 0,
    "x": lambda x, c: x,
    "(x - c) ^ 2": lambda x, c: (x - c) * (x - c),
    "(x - c) ^ 3": lambda x, c: reals.power(x - c, 3),
    "|x - c|": lambda x, c: abs(x - c),
    "max x c": reals.maximum,
    "min x c": reals.minimum,
    "x / (1 + |x|)": lambda x, c: divide(x, 1 + abs(x)),
    "1 / (1 + x ^ 2)": lambda x, c: divide(1, 1 + x * x),
    "(if x < c then 0 else 1)": lambda x, c: int(not decide(reals.lt(x, c))),
    "(if x ≤ c then 0 else 1)": lambda x, c: int(not decide(reals.le(x, c))),
}
_REAL_SHAPES: dict[str, Shape] = {
    "exp x": lambda x, c: elementary.exp(x),
    "exp (-x)": lambda x, c: elementary.exp(-x),
    "sin x": lambda x, c: elementary.sin(x),
}
_SEQUENCE_SHAPES: dict[str, Shape] = {
    "c ^ x": lambda x, c: reals.power(c, x),
    "(1 / 2) ^ x": lambda x, c: reals.power(reals.ratio(1, 2), x),
    "(-1) ^ x": lambda x, c: reals.power(-1, x),
}
_SHAPES = _RATIONAL_SHAPES | _REAL_SHAPES | _SEQUENCE_SHAPES


@dataclass(frozen=True, eq=False)
class Curve:
    """`a * shape(x, c) + b`. The search moves the three parameters like any other number."""

    domain: Space
    codomain: Space
    shape: str
    params: tuple[Number, ...]

    def __call__(self, x: Value) -> Value:
        now.touched.append((self.domain, x))
        a, b, c = self.params
        return self.codomain.absorb(a * _SHAPES[self.shape](self.domain.feature(x), c) + b)

    def __getitem__(self, index: int) -> Number:
        return self.params[index]

    def changed(self, index: int, value: Number) -> "Curve":
        return replace(self, params=(*self.params[:index], value, *self.params[index + 1 :]))

    def __str__(self) -> str:
        a, b, c = (reals.show(x) for x in self.params)
        if a == "0" or self.shape == "0":
            return f"fun _ ↦ {self.codomain.show(self.codomain.absorb(self.params[1]))}"
        shape = self.shape.replace("c", c if c.isdigit() else f"({c})").replace("x - 0", "x")
        formula = (f"{a} * " if a != "1" else "") + shape + (f" + {b}" if b != "0" else "")
        if self.codomain.least == 0:
            formula = f"|{formula}|"
        formula = f"⌊{formula}⌋" if self.codomain.is_plain else formula
        if self.domain.is_number:
            return f"fun x ↦ {formula}"
        return f"fun v ↦ {formula} where x = v₀ - 2 v₁ + 3 v₂ - …"


def draw_curve(domain: Space, codomain: Space) -> Curve:
    shapes = [*_RATIONAL_SHAPES, "x"]
    if codomain is not RAT and not codomain.is_plain:
        shapes += _REAL_SHAPES
    if domain is NAT and not codomain.is_plain:
        shapes += _SEQUENCE_SHAPES
    offset = draw_number() if now.rng.random() < 0.6 else 0
    curve = Curve(domain, codomain, now.rng.choice(shapes), (draw_number(), offset, draw_number()))
    if "c" in curve.shape:
        now.pool.setdefault(REAL, []).append(curve.params[2])
    return curve


@dataclass(frozen=True, eq=False)
class Scatter:
    """Independent random values on a discrete type, drawn when they are first read."""

    domain: Space
    fibre: Callable[[Value], Space]
    seed: int
    drawn: dict[Any, tuple[Value, Value]] = field(default_factory=dict)

    def __call__(self, x: Value) -> Value:
        now.touched.append((self.domain, x))
        key = (now.exact, self.domain.key(x))
        if key not in self.drawn:
            saved = now.rng, now.pool
            now.rng, now.pool = Random(f"{self.seed} {key[1]}"), {}
            try:
                self.drawn[key] = (x, self.fibre(x).draw())
            finally:
                now.rng, now.pool = saved
        return self.drawn[key][1]

    def __str__(self) -> str:
        read = [pair for (exact, _), pair in self.drawn.items() if exact == now.exact]
        cases = sorted((len(s := self.domain.show(x)), s, self.fibre(x).show(y)) for x, y in read)
        return "{" + "".join(f"{x} ↦ {y}, " for _, x, y in cases[:8]) + "…}"


@dataclass(frozen=True, eq=False)
class Described:
    """Any other function, with the words that describe it."""

    function: Callable[[Value], Value]
    text: str

    def __call__(self, x: Value) -> Value:
        return self.function(x)

    def __str__(self) -> str:
        return self.text
