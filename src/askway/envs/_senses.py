"""An agent's `Observation` as arrays, and the space that they lie in."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from askway.core import Frame, Observation
from askway.envs._words import Words
from askway.worlds import CameraSight, Rig

_FURTHEST_M = 10_000.0
_LABEL_CHARACTERS_PER_VIEW = 16_384


def sense_spaces(rig: Rig, sight: CameraSight) -> dict[str, spaces.Space[Any]]:
    """With several cameras, images have a first axis for them."""
    ring = (rig.views,) if rig.views > 1 else ()
    depth_shape = (*ring, *rig.depth_px[::-1])
    reach = np.array([_FURTHEST_M, _FURTHEST_M, _FURTHEST_M, math.pi], np.float32)
    sensed: dict[str, spaces.Space[Any]] = {
        "depth": spaces.Box(*rig.depth_range_m, depth_shape, np.float32),
        "odometry": spaces.Box(-reach, reach),
        "collided": spaces.Discrete(2),
    }
    if rig.body.tilt_rad:
        sensed["pitch"] = spaces.Box(-math.pi / 2, math.pi / 2, (1,), np.float32)
    if sight == "pixels":
        return sensed | {"rgb": spaces.Box(0, 255, (*ring, *rig.rgb_px[::-1], 3), np.uint8)}
    masks = spaces.Box(-1, np.iinfo(np.int16).max, depth_shape, np.int16)
    return sensed | {"masks": masks, "labels": Words(_LABEL_CHARACTERS_PER_VIEW * rig.views)}


def sense(observation: Observation) -> dict[str, Any]:
    frames, odometry = observation.sight.frames, observation.odometry
    sensed: dict[str, Any] = {
        "depth": _ring([frame.depth_m for frame in frames]),
        "odometry": np.array([odometry.x, odometry.y, odometry.z, odometry.heading], np.float32),
        "collided": np.int64(observation.collided),
    }
    if observation.body and observation.body.tilt_rad:
        sensed["pitch"] = np.array([frames[0].pitch_rad], np.float32)
    if frames[0].rgb is not None:
        return sensed | {"rgb": _ring([frame.rgb for frame in frames])}
    return sensed | _detections(frames)


def _detections(frames: Sequence[Frame]) -> dict[str, Any]:
    """One list of labels for all the views, a line each, and masks that count its lines."""
    lines: list[str] = []
    masks = []
    for frame in frames:
        assert frame.masks is not None
        masks.append(np.where(frame.masks < 0, frame.masks, frame.masks + len(lines)))
        lines += [
            " ".join(word for words in (*each.traits, each.name) for word in words.split()) for each in frame.labels
        ]
    return {"masks": _ring(masks), "labels": "\n".join(lines)}


def _ring(images: Sequence[Any]) -> NDArray[Any]:
    return np.stack(images) if len(images) > 1 else np.array(images[0])
