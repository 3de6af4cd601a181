"""A sparse graph of straight walks that covers one island.

Waypoints go first where there is most room. Then, wherever two neighbours are much further apart on the graph than on
foot, as on either side of a doorway, relays are put between them.
"""

import heapq
import math

import numpy as np
from scipy.spatial import KDTree

from askway.core import InputError
from askway.geometry import Ints, PlaceGraph
from askway.walking._field import DistanceField
from askway.walking._nodes import Grid
from askway.walking._scatter import apart_m, first_relay, grow, nearby, scatter, sees

MAX_WAYPOINTS = 5000  # A PlaceGraph keeps the distance between every two.

_ROOMY_M, _CRAMPED_M = 0.7, 0.2  # To spare, beside the body.
_REACH = 1.7  # The longest ordinary edge, in spacings.
_DETOUR, _SLACK_M = 1.3, 0.5
_NEEDLESS = 1.04


def lay_waypoints(grid: Grid, floor: Ints, spacing_m: float) -> PlaceGraph:
    if not 0.5 <= spacing_m <= 20:
        raise InputError(f"the spacing of waypoints must be 0.5 to 20 m, not {spacing_m}")
    if (needed_m := math.sqrt(len(floor) * grid.cell_m**2 / MAX_WAYPOINTS)) > spacing_m:
        raise InputError(
            f"the floor needs more than {MAX_WAYPOINTS:,} waypoints {spacing_m:g} m apart; "
            f"space them {math.ceil(needed_m * 10) / 10:g} m apart or more"
        )
    web = _Web(grid, floor, spacing_m)
    for a, b in web.neighbours:
        web.join(a, b)
    numbers = {node: number for number, node in enumerate(sorted(web.edges))}
    return PlaceGraph(grid.positions(np.array(list(numbers))), [(numbers[a], numbers[b]) for a, b in web.needed()])


class _Web:
    """Waypoints, by their nodes, and the edges between them."""

    def __init__(self, grid: Grid, floor: Ints, spacing_m: float) -> None:
        self._grid, self._spacing_m, nodes = grid, spacing_m, grid.nodes
        self._scratch = np.zeros(len(nodes), bool)
        edge = floor[(nodes["island"][nodes["links"][floor]] < 0).any(axis=1)]
        self._room_m = np.minimum(grow(nodes, grid.cell_m, edge)[1], _ROOMY_M)
        room_m = self._room_m[floor]
        order = np.argsort(-room_m, kind="stable")[: np.count_nonzero(room_m >= min(_CRAMPED_M, room_m.max()))]
        seeds = scatter(nodes, grid.cell_m, grid.radius, floor[order], 0.95 * spacing_m)
        self.edges: dict[int, dict[int, float]] = {seed: {} for seed in seeds.tolist()}
        for a, b in seeds[
            KDTree(grid.positions(seeds)).query_pairs(_REACH * spacing_m, output_type="ndarray")
        ].tolist():
            self._link_if_in_line(a, b)
        self.neighbours = self._sharing_a_border(floor, seeds)

    def join(self, a: int, b: int) -> None:
        """Add what it takes for the graph to lead from `a` to `b` without a long detour."""
        if self._within(a, b, self._apart_m(a, b)):
            return
        start, end = self._grid.positions(np.array([a, b]))
        field = DistanceField(self._grid, end)
        if self._within(a, b, field(start)):
            return
        trail, here, reached = np.append(field._trail(a)[:, 2].astype(np.intp), b), a, 0
        while not self._link_if_in_line(here, b):
            relay, reached = self._relay(here, trail, reached)
            if relay not in self.edges:
                self.edges[relay] = {}
                for other in self._near(relay, _REACH * self._spacing_m).tolist():
                    if other in self.edges:
                        self._link_if_in_line(relay, other)
            self._link_if_in_line(here, relay)
            here = relay

    def needed(self) -> list[tuple[int, int]]:
        """The edges, but for those that pass right by a third waypoint."""
        return [
            (a, b)
            for a, ways in self.edges.items()
            for b, metres in ways.items()
            if a < b and not any(self._passes(ways[c], self.edges[b].get(c, math.inf), metres) for c in ways)
        ]

    @staticmethod
    def _passes(first_m: float, second_m: float, direct_m: float) -> bool:
        return max(first_m, second_m) < direct_m and first_m + second_m < _NEEDLESS * direct_m

    def _relay(self, here: int, trail: Ints, reached: int) -> tuple[int, int]:
        """A node in line with `here` and with as late a node of the trail as may be, and that one's place in it."""
        near = self._near(here, _REACH * self._spacing_m)
        points, (start, end) = self._grid.positions(near), self._grid.positions(np.array([here, trail[-1]]))
        placed = self._grid.positions(np.array([node for node in near.tolist() if node in self.edges]))
        gap_m = KDTree(placed).query(points)[0]
        crowding_m = np.where(gap_m > 0, np.maximum(self._spacing_m / 2 - gap_m, 0), -0.5)
        length_m = np.linalg.norm(points - start, axis=1) + np.linalg.norm(points - end, axis=1)
        cost = length_m + 2 * crowding_m - 4 * np.minimum(self._room_m[near], 2 * _CRAMPED_M)
        candidates = near[np.argsort(cost, kind="stable")]
        candidates = candidates[candidates != here]
        for goal in np.unique(np.linspace(reached + 1, len(trail) - 1, 12).astype(int))[::-1].tolist():
            if (relay := first_relay(self._grid.nodes, self._grid.radius, candidates, here, trail[goal])) >= 0:
                return relay, goal
        # `here` is in line with the trail so far, and each of its nodes with the next.
        return int(trail[reached]), reached + 1

    def _sharing_a_border(self, floor: Ints, seeds: Ints) -> list[tuple[int, int]]:
        owners = grow(self._grid.nodes, self._grid.cell_m, seeds)[0]
        pairs: set[tuple[int, int]] = set()
        for way in range(2):
            a, b = owners[floor], owners[self._grid.nodes["links"][floor, way]]
            border = (b >= 0) & (a != b)
            pairs.update(zip(np.minimum(a, b)[border].tolist(), np.maximum(a, b)[border].tolist(), strict=True))
        return sorted(pairs, key=lambda pair: (self._apart_m(*pair), pair))

    def _within(self, a: int, b: int, walk_m: float) -> bool:
        pending, done = [(0.0, a)], set()
        while pending and pending[0][0] <= _DETOUR * walk_m + _SLACK_M:
            metres, here = heapq.heappop(pending)
            if here == b:
                return True
            if here not in done:
                done.add(here)
                for there, length_m in self.edges[here].items():
                    heapq.heappush(pending, (metres + length_m, there))
        return False

    def _link_if_in_line(self, a: int, b: int) -> bool:
        linked = sees(self._grid.nodes, self._grid.radius, a, b)
        if linked and a != b:
            self.edges[a][b] = self.edges[b][a] = self._apart_m(a, b)
        return linked

    def _near(self, node: int, within_m: float) -> Ints:
        return nearby(self._grid.nodes, self._grid.cell_m, node, within_m, self._scratch)

    def _apart_m(self, a: int, b: int) -> float:
        return apart_m(self._grid.nodes, self._grid.cell_m, a, b)
