"""Asking in a model's words."""

import math
from typing import Any

import numpy as np
from pydantic import BaseModel

from askway.agents._looking import LookAround
from askway.agents.scout._parts import NO_QUESTION, Plan
from askway.core import InputError, Observation, Sight, Step, Stop
from askway.geometry import Pose, wrap_angle
from askway.language import EIGHTH_RAD, STAIR_STEP_M, PlainTurn, describe_move, within_limit
from askway.models import Models, Prompt, ReplyError, Rgb, prompt_from

_PACKAGE = "askway.agents.scout"
_MOST_LABELS = 16
_MOST_PICTURES = 8


class Asking(BaseModel):
    question: PlainTurn


class ModelQuestioner:
    """Has the vision model describe the pictures all round or, without pictures, the planner the captions or labels."""

    def __init__(self, models: Models, max_words: int) -> None:
        if (either := models.planner or models.vision) is None:
            raise InputError(
                "question=model needs a model, and `rules` is none. Add --model, or use question=describe."
            )
        self._writer, self._viewer = either, models.vision or either
        self._journal, self._max_words = models.journal, max_words

    def reset(self, *, seed: int) -> None:
        self._asked_at: Pose | None = None
        self._look, self._ring = LookAround(), _Ring()

    def question(self, observation: Observation, plan: Plan) -> str | Step:
        self._ring.add(observation)
        if turn := self._look.turn(observation):
            return turn
        prompt = self._prompt(observation, plan)
        self._look, self._ring, self._asked_at = LookAround(), _Ring(), observation.odometry
        try:
            said = (self._viewer if prompt.images else self._writer).ask(prompt, Asking).question
        except ReplyError as error:
            self._journal.note("The model wrote no question", str(error))
            said = NO_QUESTION
        return within_limit(said, self._max_words)

    def _prompt(self, observation: Observation, plan: Plan) -> Prompt:
        situation: dict[str, Any] = {
            "errand": observation.instruction,
            "last_answer": observation.dialog[-1].answer if observation.dialog else "",
            "moved": describe_move(self._asked_at, observation.odometry) if self._asked_at else "",
            "may_be_there": isinstance(plan.action, Stop),
            "max_words": self._max_words,
        }
        if observation.body and observation.body.pace:
            return prompt_from(_PACKAGE, "question_to_passer_by", **situation)
        if pictures := self._ring.pictures(observation.odometry.heading):
            images, sides = [rgb for _, rgb in pictures], [_eighth(bearing_rad) for bearing_rad, _ in pictures]
            return prompt_from(_PACKAGE, "question_from_pictures", images=images, sides=sides, **situation)
        sight = self._look.sight(observation)
        sides_seen = _by_side(sight)
        for way in observation.ways:
            stairs = f"stairs going {'up' if way.rise_m > 0 else 'down'}"
            if abs(way.rise_m) >= STAIR_STEP_M and stairs not in sides_seen.get(side := _eighth(way.bearing_rad), ()):
                sides_seen.setdefault(side, []).append(stairs)
        return prompt_from(_PACKAGE, "question_from_words", room=sight.room, seen=sides_seen, **situation)


class _Ring:
    """The colour images taken while turning on the spot."""

    def __init__(self) -> None:
        self._headings_rad: list[float] = []
        self._images: list[Rgb] = []
        self._fov_rad = math.tau

    def add(self, observation: Observation) -> None:
        for frame in observation.sight.frames:
            if frame.rgb is not None:
                self._headings_rad.append(observation.odometry.heading + frame.bearing_rad)
                self._images.append(frame.rgb)
                self._fov_rad = frame.fov_rad

    def pictures(self, heading_rad: float) -> list[tuple[float, Rgb]]:
        """The fewest that go all round, from straight ahead to the right, each with its bearing."""
        if not self._images:
            return []
        bearings_rad = wrap_angle(np.array(self._headings_rad) - heading_rad)
        count = min(math.ceil(math.tau / self._fov_rad - 1e-6), _MOST_PICTURES)
        nearest = (int(np.abs(wrap_angle(bearings_rad - math.tau * each / count)).argmin()) for each in range(count))
        return [(float(bearings_rad[index]), self._images[index]) for index in dict.fromkeys(nearest)]


def _by_side(sight: Sight) -> dict[int, list[str]]:
    nearest = sorted(sight.labels, key=lambda label: label.distance_m or 0.0)[:_MOST_LABELS]
    seen = [(view.bearing_rad, caption) for view in sight.views for caption in view.captions]
    seen += [(label.bearing_rad, " ".join((*label.traits, label.name))) for label in nearest]
    sides: dict[int, list[str]] = {}
    for side, words in dict.fromkeys((_eighth(bearing_rad), words) for bearing_rad, words in seen):
        sides.setdefault(side, []).append(words)
    return sides


def _eighth(bearing_rad: float) -> int:
    return round(bearing_rad / EIGHTH_RAD) % 8
