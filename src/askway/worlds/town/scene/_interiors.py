"""The insides of shops that can be entered."""

import shapely  # type: ignore[import-untyped]

from askway.scenes import Model
from askway.worlds._dice import Dice
from askway.worlds.furniture._colours import blend, rgb
from askway.worlds.town._town import DOOR_M, KERB_HEIGHT_M, WALL_M, Building, Front, Shop, ahead, rectangle
from askway.worlds.town.scene._goods import goods
from askway.worlds.town.scene._palette import PAINTS, WHITE, shaded
from askway.worlds.town.scene._posters import ADVERTS, advert
from askway.worlds.town.scene._sketch import GLOWING, Sketch, Span, about
from askway.worlds.town.scene._textures import floor_tiles

DOORWAY_HEIGHT_M, _CEILING_M = 2.45, 3.1
_PLASTER = rgb("eee4d0")


def floor_shape(building: Building) -> shapely.Polygon | None:
    """The room and its doorway, if there is one."""
    if not (building.front and building.shop and building.shop.room):
        return None
    door, heading = building.front.door, building.front.heading
    doorway = rectangle(ahead(door, heading, -WALL_M), heading, DOOR_M + 0.04, 2 * WALL_M)
    return building.shop.room.buffer(0.02, join_style="mitre").union(doorway)


def floor_model(shape: shapely.Polygon, front: Front) -> Model:
    sketch = Sketch()
    sketch.sheet(shape, KERB_HEIGHT_M, rgb("c8b8a0"), floor_tiles(), 2.0, front.heading)
    return sketch.model()


def line_room(dice: Dice, sketch: Sketch, shop: Shop, front: Front, night: bool) -> None:
    """Walls and a ceiling, drawn from the door. Their light is painted on, as the building's lamps are the street's."""
    width = front.width_m - 2 * WALL_M
    depth = shapely.area(shop.room) / width
    room = sketch.placed((0.0, -WALL_M - depth / 2))
    for turn, towards in enumerate(room.around(4)):
        length, away = (depth, width) if turn % 2 else (width, depth)
        wall, shade = towards.placed((0.0, -away / 2)), 0.9 if turn % 2 else 0.98
        if turn == 2:
            for xs in ((-length / 2, -DOOR_M / 2), (DOOR_M / 2, length / 2)):
                _lining(wall, shop, xs, 0.85)
                wall.panel((xs[0] + 0.3, xs[1] - 0.3), 0.02, (1.1, 2.4), rgb("242c44" if night else "d4e2ee"), GLOWING)
            wall.panel(about(0, DOOR_M), 0.0, (DOORWAY_HEIGHT_M, _CEILING_M), shaded(_PLASTER, 0.82), GLOWING)
            continue
        _lining(wall, shop, about(0, length), shade)
        if turn == 1:
            wall.panel(about(0, 3.6), 0.02, (1.05, 2.55), WHITE, goods(shop.kind, lit=True), (0, 0, 2, 1))
        for x in (-1.2, 1.2) if turn == 3 else ():
            wall.panel(about(x, 0.8), 0.02, (1.2, 2.4), shaded(WHITE, 0.9), advert(dice.between(0, ADVERTS - 1), True))
    room.box(about(0, width), about(0, depth), (_CEILING_M, _CEILING_M + 0.1), shaded(WHITE, 1.15), GLOWING)
    for y in (-1.5, 1.5):
        room.box(about(0, 1.4), about(y, 0.4), (_CEILING_M - 0.05, _CEILING_M), shaded(WHITE, 1.5), GLOWING)
    doorway = sketch.placed((0.0, -WALL_M / 2))
    for jamb in doorway.around(4)[1::2]:
        jamb.panel(about(0, WALL_M), -DOOR_M / 2, (0.0, DOORWAY_HEIGHT_M), _PLASTER)
    doorway.box(about(0, DOOR_M), about(0, WALL_M - 0.002), about(DOORWAY_HEIGHT_M + 0.05, 0.1), _PLASTER)


def _lining(wall: Sketch, shop: Shop, xs: Span, shade: float) -> None:
    dado, plaster = shaded(blend(PAINTS[shop.colour], _PLASTER, 0.35), shade), shaded(_PLASTER, shade)
    wall.panel(xs, 0.0, (0.0, 0.95), [shaded(dado, 0.7)] * 2 + [dado] * 2, GLOWING)
    wall.panel(xs, 0.0, (0.95, _CEILING_M), [plaster] * 2 + [shaded(plaster, 0.88)] * 2, GLOWING)
