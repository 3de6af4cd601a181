"""What the trainer needs from anything that can be trained, and what it gives to it."""

import random
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal

from torch import Tensor, nn

from askway.core import InputError
from askway.learning import Header
from askway.recording import Recording
from askway.tasks import Episode

Preset = Literal["tiny", "small", "paper"]
_ASIDE_SHARE, _MOST_ASIDE = 0.1, 900


def given(**settings: Any) -> dict[str, Any]:
    """Those that the user set."""
    return {name: value for name, value in settings.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Recorded(Episode):
    recording: Recording


@dataclass(frozen=True, kw_only=True, eq=False)
class Material:
    """What there is to learn from.

    Attributes:
        task: It has read or generated the episodes, and has their houses. Recorded episodes have none.
        start: Weights to begin from, or to build on, if the user gave any.
        settings: All that the user set.
    """

    task: Any
    episodes: Sequence[Episode]
    sight: str
    preset: Preset
    seed: int
    start: Path | None
    settings: Mapping[str, object]

    @cached_property
    def _houses_aside(self) -> set[str]:
        """They depend on the names alone, so that a model which builds on another holds the same ones aside."""
        scenes = sorted({each.scene for each in self.episodes}, key=lambda scene: zlib.crc32(scene.encode()))
        if len(scenes) < 2:
            raise InputError("Training needs two houses or towns at least, as some are held aside. Give more episodes.")
        by_name = {scene for scene in scenes[:-1] if zlib.crc32(scene.encode()) < _ASIDE_SHARE * 2**32}
        return by_name or {scenes[0]}

    @property
    def taught(self) -> list[Episode]:
        return [each for each in self.episodes if each.scene not in self._houses_aside]

    @property
    def aside(self) -> list[Episode]:
        """Episodes of houses that are never trained on, by which the best checkpoint is chosen."""
        found = [each for each in self.episodes if each.scene in self._houses_aside]
        return random.Random(0).sample(found, min(len(found), _MOST_ASIDE))


class Course(ABC):
    """One kind of training. Its constructor's named parameters are its settings; `prepare` does the slow work.

    Attributes:
        tasks: Those whose episodes it can learn from. The first is the default.
        parts: Classes whose settings it takes too.
        task_defaults: The task's settings, where the user gives no others.
        generated: How many episodes are generated if none are given.
        takes_recordings: Whether its episodes may be `Recorded`.
    """

    tasks: ClassVar[tuple[str, ...]]
    parts: ClassVar[tuple[Callable[..., Any], ...]] = ()
    task_defaults: ClassVar[Mapping[str, object]] = {}
    generated: ClassVar[Mapping[Preset, int]] = {"tiny": 30, "small": 1500, "paper": 20_000}
    takes_recordings: ClassVar[bool] = False

    network: nn.Module
    steps: int
    learning_rate: float

    @abstractmethod
    def prepare(self, material: Material) -> None:
        """Make `network`, and set `steps` and `learning_rate`."""

    @abstractmethod
    def header(self) -> Header:
        """What the weights are saved with."""

    @abstractmethod
    def losses(self, step: int, rng: random.Random) -> Mapping[str, Tensor]:
        """Named losses on one batch, which depends on the step and `rng` alone. Their sum is lowered."""

    @abstractmethod
    def assess(self) -> Mapping[str, float]:
        """Shares from 0 to 1, on the houses held aside. The checkpoint with the highest mean is kept."""

    def saved(self) -> nn.Module:
        """The part of `network` that is needed to play."""
        return self.network
