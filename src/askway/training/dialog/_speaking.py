"""Training the speaker to ask from a place, and to answer with a route."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor

from askway.core import InputError
from askway.language import describe_route
from askway.learning import check_sight, feature_size
from askway.learning.speaking import (
    MOST_EDGES,
    SpeakerConfig,
    SpeakerNetwork,
    Subject,
    load_speaker,
    place_subject,
    route_subject,
    vocabulary_of,
)
from askway.training._course import Material, Preset
from askway.training.dialog._course import DialogCourse, Regime
from askway.training.dialog._spoken import any_place, generated_question, human_turn
from askway.worlds import Site, facing, ways_from

_LESSONS_AN_EPISODE, _ASSESSED_AT_ONCE, _GENERATED_FOR_WORDS = 6, 32, 100
# R2R has no questions, so some generated ones stay in each of its batches.
_REHEARSED_SHARE = 0.25


class _Lesson(NamedTuple):
    """A question is asked at the one place of its `path`."""

    site: Site
    path: Sequence[int]
    heading_rad: float
    text: str
    is_question: bool


class SpeakerCourse(DialogCourse):
    model = "speaker"
    tasks = ("dialnav", "r2r")
    regimes: ClassVar[Mapping[Preset, Regime]] = {
        "tiny": Regime({"width": 32, "layers": 1, "dropout": 0.0}, 30, 4, 2e-2, 0.3),
        "small": Regime({}, 4000, 24, 2e-3, 0.15),
        "paper": Regime({"width": 768, "layers": 4}, 100_000, 32, 1e-4, 0.3),
    }

    def prepare(self, material: Material) -> None:
        super().prepare(material)
        self._taught, self._aside = (
            [lesson for episode in episodes for lesson in self._lessons(episode)]
            for episodes in (material.taught, material.aside)
        )
        self._check_has(self._taught, self._aside)
        sight, guide_sight = self._sites[0].navigator_sights[0], self._sites[0].guide_sights[0]
        if feature_size(sight) != feature_size(guide_sight):
            raise InputError("One speaker serves both players, so they need one sight. Add --set guide_sight=features.")
        has_questions = any(lesson.is_question for lesson in self._taught)
        self._rehearsed = math.ceil(_REHEARSED_SHARE * (self._regime.batch - 1) * (not has_questions))
        asks = has_questions or bool(self._can_generate and self._rehearsed)
        if material.start:
            self.network, header = load_speaker(material.start)
            check_sight(sight, self.network.config.feature_size, header, material.start)
            self.network.config = self.network.config.model_copy(update={"asks": asks or self.network.config.asks})
        else:
            config = self._config(SpeakerConfig, feature_size=feature_size(sight), asks=asks)
            self.network = SpeakerNetwork(config, vocabulary_of(self._texts(), least=3))

    def losses(self, step: int, rng: random.Random) -> Mapping[str, Tensor]:
        size = self._regime.batch
        if self._is_pretraining(step):
            lessons = [rng.choice((_question, _answer))(site, rng) for site in self._some_sites(size, rng)]
        else:
            lessons = [_question(site, rng) for site in self._some_sites(self._rehearsed, rng)]
            lessons += rng.choices(self._taught, k=size - len(lessons))
        return {"words": -self._log_chances(lessons).mean()}

    def assess(self) -> Mapping[str, float]:
        """The geometric mean of the chance given to each next piece, which is 1 over the perplexity."""
        figures = {}
        for name, is_question in (("questions", True), ("answers", False)):
            if lessons := [lesson for lesson in self._aside if lesson.is_question == is_question]:
                firsts = range(0, len(lessons), _ASSESSED_AT_ONCE)
                logs = [self._log_chances(lessons[first : first + _ASSESSED_AT_ONCE]) for first in firsts]
                figures[name] = float(torch.cat(logs).mean().exp())
        return figures

    def _log_chances(self, lessons: Sequence[_Lesson]) -> Tensor:
        return self.network.log_chances(list(map(self._subject, lessons)), [lesson.text for lesson in lessons])

    def _subject(self, lesson: _Lesson) -> Subject:
        site, path, heading_rad, _, is_question = lesson
        if not is_question:
            return route_subject(site.atlas, path, heading_rad, self.network.vocabulary)
        sight = facing(site.navigator_sights[path[0]], heading_rad)
        return place_subject(sight, ways_from(site, path[0], heading_rad), self.network.vocabulary)

    def _lessons(self, episode: Any) -> list[_Lesson]:
        site, path, _, _ = self._material.task.demonstration(episode)
        if self._material.task.name == "r2r":
            return [_Lesson(site, path, episode.heading_rad, episode.instruction, False)]
        if (turn := human_turn(episode)) is not None:
            said = ((path[:1], turn.question, True), (path, turn.answer, False))
            return [_Lesson(site, places, episode.heading_rad, text, asks) for places, text, asks in said if text]
        rng = random.Random(f"{self._material.seed} {episode.id}")
        return [make(site, rng) for make in (_question, _answer) * (_LESSONS_AN_EPISODE // 2) * self._can_generate]

    def _texts(self) -> Iterator[str]:
        rng = random.Random(0)
        yield from (lesson.text for lesson in self._taught)
        for site in self._some_sites(_GENERATED_FOR_WORDS, rng):
            yield from (make(site, rng).text for make in (_question, _answer))


def _question(site: Site, rng: random.Random) -> _Lesson:
    place, heading_rad = any_place(site, rng), rng.uniform(0, math.tau)
    return _Lesson(site, [place], heading_rad, generated_question(site, place, heading_rad, rng), True)


def _answer(site: Site, rng: random.Random) -> _Lesson:
    start, heading_rad = any_place(site, rng), rng.uniform(0, math.tau)
    ends = [place for place, away_m in enumerate(site.graph.distances[start].tolist()) if 0 < away_m < math.inf]
    if not ends:
        return _question(site, rng)
    path = site.graph.path(start, rng.choice(ends))[: MOST_EDGES + 1]
    return _Lesson(site, path, heading_rad, describe_route(site.atlas, path, heading_rad, rng=rng), False)
