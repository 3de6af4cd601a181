"""The plan as rules write it."""

import re
from functools import lru_cache

from askway.agents.mic._parts import Goal, Scene, Situation
from askway.agents.mic._rooms import HALLWAY, STAIRS, kind_named, kind_of, next_room, usual_room, within
from askway.language import FABRIC, Mention, mentions_in, read_errand

_LEAD_IN = re.compile(r"^(?:(?:and|then|now)\b[\s,]*)+|(?:[\s,]+(?:and|then))*[\s,.]*$")
_MOVES_ON = re.compile(r"(?:walk|go|enter|follow|cross|pass|continue|head|step|proceed|move|reach|take)\b")
# These words are about the demonstration's own house, and say nothing true of this one.
_PARTICULAR = re.compile(r"\b(?:left|right|straight|ahead|turn|first|second|third|last|end|stop|wait|past|out|exit)\b")
_ON_THE_WAY = re.compile(r"\b(?:down|through|across|along|past|off|from|of) (?:the|a|this) $")
_SAID_WAY = re.compile(r"\b(up|down) ?(?:the )?stair|\b(climb|ascend|descend)")
_MAX_BORROWED_WORDS = 9


class RuleWriter:
    def target(self, instruction: str) -> str | None:
        return _goal(instruction)[0].target

    def room(self, instruction: str, target: str | None) -> str | None:
        return _goal(instruction)[0].room

    def step(self, situation: Situation) -> str:
        goal, level = _goal(situation.instruction)
        scene, here = situation.scene, kind_of(situation.scene.room)
        if scene.room is None:
            return _step_unseen(situation, goal)
        if here is not None and here == kind_of(goal.room):
            return _search(goal, scene)
        visited = frozenset(filter(None, (kind_of(each.room) for each in situation.scenes)))
        shown = _rooms_along(situation.demonstration)
        # An order that names no room may be about one like that where its demonstration ends.
        wanted = kind_of(goal.room) or (shown[-1] if shown else None)
        if wanted in (here, None) or (goal.room is None and _sees_target(goal, scene)):
            return _search(goal, scene)
        if here == STAIRS or (level and STAIRS in scene.objects and STAIRS not in visited):
            return f"{_take_stairs(level, situation.demonstration)} towards the {goal.room or wanted}"
        there = next_room(here, wanted, shown, visited) if here and wanted else HALLWAY
        if there == STAIRS:
            onward = _take_stairs(level, situation.demonstration)
        else:
            onward = _borrowed(situation, there) or f"enter the {goal.room if goal.room and there == wanted else there}"
        return f"leave the {scene.room if here else 'room'} and {onward}"


@lru_cache(maxsize=32768)
def _goal(instruction: str) -> tuple[Goal, int]:
    """The goal, and 1 or -1 if it is said to be on an upper floor or the lowest."""
    errand, text = read_errand(instruction), " ".join(instruction.lower().split())
    target = _as_written(errand.target, text) if errand.target else None
    rooms = [(each.written[-1], each.is_room) for each in mentions_in(instruction) if kind_named(each)]
    # In "go down the hallway to the bathroom" the first room is only on the way.
    ends = [name for name, _ in rooms if not _ON_THE_WAY.search(text[: max(text.find(name), 0)])]
    named = next(iter(ends or [name for name, is_room in rooms if is_room]), None)
    return Goal(target, named or (target and usual_room(target))), errand.level


def _as_written(mention: Mention, text: str) -> str:
    """A mention keeps its best-known word last, so "soap dispenser" must be put back in order."""
    *others, name = mention.written
    orders = (" ".join([*others[:at], name, *others[at:]]) for at in range(len(others), -1, -1))
    return next((phrase for phrase in orders if phrase in text), name)


@lru_cache(maxsize=32768)
def _rooms_along(demonstration: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, (kind_named(each) for step in demonstration for each in mentions_in(step))))


def _sees_target(goal: Goal, scene: Scene) -> bool:
    wanted = {each.name for each in mentions_in(goal.target or "")}
    return any(each.name in wanted for thing in scene.objects for each in mentions_in(thing))


def _search(goal: Goal, scene: Scene) -> str:
    if goal.target is None:
        return f"look around the {scene.room}"
    verb = "stop by" if _sees_target(goal, scene) else "look for"
    return f"{verb} the {goal.target} here {within(scene.room or 'room')}"


def _take_stairs(level: int, demonstration: tuple[str, ...]) -> str:
    if not level and (said := _SAID_WAY.search(" ".join(demonstration).lower())):
        level = -1 if (said[1] or said[2]) in ("down", "descend") else 1
    return {1: "go up the stairs", -1: "go down the stairs", 0: "take the stairs"}[level]


def _borrowed(situation: Situation, there: str) -> str | None:
    """The demonstration's words for going to that room, if they name nothing that is not in sight."""
    in_sight = {each.name for thing in situation.scene.objects for each in mentions_in(thing)}
    for step, rooms, things in _portable_steps(situation.demonstration):
        if rooms == {there} and things <= in_sight and not any(step in earlier for earlier in situation.steps):
            return step
    return None


@lru_cache(maxsize=32768)
def _portable_steps(demonstration: tuple[str, ...]) -> list[tuple[str, set[str], set[str]]]:
    """Those steps that could be said in another house, each with its rooms and its things."""
    portable = []
    for step in (_LEAD_IN.sub("", each.lower()) for each in demonstration):
        if _MOVES_ON.match(step) and not _PARTICULAR.search(step) and len(step.split()) <= _MAX_BORROWED_WORDS:
            mentions = mentions_in(step)
            things = {each.name for each in mentions if not kind_named(each)} - FABRIC - {"cross", "step"}
            portable.append((step, set(filter(None, map(kind_named, mentions))), things))
    return portable


def _step_unseen(situation: Situation, goal: Goal) -> str:
    """With no scene to go by, the demonstration is followed as it stands, and only its end is the order's own."""
    number, demonstration = len(situation.steps), situation.demonstration
    if number < len(demonstration) - 1 or not goal.target:
        return _LEAD_IN.sub("", demonstration[min(number, len(demonstration) - 1)]) or "go on"
    return f"look for the {goal.target}" + (f" {within(goal.room)}" if goal.room else "")
