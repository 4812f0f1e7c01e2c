"""Independence, under a measure with finitely many atoms."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import reduce
from itertools import product as cartesian
from math import prod

from harness.numeric.core import reals
from harness.numeric.core.table import meaning
from harness.numeric.core.trial import Unsupported, Value, now
from harness.numeric.core.truth import SAMPLED, SOME, TRUE, Truth, both, every
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.components import Table
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.functions import DependentFunctions
from harness.numeric.spaces.integers import NAT, require
from harness.numeric.spaces.measures import Measure

VARIABLES = 8
"""Of a sequence of random variables, this many are tested together."""
Variable = Callable[[Value], Hashable]


def _law(measure: Measure, variable: Variable) -> dict[Hashable, Value]:
    law: dict[Hashable, Value] = defaultdict(int)
    for outcome, mass in measure.charged():
        law[variable(outcome)] += mass
    return law


def _factorises(measure: Measure, variables: Sequence[Variable]) -> Truth:
    if any(reals.is_infinite(mass) for _, mass in measure.atoms):
        raise Unsupported("independence under an infinite measure")
    joint = _law(measure, lambda outcome: tuple(variable(outcome) for variable in variables))
    laws = [_law(measure, variable) for variable in variables]
    now.spend(prod(map(len, laws)))

    def agrees(values: tuple[Hashable, ...]) -> Truth:
        return reals.eq(joint[values], prod(law[x] for law, x in zip(laws, values, strict=True)))

    return every(agrees, cartesian(*laws))


def _keyed(space: Space, f: Value) -> Variable:
    return lambda outcome: space.key(f(outcome))


@meaning("ProbabilityTheory.iIndepFun")
def are_independent(
    _outcomes: None, index: Space, fibre: Value, f: Value, measure: Measure
) -> Truth:
    indices, grade = index.elements, TRUE
    if indices is None:
        require(index, NAT)
        now.remark(SOME)
        indices, grade = range(VARIABLES), SAMPLED
    # The empty family's condition is that the whole space has mass 1.
    grade = both(grade, reals.eq(sum(_law(measure, lambda _: ()).values()), 1))
    return both(grade, _factorises(measure, [_keyed(fibre(i), f(i)) for i in indices]))


@meaning("MeasureTheory.Measure.pi", costly=True)
def product_law(index: Space, fibre: Value, laws: Value) -> Measure:
    indices = index.listed()
    factors = [laws(i).atoms for i in indices]
    now.spend(prod(map(len, factors)))
    atoms = [
        (
            Table(zip(indices, (x for x, _ in row), strict=True)),
            reduce(ENNREAL.mul, (m for _, m in row), 1),
        )
        for row in cartesian(*factors)
    ]
    return Measure(DependentFunctions(index, fibre), atoms)


@meaning("ProbabilityTheory.IndepFun")
def is_independent(
    _outcomes: None, a: Space, b: Space, f: Value, g: Value, measure: Measure
) -> Truth:
    return _factorises(measure, [_keyed(a, f), _keyed(b, g)])
