"""Times the audit against other tools in one run, and prints the ratios as a Markdown table.

A peer is a command. `{root}` stands for a module prefix, and `{modules}` for the built modules
under it, with commas between them. Peers run with the project's toolchain and LEAN_PATH.
"""

import argparse
import shlex
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from timing import ROOT, Cost, forget, harness, header, median, once, row

from harness.audit.run import modules_under
from harness.project.root import Project
from harness.system.workspace import Workspace, open_workspace

EDITED = "Missions/Nesterov/Main.lean"


@dataclass(frozen=True)
class Bench:
    workspace: Workspace
    runs: int

    @property
    def root(self) -> Path:
        return self.workspace.project.root

    def peer(self, template: str, prefix: str, runs: int) -> float:
        modules = ",".join(module.name for module in modules_under(self.workspace, [prefix]))
        command = [word.format(root=prefix, modules=modules) for word in shlex.split(template)]
        return median(lambda: once(command, self.root, self.workspace.environment), runs).seconds

    def cold(self, *arguments: str) -> Cost:
        def measure() -> Cost:
            forget(self.root)
            return harness(self.root, *arguments, "--format", "json")

        return median(measure, self.runs)

    def lake(self) -> Cost:
        return once(["lake", "build"], self.root, self.workspace.toolchain.environment())

    def after_edit(self) -> Cost:
        """The gate once Lake has built the edit. It includes Lake's check that it has."""
        path = self.root / EDITED
        count = path.read_text().count("theorem edit")
        path.write_text(f"{path.read_text()}\ntheorem edit{count} : 1 + 1 = 2 := rfl\n")
        self.lake()
        return harness(self.root, "gate", "--format", "json")


def report(work: str, peer: float, ours: Cost) -> None:
    ratio = f"{peer / ours.seconds:.2f}"
    row(work, f"{peer:.2f} s", f"{ours.seconds:.2f} s", ratio, f"{ours.megabytes:.0f} MB")


def compare(bench: Bench, axioms: str, replay: str) -> None:
    runs = bench.runs
    bench.lake()
    header("work", "peer", "harness", "times as fast", "peak memory")
    ours = bench.cold("build", "--modules", "Mathlib", "--no-replay")
    report("cold audit of the built Mathlib, no replay", bench.peer(axioms, "Mathlib", 1), ours)
    prefix = "Mathlib.Probability"
    both = bench.peer(axioms, prefix, 1) + bench.peer(replay, prefix, 1)
    report(f"cold audit and replay of `{prefix}`", both, bench.cold("build", "--modules", prefix))
    both = bench.peer(axioms, "Missions", 1) + bench.peer(replay, "Missions", 1)
    report("cold audit and replay of this project", both, bench.cold("gate"))
    report("`gate` after editing one file", both, median(bench.after_edit, 1))
    lake = median(bench.lake, 2 * runs).seconds
    report(
        "`gate` with nothing changed", lake, median(lambda: harness(bench.root, "gate"), 2 * runs)
    )
    imports = [sys.executable, "-c", "import typer, rich.console; from pydantic import BaseModel"]
    floor = median(lambda: once(imports, bench.root), 5 * runs).seconds
    report("`status`", floor, median(lambda: harness(bench.root, "status"), 5 * runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--axioms", required=True, help="the peer that audits axioms")
    parser.add_argument("--replay", default="leanchecker {root}", help="the peer that replays")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / "project"
        shutil.copytree(ROOT, copy, symlinks=True, ignore=shutil.ignore_patterns(".venv"))
        with open_workspace(Project(copy), offline=True) as workspace:
            bench = Bench(workspace, options.runs)
        compare(bench, options.axioms, options.replay)


if __name__ == "__main__":
    main()
