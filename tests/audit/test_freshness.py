"""No result outlives its sources, and no interruption corrupts one."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

LIBRARY = 'name = "base"\n[[lean_lib]]\nname = "Base"\n'
USER = 'name = "demo"\n[[require]]\nname = "base"\npath = "../base"\n[[lean_lib]]\nname = "Demo"\n'
# It says when Lean has reached it, then waits until it is let go.
WAITS = """\
#eval show IO Unit from do
  IO.FS.writeFile "pid.tmp" (toString (← IO.Process.getPID))
  IO.FS.rename "pid.tmp" "pid"
  while !(← System.FilePath.pathExists "go") do IO.sleep 20
theorem fine : 1 = 1 := rfl
"""


def start(demo, command="gate"):
    arguments = [command, "--offline", "--project", demo.root, "--format", "json"]
    return subprocess.Popen([sys.executable, "-m", "harness", *arguments], stdout=subprocess.PIPE)


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("gave up waiting")


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def waiting_run(project):
    demo = project({"Demo.lean": WAITS})
    run = start(demo)
    until((demo.root / "pid").exists)
    return demo, run


def test_an_edit_with_the_same_size_and_time_shows(project):
    demo = project({"Demo.lean": "theorem t : 1 < 2 := by omega\n"})
    assert demo.run("gate").code == 0
    before = (demo.root / "Demo.lean").stat()
    demo.edit("Demo.lean", "omega", "sorry")
    os.utime(demo.root / "Demo.lean", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert demo.json("gate").states == {"t": "sorry"}


def test_a_private_proof_in_a_dependency_shows(project):
    source = "module\npublic theorem base : 1 < 2 := by omega\n"
    base = project({"lakefile.toml": LIBRARY, "Base.lean": source}, "base")
    user = "module\nimport Base\ntheorem t : 1 < 2 := base\n"
    demo = project({"lakefile.toml": USER, "Demo.lean": user})
    assert demo.run("gate").code == 0
    base.edit("Base.lean", "omega", "sorry")
    ran = demo.json("gate")
    assert (ran.code, ran.json["sorry_count"], ran.states) == (1, 0, {"t": "inherits-sorry"})


def test_a_deleted_file_takes_its_declarations_with_it(project):
    demo = project({"Demo.lean": "def a := 1\n", "Demo/Gap.lean": "def b : Nat := sorry\n"})
    assert demo.run("gate").code == 1
    (demo.root / "Demo/Gap.lean").unlink()
    assert demo.json("gate").states == {"a": "proved"}


def test_a_compiled_module_whose_library_is_gone_is_an_error(project):
    lakefile = 'name = "demo"\n[[lean_lib]]\nname = "Demo"\n[[lean_lib]]\nname = "Old"\n'
    source = "import Old\ntheorem t : old = 1 := rfl\n"
    demo = project({"lakefile.toml": lakefile, "Old.lean": "def old := 1\n", "Demo.lean": source})
    assert demo.run("gate").code == 0
    demo.edit("lakefile.toml", '[[lean_lib]]\nname = "Old"\n', "")
    (demo.root / "Old.lean").unlink()
    ran = demo.json("gate")
    assert (ran.code, ran.states) == (1, {})
    assert "Old" in ran.out


def test_damaged_caches_are_rebuilt(paper):
    expected = paper.json("build").json
    for path in (paper.root / ".lake/harness").rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[:40])
    assert paper.json("build").json == expected


def test_two_runs_at_once_agree(paper):
    runs = [start(paper, "build") for _ in range(2)]
    first, second = (json.loads(run.communicate()[0]) for run in runs)
    assert first == second
    assert first["sorry_count"] == 1


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_child_and_no_draft(project, interruption):
    demo, run = waiting_run(project)
    run.send_signal(interruption)
    assert json.loads(run.communicate()[0])["error"] == "Interrupted."
    assert run.returncode == 130
    until(lambda: not alive((demo.root / "pid").read_text()))
    assert not list(Path(demo.root).rglob(".*.tmp"))


def test_a_killed_run_does_not_spoil_the_next(project):
    demo, run = waiting_run(project)
    run.kill()
    run.communicate()
    demo.write({"go": ""})
    assert demo.json("gate").states == {"fine": "proved"}


def test_an_edit_during_a_run_voids_it(project):
    demo, run = waiting_run(project)
    demo.write({"Demo.lean": "theorem fine : 1 = 1 := sorry\n", "go": ""})
    assert "changed during the run" in json.loads(run.communicate()[0])["error"]
    assert run.returncode == 3
