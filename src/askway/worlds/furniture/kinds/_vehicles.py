"""What stands in a garage."""

import math

from askway.worlds.furniture._boxes import box, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import BLACK, CHROME, RUBBER, SOOT, WHITE, plain
from askway.worlds.furniture._parts import near
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, ring, rod, spread, stack, tube

kinds = Family()

# Slices of a car's body from tail to nose: y, half its width, its underside and its top.
_BODY = (
    (-214, 58, 44, 76),
    (-211, 76, 32, 90),
    (-198, 84, 24, 97),
    (-165, 87, 20, 98),
    (-100, 88, 18, 96),
    (-30, 88, 18, 94),
    (40, 88, 18, 93),
    (95, 88, 18, 93),
    (150, 86, 19, 87),
    (192, 82, 21, 78),
    (209, 73, 26, 70),
    (214, 56, 36, 60),
)


def _car_wheel(b: Build, y: float) -> None:
    tyre = lathe([(21, -11), (30, -11), (33, -7), (33, 7), (30, 11), (22, 11), (21, 8)], 24)
    spokes = box((2, 21.5), 4.4, (7, 10.4)).around(5)
    parts = ((RUBBER, [tyre]), (CHROME, [ring(21, 1.5, 24, 4).at(z=10), disc(5.4, 7, 11, 0, 10), *spokes]))
    for paint, shapes in parts:
        b.pair(paint, *(shape.turned("y", 90).at(78, y, 33) for shape in shapes))
    arch = [(y + 38 * math.cos(a), 33 + 38 * math.sin(a)) for a in spread(-0.35, math.pi + 0.35, 15)]
    b.pair(SOOT, prism(arch, "x", (60, 86.4)))


@kinds
def car(b: Build) -> None:
    gloss = b.main._replace(gloss=0.8)
    slices = [(2 * half - 4, top - low, -(top + low) / 2, y, 6) for y, half, low, top in _BODY]
    b.add(gloss, stack(slices, 40).turned("x", -90))
    # The cabin is dark glass under a roof, with pillars laid over it.
    b.add(plain("2c3a48", 0.7), stack([(160, 268, -36, 88, 9), (146, 214, -42, 118, 8), (130, 160, -48, 141, 7)], 40))
    b.add(gloss, stack([(134, 166, -48, 139.4, 7), (128, 156, -48, 143.5, 6), (90, 110, -48, 146, 4)], 40))
    b.pair(
        gloss,
        tube([(73, 88, 88), (66, 55, 118), (58, 23, 141)], 4),
        tube([(73, -158, 92), (66, -138, 118), (58, -119, 141)], 6),
    )
    b.pair(gloss, tube([(78, -34, 90), (71.4, -38, 118), (63.6, -42, 141)], 3.6), ball((83, 68, 100), (6, 4, 5), 8))
    b.pair(gloss.darker(0.6), *(box((84, 86.2), near(y, 0.9), (36, 76)) for y in (78, -34)))
    b.pair(CHROME, *(box((84, 86.6), near(y, 15), (76, 79), 1) for y in (-18, -92)))
    for y in (-132, 134):
        _car_wheel(b, y)
    b.pair(plain("f4f6f0", 0.6), ball((54, 203, 64), (18, 9, 7)))
    b.pair(plain("b8181c", 0.6), box((38, 72), (-213.5, -200), (72, 83), 3))
    b.pair(plain("f0a030", 0.6), box((58, 73), (-213, -200), (67, 72.5), 2))
    b.add(
        SOOT,
        box(66, (205, 214.6), (50, 63), 3),
        box(120, (195, 211.5), (26, 37), 4),
        box(140, (-213, -195), (28, 42), 4),
    )
    b.add(CHROME, *(box(62, (210, 215), near(z, 1)) for z in (54, 59)))
    b.add(WHITE, box(42, (210, 215), (38, 48)), box(42, (-215, -210), (56, 67)))


@kinds
def bicycle(b: Build) -> None:
    """It stands side on, and points along +x."""
    for x in (-52, 52):
        b.add(RUBBER, ring(32, 2, 28).facing(x, 0, 34))
        spokes = box((-29.5, 29.5), 0.35, 0.35)
        turned = [spokes.turned("z", degrees) for degrees in range(0, 180, 20)]
        b.add(
            CHROME, *(shape.facing(x, 0, 34) for shape in (ring(29.6, 1, 28, 4), disc(2.2, -4.5, 4.5, 0, 8), *turned))
        )
    crank, seat, head, crown = (-10, 0, 28), (-25, 0, 78), (34, 0, 84), (38, 0, 71)
    b.add(
        b.main, rod(crank, seat, 1.9), rod(seat, head, 1.8), rod(crank, crown, 2.2), rod((33, 0, 87), (39, 0, 68), 2.2)
    )
    for y in (-4, 4):
        b.add(
            b.main,
            rod((-52, y, 34), seat, 1.1),
            rod((-52, y, 34), crank, 1.2),
            rod((38.5, y * 0.7, 70), (52, y, 34), 1.3),
        )
    b.add(
        CHROME, rod(seat, (-28.5, 0, 91), 1.2), rod(head, (31, 0, 98), 1.2), disc(9, 4, 4.6, 0, 16).facing(-10, 0, 28)
    )
    b.add(CHROME, tube(curve([(24, -24, 100.4), (33, -14, 100), (31, 0, 97), (33, 14, 100), (24, 24, 100.4)]), 1.1, 6))
    b.add(BLACK, ball((-32, 0, 93), (8, 8, 3)), ball((-24, 0, 93), (11, 3.4, 2.5)))
    b.add(BLACK, rod((-52, 4.4, 38), (-10, 4.4, 37), 0.5, sides=4), rod((-52, 4.4, 30), (-10, 4.4, 19), 0.5, sides=4))
    for side in (-1, 1):
        b.add(BLACK, rod((28.5, 18.5 * side, 100.3), (24, 24 * side, 100.4), 1.7))
        b.add(CHROME, rod((-10, 6 * side, 28), (-10 + 10 * side, 7 * side, 28 - 12 * side), 0.9, sides=5))
        b.add(BLACK, box(near(-10 + 10 * side, 7), (7 * side, 16 * side), near(28 - 12 * side, 2)))
    b.add(BLACK, rod((-24, -3, 29), (-30, -18, 0.5), 0.7, sides=5))
