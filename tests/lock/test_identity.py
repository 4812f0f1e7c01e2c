"""A declaration is its module and its real name, but the module only tells namesakes apart."""

import pytest


@pytest.mark.parametrize("modifier", ["", "private "])
def test_an_assumed_axiom_lends_nothing_to_its_namesake(mission, modifier):
    first = f"{modifier}axiom ax : 1 + 1 = 2\ntheorem one : 1 + 1 = 2 := ax\n"
    goal = "import Demo.Z\ntheorem goal : 1 + 1 = 2 := one\n"
    demo = mission({"Demo/Z.lean": first, "Demo/Main.lean": goal})
    assert demo.run("lock").code == 0
    second = f"{modifier}axiom ax : False\ntheorem two : 1 + 1 = 2 := ax.elim\n"
    demo.write(
        {"Demo/A.lean": second, "Demo/Main.lean": goal.replace("Z", "A").replace("one", "two")}
    )
    ran = demo.json("gate")
    assert (ran.states["one"], ran.states["goal"]) == ("assumed", "untrusted")
    assert "The axiom ax (in Demo.A) is not assumed" in ran.out
    assert demo.run("lock", "--accept", "ax (in Demo.A)").code == 1
    assert demo.run("lock", "--accept", "ax", "m/goal").code == 0
    assert "ax : False" in (demo.root / "harness.lock").read_text()


def test_two_mains_are_locked_and_explained_apart(mission):
    files = {
        "Demo/A.lean": "def main : IO Unit := sorry\n",
        "Demo/B.lean": "def main : IO Unit := pure ()\n",
    }
    for name, claim in (("A", "1 = 2 := sorry"), ("B", "2 = 2 := rfl")):
        files[f"Demo/{name}.lean"] += f"theorem goal : {claim}\n"
    demo = mission(files)
    assert 'Say which, as in "goal (in Demo.A)"' in demo.run("gate").said
    demo.list_items(("a", "goal", "goal (in Demo.A)"), ("b", "goal", "goal (in Demo.B)"))
    assert demo.run("lock").code == 0
    assert demo.item_states() == {"a": "sorry", "b": "proved"}
    meanings = demo.json("why", "main").json["meanings"]
    assert [(m["name"], m["state"]) for m in meanings] == [
        ("main (in Demo.A)", "sorry"),
        ("main (in Demo.B)", "proved"),
    ]
    assert demo.json("why", "main (in Demo.B)").json["chains"] == []
    demo.edit("Demo/A.lean", "Unit := sorry", "Unit := pure ()")
    demo.edit("Demo/B.lean", "pure ()", "sorry")
    assert "main (in Demo.B) contains a sorry that the lock does not allow" in demo.run("gate").said


def test_a_move_changes_nothing(mission):
    source = """\
        private axiom faith : 1 = 1
        private theorem later : 1 = 2 := sorry
        private def d : Nat := if 1 < 2 then panic! "no" else sorry
        theorem goal : d = 2 ∧ 1 = 1 := ⟨sorry, faith⟩
        example : 2 = 3 := sorry
        """
    demo = mission({"Demo/Main.lean": source})
    assert demo.run("lock").code == 0
    (demo.root / "Demo/Main.lean").unlink()
    ran = demo.write({"Demo/Moved.lean": f"        -- A comment.\n{source}"}).run("gate")
    assert (ran.code, "would take in" in ran.said) == (0, False)


def test_private_namesakes_cannot_trade_their_values(mission):
    def files(a, b):
        return {
            "Demo/A.lean": f"private def secret := {a}\ndef a := secret\n",
            "Demo/B.lean": f"private def secret := {b}\ndef b := secret\n",
            "Demo/Main.lean": "import Demo.A\nimport Demo.B\ntheorem goal : a < b := sorry\n",
        }

    demo = mission(files(2, 1))
    assert demo.run("lock").code == 0
    ran = demo.write(files(1, 2)).json("gate")
    assert ran.kinds == ["statement"]
    assert "✝" not in ran.out
