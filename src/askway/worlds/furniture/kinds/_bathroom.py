"""Bathroom fittings. Rims lie low enough for their taps to stay in the box."""

import numpy as np

from askway.worlds.furniture._boxes import box
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import CHINA, CHROME, GLASS, GREY, Paint, plain
from askway.worlds.furniture._parts import handle, slots, tap
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, ring, rod, sheet, stack, tube
from askway.worlds.furniture._shape import Shape

kinds = Family()


@kinds
def toilet(b: Build) -> None:
    foot = [(24, 48, -2, 0, 3), (21, 44, -2, 6, 3), (22, 43, -1, 18, 2.6), (32, 48, 6, 29, 2.3), (37, 50, 8.5, 37, 2.3)]
    well = [(37, 50, 8.5, 40, 2.3), (26, 36, 10, 40, 2.2), (22, 30, 9, 31, 2), (13, 17, 7, 26, 2)]
    b.add(b.main, stack(foot + well, 24), box(24, (-32, -10), (20, 39.6), 3))
    b.add(plain("9cc4d8", 0.6), disc(9.4, 27, 29.5, 0, 16).scaled(y=1.35).at(0, 8.5))
    b.add(b.main.paler(0.3), ring(15.6, 3.6, 24, 8).scaled(z=0.4, y=1.26).at(0, 9.8, 41.8))
    lid = stack([(34, 34, 0, 0, 2.5), (35, 35, 0, 1, 2.5), (31, 31, 0, 2.2, 2.5)], 24)
    b.add(b.main.paler(0.3), lid.turned("x", -86).at(0, -14.6, 58))
    b.add(b.main, box(38.5, (-33.5, -16.5), (38, 75), 3), box(40, (-34, -15.6), (74.4, 78), 1.5))
    b.add(CHROME.darker(0.2), rod((17, -17, 70), (17, -14, 70), 1.3), rod((17.5, -14.4, 70), (12, -14, 69), 0.7))


@kinds
def sink(b: Build) -> None:
    pedestal = [(24, 22, -7, 0, 3), (18, 17, -8, 8, 2.6), (16, 16, -8, 32, 2.4), (19, 18, -8, 58, 2.4)]
    basin = [
        (22, 20, -7, 55, 2.4),
        (42, 33, -3, 61, 2.6),
        (54, 41, 0, 69, 3.4),
        (56, 42, 0, 73, 3.6),
        (55, 41, 0, 74.5, 3.6),
    ]
    hollow = [(46, 28, 4, 74.5, 2.8), (43, 26, 4, 72, 2.6), (34, 20, 3, 66, 2.2), (12, 9, 2, 63.5, 2)]
    b.add(b.main, stack(pedestal, 16), stack(basin + hollow), box(46, (-21, -18.5), (68, 78), 1.2))
    b.add(GREY.darker(0.3), disc(2.2, 63, 64, 0, 10).at(0, 2))
    tap(b, -14.5, 74.5, 11.5, 12)


@kinds
def bathtub(b: Build) -> None:
    width, depth = b.width(110, 240), b.depth(66, 140)
    # Each ring is so far in from the rim.
    outside = ((30, 8, 2.6), (16, 13, 2.8), (8, 26, 3), (4.5, 43, 3.2), (0.5, 44.5, 3.4), (0, 47, 3.4), (2, 49, 3.4))
    inside = ((6, 49, 3.2), (8.5, 45, 3.2), (12, 28, 3), (18, 17, 2.8), (28, 14, 2.6))
    b.add(b.main, stack([(width - 2.2 * by, depth - 2 * by, 0, z, square) for by, z, square in outside + inside], 40))
    claw = tube(curve([(0, -5, 16), (2, 3, 11), (0, 0, 4), (2, 3, 2)]), (4.6, 3, 2.2))
    b.four(
        CHROME.darker(0.2),
        claw.at(width / 2 - 36, depth / 2 - 14),
        ball((width / 2 - 34, depth / 2 - 11, 2.6), (3.4, 3.4, 2.6), 8),
    )
    b.add(GREY, disc(3, 13, 14.4, 0, 10))
    tap(b, 4 - depth / 2, 48.5, 9.5, 14)


@kinds
def shower(b: Build) -> None:
    """Glass cannot be seen through here, so its clear part is left out, between a frame and frosted bands."""
    b.add(CHINA, stack([(88, 88, 0, 0, 30), (88, 88, 0, 9, 30), (79, 79, 0, 9, 16), (75, 75, 0, 5, 12)]))
    b.add(GREY, disc(4.5, 4, 5.4, 0, 12))
    tiles = Paint(plain("cfe2e6").colour, "tiled")
    b.add(tiles, box(84, (-44, -42), (9, 203)))
    metal = CHROME.darker(0.15)
    b.four(metal, box((40.5, 43.5), (38.5, 41.5), (9, 204)))
    for z in ((9, 12), (200.5, 203.8)):
        b.add(metal, box(81, (38.8, 41.2), z))
        b.pair(metal, box((40.8, 43.2), 77, z))
    b.add(metal, box(2, (39, 41), (12, 200.5)), handle(-6, 41, 105, 30, upright=True, radius=1))
    for z in ((12, 84), (87, 93), (97, 101), (106, 108)):
        b.add(GLASS, box(81, (39.6, 40.4), z))
        b.pair(GLASS, box((41.6, 42.4), 77, z))
    for x, height, length in ((24, 168, 44), (20, 156, 28), (-22, 140, 36)):
        glint = box(0.9, 0.4, length).turned("y", -35).at(x, 40, height)
        b.add(GLASS.paler(0.5), glint, *(glint.at(y=2).turned("z", degrees) for degrees in (90, -90)))
    dark = CHROME.darker(0.35)
    b.add(
        dark,
        tube(
            [(0, -39, 116), (0, -39, 150), (0, -39, 188), (0, -36, 194), (0, -30, 196), (0, -12, 196), (0, -9, 192)],
            1.3,
        ),
    )
    b.add(dark, lathe([(12, 186), (12, 187.6), (3, 190), (1.5, 193)], 16).turned("x", 14, (0, 0, 190)).at(0, -9))
    b.add(
        dark,
        rod((-13, -38, 118), (13, -38, 118), 2.8),
        rod((20, -39, 150), (20, -35, 168), 1.2, 1.6),
        ball((20, -33.5, 170), (4, 2, 4), 8),
    )
    b.add(dark, tube(curve([(6, -38, 116), (10, -38, 88), (20, -38, 92), (20, -39, 150)]), 0.7, 5))


@kinds
def towel(b: Build) -> None:
    b.add(CHROME.darker(0.15), rod((-25, 0.6, 63), (25, 0.6, 63), 1))
    b.pair(CHROME.darker(0.15), rod((23.5, -4, 63), (23.5, 0.6, 63), 1.4, 0.9))
    terry = b.main._replace(pattern="wool")
    band = terry.darker(0.22) if b.colour in ("white", "beige", "yellow") else terry.paler(0.6)
    x = np.linspace(20, -20, 21)

    def hanging(path: list[tuple[float, float]]) -> Shape:
        y, z = np.array(path).T[..., None]
        folds = np.clip((62 - z) / 45, 0, 1) * (np.sin(x * 0.52 + 1) + 0.4 * np.sin(x * 0.9))
        return sheet(np.stack(np.broadcast_arrays(x * (1 - (62 - z) / 900), y + 1.1 * folds, z), axis=-1))

    b.add(
        terry,
        hanging([(2.5, 21), (2.5, 34), (2.5, 48), (2.5, 63), (1.8, 65.3), (0, 66), (-1.4, 64), (-1.8, 40), (-2, 0)]),
    )
    for paint, low, high in ((terry, 9, 14), (band, 14, 17), (terry, 17, 19), (band, 19, 21)):
        b.add(paint, hanging([(2.5, low), (2.5, high)]))


@kinds
def bath_mat(b: Build) -> None:
    pile = b.main._replace(pattern="wool")
    stripe = pile.darker(0.22) if b.colour in ("white", "beige", "yellow") else pile.paler(0.55)
    b.add(pile, stack([(70, 46, 0, 0, 7), (70, 46, 0, 0.4, 7), (67, 43, 0, 0.6, 7)]).flat_textured())
    b.add(stripe, stack([(60, 36, 0, 0.5, 7), (59, 35, 0, 0.8, 7)]).flat_textured())
    b.add(pile, *(box(x, 29, (0.4, 1), 0.25) for x in slots(52, 6, 2.4)))
