"""The benchmarks' categories, the kinds of object that count for each, and how an agent is asked for one."""

import re
from collections.abc import Iterable

from askway.tasks.objects._episode import Wish
from askway.worlds.houses import BELONGING_KINDS, OBJECT_KINDS, OTHER_WORDS

HM3D_CATEGORIES = ("chair", "bed", "plant", "toilet", "tv_monitor", "sofa")
HOUSE_KINDS = frozenset((*OBJECT_KINDS, *BELONGING_KINDS))

# Every other category is the one kind of its own name.
_BROAD = {
    "chair": ("chair", "armchair", "office chair", "rocking chair"),
    "tv monitor": ("tv", "monitor"),
    "table": ("coffee table", "side table", "dining table", "console table", "dressing table", "desk", "table"),
    "picture": ("painting", "poster", "photo"),
    "cabinet": ("cabinet", "display cabinet", "filing cabinet", "sideboard"),
    "chest of drawers": ("dresser", "nightstand"),
    "sink": ("sink", "kitchen sink"),
    "towel": ("towel", "hand towel"),
    "counter": ("counter", "kitchen island"),
    "gym equipment": ("treadmill", "exercise bike", "weight bench", "dumbbell", "gym equipment"),
    "side table": ("side table", "nightstand"),
    "shelving unit": ("shelving unit", "bookcase"),
    "clock": ("clock", "grandfather clock"),
    "seating": ("bench", "seating"),
    "clothes": ("clothes rack", "clothes"),
}
_KIND_OF_WORD = {OTHER_WORDS[kind]: kind for kind in HOUSE_KINDS if kind in OTHER_WORDS} | {"potted plant": "plant"}
_KIND_OF_WORD |= {"phone": "cell phone", "remote": "remote control", "book": "books", "key": "keys"}
_SPELLINGS = {"tv monitor": "TV or monitor", "tv": "TV", "tv stand": "TV stand", "cd": "CD"}
_UNCOUNTED = {
    *("books", "flowers", "drums", "keys", "boots", "blinds", "clothes", "luggage", "seating", "gym equipment"),
    *("bread", "lettuce", "toilet paper", "aluminum foil"),
}
# Modellers' names end in what the thing is, as "wooden chair" does. These do not, and nor do some of the houses' kinds.
_LOOKALIKES = {"pet bed", "cat bed", "flower bed", "wheel chair", "baby monitor"}


def plain(category: str) -> str:
    """ "tv monitor" for "TV_Monitor"."""
    return " ".join(re.split(r"[\s_-]+", category.strip().lower())).strip()


def kind_of_word(word: str) -> str:
    """ "sofa" for "couch". A word that houses do not know is its own kind."""
    return _KIND_OF_WORD.get(word, word)


def category_wish(category: str) -> Wish:
    name = plain(category)
    name = name if name in _BROAD else kind_of_word(name)
    article = "some" if name in _UNCOUNTED else "an" if name.startswith(tuple("aeiou")) else "a"
    return Wish(f"Find {article} {_SPELLINGS.get(name, name)}.", _BROAD.get(name) or (name,))


def known_categories() -> list[str]:
    """Those that generated houses can have."""
    return sorted({*_BROAD, *_KIND_OF_WORD, *HOUSE_KINDS})


def is_one_of(name: str, kinds: Iterable[str]) -> bool:
    """Whether a scene's name for a thing stands for one of these kinds. So "old wooden chair" is a chair."""
    words = name.split()
    endings = [" ".join(words[first:]) for first in range(len(words))]
    for ending in endings:
        if (kind := kind_of_word(ending)) in kinds:
            return True
        if kind in HOUSE_KINDS or kind in _LOOKALIKES:
            return False
    return False
