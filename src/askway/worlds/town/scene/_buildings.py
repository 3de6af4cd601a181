"""A building's walls."""

from askway.scenes import Model
from askway.worlds._dice import Dice
from askway.worlds.town._town import DOOR_M, STOREY_M, Building
from askway.worlds.town.scene._palette import STONE
from askway.worlds.town.scene._sketch import Sketch
from askway.worlds.town.scene._walls import Wall


def building_model(dice: Dice, building: Building, walls: list[Wall], night: bool) -> Model:
    sketch, top = Sketch(), building.storeys * STOREY_M
    for wall in walls:
        side = sketch.placed(wall.origin, wall.heading)
        if wall.is_front and building.shop and building.shop.room:
            side.panel((wall.xs[0], -DOOR_M / 2), 0, (0, top), STONE)
            side.panel((DOOR_M / 2, wall.xs[1]), 0, (0, top), STONE)
            side.panel((-DOOR_M / 2, DOOR_M / 2), 0, (2.4, top), STONE)
        else:
            side.panel(wall.xs, 0, (0, top), STONE)
    sketch.sheet(building.footprint, top, STONE)
    return sketch.model()
