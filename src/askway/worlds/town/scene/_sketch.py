"""Building a model from faces, boxes and rounds, coloured at their vertices so that few materials are needed."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats
from askway.scenes import Colour, Material, Mesh, Model
from askway.worlds.town._town import Point, ahead

Corner = tuple[float, float, float]
Span = tuple[float, float]
Patch = tuple[float, float, float, float]
"""A part of a texture: its left, top, right and bottom."""

PLAIN, GLOWING = Material(), Material(unlit=True)
WHOLE: Patch = (0.0, 0.0, 1.0, 1.0)
_NO_UVS = ((0.0, 0.0),) * 32


def about(middle: float, length: float) -> Span:
    return middle - length / 2, middle + length / 2


def triangles_of(shape: shapely.Geometry) -> Floats:
    """The x and y of the corners of triangles that fill the shape, anticlockwise."""
    parts = shapely.orient_polygons(shapely.get_parts(shapely.constrained_delaunay_triangles(shape)))
    corners: Floats = shapely.get_coordinates(parts).reshape(-1, 4, 2)[:, :3]
    return corners


class Sketch:
    """All faces are one-sided. The front of a thing is its +y side, from which +x is on the viewer's left."""

    def __init__(self) -> None:
        # For each material, flat or smooth: rows of position, normal, uv and colour, and the triangles' corners.
        self._parts: dict[tuple[Material, bool], tuple[list[tuple[float, ...]], list[int]]]
        self._parts = defaultdict(lambda: ([], []))
        self._origin, self._heading = (0.0, 0.0), 0.0

    def placed(self, origin: Point = (0.0, 0.0), heading: float = 0.0) -> "Sketch":
        """A way to draw on the same sketch in a frame that is moved and turned."""
        view = Sketch()
        view._parts, view._heading = self._parts, self._heading + heading
        view._origin = ahead(self._origin, self._heading, origin[1], origin[0])
        return view

    def around(self, count: int) -> list["Sketch"]:
        return [self.placed(heading=math.tau * number / count) for number in range(count)]

    def face(
        self,
        corners: Sequence[Corner],
        colour: Colour | list[Colour],
        material: Material = PLAIN,
        uvs: Sequence[Point] = _NO_UVS,
        normals: Sequence[Corner] = (),
    ) -> None:
        """A convex polygon, anticlockwise as it is seen."""
        rows, triangles = self._parts[material, bool(normals)]
        (east, north), sin, cos, first = self._origin, math.sin(self._heading), math.cos(self._heading), len(rows)
        for number, (x, y, z) in enumerate(corners):
            a, b, c = normals[number] if normals else (0.0, 0.0, 0.0)
            at = east + x * cos + y * sin, north + y * cos - x * sin, z, a * cos + b * sin, b * cos - a * sin, c
            rows.append(at + uvs[number] + (colour[number] if isinstance(colour, list) else colour))
        for number in range(first + 1, len(rows) - 1):
            triangles += first, number, number + 1

    def panel(
        self,
        xs: Span,
        y: float,
        zs: Span,
        colour: Colour | list[Colour],
        material: Material = PLAIN,
        patch: Patch = WHOLE,
    ) -> None:
        """An upright rectangle that faces the front. Its lower corners come first."""
        (x0, x1), (z0, z1), (left, top, right, bottom) = xs, zs, patch
        uvs = (left, bottom), (right, bottom), (right, top), (left, top)
        self.face(((x1, y, z0), (x0, y, z0), (x0, y, z1), (x1, y, z1)), colour, material, uvs)

    def box(
        self, xs: Span, ys: Span, zs: Span, colour: Colour, material: Material = PLAIN, *, on_wall: bool = False
    ) -> None:
        """One `on_wall` needs no back."""
        (x0, x1), (y0, y1), (z0, z1) = sorted(xs), sorted(ys), zs
        plan = (x1, y0), (x1, y1), (x0, y1), (x0, y0), (x1, y0)
        for a, b in pairwise(plan[:4] if on_wall else plan):
            self.face(((*a, z0), (*b, z0), (*b, z1), (*a, z1)), colour, material)
        self.face([(*each, z1) for each in plan[:4]], colour, material)
        # Undersides are darkened, in place of the shadows that no renderer casts.
        dim = colour[0] * 0.7, colour[1] * 0.7, colour[2] * 0.7
        self.face([(*each, z0) for each in plan[3::-1]], dim, material)

    def lathe(self, profile: Sequence[Span], colour: Colour, sides: int = 10, material: Material = PLAIN) -> None:
        """Radii and heights, from the bottom up, turned about the z axis. A texture is wrapped round each band."""
        ring = [(math.cos(math.tau * side / sides), math.sin(math.tau * side / sides)) for side in range(sides + 1)]
        for (r0, z0), (r1, z1) in pairwise(profile):
            length = math.hypot(r1 - r0, z1 - z0)
            out, up = (z1 - z0) / length, (r0 - r1) / length
            for side, (a, b) in enumerate(pairwise(ring)):
                left, right = side / sides, (side + 1) / sides
                ends = [
                    (a, r0, z0, left, 1.0),
                    (b, r0, z0, right, 1.0),
                    (b, r1, z1, right, 0.0),
                    (a, r1, z1, left, 0.0),
                ]
                ends = ends[1:] if r0 == 0 else ends[:3] if r1 == 0 else ends
                corners = [(x * radius, y * radius, z) for (x, y), radius, z, _, _ in ends]
                normals = [(x * out, y * out, up) for (x, y), *_ in ends]
                self.face(corners, colour, material, [each[3:] for each in ends], normals)

    def rod(self, start: Corner, end: Corner, radii: float | Span, colour: Colour, sides: int = 5) -> None:
        """Its ends are open."""
        along = np.subtract(end, start) / math.dist(start, end)
        across = np.cross(along, (0.0, 0.0, 1.0) if abs(along[2]) < 0.9 else (1.0, 0.0, 0.0))
        across /= np.linalg.norm(across)
        turns = np.linspace(0, math.tau, sides + 1)[:, None]
        out = across * np.cos(turns) + np.cross(along, across) * np.sin(turns)
        near, far = radii if isinstance(radii, tuple) else (radii, radii)
        rings = zip((start + out * near).tolist(), (end + out * far).tolist(), out.tolist(), strict=True)
        for (a, d, first), (b, c, second) in pairwise(rings):
            self.face((a, b, c, d), colour, normals=(first, second, second, first))

    def sheet(
        self,
        shape: shapely.Geometry,
        z: float,
        colour: Colour,
        material: Material = PLAIN,
        tile_m: float = 1.0,
        grain: float = 0.0,
    ) -> None:
        """A level surface of any shape, whose texture repeats every `tile_m` and is turned to the heading `grain`."""
        sin, cos = math.sin(grain) / tile_m, math.cos(grain) / tile_m
        for corners in triangles_of(shape).tolist():
            uvs = [(x * cos - y * sin, x * sin + y * cos) for x, y in corners]
            self.face([(x, y, z) for x, y in corners], colour, material, uvs)

    def model(self) -> Model:
        meshes = []
        for (material, is_smooth), (rows, triangles) in self._parts.items():
            vertices, normals, uvs, colours = np.split(np.array(rows, np.float32), (3, 6, 8), axis=1)
            looks = {"normals": normals if is_smooth else None, "uvs": uvs, "colours": colours}
            meshes.append(Mesh(vertices, triangles, material, one_sided=True, **looks))
        return Model(tuple(meshes))
