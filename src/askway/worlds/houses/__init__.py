"""Seeded houses that need no data: one metric description, and the viewpoint graph and 3D scene made from it."""

from askway.worlds.houses._belongings import BELONGING_KINDS
from askway.worlds.houses._catalogue import OBJECT_KINDS
from askway.worlds.houses._generate import GENERATOR_VERSION, generate_house
from askway.worlds.houses._house import House, HouseObject, Opening, Room, Stairs, Storey
from askway.worlds.houses._house_site import HouseSite, house_site, split_site
from askway.worlds.houses._lived_in import lived_in
from askway.worlds.houses._room_kinds import ROOM_KINDS
from askway.worlds.houses._words import OTHER_WORDS
from askway.worlds.houses.scene import FurnitureLibrary, house_scene

__all__ = [
    "BELONGING_KINDS",
    "GENERATOR_VERSION",
    "OBJECT_KINDS",
    "OTHER_WORDS",
    "ROOM_KINDS",
    "FurnitureLibrary",
    "House",
    "HouseObject",
    "HouseSite",
    "Opening",
    "Room",
    "Stairs",
    "Storey",
    "generate_house",
    "house_scene",
    "house_site",
    "lived_in",
    "split_site",
]
