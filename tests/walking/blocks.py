"""Small scenes to walk in, and truths to check against. benchmarks/walking.py uses them too."""

import math

import numpy as np
import shapely
import shapely.affinity
from PIL import Image
from scipy import ndimage
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from askway.scenes import Instance, Mesh, Model, Scene
from askway.walking import Walkable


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
    """Walls and blocks at any angle."""
    shapes = []
    for _ in range(count):
        length, thickness = (rng.uniform(1, 4), 0.08) if rng.random() < 0.5 else rng.uniform(0.1, 1.2, 2)
        shape = shapely.affinity.rotate(shapely.box(0, 0, length, thickness), rng.uniform(0, 180))
        shapes.append(shapely.affinity.translate(shape, *rng.uniform(0, side, 2)))
    return shapes


def doorway_is_open(rng, body, spare_m):
    """Whether a body gets through a doorway so much wider than itself, at some angle to the grid."""
    side = rng.uniform(1, 1.5)
    jambs = box((3, 0, 0), (3.1, side, 2.5)), box((3, side + 2 * body.radius_m + spare_m, 0), (3.1, 3, 2.5))
    scene, at = turned([*room(6, 3), *jambs], rng.uniform(0, math.tau))
    return math.isfinite(Walkable(scene, body).distance(at(1, 1, 0), at(5, 1, 0)))


def slivers(rng):
    """A room full of short walls of no thickness, and their plan."""
    starts = rng.uniform(0, 6, (45, 2))
    lines = shapely.linestrings(np.stack([starts, starts + rng.normal(0, 0.5, (45, 2))], axis=1))
    return Scene((*room(6, 6), *(prism(line.coords, 0, 2) for line in lines))), shapely.union_all(lines)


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

    def bent(self, walkable, rng, count):
        """The ends and lengths of some walks, near and far by turns, that must go round something."""
        while count:
            a = walkable.random_point(rng)
            b = a + np.append(rng.normal(0, 0.4 if count % 2 else 3, 2), 0)
            ends, line = shapely.points([a[:2], b[:2]]), shapely.LineString([a[:2], b[:2]])
            if self.free.contains(ends).all() and not self.free.contains(line) and self.distance(a, b) < math.inf:
                count -= 1
                yield a, b, self.distance(a, b)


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


def faults(house, walkable):
    """The rooms that are cut off, and the flights that plain forward steps do not climb and descend."""
    floors = walkable.floors
    if len(floors) != len(house.storeys):
        yield f"{len(floors)} of {len(house.storeys)} storeys are reached"
        return
    for room in house.rooms:
        if (floors[room.floor].shape & shapely.Polygon(room.corners)).area < 0.3:
            yield f"room {room.id}, a {room.kind}, is cut off"
    for flight in house.stairs:
        ahead = np.array([math.sin(flight.pose.heading), math.cos(flight.pose.heading)])
        position = flight.pose.position - np.append(0.4 * ahead, 0)
        for way, rise_m in ((ahead, flight.risers * flight.rise_m), (-ahead, 0)):
            for _ in range(math.ceil((flight.length_m + 0.7) / 0.25)):
                position, _ = walkable.step(position, 0.25 * way)
            if abs(position[2] - flight.pose.z - rise_m) > 0.05:
                yield f"the flight from floor {flight.floor} stops the body at {position.round(2)}"


def beside_map(walkable, file):
    """Pixels of the small house's map: where we let the body's middle be, where the map does, and what it has free."""
    free = np.array(Image.open(file))[::-1] > 250
    regions, _ = ndimage.label((ndimage.distance_transform_edt(free) - 0.5) * 0.05 >= walkable.body.radius_m)
    y, x = (np.indices(free.shape) + 0.5) * 0.05 - 12.5
    theirs = regions == np.bincount(regions[regions > 0]).argmax()
    return shapely.contains_xy(walkable.floors[0].shape, x, y), theirs, free
