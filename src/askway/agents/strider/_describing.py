"""Putting what the cameras show into words: by the vision model from pixels, and else from labels."""

import math
from collections.abc import Sequence

from askway.agents.strider._decision import direction_of, frame_towards
from askway.core import Label, Observation
from askway.geometry import wrap_angle
from askway.models import ChatModel, ReplyError, Rgb

_IN_VIEW_RAD = math.radians(35)
_THINGS_AROUND, _THINGS_AHEAD = 12, 6


class Describer:
    def __init__(self, vision: ChatModel | None) -> None:
        self._vision = vision

    def sees_pixels(self, observation: Observation) -> bool:
        return self._vision is not None and observation.sight.frames[0].rgb is not None

    def panorama(self, observation: Observation, subtask: str) -> str:
        if self.sees_pixels(observation):
            frames = [frame for frame in observation.sight.frames if frame.rgb is not None]
            captions = [direction_of(frame.bearing_rad) for frame in frames]
            images = [frame.rgb for frame in frames if frame.rgb is not None]
            return self._ask(images, subtask, captions)
        things = (
            f"{_name(each)} ({direction_of(each.bearing_rad)}, {each.distance_m:.0f} m)"
            for each in _nearest(observation.sight.labels, _THINGS_AROUND)
        )
        room = f"It looks like a {observation.sight.room}. " if observation.sight.room else ""
        return f"{room}In sight: {', '.join(things) or 'nothing that can be named'}."

    def view(self, observation: Observation, bearing_rad: float, subtask: str) -> str:
        if self.sees_pixels(observation) and (image := frame_towards(observation, bearing_rad).rgb) is not None:
            return self._ask([image], subtask)
        labels = [
            each for each in observation.sight.labels if abs(wrap_angle(each.bearing_rad - bearing_rad)) < _IN_VIEW_RAD
        ]
        things = ", ".join(f"{_name(each)} ({each.distance_m:.0f} m)" for each in _nearest(labels, _THINGS_AHEAD))
        return f"That way: {things or 'nothing that can be named'}."

    def _ask(self, images: Sequence[Rgb], subtask: str, captions: Sequence[str] = ()) -> str:
        from askway.perception import describe

        assert self._vision is not None
        try:
            said = describe(self._vision, images, focus=subtask, captions=captions)
        except ReplyError:
            return "The vision model gave no description."
        return f"{said.sentence} Room: {said.room}. Objects: {', '.join(said.objects) or 'none'}."


def _name(label: Label) -> str:
    return " ".join((*label.traits, label.name))


def _nearest(labels: Sequence[Label], count: int) -> list[Label]:
    """The nearest of each kind, since views overlap."""
    by_name = {_name(each): each for each in sorted(labels, key=lambda each: -(each.distance_m or 0))}
    return sorted(by_name.values(), key=lambda each: each.distance_m or 0)[:count]
