"""A fingerprint follows what a statement means, and nothing else."""

import json

SOURCE = """\
class Weight (α : Type) where weight : α → Nat
instance natWeight : Weight Nat := ⟨fun n => n + 1⟩
notation "⟪" n "⟫" => n * 2
structure Small (n : Nat) : Prop where below : n < 10
def sum : Nat → Nat | 0 => 0 | n + 1 => sum n + n
def halve (n : Nat) : Nat := if h : n = 0 then 0 else halve (n / 2) + 1
decreasing_by omega
private def secret := 7
def opened := secret
def top (n : Nat) : Fin (n + 1) := ⟨n, by omega⟩
def Claim : Prop := 1 = 1
theorem viaInstance : Weight.weight 1 = 2 := sorry
theorem viaNotation : ⟪1⟫ = 2 := sorry
theorem viaStructure : Small 1 := sorry
theorem viaRecursion : sum 1 = 0 := sorry
theorem viaWellFounded : halve 0 = 0 := sorry
theorem viaPrivate : opened = 7 := sorry
theorem viaProof : (top 1).val = 1 := sorry
theorem viaOrder.{u} (α : Sort u) (a b : α) (h : a = b) : b = a := sorry
"""
NAMES = [
    "Claim",
    *(line.split()[1].partition(".")[0] for line in SOURCE.splitlines() if "via" in line),
]


def fingerprints(demo, edits, file="Demo.lean"):
    source = SOURCE
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    item = f'{{id = "all", kind = "goal", declarations = {json.dumps(NAMES)}}}'
    demo.write({"Demo.lean": "", file: source, "mission.toml": f'title = "M"\nitems = [{item}]'})
    assert demo.run("build").code == 0
    record = json.loads((demo.root / ".lake/harness/missions/demo.json").read_text())
    return {s["name"]: s["fingerprint"] for s in record["items"][0]["statements"]}


def test_every_route_to_a_new_meaning_is_noticed(project):
    demo = project({})
    before = fingerprints(demo, {})
    edits = {
        "n => n + 1⟩": "n => n + 2⟩",
        "n * 2": "n * 3",
        "n < 10": "n < 11",
        "sum n + n": "sum n + n + 1",
        "(n / 2) + 1": "(n / 2) + 2",
        ":= 7\ndef": ":= 8\ndef",
        "⟨n, by": "⟨0, by",
        "1 = 1\ntheorem viaI": "2 = 2\ntheorem viaI",
        ": b = a": ": a = b",
    }
    after = fingerprints(demo, edits)
    assert [name for name in NAMES if before[name] == after[name]] == []


def test_proofs_comments_names_and_places_are_ignored(project):
    demo = project({})
    before = fingerprints(demo, {})
    edits = {
        "class": "/-! A comment. -/\n\ndef earlier : Nat → Nat | 0 => 5 | k + 1 => k\nclass",
        "fun n => n + 1": "fun m => m + 1",
        "decreasing_by omega": "decreasing_by exact Nat.div_lt_self (by omega) (by decide)",
        "⟨n, by omega⟩": "⟨n, Nat.lt_succ_self n⟩",
        ".{u} (α : Sort u) (a b : α) (h : a = b) : b = a := sorry": (
            ".{v} (β : Sort v) (x y : β) (e : x = y) : y = x := e.symm"
        ),
    }
    assert fingerprints(demo, edits, "Demo/Moved.lean") == before


def test_an_opaque_constant_is_not_its_value(mission):
    demo = mission({"Demo.lean": "opaque f : Nat → Nat\ntheorem goal : f 1 = f 2 := sorry\n"})
    assert demo.run("lock").code == 0
    demo.write({"Demo.lean": "def f : Nat → Nat := default\ntheorem goal : f 1 = f 2 := rfl\n"})
    assert "- opaque f : Nat → Nat" in demo.run("gate").said


def test_the_code_that_runs_is_shown_and_locked(mission):
    source = """\
        def fast (n : Nat) := 2 * n
        def double (n : Nat) := n + n
        def halve (n : Nat) := n / 2
        partial def search (n : Nat) : Nat := if n > 9 then n else search (n + 1)
        theorem goal : halve (double (search 1)) = search 1 := sorry
        """
    demo = mission({"Demo.lean": source})
    assert "search is partial" in demo.run("lock").said
    demo.edit("Demo.lean", "def double", "@[implemented_by fast] def double")
    demo.edit("Demo.lean", "def halve", '@[extern "c_halve"] def halve')
    said = demo.run("gate").said
    assert "+ @[implemented_by fast]" in said and '+ @[extern "c_halve"]' in said
    assert demo.run("lock", "--accept", "goal").code == 0
    assert "double is implemented by fast, halve is extern" in demo.run("gate").said
    demo.edit("Demo.lean", "2 * n", "3 * n")
    demo.edit("Demo.lean", "n > 9", "n > 8")
    said = demo.run("gate").said
    assert "+ 3 * n" in said and "n > 8" in said


DOUBLED = """\
import Lean
open Lean
run_meta do
  let mut e := mkNatLit 0
  for _ in [0:40] do e := mkApp2 (mkConst ``Nat.add) e e
  let type := mkApp3 (mkConst ``Eq [1]) (mkConst ``Nat) e e
  let value := mkApp2 (mkConst ``Eq.refl [1]) (mkConst ``Nat) e
  addDecl (.thmDecl {name := `goal, levelParams := [], type, value})
"""


def test_cost_follows_the_distinct_subterms_up_to_a_limit(mission, monkeypatch):
    demo = mission({"Demo.lean": DOUBLED})
    assert demo.run("lock").code == 0
    written = [demo.root / "harness.lock", demo.root / "Demo/record.json"]
    assert sum(path.stat().st_size for path in written) < 2**20
    monkeypatch.setattr("harness.audit.statements.MOST_SUBTERMS", 20)
    ran = demo.run("gate")
    assert (ran.code, "goal, in Demo, is too large to lock" in ran.err) == (2, True)
