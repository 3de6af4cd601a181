import math

import numpy as np
import pytest
import shapely

from askway.core import Body, InputError
from askway.scenes import Scene
from askway.walking import Walkable


@pytest.fixture(scope="module")
def split_room(blocks):
    """Eight metres square, with a sheet of no thickness at x = 4, from y = 2 to 6."""
    return Walkable(Scene((*blocks.room(8, 8), blocks.box((4, 2, 0), (4, 6, 2)))))


def test_a_move_in_the_open_is_exact(split_room):
    position, collided = split_room.step((1.2345, 1.0, 0), (0.2, -0.1234))
    assert position.tolist() == [1.2345 + 0.2, 1.0 - 0.1234, 0] and not collided


@pytest.mark.parametrize("length_m", [1.0, 3.0, 5000.0])
def test_no_move_passes_through_a_thin_wall(split_room, length_m):
    position, collided = split_room.step((3, 4, 0), (length_m, 0), sliding=True)
    assert collided and position == pytest.approx([3.9, 4, 0], abs=1e-3)


def test_a_body_that_touches_a_wall_can_walk_along_it_and_away(split_room):
    touching, _ = split_room.step((3, 4, 0), (2, 0))
    assert not split_room.step(touching, (0, 1))[1] and not split_room.step(touching, (-0.25, 0))[1]


@pytest.mark.parametrize("turn_rad", [0, 0.4])
def test_sliding_keeps_the_part_of_a_move_that_runs_along_the_wall(blocks, turn_rad):
    scene, at = blocks.turned(blocks.room(6, 6), turn_rad)
    walkable, offset = Walkable(scene), at(1, -1, 0)[:2]
    assert walkable.step(at(2, 0.6, 0), offset, sliding=False)[0] == pytest.approx(at(2.5, 0.1, 0), abs=0.005)
    assert walkable.step(at(2, 0.6, 0), offset, sliding=True)[0] == pytest.approx(at(3, 0.1, 0), abs=0.02)
    assert walkable.step(at(5.5, 0.5, 0), offset, sliding=True)[0] == pytest.approx(at(5.9, 0.1, 0), abs=0.03)


@pytest.mark.parametrize("radius_m", [0.1, 0.18])
def test_a_random_walk_keeps_clear_of_slivers_and_can_always_walk_back(blocks, radius_m):
    rng = np.random.default_rng(1)
    scene, walls = blocks.slivers(rng)
    walkable = Walkable(scene, Body(radius_m=radius_m))
    position = walkable.random_point(rng)
    home = walkable.distances_to(position)
    for move in range(600):
        sliding, before = bool(move % 2), position
        position, _ = walkable.step(position, rng.normal(0, rng.choice([0.05, 0.3, 3]), 2), sliding=sliding)
        swept = shapely.LineString([position[:2] if sliding else before[:2], position[:2]])
        assert walls.distance(swept) > radius_m - 0.8 * walkable.cell_m  # It may brush the sides of a tight gap.
        assert math.isfinite(home(position))


def test_snapping_finds_the_floor_below_or_the_nearest_free_place(split_room):
    assert split_room.snap((1.234, 5.678, 0.3)).tolist() == [1.234, 5.678, 0]
    assert split_room.snap((3.97, 4.01, 0)) == pytest.approx([3.9, 4.01, 0], abs=1e-3)
    assert split_room.snap((1, 1, 1.5), within_m=2).tolist() == [1, 1, 0]


@pytest.mark.parametrize(
    ("point", "message"),
    [
        ((1, 1, 1.25), r"off the floor.*nearest place is \((0.9|1.0)\d, (0.9|1.0)\d, 0.00\)"),
        ((400, 300, 0), "off the floor.*up axis and scale"),
        ((1e300, 0, 0), "off the floor"),
        ((math.nan, 0, 0), "three finite numbers"),
        ((1, 1), "three finite numbers"),
    ],
)
def test_a_point_off_the_floor_is_refused(split_room, point, message):
    with pytest.raises(InputError, match=message):
        split_room.snap(point)


@pytest.mark.parametrize("offset", [(math.nan, 0), (1e300, 0), (1, 2, 3)])
def test_a_senseless_move_is_refused(split_room, offset):
    with pytest.raises(InputError, match="two numbers"):
        split_room.step((1, 1, 0), offset)
