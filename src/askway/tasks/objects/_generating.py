"""Drawing episodes: which object is wanted, and where the agent starts."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from askway.geometry import Floats, Pose
from askway.tasks._generated import Draft
from askway.tasks._routes import as_points
from askway.tasks.objects._episode import ObjectEpisode, Wish
from askway.tasks.objects._goals import ObjectGoal, goal_objects
from askway.tasks.objects._survey import Survey

if TYPE_CHECKING:
    from askway.walking import Walkable

EPISODES_PER_HOUSE = 5
WALK_M = (2.0, 30.0)
"""The least and the most that the shortest walk of a generated episode can be."""

_STARTS_TRIED = 200
_TREAD_M, _LEVEL_M = 0.35, 0.08


class Dealer:
    """Deals episodes scene by scene. It takes the wish that has been played least, of those that a scene can meet.

    Args:
        evenly: Whether a wish must wait once it is a house's worth ahead of another.
    """

    def __init__(self, wishes: Sequence[Wish], *, split: str = Draft.split, evenly: bool) -> None:
        self._wishes, self._split, self._evenly = wishes, split, evenly
        self._played: Counter[Wish] = Counter()

    @property
    def rarest(self) -> Wish:
        return min(self._wishes, key=self._played.__getitem__)

    def due(self) -> list[Wish]:
        """The wishes that may come next."""
        limit = self._played[self.rarest] + EPISODES_PER_HOUSE if self._evenly else math.inf
        return [wish for wish in self._wishes if self._played[wish] < limit]

    def deal(
        self, scene: str, survey: Survey, rng: random.Random, playable: Callable[[ObjectEpisode], bool]
    ) -> Iterator[ObjectEpisode]:
        """Episodes in one scene, for as long as it can meet a wish that is due."""
        hopeless: set[Wish] = set()
        while options := [wish for wish in self.due() if wish not in hopeless]:
            rng.shuffle(options)
            for wish in sorted(options, key=self._played.__getitem__):
                start = _start(survey, wish, random.Random(rng.getrandbits(64)))
                episode = start and ObjectEpisode(
                    id=str(self._played.total()),
                    scene=scene,
                    split=self._split,
                    instruction=wish.instruction,
                    start=start,
                    kinds=wish.kinds,
                )
                if episode and playable(episode):
                    self._played[wish] += 1
                    yield episode
                    break
                hopeless.add(wish)


def _start(survey: Survey, wish: Wish, rng: random.Random) -> Pose | None:
    """Starts are drawn evenly from the floor, so the first that is at a fitting distance is as fair as any."""
    if not (targets := goal_objects(survey, wish.kinds)):
        return None
    goal, points = ObjectGoal(survey, targets, seen=True), np.random.default_rng(rng.getrandbits(64))
    for _ in range(_STARTS_TRIED):
        [point] = as_points(survey.walkable.random_point(points)[None])
        feet = survey.walkable.snap(point)
        if WALK_M[0] <= goal(feet) <= WALK_M[1] and _is_level(survey.walkable, feet):
            return Pose(*point, round(rng.uniform(-math.pi, math.pi), 3))
    return None


def _is_level(walkable: "Walkable", feet: Floats) -> bool:
    """Nobody starts on the stairs."""
    offsets = _TREAD_M * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    return all(abs(walkable.step(feet, offset)[0][2] - feet[2]) < _LEVEL_M for offset in offsets)
