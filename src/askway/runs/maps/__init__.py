"""Top-down maps of episodes: one drawing description, written as SVG or PNG."""

from askway.runs.maps._drawing import Drawing, Layer
from askway.runs.maps._episode import EpisodeMap
from askway.runs.maps._house import HousePlan
from askway.runs.maps._layout import fit_floor
from askway.runs.maps._png import MapPainter, to_png
from askway.runs.maps._svg import STYLE_SHEET, PageMaps, to_svg
from askway.runs.maps._town import TownPlan
from askway.runs.maps._visit import VisitMap, crop_of

__all__ = [
    "STYLE_SHEET",
    "Drawing",
    "EpisodeMap",
    "HousePlan",
    "Layer",
    "MapPainter",
    "PageMaps",
    "TownPlan",
    "VisitMap",
    "crop_of",
    "fit_floor",
    "to_png",
    "to_svg",
]
