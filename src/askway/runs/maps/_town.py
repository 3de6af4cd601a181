"""The plan of a town, cut to a crop and lettered."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import wrap

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats
from askway.runs.maps._crop import Crop
from askway.runs.maps._drawing import STYLES, Discs, Lines, Point, Shape, Text, box, text_width
from askway.worlds import Outline

_PAINT = {
    "pavement": "pavement",
    "road": "road",
    "crossing": "zebra",
    "square": "square",
    "car park": "parking",
    "building": "building",
    "shop": "shop",
    "object": "fixture",
    "landmark": "landmark",
}
_STRIPES, _CROWN_M = 7, 1.1
_JUNCTION_M = 8.0
_NAMED_WITHIN_M = 5.0
# A square has a fountain or a statue in its middle.
_OFF_MIDDLE_M = 3.4


class TownPlan:
    """A town's outlines. A street is the line down its middle, and a tree is a point."""

    def __init__(self, junctions: Floats, outlines: Sequence[Outline]) -> None:
        self.junctions, self._outlines = junctions, outlines
        self._areas = [each for each in outlines if each.kind in _PAINT and len(each.corners) > 2]
        self._shapes = shapely.make_valid(np.array([_shape(each) for each in self._areas], object))

    def of_kind(self, kind: str) -> list[Outline]:
        return [each for each in self._outlines if each.kind == kind and each.corners]

    def branches(self, door: Point) -> list[Outline]:
        """The shop that has this door, and then the others of its name."""
        order = shapely.distance(self._shapes, shapely.Point(door)).argsort()
        nearest = [self._areas[number] for number in order if self._areas[number].kind == "shop"]
        return [shop for shop in nearest if shop.name == nearest[0].name]

    def ground(self, crop: Crop, branches: Sequence[Outline]) -> tuple[Shape, ...]:
        window = box((crop.width / 2, crop.height / 2), crop.width / 2, crop.height / 2)
        marked = {id(shop): "branch" if number else "wanted" for number, shop in enumerate(branches)}
        shown = [(marked.get(id(each), _PAINT[each.kind]), shape) for each, shape in self._within(crop)]
        shown.sort(key=lambda pair: pair[0] in ("branch", "wanted"))
        areas = [
            Lines(style, [ring for _, shape in group for ring in _rings(shape)])
            for style, group in groupby(shown, key=lambda pair: pair[0])
        ]
        trees = np.array([each.corners[0] for each in self.of_kind("tree")]).reshape(-1, 2)
        crowns = Discs("tree", crop.points(trees[crop.holds(trees, -_CROWN_M)]).tolist(), _CROWN_M * crop.points_per_m)
        return Lines("outskirts", [window]), *areas, crowns, Lines("border", [[*window, window[0]]])

    def names(self, crop: Crop, branches: Sequence[Outline], walks: shapely.Geometry) -> tuple[Shape, ...]:
        """Those of streets and shops, and of the landmarks by the `walks`, which are in points."""
        texts, shown = list(self._street_names(crop)), self._within(crop)
        for each, shape in shown:
            if each.kind == "shop":
                texts += _inside(shape, each.name, "bold" if each in branches else "sign")
            elif each.kind in ("square", "car park"):
                texts += _inside(shape, each.kind, "small", _OFF_MIDDLE_M * crop.points_per_m)
        window = shapely.box(4, 2, crop.width - 4, crop.height - 2)
        taken = [_extent(text) for text in texts]
        texts = [text for text, area in zip(texts, taken, strict=True) if text.style == "bold" or window.contains(area)]
        taken.append(walks)
        for each, shape in shown:
            if each.kind == "landmark" and shape.distance(walks) < _NAMED_WITHIN_M * crop.points_per_m:
                free = (
                    text
                    for text in _beside(shape, each.name)
                    if window.contains(area := _extent(text)) and not shapely.dwithin(area, taken, 2).any()
                )
                if text := next(free, None):
                    texts.append(text)
                    taken.append(_extent(text))
        return tuple(texts)

    def _within(self, crop: Crop) -> list[tuple[Outline, shapely.Geometry]]:
        """Each area that shows, as much of it as does, in points."""
        cut = shapely.clip_by_rect(shapely.transform(self._shapes, crop.points), 0, 0, crop.width, crop.height)
        return [(self._areas[number], cut[number]) for number in np.flatnonzero(shapely.area(cut) > 0)]

    def _street_names(self, crop: Crop) -> Iterator[Text]:
        """Each goes on the stretch of its street that is nearest to the middle of the map and has room."""
        window, spots = shapely.box(8, 8, crop.width - 8, crop.height - 8), {}
        streets = self.of_kind("street")
        ends = crop.points(np.array([(each.corners[0], each.corners[-1]) for each in streets]).reshape(-1, 2, 2))
        lines, off = shapely.linestrings(ends), _JUNCTION_M * crop.points_per_m
        trimmed = np.stack([shapely.line_interpolate_point(lines, along) for along in (off, -off)])
        clears = shapely.intersection(shapely.shortest_line(*trimmed), window)
        for street, pair, clear in zip(streets, ends.tolist(), clears, strict=True):
            if clear.length > text_width(street.name, "street"):
                (x0, y0), (x1, y1) = sorted(pair)
                text = Text("street", clear.centroid.coords[0], street.name, math.atan2(y1 - y0, x1 - x0))
                spots[text] = clear.centroid.distance(window.centroid)
        yield from {text.text: text for text in sorted(spots, key=spots.__getitem__, reverse=True)}.values()


def _shape(outline: Outline) -> shapely.Geometry:
    """A crossing is its stripes. Its first side runs from kerb to kerb."""
    if outline.kind != "crossing":
        return shapely.Polygon(outline.corners)
    first, second, *_, last = np.array(outline.corners)
    step, along = (second - first) / (2 * _STRIPES + 1), last - first
    starts = (first + step * (2 * stripe + 1) for stripe in range(_STRIPES))
    return shapely.multipolygons([[at, at + step, at + step + along, at + along] for at in starts])


def _rings(shape: shapely.Geometry) -> Iterator[list[Point]]:
    for ring in shapely.get_exterior_ring(shapely.get_parts(shape)):
        if ring is not None:
            yield shapely.get_coordinates(ring)[:-1].tolist()


def _extent(text: Text) -> shapely.Geometry:
    (x, y), across, up = text.at, text_width(text.text, text.style) / 2, STYLES[text.style].font_size / 2
    upright = shapely.box(x - across, y - up, x + across, y + up)
    return shapely.affinity.rotate(upright, text.turn_rad, use_radians=True) if text.turn_rad else upright


def _inside(shape: shapely.Geometry, name: str, style: str, lower: float = 0.0) -> list[Text]:
    """The name in as few lines as fit the shape. One that is not bold is left out if it cannot fit."""
    left, top, right, bottom = shape.bounds
    step, x, y = STYLES[style].font_size + 1, shape.centroid.x, shape.centroid.y + lower
    width = shape.intersection(shapely.LineString([(left, y), (right, y)])).length
    lines = wrap(name, max(int((width - 8) / text_width("x", style)), 1), break_long_words=False)
    fits = len(lines) * step < bottom - top and all(text_width(line, style) < width for line in lines)
    if not fits and style != "bold":
        return []
    return [Text(style, (x, y + step * (row - (len(lines) - 1) / 2)), line) for row, line in enumerate(lines)]


def _beside(shape: shapely.Geometry, name: str) -> Iterator[Text]:
    left, top, right, bottom = shape.bounds
    x, y, reach = (left + right) / 2, (top + bottom) / 2, text_width(name, "small") / 2 + 3
    for at in ((x, top - 6), (x, bottom + 6), (right + reach, y), (left - reach, y)):
        yield Text("small", at, name)
