"""Random choices that come out the same everywhere."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

_T = TypeVar("_T")


class DeadEnd(Exception):
    """The choices made so far lead to nothing sound, so the generator must start again."""


class Dice:
    """Draws only on `Random.random`, the one method whose sequence Python promises to keep."""

    def __init__(self, *key: int | str) -> None:
        self._random = random.Random("/".join(map(str, key))).random

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def between(self, low: int, high: int, step: int = 1) -> int:
        """One of `low`, `low + step`, ... up to and including `high`."""
        return low + step * int(self._random() * ((high - low) // step + 1))

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def pick(self, options: Sequence[_T]) -> _T:
        return options[int(self._random() * len(options))]

    def shuffled(self, options: Iterable[_T]) -> list[_T]:
        return sorted(options, key=lambda _: self._random())
