"""Furnishing and decorating the rooms, some of them as look-alikes of others."""

from dataclasses import dataclass, field, replace

from askway.worlds._dice import DeadEnd, Dice
from askway.worlds.houses._catalogue import CATALOGUE, FINISHES
from askway.worlds.houses._kits import Wish, draw_kit, single
from askway.worlds.houses._lattice import UNDERFOOT_CM
from askway.worlds.houses._layout import Space
from askway.worlds.houses._openings import APPROACH_CM, Shell
from askway.worlds.houses._placer import Box, Placed, Placer
from askway.worlds.houses._plan import Plan
from askway.worlds.houses._room_kinds import ROOMS
from askway.worlds.houses._shapes import Rect

_WALL_COLOURS = ("white", "white", "white", "beige", "beige", "grey", "blue", "green", "yellow", "pink")
_WOOD = (("brown", "wooden"), ("brown", "wooden"), ("beige", "wooden"), ("grey", "wooden"))
_FLOORS = {
    "house": (*_WOOD, ("beige", "tiled"), ("white", "marble")),
    "soft": (("beige", "carpeted"), ("grey", "carpeted"), ("blue", "carpeted"), ("green", "carpeted"), *_WOOD),
    "wet": (("white", "tiled"), ("grey", "tiled"), ("beige", "tiled"), ("black", "tiled"), ("white", "marble")),
    "bare": (("grey", "concrete"),),
}
# Finishes that match throughout a room, and kinds that need not match their fellows.
_MATCHING = ("wood", "paint", "steel", "china", "metal")
_ASSORTED = ("painting", "poster", "books", "vase")
# What may tell a room from its look-alike.
_TELLTALES = {
    "bedroom": ("plant", "guitar", "suitcase", "clock", "poster", "floor lamp"),
    "bathroom": ("plant", "laundry basket", "painting", "trash can", "clock"),
    "office": ("plant", "guitar", "statue", "poster", "clock"),
    "walk-in closet": ("suitcase", "box", "laundry basket", "mirror"),
}

Finish = tuple[str, str]
"""A colour and a material."""


@dataclass
class Interior:
    """One room's decoration and contents. `kit` holds the wishes that came true."""

    wall_colour: str
    flooring: Finish
    kit: list[Wish] = field(default_factory=list)
    placed: list[Placed] = field(default_factory=list)
    finishes: list[Finish] = field(default_factory=list)
    lookalike: Space | None = None


def furnish(dice: Dice, plan: Plan, shells: list[Shell]) -> dict[Space, Interior]:
    """The interior of every room."""
    shell_of = {space: shell for shell in shells for space in shell.corners}
    has_dining_room = any(space.kind == "dining room" for space in shell_of)
    models = _pair_up(dice, list(shell_of))
    flooring, hall_colour = dice.pick(_FLOORS["house"]), dice.pick(_WALL_COLOURS[:6])
    interiors: dict[Space, Interior] = {}
    for space in sorted(shell_of, key=lambda space: space in models):
        shell, kind = shell_of[space], ROOMS[space.kind]
        if space in models:
            interiors[space] = _copy(dice, plan, shell, space, interiors[models[space]])
            interiors[space].lookalike, interiors[models[space]].lookalike = models[space], space
            continue
        cuts = [cut for cut in shell.cuts if space in cut.spaces]
        flows = kind.use == "hall" or any(cut.kind == "open" for cut in cuts)
        interior = interiors[space] = Interior(
            hall_colour if flows else dice.pick(_WALL_COLOURS),
            flooring if kind.flooring == "house" else dice.pick(_FLOORS[kind.flooring]),
        )
        neighbours = [other.kind for cut in cuts for other in cut.spaces if other is not space]
        bounds = Rect.around(shell.corners[space])
        kit = draw_kit(dice, space.kind, bounds, neighbours=neighbours, has_dining_room=has_dining_room)
        placer, interior.kit = _fill(dice, plan, shell, space, kit)
        interior.placed, interior.finishes = placer.placed, _finishes(dice, placer.placed, {})
    return interiors


def _pair_up(dice: Dice, spaces: list[Space]) -> dict[Space, Space]:
    """Look-alikes, each with the slightly smaller room that it copies. If any two rooms can pair, some do."""
    area = {space: sum(rect.area for rect in space.rects) for space in spaces}
    models: dict[Space, Space] = {}
    for kind in _TELLTALES:
        alike = sorted((space for space in spaces if space.kind == kind), key=area.__getitem__)
        while len(alike) > 1 and (not models or dice.chance(0.6)):
            first = min(range(len(alike) - 1), key=lambda index: area[alike[index + 1]] - area[alike[index]])
            model = alike.pop(first)
            models[alike.pop(first)] = model
    return models


def _copy(dice: Dice, plan: Plan, shell: Shell, space: Space, model: Interior) -> Interior:
    """The model's interior in another room, with one more thing in it, or one kind of thing recoloured, or both."""
    placer, _ = _fill(dice, plan, shell, space, model.kit)
    known = {part.piece.kind: finish for part, finish in zip(model.placed, model.finishes, strict=True)}
    telltales = [kind for kind in dice.shuffled(_TELLTALES[space.kind]) if kind not in known]
    added = dice.chance(0.7) and any(placer.place(dice, single(dice, kind)[0]) for kind in telltales)
    if not added or dice.chance(0.6):
        choices = [
            (part.piece.kind, (colour, material))
            for part in placer.placed
            for material, colours in (FINISHES[name] for name in CATALOGUE[part.piece.kind].finishes)
            for colour in colours
            if part.piece.kind in known
            and material == known[part.piece.kind][1]
            and colour != known[part.piece.kind][0]
        ]
        known.update([dice.pick(choices)] if choices else [])
    return replace(model, placed=placer.placed, finishes=_finishes(dice, placer.placed, known))


def _fill(dice: Dice, plan: Plan, shell: Shell, space: Space, kit: list[Wish]) -> tuple[Placer, list[Wish]]:
    """Place a kit, starting again a few times if early pieces leave no room for an essential one."""
    for _ in range(4):
        placer = _empty_room(plan, shell, space)
        granted = []
        for wish in kit:
            if any(placer.place(dice, group) for group in wish.groups):
                granted.append(wish)
            elif wish.essential:
                break
        else:
            return placer, granted
    raise DeadEnd(f"a {space.kind} has no room for its furniture")


def _empty_room(plan: Plan, shell: Shell, space: Space) -> Placer:
    reserved: list[Box] = []
    doorsteps = []
    for cut in shell.cuts:
        if space in cut.spaces:
            face = cut.face_in(space)
            depth = {"window": 60, "front door": 100, "garage door": 20}.get(cut.kind, APPROACH_CM)
            trim = face._replace(low=face.low - 4, high=face.high + 4)
            reserved.append((*trim.zone(0, depth), cut.bottom, cut.top))
            if cut.kind not in ("window", "garage door"):
                doorsteps.append(face.part((face.low + face.high) // 2, 20).zone(25, 45))
    stairs = []
    if plan.flight and any(plan.flight.overlaps(rect) for rect in space.rects):
        stairs = [plan.flight]
        reserved += [(*landing, UNDERFOOT_CM, 210) for landing in plan.landings]
        doorsteps += [landing.grown(-35) for landing in plan.landings]
    return Placer(shell.corners[space], plan.ceiling_cm, stairs, reserved, doorsteps)


def _finishes(dice: Dice, placed: list[Placed], given: dict[str, Finish]) -> list[Finish]:
    known, matching = dict(given), {name: dice.pick(FINISHES[name][1]) for name in _MATCHING}
    finishes = []
    for part in placed:
        kind = part.piece.kind
        if kind not in known or (kind in _ASSORTED and kind not in given):
            name = dice.pick(CATALOGUE[kind].finishes)
            material, colours = FINISHES[name]
            known[kind] = (matching.get(name) or dice.pick(colours), material)
        finishes.append(known[kind])
    return finishes
