"""Who knows the way, and what becomes of it in the head of someone who does not quite."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from askway.core import InputError, Profile
from askway.guides.passers_by._way import Stretch, Way

Reliability = Literal["exact", "vague", "wrong", "unknown"]

# Over 50% locals, 35% regulars and 15% visitors these cancel, so the average is the setting.
_UNFAMILIARITY = {"local": -0.3, "regular": 0.0, "visitor": 1.0}
_MOST_SHIFT = 2.0


@dataclass(frozen=True, slots=True)
class Rates:
    """The shares of people who are vague about the last part, get a turn wrong, or do not know."""

    vague_rate: float = 0.25
    wrong_rate: float = 0.1
    unknown_rate: float = 0.1

    def __post_init__(self) -> None:
        shares = {"vague_rate": self.vague_rate, "wrong_rate": self.wrong_rate, "unknown_rate": self.unknown_rate}
        for name, share in shares.items():
            if not 0 <= share <= 1:
                raise InputError(f"{name} is a share of people, from 0 to 1, not {share}.")
        if (total := sum(shares.values())) > 1 + 1e-9:
            raise InputError(f"vague_rate, wrong_rate and unknown_rate add up to {total:g}. Keep their sum within 1.")

    def draw(self, profile: Profile, rng: Random) -> Reliability:
        """Visitors are the likeliest not to know, as far as the other rates leave room."""
        exact = max(0.0, 1 - self.vague_rate - self.wrong_rate - self.unknown_rate)
        unknown = self.unknown_rate + _UNFAMILIARITY[profile.familiarity] * min(_MOST_SHIFT * self.unknown_rate, exact)
        roll = rng.random()
        if roll < self.vague_rate:
            return "vague"
        if roll < self.vague_rate + self.wrong_rate:
            return "wrong"
        return "unknown" if roll < self.vague_rate + self.wrong_rate + unknown else "exact"


DEFAULT_RATES = Rates()


def made_vague(way: Way) -> Way:
    """Without the last turn and what follows it or, if there is no turn, without how far and which side."""
    first = way.stretches[0]
    stretches = way.stretches[:-1] or (Stretch(turn=first.turn, compass=first.compass, street=first.street),)
    return replace(way, stretches=stretches, side=None, beside=(), vague=True)


def made_wrong(way: Way, block_m: float, rng: Random) -> Way:
    """With one turn to the other hand, or one junction early or late. A way with no turn sets off backwards."""
    stretches = list(way.stretches)
    turns = [number for number in range(1, len(stretches)) if stretches[number - 1].ending != "bend"]
    at = rng.choice(turns) if turns else 0
    if at and rng.random() < 0.5 and (miscounted := _miscounted(stretches[at - 1], block_m)):
        stretches[at - 1] = miscounted
    else:
        stretches[at] = replace(stretches[at], turn=4 - (-stretches[at].turn) % 8)
        # The later turns are as they were, so in the speaker's head all that follows points the other way.
        stretches[at:] = [
            each if each.compass is None else replace(each, compass=(each.compass + 4) % 8) for each in stretches[at:]
        ]
        if at:
            stretches[at - 1] = replace(stretches[at - 1], skips=None)
    return replace(way, stretches=tuple(stretches))


def _miscounted(stretch: Stretch, block_m: float) -> Stretch | None:
    """All that would mark the true corner goes too, as the speaker has another corner in mind."""
    if stretch.crosses is None or stretch.distance_m is None or (not stretch.crosses and stretch.ending != "open"):
        return None
    by = -1 if stretch.crosses else 1
    return replace(
        stretch,
        distance_m=max(stretch.distance_m + by * block_m, 10.0),
        crosses=stretch.crosses + by,
        skips=stretch.crosses + by if stretch.skips == stretch.crosses else None,
        over=(),
        ending="open",
        to_lights=False,
        lights_passed=0,
        corner=None,
        passes=() if by < 0 else stretch.passes,
    )
