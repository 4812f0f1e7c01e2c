"""Runs the numeric check on Mathlib's own theorems about real numbers.

They are all true, so each `refuted` or `suspect` is the evaluator's fault. The evaluator was
developed on one list of modules, and is measured on another.

    python benchmarks/mathlib_sweep.py [--development] [--seed N]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence

from harness.check.evaluation import parsed
from harness.check.results import CheckResult
from harness.check.schedule import check_sections
from harness.check.selection import Options, source_sections
from harness.check.sources import Lean
from harness.numeric.engine import Statement
from harness.numeric.terms.syntax import Const
from harness.project.root import find_project

DEVELOPMENT = """
    Algebra.Order.Archimedean.Real.Basic Analysis.Complex.Exponential
    Analysis.Complex.Trigonometric Analysis.Normed.Group.Real Analysis.Real.Sqrt
    Analysis.SpecificLimits.Normed Data.ENNReal.Basic Data.EReal.Basic Data.NNReal.Basic
    Data.Real.Basic Topology.Algebra.InfiniteSum.ENNReal Topology.Algebra.InfiniteSum.Real
    Topology.Instances.EReal.Lemmas Topology.Instances.NNReal.Lemmas
    Topology.Instances.Real.Lemmas
"""
HELD_OUT = """
    Analysis.Convex.SpecificFunctions.Basic Analysis.MeanInequalities Analysis.MeanInequalitiesPow
    Analysis.SpecialFunctions.Exp Analysis.SpecialFunctions.Log.Basic
    Analysis.SpecialFunctions.Pow.Continuity Analysis.SpecialFunctions.Pow.NNReal
    Analysis.SpecialFunctions.Pow.Real Analysis.SpecialFunctions.Sqrt
    Analysis.SpecialFunctions.Trigonometric.Basic Analysis.SpecialFunctions.Trigonometric.Inverse
    Analysis.SpecificLimits.Basic Data.ENNReal.BigOperators Data.ENNReal.Holder Data.ENNReal.Inv
    Data.ENNReal.Operations Data.ENNReal.Real Data.EReal.Inv Data.EReal.Operations
    Data.NNReal.Defs Data.Real.ConjExponents Data.Real.Pointwise
    Topology.Instances.ENNReal.Lemmas
"""
REALS = {"Real", "NNReal", "ENNReal", "EReal"}


def is_about_reals(statement: Statement) -> bool:
    """Whether it mentions ℝ, ℝ≥0, ℝ≥0∞ or `EReal`, or a constant of their namespaces."""
    constants = (part.name for part in statement.term.walk() if isinstance(part, Const))
    return statement.is_theorem and any(name.partition(".")[0] in REALS for name in constants)


def report(results: Sequence[CheckResult]) -> None:
    verdicts = Counter(result.verdict for result in results)
    evaluated = len(results) - verdicts["undecided"]
    print(f"{len(results)} theorems, {evaluated} evaluated ({evaluated / len(results):.1%})")
    for verdict in ("holds", "no-witness", "suspect", "refuted", "undecided"):
        print(f"  {verdict:<11}{verdicts[verdict]:>5}  {verdicts[verdict] / len(results):.2%}")
    print("What most often blocks the rest:")
    reasons = Counter(result.reason for result in results if result.verdict == "undecided")
    for reason, count in reasons.most_common(12):
        print(f"  {count:>4}  {reason}")
    print("Alarms:")
    for result in results:
        if result.is_finding or result.internal_error:
            point = result.counterexample or ""
            cause = result.internal_error or result.reason or ""
            print(f"  {result.verdict} {result.declaration} {point} {cause}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    names = (DEVELOPMENT if options.development else HELD_OUT).split()
    with Lean(find_project(None), offline=True) as lean:
        modules = [lean.workspace.all_modules[f"Mathlib.{name}"] for name in names]
        statements = [s for s in lean.of_modules(modules) if is_about_reals(parsed(s))]
    results = check_sections(
        lean.project, source_sections(statements), Options(options.seed)
    ).results
    report(results)
    verdicts = Counter(result.verdict for result in results)
    return int(verdicts["refuted"] > 0 or verdicts["suspect"] >= len(results) / 100)


if __name__ == "__main__":
    sys.exit(main())
