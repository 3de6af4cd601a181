"""A drawing as PNG."""

import io
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from askway.runs.maps._drawing import BASELINE_EM, STYLES, Discs, Drawing, Layer, Lines, Point, Shape, Style, Text

_PIXELS_PER_POINT = 3
_OVERSAMPLING = 2  # Pillow draws hard edges, so the picture is drawn larger and averaged down.


def to_png(drawing: Drawing) -> bytes:
    scale = _PIXELS_PER_POINT * _OVERSAMPLING
    image = Image.new("RGB", (round(drawing.width) * scale, round(drawing.height) * scale), "white")
    _paint_layers(image, drawing.layers, scale)
    stream = io.BytesIO()
    image.reduce(_OVERSAMPLING).save(stream, "PNG", dpi=(300, 300))
    return stream.getvalue()


class MapPainter:
    """Images of one size for a video's frames. Each backdrop is fitted into that size, and painted only once."""

    def __init__(self, width: int, height: int) -> None:
        self._size = width * _OVERSAMPLING, height * _OVERSAMPLING
        self._painted: dict[int, tuple[Image.Image, Drawing]] = {}

    def paint(self, backdrop: Drawing, shapes: tuple[Shape, ...]) -> Image.Image:
        width, height = self._size
        scale = min(width / backdrop.width, height / backdrop.height)
        offset = (width / scale - backdrop.width) / 2, (height / scale - backdrop.height) / 2
        if id(backdrop) not in self._painted:
            image = Image.new("RGB", self._size, "white")
            _paint_layers(image, [Layer(layer.shapes, offset) for layer in backdrop.layers], scale)
            self._painted[id(backdrop)] = image, backdrop
        image = self._painted[id(backdrop)][0].copy()
        _paint_layers(image, [Layer(shapes, offset)], scale)
        return image.reduce(_OVERSAMPLING)


def _paint_layers(image: Image.Image, layers: Sequence[Layer], scale: float) -> None:
    canvas = ImageDraw.Draw(image)
    for layer in layers:
        for shape in layer.shapes:
            _paint(canvas, shape, layer.offset, scale)


_font = lru_cache(32)(ImageFont.load_default)


def _paint(canvas: ImageDraw.ImageDraw, shape: Shape, offset: Point, scale: float) -> None:
    style = STYLES[shape.style]

    def pixel(point: Point) -> Point:
        return (point[0] + offset[0]) * scale, (point[1] + offset[1]) * scale

    if isinstance(shape, Lines):
        runs = [[pixel(point) for point in run] for run in shape.runs if len(run) > 1]
        for run in runs if style.fill else ():
            canvas.polygon(run, fill=style.fill)
        for run in runs if style.stroke else ():
            _stroke(canvas, [*run, run[0]] if style.fill else run, style, scale)
    elif isinstance(shape, Discs):
        rim = style.width / 2 if style.stroke else 0.0
        for centre in shape.centres:
            _disc(canvas, pixel(centre), (shape.radius + rim) * scale, style.stroke)
            _disc(canvas, pixel(centre), (shape.radius - rim) * scale, style.fill)
    elif shape.turn_rad:
        _turned_text(canvas, shape, pixel(shape.at), scale)
    else:
        canvas.text(
            pixel((shape.at[0], shape.at[1] + style.font_size * BASELINE_EM)),
            " ".join(shape.text.split()),
            fill=style.fill,
            font=_font(style.font_size * scale),
            anchor="ms" if style.align == "middle" else "ls",
            stroke_width=round(style.width * scale / 2) if style.stroke else 0,
            stroke_fill=style.stroke,
        )


def _turned_text(canvas: ImageDraw.ImageDraw, text: Text, at: Point, scale: float) -> None:
    """Pillow writes only upright, so the halo and the letters each go through a turned stencil."""
    style, words = STYLES[text.style], " ".join(text.text.split())
    font = _font(style.font_size * scale)
    half = math.ceil(font.getlength(words) / 2 + style.font_size * scale)
    baseline = half, half + style.font_size * BASELINE_EM * scale
    for colour, rim in ((style.stroke, round(style.width * scale / 2)), (style.fill, 0)):
        if colour:
            stencil = Image.new("L", (2 * half, 2 * half))
            ImageDraw.Draw(stencil).text(baseline, words, 255, font, "ms", stroke_width=rim)
            turned = stencil.rotate(-math.degrees(text.turn_rad), Image.Resampling.BICUBIC)
            canvas.bitmap((round(at[0]) - half, round(at[1]) - half), turned, colour)


def _disc(canvas: ImageDraw.ImageDraw, centre: Point, radius: float, colour: str | None) -> None:
    if colour:
        x, y = centre
        canvas.ellipse((x - radius, y - radius, x + max(radius - 1, 0), y + max(radius - 1, 0)), fill=colour)


def _stroke(canvas: ImageDraw.ImageDraw, run: Sequence[Point], style: Style, scale: float) -> None:
    width = style.width * scale
    for start, end in pairwise(run):
        for piece in _dashes(start, end, style.dash, scale) if style.dash else [(start, end)]:
            canvas.line(piece, fill=style.stroke, width=round(width))
            for point in piece:
                _disc(canvas, point, width / 2, style.stroke)


def _dashes(start: Point, end: Point, dash: tuple[float, float], scale: float) -> Iterator[tuple[Point, Point]]:
    length = math.dist(start, end) / scale

    def at(along: float) -> Point:
        share = min(along / length, 1.0)
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    for number in range(math.ceil(length / sum(dash))):
        yield at(number * sum(dash)), at(number * sum(dash) + dash[0])
