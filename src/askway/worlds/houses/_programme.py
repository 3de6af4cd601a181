"""Which rooms each floor has, grouped into suites that are laid out together."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from askway.worlds._dice import Dice
from askway.worlds.houses._room_kinds import ROOMS

# The rooms that a floor must have, then those that it would like, the likeliest first.
_BUNGALOW = (
    "living room, kitchen, bedroom, bathroom",
    "bedroom, dining room, en-suite, bedroom, laundry room, walk-in closet, office, pantry, powder room, garage, "
    "family room, bedroom, en-suite, bathroom, storage room, walk-in closet, gym, bedroom, library, nursery, "
    "mudroom, playroom, en-suite, game room, home theater, music room, walk-in closet",
)
_GROUND = (
    "living room, kitchen",
    "dining room, powder room, office, laundry room, pantry, garage, family room, bedroom, en-suite, library, "
    "mudroom, music room, storage room, gym, game room, home theater",
)
_UPPER = (
    "bedroom, bathroom, bedroom",
    "en-suite, bedroom, walk-in closet, office, bedroom, nursery, en-suite, storage room, walk-in closet, playroom, "
    "bathroom, family room, bedroom, gym",
)
_TOP = (
    "bedroom",
    "bathroom, office, bedroom, playroom, storage room, gym, en-suite, game room, home theater, library, "
    "walk-in closet, family room, bedroom",
)
_ONE_A_HOUSE = ("gym", "game room", "home theater", "library", "playroom")


@dataclass(frozen=True, eq=False)
class Suite:
    """Rooms that stand side by side along a corridor. They are referred to by their index in `kinds`.

    Attributes:
        columns: Each runs from the corridor to the outside wall, and holds one room or two, the inner first. A room
            that is in two columns is L-shaped.
        entries: Of each of these sets of rooms, at least one has a door to the hall.
        links: The pairs of rooms with a door between them.
    """

    kinds: tuple[str, ...]
    areas_m2: tuple[int, ...]
    columns: tuple[tuple[int, ...], ...] = ((0,),)
    entries: tuple[tuple[int, ...], ...] = ((0,),)
    links: tuple[tuple[int, int], ...] = ()

    def widths(self, depth_cm: int) -> list[tuple[int, int]]:
        """The least and the ideal width of each column."""
        return [(least, max(least, area_m2 * 1000 // depth_cm * 10)) for least, area_m2 in self._demands]

    @cached_property
    def _demands(self) -> list[tuple[int, int]]:
        owners = [
            [room for room in column if len(column) == 1 or (room,) not in self.columns] for column in self.columns
        ]
        return [
            (max(ROOMS[self.kinds[room]].width_cm for room in rooms), sum(self.areas_m2[room] for room in rooms))
            for rooms in owners
        ]


@dataclass(frozen=True)
class Programme:
    """One floor's rooms. With two `halls`, the first is the entrance hall."""

    halls: tuple[str, ...]
    suites: tuple[Suite, ...]

    def frontage_cm(self, depth_cm: int) -> int:
        """The length of corridor wall that the rooms would like."""
        return sum(ideal for suite in self.suites for _, ideal in suite.widths(depth_cm))


def draw_programmes(dice: Dice, floors: int, rooms: int) -> list[Programme]:
    """A programme for each floor, with `rooms` rooms in all, halls included."""
    upper = [max(4, (rooms * share + dice.between(0, 99)) // 100) for share in ((), (45,), (34, 25))[floors - 1]]
    if rooms - sum(upper) < 4:
        upper[0] -= 1
    programmes = []
    used: list[str] = []
    for floor, count in enumerate([rooms - sum(upper), *upper]):
        if floor:
            halls: tuple[str, ...] = ("landing" if count < 8 else "hallway",)
        elif count < (8 if floors == 1 else dice.between(8, 11)):
            halls = ("entrance hall",)
        else:
            halls = ("entrance hall", "hallway")
        needs, wishes = (text.split(", ") for text in (_BUNGALOW if floors == 1 else (_GROUND, _UPPER, _TOP)[floor]))
        wishes = [kind for kind in wishes if kind not in _ONE_A_HOUSE or kind not in used]
        ranked = sorted((10 * rank + dice.between(0, 24 + 6 * rank), kind) for rank, kind in enumerate(wishes))
        kinds = (needs + [kind for _, kind in ranked])[: count - len(halls)]
        used += kinds
        programmes.append(Programme(halls, _suites(dice, Counter(kinds), has_main_bedroom=floor == min(1, floors - 1))))
    return programmes


def _suites(dice: Dice, left: Counter[str], *, has_main_bedroom: bool) -> tuple[Suite, ...]:
    suites = [_kitchen(dice, left)] if _take(left, "kitchen") else []
    while _take(left, "bedroom"):
        suites.append(_bedroom(left, 19 if has_main_bedroom else 14))
        has_main_bedroom = False
    left["bathroom"] += left.pop("en-suite", 0)
    left["storage room"] += left.pop("walk-in closet", 0)
    if _take(left, "powder room"):
        host = next(kind for kind in ("office", "family room", "living room") if _take(left, kind))
        suites.append(Suite((host, "powder room"), _areas(host, "powder room"), ((0,), (1, 0)), ((0,), (1,))))
    return (*suites, *(Suite((kind,), _areas(kind)) for kind in left.elements()))


def _kitchen(dice: Dice, left: Counter[str]) -> Suite:
    kinds = ["kitchen"]
    columns: list[tuple[int, ...]] = [(0,)]
    links = []
    if _take(left, "dining room"):
        kinds.append("dining room")
        columns.insert(0, (1,))
        links.append((0, 1))
    entries = [tuple(range(len(kinds)))]
    if _take(left, "pantry"):
        pantry = len(kinds)
        kinds.append("pantry")
        links.append((0, pantry))
        partner = next((kind for kind in dice.shuffled(["powder room", "laundry room"]) if _take(left, kind)), None)
        columns.append((pantry + 1, pantry) if partner else (pantry, 0))
        if partner:
            kinds.append(partner)
            entries.append((pantry + 1,))
    return Suite(tuple(kinds), _areas(*kinds), tuple(columns), tuple(entries), tuple(links))


def _bedroom(left: Counter[str], area_m2: int) -> Suite:
    bath, closet = _take(left, "en-suite"), _take(left, "walk-in closet")
    if bath and closet:
        kinds = ("bedroom", "walk-in closet", "bathroom")
        return Suite(kinds, (area_m2, 4, 7), ((0,), (1, 2)), links=((0, 1), (0, 2)))
    if bath:
        return Suite(("bedroom", "bathroom"), (area_m2, 7), ((0,), (1,)), links=((0, 1),))
    if closet:
        return Suite(("bedroom", "walk-in closet"), (area_m2, 4), ((0,), (1, 0)), links=((0, 1),))
    return Suite(("bedroom",), (area_m2,))


def _areas(*kinds: str) -> tuple[int, ...]:
    return tuple(ROOMS[kind].area_m2 for kind in kinds)


def _take(left: Counter[str], kind: str) -> bool:
    found = left[kind] > 0
    left[kind] -= found
    return found
