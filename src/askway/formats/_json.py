"""The one way in for JSON: bounded, gzipped or not, with errors that name the file and the record."""

import gzip
import io
import json
import math
import re
import reprlib
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from askway.core import InputError

MAX_BYTES = 512 << 20
MAX_GZIP_RATIO = 200
MAX_VALUES = 64_000_000
MAX_LINES = 1_000_000
_TWO_LINES = re.compile(r"\s*+\{[^\r\n]*\}[ \t]*+[\r\n]\s*+\{")
_ANY_RATIO_BYTES = 8 << 20
_CHUNK_BYTES = 1 << 16
_ID_KEYS = (
    "instr_id",
    "inst_idx",
    "episodeId",
    "episode_id",
    "instruction_id",
    "id",
    "path_id",
    "episode_idx",
    "image_id",
)
_Checked = TypeVar("_Checked")

Many = Annotated[list[_Checked], Field(fail_fast=True)]
"""A list whose check ends at its first fault. Noting every fault of a wrong file can take gigabytes."""


class Record(BaseModel):
    """The fields that Askway needs from one record of an outside format. Ids may be numbers or text."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)


def read_bytes(file: Path, max_bytes: int = MAX_BYTES) -> bytes:
    """A file's content, unpacked if it is gzipped. `max_bytes` is a whole number of MiB."""
    try:
        with file.open("rb") as stream:
            # A pipe or a device has no size to check beforehand.
            packed = b"" if file.stat().st_size > max_bytes else _read_up_to(stream, lambda: max_bytes)
            if len(packed) > max_bytes or file.stat().st_size > max_bytes:
                raise InputError(
                    f"{file} is larger than the limit of {max_bytes >> 20} MiB. "
                    "Check that it is the right file, or split it."
                )
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    return unpack(packed, file, max_bytes)


def unpack(content: bytes, source: object, max_bytes: int = MAX_BYTES) -> bytes:
    """`content` itself, or what it unpacks to if it is gzipped."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    packed = io.BytesIO(content)

    def limit() -> int:
        """It grows with what has been read, so that a bomb is noticed near its start."""
        return min(max_bytes, max(_ANY_RATIO_BYTES, MAX_GZIP_RATIO * packed.tell()))

    try:
        unpacked = _read_up_to(gzip.GzipFile(fileobj=packed), limit)
    except (EOFError, OSError, zlib.error) as error:
        raise InputError(f"{source} is a damaged or truncated gzip file ({error}). Download it again.") from None
    if len(unpacked) > limit():
        raise InputError(
            f"{source} is too large: its gzip data unpacks to over {limit() >> 20} MiB (the limits are "
            f"{max_bytes >> 20} MiB and {MAX_GZIP_RATIO} times the packed size). Check that it is the right file."
        )
    return unpacked


def _read_up_to(stream: io.BufferedIOBase, limit: Callable[[], int]) -> bytes:
    buffer = io.BytesIO()
    while buffer.tell() <= limit() and (chunk := stream.read(_CHUNK_BYTES)):
        buffer.write(chunk)
    return buffer.getvalue()


def read_json(file: Path) -> Any:
    """The value in a JSON file, gzipped or not. NaN, Infinity and a top-level key given twice are refused."""
    return _value_in(read_bytes(file), file)


class JsonLines(list[Any]):
    """The values of a JSON Lines file, which has one on each line."""


def read_json_or_lines(file: Path) -> Any:
    """As `read_json`, but a file with an object on each of several lines gives `JsonLines`."""
    content = read_bytes(file)
    text = content.decode(json.detect_encoding(content), errors="replace")
    if not _TWO_LINES.match(text):
        return _value_in(content, file)
    _check_count(content, file)
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError(f"{file} has over {MAX_LINES:,} lines, which is the limit. Split it.")
    lines = enumerate(text.encode().splitlines(), 1)
    return JsonLines(parse_json(line, f"{file}, line {number}") for number, line in lines if line.strip())


def _value_in(content: bytes, file: Path) -> Any:
    value = parse_json(content, file)
    # The fast parser keeps only a repeated key's last value, which would hide a doubled id or split.
    if isinstance(value, dict) and len(pairs := json.loads(content, object_pairs_hook=list)) > len(value):
        doubled = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"{file} has the key {doubled[:80]} twice (a duplicate). Keep one.")
    return value


def parse_json(content: bytes, source: object) -> Any:
    """The value in JSON text, nested at most 200 deep. `source` is named in errors."""
    _check_count(content, source)
    with suppress(ValueError):
        return from_json(content, allow_inf_nan=False)  # Plain UTF-8 needs no decoded copy.
    try:
        text = content.decode(json.detect_encoding(content))
        with suppress(ValueError):
            return from_json(text, allow_inf_nan=False)
        # If the text can be read this way, then NaN or Infinity is its only fault.
        lenient = from_json(text)
    except UnicodeDecodeError as error:
        raise InputError(f"{source} is not JSON in UTF-8 (see byte {error.start}). Save it as UTF-8.") from None
    except ValueError as error:
        if "recursion limit" in str(error):
            raise InputError(f"{source} is nested over 200 levels deep. Check that it is the right file.") from None
        problem = f"is not valid JSON, or is truncated ({error})" if content.strip() else "is empty"
        raise InputError(f"{source} {problem}. Download or write it again.") from None
    raise InputError(f"{source}: {_first_not_finite(lenient)}, which JSON forbids. Give a finite number.")


def _check_count(content: bytes, source: object) -> None:
    if len(content) > MAX_VALUES and sum(map(content.count, b",[{")) > MAX_VALUES:
        raise InputError(f"{source} holds over {MAX_VALUES:,} values, which is the limit. Split it.")


def _first_not_finite(value: Any) -> str:
    trail: list[str | int] = []
    pending: list[tuple[int, str | int, Any]] = [(0, "", value)]
    while pending:
        depth, key, item = pending.pop()
        trail[depth:] = [key]
        if isinstance(item, float) and not math.isfinite(item):
            break
        if isinstance(item, dict | list):
            children = list(item.items() if isinstance(item, dict) else enumerate(item))
            pending.extend((depth + 1, name, child) for name, child in reversed(children))
    return f"{_location(trail[1:], value)} is {json.dumps(item)}"


def _location(trail: Iterable[str | int], value: Any) -> str:
    """Words for a spot in a JSON value, with the id of the record that it lies in."""
    text = record = ""
    for key in trail:
        text += f"[{key}]" if isinstance(key, int) else f".{key}"
        try:
            value = value[key]
        except (LookupError, TypeError):
            value = None
        if isinstance(value, dict) and not record:
            record = next((f" ({name} {reprlib.repr(value[name])})" for name in _ID_KEYS if name in value), "")
    return (text.lstrip(".")[:200] or "the top level") + record


def conform(shape: TypeAdapter[_Checked], value: Any, source: object, expected: str) -> _Checked:
    """`value` as `shape`, or an `InputError` that names the first fault and says what was `expected`."""
    try:
        return shape.validate_python(value)
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
        if _is_later_format(fault):
            raise InputError(f"{source} has format {fault['input']}, which is too new. Upgrade Askway.") from None
        if fault["type"] == "missing":
            problem = "is missing"
        elif fault["type"] == "too_long":
            problem = f"is too long: {fault['msg']}"
        else:
            reason = "Input should be an object" if fault["type"] == "model_type" else fault["msg"]
            problem = f"is {reprlib.repr(fault['input'])}: {reason.removeprefix('Value error, ')}"
        raise InputError(f"{source}: {_location(fault['loc'], value)} {problem}. Expected {expected}.") from None


def _is_later_format(fault: ErrorDetails) -> bool:
    is_version = fault["type"] == "literal_error" and fault["loc"][-1:] in (("format",), ("Format",))
    return is_version and type(fault["input"]) is int and 1 < fault["input"] < 1000
