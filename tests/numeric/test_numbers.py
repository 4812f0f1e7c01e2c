"""The evaluator's arithmetic and analysis, against facts known in closed form."""

import math
from fractions import Fraction

import numpy as np
import pytest
from flint import arb, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.numeric.analysis.derivatives import RIGHT, derivative
from harness.numeric.analysis.quadrature import integral
from harness.numeric.analysis.series import series
from harness.numeric.arithmetic.batch import BatchArithmetic
from harness.numeric.arithmetic.exact import ExactArithmetic
from harness.numeric.arithmetic.floating import FloatArithmetic
from harness.numeric.arithmetic.grades import FALSE, NEAR, TRUE
from harness.numeric.arithmetic.numbers import from_fraction, to_float
from harness.numeric.arithmetic.protocol import CannotBatch
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Meter
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.subsets import MAX_MEMBERS, interval
from harness.numeric.meanings import algebra, number_theory, numbers, special
from harness.numeric.meanings.table import TABLE
from harness.numeric.spaces.extended import ENNREAL, EREAL
from harness.numeric.spaces.finite import fin
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.matrices import matrices
from harness.numeric.spaces.reals import REAL

quick = settings(max_examples=40)
rationals = st.fractions(-9, 9, max_denominator=12).map(lambda x: fmpq(x.numerator, x.denominator))
extended = st.one_of(rationals, st.sampled_from([0, math.inf, -math.inf]))
exp, log = (TABLE.by_name[name].function for name in ("Real.exp", "Real.log"))
FUNCTIONS = [
    REAL.div,
    REAL.rpow,
    lambda run, x, y: special.sqrt(run, x) + log(run, y),
    lambda run, x, y: special.arcsin(run, x) - special.arccos(run, y),
]


def start(arithmetic=ExactArithmetic):
    return Evaluation(arithmetic(), Meter())


@quick
@given(rationals, rationals, st.sampled_from(FUNCTIONS))
def test_the_three_arithmetics_agree_junk_values_included(x, y, function):
    expected = pytest.approx(to_float(function(start(), x, y)), rel=1e-9, abs=1e-7)
    assert function(start(FloatArithmetic), float(x), float(y)) == expected
    with np.errstate(all="ignore"):
        batch = function(start(BatchArithmetic), np.array([float(x)]), np.array([float(y)]))
    assert batch[0] == expected


def test_a_batch_refuses_to_branch():
    with pytest.raises(CannotBatch):
        BatchArithmetic().floor(np.array([0.5, 1.5]))


@quick
@given(st.integers(-50, 50), st.integers(-9, 9))
def test_integer_division_is_euclidean(a, b):
    run = start()
    assert b * INT.div(run, a, b) + INT.mod(run, a, b) == a
    assert b == 0 or 0 <= INT.mod(run, a, b) < abs(b)


@quick
@given(extended, extended, extended)
def test_extended_arithmetic_is_associative_and_ordered(a, b, c):
    run = start()
    for space, (x, y, z) in ((EREAL, (a, b, c)), (ENNREAL, (abs(a), abs(b), abs(c)))):
        for op in (space.add, space.mul):
            assert space.eq(run, op(run, op(run, x, y), z), op(run, x, op(run, y, z))) == TRUE
        assert space.le(run, space.inf(run, x, y), space.sup(run, x, z)) == TRUE
    restored = ENNREAL.add(run, ENNREAL.sub(run, abs(a), abs(b)), abs(b))
    assert ENNREAL.le(run, abs(a), restored) == TRUE


def test_a_tie_is_never_certain_and_a_wide_ball_decides_nothing():
    exact = ExactArithmetic()
    two = exact.sqrt(2) * exact.sqrt(2)
    assert (exact.eq(two, 2), exact.lt(two, 2), exact.lt(two, 3)) == (NEAR, -NEAR, TRUE)
    assert exact.eq(exact.sqrt(fmpq(9, 4)), fmpq(3, 2)) == TRUE and not exact.notes.doubts
    assert exact.floor(two) == 2 and exact.notes.doubts
    with pytest.raises(Limit, match="precision"):
        exact.le(arb(2, 0.001), 2)
    with pytest.raises(Limit, match="precision"):
        ExactArithmetic().floor(arb(2.75, 0.5))


def test_a_ball_has_no_denominator():
    with pytest.raises(Limit, match="precision"):
        TABLE.by_name["Rat.den"].function(arb(1) / 3)


def test_a_model_meets_equations_within_the_tolerance_and_is_always_in_doubt():
    floating = FloatArithmetic()
    assert (floating.eq(1e6, 1e6 + 0.01), floating.eq(1.0, 1.000001)) == (TRUE, FALSE)
    assert floating.notes.doubts and floating.fork().notes.doubts


@quick
@given(rationals.filter(bool), rationals)
def test_an_enclosed_root_is_a_root(a, b):
    exact = ExactArithmetic()
    assert exact.find_root(lambda x: a * x + b, 5).value == -b / a
    root = exact.find_root(lambda x: x * x - 2 * a * a, abs(a))
    assert root.is_enclosed and arb(root.value).overlaps(arb(2).sqrt() * abs(a))


def test_a_jump_across_zero_is_no_root():
    exact = ExactArithmetic()

    def jump(x):
        return x - arb(2).sqrt() + fmpq(1 if exact.sign(x * x - 2) >= 0 else -1, 10**90)

    assert exact.find_root(jump, 1) is None or exact.notes.doubts


@quick
@given(st.fractions(Fraction(-99, 100), Fraction(99, 100), max_denominator=100).map(from_fraction))
def test_series_enclose_their_sums(r):
    run = start()
    found = series(run, lambda run, n: n * run.arithmetic.power(r, n))
    assert found.overlaps(arb(r / fmpq(1 - r) ** 2)) and run.notes.doubts


def test_slow_series_are_extrapolated_divergent_or_cut_off():
    assert series(start(), lambda run, n: fmpq(1, (n + 1) ** 2)).overlaps(arb.pi() ** 2 / 6)
    assert series(start(), lambda run, n: fmpq(1 - n % 2 * 2, n + 1)) is None
    with pytest.raises(Limit, match="terms on a series"):
        series(start(), lambda run, n: 1 / ((n + 2) * arb(n + 2).log()))


@quick
@given(rationals, rationals, st.booleans())
def test_integrals_and_their_enclosures_contain_the_value(a, b, encloses):
    run = start()
    run.encloses_integrals = encloses
    assert arb(integral(run, REAL.abs, a, b)).overlaps(arb(b * abs(b) - a * abs(a)) / 2)
    assert bool(run.notes.doubts) == (a != b and not encloses)


def test_singular_integrals():
    assert integral(start(), lambda run, x: 1 / special.sqrt(run, x), 0, 1).overlaps(arb(2))
    assert integral(start(), lambda run, x: 1 / x, -1, 2) is None
    with pytest.raises(Limit, match="subdivisions"):
        integral(start(), special.sin, 0, 10**6)


def test_derivatives_exist_only_where_the_sides_agree():
    def derived(f):
        return lambda run, x: derivative(run, f, x)

    run = start()
    assert derivative(run, REAL.abs, 0) is None
    assert derivative(run, special.sqrt, 0, (RIGHT,)) is None
    assert derivative(run, REAL.abs, 0, (RIGHT,)) == 1
    assert derivative(run, derived(exp), 1).overlaps(arb(1).exp())
    with pytest.raises(Limit, match="nested derivatives"):
        derivative(run, derived(derived(exp)), 1)


@pytest.mark.parametrize(
    "explode",
    [
        lambda run: numbers.factorial(run, 10**6),
        lambda run: number_theory.is_prime(2**521 - 1),
        lambda run: algebra.decimal(run, REAL, 1, False, 10**9),
        lambda run: run.arithmetic.power(fmpq(3, 2), 2**999),
        lambda run: interval(NAT, 0, MAX_MEMBERS, "cc").members(run),
        lambda run: (square := matrices(fin(9), fin(9), fin(2))).det(run, square.literal(run, 1)),
        lambda run: fin(2**99),
    ],
)
def test_sizes_have_limits(explode):
    with pytest.raises(Limit, match="limit"):
        explode(start())


def test_a_constant_has_one_meaning():
    with pytest.raises(ValueError, match="two meanings"):
        Meanings([special.MEANINGS, special.MEANINGS])
