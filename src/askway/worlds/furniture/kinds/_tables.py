"""Tables and desks. Their tops are flat and at the top of the box, as things stand on them."""

from askway.worlds.furniture._boxes import box, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import (
    BLACK,
    BLUE,
    BRASS,
    CHINA,
    CHROME,
    GREY,
    OAK,
    RED,
    SOOT,
    STEEL,
    WALNUT,
    WHITE,
    YELLOW,
    Paint,
    plain,
)
from askway.worlds.furniture._parts import carcass, drawer, handle, inset, near, slots, turned_leg
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, ring, rod, spread, tube

kinds = Family()


def _table(b: Build, width: float, depth: float, height: float, leg: float) -> Paint:
    """Wood has turned legs and an apron; other tops lie on a metal frame. Gives the frame's paint."""
    x, y = width / 2 - leg - 3, depth / 2 - leg - 3
    if b.material == "wooden":
        b.add(
            b.main, box(width, depth, (height - 3.6, height), 1.2), box(2 * x + 2, 2 * y + 2, (height - 10, height - 3))
        )
        b.four(
            b.main,
            turned_leg(height - 11, leg).at(x, y),
            box(near(x, 2 * leg), near(y, 2 * leg), (height - 12, height - 3)),
        )
        return b.main
    metal = {"glass": CHROME, "metal": b.main}.get(b.material, BRASS if b.colour == "black" else BLACK)
    under = height - (1.6 if b.material == "glass" else 3.2)
    b.add(b.main, box(width, depth, (under, height), 0.7))
    if b.material == "glass":
        # What a clear top would show: its green edge, and the frame below it.
        b.add(plain("7fb8b0", 0.8), box(width + 0.4, depth + 0.4, (under + 0.2, height - 0.5)))
        b.four(CHROME.darker(0.2), disc(2.2, height - 0.4, height + 0.2, 0, 10).at(x, y))
    b.four(metal, box(near(x, 3), near(y, 3), (0, under + 0.2), 0.4))
    b.pair(metal, box(near(x, 2.4), 2 * y, (under - 3, under + 0.1)))
    b.add(metal, *(box(2 * x, near(side, 2.4), (under - 2.9, under + 0.1)) for side in (-y, y)))
    return metal


@kinds
def coffee_table(b: Build) -> None:
    width, depth = b.width(50, 240), b.depth(40, 140)
    _table(b, width, depth, 42, 3)
    b.add(b.main, box(width - 11, depth - 11, (11, 13), 0.5))


@kinds
def dining_table(b: Build) -> None:
    _table(b, b.width(70, 400), b.depth(60, 160), 76, 4.4)


@kinds
def console_table(b: Build) -> None:
    width = b.width(60, 240)
    _table(b, width, 34, 80, 2.6)
    b.add(b.main, box(width - 10, 24, (15, 17), 0.5))
    if b.material == "wooden":
        for x in slots(width - 19, 2, 2):
            drawer(b, b.main, x, 11.5, (66, 75.5), knobs=1)


@kinds
def side_table(b: Build) -> None:
    b.add(b.main, disc(22, 51.2, 54, 0.9, 32).flat_textured())
    if b.material == "wooden":
        column = [(3.6, 12), (4, 17), (2.2, 21), (4.4, 29), (3.4, 35), (2, 42), (2.6, 47), (7, 51.4)]
        b.add(
            b.main,
            lathe(column, 12),
            *tube(curve([(0, 2, 17), (0, 12, 17), (0, 14, 3), (0, 21, 1.6)]), (2.2, 1.5)).around(3),
        )
    else:
        metal = b.main if b.material == "metal" else BRASS
        b.add(metal, ring(20.6, 1, 32).at(z=50.4), *rod((0, 21, 0), (0, 19, 51), 1.1).around(4, 45))
        b.add(b.main, disc(20, 16, 17.6, 0.5, 32).flat_textured())


@kinds
def desk(b: Build) -> None:
    half = b.width(90, 240) / 2
    body = WHITE if b.material == "glass" else b.main
    b.add(b.main, box(2 * half, 64, (70.5, 74), 1))
    carcass(b, body, (2 - half, 42 - half), (-30, 27), (3, 70.7))
    b.add(body.darker(0.4), box((4 - half, 40 - half), (-28, 24), (0, 3.2)))
    for z in ((4, 32), (33, 51), (52, 69.5)):
        drawer(b, body, (3 - half, 41 - half), 27, z)
    if b.material == "wooden":
        b.add(
            body,
            box((half - 5, half - 2), (-30, 29), (0, 70.7), 0.5),
            box((42 - half, half - 5), (-27, -25), (32, 70.6)),
        )
        b.add(body.darker(0.2), box((42 - half, half - 5), (-20, 27), (61.5, 70.6)))
        drawer(b, body, (43.5 - half, half - 6), 27, (61, 69.5))
    else:
        loop = [(-28, 71), (-28, 36), (-28, 5), (-25, 1.7), (25, 1.7), (28, 5), (28, 36), (28, 71)]
        b.add(CHROME if b.material == "glass" else b.main, tube([(half - 5, y, z) for y, z in loop], 1.7))


@kinds
def dressing_table(b: Build) -> None:
    b.add(b.main, box(96, 44, (73, 76), 1.3))
    b.four(b.main, tube(curve([(42, 15, 62), (46, 19, 46), (40, 14, 14), (44, 18, 0.5)]), (3, 2.2, 1.4, 1.2)))
    carcass(b, b.main, 91, (-20, 17.5), (61, 73.2))
    drawer(b, b.main, 40, 17.5, (62, 72), knobs=2)
    for x in ((-44.5, -21), (21, 44.5)):
        carcass(b, b.main, x, (-19.5, 17.4), (49, 61.2))
        drawer(b, b.main, inset(x, 0.3), 17.5, (62, 72), knobs=1)
        drawer(b, b.main, inset(x, 0.3), 17.5, (50, 61), knobs=1)
    b.add(b.main, *(disc(5, 15.5, 17.2, 0, 12).facing(x, 0, 61.5) for x in spread(-14, 14, 4)))


@kinds
def workbench(b: Build) -> None:
    b.add(b.main.paler(0.1), *(box(150, y, (83, 90), 0.6) for y in slots((-30, 20), 3, 0.2)))
    b.four(b.main, box((60, 69), (18, 27), (0, 83.2), 0.5).scaled(y=0.85).at(y=-5))
    b.add(b.main, box(134, (-26, 16), (16, 20)), box(130, (-25, 16), (68, 83.1)))
    for span in slots((-56, 24), 2, 3):
        drawer(b, b.main, span, 16, (69.5, 81.5))
    vice = plain("2f5fa8", 0.4)
    b.add(vice, box((34, 56), (19, 22), (76, 89.8), 0.6), box((34, 56), (24, 27), (76, 89.8), 0.6))
    b.add(CHROME, rod((45, 18, 80), (45, 30, 80), 1.4), rod((41, 29, 66), (47, 29, 87), 0.8))
    b.add(RED, box((-55, -15), (-10, 12), (20, 37), 1.5))
    b.add(BLACK, handle(0, 0, 0, 14).turned("x", 90).at(-35, 1, 37))
    for x, label in ((8, BLUE), (28, YELLOW)):
        b.add(STEEL, disc(8.5, 20, 39, 0.5, 14).at(x, 4))
        b.add(label, disc(8.8, 24, 35, 0, 14).at(x, 4))
    for x in (-72, 72):
        b.add(OAK, rod((x, 0, 48), (x, 0, 76), 1.3))
        b.add(GREY, box(near(x, 3), (-6, 6), (75, 79), 0.6))


@kinds
def pool_table(b: Build) -> None:
    baize = plain("1f8a4c") if b.colour == "green" else Paint(b.main.colour)
    b.four(WALNUT, lathe([(8, 0), (9, 4), (6, 9), (8, 22), (12, 40), (8, 48), (10, 56)], 12).at(90, 42))
    b.add(WALNUT, box(214, 114, (54, 73), 2))
    b.add(baize, box(208, 108, (72, 74.3)))
    b.pair(WALNUT, box((103, 112), 123.8, (70, 79.4), 1.6))
    b.add(WALNUT, *(box(208, y, (70.1, 79.3), 1.6) for y in ((53, 62), (-62, -53))))
    b.four(baize.darker(0.15), box((6, 96), (49, 53.5), (74, 78.8)))
    b.pair(baize.darker(0.15), box((99, 103.5), 92, (74, 78.8)))
    b.four(SOOT, disc(6.5, 73, 79.8, 0, 12).at(103, 53))
    b.add(SOOT, *(disc(6, 73, 79.8, 0, 12).at(0, y) for y in (-55, 55)))
    b.four(WHITE, *(disc(0.9, 79, 79.6, 0, 6).at(x, 58) for x in (26, 52, 78)))
    colours = (YELLOW, BLUE, RED, plain("ea8428"), BLACK, plain("7d4ca6"), plain("7a2020"))
    rack = [(40 + 5 * row, 5.8 * (place - row / 2)) for row in range(5) for place in range(row + 1)]
    for number, (x, y) in enumerate(rack):
        b.add(colours[number % 7], ball((x, y, 77.1), 2.85, 8))
    b.add(CHINA, ball((-48, 6, 77.1), 2.85, 8))
    b.add(OAK.paler(), rod((-92, -34, 75.8), (48, -24, 75), 1.5, 0.7))


@kinds
def ironing_board(b: Build) -> None:
    side = [(-60, 14), (-57, 18), (0, 18), (22, 16), (42, 11), (56, 4.5), (60, 0)]
    outline = side + [(x, -y) for x, y in side[-2::-1]]
    b.add(b.main, prism(outline, "z", (73, 76.5)))
    legs = WHITE.darker(0.15)
    for y in (-1, 1):
        b.add(legs, rod((-44, 8 * y, 1.5), (28, 5 * y, 73), 1.2), rod((40, 5 * y, 1.5), (-38, 10 * y, 73), 1.2))
    b.add(legs, *(rod((x, -17, 1.4), (x, 17, 1.4), 1.4) for x in (-44, 40)))
    sole = [(-46, -6), (-34, -6), (-26, -3.6), (-21, 0), (-26, 3.6), (-34, 6), (-46, 6)]
    b.add(CHROME, prism(sole, "z", (76.4, 77.8)))
    b.add(WHITE, ball((-35, 0, 78.5), (12, 5.4, 4.5)))
    b.add(plain("2a86b8", 0.4), tube(curve([(-44, 0, 79), (-45, 0, 87), (-30, 0, 87), (-26, 0, 80)]), 1.6))
