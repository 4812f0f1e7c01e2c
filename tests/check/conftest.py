"""A few statements in core Lean, exported once, and a way to check them as a mission."""

import textwrap

import pytest

from harness.check import export
from harness.check.schedule import check_sections
from harness.check.selection import MissionTerms, Options, mission_section
from harness.check.statements import statements_in
from harness.project.mission import Item, Mission
from harness.project.root import Project
from harness.system.toolchain import SUPPORTED_LEAN
from harness.system.workspace import open_workspace

SOURCE = """\
def double (n : Nat) : Nat := n + n
opaque hidden : Nat → Nat
theorem grows (n : Nat) : n ≤ double n := sorry
theorem bounded (n : Nat) : n ≤ n + 1 := sorry
theorem truncates (n : Nat) : n - 1 + 1 = n := sorry
theorem vacuous (n : Nat) (h : n < 0) : n = 1 := sorry
theorem sealed : hidden 3 = 2 := sorry
"""


@pytest.fixture(scope="session")
def small_export(tmp_path_factory, toolchain):
    root = tmp_path_factory.mktemp("small")
    (root / "lean-toolchain").write_text(f"leanprover/lean4:v{SUPPORTED_LEAN}\n")
    (root / "lakefile.toml").write_text('name = "small"\n')
    (root / "Small.lean").write_text(SOURCE)
    with open_workspace(Project(root), offline=True) as workspace:
        return export.ask(workspace, file=root / "Small.lean")


@pytest.fixture
def check_mission(small_export, tmp_path):
    """Checks the named declarations, each an item of its own. Runs in one test share a cache."""

    def check(*names, kind="goal", waive=None, model=None, terms=small_export, **options):
        if model is not None:
            header = "from harness.model import *\n"
            (tmp_path / "model.py").write_text(header + textwrap.dedent(model))
        items = tuple(Item(id=n, kind=kind, declarations=(n,), waive=waive) for n in names)
        mission = Mission(id="small", title="Small", source="", items=items, folder=tmp_path)
        statements = {statement.name: statement for statement in statements_in([terms])}
        section = mission_section(MissionTerms(mission, "recorded", statements))
        return check_sections(Project(tmp_path), [section], Options(**options))

    return check
