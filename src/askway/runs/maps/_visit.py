"""The map of an episode in a town, cropped to its walk and its route."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.core import Trajectory
from askway.geometry import Floats
from askway.runs.maps import _markers as markers
from askway.runs.maps._crop import Crop
from askway.runs.maps._drawing import Discs, Drawing, Layer, Lines, Point, Shape, Text, box, text_width
from askway.runs.maps._overlay import Overlay, Spot, Turn
from askway.runs.maps._town import TownPlan

_Route = Sequence[tuple[float, float, float]]
_PAGE_SIZE, _VIDEO_SIZE = (720, 520), (480, 480)
_LIGHTS = {"g": "go", "a": "amber", "r": "halt"}
_CAR_CORNERS_M = np.array([(-0.9, -2.1), (0.9, -2.1), (0.9, 1.7), (0.55, 2.1), (-0.55, 2.1), (-0.9, 1.7)])


def crop_of(trajectory: Trajectory, route: _Route, junctions: Floats, size: tuple[int, int] = _PAGE_SIZE) -> Crop:
    return Crop.around([*(visit.pose.position.tolist() for visit in trajectory.path), *route], junctions, size)


class VisitMap:
    """The goal is the shop at the end of the `route`. It has the methods of an `EpisodeMap`."""

    def __init__(self, town: TownPlan, trajectory: Trajectory, route: _Route) -> None:
        self._town, self._trajectory, self._route = town, trajectory, route
        self.crop, self._square = (
            crop_of(trajectory, route, town.junctions, size) for size in (_PAGE_SIZE, _VIDEO_SIZE)
        )
        self._branches = town.branches(route[-1][:2]) if route else []
        self.shop = self._branches[0].name if self._branches else ""
        self._visits = [Spot(0, visit.pose.x, visit.pose.y) for visit in trajectory.path]
        self._turns = [
            Turn(number, Spot(0, turn.asked_at.pose.x, turn.asked_at.pose.y), None)
            for number, turn in enumerate(trajectory.dialog, 1)
        ]

    def whole(self, letters: Mapping[str, int] | None = None) -> Drawing:
        """The layer with the walk is named, so that a page can put a moving one in its place."""
        crop, path = self.crop, self._trajectory.path
        lettered = {letter: self._visits[visit] for letter, visit in (letters or {}).items()}
        walk = Overlay(0, crop).draw(self._visits, (), path[0].pose.heading, self._turns, lettered)
        hit = markers.hit(crop.point(path[-1].pose.x, path[-1].pose.y)) if path[-1].hit else []
        shown = {
            "start": True,
            "collision" if hit else "stop": True,
            "goal": self._route,
            "other branch": len(self._branches) > 1,
            "shortest route": len(self._route) > 1,
            "walked path": len(path) > 1,
            "question asked": self._turns,
            "frame": lettered,
        }
        key, height = markers.legend(tuple(name for name in shown if shown[name]), crop.width, crop.points_per_m, "")
        layers = *self._under(crop), Layer((*walk, *hit), name="walk"), Layer(key, (0, crop.height + 4))
        return Drawing(crop.width, crop.height + 4 + height, layers)

    def moment(self, visit: int, turns: int) -> tuple[Drawing, tuple[Shape, ...]]:
        """A square backdrop, which is made once, and the walk up to this index of the path."""
        first, now = (self._trajectory.path[each].pose.heading for each in (0, visit))
        overlay = Overlay(0, self._square)
        return self._backdrop, overlay.draw(self._visits[: visit + 1], (), first, self._turns[:turns], {}, facing=now)

    def bustle(self, clock_s: float, people: Floats, cars: Floats, speaker: Floats | None) -> tuple[Shape, ...]:
        """The lights, people and cars to go on that backdrop. Each row is an x, a y and a heading."""
        crop = self._square
        lights = (Lines(_LIGHTS[cycle[int(clock_s) % len(cycle)]], [corners]) for corners, cycle in self.lights(crop))
        bodies = [
            crop.points(at + _CAR_CORNERS_M @ [(cos, -sin), (sin, cos)]).tolist()
            for at, sin, cos in zip(cars[:, :2], np.sin(cars[:, 2]), np.cos(cars[:, 2]), strict=True)
        ]
        asked = [] if speaker is None else [crop.point(*speaker[:2])]
        return (
            *lights,
            Lines("car", bodies),
            Discs("asked", asked, 6.0),
            Discs("person", crop.points(people).tolist(), 3.0),
        )

    def lights(self, crop: Crop) -> list[tuple[list[Point], str]]:
        """The corners and the cycle of each traffic light that shows."""
        found = [(np.array(each.corners), each.cycle or "") for each in self._town.of_kind("light")]
        return [
            (crop.points(corners).round(1).tolist(), cycle)
            for corners, cycle in found
            if cycle and set(cycle) <= set(_LIGHTS) and crop.holds(corners).any()
        ]

    @cached_property
    def _backdrop(self) -> Drawing:
        return Drawing(self._square.width, self._square.height, self._under(self._square))

    def _under(self, crop: Crop) -> tuple[Layer, ...]:
        route, walk = [crop.point(x, y) for x, y, _ in self._route], [crop.point(*spot[1:]) for spot in self._visits]
        walks = shapely.MultiLineString([[line[0], *line] for line in (route, walk) if line])
        wanted = Lines("reference", [route] if route else []), *markers.goals(route[-1:])
        names = *self._town.names(crop, self._branches, walks), *self._far_branches(crop)
        return (Layer((*self._town.ground(crop, self._branches), *wanted, *names)),)

    def _far_branches(self, crop: Crop) -> Iterator[Shape]:
        """A tag at the edge points to each shop of the goal's name that is off the map."""
        half = np.array([crop.width, crop.height]) / 2
        for shop in self._branches[1:]:
            if crop.holds(middle := np.mean(shop.corners, axis=0), -2.0):
                continue
            words = f"{shop.name}, {math.dist(middle, self._route[-1][:2]):.0f} m from the goal"
            way, reach = crop.points(middle) - half, text_width(words, "key") / 2 + 14
            at_edge = way / np.abs(way / half).max()
            x, y = (half + at_edge.clip((reach + 4, 14) - half, half - (reach + 4, 14))).tolist()
            yield Lines("branch", [box((x, y), reach, 10)])
            yield markers.pointer("ink", (x - reach + 11, y), (way[0], way[1]), 5.0)
            yield Text("dark", (x + 8, y), words)
