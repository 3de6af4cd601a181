"""The lane graph. A link runs from one stop line, through a junction and along a lane, to the next stop line."""

import math
from collections import defaultdict
from itertools import permutations

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from askway.geometry import Floats
from askway.worlds._dice import Dice
from askway.worlds.town._town import CAR_SIZE_M, CROSSING_M, ROAD_M, Town
from askway.worlds.town.life._state import CAR, LINK, MARK, Table
from askway.worlds.town.life._vectors import RIGHT, Points, rows_of

MARK_M = 0.25
BRAKING = 2.5
"""In m/s², when there is no hurry."""
HALF_WIDTH_M, HALF_LENGTH_M = CAR_SIZE_M[0] / 2, CAR_SIZE_M[1] / 2
QUEUE_M = CAR_SIZE_M[1] + 1.5
"""From the middle of one standing car to that of the next."""

_OFF_CROSSING_M = CROSSING_M / 2 + 0.6
_STOP_M = CROSSING_M / 2 + 1.0 + HALF_LENGTH_M
_SIDEWAYS, _FASTEST = 2.5, 8.0
_CORNERS = np.array([complex(on * HALF_LENGTH_M, side * HALF_WIDTH_M) for on in (-1, 1) for side in (-1, 1)])
# Three discs along a car cover it, and a little more.
_DISCS_M, _DISC_M = np.array([-1.4, 0.0, 1.4]), 1.25


def lay_lanes(town: Town, crossings: Table) -> tuple[Table, Table]:
    """The links, and the marks along them. A lane has the number of the crossing at which it ends."""
    arms, ends = defaultdict(list), defaultdict(list)
    for number, crossing in enumerate(town.crossings):
        arms[crossing.junction].append(number)
        ends[crossing.street].append(number)
    far_end = {near: far for pair in ends.values() for near, far in (pair, pair[::-1])}
    turns = [(junction, *pair) for junction, numbers in arms.items() for pair in permutations(numbers, 2)]
    links = np.zeros(len(turns), LINK)
    links["junction"], links["entry"], links["exit"] = np.transpose(turns)
    links["from_lane"], links["lane"] = links["entry"], [far_end[each] for each in links["exit"]]
    marks = [_mark_out(link, crossings) for link in links]
    links["first_mark"] = np.cumsum([0, *map(len, marks[:-1])])
    for number in range(len(crossings)):
        onward, is_before = np.flatnonzero(links["from_lane"] == number), links["lane"] == number
        links["first_next"][is_before], links["end_next"][is_before] = onward[0], onward[-1] + 1
        spare_m = (links["length_m"] - links["exit_left_m"])[is_before].min()
        links["capacity"][is_before] = 1 + max(0, int((spare_m - 0.2) / QUEUE_M))
    for junction in arms:
        numbers = np.flatnonzero(links["junction"] == junction).tolist()
        swept = [_discs(marks[each][: int(links["exit_left_m"][each] / MARK_M) : 2]) for each in numbers]
        for turn, number in enumerate(numbers):
            clashing = [other for other, discs in enumerate(swept) if cdist(swept[turn], discs).min() < 2 * _DISC_M]
            links["turn"][number], links["clashes"][number] = turn, sum(1 << other for other in clashing)
    return links, np.concatenate(marks)


def room_for_cars(links: Table) -> int:
    """A third of what the lanes hold, so that there is always a lane to turn into."""
    return len(_places(links)) // 3


def line_up(links: Table, marks: Table, count: int, dice: Dice, kept_clear: complex) -> Table:
    """Cars standing at random places in the lanes."""
    numbers, along_m = np.transpose(dice.shuffled(_places(links)))
    numbers = numbers.astype(int)
    poses = marks[links["first_mark"][numbers] + (along_m / MARK_M).astype(int)]
    chosen = np.flatnonzero(np.abs(poses["at"] - kept_clear) > QUEUE_M)[:count]
    cars = np.zeros(count, CAR)
    cars["link"] = cars["last_link"] = numbers[chosen]
    cars["along_m"], cars["at"], cars["facing"] = along_m[chosen], poses["at"][chosen], poses["facing"][chosen]
    for car, link in zip(cars, links[cars["link"]], strict=True):
        car["next_link"] = dice.between(link["first_next"], link["end_next"] - 1)
        car["cruise"], car["luck"] = dice.uniform(6.0, _FASTEST), dice.between(1, 2**31 - 2)
    return cars


def _places(links: Table) -> list[tuple[int, float]]:
    """Each place in the queue of each lane, as a link and the distance along it."""
    numbers = np.unique(links["lane"], return_index=True)[1].tolist()
    rows = zip(numbers, links[["length_m", "capacity"]][numbers].tolist(), strict=True)
    return [(link, end_m - 0.1 - place * QUEUE_M) for link, (end_m, capacity) in rows for place in range(capacity)]


def _mark_out(link: np.void, crossings: Table) -> Table:
    """The poses of a car along the link. This also fills in the link's distances."""
    entry, out, last = (crossings[link[name]] for name in ("entry", "exit", "lane"))
    inward, outward = -entry["along"], out["along"]
    start, end = entry["middle"] + inward * RIGHT * ROAD_M / 4, out["middle"] + outward * RIGHT * ROAD_M / 4
    stop = last["middle"] + outward * (RIGHT * ROAD_M / 4 - _STOP_M)
    line = np.array([start - inward * _STOP_M, *_bend(start, inward, end, outward), stop])
    line_m = np.concatenate([[0], np.abs(np.diff(line)).cumsum()])
    along_m = np.arange(math.ceil(line_m[-1] / MARK_M) + 2) * MARK_M
    # The last marks lie just past the stop line.
    line, far_m = np.append(line, stop + outward), np.append(line_m, line_m[-1] + 1)

    marks = np.zeros(len(along_m), MARK)
    marks["at"] = np.interp(along_m, far_m, line)
    chords = np.interp(along_m + 0.5, far_m, line) - np.interp(along_m - 0.5, far_m, line)
    marks["facing"] = facing = chords / np.abs(chords)
    curvature = np.abs(np.gradient(facing)) / MARK_M
    squared = np.minimum(_SIDEWAYS / (curvature + 1e-9), _FASTEST**2) + 2 * BRAKING * along_m
    marks["limit"] = np.sqrt(np.minimum.accumulate(squared[::-1])[::-1] - 2 * BRAKING * along_m)

    corners = marks["at"][:, None] + facing[:, None] * _CORNERS
    past_entry_m = ((corners - entry["middle"]) / inward).real.min(axis=1)
    from_exit = (corners - out["middle"]) / outward
    past_exit_m = np.where(np.abs(from_exit.imag) < ROAD_M / 2 + 0.5, from_exit.real, -np.inf)
    link["length_m"], link["is_straight"] = line_m[-1], (outward / inward).real > 0.75
    link["exit_stop_m"] = _first_m(past_exit_m.max(axis=1) > -_OFF_CROSSING_M) - MARK_M
    link["exit_left_m"] = _first_m(past_exit_m.min(axis=1) > _OFF_CROSSING_M)
    # A car that turns sharply back stays level with the first crossing, but is long off it.
    link["entry_left_m"] = min(_first_m(past_entry_m > _OFF_CROSSING_M), link["exit_left_m"])
    return marks


def _first_m(is_so: NDArray[np.bool_]) -> float:
    return float(is_so.argmax() if is_so.any() else len(is_so) + 2 * HALF_LENGTH_M / MARK_M) * MARK_M


def _bend(start: complex, inward: complex, end: complex, outward: complex) -> Points:
    """A cubic Bézier curve that is close to an arc of a circle."""
    handle_m = abs(end - start) / (3 * math.cos(np.angle(outward / inward) / 4) ** 2)
    on = np.linspace(0, 1, 40)
    near, far = start + handle_m * inward, end - handle_m * outward
    return np.asarray((1 - on) ** 3 * start + 3 * on * (1 - on) * ((1 - on) * near + on * far) + on**3 * end)


def _discs(marks: Table) -> Floats:
    return rows_of((marks["at"][:, None] + marks["facing"][:, None] * _DISCS_M).ravel())
