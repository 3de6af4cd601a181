"""Pitched, gabled, mansard and flat roofs, with their dormers and chimneys."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.scenes import Colour
from askway.worlds._dice import Dice
from askway.worlds.furniture._colours import rgb
from askway.worlds.town._town import Building
from askway.worlds.town.scene._facades import MASONRY_M, Style, bays, masonry, pane
from askway.worlds.town.scene._palette import shaded
from askway.worlds.town.scene._sketch import Sketch, Span, about
from askway.worlds.town.scene._textures import asphalt, roof_tiles
from askway.worlds.town.scene._walls import Wall

_TILES = ("a85a3e", "8c4c3a", "5c626c", "6e6a68", "b8704a")
_LEAD, _POT = rgb("7c7e80"), rgb("b8704a")
_PARAPET_M = 0.55


def roof(
    dice: Dice, sketch: Sketch, style: Style, building: Building, walls: Sequence[Wall], top: float, night: bool
) -> None:
    kind, front = dice.pick(("pitched", "pitched", "gabled", "mansard", "mansard", "flat")), building.front
    if kind == "flat" or not front or not _is_oblong(building.footprint):
        sketch.sheet(building.footprint, top + _PARAPET_M, _LEAD, asphalt(), 6.0)
        for wall in walls:
            side = sketch.placed(wall.origin, wall.heading)
            masonry(side, style, wall.xs, (top, top + _PARAPET_M))
            if wall.is_on_street:
                side.box(wall.xs, (-0.25, 0.06), (top + _PARAPET_M, top + _PARAPET_M + 0.08), style.trim)
        return
    sin, cos = math.sin(front.heading), math.cos(front.heading)
    plan = shapely.transform(building.footprint, lambda points: (points - front.door) @ [[cos, sin], [-sin, cos]])
    own, tiles, (left, back, right, _) = sketch.placed(front.door, front.heading), rgb(dice.pick(_TILES)), plan.bounds
    middle, rise = (left + right) / 2, dice.uniform(2.2, 3.0)
    if kind == "gabled":
        _slopes(own, style, plan, 0, [(left, top), (middle, top + rise), (right, top)], tiles)
        for x in (left, right):
            own.rod((x, 0.05, top), (middle, 0.05, top + rise), 0.13, style.trim, 4)
        pane(dice, own, style, about(middle, 0.8), 0.04, (top + 0.4, top + 1.5), night)
        return
    knee = [(-0.9, top + 2.0)] if kind == "mansard" else []
    _slopes(own, style, plan, 1, [(back, top), (back / 2, top + rise), *knee, (0.0, top)], tiles)
    for x in bays((left + 0.4, right - 0.4), style.bay_m) if knee else ():
        own.box(about(x, 1.1), (-1.0, -0.1), (top + 0.2, top + 1.6), style.trim)
        own.box(about(x, 1.3), (-1.0, 0.02), (top + 1.6, top + 1.7), _LEAD)
        pane(dice, own, style, about(x, 0.8), -0.07, (top + 0.4, top + 1.5), night)
    stack = own.placed((dice.pick((left + 0.6, right - 0.6)), back / 2 + 0.6))
    stack.box(about(0, 0.6), about(0, 1.2), (top, top + rise + 0.9), shaded(style.colour, 0.8))
    for y in (-0.3, 0.3):
        stack.placed((0.0, y)).lathe([(0.14, top + rise + 0.9), (0.11, top + rise + 1.35)], _POT, 5)


def _is_oblong(footprint: shapely.Polygon) -> bool:
    corners = len(footprint.exterior.coords) - 1
    return bool(corners == 4 and footprint.area > 0.93 * footprint.minimum_rotated_rectangle.area)


def _slopes(
    sketch: Sketch, style: Style, plan: shapely.Polygon, axis: int, section: Sequence[Span], tiles: Colour
) -> None:
    """`section` gives the height at places along the axis. The walls are carried up to meet the slopes."""
    (places, heights), eaves = zip(*section, strict=True), section[0][1]
    for (start, z0), (end, z1) in pairwise(section):
        strip = shapely.box(start, -99, end, 99) if axis == 0 else shapely.box(-99, start, 99, end)
        ring = shapely.get_coordinates(shapely.orient_polygons(plan.intersection(strip).convex_hull))
        corners = np.column_stack([ring, np.interp(ring[:, axis], places, heights)]).tolist()
        downhill = math.copysign(math.hypot(1, (z1 - z0) / (end - start)), z0 - z1)
        uvs = [(each[1 - axis] / 2.6, each[axis] * downhill / 2.6) for each in corners]
        sketch.face(corners[:-1], tiles, roof_tiles(), uvs)
        for a, b in pairwise(corners):
            if abs(a[axis] - b[axis]) > 0.01:
                gable = (a[0], a[1], eaves), (b[0], b[1], eaves), b, a
                uvs = [(each[axis] / MASONRY_M, -each[2] / MASONRY_M) for each in gable]
                sketch.face(gable, shaded(style.colour, 0.95), style.masonry, uvs)
