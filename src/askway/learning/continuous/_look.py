"""One ring of depth images and labels, boiled down to what the networks read. Training keeps thousands."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from askway.core import Frame, Label
from askway.geometry import Floats, Ints, Pose, wrap_angle
from askway.learning._vocabulary import content_of
from askway.scenes import Camera

BEARINGS = 120
RING_ENDS_M = np.array([*np.arange(1, 17) / 4, 5, 6, 7, 8, 10, 12, 16, 24])
GROUND, SOLID, ROAD, CROSSING, MOVER, RED, GREEN = range(7)
FLAGS, HEIGHT_STEP_M = 7, 0.02

_FLAG_OF = {"road": ROAD, "road marking": ROAD, "crossing": CROSSING, "person": MOVER, "car": MOVER}
_NO_LANDMARK = {*_FLAG_OF, "pavement", "shop floor", "building", "shop front"}
_SAMPLED_PX = 128, 64
_GROUND_M, _OVERHEAD_M = 0.22, 1.9
_MARK_M, _MARKED_M, _MARKED_UP_M = 0.5, 7.5, 2.3
_LANDMARK_M = 12.0
_RING_AT = np.searchsorted(RING_ENDS_M, np.arange(0.125, RING_ENDS_M[-1], 0.25))


@dataclass(frozen=True, eq=False, kw_only=True)
class Look:
    """What is round one pose.

    Attributes:
        flags: For each ring and each bearing from straight ahead, a bit for each of `GROUND` to `GREEN`.
        heights: The lowest and the highest point there, in steps of `HEIGHT_STEP_M` above the feet.
        behind: Where the body was one and two seconds before, as right and ahead. None where no time passes.
        words: Those of each landmark, the nearest first, and in `places` its bearing and distance.
        marks: Where things and walls are, to half a metre, as x and y in the frame of the odometry.
        mark_kinds: For each mark, which of `mark_words` it has.
    """

    pose: Pose
    flags: NDArray[np.uint8]
    heights: NDArray[np.int8]
    behind: Floats | None
    words: tuple[tuple[str, ...], ...]
    places: Floats
    marks: NDArray[np.float32]
    mark_kinds: NDArray[np.int16]
    mark_words: tuple[tuple[str, ...], ...]

    def planes(self) -> NDArray[np.uint8]:
        """`flags`, with a plane for each."""
        return np.unpackbits(self.flags[None], axis=0, count=FLAGS, bitorder="little")


def look_of(frames: Sequence[Frame], pose: Pose, before: Sequence[Pose] | None = None) -> Look:
    """`before` are the poses of the earlier seconds, in a world where time passes."""
    frames = [each for each in frames if each.pitch_rad <= 0]
    labels = [label for frame in frames for label in frame.labels]
    firsts = np.cumsum([0, *(len(frame.labels) for frame in frames)])
    sampled = [_points(frame, first) for frame, first in zip(frames, firsts.tolist(), strict=False)]
    points, owners = (np.concatenate(each) for each in zip(*sampled, strict=True))
    landmarks = _landmarks([each for each in frames if not each.pitch_rad])
    flags, heights = _polar(points, owners, labels)
    marks, mark_kinds, mark_words = _marks(points[::3], owners[::3], labels)
    behind = None
    if before is not None:
        behind = pose.sees([each.position for each in [pose, pose, *before][:-3:-1]])[:, :2]
    return Look(
        pose=pose,
        flags=flags,
        heights=heights,
        behind=behind,
        words=tuple(map(_words, landmarks)),
        places=np.reshape([(each.bearing_rad, each.distance_m or 0.0) for each in landmarks], (-1, 2)),
        marks=pose.places(marks)[:, :2].astype(np.float32),
        mark_kinds=mark_kinds,
        mark_words=mark_words,
    )


def bearing_numbers(bearings_rad: Floats) -> Ints:
    return np.rint(bearings_rad * (BEARINGS / math.tau)).astype(np.intp) % BEARINGS


def _words(label: Label) -> tuple[str, ...]:
    return content_of(" ".join((label.text, label.name, *label.traits)))


def _landmarks(frames: Sequence[Frame]) -> list[Label]:
    """Where cameras overlap, a thing is taken from the one that faces it most squarely. A sign counts from afar."""
    aims_rad = np.array([frame.bearing_rad for frame in frames])
    found = [
        label
        for number, frame in enumerate(frames)
        for label in frame.labels
        if label.text or (label.name not in _NO_LANDMARK and (label.distance_m or 0) < _LANDMARK_M)
        if np.abs(wrap_angle(aims_rad - label.bearing_rad)).argmin() == number
    ]
    return sorted(found, key=lambda label: (label.distance_m or 0.0) / (4 if label.text else 1))


@lru_cache(64)
def _rays(bearing_rad: float, pitch_rad: float, fov_rad: float, shape: tuple[int, ...]) -> tuple[Ints, Floats]:
    """The pixels that are read, the same however large the image, and the direction of each."""
    rows, columns = (((np.arange(n) + 0.5) * side / n).astype(int) for side, n in zip(shape, _SAMPLED_PX, strict=True))
    pixels = (rows[:: 4 if pitch_rad else 1, None] * shape[1] + columns).ravel()
    rays = Camera(Pose(heading=bearing_rad), pitch_rad, fov_rad, shape[1], shape[0]).rays()
    return pixels, rays.reshape(-1, 3)[pixels].astype(np.float32)


def _points(frame: Frame, first_label: int) -> tuple[Floats, Ints]:
    """As right, ahead and up from the feet, each with its label's number or -1."""
    assert frame.depth_m is not None
    pixels, rays = _rays(frame.bearing_rad, frame.pitch_rad, frame.fov_rad, frame.depth_m.shape)
    depth_m = frame.depth_m.ravel()[pixels]
    owners = np.full(len(pixels), -1) if frame.masks is None else frame.masks.ravel()[pixels].astype(np.intp)
    is_read = (depth_m > frame.depth_range_m[0]) & (depth_m < np.float32(frame.depth_range_m[1]))
    is_read &= rays[:, 2] * depth_m < _MARKED_UP_M - frame.height_m
    points = rays.compress(is_read, axis=0) * depth_m[is_read, None]
    points[:, 2] += frame.height_m
    return points, np.where(owners < 0, -1, owners + first_label)[is_read]


def _polar(points: Floats, owners: Ints, labels: Sequence[Label]) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
    away_m = np.hypot(points[:, 0], points[:, 1])
    is_kept = (away_m < RING_ENDS_M[-1]) & (points[:, 2] < _OVERHEAD_M)
    (right_m, ahead_m, up_m), owners = points.compress(is_kept, axis=0).T, owners[is_kept]
    cells = _RING_AT[(4 * away_m[is_kept]).astype(int)] * BEARINGS + bearing_numbers(np.arctan2(right_m, ahead_m))
    planes = np.zeros((FLAGS, len(RING_ENDS_M) * BEARINGS), np.bool_)
    planes[np.where(up_m < _GROUND_M, GROUND, SOLID), cells] = True
    named = np.array([_FLAG_OF.get(label.name, -1) for label in labels] + [-1])[owners]
    planes[named[named >= 0], cells[named >= 0]] = True
    for light in (each for each in labels if each.name == "pedestrian light"):
        ring = _RING_AT[min(int(4 * (light.distance_m or 0)), len(_RING_AT) - 1)]
        planes[
            GREEN if "green" in light.traits else RED, ring * BEARINGS + bearing_numbers(np.array(light.bearing_rad))
        ] = True
    steps = (up_m / HEIGHT_STEP_M).clip(-127, 127).astype(np.int8)
    lowest, highest = np.full(planes.shape[1], 127, np.int8), np.full(planes.shape[1], -127, np.int8)
    np.minimum.at(lowest, cells, steps)
    np.maximum.at(highest, cells, steps)
    heights = np.stack([lowest, highest]) * planes[: SOLID + 1].any(axis=0)
    return np.packbits(planes, axis=0, bitorder="little").reshape(-1, BEARINGS), heights.reshape(2, -1, BEARINGS)


def _marks(
    points: Floats, owners: Ints, labels: Sequence[Label]
) -> tuple[Floats, NDArray[np.int16], tuple[tuple[str, ...], ...]]:
    """What has no name is a wall if it stands up, and else leaves no mark. Nor does a pavement."""
    words = [() if each.name == "pavement" else _words(each) for each in labels] + [("wall",)]
    table = tuple(dict.fromkeys([(), *words]))
    kinds = np.array([table.index(each) for each in words])[owners]
    is_marked = (kinds > 0) & ((owners >= 0) | ((points[:, 2] > _GROUND_M) & (points[:, 2] < _OVERHEAD_M)))
    is_marked &= np.maximum(np.abs(points[:, 0]), np.abs(points[:, 1])) < _MARKED_M - 0.01
    side = round(2 * _MARKED_M / _MARK_M)
    right, ahead = ((points[is_marked, :2] + _MARKED_M) / _MARK_M).astype(int).T
    found = np.unique((kinds[is_marked] * side + right) * side + ahead)
    kinds, right, ahead = np.unravel_index(found, (len(table), side, side))
    marks = np.column_stack([(np.column_stack([right, ahead]) + 0.5) * _MARK_M - _MARKED_M, 0 * right])
    return marks, kinds.astype(np.int16), table
