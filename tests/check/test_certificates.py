"""Certificates: what Lean must confirm, what it must not, and that each compiles when pasted."""

import re
import subprocess

import pytest

from harness.check.certificates import certificates
from harness.check.results import CheckResult
from harness.check.selection import source_sections
from harness.check.sources import Lean
from harness.numeric.results import Binding
from harness.project.root import Project
from harness.system.toolchain import SUPPORTED_LEAN

# After a statement, `--✓ name: values / inner values` must get a certificate, and `--✗` must not.
# A `?` is a value that cannot be written.
SOURCE = """\
import Lean
theorem plain (n : Nat) (h : 1 ≤ n) : n - 2 + 2 = n := sorry
--✓ plain: 1
theorem wrong_point (n : Nat) (h : 1 ≤ n) : n - 2 + 2 = n := sorry
--✗ wrong_point: 0
theorem is_true (n : Nat) : n ≤ n + 1 := sorry
--✗ is_true: 3
theorem closed : 2 + 2 = 5 := by exact no_such_lemma
--✓ closed:
theorem casts (n : Nat) : ((n - 1 : Nat) : Int) = n - 1 := sorry
--✓ casts: 0
theorem literals (h : (1 : Int) - 2 < 0) : (1 : Int) - 2 = 0 := sorry
--✓ literals:
theorem any_type {α : Type u} [DecidableEq α] (l : List α) : l.reverse = l := sorry
--✓ any_type: Nat; [0, 1]
theorem any_sort {α : Sort u} (a b : α) : a = b := sorry
--✓ any_sort: Nat; 0; 1
theorem indexed (a : Array Nat) (h : 1 < a.size) : a[0] ≤ a[1] := sorry
--✓ indexed: #[1, 0]
theorem subtype (x : {n : Nat // 0 < n}) : 1 < x.1 := sorry
--✓ subtype: ⟨1, by first | decide | norm_num⟩
theorem inner (n : Nat) : 0 ≤ n ∧ ∀ m : Nat, n < m → m < n * n := sorry
--✓ inner: 1 / 2
theorem defined (f : Nat → Nat) (c : Nat) (h : ∀ x, f x = 2 * x) (hc : c = f 3) : c = 7 := sorry
--✓ defined: ?; ?
theorem undefined (f : Nat → Nat) : f 3 = 7 := sorry
--✗ undefined: ?
def Guess : Prop := ∀ n : Nat, n * n ≤ 2 ^ n
--✓ Guess: 3

namespace Outer
def twice (n : Nat) : Nat := n + n
@[simp] theorem misleads (f : Nat → Nat) (n : Nat) : twice (f n) = f n := sorry
--✓ Outer.misleads: fun _ => 1; 0
private theorem hidden (n : Nat) : twice n = n := sorry
--✓ Outer.hidden: 1
theorem _root_.rooted (n : Nat) : twice n = n := sorry
--✓ rooted: 1
end Outer
open Outer in
theorem opened (n : Nat) : twice n = n := sorry
--✓ opened: 1
theorem Outer.dotted (n : Nat) : twice n = n := sorry
--✓ Outer.dotted: 1

section
variable (k : Nat) (hk : 0 < k) [Inhabited Empty]
omit [Inhabited Empty] in
theorem sectioned : k < k * k := sorry
--✓ sectioned: 1
end
section
variable (k : Nat) (hk : 0 < k)
include hk
theorem included : k < k * k := sorry
--✓ included: 1
end

def gcd' (a b : Nat) : Nat := if h : b = 0 then a else gcd' b (a % b)
decreasing_by exact Nat.mod_lt _ (by omega)
theorem recursive (a b : Nat) : gcd' a b = 1 := sorry
--✓ recursive: 4; 6

opaque secret : Nat
@[simp] theorem unproved : secret = 1 := sorry
theorem needs_a_sorry : secret = 2 := sorry
--✗ needs_a_sorry:
opaque other : Nat
@[simp] axiom assumed : other = 1
theorem needs_an_axiom : other = 2 := sorry
--✗ needs_an_axiom:
def unfinished : Nat × Nat := (0, sorry)
theorem on_a_sorry : unfinished.1 = 1 := sorry
--✗ on_a_sorry:

opaque third : Nat
open Lean in
run_meta withOptions (·.setBool `debug.skipKernelTC true) do
  let type ← Meta.mkEq (mkConst ``third) (mkNatLit 1)
  addDecl (.thmDecl { name := `unchecked, levelParams := [], type, value := mkConst ``trivial })
attribute [simp] unchecked
theorem needs_the_kernel_off : third = 2 := sorry
--✗ needs_the_kernel_off:

section
local macro_rules | `(tactic| decide) => `(tactic| native_decide)
theorem not_natively (n : Nat) : n < 5 := sorry
--✓ not_natively: 5
end
"""
MARK = re.compile(r"--([✓✗]) (\S+):(.*)")
MARKS = {name: (sign, values) for sign, name, values in MARK.findall(SOURCE)}


def failure(name, text):
    def bindings(part):
        values = filter(None, map(str.strip, part.split(";")))
        return tuple(
            Binding(name="x", shown=value, source=value.strip("?") or None) for value in values
        )

    leading, _, inner = text.partition(" / ")
    fields = {"bindings": bindings(leading), "inner_bindings": bindings(inner)}
    return CheckResult(declaration=name, verdict="refuted", **fields)


@pytest.fixture(scope="module")
def found(tmp_path_factory, toolchain):
    root = tmp_path_factory.mktemp("certificates")
    (root / "lean-toolchain").write_text(f"leanprover/lean4:v{SUPPORTED_LEAN}\n")
    (root / "lakefile.toml").write_text('name = "claims"\n')
    (root / "Claims.lean").write_text(SOURCE)
    with Lean(Project(root), offline=True) as lean:
        (section,) = source_sections(lean.of_files([root / "Claims.lean"]))
        assert lean.errors == []
        rows = {row.name: row for row in section.rows}
        failures = {rows[name]: failure(name, values) for name, (_, values) in MARKS.items()}
        return {row.name: text for row, text in certificates(lean, failures).items()}


@pytest.mark.parametrize("name", MARKS)
def test_only_a_sound_refutation_gets_a_certificate(found, name):
    assert (name in found) == (MARKS[name][0] == "✓")


def test_a_certificate_is_one_plain_theorem(found):
    assert found["plain"].startswith(
        "theorem plain_refuted : ¬ (∀ (n : Nat), 1 ≤ n → n - 2 + 2 = n)"
    )
    assert found["Guess"].startswith("theorem Guess_refuted : ¬ (Guess)")


def test_pasted_certificates_compile_and_contradict_their_statements(found, toolchain, tmp_path):
    pasted = MARK.sub(lambda mark: found.get(mark[2], ""), SOURCE)
    for name in found:
        proof = "fun (guess : Guess) => Guess_refuted guess"
        pasted += f"#check ({proof if name == 'Guess' else f'({name}_refuted @{name} : False)'})\n"
        pasted += f"#print axioms {name}_refuted\n"
    (tmp_path / "Pasted.lean").write_text(pasted)
    command = [toolchain.program("lean"), tmp_path / "Pasted.lean"]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    errors = [line for line in said.splitlines() if ": error" in line]
    assert len(errors) == 1 and "no_such_lemma" in errors[0], said
    assert said.count("_refuted' d") == len(found)
    assert "sorryAx" not in said and "native_decide" not in said
