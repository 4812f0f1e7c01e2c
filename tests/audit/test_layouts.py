"""Any Lake project works with no configuration."""


def test_libraries_executables_and_odd_paths(project):
    lakefile = """\
        import Lake
        open Lake DSL
        package demo
        @[default_target] lean_lib Demo where srcDir := "my sources"
        lean_lib Rest where globs := #[.submodules `Rest]
        lean_exe tool where root := `Main
        """
    ran = project(
        {
            "lakefile.lean": lakefile,
            "my sources/Demo.lean": b"def one := 1\r\n\r\ntheorem gap : one = 2 :=\r\n  sorry\r\n",
            "my sources/Demo/Größe und mehr.lean": "theorem «ß x» : 1 = 2 := sorry\n",
            "my sources/Demo/.#Demo.lean": "an editor's lock",
            "Rest/Never/Imported.lean": "example : 1 = 2 := sorry\n",
            "Main.lean": "def main : IO Unit := sorry\n",
            "Scratch.lean": "in no library",
        },
        "a földer",
    ).json("gate")
    assert {(gap["file"], gap["line"]) for gap in ran.json["sorries"]} == {
        ("my sources/Demo.lean", 4),
        ("my sources/Demo/Größe und mehr.lean", 1),
        ("Rest/Never/Imported.lean", 1),
        ("Main.lean", 1),
    }
    assert ran.states["«ß x»"] == "sorry"


def test_modules_that_cannot_be_imported_together(project):
    demo = project(
        {
            "Demo/A.lean": "structure T where n : Nat\ndef v := 1\ntheorem a : v = 1 := rfl\n",
            "Demo/B.lean": "inductive T | x\ndef v := 2\ntheorem b : v = 2 := rfl\n",
            "Demo/C.lean": "import Demo.B\ntheorem c (t : T) : t = .x ∧ v = 2 := ⟨rfl, b⟩\n",
            "Demo/D.lean": "import Lean\n",
            "Demo/E.lean": "def Lean.Expr := 3\ntheorem e : Lean.Expr = 3 := rfl\n",
        }
    )
    ran = demo.json("gate")
    assert ran.json["findings"] == []
    assert {d["state"] for d in ran.json["declarations"]} == {"proved"}
    items = '[{id = "a", kind = "goal", declarations = ["a", "c"]}]'
    demo.write({"mission.toml": f'title = "Both"\nitems = {items}\n'})
    assert demo.json("gate").code == 0
    demo.edit("mission.toml", '"c"', '"v"')
    assert "Demo.A, Demo.B each declare" in demo.run("gate").said


def test_an_error_has_its_place_and_hides_only_what_imports_it(project):
    demo = project(
        {
            "Demo/Good.lean": "theorem good : 1 = 1 := rfl\n",
            "Demo/Bad.lean": "theorem bad : 2 = 2 := rfl\n",
            "Demo.lean": "import Demo.Good\nimport Demo.Bad\ntheorem top : 2 = 2 := bad\n",
        }
    )
    assert demo.run("build").code == 0
    demo.write({"Demo/Bad.lean": "\ntheorem bad : 2 = 2 := nonsense\n"})
    ran = demo.json("build")
    assert (ran.code, ran.states) == (1, {"good": "proved"})
    assert "Demo/Bad.lean:2:23: error:" in demo.run("build").out


def test_nothing_to_check_is_a_finding(project):
    assert project({"Demo.lean": "-- Later.\n"}).json("gate").kinds == ["nothing"]
    assert project({}, "bare").json("build").kinds == ["nothing"]


def test_a_broken_lakefile_cannot_run(project):
    ran = project({"lakefile.toml": "name = ["}).json("build")
    assert ran.code == 3
    assert "lakefile.toml" in ran.json["error"]


def test_modules_limits_the_audit(project):
    demo = project(
        {
            "Demo/A/X.lean": "import Demo.Y\ndef x := y\n",
            "Demo/Y.lean": "def y := 1\n",
            "Demo/AB.lean": "not Lean\n",
        }
    )
    assert demo.json("build", "--modules", "Demo.A").states == {"x": "proved"}
    assert demo.run("build", "--modules", "Demo.A", "Demo.C").code == 2


def test_building_one_mission_leaves_the_others(paper):
    paper.write({"Demo/Open/Main.lean": "not Lean\n"})
    ran = paper.json("build", "sums")
    assert (ran.code, set(ran.states)) == (0, {"common", "double", "step", "bound"})
    evidence = {m["id"]: m["evidence"] for m in paper.json("status").json["missions"]}
    assert evidence == {"open": "stale", "sums": "checked"}
