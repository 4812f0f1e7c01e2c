"""Judging a branch: against another commit's lock, with requirements, holes and merges."""

import subprocess

import pytest

OPEN = "theorem goal (n : Nat) : n * 0 = 0 := sorry\ntheorem other : 5 < 7 := sorry\n"


def test_only_a_real_proof_passes_against_the_base(mission):
    demo = mission({"Demo.lean": OPEN}, ("goal", "goal", "goal"), ("next", "milestone", "other"))
    unlocked = demo.commit()
    assert demo.run("lock").code == 0
    judged = ("gate", "--against", demo.commit(), "--require")
    assert demo.json(*judged, "m/goal").kinds == ["required"]
    assert demo.run("gate", "--against", unlocked).code == 2
    demo.edit("Demo.lean", "(n : Nat) : n * 0 = 0 := sorry", ": True := trivial")
    assert "0 changes" not in demo.run("gate", "--base", "HEAD").said
    assert demo.run("lock", "--accept-all").code == 0
    assert demo.json(*judged, "m/goal").kinds == ["statement"]
    demo.write({"Demo.lean": OPEN.replace("sorry", "rfl", 1)})
    assert demo.run("lock", "--accept-all").code == 0
    for recorded in ([], ["--recorded"]):
        assert demo.run(*judged, "m/goal", "goal", *recorded).code == 0
        assert demo.json(*judged, "m", "other", *recorded).kinds == ["required"] * 2
    assert demo.run(*judged, "gaol").code == 2
    demo.write({"Demo/New.lean": "unsafe def cheat : False := cheat\n"})
    assert demo.json(*judged, "cheat").kinds == ["required"]
    demo.write({"Demo.lean": "axiom a : False\n" + OPEN.replace("sorry", "a.elim")})
    assert demo.run("lock", "--accept-all").code == 0
    assert demo.json(*judged, "m/goal").states["goal"] == "untrusted"


def test_a_hole_may_be_filled_once_and_nothing_else_may_change(mission):
    def files(answer="Nat := sorry", target=27, proof="sorry"):
        definitions = f"def nine := 9\ndef answer : {answer}\ndef target : Nat := {target}\n"
        return {"Demo.lean": f"{definitions}theorem goal : answer * 3 = target := {proof}\n"}

    def with_holes(*holes):
        return demo.list_items(("goal", "goal", "goal", {"holes": holes}))

    demo = mission(files())
    assert with_holes("nine").json("gate").kinds[0] == "missing"
    assert with_holes("answer").run("lock").code == 0
    assert demo.write(files("Nat := 1", 3, "rfl")).json("gate").kinds == ["statement"]
    assert "list of holes" in with_holes("answer", "target").run("gate").said
    assert with_holes("answer").write(files("Int := 9", 27, "rfl")).json("gate").kinds == [
        "statement"
    ]
    ran = demo.write(files("Nat := nine", 27, "rfl")).run("gate")
    assert (ran.code, "nine : Nat := 9 answer : Nat := nine" in ran.said) == (0, True)
    assert demo.run("lock").code == 0
    assert "had a value" in demo.write(files("Nat := 4 + 5", 27, "rfl")).run("gate").said


def two_branches(demo, first, second):
    """Locks each edit on a branch of its own, and merges them."""
    assert demo.run("lock").code == 0
    base = demo.commit()
    heads = []
    for files in (first, second):
        demo.git("checkout", "-q", base)
        assert demo.write(files).run("lock", "--accept-all").code == 0
        heads.append(demo.commit())
    try:
        demo.git("merge", "--no-edit", heads[0])
    except subprocess.CalledProcessError:
        return demo.git("diff", "--name-only", "--diff-filter=U").split()
    return []


def stated(name, proof, more=""):
    helper = f"def {name}n := 1\ntheorem {name}_step : {name}n = 1 := {proof}\n"
    return {
        f"Demo/{name}.lean": f"{helper}{more}theorem {name} : 1 = {name}n := {name}_step.symm\n"
    }


@pytest.mark.parametrize("has_mission", [True, False])
def test_two_proofs_merge_with_no_conflict_in_the_lock(mission, has_mission):
    demo = mission(stated("a", "sorry") | stated("b", "sorry"), *((n, "goal", n) for n in "ab"))
    if not has_mission:
        (demo.root / "Demo/mission.toml").unlink()
    proofs = (stated(name, "rfl", f"theorem new_{name} : True := trivial\n") for name in "ab")
    assert two_branches(demo, *proofs) == ["Demo/record.json"] * has_mission
    for command in (["lock"], ["gate", "--max-sorries", "0"], ["lock", "--check"]):
        assert demo.run(*command).code == 0


def test_a_conflict_in_the_lock_is_explained(paper):
    conflict = '{\n<<<<<<< HEAD\n "format": 2\n=======\n "format": 2\n>>>>>>> other\n}\n'
    ran = paper.write({"harness.lock": conflict}).run("lock")
    assert ran.code == 2
    assert "git conflict at line 2" in ran.said and "git checkout --ours" in ran.said
