"""The floors of a house, stacked, joined by stairs and turned to face any way."""

from dataclasses import dataclass
from functools import partial

from askway.worlds._dice import Dice
from askway.worlds.houses._frame import Frame, draw_frame, draw_frame_above
from askway.worlds.houses._layout import Layout, best_layout
from askway.worlds.houses._programme import Programme
from askway.worlds.houses._shapes import AHEAD, INNER_WALL_CM, Face, Point, Rect, faces_of, outline_of

GOING_CM = 25
LANDING_CM = 100
_SLAB_CM = 30
_STEEPEST_RISE_CM = 19
_STAIR_WIDTH_CM = 96


@dataclass(frozen=True)
class Plan:
    """The floors, lowest first. All flights stand one above another; `foot` is their first riser, facing up."""

    layouts: list[Layout]
    ceiling_cm: int
    storey_cm: int
    risers: int
    foot: Face | None

    @property
    def flight(self) -> Rect | None:
        return self.foot.zone(0, (self.risers - 1) * GOING_CM) if self.foot else None

    @property
    def landings(self) -> list[Rect]:
        length = (self.risers - 1) * GOING_CM
        return [self.foot.zone(-LANDING_CM, 0), self.foot.zone(length, length + LANDING_CM)] if self.foot else []


def draw_plan(dice: Dice, programmes: list[Programme]) -> Plan:
    ceiling = dice.between(250, 280, 10)
    risers = -(-(ceiling + _SLAB_CM) // _STEEPEST_RISE_CM)
    length = (risers - 1) * GOING_CM
    bay_depth = (length + LANDING_CM + INNER_WALL_CM + 9) // 10 * 10
    layouts = [best_layout(dice, programmes[0], partial(draw_frame, dice, programmes, bay_depth))]
    for programme in programmes[1:]:
        layouts.append(best_layout(dice, programme, partial(draw_frame_above, dice, layouts[-1].frame)))

    frame = layouts[0].frame
    flight, climb = _flight(dice, frame, length)
    door = frame.entrance or frame.stairs
    assert door is not None
    x0, x1 = door.x0, door.x1
    if flight and not frame.entrance:
        x0, x1 = (flight.x1, x1) if flight.x0 - x0 < x1 - flight.x1 else (x0, flight.x0)
    layouts[0].spaces[0].forecourt = frame.rect(0, (x0, x1), door.depth, door.depth + 100)

    turn = partial(_turned, dice.chance(0.5), dice.pick((-1, 1)), dice.pick((-1, 1)))

    def turned(rect: Rect) -> Rect:
        return Rect.around((turn((rect.x0, rect.y0)), turn((rect.x1, rect.y1))))

    for layout in layouts:
        for space in layout.spaces:
            space.rects = [turned(rect) for rect in space.rects]
            space.forecourt = space.forecourt and turned(space.forecourt)
    sides = faces_of(outline_of([turned(flight)], 0)) if flight else []
    foot = next((side for side in sides if AHEAD[side.facing] == turn(climb)), None)
    return Plan(layouts, ceiling, ceiling + _SLAB_CM, risers, foot)


def _flight(dice: Dice, frame: Frame, length: int) -> tuple[Rect | None, Point]:
    """The stairs, along one wall of their bay with one end at the corridor, and the direction in which they climb."""
    bay = frame.stairs
    if bay is None:
        return None, (0, 0)
    inset = INNER_WALL_CM // 2
    x = dice.pick((bay.x0 + inset, bay.x1 - inset - _STAIR_WIDTH_CM))
    outwards = 2 * bay.side - 1
    climb = outwards if frame.entrance and dice.chance(0.4) else -outwards
    return frame.rect(bay.side, (x, x + _STAIR_WIDTH_CM), inset, inset + length), (0, climb)


def _turned(swap: bool, x_sign: int, y_sign: int, point: Point) -> Point:
    x, y = point[::-1] if swap else point
    return x_sign * x, y_sign * y
