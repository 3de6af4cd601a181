"""Pulling a route tight, and laying it over the floor's heights. A route is rows of x, y and anchor."""

import math

import numpy as np

from askway._compiling import compiled
from askway.geometry import Floats
from askway.walking._motion import height_at, sweep
from askway.walking._nodes import Nodes

_Spot = tuple[float, float, float]

_ROUNDS = 8
_FINE = 0.05  # Cells.
_WORTH_CUTTING = 0.02  # Cells saved.
_UNEVEN_M = 0.04
_RISER_SLOPE = 1.2


@compiled
def in_line(nodes: Nodes, level: float, a: _Spot, b: _Spot) -> bool:
    """Whether walking straight from `a` ends at `b`, and not on a floor above or below it."""
    share, end = sweep(nodes, level, int(a[2]), a[0], a[1], b[0] - a[0], b[1] - a[1])
    return share >= 1 and abs(height_at(nodes, end, b[0], b[1]) - height_at(nodes, int(b[2]), b[0], b[1])) < 0.01


@compiled
def _length(a: _Spot, b: _Spot) -> float:
    return math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2)


@compiled
def _toward(nodes: Nodes, a: _Spot, b: _Spot, cells: float) -> _Spot:
    share = cells / max(_length(a, b), 1e-12)
    dx, dy = share * (b[0] - a[0]), share * (b[1] - a[1])
    return a[0] + dx, a[1] + dy, float(sweep(nodes, 0.0, int(a[2]), a[0], a[1], dx, dy)[1])


@compiled
def pull(nodes: Nodes, level: float, route: Floats) -> Floats:
    """A shorter route between the same ends that keeps the clearance at `level` and bends only round obstacles."""
    spots = _skip(nodes, level, [(route[row, 0], route[row, 1], route[row, 2]) for row in range(len(route))])
    for round_ in range(_ROUNDS):
        tighter, saved = [spots[0]], 0.0
        for index in range(1, len(spots) - 1):
            before, bend, after = tighter[-1], spots[index], spots[index + 1]
            saved += _length(before, bend) + _length(bend, after)
            if not in_line(nodes, level, before, after):
                bend = _draw_in(nodes, level, before, bend, after)
                bend = _draw_in(nodes, level, after, bend, before)
                enter, leave = _cut(nodes, level, before, bend, after) if round_ else (bend, bend)
                tighter.append(enter)
                if leave != enter:
                    tighter.append(leave)
                saved -= _length(before, enter) + _length(enter, leave)
            saved -= _length(tighter[-1], after)
        tighter.append(spots[-1])
        spots = tighter
        if round_ and saved < _WORTH_CUTTING:
            break
    taut = np.empty((len(spots), 3))
    for row, spot in enumerate(spots):
        taut[row, 0], taut[row, 1], taut[row, 2] = spot
    return taut


@compiled
def _skip(nodes: Nodes, level: float, spots: list[_Spot]) -> list[_Spot]:
    """Drop the spots that can be walked straight past."""
    if in_line(nodes, level, spots[0], spots[-1]):
        return [spots[0], spots[-1]]
    kept, reached = [spots[0]], 0
    while reached < len(spots) - 1:
        reached, leap, growing = reached + 1, 1, True
        while leap:
            if reached + leap < len(spots) and in_line(nodes, level, kept[-1], spots[reached + leap]):
                reached += leap
            else:
                growing = False
            leap = 2 * leap if growing else leap // 2
        kept.append(spots[reached])
    return kept


@compiled
def _draw_in(nodes: Nodes, level: float, watcher: _Spot, bend: _Spot, target: _Spot) -> _Spot:
    """Move a bend towards `target` for as long as it stays in line with `watcher`."""
    leap, growing = _FINE, True
    while leap >= _FINE:
        moved = _toward(nodes, bend, target, leap) if leap < _length(bend, target) else bend
        if moved != bend and in_line(nodes, level, moved, watcher):
            bend = moved
        else:
            growing = False
        leap = 4 * leap if growing else leap / 2
    return bend


@compiled
def _cut(nodes: Nodes, level: float, before: _Spot, bend: _Spot, after: _Spot) -> tuple[_Spot, _Spot]:
    """Two bends in place of one, where that saves enough. Otherwise the same bend twice."""
    enter, leave, depth = bend, bend, 0.0
    deepest, leap, growing = min(_length(before, bend), _length(bend, after)), 4 * _FINE, True
    while leap >= _FINE:
        cuts = depth + leap < deepest
        if cuts:
            a, b = _toward(nodes, bend, before, depth + leap), _toward(nodes, bend, after, depth + leap)
            cuts = in_line(nodes, level, a, b)
            if cuts:
                enter, leave, depth = a, b, depth + leap
        growing = growing and cuts
        leap = 2 * leap if growing else leap / 2
    return (enter, leave) if 2 * depth - _length(enter, leave) > _WORTH_CUTTING else (bend, bend)


@compiled
def drape(nodes: Nodes, route: Floats, climb_m: float, cell_m: float) -> Floats:
    """Rows of x, y and z: the route's bends, and more wherever the floor strays from the line between.

    Where there are risers it may stray by a step, so a flight of stairs is one slope and not treads plus risers.
    """
    points = [(route[0, 0], route[0, 1], height_at(nodes, int(route[0, 2]), route[0, 0], route[0, 1]))]
    for row in range(len(route) - 1):
        x, y, anchor = route[row, 0], route[row, 1], int(route[row, 2])
        count = int(2 * math.hypot(route[row + 1, 0] - x, route[row + 1, 1] - y)) + 1
        dx, dy = (route[row + 1, 0] - x) / count, (route[row + 1, 1] - y) / count
        heights = np.full(count + 1, points[-1][2])
        for index in range(count):
            anchor = sweep(nodes, 0.0, anchor, x + index * dx, y + index * dy, dx, dy)[1]
            heights[index + 1] = height_at(nodes, anchor, x + (index + 1) * dx, y + (index + 1) * dy)
        start, ends, riser_m = 0, [count], _RISER_SLOPE * math.hypot(dx, dy) * cell_m
        while ends:
            end, worst, worst_m = ends[-1], -1, _UNEVEN_M
            for index in range(start, end):
                if abs(heights[index + 1] - heights[index]) > riser_m:
                    worst_m = climb_m
            for index in range(start + 1, end):
                line = heights[start] + (heights[end] - heights[start]) * (index - start) / (end - start)
                if abs(heights[index] - line) > worst_m:
                    worst, worst_m = index, abs(heights[index] - line)
            if worst < 0:
                start = ends.pop()
                points.append((x + start * dx, y + start * dy, heights[start]))
            else:
                ends.append(worst)
    draped = np.empty((len(points), 3))
    for row, point in enumerate(points):
        draped[row, 0], draped[row, 1], draped[row, 2] = point
    return draped
