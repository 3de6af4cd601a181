"""A house as a graph of places, whether it was scanned or generated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import Literal

import numpy as np

from askway.core import Atlas, Frame, RuleError, Sight, Visit
from askway.geometry import PlaceGraph, Pose

Knowledge = Literal["split", "shared"]


@dataclass(frozen=True, slots=True)
class Outline:
    """A shape on the plan of a house or a town.

    Attributes:
        floor_z: The height of the floor that it stands on.
        cycle: For a traffic light, its colour in each second from midnight until it repeats, as "g", "a" or "r".
    """

    kind: (
        Literal["room", "door", "window", "stairs", "object"]
        | Literal["road", "pavement", "crossing", "square", "car park", "street"]
        | Literal["building", "shop", "tree", "landmark", "light"]
    )
    name: str
    corners: tuple[tuple[float, float], ...]
    floor_z: float
    cycle: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Site:
    """The places of one house, and what each of the two players knows of them.

    Attributes:
        graph: Its positions are at eye height.
        names: The dataset's name for each place.
        navigator_sights: What the agent sees from each place, as if facing heading 0. Here `Label.key` is the
            dataset's name for an object; the world hides it from the agent.
        guide_sights: What the guide knows of each place, without keys.
        panorama: Draws the frames that the agent sees on a visit, where the site lies in a 3D scene.
    """

    graph: PlaceGraph
    names: tuple[str, ...]
    navigator_sights: tuple[Sight, ...] = ()
    guide_sights: tuple[Sight, ...] = ()
    outlines: tuple[Outline, ...] = field(default=(), repr=False)
    panorama: Callable[[Visit], tuple[Frame, ...]] | None = field(default=None, repr=False)

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        """The number in `graph` of each named place."""
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def atlas(self) -> Atlas:
        return Atlas(self.graph, self.guide_sights)

    @cached_property
    def visits(self) -> Mapping[str, Visit]:
        """Each named place as a trajectory records it, facing heading 0."""
        return {
            name: Visit(Pose(*xyz), name) for name, xyz in zip(self.names, self.graph.positions.tolist(), strict=True)
        }

    @cached_property
    def steps(self) -> Mapping[str, Mapping[str, Visit]]:
        """For each named place, the visits that may follow it in a path: to its neighbours, and to itself."""
        names, visits = self.names, self.visits
        steps = {name: {name: visit} for name, visit in visits.items()}
        for a, b in self.graph.edges.tolist():
            here, there = names[a], names[b]
            steps[here][there], steps[there][here] = visits[there], visits[here]
        return steps

    @cached_property
    def connected(self) -> bool:
        """Whether every place can be reached from every other."""
        return bool(np.isfinite(self.graph.distances[0]).all())

    def between(self, a: Visit, b: Visit) -> float:
        """The walking distance in metres between two visits."""
        return float(self.graph.distances[self.numbers[a.place or ""], self.numbers[b.place or ""]])

    def visit_at(self, place: int, heading_rad: float = 0.0) -> Visit:
        """A place as a trajectory records it. The number may be a guide's, so a wrong one is a `RuleError`."""
        if not isinstance(place, Integral) or not 0 <= place < len(self.names):
            raise RuleError(f"{place!r} is not a place of the atlas, which has 0 to {len(self.names) - 1}")
        x, y, z = self.graph.positions[place].tolist()
        return Visit(Pose(x, y, z, heading_rad), self.names[place])
