"""Paintings, posters, photos and rugs. Each is mostly of the colour that it is said to be."""

import math
import random
from functools import cache

from askway.scenes import Colour
from askway.worlds.furniture._canvas import Canvas, on_circle
from askway.worlds.furniture._colours import blend, colour_of
from askway.worlds.furniture._paints import Paint


def _tones(colour: str, material: str = "") -> tuple[Colour, Colour, Colour, Colour]:
    """Pale, plain, dark and darkest."""
    base = colour_of(colour, material)
    return blend(base, (1, 0.97, 0.88), 0.6), base, blend(base, (0.05, 0, 0.1), 0.3), blend(base, (0.05, 0, 0.1), 0.65)


@cache
def painting(colour: str) -> Paint:
    canvas = Canvas("ffffff", 4 / 3)
    subjects = {"blue": _sea, "orange": _sea, "green": _fields, "yellow": _fields, "red": _bouquet, "pink": _bouquet}
    subjects.get(colour, _mountains)(canvas, colour, random.Random(colour))
    return canvas.finish(roughness=0.035)


def _sea(canvas: Canvas, colour: str, dice: random.Random) -> None:
    pale, base, dark, darkest = _tones(colour)
    canvas.fade(base, pale, 0, 0.6)
    canvas.spot("fff3c8", 0.25, 0.42, 0.1)
    canvas.fade(base, dark, 0.6, 1)
    for _ in range(45):
        x, y = dice.random(), dice.uniform(0.62, 1)
        canvas.line(dice.choice((pale, darkest, pale)), 0.008, (x, y), (x + 0.1 * y * y, y))
    canvas.polygon("fbf7ea", [(0.63, 0.16), (0.63, 0.66), (0.44, 0.66)])
    canvas.polygon("e9e0cc", [(0.65, 0.24), (0.65, 0.66), (0.8, 0.66)])
    canvas.polygon("4a2c20", [(0.42, 0.69), (0.83, 0.68), (0.76, 0.77), (0.47, 0.77)])


def _fields(canvas: Canvas, colour: str, dice: random.Random) -> None:
    pale, base, dark, _ = _tones(colour)
    canvas.fade("8cbce0", "f4efd8", 0, 0.42)
    for x in (0.2, 0.28, 0.7, 0.78):
        canvas.spot("fcfcf8", x, dice.uniform(0.1, 0.15), 0.09, 0.4)
    for ink, level, phase in ((dark, 0.36, 1), (blend(pale, base, 0.5), 0.5, 3.6), (base, 0.7, 0.3)):
        canvas.hills(ink, level, 0.05, phase)
    canvas.block("f4ecd8", 0.62, 0.46, 0.76, 0.57)
    canvas.polygon("a8402c", [(0.6, 0.47), (0.64, 0.39), (0.74, 0.39), (0.78, 0.47)])
    for x, y, size in ((0.84, 0.58, 0.07), (0.42, 0.6, 0.06), (0.2, 0.84, 0.17)):
        canvas.line("4a3222", size / 5, (x, y), (x, y - 1.6 * size))
        for green in ("24522c", "2f6634", "477f3a") * 3:
            canvas.spot(green, x + dice.uniform(-0.5, 0.5) * size, y - dice.uniform(1.3, 2.6) * size, 0.5 * size)


def _bouquet(canvas: Canvas, colour: str, dice: random.Random) -> None:
    pale, base, dark, darkest = _tones(colour)
    canvas.fade(dark, base, 0, 0.76)
    canvas.block(darkest, 0, 0.76, 1, 1)
    heads = [(0.5 + 0.25 * math.sin(i * 2.4), 0.16 + 0.034 * i) for i in range(11)]
    for x, y in heads:
        canvas.line("2f5c2c", 0.014, (0.5, 0.66), (x, y))
        canvas.spot("3f7a38", (x + 0.5) / 2, y + 0.12, 0.06, 0.45)
    canvas.spot("dfe6ee", 0.5, 0.77, 0.14)
    canvas.block("dfe6ee", 0.45, 0.56, 0.55, 0.7)
    for x, y in heads:
        ink = dice.choice((pale, pale, "fff8ee"))
        for petal in range(6):
            canvas.spot(ink, x + 0.033 * math.sin(petal * 1.05), y + 0.044 * math.cos(petal * 1.05), 0.03)
        canvas.spot("e0a428", x, y, 0.024)
    canvas.spot("e8b838", 0.72, 0.85, 0.055)


def _mountains(canvas: Canvas, colour: str, dice: random.Random) -> None:
    pale, base, dark, darkest = _tones(colour)
    canvas.fade(base, pale, 0, 0.7)
    canvas.spot("fff6d8", 0.8, 0.18, 0.07)
    for x, top in ((0.68, 0.32), (0.12, 0.38), (0.4, 0.16)):
        canvas.polygon(dark, [(x, top), (x + 0.42, 0.8), (x - 0.42, 0.8)])
        cap = [(0.1, 0.15), (0.04, 0.12), (0, 0.2), (-0.04, 0.12), (-0.1, 0.15), (0, 0)]
        canvas.polygon("fcfcff", [(x + dx, top + dy) for dx, dy in cap])
    canvas.fade(pale, base, 0.72, 1)
    for x in (0.04, 0.12, 0.2, 0.78, 0.87, 0.95):
        top = dice.uniform(0.5, 0.68)
        canvas.polygon(darkest, [(x, top), (x + 0.05, 0.94), (x - 0.05, 0.94)])


@cache
def poster(colour: str) -> Paint:
    pale, base, dark, darkest = _tones(colour)
    canvas = Canvas("faf8f2", 5 / 7)
    canvas.block(base, 0.04, 0.03, 0.96, 0.97)
    lettering = darkest if colour in ("white", "yellow", "pink") else "fffcf0"
    if colour in ("blue", "purple", "white"):
        title = "SPACE"
        canvas.spot(dark, 0.5, 0.5, 0.27)
        canvas.spot("f0cc3c", 0.8, 0.32, 0.05)
        canvas.polygon("d8382c", [(0.5, 0.48), (0.72, 0.68), (0.28, 0.68)])
        canvas.spot("ffa838", 0.5, 0.7, 0.035, 2)
        canvas.spot("f8f8f8", 0.5, 0.46, 0.08, 2.6)
        canvas.spot("2c4f86", 0.5, 0.4, 0.035)
    elif colour in ("red", "pink", "yellow"):
        title = "JAZZ"
        for ink, radius in ((pale, 0.28), ("18181a", 0.25), ("3a3a3e", 0.19), ("18181a", 0.18), (pale, 0.08)):
            canvas.spot(ink, 0.5, 0.52, radius)
        canvas.line("e8e8e8", 0.02, (0.88, 0.28), (0.84, 0.55), (0.7, 0.64))
    else:
        title = "TRAVEL"
        canvas.spot(pale, 0.62, 0.4, 0.14)
        canvas.polygon(dark, [(0.04, 0.78), (0.04, 0.6), (0.3, 0.36), (0.55, 0.6), (0.72, 0.48), (0.96, 0.78)])
        canvas.polygon("fcfcfc", [(0.3, 0.36), (0.39, 0.45), (0.3, 0.43), (0.21, 0.45)])
    canvas.text(lettering, title, 0.5, 0.13, 0.16)
    canvas.text(lettering, "SUMMER FESTIVAL", 0.5, 0.85, 0.062)
    canvas.line(lettering, 0.01, (0.25, 0.92), (0.75, 0.92))
    return canvas.finish()


@cache
def portrait() -> Paint:
    canvas = Canvas("ffffff", 0.8, 64)
    canvas.fade("7fb2dc", "d8e8ee", 0, 0.55)
    canvas.hills("5a9450", 0.55, 0.04, 1)
    for x, y, coat, skin, hair in (
        (0.32, 0.36, "2c4f86", "c89068", "2a1c16"),
        (0.68, 0.44, "c0302c", "ecc0a0", "7a4a24"),
    ):
        canvas.spot(coat, x, y + 0.5, 0.22, 1.7)
        canvas.spot(hair, x, y - 0.03, 0.14)
        canvas.spot(skin, x, y + 0.02, 0.11, 1.2)
        canvas.spot(hair, x - 0.05, y, 0.015)
        canvas.spot(hair, x + 0.05, y, 0.015)
        canvas.spot("ffffff", x, y + 0.08, 0.035, 0.4)
    return canvas.finish()


@cache
def rug(colour: str) -> Paint:
    """A border and a medallion."""
    pale, base, dark, darkest = _tones(colour)
    pale = dark if colour == "white" else pale
    canvas = Canvas(base, 10 / 7, 256)
    for ink, inset in ((pale, 0.03), (dark, 0.045), (pale, 0.14), (base, 0.155)):
        canvas.block(ink, inset * 0.7, inset, 1 - inset * 0.7, 1 - inset)

    def diamond(ink: Colour, x: float, y: float, size: float) -> None:
        canvas.polygon(ink, [(x - size * 0.8, y), (x, y - size), (x + size * 0.8, y), (x, y + size)])

    for i in range(15):
        for side in (-1, 1):
            diamond(pale, 0.065 + i * 0.0621, 0.5 + side * 0.407, 0.028)
            diamond(pale, 0.5 + side * 0.435, 0.093 + min(i, 10) * 0.0814, 0.028)
    for column in range(9):
        for row in range(6):
            diamond(dark if (row + column) % 2 else pale, 0.16 + column * 0.085, 0.22 + row * 0.112, 0.016)
    for ink, size in ((pale, 0.3), (dark, 0.28), (pale, 0.2), (base, 0.185), (darkest, 0.1), (pale, 0.05)):
        diamond(ink, 0.5, 0.5, size)
    for degrees in range(0, 360, 45):
        x, y = on_circle(0.12, degrees)
        canvas.spot(pale, 0.5 + (x - 0.5) * 0.75, y, 0.014)
    return canvas.finish(roughness=0.04)
