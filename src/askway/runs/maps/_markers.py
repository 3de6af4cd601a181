"""The symbols on a map, and the legend that explains them."""

import math
from functools import lru_cache

from askway.runs.maps._drawing import Discs, Lines, Point, Shape, Text, box, text_width

_ROW = 22.0


def pointer(style: str, at: Point, direction: Point, size: float) -> Lines:
    return Lines(style, [arrowhead(at, direction, size)])


def arrowhead(at: Point, direction: Point, size: float) -> list[Point]:
    length = math.hypot(*direction) or 1.0
    dx, dy = direction[0] * size / length, direction[1] * size / length
    corners = ((1.0, 0.0), (-0.8, 0.75), (-0.8, -0.75))
    return [(at[0] + ahead * dx - side * dy, at[1] + ahead * dy + side * dx) for ahead, side in corners]


def start(at: Point, heading_rad: float) -> list[Shape]:
    return [pointer("start", at, (math.sin(heading_rad), -math.cos(heading_rad)), 9.0)]


def stop(at: Point) -> list[Shape]:
    return [Lines("stop", [box(at, 5.0, 5.0)])]


def hit(at: Point) -> list[Shape]:
    rays = ((step * math.pi / 8, 5.5 if step % 2 else 12.0) for step in range(16))
    return [Lines("hit", [[(at[0] + reach * math.sin(way), at[1] - reach * math.cos(way)) for way, reach in rays]])]


def agent(at: Point, heading_rad: float) -> list[Shape]:
    """A disc, with a wedge for the way that it looks."""
    angles = (heading_rad + step * math.pi / 16 for step in range(-3, 4))
    arc = [(at[0] + 17 * math.sin(angle), at[1] - 17 * math.cos(angle)) for angle in angles]
    return [Lines("sight", [[at, *arc]]), Discs("stop", [at], 5.0)]


def framed(at: Point, letter: str) -> list[Shape]:
    return [Discs("tag", [at], 7.0), Text("dark", at, letter)]


def goals(points: list[Point]) -> list[Shape]:
    return [Discs("goal", points, 5.5)]


def asked(at: Point, number: int) -> list[Shape]:
    return [Discs("asked", [at], 7.5), Text("dark", at, str(number))]


def guessed(at: Point, number: int) -> list[Shape]:
    x, y = at
    return [Lines("guessed", [[(x, y - 10), (x + 10, y), (x, y + 10), (x - 10, y)]]), Text("light", at, str(number))]


def floor_change(at: Point, floor: int, *, above: bool) -> list[Shape]:
    """A tag where a path leaves for, or comes from, the floor with this number."""
    x, y = at
    return [
        Lines("tag", [box(at, 11.0, 7.0)]),
        pointer("ink", (x - 4.5, y), (0.0, -1.0 if above else 1.0), 4.0),
        Text("dark", (x + 4.5, y), str(floor)),
    ]


def _sample(entry: str, at: Point) -> list[Shape]:
    line = [[(at[0] - 9, at[1]), (at[0] + 9, at[1])]]
    samples: dict[str, list[Shape]] = {
        "start": start(at, 0.0),
        "stop": stop(at),
        "guess": stop(at),
        "goal": goals([at]),
        "reference path": [Lines("reference", line)],
        "shortest route": [Lines("reference", line)],
        "other branch": [Lines("branch", [box(at, 8.0, 6.0)])],
        "collision": hit(at),
        "walked path": [Lines("walked", line), pointer("arrow", at, (1.0, 0.0), 4.0)],
        "question asked": asked(at, 1),
        "guide's guess": guessed(at, 1),
        "frame": framed(at, "A"),
        "to or from floor": floor_change(at, 2, above=True),
    }
    return samples[entry]


@lru_cache(maxsize=4096)
def legend(entries: tuple[str, ...], width: float, points_per_m: float, note: str) -> tuple[tuple[Shape, ...], float]:
    """The key, scale bar and note, wrapped to `width`, and their height."""
    shapes: list[Shape] = []
    margin = 8.0
    x, y = margin, _ROW / 2
    for entry in entries:
        span = 38 + text_width(entry, "key")
        if x + span > width:
            x, y = margin, y + _ROW
        shapes += [*_sample(entry, (x + 11, y)), Text("key", (x + 27, y), entry)]
        x += span
    lengths_m = (step * 10.0**power for power in range(7) for step in (1, 2, 5))
    length_m = next((metres for metres in lengths_m if metres * points_per_m >= 45), 1.0)
    y, end = y + _ROW, margin + length_m * points_per_m
    shapes += [
        Lines("rule", [[(margin, y - 3), (margin, y + 2), (end, y + 2), (end, y - 3)]]),
        Text("key", (end + 6, y), f"{length_m:g} m"),
    ]
    if note:
        shapes.append(Text("note", (end + 52, y), note))
    return tuple(shapes), y + _ROW * 0.75
