"""Episodes, predictions and the files that describe a house. It has three viewpoints in a row: a, b and c."""

import gzip
import io
import json
import tarfile
from functools import cache

from harm import SAMPLES, Sample, as_json, as_lines, as_text, packed, put, sample, words_of

from askway.core import configure, load_plugin
from askway.formats import DataFolder, read_demonstrations, read_json, read_scene_predictions
from askway.tasks import TASKS
from askway.tasks._habitat_files import read_states
from askway.tasks.inquiry import Inquiry, write_episodes
from askway.tasks.inquiry._episode_files import read_episodes as read_town_episodes
from askway.tasks.objects._needs import ddn_needs
from askway.tasks.vlnce._submissions import read_submission
from askway.worlds import Matterport, SavedHouses
from askway.worlds._saved_houses import site_json

PATH = ["a", "b", "c"]
HOUSE = {
    "connectivity/home_connectivity.json": [
        {
            "image_id": name,
            "pose": [1, 0, 0, 2 * at, 0, 1, 0, 0, 0, 0, 1, 1.5, 0, 0, 0, 1],
            "included": True,
            "unobstructed": [abs(at - other) == 1 for other in range(3)],
        }
        for at, name in enumerate(PATH)
    ],
    "observations_list/home.json": {name: ["down: a rug\nmiddle: a wall"] * 8 for name in PATH},
    "house_panos_gt.json": {"home": {"a": 0, "b": 0, "c": 1}},
    "objects_list/home.json": {"c": [{"lamp_1": {"heading": 5, "distance": 1.25}}]},
    **{
        f"BBox/home_{name}.json": {name: {"3": {"name": "lamp", "visible_pos": [12], "bbox2d": [[300, 220, 40, 40]]}}}
        for name in PATH
    },
}
_LEGEND = "h,hallway\nb,bedroom\n"

_WALK = {"scan": "home", "path": PATH, "heading": 1.0, "instructions": ["Walk on."]}
_TALK = [{"nav_idx": 0, "q": "Where?", "a": "On."}, {"nav_idx": 1, "q": "And now?", "a": "On."}]
_RAIN = {"instr_id": 7, "scan": "home", "target": "lamp", "start_pano": "a", "start_heading": 1.0, "end_panos": ["c"]}
_GAME = _RAIN | {"split": "val_seen", "nav_trajectory": PATH, "dialog": _TALK}
_STEPS = [[name, 0.0, 0.0] for name in PATH]
EPISODES = {
    "dialnav": {"val_seen": [_GAME]},
    "r2r": [_WALK | {"path_id": 7}],
    "reverie": [_WALK | {"id": "7_3", "objId": 3}],
    "ndh": [
        {
            "inst_idx": 7,
            "scan": "home",
            "target": "lamp",
            "start_pano": {"pano": "a", "heading": 1.0},
            "dialog_history": [{"role": "navigator", "message": "Onward?"}, {"role": "oracle", "message": "Yes."}],
            "planner_path": PATH,
            "player_path": ["a", "b"],
            "end_panos": ["c"],
        }
    ],
    "way": [
        {
            "episodeId": "7",
            "scanName": "home",
            "dialogArray": ["Hello?", "I see a lamp."],
            "navPath": ["b", "c"],
            "finalLocation": {"viewPoint": "c"},
        }
    ],
}
_ASKED = {"nav_idx": 1, "question": "Where?", "answer": "On.", "viewpoint": "b", "localized_viewpoint": "a"}
PREDICTIONS = {
    "dialnav": {"val_seen": [{"instr_id": 7, "scan": "home", "path": PATH, "dialog": [_ASKED]}]},
    "r2r": [{"instr_id": "7_0", "trajectory": _STEPS}],
    "reverie": [{"instr_id": "7_3_0", "trajectory": [["a"], ["b", "c"]], "predObjId": 3}],
    "ndh": [{"inst_idx": 7, "trajectory": _STEPS}],
    "way": {"7": {"viewpoint": "b"}},
}

_START = {"scene_id": "mp3d/flat/flat.glb", "start_position": [1, 0, -1], "start_rotation": [0, 0, 0, 1]}
_POSITIONS = [[1, 0, -1], [1, 0, -1.25]]
_ROUTE = _START | {
    "episode_id": 7,
    "goals": [{"position": [1, 0, -4]}],
    "reference_path": _POSITIONS,
    "instruction": {"instruction_text": "Walk on.", "instruction_id": "7", "language": "en-US"},
    "info": {"geodesic_distance": 3},
}
_STATES = [{"position": each, "heading": 0.0, "stop": each[2] < -1} for each in _POSITIONS]
SEARCH = _START | {"object_category": "chair"}


def house(folder):
    for name, value in HOUSE.items():
        put(folder / "data" / name, value)
    return put(folder / "data/region_label.txt", _LEGEND.encode()).parent


def task_in(folder, name, **settings):
    return configure(load_plugin("task", name, TASKS), {"data": house(folder), **settings})


def _enter_graph_task(name):
    def episodes(folder):
        task = task_in(folder, name)

        def read(file):
            return [task.measure(each, task.standstill(each)) for each in task.read(file).episodes]

        return packed(folder / "val_seen.json", EPISODES[name], read)

    def predictions(folder):
        task = task_in(folder, name)
        played = task.read(put(folder / "val_seen.json", EPISODES[name])).episodes

        def read(file):
            return task.measure_all(played, task.read_predictions(file, played))

        return packed(folder / "predictions.json", PREDICTIONS[name], read)

    SAMPLES.update({f"{name}_episodes": episodes, f"{name}_predictions": predictions})


for _name in EPISODES:
    _enter_graph_task(_name)


@sample
def rain_segments(folder):
    segment = {"meta": _RAIN, "_chat_idx": 1, "_full_dialog": _TALK, "_full_trajectory": PATH, **_TALK[0]}
    return packed(folder / "val_seen.json", [segment], task_in(folder, "dialnav").read)


@sample
def rain_dialogs(folder):
    return packed(folder / "val_seen.json", [_GAME], task_in(folder, "way", dialogs="rain").read)


@sample
def vlnce_episodes(folder):
    read = task_in(folder, "vlnce", languages="en").read
    return packed(folder / "val_seen.json.gz", {"episodes": [_ROUTE]}, read, lambda value: _zipped(as_json(value)))


def _zipped(content):
    return gzip.compress(content, mtime=0)


@sample
def vlnce_reference_paths(folder):
    task, episodes = task_in(folder, "vlnce"), put(folder / "val_seen.json", {"episodes": [_ROUTE]})
    return packed(folder / "val_seen_gt.json", {"7": {"locations": _POSITIONS}}, lambda _: task.read(episodes))


def _routes(folder):
    return task_in(folder, "vlnce").read(put(folder / "val_seen.json", {"episodes": [_ROUTE]})).episodes


@sample
def r2r_ce_predictions(folder):
    played = _routes(folder)
    return packed(folder / "predictions.json", {"7": _STATES}, lambda file: read_submission(file, played))


@sample
def rxr_ce_predictions(folder):
    played, lines = _routes(folder), [{"instruction_id": number, "path": _POSITIONS} for number in (7, 8)]
    return packed(folder / "predictions.jsonl", lines, lambda file: read_submission(file, played), as_lines)


@sample
def objectnav_episodes_of_habitat(folder):
    goal = {"position": [1, 0, -4], "view_points": [{"agent_state": {"position": [1, 0, -3]}}]}
    value = {"episodes": [SEARCH | {"info": {"geodesic_distance": 2}}], "goals_by_category": {"flat.glb_chair": [goal]}}
    return packed(folder / "val.json", value, task_in(folder, "objectnav").read)


@sample
def objectnav_episodes_of_gibson(folder):
    value = {"episodes": [SEARCH | {"floor_id": 0, "start_rotation": [1, 0, 0, 0]}]}
    return packed(folder / "val.json", value, task_in(folder, "objectnav").read)


@sample
def objectnav_predictions(folder):
    played = task_in(folder, "objectnav").read(put(folder / "val.json", {"episodes": [SEARCH]})).episodes
    return packed(folder / "walks.json", {"flat_0": _STATES}, lambda file: read_states(read_json(file), file, played))


@sample
def demand_sentences(folder):
    needs = {"I am thirsty.": ["Bottle", "CoffeeMachine"], "I want to sit down.": ["Chair"]}
    return packed(folder / "needs.json", needs, lambda file: ddn_needs(read_json(file), file))


@cache
def _town():
    task = Inquiry(town_size=4, people=5, cars=0)
    return task, task.generate(seed=0, count=1).episodes


@sample
def inquiry_episodes(folder):
    task, episodes = _town()
    write_episodes(episodes, file := folder / "episodes.json")
    host_of = cache(task._usual_host)
    return packed(file, json.loads(file.read_bytes()), lambda file: read_town_episodes(file, host_of))


@sample
def inquiry_predictions(folder):
    task, (episode,) = _town()
    pose = [episode.occasion.start.x, episode.occasion.start.y, episode.occasion.start.heading]
    turn = {"step": 0, "question": "Where?", "answer": "On."}
    walk = {"id": episode.id, "poses": [pose, pose], "dialog": [turn], "stopped": True}
    value = json.loads(as_json({"format": 1, "walks": [walk]}))
    return packed(folder / "walks.json", value, lambda file: task.read_predictions(file, [episode]))


def _enter_house_file(kind, name, sight):
    def build(folder):
        data = house(folder)
        # A viewpoint that has been renamed is found to lack its other files.
        partners = ("observations_list",) * (kind == "connectivity")
        return packed(
            data / name, HOUSE[name], lambda _: Matterport(data).site("home", sight, "split"), partners=partners
        )

    SAMPLES[kind] = build


_enter_house_file("connectivity", "connectivity/home_connectivity.json", "captions")
_enter_house_file("captions", "observations_list/home.json", "captions")
_enter_house_file("room_types", "house_panos_gt.json", "labels")
_enter_house_file("object_ranges", "objects_list/home.json", "labels")
_enter_house_file("object_boxes", "BBox/home_c.json", "labels")


@sample
def room_legend(folder):
    data = house(folder)
    return packed(
        data / "region_label.txt",
        words_of(_LEGEND),
        lambda _: Matterport(data).site("home", "labels", "split"),
        as_text,
    )


@sample
def tar_archive(folder):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w", format=tarfile.PAX_FORMAT) as archive:
        member = tarfile.TarInfo("é/BBox/home_a.json")
        member.size = 2
        archive.addfile(member, io.BytesIO(b"{}"))

    def read():
        found = DataFolder(folder).find("home_a.json", "BBox")
        return found and found.json()

    return Sample(put(folder / "BBox.tar", stream.getvalue()[:2560]), read)


@sample
def saved_house(folder):
    houses = Matterport(house(folder))
    value = json.loads(site_json(*(houses.site("home", "labels", each) for each in ("shared", "split"))))
    value["outlines"] = [{"kind": "room", "name": "hall", "corners": [[0, 0], [4, 0], [4, 1]], "floor_z": 0}]

    def read(_):
        return SavedHouses(folder).site("home", "labels", "split").graph.distances

    return packed(folder / "askway_sites/home.json", value, read)


@sample
def mic_scene_predictions(folder):
    put(folder / "room-VitB32.json", {"home_a": ["hallway"], "home_b": ["bedroom"]})
    objects = {"home_a": ["lamp", "rug"], "home_b": ["bed"]}
    return packed(folder / "obj_type_top3-VitB32.json", objects, lambda _: read_scene_predictions(folder))


@sample
def mic_demonstrations(folder):
    return packed(folder / "steps.json", ["Step 1: Go in. Step 2: Stop.", "Step 1: Wait."], read_demonstrations)


@sample
def fgr2r(folder):
    records = [{"path": PATH, "new_instructions": "[[['go', 'in'], ['stop']]]"}, {"new_instructions": [[["wait"]]]}]
    return packed(folder / "FGR2R_train.json", records, read_demonstrations)
