"""Things to sit on."""

import numpy as np

from askway.worlds.furniture._boxes import box, cushion
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import BLACK, CHROME, RUBBER, Paint
from askway.worlds.furniture._parts import frame_wood, near, slots, turned_leg
from askway.worlds.furniture._rounds import ball, curve, disc, ring, rod, spread, tube
from askway.worlds.furniture._shape import skin

kinds = Family()


def _upholstered(b: Build, width: float, depth: float, height: float, seats: int) -> None:
    """Rolled arms on leather and velvet, and square ones on cloth."""
    half, back, front, rolled = width / 2, -depth / 2, depth / 2, b.material != "fabric"
    arm = 17 if seats > 1 else 13
    inner = half - arm
    b.four(frame_wood(b), rod((half - 7, front - 9, 0), (half - 8, front - 10, 13), 1.8, 3))
    b.add(b.main.darker(0.06), box(width - 8, (back + 2, front - 4), (12, 30), 3))
    b.add(b.main, box(width - 10, (back, back + 15), (12.5, height - 8), 5))
    if rolled:
        b.pair(b.main, box((inner + 1, half - 3), (back + 1, front - 3), (11.5, 56), 3))
        roll = disc(arm / 2 + 0.5, back + 2, front - 2, 2, 14)
        b.pair(b.main, roll.facing(half - arm / 2 - 0.5, 0, 55))
    else:
        b.pair(b.main, box((inner, half), (back + 1, front - 2), (11.5, 61), 5))
    for x in slots(2 * inner + 1, seats, 0.3):
        b.add(b.main.paler(0.04), cushion(x, (back + 20, front), (28, 47), 5, 0.25))
        rest = cushion(x, (back + 15, back + 36), (43, height - 1), 6, 0.35)
        b.add(b.main.paler(0.04), rest.turned("x", 11, (0, back + 25, 44)))


@kinds
def sofa(b: Build) -> None:
    width = b.width(120, 400)
    _upholstered(b, width, 90, 84, round((width - 34) / 62))
    scatter = cushion(36, 15, (0, 35), 3.5, 0.7).turned("x", 22).turned("z", 28).at(width / 2 - 34, 7, 44)
    b.pair(Paint(b.main.paler(0.45).colour, "fabric"), scatter)


@kinds
def armchair(b: Build) -> None:
    _upholstered(b, b.width(60, 120), 80, 86, 1)


@kinds
def rocking_chair(b: Build) -> None:
    arc = [(y, 2 + y * y / 175) for y in spread(-43, 41, 11)]
    b.pair(b.main, tube([(27, y, z) for y, z in arc], 2, 6))
    b.pair(
        b.main, rod((27, 22, 5), (28, 20, 62), 2), tube([(27, -18, 4), (24, -18, 40), (23, -26, 70), (23, -35, 98)], 2)
    )
    b.pair(b.main, box((25, 32), (-25, 27), (61, 63.5), 1), rod((27, 22, 20), (26, -18, 20), 1.2))
    b.pair(b.main, *(rod((24, y, 40), (28, y, 62), 1, sides=6) for y in (-6, 7)))
    b.add(b.main, box(54, (-21, 26), (38, 42), 1.8), rod((-27, 21, 24), (27, 21, 24), 1.2))
    b.add(b.main, box(50, 3, (-6, 6), 1.4).turned("x", 16).at(0, -34, 94))
    if b.material == "wicker":
        b.add(b.main, box(45, 2.5, (0, 50), 1).turned("x", 16).at(0, -19, 42))
    else:
        b.add(b.main, *(rod((x, -18, 41), (x, -33, 90), 1.1, sides=6) for x in spread(-15, 15, 5)))


@kinds
def bean_bag(b: Build) -> None:
    """A pear of six panels, slumped backwards round the dent of its last sitter."""
    x, y, z = ball((0, 0, 0), 1, 36).vertices.reshape(-1, 37, 3).transpose(2, 0, 1)
    angle = np.arctan2(y, x)
    girth = 39 * (1 - 0.1 * z) * (0.94 + 0.08 * abs(np.sin(3 * angle)) + 0.015 * np.sin(13 * angle + 6 * z))
    dent = np.exp(-((x / 0.52) ** 4) - ((y - 0.25) / 0.6) ** 4)
    height = 19 + np.where(z > 0, abs(z) ** 0.75 * (31 - 34 * y - 17 * dent), 20 * np.tanh(1.8 * z))
    points = np.stack([x * girth, y * girth, height], axis=-1)
    b.add(b.main, skin(points))
    b.add(b.main.darker(0.3), *(tube(points[2:, column], 0.45, 4) for column in range(0, 36, 6)))


@kinds
def ottoman(b: Build) -> None:
    b.four(frame_wood(b), turned_leg(13, 3.2).at(19, 19))
    b.add(b.main.darker(0.06), box(48, 48, (12, 28), 3))
    top = cushion(50, 50, (24, 42), 5, 0.35)
    b.add(b.main, top)
    b.four(b.main.darker(0.4), ball((9, 9, 41.2), (1.5, 1.5, 0.6), 8))


@kinds
def chair(b: Build) -> None:
    wood = frame_wood(b)
    b.pair(wood, rod((19, 20.5, 0), (18.5, 19.5, 42), 1.5, 2.3))
    b.pair(
        wood,
        tube([(18.5, -22, 0), (18.5, -18, 25), (18.5, -17, 46), (18.5, -19, 66), (18.5, -22, 86)], (1.6, 2.2, 1.6)),
    )
    b.pair(wood, rod((18.7, 20, 18), (18.5, -19, 18), 1, sides=6))
    b.add(wood, rod((-18.6, 0, 18), (18.6, 0, 18), 1, sides=6), box(37, (-18, 20), (37, 42.5)))
    if b.material == "wooden":
        b.add(wood, box(44, (-19, 24), (42, 45.5), 1.5), box(42, (-24, -20.5), (79, 88), 1.2))
        b.add(wood, box(36, (-18.8, -16.6), (53, 57)))
        b.add(wood, *(box(near(x, 3.6), 1.2, (0, 25)).turned("x", 10).at(0, -17.6, 56) for x in spread(-11, 11, 4)))
    else:
        b.add(b.main, cushion(44, (-18, 24), (40, 49), 3, 0.25))
        b.add(b.main, cushion(43, 8, (0, 37), 3, 0.2).turned("x", 7).at(0, -16.5, 51))


@kinds
def office_chair(b: Build) -> None:
    b.add(BLACK, *rod((0, 2, 13), (0, 28, 8), 2.4, 1.7, 6).around(5), disc(3.2, 9, 26, 0, 10))
    b.add(RUBBER, *disc(3, -2, 2, 0, 10).turned("y", 90).at(0, 27, 3).around(5))
    b.add(CHROME, disc(2, 25, 42, 0, 10))
    b.add(BLACK, box(20, 24, (39, 44)), tube(curve([(0, -8, 41), (0, -26, 41), (0, -25, 75)]), 2.2, 6))
    b.add(b.main, cushion(48, (-20, 28), (42, 53), 4.5, 0.3))
    b.add(b.main, cushion(45, 10, (0, 47), 4.8, 0.3).turned("x", 7).at(0, -18.5, 57))
    b.pair(BLACK, tube(curve([(16, 0, 43), (27, 0, 42), (26, 0, 68)]), 1.5, 6), box((23, 29), (-13, 14), (67, 70), 1.4))


@kinds
def stool(b: Build) -> None:
    legs = CHROME if b.material == "leather" else b.main
    b.add(b.main, disc(17.5, 62 if b.material == "leather" else 66, 70, 1.6, 24))
    b.four(legs, rod((17.3, 17.3, 0), (9.5, 9.5, 66.5), 1.6, 1.9))
    if b.material == "wooden":
        b.add(legs, *(bar for z, r in ((20, 15), (42, 12.4)) for bar in rod((-r, r, z), (r, r, z), 1.1).around(4)))
    else:
        b.add(legs, ring(20.4, 1.1).scaled(0.88, 0.88).at(z=38))


@kinds
def bench(b: Build) -> None:
    half, wood = b.width(60, 300) / 2, frame_wood(b)
    b.four(wood, box((half - 9, half - 4), (12, 17), (0, 40), 0.6))
    b.add(wood, box(2 * half - 12, 31, (33, 39.5)), box(2 * half - 13, 4, (11.5, 14.5)))
    b.pair(wood, box((half - 8, half - 5), 26, (11, 15)))
    if b.material == "wooden":
        b.add(wood, *(box(2 * half, y, (39.8, 46), 1) for y in slots(38, 3, 0.8)))
    else:
        b.add(b.main, *(cushion(x, 38, (37, 46), 3, 0.15) for x in slots(2 * half, 3, -1)))
