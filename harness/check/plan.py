"""The jobs that one section needs, and how their outcomes become results."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import cache, cached_property, partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from harness import files
from harness.check.cache import ResultCache
from harness.check.export import evaluator_identity
from harness.check.results import CheckResult, Mismatches, ModelOutline
from harness.check.selection import Options, Row, Section
from harness.findings import Finding
from harness.frozen import Frozen
from harness.numeric.results import Result, Series
from harness.project.mission import BlueprintItem
from harness.system.workers import Crash, OutOfTime, Task

if TYPE_CHECKING:
    from harness.check.evaluation import Evaluation

Value = TypeVar("Value", bound=Frozen)
SECONDS, SECONDS_WITH_MODEL = 15, 130
"""Of CPU time, after which a worker is ended. The evaluator stops itself sooner, where it can."""
MOST_MUTANTS = 60
LIBRARIES = ("numpy", "scipy", "python-flint", "z3-solver")
UNREAD = "Lean could read no declaration of this name, or it found several"


@dataclass(eq=False)
class Job(Generic[Value]):
    """Work whose value is kept in the cache."""

    title: str
    key: object
    work: Callable[["Evaluation"], Value]
    seconds: float
    value: Value | None
    row: Row | None = None
    """The statement that it checks. The other jobs belong to a model."""


def _installed_version(library: str) -> str | None:
    try:
        return version(library)
    except PackageNotFoundError:
        return None


@cache
def _evaluator() -> object:
    """All the code on which a result depends."""
    caller = files.file_digest(Path(__file__).with_name("evaluation.py"))
    return [evaluator_identity(), caller, [_installed_version(name) for name in LIBRARIES]]


def _perform(job: Job[Any], evaluation: "Evaluation") -> tuple[Frozen, set[Path]]:
    return job.work(evaluation), evaluation.inputs


class Plan:
    """The jobs of one section. Those whose values are in the cache start out finished."""

    def __init__(self, section: Section, options: Options, cache: ResultCache) -> None:
        self.section, self.options, self.cache = section, options, cache
        self.errors: list[Finding] = []
        terms = section.terms
        self._model = files.file_digest(terms.model_file) if terms else ""
        targets = [(item.id, item.declarations) for item in terms.mission.items] if terms else []
        self._context = files.digest([_evaluator(), self._model, self._model and targets])
        self._families: list[Job[Mismatches]] = []
        self._plots: list[Job[Series]] = []
        if self._model:
            self._plan_model()
        statements = [self._statement_job(row) for row in section.rows]
        # The model's tests of definitions come first, since they can change any result.
        jobs: list[Job[Any]] = [*self._families, *statements, *self._plots]
        self.unfinished = dict.fromkeys(job for job in jobs if job.value is None)
        self._unreported = [job for job in statements if job.value is not None]

    @cached_property
    def _evaluation(self) -> "Evaluation":
        from harness.check.evaluation import Evaluation

        return Evaluation(self.section, self.options)

    def _plan_model(self) -> None:
        assert self.section.terms
        statements = {name: s.digest for name, s in self.section.terms.statements.items()}
        base = files.digest([self._context, statements, self.options.seed])
        outline = self.cache.get([base, "outline"], ModelOutline)
        if outline is None:
            outline = self._evaluation.outline()
            self.cache.put([base, "outline"], outline, self._evaluation.inputs)
        used = {d for row in self.section.rows if row.statement for d in row.statement.reached}

        def family_job(name: str) -> Job[Mismatches]:
            key = [base, "family", name, sorted(used)]
            kept = self.cache.get(key, Mismatches)
            return Job(name, key, lambda e: e.mismatches(name, used), SECONDS_WITH_MODEL, kept)

        def plot_job(name: str) -> Job[Series]:
            key = [base, "plot", name]
            kept = self.cache.get(key, Series)
            return Job(name, key, lambda e: e.series(name), SECONDS_WITH_MODEL, kept)

        self._families = [family_job(name) for name in outline.families]
        self._plots = [plot_job(name) for name in outline.plots if self.section.wants_plots]

    def _statement_job(self, row: Row) -> Job[Result]:
        seconds = SECONDS_WITH_MODEL if self._model else SECONDS
        seconds *= 1 + MOST_MUTANTS * self.options.mutate
        term = row.statement and row.statement.digest
        key = [self._context, asdict(self.options), row.name, row.item and row.item.kind, term]
        if row.statement:
            kept = self.cache.get(key, Result)
        else:
            kept = Result(declaration=row.name, verdict="undecided", reason=UNREAD)
        return Job(row.name, key, lambda evaluation: evaluation.check(row), seconds, kept, row)

    def task(self, job: Job[Any]) -> Task[tuple[Frozen, set[Path]]]:
        """The job as a worker takes it. It gives the value, and the files that the model read."""
        return Task(partial(_perform, job, self._evaluation), job.seconds)

    def finish(self, job: Job[Any], outcome: tuple[Frozen, set[Path]] | Crash | OutOfTime) -> None:
        del self.unfinished[job]
        if isinstance(outcome, Crash | OutOfTime):
            self._give_up(job, outcome)
        else:
            job.value, inputs = outcome
            if _would_repeat(job.value):
                self.cache.put(job.key, job.value, inputs)
        if job.row:
            self._unreported.append(job)

    def _give_up(self, job: Job[Any], failure: Crash | OutOfTime) -> None:
        crash = failure.cause if isinstance(failure, Crash) else None
        reason = crash or f"stopped by the limit of {job.seconds:g} s of CPU time"
        if job.row:
            job.value = Result(
                declaration=job.title, verdict="undecided", reason=reason, internal_error=crash
            )
        else:
            message = f"In the model of {self.section.title}, {job.title} did not finish: {reason}."
            self.errors.append(Finding(kind="internal-error", message=message))

    def new_results(self) -> Iterator[tuple[Row, CheckResult]]:
        """The results that have become final since the last call."""
        if any(job in self.unfinished for job in self._families):
            return
        jobs, self._unreported = self._unreported, []
        for job in jobs:
            assert job.row and job.value
            yield job.row, self._placed(job.row, self._with_mismatches(job.row, job.value))

    @property
    def series(self) -> tuple[Series, ...]:
        return tuple(job.value for job in self._plots if job.value)

    def _with_mismatches(self, row: Row, result: Result) -> Result:
        """A definition that fails its model spoils each statement that uses it."""
        if row.statement is None or row.is_erratum or result.has_failed:
            return result
        found = [m for job in self._families if job.value for m in job.value.found]
        own = [mismatch for mismatch in found if mismatch.definition in row.statement.reached]
        if not own:
            return result
        worst = next((mismatch for mismatch in own if mismatch.verdict == "suspect"), own[0])
        return result.model_copy(update={"verdict": worst.verdict, "reason": worst.reason})

    def _placed(self, row: Row, result: Result) -> CheckResult:
        fields = dict(result)
        if row.statement:
            about = row.statement.about
            fields |= about.model_dump(include={"module", "file", "line", "warnings"})
        if item := row.item:
            fields |= {"item": item.id, "kind": item.kind, "waiver": item.waive}
            fields["mission"] = self.section.title
            fields["blueprint"] = isinstance(item, BlueprintItem) or None
        return CheckResult(**fields)


def _would_repeat(value: Frozen) -> bool:
    """A fault, or a stop by the clock, may not happen again, so it is not kept."""
    if not isinstance(value, Result):
        return True
    return not value.internal_error and "CPU time" not in (value.reason or "")
