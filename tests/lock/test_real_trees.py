"""Projects as people have them: with no missions, with drafts, and with `native_decide`."""

TODO = "theorem todo (l : List Nat) : l.reverse.length = l.length := sorry\n"
MAIN = "theorem main : [1].reverse.length = 1 := rfl\n"


def test_an_open_statement_is_held_with_no_mission(project):
    demo = project({"Demo.lean": TODO + MAIN})
    assert demo.run("lock").code == 0
    base = demo.commit()
    assert demo.write({"Demo.lean": MAIN}).json("gate").kinds == ["removed"]
    weakened = {"Demo.lean": "theorem todo : True := trivial\n" + MAIN}
    assert demo.write(weakened).json("gate").kinds == ["statement"]
    assert demo.run("lock").code == 1
    assert demo.run("lock", "--accept", "todo").code == 0
    assert "+ todo : True" in demo.run("gate", "--base", base).said
    demo.git("checkout", "harness.lock")
    demo.write(
        {"mission.toml": 'title = "M"\nitems = [{id = "m", kind = "goal", declarations = "main"}]'}
    )
    assert demo.json("gate").kinds == ["statement"]
    demo.write({"Demo.lean": TODO + MAIN, "Demo/New.lean": "theorem new : 1 = 2 := sorry\n"})
    demo.edit("mission.toml", '"main"', '"new"')
    assert demo.run("lock", "--accept", "demo/m").code == 0
    demo.git("checkout", "harness.lock")
    demo.git("clean", "-fdq")
    assert demo.write({"Demo.lean": TODO.replace("sorry", "by simp") + MAIN}).run("gate").code == 0


def test_a_sorry_may_spread_only_to_new_theorems(project):
    demo = project({"Demo.lean": TODO + MAIN})
    assert demo.run("lock").code == 0
    assert demo.write({"Demo/New.lean": "import Demo\ndef new := todo []\n"}).run("gate").code == 0
    demo.edit("Demo.lean", ":= rfl", ":= todo [1]")
    [finding] = demo.json("gate").json["findings"]
    assert (finding["message"], finding["line"]) == (
        "main was proved, and is now inherits-sorry.",
        2,
    )


def test_a_definition_that_is_a_sorry_may_be_given_its_value(project):
    source = "def size : Nat := sorry\ndef slot : Fin 5 := ⟨3, sorry⟩\n"
    demo = project({"Demo.lean": source})
    assert demo.run("lock").code == 0
    demo.edit("Demo.lean", "Nat := sorry", "Nat := 4")
    assert demo.run("gate").code == 0
    demo.edit("Demo.lean", "3, sorry", "0, by decide")
    demo.edit("Demo.lean", "Nat := 4", "Int := 4")
    assert demo.json("gate").kinds == ["statement"] * 2


def test_status_by_module(project):
    demo = project({"Demo/A.lean": TODO, "Demo.lean": "import Demo.A\n" + MAIN})
    assert "has not been built" in demo.run("status").said
    assert demo.run("build").code == 0
    modules = demo.json("status").json["modules"]
    states = {m["name"]: [d["state"] for d in m["declarations"]] for m in modules}
    assert states == {"Demo": ["proved"], "Demo.A": ["sorry"]}
    assert "0/1 proved Demo.A" in demo.run("status").said
    assert "Demo/B.lean changed" in demo.write({"Demo/B.lean": "not Lean"}).run("status").said
    assert demo.run("build").code == 1
    assert "3 modules: 1 proved, 1 sorry, 1 error." in demo.run("status").said


def test_an_exclusion_is_agreed_on_and_hides_nothing_that_is_imported(mission):
    drafts = {"Demo/Drafts/Broken.lean": "theorem oops :", "Demo/Drafts/Used.lean": TODO}
    files = {"Demo.lean": MAIN, "Demo/Open.lean": "def open' : Nat := sorry\n", **drafts}
    demo = mission(files | {"harness.toml": 'exclude = ["Demo.Drafts"]'}, ("main", "goal", "main"))
    assert demo.run("lock").code == 0
    assert demo.run("gate").code == demo.run("gate", "--recorded").code == 0
    demo.write({"harness.toml": 'exclude = ["Demo.Drafts", "Demo.Open"]'})
    assert demo.json("gate").kinds == ["exclusion"]
    assert demo.run("lock").code == 1
    assert demo.run("lock", "--accept", "Demo.Open").code == 0
    ran = demo.write({"Demo.lean": "import Demo.Drafts.Used\n" + MAIN}).json("gate")
    assert (ran.kinds, ran.states["todo"]) == (["sorry"], "sorry")
    assert demo.write({"harness.toml": 'exclude = ["Demo/Drafts"]'}).run("gate").code == 2


def test_a_use_of_the_compiler_is_accepted_only_by_its_name(mission):
    source = "theorem goal : 2 ^ 20 % 7 = 4 := by native_decide\n"
    demo = mission({"Demo.lean": source}, ("result", "goal", "goal"))
    for options in ([], ["--accept-all"], ["--accept", "m/result"]):
        assert demo.run("lock", *options).code == 1
    assert demo.run("lock", "--accept", "goal").code == 0
    assert (demo.run("gate").code, demo.item_states()) == (0, {"result": "assumed"})
    more = source.replace("goal : 2", "more : 9")
    ran = demo.write({"Demo.lean": more + source}).json("gate")
    assert (ran.kinds, ran.states) == (["axiom"], {"more": "untrusted", "goal": "assumed"})
