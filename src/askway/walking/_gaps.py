"""Keeping gaps open that the body only just fits.

The middle of such a gap runs between nodes, so that no chain of them has the body's radius to spare. The nodes beside
that middle are given the gap's own clearance. This moves the way through by less than a cell, and never past a wall.
"""

import math

from askway._compiling import compiled
from askway.geometry import Floats
from askway.walking._links import diagonal
from askway.walking._nodes import Int32s, Nodes

_OPPOSED = -0.5  # The cosine between the directions to a gap's two sides.
_SPARE = 0.02  # Cells on each side; a gap with less is shut.
_ROOMY = 0.25  # Cells.
_HALF_DIAGONAL = math.sqrt(0.5)


@compiled
def project(x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """How far along the segment from zero to (dx, dy) its nearest point to (x, y) is, and the distance to that."""
    share = min(max((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-18), 0.0), 1.0)
    return share, math.sqrt((x - share * dx) ** 2 + (y - share * dy) ** 2)


@compiled
def _away_from(witness: Floats, x: float, y: float) -> tuple[float, float]:
    """The offset of a point from the nearest point of a segment, which is x and y of one end and then of the other."""
    x, y, dx, dy = x - witness[0], y - witness[1], witness[2] - witness[0], witness[3] - witness[1]
    share, _ = project(x, y, dx, dy)
    return x - share * dx, y - share * dy


@compiled
def open_gaps(nodes: Nodes, nearest: Int32s, witnesses: Floats, radius: float) -> None:
    """`nearest` has each node's witness, or -1."""
    for here in range(len(nodes)):
        node = nodes[here]
        if nearest[here] < 0 or not radius - _HALF_DIAGONAL - 0.1 < node["clearance"] < radius + _SPARE:
            continue
        for way in range(8):
            there = node["links"][way] if way < 4 else diagonal(nodes, here, way - 4)
            if there >= 0 and nearest[there] >= 0 and nearest[there] != nearest[here]:
                half = _half_gap(witnesses[nearest[here]], witnesses[nearest[there]], node["x"], node["y"])
                if half >= radius + _SPARE:
                    node["clearance"] = max(node["clearance"], min(half, radius + _ROOMY))


@compiled
def _half_gap(near: Floats, far: Floats, x: float, y: float) -> float:
    """Half the gap between two witnesses, if its middle crosses the cell round (x, y), and otherwise zero."""
    (ax, ay), (bx, by) = _away_from(near, x, y), _away_from(far, x, y)
    a, b = max(math.hypot(ax, ay), 1e-9), max(math.hypot(bx, by), 1e-9)
    if ax * bx + ay * by > _OPPOSED * a * b or b - a > 0.55 * (abs(ax / a - bx / b) + abs(ay / a - by / b)):
        return 0.0
    gap = math.inf
    for one, other in ((near, far), (far, near)):
        for end in (0, 2):
            dx, dy = _away_from(one, other[end], other[end + 1])
            gap = min(gap, math.hypot(dx, dy))
    return gap / 2
