"""What lies between choosing a place and the world's own actions."""

from typing import Protocol

from askway.core import GoTo, Observation, Step
from askway.mapping import GraphMap, PlaceMap


class Controller(Protocol):
    @property
    def places(self) -> PlaceMap: ...

    def observe(self, observation: Observation) -> None:
        """Take in an observation."""

    def carry_on(self) -> Step | None:
        """The next step of what it is doing, or None when it is time to choose a place."""

    def take_stock(self, *, pin: bool) -> None:
        """Bring the places up to date. With `pin`, make sure that one of them is exactly here."""

    def go_to(self, place: int) -> GoTo | Step | None:
        """The first action on the way there, or None if it is there."""

    def trips_left(self, observation: Observation) -> int:
        """How many more places it can be sure to reach."""


class GraphController:
    """On a graph, any known place is one decision away."""

    def __init__(self) -> None:
        self.places = GraphMap()

    def observe(self, observation: Observation) -> None:
        self.places.observe(observation)

    def carry_on(self) -> None:
        return None

    def take_stock(self, *, pin: bool) -> None:
        pass

    def go_to(self, place: int) -> GoTo | None:
        return None if place == self.places.here else GoTo(self.places.keys[place])

    def trips_left(self, observation: Observation) -> int:
        return observation.decisions_left - 1


def controller_for(observation: Observation) -> Controller:
    if observation.body is None:
        return GraphController()
    from askway.agents.scout._walking import WalkingController

    return WalkingController(observation.body)
