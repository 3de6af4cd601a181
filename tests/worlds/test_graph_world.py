import math
from dataclasses import astuple, replace

import pytest

from askway.core import GoTo, Label, RuleError, Sight, Step, Stop, View
from askway.geometry import PlaceGraph
from askway.worlds import GraphWorld, Site

# A ring. From a, the way round by e is the shorter one to d, but the edge from e to d is seen only from e or d.
POSITIONS = {"a": (0, 0, 0), "b": (0, 4, 0), "c": (3, 4, 0), "d": (3, 0, 1), "e": (1, -1, 0)}
EDGES = ["ab", "bc", "cd", "de", "ea"]


def make_site(order="abcde", turn_rad=0.0):
    cos, sin = math.cos(turn_rad), math.sin(turn_rad)
    positions = [(x * cos + y * sin, y * cos - x * sin, z) for x, y, z in map(POSITIONS.get, order)]
    views = tuple(View(turn_rad + k * math.pi / 2, (f"view {k}",)) for k in range(4))
    sights = tuple(Sight(views, (Label("lamp", turn_rad + 1, key=f"lamp {name}"),)) for name in order)
    graph = PlaceGraph(positions, [(order.index(a), order.index(b)) for a, b in EDGES])
    return Site(graph=graph, names=tuple(order), navigator_sights=sights, guide_sights=sights)


def walked(world):
    return "".join(visit.place for visit in world.path)


def towards(observation, bearing_rad):
    return GoTo(min(observation.ways, key=lambda way: abs(way.bearing_rad - bearing_rad)).place)


def flat(value):
    return [leaf for part in value for leaf in flat(part)] if isinstance(value, tuple) else [value]


def test_bearings_and_odometry_are_relative():
    world = GraphWorld(make_site(), 0, math.pi / 2 - 0.1)
    first = world.reset()
    assert [way.bearing_rad for way in first.ways] == pytest.approx([0.1 - math.pi / 2, 0.1 + math.pi / 4])
    assert [view.captions[0] for view in first.sight.views] == ["view 3", "view 0", "view 1", "view 2"]
    world = GraphWorld(make_site(), 0, math.pi / 2)
    second = world.step(towards(world.reset(), -math.pi / 2))
    assert astuple(second.odometry) == pytest.approx((-4, 0, 0, -math.pi / 2))
    assert second.sight.labels[0].bearing_rad == pytest.approx(1)


def test_neither_the_compass_nor_the_datasets_order_shows():
    def look_around(order, turn_rad):
        world = GraphWorld(make_site(order, turn_rad), order.index("a"), turn_rad + 0.3, object_keys=True, seed=5)
        return flat(astuple(replace(world.reset(), allowed=None)))

    assert look_around("ceadb", 2.0) == pytest.approx(look_around("abcde", 0.0))


def test_keys_change_with_the_seed():
    first, second = (GraphWorld(make_site(), 0, seed=seed).reset() for seed in (1, 2))
    assert not {first.place, *(way.place for way in first.ways)} & {second.place, *(way.place for way in second.ways)}


def test_a_far_place_is_reached_along_known_edges_only():
    world = GraphWorld(make_site(), 0)
    at_a = world.reset()
    at_c = world.step(towards(world.step(towards(at_a, 0)), math.pi / 2))
    to_d = towards(at_c, math.pi / 2)
    world.step(GoTo(at_a.place))
    at_d = world.step(to_d)
    assert walked(world) == "abcbabcd"
    assert abs(world.path[-1].pose.heading) == pytest.approx(math.pi)
    assert (at_d.place, at_d.odometry.z, at_d.ways[-1].rise_m) == (to_d.place, 1, -1)
    world.step(GoTo(at_a.place))
    assert walked(world) == "abcbabcdea"


def test_moves_against_the_rules():
    world = GraphWorld(make_site(), 0)
    here = world.reset().place
    for move, message in [
        (GoTo(here), "already"),
        (GoTo("b"), "no place"),
        (GoTo([]), "no place"),
        (Step.LEFT, "GoTo"),
    ]:
        with pytest.raises(RuleError, match=message):
            world.step(move)
    with pytest.raises(RuleError, match="no expert"):
        world.expert()
    assert walked(world) == "a"


def test_the_expert_goes_to_the_nearest_goal_and_names_the_target():
    world = GraphWorld(make_site(), 0, goals=[2, 3], target="lamp d", object_keys=True)
    left_behind = world.reset().sight.labels[0].key
    while not isinstance(action := world.expert(), Stop):
        world.step(action)
    assert (walked(world), world.object_named(action.object)) == ("aed", "lamp d")
    for key in (left_behind, "lamp d"):
        with pytest.raises(RuleError, match="no object in sight"):
            world.object_named(key)
