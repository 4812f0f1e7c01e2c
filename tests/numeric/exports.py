"""The conjectures of `conjectures/*.txt`, and their terms as they were last exported.

The terms are committed, so that the tests run with no Mathlib. After a change to the conjectures,
the exporter or the table of meanings, export them again:

    python tests/numeric/exports.py [NAME…]
"""

import json
import re
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.check import export
from harness.project.root import Project
from harness.system.workspace import open_workspace

FOLDER = Path(__file__).parent / "conjectures"
ROOT = FOLDER.parents[2]
NAMES = sorted(path.stem for path in FOLDER.glob("*.txt"))


def source(name):
    return (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


def needs_mathlib(name):
    return "import Mathlib" in source(name)


def verdicts(name):
    """The verdict that each conjecture of a file must get."""
    return {n: v for v, n in re.findall(r"/-- ([\w-]+) -/ (?:theorem|def) (\S+)", source(name))}


@cache
def committed(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def ask_lean(text, **fields):
    """The exporter's reply on a Lean file: in this project only if it needs Mathlib."""
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        (scratch / "Conjectures.lean").write_text(text, encoding="utf-8")
        (scratch / "lakefile.toml").write_text('name = "conjectures"\n')
        (scratch / "lean-toolchain").write_bytes((ROOT / "lean-toolchain").read_bytes())
        project = Project(ROOT if "import Mathlib" in text else scratch)
        with open_workspace(project, offline=True) as workspace:
            return export.ask(workspace, file=str(scratch / "Conjectures.lean"), **fields)


def exported(name):
    """The terms of a file, as Lean gives them now."""
    reply = ask_lean(source(name))
    assert reply["errors"] == [], reply["errors"]
    statements = [
        {key: s[key] for key in ("name", "is_theorem", "term")} for s in reply["statements"]
    ]
    return {"statements": statements, "definitions": reply["definitions"]}


def write(name):
    """One statement or definition a line, so that a change shows where it is."""
    terms = exported(name)
    compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode
    statements = ",\n".join(map(compact, terms["statements"]))
    definitions = ",\n".join(
        f"{compact(k)}:{compact(v)}" for k, v in sorted(terms["definitions"].items())
    )
    text = f'{{"statements":[\n{statements}\n],"definitions":{{\n{definitions}\n}}}}\n'
    (FOLDER / f"{name}.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    for wanted in sys.argv[1:] or NAMES:
        write(wanted)
