"""ETPNav's topological map, in which a waypoint is a ghost until the agent has walked to it."""

import math

import numpy as np

from askway.geometry import Floats, PlaceGraph, Pose
from askway.learning._panorama import Panorama
from askway.learning._walk import Glimpse, Walk
from askway.learning.continuous._look import Look

_MERGED_M, _REACHED_M = 0.5, 1.0


class GhostWalk(Walk):
    """Places are where the odometry puts them, and their keys are their numbers.

    `chances` are those that the predictor gave the present ways.
    """

    def __init__(self, *, is_mirrored: bool = False) -> None:
        super().__init__(is_mirrored=is_mirrored)
        self.looks: dict[int, Look] = {}
        self.chances: Floats = np.zeros(0)
        self._edges: list[tuple[int, int]] = []

    def ghost_near(self, position: Floats) -> int | None:
        apart_m = np.where(self.steps, np.inf, np.linalg.norm(self.positions - position, axis=1))
        return int(apart_m.argmin()) if apart_m.min(initial=np.inf) < _REACHED_M else None

    def stand(self, look: Look, ghost: int | None) -> list[Look]:
        """Make a place where this look was taken, out of the ghost that was aimed at, if any.

        Gives the looks of that place and of its neighbours. `see` must follow.
        """
        position = look.pose.position
        if not self.keys:
            self._add([0], position[None])
        self._next = 0 if not self.looks else self._beside(position) if ghost is None else ghost
        self.positions[self._next], self.looks[self._next] = position, look
        joined = {way.place for way in self.glimpses[self._next]}
        return [look, *(self.looks[place] for place in sorted(joined - {self._next}))]

    def see(self, pose: Pose, panorama: Panorama) -> None:
        """A waypoint is merged with a place that is near it, and a ghost lies at the mean of its waypoints."""
        ends: list[int] = []
        for end in pose.position + panorama.offsets:
            apart_m = np.linalg.norm(self.positions - end, axis=1)
            apart_m[[self._next, *(each for each in ends if each < len(apart_m))]] = np.inf
            if apart_m[place := int(apart_m.argmin())] >= _MERGED_M:
                place = max([len(self.keys) - 1, *ends]) + 1
            elif not self.steps[place]:
                self.positions[place] += (end - self.positions[place]) / (len(self.glimpses[place]) + 1)
            ends.append(place)
        self.arrive(self._next, pose.heading, panorama, ends)
        self._edges += [(self.here, each) for each in ends]

    def route_to(self, place: int) -> Floats:
        """The positions on the way there, along the edges of the map."""
        if place in self.ways:
            return self.positions[[place]]
        return self.positions[PlaceGraph(self.positions, self._edges).path(self.here, place)[1:]]

    def fork(self) -> "GhostWalk":
        """A copy on which a step can be tried. It shares the looks and the panorama, which never change."""
        twin = GhostWalk()
        twin.__dict__ = {name: each.copy() if hasattr(each, "copy") else each for name, each in vars(self).items()}
        twin.glimpses = [each.copy() for each in self.glimpses]
        return twin

    def _beside(self, position: Floats) -> int:
        """A place that no waypoint foretold. It hangs on the last."""
        place, length_m = len(self.keys), math.dist(position, self.positions[self.here])
        self._add([place], position[None])
        for table, step in ((self.distances_m, length_m), (self.hops, 1)):
            table[place, :place] = table[:place, place] = table[self.here, :place] + step
        self.glimpses[place].append(Glimpse(self.here, length_m, 0, self.rows[self.here][1]))
        self._edges.append((self.here, place))
        return place
