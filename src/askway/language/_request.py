"""Telling a route from an order to find something and from a need, and knowing what would do."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Literal

from askway.language._kinds import is_known, names_in, usual_name
from askway.language._mentions import mentions_in
from askway.language._route_reader import read_directions

_ARTICLE = r"(?:(?:a|an|any|some|the|my|our|nearest|closest)\s+)*"
_FIND = re.compile(
    r"(?:(?:please,?|can you|could you|help me(?: to)?|go(?: and| to)?)\s+)*"
    r"(?:find|locate|seek|fetch|bring|get(?= me| an? )|show(?= me)|(?:look|search|hunt) for|where(?: is| are|'s)"
    r"|(?:go|navigate|take me) to(?= an? | any | the nearest | the closest ))(?: me)?\s+(.*)"
)
_NEED = re.compile(r"\b(i|i'm|i'd|i've|my|me|we|our|needs?|wants?|something|somewhere)\b")
_WISH = re.compile(r"(?:i|we)(?:'d| would| am|'m)? (?:need|want|like|require|wish|looking for) (?!you\b)")
_ORDER = re.compile(
    r"(?:^|[.,;:!?]\s*|\b(?:then|and|now|please|just|you|you will|you should|you'll) )"
    r"(?:go|walk|move|come|carry on|continue|proceed|keep going|stop|stay|wait|stand|enter|exit|leave|pass|follow|head"
    r"|veer|bear|face|climb|ascend|descend|cross|step|navigate|take (?:a|the|me)|make a"
    r"|turn(?! (?:on|off|up|down)\b))\b"
)
_REMARK = re.compile(r"(?:\S+ ){1,6}(?:is|are|has|have|must|should|needs?|tastes?)\b")
_LONGEST_NEED_WORDS = 30
_GOAL_ROOM = re.compile(r"\b(goal|target) room\b")
_NAME_ENDS = re.compile(
    r"[.!?;]|\s(?:in|on|near|by|next|beside|and|for|that|which|to|please|with|around|from|upstairs|downstairs)\b"
)
_GOAL_IS = re.compile(rf"\b(?:goal is|look for) {_ARTICLE}([a-z ]+)")
_HINT, _NAMED, _CUE, _EACH_MORE, _SECOND_BEST, _AGREEMENT = 1.0, 1.8, 2.0, 1.0, 0.7, 0.1


@dataclass(frozen=True, slots=True)
class Request:
    """`things` has each kind of object that would do, and how well, up to 1. A route, or a room to go to, has none."""

    kind: Literal["route", "object", "need"]
    things: Mapping[str, float] = field(default_factory=dict)

    @property
    def is_search(self) -> bool:
        return self.kind != "route"


def read_request(instruction: str) -> Request:
    text = " ".join(instruction.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace("_", " ").split())
    found, scores = _FIND.match(text), _cued(text)
    if not _WISH.match(text):
        if _GOAL_ROOM.search(text) or _ORDER.search(f"it {found[1]}" if found else text):
            return Request("route")
        if found and not found[1].startswith(("something", "somewhere", "anything", "a place", "a way")):
            return _asking_for(found[1])
        if not (found or _NEED.search(text) or _REMARK.match(text)):
            if 0 < len(text.split()) <= 2 and (is_known(usual_name(text.strip(".!?"))) or not scores):
                return _asking_for(text)
            if not scores or read_directions(instruction).legs[1:]:
                return Request("route")
        if len(text.split()) > _LONGEST_NEED_WORDS:
            return Request("route")
    best = max(scores.values(), default=1.0)
    return Request("need", {thing: score / best for thing, score in sorted(scores.items(), key=lambda each: -each[1])})


def _asking_for(phrase: str) -> Request:
    """A room is reached as a route's end is."""
    names = [usual_name(name) for name in _names(phrase)]
    is_a_room = any(each.is_room for name in names for each in mentions_in(name)[-1:] if not is_known(name))
    return Request("route") if is_a_room or not names else Request("object", dict.fromkeys(names, 1.0))


def thing_named_as_goal(answer: str) -> str | None:
    """ "mug" for "The goal is a mug, in a kitchen." A room is no thing."""
    found = _GOAL_IS.search(answer.lower())
    names = _names(found[1]) if found else []
    return next(iter(_asking_for(names[0]).things), None) if names else None


def useful_things() -> list[str]:
    """Every thing that is known to meet some need."""
    return sorted({thing for _, things in _uses() for thing in things})


def _names(text: str) -> list[str]:
    phrase = _NAME_ENDS.split(text)[0]
    return [name for each in re.split(r",| or |/", phrase) if (name := re.sub(f"^{_ARTICLE}", "", each.strip()))]


def _cued(text: str) -> dict[str, float]:
    words = f" {' '.join(re.findall('[a-z]+', text))} "
    votes: dict[str, list[float]] = {}
    for cues, things in _uses():
        if strength := max((_strength(cue) for cue in cues if _is_in(cue, words)), default=0):
            for thing, share in things.items():
                votes.setdefault(thing, []).append(strength * share)
    for thing in useful_things():
        if (f" {thing} " in words or f" {thing}s " in words) and f" to {thing} " not in words:
            votes.setdefault(thing, []).append(_NAMED)
    return {thing: max(each) + _AGREEMENT * (sum(each) - max(each)) for thing, each in votes.items()}


def _is_in(cue: str, words: str) -> bool:
    return all(f" {part.replace('.', ' ')}" in words for part in cue.lstrip("~").split("+"))


def _strength(cue: str) -> float:
    return _HINT if cue.startswith("~") else _CUE + _EACH_MORE * cue.count("+")


@cache
def _uses() -> list[tuple[list[str], dict[str, float]]]:
    lines = files(__package__).joinpath("needs.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [
        (cues.split(), {each.strip("()"): _SECOND_BEST if "(" in each else 1.0 for each in names_in(things)})
        for cues, things in rows
    ]
