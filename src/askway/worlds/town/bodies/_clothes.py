"""Reading an outfit from plain English."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from askway.worlds.town.bodies._fabrics import PATTERNS, SHADES, colour_of, is_colour
from askway.worlds.town.bodies._outfit import Garment, Outfit
from askway.worlds.town.bodies._wardrobe import GOES_WITH, PIECES, Piece

_MAX_CHARACTERS = 2000
_SPELLINGS = {
    r"\b(hi|high)[ -]?(vis|viz|visibility)\b|\breflective\b": "hi vis",
    r"['\u2019]s\b": "",
    r"\bchefs\b": "chef",
    r"\bgray\b": "grey",
    r"\bfluorescent\b": "neon",
    r"\b(short|long)[ -]sleeve[ds]?\b": r"\1sleeved",
    r"\b(knee|ankle|floor|full)[ -](length|high)\b": r"\1length",
    r"\boff[ -]white\b": "cream",
}
_BREAKS = {*",;.:&", "and", "with", "plus", "but", "carrying", "holding", "wearing"}
_BREAKS |= {"over", "under", "underneath", "beneath", "above", "on", "around", "round"}
_DENIALS = {"no", "without", "not", "nor", "never"}
_SLEEVES = {"sleeveless": 0.0, "strapless": 0.0, "shortsleeved": 0.3, "longsleeved": 1.0}
# For a coat, for a bottom and for boots.
_LENGTHS = {
    "mini": (0.05, 0.3, 0.2),
    "short": (0.05, 0.34, 0.2),
    "cropped": (0.0, 0.78, 0.2),
    "kneelength": (0.5, 0.5, 0.85),
    "midi": (0.65, 0.7, 0.5),
    "long": (0.62, 0.92, 0.8),
    "tall": (0.62, 0.92, 0.8),
    **dict.fromkeys(("maxi", "anklelength", "floorlength", "fulllength"), (0.85, 0.95, 0.2)),
}
_MATERIALS = {"leather": "chocolate", "corduroy": "brown", "linen": "beige", "camouflage": "olive", "camo": "olive"}
# A name comes before those that it begins with, so that "top hat" is no top.
_NAMES = "|".join(sorted(PIECES, key=len, reverse=True))
_TOKEN = re.compile(rf"\b({_NAMES})(?:e?s)?\b|([a-z]+|[,;.:&])")
_LABELS = {"t shirt": "T-shirt", "chef whites": "chef's whites", "chef hat": "chef's hat", "hi vis": "hi vis vest"}


@dataclass
class _Mention:
    """A garment's name and the words that describe it."""

    name: str = ""
    words: list[str] = field(default_factory=list)

    @property
    def colours(self) -> list[str]:
        """Of two colours side by side the first is the finer, as in "navy blue"."""
        found = []
        for before, word, after in zip(["", *self.words], self.words, [*self.words[1:], ""], strict=False):
            qualifies = word in ("neon", "pastel") and is_colour(after)
            if is_colour(word) and not qualifies and (before in ("neon", "pastel") or not is_colour(before)):
                found.append(f"{before} {word}" if before in SHADES else word)
        # Denim is a colour only for want of another.
        return sorted(found, key=lambda name: name.endswith("denim"))


def read_clothes(text: str) -> Outfit:
    """Words that it does not know are passed over, and so is all after the first 2,000 characters.

    Of two garments for one place, the one named first is taken to be the outer, and is the one worn.
    """
    *mentions, rest = _mentions(text)
    worn: dict[str, Garment] = {}
    # A set comes last, so that "overalls and red trousers" keeps the trousers.
    for mention in sorted(mentions, key=lambda each: len(PIECES[each.name])):
        if not _DENIALS.intersection(mention.words):
            for piece in PIECES[mention.name]:
                if not _is_beneath(piece, mention, mentions):
                    worn.setdefault(piece.place, _garment(piece, mention, rest))
    denied = {PIECES[each.name][0].place for each in mentions if _DENIALS.intersection(each.words)}
    extras = [GOES_WITH[each.name] for each in mentions if each.name in GOES_WITH]
    is_smart = any(each.cut in ("tailored", "tie", "bow") for each in worn.values())
    is_smart = is_smart or ("top" in worn and worn["top"].cut == "collared")
    basics = ("shirt", "trousers", "shoes") if is_smart else ("t shirt", "jeans", "shoes")
    for name in (*(each for each in extras if PIECES[each][0].place not in denied), *basics):
        worn.setdefault(PIECES[name][0].place, _garment(PIECES[name][0], _Mention(name), rest))
    return Outfit(**worn)


def _is_beneath(piece: Piece, mention: _Mention, mentions: list[_Mention]) -> bool:
    """Whether a skirt or a dress covers these tights, or a jumper this shirt, in whatever order they were named."""
    others = [each for other in mentions if other is not mention for each in PIECES[other.name]]
    rivals = [each for each in others if each.place == piece.place]
    if piece.cut == "tight":
        return any(each.cut == "skirt" for each in rivals)
    if piece.place != "top" or len(PIECES[mention.name]) > 1 or (piece.cut != "collared" and piece.sleeves == 1):
        return False
    return any(each.cut != "collared" and each.sleeves == 1 for each in rivals)


def _mentions(text: str) -> Iterator[_Mention]:
    """The garments, and last a nameless one with what is said of them all, as in "dressed in black"."""
    named: list[_Mention] = []
    overall, words = _Mention(), list[str]()
    for name, word in [*_TOKEN.findall(_plain(text)), ("", ".")]:
        if name:
            named.append(_Mention(name, words))
            words = []
        elif word not in _BREAKS:
            words.append(word)
        elif not words or not _describes(words[-1]):
            words = []  # They spoke of something else, as "brown hair" does.
        elif {"all", "dressed"} & set(words) or (word == "." and not named):
            overall.words, words = overall.words + words, []
        elif named and (word == "." or words[0] in ("in", "is", "are", "of") or _is_pattern_noun(words[-1])):
            named[-1].words, words = [*named[-1].words, "and", *words], []
        else:
            words.append("and")
    yield from (*named, overall)


def _plain(text: str) -> str:
    text = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text[:_MAX_CHARACTERS])).lower()
    for spelling, usual in _SPELLINGS.items():
        text = re.sub(spelling, usual, text)
    text = re.sub(r"[^a-z,;.:&]+", " ", text.replace("\n", ","))
    # "Hi vis" alone is a vest, but before another garment it is a colour.
    return re.sub(rf"\bhi vis (?!(?:vest|jacket|coat)\b)(?=(?:\w+ )?(?:{_NAMES})\b)(?!and|over|with)", "neon ", text)


def _describes(word: str) -> bool:
    return is_colour(word) or word.removesuffix("s") in PATTERNS or word in _LENGTHS or word in _SLEEVES


def _is_pattern_noun(word: str) -> bool:
    return word in _SLEEVES or (word.endswith("s") and word[:-1] in PATTERNS)


def _garment(piece: Piece, mention: _Mention, overall: _Mention) -> Garment:
    words = mention.words
    usual = next((_MATERIALS[word] for word in words if word in _MATERIALS), piece.colour)
    usual = next((f"{word} {usual}" for word in words if word in SHADES), usual)
    first, *others = mention.colours or overall.colours or [usual]
    colour = colour_of(first)
    pattern = next((PATTERNS[stem] for word in words if (stem := word.removesuffix("s")) in PATTERNS), "")
    contrast = "black" if pattern == "mottled" else "navy" if sum(colour) > 2 else "white"
    length = piece.length
    if lengths := next((_LENGTHS[word] for word in words if word in _LENGTHS), None):
        stated = dict(zip(("coat", "bottom", "shoes"), lengths, strict=True)).get(piece.place, length)
        length = length if length == 1 and stated > 0.9 else stated
    return Garment(
        name=_LABELS.get(mention.name, mention.name).replace("hi vis", "hi-vis"),
        cut=piece.cut,
        colour_name=first.replace("neon", "yellow").replace("denim", "blue"),
        colour=colour,
        length=length,
        sleeves=next((_SLEEVES[word] for word in words if word in _SLEEVES), piece.sleeves),
        pattern=pattern,
        second_colour=colour_of(others[0] if others else contrast),
    )
