"""Dials, screens, maps and other printed faces."""

import random
from functools import cache

import numpy as np

from askway.scenes import Material
from askway.worlds.furniture._canvas import Canvas, on_circle
from askway.worlds.furniture._paints import Paint

# Rough outlines of the continents, as longitudes and latitudes.
_LANDS = {
    "d8b85c": [(-165, 66), (-95, 72), (-58, 52), (-80, 30), (-97, 26), (-82, 9), (-106, 21), (-124, 42), (-138, 58)],
    "6faa58": [(-78, 9), (-55, 5), (-35, -7), (-48, -28), (-69, -54), (-72, -19), (-81, -4)],
    "dc9c50": [(-8, 35), (32, 31), (44, 11), (51, 11), (39, -16), (21, -35), (9, 4), (-10, 6), (-17, 17)],
    "82b060": [(-9, 38), (8, 58), (25, 71), (105, 77), (178, 67), (135, 46), (105, 4), (90, 22), (78, 8), (32, 38)],
    "cc7c50": [(114, -22), (132, -11), (144, -12), (153, -28), (146, -39), (116, -35)],
    "f4f4f0": [(-58, 81), (-20, 81), (-24, 69), (-45, 60)],
}


@cache
def clock_face() -> Paint:
    canvas = Canvas("fbf9f2")
    for hour in range(1, 13):
        canvas.text("1c1c1c", str(hour), *on_circle(0.36, hour * 30), 0.12)
        canvas.line("1c1c1c", 0.016, on_circle(0.44, hour * 30), on_circle(0.48, hour * 30))
    for ink, width, length, degrees in (
        ("141414", 0.04, 0.22, 305),
        ("141414", 0.028, 0.34, 56),
        ("c02820", 0.01, 0.36, 200),
    ):
        canvas.line(ink, width, on_circle(-0.05, degrees), on_circle(length, degrees))
    canvas.spot("141414", 0.5, 0.5, 0.035)
    return canvas.finish()


@cache
def dartboard() -> Paint:
    canvas = Canvas("1a1a1a", side_px=256)
    scoring, single = ("c8282a", "1f8a48"), ("1a1a1a", "ecdcb4")
    for inks, radius in ((scoring, 0.39), (single, 0.36), (scoring, 0.25), (single, 0.22)):
        for bed in range(20):
            canvas.sector(inks[bed % 2], radius, 18 * bed - 99, 18 * bed - 81)
    for bed, score in enumerate((20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5)):
        canvas.text("f0f0f0", str(score), *on_circle(0.445, 18 * bed), 0.065)
    canvas.spot(scoring[1], 0.5, 0.5, 0.045)
    canvas.spot(scoring[0], 0.5, 0.5, 0.02)
    return canvas.finish()


@cache
def whiteboard() -> Paint:
    canvas = Canvas("fcfdfd", 1.4, 256)
    canvas.text("2448a8", "To do", 0.2, 0.13, 0.1)
    for row, words in enumerate(("1. plan week", "2. buy milk", "3. pay bills")):
        canvas.text("2a2a2e", words, 0.23, 0.3 + 0.12 * row, 0.06)
    canvas.line("2a2a2e", 0.008, (0.56, 0.14), (0.56, 0.58), (0.93, 0.58))
    canvas.line("c8282a", 0.01, (0.58, 0.52), (0.67, 0.36), (0.75, 0.44), (0.9, 0.18))
    canvas.line("1f8a48", 0.008, (0.1, 0.7), (0.3, 0.7), (0.3, 0.86), (0.1, 0.86), (0.1, 0.7))
    canvas.line("1f8a48", 0.008, (0.33, 0.78), (0.52, 0.78), (0.48, 0.74), (0.52, 0.78), (0.48, 0.82))
    canvas.block("f6e05c", 0.64, 0.7, 0.73, 0.83)
    canvas.block("f4a0bc", 0.78, 0.73, 0.87, 0.86)
    return canvas.finish()


@cache
def reflection() -> Paint:
    """What a mirror shows, as renderers reflect nothing: a room's corner. In blue it would pass for a window."""
    canvas = Canvas("ffffff", 0.7)
    canvas.fade("d9d6cf", "bdb9b0", 0, 1)
    canvas.polygon("aeaaa2", [(0, 0), (0.36, 0.16), (0.36, 0.74), (0, 0.86)])
    canvas.polygon("e6e4df", [(0, 0), (1, 0), (1, 0.12), (0.36, 0.16)])
    canvas.polygon("8c8177", [(0, 0.86), (0.36, 0.74), (1, 0.79), (1, 1), (0, 1)])
    canvas.line("eceae6", 0.02, (0, 0.85), (0.36, 0.73), (1, 0.78))
    canvas.polygon("eceae6", [(0.66, 0.3), (1, 0.29), (1, 0.79), (0.66, 0.76)])
    canvas.polygon("97938c", [(0.72, 0.34), (1, 0.33), (1, 0.79), (0.72, 0.77)])
    return canvas.finish()


@cache
def dark_screen() -> Paint:
    """A television that is off. One that showed a picture would be taken for a painting."""
    canvas = Canvas("000000", side_px=64)
    canvas.fade("232933", "0e1014", 0, 1)
    canvas.polygon("2f3641", [(0.52, 0), (0.8, 0), (0.5, 1), (0.22, 1)])
    return canvas.finish()


@cache
def desktop() -> Paint:
    canvas = Canvas("000000", 1.6)
    canvas.fade("1c58b0", "58b0e4", 0, 1)
    canvas.block("f6f6f8", 0.26, 0.14, 0.86, 0.76)
    canvas.block("c4cad4", 0.26, 0.14, 0.86, 0.22)
    for row, length in enumerate((0.5, 0.42, 0.48, 0.3, 0.45)):
        canvas.line("7a808c", 0.02, (0.3, 0.3 + 0.09 * row), (0.3 + length, 0.3 + 0.09 * row))
    canvas.block("1c2028", 0, 0.91, 1, 1)
    for i, ink in enumerate(("f0cc3c", "f6f6f8", "58c070", "e86048")):
        canvas.block(ink, 0.05, 0.08 + 0.17 * i, 0.11, 0.18 + 0.17 * i)
        canvas.block(ink, 0.36 + 0.07 * i, 0.93, 0.4 + 0.07 * i, 0.98)
    return canvas.finish(unlit=True)


@cache
def readout(words: str, ink: str = "ff4030") -> Paint:
    canvas = Canvas("101012", 2, 64)
    canvas.text(ink, words, 0.5, 0.5, 0.78)
    return canvas.finish(unlit=True)


@cache
def sheet_music() -> Paint:
    canvas, dice = Canvas("faf6ea", 1.5), random.Random(0)
    for left in (0.05, 0.55):
        for top in (0.14, 0.42, 0.7):
            for line in range(5):
                canvas.line("606060", 0.004, (left, top + 0.035 * line), (left + 0.4, top + 0.035 * line))
            for note in range(6):
                canvas.spot("181818", left + 0.04 + 0.065 * note, top + dice.uniform(0, 0.14), 0.02)
    return canvas.finish()


@cache
def shipping_label() -> Paint:
    canvas, dice = Canvas("fafafa", side_px=64), random.Random(0)
    for row, length in enumerate((0.7, 0.5, 0.6)):
        canvas.line("303030", 0.05, (0.1, 0.15 + 0.13 * row), (0.1 + length, 0.15 + 0.13 * row))
    for bar in range(13):
        canvas.line("101010", dice.choice((0.02, 0.045)), (0.12 + 0.063 * bar, 0.58), (0.12 + 0.063 * bar, 0.9))
    return canvas.finish()


@cache
def world_map(colour: str) -> Paint:
    canvas = Canvas("3f86cc" if colour == "blue" else "e4d2a8", 2)
    for ink, outline in _LANDS.items():
        canvas.polygon(ink, [(0.5 + east / 360, 0.5 - north / 180) for east, north in outline])
    canvas.block("f4f4f0", 0, 0.9, 1, 1)
    return canvas.finish()


@cache
def leaf() -> Paint:
    """A midrib and veins, in greys. The stalk is at the foot."""
    down, across = np.mgrid[:64, :64] / 63
    out = abs(across - 0.5)
    shade = 0.74 + 0.07 * np.cos(38 * (down + 0.5 * out)) + 0.26 * np.exp(-((out / 0.04) ** 2)) + 0.08 * (across > 0.5)
    return Paint(picture=Material(texture=np.repeat(np.clip(shade, 0, 1)[..., None] * 255, 3, 2).astype(np.uint8)))


@cache
def toy_letters() -> Paint:
    canvas = Canvas("fbf8ee", 3.2)
    for place, (letter, ink) in enumerate(zip("TOYS", ("d8382c", "f0b020", "2c6cc8", "38a050"), strict=True)):
        canvas.block(ink, 0.02 + 0.245 * place, 0.06, 0.245 * (place + 1), 0.94)
        canvas.text("ffffff", letter, 0.133 + 0.245 * place, 0.5, 0.8)
    return canvas.finish()
