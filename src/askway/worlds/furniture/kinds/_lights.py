"""Lamps and what else hangs from a ceiling. Shades and bulbs glow."""

from askway.worlds.furniture._boxes import box, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import (
    BLACK,
    BRASS,
    CHROME,
    FLAME,
    GLASS,
    LIGHT,
    SHADE,
    SOOT,
    WALNUT,
    WHITE,
    Paint,
    plain,
)
from askway.worlds.furniture._parts import frame
from askway.worlds.furniture._rounds import ball, curve, disc, lampshade, lathe, ring, rod, spread, tube

kinds = Family()


def _shade(b: Build, radius: float, top_radius: float, bottom: float, top: float) -> None:
    """It is brightest level with the bulb."""
    rows = [(radius + (top_radius - radius) * share, bottom + (top - bottom) * share) for share in (0, 0.4, 1)]
    b.add(SHADE, lampshade(rows))
    b.add(b.main, ring(radius, 0.45, 24, 4).at(z=bottom), ring(top_radius, 0.45, 24, 4).at(z=top))
    b.add(LIGHT, ball((0, 0, rows[1][1]), (3, 3, 4), 8))


@kinds
def lamp(b: Build) -> None:
    if b.material == "metal":
        b.add(
            b.main,
            lathe([(8, 0), (8, 1.6), (3, 3.4), (1.6, 6), (3.6, 11), (3.8, 14), (1.5, 20), (2.4, 23), (1, 25), (1, 32)]),
        )
    else:
        b.add(b.main, lathe([(5, 0), (5, 1), (8, 5), (9.2, 10), (8.4, 15), (5.4, 20), (2.8, 23), (2.8, 25)]))
        b.add(BRASS, disc(1.1, 25, 32, 0, 8))
    _shade(b, 12.6, 7.6, 28, 45.6)


@kinds
def floor_lamp(b: Build) -> None:
    stem = [(1.4, 8), (1.3, 40), (1.3, 68), (2.4, 71), (1.3, 74), (1.3, 100), (1.3, 136)]
    b.add(b.main, lathe([(15, 0), (15, 1.8), (12, 3), (3, 4.6), (1.4, 8)], 24), lathe(stem, 10))
    _shade(b, 17.6, 11, 128, 159.6)


@kinds
def ceiling_light(b: Build) -> None:
    metal = CHROME if b.material == "glass" else b.main
    b.add(metal, lathe([(16, 7), (18, 7.6), (18, 9.4), (16.4, 12)], 28), lathe([(0, 0), (1.2, 0.5), (1.8, 1.6)], 8))
    b.add(LIGHT, lathe([(0, 1.3), (6, 1.8), (11, 3.4), (14.4, 5.6), (15.6, 7.4)], 28))


@kinds
def chandelier(b: Build) -> None:
    metal = CHROME if b.material == "glass" else b.main
    column = [
        (0, 3),
        (2.6, 6),
        (1, 9),
        (4.6, 13),
        (4, 17),
        (1.3, 21),
        (2.8, 28),
        (1, 33),
        (0.7, 52),
        (6, 54),
        (6.5, 56),
    ]
    b.add(metal, lathe(column, 10))
    b.add(metal, *tube(curve([(2, 0, 16), (10, 0, 21), (15, 0, 7), (26, 0, 8), (26, 0, 19)]), 0.8, 5).around(8))
    b.add(metal, *lathe([(1, 18), (4, 20.4), (1.4, 20.6)], 8).at(26).around(8))
    b.add(WHITE, *disc(1.2, 20, 28, 0, 6).at(26).around(8))
    b.add(LIGHT, *lathe([(0.9, 28), (2.1, 30.5), (1.3, 33.4), (0, 35.5)], 6).at(26).around(8))
    drop = lathe([(0, 0), (1.5, 2), (0, 6)], 4)
    b.add(GLASS, drop.at(z=-1), *drop.at(20, 0, 1).around(8), *drop.at(28.5, 0, 12).around(8))
    if b.material == "glass":
        b.add(
            GLASS,
            *tube(curve([(2, 0, 44), (8, 0, 24), (24, 0, 21)]), 0.6, 4).around(8),
            *drop.at(10, 0, 6).around(8, 22),
        )


@kinds
def ceiling_fan(b: Build) -> None:
    metal = b.main if b.material == "metal" else BRASS.darker(0.3)
    b.add(metal, lathe([(7, 7), (8, 10), (11.5, 12), (11.5, 18), (7, 21), (1.4, 22), (1.4, 29), (6, 30.5), (7, 34)]))
    b.add(LIGHT, lathe([(0, 0), (5, 0.8), (8.6, 3.6), (9.6, 7.4)]))
    blade = prism([(17, -4.5), (48, -7.5), (53, -5.6), (55, 0), (53, 5.6), (48, 7.5), (17, 4.5)], "z", 0.9)
    b.add(b.main, *blade.turned("x", 12).at(z=14).around(4))
    b.add(metal, *box((9, 23), 3.4, (-1.3, -0.4)).turned("x", 12).at(z=14).around(4))


@kinds
def candle(b: Build) -> None:
    b.add(BRASS, lathe([(3.4, 0), (4, 0.6), (4, 1.2), (3, 1.2)], 16))
    b.add(b.main, lathe([(2.9, 1), (2.9, 14), (2.6, 14.6), (2, 14.3), (0, 14)], 16))
    b.add(SOOT, rod((0, 0, 14), (0, 0, 15.6), 0.15, sides=4))
    b.add(FLAME, lathe([(0, 15.2), (0.9, 16), (1, 17), (0.5, 18.6), (0, 20)], 8))


@kinds
def fireplace(b: Build) -> None:
    b.add(b.main, box(136, 40, (0, 6), 0.6), box(126, (-20, 12), (76, 108)))
    b.pair(b.main, box((38, 63), (-20, 12), (6, 76)))
    mantel = WALNUT if b.material == "brick" else b.main
    b.add(mantel, box(140, (-20, 19), (108.5, 114), 1), box(132, (-19.9, 15), (104, 109), 1.2))
    if b.material != "brick":
        b.pair(b.main, box((43, 59), (11, 14.5), (6, 104), 1), box((41, 61), (11, 16), (6, 16), 0.8))
    b.add(Paint(plain("2a2220").colour, "concrete"), box(76, (-19.8, -17), (6, 76)), box(76, (-17, 11), (5, 6.4)))
    b.pair(SOOT, box((37, 38.2), (-17, 11), (6, 76)))
    b.add(
        BLACK,
        *frame(78, (10, 12.6), (6.2, 77), 2.6),
        *(rod((x, 8, 6), (x, 9, 19), 0.7, sides=4) for x in spread(-21, 21, 7)),
    )
    for start, end in (((-25, 2, 13), (24, 4, 12)), ((-22, -8, 13), (24, -7, 14)), ((-18, 1, 20), (17, -6, 23))):
        b.add(WALNUT.darker(0.2), rod(start, end, 4.4))
    tongue = lathe([(0, 0), (5.4, 0.14), (6, 0.3), (3.4, 0.6), (1, 0.85), (0, 1)], 8)
    for x, height in ((-16, 22), (-8, 34), (1, 42), (9, 30), (17, 20)):
        flame = tongue.scaled(1, 0.5, height).turned("y", b.dice.uniform(-9, 9))
        b.add(Paint(plain("f46a1c").colour, unlit=True), flame.at(x, -4, 18))
        b.add(FLAME, flame.scaled(0.62, 0.8, 0.62).at(x, -2, 20))
