"""Choosing what to tell a navigator: the way on, a question back, or that it has arrived."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from askway.core import Briefing
from askway.geometry import Floats, wrap_angle
from askway.guides._outlook import outlook_of
from askway.language import FABRIC, Leg, Mention, landmarks_of, plan_legs, say_legs, say_surroundings, within_limit

# It confirms the goal on less evidence each time that it has found the navigator there and not been sure.
_SURE_OF_GOAL = 0.7
_SURE_AT_FIRST = 0.98
_SURE_OF_PLACE = 0.35
# A look-alike that holds this share of the best guess's belief is as good as tied with it.
_TIE = 0.8
_SAME_PLACE_M = 2.5
_LEGS_WHEN_UNSURE = 2
# How many metres further it sends a navigator to end among goal places only, where a small slip does no harm.
_MARGIN_M = 6.0
_MARGIN_FADE_M = 1.0
_ARRIVED = {
    "room": ("Yes, that's the goal room. You can stop there.", "Yes, you're in the goal room. Stop there."),
    "spot": ("Yes, that's the place. You can stop there.", "Yes, you've reached the goal. Stop there."),
    "object": ("Yes, that's the place. Look around you.", "Yes, you're in the right place. Have a look around."),
}
_UNSURE = ("A few places look like that.", "That sounds like more than one room.")
_REPORT = ("Then ask me again.", "Then tell me what you see.")


@dataclass(frozen=True, slots=True)
class Advice:
    """The way on, before it is put into words.

    Attributes:
        path: Its places, from the one where the navigator most likely is.
        ends: The place at which each of `legs` ends. They stop short of the path's end if there is a `rival`.
        heading_rad: The way that it most likely faces there.
        rival: Another place where the navigator may well be.
    """

    path: Sequence[int]
    legs: Sequence[Leg]
    ends: Sequence[int]
    heading_rad: float
    rival: int | None = None


class RouteAnswerer:
    """Gives as much of the shortest way as fits in a turn, from the likeliest pose."""

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        self._atlas, self._goals, self._max_words = briefing.atlas, list(briefing.goals), briefing.max_words
        self._graph = briefing.atlas.graph
        self._kind, self._targets = briefing.goal, dict(zip(briefing.goals, briefing.targets, strict=False))
        self._random = random.Random(seed)
        self._doubts, self._has_answered = 0, False
        nearness = np.exp(-self._graph.distances[self._goals] / _MARGIN_FADE_M)
        self._exposure = 1 - nearness[:, self._goals].sum(axis=1) / nearness.sum(axis=1)

    def answer(self, question: str, belief: Floats) -> str:
        return within_limit(self._compose(question, belief), self._max_words)

    def _compose(self, question: str, belief: Floats) -> str:
        mass = belief.sum(axis=1)
        needed = _SURE_OF_GOAL - 0.1 * self._doubts if self._has_answered else _SURE_AT_FIRST
        self._has_answered = True
        if mass[self._goals].sum() >= needed:
            target = self._target_at(self._goals[int(np.argmax(mass[self._goals]))])
            return self._random.choice(_ARRIVED[self._kind]) + (f" The goal is {target}." if target else "")
        reachable = np.isfinite(self._graph.distances[self._goals].min(axis=0))
        place = int(np.argmax(mass * reachable))
        if not reachable[place] or not self._graph.neighbours[place]:
            return "I can't find a way to the goal from there."
        self._doubts += place in self._goals
        path, heading_rad = self._way_from(place), _likeliest_heading(belief[place])
        legs, ends = zip(*plan_legs(self._atlas, path, heading_rad), strict=True)
        elsewhere = mass * (self._graph.distances[place] > _SAME_PLACE_M)
        rival = int(np.argmax(elsewhere))
        for_place, for_rival = 1 - elsewhere.sum(), elsewhere[self._graph.distances[rival] <= _SAME_PLACE_M].sum()
        if for_place < _SURE_OF_PLACE or for_rival > _TIE * for_place:
            return self._put_into_words(
                question, Advice(path, legs[:_LEGS_WHEN_UNSURE], ends[:_LEGS_WHEN_UNSURE], heading_rad, rival)
            )
        return self._put_into_words(question, Advice(path, legs, ends, heading_rad))

    def _put_into_words(self, question: str, advice: Advice) -> str:
        place, legs, ends = advice.path[0], advice.legs, advice.ends
        if advice.rival is not None:
            query = self._query(ends[-1], rival=advice.rival)
            return self._fitted(self._random.choice(_UNSURE), legs, query, query)
        located = f"I think you're in {say_surroundings(self._atlas, place, things=1)}.".replace(
            "in a spot", "at a spot"
        )
        if place in self._goals:
            return self._fitted("You're very close.", legs, *[self._random.choice(_REPORT)] * 2)
        goal = say_surroundings(self._atlas, ends[-1])
        if target := self._target_at(ends[-1]):
            goal = f"{target}, in {goal}".replace("in a spot", "at a spot")
        return self._fitted(located, legs, f"The goal is {goal}.", self._random.choice(_REPORT))

    def _target_at(self, place: int) -> str | None:
        return Mention(self._targets[place]).say() if place in self._targets else None

    def _fitted(self, opening: str, legs: Sequence[Leg], if_whole: str, if_part: str) -> str:
        """The legs between an opening and an ending. The opening gives way first, then the last legs."""
        for first, last, least in (
            (opening, if_whole, len(legs)),
            ("", if_whole, len(legs)),
            ("", if_part, 1),
            ("", "", 1),
        ):
            route, count = say_legs(legs, rng=self._random, max_words=self._max_words - len(f"{first} {last}".split()))
            if count >= least:
                return f"{first} {route} {last}"
        return if_part

    def _way_from(self, place: int) -> list[int]:
        """The way to the goal or, from what may be the goal already, one step that would settle it."""
        costs_m = self._graph.distances[place, self._goals] + _MARGIN_M * self._exposure
        costs_m[np.equal(self._goals, place)] = np.inf
        if np.isfinite(costs_m).any():
            return self._graph.path(place, self._goals[int(np.argmin(costs_m))])
        return [place, self._graph.nearest(place, self._graph.neighbours[place])]

    def _query(self, place: int, *, rival: int) -> str:
        """A question about something that is at `place`, and nowhere near the room that looks like it."""
        outlook, near_rival = outlook_of(self._atlas), self._graph.distances[rival] < 2 * _SAME_PLACE_M
        things = [
            each for each, _ in landmarks_of(self._atlas.sights[place]) if not each.is_room and each.name not in FABRIC
        ]

        def contrast(thing: Mention) -> float:
            presence = outlook.presence(thing.name)
            return float(presence[place] - presence[near_rival].mean())

        return f"Do you see {max(things, key=contrast).say()} there?" if things else "What do you see there?"


def _likeliest_heading(chances: Floats) -> float:
    """The mean of the headings around the likeliest one."""
    headings_rad = np.arange(len(chances)) * math.tau / len(chances)
    off_rad = wrap_angle(headings_rad - headings_rad[np.argmax(chances)])
    weights = chances * (np.abs(off_rad) < math.pi / 4)
    return float(headings_rad[np.argmax(chances)] + weights @ off_rad / max(weights.sum(), 1e-300))
