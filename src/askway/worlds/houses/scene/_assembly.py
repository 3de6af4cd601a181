"""From the description of a house to its 3D scene."""

from collections.abc import Iterator
from dataclasses import replace

from askway.geometry import Floats, Pose
from askway.scenes import Instance, Lamp, Model, Scene, placement
from askway.worlds._dice import Dice
from askway.worlds.furniture import furniture_model, surface
from askway.worlds.houses._house import House, HouseObject, Opening
from askway.worlds.houses._lattice import UNDERFOOT_CM
from askway.worlds.houses.scene._curtains import Dressing, dressing_for
from askway.worlds.houses.scene._garden import garden
from askway.worlds.houses.scene._joinery import fitting
from askway.worlds.houses.scene._lamps import WEATHER, lamps_between, lamps_for, open_plans
from askway.worlds.houses.scene._library import FurnitureLibrary
from askway.worlds.houses.scene._outside import outer_walls, roofs
from askway.worlds.houses.scene._rooms import build_rooms
from askway.worlds.houses.scene._staircase import flight, railings

_DOOR_PAINTS = {
    "blue": (0.17, 0.27, 0.47),
    "red": (0.58, 0.15, 0.14),
    "green": (0.17, 0.37, 0.27),
    "brown": (0.45, 0.29, 0.17),
}
_CLADDINGS = (("brick", "red"), ("brick", "red"), ("siding", "white"), ("siding", "blue"), ("plaster", "beige"))

Lighting = dict[int, tuple[Lamp, ...]]
"""The lamps of each room."""


def house_scene(house: House, *, library: FurnitureLibrary | None = None) -> Scene:
    """Build a house in 3D. The first instances are `house.objects`, in their order, and the building follows.

    Objects are drawn with models from `library` where it has suitable ones, and otherwise with parametric ones.
    """
    groups = open_plans(house)
    lighting: Lighting = {}
    for rooms in groups:
        lighting |= dict.fromkeys((room.id for room in rooms), lamps_for(house, rooms))

    borrowed = library.furnish(house) if library else {}
    things = [
        _place(thing, borrowed[thing.id].model if thing.id in borrowed else _parametric(house, thing), lighting)
        for thing in house.objects
    ]
    building: list[Instance] = []
    for rooms in groups:
        ids = {room.id for room in rooms}
        inside = [things[i] for i, thing in enumerate(house.objects) if thing.room in ids and thing.mount != "ceiling"]
        building += build_rooms(house, rooms, inside, lighting[rooms[0].id])
    dice = Dice("decor", house.seed)
    building += [*_fittings(house, lighting, dice), *_staircases(house, lighting), *_outside(house, dice)]
    return Scene((*things, *building), WEATHER, tuple(sorted({each.credit for each in borrowed.values()})))


def _parametric(house: House, thing: HouseObject) -> Model:
    return furniture_model(thing.kind, thing.size_m, thing.colour, thing.material, room=house.rooms[thing.room].kind)


def _place(thing: HouseObject, model: Model, lighting: Lighting) -> Instance:
    is_mat = thing.mount == "floor" and thing.size_m[2] <= UNDERFOOT_CM / 100
    return Instance(
        model,
        placement(thing.pose),
        name=thing.kind,
        traits=(thing.colour, thing.material),
        solid=not is_mat,
        sunlit=False,
        lamps=lighting[thing.room],
    )


def _fittings(house: House, lighting: Lighting, dice: Dice) -> Iterator[Instance]:
    colour = dice.pick(tuple(_DOOR_PAINTS))
    models: dict[tuple[Opening, Dressing | None], Model] = {}
    for opening in house.openings:
        if opening.kind == "open":
            continue
        shape = replace(opening, floor=0, rooms=(), pose=Pose())
        dressing = dressing_for(house, opening) if opening.kind == "window" else None
        if (shape, dressing) not in models:
            models[shape, dressing] = fitting(shape, _DOOR_PAINTS[colour], dressing)
        lamps = lighting[opening.rooms[0]]
        if len(opening.rooms) == 2:
            lamps = lamps_between(_within(opening.pose, 0, 1.4), *(lighting[room] for room in opening.rooms))
        yield Instance(
            models[shape, dressing],
            placement(opening.pose),
            name="window" if opening.kind == "window" else "door",
            traits=(colour if opening.kind == "front door" else "white",),
            sunlit=False,
            lamps=lamps,
        )


def _staircases(house: House, lighting: Lighting) -> Iterator[Instance]:
    for stairs in house.stairs:
        hall = house.rooms[stairs.rooms[0]]
        wood = surface("timber", hall.floor_colour if hall.floor_material == "wooden" else "brown")
        middle = _within(stairs.pose, stairs.length_m / 2, stairs.risers * stairs.rise_m / 2)
        lamps = lamps_between(middle, *(lighting[room] for room in stairs.rooms))
        for name, model in (("stairs", flight(house, stairs, wood)), ("railing", railings(house, stairs, wood))):
            yield Instance(model, placement(stairs.pose), name=name, sunlit=False, lamps=lamps)


def _within(pose: Pose, ahead_m: float, up_m: float) -> Floats:
    point: Floats = placement(pose)[:3] @ (0, ahead_m, up_m, 1)
    return point


def _outside(house: House, dice: Dice) -> Iterator[Instance]:
    yield Instance(outer_walls(house, surface(*dice.pick(_CLADDINGS))), name="wall")
    yield Instance(roofs(house, surface("shingles", dice.pick(("grey", "brown")))), name="ceiling", solid=False)
    yield from garden(house, dice)
