"""The pool of workers: one task's failure costs only that task."""

import os
import time

import pytest

from harness.errors import UsageError
from harness.system import workers
from harness.system.workers import Crash, OutOfTime, Task, run_all


def spin():
    while True:
        pass


def refuse():
    raise UsageError("No.")


@pytest.mark.parametrize("cores", [1, 2])
def test_each_task_has_its_own_outcome(monkeypatch, cores):
    monkeypatch.setattr(workers, "_cores", lambda: cores)
    tasks = [
        Task(lambda: os._exit(9), 5),
        Task(lambda: 1, 5),
        Task(spin, 0.05),
        Task(lambda: time.sleep(60), 0.02),
        Task(lambda: 1 / 0, 5),
        Task(refuse, 5),
        Task(lambda: 2, 5),
    ]
    died, one, spun, slept, raised, refused, two = (o for _, o in sorted(run_all("Work", tasks)))
    assert (one, two, spun, slept) == (1, 2, OutOfTime(), OutOfTime())
    assert died == Crash("its process died (exit status 9)")
    assert "ZeroDivisionError" in raised.cause and isinstance(refused, UsageError)


def test_a_slow_task_does_not_hold_up_later_results(monkeypatch, tmp_path):
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 0.05)

    def wait_for_the_reader():
        while not (tmp_path / "seen").exists():
            time.sleep(0.01)
        return "slow"

    outcomes = run_all("Work", [Task(wait_for_the_reader, 3), Task(lambda: "quick", 3)])
    assert next(outcomes) == (1, "quick")
    (tmp_path / "seen").touch()
    assert list(outcomes) == [(0, "slow")]
