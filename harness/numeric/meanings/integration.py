"""Measures and integrals."""

from typing import cast

from harness.numeric.analysis.quadrature import Integrand, integral_over
from harness.numeric.arithmetic.grades import Truth, both, truth
from harness.numeric.arithmetic.numbers import Number, is_infinite
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.logic import assumed, decide, true_if_finite
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.core.subsets import Subset, finite, universe
from harness.numeric.meanings.calculus import NOT_INTEGRABLE
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.filters import Filter
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.measures import Atomic, Lebesgue, Measure, charged, pushed
from harness.numeric.spaces.outlines import spans_of
from harness.numeric.spaces.products import product
from harness.numeric.spaces.reals import REAL
from harness.numeric.spaces.sets import Members, sets

MEANINGS = Meanings()


@MEANINGS.of("MeasureTheory.MeasureSpace.volume")
def volume(space: SomeSpace) -> Lebesgue:
    require(space, REAL)
    return Lebesgue(universe(REAL))


@MEANINGS.of("MeasureTheory.Measure.dirac")
def dirac(space: SomeSpace, x: Value) -> Atomic:
    return Atomic(space, [(x, 1)])


@MEANINGS.of("MeasureTheory.Measure.count")
def counting(run: Evaluation, space: SomeSpace) -> Atomic:
    return Atomic(space, [(x, 1) for x in universe(space).members(run)])


@MEANINGS.of("MeasureTheory.Measure.restrict")
def restrict(run: Evaluation, space: SomeSpace, measure: Measure, members: Members) -> Measure:
    if isinstance(measure, Lebesgue):
        return Lebesgue(sets(REAL, False).inf(run, measure.within, members))
    return Atomic(space, [(x, mass) for x, mass in measure.atoms if decide(run, members(run, x))])


@MEANINGS.of("MeasureTheory.Measure.map")
def image(run: Evaluation, _domain: None, space: SomeSpace, f: Map, measure: Measure) -> Atomic:
    return pushed(run, space, f, measure)


@MEANINGS.of("MeasureTheory.Measure.prod")
def product_measure(
    run: Evaluation, first: SomeSpace, second: SomeSpace, a: Measure, b: Measure
) -> Atomic:
    run.spend(len(a.atoms) * len(b.atoms))
    atoms = [((x, y), ENNREAL.mul(run, m, n)) for x, m in a.atoms for y, n in b.atoms]
    return Atomic(product(first, second), atoms)


@MEANINGS.of("MeasureTheory.Measure.support")
def support(run: Evaluation, space: SomeSpace, measure: Measure) -> Subset:
    return finite(run, space, [x for x, _ in charged(run, measure)])


@MEANINGS.of("MeasureTheory.IsProbabilityMeasure")
def is_probability(run: Evaluation, space: SomeSpace, measure: Measure) -> Truth:
    if isinstance(measure, Lebesgue):
        return ENNREAL.eq(run, measure(run, universe(space)), 1)
    run.spend(len(measure.atoms))
    return ENNREAL.eq(run, ENNREAL.total(run, [mass for _, mass in measure.atoms]), 1)


@MEANINGS.of("MeasureTheory.lintegral", remembered=True)
def lower_integral(
    run: Evaluation, _space: None, measure: Measure, f: Function[Value, Number]
) -> Number:
    return ENNREAL.total(
        run, (ENNREAL.mul(run, mass, f(run, x)) for x, mass in charged(run, measure))
    )


def _over_set(run: Evaluation, within: Subset, f: Map) -> Number | None:
    parts = [integral_over(run, cast(Integrand, f), *span) for span in spans_of(run, within)]
    found = [part for part in parts if part is not None]
    return sum(found) if len(found) == len(parts) else None


def _bochner(run: Evaluation, space: SomeSpace, measure: Measure, f: Map) -> Value:
    """`None` if the function is not integrable."""
    if isinstance(measure, Lebesgue):
        require(space, REAL)
        return _over_set(run, measure.within, f)
    atoms, zero = charged(run, measure), space.literal(run, 0)
    if any(
        is_infinite(mass) and not decide(run, space.eq(run, f(run, x), zero)) for x, mass in atoms
    ):
        return None
    return space.total(
        run, (space.smul(run, mass, f(run, x)) for x, mass in atoms if not is_infinite(mass))
    )


@MEANINGS.of("MeasureTheory.integral", remembered=True)
def bochner_integral(
    run: Evaluation, _domain: None, space: SomeSpace, measure: Measure, f: Map
) -> Value:
    found = _bochner(run, space, measure, f)
    return run.notes.junk(space.literal(run, 0), NOT_INTEGRABLE) if found is None else found


@MEANINGS.of("MeasureTheory.Integrable")
def is_integrable(
    run: Evaluation, space: SomeSpace, _domain: None, f: Map, measure: Measure
) -> Truth:
    found = truth(_bochner(run, space, measure, f) is not None)
    return found if isinstance(measure, Lebesgue) else both(true_if_finite(run), found)


@MEANINGS.of("MeasureTheory.ae")
def almost_everywhere(run: Evaluation, _space: None, _bundle: None, measure: Measure) -> Filter:
    return Filter([x for x, _ in charged(run, measure)])


def _measurable_on(run: Evaluation, domain: SomeSpace) -> Truth:
    return true_if_finite(run) if domain.elements is not None else assumed(run)


MEANINGS.update(
    {
        "MeasureTheory.SFinite": lambda run, _space, _measure: true_if_finite(run),
        "Measurable MeasureTheory.StronglyMeasurable": lambda run, domain, _space, _f: (
            _measurable_on(run, domain)
        ),
        "AEMeasurable": lambda run, domain, _space, _f, _measure: _measurable_on(run, domain),
        "MeasurableSet": lambda run, space, _subset: _measurable_on(run, space),
        "MeasureTheory.NullMeasurableSet": lambda run, space, _subset, _measure: _measurable_on(
            run, space
        ),
    }
)
