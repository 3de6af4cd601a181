"""The GPU renderer must draw what the CPU one does. Any adapter serves, Mesa's software Vulkan included."""

import math
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from askway.core import InputError
from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera, Instance, Lamp, Material, Mesh, Model, Scene, Weather, placement
from askway.worlds.houses import generate_house, house_scene, house_site

EVERYTHING = ("rgb", "depth", "instances", "classes", "normals")
AHEAD = Camera(Pose(), width=32, height=32)


@pytest.fixture(scope="module")
def on_gpu():
    try:
        make_renderer(Scene(()), "gpu")
    except InputError as error:
        pytest.skip(str(error))
    return lambda scene: make_renderer(scene, "gpu")


def agreement(first, second):
    """The share of pixels on which each output agrees: to 1 cm, exactly, to 2 degrees, and to 4 levels in 255."""
    sky = np.isinf(first.depth) & np.isinf(second.depth)
    return {
        "depth": np.isclose(first.depth, second.depth, rtol=0, atol=0.01).mean(),
        "instances": (first.instances == second.instances).mean(),
        "classes": (first.classes == second.classes).mean(),
        "normals": (np.linalg.norm(first.normals - second.normals, axis=3) < math.radians(2)).mean(),
        "rgb": (np.abs(first.rgb.astype(int) - second.rgb).max(axis=3) <= 4).mean(),
        "sky": (~sky | (second.instances == -1) & ~second.normals.any(axis=3)).mean(),
    }


def square(material=None, half=0.5, **options):
    vertices = [(-half, 0, -half), (half, 0, -half), (half, 0, half), (-half, 0, half)]
    return Model((Mesh(vertices, [(0, 1, 2), (0, 2, 3)], material, uvs=[(0, 1), (1, 1), (1, 0), (0, 0)], **options),))


def jumble(rng):
    """Every kind of mesh, material, transform and light."""

    def soup(count, size, material=None, *, smooth=False, one_sided=False):
        corners = (rng.uniform(-2, 2, (count, 1, 3)) + rng.normal(0, size, (count, 3, 3))).reshape(-1, 3)
        extras = {"normals": corners + 4, "colours": rng.random(corners.shape)} if smooth else {}
        return Mesh(corners, np.arange(3 * count), material, uvs=corners[:, :2] / 3, one_sided=one_sided, **extras)

    def waves(height, width):
        down, across = np.indices((height, width))[..., None] * math.tau
        return (128 + 100 * np.sin(down / height + rng.uniform(0, 6, 3)) * np.cos(across / width)).astype(np.uint8)

    holed = np.dstack([waves(32, 32), np.indices((32, 32))[0] // 8 % 2 * 255]).astype(np.uint8)
    holed[..., :3] = 200
    models = [
        Model((soup(3, 2.5, Material((0.9, 0.7, 0.4), waves(64, 64))), soup(90, 0.3, smooth=True))),
        Model((soup(20, 0.8, Material(texture=waves(100, 50), unlit=True), one_sided=True),)),
        Model((soup(10, 1, Material(texture=holed)), soup(100, 0.3, smooth=True, one_sided=True))),
    ]
    instances = [
        Instance(
            models[number % 3],
            placement(Pose(*rng.uniform(-3, 3, 4)), tuple(rng.choice([-1, 0.6, 1.4], 3))),
            name=f"kind {number % 4}",
            sunlit=number % 2 == 0,
            lamps=tuple(Lamp(tuple(rng.uniform(-3, 3, 3)), tuple(rng.random(3))) for _ in range(number % 5)),
        )
        for number in range(7)
    ]
    return Scene(tuple(instances))


@pytest.mark.parametrize(
    ("seed", "width", "height", "fov_rad", "fog_m"),
    [(0, 96, 96, 1.6, None), (1, 131, 47, 2.6, 6), (2, 33, 150, 0.4, None), (3, 160, 120, 1.2, 30)],
)
def test_agrees_with_the_cpu_on_every_feature(on_gpu, seed, width, height, fov_rad, fog_m):
    rng = np.random.default_rng(seed)
    scene = jumble(rng)
    pitches = np.linspace(-math.pi / 2, math.pi / 2, 5)
    cameras = [Camera(Pose(*rng.uniform(-2, 2, 4)), pitch, fov_rad, width, height) for pitch in pitches]
    renderers = make_renderer(scene), on_gpu(scene)
    for renderer in renderers:
        renderer.render(cameras[:1])
        renderer.weather = Weather(fog_m=fog_m, sun_direction=(-1, 2, 1), zenith=(0.1, 0.2, 0.9))
        renderer.move(2, placement(Pose(0.5, 1, -1, 2), (1, -1.2, 1)))
    shares = agreement(*(renderer.render(cameras, EVERYTHING) for renderer in renderers))
    assert shares["sky"] == 1
    assert min(shares.values()) > 0.99, shares


def test_agrees_with_the_cpu_in_a_house(on_gpu):
    house = generate_house(3)
    scene, places = house_scene(house), house_site(house).graph.positions
    cameras = [Camera(Pose(*place, number), -0.2) for number, place in enumerate(places[:: len(places) // 6].tolist())]
    shares = agreement(*(each.render(cameras, EVERYTHING) for each in (make_renderer(scene), on_gpu(scene))))
    assert shares.pop("rgb") > 0.98
    assert min(shares.values()) > 0.998, shares


@pytest.mark.parametrize("output", EVERYTHING)
def test_one_output_alone_is_the_same_as_among_all(on_gpu, output):
    renderer = on_gpu(jumble(np.random.default_rng(0)))
    alone, among = renderer.render([AHEAD] * 2, [output]), renderer.render([AHEAD] * 2, EVERYTHING)
    assert [name for name in EVERYTHING if getattr(alone, name) is not None] == [output]
    expected = getattr(make_renderer(renderer.scene).render([AHEAD] * 2, [output]), output)
    assert (getattr(alone, output).shape, getattr(alone, output).dtype) == (expected.shape, expected.dtype)
    assert getattr(alone, output) == pytest.approx(getattr(among, output), abs=1e-5)


def test_a_batch_too_large_for_one_submit_is_split(on_gpu, monkeypatch):
    renderer = on_gpu(jumble(np.random.default_rng(0)))
    cameras = [replace(AHEAD, pose=Pose(heading=turn)) for turn in range(5)]
    singly = np.concatenate([renderer.render([camera]).rgb for camera in cameras])
    monkeypatch.setattr("askway.render.gpu._film._BATCH_VIEWS", 2)
    assert (renderer.render(cameras).rgb == singly).all()


def test_thousands_of_instances_with_more_textures_than_an_array_holds(on_gpu):
    colours = np.random.default_rng(0).integers(0, 256, (600, 3), np.uint8)
    models = [square(Material(texture=np.tile(colour, (4, 4, 1)), unlit=True)) for colour in colours]
    places = [Pose(column - 31.5, 32, 31.5 - row) for row in range(64) for column in range(64)]
    scene = Scene(tuple(Instance(models[number % 600], placement(place)) for number, place in enumerate(places)))
    images = on_gpu(scene).render([Camera(Pose(), width=64, height=64)], ["rgb", "instances"])
    assert images.instances.ravel().tolist() == list(range(4096))
    assert (images.rgb.reshape(-1, 3) == colours[np.arange(4096) % 600]).all()


def test_depth_tells_a_millimetre_apart_at_500_metres(on_gpu):
    model = square(half=600)
    for near, far in ((0, 1), (1, 0)):
        places = {near: Pose(y=500), far: Pose(y=500.001)}
        scene = Scene(tuple(Instance(model, placement(places[number])) for number in range(2)))
        assert (on_gpu(scene).render([AHEAD], ["instances"]).instances == near).all()


def test_an_instance_moved_into_view_is_not_culled(on_gpu):
    renderer = on_gpu(Scene((Instance(square(), placement(Pose(y=-5))),)))
    assert np.isinf(renderer.render([AHEAD]).depth).all()
    renderer.move(0, placement(Pose(y=3)))
    assert renderer.render([AHEAD]).depth[0, 16, 16] == pytest.approx(3)


def test_empty_and_degenerate_geometry_is_harmless(on_gpu):
    assert (on_gpu(Scene(())).render([AHEAD], ["classes"]).classes == -1).all()
    slivers = Model((Mesh([(0, 1, 0), (1, 1, 0), (2, 1, 0), (1e30, 1, 0)], [(0, 0, 0), (0, 1, 2), (0, 1, 3)]),))
    hollow = Model((Mesh(np.zeros((0, 3)), []),))
    broken = Instance(slivers), Instance(square(), placement(Pose(), 0)), Instance(Model(())), Instance(hollow)
    scene = Scene((*broken, Instance(square(half=3), placement(Pose(y=2)))))
    assert (on_gpu(scene).render([AHEAD], ["instances"]).instances == 4).all()


@pytest.mark.parametrize(
    ("limit", "message"), [("max-storage-buffer-binding-size", "one buffer"), ("max-buffer-size", "smaller one")]
)
def test_what_the_adapter_cannot_hold_is_refused(on_gpu, monkeypatch, limit, message):
    from askway.render.gpu._device import open_device

    monkeypatch.setitem(open_device().limits, limit, 1000)
    with pytest.raises(InputError, match=message):
        on_gpu(jumble(np.random.default_rng(0))).render([AHEAD])


@pytest.mark.parametrize(
    ("prelude", "environment", "message"),
    [
        ("import sys; sys.modules['wgpu'] = None", {}, "pip install 'askway[gpu]'"),
        (
            "",
            dict.fromkeys(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"], "no-such-driver.json"),
            "found no graphics adapter",
        ),
    ],
)
def test_a_missing_extra_or_adapter_is_explained(on_gpu, prelude, environment, message):
    if environment and sys.platform != "linux":
        pytest.skip("only Vulkan's drivers can be hidden")
    code = f"{prelude}\nfrom askway import render, scenes\nrender.make_renderer(scenes.Scene(()), 'gpu')"
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True)
    assert done.stderr.splitlines()[-1].startswith("askway.core._errors.InputError")
    assert message in done.stderr.splitlines()[-1]
