"""Screens and other electronics."""

from askway.worlds.furniture import _faces
from askway.worlds.furniture._boxes import box, panel
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import BLACK, CHROME, GREY, RED, SOOT, WHITE, Paint, plain
from askway.worlds.furniture._parts import near, slots
from askway.worlds.furniture._rounds import ball, disc, lathe, ring, spread

kinds = Family()


@kinds
def tv(b: Build) -> None:
    b.add(b.main, box(122, (-1.5, 1.5), (7, 76), 0.8), box(80, (-5, -1), (14, 56), 2))
    b.add(_faces.dark_screen(), panel(117, 1.8, (10.5, 73.5)))
    b.add(b.main, box(52, 20, (0, 1.8), 0.8), box(14, (-4, -1), (1, 16), 0.8))
    b.add(CHROME, box(7, (1, 1.8), (8.2, 9.3)))
    b.add(Paint(RED.colour, unlit=True), box((-56, -55), (1, 1.8), (8.2, 9.2)))


@kinds
def monitor(b: Build) -> None:
    b.add(b.main, box(56, (-1, 1.4), (9, 42), 0.7), box(30, (-3, 0), (16, 36), 1.4))
    b.add(_faces.desktop(), panel(53, 1.7, (11.4, 40.5)))
    b.add(b.main, disc(9, 0, 1.4, 0.5).scaled(x=1.35), box(6, (-5, -2.6), (1, 28), 0.8))


@kinds
def laptop(b: Build) -> None:
    b.add(b.main, box(34, (-7.5, 12), (0, 1.4), 0.6))
    keys = plain("505058") if b.colour == "black" else BLACK
    b.add(keys, *(box(x, y, (1, 1.7)) for x in slots(30, 11, 0.5) for y in slots((-6, 4), 4, 0.5)))
    b.add(b.main.darker(0.2), box(10, (5.4, 11), (1, 1.55)))
    for paint, shape in ((b.main, box(34, 0.8, (0, 21.6), 0.35)), (_faces.desktop(), panel(31.4, 0.6, (1.8, 20.3)))):
        b.add(paint, shape.turned("x", 12).at(0, -7.2, 0.8))


@kinds
def printer(b: Build) -> None:
    b.add(b.main, box(40, (-14, 10), (0, 12), 1.6), box(39, (-13.5, 9.5), (12.3, 14.6), 1))
    b.add(SOOT, box(38, (-13, 9), (11, 13)), box(27, (9, 10.3), (2.6, 7.6)))
    b.add(GREY.darker(0.3), box(25, (9, 18), (2.2, 3), 0.3), box(25, 0.6, (0, 7)).turned("x", 22).at(0, -14, 12))
    b.add(WHITE.paler(1), box(21, (9, 17.4), (3.2, 3.7)), box(21, 0.4, (0, 10.6)).turned("x", 22).at(0, -13.3, 12.2))
    b.add(GREY, *(box(16, near(y, 0.4), (3.6, 3.85)) for y in spread(11.5, 16, 4)))
    b.add(_faces.readout("OK", "6fe0e8"), panel((10, 16), 10.25, (8.2, 11)))
    b.add(plain("58c070"), *(disc(0.7, 9, 10.4, 0, 8).facing(x, 0, 9.6) for x in (4, 7)))


@kinds
def speaker(b: Build) -> None:
    b.add(b.main, box(22, (-13.5, 12), (3, 98), 1))
    b.add(BLACK, box(24, 28, (0, 3.2), 0.8))
    for z, radius in ((28, 8.6), (49, 8.6), (70, 7), (87, 3.8)):
        b.add(CHROME.darker(0.2), ring(radius, 0.6, 20, 4).facing(0, 12.6, z))
        cone = [(1, 0), (0.92, 1.6), (0.8, 1.3), (0.32, 0.3)]
        b.add(plain("3c3c40", 0.5), lathe([(radius * r, out) for r, out in cone]).facing(0, 12, z))
        b.add(SOOT._replace(gloss=0.8), ball((0, 12.3, z), (0.32 * radius, 1.3, 0.32 * radius), 10))
    b.add(SOOT, disc(3, 11, 12.3, 0, 12).facing(0, 0, 11))
