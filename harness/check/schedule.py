"""Runs the jobs of all sections in one pool of workers, and gives the results as they come."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from harness.check.cache import ResultCache
from harness.check.plan import Plan
from harness.check.results import CheckResult, MissionCheck
from harness.check.selection import Options, Row, Section
from harness.errors import HarnessError
from harness.findings import Finding
from harness.numeric.results import Series
from harness.project.root import Project
from harness.system.workers import Crash, run_all

Listener = Callable[[Section, Row, CheckResult], None]


@dataclass
class Outcome:
    """All that a run has found. Its lists follow the sections, whichever job finished first."""

    sections: Sequence[Section]
    by_row: dict[Row, CheckResult] = field(default_factory=dict)
    series: dict[Section, tuple[Series, ...]] = field(default_factory=dict)
    errors: list[Finding] = field(default_factory=list)

    def results_of(self, section: Section) -> tuple[CheckResult, ...]:
        return tuple(self.by_row[row] for row in section.rows)

    @property
    def results(self) -> list[CheckResult]:
        return [result for section in self.sections for result in self.results_of(section)]

    @property
    def missions(self) -> list[MissionCheck]:
        return [
            MissionCheck(
                mission=section.title,
                evidence=section.terms.evidence,
                results=self.results_of(section),
                series=self.series[section],
            )
            for section in self.sections
            if section.terms
        ]


def check_sections(
    project: Project,
    sections: Sequence[Section],
    options: Options,
    listener: Listener = lambda *_: None,
) -> Outcome:
    """Test each statement, or take its result from the cache. This starts no Lean."""
    cache, outcome = ResultCache(project), Outcome(sections)
    plans = [Plan(section, options, cache) for section in sections]

    def report() -> None:
        for plan in plans:
            for row, result in plan.new_results():
                outcome.by_row[row] = result
                listener(plan.section, row, result)
            if plan.section.terms and plan.unfinished:
                break  # The results of two missions are not mixed.

    jobs = [(plan, job) for plan in plans for job in plan.unfinished]
    tasks = [plan.task(job) for plan, job in jobs]
    report()
    with closing(run_all("Checking statements", tasks)) as finished:
        for index, value in finished:
            if isinstance(value, HarnessError):
                raise value
            if isinstance(value, Crash) and value.traceback and os.environ.get("HARNESS_DEBUG"):
                raise RuntimeError(value.traceback)
            plan, job = jobs[index]
            plan.finish(job, value)
            report()
    if jobs:
        cache.trim()
    outcome.series = {plan.section: plan.series for plan in plans}
    outcome.errors = [error for plan in plans for error in plan.errors]
    return outcome
