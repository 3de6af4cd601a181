"""What is worn over the clothes, or carried."""

import numpy as np

from askway.worlds.town.bodies._clay import Clay, rings, rows_at
from askway.worlds.town.bodies._fabrics import shaded
from askway.worlds.town.bodies._outfit import Garment, Outfit
from askway.worlds.town.bodies._skeleton import CHEST, HANDS, PELVIS, Frame
from askway.worlds.town.bodies._trunk import BELT_Z, BREAST_Z, COLLAR_Z, SEAT_Z, SIDES, YOKE_Z, Trunk, follow_trunk

_SILVER = (0.86, 0.88, 0.9)


def add_accessories(clay: Clay, trunk: Trunk, outfit: Outfit, frame: Frame) -> None:
    if outfit.vest and (outfit.vest.cut == "reflective" or not outfit.coat):
        _add_vest(trunk, outfit.vest)
    if outfit.apron:
        _add_apron(clay, trunk, outfit.apron)
    if outfit.neck:
        _add_neckwear(clay, trunk, outfit.neck)
    if outfit.bag:
        _add_bag(clay, trunk, outfit.bag, frame)


def _add_straps(trunk: Trunk, low: float, garment: Garment, lift: float, width: float) -> None:
    """Over both shoulders, from a height at the front to the shoulder blades."""
    for sign in (-1, 1):
        heights = trunk.heights(low, YOKE_Z + 0.022)
        trunk.lay(heights, sign * np.array([1.0, 1.0 + width]), garment.colour, lift)
        trunk.lay(trunk.heights(BREAST_Z, YOKE_Z + 0.022), sign * np.array([4.0 - width, 4.0]), garment.colour, lift)


def _add_vest(trunk: Trunk, vest: Garment) -> None:
    trunk.band(BELT_Z - 0.01, BREAST_Z, vest, 0.006)
    heights = trunk.heights(BREAST_Z, YOKE_Z + 0.025)
    opening = np.linspace(0.0, 0.95, len(heights))
    for sign in (-1, 1):
        trunk.lay(heights, [(sign * start, sign, sign * 2) for start in opening], vest, 0.006)
    trunk.lay(heights, range(3, 8), vest, 0.006)
    if vest.cut == "reflective":
        trunk.band(1.13, 1.175, _SILVER, 0.009)


def _add_apron(clay: Clay, trunk: Trunk, apron: Garment) -> None:
    trunk.lay(trunk.heights(BELT_Z, 1.34), (-1, 0, 1), apron, 0.01)
    for sign in (-1, 1):
        trunk.lay(trunk.heights(1.34, COLLAR_Z), (0.72 * sign, sign), apron.colour, 0.01)
    if apron.cut == "bib":
        return
    if trunk.table[0, 0] < 0.62:
        trunk.lay(trunk.heights(0.62, BELT_Z), range(-2, 3), apron, 0.012)
    else:
        rows = rows_at(trunk.table, (SEAT_Z, SEAT_Z, SEAT_Z, BELT_Z)) + np.array([0, 0, 0, 0.012, 0.014])
        rows[:2, 0], rows[:2, 4] = (0.58, 0.72), rows[0, 4] + 0.018
        clay.patch(rings(rows, SIDES, 0.82)[:, [-2, -1, 0, 1, 2]], apron, follow_trunk)


def _add_neckwear(clay: Clay, trunk: Trunk, garment: Garment) -> None:
    if garment.cut == "tie":
        trunk.strip([(1.17, 0.2), (BREAST_Z, 0.22), (YOKE_Z, 0.1), (COLLAR_Z, 0.35)], garment, 0.008)
    elif garment.cut == "bow":
        y = rows_at(trunk.table, [1.46])[0, 4] + 0.006
        knot = [[(x, y, 1.462 + up * (0.004 + 0.4 * abs(x))) for x in (0.04, 0, -0.04)] for up in (-1, 1)]
        clay.patch(knot, garment.colour, CHEST)
    else:
        rows = [(1.44, 0, 0, 0.1, 0.09), (1.48, 0, 0, 0.098, 0.092), (1.525, 0, -0.004, 0.058, 0.062)]
        clay.tube(rings(rows, 8), garment, CHEST)
        trunk.lay(trunk.heights(1.15, 1.45), (0.15, 0.9), garment, 0.016)


def _add_bag(clay: Clay, trunk: Trunk, bag: Garment, frame: Frame) -> None:
    if bag.cut == "back":
        _, _, y, _, deep = rows_at(trunk.table, [BREAST_Z])[0]
        outline = (1.02, 0.11, 0.05), (1.07, 0.135, 0.075), (1.33, 0.125, 0.065), (1.41, 0.075, 0.04)
        rows = [(z, 0, y - deep + 0.025 - thick, wide, thick) for z, wide, thick in outline]
        clay.tube(rings(rows, 8, 0.6), bag, CHEST, "first last")
        _add_straps(trunk, 1.15, bag, 0.012, 0.45)
    elif bag.cut == "shoulder":
        # It hangs at the front of the hip, clear of the arm, from a strap across the chest.
        _, _, y, wide, deep = rows_at(trunk.table, [BELT_Z])[0]
        rows = [
            (z, -0.5 * wide, y + deep + 0.016, half, thick)
            for z, half, thick in ((0.89, 0.09, 0.04), (1.04, 0.08, 0.022))
        ]
        clay.tube(rings(rows, 8, 0.45), bag, PELVIS, "first last")
        heights = trunk.heights(1.03, YOKE_Z + 0.025)
        across = np.interp(heights, heights[[0, -1]], (0.9, -1.6))[:, None] + (-0.13, 0.13)
        for places in (across, 5 - across):
            trunk.lay(heights, places, shaded(bag.colour, -0.2), 0.014)
    else:
        x = -frame.shoulder_x
        clay.tube(rings([(z, x, 0, 0.032, 0.17) for z in (0.46, 0.71)], 8, 0.25), bag, HANDS[0], "first last")
        clay.tube(rings([(0.71, x, 0, 0.008, 0.06), (0.76, x, 0, 0.008, 0.04)], 4), shaded(bag.colour, -0.4), HANDS[0])
