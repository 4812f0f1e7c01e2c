"""How a failure is shrunk, shown, and written as Lean."""

import pytest
from exports import committed

from harness.numeric.engine import Settings, check_statement, statements_of
from harness.numeric.results import Comparison


def checked(name):
    (statement,) = (s for s in statements_of(committed("programs")) if s.name == name)
    return check_statement(statement, Settings(raise_internal_errors=True))


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("sorted_distinct", ["[0, 0]"]),
        ("filter_keeps", ["[0]", "fun _ => false"]),
        ("always_left", ["Sum.inr false"]),
        ("aces_only", ["Suit.clubs", "(1 : Fin 13)"]),
        ("pushed_in_front", ['"b"']),
        ("negation_flips", ["(-9223372036854775808 : Int64)"]),
        ("deep_miscount", []),
    ],
)
def test_values_of_every_type_shrink_and_are_written_as_lean(name, sources):
    assert [binding.source for binding in checked(name).bindings] == sources


def test_a_failure_inside_the_conclusion_names_its_value_and_its_sides():
    result = checked("inner_failure")
    assert [(b.name, b.source) for b in result.inner_bindings] == [("k", "3")]
    assert result.counterexample == {"n": "4", "k": "3"} and result.sides == ("9", "8")
    assert result.comparison == Comparison(left="k * k", relation="≤", right="2 * n")


def test_a_type_variable_is_written_as_a_type():
    stand_in, items = checked("palindrome").bindings
    assert (stand_in.shown, stand_in.source) == ("ℕ", "Nat") and items.source in (
        "[0, 1]",
        "[1, 0]",
    )
