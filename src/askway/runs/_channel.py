"""Controls on what passes between navigator and guide. They show whether a score is owed to the language."""

import itertools
import random
from collections.abc import Sequence
from dataclasses import replace

from askway import language
from askway.core import Answer, Briefing, Guide, Question, RuleError
from askway.runs._seeds import derive_seed
from askway.tasks import Episode

CHANNELS = ("plain", "reworded", "swapped")
_DONORS_TRIED = 8


class Reworded:
    """A guide who hears each question in other words, and whose answers arrive in other words."""

    def __init__(self, guide: Guide) -> None:
        self._guide = guide
        self.omniscient = getattr(guide, "omniscient", False)

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        self._guide.reset(briefing, seed=seed)
        self._random = random.Random(derive_seed(seed, "reworded"))
        self._max_words = briefing.max_words

    def answer(self, question: Question) -> Answer:
        said = self._guide.answer(replace(question, text=self._reword(question.text)))
        if not isinstance(said, Answer) or type(said.text) is not str or len(said.text.split()) > self._max_words:
            return said  # The loop refuses it, as it would on a plain channel.
        return replace(said, text=self._reword(said.text))

    def _reword(self, text: str) -> str:
        return language.reword(text, rng=self._random, max_words=self._max_words)


class Swapped:
    """A guide who repeats another episode's answers in order, and then again."""

    def __init__(self, answers: Sequence[str]) -> None:
        self._answers = answers

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        self._coming = itertools.cycle(self._answers)

    def answer(self, question: Question) -> Answer:
        if not self._answers:
            raise RuleError("channel=swapped has no answers to give: the agent asked nothing in any donor episode")
        return Answer(next(self._coming))


class Donors:
    """Chooses the episodes whose answers a swapped channel may give."""

    def __init__(self, episodes: Sequence[Episode]) -> None:
        self._episodes = episodes
        self._elsewhere = {
            scene: [each for each in episodes if each.scene != scene] for scene in {each.scene for each in episodes}
        }

    def choose(self, episode: Episode, seed: int) -> tuple[Episode, ...]:
        """A few, from other houses if there are any. The first in which the agent asks is the donor."""
        pool = self._elsewhere[episode.scene] or [each for each in self._episodes if each is not episode]
        chooser = random.Random(derive_seed(derive_seed(seed, episode.id), "swapped"))
        return tuple(chooser.sample(pool, min(_DONORS_TRIED, len(pool))))
