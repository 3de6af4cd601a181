"""The planner and the intuition of `--model rules`, for routes."""

import math

from askway.agents.instructnav._decision import Act, Hunch, Link, Situation
from askway.agents.instructnav._landmarks import standing_for
from askway.core import Observation
from askway.geometry import Pose, wrap_angle
from askway.language import Leg, read_directions
from askway.mapping import Following
from askway.mapping.metric import SemanticMap, SurveyMap

_STEPS_A_TRIP = 45
_THERE_M = 1.0
_TURNED_RAD = math.radians(50)


class RouteRules:
    """Lays the directions over the map, to tell which leg is in hand and which way the rest fits best."""

    def __init__(self, instruction: str, space: SemanticMap) -> None:
        self._places = SurveyMap(space.body, space.metric)
        self._places.pin(Pose().position)
        self._following = Following(read_directions(instruction), self._places, Pose(), ())
        self._fitted_to: Situation | None = None

    def observe(self, observation: Observation) -> None:
        self._places.observe(observation)

    def next_link(self, situation: Situation) -> Link:
        legs = self._following.directions.legs
        if not legs:
            return Link("explore", reason="The instruction gives no way to go.")
        cell, is_end = self._aim(situation)
        done = int(self._following.fit.legs_done[self._places.here])
        leg = legs[min(done, len(legs) - 1)]
        reason = f"Leg {min(done + 1, len(legs))} of {len(legs)} is in hand."
        names = [each.plain(traits=0).say("").lower() for each in (*leg.reaching, *leg.passing)]
        seen = [name for name in names if situation.quarry.among(standing_for(name))]
        landmark = next(iter(seen or names), None)
        turn_rad = wrap_angle(float(situation.views.bearings_rad[cell]))
        return Link(_act_for(leg, turn_rad, is_end=is_end, is_seen=bool(seen)), landmark, reason=reason)

    def hunch(self, situation: Situation, link: Link) -> Hunch:
        if not self._following.directions.legs:
            return Hunch(None, "The instruction gives no way to go.")
        cell, is_end = self._aim(situation)
        walk_m = float(situation.space.walk_m[cell])
        if is_end and walk_m < _THERE_M:
            return Hunch(None, "The directions fit best if they end here.")
        aim = "The likeliest end of the route" if is_end else "New floor that fits the directions"
        return Hunch(int(situation.views.of_cell[cell]), f"{aim} is that way.", walk_m + 0.2)

    def _aim(self, situation: Situation) -> tuple[int, bool]:
        """The cell to make for, and whether the route ends there."""
        places = self._places
        if situation is not self._fitted_to:
            for spot in situation.space.looked_at:
                places.give_up_on(spot)
            places.redraw()
            trips_left = max(situation.observation.decisions_left // _STEPS_A_TRIP, 1)
            self._fitted_to, self._place = situation, self._following.next_place(trips_left=trips_left)[0]
        return int(places.goals[self._place]), bool(places.visited[self._place])


def _act_for(leg: Leg, turn_rad: float, *, is_end: bool, is_seen: bool) -> Act:
    if is_end:
        return "approach"
    if leg.turn and abs(turn_rad) > _TURNED_RAD:
        return "turn around" if abs(turn_rad) > 0.75 * math.pi else "turn right" if turn_rad > 0 else "turn left"
    if leg.crosses:
        return "exit" if leg.leaving and not leg.reaching else "enter"
    if is_seen:
        return "approach"
    return "move forward" if abs(turn_rad) <= _TURNED_RAD else "explore"
