"""Boxes, and the masks that depth cuts from them, against what the renderer knows."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy import ndimage

from askway.core import Frame
from askway.geometry import Pose
from askway.perception._boxes import Box, best_boxes
from askway.perception._masks import with_labels
from askway.render import make_renderer
from askway.scenes import Camera, Instance, Mesh, Model, Scene, placement
from askway.worlds import Detector, true_names
from askway.worlds.furniture import furniture_model


def _sheet(*corners):
    return Model((Mesh(np.array(corners, float), np.array([(0, 1, 2), (0, 2, 3)])),))


@cache
def _true_frame(pitch_rad=0.0, size=(256, 256)):
    """A sofa and a table with a vase, before a wall with a painting on it."""

    def thing(kind, size_m, *at):
        return Instance(furniture_model(kind, size_m, "blue", "fabric"), placement(Pose(*at, math.pi)), name=kind)

    scene = Scene(
        (
            thing("sofa", (2.1, 0.9, 0.85), -1.2, 3.5, 0),
            thing("console table", (1.1, 0.4, 0.8), 1.2, 2.6, 0),
            thing("vase", (0.2, 0.2, 0.4), 1.2, 2.6, 0.8),
            thing("painting", (0.8, 0.04, 0.6), -1.2, 3.98, 1.3),
            Instance(_sheet((-9, -9, 0), (9, -9, 0), (9, 4, 0), (-9, 4, 0)), name="floor"),
            Instance(_sheet((-9, 4, 0), (9, 4, 0), (9, 4, 3), (-9, 4, 3)), name="wall"),
        )
    )
    camera = Camera(Pose(0, 0, 1.25), pitch_rad, math.pi / 2, *size)
    seen = make_renderer(scene).render([camera], ("depth", "instances"))
    depth_m = seen.depth[0].clip(0, 10)
    labels, masks = Detector(true_names(scene)).detect(seen.instances[0], depth_m, camera, range_m=10, bearing_rad=3)
    lens = {"bearing_rad": 3, "pitch_rad": pitch_rad, "fov_rad": math.pi / 2, "height_m": 1.25}
    return Frame(**lens, rgb=np.zeros((size[1], size[0], 3), np.uint8), depth_m=depth_m, labels=labels, masks=masks)


def _loose_boxes(frame):
    height, width = frame.masks.shape
    return [
        Box(label.name, 1, ((x.start - 2) / width, (y.start - 2) / height, (x.stop + 2) / width, (y.stop + 2) / height))
        for label, (y, x) in zip(frame.labels, ndimage.find_objects(frame.masks + 1), strict=True)
    ]


def _pairs(truth, found):
    for number, label in enumerate(truth.labels):
        (index,) = (index for index, each in enumerate(found.labels) if each.name == label.name)
        mask, true_mask = found.masks == index, truth.masks == number
        yield label, found.labels[index], (mask & true_mask).sum() / (mask | true_mask).sum()


@pytest.mark.parametrize(("pitch_rad", "size"), [(0.0, (256, 256)), (-0.4, (320, 240))])
def test_depth_cuts_things_from_their_boxes_and_places_them_as_the_true_detector_does(pitch_rad, size):
    truth = _true_frame(pitch_rad, size)
    found = with_labels(replace(truth, labels=(), masks=None), _loose_boxes(truth)[::-1])
    assert len(found.labels) == 4 and found.masks.shape == truth.depth_m.shape and found.masks.dtype == np.int16
    assert {label.name for label in found.labels[:2]} == {"sofa", "painting"}
    for true_label, label, overlap in _pairs(truth, found):
        assert overlap > 0.7, label.name
        assert label.bearing_rad == pytest.approx(true_label.bearing_rad, abs=0.02)
        assert label.distance_m == pytest.approx(true_label.distance_m, abs=0.1)


def test_noisy_depth_still_gives_distances():
    truth = _true_frame()
    noise = 1 + 0.02 * np.random.default_rng(0).standard_normal(truth.depth_m.shape, np.float32)
    found = with_labels(replace(truth, depth_m=truth.depth_m * noise), _loose_boxes(truth))
    errors_m = {label.name: abs(label.distance_m - true.distance_m) for true, label, _ in _pairs(truth, found)}
    assert max(errors_m["sofa"], errors_m["painting"], errors_m["vase"]) < 0.3


def test_a_doorway_is_where_its_sides_are_and_not_in_the_room_beyond():
    depth_m = np.full((100, 100), 2, np.float32)
    depth_m[20:, 35:65] = 6
    found = with_labels(Frame(fov_rad=1, height_m=1, depth_m=depth_m), [Box("white door", 1, (0.32, 0.17, 0.68, 1))])
    assert found.labels[0].distance_m == pytest.approx(2, abs=0.01) and found.masks[60, 50] == -1


@pytest.mark.parametrize("name", ["sofa", "door"])
@pytest.mark.parametrize("reading", [10.0, 0.0, math.nan, math.inf])
def test_what_depth_cannot_reach_gets_no_label(reading, name):
    frame = Frame(fov_rad=1, height_m=1, depth_m=np.full((8, 8), reading, np.float32))
    found = with_labels(frame, [Box(name, 1, (0, 0, 1, 1)), Box(name, 1, (0.999, 0.999, 1, 1))])
    assert found.labels == () and (found.masks == -1).all()


def test_without_depth_a_label_has_only_its_bearing():
    truth = _true_frame()
    found = with_labels(replace(truth, depth_m=None), _loose_boxes(truth))
    assert found.masks is None and {label.distance_m for label in found.labels} == {None}
    bearings = {label.name: label.bearing_rad for label in truth.labels}
    assert {label.name: label.bearing_rad for label in found.labels} == pytest.approx(bearings, abs=0.04)


def test_each_thing_keeps_its_surest_box():
    corners = np.array([(0, 0, 5, 5), (0, 0, 5, 4.8), (1, 1, 2, 2), (3, 3, 4, 4), (6, 6, 9, 9), (6, 0, 9, 3)]) / 10
    scores = np.array([(0.9, 0), (0, 0.8), (0.7, 0), (0, 0.6), (0.5, 0), (0.1, 0)])
    boxes = best_boxes(corners, scores, ["bed", "lamp"], 0.2)
    assert [(box.name, box.score) for box in boxes] == [("bed", 0.9), ("lamp", 0.6), ("bed", 0.5)]
