"""What a passer-by means to say of the way, before it is put into words. Turns are in eighths, to the right."""

from dataclasses import dataclass
from typing import Literal

from askway.core import Landmark
from askway.language.streets import Side

Ending = Literal["open", "end", "bend"]


@dataclass(frozen=True, slots=True)
class Seen:
    """A landmark, and the side on which a walker has it."""

    landmark: Landmark
    side: Side


@dataclass(frozen=True, slots=True, kw_only=True)
class Stretch:
    """A turn and the straight walk after it. What is None is left unsaid.

    Attributes:
        compass: Eighths clockwise from north, if naming it would agree with the turn.
        crosses: The junctions gone straight through.
        over: The other street at each of those.
        skips: Those of them that have a turning on the side of the next turn.
        ending: Whether the street goes on beyond it, ends at a junction, or only bends.
        corner_is_near: Whether the first junction is so close that a listener may not know whether to count it.
        corner: What stands just before its end.
    """

    turn: int
    compass: int | None
    street: str
    distance_m: float | None = None
    crosses: int | None = None
    over: tuple[str, ...] = ()
    skips: int | None = None
    ending: Ending = "open"
    to_lights: bool = False
    lights_passed: int = 0
    corner_is_near: bool = False
    corner: Seen | None = None
    passes: tuple[Seen, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Way:
    """The whole of the way.

    Attributes:
        side: None if that is left open, or if the door faces the end of the last street.
        beside: What is by the door, each with words such as "next to" or "opposite".
        twin_street: Where the other shop of the same name is, if there is one.
        is_at_twin: Whether they stand at that other shop.
    """

    goal: Landmark
    stretches: tuple[Stretch, ...]
    from_corner: bool = False
    is_off_street: bool = False
    side: Side | None = None
    beside: tuple[tuple[str, Landmark], ...] = ()
    vague: bool = False
    twin_street: str = ""
    is_at_twin: bool = False
