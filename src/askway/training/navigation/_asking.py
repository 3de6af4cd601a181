"""Training DialNav's decision head, on top of a navigator that stays as it is."""

import random
from collections.abc import Iterator, Mapping, Sequence

import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor

from askway.core import InputError
from askway.learning import Header, check_sight, load_navigator, new_navigator
from askway.tasks import Episode
from askway.training._course import Course, Material
from askway.training.navigation._lessons import Houses, Lesson, lessons_of
from askway.training.navigation._rollouts import Rollout

_STEPS = {"tiny": 20, "small": 600, "paper": 5000}
_BATCH, _ASSESSED = 32, 256


class AskCourse(Course):
    """With RAIN-Segment it learns where people asked. Otherwise it learns where the navigator is about to go wrong."""

    tasks = ("dialnav",)

    def __init__(self, steps: PositiveInt | None = None, learning_rate: PositiveFloat = 2e-3) -> None:
        self._steps, self.learning_rate = steps, learning_rate

    def prepare(self, material: Material) -> None:
        if material.start is None:
            raise InputError(
                "The decision head needs a navigator. "
                "Run `askway train duet --task dialnav --out DIR`, then add --weights DIR."
            )
        navigator, self._header = load_navigator(material.start, "duet", "hamt")
        sight = material.task.site_of(material.episodes[0]).navigator_sights[0]
        check_sight(sight, navigator.config.feature_size, self._header, material.start)
        self.network = new_navigator(navigator.config.model_copy(update={"asks": True}), navigator.vocabulary)
        self.network.load_state_dict(navigator.state_dict(), strict=False)
        self.network.requires_grad_(False).ask_head.requires_grad_(True)
        self.steps, self._houses = self._steps or _STEPS[material.preset], Houses(navigator.vocabulary)
        self._is_human = any(getattr(each, "next_asked_at", None) for each in material.episodes)
        self._taught, self._aside = (self._lessons(material, each) for each in (material.taught, material.aside))

    def header(self) -> Header:
        return self._header.model_copy(update={"config": self.network.config.model_dump()})

    def losses(self, step: int, rng: random.Random) -> Mapping[str, Tensor]:
        logits, asks = self._judged(rng.choices(self._taught, k=_BATCH))
        return {"asking": torch.nn.functional.binary_cross_entropy_with_logits(logits, asks.float())}

    def assess(self) -> Mapping[str, float]:
        """The chance that a decision which needs a question is ranked above one which does not."""
        logits, asks = self._judged(random.Random(0).sample(self._aside, min(len(self._aside), _ASSESSED)))
        return {"AUC": float((logits[asks][:, None] > logits[~asks]).float().mean().nan_to_num(0.5))}

    def _judged(self, lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
        self.network.eval()
        strides = list(Rollout(self.network, self._houses, lessons, "teacher" if self._is_human else "greedy"))
        logits = [self.network.ask_logits(each.decision, each.batch) for each in strides]
        if not self._is_human:
            return torch.cat(logits), torch.cat([each.decision.places.argmax(1) != each.places for each in strides])
        asked = torch.tensor([isinstance(each, _Questioned) for each in lessons], device=self.network.device)
        return torch.cat(logits), torch.cat([(each.places == 0) & asked[list(each.batch.episodes)] for each in strides])

    def _lessons(self, material: Material, episodes: Sequence[Episode]) -> list[Lesson]:
        return (
            list(_to_questions(material, episodes))
            if self._is_human
            else lessons_of(material.task, episodes, material.seed)
        )


class _Questioned(Lesson):
    """Its goal is the place where a person asked next."""


def _to_questions(material: Material, episodes: Sequence[Episode]) -> Iterator[Lesson]:
    """Each segment's lesson, up to the next question. A game's last has none, and shows when not to ask."""
    for episode in episodes:
        lesson = lessons_of(material.task, [episode], material.seed, answered=False)[0]
        if (place := lesson.site.numbers.get(getattr(episode, "next_asked_at", None) or "")) is not None:
            path = tuple(lesson.site.graph.path(lesson.path[0], place))
            yield _Questioned(
                site=lesson.site, text=lesson.text, heading_rad=lesson.heading_rad, path=path, goals=(place,)
            )
        else:
            yield lesson
