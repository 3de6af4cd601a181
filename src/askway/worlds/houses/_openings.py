"""Cutting doorways, archways, outside doors and windows into the walls of one floor."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from askway.worlds._dice import DeadEnd, Dice
from askway.worlds.houses._house import OpeningKind
from askway.worlds.houses._layout import Layout, Space
from askway.worlds.houses._plan import Plan
from askway.worlds.houses._room_kinds import ROOMS, needs_daylight
from askway.worlds.houses._shapes import INNER_WALL_CM, OUTER_WALL_CM, Face, Point, faces_of, gaps_between, outline_of

APPROACH_CM = 70
"""The floor that stays clear on each side of a door."""

_HEAD_CM = 210
_DOORWAY_CM = 84
_RECEPTION = ("living room", "dining room", "family room", "kitchen")

# The chance of a way through between two rooms that happen to adjoin. These make the loops of a plan.
_SHORTCUTS = {
    ("dining room", "living room"): 1.0,
    ("kitchen", "living room"): 0.8,
    ("family room", "kitchen"): 0.8,
    ("dining room", "family room"): 0.6,
    ("entrance hall", "living room"): 0.7,
    ("dining room", "entrance hall"): 0.5,
    ("entrance hall", "office"): 0.4,
    ("entrance hall", "mudroom"): 0.6,
    ("library", "living room"): 0.6,
    ("library", "office"): 0.7,
    ("living room", "music room"): 0.7,
    ("living room", "office"): 0.3,
    ("family room", "game room"): 0.6,
    ("kitchen", "laundry room"): 0.5,
    ("kitchen", "mudroom"): 0.6,
    ("garage", "laundry room"): 0.6,
    ("garage", "mudroom"): 0.9,
    ("bedroom", "nursery"): 0.4,
    ("nursery", "playroom"): 0.5,
}


class Cut(NamedTuple):
    """An opening, by its `face` on the wall of the first of its `spaces`."""

    kind: OpeningKind
    spaces: tuple[Space, ...]
    face: Face
    bottom: int = 0
    top: int = _HEAD_CM

    def face_in(self, space: Space) -> Face:
        face = self.face
        if space is self.spaces[0]:
            return face
        return face._replace(facing=(face.facing + 2) % 4, at=face.at - face.sign * INNER_WALL_CM)


class Shell:
    """The walls of one floor: the `corners` of each room, and the `cuts` through them."""

    def __init__(self, dice: Dice, plan: Plan, layout: Layout) -> None:
        self._dice, self._plan = dice, plan
        self.corners = {space: outline_of(space.rects, -INNER_WALL_CM // 2) for space in layout.spaces}
        self.rects = [rect for space in layout.spaces for rect in space.rects]
        self.cuts: list[Cut] = []
        self._faces = {space: faces_of(corners) for space, corners in self.corners.items()}
        self._outside = faces_of(outline_of(self.rects, 0))
        self._open_plan = dice.chance(0.7)
        self._join_rooms(layout)
        for space in layout.spaces:
            self._cut_outside_door(space)
            self._cut_windows(space)

    def _join_rooms(self, layout: Layout) -> None:
        entrance = layout.spaces[0]
        for a, b in layout.links + [(entrance, layout.hall)] * (entrance is not layout.hall):
            if not self._join(a, b):
                raise DeadEnd("two rooms of a suite share too little wall")
        for entry in layout.entries:
            joined = False
            for space in self._dice.shuffled(entry):
                if not joined or self._dice.chance(0.6):
                    joined |= self._join(space, layout.hall)
            if not joined:
                raise DeadEnd("a room has no wall on the hall")
        for a, b in combinations(sorted(layout.spaces, key=lambda space: space.kind), 2):
            chance = _SHORTCUTS.get((a.kind, b.kind))
            if chance and self._dice.chance(chance) and not any({a, b} == set(cut.spaces) for cut in self.cuts):
                self._join(a, b)

    def _join(self, a: Space, b: Space) -> bool:
        shared = [
            face._replace(low=max(face.low, other.low), high=min(face.high, other.high))
            for face in self._faces[a]
            for other in self._faces[b]
            if other.facing == (face.facing + 2) % 4 and other.at == face.at - face.sign * INNER_WALL_CM
        ]
        for wall in sorted(shared, key=lambda wall: -wall.length):
            for kind, face in self._ways_through(a, b, wall):
                if not self._blocks_stairs(face, -INNER_WALL_CM - APPROACH_CM):
                    self.cuts.append(Cut(kind, (a, b), face, top=self._plan.ceiling_cm if kind == "open" else _HEAD_CM))
                    return True
        return False

    def _ways_through(self, a: Space, b: Space, wall: Face) -> Iterator[tuple[OpeningKind, Face]]:
        """The openings that would suit a shared wall, the best first."""
        halls = sum(ROOMS[space.kind].use == "hall" for space in (a, b))
        reception = sum(space.kind in _RECEPTION for space in (a, b))
        if wall.length >= 170 and (halls == 2 or (reception == 2 and self._open_plan and not self._is_open(a, b))):
            yield "open", wall
        if wall.length >= 170 and halls + reception == 2 and self._dice.chance(0.75):
            width = 120 if wall.length < 260 else self._dice.pick((120, 140, 160))
            first, last = _middles(wall, width, 14)
            yield "archway", wall.part(self._dice.pick((first, last) if halls else ((first + last) // 20 * 10,)), width)
        # A door near a corner leaves the most wall for furniture.
        first, last = _middles(wall, _DOORWAY_CM, 10)
        if first <= last:
            for middle in self._dice.shuffled((first, last)):
                yield "doorway", wall.part(middle, _DOORWAY_CM)

    def _is_open(self, *spaces: Space) -> bool:
        """Whether a kitchen or a living room here has lost a wall already. It needs the rest for its furniture."""
        needy = [space for space in spaces if space.kind != "dining room"]
        return any(cut.kind == "open" and space in cut.spaces for cut in self.cuts for space in needy)

    def _blocks_stairs(self, face: Face, behind: int = 0) -> bool:
        flight = self._plan.flight
        return flight is not None and face.zone(behind, APPROACH_CM).overlaps(flight)

    def _outside_walls(self, space: Space) -> list[Face]:
        half = INNER_WALL_CM // 2
        walls = [
            face._replace(low=max(face.low, outside.low + half), high=min(face.high, outside.high - half))
            for face in self._faces[space]
            for outside in self._outside
            if outside.facing == face.facing and outside.at == face.at - face.sign * half
        ]
        return sorted((wall for wall in walls if wall.length > 0), key=lambda wall: -wall.length)

    def _cut_outside_door(self, space: Space) -> None:
        court = space.forecourt
        if court is None:
            return
        wall = next(wall for wall in self._outside_walls(space) if wall.zone(-50, 0).overlaps(court))
        kind: OpeningKind = "garage door" if space.kind == "garage" else "front door"
        width = 260 if space.kind == "garage" else 96
        # The room next door may jut out, and then its thick outer wall stands beside the door.
        first, last = _middles(wall, width, OUTER_WALL_CM - INNER_WALL_CM + 4)
        middle = min(max(court.middle[wall.axis] // 10 * 10, first), last)
        self.cuts.append(Cut(kind, (space,), wall.part(middle, width)))

    def _cut_windows(self, space: Space) -> None:
        kind = ROOMS[space.kind]
        sill = 130 if space.kind in ("bathroom", "powder room") else 105 if kind.flooring == "wet" else 90
        lit = False
        for wall in self._outside_walls(space) if kind.window_cm else ():
            if lit and not self._dice.chance({"day": 0.6, "night": 0.4, "service": 0, "hall": 0.8}[kind.use]):
                continue
            doors = [cut.face for cut in self.cuts if cut.spaces == (space,) and cut.face[:2] == wall[:2]]
            for low, high in gaps_between(wall.low, wall.high, [(door.low, door.high) for door in doors]):
                width = min(min(kind.window_cm, 120) if lit else kind.window_cm, (high - low - 56) // 20 * 20)
                count = 1 if lit else max(1, (high - low) // (width + 170))
                for index in range(count if width >= 60 else 0):
                    face = wall.part(low + (high - low) * (2 * index + 1) // (2 * count), width)
                    outlook = face.zone(-200, -INNER_WALL_CM)
                    if not self._blocks_stairs(face) and not any(outlook.overlaps(rect) for rect in self.rects):
                        self.cuts.append(Cut("window", (space,), face, sill))
                        lit = True
        if needs_daylight(space.kind) and not lit:
            raise DeadEnd("a room has no daylight")


def _middles(wall: Face, width: int, jamb: int) -> Point:
    """The first and last multiple of 10 cm on which an opening can be centred."""
    return -(-(wall.low + jamb + width // 2) // 10) * 10, (wall.high - jamb - width // 2) // 10 * 10
