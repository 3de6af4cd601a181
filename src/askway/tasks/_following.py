"""R2R's metrics, which NDH shares: ending near a reference path's end, and keeping to it."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from askway import metrics
from askway.core import Trajectory
from askway.geometry import Floats
from askway.tasks._house_task import HouseEpisode, failed
from askway.tasks._task import Scores
from askway.worlds import Site

# Walks are padded to the longest in their batch, so very different lengths go in different batches.
_BATCH_SPREAD_PLACES = 32
_BATCH_CELLS = 1 << 20


def measure_following(
    episodes: Sequence[HouseEpisode], trajectories: Sequence[Trajectory], layout: Callable[[str], Site]
) -> list[Scores]:
    """Each episode's scores; none where it has no reference path. Turns on the spot are not steps."""
    batches: dict[tuple[str, int, int], list[int]] = defaultdict(list)
    for number, (episode, trajectory) in enumerate(zip(episodes, trajectories, strict=True)):
        if episode.reference:
            batches[episode.scene, len(episode.reference), len(trajectory.path) // _BATCH_SPREAD_PLACES].append(number)
    scores: list[Scores] = [{} for _ in episodes]
    for (scene, reference_places, spread), numbers in batches.items():
        size = max(1, _BATCH_CELLS // (reference_places * (spread + 1) * _BATCH_SPREAD_PLACES))
        for batch in (numbers[first : first + size] for first in range(0, len(numbers), size)):
            columns = _measure_batch(layout(scene), [episodes[n] for n in batch], [trajectories[n] for n in batch])
            for number, row in zip(batch, np.column_stack(list(columns.values())).tolist(), strict=True):
                scores[number].update(zip(columns, row, strict=True))
    return scores


def _measure_batch(
    site: Site, episodes: Sequence[HouseEpisode], trajectories: Sequence[Trajectory]
) -> dict[str, Floats]:
    numbers, distances = site.numbers, site.graph.distances
    references = np.array([numbers[name] for episode in episodes for name in episode.reference])
    references = references.reshape(len(episodes), -1)

    places = np.array([numbers[visit.place or ""] for trajectory in trajectories for visit in trajectory.path])
    sizes = np.array([len(trajectory.path) for trajectory in trajectories])
    starts = sizes.cumsum() - sizes
    moved = np.diff(places, prepend=-1) != 0
    moved[starts] = True
    points = np.add.reduceat(moved.astype(np.intp), starts)
    # Padding a walk with its last place changes no metric but nDTW, which is told where each walk ends.
    walks = places[moved][
        (points.cumsum() - points)[:, None] + np.minimum(np.arange(points.max()), points[:, None] - 1)
    ]

    gaps = distances[references[:, :, None], walks[:, None, :]]
    walked_m, reference_m = (distances[paths[:, :-1], paths[:, 1:]].sum(axis=1) for paths in (walks, references))
    to_goal_m = gaps[:, -1]
    nearest_m = to_goal_m.min(axis=1)
    counts = np.array([not failed(trajectory) for trajectory in trajectories], dtype=float)
    success = counts * (to_goal_m[:, -1] < metrics.SUCCESS_RADIUS_M)
    ndtw = metrics.ndtw(gaps, points)
    return {
        "sr": success,
        "osr": counts * (nearest_m < metrics.SUCCESS_RADIUS_M),
        "spl": metrics.spl(success, to_goal_m[:, 0], walked_m),
        "ne": to_goal_m[:, -1],
        "one": nearest_m,
        "tl": walked_m,
        "ndtw": ndtw,
        "sdtw": success * ndtw,
        "cls": metrics.cls(gaps, reference_m, walked_m),
    }
