"""The tables against Mathlib itself, and conjectures whose truth is known."""

import re
from pathlib import Path

import pytest

from harness.check import export
from harness.numeric.engine import Settings, check_statement, statements_of
from harness.numeric.meanings.table import TABLE
from harness.numeric.spaces.classes import OVER_REALS
from harness.numeric.spaces.universe import STAND_INS
from harness.project.root import Project
from harness.system.workspace import open_workspace

pytestmark = pytest.mark.needs_mathlib
HERE = Path(__file__).parent
CONJECTURES = (HERE / "conjectures.txt").read_text(encoding="utf-8")
EXPECTED = re.findall(r"/-- ([\w-]+) -/ (?:theorem|def) (\S+)", CONJECTURES)
CLASS_CLAIMS = [
    f"{name} {'Real ' * (name in OVER_REALS)}({space.source})"
    for space in STAND_INS
    for name in sorted(space.classes)
]


@pytest.fixture(scope="module")
def reply(tmp_path_factory):
    """One run of Lean serves the whole file."""
    path = tmp_path_factory.mktemp("conjectures") / "Conjectures.lean"
    checks = "".join(f"#synth {claim}\n" for claim in CLASS_CLAIMS)
    path.write_text(CONJECTURES + checks, encoding="utf-8")
    with open_workspace(Project(HERE.parent.parent), offline=True) as workspace:
        return export.ask(workspace, file=str(path), signatures=True)


def test_each_type_has_the_classes_listed_for_it(reply):
    first = CONJECTURES.count("\n") + 1
    failures = [
        CLASS_CLAIMS[e["line"] - first] if e["line"] >= first else e for e in reply["errors"]
    ]
    assert failures == []


def test_each_meaning_takes_the_arguments_of_its_constant(reply):
    checked = TABLE.by_name.keys() - {"Real.arctan", "Nat.fib"}  # The missions do not import these.
    signatures = {name: p for name, p in reply["signatures"].items() if name in checked}
    assert {
        n: p for n, p in signatures.items() if p is None or len(p) != TABLE.by_name[n].arity
    } == {}


def test_conjectures_get_their_verdicts(reply):
    results = [check_statement(statement, Settings()) for statement in statements_of(reply)]
    assert {r.declaration: r.verdict for r in results} == {n: verdict for verdict, n in EXPECTED}
