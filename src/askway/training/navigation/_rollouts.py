"""Many lessons walked at once. The network gets what it would from observations; only the labels are privileged."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor

from askway.learning import BARRED, Batch, BestStop, Decision, NavigatorNetwork, Walk, mirrored
from askway.training.navigation._lessons import Houses, Lesson

Policy = Literal["teacher", "sampled", "greedy"]
IGNORED = -100


@dataclass(frozen=True)
class Stride:
    """One decision of the walks that are still going, with the teacher's choice of place and of object for each."""

    batch: Batch
    decision: Decision
    places: Tensor
    objects: Tensor


class Rollout:
    """Iterating over it makes the decisions. Afterwards it has where each walk ended, and how far it went.

    Args:
        mirror: For each lesson, whether left and right change places, in its words and in its house.
        planner: March-in-Chat's, which adds to the words on the way.
    """

    def __init__(
        self,
        network: NavigatorNetwork,
        houses: Houses,
        lessons: Sequence[Lesson],
        policy: Policy,
        *,
        mirror: Sequence[bool] = (),
        planner: Any = None,
    ) -> None:
        self._network, self._houses, self.lessons, self._policy = network, houses, lessons, policy
        self.walks = [Walk(is_mirrored=each) for each in mirror or [False] * len(lessons)]
        self._plans = [planner.begin(lesson.text) for lesson in lessons] if planner else []
        self.best, self.walked_m = [BestStop() for _ in lessons], [0.0] * len(lessons)
        self.alter_words: Callable[[list[list[int]]], list[list[int]]] = lambda words: words
        self.alter_batch: Callable[[Batch], None] = lambda batch: None

    def __iter__(self) -> Iterator[Stride]:
        network, going, read, memory = self._network, list(range(len(self.lessons))), None, None
        numbered = cache(lambda text, is_mirrored: network.numbered([mirrored(text) if is_mirrored else text])[0])
        for number, lesson in enumerate(self.lessons):
            self._arrive(number, lesson.path[0], lesson.heading_rad)
        for step in range(network.config.max_decisions):
            if memory is None or (self._plans and read != self._texts()):
                read = self._texts()
                words = [[*numbered(text, walk.is_mirrored)] for text, walk in zip(read, self.walks, strict=True)]
                self.memory = memory = network.read(self.alter_words(words), memory)
            self.alter_batch(batch := Batch([self.walks[number] for number in going], going, network.device))
            decision = network(memory, batch)
            logits = decision.places.detach().cpu().numpy()
            labels = [self._label(number, step, row > BARRED / 2) for number, row in zip(going, logits, strict=True)]
            yield Stride(batch, decision, batch.tensor(labels), batch.tensor([self._object(each) for each in going]))
            choices = self._choices(going, decision, labels)
            is_last = step + 1 == network.config.max_decisions
            going = [
                number
                for number, choice in zip(going, choices, strict=True)
                if not is_last and self._go(number, choice)
            ]
            if not going:
                break

    def ends(self) -> Iterator[tuple[int, float, str | None]]:
        """After a greedy rollout: the place where each stops, the metres that it walked, and the object it names."""
        for walk, best, walked_m in zip(self.walks, self.best, self.walked_m, strict=True):
            yield _place(walk, best.place), walked_m + walk.distances_m[walk.here, best.place], best.name

    def _texts(self) -> list[str]:
        return [each.text for each in self._plans or self.lessons]

    def _arrive(self, number: int, place: int, heading_rad: float) -> None:
        site, with_keys = self.lessons[number].site, self.lessons[number].target is not None
        self.walks[number].arrive(place, heading_rad, *self._houses.at(site, place, with_keys=with_keys))
        if self._plans:
            self._plans[number].see(site.navigator_sights[place])

    def _label(self, number: int, step: int, is_open: np.ndarray) -> int:
        """To stop at a goal. Elsewhere, the open place through which the way to the goal is shortest."""
        walk, lesson = self.walks[number], self.lessons[number]
        places: list[Any] = walk.keys
        if self._policy == "teacher" and step + 1 < len(lesson.path) and places[walk.here] == lesson.path[step]:
            onward = 1 + places.index(lesson.path[step + 1])
            if is_open[onward] and (lesson.target is None or lesson.to_goal_m[places[walk.here]]):
                return onward
        through_m = np.where(
            is_open[1 : 1 + len(places)], walk.distances_m[walk.here] + lesson.to_goal_m[places], np.inf
        )
        return (
            0 if lesson.to_goal_m[places[walk.here]] == 0 or np.isinf(through_m.min()) else 1 + int(through_m.argmin())
        )

    def _object(self, number: int) -> int:
        panorama, target = self.walks[number].panorama, self.lessons[number].target
        if target is None or target not in panorama.objects:
            return IGNORED
        return len(panorama.kinds) - len(panorama.objects) + panorama.objects.index(target)

    def _choices(self, going: Sequence[int], decision: Decision, labels: Sequence[int]) -> Sequence[int]:
        if self._policy == "teacher":
            return labels
        chances = decision.places.detach().softmax(1)
        if self._policy == "sampled":
            # As in DUET, a walk that has come to its goal ends there.
            drawn = torch.multinomial(chances, 1)[:, 0].tolist()
            return [choice if label else 0 for choice, label in zip(drawn, labels, strict=True)]
        for number, own, objects in zip(
            going, chances.cpu().numpy(), decision.objects.detach().cpu().numpy(), strict=True
        ):
            self.best[number].consider(self.walks[number], own, objects)
        return chances.argmax(1).tolist()

    def _go(self, number: int, choice: int) -> bool:
        if not choice:
            return False
        walk, place = self.walks[number], choice - 1
        way = walk.way_into(place)
        assert way is not None
        x, y, _ = walk.positions[place] - walk.positions[way.place]
        self.walked_m[number] += walk.distances_m[walk.here, place]
        self._arrive(number, _place(walk, place), math.atan2(x, y))
        return True


def _place(walk: Walk, number: int) -> int:
    key: Any = walk.keys[number]
    return key


def imitation_losses(strides: Sequence[Stride]) -> dict[str, Tensor]:
    """The mean cross-entropy of the places, and of the objects where the target is in sight."""
    entropy = torch.nn.functional.cross_entropy
    places = sum(entropy(each.decision.places, each.places, reduction="sum") for each in strides)
    losses = {"action": places / max(sum(int((each.places != IGNORED).sum()) for each in strides), 1)}
    if seen := sum(int((each.objects != IGNORED).sum()) for each in strides):
        losses["object"] = (
            sum(entropy(each.decision.objects, each.objects, reduction="sum") for each in strides) / seen / 2
        )
    return losses
