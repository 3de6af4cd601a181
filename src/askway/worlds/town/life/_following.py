"""Following a route, and waiting at kerbs."""

import math

from askway.worlds.town._grid import CELL_M
from askway.worlds.town._town import ROAD_M
from askway.worlds.town.life._forces import cell_of
from askway.worlds.town.life._paths import KERBSIDE_M
from askway.worlds.town.life._state import STEP_S, Crowd, Ground, Row, Table, may_walk
from askway.worlds.town.life._vectors import RIGHT, dot, inner, size, unit


@inner
def follow(crowd: Crowd, ground: Ground, crossings: Table, number: int, visitor: Row, clock_s: float) -> complex:
    """The velocity that someone on their way would like to have."""
    person, route = crowd.people[number], crowd.routes[number]
    person.may_cross = -1
    while person.leg < person.legs:
        node = crowd.nodes[route[person.leg]]
        onward = unit(node.at - person.leg_from)
        if person.leg and node.crossing >= 0 and crowd.nodes[route[person.leg - 1]].crossing == node.crossing:
            x, y = cell_of(ground.origin, person.at, CELL_M)
            is_on, crossing = ground.crossing[x, y] >= 0, crossings[node.crossing]
            if is_on or dot(person.at - crossing.middle, onward) < 0:
                return _cross(person, crossing, node.crossing, onward, is_on, clock_s)
        else:
            aim = node.at + onward * RIGHT * (node.leeway_m * person.keep_right)
            reach_m = 1.3 if node.crossing >= 0 else 0.4 + node.leeway_m
            if visitor.is_here and size(aim - visitor.at) < visitor.radius_m + 1.0:
                reach_m += visitor.radius_m + 1.0
            is_past = dot(aim - person.at, onward) < 0 and size(aim - person.at) < 2 * reach_m
            if size(aim - person.at) > reach_m and not is_past:
                return _make_for(person, aim)
        person.leg, person.leg_from, person.nearest_m = person.leg + 1, node.at, math.inf
    aim = crowd.spots[person.spot].approach
    return _make_for(person, aim) * min(1.0, 0.3 + size(aim - person.at))


@inner
def _cross(person: Row, crossing: Row, number: int, onward: complex, is_on: bool, clock_s: float) -> complex:
    """Each keeps to a line of their own on the right, so that those who wait leave the left free."""
    line = crossing.middle + onward * RIGHT * (0.1 + 0.9 * person.keep_right)
    is_allowed = may_walk(crossing, clock_s) and may_walk(crossing, clock_s + 2 * STEP_S)
    crossing.is_wanted = crossing.is_wanted or (is_allowed and not is_on)
    over_m = dot(person.at - line, onward)
    if is_on or (is_allowed and not crossing.is_barred):
        person.may_cross = number
        _make_for(person, line + onward * KERBSIDE_M)
        return unit(line + onward * max(over_m + 1.5, -ROAD_M / 2) - person.at) * float(person.pace)
    person.nearest_m, person.stalled_s = math.inf, 0.0
    back = line - onward * KERBSIDE_M - person.at
    is_placed = size(back) < 1.0 and over_m < 0.35 - KERBSIDE_M
    return 0j if is_placed else unit(back) * (0.5 * float(person.pace))


@inner
def _make_for(person: Row, aim: complex) -> complex:
    person.stalled_s += STEP_S
    if size(aim - person.at) < person.nearest_m - 0.2:
        person.nearest_m, person.stalled_s = size(aim - person.at), 0.0
    return unit(aim - person.at) * float(person.pace)
