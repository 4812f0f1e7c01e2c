"""From statements to results and findings: waivers, crashes, time limits and the cache."""

import json
import os
import signal
import sys

import pytest

from harness.check import cache, plan, schedule
from harness.check.findings import findings_of
from harness.numeric import engine
from harness.numeric.results import Result

MODEL = """
    @instances("grows")
    def small(rng):
        yield Instance({"n": Among(range(SIZE))}, expect=[equals("double", 6, n=3)])

    @plot("Growth", "grows", "n")
    def growth(rng):
        return Instance({"n": Among(range(1, 5))})
    """


def kinds(outcome):
    return [finding.kind for finding in findings_of(outcome.results, outcome.errors)]


@pytest.fixture
def jobs(monkeypatch):
    """The number of jobs that each run gave to the workers."""
    counts, run_all = [], schedule.run_all

    def counting(activity, tasks):
        counts.append(len(tasks))
        return run_all(activity, tasks)

    monkeypatch.setattr(schedule, "run_all", counting)
    return counts


@pytest.fixture
def sabotage(monkeypatch):
    """Makes the evaluator do something else in place of checking `bounded`."""
    monkeypatch.delenv("HARNESS_DEBUG", raising=False)
    check = engine.check_statement

    def install(fault):
        def patched(statement, *rest):
            return fault() if statement.name == "bounded" else check(statement, *rest)

        monkeypatch.setattr(engine, "check_statement", patched)

    return install


@pytest.mark.parametrize(
    ("name", "kind", "waive", "expected"),
    [
        ("bounded", "goal", None, []),
        ("truncates", "extra", None, ["refuted"]),
        ("truncates", "goal", "No waiver covers a refutation.", ["refuted"]),
        ("vacuous", "extra", None, ["no-witness"]),
        ("vacuous", "goal", "Known.", []),
        ("sealed", "milestone", None, ["undecided"]),
        ("sealed", "milestone", "It is opaque.", ["nothing"]),
        ("sealed", "extra", None, ["nothing"]),
        ("absent", "goal", None, ["undecided"]),
        ("truncates", "erratum", None, []),
        ("bounded", "erratum", None, ["erratum-not-seen"]),
    ],
)
def test_kinds_and_waivers_decide_the_findings(check_mission, name, kind, waive, expected):
    assert kinds(check_mission(name, kind=kind, waive=waive)) == expected


@pytest.mark.parametrize(
    "fault",
    [
        lambda: os.kill(os.getpid(), signal.SIGKILL),
        lambda: 1 / 0,
        lambda: Result(declaration="bounded", verdict="undecided", internal_error="TypeError"),
    ],
)
def test_a_crash_costs_one_statement_and_no_waiver_hides_it(check_mission, sabotage, jobs, fault):
    sabotage(fault)
    for _ in range(2):
        outcome = check_mission("grows", "bounded", "truncates", waive="Known.")
        assert [r.verdict for r in outcome.results] == ["holds", "undecided", "refuted"]
        assert kinds(outcome) == ["internal-error", "refuted"]
    assert jobs == [3, 1]


def test_a_statement_that_never_ends_is_stopped(check_mission, sabotage, jobs, monkeypatch):
    assert check_mission("grows").results[0].verdict == "holds"
    monkeypatch.setattr(plan, "SECONDS", 0.1)
    sabotage(lambda: sum(range(10**12)))
    for _ in range(2):
        stopped, other = check_mission("bounded", "grows").results
        assert "limit of 0.1 s" in stopped.reason and not stopped.internal_error
        assert (stopped.verdict, other.verdict) == ("undecided", "holds")
    assert jobs == [1, 1, 1]


def test_a_result_is_kept_until_something_that_it_depends_on_changes(
    check_mission, small_export, jobs, monkeypatch
):
    first = check_mission("grows", "bounded")
    assert check_mission("grows", "bounded").results == first.results
    check_mission("grows", "bounded", seed=1)
    check_mission("grows", "bounded", at=("n=3",))
    assert jobs == [2, 0, 2, 2]

    double = json.dumps(small_export["definitions"]["double"]).replace("HAdd.hAdd", "HSub.hSub")
    edited = small_export | {"definitions": {"double": json.loads(double)}}
    assert check_mission("grows", "bounded", terms=edited).results[0].verdict == "refuted"
    monkeypatch.setattr(plan, "_evaluator", lambda: "another version")
    check_mission("grows", "bounded")
    assert jobs[4:] == [1, 2]


def test_a_model_is_run_again_only_when_it_changes(check_mission, jobs):
    first = check_mission("grows", model="\n    SIZE = 5" + MODEL)
    assert check_mission("grows").missions == first.missions and first.missions[0].series
    assert check_mission("grows", model="\n    SIZE = 7" + MODEL).results[0].witnesses == 7
    assert jobs == [3, 0, 3]


@pytest.mark.parametrize(
    ("file", "text", "use"),
    [
        ("sizes.py", "SIZE = {}", "from sizes import SIZE"),
        ("size.txt", "{}", "SIZE = int(open(__file__.replace('model.py', 'size.txt')).read())"),
    ],
)
def test_what_a_model_imports_or_reads_counts_as_the_model(
    check_mission, jobs, tmp_path, monkeypatch, file, text, use
):
    monkeypatch.syspath_prepend(tmp_path)
    for size in (5, 5, 12):
        (tmp_path / file).write_text(text.format(size))
        (result,) = check_mission("grows", model=f"\n    {use}{MODEL}").results
        sys.modules.pop("sizes", None)
        assert result.witnesses == size
    assert jobs == [3, 0, 3]


def test_a_definition_that_fails_its_model_spoils_only_its_users(check_mission):
    model = "\n    SIZE = 5" + MODEL.replace('"double", 6', '"double", 7')
    for _ in range(2):
        grows, bounded = check_mission("grows", "bounded", model=model).results
        assert (grows.verdict, bounded.verdict) == ("suspect", "holds")


def test_a_plot_that_kills_its_worker_is_a_finding(check_mission):
    deadly = MODEL.replace('return Instance({"n": Among(range(1, 5))})', "os._exit(1)")
    outcome = check_mission("grows", model="\n    import os\n    SIZE = 5" + deadly)
    assert outcome.results[0].verdict == "holds" and kinds(outcome) == ["internal-error"]


def test_a_damaged_entry_is_computed_again_and_old_ones_go(check_mission, tmp_path, monkeypatch):
    first = check_mission("grows", "bounded")
    folder = tmp_path / ".lake/harness/results"
    for entry, damage in zip(folder.iterdir(), ("{", "[]"), strict=True):
        entry.write_text(damage)
    monkeypatch.setattr(cache, "MOST_ENTRIES", 1)
    assert check_mission("grows", "bounded").results == first.results
    assert len(list(folder.iterdir())) == 1
