"""The dependency graph."""

from itertools import combinations

from hypothesis import given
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
def test_boxes_never_overlap_and_each_arrow_joins_its_own(pairs):
    edges = essential(premises(pairs))
    layout = lay_out(NODES, edges)
    assert len(layout.places) == NODES
    for (x, y), (other_x, other_y) in combinations(layout.places.values(), 2):
        assert max(abs(x - other_x), abs(y - other_y)) > 0.99
    ends = [(layout.places[start], layout.places[end]) for start, end in edges]
    assert sorted((route[0], route[-1]) for route in layout.routes) == sorted(ends)


def test_a_large_mission_draws_its_open_items_and_lists_all(recorded, site):
    items = [{"id": f"i{n}"} for n in range(MAX_BOXES + 4)] + [{"id": "last", "state": "sorry"}]
    page = site(recorded({"big": items}), "--no-check")["missions/big.html"]
    assert (len(page.having("node")), len(page.states)) == (MAX_BOXES, len(items))
    assert page.having("node", "ready")
    assert "5 are not" in page.text
