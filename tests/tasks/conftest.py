"""A made-up house in the published formats.

    e
    |
a - b - c - d      f (no edge)     g (not included)

Each edge is 2 m long. From a, the row runs along +x, which is heading 90 degrees.
"""

import json
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parent))  # For `flats`.

POSITIONS = {"a": (0, 0), "b": (2, 0), "c": (4, 0), "d": (6, 0), "e": (2, 2), "f": (9, 9), "g": (0, 2)}
EDGES = [{"a", "b"}, {"b", "c"}, {"c", "d"}, {"b", "e"}, {"a", "g"}]
OBJECT_NAMES = ["dining#chair", "table#/w#books", "trashcan", "lamp", "vase", "sink", "rug", "clock", "plant"]


@pytest.fixture
def write(tmp_path):
    def write(name, value):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(value if isinstance(value, str) else json.dumps(value))
        return file

    return write


@pytest.fixture
def data(tmp_path, write):
    connectivity = [
        {
            "image_id": name,
            "pose": [1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, 1.5, 0, 0, 0, 1],
            "included": name != "g",
            "unobstructed": [{name, other} in EDGES for other in POSITIONS],
        }
        for name, (x, y) in POSITIONS.items()
    ]
    write("data/connectivity/home_connectivity.json", connectivity)
    captions = {
        name: [f"down: floor {name}{k}\nmiddle: wall {name}{k}\ntop: ceiling {name}{k}" for k in range(8)]
        for name in POSITIONS
    }
    write("data/observations_list/home.json", captions)
    write("data/house_panos_gt.json", {"home": {name: {"d": 1, "e": 2}.get(name, 0) for name in POSITIONS}})
    write("data/region_label.txt", "h,hallway\nj,laundryroom/mudroom/laundry room\n-,no-label")
    for name in POSITIONS:
        boxes = {
            str(number): {"name": kind, "visible_pos": [12 + number], "bbox2d": [[300, 220, 40, 40]]}
            for number, kind in enumerate(OBJECT_NAMES if name == "d" else [])
        }
        boxes["99"] = {"name": "hidden", "visible_pos": [], "bbox2d": []}
        write(f"data/BBox/home_{name}.json", {name: boxes})
    write("data/objects_list/home.json", {"d": [{"dining chair_1": {"heading": 5, "distance": 1.25}}]})
    return tmp_path / "data"


@pytest.fixture
def records():
    """One published record for each task, all from a to d."""
    path = ["a", "b", "c", "d"]
    walk = {"scan": "home", "path": path, "heading": 1.0}
    return {
        "dialnav": {"instr_id": 7, "scan": "home", "target": "toiletpaper", "start_pano": "a", "end_panos": ["d"]},
        "r2r": walk | {"path_id": 7, "instructions": ["Walk to the far end. "]},
        "reverie": walk | {"id": "7_3", "path_id": 7, "objId": 3, "instructions": ["Switch off the lamp."]},
        "ndh": {
            "inst_idx": 7,
            "scan": "home",
            "target": "easel",
            "start_pano": {"pano": "a", "heading": 1.0, "elevation": 17.5},
            "dialog_history": [{"role": "navigator", "message": "Onward?"}, {"role": "oracle", "message": "Yes."}],
            "planner_path": path,
            "player_path": ["a", "b", "e"],
            "end_panos": ["d"],
        },
        "way": {
            "episodeId": "7",
            "scanName": "home",
            "dialogArray": ["Hello?", "I see a lamp.", "And a rug?", "Yes."],
            "navPath": ["c", "d"],
            "finalLocation": {"viewPoint": "d"},
        },
    }


@pytest.fixture
def load(data, write, records):
    """Build a task on the made-up house, and read its usual record, or `value`, as an episode file."""
    from askway.core import configure, load_plugin
    from askway.tasks import TASKS

    def load(name, value=None, *, split=None, file="val_seen.json", **settings):
        task = configure(load_plugin("task", name, TASKS), {"data": data, **settings})
        return task, task.read(write(file, [records[name]] if value is None else value), split=split).episodes

    return load
