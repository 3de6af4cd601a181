"""Drawing someone's day. People are out far more than real ones, because a lost robot has to find someone."""

from askway.core import Profile
from askway.worlds._dice import Dice
from askway.worlds.town._moment import Activity, Doing
from askway.worlds.town._names import SHOP_KINDS
from askway.worlds.town.residents._occupations import Occupation, occupation_named

PLACES = (*SHOP_KINDS, "office", "square", "bus stop")

_Choice = tuple[Doing, str]
_EATERIES = ("cafe", "bakery", "restaurant", "pizzeria")
_ERRANDS = tuple(kind for kind in SHOP_KINDS if kind not in (*_EATERIES, "hotel"))
_PASTIMES: tuple[_Choice, ...] = (
    *(("stroll", ""), ("stroll", ""), ("stroll", ""), ("stroll", "square")),
    *(("sit", ""), ("sit", "square"), ("chat", ""), ("wait", "bus stop")),
)
_LIKINGS: dict[str, tuple[_Choice, ...]] = {
    "talkative": (("chat", ""), ("chat", ""), ("chat", "square")),
    "friendly": (("chat", ""), ("chat", "square")),
    "reserved": (("sit", ""), ("stroll", "")),
    "brisk": (("stroll", ""), ("stroll", "")),
    "easygoing": (("sit", "square"), ("sit", "")),
}
_ROUNDS: tuple[_Choice, ...] = (("stroll", ""), ("stroll", ""), ("stroll", ""), ("wait", ""), ("chat", ""))
_MEALS_AFTER_RISING_H = (5.5, 11.5)
_SHOPS_OPEN_H, _EVENING_H = (8, 20), 19
_OUT_ON_DUTY, _OUT_BY_DAY, _OUT_AFTER_DARK = 0.55, 0.85, 0.5
_SENIOR_AGE = 70


def draw_schedule(dice: Dice, profile: Profile) -> tuple[Activity, ...]:
    occupation = occupation_named(profile.occupation)
    hours, shift_min = occupation.hours, dice.between(-60, 60)
    home: _Choice = ("home", "hotel" if profile.familiarity == "visitor" else "")
    meals_h = [hours.rise_h + after_h for after_h in _MEALS_AFTER_RISING_H]
    day: dict[int, _Choice] = {}
    minute, last = round(hours.rise_h * 60), home
    while minute < hours.bed_h * 60:
        hour_of_day = (minute + shift_min) / 60 % 24
        if meals_h and minute >= meals_h[0] * 60:
            meals_h.pop(0)
            choice: _Choice = ("eat", dice.pick(_EATERIES))
        elif hours.duty_h[0] <= minute / 60 < hours.duty_h[1]:
            choice = _on_duty(dice, profile, occupation)
        else:
            choice = _at_leisure(dice, profile, hour_of_day) or home
        if choice != last:
            day[minute] = last = choice
        minute += dice.between(10, 35)
    if last != home:
        day[minute] = home
    starts = sorted(((start + shift_min) % (24 * 60), choice) for start, choice in day.items())
    return tuple(Activity(start / 60, *choice) for start, choice in starts)


def _on_duty(dice: Dice, profile: Profile, occupation: Occupation) -> _Choice:
    if not occupation.place:
        return dice.pick(_ROUNDS)
    return _pastime(dice, profile) if dice.chance(_OUT_ON_DUTY) else ("work", occupation.place)


def _at_leisure(dice: Dice, profile: Profile, hour_of_day: float) -> _Choice | None:
    """None for staying in."""
    if dice.chance(_OUT_BY_DAY if 6 <= hour_of_day < _EVENING_H else _OUT_AFTER_DARK):
        return _pastime(dice, profile)
    return ("shop", dice.pick(_ERRANDS)) if _SHOPS_OPEN_H[0] <= hour_of_day < _SHOPS_OPEN_H[1] else None


def _pastime(dice: Dice, profile: Profile) -> _Choice:
    rests: tuple[_Choice, ...] = (("sit", ""), ("sit", "square")) if profile.age >= _SENIOR_AGE else ()
    return dice.pick((*_PASTIMES, *_LIKINGS.get(profile.personality, ()), *rests))
