"""Conjectures whose truth is known, from their committed terms. Most of this needs no Lean."""

from dataclasses import replace
from functools import cache

import pytest
from exports import FOLDER, NAMES, committed, exported, needs_mathlib, verdicts

from harness.numeric.engine import Settings, check_statement, statements_of
from harness.numeric.meanings.table import TABLE
from harness.numeric.results import Result
from harness.numeric.search import automatic
from harness.numeric.spaces.classes import OVER_REALS
from harness.numeric.spaces.universe import STAND_INS
from harness.numeric.terms.syntax import NO_LEVEL, Bind, Const, Lit, Var, instantiate, telescope

SETTINGS = Settings(raise_internal_errors=True)
EXPECTED = {(file, n): verdict for file in NAMES for n, verdict in verdicts(file).items()}
CLASSES = sorted({name for space in STAND_INS for name in space.classes})
EXPORTED = {"#cases", "#construct", "#inductive", "#prop", "#type"}
# Lean cannot export these here: the missions do not build the modules of the first three, and only
# older versions of Mathlib write `⊂` on sets with the last.
WRITTEN_BY_HAND = {
    "Irrational": Const("Not", (Const("Irrational", (Const("Real.sqrt", (Lit(9),)),)),)),
    "Nat.fib": Const("Eq", (Const("Nat"), Const("Nat.fib", (Lit(20),)), Lit(6765))),
    "Real.arctan": Const("LT.lt", (Const("Real"), Const("Real.arctan", (Lit(-9),)), Lit(-1))),
    "HasSSubset.SSubset": Const(
        "HasSSubset.SSubset",
        (Const("Finset", (Const("Nat"),)), *(Const("Finset.range", (Lit(n),)) for n in (2, 3))),
    ),
}


@cache
def statements(file):
    if not (FOLDER / f"{file}.json").exists():
        pytest.skip(f"{file} has not been exported")
    return {statement.name: statement for statement in statements_of(committed(file))}


def conjectures(*wanted):
    return [key for key, verdict in EXPECTED.items() if verdict in wanted]


def with_conclusion(term, change):
    binders, conclusion = telescope(term)
    term = change(conclusion)
    for binder in reversed(binders):
        term = replace(binder, body=term)
    return term


def negation(term):
    return Const("Not", (term,))


@pytest.fixture
def briefly(monkeypatch):
    """Checks another term in a statement's place, on fewer samples."""
    for name, value in (("SAMPLES", 30), ("MAX_SAMPLES", 60), ("BUDGET", 10_000)):
        monkeypatch.setattr(automatic, name, value)
    return lambda statement, term: check_statement(replace(statement, term=term), SETTINGS)


@pytest.mark.parametrize(("file", "name"), EXPECTED)
def test_a_conjecture_gets_its_verdict(file, name):
    result = check_statement(statements(file)[name], SETTINGS)
    assert result.verdict == EXPECTED[file, name], result.reason
    assert Result.model_validate_json(result.model_dump_json()) == result
    if result.verdict == "holds" and result.comparison and result.comparison.relation in "≤<":
        assert len(result.pairs) + sum(out.count for out in result.left_out) == result.witnesses


@pytest.mark.parametrize(
    "file", [pytest.param(n, marks=[pytest.mark.needs_mathlib] * needs_mathlib(n)) for n in NAMES]
)
def test_the_committed_terms_are_current(file, toolchain):
    assert exported(file) == committed(file), "run `python tests/numeric/exports.py`"


def constants_of(statement):
    definitions = statement.program.reached(statement.term).values()
    terms = [
        statement.term,
        *(t for d in definitions for t in (d.body, *(p.type for p in d.params))),
    ]
    return {part.name for term in terms for part in term.walk() if isinstance(part, Const)}


def test_every_meaning_has_a_true_and_a_false_conjecture(briefly):
    """Where no false one is written, a true one must fail once its conclusion is denied."""
    uses = {key: constants_of(statements(key[0])[key[1]]) for key in EXPECTED}
    in_true = set().union(*(uses[key] for key in conjectures("holds")))
    in_false = set().union(*(uses[key] for key in conjectures("refuted", "suspect")))
    for file, name in conjectures("holds"):
        statement = statements(file)[name]
        if (uses[file, name] & TABLE.by_name.keys()) - in_false:
            denied = briefly(statement, with_conclusion(statement.term, negation))
            assert denied.verdict != "holds", name
            in_false |= uses[file, name] if denied.has_failed else set()
    # The compiler makes the hints itself, and the other two groups have tests of their own.
    hints = {name for name in TABLE.by_name if name.startswith("#")} - EXPORTED
    wanted = TABLE.by_name.keys() - hints - set(CLASSES) - WRITTEN_BY_HAND.keys()
    assert (sorted(wanted - in_true), sorted(wanted - in_false)) == ([], [])


def some_statement():
    return next(iter(statements("programs").values()))


@pytest.mark.parametrize("term", WRITTEN_BY_HAND.values(), ids=WRITTEN_BY_HAND)
def test_a_meaning_that_cannot_be_exported_here(briefly, term):
    assert briefly(some_statement(), term).verdict == "holds"
    assert briefly(some_statement(), negation(term)).verdict == "refuted"


@pytest.mark.parametrize("name", CLASSES)
def test_some_type_stands_in_for_each_class(briefly, name):
    def equal(second):
        instance = Const(name, (*[Const("Real")] * (name in OVER_REALS), Var(0)))
        term = Const("Eq", (Var(0), Var(1), Var(second)))
        term = Bind("all", "a", Var(0), Bind("all", "b", Var(0), term, 2), 1)
        return Bind("all", "α", Const("#type"), Bind("imp", "_", instance, term, NO_LEVEL), 0)

    assert briefly(some_statement(), equal(1)).verdict == "holds"
    assert briefly(some_statement(), equal(2)).verdict == "refuted"


WRAPPINGS = {
    "True ∧": lambda term: Const("And", (Const("True"), term)),
    "¬¬": lambda term: negation(negation(term)),
    "an unused binder": lambda term: Bind(
        "all", "unused", Const("Nat"), instantiate(term, (), 1), 0
    ),
    "True ∧, then an unused binder": lambda term: WRAPPINGS["an unused binder"](
        WRAPPINGS["True ∧"](term)
    ),
}
TRUE_BUT_DOUBTED = [("analysis", "remembered_series")]


@pytest.mark.parametrize("file", NAMES)
@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_wrapping_a_true_claim_never_refutes_it(briefly, file, wrapping):
    """A wrapped claim is evaluated by the inner quantifiers, and not by the search for points."""
    for own_file, name in [*conjectures("holds", "no-witness"), *TRUE_BUT_DOUBTED]:
        if own_file == file:
            statement = statements(file)[name]
            assert briefly(statement, WRAPPINGS[wrapping](statement.term)).verdict != "refuted", (
                name
            )
