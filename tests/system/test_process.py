"""Jobs that overlap keep their order, and leave nothing running when one fails."""

import os
import signal
import time

import pytest

from harness.system import process


def test_results_keep_their_order():
    jobs = [lambda n=n: process.run(["echo", str(n)]).out for n in range(6)]
    assert process.overlap(jobs) == [f"{n}\n" for n in range(6)]


def test_an_interruption_ends_the_other_children(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    ended = []

    def interrupted():
        while not (tmp_path / "started").exists():
            time.sleep(0.01)
        raise KeyboardInterrupt

    def long():
        ended.append(process.run(["sh", "-c", "sleep 0.2; touch started; sleep 60"], cwd=tmp_path))

    with pytest.raises(KeyboardInterrupt):
        process.overlap([interrupted, long])
    assert ended[0].code == -signal.SIGKILL
