"""The classic baseline for finding objects."""

from collections.abc import Sequence

import numpy as np

from askway.agents._search import Search
from askway.core import Action, InputError, Observation
from askway.language import read_request
from askway.mapping.metric import SemanticMap, Trip


class FrontierAgent:
    """Walks to the nearest edge of what it has seen, until it sees what it was asked for (after Yamauchi, 1997)."""

    def check_task(self, observation: Observation) -> None:
        if observation.body is None or observation.body.pace or not observation.sight.frames:
            raise InputError("frontier needs a house in 3D, such as that of objectnav or demand.")
        if not observation.instruction.strip():
            raise InputError("frontier needs an instruction, and this one is empty.")
        if read_request(observation.instruction).kind == "route":
            raise InputError("frontier looks for objects, and cannot follow a route. Use objectnav or demand.")

    def reset(self, *, seed: int) -> None:
        self._search: Search | None = None

    def act(self, observation: Observation) -> Action:
        if self._search is None:
            self._search = Search(observation, read_request(observation.instruction), _to_nearest_frontier)
        return self._search.act(self._search.observe(observation))


def _to_nearest_frontier(space: SemanticMap, sought: Sequence[str]) -> Trip | None:
    cells = space.frontiers.cells
    return Trip(space, int(cells[np.argmin(space.effort_m[cells])]), to_look=True) if len(cells) else None
