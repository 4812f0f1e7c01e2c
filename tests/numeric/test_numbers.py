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
from harness.numeric.core import elementary, reals
from harness.numeric.core.roots import find_root
from harness.numeric.core.subsets import MAX_MEMBERS
from harness.numeric.core.table import MEANINGS, meaning
from harness.numeric.core.trial import Limit, Mode, now
from harness.numeric.core.truth import FALSE, NEAR, TRUE
from harness.numeric.spaces.extended import ENNREAL, EREAL
from harness.numeric.spaces.fields import REAL
from harness.numeric.spaces.integers import INT, NAT, fin
from harness.numeric.spaces.matrices import matrices
from harness.numeric.spaces.sets import interval

quick = settings(max_examples=40)
rationals = st.fractions(-9, 9, max_denominator=12).map(lambda x: fmpq(x.numerator, x.denominator))
extended = st.one_of(rationals, st.sampled_from([0, math.inf, -math.inf]))
FUNCTIONS = [
    reals.divide,
    elementary.real_power,
    lambda x, y: elementary.sqrt(x) + elementary.log(y),
    lambda x, y: elementary.arcsin(x) - elementary.arccos(y),
]


@quick
@given(rationals, rationals, st.sampled_from(FUNCTIONS))
def test_the_three_modes_agree_junk_values_included(x, y, function):
    now.start(Mode.EXACT)
    expected = pytest.approx(reals.to_float(function(x, y)), rel=1e-9, abs=1e-7)
    now.start(Mode.FLOAT)
    assert function(float(x), float(y)) == expected
    now.start(Mode.SEARCH)
    with np.errstate(all="ignore"):
        assert function(np.array([float(x)]), np.array([float(y)]))[0] == expected


@quick
@given(st.integers(-50, 50), st.integers(-9, 9))
def test_integer_division_is_euclidean(a, b):
    assert b * INT.div(a, b) + INT.mod(a, b) == a
    assert b == 0 or 0 <= INT.mod(a, b) < abs(b)


@quick
@given(extended, extended, extended)
def test_extended_arithmetic_is_associative_and_ordered(a, b, c):
    for space, (x, y, z) in ((EREAL, (a, b, c)), (ENNREAL, (abs(a), abs(b), abs(c)))):
        for op in (space.add, space.mul):
            assert space.eq(op(op(x, y), z), op(x, op(y, z))) == TRUE
        assert space.le(space.inf(x, y), space.sup(x, z)) == TRUE
    assert ENNREAL.le(abs(a), ENNREAL.add(ENNREAL.sub(abs(a), abs(b)), abs(b))) == TRUE


def test_a_tie_is_never_certain_and_a_wide_ball_decides_nothing():
    two = elementary.sqrt(2) * elementary.sqrt(2)
    assert (reals.eq(two, 2), reals.lt(two, 2), reals.lt(two, 3)) == (NEAR, -NEAR, TRUE)
    assert reals.eq(elementary.sqrt(fmpq(9, 4)), fmpq(3, 2)) == TRUE and not now.doubts
    assert reals.floor(two) == 2 and now.doubts
    with pytest.raises(Limit, match="precision"):
        reals.le(arb(2, 0.001), 2)


def test_a_model_meets_equations_within_the_tolerance():
    now.start(Mode.FLOAT)
    assert (reals.eq(1e6, 1e6 + 0.01), reals.eq(1.0, 1.000001)) == (TRUE, FALSE)


@quick
@given(rationals.filter(bool), rationals)
def test_a_certain_root_is_a_root(a, b):
    now.start(Mode.EXACT)
    assert find_root(lambda x: a * x + b, 5).value == -b / a
    root = find_root(lambda x: x * x - 2 * a * a, abs(a))
    assert root.is_certain and arb(root.value).overlaps(arb(2).sqrt() * abs(a))


def test_a_jump_across_zero_is_no_root():
    def jump(x):
        return (
            x
            + (fmpq(1, 10**90) if reals.sign(x * x - 2) >= 0 else -fmpq(1, 10**90))
            - arb(2).sqrt()
        )

    root = find_root(jump, 1)
    assert root is None or not root.is_certain


@quick
@given(st.fractions(Fraction(-99, 100), Fraction(99, 100), max_denominator=100))
def test_series_enclose_their_sums(r):
    now.start(Mode.EXACT)
    r = reals.adapt(r)
    assert (
        series(lambda n: n * reals.power(r, n)).overlaps(arb(r / fmpq(1 - r) ** 2)) and now.doubts
    )


def test_slow_series_are_extrapolated_divergent_or_cut_off():
    assert series(lambda n: fmpq(1, (n + 1) ** 2)).overlaps(arb.pi() ** 2 / 6)
    assert series(lambda n: fmpq(reals.power(-1, n), n + 1)) is None
    with pytest.raises(Limit, match="terms on a series"):
        series(lambda n: 1 / ((n + 2) * arb(n + 2).log()))


@quick
@given(rationals, rationals)
def test_integrals_and_their_enclosures_contain_the_value(a, b):
    for enclosing in (False, True):
        now.start(Mode.EXACT)
        now.enclosing = enclosing
        assert arb(integral(abs, a, b)).overlaps(arb(b * abs(b) - a * abs(a)) / 2)
        assert bool(now.doubts) == (a != b and not enclosing)


def test_singular_integrals():
    assert integral(lambda x: 1 / elementary.sqrt(x), 0, 1).overlaps(arb(2))
    assert integral(lambda x: 1 / x, -1, 2) is None
    with pytest.raises(Limit, match="subdivisions"):
        integral(elementary.sin, 0, 10**6)


def test_derivatives_exist_only_where_the_sides_agree():
    assert derivative(abs, 0) is None and derivative(elementary.sqrt, 0, (RIGHT,)) is None
    assert derivative(abs, 0, (RIGHT,)) == 1
    assert derivative(lambda x: derivative(elementary.exp, x), 1).overlaps(arb(1).exp())
    with pytest.raises(Limit, match="nested derivatives"):
        derivative(lambda x: derivative(lambda y: derivative(elementary.exp, y), x), 1)


@pytest.mark.parametrize(
    "explode",
    [
        lambda: MEANINGS["Nat.factorial"].function(10**6),
        lambda: MEANINGS["Nat.Prime"].function(2**999 + 1),
        lambda: MEANINGS["OfScientific.ofScientific"].function(REAL, 1, False, 10**9),
        lambda: reals.power(fmpq(3, 2), 2**999),
        lambda: interval(NAT, 0, MAX_MEMBERS, "cc").members(),
        lambda: (square := matrices(fin(9), fin(9), REAL)).det(square.literal(1)),
    ],
)
def test_sizes_have_limits(explode):
    with pytest.raises(Limit, match="limit"):
        explode()


def test_a_constant_has_one_meaning():
    with pytest.raises(ValueError, match="two meanings"):
        meaning("Real.sqrt")(lambda x: x)
