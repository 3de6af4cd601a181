"""Which lamps light what."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial import KDTree

from askway.scenes import MAX_LAMPS, Lamp
from askway.worlds.town._town import Front, Point, Town, ahead

LAMP_ARM_M = 1.3


class StreetLighting:
    def __init__(self, town: Town, night: bool) -> None:
        self._lamps = list(_street_lamps(town)) if night else []
        self._tree = KDTree(np.reshape([lamp.position[:2] for lamp in self._lamps], (-1, 2)))

    def near(self, point: Point) -> tuple[Lamp, ...]:
        if not self._lamps:
            return ()
        _, nearest = self._tree.query(point, MAX_LAMPS)
        return tuple(self._lamps[number] for number in sorted(nearest))


def _street_lamps(town: Town) -> Iterator[Lamp]:
    for each in town.fixtures:
        if each.kind == "street lamp":
            # The light is set below the lantern, from where it makes a more distinct pool.
            yield Lamp((*ahead(each.position, each.heading, LAMP_ARM_M), 3.6), (2.5, 2.0, 1.2), 2.7)


def shop_lamps(front: Front, night: bool) -> tuple[Lamp, ...]:
    """At night they make up for the daylight."""
    colour = (0.75, 0.68, 0.52) if night else (0.34, 0.31, 0.24)
    return tuple(Lamp((*ahead(front.door, front.heading, -in_m), 2.7), colour, 3.5) for in_m in (2.0, 5.0))
