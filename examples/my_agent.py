"""An agent in thirty lines. Try it with: askway run r2r --agent my_agent:Tracker --limit 20"""

import re

from askway.core import Action, GoTo, Observation, Stop, Way


class Tracker:
    """Walks towards whatever the instruction names, and stops after so many moves."""

    def __init__(self, moves: int = 5) -> None:
        self.moves = moves

    def reset(self, *, seed: int) -> None:
        self.visited: list[str | None] = []

    def act(self, observation: Observation) -> Action:
        self.visited.append(observation.place)
        new_ways = [way for way in observation.ways if way.place not in self.visited]
        if len(self.visited) > self.moves or not new_ways:
            return Stop()
        words = set(re.findall(r"\w+", observation.instruction.lower()))

        def promise(way: Way) -> float:
            that_way = [each for each in observation.sight.labels if abs(each.bearing_rad - way.bearing_rad) < 0.5]
            named = sum(bool(words & set(each.name.split())) for each in that_way)
            return named + way.distance_m / 2 - abs(way.bearing_rad) / 2

        return GoTo(max(new_ways, key=promise).place)
