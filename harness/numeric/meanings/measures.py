"""Measures and integrals."""

from collections.abc import Callable

from harness.numeric.analysis.quadrature import integral
from harness.numeric.core.reals import Number, is_infinite, maximum
from harness.numeric.core.subsets import Subset, finite, universe
from harness.numeric.core.table import meaning, meanings
from harness.numeric.core.trial import Unsupported, Value, now
from harness.numeric.core.truth import ASSUMED, FINITE, Truth, both, decide, every, granted, truth
from harness.numeric.meanings.calculus import or_junk
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.fields import REAL
from harness.numeric.spaces.integers import require
from harness.numeric.spaces.matrices import total
from harness.numeric.spaces.measures import Lebesgue, Measure
from harness.numeric.spaces.products import product
from harness.numeric.spaces.sets import sets

_M = "MeasureTheory"


def measurable_on(domain: Space) -> Truth:
    return granted(FINITE if domain.elements is not None else ASSUMED)


@meaning(f"{_M}.MeasureSpace.volume")
def volume(space: Space) -> Lebesgue:
    require(space, REAL)
    return Lebesgue(universe(REAL))


@meaning(f"{_M}.Measure.restrict")
def restrict(space: Space, measure: Value, subset: Value) -> Value:
    if isinstance(measure, Lebesgue):
        return Lebesgue(sets(REAL, False).inf(measure.within, subset))
    return Measure(space, [(x, mass) for x, mass in measure.atoms if decide(subset(x))])


@meaning(f"{_M}.Measure.prod")
def product_measure(first: Space, second: Space, a: Measure, b: Measure) -> Measure:
    now.spend(len(a.atoms) * len(b.atoms))
    atoms = [((x, y), ENNREAL.mul(m, n)) for x, m in a.atoms for y, n in b.atoms]
    return Measure(product(first, second), atoms)


@meaning(f"{_M}.lintegral", costly=True)
def lower_integral(_space: None, measure: Measure, f: Value) -> Value:
    return total(ENNREAL, (ENNREAL.mul(mass, f(x)) for x, mass in measure.charged()))


def _lebesgue_integral(within: Subset, f: Value) -> Number | None:
    if not within.is_interval or within.low is None or within.high is None:
        raise Unsupported("a Lebesgue integral over a set that is not a bounded interval")
    return integral(f, within.low, maximum(within.low, within.high))


def _bochner(space: Space, measure: Value, f: Value) -> Value:
    """`None` if the function is not integrable."""
    if isinstance(measure, Lebesgue):
        require(space, REAL)
        return _lebesgue_integral(measure.within, f)
    atoms, zero = measure.charged(), space.literal(0)
    if any(is_infinite(mass) and not decide(space.eq(f(x), zero)) for x, mass in atoms):
        return None
    return total(space, (space.smul(mass, f(x)) for x, mass in atoms if not is_infinite(mass)))


@meaning(f"{_M}.integral", costly=True)
def bochner_integral(_domain: None, space: Space, measure: Value, f: Value) -> Value:
    found = _bochner(space, measure, f)
    return or_junk(found) if space is REAL or found is not None else space.literal(0)


@meaning(f"{_M}.Integrable")
def is_integrable(space: Space, _domain: None, f: Value, measure: Value) -> Truth:
    found = truth(_bochner(space, measure, f) is not None)
    return found if isinstance(measure, Lebesgue) else both(granted(FINITE), found)


@meaning(f"{_M}.ae")
def almost_everywhere(_space: None, _bundle: None, measure: Measure) -> Callable[[Value], Truth]:
    """A filter is the test of whether a predicate holds eventually."""
    return lambda holds: every(holds, [x for x, _ in measure.charged()])


meanings(
    {
        f"{_M}.Measure.dirac": lambda space, x: Measure(space, [(x, 1)]),
        f"{_M}.Measure.count": lambda space: Measure(space, [(x, 1) for x in space.listed()]),
        f"{_M}.Measure.map": lambda _domain, space, f, measure: measure.push(space, f),
        f"{_M}.Measure.support": lambda space, measure: finite(
            space, [x for x, _ in measure.charged()]
        ),
        f"{_M}.IsProbabilityMeasure": lambda space, measure: ENNREAL.eq(
            measure(universe(space)), 1
        ),
        f"{_M}.SFinite": lambda _space, _measure: granted(FINITE),
        "Filter.Eventually": lambda _space, holds, eventually: eventually(holds),
        "Measurable": lambda domain, _space, _f: measurable_on(domain),
        f"{_M}.StronglyMeasurable": lambda domain, _space, _f: measurable_on(domain),
        "AEMeasurable": lambda domain, _space, _f, _measure: measurable_on(domain),
        "MeasurableSet": lambda space, _subset: measurable_on(space),
        f"{_M}.NullMeasurableSet": lambda space, _subset, _measure: measurable_on(space),
    }
)
