"""Guides who are not with the navigator, put together from their parts."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from askway.core import Answer, Atlas, Briefing, InputError, Question, RuleError, Turn, build_part
from askway.guides._localizer import BeliefLocalizer
from askway.guides._locating import pooled_belief, safest_guess
from askway.guides._parts import Answerer, Localizer
from askway.language import read_whereabouts
from askway.models import Models

_LOCALIZERS = {
    "belief": "askway.guides._localizer:BeliefLocalizer",
    "scn": "askway.guides.learned._localizer:ScnLocalizer",
    "gcn": "askway.guides.learned._localizer:GcnLocalizer",
}
_ANSWERERS = {
    "route": "askway.guides._answerer:RouteAnswerer",
    "model": "askway.guides._model_answerer:ModelAnswerer",
    "lana": "askway.guides.learned._answerer:LanaAnswerer",
}
_NO_MODELS = Models()
_DEGREES = 360


def _build_answerer(name: str, speaker_weights: Path | None, models: Models) -> Answerer:
    if name.lower() == "auto":
        name = "route" if models.planner is None else "model"
    settings = {"speaker_weights": speaker_weights, "models": models}
    answerer: Answerer = build_part("answerer", name, _ANSWERERS, Answerer, settings)
    return answerer


def _needs_words(part: object) -> bool:
    return getattr(part, "needs_words", True)


class RemoteGuide:
    """Works out from the dialog where the navigator is, and tells it the way from there.

    Args:
        localize: The `Localizer`: `belief`, `scn`, `gcn`, or `package.module:Class`.
        answer: The `Answerer`: `route`, `model`, `lana`, or `package.module:Class`. `auto` is `model` if the run has
            one.
        localizer_weights: From `askway train scn` or `gcn`.
        speaker_weights: From `askway train speaker`, for `lana`.
    """

    knows = "houses"

    def __init__(
        self,
        localize: str = "belief",
        answer: str = "auto",
        models: Models = _NO_MODELS,
        localizer_weights: Path | None = None,
        speaker_weights: Path | None = None,
    ) -> None:
        if localizer_weights is not None and localize.lower() == "belief":
            raise InputError("localize=belief takes no weights. Add --set localize=scn or gcn, to match them.")
        settings = {"localizer_weights": localizer_weights, "models": models}
        self._localizer: Localizer = build_part("localizer", localize, _LOCALIZERS, Localizer, settings)
        self._answerer = _build_answerer(answer, speaker_weights, models)
        # The task `way` needs no answerer, so that one's needs wait for `reset`.
        self.needs_words = _needs_words(self._localizer)
        self.is_trained = any(getattr(part, "is_trained", False) for part in (self._localizer, self._answerer))

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        if not self.needs_words and _needs_words(self._answerer):
            raise InputError(
                "The localizer takes features, but the answerer needs words. Use --set answer=lana, with weights "
                "from `askway train speaker --sight features --set guide_sight=features --out DIR`."
            )
        self._localizer.reset(briefing.atlas)
        self._answerer.reset(briefing, seed=seed)
        for turn in briefing.dialog:
            self._localizer.update(turn.question)

    def answer(self, question: Question) -> Answer:
        belief = self._localizer.update(question.text)
        return Answer(self._answerer.answer(question.text, belief), int(np.argmax(belief.sum(axis=1))))

    def locate(self, atlas: Atlas, dialog: Sequence[Turn]) -> int:
        if belief_after := getattr(self._localizer, "belief_after", None):
            self._localizer.reset(atlas)
            return safest_guess(atlas, belief_after(dialog).sum(axis=1))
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
        answer: The `Answerer`: `route`, `model`, `lana`, or `package.module:Class`. `auto` is `model` if the run has
            one.
        speaker_weights: From `askway train speaker`, for `lana`.
    """

    knows = "houses"
    omniscient = True

    def __init__(self, answer: str = "auto", models: Models = _NO_MODELS, speaker_weights: Path | None = None) -> None:
        self._answerer = _build_answerer(answer, speaker_weights, models)
        self.needs_words = _needs_words(self._answerer)
        self.is_trained = getattr(self._answerer, "is_trained", False)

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
