"""Generated towns. Their `scene`, `life`, `bodies` and `residents` are packages of their own."""

from askway.worlds.town._categories import CATEGORY_OF
from askway.worlds.town._generate import generate_town
from askway.worlds.town._grid import Surface, TownGrid
from askway.worlds.town._moment import Activity, Conditions, Moment, Resident
from askway.worlds.town._town import Layout, Town

__all__ = [
    "CATEGORY_OF",
    "Activity",
    "Conditions",
    "Layout",
    "Moment",
    "Resident",
    "Surface",
    "Town",
    "TownGrid",
    "generate_town",
]
