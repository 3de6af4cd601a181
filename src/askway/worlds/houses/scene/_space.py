"""Whether there is room on a wall for something that the house's description does not list."""

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Pose
from askway.scenes import placement
from askway.worlds.houses._house import House, Opening, Room
from askway.worlds.houses.scene._carpentry import Span

# Enough for a frame, and for a window's own curtains.
_BESIDE_DOOR_M, _BESIDE_WINDOW_M = 0.06, 0.26


def footprint(pose: Pose, xs: Span, ys: Span) -> shapely.Polygon:
    """A rectangle that is given in the frame of a pose."""
    (x0, x1), (y0, y1) = sorted(xs), sorted(ys)
    corners = np.array([(x0, y0, 0, 1), (x1, y0, 0, 1), (x1, y1, 0, 1), (x0, y1, 0, 1)]) @ placement(pose).T
    return shapely.Polygon(corners[:, :2].round(4))


class WallSpace:
    def __init__(self, house: House, room: Room) -> None:
        self._plan, z = shapely.Polygon(room.corners), house.storeys[room.floor].z
        things = [thing for thing in house.objects if thing.room == room.id]
        self._things = np.array([shapely.Polygon(thing.corners) for thing in things], dtype=object)
        self._heights = np.reshape([(t.pose.z - z, t.pose.z - z + t.size_m[2]) for t in things], (-1, 2))
        self._wells = [shapely.Polygon(s.corners).buffer(0.1) for s in house.stairs if room.id in s.rooms]
        self._openings = {
            opening: shapely.Polygon(opening.corners).buffer(
                _BESIDE_WINDOW_M if opening.kind == "window" else _BESIDE_DOOR_M, join_style="mitre"
            )
            for opening in house.openings
            if room.id in opening.rooms
        }

    def is_free(self, shape: shapely.Geometry, zs: Span, beside: Opening) -> bool:
        """Whether a shape in plan, between two heights above the floor, is in the room and touches nothing."""
        level = (self._heights[:, 0] < zs[1]) & (self._heights[:, 1] > zs[0])
        others = [plan for opening, plan in self._openings.items() if opening != beside]
        taken = [*self._things[level], *self._wells, *others]
        return bool(self._plan.covers(shape)) and not shapely.intersects(shape, taken).any()
