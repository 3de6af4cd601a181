"""Answering with the trained speaker."""

from pathlib import Path

from askway.core import Briefing
from askway.guides._answerer import Advice, RouteAnswerer
from askway.learning import check_sight, weights_file
from askway.learning.speaking import MOST_EDGES, load_speaker, route_subject

_ASK_AGAIN = "Then ask me again."
_LEAST_WORDS = 10


class LanaAnswerer(RouteAnswerer):
    """Has the speaker tell the way. Whether the navigator has arrived is still for the belief to decide."""

    is_trained = True

    def __init__(self, speaker_weights: Path | None = None) -> None:
        self._file = weights_file(speaker_weights, "speaker", "--set speaker_weights=")
        self._network, self._header = load_speaker(self._file)
        self.needs_words = not self._network.config.feature_size

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        check_sight(briefing.atlas.sights[0], self._network.config.feature_size, self._header, self._file)
        super().reset(briefing, seed=seed)

    def _put_into_words(self, question: str, advice: Advice) -> str:
        path = advice.path[: min(advice.path.index(advice.ends[-1]), MOST_EDGES) + 1]
        subject = route_subject(self._atlas, path, advice.heading_rad, self._network.vocabulary)
        words_left = self._max_words - len(_ASK_AGAIN.split())
        # The speaker ends every route as if at the goal.
        if (advice.rival is None and path[-1] in self._goals) or words_left < _LEAST_WORDS:
            return self._network.say(subject, self._max_words)
        return f"{self._network.say(subject, words_left)} {_ASK_AGAIN}"
