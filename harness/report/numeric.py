"""Runs the numeric check for the site. A check that cannot run costs only its own results."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.check.results import CheckResult, MissionCheck
from harness.errors import HarnessError
from harness.numeric.results import Series
from harness.project.mission import Mission
from harness.project.root import Project

METHOD = (
    "Apart from its proof, each Lean statement is evaluated on numbers, to see that its hypotheses "
    "can be met and that its conclusion then holds. A witness is a choice of values that meets "
    "every hypothesis. This is evidence, not proof."
)
NO_MODEL = "This mission has no `model.py`, so its examples were only sampled automatically."


@dataclass(frozen=True)
class Numeric:
    note: str
    """How it was run, or why it was not."""
    results: Sequence[CheckResult] = ()
    series: Sequence[Series] = ()
    failure: str | None = None


def _numeric(
    project: Project, mission: Mission, done: MissionCheck | HarnessError | None
) -> Numeric:
    if done is None:
        return Numeric("It was not run, because no record holds the statements as they are now.")
    if isinstance(done, HarnessError):
        # The site may be published, so it names no folder of this machine.
        failure = f"The numeric check could not run: {done}".replace(f"{project.root}/", "")
        return Numeric(failure, failure=failure)
    needs_no_remark = mission.blueprint or (mission.folder / "model.py").is_file()
    return Numeric(METHOD if needs_no_remark else f"{METHOD} {NO_MODEL}", done.results, done.series)


def numeric_checks(project: Project, wanted: bool) -> dict[str, Numeric]:
    """What each mission's page says of the check, by the mission's id. It never starts Lean."""
    if not (wanted and project.missions):
        skipped = Numeric("It was not run: this site was written with `--no-check`.")
        return {mission.id: skipped for mission in project.missions}
    from harness.check.missions import check_recorded

    done = check_recorded(project, project.missions)
    return {m.id: _numeric(project, m, done.get(m.id)) for m in project.missions}
