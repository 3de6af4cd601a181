"""Trees and planters. Foliage is a cloud of cut-out sprigs."""

import math
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from askway.scenes import Colour, Material
from askway.worlds._dice import Dice
from askway.worlds.furniture._colours import rgb
from askway.worlds.town.scene._palette import STONE, WHITE, shaded
from askway.worlds.town.scene._sketch import Corner, Sketch
from askway.worlds.town.scene.kinds._order import Order

_BARK = rgb("63523f")
_GREENS = ("6c9c48", "588c44", "86a848", "4c8450")
_CORNERS = ((0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0))


@cache
def _sprig(bloom: str = "") -> Material:
    """Without a bloom it is grey, to be coloured by the vertices."""
    dice, mask = Dice("sprig"), Image.new("L", (128, 128))
    colours = Image.new("RGB", mask.size, "#4c7c3c" if bloom else "#c8c8c8")
    for number in range(170):
        turn, out, lie = dice.uniform(0, math.tau), 54 * math.sqrt(dice.uniform(0, 1)), dice.uniform(0, math.pi)
        x, y, dx, dy = 64 + out * math.cos(turn), 64 + out * math.sin(turn), 8 * math.cos(lie), 8 * math.sin(lie)
        leaf = [(x - dx, y - dy), (x - dy / 2, y + dx / 2), (x + dx, y + dy), (x + dy / 2, y - dx / 2)]
        light = dice.between(150, 255)
        green = (light * 2 // 5, light * 3 // 5, light // 4) if bloom else (light, light, light * 9 // 10)
        ImageDraw.Draw(colours).polygon(leaf, bloom if bloom and number % 4 == 0 else green)
        ImageDraw.Draw(mask).polygon(leaf, 255)
    return Material(texture=np.asarray(Image.merge("RGBA", (*colours.split(), mask))))


def _spray(dice: Dice, sketch: Sketch, middle: Corner, half_m: float, colour: Colour, material: Material) -> None:
    """One sprig, seen from both sides. It is lit as if level, so that a crown's shading is in its colours alone."""
    turn, tilt = dice.uniform(0, math.tau), dice.uniform(-1.1, 1.1)
    across = np.array([math.cos(turn), math.sin(turn), 0.0]) * half_m
    up = np.array([-math.sin(turn) * math.sin(tilt), math.cos(turn) * math.sin(tilt), math.cos(tilt)]) * half_m
    corners = (middle + np.array([-across - up, across - up, across + up, up - across])).tolist()
    sketch.face(corners, colour, material, _CORNERS, [(0.0, 0.0, 1.0)] * 4)
    sketch.face(corners[::-1], colour, material, _CORNERS[::-1], [(0.0, 0.0, 1.0)] * 4)


def tree(sketch: Sketch, order: Order) -> None:
    dice, radius, fork = Dice("tree", order.variant), order.width / 2, 2.7
    green, spread = rgb(_GREENS[order.variant % len(_GREENS)]), dice.uniform(1.3, 1.6)
    sketch.lathe([(radius, 0), (radius * 0.75, 0.3), (radius * 0.6, fork)], _BARK, 8)
    # The crown is held high, so that it hides few of the shops' signs.
    middle, half = order.height - 1.45, 0.95
    sketch.rod((0.0, 0.0, fork - 0.1), (0.0, 0.0, middle + 0.5), (radius * 0.6, 0.03), _BARK)
    for side in sketch.around(5):
        side.rod((0.0, 0.0, fork - dice.uniform(0, 0.3)), (0.0, spread * 0.7, middle), (0.07, 0.025), _BARK, 4)
    count = 110
    for number in range(count):
        # A golden-angle spiral spreads the sprigs evenly over the crown.
        rise, turn, out = 1 - 2 * (number + 0.5) / count, number * 2.4, dice.uniform(0.45, 1.0) ** 0.5
        reach = spread * out * math.sqrt(1 - rise**2) * (1 - 0.15 * rise)
        at = reach * math.cos(turn), reach * math.sin(turn), middle + half * rise * out
        _spray(dice, sketch, at, 0.55, shaded(green, (0.8 + 0.26 * rise) * out * dice.uniform(0.9, 1.2)), _sprig())


def planter(sketch: Sketch, order: Order) -> None:
    dice, rim, half = Dice("planter", order.variant), order.height - 0.4, 0.17
    sketch.box(*order.plan(0.03), (0.0, rim - 0.07), shaded(STONE, 0.85))
    sketch.box(*order.plan(), (rim - 0.07, rim), STONE)
    sketch.box(*order.plan(0.07), (rim, rim + 0.06), rgb("2f4426"))
    (xs, ys), flowers = order.plan(1.42 * half), _sprig(("#e85878", "#f4d448")[order.variant % 2])
    for number in range(30):
        at = xs[0] + (xs[1] - xs[0]) * number / 29, dice.uniform(*ys), rim + dice.uniform(0.1, 0.4 - half)
        _spray(dice, sketch, at, half, shaded(WHITE, dice.uniform(0.75, 1.0)), flowers)
