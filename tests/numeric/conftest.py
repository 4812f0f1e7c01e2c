"""A small mission in core Lean, exported once, and a way to check it against any model."""

import sys
import textwrap
from pathlib import Path

import pytest

from harness.check import export
from harness.check.schedule import check_sections
from harness.check.selection import MissionTerms, Options, mission_section
from harness.check.statements import statements_in
from harness.numeric.engine import statements_of
from harness.project.mission import Item, Mission
from harness.project.root import Project
from harness.system.toolchain import SUPPORTED_LEAN
from harness.system.workspace import open_workspace

sys.path.insert(0, str(Path(__file__).parent))  # for `exports`, which is also a script

HALVING = """\
def half (x : Rat) : Rat := x / 2

structure IsRun (x : Nat → Rat) : Prop where
  start : 0 ≤ x 0
  step : ∀ t, x (t + 1) = half (x t)

theorem decays (x : Nat → Rat) (t : Nat) (h : IsRun x) : x t ≤ x 0 / (t + 1) := sorry
theorem small (x : Nat → Rat) (h : IsRun x) : ∃ T, x T ≤ 1 / 1000 := sorry
theorem too_fast (x : Nat → Rat) (t : Nat) (h : IsRun x) : x t ≤ x 0 / (2 * t + 1) := sorry
theorem early (x : Nat → Rat) (T : Nat) (h : IsRun x) (hT : 9 < T) : ∃ t ≤ T, x t ≤ 1 := sorry
theorem pointwise (v : Fin 2 → Rat) (z : Rat × Nat) : v 0 + z.1 ≤ v 0 + z.1 + z.2 := sorry

theorem square (a : Rat) : 0 ≤ a * a := sorry
theorem doubles (n : Nat) (h : 2 ≤ n) : n + 2 ≤ 2 * n := sorry
theorem truncates (n : Nat) : n - 1 + 1 = n := sorry
theorem vacuous (n : Nat) (h : n < 0) : n = 1 := sorry
theorem opaque_ (s : Quot fun _ _ : Nat => True) : s = s := sorry
theorem tower (n : Nat) (h : 50 < n) : 2 ^ 2 ^ n = 0 := sorry
theorem long_sum (n : Nat) (h : 10 ^ 9 < n) :
    Nat.rec (motive := fun _ => Nat) 0 (fun _ s => s) n = 1 := sorry
def count : Nat → Nat | 0 => 0 | n + 1 => count n + 1
theorem deep (n : Nat) (h : 10 ^ 5 < n) : count n = 0 := sorry
theorem wide (n : Nat) (h : 99 < n) (v : Fin n → Rat) : v = v := sorry
"""


@pytest.fixture(autouse=True)
def raising_internal_errors(monkeypatch):
    monkeypatch.setenv("HARNESS_DEBUG", "1")


@pytest.fixture(scope="session")
def halving_export(tmp_path_factory, toolchain):
    root = tmp_path_factory.mktemp("halving")
    (root / "lean-toolchain").write_text(f"leanprover/lean4:v{SUPPORTED_LEAN}\n")
    (root / "lakefile.toml").write_text('name = "halving"\n')
    (root / "Halving.lean").write_text(HALVING)
    with open_workspace(Project(root), offline=True) as workspace:
        reply = export.ask(workspace, file=str(root / "Halving.lean"))
    assert reply["errors"] == []
    return reply


@pytest.fixture
def halving(halving_export):
    return {statement.name: statement for statement in statements_of(halving_export)}


@pytest.fixture
def mission(halving_export, tmp_path):
    """Checks the named declarations, each an item of its own, against a model.py."""

    def check(model, *names, kind="goal", waive=None, statements=halving_export, **settings):
        if model is not None:
            header = "import numpy as np\nfrom harness.model import *\n"
            (tmp_path / "model.py").write_text(header + textwrap.dedent(model))
        items = tuple(Item(id=n, kind=kind, declarations=(n,), waive=waive) for n in names)
        found = Mission(id="halving", title="Halving", source="", items=items, folder=tmp_path)
        terms = MissionTerms(found, "recorded", {s.name: s for s in statements_in([statements])})
        sections = [mission_section(terms)]
        return check_sections(Project(tmp_path), sections, Options(**settings)).missions[0]

    return check
