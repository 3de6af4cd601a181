"""One episode: look round, decide, walk, and decide again on arrival or after three metres."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from askway.agents._looking import LookAround
from askway.agents._quarry import REACH_M, Quarry, any_of, level_camera
from askway.agents._seeing import Seeing
from askway.agents.instructnav._choosing import Chooser, Course
from askway.agents.instructnav._decision import Intuition, Link, Planner, Situation
from askway.agents.instructnav._landmarks import standing_for
from askway.agents.instructnav._picture import pictures
from askway.agents.instructnav._views import NAMES, Views
from askway.core import Observation, Step, Stop
from askway.language import Request
from askway.mapping.metric import Instance, SemanticMap, Trip
from askway.models import Journal, Rgb

_REPLAN_M = 3.0
_LINKS_KEPT = 20
_DECISIONS_A_STEP = 6
_MOST_SILENCES = 3
_DECISIONS_A_SPOT, _SPOT_M = 4, 1.0
# So many decisions in a row that add less than a square metre to the map are a loop.
_MOST_IN_VAIN, _GAIN_CELLS = 12, 100


@dataclass(frozen=True, slots=True)
class Parts:
    """What an episode is played with.

    Attributes:
        wanted: What a detector looks for besides its own words.
        asked_for: The things whose first sighting calls for a decision.
        looks: Whether it looks round at each decision.
    """

    planner: Planner
    intuition: Intuition
    onlooker: Callable[[Observation], None] | None
    maps: Collection[str]
    wanted: Sequence[str]
    asked_for: Sequence[str]
    looks: bool


class Journey:
    def __init__(self, space: SemanticMap, request: Request, parts: Parts, journal: Journal) -> None:
        self._space, self._parts, self._journal = space, parts, journal
        self._quarry, self._chooser, self._seeing = Quarry(space, REACH_M[request.kind]), Chooser(parts.maps), Seeing()
        self._chain: deque[Link] = deque(maxlen=_LINKS_KEPT)
        self._look: LookAround | None = LookAround()
        self._heading, self._pictures = 0.0, dict[float, Rgb]()
        self._trip: Trip | None = None
        self._last_landmark: str | None = None
        self._decisions_at: Counter[tuple[float, ...]] = Counter()
        self._links = self._silences = self._in_vain = self._most_cells = 0
        self._is_last_trip = self._has_looked = False

    def act(self, observation: Observation) -> Step | Stop:
        observation = self._observe(observation)
        if observation.decisions_left <= 1:
            return Stop()
        if action := self._quarry.confirm(self._ends_at(), observation):
            return action
        for _ in range(_DECISIONS_A_STEP):
            if self._trip and (step := self._walk(self._trip, observation)):
                return step
            if self._is_last_trip:
                return Stop()
            if turn := level_camera(observation) or self._look_round(observation):
                return turn
            self._decide(observation)
            if action := self._quarry.confirm(self._ends_at(), observation):
                return action
        return Step.RIGHT

    def _observe(self, observation: Observation) -> Observation:
        closely = self._quarry.is_at_hand(self._ends_at())
        observation = self._seeing.labelled(observation, self._parts.wanted, closely=closely)
        self._space.observe(observation)
        if self._parts.onlooker:
            self._parts.onlooker(observation)
        return observation

    def _ends_at(self) -> list[Instance]:
        """The objects beside which the task is over, once the finished flag is up."""
        return self._quarry.among(standing_for(self._last_landmark)) if self._last_landmark else []

    def _look_round(self, observation: Observation) -> Step | None:
        if self._look is None:
            return None
        for frame in observation.sight.frames:
            if frame.rgb is not None and self._parts.looks:
                self._pictures[observation.odometry.heading + frame.bearing_rad] = frame.rgb
        turn = self._look.turn(observation)
        self._look, self._has_looked = self._look if turn else None, not turn
        return turn

    def _walk(self, trip: Trip, observation: Observation) -> Step | None:
        """The trip's next step, or None once it is over or overtaken by what was seen."""
        if self._is_last_trip or not self._is_overtaken(trip):
            if step := trip.step(collided=observation.collided):
                return step
            self._quarry.strike(self._ends_at(), trip.target)
            self._chooser.tried(trip.target)
        self._trip, self._heading, self._pictures = None, observation.odometry.heading, {}
        self._has_looked = False
        return None

    def _is_overtaken(self, trip: Trip) -> bool:
        if self._last_landmark and "semantic" in self._parts.maps:
            has_news = any(each.in_sight and each.sightings == 1 for each in self._ends_at())
            return trip.covered_m > 0 and (
                has_news or (trip.is_due and not trip.leads_to(self._quarry.spots(self._ends_at())))
            )
        if trip.covered_m >= _REPLAN_M or (trip.is_due and trip.is_needless):
            return True
        asked_for = self._quarry.among(any_of(self._parts.asked_for))
        return trip.steps > 0 and any(each.in_sight and each.sightings == 1 for each in asked_for)

    def _decide(self, observation: Observation) -> None:
        views = Views(self._space, self._heading, self._pictures)
        situation = Situation(
            observation=observation, space=self._space, quarry=self._quarry, views=views, chain=tuple(self._chain)
        )
        if self._last_landmark and "semantic" in self._parts.maps:
            self._trip = self._chooser.to_finish(situation, self._ends_at()).trip
            if self._trip:
                return
            self._quarry.strike(self._ends_at(), self._space.pose.position)
        self._last_landmark, lines = None, list[str]()
        if self._parts.looks and not self._has_looked:
            self._look = LookAround()
            return
        course = self._plan(situation, lines)
        if course and not course.trip and not self._quarry.is_at_hand(self._ends_at()):
            course = self._chooser.to_recover(situation)
            lines.append(
                "That leads nowhere new, so only the frontiers count." if course.trip else "No frontier is left."
            )
        self._trip = course.trip if course else None
        if self._trip is None and not self._quarry.is_at_hand(self._ends_at()):
            self._trip, self._is_last_trip = self._last_resort() if course else None, True
        path = self._trip.path if self._trip else np.empty((0, 3))
        images = pictures(self._space, course.maps, path) if course else []
        self._journal.note(f"Decision {self._links}", "\n".join(lines), images)

    def _plan(self, situation: Situation, lines: list[str]) -> Course | None:
        """None stands for a stop. `lines` gets the account for the report."""
        link = self._parts.planner.next_link(situation)
        self._links += 1
        self._silences = 0 if link else self._silences + 1
        if link is None:
            lines.append("The model gave no valid link, so there is no action or landmark.")
            if self._silences >= _MOST_SILENCES:
                lines.append(f"That is {_MOST_SILENCES} in a row, and the episode ends.")
                return None
        else:
            link = self._with_flag_checked(link, situation, lines)
            self._chain.append(link)
            lines.insert(0, f"Chain: {' > '.join(map(str, self._chain))}\n{link.reason}")
        link = link or Link("approach")
        if link.finished and "semantic" in self._parts.maps:
            return self._chooser.to_finish(situation, self._ends_at())
        hunch = self._parts.intuition.hunch(situation, link) if "intuition" in self._parts.maps else None
        if hunch:
            lines.append(f"Intuition: {'stop' if hunch.view is None else NAMES[hunch.view]}. {hunch.reason}")
            if hunch.view is None:
                return None
        course = self._chooser.towards(situation, link, hunch)
        return replace(course, trip=None) if self._goes_in_circles(link) else course

    def _goes_in_circles(self, link: Link) -> bool:
        spot, cells = tuple(np.floor(self._space.pose.position / _SPOT_M).tolist()), len(self._space.ground.points)
        self._decisions_at[spot] += 1
        self._in_vain += 1
        if cells > self._most_cells + _GAIN_CELLS:
            self._most_cells, self._in_vain = cells, 0
        if link.act == "explore" and "action" in self._parts.maps:
            # Each such trip uses up a frontier.
            return False
        return self._decisions_at[spot] > _DECISIONS_A_SPOT or self._in_vain > _MOST_IN_VAIN

    def _with_flag_checked(self, link: Link, situation: Situation, lines: list[str]) -> Link:
        instances = self._quarry.among(standing_for(link.landmark)) if link.finished else []
        if link.finished and not (self._quarry.is_at_hand(instances) or len(self._quarry.spots(instances))):
            lines.append("The finished flag is cancelled: no such landmark has been seen and can be reached.")
            return replace(link, finished=False)
        self._last_landmark = link.landmark if link.finished else None
        return link

    def _last_resort(self) -> Trip | None:
        """As near as it can get to a landmark that it had hoped to end at."""
        hoped = next((link.landmark for link in reversed(self._chain) if link.finished), None)
        cell = self._quarry.last_resort(standing_for(hoped))
        return None if cell is None else Trip(self._space, cell, to_look=False)
