"""Objects, pieced together from detections that have no identity across frames."""

import math
from dataclasses import dataclass

import numpy as np

from askway.core import Frame, Label, Observation
from askway.geometry import Floats, Pose
from askway.language import Mention, mentions_in

_SAME_THING_M = 1.2
_SAME_FLOOR_M = 1.5
# A thing is anchored this far out on the viewer's side, so that one against a wall is not put in the next room.
_IN_FRONT_M = 0.4


@dataclass(slots=True)
class Thing:
    """`anchor` is a point on the floor beside it, as judged from the nearest sighting."""

    mentions: tuple[Mention, ...]
    anchor: Floats
    seen_from_m: float
    sightings: int = 1


class Things:
    def __init__(self) -> None:
        self._of_kind: dict[tuple[str, tuple[str, ...]], list[Thing]] = {}

    def all(self) -> list[Thing]:
        return [thing for things in self._of_kind.values() for thing in things]

    def anchors_of(self, name: str) -> list[Floats]:
        return [thing.anchor for thing in self.all() if any(each.name == name for each in thing.mentions)]

    def observe(self, observation: Observation) -> None:
        for frame in observation.sight.frames:
            for label, floor_z in zip(frame.labels, _floor_heights(frame), strict=True):
                if label.distance_m is not None:
                    self._add(label, label.distance_m, observation.odometry, floor_z)

    def _add(self, label: Label, distance_m: float, pose: Pose, floor_z: float) -> None:
        heading, reach_m = pose.heading + label.bearing_rad, max(distance_m - _IN_FRONT_M, 0.0)
        anchor = pose.position + np.array([reach_m * math.sin(heading), reach_m * math.cos(heading), floor_z])
        alike = self._of_kind.setdefault((label.name, label.traits), [])
        for thing in alike:
            if (
                math.dist(thing.anchor[:2], anchor[:2]) < _SAME_THING_M
                and abs(thing.anchor[2] - anchor[2]) < _SAME_FLOOR_M
            ):
                thing.sightings += 1
                if distance_m < thing.seen_from_m:
                    thing.anchor, thing.seen_from_m = anchor, distance_m
                return
        alike.append(Thing(mentions_in(" ".join((*label.traits, label.name))), anchor, distance_m))


def _floor_heights(frame: Frame) -> list[float]:
    """For each label, a guess at the floor under it: the agent's own, unless it lies below that or far above."""
    if frame.masks is None or frame.depth_m is None:
        return [0.0] * len(frame.labels)
    height, width = frame.depth_m.shape
    masks, depth_m = frame.masks[1::3, 1::3] + 1, frame.depth_m[1::3, 1::3]
    below = (np.arange(1, height, 3)[:, None] + 0.5 - height / 2) * math.tan(frame.fov_rad / 2) / (width / 2)
    heights_m = frame.height_m + depth_m * (math.sin(frame.pitch_rad) - below * math.cos(frame.pitch_rad))
    sums, counts = (np.bincount(masks.ravel(), each, len(frame.labels) + 1)[1:] for each in (heights_m.ravel(), None))
    middles_m = sums / np.maximum(counts, 1)
    floors_m: list[float] = np.where(middles_m < -0.3, middles_m - 0.5, (middles_m > 3.0) * (middles_m - 1)).tolist()
    return floors_m
