"""Taking in lengths, junctions, streets and landmarks."""

from dataclasses import replace

from askway.language.streets._cues import Cue
from askway.language.streets._draft import Draft
from askway.language.streets._hearing import RELATIONS, TURNS, Hearing
from askway.language.streets._vocabulary import COUNTS

_PASSING = ("pass", "after", "near")


def whole(heard: Hearing, cue: Cue) -> None:
    if heard.subject == "goal" and heard.is_sequel and not cue.has("all", "total", "altogether", "overall", "here"):
        length(heard, cue)  # "Turn left, and it's ten metres away."
    else:
        heard.whole_m = heard.named.lengths_m[cue.which]


def length(heard: Hearing, cue: Cue) -> None:
    length_m = heard.named.lengths_m[cue.which]
    heard.is_trailing &= heard.relation in ("at", "after") or heard.is_fixing
    leg = heard.ending
    if heard.subject == "goal" and len(heard.drafts) == 1 and leg.is_blank:
        heard.lead_m = length_m
    elif cue.has("another", "further"):
        leg.distance_m = (leg.distance_m or 0) + length_m
    else:
        leg.distance_m = length_m if heard.is_fixing else max(length_m, leg.distance_m or 0)
    heard.relation, heard.last_said = "", "length"


def blocks(heard: Hearing, cue: Cue) -> None:
    heard.is_trailing &= heard.relation in ("at", "after")
    leg = heard.ending
    earlier = max(leg.blocks, leg.passed) if cue.has("another", "more") else 0
    leg.blocks = earlier + (cue.number or (0 if cue.words[0] == "half" else 1)) + 0.5 * cue.has("half")
    heard.relation, heard.last_said = "", "length"


def this_corner(heard: Hearing, cue: Cue) -> None:
    heard.from_corner |= heard.subject != "goal" and len(heard.drafts) <= 2
    heard.relation = ""


def junction(heard: Hearing, cue: Cue) -> None:
    number = cue.number or (1 if cue.has("ahead", "front", "block") else None)
    if heard.is_fixing and number and heard.last_said == "turn":
        earlier = heard.drafts[-2]
        earlier.nth_turning, earlier.nth_junction = (number, None) if earlier.nth_turning else (None, number)
        return
    is_sided = cue.has("left", "right", "lefts", "rights")
    is_count = cue.has(*COUNTS[1:], "couple", "both") or cue.words[0] == "one"
    if heard.ending.over and cue.words == ("next", "one") and heard.next_kind == "street":
        heard.relation = ""  # "Cross Elm, and the next one is Oak."
    if heard.relation in _PASSING and not (heard.is_trailing and is_count):
        _pass_junctions(heard.ending, cue, number, is_count, are_turnings=is_sided and heard.subject != "goal")
    elif number and heard.turning is not None and len(cue.words) < 3 and _is_taken(heard):
        heard.leg.nth_turning = number  # "Pass the first left, and take the second."
        heard.begin(Draft(turn=heard.turning))
        return
    elif number:
        heard.ending.nth_junction = number
    elif heard.subject == "mark" and heard.relation in ("along", "at") and heard.last_said == "passed":
        _move_to_corner(heard)
    elif heard.subject != "goal" and cue.has("junction", "corner"):
        heard.ending.at_a_corner = True
    if is_sided and heard.subject == "goal":
        heard.side = cue.side
    elif is_sided:
        heard.turning = -2 if cue.side == "left" else 2
    if heard.is_setting_off and cue.has("ahead", "front"):
        heard.leg.turn = 0
    if heard.subject != "goal" and (heard.subject != "mark" or heard.relation == "see"):
        heard.subject = "junction"
    heard.relation = {"pass": "crossed", "along": ""}.get(heard.relation, "at")


def _is_taken(heard: Hearing) -> bool:
    is_the_one_left = heard.leg.passed_are_turnings and not heard.is_trailing
    return heard.relation == "along" or (is_the_one_left and not heard.soon(*TURNS, unless=("goal",)))


def _pass_junctions(leg: Draft, cue: Cue, number: int | None, is_count: bool, *, are_turnings: bool) -> None:
    is_further = number is None or cue.has("next", "another", "more", "following") or (is_count and not leg.counted)
    leg.passed = leg.passed + (number or 1) if is_further else max(leg.passed, number or 1)
    leg.counted, leg.passed_are_turnings = True, are_turnings


def _move_to_corner(heard: Hearing) -> None:
    """A landmark "on the corner" is at the last turn, if nothing has been walked since and no turn is coming."""
    if not heard.leg.passes:
        return
    mark = heard.leg.passes.pop()
    is_behind = len(heard.drafts) > 1 and not heard.drafts[-2].is_blank and not heard.leg.has_length
    leg = heard.drafts[-2] if is_behind and not heard.soon(*TURNS, unless=("goal", "walk")) else heard.leg
    leg.until, heard.last_said = mark, "until"


def lights(heard: Hearing, cue: Cue) -> None:
    leg, number = heard.ending, cue.number or 1
    if heard.relation in _PASSING and not heard.is_trailing:
        leg.lights_passed += number
        leg.passed += number
        heard.relation = "crossed"
    elif heard.relation == "crossed":
        leg.lights_passed += 1
    elif heard.relation != "before":
        leg.to_lights, leg.lights_passed = True, max(leg.lights_passed, number - 1)


def end(heard: Hearing, cue: Cue) -> None:
    heard.ending.to_end |= heard.relation != "before"
    heard.relation = "at"
    if cue.has("of") and heard.next_kind == "street" and cue.words[-1] == "of":
        heard.at += 1
        heard.ending.street = heard.named.streets[heard.cues[heard.at].which]


def street(heard: Hearing, cue: Cue) -> None:
    name, leg, relation = heard.named.streets[cue.which], heard.leg, heard.relation
    if not relation and heard.next_kind == "nth_turn" and not heard.is_trailing:
        leg.until_street = name  # "Elm Street is the first right."
    elif relation in (*_PASSING, "crossed"):
        heard.ending.passed += relation != "crossed" and name not in heard.ending.over and not heard.ending.counted
        heard.ending.over.append(name)
    elif heard.subject == "goal" and relation == "along" and len(heard.drafts) == 1 and leg.turn is None:
        heard.goal_street = name
    elif relation == "onto" and leg.has_length and name != leg.street and not heard.is_fixing:
        heard.begin(Draft(turn=heard.turning, street=name))
    elif relation in ("at", "until", "see") or (
        not relation and leg.has_length and (leg.street or leg.ends_at_junction)
    ):
        if name != heard.ending.street:
            heard.ending.until_street = name
        heard.subject = "goal" if heard.subject == "goal" else "junction"
    elif relation not in ("before", "beside"):
        if relation == "along" and heard.turning is not None and name == leg.until_street:
            heard.begin(Draft(turn=heard.turning))
        heard.leg.street = name if heard.is_fixing else heard.leg.street or name
        if heard.is_setting_off and not leg.has_length and heard.subject not in ("goal", "compass"):
            heard.subject = "way"


def mark(heard: Hearing, cue: Cue) -> None:
    seen, relation = replace(heard.named.marks[cue.which], side=heard.early_side), heard.relation
    is_by_the_goal = heard.subject == "goal" and relation in ("beside", "before", "at", *_PASSING)
    is_by_no_turn = not heard.is_trailing and heard.subject != "junction" and not heard.soon(*TURNS, unless=("stop",))
    if is_by_the_goal or (relation == "beside" and is_by_no_turn):
        heard.beside = heard.beside or replace(seen, side=None)
        heard.leg.passes += [seen] if relation in _PASSING else []
        return
    if relation in ("at", "until", "beside", "before", "near") or (heard.is_trailing and relation == "see"):
        heard.ending.until, heard.last_said = seen, "until"
    else:
        (heard.ending if relation == "after" else heard.leg).passes.append(seen)
        heard.last_said = "passed"
    heard.early_side = None
    # In "a street by the bank on your left", the side is still the street's.
    heard.subject = "junction" if heard.subject == "junction" and relation == "beside" else "mark"


def relate(heard: Hearing, cue: Cue) -> None:
    if cue.kind in ("until", "pass"):
        heard.is_trailing = False
    has_an_object = heard.next_kind in ("mark", "street", "junction", "lights")
    if cue.kind == "pass" and heard.subject != "goal" and not has_an_object and heard.next_kind not in RELATIONS:
        heard.leg.go_through()
    if not (cue.has("with") and heard.relation in ("at", "until")):
        heard.relation = "near" if cue.kind == "after" and len(cue.words) > 1 else cue.kind
