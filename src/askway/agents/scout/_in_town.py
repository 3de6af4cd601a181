"""Scout in a town: follow the directions to the shop's sign, and when they fail, go up to someone new."""

import math
from collections import deque
from itertools import pairwise

import numpy as np

from askway.agents.scout._opinions import Opinions
from askway.agents.scout._parts import Plan
from askway.core import Body, Move, Observation, Stop
from askway.geometry import Floats, Pose
from askway.language.streets import Mark, read_street_directions
from askway.mapping.streets import Course, Mover, Sighting, Sightings, StreetGround, Stroll, way

_SURE, _UNSURE, _LOST = 0.9, 0.3, 0.0
_AT_DOOR_M, _NEAR_DOOR_M, _IN_SIGHT_M = 1.15, 1.8, 20.0
_VAGUE_M = 45.0
_TRAIL_STEPS, _CIRCLING_M, _CIRCLE_M = 8, 9.0, 3.0
_ROAD_S, _HEARING_M = 8.0, 3.5
_IF_LOST_S, _IF_TORN_S, _IF_UNSURE_S = 18.0, 12.0, 6.0


class InTown:
    def __init__(self, observation: Observation) -> None:
        self._body = observation.body or Body()
        self._ground, self._sightings = StreetGround(), Sightings()
        self._course = Course(self._ground, self._sightings)
        self._shop, self._opinions = Mark(), Opinions()
        self._asked: set[tuple[str, ...]] = set()
        self._wrong_branches: list[Sighting] = []
        self._turns_read: int | None = None
        self._seen_at_step: int | None = None
        self._was_told_here = False
        self._pointed_at: Floats | None = None
        self._heading_for: Floats = np.zeros(2)
        self._trail: deque[Floats] = deque(maxlen=_TRAIL_STEPS)
        self._door_m = math.inf

    def plan(self, observation: Observation) -> Plan:
        pose, here = observation.odometry, observation.odometry.position[:2]
        if observation.decisions_left != self._seen_at_step:
            self._seen_at_step = observation.decisions_left
            if observation.collided and (to_go_m := math.dist(self._heading_for, here)) > 0.01:
                self._ground.feel(here + (self._heading_for - here) / to_go_m * (self._body.radius_m + 0.2))
            self._ground.add(observation)
            self._sightings.add(observation)
            self._notice_circling(pose)
        if len(observation.dialog) != self._turns_read:
            self._listen(observation)
        self._course.update(pose)
        sign, confidence = self._goal_sign(here)
        door_m, before_m = math.dist(sign.position, here) if sign else math.inf, self._door_m
        self._door_m = door_m
        if door_m < _AT_DOOR_M or before_m - 0.1 < door_m < _NEAR_DOOR_M or observation.decisions_left <= 1:
            action: Move | Stop = Stop()
        else:
            action = self._move(pose, sign, self._detour_s(confidence) if observation.has_guide else 0) or Move(
                turn_rad=1.0
            )
        if isinstance(action, Move):
            self._heading_for = (
                here + action.forward_m * way(pose.heading) + action.right_m * way(pose.heading + math.pi / 2)
            )
        # Whoever is nearest would be the one to answer, and nobody has more to say the second time.
        return Plan(action, confidence if self._is_stranger(self._nearest_person(here)) else 1.0)

    def _notice_circling(self, pose: Pose) -> None:
        self._trail.append(pose.position)
        walked_m = sum(math.dist(*pair) for pair in pairwise(self._trail))
        if walked_m > _CIRCLING_M and all(math.dist(each, pose.position) < _CIRCLE_M for each in self._trail):
            self._trail.clear()
            self._course.lose_the_way(pose)

    def _listen(self, observation: Observation) -> None:
        is_first, here = self._turns_read is None, observation.odometry.position[:2]
        self._turns_read = len(observation.dialog)
        if is_first:
            self._shop = Mark(text=read_street_directions(observation.instruction).goal)
        words = observation.dialog[-1].answer if observation.dialog else observation.instruction
        directions = read_street_directions(words, self._shop.text)
        was_told = bool(observation.dialog or directions.legs or not directions.knows)
        if was_told and (person := self._nearest_person(here)):
            person.was_asked = True
            self._asked |= {person.traits} - {()}
        self._was_told_here |= directions.arrived
        if directions.wrong_branch:
            self._wrong_branches += [sign for sign in self._signs() if math.dist(sign.position, here) < _IN_SIGHT_M]
        has_none = self._course.is_lost or self._course.is_in_doubt or self._course.directions.vague
        if self._opinions.is_better(directions, observation.odometry, has_none=has_none) or is_first:
            self._course.follow(directions, observation.odometry)
        if directions.arrived and directions.legs:
            heading, away_m = (
                observation.odometry.heading + (directions.legs[0].turn_rad or 0),
                directions.legs[0].distance_m,
            )
            self._pointed_at = here + (away_m or 6) * way(heading)

    def _signs(self) -> list[Sighting]:
        signs = (each for each in self._sightings.things if each.name == "shop sign" and self._shop.text)
        return [sign for sign in signs if sign.is_like(self._shop) and sign not in self._wrong_branches]

    def _goal_sign(self, here: Floats) -> tuple[Sighting | None, float]:
        """A sign with the right name may be another branch's, so it must also be where the directions lead."""
        course, signs = self._course, sorted(self._signs(), key=lambda sign: math.dist(sign.position, here))
        if signs and self._was_told_here and math.dist(signs[0].position, here) < _IN_SIGHT_M:
            return signs[0], 1.0
        is_vague = course.directions.vague
        for sign in signs:
            if course.leads_to(sign.position):
                return sign, _SURE
            if course.is_lost:
                return sign, _SURE if is_vague and math.dist(
                    sign.position, course.roaming.focus
                ) < _VAGUE_M else _UNSURE
        is_unsure = is_vague or signs or course.is_in_doubt or self._opinions.wants_another(here)
        return None, _LOST if course.is_lost else _UNSURE if is_unsure else _SURE

    def _detour_s(self, confidence: float) -> float:
        """How long it is worth walking to reach someone."""
        if self._course.is_lost:
            return _IF_LOST_S
        return 0.0 if confidence > _UNSURE else _IF_TORN_S if self._opinions.is_torn else _IF_UNSURE_S

    def _move(self, pose: Pose, sign: Sighting | None, detour_s: float) -> Move | None:
        course, here = self._course, pose.position[:2]
        stroll = Stroll(self._ground, self._sightings, pose, self._body)
        for street in filter(None, (course.axis, course.onward)):
            stroll.expect(street)
        if sign and (move := stroll.to(sign.position)):
            return move
        if self._pointed_at is not None and math.dist(self._pointed_at, here) > _HEARING_M:
            return stroll.to(self._pointed_at)
        self._pointed_at = None
        if (spot := self._meeting_spot(stroll, here, detour_s)) is not None:
            return stroll.to(spot)
        if (aim := course.aim(here)) is None:
            return stroll.to(here + 5 * way(pose.heading))
        return stroll.along(*aim, course.side_to_walk(aim[0]))

    def _meeting_spot(self, stroll: Stroll, here: Floats, within_s: float) -> Floats | None:
        """Where the stranger who can be reached soonest will then be."""
        speed_m_s, best, best_s = self._body.forward_m, None, within_s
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
        """People are told apart by their clothes or, if those have no names, for as long as they stay in sight."""
        return person is not None and not person.was_asked and person.traits not in self._asked
