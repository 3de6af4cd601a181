"""Checking what an environment is asked for, and finding and ordering its episodes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from askway.core import InputError, setting_names
from askway.tasks import GENERATED_EPISODES, Episode, Task

_last_in_houses: dict[tuple[str, int, int | None], tuple[Any, ...]] = {}


def check_request(settings: Mapping[str, object], owners: Sequence[type[Any]], **counts: object) -> None:
    """Refuse a setting that none of `owners` has, and any count that is neither None nor positive."""
    known = [name for owner in owners for name in setting_names(owner) if name not in ("data", "sight", "world")]
    if unknown := settings.keys() - known:
        raise InputError(f"There is no setting {min(unknown)!r}. The settings are {', '.join(known)}.")
    for name, count in counts.items():
        if count is not None and not (isinstance(count, Integral) and int(count) > 0):
            raise InputError(f"{name} must be a whole number above 0, not {count!r}.")


def generate(task: Task[Any], seed: int, limit: int | None) -> tuple[Any, ...]:
    """The copies in a vector environment all want the same episodes, which take seconds to make."""
    request = repr(task), seed, limit
    episodes = _last_in_houses.get(request) or task.generate(seed=seed, count=limit or GENERATED_EPISODES).episodes
    # A user's mesh may change under its name.
    if getattr(task, "scene", None) is None:
        _last_in_houses.clear()
        _last_in_houses[request] = episodes
    return episodes


def endless_order(episodes: Iterable[Episode], repeats: int, rng: np.random.Generator) -> Iterator[Episode]:
    """Shuffled, but loading a scene takes as long as hundreds of steps, so its episodes stay together."""
    by_scene: dict[str, list[Episode]] = {}
    for episode in episodes:
        by_scene.setdefault(episode.scene, []).append(episode)
    scenes = list(by_scene.values())
    while True:
        for scene in rng.permutation(len(scenes)).tolist():
            for _ in range(repeats):
                yield from (scenes[scene][number] for number in rng.permutation(len(scenes[scene])).tolist())
