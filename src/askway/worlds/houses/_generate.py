"""From a seed to a house."""

from collections import Counter
from collections.abc import Iterator
from numbers import Integral

from askway.core import InputError
from askway.worlds._dice import DeadEnd, Dice
from askway.worlds.houses._catalogue import CATALOGUE
from askway.worlds.houses._furnishing import Interior, furnish
from askway.worlds.houses._house import House, HouseObject, Mount, Opening, Room, Stairs, Storey
from askway.worlds.houses._layout import Space
from askway.worlds.houses._openings import Cut, Shell
from askway.worlds.houses._plan import GOING_CM, LANDING_CM, Plan, draw_plan
from askway.worlds.houses._programme import draw_programmes
from askway.worlds.houses._shapes import INNER_WALL_CM, OUTER_WALL_CM, Rect, outline_of, pose_at, to_metres

GENERATOR_VERSION = 1
"""Goes up whenever any seed would give another house or another site."""

_FEWEST_ROOMS = {1: 6, 2: 8, 3: 12}
_MOST_ROOMS = 30
_ATTEMPTS = 200


def generate_house(seed: int, *, floors: int | None = None, rooms: int | None = None) -> House:
    """Make a furnished house. The same arguments give the same house on any machine.

    Args:
        seed: Any whole number.
        floors: From 1 to 3; drawn from the seed if None.
        rooms: From 6 to 30, halls and closets included; drawn from the seed if None. Two floors need at least 8, and
            three need 12.

    Raises:
        InputError: If no house has these settings.
    """
    _check(seed, floors, rooms)
    dice = Dice("size", int(seed))
    if floors is None:
        floors = dice.pick([count for count in (1, 1, 2, 2, 2, 3) if _FEWEST_ROOMS[count] <= (rooms or _MOST_ROOMS)])
    if rooms is None:
        rooms = dice.between(_FEWEST_ROOMS[floors], _MOST_ROOMS)
    for attempt in range(_ATTEMPTS):
        dice = Dice("house", int(seed), attempt)
        try:
            plan = draw_plan(dice, draw_programmes(dice, int(floors), int(rooms)))
            shells = [Shell(dice, plan, layout) for layout in plan.layouts]
            return _describe(int(seed), plan, shells, furnish(dice, plan, shells))
        except DeadEnd:
            continue
    raise RuntimeError(f"found no house for seed {seed} with {floors} floors and {rooms} rooms; please report this")


def _check(seed: object, floors: int | None, rooms: int | None) -> None:
    for name, value in (("seed", seed), ("floors", 1 if floors is None else floors), ("rooms", rooms or 0)):
        if isinstance(value, bool) or not isinstance(value, Integral):
            raise InputError(f"a house's {name} must be a whole number, not {value!r}")
    if floors is not None and floors not in _FEWEST_ROOMS:
        raise InputError(f"a generated house has 1, 2 or 3 floors, not {floors}")
    fewest = _FEWEST_ROOMS[floors or 1]
    if rooms is not None and not fewest <= rooms <= _MOST_ROOMS:
        house = f"a generated house of {floors} floors" if floors and floors > 1 else "a generated house"
        raise InputError(f"{house} has from {fewest} to {_MOST_ROOMS} rooms, not {rooms}")


def _describe(seed: int, plan: Plan, shells: list[Shell], interiors: dict[Space, Interior]) -> House:
    numbers = {space: number for number, space in enumerate(space for shell in shells for space in shell.corners)}
    storeys, rooms, openings, objects = [], [], [], []
    counts: Counter[str] = Counter()
    for floor, shell in enumerate(shells):
        z_cm = floor * plan.storey_cm
        outline = to_metres(outline_of(shell.rects, OUTER_WALL_CM - INNER_WALL_CM // 2))
        storeys.append(Storey(z=z_cm / 100, ceiling_height_m=plan.ceiling_cm / 100, outline=outline))
        openings += [_opening(cut, floor, z_cm, numbers) for cut in shell.cuts]
        for space, corners in shell.corners.items():
            interior = interiors[space]
            objects += list(_objects(interior, numbers[space], z_cm, counts))
            rooms.append(
                Room(
                    id=numbers[space],
                    kind=space.kind,
                    floor=floor,
                    corners=to_metres(corners),
                    wall_colour=interior.wall_colour,
                    floor_colour=interior.flooring[0],
                    floor_material=interior.flooring[1],
                    lookalike=numbers[interior.lookalike] if interior.lookalike else None,
                )
            )
    return House(
        seed=seed,
        version=GENERATOR_VERSION,
        inner_wall_m=INNER_WALL_CM / 100,
        outer_wall_m=OUTER_WALL_CM / 100,
        storeys=tuple(storeys),
        rooms=tuple(rooms),
        openings=tuple(openings),
        stairs=tuple(_stairs(plan, floor, numbers) for floor in range(len(shells) - 1)),
        objects=tuple(objects),
    )


def _opening(cut: Cut, floor: int, z_cm: int, numbers: dict[Space, int]) -> Opening:
    face, depth = cut.face, INNER_WALL_CM if len(cut.spaces) == 2 else OUTER_WALL_CM
    return Opening(
        kind=cut.kind,
        floor=floor,
        rooms=tuple(numbers[space] for space in cut.spaces),
        pose=pose_at(face.zone(-depth, 0).middle, z_cm, face.facing),
        width_m=face.length / 100,
        depth_m=depth / 100,
        bottom_m=cut.bottom / 100,
        top_m=cut.top / 100,
    )


def _stairs(plan: Plan, floor: int, numbers: dict[Space, int]) -> Stairs:
    assert plan.foot is not None
    return Stairs(
        floor=floor,
        rooms=(numbers[plan.layouts[floor].hall], numbers[plan.layouts[floor + 1].hall]),
        pose=pose_at(plan.foot.zone(0, 0).middle, floor * plan.storey_cm, plan.foot.facing),
        width_m=plan.foot.length / 100,
        risers=plan.risers,
        rise_m=plan.storey_cm / plan.risers / 100,
        going_m=GOING_CM / 100,
        thickness_m=0.35,
        landing_m=LANDING_CM / 100,
    )


def _objects(interior: Interior, room: int, z_cm: int, counts: Counter[str]) -> Iterator[HouseObject]:
    ids: list[str] = []
    for part, (colour, material) in zip(interior.placed, interior.finishes, strict=True):
        kind, (width, depth, height) = part.piece.kind, part.piece.size
        counts[kind] += 1
        ids.append(f"{kind.replace(' ', '-')}-{counts[kind]}")
        mount: Mount = "ceiling" if CATALOGUE[kind].at == "ceiling" else "wall" if part.box[4] else "floor"
        yield HouseObject(
            id=ids[-1],
            kind=kind,
            room=room,
            pose=pose_at(Rect(*part.box[:4]).middle, z_cm + part.box[4], part.facing),
            size_m=(width / 100, depth / 100, height / 100),
            colour=colour,
            material=material,
            mount=mount if part.on is None else "object",
            support=None if part.on is None else ids[part.on],
        )
