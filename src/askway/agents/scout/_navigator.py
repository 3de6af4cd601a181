"""Where to go: along the latest directions while there are any, and else in search of the goal."""

from dataclasses import replace

from askway.agents.scout._following import Following
from askway.agents.scout._parts import Plan
from askway.agents.scout._searching import Searching
from askway.core import GoTo, Observation, Stop
from askway.language import Directions, read_directions, read_errand
from askway.mapping import PlaceMap

_HOPELESS = 0.02


class MapNavigator:
    """Reads each instruction and answer once, and weighs it against its map at every decision."""

    def reset(self, *, seed: int) -> None:
        self._places = PlaceMap()
        self._following: Following | None = None
        self._asked_at: list[int] = []
        self._turns_read: int | None = None
        self._has_guide = self._must_name = self._arrived = False

    def plan(self, observation: Observation) -> Plan:
        self._places.observe(observation)
        self._has_guide |= observation.can_ask
        if not self._must_name and any(label.key for label in observation.sight.labels):
            # An order about an object names places on the way only in passing, so it is a search and not a route.
            self._must_name = True
            self._following = self._following if observation.dialog else None
        self._listen(observation)
        moves_left = observation.decisions_left - 1
        if self._arrived or moves_left <= 0:
            return Plan(self._action(self._places.here), 1.0)
        place, confidence = self._follow(moves_left) or (self._search(moves_left), 0.0)
        return Plan(self._action(place), confidence)

    def _listen(self, observation: Observation) -> None:
        if self._turns_read is None:
            self._searching = Searching(read_errand(observation.instruction), self._places)
            if not self._must_name:
                self._take_up(read_directions(observation.instruction), observation)
        if observation.dialog and len(observation.dialog) != self._turns_read:
            directions = read_directions(observation.dialog[-1].answer)
            if self._turns_read is None:
                # A dialog that the episode began with was cut off before its end, so its last answer leads part way.
                directions = replace(directions, report_back=True)
            self._arrived = directions.arrived
            self._asked_at.append(self._places.here)
            self._take_up(directions, observation)
        self._turns_read = len(observation.dialog)

    def _take_up(self, directions: Directions, observation: Observation) -> None:
        if directions.legs:
            self._following = Following(directions, self._places, observation.odometry.heading, self._asked_at)
        if directions.goal:
            self._searching.add_clues(directions.goal)

    def _follow(self, moves_left: int) -> tuple[int, float] | None:
        if self._following is None:
            return None
        place, confidence = self._following.next_place(moves_left=moves_left)
        has_ended = place == self._places.here
        if (has_ended and self._following.directions.report_back) or (self._has_guide and confidence < _HOPELESS):
            self._following = None
            return None
        # Only the guide can say for sure that this is the goal.
        return place, 0.0 if has_ended else confidence

    def _search(self, moves_left: int) -> int:
        return self._searching.next_place(moves_left=moves_left, must_name=self._must_name)

    def _action(self, place: int) -> GoTo | Stop:
        if place != self._places.here:
            return GoTo(self._places.keys[place])
        return Stop(self._searching.object_here())
