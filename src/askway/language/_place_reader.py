"""Understanding what a navigator says about where it is, be it our agent or a person."""

import re
from collections.abc import Sequence

from askway.language._mentions import Mention, find_mentions
from askway.language._tokens import Token, sentences
from askway.language._whereabouts import Displacement, Whereabouts

_SINCE = re.compile(
    r"\b(since|last|previous|earlier|before)\b.*\b(spoke|asked|talked|spot|question|time|message|place)\b"
    r"|\b(that|old) (spot|place|point)\b|\bwhere i (was|stood|asked|called)\b"
)
_WAYS = re.compile(
    r"\b(can|could|able to|possible to|free to)( only| also| either)? (go|walk|move|head|continue|proceed|carry)\b"
    r"|^(ways? (out|on)|exit|option)\b|\bthere (is|are)( \w+){0,2} (ways?|walkway|route|opening|exit)\b"
    r"|\b(ways?|walkway|route|option|opening|exit|choice|direction)\b.*\b(are|is|lead|go|open|run|lie)\b"
)
_TURNED = re.compile(r"^i (have )?(not )?(turned|rotated)( to)?( the| my)?$")
_STILL = re.compile(r"\bnot moved\b|(?<!not in the )(?<!not at the )\bsame (spot|place)\b")
_ELSEWHERE = re.compile(r"^i (was|came from|started) (in|at|from|the|an?)\b|^(is|where is) the (goal|target)\b")
_OWN_MOVE = re.compile(r"\bi (have )?(went|gone|walked|moved|come|came)\b")
_INSIDE = re.compile(
    r"\b(in|inside|at|on|entered|reached|is|like)( (an?|the|some|what|looks|seems|like|kind|sort|of|to|be))*$"
)
_NEGATIONS = frozenset(("no", "not", "nor", "neither", "without", "never"))
_UP = frozenset(("up", "upstairs", "higher", "above", "upward", "upwards", "ascending", "rising"))
_DOWN = frozenset(("down", "downstairs", "lower", "below", "downward", "downwards", "descending", "beneath"))


def read_whereabouts(text: str) -> Whereabouts:
    """Understand a description of a place. What cannot be understood is left out."""
    room = None
    seen: list[tuple[Mention, int | None]] = []
    unseen: list[Mention] = []
    ways: set[int] = set()
    stairs: list[tuple[int | None, int]] = []
    about_moving: list[Token] = []
    last_spot = None
    for sentence in _statements(text):
        words = _plain(sentence)
        has_direction = any(token.kind == "direction" for token in sentence)
        if _ELSEWHERE.search(words):
            continue
        if _STILL.search(words):
            last_spot = Displacement(distance_m=0, turn=0)
        elif (_SINCE.search(words) or _TURNED.search(words)) and sentence[-1].word != "?":
            about_moving += sentence
        elif _WAYS.search(words) and has_direction and sentence[-1].word != "?":
            for part in _parts(sentence, also_at=("or", "and")):
                directions = [int(token.value) for token in part if token.kind == "direction"]
                ways.update(directions)
                stairs += [(direction, climb) for direction in directions if (climb := _climb(part))]
        else:
            for part, direction in _directed_parts(sentence):
                for index, mention in find_mentions(part):
                    if _NEGATIONS & {token.word for token in part[:index]}:
                        unseen.append(mention)
                    elif room is None and mention.is_room and _is_inside(part[:index], direction):
                        room = mention
                    else:
                        seen.append((mention, direction))
                    if mention.name == "stairs" and (climb := _climb(part)):
                        stairs.append((direction, climb))
    return Whereabouts(
        room=room,
        seen=tuple(seen),
        unseen=tuple(unseen),
        ways=frozenset(ways),
        stairs=tuple(stairs),
        last_spot=last_spot or _read_displacement(about_moving),
    )


def _statements(text: str) -> list[list[Token]]:
    """Sentences, cut again wherever the speaker begins afresh with "I" or "there"."""
    statements: list[list[Token]] = []
    for sentence in sentences(text):
        statements.append([])
        for index, token in enumerate(sentence):
            after = [each.word for each in sentence[index + 1 : index + 3]]
            begins = after[:1] == ["i"] or after in (["there", "is"], ["there", "are"])
            # In "on my left, there is a bed" the direction belongs with what follows.
            has_content = any(each.word in ("i", "is", "are") for each in statements[-1]) or token.word in ("no", "yes")
            if token.word == ";" or (begins and has_content and token.word in (",", "and", "but", "now", "no", "yes")):
                statements.append([])
            else:
                statements[-1].append(token)
    return [statement for statement in statements if statement]


def _is_inside(before: Sequence[Token], direction: int | None) -> bool:
    """Tell "I'm in a study with a desk ahead" from "ahead is a study"."""
    words = _plain(before)
    return bool(_INSIDE.search(words)) and (direction is None or bool(re.search(r"\bam (\w+ )?in", words)))


def _plain(tokens: Sequence[Token]) -> str:
    return " ".join(token.word for token in tokens if token.kind == "word")


def _climb(tokens: Sequence[Token]) -> int:
    """Which way stairs lead. From the top of them they lead down."""
    words = {token.word for token in tokens}
    return 1 if words & (_UP | {"bottom", "foot", "base"}) else -1 if words & (_DOWN | {"top"}) else 0


def _parts(tokens: Sequence[Token], also_at: Sequence[str] = ()) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "mark" or token.word in also_at:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def _directed_parts(sentence: Sequence[Token]) -> list[tuple[list[Token], int | None]]:
    """Pieces of a sentence with the direction of each, which may come before its things or after them."""
    pieces: list[tuple[list[Token], int | None]] = []
    carried = None
    parts = _parts(sentence, also_at=("but", "while"))
    for part in parts:
        places = [index for index, token in enumerate(part) if token.kind == "direction"]
        things = [index for index, _ in find_mentions(part)]
        if not places:
            facing = next((index for index, token in enumerate(part) if token.word == "facing"), len(part))
            pieces += [(part[:facing], carried), (part[facing:], 0)]
            continue
        if not things and carried is None and part is parts[-1]:
            # "A desk, and a lamp, on my left."
            pieces = [(piece, int(part[places[0]].value) if said is None else said) for piece, said in pieces]
        leads = not things or places[0] < things[0]
        cuts = [0, *places[1:], len(part)] if leads else [0, *(index + 1 for index in places[:-1]), len(part)]
        pieces += [(part[cuts[at] : cuts[at + 1]], int(part[index].value)) for at, index in enumerate(places)]
        carried = pieces[-1][1] if leads else None
    return pieces


def _read_displacement(tokens: Sequence[Token]) -> Displacement | None:
    distance_m = direction = turn = None
    height_m = 0.0
    for part in _parts(tokens, also_at=("and", "so")):
        words = {token.word for token in part}
        said = next((int(token.value) for token in part if token.kind == "direction"), None)
        lengths = [token.value for token in part if token.kind == "distance"]
        if words & {"turned", "turn", "rotated", "swung", "facing", "face"} and not lengths:
            turn = said if said is not None else 0 if words & (_NEGATIONS | {"same"}) else turn
            continue
        if lengths and words & (_UP | _DOWN):
            height_m = lengths.pop() * (1 if words & _UP else -1)
        if lengths or "here" in words:
            distance_m = lengths[0] if lengths else 0.0
        # "I went left" is told from the old heading, so it does not say where the old spot lies now.
        direction = direction if said is None or _OWN_MOVE.search(_plain(part)) else said
    if distance_m is None:
        return None
    return Displacement(distance_m=distance_m, direction=direction, height_m=height_m, turn=turn)
