"""Open-loop evaluation, as in nuScenes: at each recorded step, where would the agent be in 1, 2 and 3 seconds?"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Protocol, runtime_checkable

import numpy as np

from askway.core import Agent, Body, InputError, Move, Observation, PrivilegedAgent, RuleError, Step, Stop
from askway.geometry import Floats
from askway.recording._reconstruction import Reconstruction
from askway.recording._recording import Recording
from askway.recording._story import STEPS_A_SECOND
from askway.worlds import CameraSight, as_move, offset_of

HORIZONS_S = (1, 2, 3)


@runtime_checkable
class Forecaster(Protocol):
    """An agent that can say where its present plan leads. Any other is taken to repeat its move's displacement."""

    def forecast(self, lengths_m: Sequence[float]) -> Floats:
        """After `act`: the x and y, in the frame of its odometry, that it would reach by walking each length."""


def open_loop_scores(recording: Recording, agent: Agent, sight: CameraSight, *, seed: int) -> dict[str, float]:
    """Means over the steps that have three more after them. The agent is shown the recording, whatever it does."""
    twin, details, poses = Reconstruction(recording), recording.details, recording.poses
    errors_m, collisions = [], []
    agent.reset(seed=seed)
    if isinstance(agent, PrivilegedAgent):
        raise InputError(
            "A privileged agent needs a world. In a recording the expert's error is 0, as it is the truth."
        )
    for step, observation in recording.observations(sight):
        if not all(step + seconds in poses for seconds in HORIZONS_S):
            break
        if step == details.first_step and (check := getattr(agent, "check_task", None)):
            check(observation)
        origin = poses[details.first_step]
        planned = [
            origin.position[:2] + offset_of(origin, Move(y, x)) for x, y in _plan(agent, observation, details.body)
        ]
        errors_m.append(
            [math.dist(spot, poses[step + s].position[:2]) for s, spot in zip(HORIZONS_S, planned, strict=True)]
        )
        hits = [
            twin.collides(step + s, spot, details.body.radius_m) and _is_sound(twin, recording, step, step + s)
            for s, spot in zip(HORIZONS_S, planned, strict=True)
        ]
        collisions.append(np.logical_or.accumulate(hits))
    if not errors_m:
        return {}
    scores: dict[str, float] = {}
    for name, values in (("l2", errors_m), ("collision", collisions)):
        means = np.mean(values, axis=0).tolist()
        scores |= {f"{name}_{s}s": mean for s, mean in zip(HORIZONS_S, means, strict=True)} | {name: fmean(means)}
    return scores


def _is_sound(twin: Reconstruction, recording: Recording, *steps: int) -> bool:
    """Where the recorded robot changes floor or seems to collide, as on stairs, the reconstruction cannot judge."""
    collides = (twin.collides(step, recording.poses[step].position, recording.details.body.radius_m) for step in steps)
    return len(set(map(twin.map_at, steps))) == 1 and not any(collides)


def _plan(agent: Agent, observation: Observation, body: Body) -> Floats:
    action, here, seconds = agent.act(observation), observation.odometry, np.array(HORIZONS_S)
    if type(action) not in observation.allowed:
        raise RuleError(f"the agent returned {action!r}, but in a recording it can only move or stop")
    if isinstance(action, Stop):
        return np.tile(here.position[:2], (len(seconds), 1))
    speed_m_s = body.pace.speed_m_s if body.pace else body.forward_m * STEPS_A_SECOND
    if isinstance(agent, Forecaster):
        return np.reshape(agent.forecast((speed_m_s * seconds).tolist()), (len(seconds), 2))
    assert isinstance(action, Step | Move)
    move = Move() if action in (Step.LOOK_UP, Step.LOOK_DOWN) else as_move(action, body)
    offset = np.array(offset_of(here, move)) * (speed_m_s / body.forward_m if isinstance(action, Step) else 1)
    planned: Floats = here.position[:2] + seconds[:, None] * offset * speed_m_s / max(np.hypot(*offset), speed_m_s)
    return planned
