"""The toolchain is the pinned one, or the run stops."""

import dataclasses
import shutil
import subprocess

import pytest

from harness.errors import CannotRunError
from harness.system import conda, tools

SOURCE = {"Demo.lean": "theorem t : 1 = 1 := rfl\n"}


@pytest.fixture
def bare_path(tmp_path, monkeypatch):
    """A PATH with the system's basic tools, but no elan and no Lean."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("git", "sh", "as", "ld", "cc"):
        if found := shutil.which(name):
            (folder / name).symlink_to(found)
    elan = shutil.which("elan")
    monkeypatch.setenv("PATH", str(folder))
    return folder, elan


def test_a_toolchain_linked_in_elan(project, toolchain, bare_path, tmp_path, monkeypatch):
    folder, elan = bare_path
    if not elan:
        pytest.skip("elan is not installed")
    (folder / "elan").symlink_to(elan)
    monkeypatch.setenv("ELAN_HOME", str(tmp_path / "elan"))
    subprocess.run([elan, "toolchain", "link", "linked", toolchain.prefix], check=True)
    demo = project(SOURCE | {"lean-toolchain": "linked\n"})
    assert "Lean 4.33.0, from elan" in demo.run("setup").out
    assert demo.json("gate").states == {"t": "proved"}


def test_a_lean_on_path_must_match(project, toolchain, bare_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{toolchain.prefix / 'bin'}:{bare_path[0]}")
    assert "Lean 4.33.0, from PATH" in project(SOURCE).run("setup").out
    ran = project(SOURCE | {"lean-toolchain": "leanprover/lean4:v4.9.0\n"}, "old").json("gate")
    assert ran.code == 3
    assert "The Lean from PATH is 4.33.0" in ran.json["error"]
    assert "elan toolchain install leanprover/lean4:v4.9.0" in ran.json["error"]


def test_a_half_installed_toolchain_is_not_used(
    project, toolchain, bare_path, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    prefix = tmp_path / "harness/toolchains/4.33.0"
    prefix.mkdir(parents=True)
    (prefix / "bin").symlink_to(toolchain.prefix / "bin")
    assert project(SOURCE).run("setup").code == 3
    (prefix / conda.COMPLETE).touch()
    assert conda.installed("4.33.0") == prefix


def test_a_garbled_pin_is_named(project):
    ran = project(SOURCE | {"lean-toolchain": "lean 4 please\n"}).run("build")
    assert ran.code == 3
    assert "should hold one name" in ran.err


def test_a_tool_that_does_not_build_names_the_supported_version(toolchain, tmp_path, monkeypatch):
    (tmp_path / "Broken.lean").write_text("def main := removedInThisVersion\n")
    monkeypatch.setattr(tools, "SOURCES", tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(CannotRunError, match=r"Lean 9\.9\.9\. The supported version is 4\.33\.0"):
        tools.executable("Broken", dataclasses.replace(toolchain, version="9.9.9"))
