"""Function types: vectors when the domain is finite, and `PiLp` and `lp` with them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product as cartesian
from math import prod

from harness.numeric.core.quantifiers import forall_in
from harness.numeric.core.reals import INFINITY
from harness.numeric.core.subsets import universe
from harness.numeric.core.trial import Unsupported, Value, now
from harness.numeric.core.truth import Truth, every
from harness.numeric.spaces.base import Path, Space
from harness.numeric.spaces.components import Composite, Table
from harness.numeric.spaces.curves import Curve, Described, Scatter, draw_curve
from harness.numeric.spaces.fields import RAT, REAL, draw_number
from harness.numeric.spaces.products import MAX_ELEMENTS, product


class DependentFunctions(Composite):
    """A value is any Python function; one on a finite, plain type is best kept as a `Table`."""

    def __init__(self, domain: Space, fibre: Callable[[Value], Space], p: Value = INFINITY) -> None:
        self.domain, self._fibre, self.p = domain, fibre, p
        self.name = f"(Π _ : {domain.name}, _)"
        self.is_vector = domain.is_plain and domain.elements is not None

    @cached_property
    def elements(self) -> Sequence[Value] | None:
        if not self.is_vector:
            return None
        choices = [self.fibre(i).elements for i in self.indices()]
        listed = [values for values in choices if values is not None]
        if len(listed) < len(choices) or prod(map(len, listed)) > MAX_ELEMENTS:
            return None
        return [Table(zip(self.indices(), row, strict=True)) for row in cartesian(*listed)]

    def indices(self) -> Sequence[Value]:
        if self.domain.elements is None:
            raise Unsupported(f"an operation on all the values of a function on {self.domain.name}")
        return self.domain.elements

    def fibre(self, index: Value) -> Space:
        return self._fibre(index)

    def at(self, value: Value, index: Value) -> Value:
        return value(index)

    def build(self, component: Callable[[Value], Value]) -> Value:
        if not self.is_vector:
            return component
        now.spend(len(self.indices()))
        return Table({i: component(i) for i in self.indices()})

    def everywhere(self, check: Callable[[Value], Truth]) -> Truth:
        if self.is_vector:
            return every(check, self.indices())
        return forall_in(universe(self.domain), check)

    def with_exponent(self, p: Value) -> Space:
        return DependentFunctions(self.domain, self._fibre, p)

    def draw(self) -> Value:
        if self.is_vector:
            return self.build(lambda i: self.fibre(i).draw())
        return Scatter(self.domain, self.fibre, now.rng.getrandbits(32))

    def refit(self, value: Value) -> Value:
        return super().refit(value) if self.is_vector else value

    def slots(self, value: Value) -> Iterator[tuple[Path, Space]]:
        if isinstance(value, Table):
            yield from super().slots(value)
        elif isinstance(value, Curve):
            yield from (((i,), RAT) for i in range(len(value.params)))

    def show(self, value: Value) -> str:
        if not self.is_vector:
            return str(value) if isinstance(value, Curve | Scatter | Described) else "a function"
        shown = self.components("show", value)
        if isinstance(self.indices(), range):
            return f"![{', '.join(shown)}]"
        cases = zip(map(self.domain.show, self.indices()), shown, strict=True)
        return "{" + ", ".join(f"{x} ↦ {y}" for x, y in cases) + "}"


class Functions(DependentFunctions):
    def __init__(self, domain: Space, codomain: Space, p: Value = INFINITY) -> None:
        super().__init__(domain, lambda _: codomain, p)
        self.codomain = codomain
        self.name = f"({domain.name} → {codomain.name})"
        if p == 2 and codomain is REAL:
            self.name = f"EuclideanSpace ℝ ({domain.name})"

    def with_exponent(self, p: Value) -> Space:
        return functions(self.domain, self.codomain, p)

    def draw(self) -> Value:
        if self.is_vector:
            return self._draw_vector()
        is_discrete = self.domain.is_plain or self.domain.elements is not None
        has_curves = self.codomain.is_number and self.domain.elements is None
        if is_discrete and (not has_curves or now.rng.random() < 0.3):
            return super().draw()
        return draw_curve(self.domain, self.codomain) if has_curves else self._draw_map()

    def _draw_vector(self) -> Value:
        """Sometimes constant, sparse, nonnegative, or a multiple of another vector."""
        roll, fibre = now.rng.random(), self.codomain
        if roll < 0.12 and self.indices():
            constant = fibre.draw()
            return self.build(lambda _: constant)
        if roll < 0.3 and now.pool.get(self):
            other = now.rng.choice(now.pool[self])
            return self.smul(draw_number(), other) if roll < 0.2 and fibre is REAL else other
        if roll < 0.4 and fibre.is_number:
            return self.build(lambda _: fibre.absorb(now.rng.choice((0, 0, 1, 1, -1))))
        if roll < 0.65 and fibre.is_number:
            return self.build(lambda _: abs(fibre.draw()))
        return super().draw()

    def _draw_map(self) -> Value:
        """A function into something other than numbers, on a type that is not discrete."""
        target = self.codomain
        if target is self.domain and isinstance(target, Functions) and target.codomain is REAL:
            factor, shift = draw_number(), target.draw()
            text = f"fun v ↦ {REAL.show(factor)} • v + {target.show(shift)}"
            return Described(lambda v: target.add(target.smul(factor, v), shift), text)
        if isinstance(target, Functions):
            joint = functions(product(self.domain, target.domain), target.codomain).draw()
            return Described(lambda x: lambda y: joint((x, y)), f"curry ({joint})")
        cut, low, high = draw_number(), target.draw(), target.draw()
        step = Curve(self.domain, REAL, "(if x < c then 0 else 1)", (1, 0, cut))
        text = f"![{target.show(low)}, {target.show(high)}] ∘ {step}"
        return Described(lambda x: high if step(x) else low, text)


@lru_cache(maxsize=4096)
def _functions(domain: Space, codomain: Space, p: Value) -> Functions:
    return Functions(domain, codomain, p)


def functions(domain: Space, codomain: Space, p: Value = INFINITY) -> Functions:
    """The one object for this type, so that values of it can be pooled."""
    return _functions(domain, codomain, p)
