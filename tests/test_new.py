"""`harness new`, on real Lake projects."""

import subprocess

import pytest

from harness.errors import UsageError
from harness.scaffold import lean_name, with_import

LAKEFILE = "import Lake\nopen Lake DSL\npackage demo\n"


def tree(sandbox):
    found = (path for path in sandbox.root.rglob("*") if path.is_file())
    return {p: p.read_bytes() for p in found if ".lake" not in p.parts and p.suffix != ".json"}


def assert_proved(sandbox, mission):
    built = sandbox.json("build")
    assert (built.code, built.json["sorry_count"]) == (0, 0), built.said
    (shown,) = sandbox.json("status").json["missions"]
    assert (shown["id"], shown["evidence"]) == (mission, "checked")
    assert [item["state"] for item in shown["items"]] == ["proved"]


def test_a_project_fresh_from_lake_init(project, toolchain):
    fresh = project({})
    (fresh.root / "lakefile.toml").unlink()
    command = [toolchain.program("lake"), "init", "my-proofs", "lib"]
    subprocess.run(command, cwd=fresh.root, env=toolchain.environment(), check=True)
    ran = fresh.run("new", "odd-sums")
    assert ran.code == 0
    assert "Created MyProofs/OddSums/mission.toml" in ran.said
    assert "import MyProofs.OddSums.Main" in (fresh.root / "MyProofs.lean").read_text()
    assert_proved(fresh, "odd-sums")


def test_a_module_library_with_a_source_folder_and_a_quoted_name(project):
    libraries = 'lean_lib «my-lib» where\n  srcDir := "src"\nlean_lib Another\n'
    root = "/- A /- nested -/ comment. -/\nmodule\n\n/-! The root. -/\n"
    demo = project({"lakefile.lean": LAKEFILE + libraries, "src/my-lib.lean": root})
    assert demo.run("new", "Sums").code == 0
    expected = root.replace("module\n", "module\npublic import «my-lib».Sums.Main\n")
    assert (demo.root / "src/my-lib.lean").read_text() == expected
    assert_proved(demo, "sums")


def test_a_library_with_no_root_file_sets_the_style_and_gets_none(project):
    lakefile = 'name = "demo"\n[[lean_lib]]\nname = "Demo"\nglobs = ["Demo.+"]\n'
    demo = project({"lakefile.toml": lakefile, "Demo/Basic.lean": "module\n"})
    assert "Imported" not in demo.run("new", "Sums").said
    assert not (demo.root / "Demo.lean").exists()
    assert (demo.root / "Demo/Sums/Defs.lean").read_text().startswith("module\n")
    assert_proved(demo, "sums")


def test_nothing_is_overwritten(paper):
    paper.write({"elsewhere/mission.toml": 'id = "taken"\ntitle = "Taken"\n'})
    before = tree(paper)
    for name, complaint in [
        ("Sums", "Demo/Sums exists already"),
        ("SUMS", "Demo/Sums exists already"),
        ("common", "Demo/Common.lean exists already"),
        ("Taken", "elsewhere/mission.toml has the id 'taken' already"),
    ]:
        ran = paper.run("new", name)
        assert ran.code == 2
        assert complaint in ran.said
    assert tree(paper) == before


def test_a_root_file_that_cannot_be_read_stops_it_before_it_writes(project):
    demo = project({"Demo.lean": b"-- caf\xe9\n"})
    ran = demo.run("new", "Sums")
    assert (ran.code, "not UTF-8" in ran.said) == (2, True)
    assert not (demo.root / "Demo").exists()


def test_a_project_with_no_library_is_refused(project):
    lakefile = 'name = "demo"\n[[lean_exe]]\nname = "demo"\nroot = "Main"\n'
    ran = project({"lakefile.toml": lakefile}).run("new", "Sums")
    assert (ran.code, "declares no library" in ran.said) == (2, True)


@pytest.mark.parametrize("typed", ["SqrtLasso", "sqrt-lasso", "sqrt_lasso", "sqrt lasso"])
def test_spellings_of_one_name(typed):
    assert lean_name(typed) == "SqrtLasso"


@pytest.mark.parametrize("typed", ["", "../Up", "a/b", "A.B", "3n", "Erdős", "a-", "A\n", "a" * 51])
def test_a_bad_name_is_refused(typed):
    with pytest.raises(UsageError, match="cannot name a mission"):
        lean_name(typed)


def test_a_keyword_is_refused(project):
    ran = project({}).run("new", "type")
    assert (ran.code, "Type is a keyword" in ran.said) == (2, True)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "import X\n"),
        ("def a := 1\n", "import X\ndef a := 1\n"),
        ("import A", "import A\nimport X"),
        ("import A -- why\n\ndef a := 1\n", "import A -- why\nimport X\n\ndef a := 1\n"),
        ("import A\r\nimport B\r\n", "import A\r\nimport B\r\nimport X\r\n"),
        ("import A\n/-\nimport B\n-/\n", "import A\nimport X\n/-\nimport B\n-/\n"),
        ("/-! Use\nimport B\n-/\n", "import X\n/-! Use\nimport B\n-/\n"),
        ("-- import X\nimport «a b».C\n", "-- import X\nimport «a b».C\nimport X\n"),
        ("module\npublic meta import A\n", "module\npublic meta import A\nimport X\n"),
        ("import A\nimport X\n", "import A\nimport X\n"),
        ("/- never closed", "import X\n/- never closed"),
    ],
)
def test_the_import_goes_after_the_others(before, after):
    assert with_import(before, "import X") == after
