"""Small scenes to walk in, and the exact shortest walk among polygons to check against."""

import math

import numpy as np
import shapely
import shapely.affinity
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from askway.scenes import Instance, Mesh, Model, Scene


def prism(corners, bottom, top, **fields):
    """A closed upright solid over a convex outline."""
    count = len(corners)
    vertices = [(x, y, z) for z in (bottom, top) for x, y in corners]
    caps = [(base, base + k, base + k + 1) for base in (0, count) for k in range(1, count - 1)]
    sides = [(k, (k + 1) % count, k + count) for k in range(count)]
    sides += [((k + 1) % count, (k + 1) % count + count, k + count) for k in range(count)]
    return Instance(Model((Mesh(vertices, caps + sides),)), **fields)


def box(low, high, **fields):
    (x0, y0, z0), (x1, y1, z1) = low, high
    return prism([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], z0, z1, **fields)


def room(width, depth):
    """A floor with its corner at zero, and four walls."""
    return [
        box((0, 0, -0.1), (width, depth, 0), name="floor"),
        box((-0.1, 0, 0), (0, depth, 2.5), name="wall"),
        box((width, 0, 0), (width + 0.1, depth, 2.5), name="wall"),
        box((0, -0.1, 0), (width, 0, 2.5), name="wall"),
        box((0, depth, 0), (width, depth + 0.1, 2.5), name="wall"),
    ]


def two_storeys(rise=0.19, going=0.26, risers=15, width=1.0):
    """An open flight along +x, from (2, 0..width) on a floor 4 m deep, to a gallery that reaches back over it."""
    top, end = rise * risers, 2 + going * (risers - 1)
    steps = [
        box((2 + k * going, 0, k * rise - 0.1), (2 + (k + 1) * going, width, (k + 1) * rise)) for k in range(risers - 1)
    ]
    gallery = [box((end, 0, top - 0.2), (end + 3, 4, top)), box((0, 2, top - 0.2), (end, 4, top))]
    return [box((0, 0, -0.1), (end + 3, 4, 0)), *steps, *gallery]


def turned(instances, angle_rad):
    """A scene turned about z, and the function that turns points with it."""
    transform = np.eye(4)
    transform[:2, :2] = [[math.cos(angle_rad), -math.sin(angle_rad)], [math.sin(angle_rad), math.cos(angle_rad)]]
    scene = Scene(tuple(Instance(part.model, transform, part.name) for part in instances))
    return scene, lambda *point: transform[:3, :3] @ point


def clutter(rng, side=8.0, count=12):
    """Walls and blocks at any angle. The gaps between them are either shut or clearly open to a 0.18 m body."""
    shapes, walls = [], shapely.box(0, 0, side, side).exterior
    while len(shapes) < count:
        length, thickness = (rng.uniform(1, 4), 0.08) if rng.random() < 0.5 else rng.uniform(0.1, 1.2, 2)
        shape = shapely.affinity.rotate(shapely.box(0, 0, length, thickness), rng.uniform(0, 180))
        shape = shapely.affinity.translate(shape, *rng.uniform(0, side, 2))
        if all(shape.distance(other) > 0.5 or shape.intersects(other) for other in [walls, *shapes]):
            shapes.append(shape)
    return shapes


class ExactWalks:
    """A visibility graph over the corners of the free space, with arcs as polygons of 32 sides."""

    def __init__(self, floor, obstacles, radius_m):
        self.free = floor.buffer(-radius_m, quad_segs=8) - shapely.union_all(obstacles).buffer(radius_m, quad_segs=8)
        self._roomy = self.free.buffer(1e-6, join_style="mitre")
        shapely.prepare(self._roomy)
        self._corners = np.unique(shapely.get_coordinates(self.free), axis=0)
        self._between = dijkstra(np.array([self._sights(corner) for corner in self._corners]))

    def _sights(self, point, others=None):
        others = self._corners if others is None else others
        lines = shapely.linestrings(np.stack([np.broadcast_to(point, others.shape), others], axis=1))
        return np.where(shapely.covers(self._roomy, lines), np.linalg.norm(others - point, axis=1), np.inf)

    def distance(self, a, b):
        round_corners = (self._sights(a[:2])[:, None] + self._between + self._sights(b[:2])).min()
        return min(round_corners, self._sights(a[:2], b[None, :2])[0])


def scanned(instances, rng, noise_m=0.008, holes=40):
    """One triangle soup, as a scanner would give: fine, rough, wound either way, and with holes 10 cm across."""
    corners = np.concatenate([part.corners for part in instances])
    while (lengths := np.linalg.norm(corners - np.roll(corners, -1, axis=1), axis=2)).max() > 0.08:
        long = lengths.max(axis=1) > 0.08
        order = (lengths[long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(corners[long], order[..., None], axis=1).transpose(1, 0, 2)
        halves = [np.stack(half, axis=1) for half in ((a, (a + b) / 2, c), ((a + b) / 2, b, c))]
        corners = np.concatenate([corners[~long], *halves])
    middles = corners.mean(axis=1)
    corners = corners[KDTree(rng.choice(middles, holes)).query(middles, distance_upper_bound=0.1)[0] > 0.05]
    points, triangles = np.unique(corners.reshape(-1, 3).round(6), axis=0, return_inverse=True)
    triangles = rng.permuted(triangles.reshape(-1, 3), axis=1)
    return [Instance(Model((Mesh(points + rng.normal(0, noise_m, points.shape), triangles),)))]


def sheet(shape):
    """A floor of no thickness in the shape of a polygon."""
    corners = shapely.get_coordinates(shapely.constrained_delaunay_triangles(shape)).reshape(-1, 4, 2)[:, :3]
    vertices = np.pad(corners.reshape(-1, 2), ((0, 0), (0, 1)))
    return Instance(Model((Mesh(vertices, np.arange(len(vertices))),)))
