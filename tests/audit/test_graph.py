"""The search for groups of nodes that reach each other, on which fingerprints rely."""

from hypothesis import given
from hypothesis import strategies as st

from harness import graph


@given(st.lists(st.lists(st.integers(0, 7), max_size=3), min_size=8, max_size=8))
def test_groups_are_mutually_reachable_and_come_in_order(edges):
    reach = {node: graph.reachable([node], edges.__getitem__) for node in range(8)}
    done = set()
    for group in graph.components([0, 1], edges.__getitem__):
        assert sorted(group) == sorted(n for n in reach[group[0]] if group[0] in reach[n])
        assert done.isdisjoint(group)
        done.update(group)
        assert reach[group[0]] <= done
    assert done == reach[0] | reach[1]
