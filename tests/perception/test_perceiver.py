"""The real models, in a generated house."""

import importlib.util
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import askway
from askway.core import Frame, InputError, Label, Sight, Visit
from askway.geometry import Pose
from askway.language import mentions_in
from askway.language._lexicon import ROOMS, THINGS
from askway.perception import Perceiver
from askway.perception._loading import Memo, once
from askway.perception._owl import Owl
from askway.render import make_renderer
from askway.scenes import placement
from askway.worlds import Eyes, Noise, Rig
from askway.worlds.houses import generate_house, house_scene

COLOUR = Sight(frames=(Frame(fov_rad=1, height_m=1, rgb=np.zeros((8, 8, 3), np.uint8)),))


@pytest.fixture(scope="module")
def perceiver(hub_model):
    return Perceiver(classifier=hub_model(Perceiver.classifier), detector=hub_model(Perceiver.detector))


@pytest.fixture(scope="module")
def before_a_bed():
    """The same view in pixels and in true labels."""
    house = generate_house(0)
    bed, renderer = next(thing for thing in house.objects if thing.kind == "bed"), make_renderer(house_scene(house))
    feet = Pose(*(placement(bed.pose) @ (0, 1.9, 0, 1))[:3], bed.pose.heading + math.pi)
    at = Visit(pose=feet, pitch_rad=-0.3)
    return [Eyes(renderer, sight).look(Rig(), at, Noise(), np.random.default_rng(0)) for sight in ("pixels", "labels")]


def _the_bed(sight):
    (frame,) = sight.frames
    (number,) = (number for number, label in enumerate(frame.labels) if label.name == "bed")
    return frame.labels[number], frame.masks == number


def test_it_finds_the_room_and_the_bed(perceiver, before_a_bed):
    pixels, truth = before_a_bed
    seen = perceiver.perceive(pixels)
    (label, mask), (true_label, true_mask) = _the_bed(seen), _the_bed(truth)
    assert seen.room == "bedroom" and set(seen.labels) == set(seen.frames[0].labels)
    assert (mask & true_mask).sum() > 0.6 * (mask | true_mask).sum()
    assert label.bearing_rad == pytest.approx(true_label.bearing_rad, abs=0.15)
    # How much of a 2 m bed the box takes in depends on whether the processor has eight-bit products.
    assert label.distance_m == pytest.approx(true_label.distance_m, abs=0.3)


def test_it_looks_for_what_is_wanted(perceiver, before_a_bed):
    narrow, (pixels, _) = replace(perceiver, things=(), room_names=()), before_a_bed
    assert narrow.perceive(pixels).labels == () and narrow.perceive(pixels).room is None
    assert {label.name for label in narrow.perceive(pixels, ["pillow", "giraffe", " "]).labels} == {"pillow"}
    assert narrow.perceive(pixels, "pillow").labels == narrow.perceive(pixels, ["pillow", "é " * 500]).labels


def test_objects_are_ranked_among_the_given_names(perceiver, before_a_bed):
    (chances,) = perceiver.objects([before_a_bed[0].frames[0].rgb], ["car", "bed", "toilet"])
    assert next(iter(chances)) == "bed" and sum(chances.values()) == pytest.approx(1)
    assert perceiver.rooms([]) == []


def test_threads_get_the_same_as_one(perceiver, before_a_bed):
    pixels, quick = before_a_bed[0], replace(perceiver, room_names=())
    mirrored = Sight(frames=tuple(replace(frame, rgb=frame.rgb[:, ::-1]) for frame in pixels.frames))
    with ThreadPoolExecutor(4) as pool:
        labels = [sight.labels for sight in pool.map(quick.perceive, [pixels, mirrored] * 2)]
    assert labels == [quick.perceive(pixels).labels, quick.perceive(mirrored).labels] * 2 and labels[0] != labels[1]


def test_scores_and_boxes_are_those_of_the_library(perceiver, before_a_bed):
    """Askway prepares images and matches words by itself, so as to keep each apart, and rounds to eight bits."""
    import torch
    from transformers import AutoModelForZeroShotObjectDetection, AutoProcessor

    rgb, texts, name = (
        before_a_bed[0].frames[0].rgb,
        ["a photo of a bed", "a photo of a table lamp"],
        perceiver.detector,
    )
    size = {"height": perceiver.side_px, "width": perceiver.side_px}
    inputs = AutoProcessor.from_pretrained(name)(text=[texts], images=[rgb], size=size, return_tensors="pt")
    with torch.no_grad():
        theirs = AutoModelForZeroShotObjectDetection.from_pretrained(name)(**inputs, interpolate_pos_encoding=True)
    owl = once(Owl, name, perceiver.device, perceiver.int8, perceiver.side_px)
    (ours,), scores = owl.images([rgb]), theirs.logits[0].sigmoid().numpy()
    assert scores.max() > 0.3 and ours.scores(np.stack(owl.texts(texts))) == pytest.approx(scores, abs=0.05)
    best = scores.max(axis=1).argmax()
    middle, sides = theirs.pred_boxes[0, best].numpy().reshape(2, 2)
    assert ours.corners[best] == pytest.approx(np.r_[middle - sides / 2, middle + sides / 2].clip(0, 1), abs=0.02)


def test_scout_maps_what_the_detector_finds(perceiver, tmp_path, monkeypatch):
    from askway.mapping.metric._things import Things

    labelled, observe = [], Things.observe
    monkeypatch.setattr(Things, "observe", lambda self, seen: (labelled.append(seen.sight.labels), observe(self, seen)))
    result = askway.run("vlnce", sight="pixels", settings={"max_decisions": 10}, limit=1, out=tmp_path / "run")
    assert result.errors == 0 and len(labelled) == 10
    assert any(labelled) and not any(labelled[1:3])


def test_a_sight_without_colour_needs_no_model():
    sight = Sight(labels=(Label("bed", 0),), frames=(Frame(fov_rad=1, height_m=1),))
    assert Perceiver(detector="none", classifier="none").perceive(sight) is sight


def test_agents_can_read_every_word():
    assert all(mentions_in(name)[-1].name in THINGS for name in Perceiver.things)
    assert all(mentions_in(name)[-1].name in ROOMS for name in Perceiver.room_names)


def test_only_what_is_new_is_worked_out_and_the_least_used_is_forgotten():
    batches = []
    memo = Memo(lambda items: batches.append("".join(items)) or [item.upper() for item in items], str, size=3, batch=2)
    assert ["".join(memo(items)) for items in ("abac", "ad", "ab", "vwxyz")] == ["ABAC", "AD", "AB", "VWXYZ"]
    assert batches == ["ab", "c", "d", "b", "vw", "xy", "z"]


@pytest.mark.parametrize("settings", [{"threshold": 0}, {"threshold": math.nan}, {"side_px": 5}])
def test_wrong_settings_are_refused(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        Perceiver(**settings)


def test_a_wrong_model_or_device_is_refused(perceiver, tmp_path):
    for settings, message in (
        ({"detector": str(tmp_path)}, "Could not load"),
        ({"detector": perceiver.classifier}, "Name one of the type owlvit"),
        ({"device": "abacus"}, "no device 'abacus'"),
    ):
        with pytest.raises(InputError, match=message):
            replace(perceiver, **settings).perceive(COLOUR)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install 'askway\[local\]'"):
        Perceiver(detector="not loaded yet").perceive(COLOUR)
