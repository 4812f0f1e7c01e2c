"""Function types whose values are not vectors, and the choice between the two."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import cast

from harness.numeric.arithmetic.grades import Truth
from harness.numeric.arithmetic.numbers import Number
from harness.numeric.certainty.notes import Cause, Doubt
from harness.numeric.certainty.obstacles import Undecided, WrongType
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.logic import Predicate
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.quantifiers import forall_in
from harness.numeric.core.space import DoesNotFit, SomeSpace, shorter
from harness.numeric.core.subsets import universe
from harness.numeric.spaces.complexes import COMPLEX
from harness.numeric.spaces.maps import KnownFunction, Map, Maps, shown_cases, unconvertible
from harness.numeric.spaces.products import product
from harness.numeric.spaces.reals import RAT, REAL, draw_number
from harness.numeric.spaces.sampled_functions import (
    STEP,
    Curve,
    Described,
    Piecewise,
    RandomTable,
    draw_curve,
)
from harness.numeric.spaces.vectors import DependentVectors, Vectors, is_index, vectors
from harness.numeric.terms.printing import bracketed

_OPAQUE = 10_000.0  # the complexity of a function that cannot be written down
_MAX_CASES = 40


class DependentFunctions(Maps):
    """Operations are applied when the function is read, and comparisons are sampled."""

    def __init__(self, domain: SomeSpace, fibre: Function[Value, SomeSpace]) -> None:
        self.domain, self._fibre = domain, fibre
        self.name = f"(Π _ : {domain.name}, _)"

    def fibre(self, run: Evaluation, index: Value) -> SomeSpace:
        return self._fibre(run, index)

    def build(self, run: Evaluation, component: Function[Value, Value]) -> Map:
        return component

    def everywhere(self, run: Evaluation, check: Predicate[Value]) -> Truth:
        return forall_in(run, universe(self.domain), check)

    def draw(self, run: Evaluation) -> Map:
        table = RandomTable(self, run.rng.getrandbits(32))
        self.require_values(run)
        return table

    def require_values(self, run: Evaluation) -> None:
        """A function that is drawn bit by bit exists only if every fibre has a value."""
        run.notes.add(
            Doubt(Cause.SAMPLING, "a dependent function was drawn only where it was read")
        )

    def cut_to_fit(self, run: Evaluation, value: Map) -> Map:
        raise DoesNotFit

    def converted(self, run: Evaluation, value: Map) -> Map:
        return value.converted(run) if isinstance(value, KnownFunction) else unconvertible

    def show(self, run: Evaluation, value: Map) -> str:
        if isinstance(value, KnownFunction):
            return value.show(run)
        cases = []
        for x in islice(universe(self.domain).samples(run), 6):
            with suppress(Undecided):
                cases.append((x, value(run, x)))
        return shown_cases(run, self, cases)

    def write(self, run: Evaluation, value: Map) -> str | None:
        return value.write(run) if isinstance(value, KnownFunction) else None

    def identity(self, run: Evaluation, value: Map) -> Hashable:
        return value.identity(run) if isinstance(value, KnownFunction) else None

    def to_model(self, run: Evaluation, value: Map) -> object:
        def apply(given: object) -> object:
            x = self.domain.from_model(run, given, "an argument")
            return self.fibre(run, x).to_model(run, value(run, x))

        return apply


class Functions(DependentFunctions):
    def __init__(self, domain: SomeSpace, codomain: SomeSpace) -> None:
        super().__init__(domain, lambda run, _: codomain)
        self.codomain = codomain
        self.name = f"({domain.name} → {codomain.name})"
        self.is_infinite = domain.is_infinite and codomain.is_infinite
        if domain.source and codomain.source:
            self.source = f"{bracketed(domain.source)} → {codomain.source}"

    def require_values(self, run: Evaluation) -> None:
        self.codomain.draw(run)

    def draw(self, run: Evaluation) -> Map:
        is_discrete = self.domain.is_plain or self.domain.elements is not None
        has_curves = self.codomain.is_number and self.domain.elements is None
        has_formulas = has_curves or (
            isinstance(self.codomain, Functions) and self.codomain.codomain.is_number
        )
        if is_discrete and (not has_formulas or run.rng.random() < 0.3):
            return super().draw(run)
        if has_curves:
            return draw_curve(run, self.domain, self.codomain)
        target = self.codomain
        is_vector = target is COMPLEX or (isinstance(target, Vectors) and target.codomain is REAL)
        if target is self.domain and is_vector:
            return _draw_affine(run, target)
        if isinstance(target, Functions | Vectors) and not isinstance(target, DependentVectors):
            on_pairs = functions(product(self.domain, target.domain), target.codomain)
            return _draw_curried(run, on_pairs, target)
        return _draw_two_valued(run, self.domain, target)

    def parts(self, run: Evaluation, value: Map) -> Iterable[tuple[Hashable, SomeSpace]]:
        if isinstance(value, Curve):
            return [(i, RAT) for i in range(len(value.params))]
        count = len(value.cases) + 1 if isinstance(value, Piecewise) else 0
        return [(i, self.codomain) for i in range(count)]

    def part(self, value: Map, key: Hashable) -> Value:
        place = cast(int, key)
        if isinstance(value, Curve):
            return value.params[place]
        assert isinstance(value, Piecewise)
        return value.cases[place][1] if place < len(value.cases) else value.otherwise

    def with_part(self, value: Map, key: Hashable, new: Value) -> Map:
        if isinstance(value, Curve):
            params = (cast(Number, new) if i == key else x for i, x in enumerate(value.params))
            return replace(value, params=tuple(params))
        assert isinstance(value, Piecewise)
        cases = [(x, new if i == key else y) for i, (x, y) in enumerate(value.cases)]
        return replace(value, cases=cases, otherwise=new if key == len(cases) else value.otherwise)

    def complexity(self, run: Evaluation, value: Map) -> float:
        if isinstance(value, Piecewise):
            return len(value.cases) + super().complexity(run, value)
        if isinstance(value, Curve):
            # Into the integers, a table of values is easier to read than a rounded formula.
            return super().complexity(run, value) + (_OPAQUE / 2 if self.codomain.is_plain else 0)
        return _OPAQUE

    def simpler(self, run: Evaluation, value: Map) -> Iterator[Map]:
        """A function that was read at a few places becomes the list of its values there."""
        if isinstance(value, Piecewise):
            yield from (replace(value, cases=cases) for cases in shorter(value.cases))
            return
        if isinstance(value, RandomTable):
            cases = value.cases(run)[-_MAX_CASES:]
        elif self.domain.is_plain and self.codomain.is_plain:
            read = dict.fromkeys(x for space, x in list(run.reads) if space is self.domain)
            cases = [(x, value(run, x)) for x in read]
        else:
            return
        otherwise = cases[-1][1] if cases else self.codomain.draw(run)
        yield Piecewise(self.domain, self.codomain, cases[:-1], otherwise)

    def cut_to_fit(self, run: Evaluation, value: Map) -> Map:
        """Only a function whose type has not changed."""
        is_curve = isinstance(value, Curve | Piecewise) and (value.domain, value.codomain) == (
            self.domain,
            self.codomain,
        )
        if is_curve or (isinstance(value, RandomTable) and value.space is self):
            return value
        raise DoesNotFit


def _draw_affine(run: Evaluation, space: SomeSpace) -> Map:
    factor, shift = draw_number(run), space.draw(run)

    def apply(run: Evaluation, v: Value) -> Value:
        scaled = space.smul(run, REAL.converted(run, factor), v)
        return space.add(run, scaled, space.converted(run, shift))

    text = f"fun v ↦ {REAL.show(run, factor)} • v + {space.show(run, shift)}"
    return Described(apply, lambda run: text, is_convertible=True)


def _draw_curried(run: Evaluation, on_pairs: Maps, target: Maps) -> Map:
    joint = on_pairs.draw(run)
    return Described(
        lambda run, x: target.build(
            run, lambda run, y: on_pairs.converted(run, joint)(run, (x, y))
        ),
        lambda run: f"curry ({on_pairs.show(run, joint)})",
        is_convertible=True,
    )


def _draw_two_valued(run: Evaluation, domain: SomeSpace, codomain: SomeSpace) -> Map:
    step = Curve(domain, REAL, STEP, (1, 0, draw_number(run)))
    low = codomain.draw(run)
    high = low if run.rng.random() < 0.25 else codomain.draw(run)

    def apply(run: Evaluation, x: Value) -> Value:
        value = high if step.converted(run)(run, x) else low
        return value if type(run.arithmetic) is drawn_in else codomain.converted(run, value)

    drawn_in = type(run.arithmetic)
    text = f"![{codomain.show(run, low)}, {codomain.show(run, high)}] ∘ {step.show(run)}"
    return Described(apply, lambda run: text, is_convertible=True)


@lru_cache(maxsize=4096)
def functions(domain: SomeSpace, codomain: SomeSpace) -> Maps:
    """The one object for this type, so that values of it can be pooled."""
    return vectors(domain, codomain) if is_index(domain) else Functions(domain, codomain)


def dependent_functions(
    run: Evaluation, domain: SomeSpace, fibre: Function[Value, SomeSpace]
) -> Maps:
    """`Π i, fibre i`. On a finite domain, the fibres are worked out at once."""
    if not is_index(domain):
        return DependentFunctions(domain, fibre)
    fibres = {i: fibre(run, i) for i in domain.listed()}
    distinct = set(fibres.values()) or {REAL}
    return (
        DependentVectors(domain, fibres) if len(distinct) > 1 else vectors(domain, distinct.pop())
    )


MEANINGS = Meanings()


@MEANINGS.of("WithLp", is_type=True)
def with_exponent(p: Number, space: SomeSpace) -> SomeSpace:
    return space.with_exponent(p)


@MEANINGS.of("lp", is_type=True)
def summable_families(
    run: Evaluation, domain: SomeSpace, fibre: Function[Value, SomeSpace], p: Number
) -> SomeSpace:
    """Stands for the subtype. Only on a finite domain is every function a member."""
    return dependent_functions(run, domain, fibre).with_exponent(p)


@MEANINGS.of("DFunLike.coe")
def bundled_function(
    run: Evaluation, _bundle: None, _domain: None, _codomain: None, f: Map, x: Value
) -> Value:
    if not callable(f):
        raise WrongType("a value of an abstract type that is used as a function")
    return f(run, x)


MEANINGS.update({"WithLp.toLp WithLp.ofLp": lambda _p, _space, x: x, "id": lambda _space, x: x})
