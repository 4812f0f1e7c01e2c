"""What a model.py can supply, and how its mistakes are reported."""

import json

import pytest

from harness.errors import UsageError
from harness.numeric import engine

RUNS = """
def run(start, slip=None):
    return lambda t: start / 2**t + (t == slip)

@instances({targets})
def runs(rng):
    for start in [0, *rng.uniform(1, 9, 20)]:
        expect = [accepts("IsRun"), rejects("IsRun", "a wrong step", x=run(start, 3))]
        expect.append(equals("half", 1.5, x=3))
        yield Instance({{"x": run(start), {values}}}, {candidates}, expect)
"""


def runs(targets='"decays"', values='"t": Among(range(6))', candidates="{}"):
    return RUNS.format(targets=targets, values=values, candidates=candidates)


def test_a_run_that_meets_the_hypotheses_is_a_witness(mission):
    (result,) = mission(runs(), "decays").results
    assert (result.verdict, result.witnesses, result.sampled) == ("holds", 126, ("h",))
    assert result.tightness == 1 and all(left <= right for left, right in result.pairs)


def test_a_failure_on_a_model_is_only_suspect(mission):
    (result,) = mission(runs('"too_fast"'), "too_fast").results
    assert result.verdict == "suspect" and result.counterexample["t"] == "1"
    assert "runs #1" in result.reason


def edited(export, definition, old, new):
    text = json.dumps(export["definitions"][definition])
    assert old in text
    changed = {**export["definitions"], definition: json.loads(text.replace(old, new))}
    return {**export, "definitions": changed}


def test_a_wrong_definition_is_caught_though_the_degenerate_run_passes(mission, halving_export):
    statements = edited(halving_export, "half", '["n", 2]', '["n", 3]')
    (result,) = mission(runs(), "decays", statements=statements).results
    assert result.verdict == "suspect" and result.witnesses == 6
    assert "half differs" in result.reason or "IsRun rejects" in result.reason


def test_a_loose_definition_accepts_a_near_miss(mission, halving_export):
    statements = edited(halving_export, "IsRun", '"And"', '"Or"')
    (result,) = mission(runs(), "decays", statements=statements).results
    assert result.verdict == "suspect" and "near miss: a wrong step" in result.reason


@pytest.mark.parametrize(
    ("candidates", "verdict"),
    [
        ('{"T": [20]}', "holds"),
        ('{"small.T": lambda scope: [int(scope["x"](0)) + 20]}', "holds"),
        ('{"T": [2]}', "suspect"),
    ],
)
def test_candidates_settle_an_existential(mission, candidates, verdict):
    (result,) = mission(runs('"small"', "", candidates), "small").results
    assert result.verdict == verdict


def test_a_bounded_existential_stops_at_its_first_hit(mission):
    (result,) = mission(runs('"early"', '"T": 10**10'), "early").results
    assert result.verdict == "holds" and "fewer than 100 witnesses" in result.notes


def test_a_plot_has_both_sides_from_the_term(mission):
    drawn = """
@plot("Decay", "decays", "t")
def decay(rng):
    return Instance({"x": Lazy(8 / 2**t for t in range(99)), "t": Among([0, 1, 3])})
"""
    (series,) = mission(runs() + drawn, "decays").series
    assert series.points == ((0, 8, 8), (1, 4, 4), (3, 1, 2))


def test_at_overrides_the_model(mission):
    (result,) = mission(runs('"too_fast"'), "too_fast", at=("t=0",)).results
    assert result.verdict == "holds"


def test_what_a_model_prints_stays_out_of_the_results(mission, capfd):
    mission('print("chatter")\n' + runs(), "decays")
    assert "chatter" not in capfd.readouterr().out


def family(body, target="decays"):
    return f'@instances("{target}")\ndef runs(rng):\n    {body}\n'


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("def (", r"model.py:3 is not valid Python"),
        ("import no_such_module", r"model.py:3 failed: ModuleNotFoundError"),
        ("raise SystemExit(0)", r"model.py:3 failed: SystemExit"),
        ("def f(): f()\nf()", r"model.py: it failed: maximum recursion"),
        ("x = 1", r"no function is marked"),
        (family("yield 1 / 0"), r"model.py:5 failed: ZeroDivisionError"),
        (family("yield {}"), r"gave a dict, not an Instance"),
        (family("return []"), r"between 1 and 5000"),
        (family("while True: yield Instance({})"), r"between 1 and 5000"),
        (family("yield Instance({})", "decay"), r"'decay' is no item.*Did you mean decays"),
        (family('yield Instance({"y": 1})'), r"names 'y', which its statements do not bind"),
        (family('yield Instance({}, {"y": [1]})'), r"names 'y'"),
        (family('yield Instance({"t": -1})'), r"-1 for t does not fit the type ℕ"),
        (family('yield Instance({"t": 0.5})'), r"0.5 for t does not fit"),
        (family('yield Instance({"t": Among([])})'), r"at least one option"),
        (family('yield Instance({"x": [1, 2]})'), r"for x does not fit"),
        (family('yield Instance({"x": lambda t: np.nan})'), r"nan for the result of x"),
        (family('yield Instance({"x": lambda t, u: 1})'), r"takes 2 arguments|does not fit"),
        (family('yield Instance({"x": lambda t: [][t]})'), r"model.py:5 failed: IndexError"),
        (family('yield Instance({"x": Lazy([1.0])})'), r"StopIteration|ended"),
        (family('yield Instance({}, expect=[accepts("IsRan")])'), r"Did you mean IsRun"),
        (family('yield Instance({}, expect=[accepts("IsRun")])'), r"No value .* 'x'"),
        (family('yield Instance({}, expect=[accepts("IsRun", y=1)])'), r"no parameter 'y'"),
        (family('yield Instance({}, expect=["IsRun"])'), r"accepts, rejects or equals"),
        (
            runs() + '@plot("P", "decays", "t")\ndef p(rng): return Instance({"t": 1})',
            r"must give the variable 't' as Among",
        ),
    ],
)
def test_a_broken_model_gets_a_clear_error(mission, model, message):
    with pytest.raises(UsageError, match=message):
        mission(model, "decays")


def test_a_model_that_never_ends_is_stopped(mission, monkeypatch):
    monkeypatch.setattr(engine, "MODEL_SECONDS", 0.01)
    with pytest.raises(UsageError, match="ran out of time"):
        mission("while True: pass", "decays")


def test_vectors_and_pairs_are_converted(mission):
    good = family('yield Instance({"v": np.ones(2), "z": (0.5, 3.0)})', "pointwise")
    assert mission(good, "pointwise").results[0].pairs == ((1.5, 4.5),)
    with pytest.raises(UsageError, match="for v does not fit"):
        mission(good.replace("ones(2)", "ones(3)"), "pointwise")
