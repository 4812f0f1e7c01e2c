"""`α ≃ β`, and so `Equiv.Perm α`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import permutations
from typing import cast

from harness.numeric.arithmetic.grades import Truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.certainty.obstacles import EmptyType, Limit
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, Space, require
from harness.numeric.spaces.functions import functions
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.reals import RAT, REAL, draw_number
from harness.numeric.spaces.vectors import Table, is_index
from harness.numeric.terms.printing import bracketed

_MAX_LISTED = 6
_UNCHECKED = Doubt(Cause.SAMPLING, "a formula was taken to be a bijection")


@dataclass(frozen=True, eq=False)
class Bijection:
    forward: Map
    backward: Map

    def __call__(self, run: Evaluation, x: Value) -> Value:
        return self.forward(run, x)


def _matching(sources: Sequence[Value], targets: Sequence[Value]) -> Bijection:
    pairs = list(zip(sources, targets, strict=True))
    return Bijection(Table(pairs), Table((y, x) for x, y in pairs))


def taken_as_bijection(formula: Function[Number, Number]) -> Bijection:
    """A real function with a searched inverse. Nothing shows that it has one, hence the doubt."""

    def forward(run: Evaluation, x: Value) -> Number:
        run.notes.add(_UNCHECKED)
        return formula(run, cast(Number, x))

    def backward(run: Evaluation, y: Value) -> Number:
        for start in (1, -3, 10):
            run.spend(50)
            if root := run.arithmetic.find_root(lambda x: forward(run, x) - y, start):
                return root.value
        raise Limit("an inverse that could not be found")

    return Bijection(forward, backward)


class Bijections(Space[Bijection]):
    def __init__(self, domain: SomeSpace, codomain: SomeSpace) -> None:
        self.domain, self.codomain, self.maps = domain, codomain, functions(domain, codomain)
        self.name = f"({domain.name} ≃ {codomain.name})"
        self.is_finite = is_index(domain) and is_index(codomain)

    @cached_property
    def elements(self) -> Sequence[Bijection] | None:  # type: ignore[override]
        if not self.is_finite:
            return None
        sources, targets = self.domain.listed(), self.codomain.listed()
        if len(sources) != len(targets):
            return []
        if len(sources) > _MAX_LISTED:
            return None
        return [_matching(sources, order) for order in permutations(targets)]

    def eq(self, run: Evaluation, a: Bijection, b: Bijection) -> Truth:
        return self.maps.eq(run, a, b)

    def key(self, run: Evaluation, value: Bijection) -> Hashable:
        return self.maps.key(run, value)

    def literal(self, run: Evaluation, n: int) -> Bijection:
        return Bijection(lambda run, x: x, lambda run, x: x) if n == 1 else self.refuse("a numeral")

    def mul(self, run: Evaluation, a: Bijection, b: Bijection) -> Bijection:
        """On a finite type both directions are worked out at once, so that powers stay cheap."""
        forward = self.maps.build(run, lambda run, x: a(run, b(run, x)))
        backward = self.maps.build(run, lambda run, x: b.backward(run, a.backward(run, x)))
        return Bijection(forward, backward)

    def inv(self, run: Evaluation, a: Bijection) -> Bijection:
        return Bijection(a.backward, a.forward)

    def div(self, run: Evaluation, a: Bijection, b: Bijection) -> Bijection:
        return self.mul(run, a, self.inv(run, b))

    def npow(self, run: Evaluation, a: Bijection, n: int) -> Bijection:
        run.spend(0 if self.is_finite else n)
        return self.power_by_squaring(run, a, n)

    def zpow(self, run: Evaluation, a: Bijection, n: int) -> Bijection:
        return self.npow(run, a if n >= 0 else self.inv(run, a), abs(n))

    def draw(self, run: Evaluation) -> Bijection:
        """Any one between finite types, and an affine one on the line."""
        if self.is_finite:
            sources, targets = self.domain.listed(), self.codomain.listed()
            if len(sources) != len(targets):
                raise EmptyType(f"{self.name} being empty")
            return _matching(sources, run.rng.sample(targets, len(targets)))
        require(self.domain, REAL, RAT)
        require(self.codomain, self.domain)
        slope, shift = draw_number(run) or 1, draw_number(run)
        return Bijection(
            lambda run, x: slope * cast(Number, x) + shift,
            lambda run, y: run.arithmetic.divide(cast(Number, y) - shift, slope),
        )

    def show(self, run: Evaluation, value: Bijection) -> str:
        return self.maps.show(run.fork(), value.forward)

    def write(self, run: Evaluation, value: Bijection) -> str | None:
        if not self.is_finite:
            return None
        there = self.maps.write(run, value.forward)
        back = functions(self.codomain, self.domain).write(run, value.backward)
        return there and back and f"⟨{bracketed(there)}, {bracketed(back)}, by decide, by decide⟩"


bijections = lru_cache(maxsize=4096)(Bijections)
MEANINGS = Meanings()
MEANINGS.update({"Equiv": lambda domain, codomain: bijections(domain, codomain)}, is_type=True)
MEANINGS.update(
    {
        "Equiv.mk": lambda _domain, _codomain, forward, backward: Bijection(forward, backward),
        "Equiv.toFun": lambda run, _domain, _codomain, e, x: e.forward(run, x),
        "Equiv.invFun": lambda run, _domain, _codomain, e, y: e.backward(run, y),
    }
)
