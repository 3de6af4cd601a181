"""Training SCN or GCN to find where some words were said."""

import math
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Any, ClassVar, NamedTuple

import numpy as np
import torch
from torch import Tensor

from askway.core import Turn
from askway.learning import Vocabulary, check_sight, feature_size
from askway.learning.localizing import (
    HEADINGS,
    Gazetteer,
    LocalizerConfig,
    LocalizerNetwork,
    load_localizer,
    query_of,
    spelled,
    texts_of,
)
from askway.training._course import Material, Preset
from askway.training.dialog._course import DialogCourse, Regime
from askway.training.dialog._spoken import any_place, generated_question, human_turn
from askway.worlds import Site

_FOUND_WITHIN_M, _LAST_SENTENCES, _QUESTIONS_AN_EPISODE = 3.0, 2, 4
# People's dialogs give no heading, so some generated questions stay in each batch after pretraining.
_REHEARSED_SHARE = 0.25
_ASSESSED_AT_ONCE, _GENERATED_FOR_WORDS = 64, 100


class _Lesson(NamedTuple):
    site: Site
    dialog: Sequence[Turn]
    place: int
    heading_rad: float | None = None


class _LocalizerCourse(DialogCourse):
    tasks = ("way", "dialnav", "r2r")
    regimes: ClassVar[Mapping[Preset, Regime]] = {
        "tiny": Regime({"width": 16, "layers": 1, "dropout": 0.1}, 30, 6, 2e-2, 0.3),
        "small": Regime({}, 600, 16, 2e-3, 0.2),
        "paper": Regime({"width": 512, "layers": 3}, 20_000, 32, 2e-4, 0.2),
    }

    def prepare(self, material: Material) -> None:
        super().prepare(material)
        self._taught, self._aside = (
            [lesson for episode in episodes for lesson in self._lessons(episode)]
            for episodes in (material.taught, material.aside)
        )
        self._check_has(self._taught, self._aside)
        sight = self._sites[0].guide_sights[0]
        if material.start:
            self.network, header = load_localizer(material.start, self.model)
            check_sight(sight, self.network.config.feature_size, header, material.start)
        else:
            config = self._config(LocalizerConfig, kind=self.model, feature_size=feature_size(sight))
            self.network = LocalizerNetwork(config, Vocabulary.of(" ".join(spelled(each)) for each in self._texts()))
        self._house = cache(lambda site: Gazetteer(site.atlas, self.network.vocabulary))

    def losses(self, step: int, rng: random.Random) -> Mapping[str, Tensor]:
        size = self._regime.batch
        generated = (
            size if self._is_pretraining(step) else int(size * _REHEARSED_SHARE * bool(self._regime.pretraining))
        )
        lessons = [_generated(site, rng) for site in self._some_sites(generated, rng)]
        lessons += rng.choices(self._taught, k=size - len(lessons))
        found: dict[str, list[Tensor]] = {"place": [], "nearby": [], "heading": []}
        for lesson, places, headings in self._guesses(lessons):
            found["place"].append(-places[lesson.place])
            found["nearby"].append(-places[_near(lesson)].logsumexp(0))
            if lesson.heading_rad is not None:
                found["heading"].append(-headings[round(lesson.heading_rad / math.tau * HEADINGS) % HEADINGS])
        return {name: torch.stack(each).mean() for name, each in found.items() if each}

    def assess(self) -> Mapping[str, float]:
        """Few dialogs are held aside, so the belief put near the truth, as a geometric mean, steadies the choice."""
        hits, logs = [], []
        for first in range(0, len(self._aside), _ASSESSED_AT_ONCE):
            for lesson, places, _ in self._guesses(self._aside[first : first + _ASSESSED_AT_ONCE]):
                belief, near = places.exp().cpu().numpy(), _near(lesson)
                hits.append(int(np.argmax((lesson.site.graph.distances <= _FOUND_WITHIN_M) @ belief)) in near)
                logs.append(float(places[near].logsumexp(0)))
        return {"within 3 m": fmean(hits), "belief": math.exp(fmean(logs))}

    def _guesses(self, lessons: Sequence[_Lesson]) -> Iterator[tuple[_Lesson, Tensor, Tensor]]:
        network = self.network
        queries = [query_of(lesson.dialog, network.vocabulary) for lesson in lessons]
        places = cache(network.places)
        for lesson, query, read in zip(lessons, queries, network.read(queries), strict=True):
            house = self._house(lesson.site)
            headings = None if lesson.heading_rad is None else network.headings(house, [lesson.place], query, read)[0]
            yield lesson, network(house, places(house), query, read), headings

    def _lessons(self, episode: Any) -> list[_Lesson]:
        task = self._material.task
        site = task.site_of(episode)
        if task.name == "dialnav":
            if (turn := human_turn(episode)) is not None:
                return [_Lesson(site, [Turn(turn.question, "")], site.numbers[episode.start])]
            rng = random.Random(f"{self._material.seed} {episode.id}")
            return [_generated(site, rng) for _ in range(_QUESTIONS_AN_EPISODE * self._can_generate)]
        # An instruction ends by describing where to stop.
        ending = " ".join(re.split(r"(?<=\.)\s+", episode.instruction)[-_LAST_SENTENCES:])
        dialog = episode.history if task.name == "way" else [Turn(ending, "")]
        return [_Lesson(site, dialog, site.numbers[name]) for name in episode.goals[:1]]

    def _texts(self) -> Iterator[str]:
        rng = random.Random(0)
        lessons = [*self._taught, *(_generated(site, rng) for site in self._some_sites(_GENERATED_FOR_WORDS, rng))]
        yield from (f"{turn.question} {turn.answer}" for lesson in lessons for turn in lesson.dialog)
        # Once a house, so that a word of only one or two houses stays unknown.
        for site in self._sites:
            texts = {text for sight in site.guide_sights for text, _ in texts_of(sight)}
            yield " ".join(set(" ".join(texts).split()))


class ScnCourse(_LocalizerCourse):
    model = "scn"


class GcnCourse(_LocalizerCourse):
    model = "gcn"


def _generated(site: Site, rng: random.Random) -> _Lesson:
    place, heading_rad = any_place(site, rng), rng.uniform(0, math.tau)
    return _Lesson(site, [Turn(generated_question(site, place, heading_rad, rng), "")], place, heading_rad)


def _near(lesson: _Lesson) -> list[int]:
    return np.flatnonzero(lesson.site.graph.distances[lesson.place] <= _FOUND_WITHIN_M).tolist()
