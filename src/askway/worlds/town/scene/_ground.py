"""Roads, pavements and car parks, and what is painted on them."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.scenes import Colour, Instance, Material
from askway.worlds.furniture._colours import rgb
from askway.worlds.town._town import CROSSING_M, KERB_HEIGHT_M, ROAD_M, Block, Crossing, Town, ahead, rectangle
from askway.worlds.town.scene._lamps import StreetLighting
from askway.worlds.town.scene._palette import shaded
from askway.worlds.town.scene._sketch import Sketch
from askway.worlds.town.scene._textures import asphalt, flagstones, setts

# An instance has only four lamps, so the ground is cut into pieces.
_PIECE_M = 12.0
_PAINT_M, _KERB_M = 0.008, 0.22
_TARMAC, _PAINT, _KERB = rgb("68696d"), rgb("fafaf4"), rgb("c4c2bc")
_Layer = tuple[shapely.Geometry, float, Colour, Material, float]
"""A shape, its height, colour and material, and how often the texture repeats."""


def lay_ground(town: Town, floors: Sequence[shapely.Polygon], lighting: StreetLighting) -> Iterator[Instance]:
    """`floors` are the shops', for which the pavement makes room."""
    # The road runs on under the kerbs, so that no crack opens between them.
    yield from _pieces("road", [(town.road.buffer(0.1, join_style="mitre"), 0.0, _TARMAC, asphalt(), 8.0)], lighting)
    indoors = shapely.STRtree(floors)
    for block in town.blocks:
        yield from _block(block, town.bays, shapely.union_all([floors[n] for n in indoors.query(block.plot)]), lighting)
    on_street: list[list[Crossing]] = [[] for _ in town.map.streets]
    for crossing in town.crossings:
        on_street[crossing.street].append(crossing)
        yield _zebra(crossing, lighting)
    for first, last in on_street:
        length_m = math.dist(first.middle, last.middle)
        yield from (_markings(each, length_m / 2, lighting) for each in (first, last))


def _block(
    block: Block, bays: Sequence[shapely.Polygon], floors: shapely.Geometry, lighting: StreetLighting
) -> Iterator[Instance]:
    (x0, y0), (x1, y1) = block.plot.exterior.coords[:2]
    grain, top = math.atan2(x1 - x0, y1 - y0), KERB_HEIGHT_M
    within = block.kerb.buffer(-_KERB_M, join_style="mitre")
    layers: list[_Layer] = [(block.kerb.difference(within), top, _KERB, asphalt(), 4.0)]
    if block.use == "buildings":
        paved = within.difference(block.plot.buffer(-0.2, join_style="mitre")).difference(floors)
    else:
        paved = within.difference(block.plot)
    layers.append((paved, top, rgb("b9b4aa"), flagstones(), 4.0))
    if block.use == "square":
        ring = block.plot.centroid.buffer(4.2, quad_segs=8)
        layers.append((block.plot.difference(ring), top, rgb("c2a48c"), setts(), 3.0))
        layers.append((block.plot.intersection(ring), top, rgb("a3a29e"), setts(), 2.0))
    yield from _pieces("pavement", layers, lighting, grain, block.kerb)
    if block.use == "car park":
        lines = [bay.exterior.buffer(0.05, join_style="mitre") for bay in bays if block.plot.contains(bay)]
        painted = shapely.union_all(lines), top + _PAINT_M, _PAINT, asphalt(), 8.0
        yield from _pieces("car park", [(block.plot, top, rgb("77777a"), asphalt(), 8.0), painted], lighting)


def _pieces(
    name: str,
    layers: Sequence[_Layer],
    lighting: StreetLighting,
    grain: float = 0.0,
    kerb: shapely.Polygon | None = None,
) -> Iterator[Instance]:
    west, south, east, north = shapely.total_bounds([shape for shape, *_ in layers])
    xs, ys = (each.ravel() for each in np.mgrid[west - 1 : east + 0.01 : _PIECE_M, south - 1 : north + 0.01 : _PIECE_M])
    cells = shapely.box(xs, ys, xs + _PIECE_M, ys + _PIECE_M)
    sketches: dict[int, Sketch] = {}
    for shape, z, colour, material, tile_m in layers:
        touched = np.sort(shapely.STRtree(cells).query(shape, "intersects"))
        for cell, piece in zip(touched.tolist(), shapely.intersection(shape, cells[touched]), strict=True):
            if piece.area > 0:
                sketches.setdefault(cell, Sketch()).sheet(piece, z, colour, material, tile_m, grain)
    for ring in shapely.get_rings(shapely.orient_polygons(shapely.segmentize(kerb, 3.0))):
        for (x0, y0), (x1, y1) in pairwise(ring.coords):
            cell = shapely.distance(cells, shapely.Point(x0, y0)).argmin()
            corners = (x0, y0, -0.01), (x1, y1, -0.01), (x1, y1, KERB_HEIGHT_M), (x0, y0, KERB_HEIGHT_M)
            sketches.setdefault(int(cell), Sketch()).face(corners, [shaded(_KERB, 0.6)] * 2 + [shaded(_KERB, 0.85)] * 2)
    for cell, sketch in sketches.items():
        yield Instance(sketch.model(), name=name, lamps=lighting.near(cells[cell].centroid.coords[0]))


def _zebra(crossing: Crossing, lighting: StreetLighting) -> Instance:
    """Its ends lie hidden under the pavements."""
    sketch, stripe_m = Sketch(), 0.5
    cuts = [-ROAD_M / 2 - 1, *np.arange(-ROAD_M / 2 + stripe_m / 2, ROAD_M / 2, stripe_m).tolist(), ROAD_M / 2 + 1]
    for number, (left, right) in enumerate(pairwise(cuts)):
        sides = (-1, left), (-1, right), (1, right), (1, left)
        corners = [(*ahead(crossing.middle, crossing.heading, on * CROSSING_M / 2, x), _PAINT_M) for on, x in sides]
        sketch.face(corners, _PAINT if number % 2 else _TARMAC, asphalt(), [(x / 8, y / 8) for x, y, _ in corners])
    return Instance(sketch.model(), name="crossing", lamps=lighting.near(crossing.middle))


def _markings(crossing: Crossing, length_m: float, lighting: StreetLighting) -> Instance:
    """The stop line before a crossing, and the centre line from there to the middle of the street."""
    start, heading, stop_m = crossing.middle, crossing.heading, CROSSING_M / 2 + 0.8
    lines = [rectangle(ahead(start, heading, stop_m, -ROAD_M / 4), heading, ROAD_M / 2 - 0.2, 0.3)]
    dashes = np.arange(length_m - 2, stop_m + 1.2, -4.0).tolist()
    lines += [rectangle(ahead(start, heading, on_m), heading, 0.13, 2.0) for on_m in dashes]
    sketch = Sketch()
    sketch.sheet(shapely.MultiPolygon(lines), _PAINT_M, _PAINT, asphalt(), 8.0)
    return Instance(sketch.model(), name="road marking", lamps=lighting.near(ahead(start, heading, length_m / 2)))
