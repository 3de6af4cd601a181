"""Pictures of windows and front doors."""

from functools import cache
from itertools import product

import numpy as np
from PIL import Image, ImageDraw

from askway.scenes import Material
from askway.worlds._dice import Dice
from askway.worlds.town.scene._sketch import Patch

# For each style of window, where its upright and its level bars are, and the colour of its frame.
_STYLES = (
    ((1 / 3, 2 / 3), (0.25, 0.5, 0.75), "#f1efe8"),
    ((0.5,), (0.3,), "#f1efe8"),
    ((), (0.5,), "#e6e0d0"),
    ((0.5,), (), "#3c4144"),
)
WINDOW_STYLES, WINDOW_VARIANTS = len(_STYLES), 8
_WIDTH, _HEIGHT = 64, 128
_CURTAINS = ("#cfc8b8", "#b9bcc0", "#a8806c", "#d8d4cc")


def window_patch(style: int, variant: int) -> Patch:
    across, down = 1 / WINDOW_VARIANTS, 1 / WINDOW_STYLES
    return variant * across, style * down, (variant + 1) * across, (style + 1) * down


@cache
def windows(lit: bool) -> Material:
    """A row for each style, with differently curtained windows along it."""
    sheet, dice = Image.new("RGB", (WINDOW_VARIANTS * _WIDTH, WINDOW_STYLES * _HEIGHT)), Dice("windows")
    for style, variant in product(range(WINDOW_STYLES), range(WINDOW_VARIANTS)):
        sheet.paste(_window(dice, style, variant, lit), (variant * _WIDTH, style * _HEIGHT))
    return Material(texture=np.asarray(sheet), unlit=lit)


def _window(dice: Dice, style: int, variant: int, lit: bool) -> Image.Image:
    (uprights, levels, frame), down = _STYLES[style], np.linspace(0, 1, _HEIGHT)[:, None, None]
    top, bottom = np.array([(255, 226, 150), (226, 160, 84)] if lit else [(124, 150, 174), (34, 44, 54)])
    glass = (top + (bottom - top) * down ** dice.uniform(0.4, 1.0)) * dice.uniform(0.75, 1.0)
    image = Image.fromarray(np.repeat(glass, _WIDTH, axis=1).astype(np.uint8))
    draw, cloth = ImageDraw.Draw(image, "RGBA"), "#b8743c" if lit else dice.pick(_CURTAINS)
    if variant % 4 == 1:
        draw.rectangle((0, 0, _WIDTH, dice.between(30, 70)), cloth + "c0")
    elif variant % 2 == 0:
        for edge, inwards in ((0, 1), (_WIDTH, -1)):
            hem = (0, 0), (dice.between(18, 30), 0), (13, 84), (15, _HEIGHT), (0, _HEIGHT)
            draw.polygon([(edge + inwards * x, y) for x, y in hem], cloth + "a8")
    frame = "#4a3c30" if lit else frame
    for share in uprights:
        draw.line((share * _WIDTH, 0, share * _WIDTH, _HEIGHT), frame, 4 // len(uprights))
    for share in levels:
        draw.line((0, share * _HEIGHT, _WIDTH, share * _HEIGHT), frame, 5 if share == 0.5 else 3)
    draw.rectangle((0, 0, _WIDTH - 1, _HEIGHT - 1), outline=frame, width=6)
    # A painted shadow makes it seem set into the wall.
    draw.rectangle((0, 0, _WIDTH, 9), "#00000058")
    draw.rectangle((0, 0, _WIDTH - 1, _HEIGHT + 2), outline="#00000080", width=2)
    return image


@cache
def panelled_door() -> Material:
    """It takes its colour from the vertices."""
    image = Image.new("RGB", (128, 128), "#e8e8e8")
    draw = ImageDraw.Draw(image)
    for left, (top, bottom) in product((18, 72), ((8, 26), (32, 66), (82, 118))):
        draw.rectangle((left, top, left + 38, bottom), "#cfcfcf", "#909090", 2)
    draw.rectangle((46, 72, 82, 76), "#505050")
    draw.rectangle((0, 0, 127, 130), outline="#606060", width=3)
    return Material(texture=np.asarray(image))
