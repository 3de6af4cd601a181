"""Generated towns. Their `scene`, `life`, `bodies` and `residents` are packages of their own."""

from askway.worlds.town._categories import CATEGORY_OF
from askway.worlds.town._generate import generate_town
from askway.worlds.town._grid import Surface, TownGrid
from askway.worlds.town._moment import Activity, Conditions, Moment, Resident
from askway.worlds.town._town import CROSSING_M, CYCLE_S, ROAD_M, Crossing, Layout, Town, ahead, rectangle

__all__ = [
    "CATEGORY_OF",
    "CROSSING_M",
    "CYCLE_S",
    "ROAD_M",
    "Activity",
    "Conditions",
    "Crossing",
    "Layout",
    "Moment",
    "Resident",
    "Surface",
    "Town",
    "TownGrid",
    "ahead",
    "generate_town",
    "rectangle",
]
