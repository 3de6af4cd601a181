"""The plan of a house, floor by floor, over which episodes are drawn."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats, PlaceGraph
from askway.runs.maps._drawing import STYLES, Discs, Lines, Point, Shape, Text, box, text_width
from askway.runs.maps._inference import Footprint, floor_heights, stair_edges
from askway.worlds import Outline

_MARGIN = 14.0
_TITLE_HEIGHT = 20.0
_MIN_PANEL_WIDTH = 110.0
_TREAD_M = 0.28
_INFERRED_STAIRS_WIDTH_M = 0.8
# The style of each kind of outline, in painting order.
_PAINT = {"room": "floor", "object": "object", "stairs": "stairs", "door": "door", "window": "window"}


@dataclass(frozen=True, kw_only=True, eq=False)
class _Floor:
    """What lies on one floor, in metres. Each polygon comes with its style."""

    title: str
    polygons: list[tuple[str, Floats]]
    walls: list[Floats]
    treads: list[Floats]
    edges: Floats
    places: Floats
    shows_places: bool
    rooms: list[Outline]

    @cached_property
    def bounds(self) -> tuple[Point, Point]:
        points = np.concatenate([self.places, self.edges.reshape(-1, 2), *(corners for _, corners in self.polygons)])
        (left, bottom), (right, top) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        return (left, bottom), (right, top)


class FloorPanel:
    """One floor at one scale."""

    def __init__(self, floor: _Floor, points_per_m: float) -> None:
        self._floor, self._points_per_m = floor, points_per_m
        (left, bottom), (right, top) = floor.bounds
        self.width = math.ceil(max((right - left) * points_per_m + 2 * _MARGIN, _MIN_PANEL_WIDTH))
        self.height = math.ceil((top - bottom) * points_per_m + 2 * _MARGIN + (_TITLE_HEIGHT if floor.title else 0))
        self._origin = self.width / 2 - (left + right) / 2 * points_per_m, self.height - _MARGIN + bottom * points_per_m

    def point(self, x_m: float, y_m: float) -> Point:
        return self._origin[0] + x_m * self._points_per_m, self._origin[1] - y_m * self._points_per_m

    @cached_property
    def plan(self) -> tuple[Shape, ...]:
        """What is drawn under the paths."""
        floor, middle = self._floor, (self.width / 2, self.height / 2)
        heading = [Lines("frame", [box(middle, *middle)]), Text("title", (10.0, 16.0), floor.title)]
        return (
            *(heading if floor.title else ()),
            *(Lines(style, [self._points(corners.tolist())]) for style, corners in floor.polygons),
            Lines("wall", [self._points(wall.tolist()) for wall in floor.walls]),
            Lines("tread", [self._points(tread.tolist()) for tread in floor.treads]),
            Lines("edge", [self._points(edge) for edge in floor.edges.tolist()]),
            Discs("place", self._points(floor.places.tolist()) if floor.shows_places else [], 1.5),
        )

    @cached_property
    def room_names(self) -> tuple[Shape, ...]:
        """These are drawn over the reference path."""
        return tuple(text for room in self._floor.rooms for text in self._name(room))

    def _name(self, room: Outline) -> list[Text]:
        if len(room.corners) < 3:
            return []
        outline = shapely.make_valid(shapely.Polygon(self._points(room.corners)))
        left, top, right, bottom = outline.bounds
        # The name goes above the middle, where paths tend to run, in the widest part of the room at that height.
        height = top + (bottom - top) * 0.3
        spans = shapely.get_parts(outline.intersection(shapely.LineString([(left, height), (right, height)])))
        left, _, right, _ = max(spans, key=shapely.length, default=outline).bounds
        lines = [room.name] if text_width(room.name, "room") < right - left - 4 else room.name.split()
        step = STYLES["room"].font_size + 1
        if not lines or max(text_width(line, "room") for line in lines) > right - left + 6:
            return []
        first = max(height - step * (len(lines) - 1) / 2, top + step * 0.8)
        return [Text("room", ((left + right) / 2, first + step * row), line) for row, line in enumerate(lines)]

    def _points(self, corners: Iterable[Sequence[float]]) -> list[Point]:
        return [self.point(x, y) for x, y in corners]


class HousePlan:
    """A house's floors. Without outlines of its rooms, floors and walls are `inferred` from the graph."""

    def __init__(self, graph: PlaceGraph, outlines: Sequence[Outline] = ()) -> None:
        self.graph, self._outlines = graph, [outline for outline in outlines if outline.corners]
        self._floor_zs = sorted({round(outline.floor_z, 1) for outline in self._outlines if outline.kind == "room"})
        self.inferred = not self._floor_zs
        if self.inferred:
            self._eye_zs = floor_heights(graph).tolist()
        else:
            eye_m = float(graph.positions[:, 2].min()) - self._floor_zs[0]
            self._eye_zs = [z + eye_m for z in self._floor_zs]
        self._floors: dict[int, _Floor] = {}
        self._panels: dict[tuple[int, float], FloorPanel] = {}

    @property
    def floors(self) -> int:
        return len(self._eye_zs)

    def floor_at(self, z: float) -> int:
        """The floor, counted from 0, of someone whose eyes are at this height."""
        return _nearest(self._eye_zs, z)

    def panel(self, floor: int, points_per_m: float) -> FloorPanel:
        if floor not in self._floors:
            self._floors[floor] = self._gather(floor)
        if (floor, points_per_m) not in self._panels:
            self._panels[floor, points_per_m] = FloorPanel(self._floors[floor], points_per_m)
        return self._panels[floor, points_per_m]

    def _gather(self, floor: int) -> _Floor:
        flat = self.graph.positions[:, :2]
        here = np.array([self.floor_at(z) == floor for z in self.graph.positions[:, 2].tolist()])
        edges = self.graph.edges[here[self.graph.edges].any(axis=1)]
        outlines = [
            each for each in self._outlines if not self.inferred and _nearest(self._floor_zs, each.floor_z) == floor
        ]
        if self.inferred:
            footprint = Footprint(self.graph, np.union1d(np.flatnonzero(here), edges), edges)
            walls = footprint.inner_walls()
            polygons = [("gap" if is_hole else "floor", corners) for corners, is_hole in footprint.outlines()]
            flights = [(flat[a], flat[b], _INFERRED_STAIRS_WIDTH_M) for a, b in stair_edges(self.graph, edges)]
        else:
            walls = []
            polygons = [
                (_PAINT[kind], np.array(each.corners)) for kind in _PAINT for each in outlines if each.kind == kind
            ]
            if masonry := _masonry(outlines):
                rooms_first = [("walled" if style == "floor" else style, corners) for style, corners in polygons]
                polygons = [*masonry, *rooms_first]
            flights = [_flight(corners) for style, corners in polygons if style == "stairs"]
        return _Floor(
            title=f"Floor {floor + 1} of {len(self._eye_zs)}" if len(self._eye_zs) > 1 else "",
            polygons=polygons,
            walls=walls,
            treads=[tread for flight in flights for tread in _treads(*flight)],
            edges=flat[edges],
            places=flat[here],
            # A 3D scene without viewpoints has one place, which only says how high feet are.
            shows_places=self.inferred or len(self.graph) > 1,
            rooms=[each for each in outlines if each.kind == "room"],
        )


def _nearest(heights: Sequence[float], z: float) -> int:
    return min(range(len(heights)), key=lambda index: abs(heights[index] - z))


def _masonry(outlines: Sequence[Outline]) -> list[tuple[str, Floats]]:
    """What shows between and around the rooms as solid walls. A window or door tells how thick they are."""
    gaps = [each for each in outlines if each.kind in ("window", "door")]
    if not gaps:
        return []
    thickness_m = max(float(np.ptp(gap.corners, axis=0).min()) for gap in gaps)
    rooms = [shapely.Polygon(each.corners) for each in outlines if each.kind == "room" and len(each.corners) > 2]
    whole = shapely.union_all(shapely.buffer(rooms, thickness_m, join_style="mitre"))
    return [("masonry", shapely.get_coordinates(part.exterior)) for part in shapely.get_parts(whole)]


def _flight(corners: Floats) -> tuple[Floats, Floats, float]:
    """The ends and the width of stairs that run along the longer side of this outline."""
    size, middle = np.ptp(corners, axis=0), (corners.min(axis=0) + corners.max(axis=0)) / 2
    half_run = np.eye(2)[size.argmax()] * size / 2
    return middle - half_run, middle + half_run, float(size.min())


def _treads(start: Floats, end: Floats, width_m: float) -> list[Floats]:
    length_m, (dx, dy) = math.dist(start, end), end - start
    side = np.array([-dy, dx]) * width_m / (2 * max(length_m, 1e-6))
    count = min(max(round(length_m / _TREAD_M), 1), 60)
    middles = (start + (end - start) * (step + 0.5) / count for step in range(count))
    return [np.array([middle - side, middle + side]) for middle in middles]
