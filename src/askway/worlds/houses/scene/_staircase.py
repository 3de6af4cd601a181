"""A flight of stairs and its railings. Each model's origin is the flight's pose, so the stairs rise along +y."""

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.scenes import Material, Model, placement
from askway.worlds.houses._house import House, Stairs
from askway.worlds.houses.scene._carpentry import Carpentry
from askway.worlds.houses.scene._decor import BRASS, TRIM

_NOSING_M, _TREAD_M, _STRINGER_M = 0.02, 0.035, 0.035
_RAIL_HEIGHT_M, _BALUSTER_SPACING_M = 0.9, 0.125
_RISER = Material((0.88, 0.88, 0.87))

Point = tuple[float, float, float]


def flight(house: House, stairs: Stairs, treads: Material) -> Model:
    """Treads and risers between two stringers, closed underneath, and the lining of the stairwell."""
    parts = Carpentry()
    half, going, rise, length = stairs.width_m / 2, stairs.going_m, stairs.rise_m, stairs.length_m
    height, inner = stairs.risers * rise, half - _STRINGER_M
    for step in range(stairs.risers):
        y, z = step * going, (step + 1) * rise
        parts.box(_RISER, (-inner, inner), (y - 0.004, y + 0.012), (z - rise - _TREAD_M / 2, z - _TREAD_M))
        # The last tread is the floor above, which gets only a nosing, a little proud of it.
        back, top = (y + going, z) if step < stairs.risers - 1 else (y + 0.05, z + 0.003)
        parts.box(treads, (-inner, inner), (y - _NOSING_M, back), (z - _TREAD_M, top))

    under = rise - stairs.thickness_m
    soffit = [(0, under), (length, height - stairs.thickness_m)]
    parts.plate(TRIM, shapely.Polygon([*soffit, (length, height - rise), (0, 0)]), (-inner, inner), axes="yzx")
    edge = [(length, height + 0.04), (length - 0.03, height + 0.04), (-0.03, rise + 0.04), (-0.03, under)]
    for xs in ((-half, -inner), (inner, half)):
        parts.plate(TRIM, shapely.Polygon(soffit + edge), xs, axes="yzx")

    well = shapely.box(-half, 0, half, length)
    lining = well.buffer(0.03, join_style="mitre") - well.buffer(-0.008, join_style="mitre")
    ceiling = house.storeys[stairs.floor].ceiling_height_m
    parts.plate(TRIM, lining & shapely.box(-1, -1, 1, length - 0.03), (ceiling - 0.02, height + 0.006))
    model = parts.model()
    for mesh in model.meshes:
        if mesh.material is treads:
            # Each tread darkens towards its riser. Without that, a flight seen from above is one flat board.
            _, ys, zs = mesh.vertices.T
            back = np.clip(ys / going - (np.round(zs / rise) - 1), 0, 1)
            mesh.colours = np.repeat(1 - 0.42 * back[:, None], 3, axis=1).astype(np.float32)
    return model


def railings(house: House, stairs: Stairs, wood: Material) -> Model:
    """Balusters up each open side of the flight and round the well above it, and a handrail along a wall."""
    parts = Carpentry()
    half, length, height = stairs.width_m / 2, stairs.length_m, stairs.risers * stairs.rise_m
    below, above = (_seen_from(stairs, shapely.Polygon(house.rooms[room].corners)) for room in stairs.rooms)
    for side in (-1, 1):
        x = side * (half - _STRINGER_M / 2)
        if below.intersects(shapely.LineString([(side * (half + 0.05), y) for y in (0.1, length - 0.1)])):
            _balustrade(parts, wood, (x, 0.02, stairs.rise_m + 0.02), (x, length - 0.02, height), foot_m=stairs.rise_m)
        else:
            _wall_rail(parts, wood, stairs, side)

    edges = [((side * (half + 0.02), -0.02), (side * (half + 0.02), length - 0.02)) for side in (-1, 1)]
    if not any(other.floor == stairs.floor + 1 for other in house.stairs):
        edges.append(((-half - 0.02, -0.02), (half + 0.02, -0.02)))
    posts: set[tuple[float, float]] = set()
    for edge in edges:
        for run in shapely.get_parts(shapely.LineString(edge) & above.buffer(-0.005, join_style="mitre")):
            if run.length > 0.2:
                start, end = ((round(x, 3), round(y, 3)) for x, y in run.coords)
                _balusters(parts, wood, (*start, height), (*end, height))
                posts |= {start, end}
    for x, y in sorted(posts):
        _newel(parts, wood, (x, y, height), 0)
    return parts.model()


def _seen_from(stairs: Stairs, shape: shapely.Geometry) -> shapely.Geometry:
    inverse = np.linalg.inv(placement(stairs.pose))
    return shapely.transform(shape, lambda points: points @ inverse[:2, :2].T + inverse[:2, 3])


def _balustrade(parts: Carpentry, wood: Material, start: Point, end: Point, foot_m: float) -> None:
    _balusters(parts, wood, start, end)
    _newel(parts, wood, start, foot_m + 0.02, half_m=0.03)
    _newel(parts, wood, end, 0.2, half_m=0.03)


def _balusters(parts: Carpentry, wood: Material, start: Point, end: Point) -> None:
    count = round(float(np.hypot(end[0] - start[0], end[1] - start[1])) / _BALUSTER_SPACING_M)
    for x, y, z in np.linspace(start, end, count + 1)[1:-1]:
        parts.box(TRIM, (x - 0.012, x + 0.012), (y - 0.012, y + 0.012), (z - 0.02, z + _RAIL_HEIGHT_M))
    _handrail(parts, wood, start, end)


def _handrail(parts: Carpentry, wood: Material, start: Point, end: Point) -> None:
    right = np.cross(np.subtract(end, start), (0, 0, 1))
    right = right / np.linalg.norm(right)
    turns = np.linspace(0, 2 * np.pi, 8, endpoint=False) + np.pi / 8
    ring = np.outer(0.026 * np.cos(turns), right) + np.outer(_RAIL_HEIGHT_M - 0.03 * np.sin(turns), (0, 0, 1))
    parts.loft(wood, [ring + start, ring + end])


def _newel(parts: Carpentry, wood: Material, at: Point, foot_m: float, half_m: float = 0.036) -> None:
    x, y, z = at
    top, cap = z + _RAIL_HEIGHT_M + 0.09, half_m + 0.01
    parts.box(TRIM, (x - half_m, x + half_m), (y - half_m, y + half_m), (z - foot_m, top))
    parts.box(wood, (x - cap, x + cap), (y - cap, y + cap), (top, top + cap))


def _wall_rail(parts: Carpentry, wood: Material, stairs: Stairs, side: int) -> None:
    wall = side * stairs.width_m / 2
    x = wall - side * 0.05
    start, end = (x, 0.0, stairs.rise_m), (x, stairs.length_m, stairs.risers * stairs.rise_m)
    _handrail(parts, wood, start, end)
    for _, y, z in np.linspace(start, end, 9)[1::2]:
        parts.box(BRASS, (x, wall), (y - 0.01, y + 0.01), (z + _RAIL_HEIGHT_M - 0.045, z + _RAIL_HEIGHT_M - 0.015))
