"""What a study is and keeps: its options, people, games and houses. Nothing here knows of HTTP."""

from askway.web.study._games import VOID, Event, Game, Outcome, Role, Said
from askway.web.study._houses import SCENES_AT_ONCE, House, Houses, cube_strip, lay_out_houses
from askway.web.study._items import generated_items, read_items
from askway.web.study._options import Options
from askway.web.study._rooms import Room, rooms_of
from askway.web.study._store import DATABASE, Activity, Item, Person, Store

__all__ = [
    "DATABASE",
    "SCENES_AT_ONCE",
    "VOID",
    "Activity",
    "Event",
    "Game",
    "House",
    "Houses",
    "Item",
    "Options",
    "Outcome",
    "Person",
    "Role",
    "Room",
    "Said",
    "Store",
    "cube_strip",
    "generated_items",
    "lay_out_houses",
    "read_items",
    "rooms_of",
]
