import math

import numpy as np
import pytest
import shapely

from askway.core import GoTo, InputError
from askway.scenes import Scene
from askway.walking import Walkable
from askway.worlds import GraphWorld, Rig, lay_viewpoints
from askway.worlds.houses import generate_house, house_scene


def test_waypoints_cover_a_house_with_straight_walks_and_small_detours():
    house = generate_house(0)
    walkable = Walkable(house_scene(house))
    graph = walkable.waypoints()
    ends = graph.positions[graph.edges]
    for a, b in (*ends, *ends[:, ::-1]):
        assert walkable.step(a, (b - a)[:2])[0] == pytest.approx(b, abs=1e-3)
    assert 1.5 < np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1).mean() < 2.5
    for room in house.rooms:
        level = graph.positions[np.abs(graph.positions[:, 2] - house.storeys[room.floor].z) < 0.3]
        assert shapely.contains_xy(shapely.Polygon(room.corners), *level[:, :2].T).any(), room
    on_foot = np.array([*map(walkable.distances_to(graph.positions[0]), graph.positions)])
    assert (graph.distances[0] <= 1.4 * on_foot + 0.5).all()


def test_waypoints_thread_a_crooked_gap_that_the_body_barely_fits(blocks):
    bends = [((4, 0), (4.1, 3)), ((4.4, 1), (4.5, 4)), ((4, 3.3), (4.4, 4)), ((4.1, 0), (4.5, 0.7))]
    walls = [blocks.box((*low, 0), (*high, 2)) for low, high in bends]
    graph = Walkable(Scene((*blocks.room(8, 4), *walls))).waypoints()
    assert np.isfinite(graph.distances).all() and np.ptp(graph.positions[:, 0]) > 5


def test_a_senseless_spacing_is_refused(blocks):
    with pytest.raises(InputError, match="spacing"):
        Walkable(Scene(tuple(blocks.room(4, 4)))).waypoints(0)


def test_a_graph_world_plays_over_stairs_with_frames_and_labels(blocks):
    chest = blocks.box((7.5, 3, 2.85), (8.3, 3.8, 3.85), name="chest", traits=("oak",))
    rig = Rig(views=4, rgb_px=(32, 32), depth_px=(32, 32))
    site = lay_viewpoints(Scene((*blocks.two_storeys(), chest)), rig=rig)
    start, goal = (int(np.argmin(np.linalg.norm(site.graph.positions - eye, axis=1))) for eye in ((0, 3, 1), (6, 2, 4)))
    world = GraphWorld(site, start, goals=[goal], object_keys=True)
    observation = world.reset()
    assert site.connected and not observation.sight.labels and world.path[0].pose.z == 1.25
    while isinstance(action := world.expert(), GoTo):
        observation = world.step(action)
    pose, (label,) = world.path[-1].pose, observation.sight.labels
    assert pose.z == pytest.approx(2.85 + 1.25) and (label.name, label.traits) == ("chest", ("oak",))
    seen_at = pose.position[:2] + label.distance_m * np.array(
        [f(pose.heading + label.bearing_rad) for f in (np.sin, np.cos)]
    )
    assert math.dist(seen_at, (7.9, 3.4)) < 0.6
    assert [label.key for label in site.guide_sights[goal].labels] == [None]
    assert [frame.rgb.shape for frame in observation.sight.frames] == [(32, 32, 3)] * 4


def test_frames_turn_with_the_agent_and_so_hide_the_compass(blocks):
    site = lay_viewpoints(Scene(tuple(blocks.room(9, 3))), rig=Rig(views=4, rgb_px=(8, 8), depth_px=(9, 9)))
    x, y, _ = site.graph.positions[0]
    frames = GraphWorld(site, 0, math.pi / 2).reset().sight.frames
    assert frames[0].bearing_rad == 0
    assert [frame.depth_m[4, 4] for frame in frames] == pytest.approx([9 - x, y, x, 3 - y], abs=0.01)
