"""Finding the streets, landmarks and lengths in a text, whatever its letter case."""

import re
from dataclasses import dataclass, field

from askway.language._lexicon import word_set
from askway.language.streets._directions import Mark
from askway.language.streets._vocabulary import COMMON, COUNTS, ORDINALS, SHOPS, STREET_ENDINGS, THINGS
from askway.language.streets._wording import LENGTH, metres_in, plain_wording

_KINDS = SHOPS | THINGS
_BEFORE_A_STREET = word_set("onto on along down up into hit hits reach follow cross crossing at to take meets becomes")
_BEFORE_A_SHOP = word_set("the past pass passing opposite beside find see called for from near by")
_ARTICLES = word_set("a an the")
_LONGEST_NAME = 3
_CALLED = re.compile(r"\bM(\d+) (?:, )?(?:called|named) (?:the )?M(\d+)\b")


@dataclass
class Named:
    """A text in lower case, in which `S0`, `M0` and `D0` stand for the first street, mark and length."""

    text: str = ""
    streets: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    lengths_m: list[float] = field(default_factory=list)

    def street(self, words: list[str]) -> str:
        self.streets.append(_title(words))
        return f"S{len(self.streets) - 1}"

    def mark(self, kind: str, words: list[str]) -> str:
        self.marks.append(Mark(kind, _title(words)))
        return f"M{len(self.marks) - 1}"


def find_names(text: str) -> Named:
    named = Named()

    def length(found: re.Match[str]) -> str:
        named.lengths_m.append(metres_in(found))
        return f"{'another ' if found['more'] else ''}#{len(named.lengths_m) - 1}"

    def called(found: re.Match[str]) -> str:
        kind, sign = named.marks[int(found[1])], named.marks[int(found[2])]
        return named.mark(kind.name or sign.name, sign.text.split())

    words = LENGTH.sub(length, plain_wording(text)).split()
    # Where every word has a capital, capitals say nothing.
    if not any(word.islower() and word not in _KINDS and len(word) > 1 for word in text.split()):
        words = [word.lower() for word in words]
    said: list[str] = []
    at = 0
    while at < len(words):
        used, stands_for = _next(named, words, at)
        said.append(stands_for)
        at += used
    named.text = _CALLED.sub(called, " ".join(said))
    return named


def _next(named: Named, words: list[str], at: int) -> tuple[int, str]:
    """How many words to take from here, and what to put in their place."""
    word, ahead = words[at].lower(), words[at : at + _LONGEST_NAME + 3]
    before = words[at - 1].lower() if at else "."
    if word.startswith("#"):
        return 1, f"D{word[1:]}"
    if word.isascii() and word.isdigit() and len(word) < 3 and 0 < int(word) <= len(COUNTS):
        return 1, COUNTS[int(word) - 1]
    name_length = _name_length(ahead, before)
    for length in range(name_length, 0, -1):
        if ending := STREET_ENDINGS.get("".join(ahead[length : length + 1]).lower()):
            return length + 1, named.street([*ahead[:length], ending])
    if kind_length := _kind_length(ahead):
        is_sign = ahead[0][:1].isupper() and name_length > kind_length and _kind_length(ahead[kind_length:])
        if not is_sign:
            return kind_length, named.mark(_KINDS[" ".join(ahead[:kind_length]).lower()], [])
    if word in COMMON or not name_length:
        return 1, word
    for length in range(1, name_length + 1):
        kind_length = _kind_length(ahead[length:])
        kind = SHOPS.get(" ".join(ahead[length : length + kind_length]).lower())
        if kind and (ahead[0][:1].isupper() or before not in ("a", "an")):
            return length + kind_length, named.mark(kind, ahead[: length + kind_length])
    return _bare_name(named, ahead[:name_length], before, "".join(ahead[name_length : name_length + 1]).lower())


def _bare_name(named: Named, name: list[str], before: str, after: str) -> tuple[int, str]:
    """A name with no word such as "Street" or "Cafe" to say what it is of."""
    word, has_capital = name[0].lower(), name[0][:1].isupper()
    stands_alone = not after.isalpha() or after in COMMON
    if before in _BEFORE_A_STREET and len(name) == 1 and "'" not in word:
        if has_capital or (stands_alone and before != "to" and not word.endswith(("ly", "ed"))):
            return 1, named.street(name)
    elif has_capital and before in ("is", "and", "of", "with", "over", "across", "past", "pass") and len(name) == 1:
        return 1, named.mark("", name) if "'" in word else named.street(name)
    elif has_capital and (len(name) > 1 or before in _BEFORE_A_SHOP or "'" in word):
        return len(name), named.mark("", name)
    if stands_alone and before == "to" and after in (",", ".", "and", "then", "turn") and not word.endswith("ly"):
        return 1, named.street(name)
    return 1, word


def _name_length(words: list[str], before: str) -> int:
    """How many of these words could be a name: a run with capitals, or else one uncommon word."""
    first, second = words[0], "".join(words[1:2])
    if first.lower() in COMMON:
        is_numbered = first.lower() in ORDINALS and second.lower() in ("avenue", "ave")
        is_main = first.lower() == "main" and before not in _ARTICLES
        is_written_as_one = (
            first[:1].isupper() and second[:1].isupper() and before not in ".?" and first.lower() not in _ARTICLES
        )
        return int(is_numbered or is_main or is_written_as_one)
    if not first[0].isalnum():
        return 0
    length = 1
    # A sentence's first word has a capital anyway.
    while first[:1].isupper() and length < min(_LONGEST_NAME, len(words)) and words[length][0].isupper():
        if words[length].lower() in COMMON:
            break
        length += 1
    return length


def _kind_length(words: list[str]) -> int:
    return next((n for n in (2, 1) if len(words) >= n and " ".join(words[:n]).lower() in _KINDS), 0)


def _title(words: list[str]) -> str:
    return " ".join(word.capitalize() for word in words)
