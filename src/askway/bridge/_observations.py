"""A whole `Observation` as a message. Its fields are those of the dataclasses, so a new one is carried too."""

import math
from dataclasses import replace
from typing import Any, Literal, get_args

import numpy as np
from pydantic_core import to_jsonable_python

from askway.bridge._arrays import pack, unpack
from askway.bridge._wire import MAX_DISTANCE_M, MAX_SIDE_PX, TEXT, Content, Message, PeerError, checked
from askway.core import Action, Body, Frame, Observation

_ACTIONS = {kind.__name__: kind for kind in get_args(Action)}
_ARRAYS = {"frames": ("rgb", "depth_m", "masks"), "views": ("features",)}
_MAX_FRAMES = 64
_TALLEST_M = 100.0


class _Sight(Content):
    frames: tuple[dict[str, Any], ...] = ()
    views: tuple[dict[str, Any], ...] = ()


class _Outline(Content):
    """Just enough to find what JSON has no form for."""

    sight: _Sight = _Sight()
    allowed: list[Literal["GoTo", "Step", "Move", "Ask", "Stop"]]


class _Whole(Content):
    content: Observation


def write_observation(observation: Observation) -> Message:
    content: Message = to_jsonable_python(replace(observation, allowed=frozenset()), fallback=_from_numpy)
    return content | {"allowed": sorted(kind.__name__ for kind in observation.allowed)}


def read_observation(content: Any) -> Observation:
    outline = checked(_Outline, content, "Observation.content")
    parts = {"frames": outline.sight.frames, "views": outline.sight.views}
    slots = [
        (part, key)
        for name, keys in _ARRAYS.items()
        for part in parts[name]
        for key in keys
        if part.get(key) is not None
    ]
    for (part, key), array in zip(slots, unpack([part[key] for part, key in slots]), strict=True):
        part[key] = array
    revived = {"sight": content.get("sight", {}) | parts, "allowed": [_ACTIONS[name] for name in outline.allowed]}
    observation = checked(_Whole, {"content": content | revived}, "Observation").content
    _check(observation)
    return observation


def _from_numpy(value: np.ndarray | np.generic) -> object:
    return pack(value) if isinstance(value, np.ndarray) else value.item()


def _check(observation: Observation) -> None:
    """Agents' compiled loops trust shapes and sizes, and would read past an array or run for hours."""
    for text in (
        observation.instruction,
        *(text for turn in observation.dialog for text in (turn.question, turn.answer)),
    ):
        checked(TEXT, text, "a text of the Observation")
    pose, frames = observation.odometry, observation.sight.frames
    _need(math.hypot(pose.x, pose.y, pose.z) <= MAX_DISTANCE_M, f"odometry within {MAX_DISTANCE_M:,.0f} m of the start")
    _need(len(frames) <= _MAX_FRAMES, f"{_MAX_FRAMES} frames at most")
    for frame in frames:
        _check_frame(frame)
    for view in observation.sight.views:
        is_vector = view.features is None or (view.features.ndim == 1 and view.features.dtype.kind == "f")
        _need(is_vector, "features that are a vector of floats")
    if observation.body:
        _check_body(observation.body)


def _check_frame(frame: Frame) -> None:
    _need(0.01 < frame.fov_rad < 3.13 and abs(frame.height_m) < _TALLEST_M, "a fov_rad and height_m that a camera has")
    _need(0 <= frame.depth_range_m[0] < frame.depth_range_m[1], "a depth_range_m from near to far")
    rgb, depth_m, masks = frame.rgb, frame.depth_m, frame.masks
    _need(rgb is None or (rgb.dtype == np.uint8 and rgb.shape[2:] == (3,)), "rgb of uint8, shaped (height, width, 3)")
    _need(depth_m is None or (depth_m.dtype == np.float32 and depth_m.ndim == 2), "depth_m of float32, in two axes")
    sides = [side for image in (rgb, depth_m) if image is not None for side in image.shape]
    _need(max(sides, default=0) <= MAX_SIDE_PX, f"images of {MAX_SIDE_PX:,} pixels a side at most")
    if masks is not None:
        _need(
            depth_m is not None and masks.shape == depth_m.shape and masks.dtype == np.int16, "int16 masks like depth_m"
        )
        _need(-1 <= int(masks.min()) <= int(masks.max()) < len(frame.labels), "masks that index their frame's labels")


def _check_body(body: Body) -> None:
    lengths_m = body.radius_m, body.height_m, body.forward_m
    is_sized = all(0.001 <= each <= _TALLEST_M for each in lengths_m) and 0 <= body.climb_m <= _TALLEST_M
    _need(is_sized and 0.001 <= body.turn_rad <= math.tau, "a body whose sizes and steps a robot could have")


def _need(holds: bool, what: str) -> None:
    if not holds:
        raise PeerError(f"an Observation must have {what}")
