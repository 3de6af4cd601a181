"""Skyboxes: reading them as Matterport3DSimulator does, drawing our own, and encoding them."""

import json
import math
import shutil

import numpy as np
import pytest
import trimesh
from PIL import Image
from scipy.spatial.transform import Rotation
from typer.testing import CliRunner

import askway
from askway.cli._commands import app
from askway.core import InputError
from askway.formats import VIEW_CAMERAS, FeatureFile
from askway.geometry import Pose
from askway.pictures import smooth_views
from askway.render import make_renderer
from askway.scenes import Camera
from askway.tasks._r2r import R2R
from askway.worlds import GraphWorld, Matterport

SIDE = 64
SMALL_VIEWS = [Camera(each.pose, each.pitch_rad, each.fov_rad, 64, 48) for each in VIEW_CAMERAS]
# Like a scan's: y is down, and the tripod leans a little.
ROTATION = Rotation.from_euler("xyz", [-87, 2, 70], degrees=True).as_matrix()


@pytest.fixture
def data(tmp_path):
    """Two viewpoints. In a face, red grows to the right, green grows downwards, and blue is 50 times its number."""
    across, down = np.meshgrid(*[np.arange(SIDE) * 4 + 2] * 2)
    faces = [np.dstack([across, down, np.full_like(down, 50 * face)]).astype(np.uint8) for face in range(6)]
    (folder := tmp_path / "data/v1/scans/home/matterport_skybox_images").mkdir(parents=True)
    Image.fromarray(np.hstack(faces)).save(folder / "a_skybox_small.jpg", quality=100, subsampling=0)
    for number, face in enumerate(faces):
        Image.fromarray(face).save(folder / f"b_skybox{number}_sami.jpg", quality=100, subsampling=0)
    poses = [[*np.column_stack([ROTATION, [x, 0, 1.5]]).ravel(), 0, 0, 0, 1] for x in (0, 2)]
    graph = [
        {"image_id": name, "pose": pose, "included": True, "unobstructed": [name == "b", name == "a"], "height": 1.4}
        for name, pose in zip("ab", poses, strict=True)
    ]
    (tmp_path / "data/connectivity").mkdir()
    (tmp_path / "data/connectivity/home_connectivity.json").write_text(json.dumps(graph))
    return tmp_path / "data"


def as_the_simulator_draws(camera):
    """The colours of `data`'s skybox, by the simulator's chain of matrices and OpenGL's rule for cube maps."""
    view = Rotation.from_euler("zx", [math.pi + camera.pose.heading, camera.pitch_rad - math.pi / 2]).as_matrix()
    # It reads the pixels back without flipping them, so an image's first row is OpenGL's lowest.
    right, up = np.meshgrid(*(np.arange(size) + 0.5 - size / 2 for size in (camera.width, camera.height)))
    x, y, z = np.moveaxis(np.dstack([right, up, np.full_like(up, -camera.focal_px)]) @ view @ ROTATION, 2, 0)
    targets = [(x, -z, -y, 2), (-x, z, -y, 4), (y, x, z, 0), (-y, x, -z, 5), (z, x, -y, 1), (-z, -x, -y, 3)]
    longest = np.abs([x, y, z]).max(axis=0)
    colours = np.zeros((*x.shape, 3))
    for major, s, t, face in targets:
        on_face = np.dstack([128 * (s / longest + 1), 128 * (t / longest + 1), np.full_like(s, 50 * face)])
        colours[major == longest] = on_face[major == longest]
    return colours


@pytest.mark.parametrize("viewpoint", ["a", "b"], ids=["merged", "six files"])
def test_views_are_cut_as_the_simulator_cuts_them(data, viewpoint):
    cut = np.array(Matterport(data).skyboxes("home").read(viewpoint).views(SMALL_VIEWS))
    expected = np.array([as_the_simulator_draws(camera) for camera in SMALL_VIEWS])
    assert set(expected[..., 2].ravel()) == {0, 50, 100, 150, 200, 250}
    assert (np.abs(cut - expected).max(axis=3) > 5).mean() < 1e-4


def test_pixels_on_a_graph_are_a_ring_from_the_agents_heading(data):
    frames = GraphWorld(Matterport(data).site("home", "pixels", "shared"), 1, 2.0).reset().sight.frames
    assert len(frames) == 12 and frames[3].bearing_rad == pytest.approx(math.pi / 2) and frames[3].height_m == 1.4
    expected = as_the_simulator_draws(Camera(Pose(heading=2.0 + math.pi / 2)))
    assert np.abs(frames[3].rgb - expected).mean() < 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: file.unlink(), "There is no .*b_skybox4_sami.jpg, nor b_skybox_small.jpg"),
        (lambda file: file.write_bytes(file.read_bytes()[:-200]), "b_skybox4_sami.jpg is cut off"),
        (lambda file: file.write_text("<html>"), "b_skybox4_sami.jpg: it is no JPEG"),
        (lambda file: Image.new("RGB", (32, 32)).save(file), "is 32 by 32 pixels"),
        (lambda file: shutil.rmtree(file.parent), "no home/matterport_skybox_images/"),
    ],
)
def test_a_faulty_skybox_stops_a_run_before_it_starts(data, tmp_path, damage, message):
    episodes = tmp_path / "val.json"
    episodes.write_text('[{"path_id": 1, "scan": "home", "path": ["a"], "heading": 0, "instructions": ["Stay."]}]')
    damage(next(data.rglob("b_skybox4_sami.jpg")))
    with pytest.raises(InputError, match=message):
        askway.run("r2r", episodes=episodes, data=data, sight="pixels", agent="random", out=tmp_path / "run")


def test_views_cut_from_a_drawn_mesh_match_those_drawn_directly(tmp_path):
    rng, room = np.random.default_rng(0), trimesh.creation.box(bounds=[(0, 0, 0), (5, 2, 2.5)]).subdivide().subdivide()
    room.invert()
    room.visual.vertex_colors = rng.integers(256, size=(len(room.vertices), 3), dtype=np.uint8)
    room.export(mesh := tmp_path / "my room.ply")
    arguments = ["render", "skyboxes", str(mesh), "--to", str(tmp_path), "--up", "z", "--side", "64"]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    houses = Matterport(tmp_path)
    site, renderer = houses.layout("my-room"), make_renderer(askway.open_scene(mesh, up="z"))
    assert site.connected and len(site.names) > 1
    for name, eye in zip(site.names, site.graph.positions.tolist(), strict=True):
        cameras = [Camera(Pose(*eye, turn), pitch, 1.3, 48, 36) for turn in (0, 2, 4) for pitch in (-1.2, 0, 1.2)]
        cut = np.array(houses.skyboxes("my-room").read(name).views(cameras), float)
        direct = np.array(smooth_views(renderer, cameras))
        assert np.abs(cut - direct).mean() < 4 < 15 < np.abs(cut[:, :, ::-1] - direct).mean()


class MiddlePixel:
    """An encoder that fails once it has been given `budget` viewpoints."""

    budget = 0

    def __call__(self, images):
        if not MiddlePixel.budget:
            raise RuntimeError("out of memory")
        MiddlePixel.budget -= 1
        return [image[24, 32] for image in images]


def test_encoding_resumes_and_notices_new_images(data, tmp_path, monkeypatch):
    pytest.importorskip("h5py", reason="needs the extra: pip install 'askway[features]'")
    monkeypatch.setattr("askway.runs._encoding.VIEW_CAMERAS", SMALL_VIEWS)
    file = tmp_path / "out" / "features.hdf5"

    def encode(budget):
        monkeypatch.setattr(MiddlePixel, "budget", budget)
        return FeatureFile(askway.encode_features(data, to=file, encoder=MiddlePixel)).read("home", ["a", "b"])

    with pytest.raises(InputError, match="MiddlePixel failed: RuntimeError: out of memory"):
        encode(1)
    assert not file.exists()
    middles = [as_the_simulator_draws(camera)[24, 32] for camera in SMALL_VIEWS]
    assert np.abs((first := encode(1)) - middles).max() < 5
    assert list(file.parent.iterdir()) == [file] and np.array_equal(encode(0), first)
    Image.new("RGB", (6 * SIDE, SIDE)).save(next(data.rglob("a_skybox_small.jpg")))
    assert np.array_equal(encode(1), [np.zeros((36, 3)), first[1]])
    refusal = CliRunner().invoke(app, ["features", "--data", str(data), "--to", str(file)])
    assert refusal.exit_code == 2 and "has the features of" in refusal.output


def test_pixels_come_with_features_that_are_named(data, tmp_path, monkeypatch):
    pytest.importorskip("h5py", reason="needs the extra: pip install 'askway[features]'")
    monkeypatch.setattr("askway.runs._encoding.VIEW_CAMERAS", SMALL_VIEWS)
    monkeypatch.setattr(MiddlePixel, "budget", 2)
    task = R2R(
        data=data, sight="pixels", features=askway.encode_features(data, to=tmp_path / "f.h5", encoder=MiddlePixel)
    )
    record = {"path_id": 1, "scan": "home", "path": ["a", "b"], "heading": 0, "instructions": ["Go."]}
    (file := tmp_path / "episodes.json").write_text(json.dumps([record]))
    (episode,) = task.read(file).episodes
    assert task.prepare([episode])["features"] == "f.h5 (3)"
    sight = GraphWorld(task.site_of(episode), 0, 0.0).reset().sight
    assert (len(sight.frames), len(sight.views), len(sight.views[0].features)) == (12, 36, 3)
