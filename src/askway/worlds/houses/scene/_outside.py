"""The outer face of the walls, and the roofs."""

from collections import defaultdict
from itertools import combinations

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.scenes import Material, Model
from askway.worlds.houses._house import House
from askway.worlds.houses.scene._carpentry import Carpentry, triangulate
from askway.worlds.houses.scene._decor import TRIM
from askway.worlds.houses.scene._hollow import AIR, BEYOND, SOLID, Volume, surface_of

GROUND_Z = -0.12
_EAVES_M, _ATTIC_FLOOR_M, _FASCIA_M = 0.4, 0.3, 0.16
# A roof below the top floor is kept under the sills of the windows that look over it.
_PITCH, _LOW_RIDGE_M = 0.5, 0.75


def outer_walls(house: House, cladding: Material) -> Model:
    outlines = [shapely.Polygon(storey.outline) for storey in house.storeys]
    around = shapely.union_all(outlines).envelope
    volumes = [
        Volume(around.buffer(2, join_style="mitre"), GROUND_Z - 1, 100, BEYOND),
        Volume(around.buffer(1, join_style="mitre"), GROUND_Z, 99, AIR),
    ]
    for outline, storey in zip(outlines, house.storeys, strict=True):
        top = storey.z + storey.ceiling_height_m + _ATTIC_FLOOR_M
        volumes.append(Volume(outline, storey.z or GROUND_Z, top, SOLID))
    for opening in house.openings:
        if len(opening.rooms) == 1:
            z = opening.pose.z
            volumes.append(Volume(shapely.Polygon(opening.corners), z + opening.bottom_m, z + opening.top_m, BEYOND))
    parts = Carpentry()
    for patch in surface_of(volumes):
        if patch[:2] != (2, 1):
            parts.quads(TRIM if patch.axis == 2 else cladding, patch.points[patch.quads])
    return parts.model()


def roofs(house: House, tiles: Material) -> Model:
    """Hipped roofs over all that no higher floor covers."""
    parts = Carpentry()
    outlines = [shapely.Polygon(storey.outline) for storey in house.storeys]
    for storey, outline, above in zip(house.storeys, outlines, [*outlines[1:], shapely.Polygon()], strict=True):
        cover = (outline - above).buffer(_EAVES_M, join_style="mitre") - above
        if cover.is_empty:
            continue
        z = storey.z + storey.ceiling_height_m + _ATTIC_FLOOR_M
        parts.sheet(TRIM, cover - outline.buffer(-0.05, join_style="mitre"), z - _FASCIA_M, up=False)
        parts.rim(TRIM, cover, (z - _FASCIA_M, z))
        ranges = _widest_rectangles(outline.buffer(_EAVES_M, join_style="mitre"))
        widest = max(min(x1 - x0, y1 - y0) for x0, y0, x1, y1 in ranges)
        pitch = _PITCH if above.is_empty else 2 * _LOW_RIDGE_M / widest
        for (axis, eave), slope in _slopes(ranges).items():
            plan = triangulate((slope & cover).buffer(0))
            parts.triangles(tiles, np.dstack([plan, z + pitch * abs(plan[..., axis % 2] - eave)]))
        # Where a low roof is cut short beside the floor above, this closes its end.
        ends = cover.boundary & outline.buffer(_EAVES_M - 0.01, join_style="mitre") - above.buffer(0.001)
        for end in shapely.get_parts(ends) if ends.length else ():
            parts.plate(TRIM, end.buffer(0.01, cap_style="flat"), (z, z + pitch * _EAVES_M))
    return parts.model()


def _widest_rectangles(shape: shapely.Geometry) -> list[tuple[float, ...]]:
    """The rectangles in a right-angled shape that no larger one holds."""
    xs, ys = (np.unique(values.round(3)) for values in shapely.get_coordinates(shape).T)
    bounds = [(x0, y0, x1, y1) for x0, x1 in combinations(xs, 2) for y0, y1 in combinations(ys, 2)]
    boxes = shapely.box(*np.transpose(bounds))
    boxes = boxes[shapely.covers(shape.buffer(0.002, join_style="mitre"), boxes)]
    return [box.bounds for box in boxes[shapely.covers(boxes[:, None], boxes).sum(axis=0) == 1]]


def _slopes(ranges: list[tuple[float, ...]]) -> dict[tuple[int, float], shapely.Geometry]:
    """The plan of each plane of the roof, by its side (west, south, east, north) and the line of its eave."""
    found = defaultdict(list)
    for x0, y0, x1, y1 in ranges:
        hip = min(x1 - x0, y1 - y0) / 2
        eaves = [(x0, y1), (x0, y0), (x1, y0), (x1, y1)]
        ridge = [(x0 + hip, y1 - hip), (x0 + hip, y0 + hip), (x1 - hip, y0 + hip), (x1 - hip, y1 - hip)]
        for side, eave in enumerate((x0, y0, x1, y1)):
            corners = [eaves[side], eaves[side - 3], ridge[side - 3], ridge[side]]
            found[side, eave].append(shapely.MultiPoint(corners).convex_hull)
    return {key: shapely.union_all(slopes) for key, slopes in found.items()}
