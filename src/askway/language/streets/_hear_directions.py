"""Taking in turns, sides and the compass."""

from dataclasses import replace

from askway.language.streets._cues import Cue
from askway.language.streets._draft import Draft
from askway.language.streets._hearing import BREAKS, TURNS, Hearing

_BACK = 4
_NEW_SUBJECT = ("stop", "goal", "mark", "see")


def turn(heard: Hearing, cue: Cue) -> None:
    leg = heard.leg
    if heard.is_fixing and heard.last_said == "side" and cue.kind == "bare_turn":
        heard.side = cue.side
    elif heard.is_fixing and leg.turn is not None and len(heard.drafts) > 1:
        leg.turn, heard.is_trailing = cue.eighths, True
    elif heard.subject == "compass" and leg.turn is None and not leg.has_length and not heard.is_sequel:
        leg.turn = cue.eighths
    else:
        heard.is_sequel |= cue.has("another", "again")
        is_bend = cue.has("bend", "bends", "curve", "curves", "follow", "turns", "swings")
        leg.to_end |= is_bend and leg.nth_junction is None
        # "Along Elm Street, go left" has named the street before its turn.
        heard.begin(Draft(turn=cue.eighths, street=leg.street if leg.is_blank and heard.subject == "way" else ""))
        heard.is_trailing = not (cue.has("your") and leg.is_blank)


def lone_right(heard: Hearing, cue: Cue) -> None:
    """A sentence of this one word is a turn only where a turn is due."""
    if heard.leg.has_length and heard.side is None and not heard.soon(*TURNS[:3], unless=("goal", "walk", "blocks")):
        turn(heard, cue)


def nth_turn(heard: Hearing, cue: Cue) -> None:
    leg = heard.leg
    if heard.relation in ("pass", "after", "near"):
        leg.passed, leg.counted, leg.passed_are_turnings = cue.number or 1, True, True
        heard.turning, heard.relation = cue.eighths, ""
    elif cue.has("one") and heard.subject == "goal" and len(heard.drafts) > 1:
        heard.side = cue.side
    elif heard.subject == "goal" and _is_turn_without_a_place(heard, cue):
        heard.drafts[-2].nth_turning = cue.number  # "Turn left on Elm. It's the second left."
    else:
        # "You want Elm Street, the second left."
        is_named = heard.subject == "way" and leg.turn is None and not heard.relation and not heard.is_sequel
        name, leg.street = (leg.street, "") if is_named else ("", leg.street)
        heard.subject = ""
        turn(heard, cue)
        heard.leg.street = heard.leg.street or name
        if cue.number or not leg.has_length:
            heard.drafts[-2].nth_turning = cue.number or 1


def _is_turn_without_a_place(heard: Hearing, cue: Cue) -> bool:
    if len(heard.drafts) < 3 or heard.is_sequel or heard.leg.has_length:
        return False
    earlier = heard.drafts[-2]
    return heard.leg.turn == cue.eighths and earlier.nth_turning is None and earlier.nth_junction is None


def turn_there(heard: Hearing, cue: Cue) -> None:
    if heard.turning is not None:
        heard.begin(Draft(turn=heard.turning))


def back(heard: Hearing, cue: Cue) -> None:
    """Nobody is sent back along a street that they were just sent down, so it is always how to set off."""
    if heard.is_setting_off or (len(heard.drafts) == 1 and (heard.is_fixing or not heard.leg.has_length)):
        heard.leg.turn = _BACK
    elif heard.drafts[0].turn is None and not heard.drafts[0].is_blank:
        heard.drafts[0].turn = _BACK
    heard.is_trailing, heard.relation = False, ""


def straight(heard: Hearing, cue: Cue) -> None:
    if heard.subject == "anchor" or (cue.has("ahead", "front") and heard.subject in ("mark", "junction")):
        bearing(heard, cue)
        return
    first = heard.drafts[0]
    if heard.is_setting_off:
        heard.leg.turn = 0
    elif cue.has("way") and first.turn is None and not first.is_blank:
        first.turn = 0
    if cue.has("straight") and heard.next_kind == "at" and not heard.soon(*TURNS, unless=BREAKS):
        heard.cues[heard.at + 1] = Cue("pass", ("over",))  # "Straight on at the lights."
    elif heard.next_kind != "pass" and heard.subject != "goal":
        heard.leg.go_through()
    heard.is_trailing, heard.relation = False, ""


def bearing(heard: Hearing, cue: Cue) -> None:
    """A direction that says where something is. At the start, that is the way to set off."""
    if heard.subject == "anchor":
        heard.facing, heard.subject = heard.anchor - cue.eighths, ""
    elif heard.is_setting_off:
        heard.leg.turn = cue.eighths


def slant(heard: Hearing, cue: Cue) -> None:
    if heard.subject == "anchor" or heard.is_setting_off:
        bearing(heard, cue)
    elif heard.subject in ("goal", "mark") or cue.has("your"):
        side(heard, cue._replace(kind="side"))
    else:
        turn(heard, cue)


def side(heard: Hearing, cue: Cue) -> None:
    leg, subject = heard.leg, heard.subject
    is_to = cue.has("to", "toward", "towards")
    leads_on = not subject and heard.relation != "see" and heard.soon("then", "until", *TURNS, unless=_NEW_SUBJECT)
    is_pointing = subject == "way" or (is_to and subject != "mark") or leads_on
    is_way_to_go = subject == "compass" or (is_pointing and not leg.has_length)
    if subject == "anchor" or (heard.is_setting_off and is_way_to_go and not (leg.has_length and cue.has("on"))):
        bearing(heard, cue)
    elif subject == "mark":
        if leg.passes and heard.last_said == "passed":
            leg.passes[-1] = replace(leg.passes[-1], side=cue.side)
        elif heard.ending.until:
            heard.ending.until = replace(heard.ending.until, side=cue.side)
    elif subject == "junction":
        heard.turning = cue.eighths
    elif subject == "goal" or (heard.is_fixing and heard.last_said == "side"):
        heard.side, heard.last_said = cue.side, "side"
    elif subject != "compass" or cue.has("on"):
        heard.early_side, heard.last_said = cue.side, "side"
    heard.relation = "" if heard.relation == "along" else heard.relation


def toward_it(heard: Hearing, cue: Cue) -> None:
    """Setting off towards a landmark that has just been pointed out."""
    if heard.is_setting_off and heard.leg.passes and (hand := heard.leg.passes[-1].side):
        heard.leg.turn = -2 if hand == "left" else 2
        heard.leg.passes[-1] = replace(heard.leg.passes[-1], side=None)


def keep_side(heard: Hearing, cue: Cue) -> None:
    heard.kept_side, heard.relation, heard.is_trailing = cue.side, "", False


def compass(heard: Hearing, cue: Cue) -> None:
    leg = heard.leg
    if heard.subject == "goal" and len(cue.words) == 1 and not leg.is_blank:
        return
    is_turn = cue.has("turn", "turning")
    if leg.has_length:
        is_of_this_leg = not (is_turn or heard.is_sequel or leg.ends_at_junction)
    else:
        is_of_this_leg = not is_turn or leg.turn is None or heard.is_trailing
    if heard.is_fixing or (leg.compass is None and is_of_this_leg):
        leg.compass = cue.compass
    elif leg.compass != cue.compass:
        heard.begin(Draft(compass=cue.compass))
        heard.is_trailing = is_turn or not leg.has_length
    heard.subject = "compass"


def anchor(heard: Hearing, cue: Cue) -> None:
    heard.subject, heard.anchor = "anchor", cue.compass


def facing(heard: Hearing, cue: Cue) -> None:
    if len(heard.drafts) == 1 and heard.leg.turn in (None, 0):
        heard.facing = cue.compass
    else:
        heard.leg.compass = cue.compass


def compass_side(heard: Hearing, cue: Cue) -> None:
    if heard.subject != "mark":
        heard.compass_side = cue.compass
