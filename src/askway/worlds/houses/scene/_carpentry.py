"""Flat-faced shapes, gathered into one mesh for each material."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely  # type: ignore[import-untyped]
from numpy.typing import ArrayLike

from askway.geometry import Floats
from askway.scenes import Material, Mesh, Model

Span = tuple[float, float]


class Carpentry:
    """Shapes are seen from outside only, and textures are laid on them at one repeat a metre."""

    def __init__(self) -> None:
        self._corners: dict[Material, list[Floats]] = defaultdict(list)

    def triangles(self, material: Material, corners: ArrayLike) -> None:
        self._corners[material].append(np.reshape(corners, (-1, 3, 3)))

    def quads(self, material: Material, corners: ArrayLike) -> None:
        """Rows of four corners, anticlockwise as seen from the front."""
        self.triangles(material, np.reshape(corners, (-1, 4, 3))[:, [0, 1, 2, 0, 2, 3]])

    def box(self, material: Material, xs: Span, ys: Span, zs: Span) -> None:
        (x0, x1), (y0, y1) = sorted(xs), sorted(ys)
        plan = ((x0, y0), (x1, y0), (x1, y1), (x0, y1))
        self.loft(material, [[(x, y, z) for x, y in plan] for z in sorted(zs)])

    def loft(self, material: Material, rings: ArrayLike) -> None:
        """A solid through convex rings, which run anticlockwise as seen from beyond the last of them."""
        points = np.asarray(rings, dtype=float)
        following = np.roll(points, -1, axis=1)
        self.quads(material, np.stack([points[:-1], following[:-1], following[1:], points[1:]], axis=2))
        fan = [(0, corner, corner + 1) for corner in range(1, points.shape[1] - 1)]
        self.triangles(material, [points[0, ::-1][fan], points[-1][fan]])

    def sheet(self, material: Material, shape: shapely.Geometry, z: float, *, up: bool = True) -> None:
        self.triangles(material, _at_height(triangulate(shape), z)[:, :: 1 if up else -1])

    def rim(self, material: Material, shape: shapely.Geometry, zs: Span) -> None:
        """The upright sides of a shape in plan."""
        self.quads(material, _sides(shape, zs))

    def plate(self, material: Material, shape: shapely.Geometry, span: Span, *, axes: str = "xyz") -> None:
        """A shape drawn on the first two of `axes`, made solid over a `span` of the third."""
        face = triangulate(shape)
        sides = _sides(shape, span)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)
        corners = np.concatenate([_at_height(face, span[0])[:, ::-1], _at_height(face, span[1]), sides])
        mirrored = axes not in "xyzxy"
        self.triangles(material, corners[:, :: -1 if mirrored else 1, [axes.index(axis) for axis in "xyz"]])

    def model(self, more: Sequence[Mesh] = ()) -> Model:
        meshes = [_mesh(np.concatenate(parts), material) for material, parts in self._corners.items()]
        return Model((*more, *(mesh for mesh in meshes if len(mesh.triangles))))


def triangulate(shape: shapely.Geometry) -> Floats:
    """The corners of anticlockwise triangles that fill a shape."""
    parts = shapely.get_parts(shapely.constrained_delaunay_triangles(shape))
    corners: Floats = shapely.get_coordinates(shapely.orient_polygons(parts)).reshape(-1, 4, 2)[:, :3]
    return corners


def flat_uvs(points: Floats, axis: ArrayLike) -> Floats:
    """Where points fall in a texture that is projected along an axis, and is upright on walls."""
    x, y, z = points.T
    return np.column_stack([np.where(np.equal(axis, 0), y, x), np.where(np.equal(axis, 2), y, -z)])


def _at_height(plan: Floats, z: float) -> Floats:
    return np.concatenate([plan, np.full((*plan.shape[:-1], 1), z)], axis=-1)


def _sides(shape: shapely.Geometry, zs: Span) -> Floats:
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    joined = ring[:-1] == ring[1:]
    start, end = points[:-1][joined], points[1:][joined]
    return np.stack([_at_height(*at) for at in ((start, zs[0]), (end, zs[0]), (end, zs[1]), (start, zs[1]))], axis=1)


def _mesh(corners: Floats, material: Material) -> Mesh:
    normals = np.abs(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    has_area = normals.max(axis=1) > 1e-10
    points = corners[has_area].reshape(-1, 3)
    uvs = None if material.texture is None else flat_uvs(points, normals[has_area].argmax(axis=1).repeat(3))
    return Mesh(points, np.arange(len(points)), material, uvs=uvs, one_sided=True)
