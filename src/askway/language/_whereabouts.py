"""What a navigator says about where it is, as both the speaker and the reader hold it."""

from dataclasses import dataclass

from askway.language._mentions import Mention


@dataclass(frozen=True, slots=True, kw_only=True)
class Displacement:
    """Where the last question was asked, and how the speaker has turned since. Angles are eighths to the right."""

    distance_m: float
    direction: int | None = None
    height_m: float = 0.0
    turn: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Whereabouts:
    """All that a question says. Directions are eighths of a turn to the right of ahead.

    Attributes:
        room: The kind of room that the speaker is in.
        seen: Things in sight, each with its direction if that was said.
        unseen: Things said not to be in sight.
        ways: The directions in which the speaker can walk.
        stairs: Stairs at hand, as (direction, 1 for up or -1 for down).
        last_spot: How the speaker has moved since its last question.
    """

    room: Mention | None = None
    seen: tuple[tuple[Mention, int | None], ...] = ()
    unseen: tuple[Mention, ...] = ()
    ways: frozenset[int] = frozenset()
    stairs: tuple[tuple[int | None, int], ...] = ()
    last_spot: Displacement | None = None
