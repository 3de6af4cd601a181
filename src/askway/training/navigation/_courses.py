"""Training DUET or HAMT: pretraining, then teacher-forced and sampled rollouts in turn."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, PositiveFloat, PositiveInt
from torch import Tensor, nn

from askway import metrics
from askway.agents.mic import Planner
from askway.core import InputError, configure
from askway.learning import (
    Header,
    NavigatorNetwork,
    Vocabulary,
    feature_size,
    load_navigator,
    new_navigator,
)
from askway.training._course import Course, Material, given
from askway.training.navigation._lessons import Houses, Lesson, lessons_of, spoken_lesson
from askway.training.navigation._presets import REGIMES, navigator_config
from askway.training.navigation._pretraining import Masking
from askway.training.navigation._rollouts import Policy, Rollout, imitation_losses
from askway.training.navigation._sources import generated_lessons, seen_texts

_SORTED_BATCHES, _ASSESSED_AT_ONCE, _SPOKEN_FOR_WORDS = 12, 128, 5
_SHORTER_FROM_WEIGHTS = 3


class NavigatorCourse(Course):
    """Settings that are left out are the preset's.

    Args:
        pretraining: The share of the steps that is spent on it. With 0 there is none, as when weights are given.
        mirror: Whether half of the lessons are seen in a mirror, with left and right exchanged.
    """

    tasks = ("r2r", "reverie", "ndh", "dialnav")
    kind: ClassVar[Literal["duet", "hamt"]]

    def __init__(
        self,
        steps: PositiveInt | None = None,
        batch: Annotated[int, Field(ge=1, le=4096)] | None = None,
        learning_rate: PositiveFloat | None = None,
        pretraining: Annotated[float, Field(ge=0, le=1)] | None = None,
        mirror: bool = True,
        width: int | None = None,
        cross_layers: int | None = None,
        recurrent: bool | None = None,
        dropout: float | None = None,
    ) -> None:
        self._chosen = given(steps=steps, batch=batch, learning_rate=learning_rate, pretraining=pretraining)
        self._size = given(width=width, cross_layers=cross_layers, recurrent=recurrent, dropout=dropout)
        self._mirror = mirror
        self._planner: Any = None

    def prepare(self, material: Material) -> None:
        usual = REGIMES[material.preset]
        if material.start:
            usual = usual._replace(pretraining=0, steps=usual.steps // _SHORTER_FROM_WEIGHTS)
        elif self._planner and material.preset == "small":
            # Plans make texts longer, and a step nearly twice as slow.
            usual = usual._replace(steps=usual.steps // 2)
        self._regime = regime = usual._replace(**self._chosen)
        self.steps, self.learning_rate = regime.steps, regime.learning_rate
        self._material = material
        self._taught, self._aside = (
            lessons_of(material.task, each, material.seed) for each in (material.taught, material.aside)
        )
        sites = list(dict.fromkeys(lesson.site for lesson in self._taught))
        features = feature_size(sites[0].navigator_sights[0])
        # Generated houses have no features, and the speaker needs words.
        self._generated = generated_lessons(regime.houses if regime.pretraining and not features else 0, material.seed)
        worded = [
            site
            for site in sites
            if any(each.labels or any(view.captions for view in each.views) for each in site.guide_sights)
        ]
        self._spoken_in = [*worded, *dict.fromkeys(lesson.site for lesson in self._generated)]
        self._navigator = self._begin(features, sites)
        self._houses, self._masking = (
            Houses(self._navigator.vocabulary),
            Masking(self._navigator.config.width, features),
        )
        self.network = nn.ModuleList([self._navigator, self._masking])
        self._epoch = lru_cache(1)(self._shuffled)

    def header(self) -> Header:
        config, words = self._navigator.config.model_dump(), self._navigator.vocabulary.words
        return Header(model=self.kind, config=config, vocabulary=words, sight=self._material.sight)

    def saved(self) -> nn.Module:
        return self._navigator

    def losses(self, step: int, rng: random.Random) -> Mapping[str, Tensor]:
        batches = -(-len(self._taught) // self._regime.batch)
        lessons = self._epoch(step // batches)[step % batches]
        if step >= self._regime.pretraining * self.steps:
            policy: Policy = "sampled" if (step + step // batches) % 2 else "teacher"
            return imitation_losses(list(self._rollout(lessons, policy, rng, self._planner)))
        if step % 2 and self._spoken_in:
            lessons = [spoken_lesson(rng.choice(self._spoken_in), rng) for _ in lessons]
            lessons[: len(lessons) // 8] = rng.choices(self._generated or lessons, k=len(lessons) // 8)
        strides, masked = self._masking.run(self._navigator, self._rollout(lessons, "teacher", rng))
        return imitation_losses(strides) | masked

    def assess(self) -> Mapping[str, float]:
        lessons, scores = sorted(self._aside, key=lambda lesson: len(lesson.text)), []
        for first in range(0, len(lessons), _ASSESSED_AT_ONCE):
            some = lessons[first : first + _ASSESSED_AT_ONCE]
            for _ in (rollout := Rollout(self._navigator, self._houses, some, "greedy", planner=self._planner)):
                pass
            scores += [self._scores(lesson, *end) for lesson, end in zip(some, rollout.ends(), strict=True)]
        return {name: fmean(each[name] for each in scores) for name in scores[0]}

    def _scores(self, lesson: Lesson, end: int, walked_m: float, named: str | None) -> dict[str, float]:
        task, left_m, whole_m = self._material.task.name, lesson.to_goal_m[end], lesson.to_goal_m[lesson.path[0]]
        success = float(left_m < metrics.SUCCESS_RADIUS_M if task == "r2r" else left_m == 0)
        if task in ("ndh", "dialnav"):
            return {"SR": success, "progress": float(max(1 - left_m / whole_m, -1) if whole_m else success)}
        scores = {"SR": success, "SPL": float(metrics.spl(success, whole_m, walked_m))}
        return scores | ({"RGS": float(named == lesson.target)} if task == "reverie" else {})

    def _rollout(self, lessons: Sequence[Lesson], policy: Policy, rng: random.Random, planner: Any = None) -> Rollout:
        mirror = [self._mirror and rng.random() < 0.5 for _ in lessons]
        return Rollout(self._navigator, self._houses, lessons, policy, mirror=mirror, planner=planner)

    def _shuffled(self, epoch: int) -> list[list[Lesson]]:
        """A batch has texts of about one length, since all are padded to the longest."""
        rng, size = random.Random(f"{self._material.seed} epoch {epoch}"), self._regime.batch
        lessons, run = rng.sample(self._taught, len(self._taught)), size * _SORTED_BATCHES
        runs = (sorted(lessons[at : at + run], key=lambda each: len(each.text)) for at in range(0, len(lessons), run))
        batches = [each[at : at + size] for each in runs for at in range(0, len(each), size)]
        return rng.sample(batches, len(batches))

    def _begin(self, features: int, sites: Sequence[Any]) -> NavigatorNetwork:
        material = self._material
        if material.start is not None:
            navigator, _ = load_navigator(material.start, self.kind)
            if self._size or navigator.config.feature_size != features:
                raise InputError(
                    f"{material.start} fixes the network's size, and takes features of size "
                    f"{navigator.config.feature_size} (0 is words); these episodes have {features}. To begin anew, "
                    f"leave out --weights: askway train {self.kind} --out DIR"
                )
            return navigator
        config = navigator_config(kind=self.kind, feature_size=features, **{**self._regime.size, **self._size})
        return new_navigator(config, Vocabulary.of(self._texts(sites), least=1 if material.preset == "tiny" else 3))

    def _texts(self, sites: Sequence[Any]) -> Iterator[str]:
        rng = random.Random(0)
        yield from (lesson.text for lesson in (*self._taught, *self._generated))
        yield from (
            spoken_lesson(rng.choice(self._spoken_in), rng).text
            for _ in range(_SPOKEN_FOR_WORDS * len(self._spoken_in))
        )
        yield from (text for site in dict.fromkeys((*sites, *self._spoken_in)) for text in seen_texts(site))


class DuetCourse(NavigatorCourse):
    kind = "duet"


class HamtCourse(NavigatorCourse):
    kind = "hamt"


class MicCourse(DuetCourse):
    """DUET, reading the instructions that March-in-Chat's planner assembles. It takes the planner's settings too."""

    tasks = ("reverie",)  # type: ignore[assignment]
    parts = (Planner,)

    def prepare(self, material: Material) -> None:
        self._planner = configure(Planner, material.settings)
        super().prepare(material)
