"""What a map is made of. Lengths are in points, with y growing down the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
BASELINE_EM = 0.35
"""How far below its middle a line of text has its baseline."""


@dataclass(frozen=True, slots=True)
class Style:
    """Paint. For text, `stroke` is a halo behind the letters."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 1.0
    dash: tuple[float, float] | None = None
    font_size: float = 0.0
    align: Literal["start", "middle"] = "middle"


# The path colours are from Okabe and Ito's palette, which survives colour blindness.
_INK, _WALKED, _GOAL, _ASKED, _GUESSED = "#1f2933", "#0072b2", "#009e73", "#f2b134", "#b4508c"
_FLOOR, _WALL = "#faf8f3", "#59636e"
STYLES = {
    "frame": Style("#ffffff", "#e1e5ea", 0.8),
    "floor": Style(_FLOOR, _WALL, 1.8),
    "masonry": Style(_WALL),
    "walled": Style(_FLOOR),
    "gap": Style("#e3e4e4", _WALL, 1.4),
    "wall": Style(None, _WALL, 1.4),
    "door": Style(_FLOOR, _FLOOR, 1.3),
    "window": Style("#d3e9f6", "#7fa9c4", 0.8),
    "stairs": Style("#f0ede5", "#a9a79f", 0.8),
    "tread": Style(None, "#a9a79f", 0.8),
    "object": Style("#ebe6da", "#cfc8b8", 0.6),
    "edge": Style(None, "#dcdad3", 0.7),
    "place": Style("#bfbdb6"),
    "room": Style("#76716a", _FLOOR, 2.4, font_size=9.5),
    "reference": Style(None, "#a5dcc6", 7.0),
    "goal": Style("#d3f0e4", _GOAL, 1.8),
    "walked": Style(None, _WALKED, 2.0),
    "arrow": Style(_WALKED),
    "start": Style(_INK, "#ffffff", 1.2),
    "stop": Style(_WALKED, "#ffffff", 1.2),
    "sight": Style("#a9d5ee", _WALKED, 0.6),
    "miss": Style(None, _GUESSED, 1.1, dash=(3.0, 3.0)),
    "leader": Style(None, _INK, 0.7),
    "asked": Style(_ASKED, _INK, 0.8),
    "guessed": Style(_GUESSED, "#ffffff", 0.8),
    "tag": Style("#ffffff", _INK, 0.8),
    "ink": Style(_INK),
    "rule": Style(None, _INK, 1.2),
    "dark": Style(_INK, font_size=10.0),
    "light": Style("#ffffff", font_size=10.0),
    "title": Style(_INK, font_size=12.0, align="start"),
    "key": Style("#3e4c59", font_size=11.0, align="start"),
    "note": Style("#76808a", font_size=9.5, align="start"),
}


@dataclass(frozen=True, slots=True)
class Lines:
    """Open polylines, or polygons if the style has a fill."""

    style: str
    runs: Sequence[Sequence[Point]]


@dataclass(frozen=True, slots=True)
class Discs:
    style: str
    centres: Sequence[Point]
    radius: float


@dataclass(frozen=True, slots=True)
class Text:
    """One line, centred vertically on `at`."""

    style: str
    at: Point
    text: str


Shape = Lines | Discs | Text


@dataclass(frozen=True, slots=True)
class Layer:
    """Shapes in painting order, moved by `offset`. One that is `shared` recurs in many maps, and is stored once."""

    shapes: tuple[Shape, ...]
    offset: Point = (0.0, 0.0)
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Drawing:
    width: float
    height: float
    layers: tuple[Layer, ...]


def text_width(text: str, style: str) -> float:
    """A little more than the text takes in the usual sans-serif fonts."""
    return len(text) * STYLES[style].font_size * 0.5


def box(centre: Point, half_width: float, half_height: float) -> list[Point]:
    x, y = centre
    return [(x + dx * half_width, y + dy * half_height) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
