"""The step of action.yml that gates a project, run in a shallow clone as on GitHub."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

STEP = Path(__file__).parents[2] / "scripts/action/gate"
MISSION = 'title = "M"\nitems = [{id = "goal", kind = "goal", declarations = ["goal"]}]\n'


@pytest.fixture
def relocked(project, tmp_path):
    """Runs the step on a commit that has weakened the goal and relocked it."""
    origin = project({"Demo.lean": "theorem goal : 1 < 2 := sorry\n", "Demo/mission.toml": MISSION})
    assert origin.run("lock").code == 0
    before = origin.commit()
    origin.write({"Demo.lean": "theorem goal : True := trivial\n"}).run("lock", "--accept-all")
    origin.commit()
    clone, summary = tmp_path / "clone", tmp_path / "summary"
    origin.git("clone", "--depth=1", origin.root.as_uri(), str(clone))

    def step(**settings):
        summary.write_text("")
        environment = os.environ | {
            "HARNESS": str(Path(sys.executable).with_name("harness")),
            "GITHUB_ACTIONS": "true",
            "GITHUB_STEP_SUMMARY": str(summary),
            "BEFORE": before,
            "ARGUMENTS": "--offline\n--max-sorries 0",
        }
        done = subprocess.run(
            [STEP], cwd=clone, env=environment | settings, capture_output=True, text=True
        )
        return done.returncode, summary.read_text(), done.stderr

    return step


def test_the_step_compares_with_the_commit_before(relocked):
    code, summary, _ = relocked(COMPARE="base")
    assert code == 0
    assert "1 < 2" in summary
    assert "checked" in summary
    code, _, log = relocked(COMPARE="against")
    assert code == 1
    assert "::error file=Demo.lean" in log
    assert relocked(COMPARE="base", BEFORE="0" * 40)[0] == 0
    assert relocked(COMPARE="against", BEFORE="0" * 40)[0] == 2
    assert relocked(COMPARE="main")[0] == 2
    code, _, log = relocked(COMPARE="none", ARGUMENTS="--offline $(false) *")
    assert code == 2
    assert "$(false) *" in log
