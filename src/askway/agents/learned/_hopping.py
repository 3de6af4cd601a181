"""ETPNav and BEVBert as agents: predict waypoints, choose a ghost, and walk to it."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Literal

import numpy as np

from askway.agents._looking import sees_all_round
from askway.agents.learned._controller import Controller
from askway.core import Action, InputError, Observation, Stop
from askway.geometry import Floats, Pose

_PLACES_APART_M = 2.5


class _Hopper:
    task_defaults: ClassVar[dict[str, object]] = {"views": 4, "world": "3d"}
    _model: ClassVar[str]

    def __init__(self, weights: Path | None = None, waypoints: Literal["learned", "skeleton"] = "learned") -> None:
        from askway.agents.learned._ghost_planner import GhostPlanner

        self._planner = GhostPlanner(weights, self._model, skeleton=waypoints == "skeleton")
        self.provenance = self._planner.provenance

    def check_task(self, observation: Observation) -> None:
        if observation.body is None or not sees_all_round(observation.sight.frames):
            raise InputError(
                f"{self._model} needs a 3D world and cameras that see all round, such as vlnce or inquiry."
            )
        if observation.body.pace and observation.sight.frames[0].masks is None:
            raise InputError(
                f"In a town {self._model} needs the names of the ground and the signs. Use --sight labels."
            )

    def reset(self, *, seed: int) -> None:
        self._poses: list[Pose] = []
        self._controller, self._is_last_leg = Controller(), False
        self._pace_m: Floats | None = None

    def act(self, observation: Observation) -> Action:
        if not self._poses:
            self.check_task(observation)
            self._planner.begin(observation.instruction)
        assert observation.body is not None
        action = self._in_traffic(observation) if observation.body.pace else self._indoors(observation)
        self._poses.append(observation.odometry)
        return action if observation.decisions_left > 1 else Stop()

    def forecast(self, lengths_m: Sequence[float]) -> Floats:
        """Where it has learnt a pace, that takes the place of the full speed."""
        return self._controller.ahead(self._poses[-1], np.array(lengths_m) if self._pace_m is None else self._pace_m)

    def _indoors(self, observation: Observation) -> Action:
        """It decides only where a walk ends, and in the end goes back to where it was surest of stopping."""
        while (step := self._controller.step(observation)) is None:
            if self._is_last_leg:
                return Stop()
            choice = self._planner.choose(observation)
            self._is_last_leg = choice.is_stop or self._planner.is_spent
            self._controller.follow(self._planner.way_to_best_stop() if self._is_last_leg else choice.route)
        return step

    def _in_traffic(self, observation: Observation) -> Action:
        """It decides every second, but puts a place on its map only every few metres."""
        is_kept = not self._poses or math.dist(self._kept_at, observation.odometry.position) > _PLACES_APART_M
        if is_kept:
            self._kept_at: Floats = observation.odometry.position
        choice = self._planner.choose(observation, self._poses, is_kept=is_kept)
        if choice.is_stop:
            return Stop()
        self._controller.follow(choice.route)
        self._pace_m = choice.pace_m
        return self._controller.move(observation, math.inf if choice.pace_m is None else choice.pace_m[0])


class EtpNav(_Hopper):
    """ETPNav: a graph transformer chooses among predicted waypoints, those that it passed by included.

    Args:
        weights: From `askway train etpnav`.
        waypoints: With `skeleton`, STRIDER's take the place of the predicted ones.
    """

    _model = "etpnav"


class BevBert(_Hopper):
    """BEVBert: ETPNav, with a second opinion from a bird's-eye grid of what is near.

    Args:
        weights: From `askway train bevbert`.
        waypoints: With `skeleton`, STRIDER's take the place of the predicted ones.
    """

    _model = "bevbert"
