"""The sparse graph along which people find their way."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import shapely  # type: ignore[import-untyped]
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from askway.geometry import Floats, Ints
from askway.worlds.town._grid import Surface, TownGrid
from askway.worlds.town._town import ROAD_M, Point, Town, ahead
from askway.worlds.town.life._astar import SEARCH, find_route
from askway.worlds.town.life._state import EDGE, NODE
from askway.worlds.town.life._vectors import Points, points_of, rows_of

KERBSIDE_M = ROAD_M / 2 + 0.8
"""From the middle of a crossing to where people wait."""

_SPACING_M, _LONGEST_EDGE_M, _OFF_WALL_M = 2.0, 4.6, 1.3
_TIGHTEST_M, _ROOMY_M = 0.33, 0.9
_CROSSING_COST_M, _LIGHTS_COST_M = 2.0, 6.0


class Paths:
    """Nodes line the pavements, cover the open spaces and lead into shops. Only crossings lead over a road."""

    def __init__(self, town: Town, grid: TownGrid) -> None:
        self._grid = grid
        kerbs = [ahead(each.middle, each.heading, 0, side * KERBSIDE_M) for each in town.crossings for side in (-1, 1)]
        others = points_of(np.array([*_outdoors(town), *_in_shops(town)]))
        at = np.concatenate([points_of(np.array(kerbs)), others[self.room_m(others) > _TIGHTEST_M]])

        pairs = KDTree(rows_of(at)).query_pairs(_LONGEST_EDGE_M, output_type="ndarray")
        room_m = self._room_between(at[pairs[:, 0]], at[pairs[:, 1]])
        pairs, room_m = pairs[room_m > _TIGHTEST_M], room_m[room_m > _TIGHTEST_M]
        # People shun tight places, and the kerbs at which others wait.
        extra_m = 4 * (_ROOMY_M - room_m).clip(0) + (pairs < len(kerbs)).sum(axis=1)
        waits_m = [_CROSSING_COST_M if each.walk_at_s is None else _LIGHTS_COST_M for each in town.crossings]
        pairs = np.concatenate([pairs, np.arange(len(kerbs)).reshape(-1, 2)])
        costs_m = np.abs(at[pairs[:, 0]] - at[pairs[:, 1]]) + np.concatenate([extra_m, waits_m])
        graph = coo_array((np.tile(costs_m, 2), np.concatenate([pairs, pairs[:, ::-1]]).T), (len(at),) * 2).tocsr()

        self.nodes, self._edges = np.zeros(len(at), NODE), np.zeros(graph.nnz, EDGE)
        self.nodes["at"], self.nodes["leeway_m"] = at, (self.room_m(at) - 0.6).clip(0, 0.6)
        self.nodes["crossing"] = np.where(np.arange(len(at)) < len(kerbs), np.arange(len(at)) // 2, -1)
        self.nodes["first_edge"], self.nodes["end_edge"] = graph.indptr[:-1], graph.indptr[1:]
        self._edges["to"], self._edges["cost_m"] = graph.indices, graph.data
        self._search, self._searches = np.zeros(graph.nnz + len(at), SEARCH), 0

        _, parts = connected_components(graph)
        self._joinable = np.flatnonzero((parts == np.bincount(parts).argmax()) & (self.nodes["crossing"] < 0))
        self._tree = KDTree(rows_of(at[self._joinable]))
        west, south, east, north = town.bounds
        self.longest_route = int(2 * (east - west + north - south) / _SPACING_M)

    def room_m(self, points: Points) -> Floats:
        """How far each is from a wall or a fixture, or 0 if it is on the road."""
        cells = self._grid.cells(rows_of(points))
        surface = self._grid.surface[cells]
        return np.where((surface == Surface.ROAD) | (surface == Surface.CROSSING), 0.0, self._grid.clearance_m[cells])

    def join(self, points: Points) -> tuple[Ints, NDArray[np.bool_]]:
        """For each point the nearest node to which the way is clear, or else the nearest, and whether it is clear."""
        near = self._joinable[self._tree.query(rows_of(points), 6)[1]]
        needed_m = self.room_m(points).clip(0.05, _TIGHTEST_M)[:, None]
        is_clear = self._room_between(points[:, None], self.nodes["at"][near]) >= needed_m
        return near[np.arange(len(points)), is_clear.argmax(axis=1)], np.asarray(is_clear.any(axis=1))

    def route(self, start: int, goal: int, into: NDArray[np.int32]) -> int:
        """Write out the nodes of the best route, and return how many they are."""
        self._searches += 1
        return find_route(self.nodes, self._edges, self._search, self._searches, start, goal, into)

    def _room_between(self, starts: Points, ends: Points) -> Floats:
        least_m = self.room_m(ends)
        for share in np.linspace(0, 1, 32, endpoint=False):
            least_m = np.minimum(least_m, self.room_m(starts + share * (ends - starts)))
        return least_m


def _outdoors(town: Town) -> Iterator[Point]:
    for block in town.blocks:
        plot, off_m = block.plot, _OFF_WALL_M
        if plot.interiors:
            plot, off_m = shapely.Polygon(plot.interiors[0]), -_OFF_WALL_M
        yield from plot.buffer(off_m, quad_segs=2).exterior.segmentize(_SPACING_M).coords[:-1]
        if block.use != "buildings":
            west, south, east, north = plot.bounds
            lattice = np.mgrid[west:east:_SPACING_M, south:north:_SPACING_M].reshape(2, -1).T
            yield from lattice[shapely.contains_xy(plot, lattice)].tolist()


def _in_shops(town: Town) -> Iterator[Point]:
    for building in town.buildings:
        if (front := building.front) and building.shop and building.shop.room:
            # In at the door, and round either end of the counter.
            aisle_m = min(2.2, front.width_m / 4 + 0.5)
            offsets = [(_OFF_WALL_M, 0.0), (-1.3, 0.0), (-2.8, 0.0), *product((-3.5, -5.6), (-aisle_m, aisle_m))]
            yield from (ahead(front.door, front.heading, *offset) for offset in offsets)
