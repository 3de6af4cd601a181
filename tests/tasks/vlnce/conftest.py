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

import pytest
from flats import export_with_y_up, flat, steps_along

from askway.tasks.vlnce import Vlnce


@pytest.fixture(scope="session")
def meshes(tmp_path_factory):
    """The flat as Matterport's scans lie, with z up, and as flat.glb, with y up."""
    root = tmp_path_factory.mktemp("meshes")
    scene = flat(13, **{"wall.6": [(10, 0, 0), (10.1, 6, 2.5)]})
    (root / "mp3d/home").mkdir(parents=True)
    scene.export(root / "mp3d/home/home.glb")
    export_with_y_up(scene, root / "flat.glb")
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
    return steps_along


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
