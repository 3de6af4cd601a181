"""Shelves and racks, with what they hold."""

from askway.worlds.furniture._boxes import box, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import (
    ASSORTED,
    BLUE,
    BRASS,
    CHINA,
    CHROME,
    GREY,
    LEAF,
    RED,
    RUBBER,
    SOOT,
    STEEL,
    WALNUT,
    WHITE,
    YELLOW,
    Paint,
    cloth,
    paint_of,
    plain,
)
from askway.worlds.furniture._parts import (
    book_row,
    bottle,
    carcass,
    door,
    frame,
    hardware,
    inset,
    knob,
    middle,
    near,
    slots,
    wheel,
)
from askway.worlds.furniture._rounds import ball, curve, disc, lathe, ring, rod, spread, stack, tube
from askway.worlds.furniture._supplies import SUPPLIES, stock

kinds = Family()


def _case(b: Build, width: float, y: tuple[float, float], levels: list[float]) -> None:
    """Two sides, a back and a board under each level."""
    b.pair(b.main, box((width / 2 - 2.4, width / 2), y, (0, levels[-1] - 0.1), 0.5))
    b.add(b.main.darker(0.15), box(width - 4, (y[0] + 0.3, y[0] + 1.5), (levels[0], levels[-1] - 1)))
    b.add(b.main, *(box(width - 4.6, inset(y, 0.5), (z - 2.4, z)) for z in levels))


@kinds
def bookcase(b: Build) -> None:
    width, levels = b.width(50, 240), spread(8, 196, 7)
    half = width / 2 - 2.6
    _case(b, width, (-16, 16), levels)
    b.add(b.main, box(width - 4.6, (10, 14), (0, 6)))
    for number, z in enumerate(levels[:-1]):
        book_row(b, (-half, half - (22 if number % 2 else 0)), 13.5, z, 25)
        if number == 3:
            b.add(CHINA, lathe([(3, 0), (6, 7), (5, 13), (2.4, 17), (3.4, 20)], 12).at(half - 10, 5, z))
        elif number % 2:
            for pile in range(3):
                lying = box((half - 20 + pile, half - 2), (-3, 13 - pile), (z + 3.5 * pile, z + 3.5 * pile + 3.3))
                b.add(b.dice.choice(ASSORTED), lying)


@kinds
def display_cabinet(b: Build) -> None:
    levels = spread(76, 181, 4)
    _case(b, 92, (-20, 15.5), levels)
    carcass(b, b.main, 87, (-19.5, 15.4), (0, 73.5))
    b.add(b.main, box(96, (-19.9, 19.5), (180.5, 186), 1.2), box(95, (-19.9, 19), (72, 75.8), 1))
    b.add(b.main, box(94, (-19.9, 18), (0, 7), 0.8))
    b.add(plain("b4ccd0"), box(86, (-19, -18), (76, 179)))
    for leaf in slots(91, 2, 0.6):
        door(b, b.main, leaf, 15.5, (8, 71))
        b.add(b.main, *frame(leaf, (15.5, 17.5), (76.5, 180), 4.5), box(near(middle(leaf), 1.4), (16, 17), (80, 176)))
    b.pair(hardware(b), knob(2.6, 17.5, 52), knob(2.6, 17.5, 120))
    for z in levels[:-1]:
        for x in (-31, -10, 10, 31):
            b.add(CHINA, disc(9.6, 0, 1.2, 0, 14).turned("x", -80).at(x, 2, z + 9.8))
            b.add(BLUE, ring(7, 0.8, 14, 4).at(z=1).turned("x", -80).at(x, 2, z + 9.8))
        b.pair(CHINA, lathe([(2, 0), (3.6, 3), (4, 6.5)], 8).at(21, 10, z))


@kinds
def shelving_unit(b: Build) -> None:
    half, levels = b.width(60, 240) / 2, spread(10, 184, 5)
    b.four(b.main, box((half - 3.5, half), (14.5, 18), (0, 183.8)))
    b.add(b.main, *(box(2 * half - 1, 35, (z - 3.5, z)) for z in levels))
    b.add(
        b.main, *(rod((side * (half - 2), -17, 12), (-side * (half - 2), -17.2, 180), 0.6, sides=4) for side in (-1, 1))
    )
    for number, z in enumerate(levels[:-1]):
        if b.room in SUPPLIES:
            stock(b, 2 * half - 8, z, SUPPLIES[b.room][number])
            continue
        for place, x in enumerate(slots(2 * half - 10, round(half / 21), 4)):
            match (number * 3 + place * 2) % 5:
                case 0 | 3:
                    tall = b.dice.randint(20, 31)
                    b.add(paint_of("brown", "cardboard"), box(inset(x, 2), 29, (z, z + tall)))
                    b.add(plain("dcc08c"), box(near(middle(x), 5), 29.4, (z + tall - 8, z + tall + 0.2)))
                    b.add(WHITE, box(near(middle(x) + 8, 9), 29.4, (z + 4, z + 10)))
                case 1:
                    b.add(b.dice.choice((BLUE, GREY, LEAF)), box(inset(x, 2), 29, (z, z + 20), 2))
                    b.add(WHITE, box(inset(x, 1), 31, (z + 19, z + 22), 1))
                case _:
                    for at in slots(x, 3):
                        tall = b.dice.randint(13, 22)
                        b.add(STEEL, disc(5.2, z, z + tall, 0, 10).at(middle(at), 8))
                        b.add(b.dice.choice(ASSORTED), disc(5.5, z + 2, z + tall - 3, 0, 10).at(middle(at), 8))


def _shoe(b: Build, paint: Paint, x: float, z: float) -> None:
    rings = [(8.6, 26, 0, 1.6, 2.6), (8.4, 25, -0.3, 4, 2.4), (7.4, 19, -3, 6.2, 2.2), (6.4, 12, -6.4, 10, 2.2)]
    b.add(paint, stack(rings, 12).at(x, 1, z))
    b.add(WHITE, stack([(9, 26.6, 0, 0, 2.6), (9, 26.6, 0, 1.8, 2.6)], 12).at(x, 1, z))
    b.add(SOOT, disc(2.3, 9, 10.2, 0, 8).scaled(y=1.9).at(x, -5.4, z))


@kinds
def shoe_rack(b: Build) -> None:
    b.four(b.main, box((35.5, 38), (12.5, 15), (0, 52), 0.5))
    b.pair(b.main, *(box((35.9, 37.6), 26, near(z, 3)) for z in (4, 21, 38, 50)))
    for z in (5, 22, 39):
        b.add(b.main, *(rod((-36.5, y, z - 1), (36.5, y, z - 1), 1, sides=6) for y in (-13.5, -4, 5, 13.5)))
        for x in (-23, 0, 23):
            paint = b.dice.choice(ASSORTED)
            for side in (-4.9, 4.9):
                _shoe(b, paint, x + side, z)


def _garment(b: Build, paint: Paint, length: float, placed: tuple[float, float, float], degrees: float) -> None:
    """A coat or a shirt that hangs from a point, with its shoulders along x before it is turned."""
    rings = [
        (35, 6, 0, -length, 2.6),
        (31, 6, 0, -length / 2, 2.6),
        (35, 6, 0, -9, 2.6),
        (30, 4.5, 0, -5, 2),
        (9, 4, 0, 0, 2),
    ]
    sleeve = tube([(15, 0, -7), (19.5, 0.5, -24), (20.5, 1.5, -54)], (3.6, 3.8, 3), 6)
    b.add(paint, *(part.turned("z", degrees).at(*placed) for part in (stack(rings, 12), sleeve, sleeve.scaled(x=-1))))


@kinds
def clothes_rack(b: Build) -> None:
    hoop = [
        (-48, 8),
        (-48, 80),
        (-48, 160),
        (-46, 165),
        (-41, 166.5),
        (41, 166.5),
        (46, 165),
        (48, 160),
        (48, 80),
        (48, 8),
    ]
    b.add(b.main, tube([(x, 0, z) for x, z in hoop], 1.8), rod((-48, 0, 16), (48, 0, 16), 1.5))
    b.pair(b.main, rod((48, -24, 7), (48, 24, 7), 1.5))
    b.four(RUBBER, wheel(48, 21, 3, 3))
    for x in spread(-32, 32, 7):
        b.add(
            CHROME, ring(2.2, 0.35, 8, 3).turned("y", 90).at(x, 0, 165.5), rod((x, 0, 156), (x, 0, 163.5), 0.4, sides=4)
        )
        _garment(b, b.dice.choice(ASSORTED).paler(0.12), b.dice.choice((68, 74, 98, 112)), (x, 0, 157), 122)


@kinds
def coat_rack(b: Build) -> None:
    b.add(b.main, lathe([(2.6, 14), (2.2, 60), (2, 120), (2, 171), (3.2, 174), (2.4, 177), (0, 178)], 10))
    b.add(b.main, *tube(curve([(0, 1, 34), (0, 8, 14), (0, 25, 1.5)]), 1.7).around(4, 45))
    for z, start in ((156, 45), (132, 0)):
        b.add(b.main, *tube(curve([(0, 1, z), (0, 13, z - 2), (0, 17, z + 12)]), 1.1, 6).around(4, start))
        b.add(b.main, *ball((0, 17, z + 12), 1.9, 6).around(4, start))
    coat = [(26, 11, 0, 66, 2.4), (23, 11, 0, 100, 2.4), (23, 10, 0, 126, 2.2), (14, 8, 0, 136, 2), (5, 4, 0, 142, 2)]
    sleeve = tube([(9, 0, 130), (13.5, 1, 112), (14, 3, 84)], (3.8, 4, 3.2), 6)
    b.add(cloth("a8804c"), *(part.at(0, 13) for part in (stack(coat, 12), sleeve, sleeve.scaled(x=-1))))
    hat = lathe([(12, 0), (12, 0.7), (7.4, 1.2), (6.8, 7), (4.5, 9), (0, 9)], 14)
    b.add(cloth("3a3c44"), hat.turned("y", -48).at(-10, -8, 165))


@kinds
def wine_rack(b: Build) -> None:
    levels = spread(6, 82, 6)
    b.four(b.main, box((25, 28), (10, 13), (0, 94)).at(y=-2))
    b.add(b.main, box(56, (-15, 12), (93.5, 96), 0.7))
    for z in levels:
        b.add(b.main, *(box(51, y, (z - 2.4, z)) for y in ((-14.5, -12.5), (8.5, 10.5))))
        b.add(b.main, *(box(near(x, 1.4), (8.6, 10.4), (z, z + 4)) for x in (-12.5, 0, 12.5)))
        for x in spread(-18.6, 18.6, 4):
            if b.dice.random() < 0.85:
                b.add(
                    plain(b.dice.choice(("1f4a2a", "3a1420", "2c5c24")), 0.7), bottle(29, 4.2).facing(x, -14.5, z + 4.2)
                )
                b.add(b.dice.choice((RED, BRASS)), disc(1.8, 10, 15, 0, 6).facing(x, 0, z + 4.2))


@kinds
def shelf(b: Build) -> None:
    half = b.width(30, 300) / 2
    b.add(b.main, box(2 * half, 22, (1.9, 4), 0.7))
    b.pair(hardware(b), prism([(-11, 0), (-7, 0), (8, 1.4), (8, 2), (-11, 2)], "x", near(half - 12, 2.6)))
    b.pair(hardware(b), box(near(half - 12, 2.6), (10, 11.3), (1.2, 3.6)))


@kinds
def umbrella_stand(b: Build) -> None:
    b.add(b.main, lathe([(11, 0), (11.4, 2), (10.6, 3.5), (10.6, 15), (10.8, 27), (12, 29), (10, 29), (9.6, 6)]))
    for paint, degrees in ((RED, 10), (plain("22386c"), 140), (YELLOW, 255)):
        furled = lathe([(0.6, 6), (3, 28), (3.9, 40), (0.8, 43)], 6)
        crook = tube(curve([(0, 0, 42), (0, 0, 55), (-3, 0, 57), (-6.5, 0, 55), (-6.5, 0, 50)]), 0.9, 6)
        b.add(paint, furled.turned("y", 9).at(x=1).turned("z", degrees))
        b.add(WALNUT, crook.turned("y", 9).at(x=1).turned("z", degrees))
