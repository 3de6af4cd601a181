"""A made-up flat in the published formats. Its plan, with x to the right and y up the page:

    +-----------------+
    |                 |
    | sofa   |        |
    |   S    |bed     |
    +--------+--------+
    0        5        10

The wall ends at y = 4.5. The bed stands against its right side, so it is near S in a straight line only.
"""

import json

import pytest
import trimesh
from flats import export_with_y_up, flat, steps_along

import askway


@pytest.fixture(scope="session")
def meshes(tmp_path_factory):
    """The flat as an HM3D scan, as a Gibson one with its boxes, and as flat.glb, whose parts have names."""
    root = tmp_path_factory.mktemp("meshes")
    scene = flat(10, Bed_01=[(5.1, 0.1, 0), (7, 2, 0.6)])
    for scan in ("hm3d/val/00800-home/home.basis.glb", "gibson_semantic/Home.glb", "gibson_semantic/Bare.glb"):
        (root / scan).parent.mkdir(parents=True, exist_ok=True)
        trimesh.Scene(scene.to_mesh()).export(root / scan)
    boxes = [
        {"id": 1, "class_": "bed", "location": [6.05, 1.05, 0.3], "size": [1.9, 1.9, 0.6]},
        {"id": 2, "class_": "couch", "location": [0.55, 3, 0.45], "size": [0.9, 2, 0.9]},
    ]
    (root / "gibson_semantic/Home.scn").write_text(json.dumps({"objects": boxes}))
    export_with_y_up(scene, root / "flat.glb")
    return root


@pytest.fixture
def habitat():
    """A file's content: from S, facing +y, to the bed, whose view points lie along y = 2.75."""

    def habitat(**changes):
        points = [{"agent_state": {"position": [5.5 + n / 10, 0, -2.75]}, "iou": 1} for n in range(15)]
        episode = {
            "episode_id": "0",
            "scene_id": "data/scene_datasets/hm3d/val/00800-home/home.basis.glb",
            "start_position": [4, 0, -1],
            "start_rotation": [0, 0, 0, 1],
            "goals": [],
            "object_category": "bed",
        }
        goals = {"home.basis.glb_bed": [{"position": [6, 0.3, -1], "view_points": points}]}
        return {"goals_by_category": goals, "episodes": [episode | changes]}

    return habitat


@pytest.fixture
def gibson():
    def gibson(**changes):
        episode = {
            "episode_id": 0,
            "scene_id": "gibson_semantic/Home.glb",
            "start_position": [4, 0, -1],
            "start_rotation": [1, 0, 0, 0],
            "object_category": "bed",
            "object_id": 3,
            "floor_id": 0,
        }
        return {"episodes": [episode | changes]}

    return gibson


@pytest.fixture
def save(tmp_path):
    def save(content, name="val.json"):
        (file := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(content))
        return file

    return save


@pytest.fixture
def score(save, meshes):
    """The metrics of one walk from S, along straight lines between corners of the plan."""

    def score(content, name, *corners, stop=True, **settings):
        states = [{"position": each, "stop": False} for each in steps_along((4, 1), *corners)]
        file = save({name: states + [states[-1] | {"stop": True}] * stop}, "predictions.json")
        return askway.score("objectnav", file, episodes=save(content), data=meshes, settings=settings).metrics

    return score
