"""The things that a text or a sight speaks of."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from askway.core import Sight
from askway.language._lexicon import FABRIC, FUNCTION_WORDS, ROOM_OF, ROOMS, THINGS, TRAITS, UNCOUNTED
from askway.language._tokens import Token, tokenize


@dataclass(frozen=True, slots=True)
class Mention:
    """A noun phrase in dictionary forms: "blue leather sofas" has name "couch" and traits ("blue", "leather")."""

    name: str
    traits: tuple[str, ...] = ()
    written: tuple[str, ...] = field(default=(), compare=False)

    @property
    def terms(self) -> tuple[str, ...]:
        """The name, each trait, and each trait with the name: the units in which mentions are matched."""
        return (self.name, *self.traits, *(f"{trait}+{self.name}" for trait in self.traits))

    @property
    def is_room(self) -> bool:
        return self.name in ROOMS

    def plain(self, traits: int = 2) -> "Mention":
        """Only the name, and the last few traits that a person would mention."""
        *before, name = self.written or (*self.traits, self.name)
        kept = [pair for pair in zip(self.traits, before, strict=True) if pair[0] in TRAITS and not self.is_room][-2:][
            :traits
        ]
        return Mention(self.name, tuple(trait for trait, _ in kept), (*(word for _, word in kept), name))

    def say(self, article: str = "a") -> str:
        words = self.written or (*self.traits, self.name)
        phrase = " ".join(words).replace("tv", "TV")
        if article != "a":
            return f"{article} {phrase}".strip()
        plural = words[-1].endswith("s") and not words[-1].endswith(("ss", "us")) and " of " not in words[-1]
        if plural or (words[-1] in UNCOUNTED and words[-1] != "carpet"):
            return phrase
        return f"{'an' if phrase[0] in 'aeio' or phrase.startswith(('um', 'ur', 'up')) else 'a'} {phrase}"


@dataclass(frozen=True, slots=True)
class Glimpse:
    """What one view or one label shows, and where."""

    bearing_rad: float
    distance_m: float | None
    mentions: tuple[Mention, ...]


def find_mentions(tokens: Sequence[Token]) -> Iterator[tuple[int, Mention]]:
    """Each run of content words, with the index of its first token. Unknown words count too."""
    run: list[Token] = []
    start = 0
    for index, token in enumerate([*tokens, Token("mark", ".", ".")]):
        following = tokens[index + 1].word if index + 1 < len(tokens) else ""
        if token.kind == "word" and token.word not in FUNCTION_WORDS and token.word[1:].strip("0123456789"):
            if run and token.word in TRAITS and run[-1].word in THINGS and run[-1].word != "light":
                yield start, _mention(run)
                run = []
            start = start if run else index
            run.append(token)
        elif run and not (token.word == "and" and run[-1].word in TRAITS and following in TRAITS):
            yield start, _mention(run)
            run = []


def _mention(run: list[Token]) -> Mention:
    known = [index for index, token in enumerate(run) if token.word in THINGS or token.word in ROOMS]
    head = run[known[-1] if known else -1]
    others = {token.word: token.written for token in run if token.word != head.word}
    return Mention(head.word, tuple(others), (*others.values(), head.written))


@lru_cache(maxsize=65536)
def mentions_in(text: str) -> tuple[Mention, ...]:
    return tuple(dict.fromkeys(mention for _, mention in find_mentions(tokenize.__wrapped__(text))))


def glimpses_of(sight: Sight) -> list[Glimpse]:
    """Captions and labels in one form, so that nothing after this needs to know the kind of sight."""
    views = [
        Glimpse(view.bearing_rad, None, tuple(each for caption in view.captions for each in mentions_in(caption)))
        for view in sight.views
    ]
    labels = [
        Glimpse(label.bearing_rad, label.distance_m, mentions_in(" ".join((*label.traits, label.name))))
        for label in sight.labels
    ]
    return views + labels


def room_of(sight: Sight) -> Mention | None:
    """The kind of room: its label, or else what most of the captions point to."""
    if sight.room is not None:
        return next((each for each in mentions_in(sight.room) if each.is_room or each.name == "stairs"), None)
    votes: dict[str, float] = defaultdict(float)
    for glimpse in glimpses_of(sight):
        for mention in glimpse.mentions:
            if mention.is_room:
                votes[mention.name] += 1
            elif mention.name in ROOM_OF:
                votes[ROOM_OF[mention.name]] += 0.7
    best = max(votes, key=votes.__getitem__, default=None)
    # Captions call any white wall a bathroom, so a third of them must agree.
    needed = max(2, sum(len(view.captions) for view in sight.views) / 3)
    return Mention(best) if best is not None and votes[best] >= needed else None


def landmarks_of(sight: Sight) -> list[tuple[Mention, float]]:
    """The things worth naming, most striking first, each with its bearing."""
    glimpses = glimpses_of(sight)
    repeats = Counter(term for glimpse in glimpses for mention in glimpse.mentions for term in mention.terms)
    scored = []
    for glimpse in glimpses:
        in_view = Counter(mention.name for mention in glimpse.mentions)
        for mention in (each.plain() for each in glimpse.mentions if each.name in THINGS or each.is_room):
            telling = [trait for trait in mention.traits if trait not in ("white", "wooden")]
            if mention.name in FABRIC and not telling and mention.name != "window":
                continue
            # Captions make things up, but seldom the same thing twice.
            score = min(repeats[mention.name], 3) + 0.5 * in_view[mention.name] + 0.3 * len(mention.traits)
            score += sum(0.5 * min(repeats[f"{trait}+{mention.name}"], 3) for trait in telling[:1])
            score -= 2.0 * (mention.name in FABRIC) + 1.5 * mention.is_room + 0.3 * (glimpse.distance_m or 0.0)
            scored.append((score, mention, glimpse.bearing_rad))
    best: dict[str, tuple[Mention, float]] = {}
    for _, mention, bearing_rad in sorted(scored, key=lambda each: -each[0]):
        best.setdefault(mention.name, (mention, bearing_rad))
    return list(best.values())
