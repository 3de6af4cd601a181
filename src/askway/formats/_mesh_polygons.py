"""Splitting faces with more than three corners."""

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats, Ints


def split_polygons(corners: Floats) -> tuple[Ints, Ints]:
    """For each triangle, the number of its face and which three corners of that it joins.

    Args:
        corners: The x, y and z of each corner of some faces, which all have as many.
    """
    count, sides = corners.shape[:2]
    fan = np.array([(0, k, k + 1) for k in range(1, sides - 1)], np.intp).reshape(-1, 3)
    splits = {} if sides < 4 else _concave_splits(corners)
    fanned = np.delete(np.arange(count), list(splits))
    faces = [np.repeat(fanned, len(fan)), *(np.full(len(split), face) for face, split in splits.items())]
    return np.concatenate(faces), np.concatenate([np.tile(fan, (len(fanned), 1)), *splits.values()])


def _concave_splits(corners: Floats) -> dict[int, Ints]:
    """The triangles of each face whose fan would fold over and so cover too much, as an L-shaped floor's can."""
    spokes = corners[:, 1:] - corners[:, :1]
    blades = np.cross(spokes[:, :-1], spokes[:, 1:])
    normals = blades.sum(axis=1, keepdims=True)
    folded = ((blades * normals).sum(axis=2) < -1e-6 * (normals * normals).sum(axis=2)).any(axis=1)
    splits = {}
    for face in np.flatnonzero(folded).tolist():
        flat = np.delete(corners[face], np.abs(normals[face]).argmax(), axis=1)
        # Exporters reach a hole along a doubled edge, which this turns back into a hole.
        outline = shapely.make_valid(shapely.Polygon(flat), method="structure", keep_collapsed=False)
        points = shapely.get_coordinates(shapely.constrained_delaunay_triangles(outline)).reshape(-1, 4, 2)[:, :3]
        numbers = {(x, y): number for number, (x, y) in enumerate(flat.tolist())}
        found = np.array([numbers.get((x, y), -1) for x, y in points.reshape(-1, 2).tolist()], np.intp)
        if found.size and found.min() >= 0:  # Otherwise it crosses itself, and has no true inside.
            splits[face] = np.sort(found.reshape(-1, 3), axis=1)
    return splits
