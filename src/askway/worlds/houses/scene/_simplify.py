"""Fewer triangles for a library's model, many of which have more than a view has pixels."""

import numpy as np
from numpy.typing import NDArray

from askway.scenes import Mesh, Model

ENOUGH_TRIANGLES = 4000
# Cells across the model's diagonal. The coarsest leaves a chair's detail down to about 2 cm.
_GRIDS = (400, 280, 200, 140, 100, 70)


def simplified(meshes: tuple[Mesh, ...]) -> tuple[Mesh, ...]:
    """With the vertices in each cell of a grid drawn together, on the finest grid that leaves few enough triangles."""
    whole = Model(meshes)
    if whole.triangle_count <= ENOUGH_TRIANGLES:
        return meshes
    diagonal_m = float(np.linalg.norm(np.ptp(whole.bounds, axis=0)))
    welded = [_Welded(mesh) for mesh in meshes]
    for cells in _GRIDS:
        coarse = tuple(each.coarsened(diagonal_m / cells) for each in welded)
        if Model(coarse).triangle_count <= ENOUGH_TRIANGLES:
            break
    return tuple(mesh for mesh in coarse if len(mesh.triangles))


class _Welded:
    """A mesh's distinct points. Vertices at one point, as along a crease, must move as one or the crease would open."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        as_bytes = np.ascontiguousarray(mesh.vertices + 0.0).view("V12").ravel()
        _, first, self._point_of = np.unique(as_bytes, return_index=True, return_inverse=True)
        self._points = mesh.vertices[first]
        a, b, c = mesh.vertices[mesh.triangles].transpose(1, 0, 2)
        areas = np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2
        self._largest_m2 = np.zeros(len(self._points))
        np.maximum.at(self._largest_m2, self._point_of[mesh.triangles], areas[:, None])

    def coarsened(self, cell_m: float) -> Mesh:
        mesh, points = self._mesh, self._points
        keys = np.ravel_multi_index(tuple(((points - points.min(axis=0)) / cell_m).astype(int).T), (1024,) * 3)
        # The corners of large faces stay, so that flat things stay flat and thin boards keep two sides.
        fixed = self._largest_m2 > 2 * cell_m**2
        _, group, counts = _distinct(np.where(fixed, -1 - np.arange(len(points)), keys))
        middles = np.column_stack([np.bincount(group, axis) for axis in points.T]) / counts[:, None]
        group = group[self._point_of]
        a, b, c = group[mesh.triangles].T
        used, triangles, _ = _distinct(mesh.triangles[(a != b) & (b != c) & (c != a)].ravel())
        normals, uvs = (None if rows is None else rows[used] for rows in (mesh.normals, mesh.uvs))
        return Mesh(middles[group[used]], triangles, mesh.material, normals=normals, uvs=uvs)


def _distinct(values: NDArray[np.integer]) -> tuple[NDArray[np.integer], NDArray[np.intp], NDArray[np.intp]]:
    return np.unique(values, return_inverse=True, return_counts=True)
