"""Asking with the trained speaker."""

from pathlib import Path

from askway.agents.scout import Plan
from askway.core import InputError, Observation
from askway.learning import check_sight, weights_file
from askway.learning.speaking import load_speaker, place_subject


class LanaQuestioner:
    """Speaks from the present panorama alone, as DialNav's does."""

    def __init__(self, max_words: int, speaker_weights: Path | None = None) -> None:
        self._max_words, self._file = max_words, weights_file(speaker_weights, "speaker", "--set speaker_weights=")
        self._network, self._header = load_speaker(self._file)
        if not self._network.config.asks:
            raise InputError(
                f"{self._file} was taught no questions. Carry on from it with RAIN-Segment: "
                f"askway train speaker --weights {self._file} --episodes FILE --data DIR --out DIR"
            )

    def check(self, observation: Observation) -> None:
        if observation.place is None:
            raise InputError("question=lana needs a graph's captions, labels or features. Use question=describe.")
        check_sight(observation.sight, self._network.config.feature_size, self._header, self._file)

    def reset(self, *, seed: int) -> None:
        """It keeps nothing from one question to the next."""

    def question(self, observation: Observation, plan: Plan) -> str:
        subject = place_subject(observation.sight, observation.ways, self._network.vocabulary)
        return self._network.say(subject, self._max_words)
