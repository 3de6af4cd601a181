"""Parts that many kinds share."""

from askway.worlds.furniture._boxes import Span, box, ends
from askway.worlds.furniture._build import Build
from askway.worlds.furniture._paints import ASSORTED, BRASS, CHROME, OAK, WALNUT, Paint, plain
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, rod, spread, tube
from askway.worlds.furniture._shape import Shape


def hardware(b: Build) -> Paint:
    """A metal for knobs and handles that stands out from the main colour."""
    return (
        plain("4a4a4e", 0.6) if b.colour in ("white", "beige", "silver") else BRASS if b.colour == "brown" else CHROME
    )


def frame_wood(b: Build) -> Paint:
    """The main paint if it is wood, and otherwise a wood that suits it."""
    return b.main if b.material == "wooden" else OAK if b.colour in ("grey", "blue", "white", "green") else WALNUT


def slots(span: Span, count: int, gap: float = 0) -> list[tuple[float, float]]:
    """Equal parts of a span, with gaps between them."""
    low, high = ends(span)
    return [(edge, edge + (high - low + gap) / count - gap) for edge in spread(low, high + gap, count + 1)[:-1]]


def middle(span: Span) -> float:
    return sum(ends(span)) / 2


def inset(span: Span, margin: float) -> tuple[float, float]:
    low, high = ends(span)
    return low + margin, high - margin


def near(at: float, length: float) -> tuple[float, float]:
    return at - length / 2, at + length / 2


def turned_leg(height: float, radius: float) -> Shape:
    profile = ((0.45, 0), (0.6, 0.05), (0.45, 0.09), (0.75, 0.4), (1, 0.7), (0.6, 0.8), (0.95, 0.85), (0.95, 1))
    return lathe([(radius * r, height * z) for r, z in profile], 10)


def knob(x: float, y: float, z: float, radius: float = 1.7) -> Shape:
    """It stands out 2.4 cm from a front at y."""
    return lathe([(0.4 * radius, -0.2), (0.5 * radius, 1), (radius, 1.6), (0.6 * radius, 2.4)], 8).facing(x, y, z)


def handle(x: float, y: float, z: float, length: float, *, upright: bool = False, radius: float = 0.7) -> Shape:
    """A bar that stands out about 3 cm from a front at y."""
    half = length / 2
    path = [(-half, -0.2), (-half, 1.6), (0.8 - half, 2.4), (0, 2.4), (half - 0.8, 2.4), (half, 1.6), (half, -0.2)]
    return tube([(x, y + out, z + at) if upright else (x + at, y + out, z) for at, out in path], radius, 6)


def frame(x: Span, y: Span, z: Span, width: float, radius: float = 0) -> list[Shape]:
    """Four rails round an opening that faces the front."""
    (x0, x1), (z0, z1), between = ends(x), ends(z), inset(x, width - radius)
    rails = inset(y, 0.05) if radius else y
    return [
        box((x0, x0 + width), y, z, radius),
        box((x1 - width, x1), y, z, radius),
        box(between, rails, (z0 + 0.1 * radius, z0 + width), radius),
        box(between, rails, (z1 - width, z1 - 0.1 * radius), radius),
    ]


def door(b: Build, paint: Paint, x: Span, y: float, z: Span, rail: float = 5.5) -> None:
    """A panelled door, 2 cm thick, on a front at y."""
    b.add(paint, *frame(x, (y, y + 2), z, rail))
    b.add(paint.darker(0.22), box(inset(x, rail - 0.3), (y, y + 0.6), inset(z, rail - 0.3)))
    b.add(paint.paler(0.03), box(inset(x, rail + 1.1), (y + 0.3, y + 1.5), inset(z, rail + 1.1)))


def drawer(b: Build, paint: Paint, x: Span, y: float, z: Span, *, knobs: int = 0) -> None:
    """A drawer's front, 2 cm thick, with a handle unless it has knobs."""
    b.add(paint.paler(0.03), box(x, (y, y + 2), z, 0.6))
    pulls = [knob(middle(part), y + 2, middle(z)) for part in slots(x, knobs)] if knobs else []
    b.add(hardware(b), *(pulls or [handle(middle(x), y + 2, middle(z), 13)]))


def carcass(b: Build, paint: Paint, x: Span, y: Span, z: Span) -> None:
    """A cabinet's body. Its front is dark, and shows as the gaps between doors and drawers."""
    front = ends(y)[1]
    b.add(paint, box(x, y, z))
    b.add(paint.darker(0.7), box(inset(x, 1.2), (front - 1, front + 0.3), inset(z, 1.2)))


def wheel(x: float, y: float, radius: float, width: float) -> Shape:
    """A small one that stands on the floor, on an axle along x."""
    return disc(radius, -width / 2, width / 2, 0, 12).turned("y", 90).at(x, y, radius)


def tap(b: Build, y: float, z: float, height: float, reach: float, x: float = 0) -> None:
    """A spout that arches forwards, between two handles."""
    top = z + height - 1.3
    arch = [(x, y, z), (x, y, top), (x, y + reach, top), (x, y + reach, top - 0.4 * height)]
    metal = CHROME.darker(0.18)
    b.add(metal, tube(curve(arch), 1.3), disc(2.3, z - 0.5, z + 2.5, 0, 10).at(x, y))
    for side in (x - 9, x + 9):
        b.add(metal, lathe([(2.1, z - 0.5), (1.4, z + 3.6), (1.2, z + 5.4)], 8).at(side, y))
        b.add(metal, rod((side - 3, y, z + 4.6), (side + 3, y, z + 4.6), 0.7, sides=6))


def bottle(height: float, radius: float) -> Shape:
    profile = ((1, 0), (1, 0.56), (0.8, 0.66), (0.38, 0.76), (0.36, 1))
    return lathe([(radius * r, height * z) for r, z in profile], 8)


def book_row(b: Build, x: Span, front: float, z: float, tallest: float) -> None:
    """Books with their spines to the front. The last of them leans."""
    at, end = ends(x)
    while at < end - 9:
        thick, tall, face = b.dice.uniform(2.4, 5), tallest * b.dice.uniform(0.72, 1), front - b.dice.uniform(0, 2)
        thick, tall, cover = round(thick * 2) / 2, round(tall), b.dice.choice(ASSORTED)
        b.add(cover, box((at, at + thick - 0.2), (face - 18, face), (z, z + tall)))
        if b.dice.random() < 0.6:
            title = box((at + 0.5, at + thick - 0.7), (face - 1, face + 0.2), (z + 0.6 * tall, z + 0.6 * tall + 4))
            b.add(cover.paler(0.65), title)
        at += thick
    leaning = box((at + 5, at + 8), (front - 18, front), (z, z + 0.8 * tallest))
    b.add(b.dice.choice(ASSORTED), leaning.turned("y", -12, (at + 5, 0, z)))


def limb(start: tuple[float, float, float], end: tuple[float, float, float], radius: float, tip: float) -> list[Shape]:
    """A tapered rod with rounded ends."""
    return [rod(start, end, radius, tip, 10), ball(start, radius * 1.02, 10), ball(end, tip * 1.02, 10)]
