"""The table of meanings and the classes of types, against Mathlib itself."""

import re

import pytest
from exports import NAMES, ask_lean, source

from harness.numeric.meanings.table import TABLE
from harness.numeric.spaces.classes import OVER_REALS
from harness.numeric.spaces.universe import STAND_INS

pytestmark = pytest.mark.needs_mathlib
IMPORTS = sorted({line for name in NAMES for line in re.findall(r"(?m)^import .*", source(name))})
# Mathlib has these in modules that the missions do not import.
PREAMBLE = [
    *IMPORTS,
    "noncomputable instance {n} : MeasurableSpace (EuclideanSpace ℝ (Fin n)) := borel _",
    "instance {n} : BorelSpace (EuclideanSpace ℝ (Fin n)) := ⟨rfl⟩",
    *(
        f"instance : Field (ZMod {p}) := {{ (inferInstance : CommRing (ZMod {p})) with "
        "exists_pair_ne := by decide, mul_inv_cancel := by decide +kernel, "
        "inv_zero := by decide +kernel, nnqsmul := _, qsmul := _, "
        "nnqsmul_def := fun _ _ => rfl, qsmul_def := fun _ _ => rfl }"
        for p in (2, 3)
    ),
]
LINES = [
    *PREAMBLE,
    *(
        f"#synth {name} {'Real ' * (name in OVER_REALS)}({space.source})"
        for space in STAND_INS
        for name in sorted(space.classes)
    ),
]


@pytest.fixture(scope="module")
def reply():
    """One run of Lean serves the whole file."""
    return ask_lean("\n".join(LINES), signatures=True)


def test_each_type_has_the_classes_listed_for_it(reply):
    assert [LINES[error["line"] - 1] for error in reply["errors"]] == []


def test_each_meaning_takes_the_arguments_of_its_constant(reply):
    not_imported = {"Irrational", "Nat.fib", "Real.arctan"}  # by the missions
    checked = TABLE.by_name.keys() - not_imported
    signatures = {name: p for name, p in reply["signatures"].items() if name in checked}
    assert {
        n: p for n, p in signatures.items() if p is None or len(p) != TABLE.by_name[n].arity
    } == {}
