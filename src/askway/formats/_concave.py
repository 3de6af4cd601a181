"""Cutting an OBJ file's concave faces into triangles. Read as fans, they would cover their own notches and holes."""

import re
from collections import defaultdict

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats

_MOST_CORNERS = 2000
# Faces of four corners are left alone: they are the bulk of many files, and next to none is concave.
_MANY_CORNERS = re.compile(rb"^[ \t]*f(?:[ \t]+\S+){5}", re.MULTILINE)


def without_concave_faces(content: bytes) -> bytes:
    """The same file with triangles for its concave faces. A damaged one is left as it is, for its reader to refuse."""
    if not _MANY_CORNERS.search(content):
        return content
    lines = content.splitlines()
    points: list[list[bytes]] = []
    by_corners: dict[int, dict[int, list[int]]] = defaultdict(dict)
    try:
        for number, words in enumerate(map(bytes.split, lines)):
            if words[:1] == [b"v"]:
                points.append(words[1:4])
            elif words[:1] == [b"f"] and 5 < len(words) <= _MOST_CORNERS + 1:
                indices = (int(word.partition(b"/")[0]) for word in words[1:])
                by_corners[len(words) - 1][number] = [i - 1 if i > 0 else len(points) + i for i in indices]
        vertices = np.array(points if by_corners else [], dtype=float)
        polygons = [(list(faces), vertices[list(faces.values())]) for faces in by_corners.values()]
    except (ValueError, IndexError, OverflowError):
        return content
    if not (abs(vertices) < 1e12).all() or vertices.shape[1:] != (3,):
        return content
    for numbers, corners in polygons:
        fans = np.cross(corners[:, 1:-1] - corners[:, :1], corners[:, 2:] - corners[:, :1])
        normals = fans.sum(axis=1)
        folded = np.einsum("fti,fi->ft", fans, normals).min(axis=1) < -1e-6 * (normals**2).sum(axis=1)
        for face in np.flatnonzero(folded):
            words = lines[numbers[face]].split()[1:]
            triangles = _triangles(corners[face], normals[face])
            lines[numbers[face]] = b"\n".join(b" ".join([b"f", *(words[i] for i in each)]) for each in triangles)
    return b"\n".join(lines)


def _triangles(corners: Floats, normal: Floats) -> list[list[int]]:
    """Rows of three of the corners' numbers, which face the way that the polygon does."""
    axis = int(abs(normal).argmax())
    flat = corners[:, [(axis + 1) % 3, (axis + 2) % 3]]
    # A hole is written as a slit that leads to it and back, which is no valid polygon until it is mended.
    mended = shapely.make_valid(shapely.Polygon(flat), method="structure", keep_collapsed=False)
    parts = shapely.get_parts(shapely.constrained_delaunay_triangles(mended))
    points = shapely.get_coordinates(shapely.orient_polygons(parts, exterior_cw=bool(normal[axis] < 0)))
    nearest = ((points.reshape(-1, 4, 1, 2)[:, :3] - flat) ** 2).sum(axis=-1).argmin(axis=-1)
    return list(nearest.tolist())
