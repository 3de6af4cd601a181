"""The one reader of directions: for our guides' answers and for people's instructions alike."""

from collections.abc import Sequence
from dataclasses import replace

from askway.language._mentions import Mention, find_mentions
from askway.language._route import Directions, Leg
from askway.language._tokens import Token, sentences


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TURNING = _words("turn turning make making hang face rotate pivot swing spin bear veer angle")
_HALTING = _words("stop stopping wait waiting stand halt stay remain")
_GOING = _words("""
    go going walk walking head heading move proceed continue keep carry follow take enter entering exit exiting leave
    pass cross climb ascend descend step travel advance come get stroll run
""")
_VERBS = _TURNING | _HALTING | _GOING
_LEAVING = _words("exit exiting leave leaving out from away")
_PASSING = _words("past passed pass passing through across cross along around between down up follow with keeping via")
_REACHING = _words("to into enter entering towards toward until till at near beside next by in inside reach front onto")
_UP = _words("up upstairs climb climbing ascend ascending top upward upwards")
_DOWN = _words("down downstairs descend descending bottom downward downwards")
_STAIRS = _words("stairs step steps flight upstairs downstairs climb ascend descend landing")
_GOAL = _words("goal target destination")
_NEGATIONS = _words("not no nope never almost nearly")
_DOUBTS = _words("may might maybe perhaps possibly if whether unsure")
_AGREEMENT = _words("yes yep yeah correct exactly arrived congratulation")
_SPEAKING = _words("tell ask let describe report call message check")
_REMARKS = _words("think sound seem guess believe reckon alike similar sure look appear found suspect bet")
_MAX_LEGS = 40


def read_directions(text: str) -> Directions:
    """Understand a route, an answer or a goal hint. What cannot be understood is left out."""
    legs: list[Leg] = []
    goal: list[Mention] = []
    queried: list[Mention] = []
    affirmed = denied = report_back = False
    for sentence in sentences(text):
        asks = sentence[-1].word == "?"
        topic = None
        for clause in _clauses(sentence):
            words = {token.word for token in clause}
            mentions = [mention for _, mention in find_mentions(clause)]
            moves = _is_movement(clause)
            if words & _SPEAKING and not moves and words & {"me", "again", "back"}:
                topic, report_back = "question", True
            elif asks and not moves:
                topic, report_back = "question", True
            elif words & _GOAL and not moves:
                topic = "goal"
            elif not moves and topic is None and (words & _REMARKS or _says_where_you_are(clause)):
                topic = "remark"
            elif moves:
                topic = None
            denied |= bool(words & _NEGATIONS) or bool(words & _DOUBTS)
            affirmed |= bool(words & _AGREEMENT) or _says_arrived(clause)
            if topic == "question":
                queried += mentions
            elif topic == "goal":
                goal += mentions
            elif topic is None:
                _add_leg(legs, _read_leg(clause), is_verbless=not words & _VERBS)
    walks = any(not leg.halts for leg in legs)
    arrived = affirmed and not (denied or walks or report_back)
    return Directions(
        legs=tuple(legs[:_MAX_LEGS]) if walks else (),
        goal=tuple(goal or (legs[-1].reaching if legs and not report_back else ())),
        arrived=arrived,
        report_back=report_back,
        queried=tuple(queried),
    )


def _clauses(sentence: Sequence[Token]) -> list[list[Token]]:
    """Cut at marks, at "then", before each verb, and between two stretches joined by "and"."""
    clauses: list[list[Token]] = [[]]
    for index, token in enumerate(sentence):
        following = sentence[index + 1] if index + 1 < len(sentence) else token
        joins_stretches = token.word == "and" and (following.kind == "direction" or following.word in _SPEAKING)
        if token.kind == "mark" or token.word == "then" or joins_stretches:
            clauses.append([])
            continue
        if _is_verb(sentence, index) and any(_is_verb(clauses[-1], at) for at in range(len(clauses[-1]))):
            clauses.append([])
        clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def _is_verb(tokens: Sequence[Token], index: int) -> bool:
    """Tell "turn left" from "a left turn", and "exit the room" from "the exit"."""
    if tokens[index].word not in _VERBS or tokens[index].written == "steps":
        return False
    if index == 0:
        return True
    before = tokens[index - 1]
    is_noun = (
        before.kind == "direction" and tokens[index].word == "turn" and index > 1 and tokens[index - 2].word != "turn"
    )
    return not is_noun and before.word not in ("the", "a", "an", "first", "second", "third", "last", "top", "bottom")


def _is_movement(clause: Sequence[Token]) -> bool:
    verbs = {token.word for index, token in enumerate(clause) if _is_verb(clause, index)}
    if any(token.kind == "distance" for token in clause):
        return True
    if {token.word for token in clause} & _SPEAKING and "me" in {token.word for token in clause}:
        return False
    return bool(verbs - _HALTING - {"get"})


def _says_where_you_are(clause: Sequence[Token]) -> bool:
    text = " ".join(token.word for token in clause)
    return text.removeprefix("ok ").removeprefix("okay ").startswith(("you are", "you must be", "you may", "you might"))


def _says_arrived(clause: Sequence[Token]) -> bool:
    text = " ".join(token.word for token in clause)
    if any(
        phrase in text for phrase in ("made it", "found it", "you are there", "that is it", "right place", "right room")
    ):
        return True
    is_here = any(phrase in text for phrase in ("that is", "this is", "you are", "you have", "it is"))
    return is_here and any(word in text for word in _GOAL)


def _read_leg(clause: Sequence[Token]) -> Leg:
    words = {token.word for token in clause}
    found: dict[str, list[Mention]] = {"leaving": [], "passing": [], "reaching": []}
    first_mention = len(clause)
    for index, mention in find_mentions([Token("mark", ",", ",") if each.word in _VERBS else each for each in clause]):
        found[_relation(clause[:index])].append(mention)
        first_mention = min(first_mention, index)
    turn = side = None
    for index, token in enumerate(clause):
        if token.kind == "direction" and not turn:
            before = {each.word for each in clause[max(index - 2, 0) : index]}
            describes_a_thing = bool(before & {"on", "to", "at"}) and index > first_mention
            if describes_a_thing or "on" in before:
                side = int(token.value) if not found["passing"] or words & {"through", "take"} else side
            else:
                turn = int(token.value)
    if turn in (2, 6) and words & {"bear", "veer", "angle"}:
        turn = 1 if turn == 2 else 7
    climb = 0
    if words & _STAIRS:
        climb = -1 if words & _DOWN else 1 if words & _UP else 0
    return Leg(
        turn=turn,
        side=side,
        distance_m=next((token.value for token in clause if token.kind == "distance"), None),
        climb=climb,
        leaving=tuple(found["leaving"]),
        passing=tuple(found["passing"]),
        reaching=tuple(found["reaching"]),
        halts=bool(words & _HALTING) and not any(token.kind == "distance" for token in clause),
    )


def _relation(before: Sequence[Token]) -> str:
    for token in reversed(before):
        for relation, cues in (("leaving", _LEAVING), ("passing", _PASSING), ("reaching", _REACHING)):
            if token.word in cues:
                return relation
    return "reaching"


def _add_leg(legs: list[Leg], leg: Leg, *, is_verbless: bool) -> None:
    """Append a leg, or fold it into the last one where the two clauses describe a single stretch."""
    if leg == Leg() or leg == Leg(halts=True):
        return
    last = legs[-1] if legs else None
    if last is not None and not leg.turn and not leg.halts and not last.halts:
        only_turned = last == Leg(turn=last.turn)
        adds_detail = is_verbless and leg.turn is None and leg.distance_m is None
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
            )
            return
    legs.append(leg)
