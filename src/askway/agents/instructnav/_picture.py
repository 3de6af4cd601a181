"""The five maps of a decision seen from above, for the report."""

import numpy as np
from PIL import Image, ImageDraw

from askway.agents.instructnav._values import ValueMaps
from askway.geometry import Floats
from askway.mapping.metric import SemanticMap
from askway.models import Rgb

_SIDE_PX, _TITLE_PX, _MARGIN_PX = 240, 18, 6
_CELL_M, _LEAST_SIDE_M, _STOREY_M = 0.1, 7.0, 1.5
_PAPER = (250, 250, 248)
# From 0 to the highest value: a ramp that darkens, so that it also reads in grey.
_RAMP = np.array([(214, 221, 228), (150, 205, 196), (58, 150, 190), (37, 62, 150), (40, 12, 84)])
_TRAIL, _PATH = (70, 70, 70), (230, 97, 0)


def pictures(space: SemanticMap, maps: ValueMaps, path: Floats) -> list[Rgb]:
    """The four maps and their sum, on the agent's floor. The sum has the path to the chosen spot, marked by a star."""
    points, feet = space.ground.points, space.pose.position
    # Where floors overlap, the cell nearest to the agent's height is drawn last.
    rise_m = np.abs(points[:, 2] - feet[2])
    is_by_the_path = (np.abs(points[:, 2] - path[-1, 2]) < _STOREY_M) if len(path) else False
    cells = np.flatnonzero((rise_m < _STOREY_M) | is_by_the_path)
    cells = cells[np.argsort(-rise_m[cells], kind="stable")]
    low, high = points[cells, :2].min(axis=0), points[cells, :2].max(axis=0)
    count = round(max((high - low).max(), _LEAST_SIDE_M) / _CELL_M) + 2
    corner = np.rint((low + high) / 2 / _CELL_M - count / 2) * _CELL_M
    columns, rows = np.rint((points[cells, :2] - corner) / _CELL_M).astype(int).clip(0, count - 1).T
    inner_px = _SIDE_PX - 2 * _MARGIN_PX

    def pixels(spots: Floats) -> list[tuple[float, float]]:
        shares = ((spots[:, :2] - corner) / _CELL_M + 0.5) / count
        return [(_MARGIN_PX + x * inner_px, _TITLE_PX + _MARGIN_PX + (1 - y) * inner_px) for x, y in shares.tolist()]

    images = []
    trail = space.trodden[np.abs(space.trodden[:, 2] - feet[2]) < _STOREY_M]
    for title, values in (maps.by_name | {"sum": maps.total}).items():
        grid = np.full((count, count, 3), _PAPER, np.uint8)
        grid[count - 1 - rows, columns] = _colours(values[cells] / max(values.max(), 1))
        image = Image.new("RGB", (_SIDE_PX, _SIDE_PX + _TITLE_PX - 2), _PAPER)
        image.paste(
            Image.fromarray(grid).resize((inner_px, inner_px), Image.Resampling.NEAREST),
            (_MARGIN_PX, _TITLE_PX + _MARGIN_PX),
        )
        pen = ImageDraw.Draw(image)
        pen.text((_MARGIN_PX, 3), title.capitalize() + ("" if values.any() else " (all 0)"), "black", font_size=14)
        for x, y in pixels(trail):
            pen.ellipse((x - 0.8, y - 0.8, x + 0.8, y + 0.8), _TRAIL)
        if title == "sum" and len(path):
            pen.line(pixels(path), _PATH, 2)
            pen.polygon(_star(*pixels(path)[-1]), _PATH, "white")
        pen.regular_polygon((*pixels(feet[None])[0], 6), 3, -np.degrees(space.pose.heading), "black", "white")
        images.append(np.asarray(image))
    return images


def _colours(shares: Floats) -> Floats:
    return np.column_stack([np.interp(shares, np.linspace(0, 1, len(_RAMP)), channel) for channel in _RAMP.T])


def _star(x: float, y: float) -> list[tuple[float, float]]:
    angles, radii = np.arange(10) * np.pi / 5, np.tile([9, 4], 5)
    return list(zip((x + radii * np.sin(angles)).tolist(), (y - radii * np.cos(angles)).tolist(), strict=True))
