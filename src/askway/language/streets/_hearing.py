"""What has been understood of some directions so far, and what the words just heard lead one to expect."""

from dataclasses import dataclass, field
from typing import Literal

from askway.language.streets._cues import Cue
from askway.language.streets._directions import Mark, Side
from askway.language.streets._draft import Draft
from askway.language.streets._names import Named

RELATIONS = ("beside", "at", "after", "before", "pass", "until", "onto", "along", "see")
TURNS = ("turn", "bare_turn", "nth_turn", "turn_there", "compass")
BREAKS = ("stop", "comma", "then", "and")
_LOOK_AHEAD = 10


@dataclass
class Hearing:
    """Directions are in eighths of a turn.

    Attributes:
        facing: The listener's compass direction.
        kept_side: The side of the last street that they were told to keep to.
        goal_street: The goal's street, where that comes before the way.
        whole_m: The length of the whole way.
        relation: The last preposition or verb, which says what the next thing named is to the way.
        subject: What a phrase such as "on your left" would be about.
        last_said: What a correction would correct.
        is_trailing: Whether the words are still about where the last turn is, as in "turn left at the bank".
        is_sequel: Whether "then" or "and" has come since the last turn.
        early_side: A side that came before its subject, as in "on your left you'll see".
        lead_m: A length after an opening "it's", which may be of the first leg or of the whole way.
        turning: The side of a street that was pointed out, and that they may yet be told to take.
        anchor: The compass direction in "north is behind you".
    """

    named: Named
    cues: list[Cue]
    at: int = 0
    drafts: list[Draft] = field(default_factory=lambda: [Draft()])
    facing: int | None = None
    from_corner: bool = False
    side: Side | None = None
    kept_side: Side | None = None
    compass_side: int | None = None
    beside: Mark | None = None
    goal_street: str = ""
    whole_m: float | None = None
    relation: str = ""
    subject: Literal["", "goal", "mark", "junction", "way", "compass", "anchor"] = ""
    last_said: Literal["", "turn", "side", "length", "passed", "until"] = ""
    is_trailing: bool = False
    is_sequel: bool = False
    is_fixing: bool = False
    early_side: Side | None = None
    lead_m: float | None = None
    turning: int | None = None
    anchor: int = 0

    @property
    def leg(self) -> Draft:
        return self.drafts[-1]

    @property
    def ending(self) -> Draft:
        """The leg whose end is being described."""
        return self.drafts[-2] if self.is_trailing else self.drafts[-1]

    @property
    def is_setting_off(self) -> bool:
        """Whether this is the first leg, and its direction is still to be said."""
        return self.leg.turn is None and (len(self.drafts) == 1 or (len(self.drafts) == 2 and self.drafts[0].is_blank))

    @property
    def next_kind(self) -> str:
        return self.cues[self.at + 1].kind if self.at + 1 < len(self.cues) else "stop"

    def soon(self, *kinds: str, unless: tuple[str, ...] = ("stop", "then", "and")) -> bool:
        """Whether a cue of one of these kinds comes before any of those in `unless`."""
        coming = (cue.kind for cue in self.cues[self.at + 1 : self.at + _LOOK_AHEAD])
        return next((kind in kinds for kind in coming if kind in kinds or kind in unless), False)

    def begin(self, draft: Draft) -> None:
        if self.lead_m and self.is_sequel:
            self.leg.distance_m, self.lead_m = self.lead_m, None
        draft.is_sequel = self.is_sequel
        self.drafts.append(draft)
        self.is_trailing, self.is_sequel, self.turning, self.kept_side = True, False, None, None
        self.relation, self.subject, self.last_said = "", "", "turn"
