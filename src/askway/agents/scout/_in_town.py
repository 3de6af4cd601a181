"""Scout in a town: follow the directions to the shop's sign, and when they fail, go up to someone new."""

import math

import numpy as np

from askway.agents.scout._parts import Plan
from askway.core import Body, Move, Observation, Stop
from askway.geometry import Floats, Pose
from askway.language.streets import Mark, StreetDirections, read_street_directions
from askway.mapping.streets import Course, Mover, Sighting, Sightings, StreetGround, Stroll

_SURE, _UNSURE, _LOST = 0.9, 0.3, 0.0
_AT_DOOR_M, _NEAR_DOOR_M, _IN_SIGHT_M = 1.15, 1.8, 20.0
_VAGUE_M, _STREET_SIDE_M = 45.0, 10.0
_WORTH_S, _ROAD_S, _HEARING_M = 14.0, 8.0, 3.5


class InTown:
    def __init__(self, observation: Observation) -> None:
        self._body = observation.body or Body()
        self._ground, self._sightings = StreetGround(), Sightings()
        self._course = Course(self._ground, self._sightings)
        self._shop = Mark()
        self._asked: set[tuple[str, ...]] = set()
        self._wrong_branches: list[Sighting] = []
        self._turns_read: int | None = None
        self._seen_at_step: int | None = None
        self._was_told_here = False
        self._door_m = math.inf

    def plan(self, observation: Observation) -> Plan:
        pose, here = observation.odometry, observation.odometry.position[:2]
        if observation.decisions_left != self._seen_at_step:
            self._seen_at_step = observation.decisions_left
            self._ground.add(observation)
            self._sightings.add(observation)
        if len(observation.dialog) != self._turns_read:
            self._listen(observation)
        self._course.update(pose)
        sign, confidence = self._goal_sign(here)
        door_m, before_m = math.dist(sign.position, here) if sign else math.inf, self._door_m
        self._door_m = door_m
        if door_m < _AT_DOOR_M or before_m - 0.1 < door_m < _NEAR_DOOR_M or observation.decisions_left <= 1:
            action: Move | Stop = Stop()
        else:
            action = self._move(pose, sign, may_ask=observation.has_guide) or Move(turn_rad=1.0)
        # Whoever is nearest would be the one to answer, and nobody has more to say the second time.
        return Plan(action, confidence if self._is_stranger(self._nearest_person(here)) else 1.0)

    def _listen(self, observation: Observation) -> None:
        is_first, here = self._turns_read is None, observation.odometry.position[:2]
        self._turns_read = len(observation.dialog)
        if is_first:
            self._shop = Mark(text=read_street_directions(observation.instruction).goal)
        directions = read_street_directions(
            observation.dialog[-1].answer if observation.dialog else observation.instruction
        )
        was_told = bool(observation.dialog or directions.legs or not directions.knows)
        if was_told and (person := self._nearest_person(here)):
            self._asked.add(person.traits)
        self._was_told_here |= directions.arrived
        if is_first or self._is_news(directions):
            doubted = [sign for sign in self._signs() if math.dist(sign.position, here) < _IN_SIGHT_M / 2]
            self._wrong_branches += [] if directions.arrived else doubted
            self._course.follow(directions, observation.odometry)

    def _is_news(self, directions: StreetDirections) -> bool:
        return bool(directions.legs) and (self._course.is_lost or self._course.directions.vague or not directions.vague)

    def _signs(self) -> list[Sighting]:
        signs = (each for each in self._sightings.things if each.name == "shop sign" and self._shop.text)
        return [sign for sign in signs if sign.is_like(self._shop) and sign not in self._wrong_branches]

    def _goal_sign(self, here: Floats) -> tuple[Sighting | None, float]:
        """A sign with the right name may be another branch's, so it must also be where the directions lead."""
        course, signs = self._course, sorted(self._signs(), key=lambda sign: math.dist(sign.position, here))
        if signs and self._was_told_here and math.dist(signs[0].position, here) < _IN_SIGHT_M:
            return signs[0], 1.0
        is_vague, street = course.directions.vague, course.last_street
        for sign in signs:
            if street and course.directions.legs and not course.is_lost:
                is_on_it = abs(street.right_m(sign.position)) < _STREET_SIDE_M and street.along_m(sign.position) > -9
                if is_on_it or (is_vague and street.along_m(sign.position) > 0):
                    return sign, _SURE
            if course.is_lost:
                return sign, _SURE if is_vague and math.dist(sign.position, course.focus) < _VAGUE_M else _UNSURE
        return None, _LOST if course.is_lost else _UNSURE if is_vague else _SURE

    def _move(self, pose: Pose, sign: Sighting | None, *, may_ask: bool) -> Move | None:
        course, here = self._course, pose.position[:2]
        stroll = Stroll(self._ground, self._sightings, pose, self._body)
        for street in filter(None, (course.axis, course.onward)):
            stroll.expect(street)
        if sign and (move := stroll.to(sign.position)):
            return move
        if course.is_lost and may_ask and (spot := self._meeting_spot(stroll, here)) is not None:
            return stroll.to(spot)
        if (aim := course.aim(here)) is None:
            return stroll.to(here + 5 * np.array([math.sin(pose.heading), math.cos(pose.heading)]))
        is_told = aim[0] is course.last_street and not course.is_lost
        side = {"left": -1, "right": 1, None: 0}[course.directions.side if is_told else None]
        return stroll.along(*aim, side)

    def _meeting_spot(self, stroll: Stroll, here: Floats) -> Floats | None:
        """Where the stranger who can be reached soonest will then be."""
        speed_m_s, best, best_s = self._body.forward_m, None, _WORTH_S
        for person in filter(self._is_stranger, self._sightings.people):
            delay_s = _ROAD_S * stroll.crosses_road(person.position)
            for after_s in range(int(best_s - delay_s)):
                spot = person.position + after_s * person.velocity
                if math.dist(spot, here) - _HEARING_M < after_s * speed_m_s:
                    best, best_s = person.position + min(after_s, 2) * person.velocity, after_s + delay_s
                    break
        return best

    def _nearest_person(self, here: Floats) -> Mover | None:
        return min(self._sightings.people, key=lambda person: math.dist(person.position, here), default=None)

    def _is_stranger(self, person: Mover | None) -> bool:
        """People are told apart by their clothes."""
        return person is not None and person.traits not in self._asked
