"""Saying the same thing in other words: a control that shows whether players rely on each other's exact phrasing."""

import random
import re

from askway.language._lexicon import ROOMS, SYNONYMS, THINGS, WORDS_FOR
from askway.language._tokens import NUMBER_WORDS

_LENGTH = r"(\d+ metres?)"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), options)
    for pattern, options in [
        (rf"\bturn (left|right) and (?:walk|go) {_LENGTH}", (r"head \2 to your \1", r"take a \1 and carry on for \2")),
        (rf"\bhead (left|right) {_LENGTH}", (r"go \1 for \2", r"make a \1, \2")),
        (r"\b(?:bear|veer) (left|right)", (r"go slightly \1", r"angle \1", r"head diagonally \1")),
        (r"\b(?:turn|head) sharp (left|right)", (r"make a hard \1", r"turn \1 sharply")),
        (r"\bturn around|\bhead back", ("do a U-turn", "spin round", "turn back")),
        (r"\b(?:go|keep|continue) straight", ("head forward", "carry on ahead", "proceed onward")),
        (r", then ", ("; ", ". Next, ", " and then ", ". After that ")),
        (r"\bup the stairs|\bupstairs", ("up the steps", "up the staircase")),
        (r"\bdown the stairs|\bdownstairs", ("down the steps", "down the staircase")),
        (r"\bI think you're", ("Sounds like you are", "You must be", "My guess is you're")),
        (r"\bthe goal room|\bthe goal", ("our destination", "the target room")),
        (r"\btell me", ("let me know",)),
        (r"\bask me again", ("check with me again", "call me")),
        (r"\bI'm in", ("I am standing in", "I'm now inside", "this is")),
        (r"\bI (?:can )?see ([^,.]+?)(?<!ahead) (ahead|behind me|on my (?:left|right))(?=[,.])", (r"\2 there is \1",)),
        (r"\bI can see|\bI see|\bThere's", ("I notice", "I spot", "there is")),
        (r"\bahead on my (left|right)", (r"to my front \1", r"ahead and to the \1")),
        (r"\bbehind me on the (left|right)", (r"to my rear \1", r"over my \1 shoulder")),
        (r"(?<!ahead )\bon my (left|right)", (r"to the \1", r"on the \1-hand side")),
        (r"\bI can go", ("I could walk", "the ways out are", "paths lead")),
        (r"\bhalf (left|right)", (r"diagonally \1", r"slightly \1")),
        (r"\bSince we last spoke", ("Since my last question", "Since I last asked")),
        (r"\bthat spot is now", ("where I was is", "that place lies")),
        (r"\bmetres\b", ("meters", "m")),
    ]
]
_NOUNS = sorted((word for word, name in SYNONYMS.items() if name in THINGS | ROOMS), key=len, reverse=True)
_NOUN = re.compile(rf"\b(?:(an?) )?({'|'.join(_NOUNS)})\b")
_REWRITE_SHARE = 0.8


def reword(text: str, *, rng: random.Random, max_words: int = 80) -> str:
    """Swap phrasings, word order, synonyms and ways of writing numbers, staying within `max_words`."""
    room = max_words - len(text.split())

    def swap(old: str, new: str) -> str:
        nonlocal room
        growth = len(new.split()) - len(old.split()) + new.startswith(" ") - old.startswith(" ")
        if growth > room or rng.random() > _REWRITE_SHARE:
            return old
        room -= growth
        return new

    def other_noun(match: re.Match[str]) -> str:
        word = rng.choice(WORDS_FOR.get(SYNONYMS[match[2]], (match[2],))[:4])
        article = "" if not match[1] else "an " if word[0] in "aeio" else "a "
        return swap(match[0], article + word)

    for pattern, options in _REWRITES:
        text = pattern.sub(lambda match: swap(match[0], match.expand(rng.choice(options))), text)  # noqa: B023
    text = _NOUN.sub(other_noun, text)
    text = re.sub(r"\b(1?\d)\b(?= m)", lambda match: swap(match[0], NUMBER_WORDS[int(match[0])]), text)
    return re.sub(r"(^|[.?!] )([a-z])", lambda match: match[1] + match[2].upper(), text)
