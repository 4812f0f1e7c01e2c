"""Independence, under a measure with finitely many atoms."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import partial, reduce
from itertools import product as cartesian
from math import prod

from harness.numeric.arithmetic.grades import SAMPLED, TRUE, Truth, both
from harness.numeric.arithmetic.numbers import Number, is_infinite
from harness.numeric.certainty.notes import ONLY_SAMPLED
from harness.numeric.certainty.obstacles import Unsupported
from harness.numeric.core.evaluation import Evaluation, Function, Value
from harness.numeric.core.logic import every
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.functions import dependent_functions
from harness.numeric.spaces.integers import NAT
from harness.numeric.spaces.maps import Map
from harness.numeric.spaces.measures import Atomic, Measure, charged
from harness.numeric.spaces.vectors import Table, is_index

MEANINGS = Meanings()
VARIABLES = 8
"""Of a sequence of random variables, this many are tested together."""


def _law(values: Sequence[Hashable], masses: Sequence[Number]) -> dict[Hashable, Number]:
    law: dict[Hashable, Number] = defaultdict(int)
    for value, mass in zip(values, masses, strict=True):
        law[value] += mass
    return law


def _factorises(
    run: Evaluation, measure: Measure, variables: Sequence[tuple[SomeSpace, Map]]
) -> Truth:
    """Whether the joint law of some random variables is the product of their own."""
    atoms = charged(run, measure)
    masses = [mass for _, mass in atoms]
    if any(map(is_infinite, masses)):
        raise Unsupported("independence under an infinite measure")
    rows = [tuple(space.key(run, f(run, x)) for space, f in variables) for x, _ in atoms]
    joint = _law(rows, masses)
    laws = [_law([row[i] for row in rows], masses) for i in range(len(variables))]
    run.spend(prod(map(len, laws)))

    def agrees(run: Evaluation, values: tuple[Hashable, ...]) -> Truth:
        expected: Number = 1
        for law, value in zip(laws, values, strict=True):
            expected = expected * law[value]
        return run.arithmetic.eq(joint[values], expected)

    return every(run, agrees, cartesian(*laws))


@MEANINGS.of("ProbabilityTheory.iIndepFun")
def are_independent(
    run: Evaluation,
    _outcomes: None,
    index: SomeSpace,
    fibre: Function[Value, SomeSpace],
    f: Function[Value, Map],
    measure: Measure,
) -> Truth:
    indices = index.elements
    grade: Truth = TRUE
    if indices is None:
        require(index, NAT)
        run.notes.add(ONLY_SAMPLED)
        indices, grade = range(VARIABLES), SAMPLED
    # The empty family's condition is that the whole space has mass 1.
    grade = both(grade, ENNREAL.eq(run, ENNREAL.total(run, (m for _, m in measure.atoms)), 1))
    return both(grade, _factorises(run, measure, [(fibre(run, i), f(run, i)) for i in indices]))


@MEANINGS.of("ProbabilityTheory.IndepFun")
def is_independent(
    run: Evaluation, _outcomes: None, a: SomeSpace, b: SomeSpace, f: Map, g: Map, measure: Measure
) -> Truth:
    return _factorises(run, measure, [(a, f), (b, g)])


@MEANINGS.of("MeasureTheory.Measure.pi", remembered=True)
def product_law(
    run: Evaluation,
    index: SomeSpace,
    fibre: Function[Value, SomeSpace],
    laws: Function[Value, Measure],
) -> Atomic:
    if not is_index(index):
        index.refuse("a product of measures")
    indices = index.listed()
    factors = [laws(run, i).atoms for i in indices]
    run.spend(prod(map(len, factors)))
    atoms = []
    for row in cartesian(*factors):
        point = Table(zip(indices, (x for x, _ in row), strict=True))
        masses: list[Number] = [1, *(mass for _, mass in row)]
        atoms.append((point, reduce(partial(ENNREAL.mul, run), masses)))
    return Atomic(dependent_functions(run, index, fibre), atoms)
