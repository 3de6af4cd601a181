"""A generated house as seen by someone who gives directions in it: spaces, the ways between them, and distances."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np
import shapely  # type: ignore[import-untyped]
from scipy.sparse.csgraph import dijkstra

from askway.geometry import Floats
from askway.worlds.houses import House, Opening

HALLS = ("entrance hall", "hallway", "landing")
_SLACK_M = 0.02
# The graph's edges keep a little further than this from everything.
_CLEARANCE_M = 0.19
_UNDERFOOT_M, _OVERHEAD_M = 0.05, 1.9
_BEND_SPACING_M = 0.2


class FloorPlan:
    """One floor. Halls that are open to each other make one space; every other room is a space by itself."""

    def __init__(self, house: House, floor: int) -> None:
        self._house, self._floor = house, floor
        self.shapes = {room.id: shapely.Polygon(room.corners) for room in house.rooms if room.floor == floor}
        self.openings = [each for each in house.openings if each.floor == floor and each.kind != "window"]
        self.passages = [each for each in self.openings if len(each.rooms) == 2]
        flights = [shapely.Polygon(each.corners) for each in house.stairs if floor in (each.floor, each.floor + 1)]
        self._flights = shapely.union_all(flights)
        self.spaces = {room: frozenset({room}) for room in self.shapes}
        for passage in self.passages:
            if passage.kind == "open" and all(house.rooms[room].kind in HALLS for room in passage.rooms):
                joined = frozenset().union(*(self.spaces[room] for room in passage.rooms))
                self.spaces |= dict.fromkeys(joined, joined)

    def ways_out(self, room: int) -> list[Opening]:
        """The passages between a room's space and other spaces."""
        return [each for each in self.passages if len(self.spaces[room] & set(each.rooms)) == 1]

    def extent(self, room: int) -> shapely.Geometry:
        """The floor of a room's space and of its ways out, without the stairs."""
        space = self.spaces[room]
        gaps = [shapely.Polygon(each.corners) for each in self.passages if space & set(each.rooms)]
        whole = shapely.union_all([*(self.shapes[each] for each in space), *gaps])
        return whole.difference(self._flights).buffer(_SLACK_M, join_style="mitre")

    def crossings(self, start: Floats, end: Floats) -> list[tuple[Opening, Floats]]:
        """The passages between spaces that a straight walk goes through, in order, each with where it does."""
        found = []
        for passage in self.passages:
            middle, normal = passage.pose.position[:2], direction(passage.pose.heading)
            before, after = float((start - middle) @ normal), float((end - middle) @ normal)
            if (before > 0) != (after > 0) and self.spaces[passage.rooms[0]] != self.spaces[passage.rooms[1]]:
                share = before / (before - after)
                if math.dist(point := start + share * (end - start), middle) <= passage.width_m / 2:
                    found.append((share, passage, point))
        return [each[1:] for each in sorted(found, key=lambda each: each[0])]

    def straighten(self, points: Floats) -> list[Floats]:
        """A walk along the graph without its zigzags, still clear of walls and furniture."""
        if len(points) == 1:
            return list(points)
        dense = list(shapely.get_coordinates(shapely.LineString(points).segmentize(_BEND_SPACING_M)))
        there = [dense[index] for index in bends(dense, self._clear)]
        # Pulling from the far end too brings each bend close to the corner that causes it.
        dense = list(shapely.get_coordinates(shapely.LineString(there[::-1]).segmentize(_BEND_SPACING_M)))
        return [dense[index] for index in bends(dense, self._clear)][::-1]

    def least_walk_m(self, start: Floats, end: Floats) -> float:
        """The shortest way between two points if only walls were in the way. No real walk is shorter."""
        corners, between_m = self._corners
        points = np.vstack([start, end, corners])
        lengths_m = np.zeros((len(points), len(points)))
        lengths_m[2:, 2:] = between_m
        lengths_m[:2] = [self._in_line_m(point, points) for point in points[:2]]
        return float(dijkstra(lengths_m, directed=False, indices=0)[1])

    @cached_property
    def _open(self) -> shapely.Geometry:
        shapes = [*self.shapes.values(), *(shapely.Polygon(each.corners) for each in self.passages)]
        whole = shapely.union_all(shapes).buffer(_SLACK_M, join_style="mitre")
        shapely.prepare(whole)
        return whole

    @cached_property
    def _clear(self) -> shapely.Geometry:
        floor_z = self._house.storeys[self._floor].z
        furniture = [
            shapely.Polygon(thing.corners)
            for thing in self._house.objects
            if thing.room in self.shapes and _UNDERFOOT_M - thing.size_m[2] < thing.pose.z - floor_z < _OVERHEAD_M
        ]
        free = self._open.difference(shapely.union_all([self._flights, *furniture]))
        clear = free.buffer(-_CLEARANCE_M, join_style="mitre")
        shapely.prepare(clear)
        return clear

    @cached_property
    def _corners(self) -> tuple[Floats, Floats]:
        """The corners that jut into the open floor, which are all that a shortest way bends round."""
        jutting = []
        # The normal form has its outer rings clockwise and its holes anticlockwise.
        for ring in shapely.get_rings(shapely.get_parts(shapely.normalize(self._open))):
            points = shapely.get_coordinates(ring)[:-1]
            (ax, ay), (bx, by) = (points - np.roll(points, 1, 0)).T, (np.roll(points, -1, 0) - points).T
            jutting.append(points[ax * by - ay * bx > 1e-9])
        corners = np.vstack(jutting)
        return corners, np.array([self._in_line_m(corner, corners) for corner in corners])

    def _in_line_m(self, start: Floats, ends: Floats) -> Floats:
        """The distance to each end, or 0, which is no edge to SciPy, where a wall is in the way."""
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(start, ends), axis=1))
        lengths_m: Floats = shapely.length(lines) * shapely.covers(self._open, lines)
        return lengths_m


def direction(heading_rad: float) -> Floats:
    return np.array([math.sin(heading_rad), math.cos(heading_rad)])


def bends(points: Sequence[Floats], extent: shapely.Geometry) -> list[int]:
    """The indices of as few of a walk's points as keep it inside `extent`, both ends included."""
    kept = [0]
    while kept[-1] < len(points) - 1:
        onward = range(len(points) - 1, kept[-1], -1)
        in_line = (end for end in onward if extent.covers(shapely.LineString([points[kept[-1]], points[end]])))
        kept.append(next(in_line, kept[-1] + 1))
    return kept


def squared_off(points: Sequence[Floats], extent: shapely.Geometry) -> list[Floats] | None:
    """The corners of the simplest way between a walk's ends that runs along the axes and keeps inside `extent`."""
    (x0, y0), (x1, y1) = points[0], points[-1]
    walk, options = shapely.LineString(points), []
    for x, y in product({x0, x1, *(point[0] for point in points)}, {y0, y1, *(point[1] for point in points)}):
        for corners in ([(x, y0), (x, y), (x1, y)], [(x0, y), (x, y), (x, y1)]):
            way = shapely.LineString([(x0, y0), *corners, (x1, y1)])
            if extent.covers(way):
                way = way.simplify(1e-6)
                cost = way.length + len(way.coords) + 0.3 * way.hausdorff_distance(walk)
                options.append((round(cost, 6), list(way.coords)))
    return list(np.array(min(options)[1])) if options else None
