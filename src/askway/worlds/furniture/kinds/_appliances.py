"""Large machines that keep house."""

from askway.worlds.furniture import _faces
from askway.worlds.furniture._boxes import box, panel
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import (
    BLACK,
    BLUE,
    CHROME,
    DARK_GLASS,
    GREY,
    RED,
    RUBBER,
    SOOT,
    STEEL,
    WHITE,
    YELLOW,
    Paint,
    plain,
)
from askway.worlds.furniture._parts import handle, hardware, near, slots, wheel
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, ring, rod, spread, tube

kinds = Family()


@kinds
def fridge(b: Build) -> None:
    b.add(b.main.darker(0.1), box(74, (-34, 23), (3, 184), 1.2))
    b.add(SOOT, box(71, (-30, 24.5), (0, 182)))
    b.add(b.main, box(74, (24, 30), (7, 120), 2.4), box(74, (24, 30), (121.5, 184), 2.4))
    pulls = hardware(b)
    for z, length in ((92, 44), (142, 30)):
        b.add(pulls, handle(0, 0, 0, length, upright=True, radius=1.2).scaled(y=1.15).at(29, 30, z))
    b.add(GREY, box((-30, -20), (29, 30.3), (175, 177)))
    b.add(WHITE.darker(0.05), box((-22, -8), (29, 30.3), (138, 157)))
    b.add(YELLOW, box((-2, 7), (29, 30.3), (146, 155)))
    b.add(RED, disc(1.5, 30, 31.2, 0, 8).facing(-15, 0, 155))
    b.add(BLUE, disc(1.5, 30, 31.2, 0, 8).facing(-20, 0, 104))


@kinds
def freezer(b: Build) -> None:
    b.four(RUBBER, disc(2.5, 0, 3, 0, 8).at(43, 22))
    b.add(b.main, box(99, (-30, 27), (2.5, 77), 2), box(100, (-31, 28), (78.2, 86), 2.4))
    b.add(GREY.darker(0.4), box(96, (-28, 25.5), (76, 79)))
    b.add(hardware(b), handle(0, 28, 81.5, 30, radius=1.1))
    b.add(GREY.darker(0.3), *(box((-44, -24), (26, 27.3), near(z, 1)) for z in spread(9, 21, 6)))
    b.add(_faces.readout("-18", "6fb8ff"), panel((30, 42), 27.3, (12, 18)))
    flake = box(1.1, (26, 27.3), 16)
    b.add(plain("4c94dc"), *(flake.turned("y", degrees).at(0, degrees / 2000, 52) for degrees in (0, 60, 120)))


def _front_loader(b: Build, rim: Paint, window: Paint, radius: float) -> None:
    b.four(RUBBER, disc(2.2, 0, 2, 0, 8).at(25, 22))
    b.add(b.main, box(60, (-30, 25), (1.6, 86), 1.8))
    b.add(b.main.darker(0.45), *(box(58, (24, 25.2), near(z, 0.6)) for z in (11, 72)))
    b.add(
        rim, lathe([(radius + 4.5, 24), (radius + 4, 28), (radius + 1.5, 30), (radius - 1, 28.4)], 28).facing(0, 0, 42)
    )
    b.add(window, lathe([(radius, 27.5), (0.7 * radius, 29.3), (0, 29.9)], 28).facing(0, 0, 42))
    b.add(_faces.readout("0:45", "6fe0e8"), panel((-26, -14), 25.3, (76, 82)))
    b.add(hardware(b), disc(3.8, 24, 27.6, 0.6, 14).facing(0, 0, 79))


@kinds
def washing_machine(b: Build) -> None:
    _front_loader(b, CHROME.darker(0.12), plain("27384a", 0.9), 16)
    b.add(b.main.darker(0.2), box((10, 27), (24, 25.7), (75, 83), 0.5), disc(3, 24, 25.4, 0, 12).facing(-22, 0, 6.4))
    for code, x, z in (("7c9cc8", -5, 35), ("c87878", 5, 34.5), ("d8dce4", 0, 38)):
        b.add(plain(code), ball((x, 29.2, z), (6, 0.8, 3.6), 10))


@kinds
def dryer(b: Build) -> None:
    _front_loader(b, b.main.darker(0.12) if b.colour != "black" else GREY, DARK_GLASS, 19)
    b.add(hardware(b), box((-22.5, -19.5), (28, 30.2), (36, 48), 0.8))
    b.add(GREY.darker(0.3), *(box((4, 26), (24, 25.3), near(z, 0.8)) for z in (4.5, 6.5, 8.5)))
    b.add(GREY, *(disc(1, 24, 25.8, 0, 8).facing(x, 0, 79) for x in spread(10, 24, 4)))


@kinds
def water_heater(b: Build) -> None:
    b.add(b.main, lathe([(26, 3), (26, 30), (26, 65), (26, 100), (26, 122), (23, 127), (14, 130), (0, 131)], 28))
    b.add(GREY.darker(0.4), disc(26.5, 0, 5, 0.6, 28), disc(26.4, 119, 121, 0, 28))
    copper = plain("c07440", 0.8)
    b.pair(copper, rod((13, 0, 128), (13, 0, 150), 1.5))
    b.add(STEEL, lathe([(8, 130), (5, 136), (5, 150)], 12))
    for x, paint in ((13, RED), (-13, BLUE)):
        b.add(paint, ring(3, 0.8, 10, 4).facing(x, 3, 141))
    b.add(copper, tube([(14, 19, 112), (17.5, 22.5, 112), (18.5, 23.5, 108), (18.5, 23.5, 14)], 1.1, 6))
    b.add(GREY, box(14, (22, 28), (16, 30), 1))
    b.add(RED, disc(2.6, 27, 29, 0, 10).facing(0, 0, 23))
    b.add(YELLOW, box(12, (22, 26.3), (78, 98)))
    b.add(_faces.shipping_label(), panel(11, 26.4, (56, 70)))


@kinds
def vacuum_cleaner(b: Build) -> None:
    b.add(b.main, box(30, (-6, 15), (0.5, 8), 3.4))
    b.add(BLACK, box(30.4, (8, 15.3), (0, 3), 1), rod((0, -4, 6), (0, -7, 18), 4))
    b.pair(RUBBER, wheel(11, -9, 6, 3.4))
    b.add(
        b.main,
        lathe([(5, 12), (8, 16), (8, 28)], 14).at(0, -4),
        lathe([(8, 52), (8, 60), (5.5, 67), (2, 69)], 14).at(0, -4),
    )
    b.add(plain("8f9ca6", 0.8), disc(7.6, 28, 52, 0, 14).at(0, -4))
    b.add(CHROME, rod((0, -9, 58), (0, -11, 96), 1.3))
    b.add(BLACK, tube(curve([(0, -11, 94), (0, -10, 110), (0, -2, 109), (0, -3, 99), (0, -11, 96)]), 1.4, 6))
    b.add(RUBBER, tube(curve([(6, -8, 16), (13, -9, 26), (13, -9, 76), (4, -9, 78), (3, -7, 64)]), 1.8, 6))


@kinds
def radiator(b: Build) -> None:
    half = b.width(40, 240) / 2
    b.add(b.main, *(box(x, 10, (3, 58), 2) for x in slots((7 - half, half), round(half / 3.4), 1.7)))
    b.add(b.main.darker(0.25), *(rod((2 - half if z < 20 else 8 - half, 0, z), (half - 1, 0, z), 2.2) for z in (9, 52)))
    b.add(CHROME, rod((2.5 - half, 0, 0), (2.5 - half, 0, 13), 1.1))
    b.add(WHITE, disc(2.5, 12, 20, 0.6, 10).at(2.5 - half))
