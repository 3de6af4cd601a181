"""Objects as sets of voxels, merged from detections that have no identity across frames."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.core import Frame, Label, Observation
from askway.geometry import Floats, Pose
from askway.mapping._depth import steadied
from askway.mapping.metric._voxels import CELL_M
from askway.scenes import Camera

# InstructNav's rule: a detection joins an object if a quarter of its points lie within 10 cm of it.
_OVERLAP = 0.25
_SAMPLE = 32
_COLUMNS = 200
# A voxel's key has this many bits for each axis.
_BITS = 12
_PLACES = np.array([1 << 2 * _BITS, 1 << _BITS, 1])
_HALF = 1 << _BITS - 1
_AROUND = np.array(list(product((-1, 0, 1), repeat=3))) @ _PLACES
_Keys = NDArray[np.int64]


@dataclass(eq=False)
class Instance:
    """One object. `points` are the middles of the voxels in which its surface was seen.

    Attributes:
        sightings: How many detections it was merged from.
        seen_from: Where the agent stood for the nearest of them, which was `seen_from_m` away.
        in_sight: Whether it was detected in the latest observation.
    """

    name: str
    traits: tuple[str, ...]
    seen_from: Floats
    seen_from_m: float
    sightings: int = 0
    in_sight: bool = True
    points: Floats = field(default_factory=lambda: np.empty((0, 3)), repr=False)
    _keys: _Keys = field(default_factory=lambda: np.empty(0, np.int64), repr=False)

    @property
    def middle(self) -> Floats:
        middle: Floats = self.points.mean(axis=0)
        return middle


class Instances:
    def __init__(self) -> None:
        self._of_kind: dict[tuple[str, tuple[str, ...]], list[Instance]] = {}

    def __iter__(self) -> Iterator[Instance]:
        return (instance for alike in self._of_kind.values() for instance in alike)

    def observe(self, observation: Observation) -> None:
        for instance in self:
            instance.in_sight = False
        for frame in observation.sight.frames:
            for label, keys in _detections(frame, observation.odometry):
                self._add(label, keys, observation.odometry.position)

    def _add(self, label: Label, keys: _Keys, feet: Floats) -> None:
        alike = self._of_kind.setdefault((label.name, label.traits), [])
        same = [each for each in alike if _overlap(keys, each._keys)]
        if not same:
            alike += (same := [Instance(label.name, label.traits, feet, np.inf)])
        # One view may show that two pieces, seen apart, are one thing.
        instance, *pieces = same
        for piece in pieces:
            alike.remove(piece)
            instance.sightings += piece.sightings
            keys = np.union1d(keys, piece._keys)
        instance.sightings += 1
        instance.in_sight = True
        if len(merged := np.union1d(instance._keys, keys)) > len(instance._keys):
            instance._keys = merged
            instance.points = (merged[:, None] // _PLACES % (2 * _HALF) - _HALF + 0.5) * CELL_M
        if label.distance_m is not None and label.distance_m < instance.seen_from_m:
            instance.seen_from, instance.seen_from_m = feet, label.distance_m


def _detections(frame: Frame, pose: Pose) -> Iterator[tuple[Label, _Keys]]:
    if frame.masks is None or frame.depth_m is None or not frame.labels:
        return
    height, width = frame.masks.shape
    camera = Camera(Pose(heading=pose.heading + frame.bearing_rad), frame.pitch_rad, frame.fov_rad, width, height)
    eye = pose.position + np.array([0, 0, frame.height_m])
    near_m, far_m = map(float, frame.depth_range_m)
    view = (steadied(frame.depth_m), eye, camera.axes, camera.focal_px, near_m, far_m)
    numbers, keys = np.divmod(np.unique(_labelled_keys(frame.masks, *view)), 1 << 3 * _BITS)
    cuts = np.searchsorted(numbers, np.arange(len(frame.labels) + 1))
    for label, first, last in zip(frame.labels, cuts, cuts[1:], strict=False):
        if last > first:
            yield label, keys[first:last]


@compiled
def _labelled_keys(
    masks: NDArray[np.int16],
    depth_m: NDArray[np.float32],
    eye: Floats,
    axes: Floats,
    focal: float,
    near_m: float,
    far_m: float,
) -> _Keys:
    """For a sample of the pixels that have a label and a reading, the label's number and the voxel, as one key."""
    height, width = masks.shape
    stride, count = max(1, width // _COLUMNS), 0
    keys = np.empty((height // stride + 1) * (width // stride + 1), np.int64)
    for row in range(0, height, stride):
        for column in range(0, width, stride):
            if masks[row, column] < 0 or not near_m + 1e-3 < depth_m[row, column] < far_m - 1e-3:
                continue
            across, below = (column + 0.5 - width / 2) / focal, (row + 0.5 - height / 2) / focal
            key = int(masks[row, column])
            for axis in range(3):
                ray = axes[0, axis] * across + axes[1, axis] * below + axes[2, axis]
                cell = int(np.floor((eye[axis] + depth_m[row, column] * ray) / CELL_M)) + _HALF
                key = (key << _BITS) + min(max(cell, 1), 2 * _HALF - 2)
            if not count or keys[count - 1] != key:
                keys[count] = key
                count += 1
    return keys[:count]


@compiled
def _overlap(first: _Keys, second: _Keys) -> bool:
    """Whether enough of the smaller of two sorted sets of voxels touches the larger."""
    small, large = (first, second) if len(first) < len(second) else (second, first)
    sample, touching = small[:: len(small) // _SAMPLE + 1], 0
    for key in sample:
        for offset in _AROUND:
            if large[min(int(np.searchsorted(large, key + offset)), len(large) - 1)] == key + offset:
                touching += 1
                break
    return touching >= _OVERLAP * len(sample)
