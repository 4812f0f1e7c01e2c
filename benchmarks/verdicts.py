"""Sums up the numeric check's results, for the benchmarks beside this file."""

from collections import Counter
from collections.abc import Sequence

from harness.numeric.results import Result


def report(results: Sequence[Result]) -> None:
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
        if result.verdict not in ("holds", "undecided") or result.internal_error:
            point = result.counterexample or ""
            cause = result.internal_error or result.reason or ""
            print(f"  {result.verdict} {result.declaration} {point} {cause}")
