"""Labels from pixels."""

import math
from collections.abc import Iterable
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

    def labelled(self, observation: Observation, sought: Iterable[str] = (), *, closely: bool = False) -> Observation:
        """It looks for `sought`, or else for what the instruction and the last answer name. `closely` forces a look."""
        has_colour = any(frame.rgb is not None for frame in observation.sight.frames)
        if not has_colour or not (closely or self._is_new(observation.odometry)):
            return observation
        self._looked_from = observation.odometry
        texts = [observation.instruction, *(turn.answer for turn in observation.dialog[-1:])]
        mentions = (mention for text in texts for mention in mentions_in(text))
        wanted = [mention.name for mention in mentions if not mention.is_room and mention.name not in FABRIC]
        return replace(observation, sight=self._perceiver.perceive(observation.sight, list(sought) or wanted))

    def _is_new(self, pose: Pose) -> bool:
        last = self._looked_from
        return (
            last is None
            or math.dist(last.position, pose.position) >= _NEW_VIEW_M
            or abs(wrap_angle(pose.heading - last.heading)) >= _NEW_VIEW_RAD
        )
