"""The map of one episode: a panel for each floor that it touches, over a legend."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import shapely  # type: ignore[import-untyped]

from askway.core import Trajectory, Visit
from askway.runs.maps import _markers as markers
from askway.runs.maps._drawing import Drawing, Layer, Lines, Point, Shape
from askway.runs.maps._house import FloorPanel, HousePlan
from askway.runs.maps._layout import fit_floor, lay_out

_BADGE_GAP = 17.0
_STAIRS_M = 2.5
_UNSEEN_BEND = 0.6
_ARROW_GAP, _LEAST_ARROW_EDGE, _ARROW_CELL = 34.0, 6.0, 12.0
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


class EpisodeMap:
    """`reference`, `goals` and `route` are as in a `Chart`. If no agent `walks`, the path is one guessed place."""

    def __init__(
        self,
        house: HousePlan,
        trajectory: Trajectory,
        reference: Sequence[int],
        goals: Sequence[int],
        *,
        route: Sequence[tuple[float, float, float]] = (),
        walks: bool = True,
    ) -> None:
        def spots(positions: Iterable[Sequence[float]]) -> list[_Spot]:
            return [_Spot(house.floor_at(z), x, y) for x, y, z in positions]

        def visited(visit: Visit) -> _Spot:
            return _Spot(house.floor_at(visit.pose.z), visit.pose.x, visit.pose.y)

        self._house, self._path, self._walks = house, trajectory.path, walks
        self._visits = list(map(visited, trajectory.path))
        self._shortest = spots(route or house.graph.positions[list(reference)].tolist())
        self._targets = spots(house.graph.positions[list(goals)].tolist()) or spots(route[-1:])
        self._turns = [
            _Turn(number, visited(turn.asked_at), visited(turn.located_at) if turn.located_at else None)
            for number, turn in enumerate(trajectory.dialog, 1)
        ]
        self._backdrops: dict[int, tuple[Drawing, FloorPanel]] = {}

    def whole(self, letters: Mapping[str, int] | None = None) -> Drawing:
        """`letters` are written at these indices of the path."""
        walked, shortest, turns = self._walked(len(self._path)), self._shortest, self._turns
        guesses = [turn.guessed for turn in turns if turn.guessed]
        floors = sorted({spot.floor for spot in (*walked, *shortest, *self._targets, *guesses)}) or [0]
        page = lay_out(self._house, floors)
        heading_rad = self._path[0].pose.heading if walked and self._walks else None
        lettered = {letter: self._visits[visit] for letter, visit in (letters or {}).items()}
        layers = []
        for floor, (panel, offset) in zip(floors, page.panels, strict=True):
            overlay = _Overlay(floor, panel).draw(walked, shortest, heading_rad, turns, lettered)
            layers += [*self._under(floor, panel, offset), Layer(overlay, offset)]
        shown = {
            "start": self._walks,
            "stop" if self._walks else "guess": True,
            "goal": self._targets,
            "reference path": len(shortest) > 1,
            "walked path": len(walked) > 1,
            "question asked": turns,
            "guide's guess": guesses,
            "frame": lettered,
            "to or from floor": _changes(walked) or _changes(shortest),
        }
        note = "Floors and walls are inferred from the viewpoints." if self._house.inferred else ""
        key, height = markers.legend(tuple(name for name in shown if shown[name]), page.width, page.points_per_m, note)
        return Drawing(page.width, page.height + height, (*layers, Layer(key, (0, page.height), shared=True)))

    def moment(self, visit: int, turns: int) -> tuple[Drawing, tuple[Shape, ...]]:
        """The floor that the agent is on at this index of its path, which is made once, and what is over it by then."""
        floor = self._visits[visit].floor
        if floor not in self._backdrops:
            panel = fit_floor(self._house, floor)
            self._backdrops[floor] = Drawing(panel.width, panel.height, self._under(floor, panel, (0, 0))), panel
        backdrop, panel = self._backdrops[floor]
        first, now = self._path[0].pose.heading, self._path[visit].pose.heading
        overlay = _Overlay(floor, panel).draw(self._walked(visit + 1), (), first, self._turns[:turns], {}, facing=now)
        return backdrop, overlay

    def _walked(self, visits: int) -> list[_Spot]:
        return [spot for spot, _ in groupby(self._visits[:visits])]

    def _under(self, floor: int, panel: FloorPanel, offset: Point) -> tuple[Layer, ...]:
        overlay = _Overlay(floor, panel)
        wanted = Lines("reference", overlay.runs(self._shortest)), *markers.goals(overlay.points(self._targets))
        return (
            Layer(panel.plan, offset, shared=True),
            Layer(wanted, offset),
            Layer(panel.room_names, offset, shared=True),
        )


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
        return [_thinned([self._at(edges[0][0]), *(self._at(end) for _, end in edges)]) for edges in here]

    def draw(
        self,
        walked: Sequence[_Spot],
        reference: Sequence[_Spot],
        heading_rad: float | None,
        turns: Sequence[_Turn],
        lettered: Mapping[str, _Spot],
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
        for other in self._exits([*_changes(walked), *_changes(reference)]):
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
