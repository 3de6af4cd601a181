"""FreeAskWorld's metrics. Distances to the goal are straight lines, as in the paper."""

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway import metrics
from askway.core import Trajectory
from askway.tasks._task import Scores
from askway.tasks.inquiry._episode import InquiryEpisode
from askway.worlds.town import Town
from askway.worlds.town.visit import length_m


def measure_visit(
    episode: InquiryEpisode, trajectory: Trajectory, town: Town, *, success_m: float, free_questions: int
) -> Scores:
    walk = np.array([(visit.pose.x, visit.pose.y) for visit in trajectory.path])
    left_m = np.linalg.norm(walk - town.map.landmarks[episode.goal].position, axis=1)
    room = [building.shop for building in town.buildings if building.shop][episode.goal].room
    is_there = (left_m <= success_m) | (room is not None and shapely.contains_xy(room, *walk.T))
    success, walked_m = float(trajectory.stopped and is_there[-1]), length_m(walk)
    return {
        "tl": walked_m,
        "sr": success,
        "spl": float(metrics.spl(success, length_m(np.array(episode.route)), walked_m)),
        "ne": float(left_m[-1]),
        "osr": float(is_there.any() and (trajectory.stopped or len(walk) > 1)),
        "one": float(left_m.min()),
        "ndi": float(max(len(trajectory.dialog) - free_questions, 0)),
        "collision_rate": float(trajectory.path[-1].hit is not None),
        "steps": float(len(walk) - 1 + trajectory.stopped),
    }
