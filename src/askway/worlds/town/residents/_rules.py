"""Residents by rules."""

from askway.core import InputError
from askway.worlds._dice import Dice
from askway.worlds.town._moment import Resident
from askway.worlds.town.residents._clothes import draw_clothes
from askway.worlds.town.residents._profiles import draw_profile
from askway.worlds.town.residents._schedules import draw_schedule

MAX_RESIDENTS = 10_000


def make_residents(count: int, *, seed: int) -> tuple[Resident, ...]:
    """The same on every machine. A smaller count gives the first of a larger one."""
    check_count(count)
    return tuple(_resident(Dice("resident", seed, number)) for number in range(count))


def check_count(count: int) -> None:
    if not 0 <= count <= MAX_RESIDENTS:
        raise InputError(f"Cannot make {count:,} people. Ask for 0 to {MAX_RESIDENTS:,}.")


def _resident(dice: Dice) -> Resident:
    profile = draw_profile(dice)
    return Resident(profile, draw_schedule(dice, profile), draw_clothes(dice, profile))
