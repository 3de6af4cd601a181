"""DUET and HAMT as agents. Where there is a guide, they ask as scout does."""

from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import Field, NonNegativeInt, PositiveInt

from askway.agents.scout import Scout
from askway.core import Observation, Rules
from askway.models import Models

_NO_MODELS = Models()
_RULES = Rules()


class _Learned(Scout):
    needs_words = False
    _model: ClassVar[str]

    def __init__(
        self,
        weights: Path | None = None,
        ask: str = "confidence",
        question: str = "auto",
        threshold: Annotated[float, Field(ge=0, le=1)] = 0.5,
        interval: PositiveInt = 5,
        max_questions: NonNegativeInt = 12,
        max_words: PositiveInt = _RULES.max_words,
        speaker_weights: Path | None = None,
        models: Models = _NO_MODELS,
    ) -> None:
        from askway.agents.learned._navigator import LearnedNavigator

        by_head = ask.lower() == "head"
        super().__init__(
            "map",
            "confidence" if by_head else ask,
            question,
            threshold,
            interval,
            max_questions,
            max_words,
            models,
            speaker_weights,
        )
        self._navigator = self._learned = LearnedNavigator(weights, self._model, asks_by_head=by_head)
        self.provenance = self._learned.provenance

    def check_task(self, observation: Observation) -> None:
        self._learned.check(observation)


class Duet(_Learned):
    """DUET: chooses any place on its map, from a coarse look at the map and a fine one at the panorama.

    Args:
        weights: From `askway train duet`. The other settings are scout's, and `ask` may also be `head`.
    """

    _model = "duet"


class Hamt(_Learned):
    """HAMT: chooses the next way out, from its whole history.

    Args:
        weights: From `askway train hamt`. The other settings are scout's, and `ask` may also be `head`.
    """

    _model = "hamt"
