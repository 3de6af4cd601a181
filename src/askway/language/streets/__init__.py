"""Giving and understanding directions through a town."""

from askway.language.streets._directions import Mark, Side, StreetDirections, StreetLeg
from askway.language.streets._questions import StreetQuestion, ask_the_way, read_street_question
from askway.language.streets._reader import read_street_directions, tells_the_way
from askway.language.streets._vocabulary import COMPASS, COUNTS, ORDINALS

__all__ = [
    "COMPASS",
    "COUNTS",
    "ORDINALS",
    "Mark",
    "Side",
    "StreetDirections",
    "StreetLeg",
    "StreetQuestion",
    "ask_the_way",
    "read_street_directions",
    "read_street_question",
    "tells_the_way",
]
