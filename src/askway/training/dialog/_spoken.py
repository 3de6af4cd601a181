"""What is said in an episode, and what our rule-based players would say."""

import random
from typing import Any

from askway.agents.scout import Describer, Plan
from askway.core import GoTo, Observation, Stop, Turn
from askway.worlds import Site, facing, ways_from

_MOST_WORDS, _ARRIVED_SHARE = 80, 0.2


def human_turn(episode: Any) -> Turn | None:
    """What two people said at the start of a `dialnav` episode, if it is one of RAIN's segments."""
    return getattr(episode, "human_turn", episode.history[-1] if episode.history else None)


def generated_question(site: Site, place: int, heading_rad: float, rng: random.Random) -> str:
    describer = Describer(_MOST_WORDS)
    describer.reset(seed=rng.getrandbits(31))
    sight, ways = facing(site.navigator_sights[place], heading_rad), ways_from(site, place, heading_rad)
    plan = Plan(Stop() if rng.random() < _ARRIVED_SHARE else GoTo(""), 0.0)
    return str(describer.question(Observation(sight=sight, ways=tuple(ways), place=site.names[place]), plan))


def any_place(site: Site, rng: random.Random) -> int:
    return rng.choice([place for place, ways in enumerate(site.graph.neighbours) if ways] or [0])
