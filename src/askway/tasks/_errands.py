"""REVERIE's kind of instruction for generated houses: short, and true of exactly one object."""

from collections.abc import Iterator
from dataclasses import dataclass

from askway.tasks._generated import Draft, Furnished, Room, Thing

_OPENINGS = ("Go to", "Go to", "Walk to", "Head to", "Go into")
_ANY_OBJECT_VERBS = ("clean", "dust", "check", "look at", "inspect")
_VERBS = {
    "bed": ("make",),
    "fridge": ("open", "close"),
    "lamp": ("turn on", "turn off"),
    "tv": ("turn on", "turn off"),
    "plant": ("water",),
    "chair": ("pull out", "push in"),
    "stool": ("pull out", "push in"),
    "sofa": ("sit on", "vacuum"),
    "armchair": ("sit in", "vacuum"),
    "rug": ("vacuum", "straighten"),
    "painting": ("straighten",),
    "poster": ("straighten",),
    "candle": ("light",),
    "flowers": ("water",),
    "light": ("turn on", "turn off"),
    "pillow": ("bring me", "fluff"),
    "mirror": ("polish",),
    "table": ("wipe", "clear"),
    "desk": ("wipe", "tidy"),
    "towel": ("bring me", "fold"),
    "vase": ("bring me",),
    "wardrobe": ("open", "close"),
    "cabinet": ("open", "close"),
    "toilet": ("flush",),
    "sink": ("rinse",),
}
_LEVELS = {2: (" downstairs", " upstairs"), 3: (" on the bottom floor", " on the middle floor", " on the top floor")}


@dataclass(frozen=True, slots=True)
class Errand:
    instruction: str
    target: str
    path: list[int]


def invent_errand(draft: Draft) -> Errand | None:
    """An order about one object, and the path to the nearest place in its room from which it is visible."""
    rng = draft.rng
    room = rng.choice(draft.house.rooms)
    things = [
        (thing, words) for thing in room.things if thing.best_view is not None and (words := _name_apart(thing, room))
    ]
    if not things:
        return None
    thing, thing_words = rng.choice(things)
    room_words = next(_room_descriptions(room, thing, draft.house), None)
    if room_words is None or thing.best_view is None or (path := draft.route_to(thing.best_view)) is None:
        return None
    if path[0] in room.places or any(label.key == thing.key for label in draft.site.navigator_sights[path[0]].labels):
        return None
    verb = rng.choice(_VERBS.get(thing.name.split()[-1], _ANY_OBJECT_VERBS))
    return Errand(f"{rng.choice(_OPENINGS)} the {room_words} and {verb} the {thing_words}.", thing.key, path)


def _name_apart(thing: Thing, room: Room) -> str | None:
    """The fewest words that fit this object and no other in its room."""
    for traits in ((), *((trait,) for trait in thing.traits), thing.traits):
        if sum(other.name == thing.name and set(traits) <= set(other.traits) for other in room.things) == 1:
            return " ".join((*traits, thing.name))
    return None


def _room_descriptions(room: Room, target: Thing, house: Furnished) -> Iterator[str]:
    """Ways to tell this room from every other of its kind, the shortest first."""
    level = _LEVELS[house.floors][room.floor] if house.floors in _LEVELS else ""
    rivals = [other for other in house.rooms if other is not room and other.kind == room.kind]
    rivals = [other for other in rivals if not level or other.floor == room.floor]
    if not rivals:
        yield f"{room.kind}{level}"
    elsewhere = [thing for rival in rivals for thing in rival.things]
    for traits_used in (0, 1):
        for landmark in room.things:
            traits = landmark.traits[:traits_used]
            shared = any(other.name == landmark.name and set(traits) <= set(other.traits) for other in elsewhere)
            if landmark.best_view is not None and landmark.name != target.name and not shared:
                yield f"{room.kind}{level} with the {' '.join((*traits, landmark.name))}"
