"""Small things that belong to a room's walls."""

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.scenes import Material
from askway.worlds.furniture import surface
from askway.worlds.houses._house import House, Room
from askway.worlds.houses.scene._carpentry import Carpentry
from askway.worlds.houses.scene._decor import TRIM
from askway.worlds.houses.scene._space import WallSpace, footprint

_ROCKER = Material((0.74, 0.74, 0.73))
_SWITCH_M = (1.34, 1.43)
_KITCHEN_UNITS = ("counter", "kitchen sink", "stove", "dishwasher")
_SPLASHBACK_M = (0.88, 1.46)


def light_switches(parts: Carpentry, house: House, room: Room) -> None:
    """One beside each doorway, on whichever side has room."""
    space, z = WallSpace(house, room), house.storeys[room.floor].z
    for door in (o for o in house.openings if room.id in o.rooms and o.kind in ("doorway", "front door")):
        out, face = 1 if door.rooms[0] == room.id else -1, door.depth_m / 2
        for x in (door.width_m / 2 + 0.17, -door.width_m / 2 - 0.17):
            plate = footprint(door.pose, (x - 0.043, x + 0.043), (out * face, out * (face + 0.007)))
            behind = footprint(door.pose, (x - 0.06, x + 0.06), (out * (face - 0.02), out * (face - 0.01)))
            if space.is_free(plate, _SWITCH_M, door) and not behind.intersects(shapely.Polygon(room.corners)):
                low, high = np.add(_SWITCH_M, z)
                rocker = footprint(door.pose, (x - 0.014, x + 0.014), (out * face, out * (face + 0.011)))
                parts.plate(TRIM, plate, (low, high))
                parts.plate(_ROCKER, rocker, (low + 0.022, high - 0.022))
                break


def splashback(parts: Carpentry, house: House, room: Room) -> None:
    """Tiles on the walls behind a kitchen's units, but for where a window is."""
    units = [shapely.Polygon(o.corners) for o in house.objects if o.room == room.id and o.kind in _KITCHEN_UNITS]
    if room.kind != "kitchen" or not units:
        return
    plan, z = shapely.Polygon(room.corners), house.storeys[room.floor].z
    holes = [shapely.Polygon(o.corners).buffer(0.05, join_style="mitre") for o in house.openings if room.id in o.rooms]
    lining = plan - plan.buffer(-0.004, join_style="mitre") - shapely.union_all(holes)
    tiled = lining & shapely.union_all(units).buffer(0.02, join_style="mitre")
    parts.plate(surface("wall tiles", "white"), tiled, (z + _SPLASHBACK_M[0], z + _SPLASHBACK_M[1]))
