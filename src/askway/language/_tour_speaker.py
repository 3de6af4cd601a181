"""Directions in the manner of R2R's writers, who lean on rooms, doors and landmarks, and seldom on metres.

Each instruction has a `Voice` of its own. In the patterns, `(a|b|)` is a choice.
"""

import math
import random

from askway.language._tour import Door, Landmark, Stretch, Tour
from askway.language._voice import Voice

_STRAIGHT_RAD, _SLIGHT_RAD, _SHARP_RAD, _AROUND_RAD = map(math.radians, (25, 58, 122, 148))
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_STAIRS = ("stairs",)


def describe_tour(tour: Tour, *, rng: random.Random) -> str:
    """An instruction that is true of the tour, and says enough to follow it."""
    return _Writer(rng).write(tour)


class _Writer(Voice):
    def write(self, tour: Tour) -> str:
        clauses: list[str] = []
        for number, stretch in enumerate(tour.stretches):
            before = tour.stretches[number - 1] if number else None
            last = number == len(tour.stretches) - 1
            said = self._stairs(stretch, before) if stretch.climb else self._stretch(stretch, before, last=last)
            clauses += [clause for clause in said if clause]
        return self._sentences(clauses, self._ending(tour))

    def _stretch(self, stretch: Stretch, before: Stretch | None, *, last: bool) -> list[str]:
        door = stretch.door
        if before is None and door and not stretch.in_hall:
            return self._leaving_first_room(stretch, door)
        # In a room, naming what to head for makes a small turn needless.
        optional = not stretch.in_hall and stretch.room and (last or (door and door.only_one))
        small = abs(stretch.turn_rad) < _SLIGHT_RAD
        turn = "" if optional and not self._feels_like(0.3 if small else 0.8) else self._turn(stretch.turn_rad)
        travel = self._travel(stretch, before, last=last)
        if turn and before and (when := self._when(before)):
            turn = f"{when}, {turn}"
        return [turn, *travel, self._door(stretch, door) if door else ""]

    def _leaving_first_room(self, stretch: Stretch, door: Door) -> list[str]:
        behind = abs(stretch.turn_rad) > _SHARP_RAD
        turns = not door.only_one or self._feels_like(0.7 if behind else 0.35)
        turn = self._turn(stretch.turn_rad) if turns else ""
        fresh = self._fresh(stretch)
        passing = self._passing(fresh[0]) if fresh and self._feels_like(0.55) else ""
        room = self._name(stretch.room) if self._rng.random() < 0.75 else "room"
        leave = self._say(f"(exit|exit|leave|{self._walk()} out of) the {room}")
        if not door.only_one and not door.into_hall:
            onward = self._say(f"{leave} (into|and enter|and {self._walk()} into) the {self._name(door.into)}")
            return [turn, passing, self._rng.choice((onward, self._door(stretch, door)))]
        if door.beside and self._feels_like(0.3 if door.only_one else 0.7):
            leave += self._say(f" (through|by|using) the {self._opening(door)} (next to|near|beside) ")
            leave += self._thing(door.beside)
        elif not door.only_one or self._feels_like(0.25):
            leave += f" into the {self._name(door.into)}"
        if not turn and not passing and abs(stretch.turn_rad) < _STRAIGHT_RAD and self._feels_like(0.5):
            turn = self._say(f"{self._walk()} (straight|forward|straight ahead)")
        return [turn, passing, leave]

    def _turn(self, turn_rad: float) -> str:
        side, size_rad = "right" if turn_rad > 0 else "left", abs(turn_rad)
        if size_rad < _STRAIGHT_RAD:
            return ""
        if size_rad < _SLIGHT_RAD:
            return self._say(f"(turn slightly|veer|bear|(take|make) a slight|turn a little to the|angle) {side}")
        if size_rad < _SHARP_RAD:
            return self._say(f"(turn|turn|turn|turn|turn to (the|your)|take a|make a|go) {side}")
        if size_rad < _AROUND_RAD:
            return self._say(
                f"((take|make) a (sharp|hard) {side}|turn (hard|sharply) {side}|turn around to the {side})"
            )
        return self._say("(turn around|turn around|turn around|turn all the way around|face the other way)")

    def _when(self, before: Stretch) -> str:
        """A few words on the moment at which to turn."""
        if before.climb and self._feels_like(0.55):
            end = "top" if before.climb > 0 else "bottom"
            return self._say(f"(at|at|once at|when you (reach|get to)) the {end}(| of the {self._name(_STAIRS)})")
        if before.door and self._feels_like(0.15):
            return self._say(f"(once|when you are|once you are) in the {self._name(before.door.into)}")
        return ""

    def _travel(self, stretch: Stretch, before: Stretch | None, *, last: bool) -> list[str]:
        straight = abs(stretch.turn_rad) < _STRAIGHT_RAD
        walk = self._walk()
        if before and self._rng.random() < 0.25:
            walk = self._say("(continue|continue|proceed|keep (going|walking))")
        forward = self._say(f"{walk} (straight|straight|forward|straight ahead)")
        if straight and self._feels_like(0.6 if stretch.in_hall or not before else 0.3):
            walk = forward
        # A stretch that ends at no door needs something else to say how far it goes.
        open_ended = not stretch.door and not last
        passing = [each for each in self._fresh(stretch) if self._feels_like(0.5 if stretch.room else 0.8)]
        where = self._along(stretch, before, last=last)
        arrives = stretch.reaching and (open_ended or self._feels_like(0.3))
        if stretch.reaching and arrives:
            until = "(to|to|toward|towards|until you (reach|get to|come to))"
            where += self._say(f" {until} {self._thing(stretch.reaching)}")
        elif open_ended and stretch.in_hall and stretch.length_m > 2:
            where += self._say(" (to the corner|to the corner|to the next hallway)")
        elif not stretch.room or (open_ended and not passing):
            where += f" {self._distance(stretch.length_m)}"
        if not passing:
            return [f"{walk}{where}" if where else forward if straight and before is None else ""]
        if len(passing) > 1 and passing[0].side == passing[1].side and self._rng.random() < 0.6:
            past = f"past {self._thing(passing[0])} and {self._thing(passing[1])}{self._side(passing[0], 0.4)}"
        else:
            past = f"past {self._thing(passing[0])}{self._side(passing[0], 0.45)}"
        if not where:
            return [f"{walk} {past}"]
        if open_ended and stretch.room:
            return [f"{walk} {past}", self._say(f"(continue|keep going|carry on){where}")]
        joined = self._say(f"{walk}{where}( {past}|, {past}|, passing {past.removeprefix('past ')})")
        # Told after the arrival, the passing would seem to come after it.
        return [joined] if self._rng.random() < 0.7 or arrives else [f"{walk}{where}", self._passing(passing[0])]

    def _along(self, stretch: Stretch, before: Stretch | None, *, last: bool) -> str:
        if not stretch.room:
            return ""
        room = self._name(stretch.room)
        if stretch.in_hall and stretch.length_m > 2.5:
            return self._say(
                f" (down|down|down|along|through) the {room}"
                if "entrance hall" not in stretch.room
                else f" (through|across) the {room}"
            )
        crossing = stretch.door and before and before.door
        if crossing and stretch.in_hall:
            across = abs(stretch.turn_rad) < _STRAIGHT_RAD and stretch.door and stretch.door.side == "ahead"
            return f" across the {room}" if across else ""
        if (crossing and self._feels_like(0.75)) or (last and stretch.length_m > 3.5 and self._feels_like(0.3)):
            return self._say(f" (through|through|across) the ({room}|{room}|room)")
        return ""

    def _fresh(self, stretch: Stretch) -> list[Landmark]:
        """What it passes, less what has been named or is about to be."""
        coming = {each.names for each in (stretch.reaching, stretch.door and stretch.door.beside) if each}
        return [each for each in stretch.passing if each.names not in coming and each.names not in self._words]

    def _passing(self, landmark: Landmark) -> str:
        thing = self._thing(landmark)
        if landmark.side != "ahead" and self._rng.random() < 0.15:
            return self._say(f"{self._walk()} (on|forward) with {thing} (on|to) your {landmark.side}")
        return self._say(f"({self._walk()} (past|past|by)|pass) {thing}") + self._side(landmark, 0.4)

    def _door(self, stretch: Stretch, door: Door) -> str:
        room, opening, side, walk = self._name(door.into), self._opening(door), door.side, self._walk()
        enter = f"(enter|enter|{walk} into|{walk} into|step into)"
        if stretch.in_hall and door.at_end and self._rng.random() < 0.65:
            where = f"at the end( of the {self._name(stretch.room)}|)"
            if side == "ahead":
                return self._say(f"({enter} the {room} {where}|{walk} through the {opening} {where} into the {room})")
            return self._say(
                f"({where}, turn {side} into the {room}|take the last {opening} on the {side} into the {room})"
            )
        if side == "ahead":
            if door.beside and self._feels_like(0.45):
                return self._say(
                    f"{walk} through the {opening} (by|next to|near) {self._thing(door.beside)} into the {room}"
                )
            ahead = "( straight ahead| in front of you| ahead of you)" if self._feels_like(0.3) else ""
            through = f"{walk} through the {opening}{ahead} (into|to|and into) the {room}"
            return self._say(through if door.kind != "open" and self._feels_like(0.3) else f"{enter} the {room}{ahead}")
        on_side = self._say(f"(on|on|to) (the|your) {side}")
        if door.number and door.number <= len(_ORDINALS) and (door.number > 1 or self._feels_like(0.5)):
            nth = f"the {_ORDINALS[door.number - 1]} {opening} {on_side}"
            return self._say(
                f"(take {nth} into the {room}|enter the {room} through {nth}|{walk} through {nth}, into the {room})"
            )
        if door.beside and self._feels_like(0.35):
            return self._say(f"turn {side} (at|by|near) {self._thing(door.beside)} (into|and enter) the {room}")
        turn = f"(turn|turn|take a|make a|go) {side} (into|into|to enter) the {room}"
        return self._say(f"({turn}|{turn}|{enter} the {room} {on_side}|take the {opening} {on_side} into the {room})")

    def _stairs(self, stretch: Stretch, before: Stretch | None) -> list[str]:
        way, stairs, walk = "up" if stretch.climb > 0 else "down", self._name(_STAIRS), self._walk()
        verb = "(climb|climb|ascend)" if stretch.climb > 0 else "descend"
        plain = f"{walk} {way} the {stairs}"
        rarer = f"{walk} all the way {way} the {stairs}|{walk} {way}stairs|take the {stairs} {way}|{verb} the {stairs}"
        climb = self._say(f"({plain}|{plain}|{plain}|{rarer})")
        return [self._turn(stretch.turn_rad) if before is None or self._feels_like(0.65) else "", climb]

    def _ending(self, tour: Tour) -> str:
        stop = self._say("(stop|stop|stop|stop|stop|wait|wait|wait|wait|stop and wait)")
        last = tour.stretches[-1]
        if tour.by and not (tour.past and self._rng.random() < 0.5):
            thing = self._thing(tour.by)
            near = "(in front of|in front of|by|near|at)" if tour.in_front else "(by|near|next to|next to|beside)"
            if self._rng.random() < 0.2:
                approach = f"{self._walk()} (up |over |)to {thing} and {stop}(| there)"
                return self._say(f"({approach}|stop (when|once) you (reach|get to) {thing})")
            return self._say(f"({stop}|{stop}|{stop}|{stop}|{stop}|stand) {near} {thing}") + (self._side(tour.by, 0.15))
        if tour.past == "stairs":
            climb = next(each.climb for each in reversed(tour.stretches) if each.climb)
            of_stairs = f" of the {self._name(_STAIRS)}"
            return self._say(f"{stop} at the {'top' if climb > 0 else 'bottom'}(|{of_stairs}|{of_stairs})")
        if tour.past == "door" and last.door:
            room = self._name(last.door.into)
            inside = f"just inside(| the {room}| the {self._opening(last.door)})"
            if last.door.into_hall:
                return self._say(
                    f"({stop} just outside the {self._opening(last.door)}|stop as soon as you are in the {room})"
                )
            return self._say(f"({stop} ({inside}|{inside}|at the entrance)|stop (once you are inside|as you enter))")
        return self._say(f"{stop} there")
