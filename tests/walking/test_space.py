import math

import numpy as np
import pytest
import shapely

from askway.core import Body, InputError
from askway.formats import read_scene
from askway.scenes import Instance, Mesh, Model, Scene
from askway.walking import Walkable
from askway.worlds import PRESETS
from askway.worlds.houses import generate_house, house_scene


def crosses(blocks, parts, **body):
    walkable = Walkable(Scene((*blocks.room(8, 3), *parts)), Body(**body))
    return math.isfinite(walkable.distance((1, 1.5, 0), (7, 1.5, 0)))


def test_height_width_and_climb_decide_what_a_body_gets_past(blocks):
    beam, kerb, ledge = ([blocks.box((4, 0, z0), (4.5, 3, z1))] for z0, z1 in ((1.2, 1.4), (0, 0.2), (0, 0.25)))
    door = [blocks.box((4, 0, 0), (4.1, 1, 2.5)), blocks.box((4, 1.3, 0), (4.1, 3, 2.5))]
    assert crosses(blocks, beam, height_m=0.88) and not crosses(blocks, beam)
    assert crosses(blocks, kerb) and not crosses(blocks, ledge) and crosses(blocks, ledge, climb_m=0.3)
    assert crosses(blocks, door) and not crosses(blocks, door, radius_m=0.18)
    assert crosses(blocks, [blocks.box((4, 0, 0), (4.1, 3, 2.5), solid=False)])


@pytest.mark.parametrize("radius_m", [0.1, 0.18])
def test_a_centimetre_decides_whether_a_doorway_is_open_at_any_angle(blocks, radius_m):
    rng, body = np.random.default_rng(0), Body(radius_m=radius_m)
    assert all(blocks.doorway_is_open(rng, body, 0.01) for _ in range(12))
    assert not any(blocks.doorway_is_open(rng, body, -0.005) for _ in range(12))


def test_a_crack_in_the_floor_is_stepped_over_but_a_trench_is_not(blocks):
    def distance(gap_m):
        halves = blocks.box((0, 0, -0.1), (3, 3, 0)), blocks.box((3 + gap_m, 0, -0.1), (7, 3, 0))
        return Walkable(Scene(halves)).distance((1, 1, 0), (6, 1, 0))

    assert distance(0.15) == 5 and distance(0.3) == math.inf


def test_furniture_and_roofs_are_no_part_of_the_floor(blocks):
    table, wardrobe = blocks.box((1, 1, 0.4), (4, 3, 0.75)), blocks.box((5, 4, 0), (8, 7, 2.2))
    roof = blocks.box((-1, -1, 2.5), (11, 9, 2.7))
    walkable = Walkable(Scene((*blocks.room(10, 8), table, wardrobe, roof)))
    blocked = shapely.union_all([shapely.box(1, 1, 4, 3), shapely.box(5, 4, 8, 7)]).buffer(0.1)
    free = shapely.box(0.1, 0.1, 9.9, 7.9) - blocked
    assert walkable.area_m2 == pytest.approx(free.area, rel=0.01)
    (floor,) = walkable.floors
    assert floor.z == 0 and floor.shape.symmetric_difference(free).area < 0.02 * free.area
    rng = np.random.default_rng(0)
    points = np.array([walkable.random_point(rng) for _ in range(200)])
    assert not points[:, 2].any() and shapely.contains_xy(free.buffer(0.005), *points[:, :2].T).all()
    for point in ((2.5, 2, 0.75), (6.5, 5.5, 0)):
        with pytest.raises(InputError, match="on or in furniture"):
            walkable.snap(point)


def test_a_start_chooses_the_house_over_its_larger_lawn(blocks):
    scene = Scene((*blocks.room(4, 4), blocks.box((-5, -5, -0.2), (9, 9, -0.05))))
    assert Walkable(scene).area_m2 > 100
    assert Walkable(scene, start=(2, 2, 0)).area_m2 == pytest.approx(3.8**2, rel=0.02)


def test_a_scene_far_from_the_origin_is_as_exact(blocks):
    shift = np.eye(4)
    shift[:3, 3] = 500_000, 4_000_000, 312.5
    walkable = Walkable(Scene(tuple(Instance(part.model, shift) for part in blocks.room(4, 4))))
    position, _ = walkable.step(shift[:3, 3] + (1, 1, 0), (9, 0))
    assert position - shift[:3, 3] == pytest.approx([3.9, 1, 0], abs=1e-3)


def test_hopeless_scenes_and_bodies_are_refused(blocks):
    heap = Mesh([(0, 0, 0), (100, 0, 0), (0, 100, 0)], [(0, 1, 2)] * 1000)
    for parts, message in (
        ([], "no solid triangles"),
        (blocks.room(1900, 1100), "centimetres"),
        ([blocks.box((0, 0, 0), (0.1, 0.1, 0.03))], "stand nowhere.*scale"),
        ([Instance(Model((heap,)))], "overlap so much"),
    ):
        with pytest.raises(InputError, match=message):
            Walkable(Scene(tuple(parts)))
    for body in (Body(radius_m=0), Body(height_m=0.1), Body(radius_m=math.nan)):
        with pytest.raises(InputError, match="a body needs"):
            Walkable(Scene(tuple(blocks.room(4, 4))), body)


@pytest.mark.parametrize("seed", range(3))
def test_both_bodies_reach_every_room_and_climb_every_flight_of_a_generated_house(blocks, seed):
    house = generate_house(seed)
    scene = house_scene(house)
    for rig in PRESETS.values():
        walkable = Walkable(scene, rig.body)
        assert [floor.z for floor in walkable.floors] == pytest.approx([each.z for each in house.storeys], abs=0.02)
        assert not list(blocks.faults(house, walkable))


def test_the_small_house_agrees_with_its_authors_map(blocks, shared_data):
    folder = shared_data.parent / "assets" / "aws-small-house"
    scene = read_scene(folder / "small_house.glb")
    assert (len(scene.instances), {"sofa", "coffee table", "wall", "floor"} - set(scene.classes)) == (65, set())
    ours, theirs, free = blocks.beside_map(Walkable(scene), folder / "map.pgm")
    assert (ours & theirs).sum() / (ours | theirs).sum() > 0.92
    assert free[ours].mean() > 0.99
