import math

import numpy as np
import pytest

from askway.core import GoTo
from askway.language import Leg, Mention
from askway.mapping import GraphMap
from askway.mapping._route_fit import fit_route
from askway.worlds import GraphWorld


@pytest.fixture
def places(flat):
    """The map of an agent that began at c0 facing east, and has walked to c1."""
    world, places = GraphWorld(flat, 0, math.pi / 2), GraphMap()
    places.observe(first := world.reset())
    places.observe(second := world.step(GoTo(first.ways[0].place)))
    places.observe(second)
    return places


def test_places_lie_in_the_frame_of_the_start(places):
    assert places.graph.positions == pytest.approx(np.array([[0, 0, 0], [-3, 0, 0], [-6, 0, 0], [-3, 3, 0]]))
    assert (places.here, places.visited.tolist()) == (1, [True, True, False, False])


def test_a_thing_is_present_where_seen_and_promised_where_it_lies(places):
    assert (places.presence(Mention("clock")) > 0.5).tolist() == [False, True, False, False]
    assert places.promise(Mention("clock")).argmax() == 2


def test_a_route_ends_on_the_map_or_runs_off_it(places):
    short = fit_route(places, [Leg(turn=6, distance_m=3)], 0, 0.0)
    assert short.ends.argmax() == 1
    assert short.ends.max() > 10 * short.onward.max()
    longer = fit_route(places, [Leg(turn=6, distance_m=3), Leg(turn=2, distance_m=6)], 0, 0.0)
    assert longer.onward.argmax() == 3
    assert longer.onward.max() > 10 * longer.ends.max()
