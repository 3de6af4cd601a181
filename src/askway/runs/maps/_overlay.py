"""What an episode draws over a floor or a town: its walk, its ends and its badges."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import shapely  # type: ignore[import-untyped]

from askway.runs.maps import _markers as markers
from askway.runs.maps._crop import Crop
from askway.runs.maps._drawing import Lines, Point, Shape
from askway.runs.maps._house import FloorPanel

_BADGE_GAP = 17.0
_STAIRS_M = 2.5
_UNSEEN_BEND = 0.6
_ARROW_GAP, _LEAST_ARROW_EDGE, _ARROW_CELL = 34.0, 6.0, 12.0
_NUDGES = [(0.0, 0.0)] + [
    (ring * 19 * math.sin(angle), -ring * 19 * math.cos(angle))
    for ring in (1, 2, 3, 4)
    for angle in (math.pi / 4 + step * math.tau / (8 * ring) for step in range(8 * ring))
]


class Spot(NamedTuple):
    floor: int
    x_m: float
    y_m: float


class Turn(NamedTuple):
    number: int
    asked: Spot
    guessed: Spot | None


def floor_changes(path: Sequence[Spot]) -> list[tuple[Spot, Spot]]:
    """Each edge between floors, once from either end."""
    crossings = [(a, b) for a, b in pairwise(path) if a.floor != b.floor]
    return [*crossings, *((b, a) for a, b in crossings)]


class Overlay:
    """One floor's share of an episode. It remembers where its badges are, so that none hides another."""

    def __init__(self, floor: int, panel: FloorPanel | Crop) -> None:
        self._floor, self._panel = floor, panel
        self._taken: list[Point] = []
        self._leaders: list[tuple[Point, Point]] = []

    def points(self, spots: Iterable[Spot]) -> list[Point]:
        return [self._at(spot) for spot in spots if spot.floor == self._floor]

    def runs(self, path: Sequence[Spot]) -> list[list[Point]]:
        """The stretches of a path on this floor, with the edges by which it comes and goes."""
        stretches = groupby(pairwise(path), key=lambda edge: self._floor in (edge[0].floor, edge[1].floor))
        here = [list(edges) for is_here, edges in stretches if is_here]
        return [_thinned([self._at(edges[0][0]), *(self._at(end) for _, end in edges)]) for edges in here]

    def draw(
        self,
        walked: Sequence[Spot],
        reference: Sequence[Spot],
        heading_rad: float | None,
        turns: Sequence[Turn],
        lettered: Mapping[str, Spot],
        *,
        facing: float | None = None,
    ) -> tuple[Shape, ...]:
        """With `facing`, the walk goes on: it ends in the agent, with that heading, instead of a stop."""
        runs = self.runs(walked)
        starts, stops = self.points(walked[:1]), self.points(walked[-1:])
        self._taken += starts + (stops if facing is None else [])
        ends = markers.start(starts[0], heading_rad) if starts and heading_rad is not None else []
        ends += [shape for at in stops for shape in (markers.stop(at) if facing is None else markers.agent(at, facing))]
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
        for other in self._exits([*floor_changes(walked), *floor_changes(reference)]):
            badges += markers.floor_change(
                self._free_near(self._at(other), 21.0), other.floor + 1, above=other.floor > self._floor
            )
        for letter, spot in lettered.items():
            if spot.floor == self._floor:
                badges += markers.framed(self._free_near(self._at(spot), always=True), letter)
        return (
            Lines("miss", list(dict.fromkeys(misses))),
            Lines("walked", runs),
            Lines("arrow", _arrowheads(runs)),
            Lines("leader", self._leaders),
            *ends,
            *badges,
        )

    def _at(self, spot: Spot) -> Point:
        return self._panel.point(spot.x_m, spot.y_m)

    def _exits(self, changes: list[tuple[Spot, Spot]]) -> list[Spot]:
        """Where paths leave this floor, with one tag for all those on the same stairs."""
        exits: list[Spot] = []
        for near, far in changes:
            same_stairs = (far.floor == each.floor and math.dist(far[1:], each[1:]) < _STAIRS_M for each in exits)
            if near.floor == self._floor and not any(same_stairs):
                exits.append(far)
        return exits

    def _free_near(self, at: Point, gap: float = _BADGE_GAP, *, always: bool = False) -> Point:
        """With `always`, a badge stands aside even where there is room, so as not to hide a bend in the path."""
        nearby = [other for other in self._taken if math.dist(at, other) < 100]
        spots = ((at[0] + dx, at[1] + dy) for dx, dy in _NUDGES[always:])
        inside = (spot for spot in spots if 10 < spot[0] < self._panel.width - 10 and 10 < spot[1] < self._panel.height)
        spot = next((spot for spot in inside if all(math.dist(spot, other) >= gap for other in nearby)), at)
        self._taken.append(spot)
        if spot != at:
            self._leaders.append((at, spot))
        return spot


def _thinned(run: list[Point]) -> list[Point]:
    """The same line to the eye, with hundreds of small steps joined into a few straight edges."""
    line = shapely.simplify(shapely.LineString(run), _UNSEEN_BEND, preserve_topology=False)
    return [(x, y) for x, y in line.coords]


def _arrowheads(runs: Sequence[Sequence[Point]]) -> list[list[Point]]:
    """One every so often, and one only where a walk keeps coming back the same way.

    They sit past the middle of their share of an edge, so that an edge walked both ways shows both.
    """
    heads: dict[tuple[float, ...], list[Point]] = {}
    since = _ARROW_GAP / 2
    for a, b in (edge for run in runs for edge in pairwise(run)):
        length, dx, dy = math.dist(a, b), b[0] - a[0], b[1] - a[1]
        since += length
        if since > _ARROW_GAP and length > _LEAST_ARROW_EDGE:
            count, since = max(1, int(length / _ARROW_GAP / 1.5)), 0.0
            for share in ((number + 0.62) / count for number in range(count)):
                at = a[0] + share * dx, a[1] + share * dy
                cell = at[0] // _ARROW_CELL, at[1] // _ARROW_CELL, round(math.atan2(dy, dx) / (math.pi / 2)) % 4
                heads.setdefault(cell, markers.arrowhead(at, (dx, dy), 4.4))
    return list(heads.values())
