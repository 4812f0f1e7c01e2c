"""Tests the audit on a tiny project, the first time that it meets a toolchain.

The audit reads Lean's own data structures, which change between versions. If a change made it
blind, it would call everything proved, so it must first catch one planted fault of each kind.
"""

import tempfile
from pathlib import Path

from harness import files, progress
from harness.audit.audit import Audit
from harness.audit.extract import Declaration
from harness.audit.run import run_audit
from harness.errors import CannotRunError
from harness.project.root import Project
from harness.system import tools
from harness.system.toolchain import SUPPORTED_LEAN, Toolchain
from harness.system.workspace import workspace_without_dependencies

LAKEFILE = 'name = "trial"\n[[lean_lib]]\nname = "Trial"\n'
SOURCE = """\
import Lean
theorem clean (n : Nat) : n ≤ n + n := by omega
theorem unfinished : 1 = 2 := sorry
theorem inherits : 2 = 1 := unfinished.symm
axiom faith : 1 = 3
theorem believed : 3 = 1 := faith.symm
open Lean in
set_option debug.skipKernelTC true in
run_meta
  let (type, value) := (mkConst ``False, mkConst ``True.intro)
  addDecl (.thmDecl { name := `unchecked, levelParams := [], type, value })
"""
PLANTED = {
    "clean": "is proved",
    "unfinished": "contains a sorry",
    "inherits": "rests on a sorry",
    "believed": "rests on an axiom",
    "unchecked": "is rejected by the kernel",
}


def _what_was_found(declarations: list[Declaration]) -> str:
    if len(declarations) != 1:
        return "is not there"
    if not (doubt := declarations[0].doubt):
        return "is proved"
    if doubt.unsound:
        return "is rejected by the kernel"
    if doubt.assumptions:
        return "rests on an axiom"
    return "contains a sorry" if doubt.sorries else "rests on a sorry"


def _mistakes(audit: Audit) -> list[str]:
    if audit.errors:
        return [f"The test's own project does not build: {audit.errors[0].message}"]
    found = {name: _what_was_found(audit.named(name)) for name in PLANTED}
    return [
        f"A theorem that {PLANTED[name]} was reported as one that {found[name]}."
        for name in PLANTED
        if found[name] != PLANTED[name]
    ]


def mistakes_with(toolchain: Toolchain) -> list[str]:
    """What the audit gets wrong on the tiny project, as sentences."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        files.write_text(root / "lakefile.toml", LAKEFILE)
        files.write_text(root / "Trial.lean", SOURCE)
        workspace = workspace_without_dependencies(Project(root), toolchain)
        modules = list(workspace.own_modules.values())
        return _mistakes(run_audit(workspace, modules, replay=True, alone=False))


def require_working_audit(toolchain: Toolchain) -> None:
    """Refuse a toolchain with which the audit goes wrong. A pass is remembered."""
    tested = [tools.identity("Layout", toolchain), tools.identity("Audit", toolchain), SOURCE]
    passed = files.cache_folder() / "tools" / f"tested-{files.digest(tested)[:16]}"
    if passed.exists():
        return
    progress.step(f"Testing the audit with Lean {toolchain.version}, once")
    if mistakes := mistakes_with(toolchain):
        raise CannotRunError(
            f"The harness fails its own test with Lean {toolchain.version}, so it gives no verdict "
            f"with it. {' '.join(mistakes)} Upgrade the harness, or use Lean {SUPPORTED_LEAN}."
        )
    files.write_text(passed, toolchain.banner)
