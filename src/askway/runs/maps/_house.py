"""The plan of a house, floor by floor, over which episodes are drawn."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from askway.geometry import Ints, PlaceGraph
from askway.runs.maps._drawing import STYLES, Discs, Lines, Point, Shape, Text, text_width
from askway.runs.maps._inference import floor_heights, walkable_outlines
from askway.worlds import Outline

_LONGEST_SIDE = 520.0
_MAX_POINTS_PER_M = 36.0
_MARGIN = 18.0
_TITLE_HEIGHT = 18.0
_TREAD_M = 0.28


class HousePlan:
    """Every floor on a panel of the same size and scale, so that a place lies over the one below it."""

    def __init__(self, graph: PlaceGraph, outlines: Sequence[Outline] = ()) -> None:
        self.graph, self._outlines = graph, outlines
        self._floor_zs = sorted({round(outline.floor_z, 1) for outline in outlines if outline.kind == "room"})
        self.inferred = not self._floor_zs
        if self.inferred:
            self._heights = floor_heights(graph).tolist()
        else:
            eye_m = float(graph.positions[:, 2].min()) - self._floor_zs[0]
            self._heights = [z + eye_m for z in self._floor_zs]
        extent = np.array([*graph.positions[:, :2], *(corner for each in outlines for corner in each.corners)])
        border_m = 1.0 if self.inferred else 0.1
        low, high = extent.min(axis=0) - border_m, extent.max(axis=0) + border_m
        self._left_m, self._top_m = float(low[0]), float(high[1])
        self.points_per_m = min(_LONGEST_SIDE / float((high - low).max()), _MAX_POINTS_PER_M)
        width, height = ((high - low) * self.points_per_m + 2 * _MARGIN).tolist()
        self.width, self.height = math.ceil(max(width, 130)), math.ceil(height + _TITLE_HEIGHT)

    def floor_at(self, z: float) -> int:
        """The floor, counted from 0, of someone whose eyes are at this height."""
        return min(range(len(self._heights)), key=lambda floor: abs(self._heights[floor] - z))

    def point(self, x: float, y: float) -> Point:
        across, down = (x - self._left_m) * self.points_per_m, (self._top_m - y) * self.points_per_m
        return _MARGIN + across, _MARGIN + _TITLE_HEIGHT + down

    @cached_property
    def floors(self) -> list[tuple[Shape, ...]]:
        """What is drawn of each floor under the paths."""
        return [self._draw_floor(floor) for floor in range(len(self._heights))]

    @cached_property
    def room_names(self) -> list[tuple[Shape, ...]]:
        """Each floor's room names, which are drawn over the reference path."""
        rooms = [self._on_floor(floor, "room") for floor in range(len(self._heights))]
        return [tuple(text for room in on_floor for text in self._name(room)) for on_floor in rooms]

    def _draw_floor(self, floor: int) -> tuple[Shape, ...]:
        here = np.array([self.floor_at(z) == floor for z in self.graph.positions[:, 2].tolist()])
        edges = self.graph.edges[here[self.graph.edges].any(axis=1)]
        points = self._points(self.graph.positions[:, :2].tolist())
        count = len(self._heights)
        title = [Text("title", (_MARGIN, 16.0), f"Floor {floor + 1} of {count}")] if count > 1 else []
        return (
            *(self._inferred_plan(here, edges) if self.inferred else self._given_plan(floor)),
            Lines("edge", [(points[a], points[b]) for a, b in edges.tolist()]),
            Discs("place", [points[place] for place in np.flatnonzero(here).tolist()], 1.5),
            *title,
        )

    def _inferred_plan(self, here: NDArray[np.bool_], edges: Ints) -> list[Shape]:
        places = np.union1d(np.flatnonzero(here), edges)
        if not len(places):
            return []
        loops = walkable_outlines(self.graph.positions[places, :2], np.searchsorted(places, edges))
        treads = []
        for start, end in self.graph.positions[edges].tolist():
            rise_m, run_m = abs(end[2] - start[2]), math.dist(start[:2], end[:2])
            if rise_m > max(0.35, 0.3 * run_m) and run_m > _TREAD_M:
                treads += self._treads((start[0], start[1]), (end[0], end[1]), 0.8)
        walls = [Lines("gap" if hole else "floor", [self._points(corners.tolist())]) for corners, hole in loops]
        return [*walls, Lines("tread", treads)]

    def _given_plan(self, floor: int) -> list[Shape]:
        def polygons(style: str, outlines: list[Outline]) -> list[Shape]:
            return [Lines(style, [self._points(outline.corners)]) for outline in outlines]

        flights = self._on_floor(floor, "stairs")
        return [
            *polygons("floor", self._on_floor(floor, "room")),
            *polygons("object", self._on_floor(floor, "object")),
            *polygons("stairs", flights),
            Lines("tread", [tread for flight in flights for tread in self._flight(flight)]),
            *polygons("door", self._on_floor(floor, "door")),
            *polygons("window", self._on_floor(floor, "window")),
        ]

    def _on_floor(self, floor: int, kind: str) -> list[Outline]:
        def nearest(z: float) -> int:
            return int(np.argmin(np.abs(np.subtract(self._floor_zs, z))))

        outlines = () if self.inferred else self._outlines
        return [each for each in outlines if each.kind == kind and each.corners and nearest(each.floor_z) == floor]

    def _flight(self, flight: Outline) -> list[list[Point]]:
        low, high = np.min(flight.corners, axis=0), np.max(flight.corners, axis=0)
        (x, y), (width, depth) = ((low + high) / 2).tolist(), (high - low).tolist()
        if width > depth:
            return self._treads((x - width / 2, y), (x + width / 2, y), depth)
        return self._treads((x, y - depth / 2), (x, y + depth / 2), width)

    def _treads(self, start: Point, end: Point, width_m: float) -> list[list[Point]]:
        length_m, run = math.dist(start, end), np.subtract(end, start)
        side = np.array([-run[1], run[0]]) * width_m / (2 * max(length_m, 1e-6))
        middles = np.linspace(start, end, min(max(round(length_m / _TREAD_M), 2), 60) + 1)[1:-1]
        return [self._points([(middle - side).tolist(), (middle + side).tolist()]) for middle in middles]

    def _name(self, room: Outline) -> list[Text]:
        corners = np.array(self._points(room.corners))
        (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        lines = [room.name] if text_width(room.name, "room") < right - left - 4 else room.name.split()
        step = STYLES["room"].font_size + 1
        if not lines or max(text_width(line, "room") for line in lines) > right - left + 6:
            return []
        # Above the middle, where paths tend to run.
        first = max(top + (bottom - top) * 0.3 - step * (len(lines) - 1) / 2, top + step * 0.8)
        return [Text("room", ((left + right) / 2, first + step * row), line) for row, line in enumerate(lines)]

    def _points(self, corners: Iterable[Sequence[float]]) -> list[Point]:
        return [self.point(x, y) for x, y in corners]
