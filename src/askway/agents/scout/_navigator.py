"""Where to go: along the latest directions while there are any, and else in search of the goal."""

from dataclasses import replace
from typing import TYPE_CHECKING

from askway.agents.scout._controller import controller_for
from askway.agents.scout._parts import Plan
from askway.agents.scout._searching import Searching
from askway.core import Observation, Stop
from askway.geometry import Floats, Pose
from askway.language import Directions, read_directions, read_errand, read_request
from askway.mapping import Following

if TYPE_CHECKING:
    from askway.agents.scout._hunt import Hunt
    from askway.agents.scout._in_town import InTown

_HOPELESS = 0.02


class MapNavigator:
    """Reads each instruction and answer once, and weighs it against its map whenever it has a place to choose."""

    def reset(self, *, seed: int) -> None:
        self._specialist: Hunt | InTown | None = None
        self._following: Following | None = None
        self._asked_at: list[Floats] = []
        self._turns_read: int | None = None
        self._has_guide = self._must_name = self._arrived = False
        self._confidence = 1.0

    def plan(self, observation: Observation) -> Plan:
        if self._turns_read is None:
            self._specialist = self._specialist or _specialist_for(observation)
            if self._specialist:
                return self._specialist.plan(observation)
            self._begin(observation)
        self._controller.observe(observation)
        self._has_guide |= observation.can_ask
        if not self._must_name and any(label.key for label in observation.sight.labels):
            # An order about an object names places on the way only in passing, so it is a search and not a route.
            self._must_name = True
            self._following = self._following if observation.dialog else None
        has_news = len(observation.dialog) != self._turns_read
        if has_news:
            self._controller.take_stock(pin=True)
            self._listen(observation)
        trips_left = self._controller.trips_left(observation)
        if self._arrived or trips_left <= 0:
            return Plan(Stop(self._searching.object_among(observation.sight.labels)), 1.0)
        if not (has_news and observation.dialog) and (step := self._controller.carry_on()):
            return Plan(step, self._confidence)
        self._controller.take_stock(pin=False)
        place, self._confidence = self._follow(trips_left) or (self._search(trips_left), 0.0)
        if move := self._controller.go_to(place):
            return Plan(move, self._confidence)
        if self._following is not None and self._following.directions.report_back:
            self._following = None
            move = self._controller.go_to(self._search(trips_left))
        # Only the guide can say for sure that this is the goal.
        self._confidence = 0.0
        return Plan(move or Stop(self._searching.object_among(observation.sight.labels)), 0.0)

    def _begin(self, observation: Observation) -> None:
        self._controller = controller_for(observation)
        self._searching = Searching(read_errand(observation.instruction), self._controller.places)
        self._take_up(read_directions(observation.instruction), observation.odometry)

    def _listen(self, observation: Observation) -> None:
        if observation.dialog:
            directions = read_directions(observation.dialog[-1].answer)
            if self._turns_read is None:
                # A dialog that the episode began with was cut off before its end, so its last answer leads part way.
                directions = replace(directions, report_back=True)
            self._arrived = directions.arrived
            self._asked_at.append(observation.odometry.position)
            self._take_up(directions, observation.odometry)
        self._turns_read = len(observation.dialog)

    def _take_up(self, directions: Directions, pose: Pose) -> None:
        if directions.legs:
            self._following = Following(directions, self._controller.places, pose, self._asked_at)
        if directions.goal:
            self._searching.add_clues(directions.goal)

    def _follow(self, trips_left: int) -> tuple[int, float] | None:
        if self._following is None:
            return None
        place, confidence = self._following.next_place(trips_left=trips_left)
        if self._has_guide and confidence < _HOPELESS:
            self._following = None
            return None
        return place, confidence

    def _search(self, trips_left: int) -> int:
        return self._searching.next_place(trips_left=trips_left, must_name=self._must_name)


def _specialist_for(observation: Observation) -> "Hunt | InTown | None":
    if observation.body and observation.body.pace:
        from askway.agents.scout._in_town import InTown

        return InTown(observation)
    if observation.body is None or not (request := read_request(observation.instruction)).is_search:
        return None
    from askway.agents.scout._hunt import Hunt

    return Hunt(observation, request)
