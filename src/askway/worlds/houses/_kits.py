"""What goes into each kind of room."""

from typing import NamedTuple

from askway.worlds._dice import Dice
from askway.worlds.houses import _arrangements as arrange
from askway.worlds.houses._catalogue import CATALOGUE
from askway.worlds.houses._placer import Group, Piece
from askway.worlds.houses._shapes import Rect


class Wish(NamedTuple):
    """Alternatives, of which the first that fits is placed. A room that lacks an essential one is not built."""

    groups: list[Group]
    essential: bool = False


# Further things for each room, in order of placing, each with its chance in percent.
_EXTRAS = {
    "entrance hall": "console table 80, coat rack 70, shoe rack 55, bench 35, umbrella stand 40, grandfather clock 20, "
    "plant 45, painting 60, clock 25, radiator 25",
    "hallway": "console table 70, bookcase 30, bench 30, statue 25, grandfather clock 15, plant 60, painting 95, "
    "painting 70, mirror 40, poster 35, clock 35, radiator 35, painting 40",
    "landing": "console table 45, bookcase 30, plant 55, statue 15, painting 85, mirror 30, poster 25, clock 25",
    "living room": "fireplace 50, bookcase 55, sideboard 40, armchair 40, display cabinet 20, plant 80, ottoman 25, "
    "speaker 20, statue 12, painting 90, painting 40, clock 35, radiator 30",
    "family room": "bookcase 50, bean bag 45, toy box 30, fireplace 20, plant 50, guitar 20, poster 50, painting 50, "
    "shelf 40",
    "dining room": "sideboard 80, display cabinet 50, wine rack 30, plant 55, painting 80, clock 30, radiator 25",
    "kitchen": "trash can 80, clock 50, wine rack 15, plant 20, shelf 30",
    "office": "bookcase 90, filing cabinet 70, bookcase 35, armchair 40, plant 50, trash can 55, floor lamp 35, "
    "whiteboard 35, painting 50, clock 35, rug 40",
    "library": "bookcase 100, bookcase 100, bookcase 70, fireplace 25, ladder 30, statue 30, ottoman 40, painting 60, "
    "rug 70",
    "music room": "drum kit 50, guitar 90, armchair 60, speaker 70, bookcase 40, floor lamp 40, poster 70, rug 50",
    "gym": "exercise bike 85, weight bench 80, yoga mat 80, mirror 85, towel 45, speaker 35, poster 45, clock 45",
    "game room": "sofa 55, dartboard 85, bean bag 45, wine rack 30, stool 50, speaker 40, poster 80, shelf 40",
    "home theater": "speaker 100, speaker 100, bean bag 50, poster 90, poster 60",
    "bedroom": "dresser 65, armchair 25, bookcase 20, plant 30, laundry basket 20, floor lamp 20, guitar 8, "
    "suitcase 8, painting 45, poster 25, mirror 25, shelf 25, radiator 30, rug 55",
    "nursery": "changing table 90, dresser 55, toy box 65, rocking horse 40, poster 60, shelf 50, rug 70",
    "playroom": "dollhouse 70, rocking horse 65, bean bag 75, bookcase 55, box 25, poster 85, whiteboard 35, rug 85",
    "bathroom": "towel 90, laundry basket 35, trash can 35, plant 15, shelf 25, radiator 20, bath mat 65",
    "powder room": "towel 85, trash can 45, painting 35",
    "walk-in closet": "clothes rack 70, shoe rack 70, dresser 35, suitcase 45, ottoman 20, mirror 65",
    "laundry room": "ironing board 65, shelving unit 45, laundry basket 85, water heater 35, vacuum cleaner 40, "
    "shelf 35",
    "pantry": "shelving unit 80, freezer 30, wine rack 40, box 45",
    "mudroom": "shoe rack 95, coat rack 90, umbrella stand 60, mirror 35, shelf 40",
    "storage room": "shelving unit 70, box 95, box 60, suitcase 55, vacuum cleaner 55, ladder 45, water heater 30",
    "garage": "workbench 75, shelving unit 85, bicycle 65, ladder 50, water heater 40, freezer 25, trash can 60, "
    "box 55",
}
_STAPLES = {
    "library": "bookcase",
    "gym": "treadmill",
    "nursery": "crib",
    "playroom": "toy box",
    "powder room": "toilet, sink",
    "walk-in closet": "clothes rack",
    "pantry": "shelving unit",
    "mudroom": "bench",
    "storage room": "shelving unit",
}
_IN_CORNERS = (
    "plant, floor lamp, wardrobe, bookcase, coat rack, umbrella stand, trash can, laundry basket, box, suitcase, "
    "statue, speaker, guitar, water heater, vacuum cleaner, shelving unit, clothes rack, filing cabinet, bean bag, "
    "armchair, bathtub, shower, toilet, drum kit, freezer, wine rack, ladder, treadmill"
)


def draw_kit(dice: Dice, kind: str, room: Rect, *, neighbours: list[str], has_dining_room: bool) -> list[Wish]:
    """The furniture of a room, the most important first. `neighbours` are the kinds that it has doors to."""
    wishes = [Wish(single(dice, staple), True) for staple in _STAPLES.get(kind, "").split(", ") if staple]
    match kind:
        case "living room" | "family room":
            wishes.append(Wish(arrange.seating(dice, room), True))
        case "home theater":
            wishes.append(Wish(arrange.seating(dice, room, "projector screen"), True))
        case "dining room":
            wishes.append(Wish(arrange.dining(dice, dice.pick((2, 3, 3))), True))
        case "kitchen":
            wishes += _kitchen(dice)
            wishes.append(Wish(arrange.island(dice) if has_dining_room else arrange.dining(dice, 2)))
        case "bedroom":
            wishes += _bedroom(dice, room, has_closet="walk-in closet" in neighbours)
        case "bathroom":
            first, second = dice.shuffled(("bathtub", "shower"))
            wishes.append(Wish(single(dice, first) + single(dice, second), True))
            wishes += [Wish(single(dice, "toilet"), True), Wish(single(dice, "sink"), True)]
            wishes += [Wish(single(dice, second))] * (room.area > 80_000)
        case "office":
            wishes.append(Wish(arrange.workplace(dice, "desk", "office chair"), True))
        case "music room":
            wishes.append(Wish(arrange.workplace(dice, "piano", "bench"), True))
        case "library" | "nursery":
            wishes.append(Wish(arrange.reading_corner(dice, "armchair" if kind == "library" else "rocking chair")))
        case "game room":
            wishes.append(Wish(arrange.central("pool table", 110) + arrange.central("pool table", 80), True))
        case "laundry room":
            wishes.append(Wish([arrange.row(dice, "washing machine", "dryer"), *single(dice, "washing machine")], True))
        case "garage":
            wishes.append(Wish([Group((Piece("car", out=0, turn=1),), "freestanding", (Rect(-215, -150, 215, 150),))]))
    for extra in _EXTRAS[kind].split(", "):
        name, percent = extra.rsplit(" ", 1)
        if dice.chance(int(percent) / 100):
            wishes.append(Wish(single(dice, name)))
    if kind != "dining room":
        grand = {"living room": "chandelier", "entrance hall": "chandelier", "bedroom": "ceiling fan"}.get(kind)
        lights = [grand] * dice.chance(0.3) + ["ceiling light"] if grand else ["ceiling light"]
        wishes.append(Wish([group for light in lights if light for group in arrange.central(light)]))
    return wishes


def single(dice: Dice, kind: str) -> list[Group]:
    """One piece, where such a piece usually goes."""
    if CATALOGUE[kind].size_cm[2] == 1:
        sizes = [CATALOGUE[kind].size_cm] + [(140, 80, 1)] * (kind == "rug")
        return [Group((Piece(kind, out=0, size_cm=size),), "freestanding") for size in sizes]
    return arrange.lone(
        dice, kind, "cornered" if kind in _IN_CORNERS.split(", ") else "centred" if kind == "fireplace" else "anywhere"
    )


def _kitchen(dice: Dice) -> list[Wish]:
    small = dice.shuffled(("microwave", "toaster", "coffee maker", "kettle"))
    washing = ("counter", "kitchen sink", "dishwasher", "counter", "counter", "counter")
    cooking = ("fridge", "counter", "stove", "counter", "counter", "counter")
    return [
        Wish([arrange.kitchen_run(dice, cooking[:count], small[:2]) for count in (6, 5, 4, 3)], True),
        Wish([arrange.kitchen_run(dice, washing[:count], small[2:]) for count in (5, 4, 3, 2)], True),
    ]


def _bedroom(dice: Dice, room: Rect, *, has_closet: bool) -> list[Wish]:
    widths = (180, 160, 140) if room.area > 180_000 else dice.pick(((160, 140, 96), (140, 96), (140, 96), (96,)))
    wishes = [Wish(arrange.bed(dice, widths), True)]
    if not has_closet:
        wishes.append(Wish(single(dice, "wardrobe")))
    if dice.chance(0.55):
        wishes.append(Wish(arrange.workplace(dice, *dice.pick((("desk", "chair"), ("dressing table", "ottoman"))))))
    return wishes
