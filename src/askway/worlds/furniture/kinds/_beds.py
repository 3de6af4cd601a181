"""Beds, bedding and the things of a nursery."""

import numpy as np

from askway.worlds.furniture._boxes import box, cushion, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import (
    BLUE,
    CHINA,
    LINEN,
    OAK,
    RED,
    SOOT,
    WHITE,
    YELLOW,
    Paint,
    cloth,
    paint_of,
    plain,
)
from askway.worlds.furniture._parts import bottle, frame, frame_wood, inset, limb, near, slots
from askway.worlds.furniture._rounds import ball, curve, disc, rod, sheet, spread, tube
from askway.worlds.furniture._shape import Shape, skin

kinds = Family()


@kinds
def bed(b: Build) -> None:
    width, depth = b.width(70, 240), b.depth(150, 260)
    half, head, foot = width / 2, -depth / 2, depth / 2
    wooden = b.material == "wooden"
    b.four(frame_wood(b), box((half - 8, half - 2), (foot - 8, foot - 2), (0, 15), 0.8))
    b.add(b.main.darker(0.1), box(width - 3, depth - 3, (13, 32), 2))
    if wooden:
        for y, top in ((head + 3, 104), (foot - 3, 64)):
            b.pair(b.main, box((half - 6, half), near(y, 6), (0.1, top - 5), 0.8), ball((half - 3, y, top - 3), 3, 8))
            b.add(b.main, box(width - 10, near(y, 4), (top - 17, top - 8), 1))
            b.add(b.main, *(box(x, near(y, 2), (31, top - 16)) for x in slots(width - 22, round(width / 16), 5)))
    else:
        b.add(b.main, box(width, (head, head + 6), (10, 104), 2.5))
        b.add(
            b.main,
            *(cushion(x, (head + 3, head + 12), (40, 101), 3.5, 0.2) for x in slots(width - 6, round(width / 32))),
        )
    b.add(LINEN, box(width - 9, (head + 8, foot - 8), (30, 52), 6))
    cover = Paint(b.main.paler(0.5).colour if wooden else b.main.paler(0.1).colour, "fabric")
    b.add(cover, _duvet(half - 1, head + 62, foot - (7 if wooden else 1), 56, 22))
    b.add(LINEN, _duvet(half - 0.2, head + 56, head + 82, 58, 26))
    for x in slots(width - 18, 1 + (width > 120), 4):
        b.add(LINEN, cushion(inset(x, 1), 42, 19, 5, 0.62).turned("x", -32).at(0, head + 31, 64))


def _duvet(half: float, back: float, front: float, top: float, hem: float) -> Shape:
    """A soft slab with wrinkles, which hangs over three sides."""
    across = [(half - 1, hem), (half, hem + 8), (half - 1, top - 7), (half - 3.5, top - 2)]
    across += [(x, top) for x in spread(half - 9, 9 - half, 9)] + [(-x, z) for x, z in across[::-1]]
    x, z = np.array(across[::-1]).T
    ys = np.array(
        [
            back,
            back + 0.5,
            *spread(back + 4, front - 8, max(round((front - back) / 11), 3)),
            front - 2.5,
            front - 0.5,
            front,
        ]
    )
    drop = np.zeros(len(ys))
    drop[[0, 1, -3, -2, -1]] = (7, 2, 2, 7, top - hem if front - back > 40 else 7)
    y = ys[:, None]
    wrinkles = 0.7 * np.sin(x * 0.11 + y * 0.17) + 0.5 * np.sin(x * 0.23 - y * 0.09)
    heights = np.maximum(z + wrinkles - drop[:, None] * (z - hem) / (top - hem), hem - 1)
    flutes = x * (1 - 0.012 * (1 + np.sin(y * 0.3)) * (top - z) / (top - hem))
    return sheet(np.stack(np.broadcast_arrays(flutes, y, heights), axis=-1))


@kinds
def pillow(b: Build) -> None:
    u, v = np.meshgrid(np.sin(np.linspace(-1, 1, 15) * np.pi / 2), np.sin(np.linspace(-1, 1, 11) * np.pi / 2))
    # The sides draw in between the corners, as a stuffed case's do.
    x, y = 22 * u * (0.92 + 0.08 * v * v), 14 * v * (0.88 + 0.12 * u * u)
    top = skin(np.stack([x, y, 7 * ((1 - u * u) * (1 - v * v)) ** 0.42], axis=-1), wraps=False)
    b.add(b.main, top, top.scaled(z=-1))
    edge = np.stack([x, y, 0 * x], axis=-1)
    b.add(b.main.darker(0.15), *(tube(side, 0.4, 4) for side in (edge[0], edge[-1], edge[:, 0], edge[:, -1])))


@kinds
def crib(b: Build) -> None:
    b.four(b.main, box((63, 68), (31, 36), (0, 88), 1.2))
    for z in ((22, 28), (79, 84)):
        b.add(b.main, *(box(127, near(y, 3), z, 0.8) for y in (-33.5, 33.5)))
        b.pair(b.main, box(near(65.5, 3), 63, z, 0.8))
    b.four(b.main, *(rod((x, 33.5, 27), (x, 33.5, 80), 1.1, sides=6) for x in spread(4.5, 54, 6)))
    b.four(b.main, *(rod((65.5, y, 27), (65.5, y, 80), 1.1, sides=6) for y in (4.5, 13.5, 22.5)))
    b.add(LINEN, box(126, 62, (26, 39), 3))
    b.add(cloth("a8cce8"), box((-62, 16), 63, (30, 42), 3))
    b.add(cloth("f8e8b0"), cushion((32, 56), 36, (38, 47), 3, 0.5))


@kinds
def changing_table(b: Build) -> None:
    b.four(b.main, box((37.5, 42), (23.5, 28), (0, 88), 0.8))
    b.add(b.main, *(box(80, 52, (z - 2.5, z)) for z in (14, 46, 79)))
    b.add(b.main, *(box(76, near(y, 2), (78, top), 0.6) for y, top in ((-26, 87.5), (26, 82))))
    b.pair(b.main, box(near(40, 2), 48, (78, 87.5), 0.6))
    pad = plain("cfe6ee", 0.3)
    b.add(pad, box(76, 48, (79, 87), 3), *(box(75, near(y, 8), (80, 88), 3.5) for y in (-20.5, 20.5)))
    for level, code in enumerate(("f4f2ec", "f4c4d0", "f8e8b0", "f4f2ec")):
        b.add(cloth(code), box((4, 34), (-10, 23), (46 + 4.5 * level, 50.6 + 4.5 * level), 2))
    b.add(CHINA, bottle(17, 3.2).at(-12, 18, 46))
    b.add(plain("f0a8bc"), bottle(14, 3).at(-24, 16, 46))
    b.pair(paint_of("beige", "wicker"), box((3, 35), (-18, 24), (14, 33), 2.5))


@kinds
def rocking_horse(b: Build) -> None:
    b.pair(RED, tube([(14.2, y, 1.8 + y * y / 150) for y in spread(-39, 39, 11)], 1.8, 6))
    b.add(RED, *(box(28, near(y, 5), (5, 6.6)) for y in (-23, 23)))
    b.four(b.main, rod((13, 23, 6), (4, 12, 33), 1.9, 3.6))
    b.add(b.main, ball((0, -1, 35), (8, 21, 8.5), 14), *limb((0, 13, 37), (0, 21, 53), 6.4, 4.4))
    b.add(b.main, *limb((0, 22, 54), (0, 34, 47), 4.9, 3.1))
    b.pair(b.main, rod((2.6, 20, 57), (3.4, 19, 62), 1.5, 0.2, 6))
    b.pair(SOOT, ball((4, 25.5, 54.5), 0.9, 6))
    hair = cloth("f0e4c4" if b.colour in ("brown", "black") else "4a3020")
    b.add(hair, tube(curve([(0, 21, 59), (0, 14, 55), (0, 7, 42)]), (1.8, 3, 2), 6))
    b.add(hair, tube(curve([(0, -20, 38), (0, -30, 41), (0, -32, 20)]), (1.4, 3.2, 0.8), 6))
    b.add(RED, ball((0, -3, 39), (8.6, 8.5, 5.6)), rod((-11, 20, 50), (11, 20, 50), 1))


@kinds
def dollhouse(b: Build) -> None:
    """Open at the front, with furniture in its rooms."""
    b.pair(b.main, box((29.5, 32), (-15, 15), (0.1, 52)))
    b.add(b.main, box(59, (-15, -13.6), (0.1, 52)), prism([(-32, 52), (32, 52), (0, 74)], "y", (-15, 14.5)))
    b.add(WHITE, *(box(66, (-15.4, 16), (z, z + 2)) for z in (0, 25, 50)), box(1.6, (-14, 15), (2, 50)))
    roof = box((-1, 42), 34, (0, 2.2), 0.4).turned("y", 34.5).at(z=75)
    b.pair(Paint(plain("9c4038" if b.colour != "red" else "50505c").colour, "shingles"), roof)
    b.add(b.main.darker(), box((14, 21), (-8, -1), (60, 75)))
    b.add(
        WHITE,
        disc(5.4, 14, 15, 0, 14).facing(0, 0, 61),
        box(0.8, (15, 15.6), (57, 65)),
        box(8, (15, 15.55), (60.6, 61.4)),
    )
    b.add(plain("8cbce0"), disc(4.2, 14, 15.3, 0, 14).facing(0, 0, 61))
    for x, z, paint in ((-15, 2, RED), (15, 2, OAK), (-15, 27, BLUE), (15, 27, YELLOW)):
        b.add(b.main.paler(0.55), box(near(x, 28), (-14, -13.3), (z, z + 23)))
        b.add(
            WHITE,
            *frame(near(x, 11), (-13.5, -12.4), (z + 9, z + 20), 1.2),
            box(near(x, 0.8), (-13, -12.5), (z + 10, z + 19)),
        )
        b.add(plain("8cbce0"), box(near(x, 9), (-13.5, -13), (z + 10, z + 19)))
        b.add(paint, box(near(x, 15), (2, 11), (z + 3, z + 5.5), 0.6), box(near(x, 15), (1, 3), (z, z + 10), 0.6))
        b.add(paint, *(box(near(x + side, 2), (3, 10.8), (z, z + 7.5)) for side in (-7.6, 7.6)))


@kinds
def teddy_bear(b: Build) -> None:
    fur = b.main._replace(pattern="wool")
    pale = fur.darker(0.14) if b.colour == "white" else fur.paler(0.45)
    b.add(fur, ball((0, -3.5, 10), (8.4, 7.5, 10), 14), ball((0, -2.5, 24.5), (7.6, 6.8, 6.8), 14))
    b.pair(fur, ball((6, -3, 31), (3, 1.6, 3)), *limb((6.5, -2.5, 16), (10.4, 3, 11), 2.9, 2.6))
    b.pair(fur, *limb((4, -1, 4), (7.8, 7, 3.8), 3.9, 3.6))
    b.pair(pale, ball((6, -1.9, 31), (1.8, 0.8, 1.8), 8), ball((8.3, 10, 4.2), (2.3, 1, 2.7), 8))
    b.add(pale, ball((0, 3.4, 23), (3.3, 2.7, 2.6)), ball((0, 1.6, 10), (5, 3, 6)))
    b.add(SOOT, ball((0, 5.9, 23.9), (1.2, 0.7, 0.85), 8))
    b.pair(SOOT, ball((2.8, 3.4, 26.6), 0.85, 8))
    b.pair(RED, rod((0, 3, 18), (4, 3, 18), 0.5, 1.8, 6))
