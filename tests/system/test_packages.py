"""Dependencies come from local git repositories, or from a shared folder that is never compiled."""

import json
import shutil
import subprocess

import pytest

USER = "import Mathlib.B\ntheorem t : 1 = 1 := b\n"


def upstream(project, name, files):
    lakefile = f'name = "{name}"\n[[lean_lib]]\nname = "{name.title()}"\n'
    repository = project({"lakefile.toml": lakefile} | files, f"upstream/{name}")
    return repository, repository.commit()


def user_of(project, repository, commit, source):
    name, url = repository.root.name, repository.root.as_uri()
    require = f'[[require]]\nname = "{name}"\ngit = "{url}"\nrev = "{commit}"\n'
    entry = {"type": "git", "name": name, "url": url, "rev": commit, "inputRev": commit}
    entry |= {"inherited": False, "configFile": "lakefile.toml"}
    manifest = {"version": "1.1.0", "name": "demo", "lakeDir": ".lake", "packages": [entry]}
    return project(
        {
            "lakefile.toml": f'name = "demo"\n{require}[[lean_lib]]\nname = "Demo"\n',
            "lake-manifest.json": json.dumps(manifest | {"packagesDir": ".lake/packages"}),
            "Demo.lean": source,
        }
    )


@pytest.fixture
def shared(project, monkeypatch):
    """A project, and a stand-in for Mathlib in the shared folder, not yet built."""
    files = {
        "Mathlib.lean": "",
        "Mathlib/A.lean": "theorem a : 1 = 1 := rfl\n",
        "Mathlib/B.lean": "import Mathlib.A\ntheorem b : 1 = 1 := a\n",
        "Mathlib/Unused.lean": "def unused := 0\n",
    }
    mathlib, commit = upstream(project, "mathlib", files)
    monkeypatch.setenv("HARNESS_PACKAGES", str(mathlib.root.parent))
    return user_of(project, mathlib, commit, USER), mathlib


def prebuild(package, toolchain, target):
    command = [toolchain.program("lake"), "build", target]
    subprocess.run(command, cwd=package.root, env=toolchain.environment(), check=True)


def test_a_git_dependency_is_fetched_built_and_searched(project):
    base, commit = upstream(project, "base", {"Base.lean": "theorem gap : 1 = 2 := sorry\n"})
    demo = user_of(project, base, commit, "import Base\ntheorem t : 1 = 2 := gap\n")
    assert "as pinned" in demo.run("setup").out
    ran = demo.json("gate")
    assert (ran.code, ran.states, ran.json["not_replayed"]) == (1, {"t": "inherits-sorry"}, [])
    assert "It is used by t" in ran.out
    (demo.root / ".lake/packages/base/Base.lean").write_text("axiom gap : 1 = 2\n")
    ran = demo.json("gate")
    assert ran.states == {"t": "untrusted"}
    assert "Not as pinned: base" in ran.err


def test_unbuilt_mathlib_stops_the_run_and_is_not_compiled(shared):
    demo, mathlib = shared
    for command in ("setup", "build"):
        ran = demo.run(command)
        assert ran.code == 3
        assert "Not built: 2 modules" in ran.err
        assert "lake exe cache get" in ran.err
    assert not list(mathlib.root.rglob("A.olean"))


def test_a_shared_mathlib_is_used_while_it_fits_the_manifest(shared, toolchain):
    demo, mathlib = shared
    prebuild(mathlib, toolchain, "Mathlib.B")
    assert demo.json("gate").states == {"t": "proved"}
    assert not (demo.root / ".lake/packages").exists()
    assert demo.json("build", "--modules", "Mathlib").states == {"a": "proved", "b": "proved"}
    mathlib.edit("Mathlib/Unused.lean", "0", "1")
    assert "with local changes" in demo.run("gate").err
    commit = mathlib.commit()
    ran = demo.run("gate")
    assert ran.code == 3
    assert f"is at {commit}, but the manifest pins" in ran.err


def test_missing_mathlib_says_how_to_supply_it(shared):
    demo, mathlib = shared
    demo.run("setup")
    shutil.rmtree(mathlib.root)
    ran = demo.json("gate")
    assert ran.code == 3
    assert "Packages are missing (mathlib)" in ran.json["error"]
    assert "HARNESS_PACKAGES" in ran.json["error"]
    assert json.loads((demo.root / ".lake/package-overrides.json").read_text())["packages"] == []


def test_overrides_that_the_user_wrote_are_kept(shared):
    demo, _ = shared
    theirs = {"name": "other", "type": "path", "dir": "../other", "inherited": False}
    overrides = json.dumps({"schemaVersion": "1.1.0", "packages": [theirs]})
    demo.write({".lake/package-overrides.json": overrides}).run("setup")
    written = json.loads((demo.root / ".lake/package-overrides.json").read_text())["packages"]
    assert written[0] == theirs
    assert [entry["name"] for entry in written] == ["other", "mathlib"]
