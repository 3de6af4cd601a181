"""Things for washing, wiping and cleaning."""

import math

import numpy as np

from askway.worlds.furniture._boxes import box, cushion, lying_panel, panel, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._canvas import Canvas
from askway.worlds.furniture._paints import CHROME, OAK, RED, WHITE, YELLOW, Paint, plain
from askway.worlds.furniture._parts import slots
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, ring, rod, sheet, spread, stack, tube
from askway.worlds.furniture._shape import Shape, skin

kinds = Family()

_FITTING = CHROME.darker(0.25)


def _printed(word: str, aspect: float) -> Paint:
    canvas = Canvas("f6f5f1", aspect, 64)
    canvas.text("24509c", word, 0.5, 0.28, 0.27 * aspect)
    for x, y, radius in ((0.35, 0.7, 0.14), (0.62, 0.62, 0.09), (0.64, 0.83, 0.06)):
        canvas.spot("78bce8", x, y, radius)
    return canvas.finish()


@kinds
def sponge(b: Build) -> None:
    b.add(b.main._replace(pattern="wool", gloss=0), box(11, 6.9, (0, 3), 0.6))
    b.add(plain("2c7040")._replace(pattern="wool"), box(10.9, 6.9, (2.8, 4), 0.4))
    for _ in range(12):
        x, z, radius = b.dice.uniform(-4.6, 4.6), b.dice.uniform(0.7, 2.3), b.dice.uniform(0.14, 0.3)
        b.add(b.main.darker(0.35), *(ball((side * x, side * 3.42, z), (radius, 0.08, radius), 4) for side in (-1, 1)))


@kinds
def scrub_brush(b: Build) -> None:
    b.add(b.main, stack([(16, 5.4, 0, 2.8, 3.5), (16.6, 5.8, 0, 3.6, 3.5), (15, 4.6, 0, 4.5, 3.5)], 16))
    b.add(b.main, tube(curve([(6, 0, 4), (5.6, 0, 7.4), (-3, 0, 7.2), (-7, 0, 6.6)]), 0.85))
    for y in (-1.8, 0, 1.8):
        tufts = (rod((x * 1.1, y * 1.28, 0), (x, y, 3), 0.65, 0.4, 4) for x in spread(-7, 7, 10))
        b.add(plain("e8d8a0"), *tufts)


@kinds
def soap_bottle(b: Build) -> None:
    body = [
        (6.4, 5.2, 0, 0, 3.5),
        (7, 5.8, 0, 1, 3.5),
        (7, 5.8, 0, 9, 3.5),
        (5.4, 4.6, 0, 11, 2.6),
        (2.6, 2.6, 0, 12, 2),
    ]
    b.add(b.main._replace(gloss=0.7), stack(body, 16))
    b.add(_printed("SOAP", 0.8), panel(4.4, 3, (2.4, 8)))
    pump = _FITTING if b.colour == "white" else WHITE
    b.add(pump, disc(1.5, 11.8, 13.4, 0, 10), rod((0, 0, 13), (0, 0, 16), 0.45), disc(1.3, 15.8, 17, 0.3, 10))
    b.add(pump, tube([(0, 0, 16.4), (2.6, 0.6, 16.4), (3.2, 0.8, 15.6)], 0.4, 6))


@kinds
def soap_bar(b: Build) -> None:
    wax = b.main.paler(0.25)._replace(gloss=0.4)
    rings = [
        (7.6, 4.6, 0, 0, 4),
        (8.8, 5.8, 0, 0.7, 4),
        (9, 6, 0, 1.5, 4),
        (8.7, 5.7, 0, 2.4, 4),
        (7.4, 4.4, 0, 2.9, 4),
    ]
    b.add(wax, stack(rings, 24))
    canvas = Canvas(wax.darker(0.05).colour, 2.2, 64)
    canvas.text(wax.darker(0.4).colour, "SOAP", 0.5, 0.5, 0.7)
    b.add(canvas.finish(), lying_panel(5.8, 2.6, 3))


@kinds
def spray_bottle(b: Build) -> None:
    body = [(9, 5.2, 0, 0, 4), (9.6, 5.8, 0, 1, 4), (9.4, 5.8, 0, 11, 4), (4.4, 3.8, 0, 16, 2.4), (2.8, 2.8, 0, 20, 2)]
    b.add(b.main._replace(gloss=0.6), stack(body, 16))
    b.add(_printed("CLEAN", 0.8), panel(6.2, 3, (2.4, 10)))
    head = RED if b.colour == "white" else WHITE
    b.add(head, disc(1.7, 19.6, 22, 0, 10))
    b.add(head, prism([(-3.6, 23), (-1.4, 21.8), (1.4, 21.8), (4.8, 24.6), (4.8, 26.8), (-2, 27)], "y", 2.6))
    b.add(RED, box((4.7, 6.2), 2, (24.7, 26.7), 0.4), tube([(3, 0, 23.6), (3.4, 0, 21), (4.8, 0, 18.6)], (0.7, 0.4), 6))


@kinds
def toilet_paper(b: Build) -> None:
    def across(shape: Shape) -> Shape:
        return shape.turned("y", 90).at(0, 0.8, 13.4)

    b.add(b.main, across(lathe([(2.1, -5), (5.6, -5), (5.6, 5), (2.1, 5)])))
    b.add(plain("7c6040"), across(disc(2.1, -5.1, 5.1, 0, 12)))
    b.add(b.main, sheet(np.array([[(x, y, z) for x in (5, -5)] for y, z in ((6.3, 0), (6.5, 6), (6.45, 13.4))])))
    b.add(WHITE.darker(0.25), *(box(x, (6.4, 6.56), (5.9, 6.1)) for x in slots(10, 8, 0.5)))
    b.pair(_FITTING, tube([(6.3, -6.3, 13.4), (6.3, 0, 13.4), (5.8, 0.8, 13.4), (0, 0.8, 13.4)], 0.55, 6))
    b.pair(_FITTING, disc(1.3, -6.5, -5.7, 0, 10).facing(6.2, 0, 13.4))


@kinds
def plunger(b: Build) -> None:
    b.add(b.main, lathe([(7, 0), (7, 1.2), (6.4, 1.5), (6, 4.5), (4.4, 7.4), (2, 8.8), (1.8, 12)], 18))
    b.add(OAK, rod((0, 0, 11), (0, 0, 51), 1.1), ball((0, 0, 50.8), 1.2, 8))


@kinds
def tissue_box(b: Build) -> None:
    card = Paint(b.main.paler(0.2).colour)
    b.add(card, box(23, 11.8, (0, 8), 0.3))
    canvas = Canvas(card.colour, 3, 64)
    for number, x in enumerate(spread(0.1, 0.9, 5)):
        for angle in spread(0, 1.6 * math.pi, 5):
            canvas.spot("ffffff", x + 0.04 * math.sin(angle), 0.35 + 0.3 * (number % 2) + 0.12 * math.cos(angle), 0.07)
    b.add(canvas.finish(), panel(22, 6, (0.5, 7.5)))
    b.add(card.darker(0.6), disc(2, 7.5, 8.1, 0, 14).scaled(x=3.4))
    rows = [
        [
            (x * (4.6 + 1.6 * up) + up, (0.5 + up) * math.sin(5 * x), 8 + up * (7 - 3.4 * abs(x - 0.25)))
            for x in spread(-1, 1, 9)
        ]
        for up in (0, 0.5, 1)
    ]
    b.add(WHITE.paler(1), sheet(np.array(rows)))


@kinds
def hand_towel(b: Build) -> None:
    b.add(_FITTING, ring(7, 0.5, 20, 5).facing(0, -0.3, 37), disc(2, -2.5, 0.6, 0.3, 10).facing(0, 0, 44))
    terry = b.main._replace(pattern="wool")
    band = terry.darker(0.25) if b.colour in ("white", "yellow") else terry.paler(0.6)
    across = np.linspace(1, -1, 15)

    def hanging(*path: tuple[float, float]) -> Shape:
        y, z = np.array(path).T[..., None]
        half = 11 - 6 * (z / 33) ** 3
        return sheet(np.stack(np.broadcast_arrays(across * half, y + 0.6 * np.cos(across * 9), z), axis=-1))

    b.add(terry, hanging((1.9, 11), (1.9, 20), (1.7, 27), (1.2, 32), (-0.3, 33), (-1.5, 31), (-1.7, 20), (-1.7, 0)))
    b.add(band, hanging((1.9, 8), (1.9, 11)))
    b.add(terry, hanging((1.9, 4), (1.9, 8)))


@kinds
def cloth(b: Build) -> None:
    """A checked one, loosely folded."""
    canvas = Canvas("f2f0ea", 1.2, 64)
    pale = b.main.paler(0.45).colour
    for at in spread(0.04, 0.84, 5):
        canvas.block(pale, at, 0, at + 0.1, 1)
        canvas.block(pale, 0, at, 1, at + 0.1)
    for x in spread(0.04, 0.84, 5):
        for y in spread(0.04, 0.84, 5):
            canvas.block(b.main.colour, x, y, x + 0.1, y + 0.1)
    fold = [(8, 0.1), (0, 0.1), (-8, 0.1), (-9, 1), (-7.6, 2.2), (-4, 2.6), (0, 2.8), (4, 2.6), (7, 2), (9, 0.9)]
    rows = [
        [(x + 0.4 * math.sin(y), y, z * (1 + 0.4 * math.sin(0.6 * x + 0.35 * y))) for x in spread(-10.6, 10.6, 13)]
        for y, z in fold
    ]
    top = sheet(np.array(rows))
    b.add(canvas.finish(roughness=0.06), top._replace(uvs=top.vertices[:, :2] / (22, 18) + 0.5))
    b.add(b.main, cushion(20, 16, (0, 1.5), 0.7))


@kinds
def garbage_bag(b: Build) -> None:
    plastic = (b.main.darker(0.45) if b.colour == "green" else b.main)._replace(gloss=0.9)
    profile = [
        (0.01, 0),
        (15, 0),
        (19.5, 5),
        (21, 14),
        (20, 24),
        (17.5, 33),
        (12, 42),
        (6, 48),
        (2.2, 52),
        (4.5, 57),
        (8, 61),
        (0.01, 55),
    ]
    angles = np.arange(29) % 28 * 2 * np.pi / 28
    radius, z = np.array(profile).T[..., None]
    radius = radius * (
        1 + 0.06 * np.sin(3 * angles + z / 7) + (0.02 + (z / 100) ** 2 * 0.6) * np.sin(9 * angles + z / 9)
    )
    z = z + (z > 58) * np.sin(4 * angles)
    b.add(plastic, skin(np.stack([radius * np.cos(angles), 0.92 * radius * np.sin(angles), z], axis=-1)))
    b.add(YELLOW, ring(2.7, 0.6, 10, 4).at(z=52))
    b.pair(YELLOW, tube(curve([(0, 2.6, 52), (5, 6, 52), (7, 9, 46)], 1), 0.45, 4))
