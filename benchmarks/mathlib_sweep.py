"""Runs the numeric check on Mathlib's own theorems.

They are all true, so each `refuted` or `suspect` is the evaluator's fault. The evaluator was
developed on one list of modules, and is measured on another.

    python benchmarks/mathlib_sweep.py [--development] [--sample COUNT] [--seed N]
"""

import argparse
import sys
from collections import Counter
from random import Random

from verdicts import report

from harness.check.evaluation import parsed
from harness.check.schedule import check_sections
from harness.check.selection import Options, source_sections
from harness.check.sources import Lean
from harness.project.root import find_project

DEVELOPMENT = """
    Algebra.Order.Archimedean.Real.Basic Algebra.Polynomial.Degree.Operations Algebra.Polynomial.Div
    Analysis.Complex.Exponential Analysis.Complex.Trigonometric
    Analysis.Convex.SpecificFunctions.Basic Analysis.MeanInequalities Analysis.MeanInequalitiesPow
    Analysis.Normed.Group.Real Analysis.Real.Sqrt Analysis.SpecialFunctions.Exp
    Analysis.SpecialFunctions.Log.Basic Analysis.SpecialFunctions.Pow.Complex
    Analysis.SpecialFunctions.Pow.Continuity Analysis.SpecialFunctions.Pow.NNReal
    Analysis.SpecialFunctions.Pow.Real Analysis.SpecialFunctions.Sqrt
    Analysis.SpecialFunctions.Trigonometric.Basic Analysis.SpecialFunctions.Trigonometric.Inverse
    Analysis.SpecificLimits.Basic Analysis.SpecificLimits.Normed Data.ENNReal.Basic
    Data.ENNReal.BigOperators Data.ENNReal.Holder Data.ENNReal.Inv Data.ENNReal.Operations
    Data.ENNReal.Real Data.ENat.Basic Data.EReal.Basic Data.EReal.Inv Data.EReal.Operations
    Data.List.Basic Data.Multiset.Filter Data.NNReal.Basic Data.NNReal.Defs Data.Nat.Totient
    Data.PNat.Basic Data.Real.Basic Data.Real.ConjExponents Data.Real.Pointwise Data.ZMod.Basic
    GroupTheory.Index GroupTheory.OrderOfElement NumberTheory.Divisors
    Topology.Algebra.InfiniteSum.ENNReal Topology.Algebra.InfiniteSum.Real
    Topology.Instances.ENNReal.Lemmas Topology.Instances.EReal.Lemmas
    Topology.Instances.NNReal.Lemmas Topology.Instances.Real.Lemmas
"""
HELD_OUT = """
    Data.List.Dedup Data.List.Infix Data.List.Nodup Data.List.Rotate
    Algebra.Polynomial.Coeff Algebra.Polynomial.Degree.Lemmas Algebra.Polynomial.Derivative
    Algebra.Polynomial.Monic Algebra.Polynomial.Roots
    Analysis.Complex.Norm Analysis.SpecialFunctions.Complex.Arg
    Analysis.SpecialFunctions.Complex.Log
    Analysis.SpecialFunctions.Pow.Asymptotics Order.Filter.AtTopBot.Archimedean
    Order.Filter.AtTopBot.Field Topology.Algebra.Order.Field
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--sample", type=int, help="check only so many, drawn with the seed")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    names = (DEVELOPMENT if options.development else HELD_OUT).split()
    with Lean(find_project(None), offline=True) as lean:
        modules = [lean.workspace.all_modules[f"Mathlib.{name}"] for name in names]
        theorems = [s for s in lean.of_modules(modules) if parsed(s).is_theorem]
    print(f"{len(modules)} modules have {len(theorems)} theorems.")
    if options.sample and options.sample < len(theorems):
        theorems = Random(options.seed).sample(theorems, options.sample)
    results = check_sections(lean.project, source_sections(theorems), Options(options.seed)).results
    report(results)
    verdicts = Counter(result.verdict for result in results)
    return int(verdicts["refuted"] > 0 or verdicts["suspect"] >= len(results) / 200)


if __name__ == "__main__":
    sys.exit(main())
