"""Bringing the many ways of writing one thing down to one, before the text is read."""

import re

from askway.language._tokens import NUMBER_WORDS
from askway.language.streets._vocabulary import COUNTS, ORDINALS, SHOPS, STREET_ENDINGS

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = (
    {word: value for value, word in enumerate(NUMBER_WORDS)}
    | {word: 10 * tens for tens, word in enumerate(_TENS, 2)}
    | {"couple": 2, "few": 3, "several": 4}
)
_UNITS_M = {"m": 1.0, "f": 0.3048, "y": 0.9144, "p": 0.75, "s": 0.75}
_NUMERAL = "|".join(word for word in _VALUES if word not in ("couple", "few", "several"))
_AMOUNT = (
    rf"\d{{1,4}}(?:\.\d{{1,2}})?|(?:(?:a|a couple(?: of)?|a few|{_NUMERAL}) )?(?:hundred|dozen)"
    rf"(?:(?: and)?(?: (?:{_NUMERAL})){{1,2}})?|(?:{'|'.join(_TENS)}) (?:{'|'.join(COUNTS[:9])})|{_NUMERAL}"
    r"|(?:a )?couple(?: of)?|a few|several"
)
LENGTH = re.compile(
    rf"\b(?:(?P<least>{_AMOUNT})(?: ,)? (?:to |or |maybe |or maybe ))?(?P<most>{_AMOUNT})"
    r"(?: or so| odd| ?ish)?(?P<more> more| further)? ?(?:(?<=\d)|(?<= ))"
    r"(?P<unit>met(?:re|er)s?|m|feet|foot|ft|yards?|yds?|paces|steps)\b",
    re.IGNORECASE,
)

_LAST_WORDS = "|".join(sorted({each.split()[-1] for each in (*SHOPS, *STREET_ENDINGS, "door", "entrance")}))

_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in [
        (r"[\u2018\u2019`]", "'"),
        (r"\u00e9", "e"),
        (r"\s+", lambda gap: " . " if "\n" in gap[0] else " "),
        (r"\b(?:can'?t|cannot)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\bdunno\b", "do not know"),
        (r"\b(do|does|did|is|are|could|would|should|have)n'?t\b", r"\1 not"),
        (r"\bi'?m\b", "i am"),
        (r"'re\b|(?<=\byou)re\b", " are"),
        (r"'ve\b|(?<=\byou)ve\b", " have"),
        (r"'ll\b|'d\b|(?<=\byou)ll\b|(?<=\bit)ll\b", " will"),
        (r"\blet's\b", "let us"),
        (r"\b(it|that|there|here|what|where)'?s\b", r"\1 is"),
        (r"\b(baker|chemist|florist|grocer|greengrocer|barber|optician|butcher|hairdresser|cleaner)'s\b", r"\1s"),
        (rf"\b({_LAST_WORDS})'s\b", r"\1 is"),
        (r"\b(st|rd|ave|blvd|ln|approx|ft|yds)\.(?= (?-i:[a-z,]))", r"\1"),
        (r"(?<=\d),(?=\d{3})", ""),
        (r"(?<=\d) ?[-\u2013] ?(?=\d)", " to "),
        (r" -{1,3} |--|[\u2013\u2014(),:]|\.{2,}|\u2026", " , "),
        (r"->|\u2192", " , then "),
        (r"(?<!\d)\.|\.(?!\d)|[!;]", " . "),
        (r"\?", " ? "),
        (r"&", " and "),
        (r"[^\w.,?' ]|_|(?<!\w)'|'(?!\w)", " "),
        (r" +", " "),
        (r"\b(?:u+m+|u+h+|e+r+m*|h+m+|you know(?= ,)|like(?= ,))(?: ,)? ", ""),
        (r"\b(north|south) (east|west)", r"\1\2"),
        (r"\b(north|south|east|west|left|right)(?:wards?|bound)\b", r"\1"),
        (r"\b(left|right) ?hand\b", r"\1"),
        (r"\bthe one after(?: that)?\b(?! the)", "the next one"),
        (r"\b(next|second|third) set\b(?! of)", r"\1 lights"),
        (
            r"\b(street|road|turning|corner|junction|one|left|right)(?: that)? you (?:will )?(?:come to|get to|reach)\b"
            r"(?= on | ,| \.| is|$)",
            r"\1",
        ),
        (r"\b(?:till?|untill)\b", "until"),
        (r"\bround\b", "around"),
        (r"\b(?:a few|a couple of|several) (?:steps|paces|yards|feet|met(?:re|er)s)\b", "a bit"),
        (r"\b(?:keep|stick) to\b(?! (?:the|your) (?:left|right))", "stay on"),
        (r"\bon to\b(?= (?-i:[A-Z][a-z]))", "onto"),
        (r"\b(?:ya|u(?! turn))\b", "you"),
        (r"\b(?:yer|ur)\b", "your"),
        (r"\b(?:sets? of )?(?:(?:traffic |stop ?)?lights|(?:traffic |stop ?)light|(?:traffic )?signals?)\b", "lights"),
        (r"(?<!street )\blight\b(?! (?:blue|green|grey|gray|brown))", "lights"),
        (r"\b(?:t|tee) (?:junction|intersection)\b|\bdead end\b|(?:(?<=the )|(?<=\ba ))(?:t|tee)\b", "end"),
        (r"\b(?:intersection|cross ?roads?|four way(?: stop| junction| intersection)?)\b", "junction"),
        (r"\bintersections\b", "junctions"),
        (r"\b(?:cross|side) (?:street|road)(s?)\b", r"turning\1"),
        (r"\b([1-9])(?:st|nd|rd|th)\b(?! ave)", lambda found: ORDINALS[int(found[1]) - 1]),
    ]
]


def plain_wording(text: str) -> str:
    """Words and the marks `,.?`, with single spaces between. Capitals are kept, as a hint of what is a name."""
    for pattern, words in _REWRITES:
        text = pattern.sub(words, text)  # type: ignore[call-overload]
    return text.strip()


def metres_in(length: re.Match[str]) -> float:
    """The middle of a range, such as "forty or fifty yards"."""
    amounts = [_amount(said.lower()) for said in (length["least"], length["most"]) if said]
    if amounts[0] < amounts[-1] / 10:  # "Two or three hundred".
        amounts[0] *= 100 if amounts[-1] >= 200 else 0
    amounts = [each for each in amounts if each] or [0.0]
    return sum(amounts) / len(amounts) * _UNITS_M[length["unit"][0].lower()[0] if length["unit"].isascii() else "m"]


def _amount(said: str) -> float:
    if said[0].isdigit():
        return float(said)
    total = 0
    for word in said.split():
        scale = {"hundred": 100, "dozen": 12}.get(word)
        total = max(total, 1) * scale if scale else total + _VALUES.get(word, 0)
    return total
