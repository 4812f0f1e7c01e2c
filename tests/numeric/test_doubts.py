"""A doubt goes wherever its value goes, and a fault of the evaluator is never a verdict."""

import pytest

from harness.numeric import engine
from harness.numeric.arithmetic.exact import ExactArithmetic
from harness.numeric.arithmetic.grades import FALSE, NEAR, SAMPLED, TRUE
from harness.numeric.certainty.notes import Cause, Doubt, Junk
from harness.numeric.core.evaluation import Evaluation, Meter
from harness.numeric.core.logic import decide
from harness.numeric.core.subsets import Subset, universe
from harness.numeric.meanings.convexity import is_convex
from harness.numeric.spaces.integers import NAT
from harness.numeric.spaces.reals import REAL
from harness.numeric.spaces.subtypes import Subtype

ESTIMATED = Doubt(Cause.SERIES, "it was estimated")


@pytest.fixture
def run():
    return Evaluation(ExactArithmetic(), Meter())


def estimate(run):
    run.notes.add(ESTIMATED)
    return run.notes.junk(0, "it diverges")


def test_a_remembered_value_brings_its_notes_to_whoever_uses_it(run):
    assert run.fork().remember("site", estimate) == 0 and not run.notes.doubts
    assert run.remember("site", lambda run: pytest.fail("it was not remembered")) == 0
    assert run.notes.doubts == (ESTIMATED,) and Junk("it diverges") in run.notes.entries


def test_a_doubt_passes_through_memos_inside_memos(run):
    run.fork().remember("inner", estimate)
    run.fork().remember("outer", lambda run: run.remember("inner", estimate) + 1)
    assert run.remember("outer", estimate) == 1 and run.notes.doubts == (ESTIMATED,)


def test_a_doubt_that_is_already_noted_is_still_remembered(run):
    fork = run.fork()
    fork.notes.add(ESTIMATED)
    fork.remember("site", estimate)
    run.remember("site", estimate)
    assert run.notes.doubts == (ESTIMATED,)


def test_a_fork_starts_with_the_doubts_so_far(run):
    run.notes.add(ESTIMATED)
    assert run.fork().notes.doubts == (ESTIMATED,)


@pytest.mark.parametrize(("grade", "is_doubted"), [(TRUE, False), (-NEAR, True), (SAMPLED, True)])
def test_a_branch_on_less_than_certainty_is_a_doubt(run, grade, is_doubted):
    assert decide(run, grade) == (grade > 0) and bool(run.notes.doubts) == is_doubted


def test_a_member_of_a_subtype_carries_the_doubt_about_its_membership(run):
    def is_member(run, x):
        return TRUE if x >= estimate(run) else FALSE

    Subtype(run, universe(NAT), is_member).draw(run)
    assert run.notes.doubts == (ESTIMATED,)


def test_points_that_only_seem_to_be_members_cannot_show_that_a_set_is_not_convex(run):
    seeming = Subset(REAL, lambda run, x: SAMPLED if abs(x) == 1 else FALSE, marks=(-1, 1))
    assert is_convex(run, REAL, REAL, seeming) == FALSE and run.notes.doubts


def check(term, definitions=None, **settings):
    entry = {"name": "it", "is_theorem": True, "term": term}
    (statement,) = engine.statements_of({"statements": [entry], "definitions": definitions or {}})
    return engine.check_statement(statement, engine.Settings(**settings))


def real(head, *args):
    return ["c", head, 1, "Real", *args]


def test_a_search_for_a_root_does_not_launder_a_series():
    """`True ∧ ∀ x, 2 * x = ∑' n, 1 / (n + 1) ^ 1.00001 → 0 < x` is true."""

    def binary(head, a, b):
        return real(head, "Real", "Real", a, b)

    base = binary("HAdd.hAdd", real("Nat.cast", 1), ["n", 1])
    power = binary("HPow.hPow", base, binary("HDiv.hDiv", ["n", 100001], ["n", 100000]))
    term = ["l", "n", "Nat", binary("HDiv.hDiv", ["n", 1], power)]
    series = real("tsum", "Nat", term, ["c", "SummationFilter.unconditional", 0, None])
    equation = real("Eq", binary("HMul.hMul", ["n", 2], 0), series)
    claim = ["all", "x", "Real", ["imp", "_", equation, real("LT.lt", ["n", 0], 0)]]
    result = check(["c", "And", 0, "True", claim], raise_internal_errors=True)
    assert result.verdict == "suspect" and "series" in result.reason


def test_a_function_into_an_empty_type_is_no_counterexample():
    empty = ["c", "Fin", 0, ["n", 0]]
    assert check(["all", "f", ["p", "_", "Nat", empty], "False"]).verdict == "no-witness"


def test_a_fault_of_the_evaluator_is_reported_as_one_or_raised():
    ill_typed = ["c", "Not", 0, "Nat"]
    result = check(["c", "Or", 0, ill_typed, "True"])
    assert result.verdict == "undecided" and "TypeError" in result.internal_error
    with pytest.raises(TypeError):
        check(ill_typed, raise_internal_errors=True)
