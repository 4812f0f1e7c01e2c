"""A sorry counts once, for the declaration in which it was typed, wherever it sits."""

import pytest


def places(ran):
    return {gap["name"]: gap["line"] for gap in ran.json["sorries"]}


def test_each_hiding_place_folds_into_what_was_written(project):
    source = """\
        instance pick : Inhabited (Nat → Empty → Nat) := ⟨sorry⟩
        def outer (n : Nat) : Nat := inner n
        where inner (_ : Nat) : Nat := sorry
        structure Box where
          size : Nat := sorry
        def shrink (n : Nat) : Nat := if n = 0 then 0 else shrink (n - 1)
        termination_by n
        decreasing_by sorry
        partial def spin (n : Nat) : Nat := if n = 0 then sorry else spin (n + 1)
        private theorem hidden : 1 = 2 := by admit
        macro "later" : tactic => `(tactic| sorry)
        theorem viaMacro : 2 = 3 := by
          later
        def looped (n : Nat) : Nat :=
          let rec go : Nat → Nat | 0 => sorry | k + 1 => go k
          go n
        opaque sealed : Nat := sorry
        unsafe def wild : Nat := sorry
        theorem raw : False := sorryAx _ false
        theorem twice : 1 = 2 ∧ 2 = 3 := ⟨sorry, sorry⟩
        def full : Box := { size := 1 }
        def defaulted : Box := {}
        """
    ran = project({"Demo.lean": source}).json("build")
    assert ran.code == 0
    assert places(ran) == {
        **{"pick": 1, "outer": 3, "Box": 5, "shrink": 8, "spin": 9, "hidden (in Demo)": 10},
        **{"viaMacro": 13, "looped": 15, "sealed": 17, "wild": 18, "raw": 19, "twice": 20},
    }
    assert ran.json["sorry_count"] == 12
    assert ran.states["full"] == "proved"
    assert ran.states["defaulted"] == "inherits-sorry"
    assert not [name for name in ran.states if name.startswith(("Box.", "shrink.", "outer."))]


def test_a_well_founded_mutual_block_blames_one_member(project):
    source = """\
        mutual
        def up (n : Nat) : Nat := if h : n = 0 then 1 else down (n / 2)
        termination_by n
        decreasing_by omega
        def down (n : Nat) : Nat := if h : n = 0 then sorry else up (n / 2)
        termination_by n
        decreasing_by omega
        end
        """
    ran = project({"Demo.lean": source}).json("build")
    assert ran.states == {"up": "inherits-sorry", "down": "sorry"}


def test_a_sorry_behind_a_constructor_or_an_equation_lemma_is_inherited(project):
    ran = project(
        {
            "Demo/A.lean": """\
                def size : Nat := sorry
                structure Slot where
                  n : Nat
                  fits : n < size
                def count : Nat → Nat | 0 => sorry | n + 1 => count n
                """,
            "Demo.lean": """\
                import Demo.A
                theorem same (s : Slot) : s = s := rfl
                theorem again (n : Nat) : count (n + 1) = count n := by simp only [count]
                """,
        }
    ).json("build")
    assert ran.states["same"] == ran.states["again"] == "inherits-sorry"
    assert places(ran) == {"size": 1, "count": 5}


def test_the_word_in_comments_and_strings_is_no_sorry(project):
    source = '-- sorry\n/- example : False := sorry, warn.sorry -/\ndef «sorry» := "sorry"\n'
    ran = project({"Demo.lean": source}).json("gate")
    assert (ran.code, ran.json["sorry_count"]) == (0, 0)


def test_a_module_hides_nothing(project):
    ran = project(
        {
            "Demo/A.lean": """\
                module
                theorem key : 1 = 2 := sorry
                public theorem door : 1 = 2 := key
                public theorem fine : 1 = 1 := rfl
                """,
            "Demo.lean": "module\npublic import Demo.A\npublic theorem top : 1 = 2 := door\n",
        }
    ).json("build")
    inherited = {"door": "inherits-sorry", "top": "inherits-sorry"}
    assert ran.states == {"key": "sorry", "fine": "proved"} | inherited


EXAMPLES = {
    "plain": "example : 1 = 2 := sorry",
    "option": "set_option warn.sorry false\nexample : 1 = 2 := sorry",
    "guarded": "#guard_msgs (drop warning) in\nexample : 1 = 2 := by admit",
    "with a helper": "example : Nat := go + sorry\nwhere go : Nat := sorry",
    "from an imported macro": "quietly 1 = 2",
    "on a declaration's line": "def a := 1 example : 1 = 2 := sorry",
}


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_an_unfinished_example_counts_once(project, example):
    macro = """\
        macro "quietly " t:term : command =>
          `(set_option warn.sorry false in example : $t := sorry)
        """
    header = "import Demo.Quiet\n" if "quietly" in example else ""
    source = f"{header}theorem fine : True := trivial\nexample : 2 = 2 := rfl\n{example}\n"
    ran = project({"Demo.lean": source, "Demo/Quiet.lean": macro}).json("gate")
    assert (ran.code, ran.json["sorry_count"]) == (1, 1)
    assert ran.json["findings"][0]["file"] == "Demo.lean"
    assert ran.json["findings"][0]["line"] >= 3


def test_an_example_silenced_by_the_lakefile_counts(project):
    lakefile = 'name = "demo"\nleanOptions.warn.sorry = false\n[[lean_lib]]\nname = "Demo"\n'
    demo = project({"lakefile.toml": lakefile, "Demo.lean": "def a := 1\nexample : a = 2 := sorry"})
    assert demo.json("gate").json["sorry_count"] == 1
    demo.edit("Demo.lean", "2 := sorry", "1 := rfl")
    assert demo.json("gate").code == 0


def test_an_example_that_is_meant_to_fail_is_no_sorry(project):
    source = "def a := 1\n#guard_msgs (drop error) in\nexample : 1 = 2 := rfl\n"
    assert project({"Demo.lean": source}).json("gate").code == 0


def test_why_gives_the_shortest_chain_to_each_gap(project):
    demo = project(
        {
            "Demo.lean": """\
                axiom faith : 2 = 3
                theorem gap : 1 = 2 := sorry
                theorem far : 1 = 2 := gap
                theorem farther : 1 = 2 := far
                theorem top : 1 = 2 ∧ 1 = 2 ∧ 2 = 3 := ⟨farther, far, faith⟩
                """
        }
    )
    chains = demo.json("why", "top").json["chains"]
    found = {c["kind"]: [link["name"] for link in c["links"]] for c in chains}
    assert found == {"sorry": ["top", "far", "gap"], "axiom": ["top", "faith"]}
    wrong = demo.run("why", "farthr")
    assert wrong.code == 2
    assert "Did you mean farther" in wrong.err
