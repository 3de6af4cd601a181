"""Line charts, side by side."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFont

_WIDTH, _HEIGHT, _OVERSAMPLING = 560, 400, 2
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 18, 62, 50
# Okabe and Ito's, which the colour-blind can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")


@dataclass(frozen=True)
class LineChart:
    """`lines` has the x and y of each point, under the name that the legend shows."""

    title: str
    x_name: str
    lines: Mapping[str, Sequence[tuple[float, float]]]


def draw_charts(charts: Sequence[LineChart]) -> Image.Image:
    return Image.fromarray(np.hstack([np.asarray(_drawn(chart).reduce(_OVERSAMPLING)) for chart in charts]))


def _ticks(values: Sequence[float]) -> list[float]:
    """Round numbers that enclose the values."""
    low, high = min(values, default=0.0), max(values, default=1.0)
    rough = (high - low or abs(high) or 1.0) / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    first = math.floor(low / step)
    return [step * number for number in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _drawn(chart: LineChart) -> Image.Image:
    scale = _OVERSAMPLING
    image = Image.new("RGB", (_WIDTH * scale, _HEIGHT * scale), "white")
    canvas, font = ImageDraw.Draw(image), ImageFont.load_default(13 * scale)
    lines = {name: [point for point in line if math.isfinite(point[1])] for name, line in chart.lines.items()}
    xs, ys = (_ticks([point[axis] for line in lines.values() for point in line]) for axis in (0, 1))

    def at(x: float, y: float) -> tuple[float, float]:
        across, up = (x - xs[0]) / (xs[-1] - xs[0]), (y - ys[0]) / (ys[-1] - ys[0])
        return scale * (_LEFT + across * (_WIDTH - _LEFT - _RIGHT)), scale * (
            _TOP + (1 - up) * (_HEIGHT - _TOP - _BOTTOM)
        )

    for x in xs:
        canvas.line([at(x, ys[0]), at(x, ys[-1])], "#e8e8e8", scale)
        canvas.text((at(x, ys[0])[0], at(x, ys[0])[1] + 6 * scale), f"{x:g}", "#444", font, "ma")
    for y in ys:
        canvas.line([at(xs[0], y), at(xs[-1], y)], "#e8e8e8", scale)
        canvas.text(((_LEFT - 8) * scale, at(xs[0], y)[1]), f"{y:zg}", "#444", font, "rm")
    canvas.text((_LEFT * scale, 10 * scale), chart.title, "black", ImageFont.load_default(16 * scale))
    canvas.text(((_WIDTH + _LEFT) / 2 * scale, (_HEIGHT - 10) * scale), chart.x_name, "#444", font, "md")
    legend_x = _LEFT * scale
    for number, (name, line) in enumerate(lines.items()):
        colour, points = _COLOURS[number % len(_COLOURS)], [at(*point) for point in line]
        canvas.line(points, colour, 2 * scale, "curve")
        for point in [*points, (legend_x + 3 * scale, 44 * scale)]:
            canvas.circle(point, 3 * scale, colour)
        canvas.text((legend_x + 10 * scale, 44 * scale), name, "#222", font, "lm")
        legend_x += round(canvas.textlength(name, font)) + 24 * scale
    return image
