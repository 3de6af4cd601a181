"""What an episode of `objectnav` or `demand` holds."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from askway.tasks._routes import Point
from askway.tasks._scene_task import SceneEpisode

Rule = Literal["visible", "near", "viewpoint"]


class Wish(NamedTuple):
    """What an agent is told, and the kinds of object that will do, which it is not told."""

    instruction: str
    kinds: tuple[str, ...]


class ListedObject(NamedTuple):
    """A goal as Habitat's files give it: its middle, and the spots near it from which it is seen."""

    position: Point
    view_points: tuple[Point, ...]


@dataclass(frozen=True, kw_only=True)
class ObjectEpisode(SceneEpisode):
    """Any object of one of `kinds` will do.

    Attributes:
        rule: Its benchmark's own rule of success.
        listed: The goals that the episode's file lists, if it does.
        stated_m: The shortest walk to one of their view points as that file gives it, which is Habitat's.
    """

    kinds: tuple[str, ...]
    rule: Rule = "visible"
    listed: tuple[ListedObject, ...] = field(default=(), repr=False)
    stated_m: float | None = None
