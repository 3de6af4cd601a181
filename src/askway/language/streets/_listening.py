"""Following the cues in order. Those that only join or part the others are dealt with here."""

from collections.abc import Callable

from askway.language.streets import _hear_directions as directions
from askway.language.streets import _hear_places as places
from askway.language.streets._cues import Cue, cues_in
from askway.language.streets._hearing import RELATIONS, TURNS, Hearing
from askway.language.streets._names import Named


def listen(named: Named, text: str) -> Hearing:
    heard = Hearing(named, cues_in(f"{text} ."))
    while heard.at < len(heard.cues):
        cue = heard.cues[heard.at]
        _TAKE_IN[cue.kind](heard, cue)
        heard.is_fixing = cue.kind == "fix" or (heard.is_fixing and cue.kind in (*RELATIONS, "comma", "goal", "idle"))
        heard.at += 1
    return heard


def _idle(heard: Hearing, cue: Cue) -> None:
    heard.relation = ""


def _fix(heard: Hearing, cue: Cue) -> None:
    heard.is_trailing = heard.last_said == "turn" and not heard.leg.has_length


def _walk(heard: Hearing, cue: Cue) -> None:
    heard.is_trailing, heard.relation = False, "until" if cue.words == ("head", "for") else ""
    if heard.subject != "compass" and not cue.has("for"):
        heard.subject = ""


def _and(heard: Hearing, cue: Cue) -> None:
    # "At the corner of Elm and Oak" is all about one turn.
    if not (heard.next_kind == "street" and heard.relation == "at"):
        heard.is_trailing, heard.is_sequel = False, True


def _then(heard: Hearing, cue: Cue) -> None:
    is_a_list = heard.relation == "pass" and heard.next_kind in ("street", "mark")
    heard.is_trailing, heard.is_sequel, heard.subject = False, True, ""
    heard.relation = "pass" if is_a_list else ""


def _comma(heard: Hearing, cue: Cue) -> None:
    """What follows "turn left," is about that turn, unless it leads up to another turn or to the goal."""
    if heard.next_kind in ("length", "blocks"):
        heard.relation = ""
    if heard.next_kind not in ("fix", "compass") and heard.soon(*TURNS, "goal"):
        heard.is_trailing = False


def _stop(heard: Hearing, cue: Cue) -> None:
    heard.side, heard.whole_m = heard.early_side or heard.side, heard.lead_m or heard.whole_m
    heard.is_trailing, heard.relation, heard.early_side, heard.lead_m = False, "", None, None
    heard.subject = "compass" if heard.subject == "compass" and heard.is_setting_off else ""


def _goal(heard: Hearing, cue: Cue) -> None:
    heard.is_trailing &= heard.is_fixing
    heard.subject, heard.relation = "goal", ""
    heard.side, heard.early_side = heard.early_side or heard.side, None


_TAKE_IN: dict[str, Callable[[Hearing, Cue], None]] = dict.fromkeys(RELATIONS, places.relate) | {
    "idle": _idle,
    "fix": _fix,
    "walk": _walk,
    "and": _and,
    "then": _then,
    "comma": _comma,
    "stop": _stop,
    "goal": _goal,
    "turn": directions.turn,
    "bare_turn": directions.turn,
    "lone_right": directions.lone_right,
    "nth_turn": directions.nth_turn,
    "turn_there": directions.turn_there,
    "back": directions.back,
    "straight": directions.straight,
    "behind": directions.bearing,
    "slant": directions.slant,
    "side": directions.side,
    "toward_it": directions.toward_it,
    "keep_side": directions.keep_side,
    "compass": directions.compass,
    "anchor": directions.anchor,
    "facing": directions.facing,
    "compass_side": directions.compass_side,
    "whole": places.whole,
    "length": places.length,
    "blocks": places.blocks,
    "this_corner": places.this_corner,
    "junction": places.junction,
    "lights": places.lights,
    "end": places.end,
    "street": places.street,
    "mark": places.mark,
}
