"""Sharing a floor's suites out among its strips. All costs are integers, so that every machine ranks alike."""

from functools import cache
from typing import NamedTuple

from askway.worlds._dice import Dice
from askway.worlds.houses._frame import Frame, Strip
from askway.worlds.houses._programme import Suite
from askway.worlds.houses._room_kinds import ROOMS, needs_daylight

UNFIT = 1000
_SOCIAL = ("living room", "dining room", "kitchen")

Row = tuple[tuple[Suite, bool], ...]
"""The suites of one strip, in order, each with whether it is mirrored."""

_Want = tuple[Suite, tuple[int, ...], int, int]
"""A suite, the rooms of one of its columns, and that column's least and ideal width."""


class Column(NamedTuple):
    suite: Suite
    rooms: tuple[int, ...]
    low: int
    high: int


def pack(dice: Dice, frame: Frame, suites: tuple[Suite, ...]) -> tuple[int, list[list[Column]]]:
    """The columns of each strip and their cost, by a greedy start and a short local search."""
    strips = frame.strips
    social_end = dice.pick(frame.span)

    @cache
    def wants(suite: Suite, mirrored: bool, depth: int) -> list[_Want]:
        found = [(suite, rooms, *widths) for rooms, widths in zip(suite.columns, suite.widths(depth), strict=True)]
        return found[::-1] if mirrored else found

    def columns(strip: Strip, row: Row) -> tuple[int, list[Column]]:
        return _stretch(strip, [want for suite, mirrored in row for want in wants(suite, mirrored, strip.depth)])

    @cache
    def cost(index: int, row: Row) -> int:
        strain, laid = columns(strips[index], row)
        return strain + sum(_misplacement(strips[index], column, social_end) for column in laid)

    rows: list[Row] = [() for _ in strips]
    spare = [strip.high - strip.low for strip in strips]
    for suite in sorted(dice.shuffled(suites), key=lambda suite: -sum(suite.areas_m2) // 8):
        index = spare.index(max(spare))
        rows[index] += ((suite, dice.chance(0.5)),)
        spare[index] -= sum(ideal for _, ideal in suite.widths(strips[index].depth))
    for _ in range(len(suites) * (4 + len(suites))):
        changed = _shaken(dice, rows)
        if sum(cost(index, row) - cost(index, rows[index]) for index, row in changed.items()) <= 0:
            rows = [changed.get(index, row) for index, row in enumerate(rows)]
    total = sum(cost(index, row) for index, row in enumerate(rows))
    return total, [columns(strip, row)[1] for strip, row in zip(strips, rows, strict=True)]


def _shaken(dice: Dice, rows: list[Row]) -> dict[int, Row]:
    """The rows that change when one suite moves, or swaps with another."""
    source, target = dice.pick([index for index, row in enumerate(rows) if row]), dice.between(0, len(rows) - 1)
    changed = {source: list(rows[source]), target: list(rows[target])}
    taken = dice.between(0, len(rows[source]) - 1)
    suite = (rows[source][taken][0], dice.chance(0.5))
    if rows[target] and dice.chance(0.6):
        other = dice.between(0, len(rows[target]) - 1)
        changed[source][taken] = rows[target][other]
        changed[target][other] = suite
    else:
        del changed[source][taken]
        changed[target].insert(dice.between(0, len(changed[target])), suite)
    return {index: tuple(row) for index, row in changed.items()}


def _stretch(strip: Strip, wanted: list[_Want]) -> tuple[int, list[Column]]:
    """Fit columns, each with its least and ideal width, to a strip. Large rooms take up most of the difference."""
    length = strip.high - strip.low
    shortfall = sum(least for _, _, least, _ in wanted) - length
    if shortfall > 0 or not wanted:
        return UNFIT + abs(shortfall), []
    spare = length - sum(ideal for *_, ideal in wanted)
    weights = [ideal**3 if spare >= 0 else ideal - least for _, _, least, ideal in wanted]
    laid, low, strain, weight_left = [], strip.low, 0, sum(weights)
    for (suite, rooms, _, ideal), weight in zip(wanted, weights, strict=True):
        extra = spare // 10 * weight // weight_left * 10 if weight else 0
        spare, weight_left = spare - extra, weight_left - weight
        laid.append(Column(suite, rooms, low, low + ideal + extra))
        low += ideal + extra
        strain += 200 * extra**2 // ideal**2
    return strain, laid


def _misplacement(strip: Strip, column: Column, social_end: int) -> int:
    kind = column.suite.kinds[column.rooms[0]]
    corridor = strip.corridor
    at_gable = column.low == strip.gables[0] or column.high == strip.gables[1]
    shaded = sum(max(0, min(high, column.high) - max(low, column.low)) for low, high in strip.shaded)
    cost = 0
    if shaded and not at_gable and needs_daylight(kind) and column.high - column.low - shaded < 200:
        cost += UNFIT // 2
    if kind == "garage":
        cost += UNFIT * bool(shaded or corridor.axis) + 30 * strip.side + 40 * (not at_gable)
    elif at_gable and not needs_daylight(kind):
        cost += 10
    metres_away = (abs(corridor.across[0] - social_end) + 600 if corridor.axis else abs(column.low - social_end)) // 100
    if kind in _SOCIAL:
        cost += 3 * metres_away
    elif ROOMS[kind].use == "night" or kind == "bathroom":
        cost += max(0, 12 - metres_away)
    return cost
