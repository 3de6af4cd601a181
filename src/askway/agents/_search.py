"""Searching a house for an object: explore until one is seen, walk up to it, make sure, and stop."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from askway.agents._looking import LookAround
from askway.agents._quarry import REACH_M, Quarry, any_of, sought_by
from askway.agents._seeing import Seeing
from askway.core import Observation, Step, Stop
from askway.language import Request
from askway.mapping.metric import Instance, SemanticMap, Trip

Explorer = Callable[[SemanticMap, Sequence[str]], Trip | None]
"""Gives the next trip, from the map and the kinds that are sought, or None if nothing is left to explore."""

_TRIPS_A_STEP = 12
_RESERVE_STEPS = 50


class Search:
    """`observe` takes in each observation, and `act` need not follow, so that a search can make way for directions."""

    def __init__(self, observation: Observation, request: Request, explorer: Explorer) -> None:
        assert observation.body is not None
        self.space = SemanticMap(observation.body)
        self._request, self._explorer, self._seeing = request, explorer, Seeing()
        self._quarry = Quarry(self.space, REACH_M[request.kind])
        self._look: LookAround | None = LookAround()
        self._trip: Trip | None = None
        self._closing_on: list[Instance] = []
        self._found: list[Instance] = []
        self._is_spent = self._is_last_trip = False

    def observe(self, observation: Observation) -> Observation:
        """The observation, with a detector's labels if it came as pixels."""
        self._sought = sought_by(self._request, steps_left=0 if self._is_spent else observation.decisions_left)
        observation = self._seeing.labelled(observation, self._sought, closely=self._quarry.is_at_hand(self._found))
        self.space.observe(observation)
        self._found = self._quarry.among(any_of(self._sought))
        return observation

    def seek(self, thing: str) -> None:
        """Someone who knows has said what would do."""
        self._request = replace(self._request, things={thing: 1.0})

    def look_around(self) -> None:
        self._look, self._trip = LookAround(), None

    def make_way(self) -> None:
        """Something else chooses this step."""
        self._trip = self._look = None

    @property
    def has_quarry(self) -> bool:
        """Whether something that would do has been seen, and there is a way to get near it."""
        is_closing = self._trip is not None and bool(self._closing_on)
        return is_closing or self._quarry.is_at_hand(self._found) or bool(len(self._quarry.spots(self._found)))

    def act(self, observation: Observation) -> Step | Stop:
        if observation.decisions_left <= 1:
            return Stop()
        if action := self._quarry.confirm(self._found, observation):
            return action
        if self._look and not self._quarry.is_at_hand(self._found) and (turn := self._look.turn(observation)):
            return turn
        self._look = None
        for _ in range(_TRIPS_A_STEP):
            if self._trip is None or self._should_think_again(self._trip, observation):
                self._trip = self._next_trip(observation)
            if self._trip is None:
                return Stop()
            if step := self._trip.step(collided=observation.collided):
                return step
            if self._is_last_trip:
                return Stop()
            self._quarry.strike(self._closing_on, self._trip.target)
            self._trip, self._found = None, self._quarry.among(any_of(self._sought))
        return Step.RIGHT

    def _should_think_again(self, trip: Trip, observation: Observation) -> bool:
        if self._is_last_trip:
            return False
        if any(each.in_sight and each.sightings == 1 for each in self._found):
            return True
        if not trip.is_due:
            return False
        if self._closing_on:
            return not trip.leads_to(self._quarry.spots(self._found))
        return self.has_quarry or trip.is_needless or observation.decisions_left < _RESERVE_STEPS

    def _next_trip(self, observation: Observation) -> Trip | None:
        space, spots = self.space, self._quarry.spots(self._found)
        self._closing_on = self._found if len(spots) else []
        if len(spots):
            return Trip(space, int(spots[np.argmin(space.effort_m[spots])]), to_look=False)
        is_late = observation.decisions_left < _RESERVE_STEPS
        resort = self._quarry.last_resort(any_of(self._sought)) if is_late or self._is_spent else None
        if resort is None and (trip := self._explorer(space, self._sought)):
            return trip
        if not self._is_spent:
            self._is_spent = True
            self._sought = sought_by(self._request, steps_left=0)
            self._found = self._quarry.among(any_of(self._sought))
            return self._next_trip(observation)
        self._is_last_trip = True
        return None if resort is None else Trip(space, resort, to_look=False)
