"""The one description of a town, from which its scene, its grid and its traffic are all made."""

import math
from dataclasses import dataclass
from typing import Literal

import shapely  # type: ignore[import-untyped]

from askway.core import StreetMap

Point = tuple[float, float]
Layout = Literal["grid", "irregular"]

ROAD_M, PAVEMENT_M, KERB_HEIGHT_M = 7.0, 3.6, 0.12
CROSSING_M = 3.0
STOREY_M, WALL_M, DOOR_M = 3.2, 0.3, 1.6
CAR_SIZE_M = (1.8, 4.2, 1.5)
CYCLE_S, WALK_S, GREEN_S, AMBER_S = 24.0, 9.0, 8.0, 2.0


def ahead(point: Point, heading: float, forward_m: float, right_m: float = 0.0) -> Point:
    sin, cos = math.sin(heading), math.cos(heading)
    return point[0] + forward_m * sin + right_m * cos, point[1] + forward_m * cos - right_m * sin


def rectangle(middle: Point, heading: float, width_m: float, depth_m: float) -> shapely.Polygon:
    """Its depth runs along the heading."""
    signs = (-1, -1), (-1, 1), (1, 1), (1, -1)
    return shapely.Polygon([ahead(middle, heading, on * depth_m / 2, side * width_m / 2) for on, side in signs])


@dataclass(frozen=True, slots=True)
class Crossing:
    """A zebra crossing. Each arm of each junction has one, and cars that come to the junction stop before it.

    Attributes:
        heading: The way that its street runs, away from the junction. Traffic keeps to the right.
        walk_at_s: Where there are lights, a time at which they turn green for those on foot.
    """

    junction: int
    street: int
    middle: Point
    heading: float
    walk_at_s: float | None

    @property
    def shape(self) -> shapely.Polygon:
        """It reaches over both kerbs, as they may curve away here. Only what lies on the road counts."""
        return rectangle(self.middle, self.heading, ROAD_M + 2, CROSSING_M)

    def may_walk(self, clock_s: float) -> bool:
        return self.walk_at_s is None or (clock_s - self.walk_at_s) % CYCLE_S < WALK_S

    def car_light(self, clock_s: float) -> Literal["green", "amber", "red"] | None:
        """What cars see that come to the junction along this arm. Those that turn into it must give way."""
        if self.walk_at_s is None:
            return None
        since_s = (clock_s - self.walk_at_s - CYCLE_S / 2) % CYCLE_S
        return "green" if since_s < GREEN_S else "amber" if since_s < GREEN_S + AMBER_S else "red"


@dataclass(frozen=True, slots=True)
class Block:
    """The land between streets: pavement from `kerb` to `plot`. The town's rim is a block whose shapes have a hole."""

    use: Literal["buildings", "square", "car park"]
    kerb: shapely.Polygon
    plot: shapely.Polygon


@dataclass(frozen=True, slots=True)
class Shop:
    """The ground floor of a building. Its sign is over its door.

    Attributes:
        room: If it can be entered, the floor inside its walls, to which a gap of `DOOR_M` leads.
    """

    name: str
    kind: str
    colour: str
    room: shapely.Polygon | None


@dataclass(frozen=True, slots=True)
class Front:
    """A building's face to its street. The door is in the middle, and `heading` looks out of it."""

    door: Point
    heading: float
    width_m: float
    street: int

    @property
    def doorstep(self) -> Point:
        return ahead(self.door, self.heading, 1.0)


@dataclass(frozen=True, slots=True)
class Building:
    """One without a front fills the middle of a block. One with a front and no shop holds homes and offices."""

    footprint: shapely.Polygon
    storeys: int
    colour: str
    front: Front | None = None
    shop: Shop | None = None


@dataclass(frozen=True, slots=True)
class Fixture:
    """Something that stands still.

    Attributes:
        heading: The way that it faces. Beside a street that is towards the road, but for a bench, which has its back
            to it, and a street sign, whose plate runs along the street that it names and is read from both sides.
        size_m: The width and depth of what blocks the way, and the whole height. Above 2.2 m it may spread wider.
        crossing: The crossing whose lights a "traffic light" shows.
    """

    kind: str
    position: Point
    heading: float
    size_m: tuple[float, float, float]
    colour: str = ""
    text: str = ""
    crossing: int | None = None

    @property
    def shape(self) -> shapely.Polygon:
        return rectangle(self.position, self.heading, *self.size_m[:2])


@dataclass(frozen=True, eq=False, kw_only=True)
class Town:
    """Roads are at height 0, and all else is a kerb higher.

    Attributes:
        road: All that lies between the kerbs.
        bays: The parking spaces of the car parks.
    """

    name: str
    seed: int
    layout: Layout
    map: StreetMap
    road: shapely.Polygon
    blocks: tuple[Block, ...]
    crossings: tuple[Crossing, ...]
    buildings: tuple[Building, ...]
    fixtures: tuple[Fixture, ...]
    bays: tuple[shapely.Polygon, ...]

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The least x and y, and the greatest."""
        west, south, east, north = shapely.total_bounds([block.kerb for block in self.blocks]).tolist()
        return west, south, east, north
