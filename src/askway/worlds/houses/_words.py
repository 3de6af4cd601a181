"""The two everyday words that people have for the same thing."""

from collections.abc import Mapping
from types import MappingProxyType

from askway.worlds._dice import Dice
from askway.worlds.houses._catalogue import CATALOGUE
from askway.worlds.houses._room_kinds import ROOMS

STAIRS = "stairs"

_TRAITS = {
    "grey": "gray",
    "beige": "cream",
    "purple": "violet",
    "gold": "golden",
    "clear": "transparent",
    "wooden": "wood",
    "fabric": "cloth",
    "metal": "metallic",
    "ceramic": "porcelain",
    "wicker": "woven",
    "wool": "woolen",
    "marble": "stone",
}

OTHER_WORDS: Mapping[str, str] = MappingProxyType(
    {word: kind.other_word for word, kind in CATALOGUE.items() if kind.other_word != word}
    | {word: kind.other_word for word, kind in ROOMS.items() if kind.other_word != word}
    | {STAIRS: "staircase"}
    | _TRAITS
)
"""The second word for each kind of room, kind of object and trait that has one."""


def draw_dialects(dice: Dice) -> tuple[dict[str, str], dict[str, str]]:
    """The second words that each of two speakers uses. They differ on three words in four."""
    dialects: tuple[dict[str, str], dict[str, str]] = ({}, {})
    for word, other in OTHER_WORDS.items():
        if dice.chance(0.75):
            dice.pick(dialects)[word] = other
    return dialects
