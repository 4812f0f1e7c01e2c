"""Only Mathlib's own repository is taken on trust, whatever a package is called."""

import json
import subprocess

import pytest

UPSTREAM = "https://github.com/leanprover-community/mathlib4.git"
UNCHECKED = "set_option debug.skipKernelTC true in\ntheorem wrong : 1 = 2 := by decide +kernel\n"
GOAL = 'title = "M"\nitems = [{id = "goal", kind = "goal", declarations = "goal"}]'


@pytest.fixture
def using(project):
    """Makes a dependency with the library `Dep`, and a project whose goal uses it."""

    def make(source, goal, name="dep", by="git"):
        library = f'name = "{name}"\n[[lean_lib]]\nname = "Dep"\n'
        dependency = project({"lakefile.toml": library, "Dep.lean": source}, "upstream")
        dependency.commit()
        where = {
            "git": f'git = "{dependency.root.as_uri()}"\nrev = "HEAD"',
            "path": 'path = "../upstream"',
        }.get(by, f'git = "{by}"\nrev = "HEAD"')
        lakefile = f'name = "demo"\n[[require]]\nname = "{name}"\n{where}\n'
        files = {"Demo.lean": f"import Dep\n{goal}\n", "mission.toml": GOAL}
        demo = project({"lakefile.toml": f'{lakefile}[[lean_lib]]\nname = "Demo"\n', **files})
        return demo, dependency

    return make


@pytest.mark.parametrize(("name", "by"), [("dep", "git"), ("mathlib", "git"), ("mathlib", "path")])
def test_a_dependency_is_replayed_as_far_as_it_is_reached(using, name, by):
    unused = "theorem later : 2 = 3 := sorry\naxiom faith : False\n"
    source = f"{UNCHECKED}{unused}theorem fine : 1 = 1 := rfl\n"
    demo, _ = using(source, "theorem goal : 1 = 1 := fine", name, by)
    ran = demo.json("gate")
    assert (ran.code, ran.json["not_replayed"]) == (0, [])
    assert ran.json["kernel"].startswith("Lean 4.")
    demo.edit("Demo.lean", "1 = 1 := fine", "1 = 2 := wrong")
    ran = demo.json("gate")
    assert (ran.kinds, ran.states) == (["rejected"], {"goal": "untrusted"})


def test_an_edit_in_a_clone_changes_the_statement_and_is_never_recorded(using):
    demo, _ = using("def Good (n : Nat) : Prop := n < 5\n", "theorem goal : Good 7 := sorry")
    assert demo.run("lock").code == 0
    demo.write({".lake/packages/dep/Dep.lean": "def Good (_ : Nat) : Prop := True\n"})
    assert demo.json("status").json["missions"][0]["evidence"] == "recorded"
    demo.edit("Demo.lean", "sorry", "trivial")
    assert demo.json("gate").kinds == ["statement"]
    ran = demo.run("lock", "--accept-all")
    assert (ran.code, "with local changes" in ran.out) == (1, True)


def test_a_moved_pin_is_listed_and_changes_the_meaning(using):
    demo, dependency = using("def Good (n : Nat) := n < 5\n", "theorem goal : Good 3 := sorry")
    assert demo.run("lock").code == 0
    base, before = demo.commit(), dependency.git("rev-parse", "HEAD")
    after = dependency.write({"Dep.lean": "def Good (_ : Nat) := True\n"}).commit()
    demo.edit("lake-manifest.json", before, after)
    ran = demo.json("gate", "--base", base)
    assert ran.kinds == ["statement"]
    [pin] = ran.json["changes"]
    assert (pin["id"], before in pin["message"], after in pin["message"]) == ("dep", True, True)


def test_mathlib_is_trusted_only_while_it_is_as_pinned(using, tmp_path, monkeypatch, toolchain):
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{(tmp_path / 'upstream').as_uri()}.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", UPSTREAM)
    demo, _ = using("theorem fine : 1 = 1 := rfl\n", "theorem goal : 1 = 1 := fine", "m", UPSTREAM)
    assert demo.json("gate").json["not_replayed"] == ["m"]
    assert "trusting Lean's own library, m." in demo.run("gate").said
    clone = demo.root / ".lake/packages/m"
    for name in ("Dep.lean", "Dep/New.lean"):
        demo.write({clone / name: UNCHECKED})
        ran = demo.run("gate")
        assert (ran.code, "with local changes" in ran.err) == (3, True)
        subprocess.run(["git", "checkout", "-q", "."], cwd=clone, check=True)


def test_a_package_is_mathlibs_own_only_if_mathlib_pins_it_so(tmp_path):
    from harness.system.packages import Checkout, Entry, trusted_checkouts

    def pin(url, rev="1"):
        return {"name": "any", "type": "git", "url": url, "rev": rev}

    def checkout(name, entry):
        origin = Entry(**entry).origin
        state = {"commit": entry["rev"], "modified": False, "shared": False}
        return Checkout(name=name, folder=tmp_path, origin=origin, **state)

    batteries = "https://github.com/leanprover-community/batteries"
    (tmp_path / "lake-manifest.json").write_text(json.dumps({"packages": [pin(batteries)]}))
    pins = {
        "by ssh": pin("git@github.com:leanprover-community/Mathlib4.git"),
        "batteries": pin(f"{batteries}.git"),
        "other commit": pin(batteries, "2"),
        "fork": pin("https://github.com/someone/batteries"),
        "lookalike": pin("https://example.invalid/github.com/leanprover-community/mathlib4"),
    }
    trusted = trusted_checkouts([checkout(*pair) for pair in pins.items()])
    assert [found.name for found in trusted] == ["by ssh", "batteries"]
