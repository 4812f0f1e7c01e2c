"""An item is proved only by a proof, and an erratum only by a disproof."""

import json

from harness.missions import store

SOURCE = """\
def Claim : Prop := ∀ n : Nat, n < 5
def bound : Nat := 5
abbrev Statement := Prop
def Aliased : Statement := False
def Predicate := Nat → Prop
def never : Predicate := fun _ => False
def Small (n : Nat) : Prop := n < 5
def Fine : Prop := 1 = 1
axiom amount : Nat
axiom faith : 1 = 1
unsafe axiom wild : 1 = 2
def byDefinition : Fine := rfl
theorem unrelated : True := trivial
theorem not_claim : ¬Claim := fun h => absurd (h 5) (by decide)
theorem spelt_out : (∀ n : Nat, n < 5) → False := not_claim
theorem not_always : ¬∀ n, Small n := not_claim
theorem not_aliased : ¬Aliased := id
theorem if_absurd (h : False) : ¬Fine := h.elim
"""
ITEMS = {
    "missing": {
        "goal": [["Claim", "bound"], ["Aliased"], ["never"], ["bound"], ["amount"], ["wild"]],
        "erratum": [
            ["Fine", "unrelated"],
            ["Fine", "byDefinition"],
            ["Fine", "if_absurd"],
            ["not_claim"],
            ["Claim", "Fine", "not_claim"],
        ],
    },
    "proved": {
        "goal": [["byDefinition"], ["bound", "unrelated"]],
        "erratum": [
            ["Claim", "not_claim"],
            ["Claim", "spelt_out"],
            ["not_always", "Small"],
            ["Aliased", "not_aliased"],
        ],
    },
    "untrusted": {"goal": [["faith"]]},
    "planned": {"goal": [[]]},
}


def test_what_stands_for_a_proof(mission):
    expected = {
        (".".join([kind, *names]), kind, tuple(names)): state
        for state, kinds in ITEMS.items()
        for kind, lists in kinds.items()
        for names in lists
    }
    demo = mission({"Demo.lean": SOURCE}, *expected)
    assert demo.json("gate").kinds.count("missing") == 11
    assert demo.item_states() == {item[0]: state for item, state in expected.items()}
    shown = demo.run("status").said
    assert (shown.count("⊥ disproved"), "Disproved: 4/9 errata." in shown) == (4, True)


def test_a_planned_item_passes_and_stating_it_accepts_its_sorry(mission):
    step = ("step", "milestone", "step")
    files = {"Demo.lean": "theorem step : 1 = 1 := rfl\n"}
    demo = mission(files, step, ("goal", "goal", [], {"uses": ["step"]}))
    assert demo.item_states() == {"step": "unverified", "goal": "planned"}
    assert demo.run("lock").code == demo.run("gate").code == 0
    goal = demo.items()["goal"]
    assert (goal["state"], goal["planned_uses"], goal["uses"]) == ("planned", ["m/step"], [])
    demo.write({"Demo/More.lean": "theorem goal : 2 = 2 := sorry\ntheorem new : 3 = 3 := sorry\n"})
    demo.list_items(step, ("goal", "goal", "goal"), ("lemma-1", "milestone", "new"))
    assert demo.run("lock", "--accept", "m/goal").code == 1
    assert demo.run("lock", "--accept", "m/goal", "m/lemma-1").code == 0
    demo.list_items(
        ("step", "milestone", []), ("goal", "goal", "goal"), ("lemma-1", "milestone", "new")
    )
    assert "m/step was proved, and is now planned" in demo.run("gate").said


def test_a_record_carries_what_a_reader_needs(mission):
    source = """\
        /-- A booking. -/
        structure Booking where
          /-- How many seats. -/
          seats : Nat
        def revenue (fare : Nat) : Nat → Nat → Nat
          | 0, _ => 0
          | k + 1, left => fare * left + revenue fare k left
        /-- The general fact. -/
        theorem general (n : Nat) : n ≤ n + 1 := Nat.le_succ n
        theorem step : 1 ≤ 2 := general 1
        theorem goal (b : Booking) : revenue 1 0 b.seats ≤ 1 := general 0
        """
    demo = mission({"Demo.lean": source}, ("step", "milestone", "step"), ("goal", "goal", "goal"))
    assert demo.run("lock").code == 0
    path = demo.root / "Demo/record.json"
    record = store.read(path)
    texts = {definition.name: definition.text for definition in record.definitions}
    assert texts["Booking"].endswith("where\n  /-- How many seats. -/\n  seats : Nat")
    assert texts["revenue"].endswith(
        "| 0, x => 0\n  | k.succ, left => fare * left + revenue fare k left"
    )
    goal = record.items[1]
    assert {name.name for name in goal.statements[0].mentions} == {
        "Booking",
        "Booking.seats",
        "revenue",
    }
    assert [(share.item, share.lemma.name) for share in goal.shares] == [("m/step", "general")]
    [module] = record.covers.modules
    entry = module.declarations[2]
    assert (entry.name, entry.kind, entry.line, entry.doc) == (
        "general",
        "theorem",
        8,
        "The general fact.",
    )
    assert record.kernel.startswith("Lean 4.") and json.loads(path.read_text())["terms"]["exporter"]
