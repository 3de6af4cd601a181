"""From a schedule to the next errand: where someone goes, and how long they stay."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from askway.worlds._dice import Dice
from askway.worlds.town._moment import Activity, Resident
from askway.worlds.town.life._spots import Spots
from askway.worlds.town.life._state import DOOR

_DAY_S = 86_400.0
_STAYS_S = {
    "pause": (3, 15),
    "shop": (20, 70),
    "pay": (10, 30),
    "eat": (240, 600),
    "sit": (120, 420),
    "chat": (120, 300),
    "wait": (90, 300),
}
_EATERIES = ("cafe", "restaurant", "pizzeria", "bakery")
_NEARBY_M, _TRIES = 90.0, 8


class Errand(NamedTuple):
    """`since_s` is how long its activity has been going on, if it lasts as long as that does."""

    spot: int
    stay_s: float
    since_s: float | None = None


class Errands:
    """Picks errands and books their spots. A door takes any number of people, and any other spot one."""

    def __init__(self, spots: Spots, residents: Sequence[Resident], dice: Dice) -> None:
        self._spots, self._residents, self._dice = spots, residents, dice
        self._at: list[complex] = spots.table["at"].tolist()
        self._is_door: list[bool] = (spots.table["kind"] == DOOR).tolist()
        self._circles = list(zip(spots.table["circle"].tolist(), spots.table["circle_size"].tolist(), strict=True))
        self._starts_s = [[3600 * each.start_h for each in resident.schedule] for resident in residents]
        self._habits = [(dice.uniform(0, 1), dice.uniform(0, 1)) for _ in residents]
        self._booked: dict[int, int] = {}
        self._last = [-1] * len(residents)

    def next(self, person: int, at: complex, clock_s: float, *, is_thwarted: bool = False) -> Errand:
        """Someone who is thwarted, or finds no place free, goes for a walk."""
        activity, since_s, left_s = self._activity(person, clock_s)
        errand = None if is_thwarted else self._pursue(person, activity, at, since_s, left_s)
        errand = errand or self._visit("pause", activity.place, at) or self.go_home(person, 60.0)
        self.release(person)
        self._last[person] = errand.spot
        if not self._is_door[errand.spot]:
            self._booked[errand.spot] = person
        return errand._replace(stay_s=min(errand.stay_s, left_s))

    def release(self, person: int) -> None:
        self._booked.pop(self._last[person], None)
        self._last[person] = -1

    def company(self, spot: int) -> list[int]:
        """Who has booked the other spots of its circle."""
        first, count = self._circles[spot]
        return [self._booked[each] for each in range(first, first + count) if each != spot and each in self._booked]

    def _activity(self, person: int, clock_s: float) -> tuple[Activity, float, float]:
        schedule, starts_s, now_s = self._residents[person].schedule, self._starts_s[person], clock_s % _DAY_S
        if not schedule:
            return Activity(0.0, "home"), _DAY_S, _DAY_S
        number = bisect_right(starts_s, now_s) - 1
        left_s = (starts_s[(number + 1) % len(schedule)] - now_s) % _DAY_S or _DAY_S
        return schedule[number], (now_s - starts_s[number]) % _DAY_S, left_s

    def _pursue(self, person: int, activity: Activity, at: complex, since_s: float, left_s: float) -> Errand | None:
        doing, place, last = activity.doing, activity.place, self._last[person]
        last_use = self._spots.uses[last] if last >= 0 else ""
        if last_use == "shop" and (tills := self._free(self._spots.within("pay", self._spots.buildings[last]))):
            return Errand(self._dice.pick(tills), self._dice.uniform(*_STAYS_S["pay"]))
        if doing == "home":
            return self.go_home(person, left_s, place)._replace(since_s=since_s)
        if doing == "work":
            spot = self._workplace(person, place)
            return None if spot is None else Errand(spot, left_s, since_s)
        if doing == "stroll" or (doing == "eat" and last_use in ("shop", "pay")):
            return None
        if doing == "eat":
            errand = self._visit(
                "shop", place if place and self._spots.has("shop", place) else self._dice.pick(_EATERIES), at
            )
            return errand and errand._replace(stay_s=self._dice.uniform(*_STAYS_S["eat"]))
        return (self._join_chat(at, last) if doing == "chat" else None) or self._visit(doing, place, at)

    def go_home(self, person: int, stay_s: float, place: str = "") -> Errand:
        """Those who live in a hotel, or over some other shop, use its door."""
        is_lodger = place and self._spots.has("lodge", place)
        homes = self._spots.suiting("lodge", place) if is_lodger else self._spots.suiting("home")
        return Errand(homes[int(self._habits[person][0] * len(homes))], stay_s)

    def _workplace(self, person: int, place: str) -> int | None:
        """Always the same one, unless somebody else stands behind its counter. Offices share their doors with homes."""
        is_shop = place and self._spots.has("serve", place)
        spots = self._spots.suiting("serve", place) if is_shop else self._spots.suiting("home")
        usual = int(self._habits[person][1] * len(spots))
        return next((each for each in spots[usual:] + spots[:usual] if self._booked.get(each, person) == person), None)

    def _visit(self, use: str, place: str, at: complex) -> Errand | None:
        """A free spot elsewhere, and by choice not far off."""
        for spots in (self._spots.suiting(use, place), self._spots.suiting(use)):
            tried = self._free([self._dice.pick(spots) for _ in range(_TRIES if spots else 0)])
            tried = [each for each in tried if abs(self._at[each] - at) > 5]
            if tried:
                spot = min(tried, key=lambda each: max(abs(self._at[each] - at), _NEARBY_M))
                return Errand(spot, self._dice.uniform(*_STAYS_S[use]))
        return None

    def _join_chat(self, at: complex, last: int) -> Errand | None:
        """Beside the nearest person who is short of company."""
        circles = {self._circles[each] for each in self._booked if self._spots.uses[each] == "chat"}
        circles -= {self._circles[last]} if last >= 0 else set()
        spots = self._free([each for first, count in sorted(circles) for each in range(first, first + count)])
        if not spots:
            return None
        return Errand(min(spots, key=lambda each: abs(self._at[each] - at)), self._dice.uniform(*_STAYS_S["chat"]))

    def _free(self, spots: list[int]) -> list[int]:
        return [each for each in spots if each not in self._booked]
