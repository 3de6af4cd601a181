"""A building, from its plinth to its cornice."""

from askway.scenes import Model
from askway.worlds._dice import Dice
from askway.worlds.town._town import DOOR_M, STOREY_M, Building
from askway.worlds.town.scene._facades import Style, bays, choose_style, house_door, masonry, window
from askway.worlds.town.scene._interiors import DOORWAY_HEIGHT_M, line_room
from askway.worlds.town.scene._palette import IRON, STONE, shaded
from askway.worlds.town.scene._roofs import roof
from askway.worlds.town.scene._sketch import Sketch, about
from askway.worlds.town.scene._textures import ashlar
from askway.worlds.town.scene._walls import Wall

# The ground floor is taller than the others, to hold a shop's sign.
_GROUND_FLOOR_M = 3.7
_SILL_M = 0.75


def building_model(dice: Dice, building: Building, walls: list[Wall], night: bool) -> Model:
    """It is in the town's frame, but for standing at height 0."""
    sketch, style = Sketch(), choose_style(dice, building.colour)
    floors = [_GROUND_FLOOR_M + storey * STOREY_M for storey in range(building.storeys - 1)]
    top = floors[-1] + STOREY_M + dice.uniform(-0.1, 0.5)
    for wall in walls:
        side = sketch.placed(wall.origin, wall.heading)
        if not wall.is_on_street:
            masonry(side, style, wall.xs, (0.0, top), (0.8, 0.95))
            continue
        _ground_floor(dice, side, style, building, wall, night)
        masonry(side, style, wall.xs, (_GROUND_FLOOR_M, top - 0.9))
        masonry(side, style, wall.xs, (top - 0.9, top), (1.0, 0.62))
        for floor in floors:
            for x in bays((wall.xs[0] + 0.2, wall.xs[1] - 0.2), style.bay_m):
                window(dice, side, style, x, floor + _SILL_M - 0.15, night)
        for floor in floors if style.has_courses else floors[:1]:
            side.box(wall.xs, (0.0, 0.07), about(floor + 0.07, 0.14), style.trim, on_wall=True)
        side.box(wall.xs, (0.0, 0.12), (top - 0.32, top - 0.14), shaded(style.trim, 0.88), on_wall=True)
        side.box(wall.xs, (0.0, 0.32), (top - 0.14, top + 0.02), style.trim, on_wall=True)
        if wall.is_front:
            side.box(about(wall.xs[0] + 0.08, 0.08), (0.0, 0.09), (0.0, top - 0.32), IRON, on_wall=True)
    roof(dice, sketch, style, building, walls, top, night)
    if (front := building.front) and building.shop and building.shop.room:
        line_room(dice, sketch.placed(front.door, front.heading), building.shop, front, night)
    return sketch.model()


def _ground_floor(dice: Dice, side: Sketch, style: Style, building: Building, wall: Wall, night: bool) -> None:
    (left, right), shop = wall.xs, building.shop if wall.is_front else None
    if shop and shop.room:
        masonry(side, style, about(0, DOOR_M), (DOORWAY_HEIGHT_M, _GROUND_FLOOR_M))
    for xs in ((left, -DOOR_M / 2), (DOOR_M / 2, right)) if shop and shop.room else (wall.xs,):
        masonry(side, style, xs, (0.0, _GROUND_FLOOR_M), (0.82, 1.0))
    if shop:
        return
    for xs in ((left, -0.75), (0.75, right)) if wall.is_front else (wall.xs,):
        side.panel(xs, 0.02, (0.0, 0.6), shaded(STONE, 0.66), ashlar(), (xs[1] / 3, 0.0, xs[0] / 3, 0.25))
        for x in bays((xs[0] + 0.1, xs[1] - 0.1), style.bay_m):
            window(dice, side, style, x, _SILL_M + 0.25, night)
    if wall.is_front:
        house_door(side, style, night)
