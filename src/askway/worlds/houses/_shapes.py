"""Right-angled shapes. The generator works in whole centimetres, so that no rounding can differ between machines."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely  # type: ignore[import-untyped]

from askway.geometry import Pose
from askway.worlds.houses._house import Corners

INNER_WALL_CM = 12
OUTER_WALL_CM = 30

Point = tuple[int, int]
AHEAD: tuple[Point, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""The direction of each `facing`, which counts quarter turns clockwise from +y."""


class Rect(NamedTuple):
    x0: int
    y0: int
    x1: int
    y1: int

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Rect":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def spanning(cls, axis: int, along: Point, across: Point) -> "Rect":
        """From two ranges, each in either order; `along` lies on x if `axis` is 0, and on y if it is 1."""
        (x0, x1), (y0, y1) = (across, along) if axis else (along, across)
        return cls(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    @property
    def sides(self) -> Point:
        return self.x1 - self.x0, self.y1 - self.y0

    @property
    def area(self) -> int:
        return (self.x1 - self.x0) * (self.y1 - self.y0)

    @property
    def middle(self) -> Point:
        return (self.x0 + self.x1) // 2, (self.y0 + self.y1) // 2

    def grown(self, by: int) -> "Rect":
        return Rect(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)

    def overlaps(self, other: "Rect") -> bool:
        return self.x0 < other.x1 and other.x0 < self.x1 and self.y0 < other.y1 and other.y0 < self.y1

    def shared_side(self, other: "Rect") -> int:
        """The length along which two rectangles touch."""
        x = min(self.x1, other.x1) - max(self.x0, other.x0)
        y = min(self.y1, other.y1) - max(self.y0, other.y0)
        return max(x, y) if min(x, y) == 0 else 0


class Face(NamedTuple):
    """A stretch of wall, from `low` to `high` along one axis and at `at` on the other, that looks along `facing`."""

    facing: int
    at: int
    low: int
    high: int

    @property
    def axis(self) -> int:
        return self.facing % 2

    @property
    def sign(self) -> int:
        return 1 if self.facing < 2 else -1

    @property
    def length(self) -> int:
        return self.high - self.low

    def point(self, along: int, out: int = 0) -> Point:
        across = self.at + self.sign * out
        return (across, along) if self.axis else (along, across)

    def zone(self, near: int, far: int) -> Rect:
        """The floor between two distances in front of the face; negative ones lie behind it."""
        return Rect.around((self.point(self.low, near), self.point(self.high, far)))

    def part(self, middle: int, width: int) -> "Face":
        return Face(self.facing, self.at, middle - width // 2, middle + width // 2)


def outline_of(rects: Sequence[Rect], grow: int) -> tuple[Point, ...]:
    """The corners of the union of touching rectangles, moved outwards by `grow`, anticlockwise from the least."""
    if len(rects) == 1:
        x0, y0, x1, y1 = rects[0].grown(grow)
        return (x0, y0), (x1, y0), (x1, y1), (x0, y1)
    ring = shapely.union_all([shapely.box(*rect.grown(max(grow, 0))) for rect in rects])
    ring = (ring.buffer(grow, join_style="mitre") if grow < 0 else ring).exterior
    points = [(round(x), round(y)) for x, y in ring.coords[:-1]][:: 1 if ring.is_ccw else -1]
    corners = [
        point
        for before, point, after in zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)
        if before[0] != after[0] and before[1] != after[1]
    ]
    first = corners.index(min(corners))
    return tuple(corners[first:] + corners[:first])


def faces_of(corners: Sequence[Point]) -> list[Face]:
    """The sides of an anticlockwise polygon, looking inwards."""
    return [
        Face(0 if x1 > x0 else 2, y0, min(x0, x1), max(x0, x1))
        if y0 == y1
        else Face(3 if y1 > y0 else 1, x0, min(y0, y1), max(y0, y1))
        for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]])
    ]


def cutouts_of(corners: Sequence[Point]) -> list[Rect]:
    """The parts of a polygon's bounding box that lie outside it."""
    bounds = Rect.around(corners)
    level = [face for face in faces_of(corners) if face.axis == 0]
    found = []
    for x0, x1 in pairwise(sorted({x for x, _ in corners})):
        ys = [bounds.y0, *sorted(face.at for face in level if face.low <= x0 and x1 <= face.high), bounds.y1]
        found += [Rect(x0, y0, x1, y1) for y0, y1 in zip(ys[::2], ys[1::2], strict=True) if y0 < y1]
    return found


def gaps_between(low: int, high: int, taken: Iterable[Point]) -> list[Point]:
    """The closed ranges of [low, high] that are left by some open ranges."""
    gaps = []
    for start, end in sorted(taken):
        if low <= min(start, high):
            gaps.append((low, min(start, high)))
        low = max(low, end)
    return [*gaps, (low, high)] if low <= high else gaps


def to_metres(corners: Iterable[Point]) -> Corners:
    return tuple((x / 100, y / 100) for x, y in corners)


def to_centimetres(corners: Corners) -> list[Point]:
    return [(round(x * 100), round(y * 100)) for x, y in corners]


def pose_at(point: Point, z_cm: int, facing: int) -> Pose:
    return Pose(point[0] / 100, point[1] / 100, z_cm / 100, (0, 1, -2, -1)[facing] * math.pi / 2)


def facing_of(pose: Pose) -> int:
    return round(pose.heading / (math.pi / 2)) % 4
