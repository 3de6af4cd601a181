"""What is fitted into openings. Each model's origin is the opening's pose, so +y is indoors."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.scenes import Colour, Material, Model
from askway.worlds.houses._house import Opening
from askway.worlds.houses.scene._carpentry import Carpentry, Span
from askway.worlds.houses.scene._curtains import Dressing, dress
from askway.worlds.houses.scene._decor import BRASS, IRON, TRIM

# A frame takes 2 cm from each side of its opening, and laps over the 4 cm of wall that furniture keeps clear of.
_LINING_M, _LAP_M, _PROUD_M = 0.02, 0.04, 0.018
_ARCH_RISE_M = 0.16
_PANE_M = 0.6


def fitting(opening: Opening, door_colour: Colour, dressing: Dressing | None) -> Model:
    """The frame of any opening but an open side, with its door, or its window and curtains."""
    parts = Carpentry()
    if opening.kind == "window":
        _window(parts, opening)
        return parts.model(list(dress(parts, opening, dressing)) if dressing else ())
    _casing(parts, opening)
    if opening.kind == "front door":
        _front_door(parts, opening, door_colour)
    if opening.kind == "garage door":
        _garage_door(parts, opening)
    return parts.model()


def _casing(parts: Carpentry, opening: Opening) -> None:
    half, top, face = opening.width_m / 2, opening.top_m, opening.depth_m / 2
    inner, head = half - _LINING_M, top - _LINING_M
    rise = _ARCH_RISE_M if opening.kind == "archway" else 0
    turns = np.linspace(0, np.pi, 17 if rise else 2)
    way = shapely.Polygon(
        [(-inner, -1), (inner, -1), *np.c_[inner * np.cos(turns), head - rise + rise * np.sin(turns)]]
    )
    whole = shapely.box(-half - _LAP_M, -0.01, half + _LAP_M, top + _LAP_M)
    parts.plate(TRIM, whole - way, (-face - _PROUD_M, face + _PROUD_M), axes="xzy")
    crown = half + _LAP_M + 0.012
    parts.box(TRIM, (-crown, crown), (-face - 0.03, face + 0.03), (top + _LAP_M, top + _LAP_M + 0.025))


def _window(parts: Carpentry, opening: Opening) -> None:
    half, face, bottom, top = opening.width_m / 2, opening.depth_m / 2, opening.bottom_m, opening.top_m
    hole = shapely.box(-half, bottom, half, top)
    casing = hole.buffer(_LAP_M, join_style="mitre") - hole.buffer(-0.012, join_style="mitre")
    parts.plate(TRIM, casing, (-face - _PROUD_M, face + _PROUD_M), axes="xzy")
    sill = half + _LAP_M + 0.01
    parts.box(TRIM, (-sill, sill), (-face - 0.06, face + 0.04), (bottom - 0.012, bottom + 0.022))

    mullions = np.linspace(-half + 0.035, half - 0.035, max(1, round(opening.width_m / _PANE_M)) + 1)
    transom = bottom + (top - bottom) * 0.68
    panes = [
        shapely.box(left + 0.024, low, right - 0.024, high)
        for left, right in pairwise(mullions)
        for low, high in ((bottom + 0.07, transom - 0.014), (transom + 0.014, top - 0.06))
    ]
    parts.plate(Material((0.86, 0.87, 0.87)), hole - shapely.union_all(panes), (-0.07, -0.02), axes="xzy")
    latch = mullions[len(mullions) // 2] if len(mullions) > 2 else mullions[0] + 0.005
    parts.box(BRASS, (latch - 0.008, latch + 0.008), (-0.02, 0.005), (bottom + 0.3, bottom + 0.41))


def _front_door(parts: Carpentry, opening: Opening, colour: Colour) -> None:
    half = opening.width_m / 2
    leaf = (opening.depth_m / 2 - 0.08, opening.depth_m / 2 - 0.03)
    columns = ((-half + 0.14, -0.05), (0.05, half - 0.14))
    _panelled(parts, opening, colour, leaf, columns, ((0.2, 0.8), (1.0, 1.58), (1.68, 1.94)))
    for face, out in ((leaf[0], -1), (leaf[1], 1)):
        x = half - 0.08
        parts.box(BRASS, (x - 0.022, x + 0.022), (face, face + out * 0.006), (0.92, 1.12))
        parts.box(BRASS, (x - 0.01, x + 0.01), (face, face + out * 0.036), (1.04, 1.06))
        parts.box(BRASS, (x - 0.12, x + 0.012), (face + out * 0.036, face + out * 0.052), (1.038, 1.062))
        parts.box(BRASS, (-0.14, 0.14), (face, face + out * 0.008), (0.865, 0.935))


def _garage_door(parts: Carpentry, opening: Opening) -> None:
    half = opening.width_m / 2
    leaf = (opening.depth_m / 2 - 0.08, opening.depth_m / 2 - 0.03)
    joints = np.linspace(0, opening.top_m, 5)
    columns = [(left + 0.05, right - 0.05) for left, right in pairwise(np.linspace(-half + 0.05, half - 0.05, 5))]
    rows = [(low + 0.1, high - 0.1) for low, high in pairwise(joints)]
    _panelled(parts, opening, (0.86, 0.86, 0.84), leaf, columns, rows)
    for z in joints[1:-1]:
        parts.box(IRON, (-half, half), (leaf[0] - 0.003, leaf[1] + 0.003), (z - 0.004, z + 0.004))
    parts.box(IRON, (-0.09, 0.09), (leaf[0] - 0.035, leaf[1] + 0.035), (joints[1] + 0.04, joints[1] + 0.065))


def _panelled(
    parts: Carpentry,
    opening: Opening,
    colour: Colour,
    leaf: Span,
    columns: Sequence[Span],
    rows: Sequence[Span],
) -> None:
    """A leaf with raised panels in grooves, which are painted darker in place of a shadow."""
    paint, groove = Material(colour), Material((colour[0] * 0.72, colour[1] * 0.72, colour[2] * 0.72))
    half = opening.width_m / 2
    whole = shapely.box(-half, -0.01, half, opening.top_m)
    panels = shapely.union_all([shapely.box(x0, z0, x1, z1) for x0, x1 in columns for z0, z1 in rows])
    parts.plate(paint, whole - panels, leaf, axes="xzy")
    parts.plate(groove, whole, (leaf[0] + 0.012, leaf[1] - 0.012), axes="xzy")
    parts.plate(paint, panels.buffer(-0.028, join_style="mitre"), (leaf[0] + 0.003, leaf[1] - 0.003), axes="xzy")
