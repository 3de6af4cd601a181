"""How well one leg of directions fits each stretch between two places of a map."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from askway.geometry import Floats, Ints, wrap_angle
from askway.language import EIGHTH_RAD, Leg, Mention, realignment
from askway.mapping._place_map import PlaceMap

# A leg with a distance: "turn left and walk 4 metres".
_MEASURED_GAIN = 2.0
_MEASURED_PASSING = 0.7
_LENGTH_BLUR_M = 0.25
_TURN_BLUR_RAD = 0.1
_STRAY_M = 0.5
_BEND_M = 0.6
_SLIP = 0.02
_MEASURED_TRUST = 0.3
# A leg without: "go past the couch and into the kitchen".
_LOOSE_GAIN = 0.2
_LOOSE_PASSING = 0.2
_USUAL_LENGTH_M = 2.8
_HALTING_LENGTH_M = 1.5
_LENGTH_SPREAD = 0.7
_LOOSE_BEND_M = 1.0
_LOOSE_TURN_RAD = 0.6
_UNSAID_TURN_RAD = 0.9
_WRONG_TURN = 0.1
_STANDING = 0.2
_HALTED = 0.5
_REACHING_TRUST = 0.5
_HALTING_TRUST = 0.6
_PASSING_TRUST = 0.4
_LEAVING_TRUST = 0.4
_CLIMB_GAIN = 4.0
_UNSEEN_CLIMB = 0.1
_UNSAID_CLIMB = 0.2
_STAIR_RISE_M = 0.5
_STAIRS = Mention("stairs")


@dataclass(frozen=True, slots=True)
class Stretches:
    """The walk from each of some poses (rows) to each place of a map (columns)."""

    starts: Ints
    headings_rad: Floats
    turn_rad: Floats
    length_m: Floats
    rise_m: Floats
    walk_m: Floats

    @classmethod
    def between(cls, places: PlaceMap, starts: Ints, headings_rad: Floats) -> "Stretches":
        offsets = places.graph.positions - places.graph.positions[starts, None]
        return cls(
            starts=starts,
            headings_rad=headings_rad[:, None],
            turn_rad=wrap_angle(places.bearings_rad[starts] - headings_rad[:, None]),
            length_m=np.hypot(offsets[..., 0], offsets[..., 1]),
            rise_m=offsets[..., 2],
            walk_m=places.graph.distances[starts],
        )

    @property
    def bend_m(self) -> Floats:
        """How much longer the walk is than the straight line."""
        return self.walk_m - np.hypot(self.length_m, self.rise_m)


@dataclass(frozen=True, slots=True)
class LegFit:
    """For each stretch: the odds that the leg `ends` with it or `passes` on beyond it, and the heading after it."""

    ends: Floats
    passes: Floats
    headings_rad: Floats


def fit_leg(places: PlaceMap, leg: Leg, stretches: Stretches, *, is_first: bool) -> LegFit:
    if leg.distance_m is not None:
        return _fit_measured(places, leg, leg.distance_m, stretches)
    return _fit_loose(places, leg, stretches, is_first)


def _fit_measured(places: PlaceMap, leg: Leg, distance_m: float, stretches: Stretches) -> LegFit:
    length_m = stretches.length_m
    said_rad = (leg.turn or leg.side or 0) * EIGHTH_RAD
    off_rad = wrap_angle(stretches.turn_rad - said_rad)
    # A long leg wanders about its line on the way, and may begin a step from where the speaker thought.
    stray_rad = (_STRAY_M + 3 * places.slack_m) / np.maximum(length_m, 0.5)
    aimed = _within(off_rad, EIGHTH_RAD / 2, _TURN_BLUR_RAD + 0.2 * stray_rad)
    roughly_aimed = _within(off_rad, EIGHTH_RAD / 2, _TURN_BLUR_RAD + 0.5 * stray_rad)
    as_long = _within(np.maximum(length_m, 1) - distance_m, 0.5, _LENGTH_BLUR_M + places.slack_m + 0.02 * distance_m)
    shorter = expit((distance_m - 0.7 - length_m) / 0.3)
    climbed = expit((leg.climb * stretches.rise_m - _STAIR_RISE_M) / 0.12) if leg.climb else _level(stretches)
    climbing = expit(leg.climb * stretches.rise_m / 0.12 + 1) if leg.climb else _level(stretches)
    straight = (stretches.walk_m > 0) * np.exp(-stretches.bend_m / (_BEND_M + places.slack_m + 0.05 * distance_m))
    ends = _MEASURED_GAIN * straight * aimed * as_long * (_SLIP + climbed)
    for mention in leg.reaching:
        ends = ends * places.odds(mention, trust=_MEASURED_TRUST)
    passes = _MEASURED_PASSING * straight * roughly_aimed * shorter * (_SLIP + climbing)
    return LegFit(ends, passes, stretches.headings_rad + said_rad + realignment(length_m) * off_rad)


def _within(off: Floats, half_width: float, blur: float | Floats) -> Floats:
    """Near 1 inside what a rounded figure allows, with a long tail for speakers who are a little out."""
    beyond = (np.abs(off) - half_width) / blur
    fits: Floats = expit(-2 * beyond) + _SLIP * 4 * expit(-beyond / 2)
    return fits


def _level(stretches: Stretches) -> Floats:
    level: Floats = expit((_STAIR_RISE_M + 0.1 - np.abs(stretches.rise_m)) / 0.12)
    return level


def _fit_loose(places: PlaceMap, leg: Leg, stretches: Stretches, is_first: bool) -> LegFit:
    walk_m, stands = np.maximum(stretches.walk_m, 0.1), stretches.walk_m == 0
    usual_m = (_HALTING_LENGTH_M if leg.halts else _USUAL_LENGTH_M) * (1.4 if leg.climb or leg.passing else 1)
    spread = np.log(walk_m / usual_m) / _LENGTH_SPREAD
    shape = _turn_odds(leg, stretches.turn_rad, is_first) * np.exp(
        -stretches.bend_m / _LOOSE_BEND_M / (1 + 2 * abs(leg.climb))
    )
    doubt = 1 - places.exactness
    if leg.climb:
        climbed = _UNSEEN_CLIMB * doubt**3 + _CLIMB_GAIN * expit((leg.climb * stretches.rise_m - _STAIR_RISE_M) / 0.2)
        at_stairs = places.odds(_STAIRS, trust=0.0)
        climbing = climbed + at_stairs * expit(leg.climb * stretches.rise_m / 0.12 + 2)
        climbed = climbed * places.landing_odds()
    else:
        climbed = climbing = _UNSAID_CLIMB * doubt + (1 - _UNSAID_CLIMB * doubt) * _level(stretches)
    ends = _LOOSE_GAIN * shape * np.exp(-0.5 * spread**2) * climbed
    passes = _LOOSE_PASSING * shape * expit(-1.7 * spread) * climbing * ~stands
    stays = (_HALTED if leg.halts else _STANDING) * (0.2 * doubt if leg.climb else 1)
    ends = np.where(stands, stays * places.visited, ends)
    if leg.crosses:
        ends = ends * places.crossing_odds(stretches.starts)
    for mention in leg.reaching[:2]:
        odds = places.odds(mention, trust=_HALTING_TRUST if leg.halts else _REACHING_TRUST)
        ends, passes = ends * odds, passes * np.sqrt(odds)
    for mention in leg.passing[:2]:
        odds = places.odds(mention, trust=_PASSING_TRUST)
        along = _mean_along(places, stretches, odds)
        ends, passes = ends * along, passes * along
    for mention in leg.leaving[:1]:
        odds = places.odds(mention, trust=_LEAVING_TRUST)
        ends = ends * np.sqrt(odds[stretches.starts, None] / odds)
    said_rad = (leg.turn or 0) * EIGHTH_RAD
    return LegFit(ends, passes, stretches.headings_rad + np.where(stands, said_rad, stretches.turn_rad))


def _turn_odds(leg: Leg, turn_rad: Floats, is_first: bool) -> Floats:
    """Odds against walking off in any direction at all."""
    if leg.turn is not None:
        said_rad, spread_rad, wrong = wrap_angle(leg.turn * EIGHTH_RAD), _LOOSE_TURN_RAD, _WRONG_TURN
        said_rad *= 0.85 if leg.turn in (2, 6) else 1
    elif leg.side is not None:
        said_rad, spread_rad, wrong = 0.55 * wrap_angle(leg.side * EIGHTH_RAD), _UNSAID_TURN_RAD, 2 * _WRONG_TURN
    else:
        # People often leave out the turn that sets them off.
        said_rad, spread_rad, wrong = 0.0, _UNSAID_TURN_RAD, 0.5 if is_first else 2 * _WRONG_TURN
    bell = np.exp(-0.5 * (wrap_angle(turn_rad - said_rad) / spread_rad) ** 2) * 2.5 / spread_rad
    odds: Floats = wrong + (1 - wrong) * bell
    return odds


def _mean_along(places: PlaceMap, stretches: Stretches, values: Floats) -> Floats:
    """The mean of `values` over the places on each stretch, both ends included."""
    starts, rows = np.unique(stretches.starts, return_inverse=True)
    walks_m = places.graph.distances[starts]
    lies_on = walks_m[:, None, :] + places.graph.distances <= walks_m[:, :, None] + 0.05
    means: Floats = (lies_on @ values / lies_on.sum(axis=2))[rows]
    return means
