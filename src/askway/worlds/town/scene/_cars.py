"""A hatchback in each colour."""

import math
from functools import cache
from itertools import pairwise

import numpy as np

from askway.core import InputError
from askway.scenes import Colour, Model
from askway.worlds.furniture._colours import blend, rgb
from askway.worlds.furniture._shape import skin, unit
from askway.worlds.town._town import CAR_SIZE_M
from askway.worlds.town.scene._palette import GLASS, LAMPLIGHT, PAINTS, RUBBER, SOOT, STEEL, WHITE, shaded
from askway.worlds.town.scene._sketch import GLOWING, PLAIN, Corner, Sketch, about

CAR_COLOURS = ("white", "black", "grey", "silver", "red", "blue", "green", "yellow")

_SIDE, _END, _ROOF = CAR_SIZE_M[0] / 2, CAR_SIZE_M[1] / 2, CAR_SIZE_M[2]
_FLANK, _TIP = _SIDE - 0.025, _END - 0.02
# Slices of the body from tail to nose: y, half its width, its underside and its top.
_BODY = (
    (-_TIP, 0.76, 0.3, 0.92),
    (-1.9, 0.85, 0.22, 0.99),
    (-1.3, _FLANK, 0.19, 1.0),
    (0.95, _FLANK, 0.19, 0.97),
    (1.55, 0.865, 0.19, 0.91),
    (1.93, 0.82, 0.21, 0.83),
    (_TIP, 0.72, 0.26, 0.74),
)
# The cabin's pillars, from tail to nose: the y of each one's foot, and the y and z of its head.
_PILLARS = ((-1.92, -1.45, 1.41), (-1.2, -1.0, 1.45), (-0.2, -0.25, 1.46), (1.05, 0.3, 1.42))
_WHEEL_M = 0.32


@cache
def car_model(colour: str, *, night: bool = False) -> Model:
    """It is `CAR_SIZE_M` large, stands on its origin and points along +y. At night its lamps are lit."""
    if colour not in CAR_COLOURS:
        raise InputError(f"There is no {colour!r} car; choose among {', '.join(CAR_COLOURS)}.")
    sketch = Sketch()
    _body(sketch, PAINTS[colour])
    _cabin(sketch, PAINTS[colour])
    for side in sketch.placed(heading=math.pi / 2).around(2):
        for x in (-1.3, 1.3):
            _wheel(side.placed((x, 0.0)))
    for x in (-1, 1):
        for y in (-1.0, -0.05):
            sketch.box((x * 0.85, x * 0.885), about(y, 0.16), (0.78, 0.81), SOOT)
        sketch.box((x * 0.76, x * _SIDE), (0.72, 0.8), (0.99, 1.1), shaded(PAINTS[colour], 0.8))
        lit = GLOWING if night else PLAIN
        sketch.box((x * 0.42, x * 0.73), (1.85, _END), (0.6, 0.73), LAMPLIGHT if night else rgb("e4ebee"), lit)
        sketch.box((x * 0.46, x * 0.78), (-_END, -1.9), (0.72, 0.87), rgb("ff2a1c" if night else "8e1216"), lit)
    nose, tail = sketch.around(2)
    nose.panel((-0.38, 0.38), _TIP + 0.01, (0.58, 0.69), SOOT)
    for end, z in ((nose, 0.44), (tail, 0.62)):
        end.panel((-0.64, 0.64), _TIP + 0.01, (0.3, 0.44), RUBBER)
        end.panel((-0.25, 0.25), _END, about(z, 0.11), PAINTS["white"])
    return sketch.model()


def _body(sketch: Sketch, paint: Colour) -> None:
    rings = []
    for y, half, low, top in _BODY:
        side = [(half - 0.04, low), (half, low + 0.16), (half, top - 0.17), (half - 0.09, top - 0.03)]
        ring = [*((-x, z) for x, z in side), (0.0, top + 0.01), *side[::-1]]
        rings.append([(x, y, z) for x, z in (*ring, ring[0])])
    shape = skin(np.array(rings))
    corners, normals = shape.vertices.tolist(), unit(shape.normals).tolist()
    # Paint is glossy: it shows the sky on top, and the road below.
    heights, ups = shape.vertices[:, 2].tolist(), [max(0.0, each[2]) for each in normals]
    colours = [blend(shaded(paint, min(1, 0.45 + z)), WHITE, 0.1 * up) for z, up in zip(heights, ups, strict=True)]
    for each in shape.triangles.tolist():
        sketch.face([corners[n] for n in each], [colours[n] for n in each], normals=[normals[n] for n in each])
    sketch.face(rings[0][-2::-1], shaded(paint, 0.9))
    sketch.face(rings[-1][:-1], shaded(paint, 0.9))


def _cabin(sketch: Sketch, paint: Colour) -> None:
    right = [((0.79, foot, 0.94), (0.62, head, z)) for foot, head, z in _PILLARS]
    left = [((-0.79, foot, 0.94), (-0.62, head, z)) for foot, head, z in _PILLARS[::-1]]
    sky = blend(GLASS, rgb("b8cfe2"), 0.4)
    for (a, d), (b, c) in pairwise([*right, *left, right[0]]):
        sketch.face((a, b, c, d), [shaded(GLASS, 0.6), shaded(GLASS, 0.6), sky, sky])
        sketch.rod(a, d, 0.04, paint)
        sketch.rod(d, c, 0.035, paint)
    crown: Corner = (0.0, -0.5, _ROOF)
    for (_, a), (_, b) in pairwise([*right, *left, right[0]]):
        sketch.face(((*a[:2], a[2] + 0.02), (*b[:2], b[2] + 0.02), crown), paint)


def _wheel(side: Sketch) -> None:
    def ring(radius: float, y: float, count: int = 14) -> list[Corner]:
        turns = [math.tau * number / count for number in range(count)]
        return [(radius * math.sin(turn), y, _WHEEL_M + radius * math.cos(turn)) for turn in turns]

    side.face([(x, y, max(z, 0.2)) for x, y, z in ring(0.39, _FLANK + 0.004)], SOOT)
    side.rod((0.0, 0.64, _WHEEL_M), (0.0, _SIDE - 0.01, _WHEEL_M), _WHEEL_M, RUBBER, 14)
    side.face(ring(_WHEEL_M, _SIDE - 0.01), shaded(RUBBER, 1.4))
    side.face(ring(_WHEEL_M, 0.64)[::-1], SOOT)
    rim = ring(0.21, _SIDE, 15)
    for number, (a, b) in enumerate(pairwise([*rim, rim[0]])):
        side.face(((0.0, _SIDE, _WHEEL_M), a, b), shaded(STEEL, 1.3 if number % 3 else 0.45))
