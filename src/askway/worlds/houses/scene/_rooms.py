"""The floor, walls and ceiling of each room, with their skirting and cornice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats
from askway.scenes import Instance, Lamp, Material, Mesh
from askway.worlds.furniture import surface
from askway.worlds.houses._house import House, Opening, Room
from askway.worlds.houses._lived_in import is_lived_in
from askway.worlds.houses.scene._carpentry import Carpentry, flat_uvs
from askway.worlds.houses.scene._decor import CEILING, GLOW, TRIM, wall_paint
from askway.worlds.houses.scene._fixtures import light_switches, splashback
from askway.worlds.houses.scene._hollow import AIR, BEYOND, Patch, Volume, grid_lines, surface_of
from askway.worlds.houses.scene._shadows import Shadows

# Fine enough to carry shadows, and coarse enough to hide what is behind it cheaply.
_CELL_M, _COURSE_M, _CEILING_CELL_M = 0.25, 0.3, 0.55
_SKIRTING_M, _SKIRTING_HEIGHT_M = 0.012, 0.1
_TILED_ROOMS, _TILES_UP_TO_M = ("bathroom", "laundry room", "powder room"), 1.3
_DOWNLIGHT_SPACING_M = 2.2


def build_rooms(
    house: House, rooms: Sequence[Room], things: Sequence[Instance], lamps: tuple[Lamp, ...]
) -> Iterator[Instance]:
    """A floor, a wall and a ceiling for each of some rooms that open sides join, with the shadows of `things`."""
    ids = {room.id for room in rooms}
    sides = [opening for opening in house.openings if opening.kind == "open" and opening.rooms[0] in ids]
    parts = [room.corners for room in rooms] + [side.corners for side in sides]
    plan = shapely.union_all([shapely.Polygon(corners) for corners in parts]).simplify(1e-4)
    shadows = Shadows(house.storeys[rooms[0].floor], plan, things, lamps)
    for room in rooms:
        yield from _build_room(house, room, plan, shadows, lamps)


def _build_room(
    house: House, room: Room, plan: shapely.Geometry, shadows: Shadows, lamps: tuple[Lamp, ...]
) -> Iterator[Instance]:
    storey = house.storeys[room.floor]
    z, top = storey.z, storey.z + storey.ceiling_height_m
    openings = [opening for opening in house.openings if room.id in opening.rooms]
    underfoot, paint = surface(room.floor_material, room.floor_colour), wall_paint(room.kind, room.wall_colour)
    volumes = _volumes(house, room, openings)

    meshes: dict[str, list[Mesh]] = {"floor": [], "wall": [], "ceiling": []}
    # The ceiling has little shade to carry, and the cornice covers the seam that its coarser grid leaves.
    coarse = surface_of(volumes, _CEILING_CELL_M)
    fine = surface_of(volumes, _CELL_M, _heights(house, room))
    for patch in [p for p in fine if p[:2] != (2, -1)] + [p for p in coarse if p[:2] == (2, -1)]:
        height = patch.points[patch.quads, 2].mean(axis=1)
        is_floor, is_ceiling = (np.isclose(height, level) for level in (z, top))
        is_wall = ~is_floor & ~is_ceiling
        is_tiled = is_wall & (height < z + _TILES_UP_TO_M) & (room.kind in _TILED_ROOMS)
        for name, kept, material in (
            ("floor", is_floor, underfoot),
            ("ceiling", is_ceiling, CEILING),
            ("wall", is_wall & ~is_tiled, paint),
            ("wall", is_tiled, surface("wall tiles", "white")),
        ):
            if kept.any():
                meshes[name].append(_shaded(patch.only(kept), material, shadows))

    floor, wall, ceiling = Carpentry(), Carpentry(), Carpentry()
    own = shapely.union_all([volume.plan for volume in volumes if volume.filling == AIR and volume.bottom == z])
    doors = [shapely.Polygon(o.corners) for o in openings if o.kind not in ("open", "window")]
    overhead, underneath = (
        [shapely.Polygon(stairs.corners) for stairs in house.stairs if stairs.rooms[end] == room.id] for end in (0, 1)
    )
    skirting = _border(plan, _SKIRTING_M) & own - _grown(shapely.union_all(doors + underneath), 0.02)
    wall.plate(TRIM, skirting, (z, z + _SKIRTING_HEIGHT_M))
    if not is_lived_in(house):  # Where switches are objects, none may be a mere part of the wall.
        light_switches(wall, house, room)
    splashback(wall, house, room)
    for width_m, drop_m, rise_m in ((0.02, 0.07, 0.03), (0.045, 0.03, 0)):
        cornice = _border(plan, width_m) & own - shapely.union_all(overhead)
        ceiling.plate(TRIM, cornice, (top - drop_m, top - rise_m))
    # Two rooms' grids differ, so rounding can open pinholes where they meet. These lie just behind such seams.
    for opening in openings:
        if opening.rooms[1:] == (room.id,):
            floor.sheet(underfoot, shapely.Polygon(opening.corners), z - 0.004)
            if opening.kind == "open":
                ceiling.sheet(CEILING, shapely.Polygon(opening.corners), top + 0.004, up=False)
    for spot in _downlights(house, room, overhead):
        ceiling.plate(TRIM, spot.buffer(0.07, 3), (top - 0.008, top))
        ceiling.sheet(GLOW, spot.buffer(0.05, 3), top - 0.012, up=False)

    traits = {"floor": (room.floor_colour, room.floor_material), "wall": (room.wall_colour,), "ceiling": ("white",)}
    for name, parts in (("floor", floor), ("wall", wall), ("ceiling", ceiling)):
        yield Instance(parts.model(meshes[name]), name=name, traits=traits[name], sunlit=False, lamps=lamps)


def _volumes(house: House, room: Room, openings: Sequence[Opening]) -> list[Volume]:
    """A room has its half of each way through, all of each reveal, and the shaft of the stairs that rise from it."""
    storey = house.storeys[room.floor]
    z, top = storey.z, storey.z + storey.ceiling_height_m
    plan = shapely.Polygon(room.corners)
    volumes = [Volume(plan, z, top, AIR)]
    for opening in openings:
        hole, span = shapely.Polygon(opening.corners), (z + opening.bottom_m, z + opening.top_m)
        if len(opening.rooms) == 2:
            half = shapely.set_precision(hole & _grown(plan, opening.depth_m / 2), 1e-4)
            volumes += [Volume(hole, *span, BEYOND), Volume(half, *span, AIR)]
        else:
            through = shapely.Polygon(replace(opening, depth_m=opening.depth_m + 0.1).corners)
            volumes += [Volume(through - plan, *span, BEYOND), Volume(hole, *span, AIR)]
    for stairs in house.stairs:
        well = shapely.Polygon(stairs.corners)
        if room.id == stairs.rooms[0]:
            above = house.storeys[room.floor + 1].z
            volumes += [Volume(well, top, above, AIR), Volume(well, above, above + _COURSE_M, BEYOND)]
        if room.id == stairs.rooms[1]:
            volumes.append(Volume(well, z - _COURSE_M, z, BEYOND))
    return volumes


def _heights(house: House, room: Room) -> Floats:
    """The same in every room of a floor, so that walls meet corner to corner across an open side."""
    storey = house.storeys[room.floor]
    breaks = {-_COURSE_M, 0, _TILES_UP_TO_M, storey.ceiling_height_m}
    breaks |= {height for opening in house.openings for height in (opening.bottom_m, opening.top_m)}
    for above in house.storeys[room.floor + 1 :][:1]:
        breaks |= {above.z - storey.z, above.z - storey.z + _COURSE_M}
    return storey.z + grid_lines(breaks, _COURSE_M - 1e-6)


def _shaded(patch: Patch, material: Material, shadows: Shadows) -> Mesh:
    shade = shadows.on(patch)
    # Cutting each square along its more even diagonal keeps the edges of shadows from looking toothed.
    a, b, c, d = shade[patch.quads].T
    quads = np.where((abs(a - c) > abs(b - d))[:, None], np.roll(patch.quads, 1, axis=1), patch.quads)
    return Mesh(
        patch.points,
        quads[:, [0, 1, 2, 0, 2, 3]],
        material,
        uvs=None if material.texture is None else flat_uvs(patch.points, patch.axis),
        colours=shade[:, None] ** np.array([0.96, 1.0, 1.06]),
        one_sided=True,
    )


def _downlights(house: House, room: Room, wells: Sequence[shapely.Geometry]) -> list[shapely.Point]:
    """Spots along a corridor, which has one fitting among its objects however long it is."""
    if room.kind not in ("entrance hall", "hallway", "landing"):
        return []
    taken = [shapely.Point(o.pose.x, o.pose.y) for o in house.objects if o.room == room.id and o.mount == "ceiling"]
    core = _grown(shapely.Polygon(room.corners) - shapely.union_all(wells), -0.58)
    spots = []
    for spot in shapely.points(shapely.get_coordinates(core.segmentize(0.2))):
        if not taken or shapely.distance(spot, taken).min() > _DOWNLIGHT_SPACING_M:
            spots.append(spot)
            taken.append(spot)
    return spots


def _grown(shape: shapely.Geometry, by_m: float) -> shapely.Geometry:
    return shape.buffer(by_m, join_style="mitre")


def _border(plan: shapely.Geometry, width_m: float) -> shapely.Geometry:
    return plan - _grown(plan, -width_m)
