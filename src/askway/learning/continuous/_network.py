"""A waypoint predictor and the navigator that chooses among its waypoints, which share one file of weights."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, cast

import numpy as np
from pydantic import BaseModel, ConfigDict, Field
from torch import nn

from askway.geometry import Floats
from askway.learning._batches import Batch
from askway.learning._config import NavigatorConfig
from askway.learning._encoders import Memory
from askway.learning._loading import new_navigator
from askway.learning._navigator import Decision
from askway.learning._vocabulary import Vocabulary
from askway.learning._weights import Header, filled, load_tensors
from askway.learning.continuous._ghosts import GhostWalk
from askway.learning.continuous._look import Look
from askway.learning.continuous._predictor import WaypointPredictor
from askway.learning.continuous._rows import rows_of

_STOP_CHANCE, _PASSED_CHANCE = 0.05, 0.002


class ContinuousConfig(BaseModel):
    """With `is_paced`, it has learnt how fast to go from recordings in which time passes."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    navigator: NavigatorConfig
    predictor_width: Annotated[int, Field(ge=8, le=1024)] = 64
    is_paced: bool = False


class ContinuousNetwork(nn.Module):
    def __init__(self, config: ContinuousConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.predictor = WaypointPredictor(config.predictor_width)
        self.navigator = new_navigator(config.navigator, vocabulary)

    def arrive(self, walk: GhostWalk, look: Look, ghost: int | None, waypoints: Floats) -> None:
        """Put a look and its waypoints, each with its chance, on the map, in playing and in training."""
        near: Sequence[Look] = walk.stand(look, ghost)
        near = near if self.config.navigator.kind == "bevbert" else ()
        walk.see(look.pose, rows_of(look, waypoints[:, :3], self.navigator.vocabulary, near))
        walk.chances = waypoints[:, 3]

    def forward(self, memory: Memory, batch: Batch) -> Decision:
        """In a town the predictor knows which way the body was going, so the navigator starts from its chances.

        A few hundred recordings are too few for it to learn that again.
        """
        decision: Decision = self.navigator(memory, batch)
        if not self.config.is_paced:
            return decision
        chances = np.full(decision.places.shape, _PASSED_CHANCE)
        for own, walk in zip(chances, cast(Sequence[GhostWalk], batch.walks), strict=True):
            own[0], own[1 + np.array(walk.ways, int)] = _STOP_CHANCE, np.maximum(walk.chances, _PASSED_CHANCE)
        return replace(decision, places=decision.places + batch.tensor(np.log(chances), decision.places.dtype))


def load_continuous(file: Path, *models: str) -> tuple[ContinuousNetwork, Header]:
    tensors, header = load_tensors(file, *models)
    config = header.config_as(ContinuousConfig, file)
    return filled(lambda: ContinuousNetwork(config, Vocabulary(header.vocabulary)), tensors, file, header.model), header
