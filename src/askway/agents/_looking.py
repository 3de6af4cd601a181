"""Turning on the spot to see all round."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from askway.core import Frame, Label, Observation, Sight, Step
from askway.geometry import wrap_angle

_DIRECTIONS_RAD = np.arange(72) * math.tau / 72
_SAME_THING_RAD = 0.6


def sees_all_round(frames: Sequence[Frame]) -> bool:
    level = [each for each in frames if not each.pitch_rad]
    is_seen = [np.abs(wrap_angle(_DIRECTIONS_RAD - each.bearing_rad)) <= each.fov_rad / 2 + 1e-6 for each in level]
    return bool(np.any(is_seen, axis=0).all())


class LookAround:
    """Gathers what the cameras show until they have faced every way. On a graph, one observation does that."""

    def __init__(self) -> None:
        self._unseen = np.ones(len(_DIRECTIONS_RAD), dtype=bool)
        self._labels: list[tuple[float, Label]] = []

    def turn(self, observation: Observation) -> Step | None:
        """Take in an observation, and give the next turn if one is needed."""
        heading = observation.odometry.heading
        for frame in observation.sight.frames:
            self._unseen &= np.abs(wrap_angle(_DIRECTIONS_RAD - heading - frame.bearing_rad)) > frame.fov_rad / 2
            for label in frame.labels:
                off_centre_rad = abs(wrap_angle(label.bearing_rad - frame.bearing_rad))
                self._labels.append((off_centre_rad, replace(label, bearing_rad=heading + label.bearing_rad)))
        can_turn = observation.body is not None and observation.sight.frames and observation.decisions_left > 2
        return Step.RIGHT if can_turn and self._unseen.any() else None

    def sight(self, observation: Observation) -> Sight:
        """All that was seen, with bearings from the present heading. Each thing is taken from its squarest view."""
        if observation.body is None:
            return observation.sight
        kept: list[Label] = []
        for _, label in sorted(self._labels, key=lambda pair: pair[0]):
            label = replace(label, bearing_rad=wrap_angle(label.bearing_rad - observation.odometry.heading))
            twins = (each for each in kept if (each.name, each.traits) == (label.name, label.traits))
            if all(abs(wrap_angle(each.bearing_rad - label.bearing_rad)) > _SAME_THING_RAD for each in twins):
                kept.append(label)
        return Sight(labels=tuple(kept))
