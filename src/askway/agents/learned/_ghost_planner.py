"""Choosing where to go with a trained ETPNav or BEVBert, from observations alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from askway.agents._seeing import Seeing
from askway.core import Observation
from askway.geometry import Floats, Pose, heading_of
from askway.learning import Batch, BestStop, weights_file
from askway.learning.continuous import GhostWalk, load_continuous, look_of
from askway.mapping.waypoints import WaypointGenerator


@dataclass(frozen=True, eq=False)
class Choice:
    """`route` has the positions on the way to the chosen ghost. `pace_m` is how far to go in 1, 2 and 3 s."""

    route: Floats
    pace_m: Floats | None = None

    @property
    def is_stop(self) -> bool:
        return not len(self.route)


class GhostPlanner:
    def __init__(self, weights: Path | None, model: str, *, skeleton: bool) -> None:
        self._network, header = load_continuous(weights_file(weights, model), model)
        self.provenance, self._generator = header.provenance, WaypointGenerator() if skeleton else None

    @property
    def is_spent(self) -> bool:
        return len(self._walk.trail) >= self._network.config.navigator.max_decisions

    @torch.inference_mode()
    def begin(self, instruction: str) -> None:
        navigator = self._network.navigator
        self._memory, self._walk, self._best = (
            navigator.read(navigator.numbered([instruction])),
            GhostWalk(),
            BestStop(),
        )
        self._aimed_at: int | None = None

    @torch.inference_mode()
    def choose(self, observation: Observation, before: Sequence[Pose] | None = None, *, is_kept: bool = True) -> Choice:
        """`before` are the poses of the earlier seconds, where time passes. What is not kept leaves no trace."""
        network, pose = self._network, observation.odometry
        if observation.sight.frames[0].masks is None:
            observation = Seeing().labelled(observation, closely=True)
        frames, is_paced = observation.sight.frames, before is not None and network.config.is_paced
        predicted = network.predictor([look := look_of(frames, pose, before if is_paced else None)])
        if self._generator is None:
            (waypoints,) = predicted.waypoints()
        else:
            found = self._generator([each for each in frames if not each.pitch_rad], observation.body)
            waypoints = np.reshape([(*each.offset, 1 / len(found.points)) for each in found.points], (-1, 4))
        walk, memory = (self._walk, self._memory) if is_kept else (self._walk.fork(), replace(self._memory))
        network.arrive(walk, look, self._aimed_at if before is None else walk.ghost_near(pose.position), waypoints)
        chances = network(memory, Batch([walk], [0], network.navigator.device)).places[0].softmax(0).numpy()
        self._best.consider(walk, chances, chances[:0])
        if not (choice := int(chances.argmax())):
            return Choice(np.zeros((0, 3)))
        self._aimed_at, route = choice - 1, walk.route_to(choice - 1)
        return Choice(route, predicted.pace_m(heading_of(pose.sees(route[0]))) if is_paced else None)

    def way_to_best_stop(self) -> Floats:
        return self._walk.route_to(self._best.place)[: 0 if self._best.place == self._walk.here else None]
