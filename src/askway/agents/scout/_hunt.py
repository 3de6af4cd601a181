"""Finding an object in 3D: along a guide's directions while there are any, and else by searching."""

import math

from askway.agents._search import Search
from askway.agents.scout._exploring import Explorer
from askway.agents.scout._parts import Plan
from askway.agents.scout._walking import WalkingController
from askway.core import Observation
from askway.geometry import Floats
from askway.language import Request, read_directions, thing_named_as_goal
from askway.mapping import Following

_HOPELESS = 0.02
# After an answer that gave no way, or said that this is the place, it searches this far before it asks again.
_ALONE_M = 3.0


class Hunt:
    def __init__(self, observation: Observation, request: Request) -> None:
        assert observation.body is not None
        self._search = Search(observation, request, Explorer())
        self._walker = WalkingController(observation.body, self._search.space.metric) if observation.can_ask else None
        self._following: Following | None = None
        self._left_alone_at: Floats | None = None
        self._turns_read, self._confidence = 0, 0.0
        # Only a guide can say which things meet a need.
        self._knows_what = request.kind == "object"

    def plan(self, observation: Observation) -> Plan:
        search, walker = self._search, self._walker
        has_news = len(observation.dialog) > self._turns_read
        if has_news and (thing := thing_named_as_goal(observation.dialog[-1].answer)) and not self._knows_what:
            search.seek(thing)
        observation = search.observe(observation)
        if walker is None:
            return Plan(search.act(observation), 0.0)
        walker.observe(observation)
        if has_news:
            self._listen(walker, observation)
        if search.has_quarry:
            self._following = None
            return Plan(search.act(observation), float(self._knows_what or bool(observation.dialog)))
        if plan := self._follow(walker, observation, afresh=has_news):
            search.make_way()
            return plan
        alone_m = (
            math.inf if self._left_alone_at is None else math.dist(self._left_alone_at, observation.odometry.position)
        )
        return Plan(search.act(observation), float(alone_m < _ALONE_M))

    def _listen(self, walker: WalkingController, observation: Observation) -> None:
        self._turns_read = len(observation.dialog)
        directions = read_directions(observation.dialog[-1].answer)
        walker.take_stock(pin=True)
        self._following = Following(directions, walker.places, observation.odometry, ()) if directions.legs else None
        self._left_alone_at = None if directions.legs else observation.odometry.position

    def _follow(self, walker: WalkingController, observation: Observation, *, afresh: bool) -> Plan | None:
        if self._following is None or observation.decisions_left <= 1:
            return None
        if not afresh and (step := walker.carry_on()):
            return Plan(step, self._confidence)
        walker.take_stock(pin=False)
        place, self._confidence = self._following.next_place(trips_left=walker.trips_left(observation))
        if self._confidence >= _HOPELESS and (step := walker.go_to(place)):
            return Plan(step, self._confidence)
        self._following = None
        self._search.look_around()
        return None
