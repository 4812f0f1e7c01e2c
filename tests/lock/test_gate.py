"""The gate fails on whatever is worse than the lock, until that is accepted."""

import pytest

MAIN = "Demo/Sums/Main.lean"
OPEN = "Demo/Open/Main.lean"
STEP = '[[items]]\nid = "step"\nkind = "milestone"\ndeclarations = ["step"]\n'
REGRESSIONS = {
    "sorry": (MAIN, "common n", "sorry", "sums/step was proved, and is now sorry"),
    "constant": (MAIN, "2 * n", "3 * n", "+ bound (n : Nat) : double n ≤ 3 * n"),
    "definition": ("Demo/Sums/Defs.lean", "n + n", "n + n + 0", "+ n + n + 0"),
    "removal": ("Demo/Sums/mission.toml", STEP, "", "The milestone sums/step has been removed"),
    "demotion": ("Demo/Sums/mission.toml", "milestone", "extra", "was milestone, and is now extra"),
    "leaning": (OPEN, "Nat.le_succ n", "(fun _ => Nat.le_succ n) (hard n)", "now inherits-sorry"),
    "trade": (
        OPEN,
        "theorem hard (n : Nat) : n ≤ n * n := sorry",
        "theorem aux (n : Nat) : n ≤ n * n := sorry\ntheorem hard (n : Nat) : n ≤ n * n := aux n",
        "aux contains a sorry that the lock does not allow",
    ),
}


@pytest.mark.parametrize(("file", "old", "new", "said"), REGRESSIONS.values(), ids=REGRESSIONS)
def test_a_regression_fails_and_is_shown(locked, file, old, new, said):
    before = (locked.root / "harness.lock").read_text()
    locked.edit(file, old, new)
    ran = locked.run("gate")
    assert ran.code == 1
    assert said in ran.said
    assert locked.run("lock").code == 1
    assert (locked.root / "harness.lock").read_text() == before


def test_a_definition_under_two_items_is_shown_once(locked):
    locked.edit("Demo/Sums/Defs.lean", "n + n", "n + n + 0")
    said = locked.run("gate").said
    assert (said.count("+ n + n + 0"), said.count("(as above)")) == (1, 1)


def test_accepting_names_one_change_at_a_time(locked):
    assert locked.run("gate").code == 0
    locked.edit(MAIN, "2 * n", "3 * n")
    locked.edit(OPEN, "Nat.le_succ n", "sorry")
    refused = locked.run("lock", "--accept", "sums/bound")
    assert refused.code == 1
    assert "--accept open/easy easy" in refused.said
    assert locked.run("lock", "--accept", "sums/bond").code == 2
    assert locked.run("lock", "--accept", "sums/bound", "open/easy").code == 0
    assert locked.run("gate").code == 0


def test_progress_passes_the_gate_but_dates_the_lock(locked):
    assert locked.run("lock", "--check").code == 0
    locked.edit(OPEN, "sorry", "Nat.le_mul_self n")
    assert locked.run("gate").code == 0
    stale = locked.run("lock", "--check")
    assert stale.code == 1
    assert "Demo/Open/record.json is out of date" in stale.said
    assert "Demo/Sums/record.json" not in stale.said
    assert locked.run("lock").code == 0
    assert "sorr" not in (locked.root / "harness.lock").read_text()


def test_the_limit_on_sorries(paper):
    assert paper.json("gate").kinds == ["sorry", "too-many-sorries"]
    assert paper.run("gate", "--max-sorries", "1").code == 0
    assert paper.run("lock").code == 0
    assert paper.run("gate", "--max-sorries", "0").code == 1


def test_an_ordinary_project_locks_its_sorries_and_axioms(project):
    source = "axiom faith : 1 < 2\ntheorem t : 1 < 2 := faith\nexample : 1 = 2 := sorry\n"
    demo = project({"Demo.lean": source})
    assert demo.json("gate").states["t"] == "untrusted"
    assert demo.run("lock").code == 0
    ran = demo.json("gate")
    assert (ran.code, ran.states["t"]) == (0, "assumed")
    demo.write({"Demo.lean": source.replace("1 = 2", "1 = 3")})
    assert demo.json("gate").kinds == ["sorry"]
    demo.write({"Demo.lean": source.replace("1 < 2", "2 < 1")})
    assert "+ faith : 2 < 1" in demo.run("gate").said
    demo.write({"Demo.lean": source + "axiom more : False\n"})
    assert demo.json("gate").kinds == ["axiom"]
    assert demo.run("lock").code == 1
    assert demo.run("lock", "--accept", "more").code == 0


def test_an_assumed_item_may_not_take_on_another_axiom(project):
    demo = project(
        {
            "Demo.lean": "axiom a : 1 < 2\naxiom b : 1 < 2\ntheorem t : 1 < 2 := a\n",
            "mission.toml": 'title = "M"\nitems = [{id = "t", kind = "goal", declarations = "t"}]',
        }
    )
    assert demo.run("lock").code == 0
    demo.edit("Demo.lean", ":= a", ":= b")
    assert "demo/t now rests on b" in demo.run("gate").said
    (demo.root / "harness.lock").unlink()
    assert demo.json("status").json["missions"][0]["items"][0]["state"] == "untrusted"


def test_base_shows_what_a_branch_relocked(locked):
    base = locked.commit()
    locked.edit(MAIN, "2 * n", "3 * n")
    assert locked.run("lock", "--accept-all").code == 0
    ran = locked.json("gate", "--base", base)
    assert ran.code == 0
    [change] = ran.json["changes"]
    assert change["id"] == "sums/bound"
    assert "- bound (n : Nat) : double n ≤ 2 * n" in change["detail"]
    assert locked.run("gate", "--base", "nowhere").code == 2


def test_a_damaged_lock_is_never_taken_for_no_lock(paper):
    for text in ("<<<<<<< ours\n", '{"format": 2}', '{"format": 3}', "[" * 100_000):
        ran = paper.write({"harness.lock": text}).run("gate", "--max-sorries", "9")
        assert ran.code == 2
        assert "harness.lock" in ran.err
