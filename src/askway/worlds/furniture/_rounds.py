"""Round shapes: turned on a lathe, swept along a path, or stacked from rings."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from askway.geometry import Floats
from askway.worlds.furniture._shape import Point, Shape, cross, lengths, neighbours, skin, unit

Points = Sequence[Point] | Floats

_POLE_CM = 1e-4
"""Rings shrink to this and not to nothing, so that they keep a direction for their normals."""
_CREASE_COSINE = math.cos(math.radians(50))


def creased(points: Floats) -> Floats:
    """A line with its sharp corners repeated."""
    steps = unit(points[1:] - points[:-1])
    repeats = np.ones(len(points), np.int64)
    repeats[1:-1] += (steps[1:] * steps[:-1]).sum(axis=1) < _CREASE_COSINE
    return points.repeat(repeats, axis=0)


def curve(points: Points, rounds: int = 2) -> Floats:
    """A line with its corners cut off so many times, each of which about doubles its points. Its ends stay."""
    line = np.array(points, dtype=float)
    for _ in range(rounds):
        cut = np.empty((2 * len(line) - 2, line.shape[1]))
        cut[0::2], cut[1::2] = 0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]
        cut[0], cut[-1] = line[0], line[-1]
        line = cut
    return line


def spread(first: float, last: float, count: int) -> list[float]:
    return [first + (last - first) * index / (count - 1) for index in range(count)]


@cache
def _circle(sides: int) -> Floats:
    angles = np.arange(sides + 1) % sides * 2 * np.pi / sides
    return np.stack([np.cos(angles), np.sin(angles)], axis=1).round(12)


def lathe(profile: Points, sides: int = 20) -> Shape:
    """Radii and heights turned about the z axis: up the outside, and then down any inside. Both ends are closed."""
    line = np.array([(0, profile[0][1]), *profile, (0, profile[-1][1])], dtype=float)
    line = creased(line[int(line[1, 0] == 0) : len(line) - int(line[-2, 0] == 0)])
    points = np.empty((len(line), sides + 1, 3))
    points[..., :2] = np.maximum(line[:, :1, None], _POLE_CM) * _circle(sides)
    points[..., 2] = line[:, 1:]
    return skin(points)


@lru_cache(maxsize=256)
def disc(radius: float, bottom: float, top: float, bevel: float = 0, sides: int = 20) -> Shape:
    """An upright cylinder."""
    if not bevel:
        return lathe([(radius, bottom), (radius, top)], sides)
    return lathe(
        [(radius - bevel, bottom), (radius, bottom + bevel), (radius, top - bevel), (radius - bevel, top)], sides
    )


def lampshade(profile: Points, sides: int = 24) -> Shape:
    """A thin wall turned about the z axis, open at both ends."""
    line = np.array(profile, dtype=float)
    points = np.empty((len(line), sides + 1, 3))
    points[..., :2], points[..., 2] = line[:, :1, None] * _circle(sides), line[:, 1:]
    return skin(points, closed=False)


@lru_cache(maxsize=128)
def ring(radius: float, thickness: float, sides: int = 24, tube_sides: int = 6) -> Shape:
    """A torus about the z axis. `thickness` is the radius of its tube."""
    return lampshade(_circle(tube_sides) * thickness + (radius, 0), sides)._replace(closed=True)


@cache
def _sphere(sides: int) -> Shape:
    angles = np.linspace(0, np.pi, sides // 2 + 2)
    return lampshade(np.stack([np.sin(angles) + _POLE_CM / 100, -np.cos(angles)], axis=1), sides)._replace(closed=True)


def ball(centre: Point, radius: float | tuple[float, float, float], sides: int = 12) -> Shape:
    radii = np.array(radius if isinstance(radius, tuple) else (radius,) * 3)
    sphere = _sphere(sides)
    return Shape(sphere.vertices * radii + centre, sphere.vertices / radii, sphere.uvs * max(radii), sphere.triangles)


def stack(rings: Points, sides: int = 32) -> Shape:
    """Level rings, in a lathe's order: width, depth, the y of the middle, z, and squareness (2 is an ellipse)."""
    rows = np.array([rings[0], *rings, rings[-1]], dtype=float)
    rows[0, :2] = rows[-1, :2] = 2 * _POLE_CM
    # A ring counts as a crease by its outline from the front.
    steps = unit(np.diff(rows[:, [0, 3]] * (0.5, 1), axis=0))
    rows = rows.repeat([1, *(1 + ((steps[1:] * steps[:-1]).sum(axis=1) < _CREASE_COSINE)), 1], axis=0)
    circle = _circle(sides)
    points = np.empty((len(rows), sides + 1, 3))
    points[..., :2] = np.sign(circle) * abs(circle) ** (2 / rows[:, 4, None, None]) * rows[:, None, :2] / 2
    points[..., 1] += rows[:, 2:3]
    points[..., 2] = rows[:, 3:4]
    return skin(points)


def tube(path: Points, radius: float | Sequence[float] | Floats, sides: int = 8) -> Shape:
    """A circle swept along a path, with flat ends. Several radii are spread evenly over the path's points."""
    line = np.array(path, dtype=float)
    count = len(line)
    given = np.atleast_1d(radius)
    radii = np.interp(np.arange(count) * (len(given) - 1) / (count - 1), np.arange(len(given)), given)
    after, before = neighbours(count)
    ahead = unit(line[after] - line[before])
    # One fixed side for the whole path keeps it from twisting: the direction in which it moves least.
    least = np.linalg.eigh(ahead.T @ ahead)[1][:, 0] if count > 2 else np.eye(3)[abs(ahead[0]).argmin()]
    side = unit(least - ahead * (ahead @ least)[:, None])
    spokes = _circle(sides) @ np.stack([side, cross(ahead, side)], axis=1)
    rows = [0, 0, *range(count), -1, -1]
    radii = radii[rows]
    radii[0] = radii[-1] = _POLE_CM
    return skin(line[rows, None] + radii[:, None, None] * spokes[rows])


def rod(start: Point, end: Point, radius: float, end_radius: float | None = None, sides: int = 8) -> Shape:
    """A straight tube, which may taper."""
    first = np.array(start, dtype=float)
    step = np.array(end) - first
    length = float(lengths(step))
    shape = _upright_rod(round(length, 3), radius, radius if end_radius is None else end_radius, sides)
    x, y, z = step / length
    level = math.hypot(x, y)
    cos, sin = (x / level, y / level) if level > 1e-9 else (1.0, 0.0)
    turn = np.array([(z * cos, z * sin, -level), (-sin, cos, 0), (x, y, z)])
    return Shape(shape.vertices @ turn + first, shape.normals @ turn, *shape[2:])


@lru_cache(maxsize=512)
def _upright_rod(length: float, radius: float, end_radius: float, sides: int) -> Shape:
    # A long rod has a ring in the middle to hold its shading, as both ends are often buried.
    shares = (0, 0.5, 1) if length > 12 else (0, 1)
    return lathe([(radius + (end_radius - radius) * share, length * share) for share in shares], sides)


def sheet(points: Floats) -> Shape:
    """A thin surface through a grid of points, seen from both sides."""
    return skin(points, closed=False, wraps=False)
