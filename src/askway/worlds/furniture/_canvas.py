"""Painting small pictures. Places run from 0 to 1, across and down, whatever the picture's shape."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from askway.scenes import Colour, Material
from askway.worlds.furniture._colours import blend, rgb
from askway.worlds.furniture._paints import Paint
from askway.worlds.furniture._patterns import noise

Ink = str | Colour
"""A colour, or its six hexadecimal digits."""

_OVERSAMPLING = 1.5


class Canvas:
    """`aspect` is the width over the height at which it will be shown. Radii and widths are shares of the height."""

    def __init__(self, ground: Ink, aspect: float = 1.0, side_px: int = 128) -> None:
        self._side_px, self._aspect = side_px, aspect
        self._height = round(side_px * _OVERSAMPLING / min(aspect, 1))
        self._width = round(self._height * aspect)
        self._image = Image.new("RGB", (self._width, self._height), _bytes(ground))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, ink: Ink, points: Iterable[Sequence[float]]) -> None:
        self._draw.polygon(self._pixels(points), _bytes(ink))

    def block(self, ink: Ink, left: float, top: float, right: float, bottom: float) -> None:
        self._draw.rectangle(self._pixels([(left, top), (right, bottom)]), _bytes(ink))

    def spot(self, ink: Ink, x: float, y: float, radius: float, tall: float = 1.0) -> None:
        across, down = radius / self._aspect, radius * tall
        self._draw.ellipse(self._pixels([(x - across, y - down), (x + across, y + down)]), _bytes(ink))

    def sector(self, ink: Ink, radius: float, from_degrees: float, to_degrees: float) -> None:
        corners = self._pixels([(0.5 - radius, 0.5 - radius), (0.5 + radius, 0.5 + radius)])
        self._draw.pieslice(corners, from_degrees, to_degrees, _bytes(ink))

    def line(self, ink: Ink, width: float, *points: Sequence[float]) -> None:
        scaled = self._pixels(points)
        self._draw.line(scaled, _bytes(ink), max(round(width * self._height), 1), joint="curve")

    def text(self, ink: Ink, words: str, x: float, y: float, height: float) -> None:
        size = round(height * self._height)
        at = (x * self._width, y * self._height)
        self._draw.text(at, words, _bytes(ink), _font(size), anchor="mm", stroke_width=round(size / 30))

    def fade(self, first: Ink, last: Ink, top: float, bottom: float) -> None:
        for step in range(24):
            edge = top + (bottom - top) * step / 24
            self.block(blend(_colour(first), _colour(last), step / 23), 0, edge, 1, bottom)

    def hills(self, ink: Ink, level: float, height: float, phase: float) -> None:
        """A rolling skyline, filled to the foot of the picture."""
        ridge = [
            (i / 32, level - height * (math.sin(i / 6 + phase) + 0.4 * math.sin(i / 2.3 + 3 * phase)))
            for i in range(33)
        ]
        self.polygon(ink, [*ridge, (1, 1), (0, 1)])

    def finish(self, *, roughness: float = 0.0, unlit: bool = False) -> Paint:
        """`roughness` is the strength of brush marks or pile."""
        image = np.asarray(self._image.resize((self._side_px, self._side_px), Image.Resampling.BOX))
        if roughness:
            marks = 1 + roughness * noise(3, 1.6, 0.6)[: len(image), : len(image), None]
            image = np.clip(image * marks, 0, 255).astype(np.uint8)
        return Paint(picture=Material(texture=image, unlit=unlit))

    def _pixels(self, points: Iterable[Sequence[float]]) -> list[tuple[float, float]]:
        return [(x * self._width, y * self._height) for x, y in points]


def on_circle(radius: float, degrees: float) -> tuple[float, float]:
    """Round the picture's middle, clockwise from the top."""
    return 0.5 + radius * math.sin(math.radians(degrees)), 0.5 - radius * math.cos(math.radians(degrees))


def _colour(ink: Ink) -> Colour:
    return rgb(ink) if isinstance(ink, str) else ink


def _bytes(ink: Ink) -> tuple[int, ...]:
    return tuple(round(255 * channel) for channel in _colour(ink))


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
