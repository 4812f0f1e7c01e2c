"""The dependency graph."""

from itertools import combinations

from hypothesis import example, given
from hypothesis import strategies as st

from harness import graph
from harness.report.diagram import MAX_BOXES, essential
from harness.report.layout import lay_out

NODES = 9
PAIRS = st.sets(st.tuples(st.integers(0, NODES - 1), st.integers(0, NODES - 1)), max_size=20)


def premises(edges):
    return [{start for start, end in edges if end == node != start} for node in range(NODES)]


def test_an_implied_arrow_is_left_out():
    assert essential([set(), {0}, {0, 1}]) == [(0, 1), (1, 2)]


@given(PAIRS)
def test_leaving_arrows_out_loses_no_dependency_even_in_cycles(edges):
    uses = premises(edges)
    kept = premises(essential(uses))
    for node in range(NODES):
        assert graph.reachable([node], kept.__getitem__) == graph.reachable(
            [node], uses.__getitem__
        )


@given(PAIRS)
@example({(4, 3), (3, 1), (1, 5), (5, 4), (0, 2)})
def test_boxes_never_overlap_and_each_arrow_joins_its_own(pairs):
    edges = essential(premises(pairs))
    layout = lay_out(NODES, edges)
    assert len(layout.places) == NODES
    for (x, y), (other_x, other_y) in combinations(layout.places.values(), 2):
        assert max(abs(x - other_x), abs(y - other_y)) > 0.99
    ends = {(start, end): (layout.places[start], layout.places[end]) for start, end in edges}
    assert {edge: (route[0], route[-1]) for edge, route in layout.routes.items()} == ends


@given(PAIRS)
def test_no_arrow_runs_through_a_box_or_out_of_the_drawing(pairs):
    layout = lay_out(NODES, essential(premises(pairs)))
    for x, y in (bend for route in layout.routes.values() for bend in route[1:-1]):
        assert all(abs(x - at) > 0.5 for at, row in layout.places.values() if row == y)
        assert -0.5 < x < layout.size[0] - 0.5


def test_extras_and_errata_stand_apart_unless_the_argument_uses_them(recorded, site):
    items = [
        {"id": "general", "kind": "extra"},
        {"id": "main", "kind": "goal", "uses": ("one/general",)},
        {"id": "example", "kind": "extra", "uses": ("one/main",)},
        {"id": "slip", "kind": "erratum"},
    ]
    text = site(recorded({"one": items}), "--no-check")["missions/one.html"].text
    argument, others = text.split("Numeric check")[1].split("The argument")[1].split("other items")
    assert "“main” uses “general”" in argument
    assert not {"example", "slip"} & set(argument.split())
    assert "“example” uses “main”" in others
    assert "general" not in others


def test_planned_arrows_stand_beside_the_real_ones_even_against_them(recorded, site):
    items = [
        {"id": "special", "uses": ("one/general",)},
        {"id": "general", "planned_uses": ("one/special",)},
        {"id": "main", "uses": ("one/general",), "planned_uses": ("one/general",)},
    ]
    page = site(recorded({"one": items}), "--no-check")["missions/one.html"]
    assert (len(page.having("arrow", "real")), len(page.having("arrow", "plan"))) == (2, 1)
    assert page.text.count("Planned to use") == page.text.count("Planned for") == 1
    assert "“general” is planned to use “special”" in page.text
    rows = {n["href"]: float(n["transform"].split()[1][:-1]) for n in page.having("node")}
    assert sorted(rows, key=rows.get) == ["#item-special", "#item-general", "#item-main"]


def test_the_lemma_that_a_goal_uses_in_place_of_a_milestone_is_named(recorded, site):
    lemma = {"name": "general", "module": "Demo.Common", "file": "Demo/Common.lean", "line": 2}
    goal = {"id": "main", "kind": "goal", "shares": [{"item": "one/step", "lemma": lemma}]}
    demo = recorded({"one": [{"id": "step"}, goal]}, definitions=[lemma])
    page = site(demo, "--no-check")["missions/one.html"]
    assert "own proof uses too. general ✓step" in page.text
    assert "Goes through general, on which the goal rests too" in page.text
    assert page.addresses("general") == ["../source/Demo/Common.lean.html#L2"] * 3


def test_a_large_mission_draws_its_open_items_and_lists_all(recorded, site):
    items = [{"id": f"i{n}"} for n in range(MAX_BOXES + 4)] + [{"id": "last", "state": "sorry"}]
    page = site(recorded({"big": items}), "--no-check")["missions/big.html"]
    assert (len(page.having("node")), len(page.states)) == (MAX_BOXES, len(items))
    assert page.having("node", "ready")
    assert "5 are not" in page.text
