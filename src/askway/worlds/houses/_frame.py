"""The massing of a floor: a main range with a corridor down its middle, bays for door and stairs, and wings.

The main corridor runs along x from y = 0. Side 0 is the front, towards -y, and side 1 is the back.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from askway.worlds._dice import Dice
from askway.worlds.houses._programme import Programme
from askway.worlds.houses._shapes import Point, Rect, gaps_between

_SHORTEST_STRIP_CM = 210


class Bay(NamedTuple):
    """A part of the hall that reaches from the main corridor to an outside wall."""

    side: int
    x0: int
    x1: int
    depth: int


class Wing(NamedTuple):
    """A branch whose corridor starts at `x`, with rooms `left` and `right` deep beside it; either may be 0."""

    side: int
    x: int
    left: int
    right: int
    length: int


class Corridor(NamedTuple):
    """A corridor at its longest. Only the stretch `kept` must stay; the rooms beside its ends may take the rest."""

    axis: int
    along: Point
    across: Point
    kept: Point


class Strip(NamedTuple):
    """A row of rooms on one side of a corridor. A wing may hide some of its outside wall: the `shaded` ranges."""

    corridor: Corridor
    side: int
    low: int
    high: int
    depth: int
    gables: Point
    shaded: tuple[Point, ...] = ()

    def rect(self, along: Point, near: int, far: int) -> Rect:
        """The floor between two distances from the corridor."""
        wall, sign = self.corridor.across[self.side], 2 * self.side - 1
        return Rect.spanning(self.corridor.axis, along, (wall + sign * near, wall + sign * far))


@dataclass(frozen=True)
class Frame:
    """For each side, `spans` has its range of x, and `depths` its rooms' depth before and after x = `step_x`."""

    spans: tuple[Point, Point]
    corridor_cm: int
    depths: tuple[Point, Point]
    step_x: int
    stairs: Bay | None
    entrance: Bay | None
    wings: tuple[Wing, ...]

    @property
    def span(self) -> Point:
        return min(self.spans[0][0], self.spans[1][0]), max(self.spans[0][1], self.spans[1][1])

    @property
    def bays(self) -> list[Bay]:
        return [bay for bay in (self.entrance, self.stairs) if bay]

    def depth(self, side: int, x: int) -> int:
        return self.depths[side][x >= self.step_x]

    def y(self, side: int, out: int) -> int:
        """The y that lies `out` from the main corridor."""
        return self.corridor_cm + out if side else -out

    def rect(self, side: int, xs: Point, near: int, far: int) -> Rect:
        return Rect.spanning(0, xs, (self.y(side, near), self.y(side, far)))

    def reach(self, wing: Wing) -> Point:
        return wing.x - wing.left, wing.x + self.corridor_cm + wing.right

    @cached_property
    def spurs(self) -> list[Bay]:
        """Where each wing's corridor crosses the main range."""
        return [Bay(w.side, w.x, w.x + self.corridor_cm, self.depth(w.side, w.x)) for w in self.wings]

    @cached_property
    def strips(self) -> list[Strip]:
        cuts = self.bays + self.spurs
        kept = (min(cut.x0 for cut in cuts), max(cut.x1 for cut in cuts))
        main = Corridor(0, self.span, (0, self.corridor_cm), kept)
        strips = []
        for side in (0, 1):
            shaded = tuple(self.reach(wing) for wing in self.wings if wing.side == side)
            gaps = gaps_between(*self.spans[side], [(cut.x0, cut.x1) for cut in cuts if cut.side == side])
            strips += [
                Strip(main, side, low, high, self.depth(side, low), self.spans[side], shaded)
                for low, high in gaps
                if low < high
            ]
        for wing, spur in zip(self.wings, self.spurs, strict=True):
            root, tip = self.y(wing.side, spur.depth), self.y(wing.side, spur.depth + wing.length)
            low, high = sorted((root, tip))
            corridor = Corridor(1, (low, high), (spur.x0, spur.x1), (root, root))
            strips += [
                Strip(corridor, side, low, high, d, (low, high)) for side, d in enumerate((wing.left, wing.right)) if d
            ]
        return strips

    def is_sound(self) -> bool:
        """Whether the parts lie within the range, clear of each other, and leave no strip too short for a room."""
        for side in (0, 1):
            parts = sorted(
                [(*self.reach(wing), 300) for wing in self.wings if wing.side == side]
                + [(bay.x0, bay.x1, 0) for bay in self.bays if bay.side == side]
            )
            end, gap = self.spans[side][0], None
            for x0, x1, margin in parts:
                if x0 < end + (0 if gap is None else max(gap, margin)) or x1 > self.spans[side][1]:
                    return False
                end, gap = x1, margin
        return all(strip.high - strip.low >= _SHORTEST_STRIP_CM for strip in self.strips)

    def misfit(self, programme: Programme) -> int:
        """By what percentage the strips are longer or shorter than would suit the rooms, with a little to spare."""
        length = sum(strip.high - strip.low for strip in self.strips)
        depth = sum((strip.high - strip.low) * strip.depth for strip in self.strips) // length // 30 * 30
        return abs(100 * length // programme.frontage_cm(depth) - 104)


def draw_frame(dice: Dice, programmes: list[Programme], stair_bay_cm: int) -> Frame | None:
    """A ground floor about the size of the largest programme, or None if its parts happen to clash."""
    corridor = dice.between(130, 170, 10)
    depths = [[depth, depth] for depth in (dice.between(360, 450, 30), dice.between(390, 450, 30))]
    own_entrance = len(programmes[0].halls) == 2 or len(programmes) == 1
    main_side = int(own_entrance and len(programmes) > 1 and dice.chance(0.75))
    if len(programmes) > 1 and stair_bay_cm - depths[main_side][0] < 60:
        stair_bay_cm = max(stair_bay_cm, depths[main_side][0])
        depths[main_side] = [stair_bay_cm, stair_bay_cm]
    if depths[main_side][0] <= 420 and dice.chance(0.6):
        depths[main_side][dice.between(0, 1)] = stair_bay_cm
    frontage = max(programme.frontage_cm(sum(depths[0] + depths[1]) // 120 * 30) for programme in programmes)
    frontage = frontage * dice.between(98, 112) // 100

    wings = []
    for _ in range(min(2, (frontage + dice.between(-1200, 300)) // 2200)):
        sides = (dice.between(390, 450, 30), dice.between(390, 450, 30) if dice.chance(0.65) else 0)
        length = dice.between(400, max(400, frontage // (7 if sides[1] else 5)), 10)
        wings.append(Wing(int(dice.chance(0.7)), 0, *sides, length))
        frontage += corridor - length * (2 if sides[1] else 1)
    stair_width = dice.between(230, 290, 10) if len(programmes) > 1 else 0
    entrance_width = dice.between(200, 320 if frontage > 3000 else 240, 10) if own_entrance else 0
    notch = dice.between(120, min(600, frontage // 5), 10) if len(wings) < 2 and dice.chance(0.6) else 0
    length = (frontage + stair_width + entrance_width + notch) // 20 * 10

    def bay_x(width: int) -> int:
        x = (dice.between(0, length - width) + dice.between(0, length - width)) // 20 * 10
        return 0 if x < 260 else length - width if length - width - x < 260 else x

    step_x = bay_x(stair_width or entrance_width)
    stairs = Bay(main_side, step_x, step_x + stair_width, stair_bay_cm) if stair_width else None
    entrance = None
    if own_entrance:
        x = bay_x(entrance_width) if stairs and (main_side == 0 or dice.chance(0.5)) else step_x
        depth = min(depths[0]) if stairs is None else depths[0][x >= step_x]
        entrance = Bay(0, x, x + entrance_width, depth - dice.pick((0, 0, 90, 120)))
    for index, end in zip(range(len(wings)), dice.shuffled([0, 1]), strict=False):
        wing = wings[index]
        inset = dice.between(300, length // 2, 10) if length > 1400 and dice.chance(0.3) else 0
        if end:
            wings[index] = wing._replace(x=length - inset - wing.left - corridor, left=wing.right, right=wing.left)
        else:
            wings[index] = wing._replace(x=inset + wing.left)
    front, back = ((before, after) for before, after in depths)
    whole, notched = (0, length), dice.pick(((notch, length), (0, length - notch)))
    frame = Frame(
        dice.pick(((whole, notched), (notched, whole))), corridor, (front, back), step_x, stairs, entrance, tuple(wings)
    )
    return frame if frame.is_sound() else None


def draw_frame_above(dice: Dice, below: Frame) -> Frame | None:
    """A floor that stands wholly on the one below: the same, or with its ends and wings cut back."""
    assert below.stairs is not None
    stairs, (x0, x1) = below.stairs, below.span
    if dice.chance(0.4):
        x0 = dice.between(x0 + 150, max(x0 + 150, stairs.x0), 10)
        x0 = stairs.x0 if stairs.x0 - x0 < _SHORTEST_STRIP_CM else x0
    if dice.chance(0.4):
        x1 = dice.between(min(x1 - 150, stairs.x1), x1 - 150, 10)
        x1 = stairs.x1 if x1 - stairs.x1 < _SHORTEST_STRIP_CM else x1
    # An end that would all but meet a notch is brought into line with it.
    x0 = max([x0] + [low for low, _ in below.spans if low - x0 < 120])
    x1 = min([x1] + [high for _, high in below.spans if x1 - high < 120])
    front, back = ((max(low, x0), min(high, x1)) for low, high in below.spans)
    wings = tuple(
        wing._replace(length=dice.between(350, wing.length - 150, 10))
        if wing.length > 500 and dice.chance(0.3)
        else wing
        for wing in below.wings
        if dice.chance(0.6)
    )
    frame = replace(below, spans=(front, back), entrance=None, wings=wings)
    return frame if all(low < high for low, high in frame.spans) and frame.is_sound() else None
