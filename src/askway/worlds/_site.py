"""A house as a graph of places, whether it was scanned or generated."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from askway.core import Atlas, Sight
from askway.geometry import PlaceGraph

Knowledge = Literal["split", "shared"]


@dataclass(frozen=True, slots=True)
class Outline:
    """A shape on a floor plan. `floor_z` is the height of the floor that it stands on."""

    kind: Literal["room", "door", "window", "stairs", "object"]
    name: str
    corners: tuple[tuple[float, float], ...]
    floor_z: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Site:
    """The places of one house, and what each of the two players knows of them.

    Attributes:
        graph: Its positions are at eye height.
        names: The dataset's name for each place.
        navigator_sights: What the agent sees from each place, as if facing heading 0. Here `Label.key` is the
            dataset's name for an object; the world hides it from the agent.
        guide_sights: What the guide knows of each place, without keys.
    """

    graph: PlaceGraph
    names: tuple[str, ...]
    navigator_sights: tuple[Sight, ...] = ()
    guide_sights: tuple[Sight, ...] = ()
    outlines: tuple[Outline, ...] = field(default=(), repr=False)

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        """The number in `graph` of each named place."""
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def atlas(self) -> Atlas:
        return Atlas(self.graph, self.guide_sights)
