"""Belongings that stand on the floor, and those that are fixed to walls."""

import math

from askway.worlds.furniture._boxes import box, cushion, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import BLACK, CHROME, GREY, RUBBER, SOOT, WHITE, cloth, plain
from askway.worlds.furniture._parts import frame, near, wheel
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, ring, rod, spread, stack, tube

kinds = Family()


@kinds
def baseball_bat(b: Build) -> None:
    """It leans on the wall, with its handle up."""
    barrel = [
        (2, 0),
        (3.3, 1),
        (3.5, 5),
        (3.4, 24),
        (2.5, 38),
        (1.5, 52),
        (1.3, 80.4),
        (2.3, 81.2),
        (2.3, 82.2),
        (1.2, 83),
    ]
    b.add(b.main, lathe(barrel, 12).turned("x", 8.6))
    b.add(
        BLACK, lathe([(1.62, 56), (1.5, 80)], 10).turned("x", 8.6), lathe([(3.3, 27), (3.2, 28.6)], 12).turned("x", 8.6)
    )


@kinds
def tennis_racket(b: Build) -> None:
    """It leans on the wall, with its head up."""
    head = ring(12.5, 1, 24, 6).scaled(y=1.3).facing(0, 0, 50.4)
    throat = [tube([(0, 0, 17), (side * 1.6, 0, 26), (side * 7.4, 0, 37.4)], 0.85, 6) for side in (-1, 1)]
    strings = []
    for share in spread(-0.84, 0.84, 11):
        reach = math.sqrt(1 - share**2)
        strings.append(
            rod((12.5 * share, 0, 50.4 - 16.2 * reach), (12.5 * share, 0, 50.4 + 16.2 * reach), 0.14, sides=3)
        )
        strings.append(
            rod((-12.5 * reach, 0, 50.4 + 16.2 * share), (12.5 * reach, 0, 50.4 + 16.2 * share), 0.14, sides=3)
        )
    grip = lathe([(1.8, 0), (1.8, 1), (1.55, 1.6), (1.5, 18)], 8)
    for paint, shapes in ((b.main, [head, *throat]), (plain("e8e8b8"), strings), (RUBBER, [grip])):
        b.add(paint, *(shape.turned("x", 9.6) for shape in shapes))


@kinds
def basketball(b: Build) -> None:
    b.add(plain("dc6c20", 0.15), ball((0, 0, 0), 11.9, 24))
    seams = [ring(11.78, 0.26, 28, 4), ring(11.78, 0.26, 28, 4).turned("y", 90)]
    seams += [ring(8.7, 0.26, 24, 4).at(z=side * 7.95).turned("y", 90) for side in (-1, 1)]
    b.add(SOOT, *(seam.turned("x", 20).turned("y", 25) for seam in seams))


@kinds
def dumbbell(b: Build) -> None:
    b.add(CHROME, rod((-16, 0, 0), (16, 0, 0), 1.5, sides=10))
    hexagon = [(6.7 * math.cos(a), 6.7 * math.sin(a)) for a in spread(0, 5 * math.pi / 3, 6)]
    b.pair(b.main, prism(hexagon, "x", (7.5, 14.6)), prism([(0.8 * y, 0.8 * z) for y, z in hexagon], "x", (6.7, 15.5)))


@kinds
def boots(b: Build) -> None:
    upper = [(10, 26, 0, 2.4, 2.6), (10.2, 26, 0, 5, 2.6), (9.4, 23.6, -1, 7.6, 2.4), (8.8, 15.6, -4.8, 10.6, 2.2)]
    shaft = [(8.6, 11.6, -6.6, 14.6, 2), (10, 12.4, -6.8, 24, 2), (11, 13.2, -7, 34, 2), (10, 12.2, -7, 34, 2)]
    b.pair(b.main, stack([*upper, *shaft, (9.4, 11.4, -7, 30, 2)], 16).at(x=7.4))
    b.pair(SOOT, stack([(9.6, 11.6, -7, 30, 2), (9.6, 11.6, -7, 32, 2)], 12).at(x=7.4))
    b.pair(b.main.darker(0.3), stack([(11, 13.2, -7, 30.4, 2), (11.4, 13.6, -7, 33, 2)], 16).at(x=7.4))
    b.pair(RUBBER, stack([(11, 27.6, 0, 1.2, 2.8), (11, 27.6, 0, 2.8, 2.8)], 16).at(x=7.4))
    b.pair(RUBBER, box(near(7.4, 8), (-12.4, -5), (0, 1.4), 0.5), box(near(7.4, 8.4), (0, 11), (0, 1.4), 0.5))


@kinds
def safe(b: Build) -> None:
    body = b.main.darker(0.35) if b.colour == "green" else b.main
    b.four(SOOT, disc(2.4, 0, 2.4, 0, 8).at(16, 12))
    b.add(body, box(42, (-22, 16.5), (2, 52), 1.6))
    b.add(SOOT, box(35, (16, 16.8), (5.5, 48.5)))
    b.add(body.paler(0.1), box(33.4, (16, 18), (6.3, 47.7), 0.6))
    b.add(CHROME, *(rod((17, 17.6, z), (17, 17.6, z + 6), 1.1) for z in (11, 37)))
    b.add(CHROME, disc(5.4, 17.6, 18.8, 0.3).facing(0, 0, 37), disc(2.2, 19, 21.4, 0.4, 10).facing(0, 0, 37))
    b.add(SOOT, disc(4.4, 18, 19.4, 0.2).facing(0, 0, 37))
    b.add(WHITE, *(box((3, 4.1), (19.2, 19.5), 0.3).turned("y", turn).at(z=37) for turn in range(0, 360, 30)))
    b.add(CHROME, disc(2, 17.6, 22, 0.4, 10).facing(0, 0, 19))
    for part in (rod((0, 0, 0), (0, 7, 0), 0.6, sides=6), ball((0, 7, 0), 1.1, 6)):
        b.add(CHROME, *(spoke.facing(0, 20.8, 19) for spoke in part.around(3)))


@kinds
def dog_bed(b: Build) -> None:
    """A bolster that is open at the front, round a cushion with a bone on it."""
    fleece = cloth("e8dcc4")._replace(pattern="wool")
    wall = curve([(13, 21.4), (29.4, 21.4), (29.4, 0), (29.4, -21.4), (0, -21.4)])
    bolster = tube([(x, y, 0) for x, y in wall], (4, 5.6, 5.6, 5.6, 5.6, 5.6), 10).scaled(z=1.55).at(z=10.3)
    b.pair(b.main, bolster, ball((13, 21.4, 10.3), (4, 4, 6.2), 10))
    b.add(b.main.darker(0.12), stack([(64, 48, 0, 0, 5), (68, 53, 0, 3, 5), (66, 51, 0, 7, 5)], 24))
    b.add(fleece, cushion(52, (-18, 21), (4, 11), 3.4))
    for x, y, radius in ((0, 0, 1.5), (-1.9, 1.8, 0.7), (-0.7, 2.7, 0.7), (0.7, 2.7, 0.7), (1.9, 1.8, 0.7)):
        b.add(WHITE, ball((x, 26.2, 2.6 + y), (radius, 0.6, 0.9 * radius), 6))
    bone = [rod((-6, 0, 0), (6, 0, 0), 1.3), *(ball((x, y, 0), 1.8, 6) for x in (-6.4, 6.4) for y in (-1.3, 1.3))]
    b.add(WHITE, *(part.turned("z", 20).at(2, 4, 12.3) for part in bone))


@kinds
def watering_can(b: Build) -> None:
    b.add(b.main, lathe([(9.5, 0), (9.5, 1), (9.2, 1.4), (8.8, 19), (9.2, 19.6), (6, 21), (5.4, 21), (5.4, 19)]))
    b.add(SOOT, disc(5.5, 19.2, 20.4, 0, 14))
    b.add(b.main, rod((7, 0, 4), (28, 0, 22), 2.1, 1.1), rod((8, 0, 17), (21, 0, 16.6), 0.4, sides=5))
    rose = lathe([(1.1, 0), (4, 4), (4, 4.6)], 12), disc(3.6, 4.4, 4.9, 0, 12)
    for paint, shape in zip((b.main, CHROME.darker(0.2)), rose, strict=True):
        b.add(paint, shape.turned("y", 50).at(27.4, 0, 21.5))
    b.add(b.main, tube(curve([(6.5, 0, 20), (4, 0, 31), (-12, 0, 29), (-19.5, 0, 16), (-9, 0, 4)]), 0.9, 6))


@kinds
def cart(b: Build) -> None:
    b.four(b.main, rod((29, 19, 9), (29, 19, 76), 1.2))
    b.four(RUBBER, wheel(0, 0, 4.4, 2.8).turned("z", 90).at(29, 19))
    b.four(GREY, box(near(29, 3), near(19, 4), (4, 10), 0.5))
    for z in (14, 42, 70):
        b.add(b.main, box(58, 38, (z, z + 1)))
        b.add(b.main, *(rail.turned("x", 90).at(z=z) for rail in frame(60, (0.2, 5), 40, 1)))
    for y in (-19, 19):
        b.add(b.main, tube(curve([(29, y, 74), (29, y, 83), (37.4, y, 84.6)], 1), 1.2))
    b.add(RUBBER, rod((37.2, -21, 84.4), (37.2, 21, 84.4), 1.6))


@kinds
def light_switch(b: Build) -> None:
    b.add(b.main.darker(0.3), box(8, (-1, -0.7), (0, 12)))
    b.add(b.main, box(7.7, (-0.9, -0.2), (0.15, 11.85), 0.3))
    b.add(GREY.darker(0.4), box(1.7, (-0.4, -0.1), (4.2, 7.8)))
    b.add(b.main, box(1.1, (0, 1.5), 1.2, 0.2).turned("x", 28).at(0, -0.5, 6.1))
    b.add(GREY, *(disc(0.35, -0.4, -0.05, 0, 8).facing(0, 0, z) for z in (2.2, 9.8)))


@kinds
def blinds(b: Build) -> None:
    width, height = b.width(30, 400), b.height(30, 260)
    b.add(b.main, box(width, 5, (height - 5, height), 0.5), box(width - 2, 3.6, (0, 1.8), 0.5))
    slat = prism([(-1.7, 1.9), (0.3, 0.3), (1.7, -1.9), (0, 0)], "x", width - 2)
    for z in spread(4.4, height - 7, round(height / 5.2)):
        b.add(b.main.darker(0.04), slat.at(z=z))
        b.add(b.main.darker(0.3), box(width - 2.2, (1.3, 1.75), (z - 2.1, z - 1.5)))
    b.pair(b.main.darker(0.25), box(near(0.32 * width, 1.2), (1.8, 2), (1, height - 4)))
    b.add(b.main.darker(0.35), rod((width / 2 - 5, 2.2, 0.25 * height), (width / 2 - 5, 2.2, height - 4), 0.3, sides=5))
