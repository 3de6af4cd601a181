"""Plain English for the room types and object names in Matterport3D's annotations."""

import re
from functools import lru_cache

# By Matterport's one-letter types. "Other room", "junk" and "no label" say nothing, so they are left out.
ROOM_NAMES = {
    "a": "bathroom",
    "b": "bedroom",
    "c": "closet",
    "d": "dining room",
    "e": "entryway",
    "f": "family room",
    "g": "garage",
    "h": "hallway",
    "i": "library",
    "j": "laundry room",
    "k": "kitchen",
    "l": "living room",
    "m": "meeting room",
    "n": "lounge",
    "o": "office",
    "p": "porch",
    "r": "game room",
    "s": "stairs",
    "t": "toilet",
    "u": "utility room",
    "v": "tv room",
    "w": "gym",
    "x": "outdoor area",
    "y": "balcony",
    "B": "bar",
    "C": "classroom",
    "D": "dining booth",
    "S": "spa",
}

_RUN_TOGETHER = (
    "air conditioner",
    "clothes dryer",
    "coat rack",
    "display case",
    "fire alarm",
    "fire extinguisher",
    "floor lamp",
    "paper towel",
    "toilet brush",
    "toilet paper",
    "trash can",
    "washing machine",
    "water cooler",
)
_RESPELT = {words.replace(" ", ""): words for words in _RUN_TOGETHER} | {
    "chestofdrawer": "chest of drawers",
    "displensor": "dispenser",
    "excercise": "exercise",
    "horizonal": "horizontal",
    "wainscotting": "wainscoting",
}


@lru_cache(maxsize=4096)
def plain_object_name(name: str) -> str:
    """An annotator's name without its notes and marks: "table#/w#books" is "table", "trashcan" is "trash can"."""
    spaced = re.sub(r"[#_]", " ", name.lower())
    first_choice = re.split(r"\bw/|[/\\(]", spaced)[0]
    words = re.sub(r"[\d.;?']", "", first_choice).split()
    return " ".join(_RESPELT.get(word, word) for word in words) or "object"
