"""Floor, obstacles, frontiers and objects, over any number of floors, from depth, detections and odometry."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.core import Body, Observation
from askway.geometry import Floats, Ints, Pose
from askway.mapping.metric._frontiers import Frontiers, find_frontiers
from askway.mapping.metric._ground import Ground
from askway.mapping.metric._instances import Instance, Instances
from askway.mapping.metric._metric_map import MetricMap

_TRAIL_M = 0.2
_UNDERFOOT_M, _OVERHEAD_M = 0.3, 2.6
_OTHER_SIDE = -0.3
_WALLED_IN, _PARDONS = 0.3, 12
_SAME_SPOT_M, _CELLS_CLOSED = 0.5, 8
_AROUND_M = 0.1 * np.array([(x, y, 0) for x in (-1, 0, 1) for y in (-1, 0, 1)])


class SemanticMap:
    """`observe` takes in each step. What is derived is worked out when first asked for, and kept until the next.

    Its size follows the space seen, not the number of steps.

    Attributes:
        metric: The voxels.
        pose: Where the agent was at the latest observation.
        eye_m: The height of its camera.
        barred_rad: The headings in which it has bumped into something from where it stands.
    """

    def __init__(self, body: Body) -> None:
        self.body, self.metric, self.pose = body, MetricMap(body), Pose()
        self._instances, self.eye_m = Instances(), body.height_m
        self._trodden: dict[tuple[int, ...], Floats] = {}
        self.barred_rad: set[float] = set()
        self._most_cells, self._pardons_left = 0, _PARDONS
        self._stuck_at: dict[tuple[int, ...], Floats] = {}
        self._looked_at: dict[tuple[int, ...], Floats] = {}

    def observe(self, observation: Observation) -> None:
        self.metric.observe(observation)
        self._instances.observe(observation)
        has_moved = math.dist(self.pose.position, observation.odometry.position) > self.body.forward_m / 2
        self.pose = observation.odometry
        if has_moved:
            self.barred_rad.clear()
        elif observation.collided:
            self.barred_rad.add(self.pose.heading)
        self.eye_m = next((frame.height_m for frame in observation.sight.frames), self.eye_m)
        self._trodden.setdefault(_patch(self.pose.position), self.pose.position)
        self._forget_derived()

    def give_up_on(self, position: Floats) -> None:
        """The floor beyond this spot cannot be seen even from beside it, so it is no frontier."""
        self._looked_at[_patch(position)] = position
        vars(self).pop("frontiers", None)

    def note_stuck(self, path: Floats) -> None:
        """It has got nowhere along this path. If that has happened here before, the gap just ahead is closed."""
        here = self.pose.position
        was_here = any(math.dist(here, spot) < _SAME_SPOT_M for spot in self._stuck_at.values())
        self._stuck_at[_patch(here)] = here
        ahead = path[np.linalg.norm(path - here, axis=1) > self.body.radius_m + _TRAIL_M][:_CELLS_CLOSED]
        if was_here and len(ahead):
            tightest = ahead[self.ground.clearance_m[self.ground.cells_near(ahead)[0]].argmin()]
            for offset in _AROUND_M:
                self.metric.block(tightest + offset)
            self._forget_derived()

    def _forget_derived(self) -> None:
        for derived in ("ground", "frontiers", "effort_m", "walk_m"):
            vars(self).pop(derived, None)

    @property
    def instances(self) -> list[Instance]:
        return list(self._instances)

    @property
    def trodden(self) -> Floats:
        """Where the agent has stood, once for each patch of floor."""
        return np.reshape(list(self._trodden.values()), (-1, 3))

    @property
    def looked_at(self) -> Floats:
        """The spots that were given up on."""
        return np.reshape(list(self._looked_at.values()), (-1, 3))

    @cached_property
    def ground(self) -> Ground:
        ground = self.metric.ground()
        if len(ground.points) < _WALLED_IN * self._most_cells and self._pardons_left:
            # It came in somehow, so its bumps must have been put on the map too broadly.
            self._pardons_left -= 1
            self.metric.forget_bumps()
            ground = self.metric.ground()
        self._most_cells = max(self._most_cells, len(ground.points))
        return ground

    @cached_property
    def frontiers(self) -> Frontiers:
        return find_frontiers(self.metric, self.ground, self.trodden, self.looked_at)

    @cached_property
    def effort_m(self) -> Floats:
        """The effort of walking to each cell of `ground`, in metres of open floor."""
        return self.ground.effort_from([0])[0]

    @cached_property
    def walk_m(self) -> Floats:
        """The length of the shortest walk to each."""
        return self.ground.walk_from([0])[0]

    def beside(self, instance: Instance, within_m: float) -> tuple[Ints, Floats]:
        """The cells from which an object could be seen within a level distance, and that distance for each."""
        points, surface = self.ground.points, instance.points
        cells, gaps_m, nearest = _within(points, self.ground.fits, surface, within_m, self.eye_m)
        eyes, ends = points[cells] + (0, 0, self.eye_m), surface[nearest]
        # A wall is thinner than a voxel is sure of, so what hangs on one must be seen from the side it was seen from.
        to_eyes, to_viewer = (eyes - ends)[:, :2], (instance.seen_from - ends)[:, :2]
        lengths = np.linalg.norm(to_eyes, axis=1) * np.linalg.norm(to_viewer, axis=1)
        sees = self.metric.clear_lines(eyes, ends) & ((to_eyes * to_viewer).sum(axis=1) >= _OTHER_SIDE * lengths)
        return cells[sees], gaps_m[sees]


@compiled
def _within(
    points: Floats, fits: NDArray[np.bool_], surface: Floats, within_m: float, eye_m: float
) -> tuple[Ints, Floats, Ints]:
    """The cells within a level distance of a surface, that distance, and its point that is nearest to an eye there."""
    xs, ys, zs = surface[:, 0].copy(), surface[:, 1].copy(), surface[:, 2].copy()
    low = xs.min() - within_m, ys.min() - within_m, zs.min() - _OVERHEAD_M
    high = xs.max() + within_m, ys.max() + within_m, zs.max() + _UNDERFOOT_M
    gaps_m, nearest = np.full(len(points), np.inf), np.zeros(len(points), np.intp)
    for cell in range(len(points)):
        x, y, z = points[cell, 0], points[cell, 1], points[cell, 2]
        if fits[cell] and low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z <= high[2]:
            least_level = least = np.inf
            for point in range(len(xs)):
                level = (xs[point] - x) ** 2 + (ys[point] - y) ** 2
                least_level = min(least_level, level)
                if level + (zs[point] - z - eye_m) ** 2 < least:
                    least, nearest[cell] = level + (zs[point] - z - eye_m) ** 2, point
            gaps_m[cell] = math.sqrt(least_level)
    cells = np.flatnonzero(gaps_m < within_m)
    return cells, gaps_m[cells], nearest[cells]


def _patch(position: Floats) -> tuple[int, ...]:
    return tuple(np.floor(position / _TRAIL_M + 0.5).astype(int).tolist())
