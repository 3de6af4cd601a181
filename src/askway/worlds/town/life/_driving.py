"""One step of the traffic.

A car enters a junction only on a path that clashes with none in use, and only if its next lane has room for it. If
that lane is full it picks another. So a car in a junction waits only for people, who never wait on a crossing.
"""

import math

from askway.worlds.town._town import CYCLE_S, GREEN_S
from askway.worlds.town.life._lanes import BRAKING, HALF_LENGTH_M, HALF_WIDTH_M, MARK_M, QUEUE_M
from askway.worlds.town.life._state import STEP_S, Row, Table, Traffic
from askway.worlds.town.life._vectors import inner, size

_SPEEDING_UP, _FIRM_BRAKING, _HARDEST_BRAKING = 2.0, 3.5, 7.0
_PATIENCE_S, _OVERDUE_S = 12.0, 30.0
_FAR_M, _SHORT_M = 1e3, 0.05


@inner
def drive(traffic: Traffic, crossings: Table, visitor: Row, clock_s: float) -> None:
    cars, links, marks = traffic
    for number in range(len(crossings)):
        crossings[number].is_barred = False
    for number in range(len(cars)):
        car = cars[number]
        link, onward = links[car.link], links[car.next_link]
        left_m = link.length_m - car.along_m
        free_m, is_first = _behind_others(cars, links, number)
        if is_first and left_m < car.speed**2 / (2 * BRAKING) + 4:
            _ask_way(cars, links, crossings[onward.entry], number, clock_s)
        else:
            car.is_admitted = car.is_ready = False
        if not car.is_admitted:
            free_m = min(free_m, left_m - _SHORT_M)
        elif _gives_way(car, crossings[onward.exit], left_m + onward.exit_stop_m):
            free_m = min(free_m, left_m + onward.exit_stop_m - _SHORT_M)
        if car.along_m <= link.exit_stop_m and _gives_way(car, crossings[link.exit], link.exit_stop_m - car.along_m):
            free_m = min(free_m, link.exit_stop_m - car.along_m - _SHORT_M)
        if visitor.is_here and size(visitor.at - car.at) < 20:
            free_m = min(free_m, _before_visitor(car, link, onward, marks, visitor))
        _roll(car, links, marks, max(free_m, 0.0))
        _bar_crossings(car, links, crossings)


@inner
def _behind_others(cars: Table, links: Table, number: int) -> tuple[float, bool]:
    """How far the car may go before it must stand, and whether all those ahead in its lane have been let on."""
    car = cars[number]
    link, onward = links[car.link], links[car.next_link]
    left_m, free_m, is_first = link.length_m - car.along_m, _FAR_M, True
    for other in range(len(cars)):
        ahead, its = cars[other], links[cars[other].link]
        if its.lane == link.lane and its.length_m - ahead.along_m < left_m:
            apart_m = left_m - (its.length_m - ahead.along_m)
            is_first = is_first and ahead.is_admitted
        elif its.from_lane == link.lane:
            apart_m = left_m + ahead.along_m
        elif its.lane == onward.lane and car.is_admitted:
            apart_m = left_m + onward.length_m - (its.length_m - ahead.along_m)
        else:
            continue
        free_m = min(free_m, apart_m - QUEUE_M + ahead.speed**2 / (2 * _HARDEST_BRAKING))
    return free_m, is_first


@inner
def _ask_way(cars: Table, links: Table, crossing: Row, number: int, clock_s: float) -> None:
    """Admit the car to the junction ahead, or take that back while it can still stop. The longest wait goes first."""
    car = cars[number]
    onward, left_m = links[car.next_link], links[car.link].length_m - car.along_m
    if car.is_admitted and _cannot_stop(car, left_m):
        return
    car.queued_s += STEP_S
    bound_there, is_clear = 0, True
    for other in range(len(cars)):
        rival = cars[other]
        its, its_next = links[rival.link], links[rival.next_link]
        if other == number:
            continue
        bound_there += its.lane == onward.lane or (rival.is_admitted and its_next.lane == onward.lane)
        if its.junction == onward.junction and rival.along_m < its.exit_left_m and onward.clashes >> its.turn & 1:
            is_clear = is_clear and rival.link == car.next_link and rival.speed > 1
        if its_next.junction == onward.junction and onward.clashes >> its_next.turn & 1:
            if its.lane == onward.from_lane:
                is_ahead = its.length_m - rival.along_m < left_m
                is_clear = is_clear and (not is_ahead or rival.next_link == car.next_link)
            elif rival.is_admitted or (rival.is_ready and rival.queued_s > car.queued_s and not car.is_admitted):
                is_clear = False
    is_green = not crossing.has_lights or (clock_s - crossing.walk_at_s - CYCLE_S / 2) % CYCLE_S < GREEN_S
    has_room = bound_there < onward.capacity
    car.is_ready = is_green and has_room and not _gives_way(car, crossing, left_m)
    car.is_admitted = car.is_ready and is_clear
    if not is_green and car.queued_s > _OVERDUE_S:
        # Cars that wait for people can fill the junction at every green, so it is kept empty for this one.
        car.is_ready = has_room and not crossing.has_visitor
    if not has_room:
        _pick_turn(car, links)


@inner
def _cannot_stop(car: Row, within_m: float) -> bool:
    return bool(car.speed**2 > 2 * _FIRM_BRAKING * within_m)


@inner
def _gives_way(car: Row, crossing: Row, within_m: float) -> bool:
    """A car that has stood long for a stream of people has its turn as soon as the crossing is empty."""
    if not (crossing.is_trodden or crossing.is_wanted):
        return False
    if car.speed < 0.1:
        car.yielded_s += STEP_S
    if _PATIENCE_S < car.yielded_s < 2 * _PATIENCE_S:
        crossing.is_barred = crossing.is_barred or not crossing.has_visitor
        return bool(crossing.is_trodden)
    if car.yielded_s >= 2 * _PATIENCE_S:
        car.yielded_s = 0.0
    return crossing.is_trodden or not _cannot_stop(car, within_m)


@inner
def _before_visitor(car: Row, link: Row, onward: Row, marks: Table, visitor: Row) -> float:
    if ((visitor.at - car.at) * car.facing.conjugate()).real < 0:
        return _FAR_M
    for step in range(1, int(16 / MARK_M)):
        along_m = car.along_m + step * MARK_M
        if along_m < link.length_m:
            mark = marks[link.first_mark + int(along_m / MARK_M)]
        else:
            mark = marks[onward.first_mark + int(min(along_m - link.length_m, onward.length_m) / MARK_M)]
        off = (visitor.at - mark.at) * mark.facing.conjugate()
        outside = complex(max(abs(off.real) - HALF_LENGTH_M, 0.0), max(abs(off.imag) - HALF_WIDTH_M, 0.0))
        if size(outside) < visitor.radius_m + 0.25:
            return step * MARK_M - 1.0
    return _FAR_M


@inner
def _roll(car: Row, links: Table, marks: Table, free_m: float) -> None:
    link = links[car.link]
    left_m, bend = link.length_m - car.along_m, marks[links[car.next_link].first_mark].limit
    wanted = min(car.speed + _SPEEDING_UP * STEP_S, car.cruise, math.sqrt(bend**2 + 2 * BRAKING * left_m))
    wanted = min(wanted, marks[link.first_mark + int(car.along_m / MARK_M)].limit)
    # The speed from which, after one more step, gentle braking stops it in time.
    safe = math.sqrt((BRAKING * STEP_S) ** 2 + 2 * BRAKING * free_m) - BRAKING * STEP_S
    needed = min(car.speed**2 / (2 * max(free_m - car.speed * STEP_S, 1e-6)), _HARDEST_BRAKING)
    car.speed = max(min(wanted, max(safe, car.speed - needed * STEP_S)), car.speed - _HARDEST_BRAKING * STEP_S)
    if car.speed < 0.01:
        car.speed = 0.0
    elif car.speed > 1:
        car.yielded_s = 0.0
    car.along_m += car.speed * STEP_S
    if car.along_m > link.length_m:
        car.along_m -= link.length_m
        car.last_link, car.link = car.link, car.next_link
        car.is_admitted, car.is_ready, car.queued_s = False, False, 0.0
        link = links[car.link]
        _pick_turn(car, links)
    mark, share = link.first_mark + int(car.along_m / MARK_M), car.along_m / MARK_M % 1
    car.at = marks[mark].at + (marks[mark + 1].at - marks[mark].at) * share
    car.facing = marks[mark].facing + (marks[mark + 1].facing - marks[mark].facing) * share


@inner
def _pick_turn(car: Row, links: Table) -> None:
    """At random, with a second chance of going straight on."""
    link = links[car.link]
    for _ in range(2):
        car.luck = car.luck * 48271 % 2147483647
        car.next_link = link.first_next + (car.luck >> 8) % (link.end_next - link.first_next)
        if links[car.next_link].is_straight:
            break


@inner
def _bar_crossings(car: Row, links: Table, crossings: Table) -> None:
    last, link, onward = links[car.last_link], links[car.link], links[car.next_link]
    for each, along_m in (
        (last, car.along_m + last.length_m),
        (link, car.along_m),
        (onward, car.along_m - link.length_m),
    ):
        if along_m < each.entry_left_m and _cannot_stop(car, -along_m):
            crossings[each.entry].is_barred = True
        if along_m < each.exit_left_m and _cannot_stop(car, each.exit_stop_m - along_m):
            crossings[each.exit].is_barred = True
