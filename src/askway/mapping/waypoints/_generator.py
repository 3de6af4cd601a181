"""STRIDER's Structured Waypoint Generator: waypoints from the skeleton of the ground round an agent."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from skimage.morphology import skeletonize

from askway.core import Body, Frame
from askway.geometry import Floats, wrap_angle
from askway.mapping.waypoints._hops import apart, at_corners, for_a_body, in_the_gaps, shortened, within_reach
from askway.mapping.waypoints._regions import CELL_M, PAPER_CELL_M, Region, clear_region, paper_region
from askway.mapping.waypoints._sweep import BEARINGS_RAD, RAYS, sweep

Degree = Literal["1", ">2", "!=2"]

_DEGREES = {"1": lambda count: count == 1, ">2": lambda count: count > 2, "!=2": lambda count: count != 2}
_PAPER_RADIUS_M, _RADIUS_M = 1.5, 2.0
_PAPER_VIEW_RAD = math.tau / 12
_FAN = 8
_MARGIN_M = 0.02
_SHORT_OF_WALL_M = 0.2
_SAME_FLOOR_M = 0.3


@dataclass(frozen=True, slots=True)
class Waypoint:
    """A spot that is `distance_m` away in plan, at a bearing to the right of the agent's heading."""

    bearing_rad: float
    distance_m: float
    rise_m: float = 0.0

    @property
    def offset(self) -> Floats:
        """Metres to the right, ahead and up."""
        sin, cos = math.sin(self.bearing_rad), math.cos(self.bearing_rad)
        return np.array([self.distance_m * sin, self.distance_m * cos, self.rise_m])


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Waypoints:
    """The waypoints from left to right, and what they were made from.

    Attributes:
        region: The ground, as a square of `cell_m` cells round the agent, indexed by right and then ahead.
        skeleton: Its middle lines.
        obstacles: Where the clear ground ended at something solid: rows of metres to the right, ahead and up.
    """

    points: tuple[Waypoint, ...]
    region: Region
    skeleton: Region
    cell_m: float
    obstacles: Floats


@dataclass(frozen=True, slots=True, kw_only=True)
class WaypointGenerator:
    """Call it with level frames that have depth, and that together see all round.

    Attributes:
        method: `skeleton`; `paper`, which follows STRIDER's released code; or `fan`, eight even directions.
        degree: Which pixels of the skeleton are taken, by their number of neighbours: ends, junctions or both.
        radius_m: Where the skeleton is cut, and so the longest hop. By default 2 m, and 1.5 m for `paper`.
        merge_m: Pixels this near each other become one waypoint.
        nearest_m: Waypoints no further than this are dropped.
    """

    method: Literal["skeleton", "paper", "fan"] = "skeleton"
    degree: Degree = "1"
    radius_m: float | None = None
    merge_m: float = 0.3
    nearest_m: float = 1.0

    def __post_init__(self) -> None:
        if self.method not in ("skeleton", "paper", "fan") or self.degree not in _DEGREES:
            raise ValueError(
                f'method is skeleton, paper or fan, and degree is "1", ">2" or "!=2", not {self.method!r} and '
                f"{self.degree!r}"
            )

    def __call__(self, frames: Sequence[Frame], body: Body | None = None, obstacles: ArrayLike = ()) -> Waypoints:
        """`obstacles` are points on this floor that are known to be solid, as rows of metres to the right and ahead.

        A level camera cannot see low things at its feet, so an agent does well to pass those that it saw on its way,
        moved into its present pose. If rows have a third value, the height, those of other floors are left out.
        """
        if not frames or any(frame.depth_m is None or abs(frame.pitch_rad) > 1e-3 for frame in frames):
            raise ValueError("waypoints need one or more frames, each level and with depth")
        if not all(0 < frame.fov_rad < math.pi for frame in frames):
            raise ValueError("a frame's fov_rad must be in radians, and under pi")
        known = np.asarray(obstacles, float) if np.size(obstacles) else np.zeros((0, 2))
        if known.ndim != 2 or known.shape[1] not in (2, 3):
            raise ValueError(f"obstacles must be rows of two or three numbers, not of the shape {known.shape}")
        if self.method == "paper":
            return self._as_published(frames)
        body = body or Body()
        swept = sweep(frames, body)
        free_m = shortened(swept.free_m, known[(np.abs(known[:, 2:]) < _SAME_FLOOR_M).all(axis=1), :2])
        walkable_m = for_a_body(free_m, body.radius_m + _MARGIN_M)
        region = clear_region(free_m, body.radius_m)
        radius_m = self.radius_m or _RADIUS_M
        hops_m = np.minimum(walkable_m - _SHORT_OF_WALL_M, radius_m)
        if self.method == "fan":
            skeleton, found = np.zeros_like(region), [(ray, hops_m[ray]) for ray in range(0, RAYS, RAYS // _FAN)]
        else:
            skeleton = skeletonize(region)
            found = [within_reach(spot, hops_m) for spot in self._nodes(skeleton, CELL_M, radius_m)]
        found = apart([each for each in found if each[1] > self.nearest_m], walkable_m)
        if self.method == "skeleton" and self.degree != ">2":
            found += at_corners(found, free_m, hops_m, self.nearest_m)
            found += in_the_gaps([ray for ray, _ in found], walkable_m, hops_m, self.nearest_m)
        polar = sorted((float(wrap_angle(BEARINGS_RAD[ray])), float(distance_m)) for ray, distance_m in found)
        ends = [(each, swept.free_m[ray]) for ray, each in enumerate(BEARINGS_RAD.tolist()) if swept.is_blocked[ray]]
        bearings_rad, distances_m = np.reshape(ends, (-1, 2)).T
        heights_m = swept.ground_m[swept.is_blocked, -1]
        return Waypoints(
            points=tuple(Waypoint(*each, swept.rise_m(*each)) for each in polar),
            region=region,
            skeleton=skeleton,
            cell_m=CELL_M,
            obstacles=np.column_stack(
                [distances_m * np.sin(bearings_rad), distances_m * np.cos(bearings_rad), heights_m]
            ),
        )

    def _as_published(self, frames: Sequence[Frame]) -> Waypoints:
        region = paper_region(frames)
        skeleton = skeletonize(region, method="lee")
        spots = self._nodes(skeleton, PAPER_CELL_M, self.radius_m or _PAPER_RADIUS_M)
        points = [Waypoint(math.atan2(*spot), math.hypot(*spot)) for spot in spots.tolist()]
        of_view = {
            -each.bearing_rad % math.tau // _PAPER_VIEW_RAD: each for each in points if each.distance_m > self.nearest_m
        }
        ordered = tuple(sorted(of_view.values(), key=lambda each: each.bearing_rad))
        return Waypoints(
            points=ordered, region=region, skeleton=skeleton, cell_m=PAPER_CELL_M, obstacles=np.zeros((0, 3))
        )

    def _nodes(self, skeleton: Region, cell_m: float, radius_m: float) -> Floats:
        """The wanted pixels of the skeleton within the radius, merged, as metres to the right and ahead."""
        spots = (np.argwhere(skeleton) - len(skeleton) // 2) * cell_m
        is_near = np.hypot(*spots.T) <= radius_m
        spots = spots[is_near] if is_near.any() else spots
        neighbours = (cdist(spots, spots) < 1.5 * cell_m).sum(axis=1) - 1
        spots = spots[_DEGREES[self.degree](neighbours)]
        count, groups = connected_components(cdist(spots, spots) <= self.merge_m, directed=False)
        return np.reshape([spots[groups == group].mean(axis=0) for group in range(count)], (-1, 2))
