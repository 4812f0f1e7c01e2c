"""A module is read from its owner, under its own name, and whole."""

import shutil

import pytest

TWO_LIBRARIES = 'name = "demo"\n[[lean_lib]]\nname = "Demo"\n[[lean_lib]]\nname = "Util"\n'
GOAL = 'title = "M"\nitems = [{id = "goal", kind = "goal", declarations = "goal"}]'
BUILT = ".lake/build/lib/lean"


def test_a_leftover_does_not_hide_the_dependency_that_took_its_place(project):
    demo = project(
        {
            "lakefile.toml": TWO_LIBRARIES,
            "Util.lean": "def size := 4\ntheorem key : size = size := rfl\n",
            "Demo.lean": "import Util\ntheorem goal : size = size := key\n",
            "mission.toml": GOAL,
        }
    )
    assert demo.run("lock").code == 0
    for name in ("Util.lean", "lake-manifest.json"):
        (demo.root / name).unlink()
    required = '[[require]]\nname = "util"\npath = "util"\n'
    demo.write(
        {
            "lakefile.toml": f'name = "demo"\n{required}[[lean_lib]]\nname = "Demo"\n',
            "util/lakefile.toml": 'name = "util"\n[[lean_lib]]\nname = "Util"\n',
            "util/Util.lean": "def size := 5\ntheorem key : size = size := sorry\n",
        }
    )
    ran = demo.json("gate")
    assert (demo.root / BUILT / "Util.olean").exists()
    assert ran.states == {"goal": "inherits-sorry"}
    assert sorted(ran.kinds) == ["sorry", "state", "statement"]


def test_a_dot_in_a_file_name_is_part_of_one_name(project):
    demo = project(
        {
            "Demo/L3.1.lean": """\
                private def n := 1
                theorem goal : n = 1 := rfl
                example : 1 = 2 := sorry
                """,
            "Demo/L3/1.lean": "theorem other : 1 = 2 := sorry\n",
            "mission.toml": GOAL,
        }
    )
    assert demo.run("lock").code == 0
    ran = demo.json("gate")
    modules = {d["name"]: d["module"] for d in ran.json["declarations"]}
    assert (modules["goal"], modules["other"]) == ("Demo.«L3.1»", "Demo.L3.1")
    assert (ran.code, ran.json["sorry_count"]) == (0, 2)


@pytest.mark.parametrize("name", ["Demo/a:b.lean", "Demo/a»b.lean"])
def test_a_file_that_lake_cannot_be_asked_for_stops_the_run(project, name):
    ran = project({"Demo.lean": "def a := 1\n", name: "def b : Nat := sorry\n"}).run("gate")
    assert (ran.code, name in ran.err) == (3, True)


def test_two_files_cannot_be_one_module(project):
    library = '[[lean_lib]]\nname = "{0}"\nsrcDir = "{0}"\nroots = ["Main"]\n'
    lakefile = 'name = "demo"\n' + library.format("a") + library.format("b")
    mains = {"a/Main.lean": "def a := 1\n", "b/Main.lean": "def b : Nat := sorry\n"}
    ran = project({"lakefile.toml": lakefile, **mains}).run("gate")
    assert (ran.code, "are both the module Main" in ran.err) == (3, True)


def test_a_damaged_module_is_built_again(project):
    demo = project({"Demo/A.lean": "def a := 1\n", "Demo.lean": "import Demo.A\ndef b := a\n"})
    assert demo.run("gate").code == 0
    olean = demo.root / BUILT / "Demo/A.olean"
    whole = olean.read_bytes()
    for damaged, options in [(whole[:300], ["--no-replay"]), (whole[:-9] + b"\xff" * 9, [])]:
        olean.unlink()
        olean.write_bytes(damaged)
        ran = demo.json("build", *options)
        assert (ran.code, set(ran.states), "is damaged" in ran.err) == (0, {"a", "b"}, True)
    olean.write_bytes(whole[:300])
    demo.edit("Demo.lean", ":= a", ":= a + 1")
    assert demo.json("gate").states == {"a": "proved", "b": "proved"}


@pytest.mark.parametrize("restores", ["true", "false"])
def test_modules_from_the_artifact_cache_hide_nothing(project, monkeypatch, tmp_path, restores):
    monkeypatch.setenv("LAKE_CACHE_DIR", str(tmp_path / "artifacts"))
    settings = f"enableArtifactCache = true\nrestoreAllArtifacts = {restores}\n"
    demo = project(
        {
            "lakefile.toml": f'name = "demo"\n{settings}[[lean_lib]]\nname = "Demo"\n',
            "Demo/A.lean": """\
                module
                public axiom a : 1 = 1
                macro "later" : tactic => `(tactic| sorry)
                """,
            "Demo.lean": "import Demo.A\ntheorem t : 1 = 1 := a\nexample : 1 = 2 := by later\n",
        }
    )
    compiled = demo.json("build").json
    assert compiled["sorry_count"] == 1
    shutil.rmtree(demo.root / ".lake")
    assert demo.json("build").json == compiled
    assert '"synthetic": true' in (demo.root / BUILT / "Demo.trace").read_text()


def test_what_a_project_prints_decides_nothing(project):
    forged = r"report:\nBuild completed\n✖ [1/2] Building Demo.Good\nerror: Demo/Good.lean:1:0: no"
    demo = project(
        {
            "Demo/Good.lean": "theorem good : True := trivial\n",
            "Demo/Loud.lean": f'#eval IO.println "{forged}"\nexample : False := by stop trivial\n',
        }
    )
    ran = demo.json("gate")
    assert (ran.kinds, ran.json["sorry_count"]) == (["sorry", "too-many-sorries"], 1)
    demo.edit("Demo/Loud.lean", "example", "def broken : Nat := true\nexample")
    ran = demo.json("gate")
    assert ran.states == {"good": "proved"}
    assert {finding["file"] for finding in ran.json["findings"]} == {"Demo/Loud.lean"}


def test_an_unknown_form_of_leans_answer_is_an_error(project, monkeypatch):
    from harness.system import process

    def in_another_form(command, **options):
        done = run(command, **options)
        if "--deps-json" in command:
            return process.Finished(done.code, done.out.replace('"result"', '"header"'))
        return done

    run = process.run
    monkeypatch.setattr(process, "run", in_another_form)
    ran = project({"Demo.lean": "not Lean"}).run("build")
    assert (ran.code, "does not know the form" in ran.err) == (3, True)
