"""A guide's atlas of a 3D scene, and how its places relate to where an agent can stand."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from askway.core import Answer, Briefing, Guide, Question, Visit
from askway.geometry import Floats, Pose
from askway.tasks._generated import feet_of
from askway.tasks._goal_room import nearest_place
from askway.tasks._routes import Point
from askway.tasks._venue import Venue
from askway.worlds import Rig, Site, lay_viewpoints
from askway.worlds.houses import HouseSite

if TYPE_CHECKING:
    from askway.walking import Walkable

_AROUND_M = 1.5
# The nearest place by the shortest walk is among this many of the nearest in a straight line.
_LIKELY_PLACES = 8


class SceneAtlas(ABC):
    """`site.atlas` is what the guide knows, and `feet` is the floor under each of its places."""

    def __init__(self, site: Site, feet: Floats) -> None:
        self.site, self.feet = site, feet

    @cached_property
    def visits(self) -> list[Visit]:
        """The places as a trajectory records them."""
        return [Visit(Pose(*xyz), name) for xyz, name in zip(self.feet.tolist(), self.site.names, strict=True)]

    @abstractmethod
    def nearest(self, feet: Pose) -> int:
        """The place that is nearest to someone, and not behind a wall or overhead."""

    @abstractmethod
    def viewing(self, instance: int, spots: Floats) -> int:
        """The nearest place from which a scene's instance is seen or, failing that, the nearest to its `spots`."""

    def around(self, spot: Point, walkable: "Walkable") -> tuple[int, ...]:
        """The places within a short walk of a spot, and at least the nearest."""
        to_spot = walkable.distances_to(spot)
        close = np.flatnonzero(np.linalg.norm(self.feet - spot, axis=1) <= _AROUND_M).tolist()
        return tuple(place for place in close if to_spot(self.feet[place]) <= _AROUND_M) or (self.nearest(Pose(*spot)),)

    def lend_to(self, guide: Guide) -> Guide:
        """The guide as it is or, if it is omniscient, told the navigator's `nearest` place and not its very pose."""
        return _Snapped(guide, self) if getattr(guide, "omniscient", False) else guide


class HouseAtlas(SceneAtlas):
    """A generated house's own viewpoints.

    Args:
        site: The house as the guide knows it.
        whole: The same house with nothing overlooked, if that is another.
    """

    def __init__(self, site: HouseSite, whole: HouseSite | None = None) -> None:
        super().__init__(site, feet_of(site))
        self._whole = whole or site

    def nearest(self, feet: Pose) -> int:
        return nearest_place(self._whole, feet)

    def viewing(self, instance: int, spots: Floats) -> int:
        if instance >= len(self._whole.house.objects):  # A door or a window, which the atlas does not have.
            return self.nearest(Pose(*spots[np.linalg.norm(spots - spots.mean(axis=0), axis=1).argmin()].tolist()))
        thing = self._whole.house.objects[instance]
        places = self._whole.places_in(thing.room)
        seeing = _seeing(self._whole, places, thing.id) or places
        return min(seeing, key=lambda place: math.dist(self.feet[place, :2], (thing.pose.x, thing.pose.y)))


class MeshAtlas(SceneAtlas):
    """Viewpoints that are laid over a mesh's main floor. The guide knows all that has a name and is in sight."""

    def __init__(self, venue: Venue, walkable: "Walkable") -> None:
        rig = Rig(body=walkable.body)
        site = lay_viewpoints(venue.scene, rig=rig, walkable=walkable, renderer=venue.cpu_renderer)
        super().__init__(site, site.graph.positions - (0, 0, rig.eye_m))
        self._walkable = walkable

    def nearest(self, feet: Pose) -> int:
        return self._nearest_of(range(len(self.feet)), feet.position[None])

    def viewing(self, instance: int, spots: Floats) -> int:
        places = range(len(self.feet))
        return self._nearest_of(_seeing(self.site, places, str(instance)) or places, spots)

    def _nearest_of(self, places: Sequence[int], spots: Floats) -> int:
        likely = sorted(places, key=lambda place: np.linalg.norm(spots - self.feet[place], axis=1).min())
        to_spots = self._walkable.distances_to(spots)
        return min(likely[:_LIKELY_PLACES], key=lambda place: to_spots(self.feet[place]))


def _seeing(site: Site, places: Sequence[int], key: str) -> list[int]:
    return [place for place in places if any(label.key == key for label in site.navigator_sights[place].labels)]


class _Snapped:
    omniscient = True

    def __init__(self, guide: Guide, atlas: SceneAtlas) -> None:
        self._guide, self._atlas = guide, atlas

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        self._guide.reset(briefing, seed=seed)

    def answer(self, question: Question) -> Answer:
        assert question.pose is not None
        x, y, z = self._atlas.site.graph.positions[self._atlas.nearest(question.pose)].tolist()
        return self._guide.answer(Question(question.text, Pose(x, y, z, question.pose.heading)))
