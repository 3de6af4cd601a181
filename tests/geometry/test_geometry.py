import math

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askway.geometry import PlaceGraph, Pose, heading_of, wrap_angle


@given(st.floats(-100, 100))
def test_wrapping_keeps_the_direction(angle):
    wrapped = wrap_angle(angle)
    assert -math.pi <= wrapped <= math.pi
    assert (math.sin(wrapped), math.cos(wrapped)) == pytest.approx((math.sin(angle), math.cos(angle)), abs=1e-9)


def test_headings_run_clockwise_from_north():
    assert heading_of(np.array([1.0, 0, 0])) == pytest.approx(math.pi / 2)
    seen = Pose(3, 1, 2, math.pi).relative_to(Pose(1, 1, 0, math.pi / 2))
    assert (seen.x, seen.y, seen.z, seen.heading) == pytest.approx((0, 2, 2, math.pi / 2))


@given(st.integers(0, 1000))
def test_distances_and_paths_agree_with_networkx(seed):
    rng = np.random.default_rng(seed)
    graph = PlaceGraph(rng.uniform(0, 10, (12, 3)), rng.integers(0, 12, (14, 2)))
    reference = networkx.empty_graph(12)
    reference.add_weighted_edges_from((a, b, math.dist(*graph.positions[[a, b]])) for a, b in graph.edges.tolist())
    lengths = networkx.single_source_dijkstra_path_length(reference, 0)
    assert graph.distances[0] == pytest.approx([lengths.get(place, math.inf) for place in range(12)])
    for place, length in lengths.items():
        assert networkx.path_weight(reference, graph.path(0, place), "weight") == pytest.approx(length)
