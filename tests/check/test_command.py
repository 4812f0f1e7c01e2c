"""`harness check` on small real projects."""

import subprocess
import sys

import pytest

from harness.check import export, sources
from harness.check.missions import check_recorded
from harness.errors import CannotRunError
from harness.project.root import Project

LOOSE = """\
import Demo.Sums.Defs
theorem wrong (n : Nat) : double n = n := by exact no_such_lemma
private theorem right (n : Nat) : n ≤ double n := sorry
def Guess : Prop := ∀ n : Nat, n * n ≤ 2 ^ n
def IsSmall (n : Nat) : Prop := n < 3
theorem garbled (n : Nat) : n + true = 1 := sorry
"""
MODEL = """\
from harness.model import Among, Instance, instances

@instances("bound")
def small(rng):
    yield Instance({"n": Among(range(50))})
"""


def verdicts(ran):
    return {result["declaration"]: result["verdict"] for result in ran.json["results"]}


def test_a_file_is_checked_whatever_its_proofs(paper):
    ran = paper.write({"Loose.lean": LOOSE}).json("check", "Loose.lean")
    assert ran.code == 1 and ran.json["schema"] == 1
    expected = {"wrong": "refuted", "right": "holds", "Guess": "refuted"}
    assert verdicts(ran) == expected
    assert [f["line"] for f in ran.json["findings"] if f["kind"] == "error"] == [6]

    ran = paper.run("check", "Loose.lean", "wrong", "--at", "n=7")
    assert "n = 7" in ran.said and "left side: 14 right side: 7" in ran.said
    assert "Guess" not in ran.said


def test_modules_and_declarations_are_targets_even_if_a_proof_is_broken(paper):
    assert verdicts(paper.json("check", "common")) == {"common": "holds"}
    paper.edit("Demo/Common.lean", "n ≤ n + n", "n < n + n")
    paper.edit("Demo/Sums/Defs.lean", "n + n", "n + n + 1")
    ran = paper.json("check", "Demo.Common", "Demo/Sums/Main.lean")
    assert verdicts(ran) == {"common": "refuted", "step": "holds", "bound": "refuted"}
    assert set(ran.kinds) == {"refuted"}


@pytest.mark.parametrize(
    ("header", "message"), [("import Demo.Absent", "Demo.lean:1"), ("import Demo", "each other")]
)
def test_an_import_that_cannot_work_stops_the_check(project, header, message):
    ran = project({"Demo.lean": header}).json("check")
    assert ran.code == 3 and message in ran.json["error"]


def test_a_record_serves_without_lean_until_it_is_stale(locked, monkeypatch):
    def no_lean(*_):
        raise CannotRunError("There is no toolchain.")

    (locked.root / ".lake/harness/missions/sums.json").unlink()
    with monkeypatch.context() as patch:
        patch.setattr(sources, "open_workspace", no_lean)
        ran = locked.json("check")
        assert ran.code == 0 and set(verdicts(ran).values()) == {"holds"}
        assert {m["id"]: m["evidence"] for m in ran.json["missions"]} == {
            "open": "checked",
            "sums": "recorded",
        }
        assert verdicts(locked.json("check", "sums/step", "easy")) == {
            "easy": "holds",
            "step": "holds",
        }
        assert "| bound | ✓ holds |" in locked.run("check", "sums", "--format", "markdown").out
        assert "sums/bound: " in locked.run("check", "bound", "--mutate").out
        assert locked.run("check", "sums", "--at", "m=1").code == 2

        locked.edit("Demo/Sums/Defs.lean", "n + n", "n + n + 1")
        ran = locked.json("check", "sums")
        assert ran.code == 3 and "Demo/Sums/Defs.lean changed" in ran.json["error"]
    broken = "import Demo.Sums.Defs\ntheorem bound (n : Nat) : double n ≤ 2 * n := by simp"
    locked.write({"Demo/Sums/Main.lean": broken})
    ran = locked.json("check", "sums")
    assert verdicts(ran) == {"step": "undecided", "bound": "refuted"}
    assert ran.json["missions"][0]["evidence"] == "exported"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Absent.lean"], "There is no file Absent.lean"),
        (["summs"], "Did you mean sums?"),
        (["--seed", "-1"], "--seed"),
        (["--at", "n"], "NAME=VALUE"),
    ],
)
def test_wrong_usage(paper, arguments, message):
    ran = paper.json("check", *arguments)
    assert ran.code == 2 and message in ran.json["error"]


def test_checking_nothing_is_a_finding(project):
    ran = project({"Demo.lean": "def one := 1\n"}).json("check")
    assert (ran.code, ran.kinds) == (1, ["nothing"])


def test_a_project_constant_does_not_borrow_a_library_meaning(project):
    source = """\
        def Nat.factorial (n : Nat) : Nat := 0
        opaque Nat.fib : Nat → Nat
        theorem own : Nat.factorial 3 = 6 := sorry
        theorem sealed : Nat.fib 3 = 2 := sorry
        """
    ran = project({"Demo.lean": source}).json("check", "Demo.lean")
    assert verdicts(ran) == {"own": "refuted", "sealed": "undecided"}


def test_the_command_line_does_not_load_numpy():
    code = "import sys, harness.cli, harness.numeric.results; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_with_no_target_only_findings_have_details(paper):
    paper.edit("Demo/Open/Main.lean", "n ≤ n + 1 := Nat.le_succ n", "n - 1 + 1 = n := sorry")
    assert paper.run("lock").code == 0
    ran = paper.run("check")
    assert ran.code == 1 and "sums ✓ 2 hold" in ran.said and "open ✗ 2 hold, 1 refuted" in ran.said
    assert "Demo/Open/Main.lean:2: easy: ✗ refuted n = 0" in ran.said and "hard" not in ran.said
    assert "hard ✓ holds" in paper.run("check", "--verbose").said
    assert {result["certificate"] for result in paper.json("check").json["results"]} == {None}


def test_a_second_check_gives_the_same_results_without_the_evaluator(locked):
    locked.write({"Demo/Sums/model.py": MODEL})
    code = "import sys, harness.cli as c; c.run(sys.argv[1:]); sys.exit('numpy' in sys.modules)"
    command = [sys.executable, "-c", code, "check", "--format", "json", "--project", locked.root]
    first, second = (subprocess.run(command, capture_output=True, check=False) for _ in range(2))
    assert (first.returncode, second.returncode) == (1, 0)
    assert first.stdout == second.stdout and b'"holds"' in first.stdout


def test_terms_from_another_exporter_are_not_used(locked, monkeypatch):
    monkeypatch.setattr(export, "exporter_identity", lambda: "a later one")
    ran = locked.json("check", "sums")
    assert ran.json["missions"][0]["evidence"] == "exported" and "another version" in ran.err
    found = Project(locked.root)
    assert check_recorded(found, found.missions) == {}
