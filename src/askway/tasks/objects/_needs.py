"""Sentences that state a need, each with the kinds of object that meet it: DDN's files, and Askway's own."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StringConstraints, TypeAdapter

from askway.core import InputError
from askway.formats import Many, conform
from askway.tasks._files import refuse_other_layout
from askway.tasks.objects._categories import HOUSE_KINDS, kind_of_word, plain
from askway.tasks.objects._episode import Wish

DDN_TEST_FILE = "instruction_test_check.json"
MAX_NEEDS = 20_000
MAX_NEED_CHARACTERS = 1_000

# AI2-THOR's types whose kinds are not simply their own words. A faucet is not a sink, so it stays a faucet.
_KINDS_OF_TYPE = {
    "book": ("books", "book"),
    "chair": ("chair", "armchair", "office chair", "rocking chair"),
    "clothesdryer": ("dryer",),
    "coffeemachine": ("coffee maker",),
    "countertop": ("counter", "kitchen island"),
    "desklamp": ("lamp",),
    "desktop": ("desktop computer",),
    "dishsponge": ("sponge",),
    "doorframe": ("door",),
    "doorway": ("door",),
    "footstool": ("ottoman",),
    "garbagecan": ("trash can",),
    "houseplant": ("plant",),
    "keychain": ("keys",),
    "laundryhamper": ("laundry basket",),
    "pan": ("frying pan",),
    "shelvingunit": ("shelving unit", "bookcase"),
    "sidetable": ("side table", "nightstand"),
    "sink": ("sink", "kitchen sink"),
    "television": ("tv",),
}

_UNSPACED = {kind.replace(" ", ""): kind for kind in HOUSE_KINDS}

_Type = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
_FILE = TypeAdapter(dict[str, Annotated[Many[_Type], Field(min_length=1, max_length=200)]])


def own_needs() -> list[Wish]:
    lines = files(__package__).joinpath("needs.txt").read_text(encoding="utf-8").splitlines()
    return [Wish(need, tuple(kinds.split(", "))) for need, _, kinds in (line.partition(" | ") for line in lines)]


def ddn_needs(value: Any, file: Path) -> list[Wish]:
    """The needs in a file of DDN's, in the order of their sentences, so that the file's own order does not matter."""
    refuse_other_layout(value, file, "demand", "episodes")
    if isinstance(value, dict) and len(value) > MAX_NEEDS:
        raise InputError(f"{file} has over {MAX_NEEDS:,} sentences, which is the limit. Split it.")
    expected = 'DDN\'s object from each sentence to the types that meet it, such as {"I am thirsty.": ["Bottle"]}'
    needs: dict[str, set[str]] = {}
    for number, (sentence, types) in enumerate(conform(_FILE, value, file, expected).items(), 1):
        if not (need := " ".join(sentence.split())):
            raise InputError(f"{file}: sentence {number} is empty. Say what is needed, or take it out.")
        if len(need) > MAX_NEED_CHARACTERS:
            raise InputError(f"{file}: sentence {number} is over {MAX_NEED_CHARACTERS:,} characters long. Shorten it.")
        needs.setdefault(need, set()).update(kind for each in types for kind in kinds_of_type(each))
    if not needs:
        raise InputError(f"{file} holds no sentences. Check that it is the right file.")
    return [Wish(need, tuple(sorted(kinds))) for need, kinds in sorted(needs.items())]


def kinds_of_type(name: str) -> tuple[str, ...]:
    """("tv stand",) for "TVStand", and for "tvstand" too."""
    words = plain(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name))
    joined = words.replace(" ", "")
    return _KINDS_OF_TYPE.get(joined) or (kind_of_word(_UNSPACED.get(joined, words)),)
