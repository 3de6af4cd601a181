"""A leg while it is still being read."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

from askway.language._tokens import EIGHTH_RAD
from askway.language.streets._directions import Mark, StreetLeg


@dataclass
class Draft:
    """Directions are in eighths of a turn.

    Attributes:
        is_sequel: Whether a word such as "then" shows that its turn is not the last one said again.
        passed: Junctions that it was said to go through.
        counted: Whether those were given by number, so that a later "the third" includes them.
        nth_junction: Which junction ends it.
        nth_turning: Which turning on one side ends it.
        at_a_corner: Whether it goes to "the corner", which is the next one only if nothing else is said.
    """

    turn: int | None = None
    compass: int | None = None
    is_sequel: bool = False
    street: str = ""
    distance_m: float | None = None
    blocks: float = 0.0
    passed: int = 0
    counted: bool = False
    passed_are_turnings: bool = False
    nth_junction: int | None = None
    nth_turning: int | None = None
    at_a_corner: bool = False
    to_end: bool = False
    to_lights: bool = False
    lights_passed: int = 0
    until: Mark | None = None
    until_street: str = ""
    passes: list[Mark] = field(default_factory=list)
    over: list[str] = field(default_factory=list)

    @property
    def ends_at_junction(self) -> bool:
        return bool(self.nth_junction or self.at_a_corner or self.to_lights or self.until_street)

    @property
    def has_length(self) -> bool:
        """Whether anything was said of how far it goes."""
        counts = self.distance_m or self.blocks or self.passed or self.nth_turning
        return bool(counts or self.ends_at_junction or self.to_end or self.until or self.passes)

    @property
    def is_blank(self) -> bool:
        return self.turn is None and self.compass is None and not self.has_length

    def go_through(self) -> None:
        """What seemed to be its end is only on the way: "at the lights, go straight over"."""
        if self.ends_at_junction:
            self.passed = self._before(self.nth_junction or 1) + 1
            self.counted = bool(self.nth_junction)
            self.lights_passed += self.to_lights
            self.over += [self.until_street] if self.until_street else []
        self.passes += [self.until] if self.until else []
        self.nth_junction, self.at_a_corner, self.to_lights, self.until, self.until_street = (
            None,
            False,
            False,
            None,
            "",
        )

    def _before(self, nth: int) -> int:
        return nth - 1 if self.counted and nth > self.passed else self.passed + nth - 1

    def _counts(self) -> tuple[int | None, int | None]:
        """The junctions crossed, and the turnings skipped."""
        crosses = math.ceil(self.blocks) - 1 if self.blocks else None
        if self.nth_turning:
            if self.nth_turning > 1 or self.passed_are_turnings or not (self.passed or self.blocks):
                return None, self._before(self.nth_turning)
            return max(crosses or 0, self.passed), None
        if self.nth_junction:
            return max(crosses or 0, self._before(self.nth_junction)), None
        if self.passed_are_turnings:
            return crosses, self.passed
        is_open = self.to_end or self.to_lights or self.until or self.until_street
        if self.passed and (self.blocks or not is_open):
            return max(crosses or 0, self.passed), None
        if self.at_a_corner and not (is_open or self.blocks or self.distance_m or self.passes):
            return 0, None
        return crosses, None

    def leg(self) -> StreetLeg:
        crosses, skips = self._counts()
        return StreetLeg(
            turn_rad=None if self.turn is None else (4 - (4 - self.turn) % 8) * EIGHTH_RAD,
            street=self.street,
            distance_m=self.distance_m,
            crosses=crosses,
            skips=skips,
            to_end=self.to_end,
            to_lights=self.to_lights,
            until=self.until,
            passes=tuple(dict.fromkeys(self.passes)),
            until_street=self.until_street,
            over=tuple(self.over),
            lights_passed=self.lights_passed,
            compass_rad=None if self.compass is None else self.compass % 8 * EIGHTH_RAD,
        )


def tidied(drafts: list[Draft], facing: int | None) -> list[Draft]:
    """Drop what is no leg, and work out turns from the compass. `facing` is the listener's compass direction."""
    kept: list[Draft] = []
    for draft in drafts:
        if kept and not kept[-1].has_length and (kept[-1].is_blank or _is_said_again(kept[-1], draft)):
            earlier = kept.pop()
            draft.street = draft.street or ("" if earlier.is_blank else earlier.street)
            draft.compass = earlier.compass if draft.compass is None else draft.compass
        kept.append(draft)
    for earlier, later in pairwise(kept):
        later.street = later.street or earlier.until_street
    for draft in kept:
        if facing is not None and draft.turn is None and draft.compass is not None:
            draft.turn = draft.compass - facing
        if draft.compass is None and facing is not None and draft.turn is not None:
            draft.compass = facing + draft.turn
        facing = draft.compass
    return [draft for draft in kept if not draft.is_blank or draft.street]


def _is_said_again(earlier: Draft, later: Draft) -> bool:
    is_another_street = bool(earlier.street and later.street and earlier.street != later.street)
    return earlier.turn == later.turn and later.turn is not None and not later.is_sequel and not is_another_street
