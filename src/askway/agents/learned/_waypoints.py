"""The learned waypoint predictor, in the form of STRIDER's generator."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from numpy.typing import ArrayLike

from askway.core import Body, Frame
from askway.geometry import Pose
from askway.learning import weights_file
from askway.learning.continuous import load_continuous, look_of
from askway.mapping.waypoints import Waypoint, WaypointGenerator, Waypoints


class LearnedWaypoints:
    def __init__(self, weights: Path | None) -> None:
        network, header = load_continuous(weights_file(weights, "etpnav"), "etpnav", "bevbert")
        self._predictor, self.provenance = network.predictor, header.provenance

    @torch.inference_mode()
    def __call__(self, frames: Sequence[Frame], body: Body | None = None, obstacles: ArrayLike = ()) -> Waypoints:
        """The ground in the result is only for the picture of a decision."""
        (offsets,) = self._predictor([look_of(frames, Pose())]).waypoints()
        points = (
            Waypoint(math.atan2(right, ahead), math.hypot(right, ahead), up) for right, ahead, up, _ in offsets.tolist()
        )
        ground = WaypointGenerator(method="fan")(frames, body, obstacles)
        return replace(ground, points=tuple(sorted(points, key=lambda each: each.bearing_rad)))
