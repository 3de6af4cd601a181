"""Labels from pixels."""

import math
from dataclasses import replace

from askway.core import Observation
from askway.geometry import Pose, wrap_angle
from askway.language import FABRIC, mentions_in
from askway.perception import Perceiver

_NEW_VIEW_M = 0.7
_NEW_VIEW_RAD = math.radians(40)


class Seeing:
    """Runs a detector on colour images, which is slow, so only when the view has changed enough."""

    def __init__(self) -> None:
        # The map tells rooms by the things in them.
        self._perceiver = Perceiver(room_names=())
        self._looked_from: Pose | None = None

    def labelled(self, observation: Observation) -> Observation:
        if all(frame.rgb is None for frame in observation.sight.frames) or not self._is_new(observation.odometry):
            return observation
        self._looked_from = observation.odometry
        texts = [observation.instruction, *(turn.answer for turn in observation.dialog[-1:])]
        mentions = (mention for text in texts for mention in mentions_in(text))
        wanted = [mention.name for mention in mentions if not mention.is_room and mention.name not in FABRIC]
        return replace(observation, sight=self._perceiver.perceive(observation.sight, wanted))

    def _is_new(self, pose: Pose) -> bool:
        last = self._looked_from
        return (
            last is None
            or math.dist(last.position, pose.position) >= _NEW_VIEW_M
            or abs(wrap_angle(pose.heading - last.heading)) >= _NEW_VIEW_RAD
        )
