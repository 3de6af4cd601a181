"""A drawing as PNG."""

import io
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from askway.runs.maps._drawing import BASELINE_EM, STYLES, Discs, Drawing, Lines, Point, Shape, Style

_PIXELS_PER_POINT = 3
_OVERSAMPLING = 2  # Pillow draws hard edges, so the picture is drawn larger and averaged down.
_SCALE = _PIXELS_PER_POINT * _OVERSAMPLING


def to_png(drawing: Drawing) -> bytes:
    image = Image.new("RGB", (round(drawing.width) * _SCALE, round(drawing.height) * _SCALE), "white")
    canvas = ImageDraw.Draw(image)
    for layer in drawing.layers:
        for shape in layer.shapes:
            _paint(canvas, shape, layer.offset)
    stream = io.BytesIO()
    image.reduce(_OVERSAMPLING).save(stream, "PNG", dpi=(300, 300))
    return stream.getvalue()


def _paint(canvas: ImageDraw.ImageDraw, shape: Shape, offset: Point) -> None:
    style = STYLES[shape.style]

    def pixel(point: Point) -> Point:
        return (point[0] + offset[0]) * _SCALE, (point[1] + offset[1]) * _SCALE

    if isinstance(shape, Lines):
        runs = [[pixel(point) for point in run] for run in shape.runs if len(run) > 1]
        for run in runs if style.fill else ():
            canvas.polygon(run, fill=style.fill)
        for run in runs if style.stroke else ():
            _stroke(canvas, [*run, run[0]] if style.fill else run, style)
    elif isinstance(shape, Discs):
        rim = style.width / 2 if style.stroke else 0.0
        for centre in shape.centres:
            _disc(canvas, pixel(centre), (shape.radius + rim) * _SCALE, style.stroke)
            _disc(canvas, pixel(centre), (shape.radius - rim) * _SCALE, style.fill)
    else:
        canvas.text(
            pixel((shape.at[0], shape.at[1] + style.font_size * BASELINE_EM)),
            " ".join(shape.text.split()),
            fill=style.fill,
            font=ImageFont.load_default(style.font_size * _SCALE),
            anchor="ms" if style.align == "middle" else "ls",
            stroke_width=round(style.width * _SCALE / 2) if style.stroke else 0,
            stroke_fill=style.stroke,
        )


def _disc(canvas: ImageDraw.ImageDraw, centre: Point, radius: float, colour: str | None) -> None:
    if colour:
        x, y = centre
        canvas.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), fill=colour)


def _stroke(canvas: ImageDraw.ImageDraw, run: Sequence[Point], style: Style) -> None:
    width = style.width * _SCALE
    for start, end in pairwise(run):
        for piece in _dashes(start, end, style.dash) if style.dash else [(start, end)]:
            canvas.line(piece, fill=style.stroke, width=round(width))
            for point in piece:
                _disc(canvas, point, width / 2, style.stroke)


def _dashes(start: Point, end: Point, dash: tuple[float, float]) -> Iterator[tuple[Point, Point]]:
    length = math.dist(start, end) / _SCALE

    def at(along: float) -> Point:
        share = min(along / length, 1.0)
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    for number in range(math.ceil(length / sum(dash))):
        yield at(number * sum(dash)), at(number * sum(dash) + dash[0])
