"""What each kind of shop has on display."""

from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from askway.scenes import Material
from askway.worlds._dice import Dice

_Part = tuple[Literal["box", "oval", "ring", "outline"], str, tuple[float, ...]]
"""A shape, its colour (empty for the item's own), and its x and y in a square of 10 from the top left."""


class _Display(NamedTuple):
    backdrop: str
    shelves: int
    per_shelf: int
    colours: tuple[str, ...]
    item: tuple[_Part, ...]


_BRIGHT = ("#d8402f", "#2f6fc0", "#efc23a", "#3d9a58", "#e8e4da", "#e07aa0", "#e88430")
_SOBER = ("#8c2f2a", "#274b7a", "#d9cfb4", "#35603f", "#2b2b30", "#b5823a")
_WHITE, _DARK, _WOOD, _METAL, _RED = "#f2efe8", "#2a2624", "#8a5c34", "#b4bac0", "#b83020"
_TABLE: tuple[_Part, ...] = (
    ("box", _DARK, (4.9, 0, 5.1, 2)),
    ("outline", "#ffd98a", (4.3, 1.8, 5.7, 1.8, 6.8, 2.9, 3.2, 2.9)),
    ("outline", _WOOD, (0.4, 5.6, 0.9, 5.6, 0.9, 8, 2.4, 8, 2.4, 10, 2, 10, 2, 8.4, 0.8, 8.4, 0.8, 10, 0.4, 10)),
    ("outline", _WOOD, (9.6, 5.6, 9.1, 5.6, 9.1, 8, 7.6, 8, 7.6, 10, 8, 10, 8, 8.4, 9.2, 8.4, 9.2, 10, 9.6, 10)),
    ("box", _DARK, (4.7, 7, 5.3, 10)),
    ("box", "", (2.4, 6.6, 7.6, 7.7)),
    ("box", "#2c5a34", (4.7, 5.4, 5.3, 6.6)),
)
_DISPLAYS = {
    "cafe": _Display("#5c4030", 3, 4, (_WHITE, "#d8b070", "#b8503c"), (
        ("ring", "", (6, 6, 9, 8.6)), ("outline", "", (2, 5.4, 7.4, 5.4, 6.6, 9.4, 2.8, 9.4)),
        ("oval", _DARK, (2.2, 5, 7.2, 5.9)), ("oval", _WHITE, (1, 9, 8.4, 10)))),
    "bakery": _Display("#6a4a34", 4, 4, ("#d69c52", "#b8763a", "#e6bc78"), (
        ("oval", "", (0.6, 4.4, 9.4, 10)), ("oval", "#f2dcae", (3, 5.2, 3.8, 7.6)),
        ("oval", "#f2dcae", (5.8, 5.2, 6.6, 7.6)), ("box", _WOOD, (0.3, 8.6, 9.7, 10)))),
    "restaurant": _Display("#5a2c26", 1, 2, (_WHITE,), _TABLE),
    "pizzeria": _Display("#3c4434", 3, 3, ("#f0c858", "#e8a848"), (
        ("oval", "#c8884a", (0.8, 1.6, 9.2, 10)), ("oval", "", (1.6, 2.4, 8.4, 9.2)), ("oval", _RED, (3, 4, 4.2, 5.2)),
        ("oval", _RED, (5.2, 3.2, 6.4, 4.4)), ("oval", _RED, (6.4, 5.6, 7.6, 6.8)),
        ("oval", _RED, (2.6, 6.2, 3.8, 7.4)), ("oval", _RED, (4.8, 7.4, 6, 8.6)),
        ("oval", "#48803c", (4.4, 5.4, 5.6, 6.2)))),
    "pharmacy": _Display("#9cb4ac", 4, 7, (_WHITE, _WHITE, "#cfe2f2", "#f2dcc0"), (
        ("box", "", (1, 4, 9, 10)), ("box", "#23a058", (4, 5.4, 6, 8.6)), ("box", "#23a058", (2.4, 6.5, 7.6, 7.5)))),
    "bookshop": _Display("#40302a", 5, 22, _SOBER, (("box", "", (0, 2, 9, 10)), ("box", "#e0cc90", (1, 3.4, 8, 4)))),
    "florist": _Display("#3a4c3c", 3, 4, ("#e84870", "#f4d040", _WHITE, "#b060d0", "#f08030"), (
        ("oval", "#4a8c40", (1, 3, 9, 7.6)), ("outline", _METAL, (3, 7, 7, 7, 6.4, 10, 3.6, 10)),
        ("oval", "", (0.8, 2.8, 3.8, 5)), ("oval", "", (3.6, 1.2, 6.6, 3.4)), ("oval", "", (6.2, 3, 9.2, 5.2)),
        ("oval", "", (3.8, 4, 6.2, 5.8)))),
    "grocery": _Display("#44483a", 4, 4, ("#d83828", "#f09020", "#78b040", "#f0d840", "#7a3c80"), (
        ("oval", "", (0.8, 5, 3.6, 7.8)), ("oval", "", (3.6, 5, 6.4, 7.8)), ("oval", "", (6.4, 5, 9.2, 7.8)),
        ("oval", "", (2.2, 3, 5, 5.8)), ("oval", "", (5, 3, 7.8, 5.8)), ("box", "#c8a068", (0.4, 7.2, 9.6, 10)))),
    "bank": _Display("#56647a", 1, 2, ("#27508c",), (
        ("box", _METAL, (1.6, 2.6, 8.4, 10)), ("box", "", (1.6, 2.6, 8.4, 3.6)),
        ("box", "#78c8e8", (2.8, 4.2, 7.2, 5.8)), ("box", _DARK, (2.8, 6.3, 5.4, 7)),
        ("box", _DARK, (3.4, 7.8, 6.6, 8)))),
    "barber": _Display("#8a8478", 1, 2, ("#8c2824", _DARK), (
        ("oval", "#c4dae4", (2, 1, 8, 5)), ("box", "", (3.2, 5.2, 6.8, 8)), ("box", "", (2, 7.2, 8, 8.3)),
        ("box", _METAL, (4.6, 8.3, 5.4, 10)), ("oval", _METAL, (2.6, 9.5, 7.4, 10)))),
    "hardware shop": _Display("#8a7656", 3, 4, _BRIGHT, (
        ("box", _METAL, (0.6, 6, 5.4, 10)), ("box", "", (0.6, 7, 5.4, 9.2)), ("box", "#d8a458", (7.2, 2.6, 8, 9)),
        ("box", _DARK, (5.8, 1.8, 9.4, 3)))),
    "clothes shop": _Display("#a39a90", 1, 3, _BRIGHT, (
        ("box", _DARK, (4.8, 7, 5.2, 10)), ("oval", _WHITE, (3.6, 1, 6.4, 2.2)),
        ("outline", "", (2, 2.4, 8, 2.4, 9.4, 4, 8, 4.2, 7.2, 3.4, 6.8, 4.6, 9, 8, 1, 8, 3.2, 4.6, 2.8, 3.4, 2, 4.2,
                       0.6, 4)))),
    "shoe shop": _Display("#b0a696", 4, 4, _SOBER, (
        ("outline", "", (1, 5, 4, 5, 5.4, 7, 8.6, 8, 9.2, 9.4, 1, 9.4)), ("box", _WHITE, (1, 9.2, 9.2, 9.9)))),
    "toy shop": _Display("#6a9cc4", 3, 4, ("#b07840", *_BRIGHT), (
        ("oval", "", (2.4, 5, 7.6, 10)), ("oval", "", (3, 2.4, 7, 5.6)), ("oval", "", (2.4, 1.8, 4.2, 3.2)),
        ("oval", "", (5.8, 1.8, 7.6, 3.2)), ("oval", "", (1, 8.2, 9, 10)), ("oval", _WHITE, (4.2, 3.9, 5.8, 5.1)))),
    "laundry": _Display("#6c8894", 2, 3, (_WHITE,), (
        ("box", "", (0.5, 1.6, 9.5, 10)), ("box", _METAL, (1, 2.1, 9, 3.1)), ("oval", "#34506c", (2, 4.2, 8, 8.4)),
        ("ring", _METAL, (2, 4.2, 8, 8.4)))),
    "hotel": _Display("#7a6448", 1, 2, ("#7c2430", "#2c4c48"), (
        ("box", _DARK, (8.5, 4, 8.8, 10)), ("outline", "#ffe2a0", (8, 3, 9.3, 3, 10, 4.3, 7.3, 4.3)),
        ("box", "#d8b860", (1.4, 1.6, 6, 4)), ("box", "#587c88", (1.8, 1.9, 5.6, 3.7)), ("oval", "", (1.4, 5.8, 6, 9)),
        ("box", "", (0.6, 7.6, 6.8, 9.7)))),
    "gym": _Display("#7c8288", 4, 3, (_DARK, "#c03028", "#2858a8"), (
        ("box", _METAL, (1, 7.2, 9, 8)), ("box", "", (1.2, 5.2, 3, 10)), ("box", "", (7, 5.2, 8.8, 10)))),
    "optician": _Display("#c4c8cc", 5, 4, (_DARK, "#7c3020", "#284c8c"), (
        ("ring", "", (1, 4, 4.7, 8.4)), ("ring", "", (5.3, 4, 9, 8.4)), ("box", "", (4.4, 5.4, 5.6, 6)))),
}  # fmt: skip
_SIDE = 512


@cache
def goods(trade: str, *, lit: bool, behind_glass: bool = False) -> Material:
    """It repeats sideways. By day, glass dims it and mirrors the sky."""
    texture = np.asarray(_picture(trade), np.float32)
    if behind_glass:
        down, across = np.mgrid[: len(texture), : len(texture)][..., None] / len(texture)
        sheen = (0.36 - 0.26 * down) * (1 + 0.4 * np.tanh(5 * np.sin(2 * np.pi * (across + 0.45 * down))))
        texture = texture * 0.9 * (1 - sheen) + sheen * (150, 176, 200)
    return Material(texture=texture.astype(np.uint8), unlit=lit)


@cache
def _picture(trade: str) -> Image.Image:
    display, dice = _DISPLAYS[trade], Dice("goods", trade)
    image = Image.new("RGB", (_SIDE, _SIDE), display.backdrop)
    draw, width, height = ImageDraw.Draw(image, "RGBA"), _SIDE / display.per_shelf, _SIDE / display.shelves
    for shelf in range(display.shelves):
        floor = (shelf + 1) * height - 10
        for depth in (8, 16, 28):
            draw.rectangle((0, shelf * height, _SIDE, shelf * height + depth), "#00000020")
        draw.rectangle((0, floor, _SIDE, floor + 10), "#d8ccb4")
        for place in range(display.per_shelf):
            own, tall = dice.pick(display.colours), (height - 10) * dice.uniform(0.88, 1.0)
            for shape, colour, numbers in display.item:
                pairs = zip(numbers[::2], numbers[1::2], strict=True)
                points = [((place + x / 10) * width, floor - (1 - y / 10) * tall) for x, y in pairs]
                if shape == "ring":
                    draw.ellipse(points, outline=colour or own, width=7)
                else:
                    {"box": draw.rectangle, "oval": draw.ellipse, "outline": draw.polygon}[shape](points, colour or own)
    return image.reduce(2)
