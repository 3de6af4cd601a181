"""Putting right a shop's name that is a slip of the finger away from its sign."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from askway.language.streets._vocabulary import COMMON, SHOPS

_WORD = re.compile(r"[^\W\d_]+")


def respelled(text: str, signs: Iterable[str]) -> str:
    """Each word of a name may have one slip. Of two signs that fit as well, the earlier is taken."""
    names = {tuple(_WORD.findall(sign.lower())): sign for sign in signs}
    found = list(_WORD.finditer(text))
    words, lengths = [each[0].lower() for each in found], sorted({len(name) for name in names if len(name) > 1})
    said, done = "", 0
    for at, first in enumerate(found):
        runs = [tuple(words[at : at + length]) for length in lengths]
        # "Looking for pizza" is not Fox Pizza misspelt.
        if first.start() < done or words[at] in COMMON or words[at] in SHOPS or any(run in names for run in runs):
            continue
        fitting = [name for name in names for run in runs if len(run) == len(name) and all(map(_is_near, run, name))]
        if best := min(fitting, key=lambda name: sum(map(str.__ne__, words[at:], name)), default=None):
            said, done = said + text[done : first.start()] + names[best], found[at + len(best) - 1].end()
    return said + text[done:]


def _is_near(one: str, other: str) -> bool:
    """The same, but for a letter that is added, dropped, changed or swapped with the next."""
    if abs(len(one) - len(other)) > 1:
        return False
    same = next((at for at, (mine, theirs) in enumerate(zip_longest(one, other)) if mine != theirs), len(one))
    one, other = one[same:], other[same:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one[1::-1] + one[2:] == other
