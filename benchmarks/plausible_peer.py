"""Gives the same false statements to the numeric check and to the tactic `plausible`.

They are those that three files of the tests' conjectures mark `refuted` or `suspect`. For
`plausible`, Lean is asked to derive a generator for each type that they define, where it can.

    python benchmarks/plausible_peer.py
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import ROOT, header, row

from harness.check import export
from harness.numeric.engine import Settings, check_statement, statements_of
from harness.project.root import Project
from harness.system.workspace import Workspace, open_workspace

FOLDER = ROOT / "tests/numeric/conjectures"
FILES = ("programs.txt", "witnesses.txt", "algebra.txt")
CONJECTURE = re.compile(r"/-- ([\w-]+) -/ (theorem (\S+).*?:=)\s*sorry", re.DOTALL)
TACTIC = "by plausible (config := { numInst := 1000, randomSeed := some 0 })"
DERIVED = ("Repr", "DecidableEq", "Plausible.Arbitrary", "Plausible.Shrinkable")


def split(path: Path) -> tuple[str, dict[str, str]]:
    """A file's definitions, and its false statements up to their `:=`."""
    text = path.read_text(encoding="utf-8")
    false = {m[3]: m[2] for m in CONJECTURE.finditer(text) if m[1] in ("refuted", "suspect")}
    return CONJECTURE.sub("", text), false


def refuted_here(workspace: Workspace, file: Path, preamble: str, claims: list[str]) -> set[str]:
    file.write_text("\n".join([preamble, *(f"{claim} sorry" for claim in claims)]), "utf-8")
    statements = statements_of(export.ask(workspace, file=str(file)))
    return {s.name for s in statements if check_statement(s, Settings()).verdict == "refuted"}


def refuted_by_plausible(
    workspace: Workspace, file: Path, preamble: str, claims: dict[str, str]
) -> set[str]:
    types = re.findall(r"(?m)^(?:inductive|structure) (\w+) (?!:)", preamble)
    derived = [f"deriving instance {name} for {kind}" for kind in types for name in DERIVED]
    lines = ["import Plausible", *preamble.splitlines(), *derived]
    names = {}
    for name, claim in claims.items():
        lines += f"{claim} {TACTIC}".splitlines()
        names[len(lines)] = name
    file.write_text("\n".join(lines), encoding="utf-8")
    command = ["lean", "--json", str(file)]
    done = subprocess.run(command, env=workspace.environment, capture_output=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"Lean ended with status {done.returncode}: {done.stderr.decode()[-300:]}")
    messages = map(json.loads, done.stdout.splitlines())
    return {names[m["pos"]["line"]] for m in messages if "Found a counter-example" in m["data"]}


def main() -> int:
    missed: set[str] = set()
    header("file", "statements", "refuted here", "by `plausible`", "by `plausible` alone")
    with TemporaryDirectory() as scratch, open_workspace(Project(ROOT), offline=True) as workspace:
        file = Path(scratch) / "False.lean"
        for name in FILES:
            preamble, claims = split(FOLDER / name)
            ours = refuted_here(workspace, file, preamble, list(claims.values())) & claims.keys()
            theirs = refuted_by_plausible(workspace, file, preamble, claims)
            row(name, len(claims), len(ours), len(theirs), ", ".join(theirs - ours) or "none")
            missed |= theirs - ours
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
