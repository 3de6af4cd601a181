"""A graph of places laid over a metric map, so that directions are followed in 3D as they are on a graph."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from askway.core import Body, Observation
from askway.geometry import Floats, Ints, PlaceGraph
from askway.mapping._place_map import PlaceMap
from askway.mapping.metric._evidence import Evidence
from askway.mapping.metric._metric_map import MetricMap
from askway.mapping.metric._things import Things

_SPACING_M = 1.3
_FURTHEST_EFFORT_M = 4.0
_DRIFT_M = 0.25
_FRONTIER_CELLS = 5
_LOOKED_WITHIN_M = 0.45
_BY_STAIRS_M = 2.5
_STAIR_CELLS = 5
_STAIR_RISE_M = 0.25
_CROSSED, _UNCROSSED, _HALF_WAY = 1.5, 0.3, 0.15


class SurveyMap(PlaceMap):
    """A place counts as visited once the floor around it has been seen, from however far.

    `observe` takes in each step. `redraw` lays the places anew, so their numbers last only until the next one.

    Args:
        metric: A map that someone else keeps up to date, in place of one of its own.

    Attributes:
        ground: The floor, as of the last `redraw`.
        goals: For each place, the cell to walk to: the edge of what is known if it is not visited, or else its own.
    """

    exactness = 0.8
    slack_m = 0.5

    def __init__(self, body: Body, metric: MetricMap | None = None) -> None:
        super().__init__()
        self._metric, self._feeds_metric, self._things = metric or MetricMap(body), metric is None, Things()
        self._pinned: list[Floats] = []
        self._looked_at: dict[bytes, Floats] = {}
        self._walked: dict[tuple[float, ...], Floats] = {}
        self._last_at: Floats | None = None

    def observe(self, observation: Observation) -> None:
        if self._feeds_metric:
            self._metric.observe(observation)
        self._things.observe(observation)
        position = observation.odometry.position
        # One move may be a long one.
        for spot in [position] if self._last_at is None else [(self._last_at + position) / 2, position]:
            self._walked.setdefault(tuple(spot.round(1).tolist()), spot)
        self._last_at = position

    def pin(self, position: Floats) -> None:
        """Keep a place at this very spot, as directions that were given there need."""
        self._pinned.insert(0, position)

    def give_up_on(self, position: Floats) -> None:
        """The floor beyond this spot cannot be seen even from beside it."""
        self._looked_at[position.tobytes()] = position

    def resurvey(self) -> None:
        """Bring `ground` up to date, and leave the places as they are."""
        self.ground = self._metric.ground()

    def redraw(self) -> None:
        self.resurvey()
        cells, owners = self._spread_places()
        ground = self.ground
        beside = np.append(owners, -1)[np.maximum(ground.links[:, :4], -1)]
        ends = np.column_stack([np.repeat(owners, 4), beside.ravel()])
        passable = np.repeat(ground.fits, 4) & (ends >= 0).all(axis=1) & (ends[:, 0] != ends[:, 1])
        graph = PlaceGraph(ground.points[cells], ends[passable])
        here = max(owners[0], 0)
        reachable = np.isfinite(graph.distances[here])
        if not reachable.all():
            numbers = np.append(np.where(reachable, np.cumsum(reachable) - 1, -1), -1)
            graph = PlaceGraph(graph.positions[reachable], numbers[graph.edges[reachable[graph.edges[:, 0]]]])
            cells, owners, here = cells[reachable], numbers[owners], numbers[here]
        self.here = int(here)
        self._on_stairs = self._find_stairs(cells)
        self.goals, visited = self._find_frontiers(cells, owners)
        half_widths_m = np.zeros(len(cells))
        np.maximum.at(half_widths_m, owners[owners >= 0], ground.clearance_m[owners >= 0])
        self._redraw(graph, visited)
        self._apart = self._metric.walled_off(graph.positions, graph.positions)
        self._evidence = Evidence(self._things.all(), graph.positions, self._metric, half_widths_m, self._on_stairs)

    def crossing_odds(self, starts: Ints) -> Floats:
        return np.where(self._apart[starts], _CROSSED, np.where(self.visited, _UNCROSSED, 1.0))

    def landing_odds(self) -> Floats:
        return np.where(self._on_stairs, _HALF_WAY, 1.0)

    def _spread_places(self) -> tuple[Ints, Ints]:
        """Keep the old places that still stand, and add new ones in the most open parts of the floor far from them."""
        ground = self.ground
        wanted = np.concatenate([np.reshape(self._pinned, (-1, 3)), self.graph.positions])
        found, off_m = ground.cells_near(wanted)
        pinned = np.arange(len(wanted)) < len(self._pinned)
        stands = (off_m < _DRIFT_M) & (pinned | ground.fits[found])
        cells = _thinned(found[stands], ground.points, _SPACING_M / 2) or [0]
        for _ in range(2):
            effort_m, _nearest = ground.effort_from(cells, limit_m=_SPACING_M * 1.15)
            far = np.flatnonzero(np.isinf(effort_m) & (ground.clearance_m > 0.3))
            cells += _thinned(far[np.argsort(-ground.clearance_m[far], kind="stable")], ground.points, _SPACING_M)
            if not len(far):
                break
        _, nearest = ground.effort_from(cells, limit_m=np.inf)
        numbers = np.full(len(ground.points) + 1, -1)
        numbers[cells] = np.arange(len(cells))
        return np.array(cells), numbers[np.maximum(nearest, -1)]

    def _find_frontiers(self, cells: Ints, owners: Ints) -> tuple[Ints, NDArray[np.bool_]]:
        ground = self.ground
        open_cells = np.flatnonzero(ground.frontier & ground.fits & (owners >= 0))
        open_cells = open_cells[~_within(ground.points[open_cells], [*self._looked_at.values()], _LOOKED_WITHIN_M)]
        by_stairs = _within(ground.points[cells], self._things.anchors_of("stairs"), _BY_STAIRS_M)
        # The way onto a flight is narrow, so beside one the least gap is worth a look.
        visited = np.bincount(owners[open_cells], minlength=len(cells)) < np.where(by_stairs, 1, _FRONTIER_CELLS)
        goals = cells.copy()
        for place in np.flatnonzero(~visited):
            own = open_cells[owners[open_cells] == place]
            goals[place] = own[np.argmin(np.linalg.norm(ground.points[own] - ground.points[own].mean(axis=0), axis=1))]
        # Treads above the eye cannot be seen, so a flight may look like a dead end until it is walked.
        is_walked = _within(ground.points[cells], [*self._walked.values(), *self._looked_at.values()], _SPACING_M * 0.7)
        return goals, visited & ~(self._on_stairs & by_stairs & ~is_walked)

    def _find_stairs(self, cells: Ints) -> NDArray[np.bool_]:
        links, heights_m = self.ground.links, self.ground.points[:, 2]
        around = np.repeat(cells[:, None], 4, axis=1)
        for _ in range(_STAIR_CELLS):
            onward = links[around, np.arange(4)]
            around = np.where(onward >= 0, onward, around)
        on_stairs: NDArray[np.bool_] = np.ptp(heights_m[around], axis=1) > _STAIR_RISE_M
        return on_stairs

    def _counts(self, term: str) -> Floats:
        return self._evidence.counts(term)

    def _counts_towards(self, term: str) -> Floats:
        return self._counts(term)


def _within(points: Floats, spots: Sequence[Floats], radius_m: float) -> NDArray[np.bool_]:
    is_near: NDArray[np.bool_] = (cdist(points, np.reshape(spots, (-1, 3))) <= radius_m).any(axis=1)
    return is_near


def _thinned(cells: Ints, points: Floats, spacing_m: float) -> list[int]:
    """The cells in order, less each that is within `spacing_m` of one before it."""
    kept = []
    while len(cells):
        kept.append(int(cells[0]))
        cells = cells[np.linalg.norm(points[cells] - points[cells[0]], axis=1) >= spacing_m]
    return kept
