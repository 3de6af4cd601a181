"""How tall and broad someone is, and their skin, hair and bearing."""

from dataclasses import dataclass

import numpy as np

from askway.core import Profile
from askway.scenes import Colour
from askway.worlds._dice import Dice
from askway.worlds.town.bodies._fabrics import mixed

MODELLED_M = 1.75
"""Bodies are modelled and moved at this height, and scaled to their own as they are placed."""

_ADULT_M = {"woman": 1.64, "man": 1.77}
_AGES, _GROWN = (0, 2, 6, 10, 14, 18, 55, 95), (0.45, 0.52, 0.68, 0.81, 0.94, 1.0, 1.0, 0.95)
_SKINS = ((0.98, 0.84, 0.75), (0.91, 0.72, 0.57), (0.76, 0.55, 0.39), (0.55, 0.36, 0.24), (0.31, 0.2, 0.15))
_DARK_HAIR = ((0.08, 0.07, 0.07), (0.12, 0.09, 0.08), (0.2, 0.13, 0.09), (0.33, 0.21, 0.12))
_FAIR_HAIR = ((0.5, 0.35, 0.2), (0.82, 0.68, 0.4), (0.62, 0.28, 0.12))
_HAIRCUTS = {
    "woman": ("long", "long", "bob", "bob", "ponytail", "bun", "curly", "short"),
    "man": ("short", "short", "short", "short", "cropped", "cropped", "curly", "bob"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Physique:
    """Sizes other than the height are ratios to those of the modelled body.

    Attributes:
        stoop: How far the back leans forward, in radians.
        vigour: The length of the stride and the reach of gestures.
    """

    height_m: float
    shoulders: float
    waist: float
    hips: float
    bust: float
    limbs: float
    head: float
    skin: Colour
    hair: Colour
    haircut: str
    has_beard: bool
    stoop: float
    vigour: float


def draw_physique(profile: Profile, dice: Dice) -> Physique:
    """Only age and gender count. Skin and hair come from the dice alone."""
    age, is_man = profile.age, profile.gender == "man"
    grown, old = float(np.interp(age, _AGES, _GROWN)), min(max((age - 55) / 30, 0.0), 1.0)
    adult = min(max((age - 10) / 7, 0.0), 1.0)
    spread = sum(dice.uniform(-0.04, 0.04) for _ in range(3))
    weight = dice.uniform(-0.6, 0.5) + dice.uniform(0, 0.6) ** 2 * 2 + 0.25 * min(max((age - 25) / 25, 0.0), 1.0)
    tone = dice.uniform(0, len(_SKINS) - 1)
    hair = dice.pick(_DARK_HAIR + _FAIR_HAIR * (tone < 1.8))
    greyed = min(max((age - dice.uniform(38, 62)) / 18, 0.0), 1.0)
    is_balding = dice.chance((age - 30) / 90) and is_man
    haircut = dice.pick(_HAIRCUTS[profile.gender])
    return Physique(
        height_m=_ADULT_M[profile.gender] * grown * (1 + spread),
        shoulders=0.92 + 0.08 * is_man * adult + 0.035 * weight,
        waist=1 - 0.13 * (not is_man) * adult + 0.2 * weight,
        hips=0.97 + 0.06 * (not is_man) * adult + 0.07 * weight,
        bust=0.0 if is_man else adult * dice.uniform(0.6, 1.2),
        limbs=0.93 + 0.07 * is_man + 0.1 * weight,
        head=(1.0 if is_man else 0.98) * min(grown, 1.0) ** (-0.65 if age < 18 else 0),
        skin=mixed(_SKINS[int(tone)], _SKINS[int(tone) + 1], tone % 1),
        hair=mixed(hair, (0.82, 0.82, 0.82), greyed),
        haircut="balding" if is_balding else haircut,
        has_beard=dice.chance(0.25) and is_man and age >= 20,
        stoop=dice.uniform(-0.02, 0.04) + old * dice.uniform(0.08, 0.24),
        vigour=dice.uniform(0.94, 1.05) - 0.22 * old,
    )
