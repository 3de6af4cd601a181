"""Small street furniture, and what stands in shops."""

from itertools import pairwise

from askway.worlds.furniture._colours import rgb
from askway.worlds.town._moment import SEAT_HEIGHT_M
from askway.worlds.town.scene._goods import goods
from askway.worlds.town.scene._lamps import LAMP_ARM_M
from askway.worlds.town.scene._palette import IRON, LAMPLIGHT, SOOT, STEEL, TIMBER, WHITE, shaded
from askway.worlds.town.scene._sketch import GLOWING, PLAIN, Sketch, about
from askway.worlds.town.scene.kinds._order import Order


def street_lamp(sketch: Sketch, order: Order) -> None:
    radius, top = order.width / 2, order.height
    sketch.lathe([(radius, 0), (radius, 0.9), (0.06, 1.1), (0.045, top - 0.7)], IRON, 8)
    arm = (0.0, 0.0, top - 0.72), (0.0, 0.15, top - 0.3), (0.0, 0.6, top - 0.05), (0.0, LAMP_ARM_M, top - 0.05)
    for start, end in pairwise(arm):
        sketch.rod(start, end, 0.04, IRON)
    lantern = sketch.placed((0.0, LAMP_ARM_M))
    lantern.lathe([(0, top - 0.26), (0.32, top - 0.26), (0.12, top - 0.08), (0, top)], IRON, 8)
    glass, material = (LAMPLIGHT, GLOWING) if order.night else (WHITE, PLAIN)
    lantern.lathe([(0, top - 0.52), (0.16, top - 0.45), (0.23, top - 0.26)], glass, 8, material)


def bench(sketch: Sketch, order: Order) -> None:
    xs, (back, front) = order.plan()
    for number in range(4):
        slat, wood = front - 0.13 * number, shaded(TIMBER, 1 - 0.08 * (number % 2))
        sketch.box(xs, (slat - 0.11, slat), (SEAT_HEIGHT_M - 0.04, SEAT_HEIGHT_M), wood)
    for z in (order.height, order.height - 0.12, order.height - 0.24):
        sketch.box(xs, (back + 0.04, back + 0.075), (z - 0.1, z), TIMBER)
    for x in (xs[0] + 0.06, xs[1] - 0.06):
        sketch.box(about(x, 0.05), (back, back + 0.04), (0.0, order.height), IRON)
        sketch.box(about(x, 0.05), (front - 0.07, front - 0.02), (0.0, 0.62), IRON)
        sketch.box(about(x, 0.06), (back, front), (0.62, 0.655), IRON)


def litter_bin(sketch: Sketch, order: Order) -> None:
    radius, top, green = order.width / 2, order.height, rgb("35503f")
    sketch.lathe([(radius, 0), (radius - 0.02, 0.08), (radius - 0.02, top - 0.34)], green)
    sketch.lathe([(radius - 0.02, top - 0.34), (radius, top - 0.28), (0, top - 0.28)], rgb("c8ac60"))
    sketch.lathe([(radius - 0.06, top - 0.28), (radius - 0.06, top - 0.14)], SOOT)
    sketch.lathe([(0, top - 0.14), (radius, top - 0.14), (radius * 0.7, top - 0.04), (0, top)], green)


def fire_hydrant(sketch: Sketch, order: Order) -> None:
    radius, top = order.width / 2, order.height
    body = [(radius, 0), (radius, 0.05), (0.1, 0.07), (0.1, top - 0.24), (0.14, top - 0.23), (0.14, top - 0.2)]
    sketch.lathe([*body, (0.1, top - 0.1), (0.03, top - 0.05), (0.03, top), (0, top)], order.paint)
    for side in sketch.around(4):
        side.rod((0.0, 0.0, 0.44), (0.0, radius - 0.03, 0.44), 0.05, order.paint, 6)
        side.box(about(0, 0.09), (radius - 0.035, radius), about(0.44, 0.09), STEEL)


def post_box(sketch: Sketch, order: Order) -> None:
    radius, top = order.width / 2, order.height
    sketch.lathe([(radius, 0), (radius, 0.22), (radius - 0.03, 0.25)], SOOT, 12)
    cap = [(radius, top - 0.2), (radius, top - 0.13), (radius * 0.6, top - 0.03), (0, top)]
    sketch.lathe([(radius - 0.03, 0.25), (radius - 0.03, top - 0.22), *cap], order.paint, 12)
    for side in sketch.around(2):
        side.box(about(0, 0.26), (0.1, radius - 0.02), about(top - 0.35, 0.05), SOOT, on_wall=True)
        side.box(about(0, 0.18), (0.1, radius - 0.02), about(top - 0.62, 0.24), WHITE, on_wall=True)


def counter(sketch: Sketch, order: Order) -> None:
    top = order.height - 0.12
    sketch.box(*order.plan(0.06), (0.0, 0.1), SOOT)
    sketch.box(*order.plan(0.03), (0.1, top - 0.05), TIMBER)
    sketch.box(*order.plan(), (top - 0.05, top), rgb("e8e4da"))
    for x in (-order.width / 3.2, 0.0, order.width / 3.2):
        sketch.panel(about(x, order.width / 3.8), order.depth / 2 - 0.02, (0.2, top - 0.15), shaded(TIMBER, 0.8))
    sketch.box(about(0.7, 0.38), about(0, 0.34), (top, order.height), IRON)


def shelves(sketch: Sketch, order: Order) -> None:
    (left, right), (back, front) = order.plan()
    sketch.box((left, right), (back, front - 0.06), (0.0, order.height - 0.01), shaded(TIMBER, 0.8))
    zs = 0.25, order.height - 0.06
    sketch.panel((left, right), front - 0.04, zs, WHITE, goods(order.trade, lit=True), (0, 0, 2, 1))
    for x in (left + 0.03, 0.0, right - 0.03):
        sketch.box(about(x, 0.06), (front - 0.06, front), zs, TIMBER)
    for rail in ((0.0, zs[0]), (zs[1], order.height)):
        sketch.box((left, right), (front - 0.06, front), rail, TIMBER)
