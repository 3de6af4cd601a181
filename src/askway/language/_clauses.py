"""Cutting directions into clauses, and telling those that move the listener from the rest."""

from collections.abc import Sequence

from askway.language._lexicon import word_set
from askway.language._tokens import Token

TURNING = word_set("turn turning make making hang face rotate pivot swing spin bear veer angle")
HALTING = word_set("stop stopping wait waiting stand halt stay remain")
SPEAKING = word_set("tell ask let describe report call message check")
_GOING = word_set("""
    go going walk walking head heading move proceed continue keep carry follow take enter entering exit exiting leave
    pass cross climb ascend descend step travel advance come get stroll run
""")
VERBS = TURNING | HALTING | _GOING
_BEFORE_A_NOUN = word_set("the a an first second third last top bottom")


def clauses_of(sentence: Sequence[Token]) -> list[list[Token]]:
    """Cut at marks, at "then", before each verb, and between two stretches joined by "and"."""
    clauses: list[list[Token]] = [[]]
    for index, token in enumerate(sentence):
        rest = (each for each in sentence[index + 1 : index + 4] if each.word not in ("to", "the", "a"))
        following = next(rest, token)
        joins_stretches = token.word == "and" and (
            following.kind == "direction"
            or following.word in SPEAKING
            or following.word in ("into", "past", "up", "down")
        )
        if token.kind == "mark" or token.word == "then" or joins_stretches:
            clauses.append([])
            continue
        has_verb = any(_is_verb(clauses[-1], at) for at in range(len(clauses[-1])))
        if has_verb and _is_verb(sentence, index):
            clauses.append([])
        clauses[-1].append(token)
    return [part for clause in clauses if clause for part in _in_order_of_doing(clause)]


def _in_order_of_doing(clause: list[Token]) -> list[list[Token]]:
    """In "turn left after 4 metres" the walk comes first."""
    for index, token in enumerate(clause[:-1]):
        lengths = [each for each in clause[index + 1 : index + 3] if each.kind == "distance"]
        if token.word == "after" and lengths and any(each.kind == "direction" for each in clause):
            return [lengths, [each for each in clause if each is not token and each is not lengths[0]]]
    return [clause]


def _is_verb(tokens: Sequence[Token], index: int) -> bool:
    """Tell "turn left" from "a left turn", and "exit the room" from "the exit"."""
    if tokens[index].word not in VERBS or tokens[index].written == "steps":
        return False
    if index == 0:
        return True
    before = tokens[index - 1]
    is_noun = before.kind == "direction" and tokens[index].word == "turn" and index > 1
    return not (is_noun and tokens[index - 2].word != "turn") and before.word not in _BEFORE_A_NOUN


def is_movement(clause: Sequence[Token]) -> bool:
    words = {token.word for token in clause}
    if any(token.kind == "distance" for token in clause):
        return True
    if words & SPEAKING and "me" in words:
        return False
    return bool({token.word for index, token in enumerate(clause) if _is_verb(clause, index)} - HALTING - {"get"})


def is_forbidding(clause: Sequence[Token]) -> bool:
    """Whether it says what not to do, as "don't go left" does."""
    first_verb = next((index for index in range(len(clause)) if _is_verb(clause, index)), 1)
    return any(token.word in ("not", "never", "no") for token in clause[:first_verb])
