"""Drawing who someone is."""

from typing import Literal

from askway.core import Profile
from askway.worlds._dice import Dice
from askway.worlds.town.residents._occupations import OCCUPATIONS, TOURIST

_CULTURES = (
    *("North American", "British", "Dutch", "German", "French", "Italian", "Polish", "Turkish", "Egyptian"),
    *("Nigerian", "Kenyan", "Indian", "Chinese", "Japanese", "Korean", "Australian", "Mexican", "Brazilian"),
)
_PERSONALITIES = ("talkative", "reserved", "brisk", "friendly", "anxious", "precise", "easygoing")
_GENDERS: tuple[Literal["woman", "man"], ...] = ("woman", "man")
_OF_WORKING_AGE, _LOCAL, _VISITING, _TOURING = 0.85, 0.5, 0.15, 0.7


def draw_profile(dice: Dice) -> Profile:
    age = dice.between(16, 65) if dice.chance(_OF_WORKING_AGE) else dice.between(66, 85)
    share = dice.uniform(0, 1)
    is_visiting = share >= 1 - _VISITING
    fitting = [each for each in OCCUPATIONS if each.ages[0] <= age <= each.ages[1] for _ in range(each.weight)]
    is_touring = is_visiting and age >= TOURIST.ages[0] and dice.chance(_TOURING)
    return Profile(
        age=age,
        gender=dice.pick(_GENDERS),
        culture=dice.pick(_CULTURES),
        occupation=(TOURIST if is_touring else dice.pick(fitting)).name,
        personality=dice.pick(_PERSONALITIES),
        familiarity="local" if share < _LOCAL else "visitor" if is_visiting else "regular",
    )
