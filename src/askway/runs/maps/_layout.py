"""Fitting floors on a page, all at one scale, so that lettering has the same size in every figure."""

from collections.abc import Sequence
from typing import NamedTuple

from askway.runs.maps._drawing import Point
from askway.runs.maps._house import FloorPanel, HousePlan

_MIN_WIDTH, _MAX_WIDTH = 500, 760
_MAX_HEIGHT, _HEIGHT_PER_FLOOR = 400, 130
_GAP = 8
_VIDEO_SIDE = 460
# A few fixed scales let a report's episodes share their floor plans.
_POINTS_PER_M = [48 * 0.88**step for step in range(120)]


class Page(NamedTuple):
    """Each floor's panel with its offset, and the size of the whole."""

    panels: list[tuple[FloorPanel, Point]]
    width: int
    height: int
    points_per_m: float


def lay_out(house: HousePlan, floors: Sequence[int]) -> Page:
    """These floors in rows, as large as they fit."""
    for points_per_m in _POINTS_PER_M:
        page = _in_rows([house.panel(floor, points_per_m) for floor in floors], points_per_m)
        if page.width <= _MAX_WIDTH and page.height <= _MAX_HEIGHT + _HEIGHT_PER_FLOOR * len(floors):
            break
    return page


def fit_floor(house: HousePlan, floor: int) -> FloorPanel:
    """One floor for a video, where it is seen smaller than on a page."""
    panels = (house.panel(floor, points_per_m) for points_per_m in _POINTS_PER_M)
    return next(panel for panel in panels if max(panel.width, panel.height) <= _VIDEO_SIDE)


def _in_rows(panels: Sequence[FloorPanel], points_per_m: float) -> Page:
    corners: list[Point] = []
    x, y, right, bottom = _GAP, _GAP, 0, 0
    for panel in panels:
        if corners and x + panel.width + _GAP > _MAX_WIDTH:
            x, y = _GAP, bottom
        corners.append((x, y))
        x += panel.width + _GAP
        right, bottom = max(right, x), max(bottom, y + panel.height + _GAP)
    width = max(right, _MIN_WIDTH)
    offsets = [(x + (width - right) // 2, y) for x, y in corners]
    return Page(list(zip(panels, offsets, strict=True)), width, bottom, points_per_m)
