"""Fruit, vegetables, bread and eggs."""

import math

import numpy as np

from askway.worlds.furniture._boxes import prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import LEAF, WALNUT, plain
from askway.worlds.furniture._rounds import ball, curve, lathe, rod, sheet, spread, tube
from askway.worlds.furniture._shape import Shape

kinds = Family()


def _lumpy(shape: Shape, share: float, pitch: float) -> Shape:
    """A round shape about the origin, with dents and bulges."""
    x, y, z = shape.vertices.T * pitch
    bulge = np.sin(x + 1) * np.cos(y * 1.3) + np.sin(z * 1.7 + x * 0.6)
    return shape._replace(vertices=shape.vertices * (1 + share * bulge)[:, None])


@kinds
def apple(b: Build) -> None:
    skin = plain("8cbc3c", 0.5) if b.colour == "green" else b.main._replace(gloss=0.5)
    profile = [(0, 0.6), (1.4, 0), (2.6, 0.7), (3.6, 2.6), (4, 4.6), (3.7, 6.3), (2.7, 7.4), (1.5, 7.5), (0, 6.5)]
    b.add(skin, lathe(profile, 16))
    b.add(WALNUT, tube([(0, 0, 6.4), (0.1, 0, 8), (0.6, 0, 9)], 0.2, 5))
    b.add(LEAF, ball((1.5, 0, 0), (1.6, 0.8, 0.15), 6).turned("y", -20).turned("x", -35).turned("z", 170).at(z=7.9))


@kinds
def tomato(b: Build) -> None:
    profile = [(0, 0), (1.8, 0.2), (3.2, 1.3), (3.8, 3), (3.5, 4.7), (2.4, 5.8), (1.2, 5.95), (0, 5.6)]
    b.add(plain("dc3420", 0.7), lathe(profile, 16))
    sepal = tube([(0, 0, 5.9), (1.2, 0, 6.15), (2.6, 0, 5.95)], (0.3, 0.38, 0.05), 4)
    b.add(LEAF.darker(0.15), *sepal.around(5), rod((0, 0, 5.7), (0.3, 0, 7), 0.25, sides=5))


@kinds
def potato(b: Build) -> None:
    skin = plain("c09c60")._replace(pattern="concrete")
    body = _lumpy(ball((0, 0, 0), (5.2, 3.35, 2.9), 16), 0.05, 0.7)
    b.add(skin, body)
    b.add(plain("7c5c34"), *(ball(at * 0.985, (0.28, 0.2, 0.2), 4) for at in body.vertices[30:-17:11]))


@kinds
def egg(b: Build) -> None:
    profile = [(2.2 * math.sin(a) * (1 + 0.14 * math.cos(a)), -2.9 * math.cos(a)) for a in spread(0.2, 2.94, 10)]
    shell = plain("dcac7c", 0.2) if b.colour == "beige" else b.main
    b.add(shell, lathe([(0, -2.9), *profile, (0, 2.9)], 14).turned("y", 90))


@kinds
def lettuce(b: Build) -> None:
    b.add(plain("b8d878"), _lumpy(ball((0, 0, 0), (5.8, 5.8, 6.2), 12), 0.04, 0.9).at(z=7.4))
    for count, radius, tall, code in ((4, 6.5, 13.8, "9ccc58"), (5, 7.4, 11.6, "78b840"), (6, 8.2, 8.6, "5ca034")):
        curl = 0.5 if tall > 13 else 0.92
        spine = curve([(1, 0), (radius, 0.1 * tall), (radius * 1.02, 0.75 * tall), (radius * curl, tall)], 1)
        rows = []
        for share, (out, z) in zip(spread(0, 1, len(spine)), spine, strict=True):
            waves = [(a, out + 0.7 * share**2 * math.sin(11 * a + count)) for a in spread(-0.8, 0.8, 9)]
            rows.append([(r * math.cos(a), r * math.sin(a), z * (1 - 0.35 * a * a)) for a, r in waves])
        b.add(plain(code), *sheet(np.array(rows)).around(count, 25 * count))
        rib = tube([(out + 0.1, 0, z) for out, z in spine[:-1]], (0.45, 0.1), 4)
        b.add(plain("d4e8a8"), *rib.around(count, 25 * count))


@kinds
def bread(b: Build) -> None:
    """A tin loaf, with two slices cut from it."""
    crust, crumb = plain("b4702c"), plain("f0dcac")._replace(pattern="concrete")
    side = [(5, 0), (5.2, 6), (6, 7.4), (5.6, 9.2), (3.4, 10.5)]
    outline = [*side, (0, 10.8), *((-y, z) for y, z in side[::-1])]
    inside = [(0.9 * y, 0.5 + 0.9 * z) for y, z in outline]
    b.add(crust, prism(outline, "x", (-12, 8)), ball((-11.6, 0, 5.6), (3.4, 5.4, 5.1)))
    b.add(crumb, prism(inside, "x", (7, 8.1)))
    for x, lean in ((10, -6), (13.8, -20)):
        for paint, shape in ((crust, prism(outline, "x", (0, 1.2))), (crumb, prism(inside, "x", (-0.1, 1.3)))):
            b.add(paint, shape.turned("y", lean).at(x=x))
    b.add(plain("e4bc78"), *(ball((0, 0, 0), (0.9, 4, 0.7), 8).turned("z", 25).at(x, 0, 10.3) for x in (-8, -2.5, 3)))
