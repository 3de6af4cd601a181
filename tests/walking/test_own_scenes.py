"""Files from end to end: Matterport's layout and frame, and the manual's examples."""

import gzip
import json
import re
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

from askway.formats import DataFolder, from_habitat, read_connectivity, read_scene
from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera
from askway.walking import Walkable


def test_a_scan_in_matterports_layout_is_walked_from_habitats_points_and_keeps_its_photos_colour(blocks, tmp_path):
    (rough,) = blocks.scanned(blocks.two_storeys(), np.random.default_rng(0))
    (mesh,) = rough.model.meshes
    photo = trimesh.visual.material.PBRMaterial(baseColorTexture=Image.new("RGB", (4200, 64), (200, 120, 40)))
    visual = trimesh.visual.TextureVisuals(mesh.vertices[:, :2] / 10, photo)
    file = tmp_path / "mp3d" / "Scan" / "Scan.glb"
    file.parent.mkdir(parents=True)
    trimesh.Trimesh(mesh.vertices, mesh.triangles, visual=visual, process=False).export(file)

    scene = read_scene(file)
    assert scene.instances[0].model.meshes[0].material.texture.shape[1] == 4096
    # Habitat's points lie on its navigation mesh, which floats up to 0.2 m above the floor.
    below, above = from_habitat((1, 0.15, -0.5)), from_habitat((7, 3.0, -0.5))
    assert Walkable(scene).distance(below, above) == pytest.approx(2.36 + np.hypot(3.64, 2.85), rel=0.03)
    images = make_renderer(scene).render([Camera(Pose(1, 3, 1.25), -1.5, 0.5, 16, 16)], ["rgb"])
    assert np.median(images.rgb, axis=(0, 1, 2)) == pytest.approx([200, 120, 40], abs=2)


def test_r2r_ce_starts_stand_under_matterports_own_cameras(shared_data):
    file = shared_data / "r2r_ce/R2R_VLNCE_v1-3_preprocessed/val_unseen/val_unseen.json.gz"
    episodes, folder = json.loads(gzip.decompress(file.read_bytes()))["episodes"], DataFolder(shared_data)
    scans = [Path(episode["scene_id"]).stem for episode in episodes]
    cameras = {scan: read_connectivity(folder.find(f"{scan}_connectivity.json"))[0].positions for scan in set(scans)}
    under = 0
    for scan, episode in zip(scans, episodes, strict=True):
        x, y, z = (cameras[scan] - from_habitat(episode["start_position"])).T
        under += ((np.hypot(x, y) < 0.25) & (z > 0.5) & (z < 2)).any()
    assert round(under / len(episodes), 2) == 0.98


def test_the_manuals_examples_work_on_the_small_house(shared_data, tmp_path, monkeypatch):
    (tmp_path / "small_house.glb").symlink_to(shared_data.parent / "assets" / "aws-small-house" / "small_house.glb")
    monkeypatch.chdir(tmp_path)
    page, names = (Path(__file__).parents[2] / "docs" / "scenes.md").read_text(encoding="utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    assert names["metres"] == pytest.approx(np.linalg.norm(np.diff(names["corners"], axis=0), axis=1).sum())
    assert names["site"].connected and len(names["trajectory"].path) > 3 and names["trajectory"].dialog
    assert np.asarray(Image.open("ahead.png")).std() > 20
