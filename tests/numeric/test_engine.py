"""Verdicts, limits, seeds, the user's own point and mutants, on statements of core Lean."""

from fractions import Fraction
from functools import partial

import pytest
from exports import committed

from harness.errors import UsageError
from harness.numeric import engine
from harness.numeric.arithmetic import numbers
from harness.numeric.engine import check_statement, statements_of
from harness.numeric.points import parse_point
from harness.numeric.terms.reading import MAX_NESTING

Settings = partial(engine.Settings, raise_internal_errors=True)


def test_a_counterexample_is_shrunk_and_names_the_junk_value(halving):
    result = check_statement(halving["truncates"], Settings())
    assert (result.verdict, result.counterexample, result.sides) == (
        "refuted",
        {"n": "0"},
        ("1", "0"),
    )
    assert result.junk == ("subtraction in ℕ stops at 0",)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (
            "crossing",
            "there is no witness: Z3 shows that h₁ : x < y and h₂ : y + 1 ≤ x cannot hold",
        ),
        ("none_below", "there is no witness: every case fails h : 2 ^ n % 7 = 3"),
        ("never_shorter", "no sample met h"),
    ],
)
def test_there_is_none_differs_from_none_was_found(name, reason):
    (statement,) = (s for s in statements_of(committed("witnesses")) if s.name == name)
    assert check_statement(statement, Settings()).reason.startswith(reason)


def test_no_witness_names_the_hypothesis(halving):
    result = check_statement(halving["vacuous"], Settings())
    assert (result.verdict, result.reason) == (
        "no-witness",
        "there is no witness: no values meet h",
    )


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("opaque_", "cannot evaluate Quot"),
        ("tower", "100000 bits on an integer"),
        ("long_sum", "the steps of one evaluation"),
        ("deep", "the depth of a recursion"),
        ("wide", "16 on a sampled dimension"),
    ],
)
def test_a_false_statement_beyond_a_limit_is_undecided(halving, name, reason):
    result = check_statement(halving[name], Settings())
    assert result.verdict == "undecided" and reason in result.reason


def check_term(term):
    export = {"statements": [{"name": "it", "is_theorem": True, "term": term}]}
    return check_statement(statements_of(export)[0], Settings())


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        (["future", 1], "cannot read"),
        (["c", "Not", 0, "True", "True"], "Not with 2 arguments, not 1"),
        ("No.Such.Constant", "cannot evaluate No.Such.Constant"),
    ],
)
def test_a_term_that_cannot_be_read_is_undecided(term, reason):
    assert reason in check_term(term).reason


def test_nesting_has_a_limit():
    term = "True"
    for depth in range(1, MAX_NESTING + 3):
        term = ["c", "Not", 0, term]
        if depth == MAX_NESTING:
            assert check_term(term).verdict == "holds"
    assert "nesting" in check_term(term).reason


def test_an_unknown_disjunct_decides_nothing_unless_the_other_is_true():
    assert check_term(["c", "Or", 0, ["x", "a gap"], "True"]).verdict == "holds"
    assert check_term(["c", "Or", 0, ["x", "a gap"], "False"]).verdict == "undecided"
    assert check_term(["imp", "h", ["x", "a gap"], ["c", "Not", 0, "True"]]).verdict == "undecided"


def test_time_is_the_last_limit(halving, monkeypatch):
    def forever(*_):
        while True:
            pass

    monkeypatch.setattr(engine, "SECONDS", 0.01)
    monkeypatch.setattr(engine, "check_automatically", forever)
    assert "CPU time" in check_statement(halving["square"], Settings()).reason


def test_a_seed_repeats_a_run(halving):
    first, again, other = (check_statement(halving["square"], Settings(s)) for s in (1, 1, 2))
    assert first == again != other


def test_at_fixes_some_variables(halving):
    def at(name, *options):
        return check_statement(halving[name], Settings(at=parse_point(options)))

    assert (at("truncates", "n=5").verdict, at("truncates", "n=5").witnesses) == ("holds", 1)
    assert at("doubles", "n=1").verdict == "no-witness"
    assert at("pointwise", "v=![1, 1/2], z=(0.25, 2)").pairs == ((1.25, 3.25),)
    for name, option in [("truncates", "n=-1"), ("square", "a=pi"), ("pointwise", "v=[1]")]:
        with pytest.raises(UsageError, match="does not fit the type"):
            at(name, option)


def test_at_reads_decimals_exactly():
    point = parse_point(["x=0.1+2^-3,y=-inf"])
    assert numbers.to_fraction(point["x"]) == Fraction(9, 40) and point["y"] == -numbers.INFINITY


@pytest.mark.parametrize(
    "option",
    ["x", "=1", "x=", "x=1,x=2", "x=1/0", "x=y", "x=len([])", "x=[1]*2", "x=1e99999",
     "x=" + "1" * 3000, "x=" + "(" * 900 + "1" + ")" * 900, "x=9^9^9^9^9"],
    ids=lambda option: option[:12],
)  # fmt: skip
def test_a_wrong_at_is_a_usage_error(option):
    with pytest.raises(UsageError, match="--at"):
        parse_point([option])


def test_mutants_show_what_a_theorem_could_spare(halving):
    mutants = check_statement(halving["doubles"], Settings(mutate=True)).mutants
    caught = {mutant.change: mutant.is_caught for mutant in mutants}
    assert caught["drop h"] and caught["n + 2 ≤ 2 * n ⟶ n + 2 < 2 * n"] and caught["n + 2 ⟶ n + 3"]
    assert not caught["2 * n ⟶ 3 * n"] and not caught["in h, 2 ≤ n ⟶ 2 < n"]
