"""Numeric results and plots on the site."""

import re
from math import inf, nan

import pytest
from markupsafe import Markup

from harness.check.results import CheckResult
from harness.numeric.results import Comparison, LeftOut, Series
from harness.report import contents, plots
from harness.report.numeric import Numeric
from harness.system import process

MODEL = """\
    from harness.model import Among, Instance, instances, plot

    @instances("bound")
    def small(rng):
        yield Instance({"n": Among(range(50))})

    @plot("Doubling <b>", "bound", "n")
    def doubling(rng):
        return Instance({"n": Among(range(1, 20))})
    """


def test_a_model_gives_plots_and_a_broken_one_costs_only_its_results(locked, site):
    broken = "raise ValueError('<b>no luck')"
    pages = site(locked.write({"Demo/Sums/model.py": MODEL, "Demo/Open/model.py": broken}))
    sums, unfinished = pages["missions/sums.html"], pages["missions/open.html"]
    assert len(sums.having("plot")) == 2
    assert "Doubling <b>. The two sides of bound as n varies" in sums.text
    assert "has no model.py" not in sums.text
    assert len(unfinished.states) == 3
    assert "could not run: Demo/Open/model.py" in unfinished.text
    assert "<b>no luck" in unfinished.text
    assert str(locked.root) not in unfinished.text
    assert "could not run" not in site(locked, "--no-check")["missions/open.html"].text


def test_a_false_item_shows_its_counterexample_and_is_not_ready(paper, site):
    paper.edit("Demo/Open/Main.lean", "n ≤ n + 1 := Nat.le_succ n", "n * n ≤ n + 1 := sorry")
    assert paper.run("lock").code == 0
    page = site(paper)["missions/open.html"]
    assert "has no model.py" in page.text
    assert "Numeric check: refuted." in page.text
    assert re.search(r"It is false at these values: n = 2 .* is 4 .* is 3", page.text)
    assert [node["href"] for node in page.having("node", "ready")] == ["#item-hard"]


def test_a_record_without_terms_does_not_call_for_lean(recorded, site, monkeypatch):
    monkeypatch.setattr(process, "_started", lambda *_: pytest.fail("It started a process."))
    demo = recorded({"one": [{"id": "a"}]})
    assert "It was not run" in site(demo)["missions/one.html"].text


@pytest.fixture
def page_with(recorded, site, monkeypatch):
    def write(kind="goal", series=(), **fields):
        result = CheckResult(declaration="a", item="a", kind=kind, **{"verdict": "holds"} | fields)
        checks = {"one": Numeric("", [result], series)}
        monkeypatch.setattr(contents, "numeric_checks", lambda *_: checks)
        return site(recorded({"one": [{"id": "a", "kind": kind}]}))["missions/one.html"]

    return write


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "pairs",
    [
        [(0, 0)],
        [(1e-300, 1e99)],
        [(-1e9, 0), (1e-9, 5)],
        [(1e-9, 1e9)],
        [(1, inf), (nan, 1), (1, 2)],
    ],
)
def test_any_numbers_can_be_plotted(page_with, pairs):
    points = [(n, *pair) for n, pair in enumerate(pairs)]
    series = Series(title="T", declaration="a", variable="n", points=points)
    page = page_with(pairs=pairs, series=[series])
    assert len(page.having("plot")) == 2
    assert ("2 are left out because a side is infinite" in page.text) == (len(pairs) == 3)
    assert "#00000" not in page.path.read_text()
    assert "style" not in {element["tag"] for element in page.elements}


def test_with_no_finite_numbers_there_is_no_plot(page_with):
    empty = Series(title="T", declaration="a", variable="n", points=())
    assert "nothing to plot" in page_with(pairs=[(1, inf)], series=[empty]).text


def test_a_pass_shows_its_limits(page_with):
    text = page_with(witnesses=3, sampled=["hf"], finite=["hc"], notes=["one side only"]).text
    for words in ("holds on 3 witnesses", "points only: hf", "finite: hc", "one side only"):
        assert words in text


def test_a_warning_is_shown_beside_a_pass(page_with):
    page = page_with(warnings=[{"kind": "shadowed", "message": "`n` hides another `n`."}])
    assert "Warning: n hides another n." in page.text
    assert not page.having("finding")


def test_an_erratum_is_expected_to_fail(page_with):
    assert "refuted, as expected" in page_with("erratum", verdict="refuted").text
    assert page_with("erratum", verdict="holds").having("verdict", "finding")


BOUND = Comparison(left="gap <b> t", relation="≤", right="2 / t ^ 2")


def test_a_plot_names_its_quantities_and_links_its_statement(page_with):
    series = Series(title="T", declaration="a", variable="t", points=[(1, 1, 2)], comparison=BOUND)
    page = page_with(pairs=[(1, 2)], witnesses=1, comparison=BOUND, series=[series])
    assert "gap <b> t 2 / t ^ 2 Across: t" in page.text
    assert "Up: gap <b> t Across: 2 / t ^ 2" in page.text
    assert "left side" not in page.text
    assert page.addresses("a").count("#item-a") == 3  # The item's heading, and both captions.


def test_a_plot_accounts_for_every_witness(page_with):
    left_out = [LeftOut(count=5, reason="only 200 are kept")]
    text = page_with(pairs=[(1, 2), (2, 3), (1, 1e200)], witnesses=10, left_out=left_out).text
    assert "Drawn: 2 of 10 witnesses. 5 are left out because only 200 are kept." in text
    assert "1 is left out because a side is infinite or huge. 2 are left out because" in text


def test_witness_and_tightness_are_explained_beside_the_result(page_with):
    text = page_with(witnesses=3, tightness=0.5, comparison=BOUND).text
    beside = text.partition("tightness 0.5.")[2].partition("Dependencies")[0]
    assert "A witness is a choice of values that meets every hypothesis" in beside
    assert "largest ratio, over the witnesses, of gap <b> t to 2 / t ^ 2" in beside


def test_a_counterexample_shows_functions_the_failing_values_and_junk(page_with):
    failure = {
        "counterexample": {"f": "fun x ↦ 2 * x"},
        "sides": ("1", "0"),
        "junk": ["2 / 0 is 0"],
    }
    text = page_with(verdict="refuted", comparison=BOUND, **failure).text
    assert "f = fun x ↦ 2 * x What fails is gap <b> t ≤ 2 / t ^ 2" in text
    assert "gap <b> t is 1 2 / t ^ 2 is 0" in text
    assert "mathematics leaves undefined: 2 / 0 is 0" in text


def test_a_plot_is_drawn_again_only_when_its_numbers_change(page_with, monkeypatch):
    drawn = []
    monkeypatch.setattr(plots, "_svg", lambda draw: drawn.append(draw) or Markup("<svg></svg>"))
    for pairs in ([(1, 2)], [(1, 2)], [(1, 3)]):
        page_with(pairs=pairs)
    assert [draw.args[0] for draw in drawn] == [[(1, 2)], [(1, 3)]]
