"""Social forces, and the hard limits on where a step may land."""

import cmath
import math

from askway.worlds.town._grid import CELL_M, Surface
from askway.worlds.town._moment import PERSON_RADIUS_M
from askway.worlds.town.life._state import COMING_OUT, INSIDE, ON_THE_WAY, STEP_S, Crowd, Ground, Row
from askway.worlds.town.life._vectors import RIGHT, dot, inner, size, unit

SIGHT_M = 3.0
"""How far people heed each other, and so the side of a cell in the list of neighbours."""

_RELAXING_S, _FORESIGHT_S = 0.5, 3.0
_OFF_WALL_M, _OFF_VISITOR_M, _SHOULDERS_M = 0.28, 0.05, 0.45
_SQUEEZING_AFTER_S = 3.0
_SWERVES = tuple(cmath.rect(math.cos(turn * 0.9), turn) for turn in (0, -0.5, 0.5, -1.0, 1.0, -1.5, 1.5))
_PAVEMENT, _INDOORS = int(Surface.PAVEMENT), int(Surface.INDOORS)


@inner
def cell_of(origin: complex, at: complex, side_m: float) -> tuple[int, int]:
    return int((at.real - origin.real) / side_m), int((at.imag - origin.imag) / side_m)


@inner
def walk(crowd: Crowd, ground: Ground, number: int, wanted: complex, heed: float, visitor: Row) -> None:
    """Take a step. `wanted` is the velocity that they would like, and `heed` weighs other people."""
    person = crowd.people[number]
    is_squeezing = person.stalled_s > _SQUEEZING_AFTER_S
    intent = (person.velocity + wanted) * 0.5
    push, nearest = 0j, complex(SIGHT_M)
    x, y = cell_of(ground.origin, person.at, SIGHT_M)
    for cell in range(9):
        other = crowd.cells[x + cell // 3 - 1, y + cell % 3 - 1]
        while other >= 0:
            neighbour = crowd.people[other]
            away = person.at - neighbour.at
            if other != number and dot(away, away) < SIGHT_M**2:
                dodge = _dodge(away, intent - neighbour.velocity, 0.85)
                if neighbour.stage != ON_THE_WAY and dodge != 0:
                    dodge = _to_open_side(ground, person, neighbour.at, dodge, 0.55)
                push += 3 * dodge + unit(away) * (2.5 * math.exp((2 * PERSON_RADIUS_M - size(away)) / 0.15))
                nearest = away if size(away) < size(nearest) else nearest
            other = neighbour.next_in_cell
    push *= 0.2 * heed if is_squeezing else heed
    if visitor.is_here and size(person.at - visitor.at) < 2 * SIGHT_M:
        away, touching_m = person.at - visitor.at, visitor.radius_m + PERSON_RADIUS_M
        dodge = _dodge(away, intent - visitor.velocity, touching_m + 0.7)
        push += 5 * _to_open_side(ground, person, visitor.at, dodge, touching_m + 0.15)
        push += unit(away) * (7 * math.exp(min(touching_m - size(away), 0.0) / 0.3))
    room_m, outward = _wall(ground, person.at)
    if room_m < 0.6:
        push += outward * (6 * (0.6 - room_m))

    velocity = person.velocity + ((wanted - person.velocity) * (1 / _RELAXING_S) + push) * STEP_S
    if size(velocity) > 1.2 * person.pace:
        velocity = unit(velocity) * (1.2 * person.pace)
    elif wanted == 0 and size(velocity) < 0.15:
        velocity = 0j
    if size(nearest + velocity * STEP_S) < _SHOULDERS_M and not is_squeezing:
        velocity -= unit(nearest) * min(dot(velocity, unit(nearest)), 0.0)
    person.velocity = 0j
    for swerve in _SWERVES:
        to = person.at + velocity * swerve * STEP_S
        if _may_tread(ground, person, to, min(room_m, _OFF_WALL_M)) and spares(visitor, person.at, to):
            person.at, person.velocity = to, velocity * swerve
            break


@inner
def _dodge(away: complex, velocity: complex, berth_m: float) -> complex:
    """A sideways push, which grows as the meeting comes sooner and the miss gets narrower."""
    closing = -dot(away, velocity)
    if closing <= 1e-3 or closing > _FORESIGHT_S * dot(velocity, velocity):
        return 0j
    soon_s = closing / dot(velocity, velocity)
    # Those who meet head on both go to their right.
    miss = away + velocity * soon_s + unit(velocity) * RIGHT * 0.05
    return unit(miss) * (max(1 - size(miss) / berth_m, 0.0) * (1 - soon_s / _FORESIGHT_S))


@inner
def _to_open_side(ground: Ground, person: Row, obstacle: complex, dodge: complex, berth_m: float) -> complex:
    """Turn the push round if there is room to pass only on the other side."""
    side = unit(dodge) * berth_m
    if _may_tread(ground, person, obstacle + side, 0.35) or not _may_tread(ground, person, obstacle - side, 0.35):
        return dodge
    return unit(dodge) * -0.7


@inner
def _wall(ground: Ground, at: complex) -> tuple[float, complex]:
    """The distance to the nearest wall or fixture, and its gradient."""
    place = (at - ground.origin) * (1 / CELL_M) - (0.5 + 0.5j)
    x, y = int(place.real), int(place.imag)
    east, north, field = place.real - x, place.imag - y, ground.clearance_m
    low, high = field[x + 1, y] - field[x, y], field[x + 1, y + 1] - field[x, y + 1]
    below, above = field[x, y] + east * low, field[x, y + 1] + east * high
    return below + north * (above - below), complex(low + north * (high - low), above - below) * (1 / CELL_M)


@inner
def _may_tread(ground: Ground, person: Row, at: complex, room_m: float) -> bool:
    x, y = cell_of(ground.origin, at, CELL_M)
    if not (0 < x < ground.surface.shape[0] - 1 and 0 < y < ground.surface.shape[1] - 1):
        return False
    surface = ground.surface[x, y]
    is_allowed = surface in (_PAVEMENT, _INDOORS) or 0 <= person.may_cross == ground.crossing[x, y]
    return is_allowed and _wall(ground, at)[0] >= room_m


@inner
def spares(visitor: Row, start: complex, end: complex) -> bool:
    """Whether a step keeps off the visitor, where it is and where it is about to be, or at least comes no closer."""
    if visitor.is_here:
        for at in (visitor.at, visitor.at + visitor.velocity * STEP_S):
            if size(end - at) < min(size(start - at), visitor.radius_m + PERSON_RADIUS_M + _OFF_VISITOR_M):
                return False
    return True


@inner
def is_taken(crowd: Crowd, origin: complex, number: int, at: complex, visitor: Row) -> bool:
    """Whether anybody else is too near a point for someone to come out or stand up there."""
    if visitor.is_here and size(visitor.at - at) < visitor.radius_m + 0.7 + size(visitor.velocity):
        return True
    x, y = cell_of(origin, at, SIGHT_M)
    for cell in range(9):
        other = crowd.cells[x + cell // 3 - 1, y + cell % 3 - 1]
        while other >= 0:
            if other != number and size(crowd.people[other].at - at) < 0.75:
                return True
            other = crowd.people[other].next_in_cell
    return False


@inner
def enlist(crowd: Crowd, origin: complex, number: int) -> None:
    """Put someone into the list of neighbours, if they are out."""
    person = crowd.people[number]
    if person.stage not in (INSIDE, COMING_OUT):
        x, y = cell_of(origin, person.at, SIGHT_M)
        person.next_in_cell, crowd.cells[x, y] = crowd.cells[x, y], number
        person.cell_x, person.cell_y = x, y
