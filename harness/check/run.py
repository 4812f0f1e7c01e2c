"""The whole check of some sections: evaluation, and then certificates."""

from collections.abc import Sequence

from harness.check.certificates import can_certify, certificates
from harness.check.results import CheckResult
from harness.check.schedule import Listener, Outcome, check_sections
from harness.check.selection import Options, Row, Section
from harness.check.sources import Lean


def _certified(result: CheckResult, certificate: str) -> CheckResult:
    """A proof of the negation removes any doubt, so it also turns `suspect` into `refuted`."""
    reason = result.reason if result.verdict == "refuted" else None
    return result.model_copy(
        update={"verdict": "refuted", "reason": reason, "certificate": certificate}
    )


def check_and_certify(
    lean: Lean, sections: Sequence[Section], options: Options, listener: Listener
) -> Outcome:
    """The listener hears of each result once it is final: last of those that Lean may confirm."""
    failures: dict[Row, CheckResult] = {}

    def hold_back_failures(section: Section, row: Row, result: CheckResult) -> None:
        if can_certify(lean, row, result):
            failures[row] = result
        else:
            listener(section, row, result)

    outcome = check_sections(lean.project, sections, options, hold_back_failures)
    if failures:
        for row, certificate in certificates(lean, failures).items():
            outcome.by_row[row] = _certified(failures[row], certificate)
    for section in sections:
        for row in section.rows:
            if row in failures:
                listener(section, row, outcome.by_row[row])
    return outcome
