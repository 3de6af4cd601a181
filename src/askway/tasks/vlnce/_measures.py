"""VLN-CE's metrics, as its own code defines them, but with exact DTW where that uses an approximation."""

from collections.abc import Callable

from scipy.spatial.distance import cdist

from askway import metrics
from askway.core import Trajectory
from askway.geometry import Floats
from askway.tasks._embodied import distances_left, effort
from askway.tasks._task import Scores
from askway.tasks.vlnce._episode import VlnceEpisode


def measure_walk(episode: VlnceEpisode, trajectory: Trajectory, to_goal_m: Callable[[Floats], float]) -> Scores:
    """Distances to the goal are shortest walks. Those to the reference path are straight lines."""
    walk, left_m = distances_left(episode, trajectory, to_goal_m)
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
