"""Drawing what someone wears."""

import re

from askway.core import Profile
from askway.worlds._dice import Dice
from askway.worlds.town.residents._occupations import Dress, occupation_named

_SOBER = ("black", "grey", "navy", "brown", "beige", "dark green")
_BRIGHT = ("red", "yellow", "orange", "green", "blue", "light blue", "pink", "purple", "white")
_TASTE_FOR_BRIGHT = {"talkative": 0.9, "friendly": 0.8, "easygoing": 0.7, "reserved": 0.2, "precise": 0.3}

# Tops, legwear and shoes. {own} is a colour to the wearer's taste.
_WARDROBES: dict[Dress, tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]] = {
    "smart": (
        ("a {sober} jacket", "a long {own} coat", "a white shirt", "a light blue shirt", "a {own} blazer"),
        ("black trousers", "grey trousers", "navy trousers"),
        ("black shoes", "brown shoes"),
    ),
    "casual": (
        ("a {own} jumper", "a long {own} coat", "a {own} jacket", "a {own} shirt", "a {own} t-shirt"),
        ("blue jeans", "black jeans", "{sober} trousers"),
        ("white trainers", "brown boots", "{sober} shoes"),
    ),
    "sporty": (
        ("a {own} hoodie", "a {own} t-shirt", "a {own} jacket"),
        ("blue jeans", "{sober} shorts", "{sober} trousers"),
        ("white trainers", "{own} trainers"),
    ),
    "manual": (("an orange jacket", "a yellow jacket"), ("navy trousers", "grey trousers"), ("brown boots",)),
    "uniform": (("a navy jacket", "a black jacket"), ("navy trousers", "black trousers"), ("black boots",)),
    "whites": (("a white jacket", "a long white coat"), ("grey trousers", "black trousers"), ("black shoes",)),
    "scrubs": (("a light blue shirt", "a green shirt"), ("light blue trousers",), ("white trainers",)),
}
_SENIOR_WARDROBE = (
    ("a {own} cardigan", "a long {own} coat", "a {own} jumper", "a {sober} jacket"),
    ("{sober} trousers",),
    ("brown shoes", "black shoes"),
)
_WORK_HATS = {"manual": "a yellow helmet", "uniform": "a navy cap"}
_EXTRAS = ("a {own} hat", "a {own} cap", "a {own} scarf", "a {own} backpack", "glasses")
_SENIOR_AGE = 63


def draw_clothes(dice: Dice, profile: Profile) -> str:
    dress = occupation_named(profile.occupation).dress
    wardrobe = _SENIOR_WARDROBE if dress == "casual" and profile.age >= _SENIOR_AGE else _WARDROBES[dress]
    pieces = [dice.pick(choices) for choices in wardrobe]
    if dress in ("smart", "casual") and profile.gender == "woman" and dice.chance(0.4):
        pieces[:2] = dice.pick((["a {own} dress"], [pieces[0], "a {sober} skirt"]))
    elif dress == "smart" and dice.chance(0.4):
        pieces[:2] = [dice.pick(("a navy suit", "a grey suit", "a black suit"))]
    if dress in _WORK_HATS:
        pieces += [_WORK_HATS[dress]] * dice.chance(0.6)
    elif dress in ("casual", "sporty") and dice.chance(0.4):
        pieces.append(dice.pick(_EXTRAS))
    palette = _BRIGHT if dice.chance(_TASTE_FOR_BRIGHT.get(profile.personality, 0.5)) else _SOBER
    *first, last = (piece.format(own=dice.pick(palette), sober=dice.pick(_SOBER)) for piece in pieces)
    return re.sub(r"\ba (?=[aeiou])", "an ", f"{', '.join(first)} and {last}")
