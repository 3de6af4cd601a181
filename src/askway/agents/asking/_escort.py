"""Telling from outside that an agent is lost, asking for it, and handing it the answer as its instruction."""

import math

from askway.agents._allowance import Allowance
from askway.agents._quarry import any_of, sought_by
from askway.agents._seeing import Seeing
from askway.agents.asking._errand import Errand
from askway.agents.scout import Plan, Questioner
from askway.core import Action, Agent, Ask, Observation, Step, Stop
from askway.geometry import Pose
from askway.language import Mention, Request, read_directions, read_request, thing_named_as_goal

# Once the guide has said that the object is here, the agent searches this far before it counts as lost again.
_ALONE_M = 6.0
_CLOSE_M = 2.5
_OVERSHOOT_M = 2.0
# A look round, and a few metres to act on the answer.
_STEPS_TO_ASK = 40


class Escort:
    """One episode. `follower` carries out the guide's directions, and may be `agent` itself."""

    def __init__(
        self,
        first: Observation,
        agent: Agent,
        follower: Agent,
        questioner: Questioner,
        *,
        patience_m: float,
        max_questions: int,
        seed: int,
    ) -> None:
        self._agent, self._follower, self._questioner, self._seed = agent, follower, questioner, seed
        self._patience_m, self._allowance = patience_m, Allowance(max_questions)
        self._request = read_request(first.instruction) if first.body else Request("route")
        self._sought = sought_by(self._request, steps_left=first.decisions_left)
        self._order, self._seeing = first.instruction, Seeing()
        self._errand = Errand(agent, first.instruction, Pose(), seed=seed)
        self._wish: Plan | None = None
        self._turns_read, self._told_m = len(first.dialog), math.inf
        self._is_following = self._has_seen_it = self._was_misled = False

    def act(self, observation: Observation) -> Action:
        seen = (
            self._seeing.labelled(observation, self._sought) if self._wish or self._request.is_search else observation
        )
        if len(observation.dialog) > self._turns_read and (stop := self._take_answer(observation)):
            return stop
        if self._wish is None:
            if self._sights_it(seen):
                self._has_seen_it = True
                if self._is_following:
                    self._search(observation)
            action = self._errand.act(observation)
            if not (self._is_lost(action) and self._may_ask(observation)):
                return self._unaided(action, observation)
            self._was_misled |= self._has_seen_it
            self._wish = Plan(Stop() if isinstance(action, Stop) else Step.FORWARD, 0.0)
            seen = self._seeing.labelled(observation, self._sought, closely=True)
        question = self._questioner.question(seen, self._wish)
        if isinstance(question, Step):
            return question
        self._allowance.spend(observation)
        return Ask(question)

    def _is_lost(self, action: Action) -> bool:
        errand = self._errand
        if isinstance(action, Stop):
            return not self._has_seen_it
        if self._request.is_search and not (self._is_following or self._has_seen_it):
            # At the start, it has looked round by the time that it sets off.
            return errand.walked_m > (0.0 if self._allowance.is_untouched else _ALONE_M)
        return errand.is_circling or errand.walked_m > min(self._patience_m, self._told_m + _OVERSHOOT_M)

    def _may_ask(self, observation: Observation) -> bool:
        has_time = observation.decisions_left > (_STEPS_TO_ASK if observation.body else 1)
        return has_time and self._allowance.permits(observation)

    def _unaided(self, action: Action, observation: Observation) -> Action:
        if isinstance(action, Stop) and self._is_following and self._request.is_search:
            self._search(observation)
            return self._errand.act(observation)
        return action

    def _sights_it(self, observation: Observation) -> bool:
        """What meets a need is the guide's to say. After one sighting in vain, only a close one counts."""
        if self._request.kind == "need" and self._allowance.is_untouched:
            return False
        labels = (label for frame in observation.sight.frames for label in frame.labels)
        within_m, is_sought = _CLOSE_M if self._was_misled else math.inf, any_of(self._sought)
        return any(is_sought(label.name) and (label.distance_m or 0.0) < within_m for label in labels)

    def _take_answer(self, observation: Observation) -> Stop | None:
        answer, wish = observation.dialog[-1].answer, self._wish
        self._turns_read, self._wish, self._has_seen_it = len(observation.dialog), None, False
        if self._request.kind == "need" and (thing := thing_named_as_goal(answer)):
            self._sought, self._order = [thing], f"Find {Mention(thing).say()}."
        directions = read_directions(answer)
        if directions.legs:
            self._errand = Errand(self._follower, answer, observation.odometry, seed=self._seed)
            self._is_following, self._told_m = True, sum(leg.distance_m or math.inf for leg in directions.legs)
        elif self._request.is_search:
            self._search(observation)
        elif directions.arrived or (wish and isinstance(wish.action, Stop)):
            return Stop()
        else:
            self._errand.pardon()
        return None

    def _search(self, observation: Observation) -> None:
        self._errand = Errand(self._agent, self._order, observation.odometry, seed=self._seed)
        self._is_following, self._told_m = False, math.inf
