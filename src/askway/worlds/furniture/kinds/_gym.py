"""Things to exercise on, and a ladder."""

from askway.worlds.furniture import _faces
from askway.worlds.furniture._boxes import box, cushion, panel, prism
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import BLACK, CHROME, GREY, LEAF, RED, RUBBER, Paint, plain
from askway.worlds.furniture._parts import near
from askway.worlds.furniture._rounds import ball, curve, disc, ring, rod, spread, stack, tube

kinds = Family()


@kinds
def treadmill(b: Build) -> None:
    """It is stepped onto from the front."""
    b.pair(b.main, box((26, 37), (-70, 90), (4, 17), 2.5))
    b.add(Paint(plain("242426").colour, "asphalt"), box(52.5, (-62, 88), (6, 15.5), 3))
    b.add(b.main, box(75, (-90, -56), (3, 25), 7))
    b.four(RUBBER, disc(3.4, 0, 5, 0, 8).at(31, 76))
    b.pair(GREY, rod((35, -72, 14), (35, -58, 116), 3.2))
    b.pair(BLACK, tube(curve([(35, -60, 106), (37.6, -40, 104), (37.6, -8, 99)]), 2.3))
    console = [(b.main, box(74, 7, (0, 30), 3)), (_faces.readout("8.5", "6fe0e8"), panel(28, 3.9, (12, 26)))]
    console += [(paint, disc(2.2, 3, 4.2, 0, 8).facing(x, 0, 7)) for x, paint in ((-8, RED), (0, GREY), (8, LEAF))]
    for paint, shape in console:
        b.add(paint, shape.turned("x", 28).at(0, -54, 110))
    b.add(BLACK, rod((-36, -44, 104), (36, -44, 104), 1.7))


@kinds
def exercise_bike(b: Build) -> None:
    b.add(BLACK, *(rod((-27, y, 3), (27, y, 3), 3) for y in (-52, 52)))
    b.add(
        b.main, rod((0, -52, 5), (0, 52, 5), 3), rod((0, -6, 6), (0, -28, 76), 3.4), rod((0, -19, 48), (0, 33, 66), 3.4)
    )
    b.pair(b.main, rod((5, 50, 5), (2, 32, 68), 2.2))
    b.add(
        b.main,
        rod((0, 33, 62), (0, 29, 90), 3.2),
        prism([(-24, 24), (-18, 17), (34, 26), (34, 36), (-14, 42), (-24, 36)], "x", (3, 7)),
    )
    b.add(
        CHROME,
        disc(23, -2, 2, 0.8, 24).turned("y", 90).at(0, 28, 32),
        rod((0, -27, 72), (0, -32, 90), 2),
        rod((0, 29, 88), (0, 28, 104), 2),
    )
    b.add(RED, ring(22, 2.3, 24).turned("y", 90).at(0, 28, 32))
    b.add(BLACK, ball((0, -36, 92), (11, 10, 3.6)), ball((0, -26, 92.4), (4.4, 13, 3)))
    b.pair(BLACK, tube(curve([(0, 28, 103), (22, 26, 103), (22, 48, 106), (18, 52, 122)]), 1.7))
    for side in (-1, 1):
        b.add(CHROME, rod((8 * side, -13, 30), (8 * side, -13 + 9 * side, 30 + 13 * side), 1.2))
        b.add(BLACK, box((8 * side, 19 * side), near(-13 + 9 * side, 8), near(30 + 13 * side, 2.6)))
    b.add(BLACK, rod((-8, -13, 30), (8, -13, 30), 3), box(16, 3, (0, 15), 1).turned("x", -25).at(0, 32, 105))


@kinds
def weight_bench(b: Build) -> None:
    b.add(b.main, cushion(29, (-63, 18), (40, 48), 3, 0.15), cushion(31, (20, 56), (40, 48), 3, 0.15))
    steel = GREY.darker(0.15)
    b.add(steel, box(6, (-56, 52), (35, 41)))
    for y, lean in ((-48, -8), (44, 12)):
        b.add(steel, rod((0, y, 37), (0, y + lean, 4), 3.2, sides=4), box(46, near(y + lean, 6), (0.4, 5.4)))
        b.pair(RUBBER, box((21, 28), near(y + lean, 7), (0, 6), 1))
    b.pair(RUBBER, rod((3, 58, 26), (19, 58, 26), 5, sides=12))
    b.add(steel, rod((0, 50, 38), (0, 58, 26), 2), rod((-4, 58, 26), (4, 58, 26), 1.5))
    for y in (-20, 14):
        b.pair(CHROME, rod((18, y - 15, 9.5), (18, y + 15, 9.5), 1.4))
        plates = [disc(r, at - 1.4, at + 1.4, 0, 14) for at, r in ((-11, 7.5), (-8, 9.5), (8, 9.5), (11, 7.5))]
        b.pair(BLACK, *(plate.facing(18, y, 9.5) for plate in plates))


@kinds
def yoga_mat(b: Build) -> None:
    b.add(b.main, stack([(180, 62, 0, 0, 30), (180, 62, 0, 0.7, 30)], 48))
    marks = b.main.paler(0.45)
    b.add(marks, *(box(x, 1, (0.5, 1)) for x in ((-82, -18), (18, 82))), ring(14, 0.6, 24, 4).scaled(z=0.4).at(z=0.75))
    b.pair(marks, box(near(52, 1), 46, (0.5, 0.95)))
    b.add(marks, *ball((7, 0, 0.7), (4.6, 1.8, 0.25), 8).around(8))


@kinds
def ladder(b: Build) -> None:
    """It leans against the wall behind it."""

    def out(z: float) -> float:
        return 7 - 14 * z / 176

    b.pair(b.main, prism([(out(3) - 3, 3), (out(3) + 3, 3), (out(174) + 3, 174), (out(174) - 3, 174)], "x", (20, 22.6)))
    b.add(b.main, *(box(40.4, near(out(z), 6.4), near(z, 3), 0.6) for z in spread(24, 160, 6)))
    b.pair(RUBBER, box((19.5, 23), near(out(2), 6.8), (0, 5), 0.6))
    b.pair(RED, box((19.5, 23), near(out(174), 6.6), (171, 176), 0.6))
