"""A valid sample of a format, and the ways in which it is damaged."""

import copy
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from hypothesis import strategies as st

GONE, DOUBLED = "<gone>", "<doubled>"
ODD_VALUES = [
    *(GONE, DOUBLED, None, True, [], {}, [[]], [None], {"a": {}}),
    *("", " ", "x", "../x", "\0", "\ud800", "é" * 300),
    *(0, -1, 0.5, 99, 2**31, 2**64, 10**400, 1e308, -1e308, 1e-320, float("nan"), float("inf")),
]
_ODD_BYTES = [b"\0", b"\xff", b"\xff" * 4, b"9", b"-", b"e999", b'"', b",", b"\n", b"\r", b"\xef\xbb\xbf"]

SAMPLES = {}


@dataclass
class Sample:
    """`read` reads `file`, which is `pack(parts)`. An error must have the file's name, or one of `partners`.

    `parts` is a JSON value, or a text's words. Where it is None, only bytes are damaged.
    """

    file: Path
    read: Callable[[], object]
    parts: object = None
    pack: Callable[[object], bytes] | None = None
    partners: tuple[str, ...] = ()


def sample(build):
    """Enter a function from an empty folder to a `Sample` in the table."""
    SAMPLES[build.__name__] = build
    return build


def as_json(value):
    return json.dumps(value).encode()


def as_lines(values):
    return b"".join(as_json(each) + b"\n" for each in (values if isinstance(values, list) else [values]))


def words_of(text):
    """Words and numbers, and what lies between them."""
    return [part for part in re.split(r"([\w.-]+)", text) if part]


def as_text(words):
    return "".join(map(str, words if isinstance(words, list) else [words])).encode(errors="surrogatepass")


def put(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else as_json(content))
    return file


def packed(file, parts, read, pack=as_json, partners=()):
    """Write a sample. `read` is given its path."""
    return Sample(put(file, pack(parts)), lambda: read(file), parts, pack, partners)


def written(file, read, partners=()):
    """A sample that Askway has written."""
    if file.suffix == ".jsonl":
        return Sample(file, read, [json.loads(line) for line in file.read_bytes().splitlines()], as_lines, partners)
    return Sample(file, read, json.loads(file.read_bytes()) if file.suffix == ".json" else None, as_json, partners)


def spots_in(value, trail=()):
    """The keys that lead to each part of a value."""
    yield trail
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from spots_in(child, (*trail, key))


def changed(value, spot, odd):
    """A doubled member of an object has its value again under another key."""
    holder = whole = [copy.deepcopy(value)]
    *above, key = 0, *spot
    for each in above:
        holder = holder[each]
    if odd == GONE:
        del holder[key]
    elif odd != DOUBLED:
        holder[key] = odd
    elif isinstance(holder, list):
        holder.insert(key, holder[key])
    else:
        holder["x"] = holder[key]
    return whole[0] if len(whole) == 1 else whole


def _picks(choices):
    """Evenly, where Hypothesis would favour the first."""
    return st.integers(0, 2**32).map(lambda number: choices[hash((number, 1)) % len(choices)])


def structural_damage(parts):
    return st.tuples(_picks(list(spots_in(parts))), _picks(ODD_VALUES))


def byte_damage(length):
    """Up to three splices: where each begins, how many bytes go, and what takes their place."""
    new = st.sampled_from(_ODD_BYTES) | st.binary(max_size=4)
    overwritten = st.tuples(_picks(range(length)), new).map(lambda pair: (pair[0], len(pair[1]), pair[1]))
    moved = st.tuples(_picks(range(length)), st.sampled_from([0, 1, 16, length]), new)
    return st.lists(overwritten | moved, min_size=1, max_size=3)


def spliced(content, splices):
    for start, count, new in splices:
        content = content[:start] + new + content[start + count :]
    return content
