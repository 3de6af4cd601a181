"""Guides who are not with the navigator, put together from their parts."""

import math
from collections.abc import Sequence

import numpy as np

from askway.core import Answer, Atlas, Briefing, Question, RuleError, Turn, build_part
from askway.guides._localizer import BeliefLocalizer
from askway.guides._locating import pooled_belief, safest_guess
from askway.guides._parts import Answerer, Localizer
from askway.language import read_whereabouts
from askway.models import Models

_LOCALIZERS = {"belief": "askway.guides._localizer:BeliefLocalizer"}
_ANSWERERS = {"route": "askway.guides._answerer:RouteAnswerer", "model": "askway.guides._model_answerer:ModelAnswerer"}
_NO_MODELS = Models()
_DEGREES = 360


def _build_answerer(name: str, models: Models) -> Answerer:
    if name.lower() == "auto":
        name = "route" if models.planner is None else "model"
    answerer: Answerer = build_part("answerer", name, _ANSWERERS, Answerer, {"models": models})
    return answerer


class RemoteGuide:
    """Works out from the dialog where the navigator is, and tells it the way from there.

    Args:
        localize: The `Localizer`: `belief`, or `package.module:Class`.
        answer: The `Answerer`: `route`, `model`, or `package.module:Class`. `auto` is `model` if the run has one.
    """

    knows = "houses"

    def __init__(self, localize: str = "belief", answer: str = "auto", models: Models = _NO_MODELS) -> None:
        self._localizer: Localizer = build_part("localizer", localize, _LOCALIZERS, Localizer, {"models": models})
        self._answerer = _build_answerer(answer, models)

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        self._localizer.reset(briefing.atlas)
        self._answerer.reset(briefing, seed=seed)
        for turn in briefing.dialog:
            self._localizer.update(turn.question)

    def answer(self, question: Question) -> Answer:
        belief = self._localizer.update(question.text)
        return Answer(self._answerer.answer(question.text, belief), int(np.argmax(belief.sum(axis=1))))

    def locate(self, atlas: Atlas, dialog: Sequence[Turn]) -> int:
        questions = [turn.question for turn in dialog if turn.question] or [""]
        # Our filter needs someone who keeps facing one way, and listing the ways on is the sign of that.
        if isinstance(self._localizer, BeliefLocalizer) and not read_whereabouts(questions[-1]).ways:
            return safest_guess(atlas, pooled_belief(atlas, dialog))
        self._localizer.reset(atlas)
        beliefs = [self._localizer.update(question) for question in questions]
        return safest_guess(atlas, beliefs[-1].sum(axis=1))


class OmniscientGuide:
    """Privileged: is told where the navigator is, and so needs no localizer.

    Args:
        answer: The `Answerer`: `route`, `model`, or `package.module:Class`. `auto` is `model` if the run has one.
    """

    knows = "houses"
    omniscient = True

    def __init__(self, answer: str = "auto", models: Models = _NO_MODELS) -> None:
        self._answerer = _build_answerer(answer, models)

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        self._positions = briefing.atlas.graph.positions
        self._answerer.reset(briefing, seed=seed)

    def answer(self, question: Question) -> Answer:
        if question.pose is None:
            raise RuleError("an omniscient guide needs the navigator's pose in Question.pose")
        place = int(np.argmin(np.linalg.norm(self._positions - question.pose.position, axis=1)))
        belief = np.zeros((len(self._positions), _DEGREES))
        belief[place, round(math.degrees(question.pose.heading)) % _DEGREES] = 1
        return Answer(self._answerer.answer(question.text, belief), place)
