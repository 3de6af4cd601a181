"""Reading directions through a town, as people give them."""

import re

from askway.language.streets._directions import Mark, Side, StreetDirections
from askway.language.streets._draft import Draft, tidied
from askway.language.streets._hearing import Hearing
from askway.language.streets._listening import listen
from askway.language.streets._names import Named, find_names
from askway.language.streets._remarks import (
    ARRIVED,
    DOES_NOT_KNOW,
    VAGUE,
    WRONG_BRANCH,
    in_walking_order,
    without_asides,
)

_HERE_M = 20.0
_SOUGHT = re.compile(
    r"(?:^find|looking for|to (?:get to|reach|find)|way to|you (?:want|need|are after)|(?:^|[.?] )for)(?: the)? M(\d+)"
    r"|^(?:(?:oh|ah|so|okay|ok|right|well|yes|yeah|sure|the|,) ){0,4}M(\d+) (?:\?|, (?:yes|yeah|sure|right|eh|huh))"
)
_PLACED = re.compile(r"\bM(\d+) (?:is|will be|should be|sits|stands)\b(?! (?:on|at) (?:the|that) corner)")
_MORE_TO_COME = re.compile(r"\b(?:turn|take|then|it is (?:on|just|next)|it will|see it|find it)\b")


def tells_the_way(text: str) -> bool:
    """Whether it gives anything to walk by, unlike a bare goal or an apology."""
    return bool(read_street_directions(text).legs)


def read_street_directions(text: str, goal: str = "") -> StreetDirections:
    """What a passer-by said. It helps to give the `goal`'s name where the text may not start with it."""
    named = find_names(text)
    sought = _goal_in(named, goal)
    said = re.sub(r"\bM(\d+)\b", lambda found: "G" if _is_goal(named, found, sought) else found[0], named.text)
    said = re.sub(r"^find (?:the )?G \. ?", "", said)
    wrong_branch = bool(WRONG_BRANCH.search(said))
    said = without_asides(said)
    heard = listen(named, in_walking_order(said))
    drafts = tidied(heard.drafts, heard.facing)
    side, beside = _door(heard, drafts, sought)
    is_short = len(drafts) <= 1 and not any(_goes_far(each) for each in drafts) and (heard.whole_m or 0) <= _HERE_M
    arrived = is_short and not wrong_branch and bool(ARRIVED.search(said))
    if not drafts and (heard.goal_street or side or (arrived and heard.whole_m)):
        drafts = [Draft()]
    if drafts:
        is_short_for_it = heard.goal_street.startswith(drafts[-1].street)
        drafts[-1].street = heard.goal_street if is_short_for_it else drafts[-1].street
    if len(drafts) == 1:
        drafts[0].distance_m = drafts[0].distance_m or heard.whole_m
        if arrived and side and drafts[0].turn is None:
            drafts[0].turn = -2 if side == "left" else 2
    is_unsure = bool(DOES_NOT_KNOW.search(said))
    has_a_way = any(each.turn is not None or each.compass is not None or each.street for each in drafts)
    if not (arrived or has_a_way or ((drafts or beside) and not is_unsure)):
        return StreetDirections(goal=sought.text, knows=False, wrong_branch=wrong_branch)
    has_no_turn_to_come = len(drafts) == 1 and not drafts[0].has_length
    return StreetDirections(
        legs=tuple(each.leg() for each in drafts),
        goal=sought.text,
        from_corner=heard.from_corner,
        side=side,
        beside=beside,
        vague=not arrived and side is None and (bool(VAGUE.search(said)) or (has_no_turn_to_come and not beside)),
        arrived=arrived,
        wrong_branch=wrong_branch,
    )


def _goal_in(named: Named, given: str) -> Mark:
    if given.strip():
        known = find_names(f"go and find {given}").marks
        return known[0] if known and known[0].text else Mark(text=given.strip())
    if found := _SOUGHT.search(named.text):
        return named.marks[int(found[1] or found[2])]
    placed = [named.marks[int(number)] for number in _PLACED.findall(named.text)]
    return next((mark for mark in reversed(placed) if mark.text), Mark())


def _is_goal(named: Named, found: re.Match[str], sought: Mark) -> bool:
    mark = named.marks[int(found[1])]
    if mark.text:
        is_alike = mark.name in ("", sought.name) and mark.text.split()[:1] == sought.text.split()[:1]
        return is_alike or mark.text.lower() == sought.text.lower()
    # "The cafe is on your left."
    return bool(_PLACED.match(found.string, found.start())) and sought.name in (mark.name, "") and _is_last(found)


def _is_last(found: re.Match[str]) -> bool:
    """Whether no turn follows, nor any "it" that could be the goal."""
    return not _MORE_TO_COME.search(found.string, found.end(), found.end() + 200)


def _door(heard: Hearing, drafts: list[Draft], sought: Mark) -> tuple[Side | None, Mark | None]:
    """The goal's side, and what is by it."""
    if not drafts:
        return heard.side, heard.beside
    last, side, beside = drafts[-1], heard.side, heard.beside
    if side is None and heard.compass_side is not None and last.compass is not None:
        across = (heard.compass_side - last.compass) % 8
        side = None if across % 4 == 0 else "right" if across < 4 else "left"
    final = last.until or (last.passes[-1] if last.passes else None)
    # With no other word of where it is, the last thing seen is the goal.
    ends_on_a_mark = next((cue.kind for cue in reversed(heard.cues) if cue.kind in ("mark", "goal")), "") == "mark"
    could_be_it = final and sought.name in ("", final.name) and not (sought.text and final.text)
    if side is None and final and final.side and ends_on_a_mark and could_be_it:
        side = final.side
        last.until, last.passes = None, [each for each in last.passes if each != final]
    elif beside is None and last.until and not last.ends_at_junction:
        beside = last.until
    return side or heard.kept_side, beside


def _goes_far(draft: Draft) -> bool:
    counts = draft.blocks or draft.passed or draft.nth_junction or draft.to_end or draft.to_lights or draft.until_street
    return bool(counts or draft.passes or draft.until) or (draft.distance_m or 0) > _HERE_M
