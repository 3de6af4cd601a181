"""What hangs on walls, lies on floors and stands about to be looked at."""

import math

import numpy as np

from askway.worlds.furniture import _artworks, _faces
from askway.worlds.furniture._boxes import box, dial, lying_panel, panel, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import (
    BLACK,
    BLUE,
    BRASS,
    CHROME,
    LINEN,
    RED,
    SOOT,
    WALNUT,
    WHITE,
    YELLOW,
    Paint,
    plain,
)
from askway.worlds.furniture._parts import door, frame, limb, near, turned_leg
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, ring, rod, spread, stack, tube
from askway.worlds.furniture._shape import skin

kinds = Family()


@kinds
def painting(b: Build) -> None:
    width, height = b.width(20, 300), 60
    wood = BRASS.darker(0.12) if b.colour in ("red", "green", "purple", "blue") else WALNUT
    b.add(wood, *frame(width, 4, (0, height), 4.5, 1.2))
    b.add(LINEN, box(width - 6, (-1.8, 0), (3, height - 3)))
    b.add(_artworks.painting(b.colour), panel(width - 11, 0.4, (5.5, height - 5.5)))


@kinds
def poster(b: Build) -> None:
    b.add(WHITE, box(49, (-1, 0), (0.5, 69.5)))
    b.add(_artworks.poster(b.colour), panel(49, 0.4, (0.5, 69.5)))
    b.add(BLACK, *(box(50, (-0.9, 1), z, 0.3) for z in ((0, 1.2), (68.8, 70))))


@kinds
def photo(b: Build) -> None:
    leaning = [(b.main, rail) for rail in frame(18, 1.4, (0, 22.4), 2, 0.5)]
    leaning += [(WHITE, box(15, (-0.5, 0), (1.5, 21))), (_artworks.portrait(), panel(12, 0.25, (3, 19.4)))]
    for paint, shape in leaning:
        b.add(paint, shape.turned("x", 12).at(y=3.3))
    b.add(BLACK, box(5, 0.4, (0, 15)).turned("x", -14).at(y=-3.8))


@kinds
def mirror(b: Build) -> None:
    """An arched one, so that it is not taken for a picture."""
    arch = [(25 * math.cos(a), 49 + 25 * math.sin(a)) for a in spread(0, math.pi, 15)]
    outline = [(25, 2), *arch, (-25, 2)]
    glass = prism(outline, "y", (-1.9, 0))
    b.add(_faces.reflection(), glass._replace(uvs=0.5 - (glass.vertices[:, ::2] - (0, 38)) / (52, 76)))
    rim = [(25, 1), (25, 25), *arch, (-25, 25), (-25, 1)]
    b.add(b.main, tube([(x, 0, z) for x, z in rim], 2), box(54, 4.1, (0, 3.6), 1.2))


@kinds
def clock(b: Build) -> None:
    b.add(b.main, lathe([(15, -3), (16, -1), (16, 1.6), (14.8, 3), (13.2, 2.4), (12.8, 0.5)], 32).facing(0, 0, 16))
    b.add(_faces.clock_face(), dial(13, 0, 1.2, 16))


@kinds
def grandfather_clock(b: Build) -> None:
    b.add(b.main, box(48, 30, (0, 8), 1), box(44, (-14.8, 11), (7, 44)), box(47, (-14.9, 14), (43, 47), 1.4))
    door(b, b.main, 40, 11, (10, 42))
    b.add(b.main, box(32, (-14.8, 6), (46, 140)), *frame(33, (5, 11), (46, 139), 4))
    b.add(plain("241a14"), box(26, (5, 6.3), (49, 136)))
    b.add(BRASS, rod((0, 8, 70), (0, 8, 136), 0.6), disc(7.5, 7.4, 9.2, 0.6).facing(0, 0, 66))
    b.pair(BRASS, disc(2.2, 96, 116, 0, 10).at(7, 8.6), rod((7, 8.6, 116), (7, 8.6, 136), 0.3, sides=4))
    b.add(
        b.main, box(47, (-14.9, 14), (138, 142), 1.4), box(42, (-14.8, 11), (141, 181)), box(48, 29.9, (180, 184), 1.2)
    )
    b.pair(b.main, turned_leg(38, 2).at(20.5, 12.4, 142))
    b.add(
        b.main, prism([(22 * math.cos(a), 183.5 + 9 * math.sin(a)) for a in spread(0, math.pi, 11)], "y", (-14.7, 13))
    )
    b.add(
        BRASS,
        ring(15.4, 1.2).facing(0, 11.4, 161),
        ball((0, 9, 195), 3, 8),
        *(ball((x, 11, 186), 2.4, 8) for x in (-21, 21)),
    )
    b.add(_faces.clock_face(), dial(15, 0, 11.5, 161))


@kinds
def alarm_clock(b: Build) -> None:
    b.add(b.main, disc(4.3, -3.6, 4, 0.7).scaled(1.2, 0.95).facing(0, 0, 4.6))
    b.add(_faces.clock_face(), dial(3.4, 0, 4.15, 0).scaled(1.2, 1, 0.95).at(z=4.6))
    bell = lathe([(2.4, 0), (2, 1), (1, 1.6), (0, 1.8)], 12)
    b.pair(b.main, bell.turned("y", 35).at(3.6, 0, 8.1))
    b.pair(CHROME, rod((2.6, 2, 1.6), (4.2, 2.6, 0.1), 0.4, sides=6), rod((0, 0, 9.8), (3, 0, 9), 0.25, sides=4))


@kinds
def dartboard(b: Build) -> None:
    b.add(b.main, lathe([(23, -2), (23, 0.6), (22, 1), (20, 1), (20, 0)], 32).facing(0, 0, 23))
    b.add(_faces.dartboard(), dial(20.2, 0, 0.4, 23))
    for x, z in ((3, 27), (-6, 20)):
        b.add(YELLOW, rod((x, 0.4, z), (x + 1, 1.4, z + 2), 0.2, 0.9, 4))


@kinds
def whiteboard(b: Build) -> None:
    b.add(CHROME.darker(0.1), *frame(110, (-2, 0), (0, 80), 2, 0.5), box(60, (-1, 2), (0.3, 1.6)))
    b.add(b.main, box(107, (-1.9, -1), (1, 79)))
    b.add(_faces.whiteboard(), panel(106.4, -0.6, (1.8, 78.2)))
    for x, paint in ((-24, RED), (-10, BLUE)):
        b.add(paint, rod((x, 1, 2.4), (x + 12, 1, 2.4), 0.8, sides=6))
    b.add(BLACK, box((12, 24), (0, 2), (1.6, 5), 0.4))


@kinds
def projector_screen(b: Build) -> None:
    b.add(WHITE.darker(0.12), box(217, 8, (118, 126), 3))
    b.pair(BLACK, box((107.5, 110), 8.1, (117.9, 126.1), 1))
    b.add(SOOT, box(208, 0.6, (7, 119)), rod((-106, 0, 7), (106, 0, 7), 1.5))
    b.add(b.main.paler(0.4), box(199, (0, 0.8), (12, 112)))
    b.add(BLACK, ring(2.2, 0.5, 10, 4).facing(0, 0, 2.7))


@kinds
def rug(b: Build) -> None:
    b.add(b.main, box(190, 140, (0, 0.7)))
    b.add(_artworks.rug(b.colour), lying_panel(190, 140, 1))
    b.pair(plain("ece4d0"), *(box((95, 100), near(y, 1.7), (0, 0.5)) for y in spread(-68, 68, 36)))


@kinds
def books(b: Build) -> None:
    for level, (width, depth, degrees) in enumerate(((21.5, 15, 2), (20, 14, -5), (19, 13.5, 5), (17, 12, -8))):
        cover, z = (b.main, b.main.darker(0.3), b.main.paler(0.3), b.main)[level], 3 * level
        parts = [(cover, box(width, depth, at)) for at in ((z, z + 0.35), (z + 2.6, z + 2.95))]
        parts.append((plain("f4eedc"), box(width - 0.8, depth - 0.8, (z + 0.3, z + 2.7))))
        spine = (1 if level != 1 else -1) * depth / 2
        parts.append((cover, box(width + 0.05, near(spine, 0.9), (z, z + 3), 0.4)))
        parts.append((BRASS, box((-5, 4), near(spine, 1.1), (z + 1.1, z + 1.9))))
        for paint, shape in parts:
            b.add(paint, shape.turned("z", degrees))


@kinds
def vase(b: Build) -> None:
    outside = [(4.6, 0), (5, 1), (8, 7), (9.4, 13), (8.2, 19), (3.6, 23.5), (3, 28), (5.2, 32)]
    b.add(b.main, lathe([*curve(outside, 1), (4.5, 32), (2.4, 28), (2.4, 22)], 24))
    if b.material != "glass":
        trim = BLUE if b.colour == "white" else b.main.paler(0.7)
        b.add(trim, ring(8.95, 0.3, 24, 4).at(z=14.6), ring(8.6, 0.3, 24, 4).at(z=10))


@kinds
def globe(b: Build) -> None:
    b.add(WALNUT, lathe([(9.5, 0), (9.5, 1.4), (5, 3), (1.8, 5), (2.6, 8), (1.4, 11.5)]))
    earth = ball((0, 0, 0), 14.5, 24)
    east, south = np.meshgrid(np.linspace(0, 1, 25), np.linspace(0.99, 0.01, 14))
    earth = earth._replace(uvs=np.stack([east, south], axis=-1).reshape(-1, 2)).turned("z", -90)
    b.add(_faces.world_map(b.colour), earth.turned("y", 23).at(z=26.6))
    meridian = tube([(-15.4 * math.sin(a), 0, 15.4 * math.cos(a)) for a in spread(-0.1, math.pi + 0.5, 17)], 0.6, 6)
    b.add(BRASS, meridian.turned("y", 23).at(z=26.6))


@kinds
def statue(b: Build) -> None:
    """A robed figure with one arm raised, on a plinth."""
    stone = Paint(b.main.colour, gloss=0.5)
    b.add(b.main, box(40, 40, (0, 5), 1), box(32, 32, (4, 30), 0.6), box(38, 38, (29, 34), 1.2))
    robe = stack(
        [(27, 23, 0, 34, 2), (22, 19, 1, 52, 2), (21, 17, 2, 68, 2), (23, 16, 0, 84, 2), (16, 12, 0, 95, 2)], 36
    )
    x, y, z = robe.vertices.T
    pleats = 1 + 0.08 * np.sin(9 * np.arctan2(y, x) + z / 9)
    b.add(stone, skin(np.stack([x * pleats + 2 * np.sin((z - 34) / 19), y * pleats, z], axis=-1).reshape(-1, 37, 3)))
    chest = [
        (15, 11, 0, 93, 2),
        (18, 14, 1, 103, 2),
        (21, 12, 0, 110, 2.4),
        (17, 9, 0, 114, 2),
        (5.6, 5.6, 0, 117, 2),
        (5, 5, 0.5, 122, 2),
    ]
    b.add(stone, stack(chest, 16), ball((0, 1, 126), (5.2, 6, 6.8)), ball((0, 6.8, 125.4), (0.9, 1.2, 1.6), 6))
    b.add(stone.darker(0.12), ball((0, -0.8, 128), (5.9, 6.2, 5.8)), ball((0, -7, 129), 3.2, 8))
    b.add(stone, *limb((10, 0, 111), (17, 2, 120), 3, 2.4), *limb((17, 2, 120), (12, 3, 134), 2.4, 1.9))
    b.add(stone, *limb((-10, 0, 111), (-16, -1, 97), 3, 2.4), *limb((-16, -1, 97), (-8, 6, 88), 2.4, 1.9))
    b.add(stone, tube(curve([(-9, 0, 115), (-4, 9, 106), (8, 8, 94), (11, 0, 86)]), 2, 6))
