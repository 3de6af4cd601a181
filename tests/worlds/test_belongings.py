"""The belongings of a lived-in house: their models, where they lie, and whether a low robot can get to see them."""

import hashlib
import math
from functools import cache
from itertools import product

import numpy as np
import shapely

from askway.core import Body
from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera, placement
from askway.walking import Walkable
from askway.worlds.furniture import furniture_model
from askway.worlds.furniture._models import draw
from askway.worlds.houses import BELONGING_KINDS, OBJECT_KINDS, generate_house, house_scene, house_site, lived_in
from askway.worlds.houses._belongings import BELONGINGS
from askway.worlds.houses.scene._refit import heights_of

SEEDS = range(10)


@cache
def houses(seed, **size):
    """A house bare and lived in, and its belongings."""
    bare = generate_house(seed, **size)
    house = lived_in(bare)
    return bare, house, house.objects[len(bare.objects) :]


def test_belongings_follow_the_furniture_and_are_added_once():
    for bare, house, belongings in map(houses, SEEDS):
        assert house.objects[: len(bare.objects)] == bare.objects and lived_in(house) is house
        assert len({thing.id for thing in house.objects}) == len(house.objects)
        assert 30 <= len(belongings) <= 90 and {thing.kind for thing in belongings} < set(BELONGING_KINDS)
    assert {thing.kind for seed in SEEDS for thing in houses(seed)[2]} == set(BELONGING_KINDS)
    assert not set(BELONGING_KINDS) & set(OBJECT_KINDS)


def test_a_seed_always_gives_the_same_belongings():
    """Episodes are made from them, so a change here changes scores."""
    layout = [(o.id, o.room, o.pose, o.size_m, o.colour, o.support) for seed in SEEDS for o in houses(seed)[2]]
    assert hashlib.sha256(repr(layout).encode()).hexdigest()[:16] == "eae7da7aedc1962f"


def test_each_model_is_drawn_to_its_size_in_few_triangles():
    for kind, entry in BELONGINGS.items():
        asked = (kind, np.array(entry.size_cm) / 100, entry.colours[0], entry.material)
        points = np.concatenate([shape.vertices for _, shape in draw(*asked)])
        np.testing.assert_allclose(np.ptp(points, axis=0), entry.size_cm, rtol=0.08, err_msg=kind)
        assert 50 < furniture_model(*asked).triangle_count < 3000, kind


def test_a_belonging_is_in_its_room_and_overlaps_nothing():
    for _, house, belongings in map(houses, SEEDS):
        for thing in belongings:
            plan, top = shapely.Polygon(thing.corners), thing.pose.z + thing.size_m[2]
            assert shapely.Polygon(house.rooms[thing.room].corners).covers(plan), thing
            for other in house.objects:
                if other.room == thing.room and other.id not in (thing.id, thing.support):
                    level = other.pose.z < top - 1e-6 and thing.pose.z < other.pose.z + other.size_m[2] - 1e-6
                    assert not (level and plan.intersects(shapely.Polygon(other.corners))), (thing, other)


def test_what_lies_on_furniture_rests_on_its_drawn_surface():
    for _, house, belongings in map(houses, SEEDS[:4]):
        by_id = {thing.id: thing for thing in house.objects}
        for thing, host in ((thing, by_id[thing.support]) for thing in belongings if thing.support):
            model = furniture_model(host.kind, host.size_m, host.colour, host.material)
            # A stove bears things on thin bars only.
            across = np.linspace(-0.45, 0.45, 24 if host.kind == "stove" else 2)
            feet = [(u * thing.size_m[0], v * thing.size_m[1], 0, 1) for u, v in product(across, (-0.35, 0.35))]
            feet = feet @ (np.linalg.inv(placement(host.pose)) @ placement(thing.pose)).T
            gaps = feet[:, 2] - heights_of(model, feet[:, :2])
            assert abs(gaps.min() if host.kind == "stove" else gaps).max() < 0.005, (thing, gaps)


def test_things_are_kept_where_people_keep_them():
    for _, house, belongings in map(houses, SEEDS):
        for thing in belongings:
            room = house.rooms[thing.room].kind
            assert thing.kind not in ("toilet paper", "plunger", "soap bar") or room in ("bathroom", "powder room")
            assert thing.kind not in ("knife", "frying pan", "lettuce", "aluminum foil") or room == "kitchen"


def test_a_low_robot_can_go_everywhere_and_see_each_belonging():
    bare, house, belongings = houses(2, rooms=8, floors=1)
    scene, site = house_scene(house), house_site(house, "shared")
    assert [each.name for each in scene.instances[: len(house.objects)]] == [thing.kind for thing in house.objects]
    assert {label.name for sight in site.navigator_sights for label in sight.labels} & set(BELONGING_KINDS)
    walkable, renderer = Walkable(scene, Body(radius_m=0.18, height_m=0.88)), make_renderer(scene)
    feet = site.graph.positions - (0, 0, 1.5)
    field = walkable.distances_to([walkable.snap(feet[0])])
    assert np.isfinite([field(walkable.snap(point)) for point in feet]).all()

    rng = np.random.default_rng(0)
    standing = np.array([walkable.random_point(rng) for _ in range(3000)])[:, :2]
    for number, thing in enumerate(belongings, len(bare.objects)):
        offsets = (thing.pose.x, thing.pose.y) - standing
        near = shapely.contains_xy(shapely.Polygon(house.rooms[thing.room].corners), *standing.T)
        near &= np.hypot(*offsets.T) < 1.2
        cameras = (
            Camera(Pose(x, y, 0.88, math.atan2(dx, dy)), math.atan2(thing.pose.z - 0.88, 1), math.radians(79), 640, 480)
            for (x, y), (dx, dy) in zip(standing[near], offsets[near], strict=True)
        )
        assert any((renderer.render([c], ("instances",)).instances == number).sum() >= 150 for c in cameras), thing
