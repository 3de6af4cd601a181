"""The one reader of directions: for our guides' answers and for people's instructions alike."""

from collections.abc import Sequence
from dataclasses import replace

from askway.language._arrival import says_arrived
from askway.language._clauses import HALTING, SPEAKING, TURNING, VERBS, clauses_of, is_forbidding, is_movement
from askway.language._lexicon import ROOMS, THINGS, word_set
from askway.language._mentions import Mention, find_mentions
from askway.language._route import Directions, Leg
from askway.language._tokens import Token, sentences

_LEAVING = word_set("exit exiting leave leaving out from away")
_PASSING = word_set("past passed pass passing through across cross along around between down up follow keeping via")
_REACHING = word_set(
    "to into enter entering towards toward until till at near beside next by in inside reach front onto"
)
_UP = word_set("up upstairs climb climbing ascend ascending upward upwards")
_DOWN = word_set("down downstairs descend descending downward downwards")
_STAIRS = word_set("stairs step steps flight upstairs downstairs climb ascend descend landing")
_CROSSING = word_set("exit exiting leave leaving enter entering out outside inside through across into")
_BETWEEN_ROOMS = word_set("exit exiting leave leaving enter entering out into")
_AT_THE_TURN = word_set("at by after")
_GOAL = word_set("goal target destination")
_REMARKS = word_set("think sound seem guess believe reckon alike similar sure look appear found suspect bet")
_MAX_LEGS = 40


def read_directions(text: str) -> Directions:
    """Understand a route, an answer or a goal hint. What cannot be understood is left out."""
    legs: list[Leg] = []
    goal: list[Mention] = []
    queried: list[Mention] = []
    report_back = False
    for sentence in sentences(text):
        asks = sentence[-1].word == "?"
        topic = None
        for clause in clauses_of(sentence):
            words = {token.word for token in clause}
            mentions = [mention for _, mention in find_mentions(clause)]
            moves = is_movement(clause)
            if (words & SPEAKING and not moves and words & {"me", "again", "back"}) or (asks and not moves):
                topic, report_back = "question", True
            elif words & _GOAL and not moves:
                topic = "goal"
                if (pointer := _read_leg(clause)).turn or pointer.side or pointer.climb:
                    legs.append(pointer)
            elif not moves and topic is None and (words & _REMARKS or _says_where_you_are(clause)):
                topic = "remark"
            elif moves:
                topic = None
            if topic == "question":
                queried += mentions
            elif topic == "goal":
                goal += mentions
            elif topic is None and not is_forbidding(clause):
                _add_leg(legs, _read_leg(clause), words)
    walks = any(not leg.halts for leg in legs)
    has_bearing = any(leg.turn or leg.side or leg.distance_m or leg.climb for leg in legs if not leg.halts)
    heads_somewhere = any(_is_known(each) for leg in legs if not leg.halts for each in leg.passing + leg.reaching)
    arrived = says_arrived(text) and not (has_bearing or heads_somewhere or any(map(_is_known, queried)))
    return Directions(
        legs=tuple(legs[:_MAX_LEGS]) if walks and not arrived else (),
        goal=tuple(goal),
        arrived=arrived,
        report_back=report_back and not arrived,
        queried=tuple(queried),
    )


def _says_where_you_are(clause: Sequence[Token]) -> bool:
    text = " ".join(token.word for token in clause)
    return text.removeprefix("ok ").removeprefix("okay ").startswith(("you are", "you must be", "you may", "you might"))


def _read_leg(clause: Sequence[Token]) -> Leg:
    words = {token.word for token in clause}
    found: dict[str, list[Mention]] = {"leaving": [], "passing": [], "reaching": []}
    first_mention = len(clause)
    for index, mention in find_mentions([Token("mark", ",", ",") if each.word in VERBS else each for each in clause]):
        found[_relation(clause[:index])].append(_as_landmark(mention))
        first_mention = min(first_mention, index)
    halts = bool(words & HALTING) and not any(token.kind == "distance" for token in clause)
    turn = side = None
    for index, token in enumerate(clause):
        if token.kind == "direction" and not turn:
            before = {each.word for each in clause[max(index - 2, 0) : index]}
            describes_a_thing = bool(before & {"on", "to", "at"}) and index > first_mention
            if halts:
                side = int(token.value) if token.value % 4 else None
            elif describes_a_thing or ("on" in before and not before & VERBS):
                side = int(token.value) if not found["passing"] or words & {"through", "take"} else side
            else:
                turn = int(token.value)
    if turn in (2, 6) and words & {"bear", "veer", "angle"}:
        turn = 1 if turn == 2 else 7
    return Leg(
        turn=turn,
        side=side,
        distance_m=next((token.value for token in clause if token.kind == "distance"), None),
        climb=_climb(clause, halts),
        leaving=_known_first(found["leaving"]),
        passing=_known_first(found["passing"]),
        reaching=_known_first(found["reaching"]),
        crosses=bool(words & _BETWEEN_ROOMS) and not halts,
        halts=halts,
    )


def _climb(clause: Sequence[Token], halts: bool) -> int:
    words = [token.word for token in clause]
    # "Down the hall" goes down nothing.
    level = {at for at, mention in find_mentions(clause) if mention.is_room and "to" not in words[max(at - 2, 0) : at]}
    cues = {word for at, word in enumerate(words) if word not in ("up", "down") or not level & {at + 1, at + 2}}
    if not cues & _STAIRS:
        return {"up": 1, "down": -1}.get(words[-1], 0) if len(words) <= 3 else 0
    if not halts and "to" in cues and not cues & (_UP | _DOWN):
        return -1 if "bottom" in cues else 1 if "top" in cues else 0
    return -1 if cues & _DOWN else 1 if cues & _UP else 0


def _as_landmark(mention: Mention) -> Mention:
    """A "bathroom doorway" is found by looking for the bathroom."""
    rooms = [trait for trait in mention.traits if trait in ROOMS]
    return Mention(rooms[-1]) if rooms and mention.name in ("door", "entryway") else mention


def _known_first(mentions: list[Mention]) -> tuple[Mention, ...]:
    return tuple(sorted(dict.fromkeys(mentions), key=lambda each: not _is_known(each)))


def _is_known(mention: Mention) -> bool:
    return mention.name in THINGS or mention.is_room


def _relation(before: Sequence[Token]) -> str:
    turns = any(token.word in TURNING or token.word == "take" for token in before)
    for token in reversed(before):
        if turns and token.word in _AT_THE_TURN and not any(each.kind == "distance" for each in before):
            return "leaving"
        for relation, cues in (("leaving", _LEAVING), ("passing", _PASSING), ("reaching", _REACHING)):
            if token.word in cues:
                return relation
    return "reaching"


def _add_leg(legs: list[Leg], leg: Leg, words: set[str]) -> None:
    """Append a leg, or fold it into the last one where the two clauses describe a single stretch."""
    if leg == Leg(halts=True) or (leg == Leg() and not words & _CROSSING):
        return
    last = legs[-1] if legs else None
    is_verbless = not words & VERBS
    if last is not None and last.halts and is_verbless and leg.turn is None:
        legs[-1] = replace(last, reaching=last.reaching + leg.reaching)
        return
    if last is not None and not leg.turn and not leg.halts and not last.halts:
        only_turned = last.turn is not None and last == Leg(turn=last.turn)
        adds_detail = (
            is_verbless and leg.turn is None and leg.distance_m is None and not (last.reaching and "into" in words)
        )
        adds_length = last.distance_m is None and leg.distance_m is not None and not last.reaching
        if only_turned or adds_detail or adds_length:
            legs[-1] = replace(
                last,
                side=last.side or leg.side,
                distance_m=last.distance_m if leg.distance_m is None else leg.distance_m,
                climb=last.climb or leg.climb,
                leaving=last.leaving + leg.leaving,
                passing=last.passing + leg.passing,
                reaching=last.reaching + leg.reaching,
                crosses=last.crosses or leg.crosses,
            )
            return
    legs.append(leg)
