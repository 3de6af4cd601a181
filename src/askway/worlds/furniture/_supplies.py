"""Groceries and laundry things for shelves, by which a pantry or a laundry room is told from a storage room."""

from collections.abc import Callable
from functools import cache

from askway.worlds.furniture._boxes import box, panel
from askway.worlds.furniture._build import Build
from askway.worlds.furniture._canvas import Canvas
from askway.worlds.furniture._paints import BRASS, STEEL, WHITE, Paint, cloth, plain
from askway.worlds.furniture._parts import inset, middle, slots
from askway.worlds.furniture._rounds import ball, disc, lathe

_Span = tuple[float, float]
_Filler = Callable[[Build, _Span, float], None]

_FRONT = 14.5
_FOODS = ("e0b850", "b8322a", "6c8a34", "e8dcc0", "7a4426", "e0842c")
_PACKETS = (("OATS", "c8342c"), ("PASTA", "2858a8"), ("CEREAL", "e8a820"), ("RICE", "3c8a48"), ("FLOUR", "a87848"))


@cache
def _packet_face(word: str, ink: str) -> Paint:
    canvas = Canvas(ink, 0.62, 64)
    canvas.text("fffaf0", word, 0.5, 0.2, 0.15)
    canvas.spot("f8f4ea", 0.5, 0.68, 0.23, 0.8)
    canvas.spot("e0b058", 0.5, 0.6, 0.2, 0.5)
    return canvas.finish()


def _packets(b: Build, x: _Span, z: float) -> None:
    (word, ink), top = b.dice.choice(_PACKETS), z + b.dice.randint(22, 31)
    b.add(plain(ink), box(inset(x, 1), (-8, _FRONT - 0.3), (z, top)))
    b.add(_packet_face(word, ink), panel(inset(x, 1), _FRONT, (z, top)))


def _jars(b: Build, x: _Span, z: float) -> None:
    food, tall = plain(b.dice.choice(_FOODS), 0.6), b.dice.randint(15, 25)
    for at in map(middle, slots(x, 2)):
        b.add(food, lathe([(4.4, 0), (4.4, tall - 5)], 7).at(at, 9.5, z))
        b.add(plain("dce6e4", 0.8), lathe([(4.4, tall - 5), (3.4, tall - 2)], 7).at(at, 9.5, z))
        b.add(BRASS, disc(3.7, tall - 2, tall, 0, 7).at(at, 9.5, z))
        b.add(WHITE, box((at - 2.2, at + 2.2), (13, 14.2), (z + 4, z + 9)))


def _tins(b: Build, x: _Span, z: float) -> None:
    label = plain(b.dice.choice(_FOODS))
    for at in map(middle, slots(x, 2)):
        b.add(STEEL, disc(4.1, 0, 23, 0, 7).at(at, 9.5, z))
        b.add(label, *(lathe([(4.3, low), (4.3, low + 8.5)], 7).at(at, 9.5, z) for low in (1.5, 13)))


def _produce(b: Build, x: _Span, z: float) -> None:
    b.add(Paint(plain("b88c54").colour, "wicker"), box(inset(x, 0.7), 2 * _FRONT, (z, z + 13)))
    fruit = plain(b.dice.choice(("c42c24", "e8902c", "88b03c", "c8a468")), 0.3)
    b.add(fruit, *(ball((middle(at), y, z + 15), 4.2, 6) for at in slots(inset(x, 1), 2) for y in (9.5, 1)))


def _detergents(b: Build, x: _Span, z: float) -> None:
    at, plastic = middle(x), plain(b.dice.choice(("e8601c", "2c68c8", "f4f4f0", "58b0d8")), 0.4)
    jug = lathe([(7.5, 0), (8, 3), (7.5, 16), (3, 23)], 8).scaled(y=0.6)
    b.add(plastic, jug.at(at, 9, z))
    b.add(plain("2448a0"), disc(3, 23, 28, 0, 7).at(at, 9, z))
    b.add(plain("f8e048"), disc(4.2, 12.6, 14.2, 0, 8).facing(at, 0, z + 10))


def _towels(b: Build, x: _Span, z: float) -> None:
    towel = cloth(b.dice.choice(("f4f2ec", "f4f2ec", "9cc0dc", "c8c4bc")))
    b.add(towel, *(box(inset(x, 0.7), 2 * _FRONT, (z + 6 * n, z + 6 * n + 6), 2.6) for n in range(3)))


SUPPLIES: dict[str, tuple[_Filler, ...]] = {
    "pantry": (_produce, _tins, _jars, _packets),
    "laundry room": (_towels, _detergents, _towels, _detergents),
}
"""What each shelf holds in each kind of room, from the lowest up."""


def stock(b: Build, width: float, z: float, fill: _Filler) -> None:
    for x in slots(width, round(width / 20)):
        fill(b, x, z)
