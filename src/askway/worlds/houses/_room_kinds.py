"""The kinds of room, and what each asks of a plan."""

from typing import Literal, NamedTuple


class RoomKind(NamedTuple):
    """`width_cm` is the least, between the middles of walls. Day and night rooms need a window, and keep apart."""

    other_word: str
    area_m2: int
    width_cm: int
    use: Literal["day", "night", "service", "hall"]
    flooring: Literal["house", "soft", "wet", "bare"]
    window_cm: int


ROOMS = {
    "entrance hall": RoomKind("foyer", 0, 0, "hall", "house", 80),
    "hallway": RoomKind("corridor", 0, 0, "hall", "house", 80),
    "landing": RoomKind("upstairs hall", 0, 0, "hall", "house", 80),
    "living room": RoomKind("lounge", 25, 400, "day", "house", 200),
    "dining room": RoomKind("dining area", 15, 330, "day", "house", 160),
    "kitchen": RoomKind("kitchen", 16, 310, "day", "wet", 120),
    "family room": RoomKind("den", 20, 380, "day", "soft", 160),
    "office": RoomKind("study", 11, 260, "day", "soft", 120),
    "library": RoomKind("reading room", 14, 300, "day", "house", 120),
    "music room": RoomKind("piano room", 15, 320, "day", "house", 160),
    "gym": RoomKind("exercise room", 14, 300, "day", "house", 160),
    "game room": RoomKind("rec room", 24, 400, "day", "soft", 160),
    "home theater": RoomKind("media room", 19, 380, "service", "soft", 0),
    "bedroom": RoomKind("bedroom", 14, 310, "night", "soft", 140),
    "nursery": RoomKind("baby room", 10, 250, "night", "soft", 120),
    "playroom": RoomKind("toy room", 13, 280, "night", "soft", 140),
    "bathroom": RoomKind("washroom", 7, 210, "service", "wet", 60),
    "powder room": RoomKind("half bath", 3, 170, "service", "wet", 60),
    "walk-in closet": RoomKind("dressing room", 4, 190, "service", "soft", 0),
    "laundry room": RoomKind("utility room", 6, 200, "service", "wet", 80),
    "pantry": RoomKind("larder", 3, 170, "service", "wet", 0),
    "mudroom": RoomKind("boot room", 6, 190, "service", "wet", 80),
    "storage room": RoomKind("storeroom", 6, 180, "service", "house", 0),
    "garage": RoomKind("garage", 23, 400, "service", "bare", 0),
}

ROOM_KINDS = tuple(ROOMS)
"""Every `Room.kind`."""


def needs_daylight(kind: str) -> bool:
    return ROOMS[kind].use in ("day", "night")
