"""The stages of an errand, and one step of the whole town."""

import math

from askway.worlds.town._grid import CELL_M
from askway.worlds.town._town import CROSSING_M, ROAD_M
from askway.worlds.town.life._driving import drive
from askway.worlds.town.life._following import follow
from askway.worlds.town.life._forces import cell_of, enlist, is_taken, spares, walk
from askway.worlds.town.life._state import (
    COMING_OUT,
    DOOR,
    IDLING,
    INSIDE,
    ON_THE_WAY,
    POINTING,
    RISING,
    SEAT,
    SITTING,
    SITTING_DOWN,
    STAYING,
    STEP_S,
    TALKING,
    WALKING,
    Crowd,
    Ground,
    Row,
    Table,
    Traffic,
    may_walk,
)
from askway.worlds.town.life._vectors import inner, loop, size, unit

_TURNING, _SHUFFLING = 5.0, 0.9
_SPEAKING_S = 6.0
_BEFORE_CROSSING_M = 1.6


@loop
def advance(
    crowd: Crowd,
    ground: Ground,
    traffic: Traffic,
    crossings: Table,
    visitors: Table,
    start_s: float,
    first: int,
    end: int,
) -> None:
    """Take the steps from `first` until before `end`. Step 0 begins at `start_s`."""
    people, visitor = crowd.people, visitors[0]
    for step in range(first, end):
        clock_s = start_s + step * STEP_S
        for number in range(len(crossings)):
            _notice_visitor(crossings[number], visitor, clock_s)
        for number in range(len(people)):
            enlist(crowd, ground.origin, number)
        for number in range(len(people)):
            if people[number].stage != INSIDE:
                _live(crowd, ground, crossings, number, visitor, clock_s)
        for number in range(len(people)):
            person = people[number]
            crowd.cells[person.cell_x, person.cell_y] = -1
            if person.may_cross >= 0 and ground.crossing[cell_of(ground.origin, person.at, CELL_M)] >= 0:
                crossings[person.may_cross].is_trodden = True
        drive(traffic, crossings, visitor, clock_s)


@inner
def _notice_visitor(crossing: Row, visitor: Row, clock_s: float) -> None:
    off = (visitor.at - crossing.middle) * crossing.along.conjugate()
    is_level = visitor.is_here and abs(off.real) < CROSSING_M / 2 + visitor.radius_m
    crossing.has_visitor = crossing.is_trodden = is_level and abs(off.imag) < ROAD_M / 2
    crossing.is_wanted = is_level and abs(off.imag) < ROAD_M / 2 + _BEFORE_CROSSING_M and may_walk(crossing, clock_s)


@inner
def _live(crowd: Crowd, ground: Ground, crossings: Table, number: int, visitor: Row, clock_s: float) -> None:
    person = crowd.people[number]
    spot, before = crowd.spots[person.spot], person.at
    motion, heading = IDLING, person.heading
    if person.talk_s + person.point_s > 0:
        motion, heading = _answer(person)
    elif person.stage == COMING_OUT:
        if not is_taken(crowd, ground.origin, number, person.at, visitor):
            person.stage = ON_THE_WAY
            enlist(crowd, ground.origin, number)
    elif person.stage == RISING:
        if person.motion == SITTING and is_taken(crowd, ground.origin, number, person.step_off, visitor):
            motion = SITTING
        elif _shuffle(person, person.step_off, visitor):
            person.stage = ON_THE_WAY
    elif person.stage == ON_THE_WAY:
        wanted = follow(crowd, ground, crossings, number, visitor, clock_s)
        left_m = size(spot.approach - person.at) if person.leg == person.legs else math.inf
        walk(crowd, ground, number, wanted, min(1.0, left_m), visitor)
        if size(person.velocity) > (0.1 if person.motion == WALKING else 0.25):
            motion, way = WALKING, person.velocity + 0.3 * wanted
            heading = math.atan2(way.real, way.imag)
        elif person.leg < person.legs:
            way = crowd.nodes[crowd.routes[number, person.leg]].at - person.leg_from
            heading = math.atan2(way.real, way.imag)
        is_there = left_m < (0.3 if spot.kind == DOOR else 0.12) + 0.1 * min(person.stalled_s, 2.0)
        if is_there and not (spot.kind == SEAT and is_taken(crowd, ground.origin, number, spot.at, visitor)):
            person.stage = INSIDE if spot.kind == DOOR else SITTING_DOWN if spot.kind == SEAT else STAYING
            person.until_s, spot.is_filled = clock_s + person.stay_s, True
    elif person.stage == SITTING_DOWN:
        heading = spot.heading
        if abs(_turn(person.heading, heading)) < 0.6:
            motion = SITTING
            if _shuffle(person, spot.at, visitor):
                person.stage = STAYING
    elif person.spot >= 0:
        heading = spot.heading
        motion = SITTING if spot.kind == SEAT else TALKING if _has_the_word(crowd.spots, person, clock_s) else IDLING

    person.velocity = 0j if person.stage == INSIDE else (person.at - before) * (1 / STEP_S)
    person.walked_m += size(person.at - before)
    turn = max(-_TURNING * STEP_S, min(_turn(person.heading, heading), _TURNING * STEP_S))
    person.heading = _turn(0.0, person.heading + turn)
    person.motion_s += STEP_S
    if motion != person.motion:
        person.last_motion, person.motion, person.motion_s = person.motion, motion, 0.0


@inner
def _answer(person: Row) -> tuple[int, float]:
    is_talking = person.talk_s > 0
    if is_talking:
        person.talk_s = max(person.talk_s - STEP_S, 0.0)
    else:
        person.point_s = max(person.point_s - STEP_S, 0.0)
    if person.motion == SITTING:
        return SITTING, person.heading
    return (TALKING, person.talk_heading) if is_talking else (POINTING, person.point_heading)


@inner
def _has_the_word(spots: Table, person: Row, clock_s: float) -> bool:
    """Those who are in a circle speak in turn."""
    spot, present, before = spots[person.spot], 0, 0
    for other in range(spot.circle, spot.circle + spot.circle_size):
        present += spots[other].is_filled
        before += spots[other].is_filled and other < person.spot
    return present > 1 and int(clock_s / _SPEAKING_S + spot.circle) % present == before


@inner
def _shuffle(person: Row, to: complex, visitor: Row) -> bool:
    """Move straight onto a seat or off it, and say whether that is done."""
    end = person.at + unit(to - person.at) * min(size(to - person.at), _SHUFFLING * STEP_S)
    if spares(visitor, person.at, end):
        person.at = end
    return size(to - person.at) < 1e-6


@inner
def _turn(start: float, end: float) -> float:
    return (end - start + math.pi) % math.tau - math.pi
