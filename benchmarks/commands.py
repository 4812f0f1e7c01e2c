"""Times every command on generated projects of several sizes, and on this one."""

import argparse
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from timing import ROOT, Cost, forget, harness, header, row

THEOREMS = 100
ITEM_EVERY = 10


def _mission(folder: Path, name: str, theorems: int) -> None:
    """A chain of theorems about one definition. Every tenth is an item, and the last is open."""
    lines = [
        f"import Gen.{name}.Defs",
        f"namespace {name}",
        "theorem t0 (n : Nat) : 0 ≤ f n := by simp",
    ]
    items = [f'title = "{name}"']
    for k in range(1, theorems):
        proof = "sorry" if k == theorems - 1 else f"Nat.succ_le_succ (t{k - 1} n)"
        lines.append(f"/-- Step {k}. -/\ntheorem t{k} (n : Nat) : {k} ≤ f n + {k} := {proof}")
        if k % ITEM_EVERY == ITEM_EVERY - 1:
            items.append(
                f'[[items]]\nid = "t{k}"\nkind = "milestone"\ndeclarations = ["{name}.t{k}"]'
            )
    folder.mkdir(parents=True)
    (folder / "Defs.lean").write_text(f"def {name}.f (n : Nat) : Nat := 2 * n + 1\n")
    (folder / "Main.lean").write_text("\n".join(lines) + "\n")
    (folder / "mission.toml").write_text("\n".join(items) + "\n")


def generate(root: Path, missions: int, theorems: int) -> Path:
    for number in range(missions):
        _mission(root / "Gen" / f"M{number}", f"M{number}", theorems)
    (root / "Gen.lean").write_text("".join(f"import Gen.M{n}.Main\n" for n in range(missions)))
    (root / "lakefile.toml").write_text('name = "gen"\n[[lean_lib]]\nname = "Gen"\n')
    shutil.copy(ROOT / "lean-toolchain", root)
    return root


def measure(project: Path, declaration: str, scratch: Path) -> dict[str, Cost]:
    def cold() -> Cost:
        forget(project)
        return harness(project, "build")

    def command(*arguments: str) -> Callable[[], Cost]:
        return lambda: harness(project, *arguments)

    report = command("report", "--out", str(scratch / f"site-{project.name}"))
    harness(project, "build")
    steps = {
        "`setup`": command("setup"),
        "`build`, after Lake's build": cold,
        "`lock`": command("lock"),
        "`lock --check`": command("lock", "--check"),
        "`gate`, nothing changed": command("gate"),
        "`gate --recorded`": command("gate", "--recorded"),
        "`why`": command("why", declaration),
        "`status`": command("status"),
        "`check`": command("check"),
        "`check` again": command("check"),
        "`report`, after `check`": report,
        "`report` again": report,
        "`new`": command("new", "Fresh"),
    }
    return {name: step() for name, step in steps.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--missions", type=int, nargs="*", default=[10, 100])
    parser.add_argument("--generated-only", action="store_true", help="where Mathlib is absent")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        columns = {"three files": measure(generate(scratch / "small", 1, 10), "M0.t9", scratch)}
        if not options.generated_only:
            ignored = shutil.ignore_patterns(".venv")
            copy = shutil.copytree(ROOT, scratch / "copy", symlinks=True, ignore=ignored)
            columns["this project"] = measure(copy, "nesterov/theorem-3.19", scratch)
        for n in options.missions:
            project = generate(scratch / f"missions-{n}", n, THEOREMS)
            columns[f"{n} missions, {n * THEOREMS:,} theorems"] = measure(project, "M0.t9", scratch)
    header("command", *columns)
    for name in columns["three files"]:
        costs = (column[name] for column in columns.values())
        row(name, *(f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB" for cost in costs))


if __name__ == "__main__":
    main()
