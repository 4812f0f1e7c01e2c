"""A record speaks for its mission only while it matches the sources, and never as a check."""

import shutil

import pytest

from harness.missions import store
from harness.system import process


def evidence(demo):
    return {m["id"]: m["evidence"] for m in demo.json("status").json["missions"]}


def items(demo, mission):
    return {item["id"]: item for item in demo.json("status", mission).json["missions"][0]["items"]}


@pytest.fixture
def clone(locked, monkeypatch):
    """A locked project as a new clone has it, on a machine where nothing can be started."""
    shutil.rmtree(locked.root / ".lake")
    monkeypatch.delattr(process, "_started")
    return locked


def test_status_after_a_build(paper):
    assert evidence(paper) == {"open": "stale", "sums": "stale"}
    assert paper.run("build").code == 0
    assert evidence(paper) == {"open": "checked", "sums": "checked"}
    found = items(paper, "open")
    assert [item["state"] for item in found.values()] == ["sorry", "proved", "inherits-sorry"]
    assert found["last"]["blockers"] == ["open/hard"]
    assert items(paper, "sums")["bound"]["uses"] == ["sums/step"]
    table = paper.run("status").out
    assert "rests on hard" in table
    assert "Proved: 3/5 goals and milestones." in table
    assert max(map(len, table.splitlines())) <= 80
    assert "| ✓ proved | goal | bound |" in paper.run("status", "--format", "markdown").out


def test_errors_and_missing_declarations_are_never_proved(paper):
    paper.edit("Demo/Sums/mission.toml", '["bound"]', '["bounds"]')
    ran = paper.run("build")
    assert ran.code == 1
    assert "names bounds, which the project does not declare. Did you mean bound?" in ran.said
    assert items(paper, "sums")["bound"]["state"] == "missing"
    assert paper.run("lock").code == 1
    paper.write({"Demo/Common.lean": "not Lean"})
    assert paper.run("build").code == 1
    assert {item["state"] for item in items(paper, "sums").values()} == {"error"}


def test_a_clone_goes_stale_with_each_input(clone):
    assert evidence(clone) == {"open": "recorded", "sums": "recorded"}
    passed = clone.run("gate", "--recorded")
    assert passed.code == 0
    assert "No proof was checked" in passed.said
    assert clone.run("gate", "--recorded", "--max-sorries", "0").code == 1
    stale_by_file = {
        "Demo/Sums/Main.lean": {"sums"},
        "Demo/Common.lean": {"sums"},
        "Demo/Sums/New.lean": {"sums"},
        "Demo/Open/mission.toml": {"open"},
        "lakefile.toml": {"open", "sums"},
        "lean-toolchain": {"open", "sums"},
        "Demo.lean": set(),
        "Demo/Loose.lean": set(),
    }
    for name, stale in stale_by_file.items():
        path = clone.root / name
        before = path.read_text() if path.exists() else None
        path.write_text(f"{before or ''}\n")
        assert {m for m, kind in evidence(clone).items() if kind == "stale"} == stale, name
        assert all(i["state"] == "unverified" for m in stale for i in items(clone, m).values())
        assert clone.run("gate", "--recorded").code == 1, name
        path.unlink() if before is None else path.write_text(before)


def test_line_ends_do_not_make_a_clone_stale(clone):
    for path in filter(lambda path: path.is_file(), clone.root.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert clone.run("gate", "--recorded").code == 0


def test_an_edited_record_or_lock_does_not_pass(clone):
    clone.edit("harness.lock", '"state": "sorry"', '"state": "proved"')
    assert clone.json("gate", "--recorded").kinds == ["state"]
    clone.edit("Demo/Open/record.json", '"state": "sorry"', '"state": "proved"')
    assert evidence(clone)["open"] == "stale"
    assert "damaged, or was edited" in clone.run("gate", "--recorded").said


def test_a_record_from_a_newer_harness_is_refused(clone, monkeypatch):
    path = clone.root / "Demo/Open/record.json"
    record = store.read(path)
    with monkeypatch.context() as newer:
        newer.setattr(store, "FORMAT", store.FORMAT + 1)
        store.write(path, record)
    assert "Upgrade the harness" in clone.run("status").err


def test_no_records_is_a_finding(project):
    assert project({}).json("gate", "--recorded").kinds == ["nothing"]


def test_the_files_are_the_same_wherever_they_are_made(locked):
    names = ["harness.lock", "Demo/Sums/record.json", "Demo/Open/record.json"]
    before = [(locked.root / name).read_bytes() for name in names]
    shutil.rmtree(locked.root / ".lake")
    locked.root = locked.root.rename(locked.root.with_name("elsewhere"))
    assert locked.run("lock").code == 0
    assert [(locked.root / name).read_bytes() for name in names] == before


def test_check_ignores_the_versions_used(locked):
    path = locked.root / "Demo/Open/record.json"
    store.write(path, store.read(path).model_copy(update={"versions": {"lean": "other"}}))
    assert locked.run("lock", "--check").code == 0


def test_a_bare_claim_or_unsafe_code_is_no_proof_of_an_item(project):
    source = "def Claim : Prop := 1 = 2\nunsafe def cheat : False := cheat\n"
    listed = ", ".join(
        f'{{id = "{n}", kind = "goal", declarations = "{n}"}}' for n in ("Claim", "cheat")
    )
    demo = project({"Demo.lean": source, "mission.toml": f'title = "M"\nitems = [{listed}]'})
    assert demo.json("gate").kinds == ["missing", "missing"]
    assert {item["state"] for item in items(demo, "demo").values()} == {"missing"}


def test_declared_inputs_are_evidence(mission):
    inputs = """\
        [[input_file]]
        name = "data"
        path = "data.txt"
        [[input_dir]]
        name = "tables"
        filter = {extension = ["csv"]}
        """
    lakefile = f'name = "demo"\n{inputs}[[lean_lib]]\nname = "Demo"\nneeds = ["data", "tables"]\n'
    source = 'def s := include_str "data.txt"\ntheorem goal : s = "a\\n" := rfl\n'
    data = {"data.txt": b"a\n", "tables/one.csv": b"1", "tables/notes.md": b"Notes"}
    demo = mission({"lakefile.toml": lakefile, "Demo.lean": source, **data})
    assert demo.run("lock").code == 0
    assert evidence(demo.write({"tables/notes.md": "More notes"})) == {"m": "checked"}
    for name, text in {"data.txt": b"a\r\n", "tables/one.csv": b"2", "tables/two.csv": b""}.items():
        assert evidence(demo.write(data | {name: text})) == {"m": "stale"}, name
        assert demo.run("gate", "--recorded").code == 1
    assert demo.run("lock").code == 0
    assert evidence(demo.write({"tables/two.csv": "2"})) == {"m": "stale"}


def test_records_from_two_branches_do_not_vouch_for_their_merge(locked):
    """The first record covers a loose file, so it must cover what that imports too."""
    locked.write({"Demo/Extra.lean": "import Demo.Common\ndef extra := common\n"})
    assert locked.run("lock").code == 0
    of_one_branch = (locked.root / "Demo/Open/record.json").read_bytes()
    locked.write({"Demo/Extra.lean": ""})
    locked.edit("Demo/Common.lean", "theorem common", "theorem renamed")
    locked.edit("Demo/Sums/Main.lean", "common n", "renamed n")
    assert locked.run("lock").code == 0
    locked.write({"Demo/Extra.lean": "import Demo.Common\ndef extra := common\n"})
    ran = locked.write({"Demo/Open/record.json": of_one_branch}).json("gate", "--recorded")
    assert "Demo/Common.lean" in [finding["file"] for finding in ran.json["findings"]]


def test_a_lost_lock_is_a_finding_and_forgives_nothing(mission):
    demo = mission({"Demo.lean": "theorem goal (n : Nat) : n + 0 = n := rfl\n"})
    assert demo.run("lock").code == 0
    base = demo.commit()
    (demo.root / "harness.lock").unlink()
    assert demo.json("gate", "--recorded").kinds == ["lost-lock"]
    demo.write({"Demo.lean": "theorem goal : True := trivial\n"})
    assert demo.json("gate").kinds == ["lost-lock"]
    assert demo.run("lock").code == 1
    (demo.root / "Demo/record.json").unlink()
    assert demo.json("gate", "--base", base).kinds == ["lost-lock"]
    assert demo.run("gate").code == 0


@pytest.mark.parametrize("theirs", [b'{"my": "data"}', b'{"digest": "ab", "format": 1}', b"\xff"])
def test_a_file_that_the_harness_did_not_write_is_kept(paper, theirs):
    ran = paper.write({"Demo/Sums/record.json": theirs}).run("lock")
    assert (ran.code, "Demo/Sums/record.json" in ran.err) == (2, True)
    assert (paper.root / "Demo/Sums/record.json").read_bytes() == theirs
    assert not (paper.root / "Demo/Open/record.json").exists()
    assert evidence(paper)["sums"] == "stale"


def test_status_in_brief(clone):
    said = clone.run("status", "--brief").said
    assert "1/3, 2 not proved" in said and "No proof was checked here" in said
    assert "bound" not in said
