"""Sending people on their errands."""

import math
from collections.abc import Sequence

import numpy as np

from askway.worlds._dice import Dice
from askway.worlds.town._moment import Resident
from askway.worlds.town.life._errands import Errand, Errands
from askway.worlds.town.life._paths import Paths
from askway.worlds.town.life._spots import Spots
from askway.worlds.town.life._state import (
    COMING_OUT,
    DOOR,
    IDLING,
    INSIDE,
    ON_THE_WAY,
    PERSON,
    RISING,
    SEAT,
    SITTING,
    STAYING,
)

_PACES = ((5, 14, 25, 50, 70, 90), (1.0, 1.3, 1.42, 1.35, 1.12, 0.8))
_LOST_AFTER_S, _GREETING_S, _LONGEST_CHAT_S = 6.0, 6.0, 600.0
_APART_M, _OFF_VISITOR_M = 0.7, 1.5


class People:
    """The table of people, and all that they decide. Their steps are left to the compiled loops."""

    def __init__(self, paths: Paths, spots: Spots, residents: Sequence[Resident], dice: Dice) -> None:
        self._paths, self._dice, self._errands = paths, dice, Errands(spots, residents, dice)
        self._origins = spots.suiting("pause") + spots.suiting("home")
        self.spots, self.table = spots.table.copy(), np.zeros(len(residents), PERSON)
        self.routes = np.zeros((len(residents), paths.longest_route), np.int32)
        usual = np.interp([each.profile.age for each in residents], *_PACES)
        self.table["pace"] = usual * [dice.uniform(0.92, 1.08) for _ in residents]
        self.table["keep_right"] = [dice.uniform(0.2, 1) for _ in residents]
        self.table["may_cross"], self.table["spot"], self.table["at"] = -1, -1, math.inf

    def scatter(self, clock_s: float, visitor: complex) -> None:
        """Put everybody part of the way through an errand, as likely at one instant of it as at another."""
        for number in range(len(self.table)):
            if not any(self._place(number, clock_s, visitor, is_thwarted=attempt > 5) for attempt in range(12)):
                self._hide(number, clock_s)

    def decide(self, clock_s: float, visitor: complex) -> None:
        """Send on those whose stay is over, and find a new way for those who are making no headway."""
        stages, table = self.table["stage"], self.table
        is_due = ((stages == INSIDE) | (stages == STAYING)) & (table["until_s"] <= clock_s)
        is_lost = (stages == ON_THE_WAY) & (table["stalled_s"] > _LOST_AFTER_S) & (table["may_cross"] < 0)
        for number in np.flatnonzero(is_due | is_lost).tolist():
            person = table[number]
            if person["talk_s"] + person["point_s"] > 0:
                continue
            if is_due[number] or abs(person["at"] - visitor) < 2 * _OFF_VISITOR_M:
                errand = self._errands.next(number, complex(person["at"]), clock_s, is_thwarted=not is_due[number])
            else:
                errand = Errand(int(person["spot"]), person["stay_s"])
            self._set_off(number, errand, clock_s)

    def bring(self, number: int, at: complex, clock_s: float) -> None:
        person = self.table[number]
        if person["spot"] >= 0 and person["stage"] != ON_THE_WAY:
            self.spots["is_filled"][person["spot"]] = False
        self._errands.release(number)
        person["at"], person["stage"], person["until_s"] = at, STAYING, clock_s + _GREETING_S
        person["spot"] = person["may_cross"] = -1
        person["velocity"] = person["talk_s"] = person["point_s"] = 0
        person["motion"] = person["last_motion"] = IDLING

    def _set_off(self, number: int, errand: Errand, clock_s: float) -> None:
        person = self.table[number]
        stage, last = int(person["stage"]), int(person["spot"])
        if stage != ON_THE_WAY and last == errand.spot:
            person["until_s"] += max(errand.stay_s, 1.0)
            return
        if stage == ON_THE_WAY or last < 0:
            start, person["stage"] = int(self._paths.join(np.array([person["at"]]))[0][0]), ON_THE_WAY
        else:
            spot = self.spots[last]
            start, spot["is_filled"], person["step_off"] = int(spot["node"]), False, spot["approach"]
            person["stage"] = {DOOR: COMING_OUT, SEAT: RISING}.get(int(spot["kind"]), ON_THE_WAY)
            if stage == INSIDE:
                person["at"], person["heading"] = spot["at"], spot["heading"] - math.pi
        self._route(number, start, errand)
        person["leg_from"] = person["at"]
        # Whoever is first at a meeting stays for the other, within reason.
        for other in map(self.table.__getitem__, self._errands.company(errand.spot)):
            meeting_s = abs(self.spots["at"][errand.spot] - person["at"]) * 1.5 / person["pace"] + errand.stay_s
            if other["stage"] == STAYING:
                longer_s = max(0.0, min(clock_s + meeting_s - other["until_s"], _LONGEST_CHAT_S - other["stay_s"]))
                other["until_s"], other["stay_s"] = other["until_s"] + longer_s, other["stay_s"] + longer_s

    def _route(self, number: int, start: int, errand: Errand) -> None:
        person = self.table[number]
        person["legs"] = self._paths.route(start, int(self.spots["node"][errand.spot]), self.routes[number])
        person["spot"], person["stay_s"] = errand.spot, errand.stay_s
        person["leg"], person["nearest_m"], person["stalled_s"] = 0, math.inf, 0.0

    def _place(self, number: int, clock_s: float, visitor: complex, *, is_thwarted: bool) -> bool:
        person, origin = self.table[number], self.spots[self._dice.pick(self._origins)]
        self._errands.release(number)
        errand = self._errands.next(number, complex(origin["at"]), clock_s, is_thwarted=is_thwarted)
        spot = self.spots[errand.spot]
        walk_s = 1.3 * abs(spot["at"] - origin["at"]) / person["pace"]
        spent_s = self._dice.uniform(0, walk_s + errand.stay_s) if errand.since_s is None else errand.since_s
        if spent_s < walk_s:
            self._route(number, int(origin["node"]), errand)
            leg = int(spent_s / walk_s * person["legs"])
            node = self._paths.nodes[self.routes[number, leg]]
            at = node["at"]
            if node["crossing"] >= 0 or np.abs(self.table["at"] - at).min() < _APART_M:
                return False
            person["stage"], person["leg"], person["leg_from"] = ON_THE_WAY, leg + 1, at
        else:
            at, is_seat = spot["at"], spot["kind"] == SEAT
            if spot["kind"] != DOOR and np.abs(self.table["at"] - at).min() < _APART_M - 0.1:
                return False
            person["stage"], person["spot"] = INSIDE if spot["kind"] == DOOR else STAYING, errand.spot
            person["until_s"] = clock_s + errand.stay_s - (spent_s - walk_s if errand.since_s is None else 0)
            person["stay_s"] = errand.stay_s
            person["heading"], person["motion"] = spot["heading"], SITTING if is_seat else IDLING
        if person["stage"] != INSIDE and abs(at - visitor) < _OFF_VISITOR_M:
            return False
        person["at"], person["last_motion"] = at, person["motion"]
        spot["is_filled"] |= spent_s >= walk_s
        return True

    def _hide(self, number: int, clock_s: float) -> None:
        """Someone for whom the streets have no room just now comes out a little later."""
        person = self.table[number]
        self._errands.release(number)
        person["stage"], person["spot"] = INSIDE, self._errands.go_home(number, 0.0).spot
        person["at"], person["until_s"] = self.spots["at"][person["spot"]], clock_s + self._dice.uniform(5, 60)
