"""A shop's front: its joinery, windows, door and awnings."""

from itertools import pairwise

import numpy as np

from askway.scenes import Colour, Model
from askway.worlds._dice import Dice
from askway.worlds.furniture._colours import blend, rgb
from askway.worlds.town._town import DOOR_M, Shop
from askway.worlds.town.scene._goods import goods
from askway.worlds.town.scene._interiors import DOORWAY_HEIGHT_M
from askway.worlds.town.scene._palette import GLASS, PAINTS, STEEL, WHITE, shaded
from askway.worlds.town.scene._signs import SIGN_ZS
from askway.worlds.town.scene._sketch import GLOWING, PLAIN, Sketch, Span, about

_GLASS_ZS = (0.55, DOORWAY_HEIGHT_M)
_POST_M, _PANE_M = 0.2, 1.9
_CANVAS = rgb("f2ede0")


def front_model(shop: Shop, wall_xs: Span, night: bool) -> Model:
    """The origin is on the ground in the middle of the door. Shops of one name look alike."""
    dice, sketch, paint = Dice("shop front", shop.name), Sketch(), PAINTS[shop.colour]
    joinery = dice.pick((shaded(paint, 0.8), paint, blend(paint, _CANVAS, 0.25)))
    awning = dice.pick((None, (paint, paint), (paint, _CANVAS if shop.colour != "white" else STEEL)))
    left, right = wall_xs[0] + 0.15, wall_xs[1] - 0.15
    sketch.box((left, right), (0.0, 0.08), (_GLASS_ZS[1], SIGN_ZS[1] + 0.03), shaded(joinery, 0.8), on_wall=True)
    sketch.box((left, right), (0.0, 0.2), (SIGN_ZS[1] + 0.03, SIGN_ZS[1] + 0.13), joinery, on_wall=True)
    for start, end in ((left, -DOOR_M / 2), (DOOR_M / 2, right)):
        for x in (start, end - _POST_M):
            sketch.box((x, x + _POST_M), (0.0, 0.1), (0.0, _GLASS_ZS[1]), joinery, on_wall=True)
        _window(sketch, shop.kind, (start + _POST_M, end - _POST_M), joinery, night)
        if awning:
            _awning(sketch, (start + 0.1, end - 0.1), awning)
    if not shop.room:
        _doors(sketch, joinery, night)
    return sketch.model()


def _window(sketch: Sketch, trade: str, xs: Span, joinery: Colour, night: bool) -> None:
    width = xs[1] - xs[0]
    display = goods(trade, lit=True) if night else goods(trade, lit=False, behind_glass=True)
    tint = (1.2, 1.1, 0.9) if night else shaded(WHITE, 1.1)
    sketch.panel(xs, 0.03, _GLASS_ZS, tint, display, (0.0, 0.0, width / (_GLASS_ZS[1] - _GLASS_ZS[0]), 1.0))
    sketch.box(xs, (0.0, 0.07), (0.0, _GLASS_ZS[0]), shaded(joinery, 0.85), on_wall=True)
    sketch.panel((xs[0] + 0.1, xs[1] - 0.1), 0.09, (0.12, _GLASS_ZS[0] - 0.12), shaded(joinery, 0.68))
    for x in np.linspace(*xs, round(width / _PANE_M) + 1)[1:-1].tolist():
        sketch.box(about(x, 0.06), (0.0, 0.07), _GLASS_ZS, joinery, on_wall=True)


def _doors(sketch: Sketch, joinery: Colour, night: bool) -> None:
    sketch.panel(about(0, DOOR_M), 0.02, (0.0, DOORWAY_HEIGHT_M), shaded(joinery, 0.9))
    low, high = (rgb("b88850"), rgb("ffe0a0")) if night else (shaded(GLASS, 0.7), blend(GLASS, rgb("b8cfe2"), 0.5))
    for side in (-1, 1):
        sketch.panel(about(0.39 * side, 0.58), 0.04, (0.3, 2.0), [low, low, high, high], GLOWING if night else PLAIN)
        sketch.box(about(0.06 * side, 0.03), (0.02, 0.08), (0.85, 1.35), STEEL, on_wall=True)
    sketch.panel(about(0, 1.36), 0.04, (2.1, 2.36), high, GLOWING if night else PLAIN)


def _awning(sketch: Sketch, xs: Span, stripes: tuple[Colour, Colour]) -> None:
    """It is shallow, and leaves the door clear, so as not to hide the sign from the pavement."""
    out, high, low, hem = 0.6, 2.68, 2.34, 2.2
    cuts = np.linspace(*xs, 2 * round((xs[1] - xs[0]) / 0.5) + 2).tolist()
    for number, (x0, x1) in enumerate(pairwise(cuts)):
        cloth, colour = ((x1, out, low), (x0, out, low), (x0, 0.08, high), (x1, 0.08, high)), stripes[number % 2]
        sketch.face(cloth, colour)
        sketch.face(cloth[::-1], shaded(colour, 0.75))
        sketch.panel((x0, x1), out, (hem, low), colour)
    for x in xs:
        end = (x, 0.08, low), (x, out, low), (x, 0.08, high)
        sketch.face(end, stripes[0])
        sketch.face(end[::-1], stripes[0])
