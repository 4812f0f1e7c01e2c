"""Small real Lake projects, and the command line run on them."""

import json
import logging
import re
import subprocess
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import hypothesis
import pytest

from harness import cli, names, progress
from harness.commands.display import Display
from harness.errors import CannotRunError
from harness.project.root import Project
from harness.system import conda, packages
from harness.system.toolchain import SUPPORTED_LEAN, find_toolchain

ROOT = Path(__file__).parent.parent
LAKEFILE = 'name = "demo"\ndefaultTargets = ["Demo"]\n\n[[lean_lib]]\nname = "Demo"\n'

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@cache
def unbuilt_mathlib_modules():
    """Those of the missions' imports from Mathlib that this machine has not built."""
    sources = "\n".join(path.read_text() for path in (ROOT / "Missions").rglob("*.lean"))
    imported = set(re.findall(r"^(?:public )?import (Mathlib\.\S+)", sources, re.MULTILINE))
    shared = packages.shared_folder(Project(ROOT))
    folder = shared if shared and (shared / "mathlib").is_dir() else ROOT / ".lake/packages"
    built = folder / "mathlib/.lake/build/lib/lean"
    return sorted(m for m in imported if not (built / f"{m.replace('.', '/')}.olean").exists())


def pytest_runtest_setup(item):
    if item.get_closest_marker("needs_mathlib") and (unbuilt := unbuilt_mathlib_modules()):
        pytest.skip(f"{item.name} needs Mathlib, and {names.some(unbuilt, 1)} are not built")


@pytest.fixture(scope="session")
def toolchain():
    try:
        return find_toolchain(Project(ROOT), offline=True)
    except CannotRunError:
        conda.install(SUPPORTED_LEAN)
        return find_toolchain(Project(ROOT), offline=True)


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def states(self):
        return {d["name"]: d["state"] for d in self.json["declarations"]}

    @property
    def kinds(self):
        return [finding["kind"] for finding in self.json["findings"]]

    @property
    def said(self):
        return " ".join((self.out + self.err).split())


@dataclass
class Sandbox:
    root: Path
    capture: pytest.CaptureFixture

    def write(self, files):
        for name, text in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return self

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        (self.root / name).write_text(text.replace(old, new))

    def run(self, *arguments):
        """Run a command offline."""
        return self.run_online(*arguments, "--offline")

    def run_online(self, *arguments):
        """Run a command that may download. The test must put stand-ins where it would look."""
        self.capture.readouterr()
        code = cli.run([*arguments, "--project", str(self.root)])
        return Ran(code, *self.capture.readouterr())

    def json(self, *arguments):
        return self.run(*arguments, "--format", "json")

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, *arguments]
        done = subprocess.run(command, cwd=self.root, check=True, capture_output=True, text=True)
        return done.stdout.strip()

    def commit(self):
        self.write({".gitignore": ".lake\n"})
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("commit", "-qm", "A step")
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def project(tmp_path, capsys, monkeypatch, toolchain):
    """Makes a project with the library `Demo`, unless the files bring a lakefile of their own."""
    for name in ("HARNESS_PACKAGES", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("HARNESS_DEBUG", "1")
    monkeypatch.setattr(progress.log, "handlers", [Display()])
    progress.log.setLevel(logging.INFO)

    def make(files, folder="demo"):
        base = {"lean-toolchain": (ROOT / "lean-toolchain").read_text()}
        if "lakefile.lean" not in files:
            base["lakefile.toml"] = LAKEFILE
        return Sandbox(tmp_path / folder, capsys).write(base | files)

    return make


@pytest.fixture
def paper(project):
    """A project with two missions. `sums` is proved, and `open` has an allowed sorry."""
    return project(
        {
            "Demo.lean": "import Demo.Sums.Main\nimport Demo.Open.Main\n",
            "Demo/Common.lean": "theorem common (n : Nat) : n ≤ n + n := Nat.le_add_right n n\n",
            "Demo/Sums/Defs.lean": "def double (n : Nat) : Nat := n + n\n",
            "Demo/Sums/Main.lean": """\
                import Demo.Common
                import Demo.Sums.Defs
                theorem step (n : Nat) : n ≤ double n := common n
                /-- The bound. -/
                theorem bound (n : Nat) : double n ≤ 2 * n := by
                  have _ := step n
                  unfold double; omega
                """,
            "Demo/Sums/mission.toml": """\
                title = "Sums"
                [[items]]
                id = "step"
                kind = "milestone"
                declarations = ["step"]
                [[items]]
                id = "bound"
                kind = "goal"
                declarations = ["bound"]
                """,
            "Demo/Open/Main.lean": """\
                theorem hard (n : Nat) : n ≤ n * n := sorry
                theorem easy (n : Nat) : n ≤ n + 1 := Nat.le_succ n
                theorem last : 3 ≤ 3 * 3 := hard 3
                """,
            "Demo/Open/mission.toml": """\
                title = "Open"
                items = [
                  {id = "hard", kind = "milestone", declarations = ["hard"]},
                  {id = "easy", kind = "milestone", declarations = ["easy"]},
                  {id = "last", kind = "goal", declarations = ["last"]},
                ]
                """,
        }
    )


@pytest.fixture
def locked(paper):
    assert paper.run("lock").code == 0
    return paper
