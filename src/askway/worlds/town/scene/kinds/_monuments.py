"""The centrepieces of squares."""

import math
from itertools import pairwise

from askway.worlds.furniture._colours import rgb
from askway.worlds.town.scene._palette import STONE, shaded
from askway.worlds.town.scene._sketch import Sketch, about
from askway.worlds.town.scene.kinds._order import Order

_WATER, _SPRAY, _BRONZE = rgb("5c9cb4"), rgb("dceef6"), rgb("54806e")


def fountain(sketch: Sketch, order: Order) -> None:
    half, top = order.width / 2, order.height
    sketch.box(*order.plan(0.05), (0.0, 0.42), shaded(STONE, 0.85))
    sketch.box(*order.plan(0.3), (0.42, 0.46), _WATER)
    for side in sketch.around(4):
        side.box((-half, half - 0.34), (half - 0.34, half), (0.42, 0.56), STONE)
    stem = [(0.5, 0.46), (0.42, 0.7), (0.2, 0.85), (0.24, 1.1), (0.85, 1.3), (1.0, 1.45), (0.9, 1.45)]
    sketch.lathe(stem, STONE, 16)
    sketch.lathe([(0.9, 1.45), (0, 1.45)], _WATER, 16)
    sketch.lathe([(0.2, 1.45), (0.1, 1.7), (0.42, 1.9), (0.48, 2.0), (0, 2.0)], STONE, 12)
    sketch.lathe([(0.03, 2.0), (0.08, top - 0.1), (0, top)], _SPRAY, 6)
    for side in sketch.around(12):
        for lip, z, fall in ((0.98, 1.45, 1.0), (0.46, 2.0, 0.55)):
            jet = [(0.0, lip + 0.4 * math.sqrt(share * fall), z - share * fall) for share in (0.0, 0.1, 0.45, 1.0)]
            for start, end in pairwise(jet):
                side.rod(start, end, 0.014, _SPRAY, 3)


def statue(sketch: Sketch, order: Order) -> None:
    """Someone in a long coat, with an arm raised, on a plinth."""
    feet = order.height - 2.1
    for inset, zs in ((0.0, (0.0, 0.3)), (0.12, (0.3, 0.5)), (0.25, (0.5, feet - 0.16)), (0.15, (feet - 0.16, feet))):
        sketch.box(*order.plan(inset), zs, shaded(STONE, 0.9 if inset == 0.25 else 1.0))
    sketch.panel(about(0, 0.6), order.depth / 2 - 0.23, (0.95, 1.35), shaded(_BRONZE, 0.7))
    coat = [(0, 0.5), (0.33, 0.5), (0.22, 1.15), (0.27, 1.55), (0.2, 1.7), (0.07, 1.76)]
    head = [(0.07, 1.8), (0.125, 1.88), (0.13, 2.0), (0.08, 2.08), (0, 2.1)]
    sketch.lathe([(radius, feet + z) for radius, z in (*coat, *head)], _BRONZE)
    for x, y in ((-0.13, 0.12), (0.13, -0.05)):
        sketch.rod((x, y, feet), (x, 0.0, feet + 0.6), (0.07, 0.1), _BRONZE, 6)
        sketch.box(about(x, 0.14), (y - 0.08, y + 0.22), (feet, feet + 0.09), _BRONZE)
    raised = (0.2, 0.0, 1.62), (0.42, 0.25, 1.58), (0.52, 0.55, 1.85)
    for arm in (raised, ((-0.2, 0.0, 1.64), (-0.42, -0.04, 1.3), (-0.22, 0.14, 1.08))):
        for start, end in pairwise((x, y, feet + z) for x, y, z in arm):
            sketch.rod(start, end, (0.085, 0.065), _BRONZE, 6)
