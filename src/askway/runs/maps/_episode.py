"""The map of one episode: a panel for each floor that it touches, over a legend."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from askway.core import Trajectory, Visit
from askway.runs.maps import _markers as markers
from askway.runs.maps._drawing import Drawing, Layer, Lines, Point, Shape
from askway.runs.maps._house import FloorPanel, HousePlan
from askway.runs.maps._layout import lay_out

_BADGE_GAP = 17.0
_STAIRS_M = 2.5
_NUDGES = [(0.0, 0.0)] + [
    (ring * 19 * math.sin(angle), -ring * 19 * math.cos(angle))
    for ring in (1, 2, 3, 4)
    for angle in (math.pi / 4 + step * math.tau / (8 * ring) for step in range(8 * ring))
]


class _Spot(NamedTuple):
    floor: int
    x_m: float
    y_m: float


class _Turn(NamedTuple):
    number: int
    asked: _Spot
    guessed: _Spot | None


def draw_episode(
    house: HousePlan,
    trajectory: Trajectory,
    reference: Sequence[int],
    goals: Sequence[int],
    *,
    route: Sequence[tuple[float, float, float]] = (),
    walks: bool = True,
) -> Drawing:
    """`reference`, `goals` and `route` are as in a `Chart`. If no agent `walks`, the path is one guessed place."""

    def visited(visit: Visit) -> _Spot:
        return _Spot(house.floor_at(visit.pose.z), visit.pose.x, visit.pose.y)

    def placed(places: Sequence[int]) -> list[_Spot]:
        return [_Spot(house.floor_at(z), x, y) for x, y, z in house.graph.positions[list(places)].tolist()]

    walked = [spot for spot, _ in groupby(map(visited, trajectory.path))]
    shortest, targets = placed(reference), placed(goals)
    if route:
        shortest = [_Spot(house.floor_at(z), x, y) for x, y, z in route]
        targets = targets or shortest[-1:]
    turns = [
        _Turn(number, visited(turn.asked_at), visited(turn.located_at) if turn.located_at else None)
        for number, turn in enumerate(trajectory.dialog, 1)
    ]
    guesses = [turn.guessed for turn in turns if turn.guessed]
    floors = sorted({spot.floor for spot in (*walked, *shortest, *targets, *guesses)}) or [0]
    page = lay_out(house, floors)
    heading_rad = trajectory.path[0].pose.heading if walked and walks else None
    layers = []
    for floor, (panel, offset) in zip(floors, page.panels, strict=True):
        overlay = _Overlay(floor, panel)
        layers += [
            Layer(panel.plan, offset, shared=True),
            Layer((Lines("reference", overlay.runs(shortest)), *markers.goals(overlay.points(targets))), offset),
            Layer(panel.room_names, offset, shared=True),
            Layer(overlay.draw(walked, shortest, heading_rad, turns), offset),
        ]
    shown = {
        "start": walks,
        "stop" if walks else "guess": True,
        "goal": targets,
        "reference path": len(shortest) > 1,
        "walked path": len(walked) > 1,
        "question asked": turns,
        "guide's guess": guesses,
        "to or from floor": _changes(walked) or _changes(shortest),
    }
    note = "Floors and walls are inferred from the viewpoints." if house.inferred else ""
    key, key_height = markers.legend(tuple(name for name in shown if shown[name]), page.width, page.points_per_m, note)
    return Drawing(page.width, page.height + key_height, (*layers, Layer(key, (0, page.height), shared=True)))


def _changes(path: Sequence[_Spot]) -> list[tuple[_Spot, _Spot]]:
    """Each edge between floors, once from either end."""
    crossings = [(a, b) for a, b in pairwise(path) if a.floor != b.floor]
    return [*crossings, *((b, a) for a, b in crossings)]


class _Overlay:
    """One floor's share of an episode. It remembers where its badges are, so that none hides another."""

    def __init__(self, floor: int, panel: FloorPanel) -> None:
        self._floor, self._panel = floor, panel
        self._taken: list[Point] = []
        self._leaders: list[tuple[Point, Point]] = []

    def points(self, spots: Iterable[_Spot]) -> list[Point]:
        return [self._at(spot) for spot in spots if spot.floor == self._floor]

    def runs(self, path: Sequence[_Spot]) -> list[list[Point]]:
        """The stretches of a path on this floor, with the edges by which it comes and goes."""
        stretches = groupby(pairwise(path), key=lambda edge: self._floor in (edge[0].floor, edge[1].floor))
        here = [list(edges) for is_here, edges in stretches if is_here]
        return [[self._at(edges[0][0]), *(self._at(end) for _, end in edges)] for edges in here]

    def draw(
        self, walked: Sequence[_Spot], reference: Sequence[_Spot], heading_rad: float | None, turns: Sequence[_Turn]
    ) -> tuple[Shape, ...]:
        runs = self.runs(walked)
        starts, stops = self.points(walked[:1]), self.points(walked[-1:])
        self._taken += starts + stops
        ends = markers.start(starts[0], heading_rad) if starts and heading_rad is not None else []
        ends += [shape for at in stops for shape in markers.stop(at)]
        badges: list[Shape] = []
        misses = []
        for turn in turns:
            if turn.asked.floor == self._floor:
                badges += markers.asked(self._free_near(self._at(turn.asked)), turn.number)
        for turn in turns:
            if turn.guessed and turn.guessed.floor == self._floor:
                badges += markers.guessed(self._free_near(self._at(turn.guessed)), turn.number)
                if turn.asked.floor == self._floor and turn.asked != turn.guessed:
                    misses.append((self._at(turn.asked), self._at(turn.guessed)))
        for other in self._exits([*_changes(walked), *_changes(reference)]):
            badges += markers.floor_change(
                self._free_near(self._at(other), 21.0), other.floor + 1, above=other.floor > self._floor
            )
        return (
            Lines("miss", list(dict.fromkeys(misses))),
            Lines("walked", runs),
            Lines("arrow", _arrowheads(runs)),
            Lines("leader", self._leaders),
            *ends,
            *badges,
        )

    def _at(self, spot: _Spot) -> Point:
        return self._panel.point(spot.x_m, spot.y_m)

    def _exits(self, changes: list[tuple[_Spot, _Spot]]) -> list[_Spot]:
        """Where paths leave this floor, with one tag for all those on the same stairs."""
        exits: list[_Spot] = []
        for near, far in changes:
            same_stairs = (far.floor == each.floor and math.dist(far[1:], each[1:]) < _STAIRS_M for each in exits)
            if near.floor == self._floor and not any(same_stairs):
                exits.append(far)
        return exits

    def _free_near(self, at: Point, gap: float = _BADGE_GAP) -> Point:
        nearby = [other for other in self._taken if math.dist(at, other) < 100]
        spots = ((at[0] + dx, at[1] + dy) for dx, dy in _NUDGES)
        inside = (spot for spot in spots if 10 < spot[0] < self._panel.width - 10 and 10 < spot[1] < self._panel.height)
        spot = next((spot for spot in inside if all(math.dist(spot, other) >= gap for other in nearby)), at)
        self._taken.append(spot)
        if spot != at:
            self._leaders.append((at, spot))
        return spot


def _arrowheads(runs: Sequence[Sequence[Point]]) -> list[list[Point]]:
    """One every so often. They sit past an edge's middle, so that an edge walked both ways shows both."""
    heads, since = {}, 15.0
    for a, b in (edge for run in runs for edge in pairwise(run)):
        since += math.dist(a, b)
        if since > 30 and math.dist(a, b) > 3:
            dx, dy = b[0] - a[0], b[1] - a[1]
            heads[a, b], since = markers.arrowhead((a[0] + 0.62 * dx, a[1] + 0.62 * dy), (dx, dy), 4.4), 0.0
    return list(heads.values())
