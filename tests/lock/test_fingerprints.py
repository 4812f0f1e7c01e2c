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
