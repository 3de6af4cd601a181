"""Turning a frame and its packed strips into the rooms of one floor."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from askway.worlds._dice import DeadEnd, Dice
from askway.worlds.houses._frame import Corridor, Frame, Strip
from askway.worlds.houses._packing import UNFIT, Column, pack
from askway.worlds.houses._programme import Programme, Suite
from askway.worlds.houses._room_kinds import ROOMS, needs_daylight
from askway.worlds.houses._shapes import Rect

_DOOR_FRONTAGE_CM = 130
_GARAGE_DEPTH_CM = 620
_INNER_DEPTH_CM = {"powder room": 220, "laundry room": 220, "pantry": 190, "walk-in closet": 190}


@dataclass(eq=False)
class Space:
    """A room as rectangles that reach to the middles of its walls. `forecourt` lies before its outside door."""

    kind: str
    ideal_m2: int = 0
    rects: list[Rect] = field(default_factory=list)
    forecourt: Rect | None = None


@dataclass
class Layout:
    """One floor. The halls come first in `spaces`; `entries` and `links` are as in `Suite`."""

    frame: Frame
    spaces: list[Space]
    hall: Space
    entries: list[list[Space]] = field(default_factory=list)
    links: list[tuple[Space, Space]] = field(default_factory=list)
    cost: int = 0


class _Frontage(NamedTuple):
    """A room's stretch of corridor wall."""

    space: Space
    side: int
    low: int
    high: int


def best_layout(dice: Dice, programme: Programme, draw_frame: Callable[[], Frame | None]) -> Layout:
    """The best of a few layouts, each in the best-fitting of a few frames."""
    layouts: list[Layout] = []
    for attempt in range(20):
        frames = [frame for _ in range(5) if (frame := draw_frame())]
        if not frames:
            continue
        frame = min(frames, key=lambda frame: frame.misfit(programme) // 8)
        cost, rows = pack(dice, frame, programme.suites)
        if cost < UNFIT // 2:
            layouts.append(_lay_out(dice, frame, programme, rows))
            layouts[-1].cost += cost // 2
        best = min(layouts, key=lambda layout: layout.cost, default=None)
        patience = attempt * len(programme.suites)
        if best and patience >= 24 and best.cost < (12 + 2 * attempt) * len(best.spaces):
            return best
    raise DeadEnd("the rooms fit no frame")


def _lay_out(dice: Dice, frame: Frame, programme: Programme, rows: list[list[Column]]) -> Layout:
    halls = [Space(kind) for kind in programme.halls]
    layout = Layout(frame, list(halls), halls[-1])
    for bay in frame.bays + frame.spurs:
        halls[0 if bay is frame.entrance else -1].rects.append(frame.rect(bay.side, (bay.x0, bay.x1), 0, bay.depth))
    members: dict[Suite, list[Space]] = {}
    for suite in programme.suites:
        spaces = members[suite] = [Space(kind, area) for kind, area in zip(suite.kinds, suite.areas_m2, strict=True)]
        layout.spaces += spaces
        layout.entries += [[spaces[room] for room in entry] for entry in suite.entries]
        layout.links += [(spaces[a], spaces[b]) for a, b in suite.links]

    frontages: dict[Corridor, list[_Frontage]] = {}
    for strip, row in zip(frame.strips, rows, strict=True):
        for column in row:
            spaces = [members[column.suite][room] for room in column.rooms]
            _fill(dice, frame, strip, column, spaces)
            frontages.setdefault(strip.corridor, []).append(_Frontage(spaces[0], strip.side, column.low, column.high))
    for corridor, fronts in frontages.items():
        low, high = (sign * _shorten(layout, corridor, fronts, sign) for sign in (-1, 1))
        if low < high:
            layout.hall.rects.append(Rect.spanning(corridor.axis, (low, high), corridor.across))
    layout.cost += sum(_awkwardness(space) for space in layout.spaces) + _separation(layout.spaces)
    return layout


def _fill(dice: Dice, frame: Frame, strip: Strip, column: Column, spaces: list[Space]) -> None:
    along, depth, inner = (column.low, column.high), strip.depth, spaces[0]
    if len(spaces) == 2:
        split = max(_INNER_DEPTH_CM[inner.kind], depth - 300 if spaces[1].ideal_m2 < 8 else 0)
        inner.rects.append(strip.rect(along, 0, split))
        spaces[1].rects.append(strip.rect(along, split, depth))
        return
    if inner.kind == "garage":
        depth = _GARAGE_DEPTH_CM
        inner.forecourt = strip.rect(along, depth, depth + 100)
    elif inner.kind in ("living room", "dining room") and len(column.suite.kinds) <= 2 and not frame.wings:
        depth += dice.pick((0, 0, 90, 120)) if depth <= column.high - column.low else 0
    inner.rects.append(strip.rect(along, 0, depth))


def _shorten(layout: Layout, corridor: Corridor, fronts: list[_Frontage], sign: int) -> int:
    """End a corridor at its last door, and give the rest to the rooms on one side. Lengths are multiplied by `sign`."""
    fronts = [front if sign > 0 else front._replace(low=-front.high, high=-front.low) for front in fronts]
    kept, tip = sign * corridor.kept[sign > 0], sign * corridor.along[sign > 0]
    options: list[tuple[int, int, list[_Frontage]]] = [((tip - kept) // 10, tip, [])]
    for side in (0, 1):
        end = kept
        for entry in layout.entries:
            # A room that takes over the corridor can have its door in the corridor's end.
            needs = [front.low + _DOOR_FRONTAGE_CM * (front.side != side) for front in fronts if front.space in entry]
            end = max(end, min(needs, default=end))
        for front in fronts:
            if front.side == side and front.low < end < front.high:
                end = max(end, front.low + 90)
                end = front.high if front.high - end < 180 else end
        takers = [front for front in fronts if front.side == side and front.high > end]
        if any(front.high == tip for front in takers):
            cost = sum(40 * (front.space.ideal_m2 < 8) + 12 * (front.low < end) for front in takers)
            options.append((cost + (end - kept) // 10, end, takers))
    cost, end, takers = min(options, key=lambda option: option[0])
    layout.cost += cost // 3
    for front in takers:
        along = (sign * max(end, front.low), sign * front.high)
        front.space.rects.append(Rect.spanning(corridor.axis, along, corridor.across))
    return end


def _awkwardness(space: Space) -> int:
    """The cost of a room that is far from its ideal size, or long and thin."""
    if not space.ideal_m2:
        return 0
    area, ideal = sum(rect.area for rect in space.rects) // 100, max(space.ideal_m2, 5) * 100
    if area > 2.1 * ideal:
        return UNFIT
    short, long = sorted(Rect.around(point for rect in space.rects for point in (rect[:2], rect[2:])).sides)
    thinness = max(0, 10 * long // short - (15 if needs_daylight(space.kind) else 21))
    return 80 * (area - ideal) ** 2 // ideal**2 + 2 * thinness**2 + UNFIT * (short < ROOMS[space.kind].width_cm)


def _separation(spaces: list[Space]) -> int:
    """The cost of a living room that does not adjoin the kitchen or the dining room."""
    living = [rect for space in spaces if space.kind == "living room" for rect in space.rects]
    eating = [rect for space in spaces if space.kind in ("kitchen", "dining room") for rect in space.rects]
    return 40 * bool(living and all(a.shared_side(b) < 200 for a in living for b in eating))
