"""Runs the numeric check on two public collections of contest problems.

Give it folders with a Lean file for each problem: miniF2F's `MiniF2F/Valid`, or some of
PutnamBench's `lean4/src`. An answer that is left as `sorry` is taken from the comment after it, and
`import Mathlib` becomes the modules below. Each alarm is listed, to be read: a few problems are
really misstated.

    python benchmarks/contests.py FOLDER [--terms FILE] [--seed N]
"""

import argparse
import json
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from verdicts import report

from harness.check.export import Export, SourceFile, export_files
from harness.numeric.engine import Settings, check_statement, statements_of
from harness.numeric.results import Result
from harness.project.root import find_project
from harness.system.workspace import open_workspace

MODULES = """
    Analysis.Calculus.ContDiff.Defs Analysis.Calculus.IteratedDeriv.Defs
    Analysis.InnerProductSpace.PiL2 Analysis.SpecialFunctions.Log.Base
    Analysis.SpecialFunctions.Pow.NNReal Analysis.SpecialFunctions.Trigonometric.Inverse
    Data.Nat.Digits.Defs Geometry.Euclidean.Angle.Unoriented.Affine
    LinearAlgebra.AffineSpace.FiniteDimensional MeasureTheory.Integral.IntervalIntegral.Basic
    NumberTheory.Divisors NumberTheory.Real.Irrational Order.Interval.Basic
    Probability.Independence.Basic
"""


def prepared(text: str) -> str:
    imports = "".join(f"import Mathlib.{name}\n" for name in MODULES.split())
    text = re.sub(r"(?m)^import Mathlib$", imports + "set_option autoImplicit false", text)
    text = text.replace("set_option maxHeartbeats 0", "")
    return re.sub(r"(abbrev \w+_solution\b.*?:=)\s*sorry\s*--", r"\1", text, flags=re.DOTALL)


def exported(folder: Path) -> dict[str, Export]:
    """The terms of each problem, by the name of its file."""
    with TemporaryDirectory() as scratch, open_workspace(find_project(None), True) as workspace:
        sources = []
        for path in sorted(folder.glob("*.lean")):
            copy = Path(scratch) / path.name
            copy.write_text(prepared(path.read_text(encoding="utf-8")), encoding="utf-8")
            sources.append(SourceFile(copy))
        exports = export_files(workspace, sources, {})
    return {source.path.stem: export for source, export in zip(sources, exports, strict=True)}


def checked(name: str, export: Export, seed: int) -> Result:
    """A problem that does not elaborate with these imports counts as undecided."""
    theorems = [statement for statement in statements_of(export) if statement.is_theorem]
    if export["errors"] or not theorems:
        return Result(declaration=name, verdict="undecided", reason="it does not elaborate")
    return check_statement(theorems[-1], Settings(seed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--terms", type=Path, help="keeps the terms, or has them from before")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    is_kept = options.terms and options.terms.exists()
    exports = json.loads(options.terms.read_bytes()) if is_kept else exported(options.folder)
    if options.terms:
        options.terms.write_text(json.dumps(exports))
    start = time.process_time()
    report([checked(name, export, options.seed) for name, export in exports.items()])
    print(f"{(time.process_time() - start) / len(exports):.2f} s of CPU a statement")


if __name__ == "__main__":
    main()
