"""What people cook with, and eat and drink from. Cutlery lies with its handle to the front."""

import numpy as np

from askway.worlds.furniture._boxes import box, panel, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._canvas import Canvas
from askway.worlds.furniture._paints import BLACK, BLUE, BRASS, CHROME, OAK, SOOT, WALNUT, WHITE, Paint, plain
from askway.worlds.furniture._parts import near
from askway.worlds.furniture._rounds import ball, curve, disc, lampshade, lathe, ring, rod, sheet, spread, tube
from askway.worlds.furniture._shape import Shape

kinds = Family()

# Darker than chrome, to show on a white table.
_CUTLERY = plain("a4aab2", 0.9)
_COFFEE = plain("4a2a14", 0.5)


def _strip(*stations: tuple[float, float, float]) -> Shape:
    """Flat metal through some stations, each a y, a z and a half-width."""
    path = curve(stations, 1)
    rod_ = tube([(0, y, z) for y, z, _ in path], 1, 8)
    y = rod_.vertices[:, 1]
    level, half = (np.interp(y, path[:, 0], path[:, column]) for column in (1, 2))
    points = np.stack([rod_.vertices[:, 0] * half, y, level + 0.22 * (rod_.vertices[:, 2] - level)], axis=1)
    return rod_._replace(vertices=points, normals=rod_.normals * (0.4, 1, 1))


@kinds
def fork(b: Build) -> None:
    b.add(
        _CUTLERY,
        _strip((-5, 0.25, 1.4), (-3.5, 0.3, 1.4), (-1.5, 1.3, 0.4), (1, 1.7, 0.4), (8.5, 0.3, 1), (9.5, 0.2, 0.5)),
    )
    for x in spread(-1.14, 1.14, 4):
        b.add(_CUTLERY, tube([(x, -4.6, 0.25), (x, -7, 0.6), (x, -9.5, 1.5)], (0.26, 0.25, 0.1), 5))


@kinds
def spoon(b: Build) -> None:
    bowl = lathe([(0.6, 0), (1.5, 0.4), (2, 1.1), (1.85, 1.1), (1.3, 0.5), (0, 0.25)], 14)
    b.add(_CUTLERY, bowl.scaled(y=1.5).at(y=-6))
    b.add(_CUTLERY, _strip((-3.3, 0.9, 0.5), (-1.5, 1.6, 0.35), (1, 1.6, 0.4), (8, 0.3, 1), (9, 0.2, 0.5)))


@kinds
def butter_knife(b: Build) -> None:
    blade = [(0.6, 0), (-0.7, 0), (-1.5, -1.2), (-1.6, -7), (-1.1, -9.6), (-0.2, -10.5), (0.6, -10)]
    b.add(_CUTLERY.paler(0.2), prism(blade, "z", (0.3, 0.6)))
    b.add(
        _CUTLERY.darker(0.15),
        tube([(0, y, 0) for y in (-0.3, 1, 6, 9.6, 10.5)], (0.5, 0.6, 0.8, 0.85, 0.4)).scaled(z=0.6).at(-0.2, 0, 0.5),
    )


@kinds
def knife(b: Build) -> None:
    """A cook's knife on a magnet."""
    b.add(OAK, box((-9, 15), (-1.5, -0.5), (0.6, 4.4), 0.3))
    b.add(SOOT, box((-2, 4), (-0.6, 0.3), (1.6, 3.6)))
    blade = [(-4.5, 5), (-4.5, 0), (4, 0), (10, 0.7), (14, 2), (16.5, 3.9), (10, 4.8)]
    b.add(_CUTLERY, prism(blade, "y", (0.3, 0.6)))
    b.add(WHITE, prism([(-4.4, 0.7), (-4.4, 0.05), (4, 0.05), (9, 0.62), (4, 0.7)], "y", (0.4, 0.68)))
    b.add(BLACK, box((-16.5, -5), (-0.5, 1.4), (2.4, 5), 0.7), box((-16.4, -14.4), (-0.4, 1.3), (1.6, 4), 0.7))
    b.add(CHROME, box((-5.6, -4.3), (-0.3, 1.2), (2, 4.95), 0.3))
    b.add(CHROME, *(disc(0.35, 1, 1.5, 0, 6).facing(x, 0, 3.7) for x in (-14, -11, -8)))


def _hung_handle(b: Build, paint: Paint, y: float) -> None:
    b.add(paint, box(2.2, (y + 0.3, y + 1.6), (18, 30), 0.6), ring(0.9, 0.3, 10, 4).facing(0, y + 1, 30.8))
    b.add(CHROME.darker(0.3), rod((0, y, 31.2), (0, y + 2, 31.2), 0.3, sides=6))


@kinds
def ladle(b: Build) -> None:
    metal = _CUTLERY if b.colour == "silver" else b.main
    bowl = [(1.4, 0), (3, 0.9), (4.1, 2.5), (4.5, 4.4), (4.2, 4.4), (3.7, 2.6), (2.7, 1.2), (0, 0.5)]
    b.add(metal, lathe(bowl, 16).scaled(y=0.9).turned("x", -24, (0, 0, 4.4)).at(y=0.3))
    b.add(metal, tube([(0, -3.2, 5.6), (0, -3.2, 12), (0, -3, 19)], 0.5, 6))
    _hung_handle(b, BLACK if b.colour == "silver" else metal, -4)


@kinds
def spatula(b: Build) -> None:
    head = [box(near(x, 1.3), 0.3, (1, 8)) for x in spread(-3.35, 3.35, 4)]
    head += [
        box(8, 0.36, (0, 1.6)),
        prism([(-4, 7.6), (4, 7.6), (3.6, 9.6), (0.7, 11), (-0.7, 11), (-3.6, 9.6)], "y", 0.36),
    ]
    b.add(b.main, *(part.at(y=1.3) for part in head))
    b.add(_CUTLERY, tube([(0, 1.1, 10), (0, 0.8, 12), (0, -0.5, 15), (0, -0.5, 19)], 0.45, 6))
    _hung_handle(b, b.main, -1.5)


@kinds
def frying_pan(b: Build) -> None:
    b.add(b.main, lathe([(10, 0), (11.6, 1), (13, 5), (12.6, 5), (11.2, 1.2), (9.8, 0.4)], 28).at(x=9))
    b.add(plain("38383c", 0.5), lampshade([(12.55, 4.9), (11.1, 1.4), (9.7, 0.6), (0.01, 0.6)], 28).at(x=9))
    b.add(CHROME, rod((-3.6, 0, 3.8), (-8, 0, 5), 0.7))
    b.add(BLACK, tube([(-7, 0, 4.8), (-13, 0, 5.6), (-21, 0, 6), (-22, 0, 6)], (0.8, 1, 1, 0.6)).scaled(y=1.5))


def _trim(b: Build) -> Paint:
    return BLUE if b.colour == "white" else WHITE


@kinds
def plate(b: Build) -> None:
    b.add(b.main, lathe([(6, 0), (8, 0.6), (9.2, 1.6), (12, 2.2), (12, 2.5), (9, 2), (7.6, 0.9), (0, 0.7)], 28))
    b.add(_trim(b), lampshade([(11.3, 2.44), (10.7, 2.34)], 28))


@kinds
def cup(b: Build) -> None:
    b.add(b.main, lathe([(3, 0), (5.4, 0.5), (7, 1.3), (6.8, 1.5), (4.6, 0.8), (0, 0.6)]))
    b.add(b.main, lathe([(2, 0.6), (2.2, 1.3), (3.7, 2.8), (4.4, 5), (4.6, 6.9), (4.3, 6.9), (4, 5)], 18))
    b.add(b.main, tube(curve([(4.2, 0, 5.8), (7, 0, 6.6), (6.8, 0, 3.6), (3.6, 0, 2.9)]), 0.4, 6))
    b.add(BRASS, ring(4.48, 0.15, 18, 4).at(z=6.85))
    b.add(plain("9a5420", 0.5), disc(4.1, 5.2, 5.8, 0, 18))


@kinds
def mug(b: Build) -> None:
    b.add(b.main, lathe([(3.8, 0), (4.2, 0.6), (4.2, 9.8), (4, 10), (3.7, 9.8), (3.7, 7)], 18))
    b.add(b.main, tube(curve([(3.9, 0, 8.2), (7.4, 0, 8.8), (7.4, 0, 2.4), (3.9, 0, 2.2)]), 0.6, 6))
    b.add(_COFFEE, disc(3.75, 7.2, 8.4, 0, 18))


def _label(paint: Paint, radius: float, bottom: float, top: float) -> tuple[Paint, Shape]:
    """A picture wrapped round the front of an upright cylinder."""
    angles = np.linspace(0.35, np.pi - 0.35, 9)
    shape = sheet(np.array([[(radius * np.cos(a), radius * np.sin(a), z) for a in angles] for z in (bottom, top)]))
    return paint, shape._replace(uvs=np.array([(u, v) for v in (0.99, 0.01) for u in spread(0.01, 0.99, 9)]))


def _shaker(b: Build, contents: Paint, letter: str, ground: str, ink: str) -> None:
    b.add(contents, lathe([(2.1, 0), (2.3, 0.5), (2.2, 5.6), (2, 6.6)], 12))
    b.add(plain("c4d4d8", 0.8), lathe([(2, 6.6), (1.7, 7.6)], 12))
    b.add(_CUTLERY, lathe([(1.9, 7.6), (1.9, 8.8), (1.4, 9.6), (0, 10)], 12))
    b.add(SOOT, *ball((1, 0, 9.66), 0.2, 4).around(6))
    canvas = Canvas(ground, 1.4, 32)
    canvas.text(ink, letter, 0.5, 0.5, 0.9)
    b.parts.append(_label(canvas.finish(), 2.34, 1.4, 5.2))


@kinds
def salt_shaker(b: Build) -> None:
    _shaker(b, b.main, "S", "ecebe6", "303034")


@kinds
def pepper_shaker(b: Build) -> None:
    _shaker(b, b.main.paler(0.06), "P", "343438", "f4f2ec")


@kinds
def wine_bottle(b: Build) -> None:
    glass = plain("1f4a26" if b.colour == "green" else "24181c", 0.9)
    b.add(glass, lathe([(3.4, 0), (3.7, 0.5), (3.7, 17.5), (3.2, 20), (1.7, 22), (1.4, 24), (1.4, 29)], 14))
    b.add(plain("8c1c2c", 0.6), lathe([(1.55, 24.5), (1.5, 28.6), (1.7, 28.8), (1.7, 30)], 10))
    canvas = Canvas("f0e8d0", 1.0, 64)
    canvas.text("6c1424", "Merlot", 0.5, 0.22, 0.2)
    for x, y in ((0.4, 0.5), (0.5, 0.5), (0.6, 0.5), (0.45, 0.6), (0.55, 0.6), (0.5, 0.7)):
        canvas.spot("5c2860", x, y, 0.05)
    b.add(plain("e4dcc4"), disc(3.75, 5, 14.5, 0, 14))
    b.parts.append(_label(canvas.finish(), 3.86, 5, 14.5))


@kinds
def bottle(b: Build) -> None:
    ribs = [(3.5 - 0.22 * (step % 2), z) for step, z in enumerate(spread(1, 8, 7))]
    shoulder = [(3.4, 14), (3.5, 15.5), (2.9, 18), (1.4, 20.2), (1.3, 21.3)]
    b.add(b.main.paler(0.35)._replace(gloss=0.8), lathe([(2.8, 0), *ribs, *shoulder], 12))
    b.add(WHITE, disc(3.52, 9, 13.6, 0, 12))
    b.add(BLUE, disc(1.6, 21.2, 23, 0.2, 10), disc(3.58, 10.4, 12.2, 0, 12))


@kinds
def paper_towel_roll(b: Build) -> None:
    paper = b.main._replace(pattern="fabric")
    b.add(WALNUT, disc(7.5, 0, 1.4, 0.4), rod((0, 0, 1), (0, 0, 29), 0.9), ball((0, 0, 29.5), 1.5, 8))
    b.add(paper, lathe([(5.8, 1.5), (5.8, 13), (5.8, 25.5), (2.1, 25.5), (2.1, 22)]))
    b.add(plain("a88458"), ring(2.1, 0.2, 12, 4).at(z=25.5))
    loose = [(0, 5.9), (3, 5.9), (6.5, 5.2), (9.5, 5.8)]
    b.add(paper, sheet(np.array([[(x, y, z) for x, y in loose] for z in (1.8, 25.4)])))
    b.add(WHITE.darker(0.25), *(box(near(3, 0.2), (5.8, 6), near(z, 0.8)) for z in spread(3, 24, 12)))


@kinds
def aluminum_foil(b: Build) -> None:
    """An open carton, with a length pulled off its roll."""
    card, foil = Paint(b.main.colour), plain("c4c8ce", 1.0)
    b.add(card, box(31, (-6, -0.5), (0, 4.2)), box(31, (-6.5, -6.1), (4, 7)))
    b.add(foil, disc(2.2, -14.8, 14.8, 0, 12).turned("y", 90).at(0, -3.3, 4.6))
    canvas = Canvas(b.main.colour, 4, 128)
    canvas.text("ffffff", "FOIL", 0.5, 0.5, 0.85)
    b.add(canvas.finish(), panel((-1, 15), -0.4, (0.2, 4)))
    path = [(-3.3, 6.85), (-1.2, 6), (0.3, 4), (1.2, 1.6), (3, 0.5), (5, 0.4), (6.5, 0.6)]
    rows = [[(x, y, z + b.dice.uniform(-0.25, 0.25) * (y > 0)) for x in spread(-14.6, -2, 9)] for y, z in path]
    b.add(foil, sheet(np.array(rows)))
