"""The privileged way to someone who can be asked."""

import numpy as np

from askway.core import Body, Move, Pace
from askway.geometry import Floats, Pose
from askway.worlds.town._grid import Surface
from askway.worlds.town._moment import Moment
from askway.worlds.town._town import Point
from askway.worlds.town.visit._expert import Expert
from askway.worlds.town.visit._host import Host

_HORIZON_S, _HEARD_M = 20, 3.0
_ROAD_PRICE_S, _LOYALTY_S = 25.0, 4.0


class Approach:
    """Heads for whoever can be met soonest. The goal counts only once someone has been asked about it."""

    def __init__(self, host: Host, body: Body, goal: Point) -> None:
        self._host, self._body, self._goal = host, body, np.array(goal)
        self._asked: set[int] = set()
        self._chosen = -1

    def note(self, asked: int) -> None:
        self._asked.add(asked)

    def is_stranger(self, person: int) -> bool:
        return person not in self._asked

    def move(self, pose: Pose, moment: Moment) -> Move:
        host, here, speed_m_s = self._host, pose.position[:2], (self._body.pace or Pace()).speed_m_s
        is_free = moment.is_out & (host.grid.surface[host.grid.cells(moment.people)] == Surface.PAVEMENT)
        is_free[list(self._asked)] = False
        if not len(people := np.flatnonzero(is_free)):
            return Move()
        seconds = np.arange(_HORIZON_S)[:, None]
        ahead = moment.people[people, :2] + seconds[..., None] * moment.people_velocity[people]
        needs_s = np.maximum((np.linalg.norm(ahead - here, axis=2) - _HEARD_M) / speed_m_s, seconds)
        meetings = ahead[needs_s.argmin(axis=0), np.arange(len(people))]
        prices_s = needs_s.min(axis=0) + _ROAD_PRICE_S * self._is_over_a_road(here, moment.people[people, :2])
        prices_s -= _LOYALTY_S * (people == self._chosen)
        if self._asked:
            prices_s += np.linalg.norm(meetings - self._goal, axis=1) / speed_m_s
        self._chosen = int(people[prices_s.argmin()])
        x, y = moment.people[self._chosen, :2].tolist()
        action = Expert(host.town, host.walks, self._body, (x, y), 0.0).act(pose, moment)
        return action if isinstance(action, Move) else Move()

    def _is_over_a_road(self, here: Floats, spots: Floats) -> Floats:
        on_the_way = here + np.linspace(0, 1, 24)[:, None, None] * (spots - here)
        is_off: Floats = (self._host.grid.surface[self._host.grid.cells(on_the_way)] == Surface.ROAD).any(axis=0)
        return is_off
