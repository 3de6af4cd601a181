"""From a link and a hunch to a trip: adding up the maps, and taking their best cell."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from askway.agents.instructnav._decision import Hunch, Link, Situation
from askway.agents.instructnav._landmarks import standing_for
from askway.agents.instructnav._values import ValueMaps, action_map, intuition_map, near, semantic_map, trajectory_map
from askway.geometry import Floats
from askway.mapping.metric import Instance, Trip

# A map's whole range is worth a walk of this length.
_WALK_M = 9.0
_LEAST_TRIP_M = 0.6
_TRIED_M = 0.5
_SPOT_M = 0.1
# A metre of floor that has no value costs this much more than one with the most.
_SURCHARGE = 0.3


@dataclass(frozen=True, slots=True, eq=False)
class Course:
    """`trip` is None if there is nowhere to go."""

    maps: ValueMaps
    trip: Trip | None


class Chooser:
    """Never sends the agent twice to the same spot, except to end there."""

    def __init__(self, switched_on: Collection[str]) -> None:
        self._switched_on = switched_on
        self._tried: list[Floats] = []

    def tried(self, spot: Floats) -> None:
        if not self._tried or np.linalg.norm(self._tried - spot, axis=1).min() > _TRIED_M / 2:
            self._tried.append(spot)

    def towards(self, situation: Situation, link: Link, hunch: Hunch | None) -> Course:
        space, views = situation.space, situation.views
        instances = situation.quarry.among(standing_for(link.landmark))
        every = ValueMaps(
            action_map(views, link.act),
            semantic_map(space, instances),
            trajectory_map(space),
            intuition_map(views, hunch),
        )
        maps = ValueMaps(**{name: each * (name in self._switched_on) for name, each in every.by_name.items()})
        is_new = near(space, space.ground.cells_near(np.reshape(self._tried, (-1, 3)))[0], _TRIED_M) == 0
        is_open = space.ground.fits & is_new & (space.walk_m >= _LEAST_TRIP_M)
        explores = link.act == "explore" and bool(maps.action.any())
        cells = np.flatnonzero(maps.action > 0 if explores else is_open & (maps.total > 0))
        if not len(cells) or (link.act == "explore" and not len(space.frontiers.cells)):
            return Course(maps, None)
        cell = int(cells[np.argmax(maps.total[cells] - space.effort_m[cells] / _WALK_M)])
        to_look = explores or _is_at_an_edge(situation, cell)
        facing = _nearest(instances, space.ground.points[cell]) if link.act == "approach" else None
        surcharge = _SURCHARGE * (1 - maps.total / max(maps.total.max(), 1))
        return Course(maps, Trip(space, cell, to_look=to_look, facing=facing, surcharge=surcharge))

    def to_finish(self, situation: Situation, instances: list[Instance]) -> Course:
        """Only the semantic map counts, and only where the agent could stop."""
        space, spots = situation.space, situation.quarry.spots(instances)
        semantic = near(space, spots, _SPOT_M)
        maps = ValueMaps(0 * semantic, semantic, 0 * semantic, 0 * semantic)
        cell = int(spots[space.effort_m[spots].argmin()]) if len(spots) else None
        return Course(maps, None if cell is None else Trip(space, cell, to_look=False))

    def to_recover(self, situation: Situation) -> Course:
        """Only the frontiers count."""
        space, action = situation.space, action_map(situation.views, "explore")
        maps, cells = ValueMaps(action, 0 * action, 0 * action, 0 * action), space.frontiers.cells
        if not len(cells):
            return Course(maps, None)
        return Course(
            maps, Trip(space, int(cells[np.argmax(action[cells] - space.effort_m[cells] / _WALK_M)]), to_look=True)
        )


def _is_at_an_edge(situation: Situation, cell: int) -> bool:
    points = situation.space.ground.points
    return bool((np.linalg.norm(points[situation.space.frontiers.cells] - points[cell], axis=1) < _TRIED_M).any())


def _nearest(instances: list[Instance], spot: Floats) -> Floats | None:
    return min((each.middle for each in instances), key=lambda middle: np.linalg.norm(middle - spot), default=None)
