"""Fitting groups of furniture into a room, so that nothing collides and everything stays within reach."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from askway.worlds._dice import Dice
from askway.worlds.houses._catalogue import CATALOGUE
from askway.worlds.houses._lattice import OVERHEAD_CM, UNDERFOOT_CM, Lattice, main_part
from askway.worlds.houses._shapes import AHEAD, Face, Point, Rect, cutouts_of, faces_of, gaps_between

Box = tuple[int, int, int, int, int, int]
"""x0, y0, x1, y1, z0, z1: a `Rect`, then its heights above the floor."""

_FAR_CM = 10_000
_REACHED_FRONT_CM = 60
_POCKET_POINTS = 8
_TRIES = 6


@dataclass(frozen=True, slots=True)
class Piece:
    """One object of a group, seen with the group's wall behind: its middle is `right` along it and `out` from it.

    Attributes:
        out: None puts its back against the wall or, on another piece, puts it at that piece's middle.
        turn: Quarter turns clockwise from facing away from the wall.
        carries: What rests on it, placed from its middle.
        optional: The group may do without it.
    """

    kind: str
    right: int = 0
    out: int | None = None
    turn: int = 0
    size_cm: tuple[int, int, int] | None = None
    carries: tuple["Piece", ...] = ()
    optional: bool = False

    @property
    def size(self) -> tuple[int, int, int]:
        return self.size_cm or CATALOGUE[self.kind].size_cm


@dataclass(frozen=True, slots=True)
class Group:
    """Pieces that move as one. `clear` is further floor that they need, as (left, near, right, far)."""

    pieces: tuple[Piece, ...]
    where: Literal["centred", "cornered", "anywhere", "freestanding"] = "anywhere"
    clear: tuple[Rect, ...] = ()


class Placed(NamedTuple):
    """A piece in its place. `on` is the index, in the same list, of what it rests on."""

    piece: Piece
    box: Box
    facing: int
    front: Box | None
    on: int | None
    optional: bool
    backed: bool


class Placer:
    """One room as it fills up. `reserved` boxes must stay empty, and each of the `doorsteps` within walking reach."""

    def __init__(
        self,
        corners: Sequence[Point],
        ceiling_cm: int,
        stairs: Sequence[Rect],
        reserved: Sequence[Box],
        doorsteps: Sequence[Rect],
    ) -> None:
        self.placed: list[Placed] = []
        self.bounds = Rect.around(corners)
        self._ceiling = ceiling_cm
        self._walls = faces_of(corners)
        fixed = [*cutouts_of(corners), *stairs]
        beyond = [face.zone(-_FAR_CM, 0) for face in faces_of(_corners(self.bounds))]
        self._solid: list[Box] = [(*rect, 0, ceiling_cm) for rect in fixed + beyond]
        self._reserved = list(reserved)
        self._lattice = Lattice(self.bounds)
        self._free = self._lattice.free(fixed)
        self._targets = [self._lattice.within(rect) for rect in doorsteps]
        points = self._lattice.points(self._free)
        self._middle: Point = (
            self.bounds.middle if not fixed else tuple(np.sort(points, axis=0)[len(points) // 2].tolist())
        )

    def place(self, dice: Dice, group: Group) -> bool:
        """Put a group in the best spot that is left for it, if there is one."""
        spots = sorted(self._spots(dice, group), key=lambda spot: spot[0])
        for _, wall, along in spots[:_TRIES]:
            parts, clear = self._arrange(group, wall, along)
            reserved = list(self._reserved)
            if self._admit([part for part in parts if not part.optional], clear):
                self._add(parts, wall, reserved)
                return True
        return False

    def _spots(self, dice: Dice, group: Group) -> Iterator[tuple[int, Face, int]]:
        """The places where a group collides with nothing, each with a rank: the lower, the better."""
        obstacles = self._solid + self._reserved
        arranged: dict[int, tuple[list[Placed], list[Box]]] = {}
        for rank, wall in self._lines(group):
            if wall.facing not in arranged:
                arranged[wall.facing] = self._arrange(group, wall._replace(at=0), 0)
            parts, clear = arranged[wall.facing]
            parts = [part for part in parts if not part.optional]
            axis, other = wall.axis, 1 - wall.axis
            backed = [part.box for part in parts if part.backed]
            low = wall.low - min((box[axis] for box in backed), default=0)
            high = wall.high - max((box[axis + 2] for box in backed), default=0)
            if low > high:
                continue
            tests = [(part.box, obstacles) for part in parts]
            tests += [(box, self._solid) for box in clear + [part.front for part in parts if part.front]]
            taken: list[Point] = []
            for box, against in tests:
                near, far, z0, z1 = box[other] + wall.at, box[other + 2] + wall.at, box[4], box[5]
                taken += [
                    (solid[axis] - box[axis + 2], solid[axis + 2] - box[axis])
                    for solid in against
                    if solid[other] < far and near < solid[other + 2] and solid[4] < z1 and z0 < solid[5]
                ]
            middle = self._middle[axis] if group.where == "freestanding" else (low + high) // 2
            for start, end in gaps_between(low, high, taken):
                if group.where == "cornered":
                    for along in (start, end) if end - start > 20 else (start,):
                        along = (
                            along if along in (low, high) or end - start < 20 else min(max(along, start + 8), end - 8)
                        )
                        yield min(along - low, high - along, 90) + dice.between(0, 50), wall, along
                elif group.where == "anywhere":
                    yield dice.between(0, 200) - min(end - start, 150), wall, (start + end) // 2
                    yield dice.between(200, 300), wall, dice.pick((start, end))
                else:
                    along = min(max(middle, start), end)
                    yield rank + abs(along - middle) + dice.between(0, 0 if rank else 40) * bool(backed), wall, along

    def _lines(self, group: Group) -> Iterator[tuple[int, Face]]:
        """The lines along which a group may slide: the walls, or lines through the open floor."""
        if group.where != "freestanding":
            yield from ((0, wall) for wall in self._walls)
            return
        sides = self.bounds.sides
        for axis in (0, 1):
            for shift in (0, -20, 20, -45, 45, -80, 80) if len(group.pieces) > 1 or group.clear else (0, -40, 40):
                line = Face(axis, self._middle[1 - axis] + shift, self.bounds[axis], self.bounds[axis + 2])
                yield abs(shift) + 50 * (sides[axis] < sides[1 - axis]), line

    def _arrange(self, group: Group, wall: Face, along: int) -> tuple[list[Placed], list[Box]]:
        (x, y), (dx, dy) = wall.point(along), AHEAD[wall.facing]
        parts: list[Placed] = []

        def point(right: int, out: int) -> Point:
            return x + right * dy + out * dx, y - right * dx + out * dy

        def put(piece: Piece, right: int, out: int, on: int | None) -> None:
            kind, (width, depth, height) = CATALOGUE[piece.kind], piece.size
            hung = on is None and kind.at.isdigit()
            z = parts[on].box[5] if on is not None else int(kind.at) if hung else 0
            z = self._ceiling - height if kind.at == "ceiling" else z
            facing = (wall.facing + piece.turn) % 4
            mx, my = point(right, out)
            half_x, half_y = (depth // 2, width // 2) if facing % 2 else (width // 2, depth // 2)
            box = (mx - half_x, my - half_y, mx + half_x, my + half_y, z, z + height)
            front: Box | None = None
            if kind.front_cm and (hung or z <= UNDERFOOT_CM):
                face = Face(facing, box[(3, 2, 1, 0)[facing]], box[facing % 2], box[facing % 2 + 2])
                front = (*face.zone(0, kind.front_cm), *((z, z + height) if hung else (UNDERFOOT_CM, OVERHEAD_CM)))
            optional = piece.optional or (on is not None and parts[on].optional)
            parts.append(Placed(piece, box, facing, front, on, optional, on is None and piece.out is None))
            index = len(parts) - 1
            for carried in piece.carries:
                put(carried, right + carried.right, out + (carried.out or 0), index)

        for piece in group.pieces:
            put(piece, piece.right, piece.size[1] // 2 if piece.out is None else piece.out, None)
        zones = [Rect.around((point(zone.x0, zone.y0), point(zone.x1, zone.y1))) for zone in group.clear]
        return parts, [(*zone, UNDERFOOT_CM, OVERHEAD_CM) for zone in zones]

    def _admit(self, parts: list[Placed], clear: list[Box]) -> bool:
        """Take the floor that some parts need, unless that would cut off a door, a piece or a part of the room."""
        boxes = [part.box for part in parts if part.box[5] > UNDERFOOT_CM and part.box[4] < OVERHEAD_CM]
        free = self._lattice.free((Rect(*box[:4]) for box in boxes), self._free)
        fronts = [part.front for part in parts if part.front]
        targets = self._targets + [
            self._lattice.within(Rect(*part.front[:4]))
            for part in parts
            if part.front and part.box[4] == 0 and CATALOGUE[part.piece.kind].front_cm >= _REACHED_FRONT_CM
        ]
        count = np.count_nonzero(free)
        if count != np.count_nonzero(self._free) or len(targets) > len(self._targets):
            reached = main_part(free)
            if count - np.count_nonzero(reached) > _POCKET_POINTS or not all(reached[at].any() for at in targets):
                return False
        self._free, self._targets = free, targets
        self._reserved += clear + fronts
        return True

    def _add(self, parts: list[Placed], wall: Face, reserved: list[Box]) -> None:
        """Record a group's essential parts, which have been admitted, and those of the others that fit."""
        self._solid += [part.box for part in parts if not part.optional]
        numbers: dict[int | None, int | None] = {None: None}
        for index, part in enumerate(parts):
            if part.optional:
                on_wall = wall.low <= part.box[wall.axis] and part.box[wall.axis + 2] <= wall.high
                if (
                    part.on not in numbers
                    or (part.backed and not on_wall)
                    or _hits(part.box, self._solid + reserved)
                    or not self._admit([part._replace(front=None)], [])
                ):
                    continue
                self._solid.append(part.box)
            numbers[index] = len(self.placed)
            self.placed.append(part._replace(on=numbers[part.on]))


def _hits(box: Box, others: list[Box]) -> bool:
    x0, y0, x1, y1, z0, z1 = box
    return any(o[0] < x1 and x0 < o[2] and o[1] < y1 and y0 < o[3] and o[4] < z1 and z0 < o[5] for o in others)


def _corners(rect: Rect) -> list[Point]:
    return [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x1, rect.y1), (rect.x0, rect.y1)]
