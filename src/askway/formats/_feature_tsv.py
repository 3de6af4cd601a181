"""Features as R2R keeps them: a line for each viewpoint, whose sixth field is base64 of 36 rows of float32."""

import binascii
import codecs
import gzip
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from askway.core import InputError
from askway.formats._feature_limits import checked_size, from_extra
from askway.formats._views import VIEW_CAMERAS

_MAX_LINES = 1_000_000
_MAX_LINE_BYTES = 4 << 20
_SEEK_POINT_BYTES = 4 << 20
_COLUMNS = ("scanId", "viewpointId", "image_w", "image_h", "vfov", "features")
_EXPECTED = f"Expected HDF5, or R2R's tab-separated {', '.join(_COLUMNS)}."


class _Line(NamedTuple):
    number: int
    offset: int
    length: int


class TsvFeatures:
    """It goes through the file once, and keeps only where each viewpoint's line lies."""

    def __init__(self, file: Path) -> None:
        self._file, self._gzipped = file, None
        if _is_gzipped(file):
            # Python's gzip would unpack gigabytes from the start for each step back.
            self._gzipped = from_extra("indexed_gzip", file).IndexedGzipFile(str(file), spacing=_SEEK_POINT_BYTES)
        self._lines: dict[str, _Line] = {}
        self.size = 0
        with self._stream() as stream:
            self._index(stream)
        if not self._lines:
            raise InputError(f"{file} holds no features. {_EXPECTED}")

    def missing(self, keys: Sequence[str]) -> list[str]:
        return [key for key in keys if key not in self._lines]

    def read(self, keys: Sequence[str]) -> Iterator[NDArray[Any]]:
        texts = {}
        with self._stream() as stream:
            for line in sorted(self._lines[key] for key in keys):
                stream.seek(line.offset)
                texts[line] = stream.read(line.length)
        for line in map(self._lines.__getitem__, keys):
            yield self._decoded(_fields(texts[line])[-1], line.number)

    def _index(self, stream: IO[bytes]) -> None:
        offset = usual_length = 0
        for number, text in enumerate(iter(partial(stream.readline, _MAX_LINE_BYTES + 1), b""), 1):
            line, offset = _Line(number, offset, len(text)), offset + len(text)
            if number > _MAX_LINES or len(text) > _MAX_LINE_BYTES:
                limits = f"{_MAX_LINES:,} lines of {_MAX_LINE_BYTES >> 20} MiB"
                raise InputError(f"{self._file}, line {number}: the limit is {limits}. {_EXPECTED}")
            fields = _fields(text)
            if not any(fields) or _is_header(fields):
                continue
            is_short = len(fields) < len(_COLUMNS) or len(fields[-1]) < usual_length
            if is_short and self._lines and not text.endswith(b"\n"):
                raise InputError(f"{self._file} is cut off in line {number}. Download or compute it again.")
            if len(fields) < len(_COLUMNS):
                raise InputError(f"{self._file}, line {number} has {len(fields)} of 6 fields. {_EXPECTED}")
            # A line as long as the first has its size, so its decoding can wait until its house is wanted.
            if not usual_length or len(fields[-1]) != usual_length:
                self.size, usual_length = self._decoded(fields[-1], number).shape[1], len(fields[-1])
            key = b"_".join(fields[:2]).decode(errors="replace")
            if (first := self._lines.setdefault(key, line)) is not line:
                raise InputError(f"{self._file} has {key[:80]} in lines {first.number} and {number}. Keep one.")

    def _decoded(self, text: bytes, number: int) -> NDArray[Any]:
        where = f"{self._file}, line {number}"
        try:
            # R2R's script writes b'...' when it is run under Python 3.
            content = binascii.a2b_base64(text[2:-1] if text.startswith(b"b'") else text, strict_mode=True)
        except binascii.Error:
            raise InputError(f"{where}: the features are cut off or are not base64. {_EXPECTED}") from None
        if len(content) % (4 * len(VIEW_CAMERAS)):
            raise InputError(
                f"{where}: {len(content):,} bytes of features do not make {len(VIEW_CAMERAS)} views of float32. "
                "The line is cut off, or holds something else. Download or compute it again."
            )
        views = np.frombuffer(content, "<f4").reshape(len(VIEW_CAMERAS), -1)
        checked_size(views.shape, self.size or None, where)
        return views

    @contextmanager
    def _stream(self) -> Iterator[IO[bytes]]:
        try:
            if self._gzipped is not None:
                yield self._gzipped
            else:
                with self._file.open("rb", buffering=1 << 20) as stream:
                    yield stream
        except OSError as error:
            raise InputError(f"{self._file} is cut off or damaged ({error}). Download it again.") from None


def begins_as_tsv(file: Path) -> bool:
    """Whether its first line is one of features, or their header."""
    try:
        with gzip.open(file) if _is_gzipped(file) else file.open("rb") as stream:
            fields = _fields(stream.read(4096).lstrip().partition(b"\n")[0])
    except (OSError, EOFError, zlib.error):
        return False
    has_image_size = all(field.isdigit() for field in fields[2:4])
    return len(fields) == len(_COLUMNS) and (_is_header(fields) or (has_image_size and len(fields[-1]) > 100))


def _is_gzipped(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(2) == b"\x1f\x8b"


def _fields(line: bytes) -> list[bytes]:
    """The first six. Some files have class logits in a seventh."""
    fields = line.removeprefix(codecs.BOM_UTF8).split(b"\t", len(_COLUMNS))
    return [field.strip(b' "\r\n') for field in fields[: len(_COLUMNS)]]


def _is_header(fields: Sequence[bytes]) -> bool:
    return fields[0].lower() == b"scanid"
