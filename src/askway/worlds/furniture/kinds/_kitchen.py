"""Kitchen units and what cooks, boils and toasts."""

import numpy as np

from askway.worlds.furniture import _faces
from askway.worlds.furniture._boxes import box, panel, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import (
    BLACK,
    CHROME,
    DARK_GLASS,
    GLASS,
    GREY,
    LIGHT,
    RED,
    RUBBER,
    SOOT,
    WHITE,
    YELLOW,
    Paint,
    paint_of,
    plain,
)
from askway.worlds.furniture._parts import (
    bottle,
    carcass,
    door,
    drawer,
    frame,
    handle,
    hardware,
    middle,
    near,
    slots,
    tap,
)
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, ring, spread, stack, tube
from askway.worlds.furniture._shape import skin

kinds = Family()

_WORKTOP = Paint(plain("e6e3dc").colour, "marble")


def _plinth(b: Build, width: float) -> None:
    b.add(plain("38383a"), box(width, (-29, 20), (0, 10)))


def _dials(b: Build, xs: list[float], y: float, z: float, radius: float = 1.9) -> None:
    b.add(CHROME if b.colour == "black" else BLACK, *(disc(radius, -0.3, 2, 0, 10).facing(x, y, z) for x in xs))


@kinds
def counter(b: Build) -> None:
    width = b.width(30, 400)
    _plinth(b, width)
    carcass(b, b.main, width, (-30, 25), (10, 86))
    b.add(_WORKTOP, box(width, 60, (86, 90), 0.5))
    for unit in slots(width - 0.8, max(round(width / 60), 1), 0.8):
        drawer(b, b.main, unit, 25, (70, 85.2))
        for x in slots(unit, 2, 0.7):
            door(b, b.main, x, 25, (10.5, 69), 5)
        b.add(hardware(b), *(handle(middle(unit) + side, 27, 57, 12, upright=True) for side in (-2.8, 2.8)))


@kinds
def kitchen_island(b: Build) -> None:
    width = b.width(90, 320)
    body = Paint(b.main.colour) if b.material == "marble" else b.main
    b.add(b.main if b.material == "marble" else _WORKTOP, box(width, 80, (85, 90), 0.8))
    b.add(body.darker(0.5), box(width - 18, 52, (0, 10)))
    b.add(body, box(width - 10, 60, (9, 85.2)))
    # Doors on both sides, as it stands in the open.
    first = len(b.parts)
    b.add(body.darker(0.7), box(width - 13, (29, 30.3), (11, 84)))
    for x in slots(width - 12, round(width / 50), 1):
        drawer(b, body, x, 30, (69, 84))
        door(b, body, x, 30, (10, 68))
        b.add(hardware(b), handle(middle(x), 32, 65, 13))
    b.parts += [(paint, shape.scaled(y=-1)) for paint, shape in b.parts[first:]]
    b.pair(body, *(rail.turned("z", -90) for rail in frame(60, (width / 2 - 5, width / 2 - 3.5), (9, 85), 7)))


@kinds
def kitchen_sink(b: Build) -> None:
    """A butler's sink, set low between two strips of worktop so that its tap fits under their level."""
    units = paint_of("white", "wooden")
    _plinth(b, 80)
    carcass(b, units, 68, (-30, 25), (10, 52))
    b.pair(units, box((34, 40), (-30, 27), (10, 86)))
    b.pair(_WORKTOP, box((33.5, 40), 60, (86, 90), 0.5))
    b.add(paint_of("white", "tiled"), box(68, (-30, -28), (52, 89.8)))
    for x in slots(67, 2, 0.7):
        door(b, units, x, 25, (10.5, 51), 5)
    b.pair(GREY.darker(0.4), handle(2.8, 27, 41, 12, upright=True))
    bowl = [(68, 58, 1, 52, 14), (68, 58, 1, 71, 14), (67, 57, 1, 72, 14), (61, 42, 5.5, 72, 8), (59, 40, 5.5, 70, 8)]
    b.add(b.main, stack([*bowl, (56, 37, 5.5, 58, 7), (48, 30, 5.5, 56, 5)]))
    b.add(GREY.darker(0.4), disc(3.6, 55, 56.4, 0, 12).at(0, 2))
    tap(b, -22, 72, 18, 19)
    b.add(plain("58b868", 0.4), bottle(15, 2.8).at(-25, -22, 72))
    b.add(YELLOW, box((19, 28), (-25, -19), (72, 75), 0.8))


@kinds
def stove(b: Build) -> None:
    _plinth(b, 58)
    b.add(b.main, box(60, (-30, 25), (4, 87), 0.6), box(59.6, (20, 27.5), (74, 86.6), 1))
    b.add(SOOT, box(58, (24, 25.3), (5, 74)))
    b.add(b.main, box(58.6, (25, 27), (20, 73), 0.8), box(58.6, (25, 27), (5, 19), 0.8))
    b.add(DARK_GLASS, box(45, (26, 27.4), (28, 60), 0.6))
    b.add(GREY, *(box(40, (27, 27.6), near(z, 0.5)) for z in (38, 48)))
    b.add(CHROME, handle(0, 27, 67, 48, radius=1.1))
    _dials(b, [-24, -17, -10, 10, 17, 24], 27.5, 80.5)
    b.add(_faces.readout("180", "ff9030"), panel(10, 27.8, (78, 83)))
    b.add(plain("303034", 0.6), box(57, (-28, 24), (86, 87.6), 0.5))
    for x in (-14, 14):
        for y in (-15, 11):
            b.add(CHROME, disc(7, 87, 88.2, 0, 14).at(x, y))
            b.add(SOOT, disc(4, 88, 89.2, 0, 10).at(x, y), ring(10.5, 0.7, 14, 4).at(x, y, 88.6))
            b.add(SOOT, box(near(x, 25), near(y, 1.1), (89, 90)), box(near(x, 1.1), near(y, 24), (89, 89.9)))


@kinds
def dishwasher(b: Build) -> None:
    _plinth(b, 60)
    b.add(b.main.darker(0.3), box(60, (-30, 24), (10, 86)))
    b.add(_WORKTOP, box(60, 60, (86, 90), 0.5))
    b.add(b.main, box(59, (24, 27), (10.5, 73), 1))
    b.add(BLACK if b.colour != "black" else GREY, box(59, (24, 27), (73.6, 85.4), 1))
    b.add(CHROME.darker(0.15), handle(0, 27, 67, 46, radius=1.2))
    b.add(_faces.readout("1:25", "6fe0e8"), panel((-24, -13), 27.3, (77, 82.5)))
    b.add(WHITE, *(disc(1.1, 26, 27.6, 0, 8).facing(x, 0, 79.5) for x in spread(-4, 22, 6)))
    b.add(GREY, box(8, (26, 27.3), (18, 19.6)))


@kinds
def range_hood(b: Build) -> None:
    b.add(b.main, box(60, 48, (0.4, 5), 0.5), box(24, (-24, -2), (20, 56), 0.5))
    corners = np.array([(1, -1), (1, 1), (1, 1), (-1, 1), (-1, 1), (-1, -1), (-1, -1), (1, -1)])
    rows = [
        [(x * a, y * c + shift, z) for x, y in corners]
        for a, c, shift, z in ((29.6, 23.6, 0, 5), (11.6, 10.6, -13, 22))
    ]
    b.add(b.main, skin(np.array(rows), wraps=False))
    b.pair(GREY.darker(0.3), box((1, 26), (-19, 12), (0.1, 1)))
    b.pair(LIGHT, disc(2.6, 0, 1, 0, 10).at(19, 18))
    b.add(GREY.darker(0.5), *(disc(0.9, 23, 24.3, 0, 8).facing(x, 0, 2.7) for x in spread(-6, 6, 4)))


@kinds
def microwave(b: Build) -> None:
    b.four(RUBBER, disc(1.6, 0, 1.4, 0, 8).at(19, 12))
    b.add(b.main, box(48, (-18, 15), (1.2, 28), 1.2))
    b.add(BLACK, box((-8.5, 22), (14, 15.5), (4, 25), 0.7), box((-22.5, -13), (14, 15.4), (3, 26), 0.5))
    b.add(plain("4c5258", 0.7), box((-5, 19), (15, 15.8), (7, 22), 0.3))
    b.add(CHROME, handle(-10.8, 15, 14.5, 19, upright=True))
    b.add(_faces.readout("0:30", "70f0a0"), panel((-21.7, -13.8), 15.7, (21, 25)))
    keys = [box(near(x, 1.8), (15, 15.8), near(z, 1.4)) for x in (-20.4, -17.8, -15.2) for z in spread(11, 18.5, 4)]
    b.add(WHITE.darker(0.2), *keys, disc(2.2, 15, 16.6, 0, 12).facing(-17.8, 0, 6.4))


@kinds
def toaster(b: Build) -> None:
    b.add(BLACK, box(25, 17.4, (0, 2), 0.8))
    b.add(b.main, box(25.4, 17.6, (1, 15.5), 4))
    slice_ = [(-5, 12), (5, 12), (5, 17), (5.8, 18.4), (4, 19.7), (0, 20), (-4, 19.7), (-5.8, 18.4), (-5, 17)]
    for y in (-3, 3):
        b.add(SOOT, box(17, near(y, 3), (14, 15.7)))
        b.add(plain("9c6028"), prism(slice_, "y", near(y, 1.3)))
        b.add(plain("e4b870"), prism([(x * 0.85, z - 0.7) for x, z in slice_], "y", near(y, 1.6)))
    b.add(BLACK, box((12, 15.3), 4.4, (10, 11.6), 0.5), box((12, 12.9), 1, (4, 12)))
    _dials(b, [0], 7.6, 5.6, 1.7)


@kinds
def kettle(b: Build) -> None:
    b.add(b.main, lathe([(7.6, 0), (8, 1.2), (7.8, 5), (6.9, 9.5), (5.2, 13), (3.8, 14.2), (2, 15.2), (0, 15.4)]))
    b.add(b.main, tube(curve([(5.5, 0, 5), (9.4, 0, 7), (9.6, 0, 12), (11.6, 0, 14)]), (2.2, 1.3, 0.8)))
    b.add(BLACK, ball((0, 0, 16.2), 1.3, 8), ring(4.3, 0.25, 16, 4).at(z=13.9))
    b.add(BLACK, tube(curve([(4.8, 0, 12.5), (6.6, 0, 23), (-6.6, 0, 24), (-5.6, 0, 11.5)]), (0.5, 1.1, 1.1, 0.5)))


@kinds
def coffee_maker(b: Build) -> None:
    b.add(b.main, box(22, 30, (0, 4), 1.6), box(21, (-14.8, -4), (3, 30), 1.8), box(22, (-15, 13), (26, 36), 3))
    b.add(BLACK, lathe([(4, 21.5), (7.5, 26.5)], 14).at(0, 5), disc(7.6, 3, 4.6, 0, 16).at(0, 5.5))
    b.add(plain("38200f", 0.8), lathe([(6.4, 4.6), (8.2, 7), (8.4, 10), (7.8, 13)], 16).at(0, 5.5))
    b.add(GLASS, lathe([(7.8, 13), (6.8, 16), (5.6, 18)], 16).at(0, 5.5))
    b.add(BLACK, disc(5.9, 17.6, 20, 0.5, 16).at(0, 5.5))
    b.add(BLACK, tube(curve([(5, 0, 18.5), (12, 0, 19), (12, 0, 9), (8, 0, 8)]), 0.9, 6).turned("z", 38).at(0, 5.5))
    b.add(_faces.readout("7:00", "6fe0e8"), panel(8, 13.3, (29, 33)))
    b.add(RED, disc(0.9, 14, 15.3, 0, 8).facing(-7, 0, 2))


@kinds
def pot(b: Build) -> None:
    b.add(b.main, lathe([(9.4, 0), (10.2, 1), (10.2, 10.4), (10.8, 11)], 24).scaled(0.9, 1.1))
    b.add(b.main.paler(0.1), lathe([(10.4, 11.2), (9, 12.2), (5, 13.3), (0, 13.6)], 24).scaled(0.9, 1.1))
    b.add(BLACK, lathe([(0.8, 13.4), (0.8, 14.6), (2, 15.2), (1.6, 16)], 10))
    b.pair(BLACK, handle(0, 0, 9, 7).turned("z", -90).at(x=8.8))


@kinds
def bowl(b: Build) -> None:
    outside = [(5.6, 0), (5.6, 0.8), (9.4, 2.6), (12.4, 5.8), (13.8, 9.2), (14, 10)]
    b.add(b.main, lathe([*outside, (13.3, 10), (11.8, 6.2), (9, 3.4), (5, 1.8), (0, 1.5)], 28))
    for code, x, y in (("d03428", 4, 2), ("ee9020", -4, 2.5), ("98c040", 0, -4.4)):
        b.add(plain(code, 0.4), ball((x, y, 6.2), 3.8))
