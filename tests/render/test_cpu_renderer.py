import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askway.geometry import Pose
from askway.render import make_renderer
from askway.render.cpu import CpuRenderer
from askway.scenes import Camera, Instance, Lamp, Material, Mesh, Model, Scene, Weather, placement

EVERYTHING = ("rgb", "depth", "instances", "classes", "normals")
DARK = Weather(sun=(0, 0, 0), from_above=(0, 0, 0), from_below=(0, 0, 0))
AHEAD = Camera(Pose(), width=32, height=32)
PLAIN = Material(unlit=True)


def wall(material=PLAIN, *, y=2.0, half=2.0, repeats=1, **options):
    """A square that faces the camera at the origin, and fills its view if `half` is `y`."""
    vertices = [(-half, y, -half), (half, y, -half), (half, y, half), (-half, y, half)]
    uvs = np.array([(0, 1), (1, 1), (1, 0), (0, 0)]) * repeats
    return Model((Mesh(vertices, [(0, 1, 2), (0, 2, 3)], material, uvs=uvs, **options),))


def view(*instances, camera=AHEAD, weather=DARK):
    images = make_renderer(Scene(instances, weather)).render([camera], EVERYTHING)
    return replace(images, **{name: getattr(images, name)[0] for name in EVERYTHING})


def traced(scene, camera):
    """Depth and instance by testing every ray against every triangle."""
    corners = np.concatenate([each.corners for each in scene.instances]) - camera.pose.position
    owners = np.repeat(np.arange(len(scene.instances)), [each.model.triangle_count for each in scene.instances])
    sides = np.cross(np.roll(corners, 1, axis=1), np.roll(corners, 2, axis=1))
    shares = np.einsum("hwi,tci->hwtc", camera.rays(), sides) / (sides[:, 0] * corners[:, 0]).sum(axis=1)[:, None]
    depths = np.where((shares >= 0).all(axis=3), 1 / shares.sum(axis=3), np.inf)
    depth = depths.min(axis=2)
    return depth, np.where(np.isfinite(depth), owners[depths.argmin(axis=2)], -1)


def clutter(rng):
    def soup(count, size):
        corners = rng.uniform(-2, 2, (count, 1, 3)) + rng.normal(0, size, (count, 3, 3))
        return Model((Mesh(corners.reshape(-1, 3), np.arange(3 * count)),))

    models = [soup(4, 2.5), *[soup(150, 0.25)] * 2, soup(600, 0.05)]
    places = [placement(Pose(*rng.uniform(-3, 3, 4)), tuple(rng.choice([-1, 0.6, 1.4], 3))) for _ in models]
    return Scene(tuple(map(Instance, models, places)))


@given(st.integers(0, 999), st.integers(1, 45), st.integers(1, 30), st.floats(0.2, 2.8), st.floats(-1.57, 1.57))
def test_agrees_with_tracing_every_ray(seed, width, height, fov_rad, pitch_rad):
    rng = np.random.default_rng(seed)
    scene, camera = clutter(rng), Camera(Pose(*rng.uniform(-3, 3, 4)), pitch_rad, fov_rad, width, height)
    images = make_renderer(scene).render([camera], ["depth", "instances"])
    depth, instances = traced(scene, camera)
    agrees = np.isclose(images.depth[0], depth, rtol=1e-3, atol=1e-3) & (images.instances[0] == instances)
    assert (~agrees).sum() <= 1 + agrees.size // 200


@given(st.integers(0, 999))
def test_a_closed_room_has_no_cracks(seed):
    sides = [Instance(wall(), placement(Pose(heading=turn * math.pi / 2), (1, 1, 50))) for turn in range(4)]
    pose = Pose(*np.random.default_rng(seed).uniform(-1.9, 1.9, 4)) if seed % 2 else Pose(heading=seed * math.pi / 8)
    assert (view(*sides, camera=Camera(pose, width=101, height=101)).instances >= 0).all()


def test_gives_only_what_is_asked_for():
    images = make_renderer(Scene((Instance(wall()),))).render([AHEAD] * 3, ["classes"])
    assert images.classes.shape == (3, 32, 32)
    assert (images.rgb, images.depth, images.instances, images.normals) == (None,) * 4


def test_ids_depth_and_normals():
    images = view(Instance(wall(half=1), name="wall"), Instance(wall(y=1, half=0.2), name="picture"))
    pixels = ([16, 9, 0], [16, 9, 0])
    assert images.depth[pixels] == pytest.approx([1, 2, math.inf])
    assert (images.instances[pixels].tolist(), images.classes[pixels].tolist()) == ([1, 0, -1], [0, 1, -1])
    assert images.normals[pixels] == pytest.approx(np.array([[0, -1, 0], [0, -1, 0], [0, 0, 0]]))


def test_a_texture_is_drawn_the_right_way_up():
    colours = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (90, 90, 90)]], np.uint8)
    texture = colours.repeat(16, axis=0).repeat(16, axis=1)
    assert (view(Instance(wall(Material(texture=texture, unlit=True)))).rgb[8::16, 8::16] == colours).all()


def test_a_distant_pattern_blurs_instead_of_shimmering():
    checks = (np.indices((64, 64)).sum(axis=0) % 2 * 255).astype(np.uint8)[..., None].repeat(3, axis=2)
    assert np.abs(view(Instance(wall(Material(texture=checks, unlit=True), repeats=7))).rgb - 127.5).max() < 3


def test_holes_in_a_texture_show_what_is_behind():
    texture = np.full((8, 8, 4), 255, np.uint8)
    texture[:, :4, 3] = 0
    images = view(Instance(wall(Material(texture=texture))), Instance(wall(y=3, half=3)))
    assert images.instances[5].tolist() == [1] * 16 + [0] * 16


@pytest.mark.parametrize(("scale", "heading", "seen"), [(1, 0, True), ((-1, 1, 1), 0, True), (1, math.pi, False)])
def test_a_one_sided_mesh_shows_only_its_front(scale, heading, seen):
    instance = Instance(wall(y=0, one_sided=True), placement(Pose(y=2, heading=heading), scale))
    assert (view(instance).instances[16, 16] == 0) == seen


def test_normals_are_smooth_and_follow_the_transform():
    model = wall(y=0, normals=np.array([(-1, -1, 0), (1, -1, 0), (1, -1, 0), (-1, -1, 0)]) / math.sqrt(2))
    normals = view(Instance(model, placement(Pose(y=2), (1, 2, 1)))).normals[16]
    expected = np.column_stack([(np.arange(32) - 15.5) / 16, np.full(32, -0.5), np.zeros(32)])
    assert normals == pytest.approx(expected / np.linalg.norm(expected, axis=1, keepdims=True), abs=1e-4)


def test_a_lamp_lights_by_its_formula():
    lamp = Lamp((1, 0.5, 0), (1, 0.5, 0), reach_m=2)
    offsets = np.array(lamp.position) - 2 * AHEAD.rays()
    distances = np.linalg.norm(offsets, axis=2)
    share = (0.5 - 0.5 * offsets[..., 1] / distances) / (1 + (distances / 2) ** 2)
    assert view(Instance(wall(Material()), lamps=(lamp,))).rgb == pytest.approx(
        255 * share[..., None] * lamp.colour, abs=1
    )


@pytest.mark.parametrize("half", [0.1, 0.6, 40])
@pytest.mark.parametrize("reach_m", [0.2, 4])
def test_light_blended_between_corners_stays_true(half, reach_m):
    lamp, camera = Lamp((0.07, 1.7, 0.31), (1, 1, 1), reach_m), Camera(Pose(), fov_rad=0.5, width=64, height=64)
    offsets = np.array(lamp.position) - 2 * camera.rays()
    distances = np.linalg.norm(offsets, axis=2)
    share = (0.5 - 0.5 * offsets[..., 1] / distances) / (1 + (distances / reach_m) ** 2)
    images = view(Instance(wall(Material(), half=half), lamps=(lamp,)), camera=camera)
    assert np.abs(images.rgb[..., 0] - 255 * share)[images.instances == 0].max() < 2


def test_a_texture_repeats_without_a_seam():
    texture = np.random.default_rng(0).integers(0, 256, (4, 4, 3), dtype=np.uint8)
    rgb = view(Instance(wall(Material(texture=texture, unlit=True), repeats=2))).rgb.astype(int)
    assert np.abs(rgb - np.roll(rgb, (16, 16), axis=(0, 1))).max() <= 1
    assert rgb[0, 0] == pytest.approx(np.einsum("i,j,ijc", *[[5 / 8, 0, 0, 3 / 8]] * 2, texture), abs=2)


@pytest.mark.parametrize(("sunlit", "level"), [(True, 153), (False, 51)])
def test_the_sun_reaches_only_what_is_sunlit(sunlit, level):
    weather = replace(DARK, sun_direction=(0, -2, 0), sun=(0.4,) * 3, from_above=(0.4,) * 3)
    assert (view(Instance(wall(Material()), sunlit=sunlit), weather=weather).rgb == level).all()


def test_sky_and_fog():
    weather = replace(DARK, zenith=(0, 0, 1), horizon=(1, 1, 1))
    assert view(camera=replace(AHEAD, pitch_rad=math.pi / 2), weather=weather).rgb[16, 16].tolist() == [0, 0, 255]
    assert view(weather=weather).rgb[30, 16].tolist() == [255] * 3
    foggy = view(Instance(wall(Material())), weather=replace(weather, fog_m=2))
    assert foggy.rgb[16, 16] == pytest.approx([255 * (1 - 1 / math.e)] * 3, abs=2)


def test_an_instance_moves_without_its_twin():
    model = wall(y=0, half=0.5)
    renderer = make_renderer(Scene((Instance(model, placement(Pose(-1, 2))), Instance(model, placement(Pose(1, -2))))))
    renderer.move(1, placement(Pose(1.5, 3)))
    assert renderer.render([AHEAD]).depth[0, 16, [8, 24]] == pytest.approx([2, 3])


def test_threads_and_bands_change_nothing():
    scene = clutter(np.random.default_rng(1))
    cameras = [Camera(Pose(heading=turn), width=640, height=481) for turn in range(3)]
    one, four = (CpuRenderer(scene, threads).render(cameras, EVERYTHING) for threads in (1, 4))
    assert all((getattr(one, name) == getattr(four, name)).all() for name in EVERYTHING)
    depth, _ = traced(scene, replace(cameras[0], width=1, height=37, fov_rad=2 * math.atan(13 / 640)))
    narrow = CpuRenderer(scene).render([replace(cameras[0], width=641, fov_rad=2 * math.atan(641 / 640))]).depth
    assert np.isclose(narrow[0, 6::13, 320], depth[:, 0], rtol=1e-3).mean() > 0.94


def test_degenerate_geometry_is_harmless():
    slivers = Model((Mesh([(0, 1, 0), (1, 1, 0), (2, 1, 0), (1e30, 1, 0)], [(0, 0, 0), (0, 1, 2), (0, 1, 3)]),))
    flattened = Instance(wall(), placement(Pose(), 0))
    images = view(Instance(slivers), flattened, Instance(Model(())), Instance(wall(y=0)), Instance(wall()))
    assert (images.instances == 4).all()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda renderer: renderer.render([]), "one or more cameras"),
        (lambda renderer: renderer.render([AHEAD, Camera(Pose())]), "single size"),
        (lambda renderer: renderer.render([AHEAD], ["colour"]), "no output 'colour'"),
        (lambda renderer: renderer.move(1, np.eye(4)), "no instance 1"),
        (lambda renderer: renderer.move(0, np.full((4, 4), np.nan)), "finite"),
        (lambda renderer: Camera(Pose(x=math.nan)), "finite"),
        (lambda renderer: Camera(Pose(), fov_rad=90), "radians"),
        (lambda renderer: Mesh(np.zeros((3, 3)), [(0, 1, 3)]), "not among"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake(make_renderer(Scene((Instance(wall()),))))
