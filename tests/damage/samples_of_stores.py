"""What Askway writes and reads again: runs, replies, weights, people, recordings and studies."""

import json
import sqlite3
import struct
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from harm import SAMPLES, Sample, as_json, as_text, packed, put, sample, words_of, written
from samples_of_scenes import image
from samples_of_tasks import EPISODES, PREDICTIONS, house

import askway
from askway.formats import solo
from askway.geometry import Pose
from askway.models import Ledger
from askway.models._cache import Cache
from askway.pictures import cube_cameras
from askway.recording import OccupancyMap, _layout
from askway.recording.occupancy import read_maps, write_maps
from askway.runs._folder import RunFolder, _journal_file, _strip_file, _tracks_file
from askway.runs._records import KeyFrame
from askway.runs.browsing import BrowsedRun
from askway.worlds.town.residents import make_residents, read_residents, write_residents


def scored_run(folder):
    predictions, episodes = put(folder / "p.json", PREDICTIONS["dialnav"]), put(folder / "e.json", EPISODES["dialnav"])
    askway.score("dialnav", predictions, episodes=episodes, data=house(folder), out=folder / "run")
    return folder / "run"


def browse(run):
    browsed = BrowsedRun(run)
    return browsed.summary, [(each.story, each.map(0)) for each in map(browsed.episode, browsed.rows)]


def _enter_run_file(kind, name):
    def build(folder):
        # The three must agree, and any of them may be the one that is blamed.
        partners = ("episodes.jsonl", "scenes.jsonl")
        return written((run := scored_run(folder)) / name, partial(browse, run), partners)

    SAMPLES[kind] = build


_enter_run_file("run_manifest", "run.json")
_enter_run_file("run_episodes", "episodes.jsonl")
_enter_run_file("run_scenes", "scenes.jsonl")


@sample
def run_credits(folder):
    run = RunFolder(scored_run(folder))
    credits = {"credits": [{"work": "Chair", "creator": "Its maker", "licence": "CC0"}]}
    return packed(run.path / "credits.json", credits, lambda _: sorted(run.credits()))


def framed_play(folder):
    run = RunFolder(scored_run(folder))
    return run, next(run.records()).model_copy(update={"frames": (KeyFrame(visit=0, caption="Start"),)})


@sample
def journal(folder):
    run, record = framed_play(folder)
    entry = {"player": "agent", "title": "Plan", "images": [0, None], "model": "m", "replies": [{"text": "On."}]}
    page = {"decision": 1, "at": [0, 0, 0], "entries": [entry], "choice": "Stop"}
    browsed = BrowsedRun(run.path)
    episode = browsed.episode(next(iter(browsed.rows)))
    value = {"format": 1, "pages": [page], "images": ["AAAA"], "dropped": 0}
    return packed(_journal_file(run.path, record), value, lambda _: episode.story["pages"])


@sample
def tracks(folder):
    run, record = framed_play(folder)
    value = {"format": 1, "clock_s": 0, "weather": "fog", "speakers": [0], "people": [[0, 0, [1, 2]]], "cars": []}
    return packed(_tracks_file(run.path, record), value, lambda _: run.tracks(record))


@sample
def frames(folder):
    run, record = framed_play(folder)
    return Sample(put(_strip_file(run.path, record), image("WEBP")), partial(run.strip, record))


@sample
def ledger(folder):
    value = {"format": 1, "requests": 2, "spent_usd": 0.5, "held": {"a": [0.1, 0]}, "prices": {"m": [1, 2]}}

    def read(file):
        (ledger := Ledger(file)).begin({})
        ledger.settle(ledger.hold(0.1, 60), 0.05)
        return ledger.read()

    return packed(folder / "spending.json", value, read)


@sample
def cached_reply(folder):
    value = {"format": 1, "text": "On.", "ending": "complete", "input_tokens": 5, "output_tokens": 2}
    return packed(folder / "ab/abcd.json", value, lambda _: Cache(folder).get("abcd"))


@sample
def people(folder):
    write_residents(make_residents(1, seed=0), file := folder / "people.json")
    return written(file, partial(read_residents, file))


def learning():
    for module in ("torch", "safetensors"):
        pytest.importorskip(module, reason="needs the extra: pip install 'askway[learn]'")
    import askway.learning

    return askway.learning


def _safetensors(file, read):
    """Its parts are Askway's header, and the layout of one tensor."""
    content = file.read_bytes()
    end = 8 + struct.unpack_from("<Q", content)[0]
    tensors = json.loads(content[8:end])
    own = json.loads(tensors.pop("__metadata__")["askway"])
    first = next(iter(tensors))
    layout = tensors.pop(first)

    def pack(parts):
        parts = dict(parts) if isinstance(parts, dict) else {}
        text = as_json({"__metadata__": {"askway": json.dumps(parts.pop("askway", None))}} | tensors | parts)
        return struct.pack("<Q", len(text)) + text + content[end:]

    return packed(file, {"askway": own, first: layout}, read, pack)


def _weights(folder, model, config, build, load):
    vocabulary = learning().Vocabulary.of(["walk on"], least=1)
    header = learning().Header(model=model, config=config.model_dump(), vocabulary=vocabulary.words, sight="labels")
    learning().save_tensors(file := folder / "weights.safetensors", build(config, vocabulary).state_dict(), header)
    return _safetensors(file, load)


def _small_navigator(kind):
    return learning().NavigatorConfig(kind=kind, width=8, heads=1, hidden=8, max_words=8)


@sample
def navigator_weights(folder):
    config, load = _small_navigator("duet"), learning().load_navigator
    return _weights(folder, "duet", config, learning().new_navigator, lambda file: load(file, "duet"))


@sample
def continuous_weights(folder):
    navigator = _small_navigator("etpnav")
    from askway.learning.continuous import ContinuousConfig, ContinuousNetwork, load_continuous

    config = ContinuousConfig(navigator=navigator, predictor_width=8)
    return _weights(folder, "etpnav", config, ContinuousNetwork, lambda file: load_continuous(file, "etpnav"))


@sample
def localizer_weights(folder):
    learning()
    from askway.learning.localizing import LocalizerConfig, LocalizerNetwork, load_localizer

    config = LocalizerConfig(kind="gcn", width=8, layers=1)
    return _weights(folder, "gcn", config, LocalizerNetwork, lambda file: load_localizer(file, "gcn"))


@sample
def speaker_weights(folder):
    learning()
    from askway.learning.speaking import SpeakerConfig, SpeakerNetwork, load_speaker

    return _weights(folder, "speaker", SpeakerConfig(width=8, layers=1), SpeakerNetwork, load_speaker)


@sample
def checkpoint(folder):
    header = learning().Header(model="duet", config={})
    import torch

    from askway.training._folder import Entry, TrainingFolder

    network = torch.nn.Linear(2, 2)
    optimizer = torch.optim.AdamW(network.parameters())
    network(torch.ones(2)).sum().backward()
    optimizer.step()
    course = SimpleNamespace(network=network, header=lambda: header, saved=lambda: network)
    entry = Entry(step=1, losses={"action": 1.0}, aside={"sr": 0.5}, seconds=1.0)
    TrainingFolder(folder, {"model": "duet"}).save(course, optimizer, entry)

    def resume(_):
        (training := TrainingFolder(folder, {"model": "duet"})).resume(course, optimizer)
        return training.log

    found = _safetensors(folder / "checkpoint.safetensors", resume)
    found.partners = (f"{folder} was begun",)
    return found


def recording_in(folder):
    """One second, in which each camera sees a chair in 2 by 2 pixels."""
    episode, ones = folder / "Epoch0/walk", np.ones((2, 2), np.int32)
    categories = solo.Categories({"chair": (9, 9, 9)}, ["chair"])
    writer = solo.SoloWriter(episode / _layout.SOLO, list(map(_layout.camera_id, _layout.CAMERAS)), categories)
    seen = {
        "rgb": np.zeros((2, 2, 3), np.uint8),
        "depth_m": np.float32(ones),
        "normals": np.ones((2, 2, 3), np.float32),
        "instances": ones,
        "classes": ones - 1,
        "boxes_2d": [solo.Box2D(1, "chair", 0, 0, 2, 2)],
        "boxes_3d": [solo.Box3D(1, "chair", np.ones(3), np.eye(3), np.ones(3))],
    }
    writer.add([solo.Shot(camera=camera, **seen) for camera in cube_cameras(Pose(), 2)])
    writer.finish()
    details = {"Format": 1, "Task": "vlnce", "Instruction": "Walk on.", "InstructionStep": 0, "Credits": ["Chair"]}
    details |= {"Dialog": [{"Step": 0, "Question": "Where?", "Answer": "Left."}], "ReferencePath": [[0, 0, 0]]}
    details |= {"Body": {"radius_m": 0.1, "pace": {"speed_m_s": 1}}, "DepthRange": [0, 10]}
    put(episode / _layout.STORY, {"SceneID": "flat", "StartTimeOfDay": 12, "Askway": details})
    put(episode / _layout.POSES, {"0": {"position": [0, 0, 0], "rotation": [0, 0, 0, 1]}})
    put(episode / _layout.LABELS / "step0.json", [[{"name": "chair", "bearing_rad": 0, "distance_m": 1}]] * 6)
    put(episode / _layout.LABELS / "step0.png", solo.png_bytes(np.ones((12, 2), np.uint16)))
    put(episode / _layout.PANORAMAS / "step0.png", image("PNG"))
    put(folder / _layout.SPLITS, {"TRAIN": ["walk"], "TEST": []})
    return episode


def _read_recording(folder):
    (recording,) = askway.open_recordings(folder, split="train")
    found = [recording.boxed_categories, recording.panorama(0), list(recording.observations())]
    front = recording.captures(0)["front"]
    parts = front.rgb, front.points, front.normals, front.instances, front.classes, front.boxes_2d, front.boxes_3d
    return found + [read() for read in parts]


def _enter_recording_file(kind, pattern, *partners):
    def build(folder):
        recording_in(folder)
        return written(next(folder.rglob(pattern)), partial(_read_recording, folder), partners)

    SAMPLES[kind] = build


_enter_recording_file("recording_splits", "DatasetSplit.json")
_enter_recording_file("recording_story", "VLNData.json", "step_transform.json")
_enter_recording_file("recording_poses", "step_transform.json")
_enter_recording_file("recording_labels", "Labels/step0.json")
_enter_recording_file("recording_label_masks", "Labels/step0.png", "step0.json")
_enter_recording_file("recording_panorama", "Panorama/step0.png")
_enter_recording_file("solo_definitions", "annotation_definitions.json")
_enter_recording_file("solo_depth", "*front*Depth.exr")
_enter_recording_file("solo_mask", "*front*instance*.png")


@sample
def solo_frame(folder):
    """Only the front camera's record is damaged. A name or a size in it may be found wrong in the image's file."""
    file = next(recording_in(folder).rglob("*.frame_data.json"))
    front, *others = json.loads(file.read_bytes())["captures"]
    partners = "sequence.0", "step0.png", "Step 0 of"
    return packed(
        file, front, lambda _: _read_recording(folder), lambda one: as_json({"captures": [one, *others]}), partners
    )


def maps_in(folder):
    cells = np.eye(3, 4, dtype=bool)
    grids = {"heat": np.float32(cells), "is_occupied": cells, "is_free": ~cells}
    write_maps(folder, [OccupancyMap(origin=(0, 0), floor_z=0, cell_m=0.1, **grids)], [])
    return lambda: [each.clearance_m([(0.1, 0.1)]) for each in read_maps(folder)]


@sample
def map_index(folder):
    read = maps_in(folder)
    return written(folder / "map.json", read, ("floor1.heat.png",))


@sample
def map_image(folder):
    return Sample(folder / "floor0.heat.png", maps_in(folder), partners=("floor0.occupied.png",))


def study():
    pytest.importorskip("fastapi", reason="needs the extra: pip install 'askway[web]'")
    import askway.web.study

    return askway.web.study


@sample
def rating_table(folder):
    text = 'task,instruction,system\r\nFind the lamp.,"1. Go in.\n2. Stop.",mic\r\n'
    return packed(folder / "steps.csv", words_of(text), study().read_items, as_text)


@sample
def consent_form(folder):
    study()
    from askway.web._serving import _consent_form

    return packed(folder / "form.txt", words_of("I agree.\n"), _consent_form, as_text)


@sample
def study_database(folder):
    with closing(study().Store(folder)) as store:
        store.set_options(study().Options())
        store.invite("navigator", 1, 0, 1)
        game = study().Game(id=1, kind="house", episode="7", is_practice=False, people={"navigator": 1})
        store.add_game(game)
        asked, answered = ("navigator", "say", {"text": "Where?", "heading": 0}), ("guide", "say", {"text": "On."})
        store.record(game, (None, "start", {"path": ["a"]}), asked, answered)
        store.add_items([study().Item("Find the lamp.", "1. Go in.", "mic")])
    file = folder / "study.sqlite"
    with closing(sqlite3.connect(file)) as database:
        database.executescript("UPDATE study SET owner_token = 'a'; UPDATE people SET token = 'b';")
        database.executescript(
            "UPDATE events SET at = 0; PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM;"
        )
        database.execute("PRAGMA journal_mode = WAL")

    def read():
        for leftover in folder.glob("study.sqlite-*"):
            leftover.unlink()
        with closing(study().Store(folder)) as store:
            return store.games

    # Participants may be shown this message, so it has no path.
    return Sample(file, read, partners=("The study's database",))


@sample
def bridge_token(folder):
    pytest.importorskip("websockets", reason="needs the extra: pip install 'askway[bridge]'")
    from askway.bridge._access import find_token

    return packed(folder / "token.txt", words_of("made-up-for-this-test\n"), find_token, as_text)
