"""Times the numeric check: sampling against hand-written NumPy, and the missions against Lean.

    python benchmarks/numeric.py [--build-seconds S]

S is the wall time of a clean build of the missions on the same machine.
"""

import argparse
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from harness.check.evaluation import parsed
from harness.check.missions import mission_terms
from harness.check.schedule import check_sections
from harness.check.selection import Options, mission_section
from harness.check.sources import Lean
from harness.numeric.engine import Statement
from harness.numeric.search.claim import Claim
from harness.numeric.search.descent import SCREENED, Descent
from harness.numeric.search.sampler import Sampler
from harness.project.root import Project, find_project

SOURCE = """import Mathlib.Analysis.SpecialFunctions.Log.Basic
theorem means (a b : ℝ) (ha : 0 ≤ a) (hb : 0 ≤ b) : √(a * b) ≤ (a + b) / 2 := sorry
theorem nesbitt (a b c : ℝ) (ha : 0 < a) (hb : 0 < b) (hc : 0 < c) :
    3 / 2 ≤ a / (b + c) + b / (c + a) + c / (a + b) := sorry
theorem tangent (x : ℝ) (hx : 0 < x) : Real.log x ≤ x - 1 := sorry
"""
BY_HAND: dict[str, Callable[..., Any]] = {
    "means": lambda a, b: (a >= 0) & (b >= 0) & (np.sqrt(a * b) > (a + b) / 2),
    "nesbitt": lambda a, b, c: (
        (a > 0) & (b > 0) & (c > 0) & (a / (b + c) + b / (c + a) + c / (a + b) < 1.5)
    ),
    "tangent": lambda x: (x > 0) & (np.log(x) > x - 1),
}


def nanoseconds_per_point(batch: Callable[[], object]) -> float:
    timer = timeit.Timer(batch, timer=time.process_time)
    return min(timer.repeat(repeat=7, number=50)) / 50 / SCREENED * 1e9


def compare(statement: Statement) -> float:
    """Each side draws a batch of points and looks for one that breaks the statement."""
    sampler = Sampler(Claim(statement.program, statement.name, statement.term))
    descent, rng = Descent(sampler, sampler.sample(0, {})), np.random.default_rng(0)
    shape, formula = (len(descent.places), SCREENED), BY_HAND[statement.name]
    ours = nanoseconds_per_point(lambda: descent.in_batch(descent.scatter(SCREENED)).min() < 0)
    theirs = nanoseconds_per_point(lambda: formula(*rng.standard_normal(shape)).any())
    print(f"{statement.name}: {ours:.0f} ns a point, NumPy {theirs:.0f} ns: {ours / theirs:.2f}×")
    return ours / theirs


def sampling(project: Project) -> bool:
    with TemporaryDirectory() as folder, Lean(project, offline=True) as lean:
        (path := Path(folder, "Inequalities.lean")).write_text(SOURCE, encoding="utf-8")
        statements = [parsed(statement) for statement in lean.of_files([path])]
    with np.errstate(all="ignore"):
        return max(map(compare, statements)) <= 3


def missions(project: Project, build_seconds: float | None) -> bool:
    start = time.perf_counter()
    with Lean(project, offline=True) as lean, TemporaryDirectory() as empty_cache:
        sections = [mission_section(terms) for terms in mission_terms(lean, project.missions)]
        checks = check_sections(Project(Path(empty_cache)), sections, Options()).missions
    seconds = time.perf_counter() - start
    count = sum(len(check.results) for check in checks)
    share = f", {seconds / build_seconds:.0%} of the clean build" if build_seconds else ""
    print(f"{len(checks)} missions, {count} statements: {seconds:.1f} s{share}")
    return not build_seconds or seconds < build_seconds / 4


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--build-seconds", type=float, metavar="S")
    options, project = parser.parse_args(), find_project(None)
    return int(not all([sampling(project), missions(project, options.build_seconds)]))


if __name__ == "__main__":
    sys.exit(main())
