"""Generated houses in 3D, checked by looking round them and walking through them."""

import math
import os
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import shapely

from askway.core import Body
from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera, Instance, Mesh, Model, Scene, placement
from askway.walking import Walkable
from askway.worlds.houses import generate_house, house_scene, house_site

# Three floors; two with a low roof; one with a garage.
SEEDS = range(int(os.environ["ASKWAY_HOUSES"])) if "ASKWAY_HOUSES" in os.environ else (10, 7, 6)
BUILDING = {"wall", "floor", "ceiling", "stairs", "railing", "door", "window", "ground"}


@cache
def _build(seed):
    house = generate_house(seed)
    return house, house_scene(house)


@pytest.fixture(scope="module", params=SEEDS)
def built(request):
    yield _build(request.param)
    if len(SEEDS) > 3:
        _build.cache_clear()


def _at(pose, right, ahead, up=0.0):
    return (placement(pose) @ (right, ahead, up, 1))[:3]


def _in_every_room(house, size):
    """Cameras that between them look every way, the axes included, as cracks show most along those."""
    rng = np.random.default_rng(house.seed)
    for room in house.rooms:
        wells = shapely.union_all([shapely.Polygon(stairs.corners) for stairs in house.stairs])
        spot = (shapely.Polygon(room.corners) - wells).buffer(-0.3).representative_point()
        turn = rng.choice([0, rng.uniform(0, 1.5)])
        for heading, pitch in [(side * math.pi / 2, 0) for side in range(4)] + [(0, -1.5), (0, 1.5)]:
            pose = Pose(spot.x, spot.y, house.storeys[room.floor].z + 1.5, heading + turn)
            yield Camera(pose, pitch, width=size, height=size)


def test_objects_come_first_and_fill_their_boxes(built):
    house, scene = built
    for thing, instance in zip(house.objects, scene.instances, strict=False):
        assert (instance.name, instance.traits) == (thing.kind, (thing.colour, thing.material))
        points = instance.corners.reshape(-1, 3)
        low = (*np.min(thing.corners, axis=0), thing.pose.z)
        high = (*np.max(thing.corners, axis=0), thing.pose.z + thing.size_m[2])
        assert np.allclose([points.min(axis=0), points.max(axis=0)], [low, high], atol=0.011), thing
        assert instance.solid == (thing.kind not in ("rug", "bath mat", "yoga mat"))
        assert instance.lamps and not instance.sunlit
    building = scene.instances[len(house.objects) :]
    assert BUILDING - {"stairs", "railing"} <= {instance.name for instance in building} <= BUILDING
    assert not any(instance.solid for instance in building if instance.name == "ground")


def test_the_outdoors_shows_through_windows_and_nowhere_else(built):
    house, scene = built
    building = scene.instances[len(house.objects) :]
    cameras = list(_in_every_room(house, 128))

    def outdoors(instances):
        seen = make_renderer(Scene(instances)).render(cameras, ["instances"]).instances
        return np.array([instance.sunlit for instance in instances] + [True])[seen]

    assert outdoors(building).mean() > 0.002
    shutters = []
    for window in (opening for opening in house.openings if opening.kind == "window"):
        half = window.width_m / 2
        corners = [(x, 0, z) for x in (-half, half) for z in (window.bottom_m, window.top_m)]
        shutter = Model((Mesh(corners, [(0, 1, 2), (1, 2, 3)]),))
        shutters.append(Instance(shutter, placement(window.pose), sunlit=False))
    assert not outdoors((*building, *shutters)).any()


def test_no_two_surfaces_fight_for_a_pixel(built):
    """Moving one mesh a hair towards its front, and then behind it, may change no more than its outline."""
    house, scene = built
    cameras = list(_in_every_room(house, 48))
    parts = [replace(i, model=Model((mesh,))) for i in scene.instances[len(house.objects) :] for mesh in i.model.meshes]
    nudges = np.random.default_rng(0).uniform(-2e-4, 2e-4, (len(parts), 3))
    pictures = []
    for sign in (1, -1):
        moved = [
            replace(part, transform=placement(Pose(*sign * nudge)) @ part.transform)
            for part, nudge in zip(parts, nudges, strict=True)
        ]
        pictures.append(make_renderer(Scene(tuple(moved))).render(cameras, ["instances", "normals", "depth"]))
    first, second = pictures
    changed = (first.instances != second.instances) & np.isclose(first.depth, second.depth, atol=0.002)
    changed &= (first.normals * second.normals).sum(axis=-1) > 0.999
    assert not (changed[:, 1:, 1:] & changed[:, :-1, 1:] & changed[:, 1:, :-1] & changed[:, :-1, :-1]).any()


@pytest.mark.parametrize("radius_m", [0.1, 0.18])
def test_a_body_reaches_every_viewpoint_and_cannot_get_out(built, radius_m):
    house, scene = built
    walkable = Walkable(scene, Body(radius_m=radius_m))
    feet = house_site(house, "shared").graph.positions - (0, 0, 1.5)
    field = walkable.distances_to([walkable.snap(feet[0])])
    assert all(math.isfinite(field(walkable.snap(point))) for point in feet)

    for stairs in house.stairs:
        position = walkable.snap(_at(stairs.pose, 0, -0.5))
        stride = (_at(stairs.pose, 0, 0.25) - _at(stairs.pose, 0, 0))[:2]
        for _ in range(round((stairs.length_m + 1) / 0.25)):
            position, collided = walkable.step(position, stride, sliding=False)
            assert not collided
        assert position[2] == pytest.approx(house.storeys[stairs.floor + 1].z, abs=0.03)

    for door in (opening for opening in house.openings if opening.kind == "front door"):
        inside = walkable.snap(_at(door.pose, 0, 0.7))
        position, collided = walkable.step(inside, (_at(door.pose, 0, -2) - inside)[:2], sliding=False)
        assert collided and shapely.Polygon(house.rooms[door.rooms[0]].corners).contains(shapely.Point(position[:2]))


def test_rooms_are_bright_without_burning_out(built):
    house, scene = built
    cameras = [camera for camera in _in_every_room(house, 32) if camera.pitch_rad == 0]
    images = make_renderer(scene).render(cameras, ["rgb", "classes"])
    walls = images.rgb[images.classes == scene.classes.index("wall")].max(axis=1)
    assert np.median(walls) > 180
    assert (walls == 255).mean() < 0.03


def test_the_floor_is_darker_under_a_bed():
    house, scene = _build(7)
    bed = next(thing for thing in house.objects if thing.kind == "bed")
    meshes = [mesh for i in scene.instances if i.name == "floor" for mesh in i.model.meshes if mesh.colours is not None]
    points, shade = np.vstack([m.vertices for m in meshes]), np.vstack([m.colours for m in meshes])[:, 1]
    assert shade[np.linalg.norm(points - _at(bed.pose, 0, 0), axis=1).argmin()] < 0.6
    assert np.quantile(shade, 0.75) > 0.85


def test_a_house_is_built_the_same_each_time():
    house, scene = _build(7)
    for first, second in zip(scene.instances, house_scene(house).instances, strict=True):
        assert np.array_equal(first.corners, second.corners) and first.lamps == second.lamps


def test_curtains_hang_clear_of_the_furniture(built):
    house, scene = built
    windows = [instance for instance in scene.instances if instance.name == "window"]
    cloths = [replace(w, model=Model((mesh,))) for w in windows for mesh in w.model.meshes if mesh.colours is not None]
    assert cloths
    x, y, z = np.concatenate([cloth.corners.reshape(-1, 3) for cloth in cloths]).T
    for thing in house.objects:
        level = (thing.pose.z < z) & (z < thing.pose.z + thing.size_m[2])
        assert not (level & shapely.contains_xy(shapely.Polygon(thing.corners), x, y)).any(), thing
