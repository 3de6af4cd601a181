"""Shelters, stalls and hoardings."""

import math
from functools import cache
from itertools import pairwise

import numpy as np

from askway.scenes import Colour, Material
from askway.worlds.furniture._colours import blend, rgb
from askway.worlds.town.scene._goods import goods
from askway.worlds.town.scene._palette import GLASS, IRON, LAMPLIGHT, PAINTS, RUBBER, SOOT, STEEL, TIMBER, WHITE, shaded
from askway.worlds.town.scene._posters import advert
from askway.worlds.town.scene._signs import lettered
from askway.worlds.town.scene._sketch import GLOWING, PLAIN, Sketch, Span, about
from askway.worlds.town.scene.kinds._order import Order

_SKY = rgb("c4d8e4")


@cache
def _label(text: str, ground: Colour, ink: Colour, lit: bool) -> Material:
    return Material(texture=np.asarray(lettered(text, (256, 56), ground, ink)), unlit=lit)


def _glass(side: Sketch, xs: Span, y: float, zs: Span, lit: bool = False) -> None:
    low, high = (shaded(LAMPLIGHT, 0.5), LAMPLIGHT) if lit else (blend(GLASS, _SKY, 0.3), blend(GLASS, _SKY, 0.8))
    side.panel(xs, y, zs, [low, low, high, high], GLOWING if lit else PLAIN)


def _canopy(sketch: Sketch, xs: Span, ys: Span, zs: Span, colour: Colour) -> None:
    """A hipped roof."""
    inset = (ys[1] - ys[0]) / 2
    west, east = (xs[0] + inset, 0.0, zs[1]), (xs[1] - inset, 0.0, zs[1])
    a, b, c, d = ((xs[x], ys[y], zs[0]) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1)))
    for slope in ((a, b, east, west), (b, c, east), (c, d, west, east), (d, a, west), (d, c, b, a)):
        sketch.face(slope, colour)


def phone_booth(sketch: Sketch, order: Order) -> None:
    eaves, face = order.height - 0.16, order.depth / 2 - 0.03
    sketch.box(*order.plan(), (0.0, 0.1), SOOT)
    sketch.box(*order.plan(0.03), (0.1, eaves), order.paint)
    _canopy(sketch, *order.plan(), (eaves, order.height), order.paint)
    for side in sketch.around(4):
        _glass(side, about(0, 0.62), face + 0.01, (0.35, 1.95), order.night)
        for z in np.linspace(0.35, 1.95, 7)[1:-1].tolist():
            side.panel(about(0, 0.62), face + 0.02, about(z, 0.035), order.paint)
        for x in (-0.18, 0.18):
            side.panel(about(x, 0.03), face + 0.02, (0.35, 1.95), order.paint)
        side.panel(about(0, 0.66), face + 0.01, (2.03, 2.18), WHITE, _label("TELEPHONE", WHITE, SOOT, order.night))


def bus_stop(sketch: Sketch, order: Order) -> None:
    (left, right), (back, front), eaves = *order.plan(), order.height - 0.24
    sketch.box((left, right), (back, front + 0.3), (eaves, order.height), IRON)
    for x in (left + 0.04, -0.5, 0.5, right - 0.04):
        sketch.box(about(x, 0.08), (back, back + 0.08), (0.0, eaves), IRON)
    for x in (left + 0.04, right - 0.04):
        sketch.box(about(x, 0.06), (back, front), (0.0, eaves), IRON)
    sketch.box((left + 0.1, right - 0.1), (back + 0.1, front - 0.2), (0.42, 0.47), TIMBER)
    name = _label("BUS STOP", PAINTS["yellow"], SOOT, order.night)
    for turn, side in enumerate(sketch.around(4)):
        if turn % 2:
            for y in (right, 0.08 - right):
                side.panel(about(0, 0.68), y, (0.8, 1.95), WHITE, advert(2 * order.variant + turn // 2, order.night))
            side.panel(about(0, 0.78), right + 0.005, (eaves + 0.02, order.height - 0.02), WHITE, name)
        else:
            _glass(side, (left, right), -back - 0.04 if turn else back + 0.04, (0.15, eaves - 0.1))
            side.panel(about(0, 1.1), 0.01 - back if turn else front + 0.31, (eaves, order.height), WHITE, name)


def kiosk(sketch: Sketch, order: Order) -> None:
    eaves, name = order.height - 0.4, _label("NEWS", shaded(order.paint, 0.6), WHITE, order.night)
    sketch.box(*order.plan(), (0.0, 0.85), shaded(order.paint, 0.8))
    sketch.box(*order.plan(0.06), (0.85, eaves), order.paint)
    _canopy(sketch, *order.plan(-0.3), (eaves, order.height), shaded(order.paint, 0.6))
    for turn, side in enumerate(sketch.around(4)):
        y = (order.width if turn % 2 else order.depth) / 2 - 0.04
        side.panel(about(0, 1.3), y, (eaves - 0.34, eaves - 0.04), WHITE, name)
        if turn == 0:
            side.panel(about(0, order.width - 0.4), y, (0.9, 2.0), WHITE, goods("bookshop", lit=order.night))
        for number, x in enumerate((-0.42, 0.42) if turn else ()):
            side.panel(about(x, 0.72), y, (0.92, 2.0), WHITE, advert(2 * turn + number, order.night))


def cart(sketch: Sketch, order: Order) -> None:
    """A barrow of fruit under a striped roof."""
    (xs, ys), eaves = order.plan(0.04), order.height - 0.26
    sketch.box(xs, ys, (0.42, 0.9), order.paint)
    for number, crate in enumerate(pairwise(np.linspace(xs[0] + 0.05, xs[1] - 0.05, 4).tolist())):
        sketch.box((crate[0] + 0.02, crate[1] - 0.02), about(0, 0.62), (0.9, 1.0), rgb("c8a068"))
        for x, y in ((-0.1, -0.18), (0.1, -0.1), (-0.1, 0.05), (0.1, 0.18)):
            fruit = rgb(("d83828", "f0b030", "78b040")[number])
            sketch.placed((sum(crate) / 2 + x, y)).lathe([(0.11, 1.0), (0.08, 1.08), (0, 1.11)], fruit, 5)
    rim = [(math.sin(turn), math.cos(turn)) for turn in np.linspace(0, math.tau, 12, endpoint=False).tolist()]
    for side, axle in zip(sketch.around(2), (-0.35, 0.35), strict=True):
        for radius, out, colour in ((0.36, 0.02, RUBBER), (0.29, 0.03, rgb("e0d0a8")), (0.07, 0.04, IRON)):
            side.face([(axle + radius * x, ys[1] + out, 0.36 + radius * z) for x, z in rim], colour)
        side.box(about(-1.9 * axle, 0.05), (ys[1] - 0.06, ys[1] - 0.01), (0.0, 0.42), IRON)
        for x in xs:
            side.rod((x, ys[1], 0.9), (x, ys[1], eaves), 0.018, STEEL, 4)
        for number, (x0, x1) in enumerate(pairwise(np.linspace(*order.plan()[0], 8).tolist())):
            edge, colour = order.depth / 2, PAINTS["white"] if number % 2 else order.paint
            cloth = (x1, edge, eaves), (x0, edge, eaves), (x0, 0.0, order.height), (x1, 0.0, order.height)
            side.face(cloth, colour)
            side.face(cloth[::-1], shaded(colour, 0.8))
            side.panel((x0, x1), edge, (eaves - 0.12, eaves), colour)


def billboard(sketch: Sketch, order: Order) -> None:
    xs, ys = order.plan()
    sketch.box(about(0, order.width - 0.2), ys, (0.0, 0.4), IRON)
    sketch.box(xs, about(0, order.depth - 0.04), (0.4, order.height), IRON)
    for number, side in enumerate(sketch.around(2)):
        poster = advert(order.variant + number, order.night)
        side.panel(about(0, order.width - 0.14), ys[1], (0.47, order.height - 0.07), WHITE, poster)


def advertising_column(sketch: Sketch, order: Order) -> None:
    radius, eaves, green = order.width / 2, order.height - 0.5, rgb("2c4c3c")
    sketch.lathe([(radius, 0), (radius, 0.4), (radius - 0.03, 0.45), (radius - 0.06, 0.45)], green, 12)
    dome = [(radius + 0.14, eaves + 0.06), (radius * 0.7, eaves + 0.28), (0.05, eaves + 0.38), (0, order.height)]
    sketch.lathe([(0, eaves - 0.1), (radius, eaves - 0.1), *dome], green, 12)
    half = (radius - 0.03) * math.tan(math.pi / 12)
    for number, side in enumerate(sketch.around(12)):
        # Each poster is bent over four of the faces.
        poster, left = advert(3 * order.variant + number // 4, order.night), (3 - number % 4) / 4
        side.panel((-half, half), radius - 0.03, (0.45, eaves - 0.1), WHITE, poster, (left, 0.0, left + 0.25, 1.0))
