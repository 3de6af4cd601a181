"""A made-up flat in the published formats. Its plan, with x to the right and y up the page:

    +-----------------+---+
    |                 |   |
    |        |        | C |
    |   S    |    G   |   |
    +--------+--------+---+
    0        5        10  13

The wall between S (4, 1) and G (6, 1) ends at y = 4.5, so they are 2 m apart and the walk is 7.6 m. C has no door.
"""

import json
import math
from itertools import pairwise

import pytest
import trimesh

from askway.tasks.vlnce import Vlnce

BOXES = {
    "floor": [(0, 0, -0.1), (13, 6, 0)],
    "wall.1": [(-0.1, 0, 0), (0, 6, 2.5)],
    "wall.2": [(13, 0, 0), (13.1, 6, 2.5)],
    "wall.3": [(0, -0.1, 0), (13, 0, 2.5)],
    "wall.4": [(0, 6, 0), (13, 6.1, 2.5)],
    "wall.5": [(4.95, 0, 0), (5.05, 4.5, 2.5)],
    "wall.6": [(10, 0, 0), (10.1, 6, 2.5)],
    "Sofa_01": [(0.1, 2, 0), (1, 4, 0.9)],
}


@pytest.fixture(scope="session")
def meshes(tmp_path_factory):
    """The flat as Matterport's scans lie, with z up, and as flat.glb, with y up."""
    root = tmp_path_factory.mktemp("meshes")
    scene = trimesh.Scene({name: trimesh.creation.box(bounds=box) for name, box in BOXES.items()})
    (root / "mp3d/home").mkdir(parents=True)
    scene.export(root / "mp3d/home/home.glb")
    scene.apply_transform(trimesh.transformations.rotation_matrix(-math.pi / 2, (1, 0, 0))).export(root / "flat.glb")
    return root


@pytest.fixture
def record():
    """An episode from S, facing +y, to G, in Habitat's frame."""

    def record(number=1, *, start=(4, 1), goal=(6, 1), text="Go round the wall.", rxr=None, **changes):
        words = {"instruction_text": text} | ({"instruction_id": str(rxr[0]), "language": rxr[1]} if rxr else {})
        return {
            "episode_id": number,
            "trajectory_id": number,
            "scene_id": "mp3d/home/home.glb",
            "start_position": [start[0], 0, -start[1]],
            "start_rotation": [0, 0, 0, 1],
            "goals": goal and [{"position": [goal[0], 0, -goal[1]], "radius": 3.0}],
            "instruction": words,
        } | changes

    return record


@pytest.fixture
def steps():
    """Positions in Habitat's frame, at most 0.25 m apart, along straight lines between corners of the plan."""

    def steps(*corners):
        positions = [[corners[0][0], 0, -corners[0][1]]]
        for (x0, y0), (x1, y1) in pairwise(corners):
            count = math.ceil(math.hypot(x1 - x0, y1 - y0) / 0.25)
            positions += [[x0 + (x1 - x0) * n / count, 0, -y0 - (y1 - y0) * n / count] for n in range(1, count + 1)]
        return positions

    return steps


@pytest.fixture
def split(tmp_path, meshes):
    """Write an episode file and perhaps its _gt file, and give the arguments that name them."""

    def split(*records, gt=None, name="val_unseen"):
        (tmp_path / f"{name}.json").write_text(json.dumps({"episodes": records, "instruction_vocab": {}}))
        if gt:
            truths = {number: {"locations": locations} for number, locations in gt.items()}
            (tmp_path / f"{name}_gt.json").write_text(json.dumps(truths))
        return {"episodes": tmp_path / f"{name}.json", "data": meshes}

    return split


@pytest.fixture
def read(split):
    def read(*records, gt=None, name="val_unseen", **settings):
        files = split(*records, gt=gt, name=name)
        task = Vlnce(**{"data": files["data"], **settings})
        return task, task.read(files["episodes"]).episodes

    return read
