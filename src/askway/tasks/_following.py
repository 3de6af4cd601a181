"""R2R's metrics, which NDH shares: ending near a reference path's end, and keeping to it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby

import numpy as np

from askway import metrics
from askway.core import Trajectory
from askway.geometry import Floats, Ints
from askway.tasks._house_task import HouseEpisode, failed
from askway.tasks._task import Scores
from askway.worlds import Site

# Walks are padded to the longest in their batch, so very different lengths go in different batches.
_BATCH_SPREAD_PLACES = 32
_BATCH_CELLS = 1 << 20

_Played = tuple[HouseEpisode, Trajectory]


def measure_following(
    episodes: Sequence[HouseEpisode], trajectories: Sequence[Trajectory], layout: Callable[[str], Site]
) -> list[Scores]:
    """Each episode's scores; none where it has no reference path. Turns on the spot are not steps."""
    played = list(zip(episodes, trajectories, strict=True))
    batches: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, (episode, trajectory) in enumerate(played):
        if episode.reference:
            batches[len(episode.reference), len(trajectory.path) // _BATCH_SPREAD_PLACES].append(number)
    scenes = [episode.scene for episode in episodes]
    scores: dict[int, Scores] = {}
    for (reference_places, spread), numbers in batches.items():
        numbers.sort(key=scenes.__getitem__)
        size = max(1, _BATCH_CELLS // (reference_places * (spread + 1) * _BATCH_SPREAD_PLACES))
        for batch in (numbers[first : first + size] for first in range(0, len(numbers), size)):
            houses = [(layout(scene), [played[n] for n in run]) for scene, run in groupby(batch, scenes.__getitem__)]
            scores.update(zip(batch, _measure_batch(houses), strict=True))
    return [scores.get(number, {}) for number in range(len(played))]


def _measure_batch(houses: Sequence[tuple[Site, Sequence[_Played]]]) -> list[Scores]:
    """Episodes whose reference paths are equally long. NumPy's cost is by the call, so all houses go together."""
    wanted: list[int] = []
    passed: list[int] = []
    for site, played in houses:
        numbers = site.numbers
        wanted += [numbers[name] for episode, _ in played for name in episode.reference]
        passed += [numbers[visit.place or ""] for _, trajectory in played for visit in trajectory.path]
    trajectories = [trajectory for _, played in houses for _, trajectory in played]
    references = np.array(wanted).reshape(len(trajectories), -1)
    walks, points = _padded_walks(np.array(passed), np.array([len(trajectory.path) for trajectory in trajectories]))

    def distances(here: Ints, there: Ints) -> Floats:
        parts, first = [], 0
        for site, played in houses:
            rows = slice(first, first := first + len(played))
            parts.append(site.graph.distances.take(here[rows] * len(site.names) + there[rows]))
        return np.concatenate(parts)

    gaps = distances(references[:, :, None], walks[:, None, :])
    walked_m, reference_m = (distances(paths[:, :-1], paths[:, 1:]).sum(axis=1) for paths in (walks, references))
    to_goal_m = gaps[:, -1]
    nearest_m = to_goal_m.min(axis=1)
    counts = np.array([not failed(trajectory) for trajectory in trajectories], dtype=float)
    success = counts * (to_goal_m[:, -1] < metrics.SUCCESS_RADIUS_M)
    ndtw = metrics.ndtw(gaps, points)
    columns = {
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
    rows: list[Scores] = [{} for _ in trajectories]
    for key, column in columns.items():
        for row, value in zip(rows, column.tolist(), strict=True):
            row[key] = value
    return rows


def _padded_walks(places: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Walks that lie end to end, as rows without their turns on the spot, and how many points each then has.

    Padding a walk with its last place changes no metric but nDTW, which is told where each walk ends.
    """
    starts = sizes.cumsum() - sizes
    moved = np.diff(places, prepend=-1) != 0
    moved[starts] = True
    points = np.add.reduceat(moved.astype(np.intp), starts)
    along = np.minimum(np.arange(points.max()), points[:, None] - 1)
    return places[moved][(points.cumsum() - points)[:, None] + along], points
