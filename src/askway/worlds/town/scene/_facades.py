"""What a wall wears: masonry, windows, a door and mouldings."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from askway.scenes import Colour, Material
from askway.worlds._dice import Dice
from askway.worlds.furniture._colours import blend, rgb
from askway.worlds.town.scene._glazing import WINDOW_STYLES, WINDOW_VARIANTS, panelled_door, window_patch, windows
from askway.worlds.town.scene._palette import GLASS, IRON, LAMPLIGHT, STONE, WHITE, shaded
from askway.worlds.town.scene._sketch import GLOWING, PLAIN, Sketch, Span, about
from askway.worlds.town.scene._textures import ashlar, bricks, stucco

MASONRY_M = 2.8
_WALLS = {"red": "b8604a", "brown": "96705a", "cream": "f0e0bc", "white": "fbf8f0"}
_WALLS |= {"grey": "b4b6b6", "yellow": "f0d288", "pink": "e8b4a6", "blue": "a4c0d6"}
_JOINERY = ("2f5a44", "2c4468", "7c2a28", "3a3c40", "6a4a30", "5c7c84")
_BLOOMS = ("d83c48", "e878a8", "f0d048")
_LIT_SHARE = 0.45


@dataclass(frozen=True, slots=True)
class Style:
    """What all the walls of one building have in common."""

    colour: Colour
    masonry: Material
    trim: Colour
    joinery: Colour
    window_style: int
    window_m: tuple[float, float]
    bay_m: float
    dressing: str
    has_courses: bool


def choose_style(dice: Dice, colour: str) -> Style:
    is_brick = colour in ("red", "brown")
    return Style(
        colour=blend(rgb(_WALLS[colour]), STONE, dice.uniform(0.0, 0.18)),
        masonry=bricks() if is_brick else dice.pick((stucco, stucco, ashlar, bricks))(),
        trim=STONE if colour == "white" else dice.pick((rgb("f0ece0"), rgb("ddd5c2"))),
        joinery=rgb(dice.pick(_JOINERY)),
        window_style=dice.between(0, WINDOW_STYLES - 1),
        window_m=(dice.uniform(0.95, 1.25), dice.uniform(1.5, 1.85)),
        bay_m=dice.uniform(2.0, 2.6),
        dressing=dice.pick(("lintel", "lintel", "surround", "surround", "shutters", "balcony", "flowers")),
        has_courses=dice.chance(0.55),
    )


def masonry(side: Sketch, style: Style, xs: Span, zs: Span, shades: Span = (1.0, 1.0)) -> None:
    """`shades` darken its foot and its head."""
    foot, head = (shaded(style.colour, each) for each in shades)
    patch = -xs[1] / MASONRY_M, -zs[1] / MASONRY_M, -xs[0] / MASONRY_M, -zs[0] / MASONRY_M
    side.panel(xs, 0.0, zs, [foot, foot, head, head], style.masonry, patch)


def bays(xs: Span, bay_m: float) -> list[float]:
    """The middles of as many equal bays as fit."""
    count = int((xs[1] - xs[0] + 0.2) / bay_m)
    return [(a + b) / 2 for a, b in pairwise(np.linspace(*xs, max(count, 0) + 1).tolist())]


def pane(dice: Dice, side: Sketch, style: Style, xs: Span, y: float, zs: Span, night: bool) -> None:
    variant, is_lit = dice.between(0, WINDOW_VARIANTS - 1), dice.chance(_LIT_SHARE) and night
    side.panel(xs, y, zs, WHITE, windows(is_lit), window_patch(style.window_style, variant))


def window(dice: Dice, side: Sketch, style: Style, x: float, sill: float, night: bool) -> None:
    """Those that a passer-by could brush against are dressed plainly."""
    (width, height), dressing = style.window_m, style.dressing
    head = sill + height
    pane(dice, side, style, about(x, width), 0.04, (sill, head), night)
    side.box(about(x, width + 0.24), (0.0, 0.1), (sill - 0.09, sill), style.trim, on_wall=True)
    if dressing == "surround":
        side.panel(about(x, width + 0.28), 0.02, (sill, head + 0.16), style.trim)
        side.box(about(x, width + 0.44), (0.0, 0.14), (head + 0.16, head + 0.25), style.trim, on_wall=True)
    else:
        side.panel(about(x, width + 0.24), 0.02, (head, head + 0.22), style.trim)
    if dressing == "shutters":
        for off in (-width / 2 - 0.2, width / 2 + 0.2):
            side.panel(about(x + off, 0.38), 0.04, (sill, head), style.joinery, panelled_door(), (0, 0, 0.5, 1))
    elif dressing == "balcony" and sill > 2.2:
        side.box(about(x, width + 0.4), (0.0, 0.36), (sill - 0.2, sill - 0.09), style.trim, on_wall=True)
        side.box(about(x, width + 0.36), (0.3, 0.34), (sill + 0.66, sill + 0.7), IRON)
        for bar in np.linspace(*about(x, width + 0.32), 9).tolist():
            side.panel(about(bar, 0.03), 0.32, (sill - 0.09, sill + 0.66), IRON)
    elif dressing == "flowers" and sill > 2.2 and dice.chance(0.7):
        side.box(about(x, width), (0.0, 0.24), (sill, sill + 0.14), style.joinery, on_wall=True)
        side.box(about(x, width - 0.06), (0.0, 0.22), (sill + 0.14, sill + 0.27), rgb("4c7c3c"), on_wall=True)
        bloom = rgb(dice.pick(_BLOOMS))
        for at in np.linspace(*about(x, width - 0.2), 6).tolist():
            side.panel(about(at, 0.1), 0.25, about(sill + dice.uniform(0.18, 0.3), 0.09), bloom)


def house_door(side: Sketch, style: Style, night: bool) -> None:
    side.panel(about(0, 1.1), 0.04, (0.0, 2.15), shaded(style.joinery, 1.2), panelled_door())
    side.panel(about(0, 1.1), 0.04, (2.15, 2.55), LAMPLIGHT if night else GLASS, GLOWING if night else PLAIN)
    side.box(about(-0.42, 0.06), (0.04, 0.09), about(1.02, 0.06), rgb("d8b458"), on_wall=True)
    for x in (-0.65, 0.65):
        side.box(about(x, 0.2), (0.0, 0.09), (0.0, 2.55), style.trim, on_wall=True)
    side.box(about(0, 1.8), (0.0, 0.28), (2.55, 2.72), style.trim, on_wall=True)
