"""The small things that people own: their size and finish, how common they are, and where they are kept."""

from typing import NamedTuple

# Centimetres. `at` is the height at which a thing hangs on a wall. `own` is the percentage of households that have
# any, and they have up to `most`. Blinds are made to their window's measure.
_TABLE = """
kind             | width depth height | at  | own | most | material  | colours
cart             |  72   42   86      |     |  35 |  1   | metal     | silver black red white
dog bed          |  70   54   19      |     |  40 |  1   | fabric    | grey brown blue red
safe             |  42   44   52      |     |  40 |  1   | metal     | black grey green
garbage bag      |  44   40   62      |     |  55 |  2   | plastic   | black black green
boots            |  26   28   34      |     |  70 |  2   | leather   | brown black green yellow
watering can     |  52   19   30      |     |  50 |  1   | metal     | green silver blue red
basketball       |  24   24   24      |     |  50 |  1   | rubber    | orange
baseball bat     |   7   18   82      |     |  45 |  1   | wooden    | beige brown
tennis racket    |  27   14   67      |     |  45 |  1   | metal     | red blue black yellow
dumbbell         |  32   13   12      |     |  45 |  2   | metal     | black black blue red
plunger          |  14   14   52      |     |  70 |  2   | rubber    | red red black
desktop computer |  19   41   41      |     |  60 |  1   | plastic   | black black white grey
blinds           | 120    5   90      |     |  75 |  4   | plastic   | white white beige grey
light switch     |   8    2   12      | 108 | 100 |  7   | plastic   | white white beige
toilet paper     |  15   13   19      |  56 | 100 |  4   | paper     | white
hand towel       |  22    5   46      |  86 |  85 |  3   | fabric    | white blue green yellow pink
knife            |  33    3    5      | 114 |  90 |  1   | metal     | silver
ladle            |   9    8   32      | 102 |  70 |  1   | metal     | silver black
spatula          |   8    3   32      | 102 |  70 |  1   | plastic   | black red blue
frying pan       |  44   26    7      |     |  85 |  1   | metal     | black black red silver
plate            |  24   24    2.5    |     |  90 |  3   | ceramic   | white white blue green
fork             |   2.8 19    1.8    |     |  80 |  2   | metal     | silver
butter knife     |   2.2 21    1      |     |  70 |  2   | metal     | silver
spoon            |   4   18    1.8    |     |  80 |  2   | metal     | silver
salt shaker      |   4.6  4.6 10      |     |  75 |  1   | glass     | white
pepper shaker    |   4.6  4.6 10      |     |  70 |  1   | glass     | black
cup              |  14   14    7      |     |  80 |  2   | ceramic   | white white blue pink
mug              |  12    8.4 10      |     |  90 |  3   | ceramic   | white red blue yellow green
wine bottle      |   7.6  7.6 30      |     |  65 |  2   | glass     | green black
bottle           |   7    7   23      |     |  75 |  2   | plastic   | blue clear green
paper towel roll |  17   15   31      |     |  70 |  1   | paper     | white
aluminum foil    |  31   13    7      |     |  50 |  1   | cardboard | blue red
bread            |  30   12   11      |     |  75 |  1   | fresh     | brown
lettuce          |  17   17   14      |     |  55 |  1   | fresh     | green
apple            |   8    8    9      |     |  80 |  2   | fresh     | red red green
tomato           |   7.6  7.6  7      |     |  65 |  2   | fresh     | red
potato           |  10    6.5  6      |     |  60 |  2   | fresh     | brown
egg              |   5.8  4.4  4.4    |     |  55 |  1   | fresh     | white beige
soap bottle      |   7    6   17      |     |  85 |  3   | plastic   | white blue green orange pink
soap bar         |   9    6    3      |     |  75 |  2   | wax       | white pink green yellow
sponge           |  11    7    4      |     |  80 |  2   | plastic   | yellow yellow pink blue
scrub brush      |  17    6    8      |     |  55 |  1   | plastic   | blue green red white
spray bottle     |  11    6   27      |     |  75 |  2   | plastic   | blue green yellow white
cloth            |  22   18    4      |     |  60 |  2   | fabric    | blue yellow red green
tissue box       |  23   12   15      |     |  70 |  2   | cardboard | blue green pink yellow
newspaper        |  29   21    2.4    |     |  60 |  2   | paper     | white
remote control   |   5   18    2.4    |     |  90 |  2   | plastic   | black
cell phone       |   7.4 15    1      |     |  90 |  2   | plastic   | black
keys             |  11.8  8.7  1.4    |     |  80 |  1   | metal     | silver gold
watch            |   4.4  7    6      |     |  60 |  1   | leather   | brown black
credit card      |   8.6  5.4  0.2    |     |  55 |  1   | plastic   | blue red gold black
cd               |  12   12    0.2    |     |  50 |  2   | plastic   | silver
pen              |  14.5  1.6  1.3    |     |  75 |  2   | plastic   | blue black red
pencil           |  18    0.9  0.9    |     |  65 |  2   | wooden    | yellow yellow red
"""

_WORKTOPS = "counter, dishwasher, kitchen island"
_LARDER = f"{_WORKTOPS}, dining table in kitchen"
_SPORTS = "floor in garage, floor in gym, floor in bedroom, floor in mudroom, floor in playroom, floor in storage room"
_POCKETS = "coffee table, side table, nightstand, desk, dressing table"

# A place is a kind of furniture, the floor, the wall or a window: anywhere, `in` a kind of room, or `by` something.
_PLACES = {
    "cart": "floor in kitchen, floor in dining room, floor in garage, floor in laundry room, floor in storage room",
    "dog bed": "floor in living room, floor in family room, floor in bedroom, floor in mudroom",
    "safe": "floor in office, floor in walk-in closet, floor in bedroom, floor in library",
    "garbage bag": "floor in kitchen, floor in garage, floor in mudroom, floor in laundry room",
    "boots": "floor by shoe rack, floor by front door, floor in mudroom, floor in walk-in closet",
    "watering can": "floor by plant, floor in garage, floor in mudroom",
    "basketball": _SPORTS,
    "baseball bat": _SPORTS,
    "tennis racket": _SPORTS,
    "dumbbell": "floor in gym, floor in gym, floor in garage, floor in bedroom",
    "plunger": "floor by toilet",
    "desktop computer": "desk in office, desk, floor by desk",
    "blinds": "window",
    "light switch": "wall by doorway",
    "toilet paper": "wall by toilet",
    "hand towel": "wall by sink",
    "knife": "wall by counter, wall by stove, wall by dishwasher",
    "ladle": "wall by counter, wall by stove",
    "spatula": "wall by counter, wall by stove",
    "frying pan": "stove, stove, stove, counter, kitchen island",
    "plate": "dining table, dining table, dining table, coffee table",
    "fork": "dining table, dining table, dining table, coffee table",
    "butter knife": "dining table, dining table, dining table, coffee table",
    "spoon": "dining table, dining table, dining table, coffee table",
    "salt shaker": f"dining table, dining table, {_WORKTOPS}",
    "pepper shaker": f"dining table, dining table, {_WORKTOPS}",
    "cup": "dining table, coffee table, side table, sideboard, kitchen island",
    "mug": f"{_WORKTOPS}, desk, coffee table, nightstand",
    "wine bottle": "dining table, sideboard, kitchen island, counter",
    "bottle": f"{_LARDER}, desk, nightstand, workbench",
    "paper towel roll": _WORKTOPS,
    "aluminum foil": _WORKTOPS,
    "bread": f"{_WORKTOPS}, dining table",
    "lettuce": _LARDER,
    "apple": f"{_WORKTOPS}, dining table, coffee table",
    "tomato": _LARDER,
    "potato": _LARDER,
    "egg": _LARDER,
    "soap bottle": "sink, sink, dishwasher, counter",
    "soap bar": "sink",
    "sponge": "dishwasher, counter, washing machine",
    "scrub brush": "washing machine, dishwasher, floor by bathtub, floor by shower",
    "spray bottle": "washing machine, dryer, toilet, counter, workbench",
    "cloth": "washing machine, dryer, kitchen island, workbench, dresser",
    "tissue box": "toilet, nightstand, dressing table, side table, coffee table, dresser",
    "newspaper": "coffee table, dining table, console table, side table",
    "remote control": "coffee table, coffee table, tv stand, side table",
    "cell phone": _POCKETS,
    "keys": "console table in entrance hall, console table, coffee table, nightstand",
    "watch": "nightstand, dresser, dressing table, desk",
    "credit card": _POCKETS,
    "cd": "tv stand, coffee table, desk",
    "pen": "desk, desk, coffee table, nightstand, console table",
    "pencil": "desk, desk, coffee table, side table",
}

COMPANIONS = {
    "fork": ("plate", 1),
    "butter knife": ("plate", -1),
    "spoon": ("butter knife", -1),
    "pepper shaker": ("salt shaker", -1),
}
"""What a thing is laid beside if it can be, and on which side: 1 is the left of someone who faces them."""


class BelongingKind(NamedTuple):
    size_cm: tuple[float, float, float]
    at_cm: int
    owned: float
    most: int
    material: str
    colours: tuple[str, ...]
    places: tuple[str, ...]


def _read(line: str) -> tuple[str, BelongingKind]:
    kind, size, at, own, most, material, colours = (cell.strip() for cell in line.split("|"))
    width, depth, height = map(float, size.split())
    places = tuple(_PLACES[kind].split(", "))
    return kind, BelongingKind(
        (width, depth, height), int(at or 0), int(own) / 100, int(most), material, tuple(colours.split()), places
    )


BELONGINGS = dict(map(_read, _TABLE.strip().splitlines()[1:]))
"""In the order of placing: what takes up floor comes first, as it decides from where the rest can be seen."""

BELONGING_KINDS = tuple(BELONGINGS)
"""Every `HouseObject.kind` that `lived_in` adds."""
