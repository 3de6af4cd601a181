"""What guides, bars and rides on the road."""

import math
from itertools import pairwise

import numpy as np

from askway.worlds.town.scene._palette import IRON, PAINTS, RUBBER, SOOT, STEEL, WHITE
from askway.worlds.town.scene._posters import round_sign
from askway.worlds.town.scene._sketch import Sketch, about
from askway.worlds.town.scene.kinds._order import Order


def light_pole(sketch: Sketch, order: Order) -> None:
    radius = order.width / 2
    sketch.lathe([(radius, 0), (radius, 0.5), (0.055, 0.6), (0.055, order.height - 0.05)], IRON, 8)
    sketch.box(about(0, 0.13), (0.0, radius), (1.0, 1.25), PAINTS["yellow"])


def road_sign(sketch: Sketch, order: Order) -> None:
    """It has a disc for the traffic from each way."""
    radius, middle = 0.32, order.height - 0.32
    sketch.lathe([(order.width / 2, 0), (order.width / 2, 0.3), (0.035, 0.35), (0.035, middle)], STEEL, 8)
    rim = [(math.sin(turn), math.cos(turn)) for turn in np.linspace(0, math.tau, 16, endpoint=False).tolist()]
    for side in sketch.around(4)[1::2]:
        disc = [(radius * x, 0.04, middle + radius * z) for x, z in rim]
        side.face(disc, WHITE, round_sign(order.variant), [(0.5 - x / 2, 0.5 - z / 2) for x, z in rim])
    sketch.rod((-0.04, 0.0, middle), (0.04, 0.0, middle), radius, STEEL, 16)


def bollard(sketch: Sketch, order: Order) -> None:
    radius, top = order.width / 2, order.height
    sketch.lathe([(radius, 0), (radius, 0.15), (0.08, 0.2), (0.07, top - 0.24)], IRON, 8)
    sketch.lathe([(0.07, top - 0.24), (0.07, top - 0.16)], WHITE, 8)
    sketch.lathe([(0.07, top - 0.16), (0.09, top - 0.1), (0.06, top - 0.02), (0, top)], IRON, 8)


def barrier(sketch: Sketch, order: Order) -> None:
    xs, ys = order.plan()
    for x in (xs[0] + 0.12, xs[1] - 0.12):
        sketch.box(about(x, 0.2), ys, (0.0, 0.09), RUBBER)
        sketch.box(about(x, 0.05), about(0, 0.04), (0.09, order.height), STEEL)
    for top in (order.height - 0.03, order.height - 0.5):
        for number, stripe in enumerate(pairwise(np.linspace(*xs, 8).tolist())):
            sketch.box(stripe, about(0, 0.07), (top - 0.22, top), PAINTS["white" if number % 2 else "red"])


def traffic_cone(sketch: Sketch, order: Order) -> None:
    sketch.box(*order.plan(), (0.0, 0.04), RUBBER)
    profile = [(0.15 - 0.125 * share, order.height * share) for share in (0.0, 0.45, 0.7, 1.0)]
    for band, colour in zip(pairwise(profile), ("orange", "white", "orange"), strict=True):
        sketch.lathe(band, PAINTS[colour])


def bicycle(sketch: Sketch, order: Order) -> None:
    """It stands side on."""
    wheel, hub = 0.31, order.width / 2 - 0.335
    rear, front = (-hub, 0.0, 0.335), (hub, 0.0, 0.335)
    for x, _, z in (rear, front):
        rim = [(x + wheel * math.cos(a), 0.0, z + wheel * math.sin(a)) for a in np.linspace(0, math.tau, 17).tolist()]
        for start, end in pairwise(rim):
            sketch.rod(start, end, 0.024, RUBBER, 4)
        for spoke in range(0, 8, 2):
            sketch.rod(rim[spoke], rim[spoke + 8], 0.005, STEEL, 3)
    crank, seat, head, bar = (-0.1, 0.0, 0.29), (-0.24, 0.0, 0.78), (0.35, 0.0, 0.82), order.height - 0.02
    for tube in ((crank, seat), (seat, head), (crank, head), (rear, seat), (rear, crank), (head, front)):
        sketch.rod(*tube, 0.024, order.paint, 4)
    sketch.rod(seat, (-0.28, 0.0, 0.92), 0.014, STEEL, 3)
    sketch.rod(head, (0.3, 0.0, bar), 0.014, STEEL, 3)
    sketch.rod((0.3, -order.depth / 2, bar), (0.3, order.depth / 2, bar), 0.018, SOOT, 4)
    sketch.rod(crank, (-0.25, -0.18, 0.01), 0.01, SOOT, 3)
    sketch.box((-0.4, -0.16), about(0, 0.13), (0.91, 0.96), SOOT)
