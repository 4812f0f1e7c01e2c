"""Decides what makes `harness check` exit with status 1."""

from collections.abc import Sequence

from harness.check.results import CheckResult
from harness.findings import Finding


def _kind_and_message(result: CheckResult) -> tuple[str, str]:
    name = result.declaration
    if result.internal_error:
        return "internal-error", (
            f"{name} was not checked, because the check itself failed: {result.internal_error}. "
            "This says nothing about the statement."
        )
    if result.kind == "erratum":
        return "erratum-not-seen", f"{name} is an erratum, but no counterexample was found."
    point = ", ".join(f"{x} = {value}" for x, value in (result.counterexample or {}).items())
    where = f" at {point}" if point else ""
    why = f": {result.reason}" if result.reason else ""
    return result.verdict, f"{name}: {result.verdict}{where}{why}."


def findings_of(results: Sequence[CheckResult], errors: Sequence[Finding]) -> list[Finding]:
    """Lean's errors, then a finding for each result that is one. Checking nothing is one too."""
    findings = list(errors)
    for result in results:
        if result.is_finding:
            kind, message = _kind_and_message(result)
            findings.append(Finding(kind=kind, message=message, file=result.file, line=result.line))
    if not findings and all(result.verdict == "undecided" for result in results):
        message = (
            "No statement could be evaluated." if results else "There is no statement to check."
        )
        findings.append(Finding(kind="nothing", message=message))
    return findings
