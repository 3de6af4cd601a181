"""What to ask."""

import random
from collections.abc import Sequence

from askway.agents._looking import LookAround
from askway.agents.scout._parts import Plan
from askway.core import Observation, Sight, Step, Stop
from askway.geometry import Pose
from askway.language import Mention, describe_move, describe_place, glimpses_of, read_directions, room_of, within_limit
from askway.language.streets import ask_the_way, read_street_directions

_FOR_THE_WAY = ("Where should I go?", "Which way now?", "Where to from here?")
_FOR_THE_GOAL = ("Is this the goal?", "Am I there?", "Have I arrived?")
_WORDS_FOR_THE_PLACE = 20


class Describer:
    """Replies to what the guide asked, says how it has moved and what it sees, and asks the way."""

    _lists_exits = False

    def __init__(self, max_words: int) -> None:
        self._max_words = max_words

    def reset(self, *, seed: int) -> None:
        self._random = random.Random(seed)
        self._asked_at: Pose | None = None
        self._look = LookAround()

    def question(self, observation: Observation, plan: Plan) -> str | Step:
        if observation.body and observation.body.pace:
            # Someone who stands beside the agent needs no description of the place.
            return ask_the_way(read_street_directions(observation.instruction).goal, self._random)
        if turn := self._look.turn(observation):
            return turn
        sight, self._look = self._look.sight(observation), LookAround()
        closing = self._random.choice(_FOR_THE_GOAL if isinstance(plan.action, Stop) else _FOR_THE_WAY)
        opening = []
        if self._asked_at is not None:
            queried = read_directions(observation.dialog[-1].answer).queried
            opening = [_reply(queried, sight), describe_move(self._asked_at, observation.odometry)]
        self._asked_at = observation.odometry
        while opening and self._words_left(*opening, closing) < _WORDS_FOR_THE_PLACE:
            opening.pop()
        room = self._words_left(*opening, closing)
        place = describe_place(sight, observation.ways, rng=self._random, max_words=room, exits=self._lists_exits)
        return within_limit(" ".join([*opening, place, closing]), self._max_words)

    def _words_left(self, *parts: str) -> int:
        return self._max_words - len(" ".join(parts).split())


class ExitLister(Describer):
    """Also lists the ways on. Guide and agent share the graph, so these alone come close to naming the place."""

    _lists_exits = True


def _reply(queried: Sequence[Mention], sight: Sight) -> str:
    in_sight = {mention.name for glimpse in glimpses_of(sight) for mention in glimpse.mentions}
    in_sight |= {room.name} if (room := room_of(sight)) else set()
    seen = [_bare(each).say() for each in queried[:2] if each.name in in_sight]
    unseen = [_bare(each).say() for each in queried[:2] if each.name not in in_sight]
    if seen:
        return f"Yes, I see {' and '.join(seen)}."
    return f"No, I don't see {' or '.join(unseen)}." if unseen else ""


def _bare(mention: Mention) -> Mention:
    return Mention(mention.name, (), mention.written[-1:])
