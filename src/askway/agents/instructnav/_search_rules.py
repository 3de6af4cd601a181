"""The planner and the intuition of `--model rules`, for objects and needs."""

import math

import numpy as np

from askway.agents._leads import frontier_worth_m, kinship_to, perches
from askway.agents._quarry import any_of, sought_by
from askway.agents.instructnav._decision import Hunch, Link, Situation
from askway.agents.instructnav._landmarks import standing_for
from askway.language import Request
from askway.mapping.metric import Instance

_KIN = 0.5
_BY_A_FRONTIER_M = 2.5
_PERCH_M = 14.0
_INSPECT_FROM_M = 0.8


class SearchRules:
    """Goes by which things are found in the same room, and what small things lie on."""

    def __init__(self, request: Request, *, uses_landmarks: bool = True) -> None:
        self._request, self._uses_landmarks = request, uses_landmarks
        self._inspected: set[Instance] = set()

    def next_link(self, situation: Situation) -> Link:
        space, quarry, sought = situation.space, situation.quarry, self._sought(situation)
        for found in sorted(quarry.among(any_of(sought)), key=lambda each: math.dist(each.middle, space.pose.position)):
            if quarry.is_at_hand([found]) or len(quarry.spots([found])):
                return Link("approach", found.name.lower(), finished=True, reason="It is what was asked for.")
        if not self._uses_landmarks:
            return Link("explore", reason="Nothing that would do has been seen.")
        if perch := self._perch_to_inspect(situation, sought):
            self._inspected.add(perch)
            return Link("approach", perch.name.lower(), reason="Small things are seen only from close by.")
        edges = space.ground.points[space.frontiers.cells]
        leads = [
            (kin, each.name.lower())
            for each in space.instances
            if (kin := kinship_to(each, sought) or 0) >= _KIN
            and (np.linalg.norm(edges - each.middle, axis=1) < _BY_A_FRONTIER_M).any()
        ]
        if leads:
            return Link("explore", max(leads)[1], reason="It is often in the same room as what is sought.")
        return Link("explore", reason="Nothing seen so far points the way.")

    def hunch(self, situation: Situation, link: Link) -> Hunch | None:
        space, views = situation.space, situation.views
        if link.act == "approach":
            cells = situation.quarry.spots(self._meant(situation, link))
            gains_m, reason = -space.effort_m[cells], f"The {link.landmark} is that way."
        else:
            cells = space.frontiers.cells
            turns_m = np.abs(views.bearings_rad[cells]) / math.pi
            gains_m = frontier_worth_m(space, self._sought(situation)) - space.effort_m[cells] - turns_m
            reason = "It has the most promising new floor for the walk."
        if not len(cells):
            return None
        best = cells[gains_m.argmax()]
        return Hunch(int(views.of_cell[best]), reason, float(space.walk_m[best]) + 0.5)

    def _meant(self, situation: Situation, link: Link) -> list[Instance]:
        instances = situation.quarry.among(standing_for(link.landmark))
        return [each for each in instances if link.finished or each.seen_from_m > _INSPECT_FROM_M] or instances

    def _sought(self, situation: Situation) -> list[str]:
        has_more = len(situation.space.frontiers.cells) > 0
        return sought_by(self._request, steps_left=situation.observation.decisions_left * has_more)

    def _perch_to_inspect(self, situation: Situation, sought: list[str]) -> Instance | None:
        space = situation.space
        gains_m = frontier_worth_m(space, sought) - space.effort_m[space.frontiers.cells]
        best_m, chosen = gains_m.max(initial=-math.inf), None
        for perch in perches(space, sought):
            if perch not in self._inspected and len(cells := space.beside(perch, _INSPECT_FROM_M)[0]):
                gain_m = _PERCH_M - space.effort_m[cells].min()
                best_m, chosen = (gain_m, perch) if gain_m > best_m else (best_m, chosen)
        return chosen
