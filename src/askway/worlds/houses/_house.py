"""The description of a house. Metres, z up, headings clockwise from +y; polygons run anticlockwise."""

import math
from dataclasses import dataclass, field
from typing import Literal

from askway.geometry import Pose

Corners = tuple[tuple[float, float], ...]
OpeningKind = Literal["doorway", "archway", "open", "front door", "garage door", "window"]
Mount = Literal["floor", "wall", "ceiling", "object"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Storey:
    """One floor. Its walls are all of `outline`, their outer face, that lies in no room and no opening.

    It stands wholly on the floor below, except that it may roof a recessed porch.
    """

    z: float
    ceiling_height_m: float
    outline: Corners


@dataclass(frozen=True, slots=True, kw_only=True)
class Room:
    """A room. `corners` follow the inner faces of its walls, and `lookalike` is a room furnished almost the same."""

    id: int
    kind: str
    floor: int
    corners: Corners
    wall_colour: str
    floor_colour: str
    floor_material: str
    lookalike: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Opening:
    """A hole through a wall, from `bottom_m` to `top_m` above the floor.

    One that joins two `rooms` can be walked through: a doorway, a wide archway, or the `open` side of an open-plan
    room, which reaches the ceiling. One with a single room is a window or an outside door, and is shut. The pose is
    its middle, on the floor, facing into the first room.
    """

    kind: OpeningKind
    floor: int
    rooms: tuple[int, ...]
    pose: Pose
    width_m: float
    depth_m: float
    bottom_m: float
    top_m: float

    @property
    def corners(self) -> Corners:
        return _rectangle(self.pose, self.width_m, -self.depth_m / 2, self.depth_m / 2)


@dataclass(frozen=True, slots=True, kw_only=True)
class Stairs:
    """A straight flight from `floor` to the next, joining two `rooms`, the lower first.

    The pose is the middle of the foot of the first riser, facing up the flight. The last riser arrives on the upper
    floor, which is cut away over all of `corners` and railed on its other sides. Each step is solid for `thickness_m`
    under its tread, and `landing_m` of floor is clear beyond each end.
    """

    floor: int
    rooms: tuple[int, int]
    pose: Pose
    width_m: float
    risers: int
    rise_m: float
    going_m: float
    thickness_m: float
    landing_m: float

    @property
    def length_m(self) -> float:
        return (self.risers - 1) * self.going_m

    @property
    def headroom_m(self) -> float:
        """The clear height over the nosings, under a like flight above."""
        return (self.risers - 1) * self.rise_m - self.thickness_m

    @property
    def corners(self) -> Corners:
        """The plan of the flight, which is also the stairwell in the floor above."""
        return _rectangle(self.pose, self.width_m, 0, self.length_m)


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseObject:
    """A thing in a room, which fills a box of `size_m` (width, depth, height).

    The pose is the middle of the box's underside, and its heading is the way that the front faces. `support` is the
    id of the object that it rests on, where `mount` is "object".
    """

    id: str
    kind: str
    room: int
    pose: Pose
    size_m: tuple[float, float, float]
    colour: str
    material: str
    mount: Mount
    support: str | None = None

    @property
    def corners(self) -> Corners:
        width_m, depth_m, _ = self.size_m
        return _rectangle(self.pose, width_m, -depth_m / 2, depth_m / 2)


@dataclass(frozen=True, slots=True, kw_only=True)
class House:
    """All that there is to know about a generated house. A room's `id` is its index in `rooms`."""

    seed: int
    version: int
    inner_wall_m: float
    outer_wall_m: float
    storeys: tuple[Storey, ...] = field(repr=False)
    rooms: tuple[Room, ...] = field(repr=False)
    openings: tuple[Opening, ...] = field(repr=False)
    stairs: tuple[Stairs, ...] = field(repr=False)
    objects: tuple[HouseObject, ...] = field(repr=False)


def _rectangle(pose: Pose, width_m: float, back_m: float, front_m: float) -> Corners:
    sin, cos = math.sin(pose.heading), math.cos(pose.heading)
    half_m = width_m / 2
    return tuple(
        (round(pose.x + right * cos + ahead * sin, 4), round(pose.y - right * sin + ahead * cos, 4))
        for right, ahead in ((-half_m, back_m), (half_m, back_m), (half_m, front_m), (-half_m, front_m))
    )
