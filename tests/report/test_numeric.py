"""Numeric results and plots on the site."""

from math import inf, nan

import pytest

from harness.numeric.results import Result, Series
from harness.report import contents
from harness.report.numeric import Numeric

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
    assert "Numeric check: refuted. n2 left side4 right side3" in page.text
    assert [node["href"] for node in page.having("node", "ready")] == ["#item-hard"]


def test_a_record_without_terms_does_not_call_for_lean(recorded, site):
    demo = recorded({"one": [{"id": "a"}]})
    assert "It was not run" in site(demo)["missions/one.html"].text
    assert not (demo.root / ".lake").exists()


@pytest.fixture
def page_with(recorded, site, monkeypatch):
    def write(kind="goal", series=(), **fields):
        result = Result(declaration="a", item="a", kind=kind, **{"verdict": "holds"} | fields)
        monkeypatch.setattr(contents, "numeric_of", lambda *_: Numeric("", [result], series))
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
    assert ("Not drawn: 2 points" in page.text) == (len(pairs) == 3)
    assert "#00000" not in page.path.read_text()
    assert "style" not in {element["tag"] for element in page.elements}


def test_with_no_finite_numbers_there_is_no_plot(page_with):
    empty = Series(title="T", declaration="a", variable="n", points=())
    assert "nothing to plot" in page_with(pairs=[(1, inf)], series=[empty]).text


def test_a_pass_shows_its_limits(page_with):
    text = page_with(witnesses=3, sampled=["hf"], finite=["hc"], notes=["one side only"]).text
    for words in ("holds on 3 witnesses", "sampled: hf", "finite: hc", "one side only"):
        assert words in text


def test_an_erratum_is_expected_to_fail(page_with):
    assert "refuted, as expected" in page_with("erratum", verdict="refuted").text
    assert page_with("erratum", verdict="holds").having("verdict", "finding")
