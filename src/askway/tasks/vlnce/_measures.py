"""VLN-CE's metrics, as its own code defines them, but with exact DTW where that uses an approximation."""

import math
from collections.abc import Callable
from itertools import groupby

import numpy as np
from scipy.spatial.distance import cdist

from askway import metrics
from askway.core import InputError, Trajectory
from askway.geometry import Floats
from askway.tasks._embodied import effort
from askway.tasks._task import Scores
from askway.tasks.vlnce._episode import VlnceEpisode


def measure_walk(episode: VlnceEpisode, trajectory: Trajectory, to_goal_m: Callable[[Floats], float]) -> Scores:
    """Distances to the goal are shortest walks. Those to the reference path are straight lines."""
    walk = np.array([spot for spot, _ in groupby((v.pose.x, v.pose.y, v.pose.z) for v in trajectory.path)])
    left_m = [_reachable_m(to_goal_m, position) for position in walk]
    if math.isinf(left_m[-1]):
        left_m[-1] = _by_way_of_floor_m(walk, left_m, episode)
    scores = effort(trajectory)
    success = float(trajectory.stopped and left_m[-1] < metrics.SUCCESS_RADIUS_M)
    raised = len(trajectory.path) == 1 and not trajectory.stopped
    scores |= {
        "sr": success,
        "osr": float(not raised and min(left_m) < metrics.SUCCESS_RADIUS_M),
        "spl": float(metrics.spl(success, to_goal_m(episode.start.position), scores["tl"])),
        "ne": left_m[-1],
        "one": min(left_m),
    }
    if episode.locations:
        ndtw = float(metrics.ndtw(cdist(episode.locations, walk)))
        scores |= {"ndtw": ndtw, "sdtw": success * ndtw}
    return scores


def _reachable_m(to_goal_m: Callable[[Floats], float], position: Floats) -> float:
    """Another simulator's agent can stand in a few places where ours cannot."""
    try:
        return to_goal_m(position)
    except InputError:
        return math.inf


def _by_way_of_floor_m(walk: Floats, left_m: list[float], episode: VlnceEpisode) -> float:
    """From an end that is off our floor: back along the walk to where it left the floor, and on from there."""
    on_floor = np.flatnonzero(np.isfinite(left_m))
    if not len(on_floor):
        raise InputError(f"Episode {episode.id}: no position of its path is on the floor. Begin with its start.")
    return left_m[int(on_floor[-1])] + float(np.linalg.norm(np.diff(walk[on_floor[-1] :], axis=0), axis=1).sum())
