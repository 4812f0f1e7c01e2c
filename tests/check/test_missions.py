"""The project's own missions, from their records: this needs neither Lean nor Mathlib."""

from functools import cache
from pathlib import Path

import pytest

from harness.check.missions import check_recorded
from harness.project.root import Project

PROJECT = Project(Path(__file__).parent.parent.parent)


@cache
def checked(name):
    (mission,) = PROJECT.select([name])
    found = check_recorded(PROJECT, [mission])
    if not found:
        pytest.skip(f"the record of {name} is stale; `harness lock` renews it")
    return found[name]


@pytest.mark.parametrize("name", [mission.id for mission in PROJECT.missions])
def test_goals_and_milestones_hold_on_a_hundred_witnesses(name):
    results = checked(name).results
    assert [r.declaration for r in results if r.is_finding] == []
    main = [r for r in results if r.kind in ("goal", "milestone") and not r.waiver]
    assert main and all(r.verdict == "holds" and r.witnesses >= 100 for r in main)


def test_a_plot_can_unfold_its_conclusion():
    (series,) = checked("seat-allocation").series
    assert len(series.points) == 25 and any(poor < best - 1 for _, poor, best in series.points)


def test_the_accelerated_rate_is_nearly_attained():
    check = checked("nesterov")
    assert 0.9 < max(r.tightness for r in check.results if r.kind == "goal") <= 1
    assert all(gap <= bound for _, gap, bound in check.series[0].points)
