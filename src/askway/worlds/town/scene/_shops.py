"""Shops' fronts and floors."""

import shapely  # type: ignore[import-untyped]

from askway.scenes import Model
from askway.worlds.town._town import DOOR_M, KERB_HEIGHT_M, WALL_M, Building, Front, Shop, ahead, rectangle
from askway.worlds.town.scene._palette import PAINTS, STONE
from askway.worlds.town.scene._sketch import Sketch, Span
from askway.worlds.town.scene._textures import floor_tiles


def floor_shape(building: Building) -> shapely.Polygon | None:
    """The room and its doorway, if there is one."""
    if not (building.front and building.shop and building.shop.room):
        return None
    door, heading = building.front.door, building.front.heading
    doorway = rectangle(ahead(door, heading, -WALL_M), heading, DOOR_M + 0.04, 2 * WALL_M)
    return building.shop.room.buffer(0.02, join_style="mitre").union(doorway)


def floor_model(shape: shapely.Polygon, front: Front) -> Model:
    sketch = Sketch()
    sketch.sheet(shape, KERB_HEIGHT_M, STONE, floor_tiles(), 2.0, front.heading)
    return sketch.model()


def front_model(shop: Shop, xs: Span, night: bool) -> Model:
    sketch = Sketch()
    for span in ((xs[0] + 0.2, -DOOR_M / 2), (DOOR_M / 2, xs[1] - 0.2)):
        sketch.panel(span, 0.04, (0, 2.7), PAINTS[shop.colour])
    return sketch.model()
