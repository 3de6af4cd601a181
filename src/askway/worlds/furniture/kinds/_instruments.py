"""Musical instruments."""

import numpy as np

from askway.worlds.furniture import _faces
from askway.worlds.furniture._boxes import box, panel, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import BLACK, BRASS, CHINA, CHROME, SOOT, WALNUT, WHITE, plain
from askway.worlds.furniture._parts import door, near, slots, turned_leg
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, ring, rod, spread, tube

kinds = Family()


@kinds
def piano(b: Build) -> None:
    case = b.main._replace(gloss=0.5)
    b.add(case, box(144, (-30, 2), (2, 119)), box(148, (-29.9, 5), (118.5, 122), 1), box(144, (0, 28), (62, 70), 1))
    door(b, case, 136, 2, (85, 116), 5)
    door(b, case, 136, 2, (12, 60), 6)
    b.add(case, box(136, (1, 13), (69, 82), 2.5))
    b.pair(
        case,
        box((68, 73.5), (0, 29), (61.5, 80), 2),
        turned_leg(56, 3.6).at(69, 24, 6),
        box((65, 73), (-29, 30), (0, 6.5), 1),
    )
    b.add(SOOT, box(134, (12, 26), (69, 70.6)))
    whites = slots(135, 42, 0.25)
    b.add(CHINA, *(box(x, (12, 27.4), (70.2, 73)) for x in whites))
    b.add(
        SOOT, *(box(near(x[1], 1.9), (12, 21.5), (72, 74.4)) for i, x in enumerate(whites[:-1]) if i % 7 not in (2, 6))
    )
    b.add(BRASS, *(box(near(x, 3.4), (2, 14), (4, 5.6), 0.7) for x in (-9, 0, 9)))
    b.add(_faces.sheet_music(), panel(40, 0, (0, 27)).turned("x", 12).at(0, 10.5, 82))


@kinds
def guitar(b: Build) -> None:
    """It leans on a stand."""
    side = curve([(0, 0), (14, 0), (21, 12), (17, 24), (10.5, 30), (15.5, 39), (12, 48), (0, 48)], 2)
    outline = np.vstack([side[:-1], side[:0:-1] * (-1, 1)])
    trim = plain("e8dcc0") if b.colour == "black" else plain("2c1c14")
    parts = [
        (b.main.darker(0.3), prism(outline, "y", (-9, -0.3))),
        (b.main.paler(0.08)._replace(gloss=0.4), prism((outline - (0, 24)) * 0.985 + (0, 24), "y", (-1, 0))),
        (plain("e8dcc0"), disc(5.6, -0.5, 0.2, 0).facing(0, 0, 33)),
        (SOOT, disc(4.7, -0.5, 0.4, 0).facing(0, 0, 33)),
        (trim, box(14, (0, 1), (14, 17), 0.4)),
        (WALNUT, box(5, (-2, 0.9), (38.5, 83), 0.6)),
        (b.main.darker(0.2), box(7.4, (-2, 0), (82, 96), 0.9)),
    ]
    parts += [(CHROME, box(5, (0.5, 1.1), near(82 - 62 * (1 - 0.944**fret), 0.25))) for fret in range(0, 18, 2)]
    parts += [(WHITE, box(near(x, 0.14), (1.2, 1.35), (15.5, 86))) for x in spread(-1.8, 1.8, 6)]
    parts += [(CHROME, ball((x, -1, z), (1.3, 0.6, 0.9), 6)) for x in (-4.8, 4.8) for z in (85.5, 89, 92.5)]
    for paint, shape in parts:
        b.add(paint, shape.turned("x", 10).at(0, 11, 10))
    b.pair(
        BLACK, rod((0, -2, 24), (15, 14, 0.8), 0.9), tube([(0, -2, 20), (8, 1, 8), (8, 12, 8.6), (8, 14, 13)], 0.8, 6)
    )
    b.add(BLACK, rod((0, -2, 24), (0, -14.5, 0.8), 0.9), rod((0, -2, 18), (0, -7, 58), 0.9))


def _drum(b: Build, radius: float, depth: float, tilt: float, at: tuple[float, float, float]) -> None:
    hoops = [ring(radius + 0.3, 0.9, 20, 4).at(z=z) for z in (-depth / 2, depth / 2)]
    lugs = box(1.2, (radius, radius + 1), depth * 0.8).around(8)
    shell, heads = disc(radius, -depth / 2, depth / 2), disc(radius - 0.6, -depth / 2 - 0.4, depth / 2 + 0.4)
    for paint, shapes in ((b.main, [shell]), (plain("f0ece0"), [heads]), (CHROME, hoops + lugs)):
        b.add(paint, *(shape.turned("x", tilt).at(*at) for shape in shapes))


def _stand(b: Build, x: float, y: float, height: float) -> None:
    legs = rod((0, 0, 24), (0, 16, 0.5), 0.7, sides=5).around(3)
    b.add(CHROME.darker(0.2), rod((x, y, 16), (x, y, height), 0.9, sides=6), *(leg.at(x, y) for leg in legs))


@kinds
def drum_kit(b: Build) -> None:
    _drum(b, 27, 40, 90, (0, 38, 28.2))
    b.add(b.main, disc(8, 58, 58.8, 0).facing(0, 0, 28))
    for x in (-16, 16):
        _drum(b, 13.5, 19, 18, (x, 30, 71))
        b.add(CHROME, rod((0, 34, 54), (x, 32, 66), 1), rod((1.5 * x, 50, 18), (2.2 * x, 56, 0.5), 0.8))
    _drum(b, 18, 36, 0, (46, -4, 44))
    b.add(CHROME, *(leg.at(46, -4) for leg in rod((0, 19.5, 40), (0, 22, 0), 0.7, sides=5).around(3)))
    _drum(b, 17, 13, 5, (-28, -8, 58))
    _stand(b, -28, -8, 52)
    cymbal = lathe([(1, -0.3), (19, -1.6), (19, -1.2), (5, 0.6), (3, 2), (0, 2.3)])
    for x, y, z, tilt, size in ((-50, 34, 104, 16, 1), (50, 32, 98, -14, 1.05), (-54, -18, 84, 0, 0.8)):
        _stand(b, x, y, z + 4)
        b.add(BRASS, cymbal.scaled(size, size).turned("x", tilt).at(x, y, z))
    b.add(BLACK, disc(15, 44, 52, 2.4).at(4, -44))
    _stand(b, 4, -44, 45)
