"""Cupboards and chests, which hide what they hold."""

import math

import numpy as np

from askway.worlds.furniture import _faces
from askway.worlds.furniture._boxes import box, cushion, panel, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import (
    ASSORTED,
    BLACK,
    BLUE,
    CHROME,
    DIGITS,
    LEAF,
    RED,
    RUBBER,
    SOOT,
    WHITE,
    YELLOW,
    cloth,
    plain,
)
from askway.worlds.furniture._parts import (
    carcass,
    door,
    drawer,
    handle,
    hardware,
    inset,
    knob,
    middle,
    near,
    slots,
    wheel,
)
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, rod, sheet, spread, stack, tube

kinds = Family()


def _chest(b: Build, width: float, depth: float, height: float, legs: float) -> float:
    """A top, a body and legs. Gives the y of the body's front."""
    front = depth / 2 - 4.4
    b.add(b.main, box(width, (-depth / 2, front + 3.2), (height - 3, height), 1))
    carcass(b, b.main, width - 3, (0.5 - depth / 2, front), (legs, height - 2.8))
    b.four(b.main, rod((width / 2 - 5, depth / 2 - 7, 0), (width / 2 - 7, depth / 2 - 8, legs + 0.5), 1.5, 2.6))
    return front


@kinds
def nightstand(b: Build) -> None:
    front = _chest(b, 44, 40, 54, 13)
    for z in slots((14, 50), 2, 1):
        drawer(b, b.main, 39, front, z, knobs=1)


@kinds
def dresser(b: Build) -> None:
    width = b.width(60, 220)
    front = _chest(b, width, 46, 84, 10)
    for x in slots(width - 5, 2, 1):
        drawer(b, b.main, x, front, (66, 80), knobs=1)
    for z in slots((11, 65), 3, 1):
        drawer(b, b.main, width - 5, front, z, knobs=2)


@kinds
def sideboard(b: Build) -> None:
    width = b.width(80, 300)
    front = _chest(b, width, 44, 84, 14)
    for number, x in enumerate(slots(width - 5, round(width / 38), 0.8)):
        drawer(b, b.main, x, front, (67, 80))
        door(b, b.main, x, front, (15, 66))
        b.add(hardware(b), knob(x[0] + 3 if number % 2 else x[1] - 3, front + 2, 50))


@kinds
def wardrobe(b: Build) -> None:
    width = b.width(70, 300)
    carcass(b, b.main, width - 6, (-29, 24), (7, 198))
    b.add(b.main, box(width - 3, (-28.9, 26.6), (0, 8), 0.8), box(width - 3, (-28.9, 27), (196, 200), 0.8))
    b.add(b.main, box(width, (-28.8, 29), (199.5, 204), 1.2))
    for number, x in enumerate(slots(width - 8, max(round(width / 56), 2), 0.9)):
        drawer(b, b.main, x, 24, (9, 32))
        door(b, b.main, x, 24, (33, 195), 7)
        b.add(hardware(b), handle(x[0] + 3.5 if number % 2 else x[1] - 3.5, 26, 110, 20, upright=True, radius=0.9))


@kinds
def tv_stand(b: Build) -> None:
    half = b.width(110, 300) / 2
    b.add(b.main, box(2 * half, (-21, 19.5), (45, 48), 1), box(2 * half - 2, (-20.5, 18.5), (10, 12.5)))
    b.four(b.main, rod((half - 8, 14, 0), (half - 11, 12, 10.5), 1.4, 2.5))
    b.add(b.main, box(62, (-20, 16), (28, 29.8)))
    b.add(b.main.darker(0.4), box(62, (-20.4, -19), (12, 45.2)))
    for side in (-1, 1):
        x = (30 * side, (half - 1.5) * side)
        carcass(b, b.main, x, (-20.2, 16.5), (12.4, 45.2))
        door(b, b.main, inset(x, 0.6), 16.5, (13, 44.4), 4.5)
        b.add(hardware(b), knob(33 * side, 18.5, 32))
    b.add(BLACK, box(42, (-14, 14), (29.8, 36), 0.6), box((-24, 6), (-12, 13), (12.5, 19), 0.6))
    b.add(DIGITS, box((-4, 6), (13, 14.3), (32, 34)))
    b.add(CHROME, knob(-14, 13, 33, 1.4))
    for level in range(4):
        b.add(ASSORTED[level], box((11, 25), (-4, 15 - level % 2), (12.5 + 1.8 * level, 14.2 + 1.8 * level)))


@kinds
def cabinet(b: Build) -> None:
    width = b.width(30, 240)
    carcass(b, b.main, width, (-17, 12), (0, 67))
    b.add(b.main, box(width, (-17, 15.5), (67, 70), 0.8))
    for number, x in enumerate(slots(width - 0.8, max(round(width / 32), 1), 0.7)):
        door(b, b.main, x, 12, (0.4, 66.4), 5)
        b.add(hardware(b), handle(x[0] + 2.6 if number % 2 else x[1] - 2.6, 14, 14, 12, upright=True))


@kinds
def filing_cabinet(b: Build) -> None:
    b.add(b.main, box(42, (-28, 23), (0, 104), 0.8))
    b.add(SOOT, box(38.6, (22, 23.3), (4.2, 101)))
    for z in slots((5, 100.2), 3, 1):
        b.add(b.main, box(37, (23, 25), z, 0.6))
        b.add(hardware(b), handle(0, 25, middle(z) - 2, 14, radius=0.9), box(11, (24, 25.3), near(z[1] - 8, 6)))
        b.add(WHITE, box(9, (24, 25.6), near(z[1] - 8, 4.2)))
    b.add(CHROME, disc(1.1, 24, 25.5, 0, 8).facing(-14, 0, 96))


@kinds
def toy_box(b: Build) -> None:
    b.add(b.main, box(72, (-20, 18), (3, 41), 1.5))
    b.add(b.main.paler(0.25), box(76, 42, (40.5, 46), 2))
    b.four(b.main.darker(), ball((31, 14, 3), 3, 8))
    b.add(_faces.toy_letters(), panel(58, 18.3, (13, 31)))
    b.pair(YELLOW, handle(0, 0, 30, 14, radius=1).turned("z", -90).at(x=35))
    for x, paint in zip(spread(-24, 24, 5), (RED, YELLOW, BLUE, LEAF, RED), strict=True):
        b.add(paint, disc(2, 17, 18.6, 0, 10).facing(x, 0, 8), disc(2, 17, 18.6, 0, 10).facing(-x, 0, 36))


def _box(b: Build) -> None:
    """Filed by hand, as its name is taken."""
    b.add(b.main, box(49.6, 39.6, (0, 38.6), 0.4))
    for side in (-1, 1):
        b.add(b.main.paler(0.08), box(50, (0.3 * side, 20 * side), (38.7, 39.6)))
    tape = plain("a87434" if b.colour == "white" else "dcc08c", 0.5)
    b.add(tape, box(50.4, 6, (29, 40)))
    b.add(_faces.shipping_label(), panel((-20, -4), 20.1, (18, 31)))
    ink = b.main.darker(0.75)
    for x in (12, 18):
        b.add(
            ink,
            prism([(x - 2.4, 13), (x + 2.4, 13), (x, 17.5)], "y", (19, 20.1)),
            box(near(x, 1.5), (19, 20.1), (7, 13)),
        )
    b.add(ink, box((9, 21), (19, 20.1), (4.5, 5.8)))
    b.pair(ink, box((24, 25.05), 10, (22, 25.5)))


kinds["box"] = _box


@kinds
def suitcase(b: Build) -> None:
    b.add(b.main, box(46, 26, (5, 56), 5))
    b.add(BLACK, stack([(46.8, 51.8, 0, -0.7, 9), (46.8, 51.8, 0, 0.7, 9)]).facing(0, 0, 30.5))
    b.add(b.main.paler(0.08), *(box(near(x, 3.6), 28, (11, 50), 1.2) for x in spread(-14, 14, 5)))
    b.four(RUBBER, wheel(18, 8, 2.9, 3.4))
    b.pair(CHROME, rod((8, -7, 55), (8, -7, 68), 0.9))
    b.add(BLACK, box(20, (-8.6, -5.4), (67, 70), 1.2), handle(0, 0, 0, 14, radius=1).turned("x", 90).at(0, 4, 56))


@kinds
def toolbox(b: Build) -> None:
    b.add(b.main, box(45, 20, (0, 11.6), 0.8))
    b.add(SOOT, box(44, 19, (11, 12.5)))
    b.add(b.main, prism([(-10.5, 12.1), (10.5, 12.1), (10.5, 14.5), (6, 18), (-6, 18), (-10.5, 14.5)], "x", 46))
    b.add(BLACK, handle(0, 0, 0, 18, radius=1).scaled(y=1.25).turned("x", 90).at(z=18))
    b.pair(CHROME, box((12, 15.5), (9.5, 11.5), (8, 14.5), 0.5))


@kinds
def trash_can(b: Build) -> None:
    b.add(b.main, lathe([(14, 2), (14, 14), (14, 30), (14, 45)], 24))
    b.add(BLACK, disc(14.6, 0, 4, 0.5, 24), disc(14.8, 43.5, 46, 0.5, 24), box(10, (-15, -12), (38, 47), 0.6))
    b.add(b.main, lathe([(14.6, 45.8), (14.4, 47.6), (12, 50), (7, 51.5), (0, 52)], 24))
    b.add(BLACK if b.colour != "black" else CHROME, box(10, (12, 16.2), (1.5, 3.4), 0.8))


def _woven(b: Build, width: float, depth: float, height: float) -> None:
    """An open basket with a thick rim."""
    walls = [(0.8, 0), (0.88, 0.3), (0.93, 0.65), (0.96, 0.96), (1, 0.97), (1, 1.03), (0.9, 1.03), (0.76, 0.08)]
    b.add(b.main, stack([(width * r, depth * r, 0, height * z, 3) for r, z in walls]))


@kinds
def laundry_basket(b: Build) -> None:
    _woven(b, 42, 36, 48)
    if b.material != "wicker":
        for z, grow in ((12, 0.865), (22, 0.905), (32, 0.935), (40, 0.95)):
            for step in range(16):
                sin, cos = math.sin(step * math.pi / 8), math.cos(step * math.pi / 8)
                reach = grow * (abs(sin) ** 3 + abs(cos) ** 3) ** (-1 / 3)
                b.add(b.main.darker(0.6), ball((21 * reach * cos, 18 * reach * sin, z), (1.1, 1.1, 3), 4))
    for paint, (x, y, z) in (("f4f2ec", (-6, -3, 50)), ("6c94c8", (7, -2, 48)), ("e8a0a8", (-1, 6, 47))):
        b.add(cloth(paint), cushion(22, 17, 13, 6, 0.4).turned("y", 2 * x).turned("z", 9 * y).at(x, y, z))
    drape = curve([(4, 52), (19, 52.5), (18.6, 42), (18, 29)])
    b.add(
        cloth("f4f2ec"),
        sheet(np.array([[(x, y + 0.4 * math.sin(x), z) for x in spread(11, -3, 7)] for y, z in drape[::-1]])),
    )


@kinds
def basket(b: Build) -> None:
    _woven(b, 32, 26, 11)
    arch = [(15 * math.cos(a), 0, 10 + 9 * math.sin(a)) for a in spread(0, math.pi, 13)]
    b.add(b.main.darker(0.1), tube(arch, 1))
