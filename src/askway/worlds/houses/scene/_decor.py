"""The paints and finishes of the building itself."""

from functools import cache

from askway.scenes import Material
from askway.worlds.furniture import surface

TRIM = Material((0.9, 0.9, 0.89))
CEILING = Material((0.95, 0.95, 0.95))
BRASS = Material((0.78, 0.63, 0.3))
IRON = Material((0.16, 0.16, 0.17))
GLOW = Material((1.0, 0.98, 0.9), unlit=True)

# Walls fill most of a view, and a plain colour is quicker to draw than a texture.
_WALL_PAINTS = {
    "white": (0.93, 0.93, 0.91),
    "beige": (0.89, 0.82, 0.7),
    "grey": (0.72, 0.73, 0.74),
    "blue": (0.6, 0.73, 0.86),
    "green": (0.64, 0.78, 0.62),
    "yellow": (0.96, 0.87, 0.54),
    "pink": (0.94, 0.74, 0.76),
}


@cache
def wall_paint(room_kind: str, colour: str) -> Material:
    """A garage is of painted blocks: with smooth walls, vision models take it for a bedroom."""
    texture = surface("blocks", "white").texture if room_kind == "garage" else None
    return Material(_WALL_PAINTS[colour], texture)
