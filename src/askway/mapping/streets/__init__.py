"""Finding the way through streets, among people and cars. It needs Numba, which is slow to import."""

from askway.mapping.streets._course import Course
from askway.mapping.streets._ground import StreetGround
from askway.mapping.streets._layout import way
from askway.mapping.streets._sightings import Mover, Sighting, Sightings
from askway.mapping.streets._stepping import Movers, pursued, safe_move
from askway.mapping.streets._walking import Stroll

__all__ = [
    "Course",
    "Mover",
    "Movers",
    "Sighting",
    "Sightings",
    "StreetGround",
    "Stroll",
    "pursued",
    "safe_move",
    "way",
]
