"""What people carry about, and leave lying on tables."""

import numpy as np

from askway.worlds.furniture._boxes import box, dial, lying_panel, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._canvas import Canvas, on_circle
from askway.worlds.furniture._colours import blend, rgb
from askway.worlds.furniture._paints import (
    BLACK,
    BLUE,
    BRASS,
    CHROME,
    DIGITS,
    GREY,
    LEAF,
    RED,
    SOOT,
    WHITE,
    YELLOW,
    plain,
)
from askway.worlds.furniture._parts import near, slots
from askway.worlds.furniture._rounds import disc, lathe, ring, rod, spread, stack
from askway.worlds.furniture._shape import Shape

kinds = Family()

_ICONS = ("48c860", "f0f0f0", "e85048", "f0b030", "48a0f0", "b060d8")


def _slab(width: float, depth: float, bottom: float, top: float) -> Shape:
    """With round corners."""
    return stack([(width, depth, 0, bottom, 14), (width, depth, 0, top, 14)], 24)


@kinds
def cell_phone(b: Build) -> None:
    b.add(b.main, _slab(7.4, 15, 0, 0.85))
    b.add(SOOT, _slab(7, 14.6, 0.5, 0.92))
    canvas = Canvas("203c80", 0.48, 64)
    canvas.fade("2850a8", "8848a0", 0, 1)
    canvas.text("ffffff", "8:15", 0.5, 0.14, 0.12)
    for y in (*spread(0.3, 0.66, 4), 0.87):
        for x in spread(0.08, 0.77, 4):
            canvas.block(b.dice.choice(_ICONS), x, y, x + 0.15, y + 0.072)
    b.add(canvas.finish(unlit=True), lying_panel(6.2, 13, 1))


@kinds
def remote_control(b: Build) -> None:
    b.add(b.main, box(5, 18, (0, 2), 0.9))
    keys = WHITE.darker(0.2)
    b.add(RED, disc(0.55, 1.8, 2.4, 0, 8).at(1.2, -7.4))
    b.add(keys, *(box(near(x, 0.9), near(y, 0.7), (1.8, 2.3)) for x in (-1.3, 0, 1.3) for y in spread(-5.6, -2, 4)))
    b.add(keys, ring(1.4, 0.35, 12, 4).at(0, 1.2, 2), disc(0.6, 1.8, 2.4, 0, 8).at(0, 1.2))
    b.pair(keys, box((0.8, 1.7), (5, 7.4), (1.8, 2.3)))
    for x, paint in zip(slots(3.6, 4, 0.25), (RED, LEAF, YELLOW, BLUE), strict=True):
        b.add(paint, box(x, (3.6, 4.2), (1.8, 2.3)))


@kinds
def desktop_computer(b: Build) -> None:
    b.four(SOOT, disc(1.4, 0, 1.2, 0, 8).at(6.5, 16))
    b.add(b.main, box(18.8, (-20.5, 19.6), (1, 41), 0.8))
    b.add(BLACK.paler(0.08), box(16.6, (19, 20), (2.4, 39.6)))
    for z in (36, 31.6):
        b.add(GREY, box(14.6, (19.6, 20.3), near(z, 3.6)))
        b.add(SOOT, box((-3.5, 6), (20, 20.45), near(z, 0.5)), box((-6.4, -4.6), (20, 20.5), near(z - 0.6, 0.8)))
    b.add(
        CHROME,
        disc(1.3, 19.6, 20.5, 0, 12).facing(-4, 0, 26),
        *(box(near(x, 1.4), (19.6, 20.3), near(26, 0.7)) for x in (1, 3.2, 5.4)),
    )
    b.add(DIGITS, ring(1.6, 0.2, 12, 4).facing(-4, 20.1, 26), ring(6, 0.35, 20, 4).facing(0, 20.1, 12.5))
    b.add(GREY, *(box((1.2, 5.2), (19.8, 20.2), 1.5).turned("y", turn).at(z=12.5) for turn in range(0, 360, 52)))
    b.pair(GREY.darker(0.6), *(box((9, 9.5), (-14, 4), near(z, 0.7)) for z in spread(14, 28, 8)))


@kinds
def newspaper(b: Build) -> None:
    paper = plain("e4e0d4")
    b.add(paper.darker(0.12), box((-14.5, 14), (-10.5, 10), (0, 1), 0.45))
    b.add(paper, box((-14, 14.5), (-10.2, 10.5), (1, 2.3), 0.6))
    canvas = Canvas("e8e4d8", 1.4, 128)
    canvas.text("18181a", "DAILY NEWS", 0.5, 0.11, 0.19)
    canvas.block("18181a", 0.03, 0.22, 0.97, 0.23)
    canvas.text("18181a", "Rain at last for the valley", 0.5, 0.31, 0.1)
    for left, right in slots((0.03, 0.97), 4, 0.03):
        for y in spread(0.42, 0.95, 13):
            canvas.block("606064", left, y, right - b.dice.uniform(0, 0.03), y + 0.012)
    canvas.block("8098b0", 0.27, 0.41, 0.73, 0.78)
    canvas.polygon(
        "485c48", [(0.27, 0.78), (0.27, 0.66), (0.42, 0.52), (0.55, 0.68), (0.63, 0.6), (0.73, 0.7), (0.73, 0.78)]
    )
    b.add(canvas.finish(), lying_panel((-13.4, 13.9), (-9.6, 9.9), 2.4))


@kinds
def pen(b: Build) -> None:
    parts = (
        (b.main, lathe([(0.5, 2), (0.62, 3), (0.62, 13.2), (0.5, 13.4)], 8)),
        (CHROME, lathe([(0.08, 0), (0.5, 2)], 8)),
        (CHROME, disc(0.32, 13.3, 14.5, 0, 8)),
        (CHROME, disc(0.66, 7.6, 8.2, 0, 8)),
        (CHROME, box(0.4, (0.6, 0.95), (9, 13))),
    )
    b.parts += [(paint, shape.turned("y", 90)) for paint, shape in parts]


@kinds
def pencil(b: Build) -> None:
    parts = (
        (SOOT, lathe([(0.03, 0), (0.16, 0.7)], 8)),
        (plain("e4c08c"), lathe([(0.16, 0.7), (0.44, 2.3)], 8)),
        (b.main._replace(pattern=""), disc(0.45, 2.3, 16, 0, 8)),
        (CHROME, disc(0.46, 16, 17, 0, 8)),
        (plain("e88c94"), disc(0.43, 17, 18, 0.1, 8)),
    )
    b.parts += [(paint, shape.turned("y", 90)) for paint, shape in parts]


@kinds
def credit_card(b: Build) -> None:
    b.add(b.main, _slab(8.6, 5.4, 0, 0.12))
    canvas = Canvas(b.main.colour, 1.65, 128)
    canvas.text("ffffff", "BANK", 0.8, 0.13, 0.17)
    canvas.block("e8c860", 0.08, 0.26, 0.24, 0.47)
    canvas.text("ffffff", "0000 1234 5678 0000", 0.5, 0.62, 0.15)
    canvas.text("ffffff", "CARD HOLDER", 0.3, 0.87, 0.11)
    canvas.spot("d8dce4", 0.85, 0.85, 0.11)
    b.add(canvas.finish(), lying_panel(8, 4.8, 0.2))


@kinds
def cd(b: Build) -> None:
    b.add(plain("b8bcc4", 0.8), disc(6, 0, 0.12, 0, 32))
    canvas = Canvas("c4c8d0", 1, 128)
    for start in (20, 200):
        for step, code in enumerate(("c080e0", "70a0f0", "70e0c0", "e8f080", "f0a070", "f0f0f4")):
            canvas.sector(blend(rgb(code), rgb("c4c8d0"), 0.2), 0.5, start + 11 * step, start + 11 * step + 11)
    for ink, radius in (("80848c", 0.19), ("e4e8ec", 0.17), ("a0a4ac", 0.11), ("38302c", 0.065)):
        canvas.spot(ink, 0.5, 0.5, radius)
    b.add(canvas.finish(), dial(5.9, 0, 0.2, 0).turned("x", 90))


@kinds
def keys(b: Build) -> None:
    b.add(CHROME.darker(0.3), ring(1.6, 0.14, 14, 4).at(z=0.6))
    metal = b.main.darker(0.15)._replace(pattern="")
    for paint, degrees, z in ((metal, 8, 0), (BRASS, 52, 0.3), (metal, 100, 0.1)):
        teeth = [prism([(x - 0.4, 0), (x + 0.4, 0), (x, -0.85)], "z", (0.02, 0.23)) for x in (4.6, 5.3, 6)]
        key = [
            lathe([(0.4, 0), (1.25, 0), (1.25, 0.25), (0.4, 0.25)], 10).at(x=2.4),
            box((3.4, 6.8), (-0.3, 0.4), (0.01, 0.24)),
        ]
        b.add(paint, *(part.turned("z", degrees).at(z=z) for part in key + teeth))
    fob = ((BLACK, box((1.4, 5), 2.4, (0, 1.3), 0.55)), (RED, disc(0.5, 1, 1.4, 0, 8).at(x=3.6)))
    b.parts += [(paint, shape.turned("z", 190)) for paint, shape in fob]


@kinds
def watch(b: Build) -> None:
    """Its strap is buckled, and props up its face."""
    strap = lathe([(2.7, -1), (3, -1), (3, 1), (2.7, 1), (2.7, -1)], 18)
    # A lathe closes both ends, which would fill the loop.
    hoop = np.hypot(*strap.vertices[:, :2].T)[strap.triangles].min(axis=1) > 1
    b.add(b.main, strap._replace(triangles=strap.triangles[hoop]).turned("y", 90).scaled(y=1.1, z=0.9))
    canvas = Canvas("f8f6f0", 1, 64)
    for degrees in range(0, 360, 30):
        canvas.line("202024", 0.035, on_circle(0.36, degrees), on_circle(0.46, degrees))
    canvas.line("202024", 0.05, on_circle(0.25, 305), (0.5, 0.5), on_circle(0.38, 60))
    head = (
        (CHROME.darker(0.15), disc(2.05, 2.7, 3.6, 0.25, 18).facing(0, 0, 0)),
        (CHROME, rod((-1.9, 3.2, 0), (-2.4, 3.2, 0), 0.3, sides=6)),
        (canvas.finish(), dial(1.7, 0, 3.68, 0, 18)),
    )
    b.parts += [(paint, shape.turned("x", 28)) for paint, shape in head]
