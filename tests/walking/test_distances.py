import math
from itertools import pairwise

import numpy as np
import pytest
import shapely

from askway.core import Body, InputError
from askway.scenes import Instance, Mesh, Model, Scene
from askway.walking import Walkable


def walk(walkable, path):
    """Follow a path in steps of at most 0.25 m, without sliding or touching anything."""
    position = path[0]
    for a, b in pairwise(path):
        count = int(math.dist(a, b) / 0.25) + 1
        for _ in range(count):
            position, collided = walkable.step(position, (b - a)[:2] / count)
            assert not collided
    assert position == pytest.approx(path[-1], abs=1e-3)


@pytest.mark.parametrize(("seed", "radius_m", "pits"), [(0, 0.1, False), (1, 0.18, False), (8, 0.1, True)])
def test_distances_near_and_far_match_a_visibility_graph(blocks, seed, radius_m, pits):
    rng, floor = np.random.default_rng(seed), shapely.box(0, 0, 8, 8)
    shapes = blocks.clutter(rng, count=8)
    if pits:
        shapes = [shape.buffer(0.1, join_style="mitre") for shape in shapes]
        scene = Scene((blocks.sheet(floor - shapely.union_all(shapes)),))
    else:
        scene = Scene((*blocks.room(8, 8), *(blocks.prism(shape.exterior.coords[:-1], 0, 2) for shape in shapes)))
    walkable, exact = Walkable(scene, Body(radius_m=radius_m)), blocks.ExactWalks(floor, shapes, radius_m)
    lengths_m = []
    for a, b, metres in exact.bent(walkable, rng, 60):
        lengths_m.append(metres)
        assert walkable.distance(a, b) == pytest.approx(metres, rel=0.02)
        walk(walkable, walkable.path(a, b))
    assert min(lengths_m) < 0.8 and max(lengths_m) > 5


@pytest.mark.parametrize(("rise", "going"), [(0.19, 0.26), (0.15, 0.3), (0.2, 0.17)])
@pytest.mark.parametrize(("radius_m", "turn_rad"), [(0.1, 0), (0.18, 0.3), (0.3, math.pi / 4)])
def test_stairs_are_climbed_both_ways_and_count_by_their_slope(blocks, rise, going, radius_m, turn_rad):
    scene, at = blocks.turned(blocks.two_storeys(rise, going), turn_rad)
    walkable = Walkable(scene, Body(radius_m=radius_m))
    foot, head = at(1, 0.5, 0), at(3 + 14 * going, 0.5, 15 * rise)
    assert walkable.distance(foot, head) == pytest.approx(2 + math.hypot(14 * going, 15 * rise), rel=0.02)
    walk(walkable, walkable.path(foot, head))
    walk(walkable, walkable.path(at(1, 3, 15 * rise), at(1, 3, 0)))
    assert not walkable.in_line(at(1, 3, 15 * rise), at(1, 3, 0))


@pytest.mark.parametrize("radius_m", [0.1, 0.18])
def test_a_narrow_spiral_with_open_risers_is_climbed_both_ways(blocks, radius_m):
    def tread(number):
        first, last = math.radians(24) * np.array([number, number + 1.1])
        corners = [
            (r * math.cos(a), r * math.sin(a)) for r, a in ((0.06, first), (0.9, first), (0.9, last), (0.06, last))
        ]
        return blocks.prism(corners, 0.19 * number + 0.15, 0.19 * number + 0.19)

    ground, landing = blocks.box((-3, -3, -0.1), (3, 3, 0)), blocks.box((0.06, 0, 2.94), (3, 3, 3.04))
    walkable = Walkable(Scene((ground, landing, *map(tread, range(15)))), Body(radius_m=radius_m))
    walk(walkable, walkable.path((2, 2, 0), (2, 2, 3.04)))
    walk(walkable, walkable.path((2, 2, 3.04), (2, 2, 0)))


@pytest.mark.parametrize(("degrees", "climbable"), [(10, True), (44, True), (60, False)])
def test_a_ramp_is_climbed_unless_it_is_too_steep(blocks, degrees, climbable):
    top = 3 * math.tan(math.radians(degrees))
    vertices = [(x, y, z) for x, z in ((0, 0), (3, 0), (6, top), (9, top)) for y in (0, 3)]
    scene, at = blocks.turned([Instance(Model((Mesh(vertices, [(k, k + 1, k + 2) for k in range(6)]),)))], 0.4)
    unfolded_m = math.hypot(2, 4 + math.hypot(3, top)) if climbable else math.inf
    assert Walkable(scene).distance(at(1, 0.5, 0), at(8, 2.5, top)) == pytest.approx(unfolded_m, rel=0.005)


def test_a_rough_scan_with_holes_and_mixed_winding_walks_like_the_real_thing(blocks):
    parts, body = blocks.two_storeys(), Body(radius_m=0.18)
    scene, at = blocks.turned(blocks.scanned(parts, np.random.default_rng(0), noise_m=0.01, holes=150), 0.4)
    scan, real = Walkable(scene, body), Walkable(Scene(tuple(parts)), body)
    assert scan.area_m2 == pytest.approx(real.area_m2, rel=0.02)
    assert scan.distance(at(1, 3, 0), at(1, 3, 2.85)) == pytest.approx(real.distance((1, 3, 0), (1, 3, 2.85)), rel=0.03)


def test_a_field_leads_to_the_nearest_goal_whatever_was_asked_before(blocks):
    walkable = Walkable(Scene((*blocks.room(10, 4), blocks.box((3, 0, 0), (3.1, 3, 2)))))
    goals, start = [(2.5, 0.5, 0), (8, 0.5, 0)], (3.5, 0.5, 0)
    field = walkable.distances_to(goals)
    assert field((2.5, 0.5, 0)) == 0 and field((2.51, 0.5, 0)) == pytest.approx(0.01)
    assert field((0.2, 3.8, 0)) == pytest.approx(math.hypot(2.3, 3.3))
    assert field(start) == walkable.distances_to(goals)(start) == 4.5
    assert field.path(start).tolist() == [[3.5, 0.5, 0], [8, 0.5, 0]]


def test_there_is_no_way_between_sealed_rooms(blocks):
    walkable = Walkable(Scene((*blocks.room(10, 4), blocks.box((4, 0, 0), (4.1, 4, 2.5)))))
    assert walkable.distance((1, 1, 0), (8, 1, 0)) == math.inf
    with pytest.raises(InputError, match="no way"):
        walkable.path((1, 1, 0), (8, 1, 0))
