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
_FLOOR, _WALL, _ROAD, _HIT = "#faf8f3", "#59636e", "#d3d7dc", "#d55e00"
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
    "outskirts": Style("#e9efe2"),
    "border": Style(None, "#b4b9c0", 1.0),
    "pavement": Style("#f7f6f2", "#b4b9c0", 0.6),
    "road": Style(_ROAD, "#b4b9c0", 0.6),
    "zebra": Style("#ffffff"),
    "square": Style("#eaf0df", "#d5ddc6", 0.6),
    "parking": Style("#e6e8eb"),
    "building": Style("#e4e0d8", "#c9c3b6", 0.7),
    "shop": Style("#f6e8cf", "#d6c29d", 0.7),
    "wanted": Style("#bfe8d6", _GOAL, 1.8),
    "branch": Style("#fbe0d0", _HIT, 1.3),
    "fixture": Style("#c9c7c1"),
    "landmark": Style("#8d877b"),
    "tree": Style("#c3dab0"),
    "street": Style("#4a5560", _ROAD, 2.4, font_size=10.5),
    "sign": Style("#7a6642", font_size=8.5),
    "bold": Style(_INK, "#ffffff", 2.2, font_size=10.5),
    "small": Style("#5f5a52", "#f7f6f2", 2.0, font_size=8.0),
    "person": Style(_GUESSED, "#ffffff", 0.8),
    "car": Style("#4a5560", "#ffffff", 0.8),
    "go": Style("#21b36b"),
    "amber": Style(_ASKED),
    "halt": Style("#e0433a"),
    "hit": Style(_HIT, "#ffffff", 1.0),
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
    """One line, centred vertically on `at`, and turned clockwise about it."""

    style: str
    at: Point
    text: str
    turn_rad: float = 0.0


Shape = Lines | Discs | Text


@dataclass(frozen=True, slots=True)
class Layer:
    """Shapes in painting order, moved by `offset`. One that is `shared` recurs in many maps, and is stored once."""

    shapes: tuple[Shape, ...]
    offset: Point = (0.0, 0.0)
    shared: bool = False
    name: str = ""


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
